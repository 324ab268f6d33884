"""What the floor plan generators share: a plan under construction, and seeded random choices."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from referee_screen.dice.rolling import Faces
from referee_screen.floors.passages import PassageFinder, Path
from referee_screen.floors.plan import (
    OUTSIDE,
    Chamber,
    Door,
    DoorKind,
    FloorPlan,
    FloorStyle,
    Furniture,
    Square,
    block,
    extent,
)

T = TypeVar("T")


class SeededRandom:
    """Random choices made by rolling dice. Any change to the order of calls changes the plan that a seed gives."""

    def __init__(self, faces: Faces) -> None:
        self._faces = faces

    def between(self, low: int, high: int) -> int:
        return low + self._faces(high - low + 1) - 1

    def one_in(self, sides: int) -> bool:
        return self._faces(sides) == 1

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self._faces(len(choices)) - 1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._faces(1_000_000))


def shaped(left: int, top: int, wide: int, high: int, look: FloorStyle) -> tuple[Square, ...]:
    """The squares of a rectangular room, less the corners that a round or bevelled one lacks."""

    def is_inside(x: int, y: int) -> bool:
        if look is FloorStyle.ROUND:
            return ((2 * x + 1) / wide - 1) ** 2 + ((2 * y + 1) / high - 1) ** 2 < 0.87
        cut = 0 if look is not FloorStyle.BEVELLED else 2 if min(wide, high) >= 7 else 1
        return min(x, wide - 1 - x) + min(y, high - 1 - y) >= cut

    return tuple((left + x, top + y) for x, y in block(0, 0, wide, high) if is_inside(x, y))


class PlanBuilder:
    """A floor plan under construction. Rooms are numbered as they are dug, and `finish` renumbers them."""

    def __init__(self) -> None:
        self.chambers: list[Chamber] = []
        self.doors: list[Door] = []

    def dig(
        self, squares: Iterable[Square], look: FloorStyle = FloorStyle.BUILT, furniture: Iterable[Furniture] = ()
    ) -> int:
        """Adds a room, and returns its number."""
        self.chambers.append(Chamber(len(self.chambers) + 1, tuple(squares), look, tuple(furniture)))
        return len(self.chambers)

    def join(self, start: int, end: int, way: DoorKind, path: Path | None, *, far_side: bool = False) -> bool:
        """Adds a door between two rooms along the path. Returns False, and adds none, if there is no path."""
        if path:
            self.doors.append(Door(len(self.doors) + 1, start, end, way, far_side, path))
        return bool(path)

    def finder(self) -> PassageFinder:
        return PassageFinder(self.chambers, self.doors)

    def are_joined(self, one: int, other: int) -> bool:
        return any({door.start, door.end} == {one, other} for door in self.doors)

    def add_outside_door(
        self, rooms: Sequence[int], way: DoorKind, *, inwards: bool = False, far_side: bool = False
    ) -> int:
        """Adds a door to the outside in the first of the rooms that can have one, and returns that room."""
        finder = self.finder()
        for allow_obstructed in (False, True):
            for room in rooms:
                if path := finder.outwards(room, allow_obstructed=allow_obstructed):
                    start, end = (OUTSIDE, room) if inwards else (room, OUTSIDE)
                    self.join(start, end, way, path[::-1] if inwards else path, far_side=far_side)
                    return room
        raise ValueError("no room has an outside wall")

    def reachable_rooms(self, barred: Collection[DoorKind] = ()) -> list[int]:
        """The rooms that can be reached from the entrance, nearest first."""
        reached = [OUTSIDE]
        for room in reached:
            for door in self.doors:
                opens = door.start == room or (door.end == room and door.way is not DoorKind.ONE_WAY)
                if opens and door.way not in barred and not door.far_side and door.beyond(room) not in reached:
                    reached.append(door.beyond(room))
        return reached[1:]

    def finish(self, *, turned: bool, across: int, down: int, order: Sequence[int] = ()) -> FloorPlan:
        """The finished plan, with its corner at (0, 0) and its rooms numbered in `order`, or else from the entrance.

        `turned` swaps the axes, and an `across` or `down` of -1 mirrors that axis.
        """

        def flipped(square: Square) -> Square:
            x, y = square
            return (y * across, x * down) if turned else (x * across, y * down)

        dug = [square for chamber in self.chambers for square in chamber.squares]
        left, top, _, _ = extent([flipped(at) for at in dug + [at for door in self.doors for at in door.path]])

        def placed(squares: Iterable[Square]) -> list[Square]:
            return [(x - left, y - top) for x, y in map(flipped, squares)]

        order = order or self.reachable_rooms()
        numbers = {room: number for number, room in enumerate([OUTSIDE, *order])}
        chambers = [self.chambers[room - 1] for room in order]
        doors = sorted(self.doors, key=lambda door: (numbers[door.start], numbers[door.end]))
        return FloorPlan(
            tuple(replace(c, number=numbers[c.number], squares=tuple(sorted(placed(c.squares)))) for c in chambers),
            tuple(
                replace(d, number=number, start=numbers[d.start], end=numbers[d.end], path=tuple(placed(d.path)))
                for number, d in enumerate(doors, 1)
            ),
        )
