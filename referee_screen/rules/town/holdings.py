"""Holdings: what the party buys once in town, to change a rule a little. They outlive whoever paid."""

import re

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import RuleOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.ruleset.downtime import Holding
from referee_screen.rules.choices import outcomes
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import load
from referee_screen.rules.town.spending import refuse_unless_in_town, spend


def holdings(campaign: Campaign) -> list[Holding]:
    """All that can be held, bought or not, leaving out any that would change nothing under these rules."""
    rules = campaign.rules.downtime
    return [one for one in rules.holdings if rules.in_use and not _is_idle(campaign, one)]


def _is_idle(campaign: Campaign, holding: Holding) -> bool:
    effects = [outcome for choice in holding.choices for outcome in choice.every_outcome]
    return bool(effects) and all(isinstance(one, RuleOutcome) and _is_unused(campaign, one.option) for one in effects)


def _is_unused(campaign: Campaign, option: str) -> bool:
    """True if the option's section is switched off, or its name speaks of something that is not tracked."""
    words = set(re.split(r"[._]", option))
    subjects = (
        ({"light", "oil", "lumens", "flasks", "torches"}, resource_modes.light_method(campaign) is not None),
        ({"coin", "upkeep", "hiring", "wage", "discount", "provisions"}, resource_modes.tracks_coin(campaign)),
        ({"provisions"}, campaign.rules.privation.in_use and resource_modes.hunger_has_stages(campaign)),
        ({"rations"}, campaign.rules.resources.food.is_counted),
        ({"slot", "slots"}, load.counts_load(campaign)),
    )
    section = getattr(campaign.rules, option.partition(".")[0], None)
    return not getattr(section, "in_use", True) or any(words & names and not is_used for names, is_used in subjects)


class BuyHolding(Action):
    moves_play_on = True  # its outcomes may take time

    name: str


@rule("buy-holding")
def buy_holding(draft: Draft, action: BuyHolding, dice: Dice) -> None:
    holding = next((one for one in holdings(draft) if one.name == action.name), None)
    if holding is None:
        raise Refusal(f"No {action.name} is for sale.")
    if holding.name in draft.party.holdings:
        raise Refusal(f"The party already has the {holding.name.lower()}.")
    refuse_unless_in_town(draft, action)
    paid = spend(draft, dice, action, holding.price, holding.name)
    draft.edit(draft.party, holdings=(*draft.party.holdings, holding.name))
    draft.log_public(Topic.TOWN, f"A holding: {holding.name}{paid}", holding.text)
    for choice in holding.choices:
        outcomes.carry_out(draft, dice, action, choice, title=holding.name, topic=Topic.TOWN)
    draft.name_act(f"buy the {holding.name.lower()}")
