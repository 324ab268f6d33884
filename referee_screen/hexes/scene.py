"""One level's map as somebody is allowed to see it. The art is drawn from this and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Going, Known, Side, Terrain


@dataclass(frozen=True, slots=True)
class MapHex:
    place: Place
    terrain: Terrain
    sides: tuple[Side, ...]
    known: Known
    going: Going = Going.NORMAL
    name: str = ""
    art: str = ""  # which district or landmark picture
    stairs_up: bool = False
    stairs_down: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    level: int
    title: str
    hexes: Mapping[Place, MapHex]
    party: Place | None = None
    extent: frozenset[Place] = frozenset()  # every hex of the level, rolled or not; empty for the players
