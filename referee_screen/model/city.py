"""The undercity: its levels and their hexes."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from referee_screen.hexes.grid import CENTRE, Direction, Place, hexagon
from referee_screen.hexes.terms import Going, Known, Side, Terrain, terrain_words
from referee_screen.model.record import Count, Frozen, Name, Record
from referee_screen.words import capitalised

MOST_HEXES = 40_000
MOST_LEVELS = 100
LARGEST_RADIUS = 114  # 39,331 hexes; 115 would pass MOST_HEXES

LevelNumber = Annotated[int, Field(ge=1, le=MOST_LEVELS)]


class City(Record):
    kind = "city"

    landmarks_used: tuple[str, ...] = ()


class Level(Record):
    kind = "level"

    number: LevelNumber
    name: Name
    radius: int = Field(ge=1, le=LARGEST_RADIUS)
    encounters: Name
    local_effects: Name

    @property
    def key(self) -> int:
        return self.number

    def holds(self, place: Place) -> bool:
        return place.distance(CENTRE) <= self.radius

    def places(self) -> Iterator[Place]:
        return hexagon(self.radius)


class Blockage(Frozen):
    side: Direction
    name: str
    text: str


class AtHex(Record):
    level: LevelNumber
    place: Place

    @property
    def key(self) -> tuple[int, Place]:
        return self.level, self.place


class Hex(AtHex):
    """A rolled hex. It holds all six of its sides, and `rules.city.set_side` keeps neighbours agreeing."""

    kind = "hex"

    terrain: Terrain
    going: Going = Going.NORMAL
    sides: tuple[Side, ...] = Field(min_length=6, max_length=6)
    known: Known = Known.ROLLED
    name: str = ""
    art: str = ""
    read_aloud: str = ""
    local_effects: str = ""
    blockages: tuple[Blockage, ...] = ()
    stairs: tuple[LevelNumber, ...] = ()  # the levels they lead to, at this same place
    visited: Count | None = None

    @property
    def ground(self) -> str:
        return terrain_words(self.terrain, self.going)

    @property
    def title(self) -> str:
        return self.name or capitalised(self.ground)

    def blockage(self, side: Direction) -> Blockage | None:
        return next((blockage for blockage in self.blockages if blockage.side == side), None)


class Note(AtHex):
    """The referee's own words on a hex. Notes are outside history, so that undo never takes back typing."""

    kind = "note"

    text: str
