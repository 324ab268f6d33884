"""A plan while it is being dug, and the luck that shapes it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from referee_screen.dice.rolling import Faces
from referee_screen.floors.passages import Path, Rock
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


class Luck:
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
    """A block, less the corners that a round or bevelled room lacks."""

    def is_inside(x: int, y: int) -> bool:
        if look is FloorStyle.ROUND:
            return ((2 * x + 1) / wide - 1) ** 2 + ((2 * y + 1) / high - 1) ** 2 < 0.87
        cut = 0 if look is not FloorStyle.BEVELLED else 2 if min(wide, high) >= 7 else 1
        return min(x, wide - 1 - x) + min(y, high - 1 - y) >= cut

    return tuple((left + x, top + y) for x, y in block(0, 0, wide, high) if is_inside(x, y))


class PlanBuilder:
    """Rooms are numbered as they are dug, and again from the entrance when the plan is finished."""

    def __init__(self) -> None:
        self.chambers: list[Chamber] = []
        self.doors: list[Door] = []

    def dig(
        self, squares: Iterable[Square], look: FloorStyle = FloorStyle.BUILT, furniture: Iterable[Furniture] = ()
    ) -> int:
        self.chambers.append(Chamber(len(self.chambers) + 1, tuple(squares), look, tuple(furniture)))
        return len(self.chambers)

    def join(self, start: int, end: int, way: DoorKind, path: Path | None, *, far_side: bool = False) -> bool:
        """Says whether there was a path to put the door on."""
        if path:
            self.doors.append(Door(len(self.doors) + 1, start, end, way, far_side, path))
        return bool(path)

    def rock(self) -> Rock:
        return Rock(self.chambers, self.doors)

    def are_joined(self, one: int, other: int) -> bool:
        return any({door.start, door.end} == {one, other} for door in self.doors)

    def open_up(self, rooms: Sequence[int], way: DoorKind, *, inwards: bool = False, far_side: bool = False) -> int:
        """Makes a door to the outside in the first of the rooms that can have one, and says which that was."""
        rock = self.rock()
        for hemmed_in in (False, True):
            for room in rooms:
                if path := rock.outwards(room, hemmed_in=hemmed_in):
                    start, end = (OUTSIDE, room) if inwards else (room, OUTSIDE)
                    self.join(start, end, way, path[::-1] if inwards else path, far_side=far_side)
                    return room
        raise ValueError("no room has an outside wall")

    def walk(self, barred: Collection[DoorKind] = ()) -> list[int]:
        """The rooms that can be reached from the entrance, nearest first."""
        reached = [OUTSIDE]
        for room in reached:
            for door in self.doors:
                opens = door.start == room or (door.end == room and door.way is not DoorKind.ONE_WAY)
                if opens and door.way not in barred and not door.far_side and door.beyond(room) not in reached:
                    reached.append(door.beyond(room))
        return reached[1:]

    def finish(self, *, turned: bool, across: int, down: int) -> FloorPlan:
        """Swaps the axes if `turned`, mirrors each whose sign is -1, and moves the corner to (0, 0)."""

        def flipped(square: Square) -> Square:
            x, y = square
            return (y * across, x * down) if turned else (x * across, y * down)

        dug = [square for chamber in self.chambers for square in chamber.squares]
        left, top, _, _ = extent([flipped(at) for at in dug + [at for door in self.doors for at in door.path]])

        def placed(squares: Iterable[Square]) -> list[Square]:
            return [(x - left, y - top) for x, y in map(flipped, squares)]

        order = self.walk()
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
