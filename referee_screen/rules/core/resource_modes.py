"""Which resources are tracked (light, food, coin, load), paying from the purse, and the expedition's totals."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Expedition
from referee_screen.model.ruleset import LightMethod, Tracking
from referee_screen.rules.core.action import Action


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


def priced(campaign: Campaign, what: str, price: int) -> str:
    """A label with its price, as in "Rope: 1 sp", or the label alone if coin is ignored."""
    return f"{what}: {campaign.rules.money.words(price)}" if tracks_coin(campaign) else what


def pay(draft: Draft, action: Action, price: int, what: str) -> str:
    """Takes the price from the purse, and returns words to end a sentence with, as in " for 30 sp"."""
    if not tracks_coin(draft):
        return ""
    party, money = draft.party, draft.rules.money
    if price > party.purse:
        held, short = money.in_a_field(party.purse), money.words(price - party.purse)
        action.refuse_unless_overridden(f"{what} costs {money.words(price)} and the purse holds {held}: {short} short.")
    paid = min(price, party.purse)
    draft.edit(party, purse=party.purse - paid, haul=min(party.haul, party.purse - paid))
    return f" for {money.words(paid)}"


def pay_sum(draft: Draft, action: Action, coin: int) -> str:
    """Pays a sum that is the price of nothing in particular, and returns words such as "Paid: 30 sp"."""
    before = draft.party.purse
    pay(draft, action, coin, "That")
    return f"Paid: {draft.rules.money.words(before - draft.party.purse)}"


def expedition_under_way(campaign: Campaign) -> Expedition | None:
    return next((one for one in campaign.keyed(Expedition).values() if one.ended is None), None)


def spend_supply(draft: Draft, supply: str, amount: int) -> int:
    """Spends some of a supply, or all if there is less, and returns how much. Light counts in the trip's report."""
    spent = min(amount, getattr(draft.party, supply))
    draft.edit(draft.party, **{supply: getattr(draft.party, supply) - spent})
    if supply in ("lumens", "flasks", "torches"):
        add_to_expedition(draft, **{supply: spent})
    return spent


def add_to_expedition(draft: Draft, **more: int | tuple[str, ...]) -> None:
    """Adds to the totals of the expedition under way, for its report. Each keyword is a field of `Expedition`."""
    if expedition := expedition_under_way(draft):
        draft.edit(expedition, **{name: getattr(expedition, name) + value for name, value in more.items()})
