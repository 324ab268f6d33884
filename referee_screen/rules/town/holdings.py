"""Holdings: what the party buys once in town, to change a rule a little. They outlive whoever paid."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.ruleset.downtime import Holding
from referee_screen.rules.choices import outcomes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.town.spending import refuse_unless_in_town, spend


def holdings(campaign: Campaign) -> tuple[Holding, ...]:
    """All that can be held, whether or not the party has bought them."""
    return campaign.rules.downtime.holdings if campaign.rules.downtime.in_use else ()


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
