"""All that the players' screen and the players' exports are given. What is unknown is absent, not covered."""

from dataclasses import dataclass, field
from typing import Literal

from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene

Area = tuple[float, float, float, float]  # the middle, the width and the height, in map units


@dataclass(frozen=True)
class Heading:
    title: str
    number: str = ""  # of the hex
    within: str = ""


@dataclass(frozen=True)
class Supply:
    words: str
    detail: str = ""
    low: bool = False
    out: bool = False


@dataclass(frozen=True)
class Member:
    name: str
    hp: int
    max_hp: int
    exhaustion: int = 0


@dataclass(frozen=True)
class Countdown:
    name: str
    left: str


@dataclass(frozen=True)
class Turn:
    who: str
    ours: bool
    state: str = ""


@dataclass(frozen=True)
class Sighting:
    name: str
    states: str


@dataclass(frozen=True)
class Fight:
    round: int  # 0 until it comes to blows
    order: tuple[Turn, ...]
    up: int
    foes: tuple[Sighting, ...]


@dataclass(frozen=True)
class Town:
    report: tuple[tuple[str, str], ...]  # a figure, and what it counts


@dataclass(frozen=True)
class PlayerView:
    scene: Scene
    heading: Heading
    framing: Literal["follow", "fit"] | Area = "follow"
    pointed_at: Place | None = None
    floor: FloorScene | None = None  # like the town, in place of the map
    town: Town | None = None
    minute: int | None = None
    light: Supply | None = None
    hunger: Supply | None = None
    party: tuple[Member, ...] = ()
    countdowns: tuple[Countdown, ...] = ()
    fight: Fight | None = None
    roll: tuple[str, str] | None = None  # the dice, and their total
    passage: str = ""
    picture: bytes | None = field(default=None, repr=False)
