"""Paying a faction to clear a blockage, which it does some days later."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, capitalised, counted
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import Activity
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import Reference, to_faction, to_hex, to_side
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Faction, Hex
from referee_screen.model.world.factions import Contract
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import EVERYWHERE, ClockSystem, Tick, minutes_to_first
from referee_screen.rules.core.links import link
from referee_screen.rules.core.payments import pay
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world.sides import set_side


def contract_for(campaign: Campaign, side: Reference) -> tuple[Faction, Contract] | None:
    """Who has been paid to clear this side, if anybody."""
    return next(((one, deal) for one in campaign.all(Faction) for deal in one.contracts if deal.side == side), None)


class HireFaction(Action):
    faction: int
    level: int
    place: Place
    direction: Direction


@rule("hire-faction")
def hire_faction(draft: Draft, action: HireFaction, dice: Dice) -> None:
    faction, side = draft.one(Faction, action.faction), to_side(action.level, action.place, action.direction)
    draft.name_act(f"hire {faction.name}")
    if draft.one(Hex, side.hex_key).sides[action.direction] is not Side.BLOCKED:
        raise Refusal(f"The way {action.direction.words} is not blocked.")
    if hired := contract_for(draft, side):
        raise Refusal(f"{hired[0].name} have already been paid to clear it.")
    if faction.attitude < 0:
        action.refuse_unless_overridden(
            f"{faction.name} will not work for the party at an attitude of {faction.attitude:+}."
        )
    paid = pay(draft, action, faction.price, "Clearing it")
    days = max(
        1, dice.roll("clearing-days", "Days to clear it", draft.rules.factions.clearing_days, RollKind.ENCOUNTERS)
    )
    draft.edit(faction, contracts=(*faction.contracts, Contract(side=side, due=draft.clock.now + days * DAY)))
    name = capitalised(link(draft, to_faction(faction.id), spoken=True))
    draft.log_public(
        Topic.FACTION,
        f"{name} are hired{paid}",
        f"They will clear the way {action.direction.words} in {counted(days, 'day')}.",
    )


def _minutes_to_next(campaign: Campaign, activity: Activity) -> int | None:
    due = (deal.due for faction in campaign.keyed(Faction).values() for deal in faction.contracts)
    return minutes_to_first(campaign, due)


def _keep_contracts(draft: Draft, dice: Dice, tick: Tick) -> None:
    for faction in draft.all(Faction) if tick.is_due else ():
        draft.edit(faction, contracts=[deal for deal in faction.contracts if deal.due > draft.clock.now])
        for deal in faction.contracts:
            hex_, side = draft.get(Hex, deal.side.hex_key), Direction(deal.side.number)
            if deal.due <= draft.clock.now and hex_ and hex_.sides[side] is Side.BLOCKED:
                set_side(draft, hex_, side, Side.OPEN)  # the party was told the day, so its map follows
                name, where = (link(draft, one, spoken=True) for one in (to_faction(faction.id), to_hex(*hex_.key)))
                draft.log_public(Topic.FACTION, f"{capitalised(name)} have cleared the way {side.words} from {where}")


CONTRACTS = ClockSystem(scales=EVERYWHERE, minutes_until_due=_minutes_to_next, pass_time=_keep_contracts)
"""Clears each blockage that has been paid for, on its day."""
