"""References: typed, stable ids by which one record points at another thing in the campaign."""

from enum import StrEnum
from typing import Self

from pydantic import model_validator

from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.record import Frozen


class ReferenceKind(StrEnum):
    """The kind of thing that a reference points at."""

    TOWN = "town"
    HEX = "hex"
    SIDE = "side"
    ROOM = "room"
    CHARACTER = "character"
    ITEM = "item"
    HAPPENING = "happening"


# The id of anything on the map begins with its level and the two coordinates of its hex.
_ID_LENGTHS = {ReferenceKind.TOWN: 0, ReferenceKind.HEX: 3, ReferenceKind.SIDE: 4, ReferenceKind.ROOM: 5}


class Reference(Frozen):
    """Points at one thing, whatever it is later called. `rules/core/references.py` finds its name of today."""

    kind: ReferenceKind
    id: tuple[int, ...] = ()

    @model_validator(mode="after")
    def _id_suits_the_kind(self) -> Self:
        if len(self.id) != (length := _ID_LENGTHS.get(self.kind, 1)):
            raise ValueError(f"the id of a {self.kind} is a list of {length} numbers")
        return self

    @property
    def is_on_the_map(self) -> bool:
        return self.kind in (ReferenceKind.HEX, ReferenceKind.SIDE, ReferenceKind.ROOM)

    @property
    def hex_key(self) -> tuple[int, Place]:
        """The key of the hex that a thing on the map is in."""
        return self.id[0], Place(self.id[1], self.id[2])

    @property
    def structure_key(self) -> tuple[int, Place, int]:
        """The key of the structure that a room is in."""
        return *self.hex_key, self.id[3]

    @property
    def number(self) -> int:
        """The id of a numbered record, the number of a room, or the direction of a side."""
        return self.id[-1]


def to_town() -> Reference:
    return Reference(kind=ReferenceKind.TOWN)


def to_hex(level: int, place: Place) -> Reference:
    return Reference(kind=ReferenceKind.HEX, id=(level, *place))


def to_side(level: int, place: Place, side: Direction) -> Reference:
    return Reference(kind=ReferenceKind.SIDE, id=(level, *place, side))


def to_room(level: int, place: Place, site: int, room: int) -> Reference:
    return Reference(kind=ReferenceKind.ROOM, id=(level, *place, site, room))


def to_character(who: int) -> Reference:
    return Reference(kind=ReferenceKind.CHARACTER, id=(who,))


def to_item(item: int) -> Reference:
    return Reference(kind=ReferenceKind.ITEM, id=(item,))


def to_happening(happening: int) -> Reference:
    return Reference(kind=ReferenceKind.HAPPENING, id=(happening,))
