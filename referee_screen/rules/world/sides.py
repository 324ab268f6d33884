"""The side that two hexes share (a wall, a secret door, a blockage): changing it, and why it cannot be passed."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Blockage, Faction, Hex, Level
from referee_screen.model.world.hex_map import Remembered
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import headline, roll_on

SIDE_WORDS = {
    Side.UNKNOWN: "undecided",
    Side.OPEN: "open",
    Side.WALL: "wall",
    Side.SECRET: "secret door",
    Side.DOOR: "secret door, found",
    Side.BLOCKED: "blocked",
    Side.ONE_WAY_OUT: "one-way door out",
    Side.ONE_WAY_IN: "one-way door in",
}


def roll_blockage(draft: Draft, dice: Dice, side: Direction) -> Blockage:
    row = roll_on(draft, dice, draft.rules.city.blockages, RollKind.DETAILS, dealt=True)
    return Blockage(side=side, name=headline(row) or "An obstacle", text=row.text, choices=row.choices)


def set_side(draft: Draft, hex_: Hex, direction: Direction, side: Side, blockage: Blockage | None = None) -> None:
    """Changes a side for both hexes that share it."""
    neighbour = draft.hex(hex_.level, hex_.place.beyond(direction))
    for one, facing, seen in ((hex_, direction, side), (neighbour, direction.opposite, side.from_beyond)):
        if one is not None:
            one = draft.one(Hex, one.key)
            kept = tuple(old for old in one.blockages if old.side != facing)
            sides = (*one.sides[:facing], seen, *one.sides[facing + 1 :])
            draft.edit(
                one,
                sides=sides,
                blockages=(*kept, blockage.replace(side=facing)) if blockage else kept,
                remembered=[old for old in one.remembered if old.direction != facing],
            )


def set_side_unseen(
    draft: Draft, hex_: Hex, direction: Direction, side: Side, blockage: Blockage | None = None
) -> None:
    """Changes a side out of the party's sight. It goes on believing what it last saw, until `learn_side`."""
    ends = (
        (draft.one(Hex, hex_.key), direction),
        (draft.hex(hex_.level, hex_.place.beyond(direction)), direction.opposite),
    )
    set_side(draft, hex_, direction, side, blockage)
    for old, facing in ends:
        if old and old.known is not Known.ROLLED:
            new, believed = draft.one(Hex, old.key), old.believed_sides[facing]
            if believed is not new.sides[facing]:
                draft.edit(new, remembered=(*new.remembered, Remembered(direction=facing, side=believed)))


def learn_side(draft: Draft, hex_: Hex, direction: Direction) -> None:
    """Lets the party know a side as it is."""
    hex_ = draft.one(Hex, hex_.key)
    set_side(draft, hex_, direction, hex_.sides[direction], hex_.blockage(direction))


class SetSide(Action):
    """A ruling: a secret door is found, a blockage cleared, a wall broken through."""

    level: int
    place: Place
    direction: Direction
    side: Side


@rule("set-side")
def rule_on_side(draft: Draft, action: SetSide, dice: Dice) -> None:
    hex_ = draft.one(Hex, (action.level, action.place))
    was, where = hex_.sides[action.direction], f"the {action.direction.words} side of {action.place.label}"
    if was is not action.side:
        draft.name_act(f"change {where}")
        change_side(draft, dice, hex_, action.direction, action.side)
        draft.log_bookkeeping(Topic.RULING, f"{capitalised(where)}: {SIDE_WORDS[was]} → {SIDE_WORDS[action.side]}")


def change_side(draft: Draft, dice: Dice, hex_: Hex, direction: Direction, side: Side) -> None:
    if hex_.sides[direction] is side:
        return
    if side is Side.UNKNOWN:
        raise Refusal("A side that has been decided cannot be undecided.")
    for place in (hex_.place, hex_.place.beyond(direction)):
        refuse_if_solid(draft, hex_.level, place)
    set_side(draft, hex_, direction, side, roll_blockage(draft, dice, direction) if side is Side.BLOCKED else None)


def why_impassable(hex_: Hex, direction: Direction) -> str:
    way = direction.words
    if blockage := hex_.blockage(direction):
        return f"The way {way} is blocked. {blockage.name}: {blockage.text}"
    return {
        Side.SECRET: f"The party has not found the secret door to the {way}.",
        Side.BLOCKED: f"The way {way} is blocked.",
        Side.ONE_WAY_IN: f"The door to the {way} does not open from this side.",
    }.get(hex_.sides[direction], f"There is only a wall to the {way}.")


def refuse_if_solid(campaign: Campaign, level: int, place: Place) -> None:
    if not campaign.one(Level, level).holds(place):
        raise Refusal("That is the edge of the map. In Prep, under Level, you can make it larger.")
    hex_ = campaign.hex(level, place)
    if hex_ and hex_.terrain is Terrain.ROCK:
        raise Refusal(f"{place.label} is solid rock.")


class ClearBlockage(Action):
    """Opens a blocked side, as after a quest or with a faction's help."""

    level: int
    place: Place
    direction: Direction
    faction: int | None = None


@rule("clear-blockage")
def clear_blockage(draft: Draft, action: ClearBlockage, dice: Dice) -> None:
    hex_, side = draft.one(Hex, (action.level, action.place)), action.direction
    draft.name_act("clear a blockage")
    if hex_.sides[side] is not Side.BLOCKED:
        raise Refusal(f"The way {side.words} is not blocked.")
    set_side(draft, hex_, side, Side.OPEN)
    title = told = f"The way {side.words} from {hex_.place.label} is cleared"
    if action.faction is not None:
        faction = draft.one(Faction, action.faction)
        title += f", with the help of {faction.name}"
        told += f", with the help of {faction.players_name or 'a faction'}"
    draft.log(Topic.MAP, title, player_text=f"{told}." if hex_.known is not Known.ROLLED else "")
