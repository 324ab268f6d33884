"""What each sort of goal needs of its target, and how it changes the city when it is finished."""

from collections.abc import Iterator

from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_side
from referee_screen.model.story.plots import Aim
from referee_screen.model.things.item import Item
from referee_screen.model.world import Blockage, Faction, Hex, Part
from referee_screen.model.world.factions import MAX_ASSETS, Goal
from referee_screen.rules.core.references import is_near, rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.people import targets
from referee_screen.rules.structures import structures
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.world import reach, sides

# Further from its seat than this, a faction has no use for a place.
_FARTHEST = 4


def can_be_taken(campaign: Campaign, faction: Faction | None, hex_: Hex) -> bool:
    """True if the rules may give this hex to the faction or, with none, to nobody."""
    is_a_seat = any(one.seat and one.seat.hex_key == hex_.key for one in campaign.keyed(Faction).values())
    is_theirs = hex_.faction == (faction.id if faction else None)
    return not (reach.is_fixed(hex_) or is_a_seat or is_theirs or Part.FACTION in (hex_.own or ()))


def _can_be_changed(campaign: Campaign, hex_: Hex, side: Direction, aim: Aim) -> bool:
    beyond = campaign.hex(hex_.level, hex_.place.beyond(side))
    if beyond is None or reach.is_fixed(hex_) or reach.is_fixed(beyond):
        return False
    if side in hex_.drawn_sides or side.opposite in beyond.drawn_sides:
        return False
    if aim is Aim.OPEN:
        return hex_.sides[side] in (Side.WALL, Side.BLOCKED)
    return hex_.sides[side] is Side.OPEN and reach.has_detour(campaign, hex_, side)


def is_possible(campaign: Campaign, faction: Faction, goal: Goal) -> bool:
    """True if the goal could be finished now. The referee, the party or another faction may have got in its way."""
    hex_ = campaign.get(Hex, goal.target.hex_key)
    if hex_ is None or reach.is_fixed(hex_):
        return False
    match goal.aim:
        case Aim.TAKE | Aim.DRIVE_OUT:
            return can_be_taken(campaign, faction, hex_)
        case Aim.OPEN | Aim.BLOCK:
            is_a_side = goal.target.kind is ReferenceKind.SIDE
            return is_a_side and _can_be_changed(campaign, hex_, Direction(goal.target.number), goal.aim)
        case Aim.SEIZE:
            return (item := campaign.get(Item, goal.thing)) is not None and item.place == goal.target
        case Aim.RUIN:
            return (rival := campaign.get(Faction, goal.against)) is not None and goal.asset in rival.assets
        case Aim.BUILD:
            return len(faction.assets) < MAX_ASSETS and bool(goal.asset)


def could_try(campaign: Campaign, faction: Faction, aim: Aim) -> bool:
    """False if the faction has no use for this sort of goal, wherever its target were."""
    rival = campaign.get(Faction, faction.rival)
    needs = {
        Aim.RUIN: rival and rival.seat and rival.assets,
        Aim.BUILD: len(faction.assets) < MAX_ASSETS,
        Aim.SEIZE: campaign.rules.load.in_use,
    }
    return bool(needs.get(aim, True))


def find_target(draft: Draft, dice: Dice, faction: Faction, seat: Hex, aim: Aim) -> Reference | None:
    """A target that suits the aim, near the faction's seat and not that of another faction's goal."""
    rival = draft.get(Faction, faction.rival)
    if aim is Aim.RUIN:
        return rival.seat if rival else None
    busy = {one.goal.target.hex_key for one in draft.all(Faction) if one.goal}
    # A way is blocked or opened on the road to the rival, if there is one.
    start = (
        seat
        if aim not in (Aim.BLOCK, Aim.OPEN) or not (rival and rival.seat)
        else _nearest_held(draft, faction, seat, rival.seat)
    )
    for hex_ in reach.hexes_round(draft, dice, start, 2 if aim in (Aim.SEIZE, Aim.DRIVE_OUT) else 1):
        if hex_.place.distance(start.place) > _FARTHEST:
            break
        if hex_.key not in busy and (target := next(_targets_in(draft, dice, faction, hex_, aim), None)):
            return target
    return to_hex(*seat.key) if aim is Aim.BUILD else None


def _nearest_held(campaign: Campaign, faction: Faction, seat: Hex, towards: Reference) -> Hex:
    """The faction's hex that is reached by going from its seat towards a place, for as long as the land is its own."""
    goal, hex_ = towards.hex_key[1], seat
    while True:
        near = (campaign.hex(seat.level, hex_.place.beyond(side)) for side in hex_.exits)
        nearer = [
            one
            for one in near
            if one and one.faction == faction.id and one.place.distance(goal) < hex_.place.distance(goal)
        ]
        if not nearer:
            return hex_
        hex_ = nearer[0]


def _targets_in(draft: Draft, dice: Dice, faction: Faction, hex_: Hex, aim: Aim) -> Iterator[Reference]:
    here = to_hex(*hex_.key)
    if reach.is_fixed(hex_):
        return
    if aim in (Aim.OPEN, Aim.BLOCK):
        blocked_first = sorted(DIRECTIONS, key=lambda side: hex_.sides[side] is not Side.BLOCKED)
        yield from (to_side(*hex_.key, side) for side in blocked_first if _can_be_changed(draft, hex_, side, aim))
    elif aim is Aim.SEIZE:
        if hex_.faction != faction.id and (room := targets.room_in(draft, dice, hex_, is_fresh=True)):
            yield room
    elif aim is Aim.BUILD:
        yield from [here] if hex_.faction == faction.id else []
    elif can_be_taken(draft, faction, hex_):
        is_occupied = hex_.prepared or structures.holds_a_lead(draft, hex_) or is_near(draft, here)
        yield from [] if aim is Aim.DRIVE_OUT and is_occupied else [here]


def change_the_city(draft: Draft, dice: Dice, faction: Faction, goal: Goal) -> int | None:
    """Does what a finished goal does. Returns the id of any faction that it has wronged."""
    hex_ = draft.one(Hex, goal.target.hex_key)
    match goal.aim:
        case Aim.TAKE | Aim.DRIVE_OUT:
            if goal.aim is Aim.DRIVE_OUT:
                _drive_out(draft, hex_, goal.foe)
            draft.edit(hex_, faction=faction.id)
            return hex_.faction
        case Aim.OPEN:
            sides.set_side_unseen(draft, hex_, Direction(goal.target.number), Side.OPEN)
        case Aim.BLOCK:
            side = Direction(goal.target.number)
            sides.set_side_unseen(draft, hex_, side, Side.BLOCKED, _blockage(draft, dice, side, goal.blockage))
            holders = hex_.faction, draft.one(Hex, (hex_.level, hex_.place.beyond(side))).faction
            return next((one for one in holders if one not in (None, faction.id)), None)
        case Aim.SEIZE:
            seat = rolled_hex(draft, faction.seat)
            room = targets.room_in(draft, dice, seat, is_fresh=False) if seat and not seat.locked else None
            put_item(draft, draft.one(Item, goal.thing).replace(place=room or faction.seat or goal.target))
        case Aim.RUIN:
            rival = draft.one(Faction, goal.against)
            return draft.edit(rival, assets=[one for one in rival.assets if one != goal.asset]).id
        case Aim.BUILD:
            draft.edit(faction, assets=(*faction.assets, goal.asset[:120]))
    return None


def _drive_out(draft: Draft, hex_: Hex, foe: str) -> None:
    """Moves the creatures to a free hex next door. With none free, they leave the level."""
    if not (hex_.prepared and hex_.prepared.name == foe):
        return
    draft.edit(hex_, prepared=None)
    for refuge in (draft.hex(hex_.level, hex_.place.beyond(side)) for side in hex_.exits):
        if refuge and not (
            reach.is_fixed(refuge) or refuge.prepared or refuge.faction or is_near(draft, to_hex(*refuge.key))
        ):
            draft.edit(refuge, prepared=hex_.prepared.replace(met=False))
            return


def _blockage(draft: Draft, dice: Dice, side: Direction, name: str) -> Blockage:
    row = next((row for row in table_named(draft, draft.rules.city.blockages).rows if name and row.name == name), None)
    if row is None:
        return sides.roll_blockage(draft, dice, side)
    return Blockage(side=side, name=row.name, text=row.text, choices=row.choices)
