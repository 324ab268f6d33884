"""Laying out a building as a mason would: each room is set square against the wall of an earlier one.

The entrance is in the west, and the building's axis runs east along y = 0.
"""

from enum import Enum, auto
from typing import NamedTuple

from referee_screen.floors.generators.builder import PlanBuilder, shaped
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorStyle, Furniture, Square, block, extent

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)


class DoesNotFit(Exception):
    """A room would break into another, or its door would miss the wall. The design is begun again."""


class Cut(Enum):
    """What is done to the corners of a room."""

    SQUARE = auto()
    BEVELLED = auto()
    ROUND = auto()
    APSE = auto()  # bevelled at the end that faces the door
    CROSS = auto()
    ELL = auto()  # one far corner is left as rock
    HEWN = auto()
    HOLLOW = auto()


_LOOKS = {
    Cut.BEVELLED: FloorStyle.BEVELLED,
    Cut.APSE: FloorStyle.BEVELLED,
    Cut.ROUND: FloorStyle.ROUND,
    Cut.HEWN: FloorStyle.GALLERY,
    Cut.HOLLOW: FloorStyle.CAVE,
}


class RoomForm(NamedTuple):
    """A room as it is seen from its door, before it has a place."""

    deep: int
    broad: int
    cut: Cut = Cut.SQUARE
    furniture: str = ""  # with none, it is furnished to suit the structure

    def squares(self) -> list[Square]:
        """Its floor, as steps in from the door and steps to one side of the middle."""
        deep, broad, cut = self.deep, self.broad, self.cut
        rounded = shaped(0, 0, deep, broad, FloorStyle.ROUND if cut is Cut.ROUND else FloorStyle.BEVELLED)
        notch = 2 if min(deep, broad) >= 7 else 1

        def is_floor(x: int, y: int) -> bool:
            if cut is Cut.CROSS:
                return min(x, deep - 1 - x) >= notch or min(y, broad - 1 - y) >= notch
            if cut is Cut.ELL:
                return x < deep - deep // 3 or y > (broad - 4) // 2
            return cut in (Cut.SQUARE, Cut.HEWN) or (cut is Cut.APSE and x < deep // 2) or (x, y) in rounded

        return [(x, y - broad // 2) for x, y in block(0, 0, deep, broad) if is_floor(x, y)]


class Mason(PlanBuilder):
    """A building under construction, which begins with the room inside its entrance."""

    def __init__(self, first: RoomForm, way: DoorKind = DoorKind.DOOR) -> None:
        super().__init__()
        self.join(OUTSIDE, self._dig(first.squares(), first), way, ((-2, 0), (-1, 0), (0, 0)))

    def _dig(self, squares: list[Square], form: RoomForm) -> int:
        return self.dig(squares, _LOOKS.get(form.cut, FloorStyle.BUILT), map(Furniture, form.furniture.split()))

    def wall(self, room: int, side: Square) -> int:
        """The length of one of a room's walls."""
        _, _, wide, high = extent(self.chambers[room - 1].squares)
        return high if side[0] else wide

    def annex(
        self,
        room: int,
        side: Square,
        form: RoomForm,
        way: DoorKind = DoorKind.DOOR,
        *,
        at: int = 0,
        slide: int = 0,
        gap: int = 1,
    ) -> int:
        """Adds a room beyond one of this room's walls, and returns its number.

        Its door is `at` so many squares east or south of the middle of the wall, and the new room's middle is `slide`
        squares further. The passage between them is `gap` squares long.
        """
        parent = self.chambers[room - 1].squares
        left, top, wide, high = extent(parent)
        dx, dy = side
        x = left + (wide // 2 + at if dy else wide - 1 if dx > 0 else 0)
        y = top + (high // 2 + at if dx else high - 1 if dy > 0 else 0)

        def square(inwards: int, aside: int = 0) -> Square:
            return x + dx * inwards + abs(dy) * aside, y + dy * inwards + abs(dx) * aside

        path = tuple(square(n) for n in range(gap + 2))
        floor = [square(gap + 1 + inwards, aside + slide) for inwards, aside in form.squares()]
        if path[0] not in parent or path[-1] not in floor or not self._is_rock(floor, path[1:-1], room):
            raise DoesNotFit
        self.join(room, self._dig(floor, form), way, path)
        return len(self.chambers)

    def _is_rock(self, floor: list[Square], passage: tuple[Square, ...], parent: int) -> bool:
        """True if a wall would be left all round the new room and its passage, and neither blocks the entrance."""

        def with_walls(squares: list[Square] | tuple[Square, ...]) -> set[Square]:
            return {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}

        others = [at for one in self.chambers if one.number != parent for at in one.squares]
        others += [at for door in self.doors for at in door.passage]
        return (
            with_walls([*floor, *passage]).isdisjoint(others)
            and with_walls(floor).isdisjoint(self.chambers[parent - 1].squares)
            and not any(x < 0 and abs(y) < 4 for x, y in floor)
        )

    def pair(self, room: int, form: RoomForm, way: DoorKind = DoorKind.DOOR, *, at: int = 0, gap: int = 1) -> list[int]:
        """Adds two like rooms that face each other across the axis."""
        return [self.annex(room, side, form, way, at=at, gap=gap) for side in (NORTH, SOUTH)]

    def rank(self, room: int, side: Square, form: RoomForm, count: int, way: DoorKind = DoorKind.DOOR) -> list[int]:
        """Adds a row of like rooms along a wall. Those at the ends may stand out beyond it."""
        _, _, wide, high = extent(self.chambers[room - 1].squares)
        half = (self.wall(room, side) - 1) // 2
        is_plain = len(self.chambers[room - 1].squares) == wide * high
        reach = half - (1 if is_plain or min(wide, high) < 7 else 2)  # doors keep out of the corners
        stride = form.broad + 1 + (form.broad + 1) * (count - 1) % 2
        rooms = []
        for n in range(count):
            middle = stride * (2 * n + 1 - count) // 2
            at = max(-reach, min(reach, middle))
            rooms.append(self.annex(room, side, form, way, at=at, slide=middle - at))
        return rooms
