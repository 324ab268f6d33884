"""Axial coordinates on a grid of flat-topped hexes."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple


class Direction(IntEnum):
    """The six sides, clockwise from the top. The value indexes a hex's sides."""

    N = 0
    NE = 1
    SE = 2
    S = 3
    SW = 4
    NW = 5

    def turned(self, sixths: int) -> "Direction":
        return DIRECTIONS[(self + sixths) % 6]

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[self - 3]

    @property
    def words(self) -> str:
        return ("north", "north-east", "south-east", "south", "south-west", "north-west")[self]


DIRECTIONS = tuple(Direction)
_OFFSETS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Place(NamedTuple):
    """The axial coordinates of a hex. The borehole is at (0, 0)."""

    q: int
    r: int

    def beyond(self, side: Direction) -> "Place":
        """The neighbouring hex across that side."""
        dq, dr = _OFFSETS[side]
        return Place(self.q + dq, self.r + dr)

    def distance(self, other: "Place") -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return max(abs(dq), abs(dr), abs(dq + dr))

    @property
    def column(self) -> int:
        return 50 + self.q

    @property
    def row(self) -> int:
        return 50 + self.r + self.q // 2

    @property
    def label(self) -> str:
        """The hex's number: column then row, with the borehole at 5050 so that a map can grow without renumbering."""
        if 0 <= self.column < 100 and 0 <= self.row < 100:
            return f"{self.column:02}{self.row:02}"
        return f"{self.column}.{self.row}"

    @classmethod
    def from_label(cls, label: str) -> "Place":
        """The place with this number. Raises a ValueError if it is not one."""
        column, row = label.split(".") if "." in label else (label[:2], label[2:])
        q = int(column) - 50
        return cls(q, int(row) - 50 - q // 2)


CENTRE = Place(0, 0)


def hexagon(radius: int) -> Iterator[Place]:
    """Every place within `radius` hexes of the centre."""
    for q in range(-radius, radius + 1):
        for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
            yield Place(q, r)
