"""What the referee has chosen to put on the players' screen."""

from enum import StrEnum

from pydantic import Field

from referee_screen.hexes.grid import Place
from referee_screen.model.record import Count, Frozen, Name, Record
from referee_screen.model.world import LevelNumber

LONGEST_PASSAGE = 1_500  # letters; more could not be read from across a room
MAX_PICTURES = 200


class ScreenItem(StrEnum):
    TIME = "the time"
    HUNGER = "hunger"
    PARTY = "the party"
    TIMERS = "public timers"
    INITIATIVE = "initiative"
    ROLLS = "rolls made in the open"


class LightShown(StrEnum):
    EXACTLY = "exactly"
    ROUGHLY = "roughly"
    NOT = "not at all"


class Framing(StrEnum):
    FOLLOW = "follow"
    FIT = "fit"


class HeldView(Frozen):
    """A part of a level, by its middle, in map units."""

    level: LevelNumber
    x: float = Field(ge=-1e7, le=1e7)
    y: float = Field(ge=-1e7, le=1e7)
    width: float = Field(ge=1, le=1e7)
    height: float = Field(ge=1, le=1e7)


class HandoutPicture(Frozen):
    digest: Name
    name: Name  # for the referee's list alone


class PlayerScreenState(Record):
    kind = "showing"

    left_off: tuple[ScreenItem, ...] = ()
    light: LightShown = LightShown.ROUGHLY
    framing: Framing | HeldView = Framing.FOLLOW
    open_roll: str = ""
    passage: str = Field(default="", max_length=LONGEST_PASSAGE)
    passage_of: tuple[LevelNumber, Place, Count, Count] | None = None  # the hex, structure and room that it tells of
    picture: str = ""  # by its hash
    pictures: tuple[HandoutPicture, ...] = Field(default=(), max_length=MAX_PICTURES)  # the latest first
