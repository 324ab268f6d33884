"""The player view: the plain data that is all the players' screen and exports are given.

This is the fog of war. What is secret or hidden is absent from the data, and not merely covered up.
"""

from dataclasses import dataclass, field
from typing import Literal

from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.scene import Scene

Area = tuple[float, float, float, float]  # the middle, the width and the height, in map units


@dataclass(frozen=True)
class Heading:
    """The title of the players' screen, which says where the party is."""

    title: str
    number: str = ""  # the hex's number
    within: str = ""


@dataclass(frozen=True)
class Supply:
    """The state of the party's light or food, in words."""

    words: str
    detail: str = ""
    low: bool = False
    out: bool = False


@dataclass(frozen=True)
class Member:
    """One character, as the players' screen lists them."""

    name: str
    hp: int
    max_hp: int
    exhaustion: int = 0


@dataclass(frozen=True)
class Countdown:
    """A public timer."""

    name: str
    left: str


@dataclass(frozen=True)
class Turn:
    """One line of the initiative order."""

    who: str
    ours: bool
    state: str = ""


@dataclass(frozen=True)
class Sighting:
    """One kind of creature that the players have been shown, and roughly how hurt they are."""

    name: str
    states: str


@dataclass(frozen=True)
class Fight:
    """The current encounter as the players know it."""

    round: int  # 0 until it comes to blows
    order: tuple[Turn, ...]
    up: int  # the index in `order` of whoever is acting
    foes: tuple[Sighting, ...]


@dataclass(frozen=True)
class Town:
    """What is shown in place of the map while the party is in town."""

    report: tuple[tuple[str, str], ...]  # a figure, and what it counts
    left_below: tuple[str, ...] = ()  # each cache, and where it lies
    recap: tuple[str, ...] = ()  # the last expedition, in sentences
    haul: tuple[tuple[str, str], ...] = ()  # each valuable, and what town pays for it
    news: tuple[str, ...] = ()  # the latest first
    prices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class ExitClue:
    """What the party perceives at one exit of its hex."""

    side: Direction
    words: str


@dataclass(frozen=True)
class MapPin:
    """An open lead or a cache: a line in the list, and a pin on the map if it has a place there."""

    place: Place | None  # on the level that is shown
    words: str
    number: int = 0  # the same as on the referee's pin
    due: int | None = None  # a day
    elsewhere: str = ""  # its level, if that is not the one shown
    is_cache: bool = False


@dataclass(frozen=True)
class Face:
    """A character in a moment."""

    name: str
    picture: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class ShownMoment:
    """A find, a level gained or a death that has just happened."""

    kind: Literal["treasure", "thing", "artifact", "level", "death"]
    caption: str  # a word or two above the title
    title: str
    detail: str = ""
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True)
class KnownRoom:
    """A room that the party has been in, in a structure that has no plan to show."""

    name: str
    is_here: bool


@dataclass(frozen=True)
class PlayerView:
    """All that the players may know at this moment. A part that the referee has turned off is None or empty."""

    scene: Scene
    heading: Heading
    framing: Literal["follow", "fit"] | Area = "follow"
    pointed_at: Place | None = None
    pins: tuple[MapPin, ...] = ()  # the most pressing first
    clues: tuple[ExitClue, ...] = ()
    lamplight: float | None = None  # how far their light reaches, from 0 in the dark to 1. None is simply lit.
    floor: FloorScene | None = None  # shown in place of the map, as `town` is
    rooms: tuple[KnownRoom, ...] | None = None  # likewise, where there is no plan. The latest is last.
    town: Town | None = None
    minute: int | None = None
    light: Supply | None = None
    hunger: Supply | None = None
    party: tuple[Member, ...] = ()
    countdowns: tuple[Countdown, ...] = ()
    fight: Fight | None = None
    roll: tuple[str, str] | None = None  # the dice, and their total
    moment: ShownMoment | None = None
    animated: bool = True
    flat_inches: float | None = None  # the diagonal of a screen that is laid flat, on which a square is one inch
    passage: str = ""
    picture: bytes | None = field(default=None, repr=False)
