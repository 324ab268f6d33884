"""Chooses which picture a hex has.

Near the borehole each hex has its own. Further out they share a set of stock pictures, so that a level of any size
costs only a few hundred. Neighbours never share one.
"""

from functools import lru_cache
from typing import NamedTuple

from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Going, Side, Terrain

OWN_WITHIN = 6  # hexes from the borehole
CLOSED, OPEN = (False,) * 6, (True,) * 6

# For these terrains, opening a side changes only that sixth of its picture.
ROOMY = frozenset({Terrain.CAVERN, Terrain.MAZE, Terrain.SPECIAL})

_WELL_STOCKED = frozenset({Terrain.CAVERN, Terrain.MAZE})  # the rest vary with their exits, or have many kinds


class Design(NamedTuple):
    """All that a hex's picture depends on."""

    seed: str
    terrain: Terrain
    going: Going
    art: str
    ways: tuple[bool, ...]
    stock: bool = False


@lru_cache(maxsize=4096)
def openings(sides: tuple[Side, ...]) -> tuple[bool, ...]:
    return tuple(side.is_opening for side in sides)


def design_of(cell: MapHex, level: int) -> Design:
    (q, r), terrain, ways = cell.place, cell.terrain, openings(cell.sides)
    if terrain is Terrain.UNIQUE and cell.name:
        return Design(cell.name, terrain, cell.going, cell.art, ways)
    if cell.place.distance(CENTRE) <= OWN_WITHIN:
        return Design(f"{level} {q} {r}", terrain, cell.going, cell.art, ways)
    # There are three sets of pictures, and neighbours never use the same set. A hash picks one, so no pattern shows.
    depth = 1 if terrain not in _WELL_STOCKED else 7 if cell.going is Going.NORMAL else 2
    pick = (q * 73_856_093 ^ r * 19_349_663) // 16 % depth
    return Design(
        f"{level} stock {(q - r) % 3} {pick}", terrain, cell.going, cell.art, ways, terrain is not Terrain.UNIQUE
    )
