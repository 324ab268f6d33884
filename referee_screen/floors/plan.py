"""The floor plan of a structure: its rooms and doors, on a grid of five-foot squares with y downwards."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

Square = tuple[int, int]
OUTSIDE = 0  # rooms are numbered from 1

MAX_ROOMS = 99
MAX_DOORS = 250
MAX_SQUARES = 10_000
MAX_WALL = 4_000  # in squares; it is walls that take time to draw
LONGEST_PASSAGE = 60
FARTHEST = 200  # squares from (0, 0), along either axis
HIGHEST_NUMBER = 9999

STEPS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class DoorKind(StrEnum):
    ARCH = "arch"
    DOOR = "door"
    LOCKED = "locked door"
    SECRET = "secret door"
    ONE_WAY = "one-way door"  # from `start` to `end` only


class DoorState(StrEnum):
    """How a door stands. It changes in play, so it is kept beside the plan and not in it."""

    OPEN = "open"
    SHUT = "shut"
    STUCK = "stuck"
    LOCKED = "locked"
    BARRED = "barred"
    SPIKED = "spiked"

    @property
    def is_fast(self) -> bool:
        """True if a push will not open it."""
        return self not in (DoorState.OPEN, DoorState.SHUT)


class FloorStyle(StrEnum):
    BUILT = "built"
    BEVELLED = "bevelled"  # steps in the wall are drawn as slopes
    ROUND = "round"
    CAVE = "cave"
    GALLERY = "gallery"  # hewn and timbered


class Furniture(StrEnum):
    """What stands in a room. It is placed only when drawn, so that no gap in it can give away a secret door."""

    PILLARS = "pillars"
    BRAZIERS = "braziers"
    NICHES = "niches"
    DAIS = "dais"
    INLAY = "inlay"
    BENCHES = "benches"
    STORES = "stores"
    RUBBLE = "rubble"
    RAILS = "rails"
    SPIRES = "spires"
    PUDDLE = "puddle"


@dataclass(frozen=True)
class Chamber:
    """The shape of one room. Its name and contents are in the model's `Room` of the same number."""

    number: int
    squares: tuple[Square, ...]
    look: FloorStyle = FloorStyle.BUILT
    furniture: tuple[Furniture, ...] = ()


@dataclass(frozen=True)
class Door:
    """A way between two rooms, or between a room and `OUTSIDE`, with its passage."""

    number: int
    start: int
    end: int
    way: DoorKind
    far_side: bool = False  # it leads outside, beyond the structure
    path: tuple[Square, ...] = ()  # a square of `start`, the passage if there is one, and a square of `end`
    stub: bool = False  # on the players' plan: nobody knows where it leads

    def beyond(self, room: int) -> int:
        """The room on the other side of the door from this one."""
        return self.end if room == self.start else self.start

    def path_from(self, room: int) -> tuple[Square, ...]:
        return self.path if room == self.start else self.path[::-1]

    @property
    def passage(self) -> tuple[Square, ...]:
        """The squares of its path that belong to no room."""
        first = 0 if self.start == OUTSIDE else 1
        return self.path[first:] if self.end == OUTSIDE else self.path[first:-1]


@dataclass(frozen=True)
class FloorPlan:
    """The rooms and doors of a structure. Each keeps its number when others are added or removed."""

    chambers: tuple[Chamber, ...]
    doors: tuple[Door, ...]

    def __post_init__(self) -> None:
        size = sum(len(chamber.squares) for chamber in self.chambers)
        if len(self.chambers) > MAX_ROOMS or len(self.doors) > MAX_DOORS or size > MAX_SQUARES:
            raise ValueError(f"a plan holds at most {MAX_ROOMS} rooms, {MAX_DOORS} doors and {MAX_SQUARES:,} squares")
        _check_numbers([chamber.number for chamber in self.chambers], "room")
        _check_numbers([door.number for door in self.doors], "door")
        owners = self.owners()
        if len(owners) != size:
            raise ValueError("two rooms cannot share a square")
        _check_reach(owners)
        # Measuring is most of the cost of reading a plan, and a square has four walls at most.
        if 4 * size + 2 * sum(len(door.path) for door in self.doors) > MAX_WALL and self.wall_length() > MAX_WALL:
            raise ValueError(f"a plan holds at most {5 * MAX_WALL:,} feet of wall")
        for chamber in self.chambers:
            if not chamber.squares or len(set(chamber.furniture)) != len(chamber.furniture):
                raise ValueError(f"room {chamber.number} has no floor, or lists its furniture twice")
        places = {OUTSIDE, *owners.values()}
        for door in self.doors:
            if door.start == door.end or not {door.start, door.end} <= places:
                raise ValueError(f"door {door.number} does not join two places on the plan")
            if (door.far_side or door.stub) and OUTSIDE not in (door.start, door.end):
                raise ValueError(f"door {door.number} cannot lead both to a room and outside")
            if door.path:
                _check_path(door, owners)

    def wall_length(self) -> int:
        owners = self.owners()
        rooms = sum(owners.get(near) != room for square, room in owners.items() for near in beside(square))
        return rooms + 2 * sum(len(door.passage) for door in self.doors)

    def owners(self) -> dict[Square, int]:
        """The room that each square of floor belongs to."""
        return {square: chamber.number for chamber in self.chambers for square in chamber.squares}


def _check_numbers(numbers: list[int], what: str) -> None:
    if len(set(numbers)) != len(numbers) or not all(1 <= number <= HIGHEST_NUMBER for number in numbers):
        raise ValueError(f"each {what} needs a number of its own, from 1 to {HIGHEST_NUMBER}")


def _check_reach(squares: Iterable[Square]) -> None:
    if any(abs(x) > FARTHEST or abs(y) > FARTHEST for x, y in squares):
        raise ValueError(f"a plan reaches at most {FARTHEST} squares from its corner")


def _check_path(door: Door, owners: dict[Square, int]) -> None:
    path = door.path
    if not 2 <= len(path) <= LONGEST_PASSAGE + 2:
        raise ValueError(f"a passage is at most {LONGEST_PASSAGE} squares long, and has two ends")
    _check_reach(path)
    if (
        len(set(path)) != len(path)
        or any(step_between(here, there) not in STEPS for here, there in pairwise(path))
        or (door.start != OUTSIDE and owners.get(path[0]) != door.start)
        or (door.end != OUTSIDE and owners.get(path[-1]) != door.end)
        # A stub may point at a seen room that shares the wall.
        or (not door.stub and any(square in owners for square in door.passage))
    ):
        raise ValueError(f"the passage of door {door.number} does not run between its rooms")


def step_between(here: Square, there: Square) -> Square:
    return there[0] - here[0], there[1] - here[1]


def beside(square: Square) -> list[Square]:
    return [(square[0] + x, square[1] + y) for x, y in STEPS]


def block(left: int, top: int, wide: int, high: int) -> tuple[Square, ...]:
    return tuple((x, y) for x in range(left, left + wide) for y in range(top, top + high))


def extent(squares: Collection[Square]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the rectangle that holds the squares."""
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
