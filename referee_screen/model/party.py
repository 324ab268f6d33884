"""The party: who is in it, what it carries, and where it stands."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from referee_screen.hexes.grid import CENTRE, Direction, Place
from referee_screen.model.city import LevelNumber
from referee_screen.model.record import Count, FrozenMap, Name, Numbered, Positive, Record

MOST_CHARACTERS = 200

Score = Annotated[int, Field(ge=0, le=99)]


class Character(Numbered):
    kind = "character"

    name: Name
    good_at: str = Field(default="", max_length=200)
    ancestry: Name
    armour: str = ""
    augur: int = Field(default=0, ge=-15, le=15)  # a birth augur's change to speed
    speed: int | None = Field(default=None, ge=0, le=999)  # set by the referee, in place of the sum
    hp: int = Field(ge=-9_999, le=9_999)
    most_hp: int = Field(ge=1, le=9_999)
    save: Score
    scores: FrozenMap[str, Score] = Field(default={}, validate_default=True)  # a blank score is absent
    exhaustion: int = Field(default=0, ge=0, le=20)
    dead: bool = False


class Party(Record):
    kind = "party"

    level: LevelNumber = 1
    place: Place = CENTRE
    entered_by: Direction | None = None
    entered_at: Count = 0
    paid: bool = False  # it has explored this hex and stayed, so leaving is free
    points_spent: float = Field(default=0, ge=-10_000, le=10_000)
    purse: Count = 0
    lumens: Count = 0
    torches: Count = 0


class Hunger(Record):
    kind = "hunger"

    minutes: Count = 0  # since the start of the first stage
    held: Count = 0  # spent in a day of rest, and charged only if it is spoiled


class LightSource(StrEnum):
    LANTERN = "lantern"
    TORCH = "torch"


class Light(Numbered):
    kind = "light"

    source: LightSource
    bearer: int | None
    lit: bool = True
    rate: int = Field(default=1, ge=1, le=99)  # a lantern's lumens for each burn step
    steps_left: Positive = 1  # a torch's
