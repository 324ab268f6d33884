"""What can be reached from a hex. Each search looks only as far as it must, so none grows with the level."""

from collections.abc import Iterator
from enum import Enum, auto
from heapq import heappop, heappush

from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import level_generation

MAX_LOOKED_AT = 60
LONGEST_DETOUR = 8


def hexes_round(draft: Draft, dice: Dice, start: Hex, distance: int) -> Iterator[Hex]:
    """Hexes that can be walked to from this one, those about this far from it as early as can be.

    A hex is rolled only as it is asked for, and only for want of any other if the referee rolls the map by hand.
    """
    level, is_by_hand = draft.one(Level, start.level), RollKind.MAP in draft.setup.own_dice
    frontier: list[tuple[bool, int, int, Place]] = []
    seen, hex_ = {start.place}, start
    for _ in range(MAX_LOOKED_AT):
        for place in (hex_.place.beyond(side) for side in hex_.exits):
            if place not in seen:
                seen.add(place)
                is_put_off = is_by_hand and draft.hex(level.number, place) is None
                luck = dice.roll("which-way", "Which way", "d100", RollKind.DETAILS)
                heappush(frontier, (is_put_off, abs(place.distance(start.place) - distance), luck, place))
        if not frontier:
            return
        hex_ = level_generation.hex_or_roll(draft, dice, level.number, heappop(frontier)[-1])
        yield hex_


class Way(Enum):
    """Whether a hex can be reached from its level's borehole or from stairs."""

    SURE = auto()
    UNSURE = auto()  # only through hexes that are not rolled
    NONE = auto()


def way_to(campaign: Campaign, level: int, place: Place) -> Way:
    """Whether there is a way to a hex. Secret doors and blockages count, since a party can get past them."""
    extent = campaign.one(Level, level).extent
    frontier, seen = [(False, 0, place)], set()
    while frontier:
        is_unsure, _, at = heappop(frontier)
        if at in seen:
            continue
        seen.add(at)
        hex_ = campaign.hex(level, at)
        if at == CENTRE or (hex_ and hex_.stairs):
            return Way.UNSURE if is_unsure else Way.SURE
        for direction in DIRECTIONS:
            near = at.beyond(direction)
            beyond = campaign.hex(level, near)
            side = (
                hex_.sides[direction].from_beyond if hex_ else beyond.sides[direction.opposite] if beyond else Side.OPEN
            )
            if side not in (Side.WALL, Side.ONE_WAY_IN) and near not in seen and extent.holds(near):
                heappush(frontier, (is_unsure or beyond is None, near.distance(CENTRE), near))
    return Way.NONE


def has_detour(campaign: Campaign, hex_: Hex, direction: Direction) -> bool:
    """True if there is a short way round this side, by open sides alone. Then to block it cuts nobody off."""
    goal, ring, seen = hex_.place.beyond(direction), [hex_], {hex_.place}
    for _ in range(LONGEST_DETOUR):
        places = {
            one.place.beyond(side)
            for one in ring
            for side in DIRECTIONS
            if one.sides[side] in (Side.OPEN, Side.DOOR) and (one is not hex_ or side != direction)
        }
        if goal in places:
            return True
        ring = [one for place in places - seen if (one := campaign.hex(hex_.level, place))]
        seen |= places
    return False


def is_fixed(hex_: Hex) -> bool:
    """True if no lead or faction may change the hex: the borehole, solid rock, and one that is locked."""
    return hex_.locked or hex_.terrain in (Terrain.BOREHOLE, Terrain.ROCK)
