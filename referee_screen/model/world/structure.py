"""The inside of a structure: its floor plan and its room key."""

from typing import Self

from pydantic import Field, model_validator

from referee_screen.floors.plan import Door, FloorPlan
from referee_screen.hexes.grid import Place
from referee_screen.model.choices import Choices, Treasure
from referee_screen.model.named import Named
from referee_screen.model.record import Count, Name, Positive, Record
from referee_screen.model.world.authored import Authored
from referee_screen.model.world.hex_map import AtHex, Prepared


class StockPlan(Record):
    """A ready-made floor plan, drawn in text, and the kinds of structure that may use it."""

    kind = "stock plan"

    id: Name
    kinds: tuple[Name, ...]
    drawing: str = Field(max_length=20_000)

    @property
    def key(self) -> str:
        return self.id


class Room(Named, Authored):
    """One entry of a structure's key: what the room holds, and what the party has seen of it."""

    number: Positive
    name: str = Field(default="", max_length=120)
    read_aloud: str = ""
    contents: str = ""  # for the referee alone, as are the occupants, treasure and artifact
    occupants: Prepared | None = None
    treasure: str = ""
    treasure_parts: tuple[Treasure, ...] = ()  # what a rolled treasure is made of; a typed one is read from its words
    choices: Choices = ()  # what the room still has on offer
    artifact: int | None = None
    visited: Count | None = None
    seen: bool = False
    heard: str = ""  # read_aloud as it was when it was read to the players


class Structure(Authored, AtHex):
    """The inside of a site: its floor plan, its rooms, and the state of its doors."""

    kind = "structure"

    site: Positive
    plan: FloorPlan
    rooms: tuple[Room, ...]
    picture: str = ""  # the referee's own plan, by its hash
    picture_squares: int = Field(default=30, ge=4, le=200, title="Squares wide")
    warning: str = ""
    warning_heard: str = ""
    soundproof: bool = False
    binding: bool = False
    doors_seen: tuple[int, ...] = ()
    doors_used: tuple[int, ...] = ()
    doors_opened: tuple[int, ...] = ()  # secret ones found, and locked ones forced
    held: tuple[int, ...] = ()  # one-way doors with somebody on each side
    visited: Count | None = None
    restocked: Count | None = None
    by_hand: bool = False  # restocking leaves it alone

    @model_validator(mode="after")
    def _every_room_is_keyed(self) -> Self:
        if sorted(room.number for room in self.rooms) != sorted(one.number for one in self.plan.chambers):
            raise ValueError("its rooms are not those of its plan")
        return self

    @property
    def key(self) -> tuple[int, Place, int]:
        return self.level, self.place, self.site

    def room(self, number: int) -> Room | None:
        return next((room for room in self.rooms if room.number == number), None)

    def door(self, number: int) -> Door | None:
        return next((door for door in self.plan.doors if door.number == number), None)

    def with_room(self, room: Room) -> tuple[Room, ...]:
        """The structure's rooms, with this one in place of the one that has its number."""
        return tuple(room if old.number == room.number else old for old in self.rooms)
