"""References: typed, stable ids by which one record points at another thing in the campaign."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.record import SharedValue


class ReferenceKind(StrEnum):
    """The kind of thing that a reference points at."""

    TOWN = "town"
    HEX = "hex"
    SIDE = "side"
    ROOM = "room"
    CHARACTER = "character"
    ITEM = "item"
    HAPPENING = "happening"
    STRUCTURE = "structure"
    PERSON = "person"
    FACTION = "faction"
    LEAD = "lead"
    PAGE = "page"
    ARTIFACT = "artifact"
    CREATURE = "creature"
    TABLE = "table"


# The id of anything on the map begins with its level and the two coordinates of its hex.
_ON_THE_MAP = {ReferenceKind.HEX: 3, ReferenceKind.SIDE: 4, ReferenceKind.STRUCTURE: 4, ReferenceKind.ROOM: 5}
_ID_LENGTHS = {ReferenceKind.TOWN: 0, ReferenceKind.CREATURE: 0, ReferenceKind.TABLE: 0, **_ON_THE_MAP}


class Reference(SharedValue):
    """Points at one thing, whatever it is later called. `rules/core/references.py` finds its name of today."""

    kind: ReferenceKind
    id: tuple[int, ...] = ()
    name: str = ""  # only for a creature or a table, whose key is text

    @model_validator(mode="after")
    def _id_suits_the_kind(self) -> Self:
        if len(self.id) != (length := _ID_LENGTHS.get(self.kind, 1)):
            raise ValueError(f"the id of a {self.kind} is a list of {length} numbers")
        return self

    @property
    def is_on_the_map(self) -> bool:
        return self.kind in _ON_THE_MAP

    @property
    def hex_key(self) -> tuple[int, Place]:
        """The key of the hex that a thing on the map is in."""
        return self.id[0], Place(self.id[1], self.id[2])

    @property
    def is_indoors(self) -> bool:
        return self.kind in (ReferenceKind.STRUCTURE, ReferenceKind.ROOM)

    @property
    def structure_key(self) -> tuple[int, Place, int]:
        """The key of a structure, or of the one that a room is in."""
        return *self.hex_key, self.id[3]

    @property
    def number(self) -> int:
        """The id of a numbered record, the number of a room, or the direction of a side."""
        return self.id[-1]


class Mention(SharedValue):
    """Says that some words, in a text that is stored beside it, are a link. `rules/core/links.py` reads them.

    The text stays plain, so it can be searched and dumped as it is, and its words outlast what they pointed at.
    """

    words: str = Field(min_length=1)
    to: Reference


MAX_MENTIONS = 10_000
Mentions = Annotated[tuple[Mention, ...], Field(max_length=MAX_MENTIONS)]


def to_town() -> Reference:
    return Reference(kind=ReferenceKind.TOWN)


def to_hex(level: int, place: Place) -> Reference:
    return Reference(kind=ReferenceKind.HEX, id=(level, *place))


def to_side(level: int, place: Place, side: Direction) -> Reference:
    return Reference(kind=ReferenceKind.SIDE, id=(level, *place, side))


def to_structure(level: int, place: Place, site: int) -> Reference:
    return Reference(kind=ReferenceKind.STRUCTURE, id=(level, *place, site))


def to_room(level: int, place: Place, site: int, room: int) -> Reference:
    return Reference(kind=ReferenceKind.ROOM, id=(level, *place, site, room))


def to_character(who: int) -> Reference:
    return Reference(kind=ReferenceKind.CHARACTER, id=(who,))


def to_item(item: int) -> Reference:
    return Reference(kind=ReferenceKind.ITEM, id=(item,))


def to_happening(happening: int) -> Reference:
    return Reference(kind=ReferenceKind.HAPPENING, id=(happening,))


def to_person(person: int) -> Reference:
    return Reference(kind=ReferenceKind.PERSON, id=(person,))


def to_faction(faction: int) -> Reference:
    return Reference(kind=ReferenceKind.FACTION, id=(faction,))


def to_lead(lead: int) -> Reference:
    return Reference(kind=ReferenceKind.LEAD, id=(lead,))


def to_page(page: int) -> Reference:
    return Reference(kind=ReferenceKind.PAGE, id=(page,))


def to_artifact(artifact: int) -> Reference:
    return Reference(kind=ReferenceKind.ARTIFACT, id=(artifact,))


def to_creature(name: str) -> Reference:
    return Reference(kind=ReferenceKind.CREATURE, name=name)


def to_table(table: str) -> Reference:
    return Reference(kind=ReferenceKind.TABLE, name=table)
