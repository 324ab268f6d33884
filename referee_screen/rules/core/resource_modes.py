"""Which resources the rules track (light, food, coin, load), and how."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.ruleset import LightMethod, Tracking
from referee_screen.rules.core.expedition_totals import add_to_expedition


def light_method(campaign: Campaign) -> LightMethod | None:
    """How lights run out, or None if they never do."""
    light = campaign.rules.resources.light
    if light.setting in (Tracking.RESTOCKED, Tracking.IGNORED):
        return None
    return LightMethod.CLOCK if light.is_counted else campaign.rules.light.method


def tracks_light(campaign: Campaign) -> bool:
    return campaign.rules.resources.light.is_shown


def darkness_matters(campaign: Campaign) -> bool:
    return campaign.rules.resources.light.setting not in (Tracking.BOON, Tracking.IGNORED)


def hunger_has_stages(campaign: Campaign) -> bool:
    return campaign.rules.resources.food.setting is Tracking.ABSTRACT


def needs_food(campaign: Campaign) -> bool:
    return hunger_has_stages(campaign) or campaign.rules.resources.food.is_counted


def tracks_coin(campaign: Campaign) -> bool:
    return campaign.rules.resources.coin != "ignored"


def tracks_load(campaign: Campaign) -> bool:
    return campaign.rules.resources.load != "ignored"


def is_ignored(campaign: Campaign, supply: str) -> bool:
    """True if the rules ignore this supply: "purse", "lumens", "flasks", "torches" or "rations"."""
    others = {"purse": tracks_coin(campaign), "rations": campaign.rules.resources.food.is_shown}
    return not others.get(supply, tracks_light(campaign))


def spend_supply(draft: Draft, supply: str, amount: int) -> int:
    """Spends some of a supply, or all if there is less, and returns how much. Light counts in the trip's report."""
    spent = min(amount, getattr(draft.party, supply))
    draft.edit(draft.party, **{supply: getattr(draft.party, supply) - spent})
    if supply in ("lumens", "flasks", "torches"):
        add_to_expedition(draft, **{supply: spent})
    return spent
