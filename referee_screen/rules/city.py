"""Rolling a hex: its terrain, its exits and their features."""

from referee_screen.dice.notation import die_of
from referee_screen.errors import Refusal
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Going, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.city import LARGEST_RADIUS, MOST_HEXES, MOST_LEVELS, Blockage, City, Hex, Level
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row
from referee_screen.rules.action import Action, rule
from referee_screen.rules.dice import Dice
from referee_screen.rules.tables import filled_in, roll_on, table_named
from referee_screen.words import capitalised

# For counting exits a secret door is a wall, found or not.
_WALLS = (Side.WALL, Side.SECRET, Side.DOOR)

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


def make_level(draft: Draft, dice: Dice, number: int, radius: int | None = None) -> Level:
    rules = draft.rules.city
    radius = rules.radius if radius is None else radius
    if not 1 <= number <= MOST_LEVELS:
        raise Refusal(f"A campaign has from 1 to {MOST_LEVELS} levels.")
    if not 1 <= radius <= LARGEST_RADIUS:
        raise Refusal(f"A level’s radius is from 1 to {LARGEST_RADIUS}, since it holds at most {MOST_HEXES:,} hexes.")
    tables = rules.depths[min(number, len(rules.depths)) - 1]
    level = draft.put(Level(number=number, name=f"Level {number}", radius=radius, **tables.model_dump()))
    line = _describe(draft, dice.unattended().at(number, CENTRE), Terrain.BOREHOLE).text
    sides = (Side.OPEN,) * 6
    draft.put(
        Hex(level=number, place=CENTRE, terrain=Terrain.BOREHOLE, sides=sides, name="The borehole", read_aloud=line)
    )
    return level


def roll_hex(draft: Draft, dice: Dice, level: Level, place: Place) -> Hex:
    dice, rules = dice.at(level.number, place), draft.rules.city
    key = ", ".join(f"{face} {terrain}" for face, terrain in enumerate(rules.terrain, 1))
    terrain = dice.pick(f"Terrain of {place.label}", rules.terrain, RollKind.MAP, detail=f"{key}.")
    if terrain is Terrain.UNIQUE and not _unused_landmarks(draft):
        terrain = Terrain.SPECIAL
    sides, blockages = _roll_sides(draft, dice, level, place)
    going = dice.pick("Going", rules.going.get(terrain, (Going.NORMAL,)), RollKind.MAP, detail="A 1 is difficult.")
    what = _describe(draft, dice, terrain)
    return draft.put(
        Hex(
            level=level.number,
            place=place,
            terrain=terrain,
            going=going,
            sides=tuple(sides),
            blockages=tuple(blockages),
            name=what.name,
            art=what.art,
            read_aloud=what.text,
            local_effects=what.local_effects,
            stairs=stairs_to(draft, level.number, place),
        )
    )


def stairs_to(campaign: Campaign, level: int, place: Place) -> tuple[int, ...]:
    """The levels whose stairs already come out here."""
    ends = (campaign.hex(other, place) for other in (level - 1, level + 1))
    return tuple(end.level for end in ends if end and level in end.stairs)


def _unused_landmarks(campaign: Campaign) -> list[Row]:
    used = campaign.one(City).landmarks_used
    return [row for row in table_named(campaign, campaign.rules.city.landmarks).rows if row.name not in used]


def _describe(draft: Draft, dice: Dice, terrain: Terrain) -> Row:
    rules = draft.rules.city
    if terrain is Terrain.SPECIAL:
        return roll_on(draft, dice, rules.districts, RollKind.MAP, "District")
    if terrain is Terrain.UNIQUE:
        landmark, city = dice.pick("Landmark", _unused_landmarks(draft), RollKind.MAP), draft.one(City)
        draft.edit(city, landmarks_used=(*city.landmarks_used, landmark.name))
        return filled_in(draft, dice, landmark, RollKind.DETAILS)
    name, line = (
        roll_on(draft, dice, tables[terrain], RollKind.DETAILS).text if terrain in tables else ""
        for tables in (rules.names, rules.lines)
    )
    return Row(low=0, high=0, name=name, text=line)


def decided_sides(campaign: Campaign, level: Level, place: Place) -> tuple[list[Side], list[Blockage]]:
    """What the map's edge and rolled neighbours have already settled about a hex."""
    sides, blockages = [], []
    for direction in DIRECTIONS:
        beyond = place.beyond(direction)
        if neighbour := campaign.hex(level.number, beyond):
            sides.append(neighbour.sides[direction.opposite].from_beyond)
            if neighbour.blockages and (blockage := neighbour.blockage(direction.opposite)):
                blockages.append(blockage.but(side=direction))
        else:
            sides.append(Side.UNKNOWN if level.holds(beyond) else Side.WALL)
    return sides, blockages


def _roll_sides(draft: Draft, dice: Dice, level: Level, place: Place) -> tuple[list[Side], list[Blockage]]:
    rules = draft.rules.city
    sides, blockages = decided_sides(draft, level, place)
    undecided = [direction for direction in DIRECTIONS if sides[direction] is Side.UNKNOWN]
    if not undecided:
        return sides, blockages
    walls = sum(side in _WALLS for side in sides)
    wanted = dice.roll(f"Exits of {place.label}", rules.exit_dice, RollKind.MAP) + (0 if walls else 1)
    to_open = max(0, wanted - (6 - walls - len(undecided)))
    walled = list(undecided) if to_open < len(undecided) else []
    for _ in range(to_open if walled else 0):
        key = ", ".join(f"{face} {direction.name}" for face, direction in enumerate(walled, 1))
        walled.remove(dice.pick("Which side opens", walled, RollKind.DETAILS, detail=f"{key}."))
    for direction in undecided:
        if direction in walled:
            secret = _one_in(dice, f"Secret door {direction.name}", rules.secret_door_one_in)
            sides[direction] = Side.SECRET if secret else Side.WALL
        elif _one_in(dice, f"Blockage {direction.name}", rules.blockage_one_in):
            sides[direction] = Side.BLOCKED
            blockages.append(_roll_blockage(draft, dice, direction))
        else:
            sides[direction] = Side.OPEN
    return sides, blockages


def _one_in(dice: Dice, label: str, sides: int) -> bool:
    return dice.roll(label, die_of(sides), RollKind.DETAILS, detail="Only on a 1.") == 1


def _roll_blockage(draft: Draft, dice: Dice, side: Direction) -> Blockage:
    row = roll_on(draft, dice, draft.rules.city.blockages, RollKind.DETAILS)
    return Blockage(side=side, name=row.name, text=row.text)


def set_side(draft: Draft, hex_: Hex, direction: Direction, side: Side, blockage: Blockage | None = None) -> None:
    """Changes a side for both hexes that share it."""
    neighbour = draft.hex(hex_.level, hex_.place.beyond(direction))
    for one, facing, seen in ((hex_, direction, side), (neighbour, direction.opposite, side.from_beyond)):
        if one is not None:
            one = draft.one(Hex, one.key)
            kept = tuple(old for old in one.blockages if old.side != facing)
            sides = (*one.sides[:facing], seen, *one.sides[facing + 1 :])
            draft.edit(one, sides=sides, blockages=(*kept, blockage.but(side=facing)) if blockage else kept)


class SetSide(Action):
    """A ruling: a secret door is found, a blockage cleared, a wall broken through."""

    level: int
    place: Place
    direction: Direction
    side: Side


@rule
def rule_on_side(draft: Draft, action: SetSide, dice: Dice) -> None:
    hex_, beyond = draft.one(Hex, (action.level, action.place)), action.place.beyond(action.direction)
    was = hex_.sides[action.direction]
    if was is action.side:
        return
    if action.side is Side.UNKNOWN:
        raise Refusal("A side that has been decided cannot be undecided.")
    refuse_if_solid(draft, action.level, beyond)
    where = f"the {action.direction.words} side of {action.place.label}"
    draft.call(f"change {where}")
    blockage = _roll_blockage(draft, dice, action.direction) if action.side is Side.BLOCKED else None
    set_side(draft, hex_, action.direction, action.side, blockage)
    draft.jot(Topic.RULING, f"{capitalised(where)}: {SIDE_WORDS[was]} → {SIDE_WORDS[action.side]}")


def refuse_if_solid(campaign: Campaign, level: int, place: Place) -> None:
    if not campaign.one(Level, level).holds(place):
        raise Refusal("That is the edge of the map.")
    hex_ = campaign.hex(level, place)
    if hex_ and hex_.terrain is Terrain.ROCK:
        raise Refusal(f"{place.label} is solid rock.")
