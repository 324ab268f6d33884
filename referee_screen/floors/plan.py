"""The shape of a structure, on a grid of five-foot squares with y downwards."""

from dataclasses import dataclass
from enum import StrEnum

Square = tuple[int, int]
OUTSIDE = 0  # rooms are numbered from 1


class Way(StrEnum):
    ARCH = "arch"
    DOOR = "door"
    LOCKED = "locked door"
    SECRET = "secret door"
    ONE_WAY = "one-way door"  # from `start` to `end` only


@dataclass(frozen=True)
class Chamber:
    number: int
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Door:
    number: int
    start: int
    end: int
    way: Way
    far_side: bool = False  # it leads outside, beyond the structure

    def beyond(self, room: int) -> int:
        return self.end if room == self.start else self.start


@dataclass(frozen=True)
class Plan:
    """Rooms and doors keep their numbers when others are added or removed."""

    chambers: tuple[Chamber, ...]
    doors: tuple[Door, ...]
