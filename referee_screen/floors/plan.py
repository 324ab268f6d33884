"""The floor plan of a structure: its rooms and doors, floor by floor, on a grid of squares with y downwards."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

Square = tuple[int, int]
Point = tuple[float, float]  # in squares, so (0.5, 0.5) is the middle of square (0, 0)
OUTSIDE = 0  # rooms are numbered from 1

MAX_ROOMS = 500
MAX_CORRIDORS = 2_000
MAX_DOORS = 4_000
MAX_FLOORS = 30
MAX_SQUARES = 100_000
MAX_WALL = 60_000  # in squares; it is walls that take time to draw
MAX_CORNERS = 100_000  # of all the outlines
LONGEST_PASSAGE = 60
FARTHEST = 1_000  # squares from (0, 0), along either axis
HIGHEST_NUMBER = 9999

STEPS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class DoorKind(StrEnum):
    ARCH = "arch"
    DOOR = "door"
    LOCKED = "locked door"
    SECRET = "secret door"
    ONE_WAY = "one-way door"  # from `start` to `end` only
    OPENING = "opening"  # nothing at all: it takes away the whole wall that two rooms share
    STAIRS = "stairs"


WITHOUT_A_LEAF = (DoorKind.ARCH, DoorKind.OPENING, DoorKind.STAIRS)
"""The kinds of way that have nothing to open or shut."""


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
    """The shape of one room or stretch of corridor. Its words are in the model's `Room` of the same number."""

    number: int
    squares: tuple[Square, ...]  # none, for a room that is in the key but has no place on the plan
    look: FloorStyle = FloorStyle.BUILT
    furniture: tuple[Furniture, ...] = ()
    floor: int = 0  # counted from 0, in the order in which they were added
    is_corridor: bool = False  # a place like any other, but with no number shown
    # Its true walls, if they do not follow the grid: the outer one first, then any holes. Its squares are then those
    # whose middles are inside.
    outline: tuple[tuple[Point, ...], ...] = ()
    columns: tuple[Point, ...] = ()
    water: tuple[Square, ...] = ()


@dataclass(frozen=True)
class Door:
    """A way between two rooms, or between a room and `OUTSIDE`, with its passage.

    Stairs that leave a floor have no passage. Their path is the one square that they stand on in each room, so it is
    a single square if they lead outside. A door with no path at all has no place on the plan.
    """

    number: int
    start: int
    end: int
    way: DoorKind
    far_side: bool = False  # it leads outside, beyond the structure
    path: tuple[Square, ...] = ()  # a square of `start`, the passage if there is one, and a square of `end`
    stub: bool = False  # on the players' plan: nobody knows where it leads
    climbs: bool = False  # stairs that go up from `start` to `end`, and not down
    # Where it really stands, from jamb to jamb, if that is not on the grid or is not one square wide.
    jambs: tuple[Point, ...] = ()
    flooded: bool = False  # water stands in its passage

    def beyond(self, room: int) -> int:
        """The room on the other side of the door from this one."""
        return self.end if room == self.start else self.start

    def path_from(self, room: int) -> tuple[Square, ...]:
        return self.path if room == self.start else self.path[::-1]

    @property
    def passage(self) -> tuple[Square, ...]:
        """The squares of its path that belong to no room."""
        if len(self.path) < 2:
            return ()
        first = 0 if self.start == OUTSIDE else 1
        return self.path[first:] if self.end == OUTSIDE else self.path[first:-1]


@dataclass(frozen=True)
class FloorPlan:
    """The rooms and doors of a structure. Each keeps its number when others are added or removed."""

    chambers: tuple[Chamber, ...]
    doors: tuple[Door, ...]
    feet: int = 5  # across a square

    def __post_init__(self) -> None:
        size = sum(len(chamber.squares) for chamber in self.chambers)
        _check_size(self, size)
        _check_numbers([chamber.number for chamber in self.chambers], "room")
        _check_numbers([door.number for door in self.doors], "door")
        owners = {floor: self.owners(floor) for floor in self.floors}
        if sum(map(len, owners.values())) != size:
            raise ValueError("two rooms cannot share a square")
        for squares in owners.values():
            _check_reach(squares)
        # Measuring is most of the cost of reading a plan, and a square has four walls at most.
        if 4 * size + 2 * sum(len(door.path) for door in self.doors) > MAX_WALL and self.wall_length() > MAX_WALL:
            raise ValueError(f"a plan holds at most {self.feet * MAX_WALL:,} feet of wall")
        for chamber in self.chambers:
            _check_chamber(chamber)
        floors = {chamber.number: chamber.floor for chamber in self.chambers}
        for door in self.doors:
            if door.start == door.end or not all(room == OUTSIDE or room in floors for room in (door.start, door.end)):
                raise ValueError(f"door {door.number} does not join two places on the plan")
            if (door.far_side or door.stub) and OUTSIDE not in (door.start, door.end):
                raise ValueError(f"door {door.number} cannot lead both to a room and outside")
            if len(door.jambs) not in (0, 2):
                raise ValueError(f"door {door.number} must have two jambs, or none")
            _check_reach(door.jambs)
            ends = [floors[room] for room in (door.start, door.end) if room != OUTSIDE]
            if door.path and (len(door.path) == 1 or ends[0] != ends[-1]):
                _check_stairs(door, [owners[floor] for floor in ends])
            elif door.path:
                _check_path(door, owners[ends[0]])

    @property
    def floors(self) -> list[int]:
        """The floors that have any room on them."""
        return sorted({chamber.floor for chamber in self.chambers})

    def chamber(self, number: int) -> Chamber | None:
        return self._chambers_by_number.get(number)

    def door(self, number: int) -> Door | None:
        return self._doors_by_number.get(number)

    def doors_of(self, room: int) -> list[Door]:
        return [*self._doors_by_room.get(room, ())]

    def is_corridor(self, room: int) -> bool:
        return (chamber := self._chambers_by_number.get(room)) is not None and chamber.is_corridor

    def floor_of(self, room: int) -> int:
        """The floor that a room is on. For the outside, it is the first."""
        return chamber.floor if (chamber := self._chambers_by_number.get(room)) else 0

    @cached_property
    def _chambers_by_number(self) -> dict[int, Chamber]:
        return {one.number: one for one in self.chambers}

    @cached_property
    def _doors_by_number(self) -> dict[int, Door]:
        return {one.number: one for one in self.doors}

    @cached_property
    def _doors_by_room(self) -> dict[int, list[Door]]:
        found: dict[int, list[Door]] = {}
        for door in self.doors:
            for room in (door.start, door.end):
                found.setdefault(room, []).append(door)
        return found

    def wall_length(self) -> int:
        rooms = sum(
            owners.get(near) != room
            for owners in map(self.owners, self.floors)
            for square, room in owners.items()
            for near in beside(square)
        )
        return rooms + 2 * sum(len(door.passage) for door in self.doors)

    def owners(self, floor: int | None = None) -> dict[Square, int]:
        """The room that each square of a floor belongs to. A plan of only one floor need not be told which."""
        chambers = (one for one in self.chambers if floor in (None, one.floor))
        return {square: chamber.number for chamber in chambers for square in chamber.squares}

    def on_floor(self, floor: int) -> "FloorPlan":
        """What can be drawn of one floor. Stairs to another become stubs, and rooms with no squares are left out."""
        if floor not in self._floors_alone:
            self._floors_alone[floor] = self._floor_alone(floor)
        return self._floors_alone[floor] or self

    @cached_property
    def _floors_alone(self) -> dict[int, "FloorPlan | None"]:
        return {}

    def _floor_alone(self, floor: int) -> "FloorPlan | None":
        """The plan of one floor, or None if that is the whole plan."""
        chambers = tuple(one for one in self.chambers if one.floor == floor and one.squares)
        if len(chambers) == len(self.chambers):
            return None
        here, doors = {one.number for one in chambers}, []
        for door in self.doors:
            if all(room == OUTSIDE or room in here for room in (door.start, door.end)):
                doors.append(door)
            elif room := next((room for room in (door.start, door.end) if room in here), None):
                climbs, path = door.climbs == (room == door.start), door.path_from(room)[:1]
                doors.append(replace(door, start=room, end=OUTSIDE, path=path, stub=True, climbs=climbs))
        return self.view_of(chambers, tuple(doors))

    def view_of(self, chambers: tuple[Chamber, ...], doors: tuple[Door, ...]) -> "FloorPlan":
        """A plan of some of this one's rooms and doors, to be drawn. It is not checked again, which would be slow."""
        view = object.__new__(FloorPlan)
        view.__dict__.update(chambers=chambers, doors=doors, feet=self.feet)
        return view


def _check_size(plan: FloorPlan, squares: int) -> None:
    corridors = sum(one.is_corridor for one in plan.chambers)
    limits = (
        (len(plan.chambers) - corridors, MAX_ROOMS, "rooms"),
        (corridors, MAX_CORRIDORS, "stretches of corridor"),
        (len(plan.doors), MAX_DOORS, "doors"),
        (squares + sum(len(one.columns) for one in plan.chambers), MAX_SQUARES, "squares"),
        (sum(len(loop) for one in plan.chambers for loop in one.outline), MAX_CORNERS, "corners"),
    )
    for count, most, what in limits:
        if count > most:
            raise ValueError(f"a plan holds at most {most:,} {what}")
    if not 1 <= plan.feet <= 100:
        raise ValueError("a square is from 1 to 100 feet across")


def _check_chamber(chamber: Chamber) -> None:
    if len(set(chamber.furniture)) != len(chamber.furniture):
        raise ValueError(f"room {chamber.number} lists its furniture twice")
    if not 0 <= chamber.floor < MAX_FLOORS:
        raise ValueError(f"a plan has at most {MAX_FLOORS} floors")
    if any(len(loop) < 3 for loop in chamber.outline) or not set(chamber.water).issubset(chamber.squares):
        raise ValueError(f"room {chamber.number} has an outline of under three corners, or water off its floor")
    _check_reach((*chamber.columns, *(corner for loop in chamber.outline for corner in loop)))


def _check_stairs(door: Door, owners: list[dict[Square, int]]) -> None:
    """`owners` are those of the floor of each of its rooms, in order."""
    rooms = [room for room in (door.start, door.end) if room != OUTSIDE]
    if len(door.path) != len(rooms) or any(
        floor.get(square) != room for floor, square, room in zip(owners, door.path, rooms, strict=True)
    ):
        raise ValueError(f"the stairs of door {door.number} do not stand in their rooms")


def _check_numbers(numbers: list[int], what: str) -> None:
    if len(set(numbers)) != len(numbers) or not all(1 <= number <= HIGHEST_NUMBER for number in numbers):
        raise ValueError(f"each {what} needs a number of its own, from 1 to {HIGHEST_NUMBER}")


def _check_reach(squares: Iterable[Square | Point]) -> None:
    if not all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for x, y in squares):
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
