"""A patch of a hex's terrain, drawn as a floor plan, for a fight in the open. It runs from west to east."""

import math
from collections.abc import Callable
from functools import lru_cache

from referee_screen.dice.rolling import seeded
from referee_screen.floors.generators.builder import SeededRandom
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorPlan, FloorStyle, Furniture, Square, block
from referee_screen.hexes.terms import Going, Terrain

PATCH = 1  # the number of its one room
START: Square = (0, 0)  # where the party comes in

_WEST, _EAST = -6, 32  # so that there is room for foes who are met 120 feet off
_LENGTH = _EAST - _WEST + 1
_WET = frozenset({"lake", "springs", "waterworks", "glacier"})
_WILD = frozenset({"webs", "salt", "quarry", "oil", "mushrooms", "lava", "hives", "crystals", "chasm", "bones"})


def _way(half_width: int) -> set[Square]:
    return set(block(_WEST, -half_width, _LENGTH, 2 * half_width + 1))


def _cave(rng: SeededRandom) -> set[Square]:
    squares = _way(1)
    for side in (-1, 1):
        slow, quick = rng.between(0, 63) / 10, rng.between(0, 63) / 10
        for x in range(_WEST, _EAST + 1):
            swell = min(1, (x - _WEST) / 5, (_EAST - x) / 5)
            reach = swell * (5 + 1.8 * math.sin(slow + x / 3.6) + math.sin(quick + x / 1.5))
            squares.update((x, side * y) for y in range(round(reach) + 1))
    stacks = [(x + rng.between(0, 2), rng.pick((-3, 2))) for x in range(4, _EAST - 5, 8)]
    return squares.difference(*(block(x, y, 2, 2) for x, y in stacks if squares >= set(block(x - 1, y - 1, 4, 4))))


def _with_turnings(squares: set[Square], rng: SeededRandom, *, wide: int, gaps: tuple[int, int]) -> set[Square]:
    for side in (-1, 1):
        x = rng.between(_WEST + 2, 1)
        while x < _EAST - 4:
            deep = rng.between(5, 7)
            squares.update((across, side * down) for across, down in block(x, 0, wide, deep))
            x += wide + rng.between(*gaps)
    return squares


def _tunnel(rng: SeededRandom) -> set[Square]:
    return _with_turnings(_way(1), rng, wide=2, gaps=(7, 12))


def _street(rng: SeededRandom) -> set[Square]:
    return _with_turnings(_way(2) | set(block(rng.between(4, 10), -4, 9, 9)), rng, wide=1, gaps=(3, 5))


def _maze(rng: SeededRandom) -> set[Square]:
    """A way through the middle, with narrow turnings that lead to others beside it."""
    squares = _way(1)
    for side in (-1, 1):
        for x in range(_WEST + 2, _EAST - 4, 3):
            for y in (1, 4):
                up, along = block(x, y, 1, 4), block(x, y + 3, 4, 1)
                joined = [up, along] if y == 1 else [up, along][: rng.between(1, 2)]
                if (x, side * y) in squares and not rng.one_in(3):
                    squares.update((across, side * down) for part in joined for across, down in part)
    return squares


def _hall(rng: SeededRandom) -> set[Square]:
    half_width = rng.between(4, 5)
    return _way(1) | set(block(_WEST + 3, -half_width, _LENGTH - 6, 2 * half_width + 1))


_Design = tuple[Callable[[SeededRandom], set[Square]], FloorStyle, tuple[Furniture, ...]]
_CAVE: _Design = (_cave, FloorStyle.CAVE, (Furniture.SPIRES, Furniture.PUDDLE))
_HALL: _Design = (_hall, FloorStyle.BUILT, (Furniture.PILLARS,))
_DESIGNS: dict[Terrain, _Design] = {
    Terrain.CAVERN: _CAVE,
    Terrain.ROCK: _CAVE,
    Terrain.PASSAGES: (_tunnel, FloorStyle.GALLERY, ()),
    Terrain.NEIGHBORHOOD: (_street, FloorStyle.BUILT, (Furniture.STORES,)),
    Terrain.MAZE: (_maze, FloorStyle.BUILT, ()),
}


@lru_cache(maxsize=8)
def patch_of(terrain: Terrain, art: str, going: Going, seed: str) -> FloorPlan:
    """The plan of some open ground in this terrain. The same seed always gives the same ground."""
    shape, look, furniture = _CAVE if art in _WET | _WILD else _DESIGNS.get(terrain, _HALL)
    squares = tuple(sorted(shape(SeededRandom(seeded(seed)))))
    water = tuple((x, y) for x, y in squares if y > 2 + math.sin(x / 3)) if art in _WET else ()
    furniture += (Furniture.RUBBLE,) if going is Going.DIFFICULT else ()
    ways_on = tuple(
        Door(number, PATCH, OUTSIDE, DoorKind.OPENING, path=((x, 0), (x + out, 0)), stub=True, jambs=jambs)
        for number, x, out, jambs in (
            (1, _WEST, -1, ((_WEST, -1), (_WEST, 2))),
            (2, _EAST, 1, ((_EAST + 1, -1), (_EAST + 1, 2))),
        )
    )
    return FloorPlan((Chamber(PATCH, squares, look, furniture, water=water),), ways_on)


@lru_cache(maxsize=1)
def bare_room() -> FloorPlan:
    """Four walls and a way in, for a room whose shape and furniture only its key knows."""
    way_in = Door(1, PATCH, OUTSIDE, DoorKind.OPENING, path=(START, (-1, 0)), stub=True, jambs=((0, 0), (0, 1)))
    return FloorPlan((Chamber(PATCH, tuple(sorted(block(0, -3, 10, 7))), FloorStyle.BUILT, ()),), (way_in,))
