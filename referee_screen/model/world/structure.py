"""The inside of a structure: its floor plan and its room key."""

from functools import cache
from typing import Self

from pydantic import Field, model_validator

from referee_screen.common.memo import by_identity
from referee_screen.floors.plan import FARTHEST, MAX_FLOORS, WITHOUT_A_LEAF, Door, DoorKind, DoorState, FloorPlan, Point
from referee_screen.floors.scene import BrushStroke
from referee_screen.floors.walking import nearest_room
from referee_screen.hexes.grid import Place
from referee_screen.model.choices import Choices, ItemOutcome, Treasure
from referee_screen.model.named import Named
from referee_screen.model.record import Count, Frozen, Name, Positive, Record
from referee_screen.model.world.authored import Authored
from referee_screen.model.world.doors import DoorDetail, Key, Trap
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


class Enchanted(Frozen):
    """An enchanted thing that lies beside a room's treasure."""

    words: str  # what it looks like, and where it is
    item: ItemOutcome

    @property
    def in_full(self) -> str:
        """For the referee alone."""
        return f"{self.item.name}. {self.words} {self.item.text}".strip()


class Room(Named, Authored):
    """One entry of a structure's key: what the room holds, and what the party has seen of it."""

    number: Positive
    name: str = Field(default="", max_length=120)
    read_aloud: str = ""
    contents: str = ""  # for the referee alone, as are the occupants, treasure and artifact
    occupants: Prepared | None = None
    treasure: str = ""
    treasure_parts: tuple[Treasure, ...] = ()  # what a rolled treasure is made of; a typed one is read from its words
    enchanted: Enchanted | None = None
    choices: Choices = ()  # what the room still has on offer
    choices_made: tuple[str, ...] = ()  # the labels of those that have been taken
    artifact: int | None = None
    trap: Trap | None = None
    keys: tuple[Key, ...] = ()
    visited: Count | None = None
    seen: bool = False
    heard: str = ""  # read_aloud as it was when it was read to the players
    in_story: bool = False  # it holds a part of its structure's story
    lead: int | None = None  # the one whose finding has been put here
    key: str = Field(default="", max_length=20)  # what its source calls it, such as "4a", if that is not its number

    @property
    def label(self) -> str:
        """What stands for it in the key: "4", or "4a"."""
        return self.key or str(self.number)

    @property
    def is_empty(self) -> bool:
        """True if there is nothing to say of it, and nothing in it."""
        words = self.name or self.key or self.read_aloud or self.contents or self.treasure
        things = self.occupants or self.enchanted or self.choices or self.artifact or self.trap or self.keys
        return not (words or things or self.lead)

    def key_words(self, key: Key) -> str:
        """A key of this room and who has it, as in "Brass key, carried by Ghouls"."""
        return f"{key.name}, carried by {self.occupants.name}" if key.carried and self.occupants else key.name


class Floor(Frozen):
    """What a floor of a structure has besides its rooms: a name, and the referee's own picture of it."""

    number: int = Field(default=0, ge=0, lt=MAX_FLOORS)
    name: str = Field(default="", max_length=120)
    picture: str = ""  # by its hash
    players_picture: str = ""  # the same without its numbers and secrets, if there is one
    corner: Point = (0, 0)  # where the picture's top left is on the grid
    squares: float | None = Field(default=None, ge=1, le=FARTHEST)  # the picture's width, once the grid is fitted
    brushed: tuple[BrushStroke, ...] = Field(default=(), max_length=5_000)

    @property
    def title(self) -> str:
        return self.name or f"Floor {self.number + 1}"


@by_identity(8)
def _rooms_by_number(rooms: tuple[Room, ...]) -> dict[int, Room]:
    return {one.number: one for one in rooms}


@by_identity(8)
def _details_by_number(details: tuple[DoorDetail, ...]) -> dict[int, DoorDetail]:
    return {one.number: one for one in details}


@cache
def _no_detail(door: int) -> DoorDetail:
    return DoorDetail(number=door)


class Structure(Authored, AtHex):
    """The inside of a site: its floor plan, its rooms, and the state of its doors."""

    kind = "structure"

    site: Positive
    plan: FloorPlan
    rooms: tuple[Room, ...]
    picture: str = ""  # the referee's own plan, by its hash
    picture_squares: int = Field(default=30, ge=4, le=200, title="Squares wide")
    story: str = ""  # what once happened here, for the referee alone
    warning: str = ""
    warning_heard: str = ""
    soundproof: bool = False
    binding: bool = False
    doors_seen: tuple[int, ...] = ()
    doors_used: tuple[int, ...] = ()
    doors_opened: tuple[int, ...] = ()  # secret ones found, and locked ones forced
    held: tuple[int, ...] = ()  # one-way doors with somebody on each side
    door_details: tuple[DoorDetail, ...] = ()
    doors_rolled: bool = False  # it has been given its stuck doors and keys
    doors_in_play: bool = False  # `rules.doors.in_use`, as it was when the party was last inside
    alerted: tuple[int, ...] = ()  # rooms whose occupants have heard their door being forced
    visited: Count | None = None
    restocked: Count | None = None
    by_hand: bool = False  # restocking leaves it alone
    imported: bool = False  # it was read from a file, so the built-in setting stays out of it
    papered: bool = False  # it has had its chance of a paper or an inscription
    encounters: str = ""  # the id of its own table of wandering monsters
    floor_details: tuple[Floor, ...] = ()  # read them with `floor`

    @model_validator(mode="after")
    def _every_room_is_keyed(self) -> Self:
        if sorted(room.number for room in self.rooms) != sorted(one.number for one in self.plan.chambers):
            raise ValueError("its rooms are not those of its plan")
        return self

    @property
    def key(self) -> tuple[int, Place, int]:
        return self.level, self.place, self.site

    @property
    def floors(self) -> list[Floor]:
        """Every floor. There is always a first."""
        return [
            self.floor(number) for number in sorted({0, *self.plan.floors, *(one.number for one in self.floor_details)})
        ]

    def floor(self, number: int) -> Floor:
        """A floor, with the width of its picture filled in. The first one's picture is kept in `picture`."""
        floor = next((one for one in self.floor_details if one.number == number), None) or Floor(number=number)
        picture = floor.picture if number else self.picture
        return floor.replace(picture=picture, squares=floor.squares or self.picture_squares)

    def with_floor(self, floor: Floor) -> Self:
        """The structure, with this in place of the floor of its number."""
        changed = self
        if floor.number == 0:
            changed = self.replace(picture=floor.picture, picture_squares=min(200, max(4, round(floor.squares or 30))))
            is_whole = floor.squares == changed.picture_squares
            floor = floor.replace(picture="", squares=None if is_whole else floor.squares)
        others = [one for one in self.floor_details if one.number != floor.number]
        return changed.replace(floor_details=sorted((*others, floor), key=lambda one: one.number))

    def floor_of(self, room: int) -> int:
        """The floor that a room is on. For the outside, it is the first."""
        return self.plan.floor_of(room)

    @property
    def pictures(self) -> list[str]:
        """The hashes of all its pictures."""
        if not (self.picture or self.floor_details):  # as for nearly all, and an export asks thousands
            return []
        return [digest for one in self.floors for digest in (one.picture, one.players_picture) if digest]

    def room(self, number: int) -> Room | None:
        return _rooms_by_number(self.rooms).get(number)

    def door(self, number: int) -> Door | None:
        return self.plan.door(number)

    def is_off_the_plan(self, room: int) -> bool:
        """True for a room that is in the key, but has no squares."""
        return (chamber := self.plan.chamber(room)) is not None and not chamber.squares

    @property
    def rooms_proper(self) -> list[Room]:
        """The rooms that are not corridors. Only these are counted, stocked or chosen for anything."""
        return [room for room in self.rooms if not self.plan.is_corridor(room.number)]

    @property
    def keyed_rooms(self) -> list[Room]:
        """What a key or an index lists: the rooms, and any corridor that has something in it."""
        return [room for room in self.rooms if not (self.plan.is_corridor(room.number) and room.is_empty)]

    def place_name(self, number: int, *, for_players: bool = False) -> str:
        """A place as a sentence names it: "room 4a", "the corridor by room 7" or "outside".

        A source's label can give a secret away, so to the players a room that has one is only "a room".
        """
        room = self.room(number)
        if room is None:
            return f"room {number}" if number else "outside"
        if not self.plan.is_corridor(number):
            return "a room" if for_players and room.key else f"room {room.label}"
        if for_players:
            return "the corridor"
        if room.key:
            return f"corridor {room.key}"
        near = nearest_room(self.plan, number)
        return f"the corridor by {self.place_name(near)}" if near else "the corridor"

    def place_title(self, number: int) -> str:
        """A place with its name, for the referee: "4a Crypt", or "Fallen roof, in the corridor by room 7"."""
        room = self.room(number)
        if not self.rooms:
            return "inside"  # a bare picture has no other place
        if room is None or not room.name:
            return self.place_name(number)
        if self.plan.is_corridor(number) and not room.key:
            return f"{room.name}, in {self.place_name(number)}"
        return f"{room.label} {room.name}"

    def with_room(self, room: Room) -> tuple[Room, ...]:
        """The structure's rooms, with this one in place of the one that has its number."""
        return tuple(room if old.number == room.number else old for old in self.rooms)

    def doors_of(self, room: int) -> list[Door]:
        """Every door of a room, whether or not it can be seen from there."""
        return self.plan.doors_of(room)

    def detail(self, door: int) -> DoorDetail:
        return _details_by_number(self.door_details).get(door) or _no_detail(door)

    def with_detail(self, detail: DoorDetail) -> Self:
        """The structure, with this in place of the detail that its door had."""
        others = [one for one in self.door_details if one.number != detail.number]
        return self.replace(door_details=sorted((*others, detail), key=lambda one: one.number))

    def state_of(self, door: Door) -> DoorState:
        """How a door stands. Whether a lock on the plan has been opened is always for `doors_opened` to say."""
        detail, has_lock = self.detail(door.number), door.way is DoorKind.LOCKED
        if has_lock and door.number not in self.doors_opened:
            return DoorState.LOCKED
        if door.way in WITHOUT_A_LEAF and not detail.portcullis:
            return DoorState.OPEN
        if detail.state and not (has_lock and detail.state is DoorState.LOCKED):
            return detail.state
        is_open = has_lock or door.number in (self.held if door.way is DoorKind.ONE_WAY else self.doors_used)
        return DoorState.OPEN if is_open else DoorState.SHUT

    def with_state(self, door: Door, state: DoorState) -> Self:
        """The structure, with a door in this state."""
        opened = set(self.doors_opened)
        if door.way is DoorKind.LOCKED:
            opened = opened - {door.number} if state is DoorState.LOCKED else opened | {door.number}
        held = [one for one in self.held if one != door.number or state is DoorState.OPEN]
        detail = self.detail(door.number).replace(state=state, spiked_from=None)
        return self.with_detail(detail).replace(doors_opened=sorted(opened), held=held)

    def state_words(self, door: Door) -> str:
        """How a door stands, for the referee: "stuck", "barred from room 3, trapped"."""
        detail, state = self.detail(door.number), self.state_of(door)
        words = ("raised" if state is DoorState.OPEN else "down") if detail.portcullis else state.value
        side = {DoorState.BARRED: detail.bar_in, DoorState.SPIKED: detail.spiked_from}.get(state)
        if side is not None:
            words += f" from {self.place_name(side)}"
        return f"{words}, trapped" if detail.trap and detail.trap.is_live else words

    def key_of(self, door: int) -> tuple[Room, Key] | None:
        """A door's key and its room, unless it has none or it has been taken."""
        return next(((room, key) for room in self.rooms for key in room.keys if key.door == door), None)

    def traps_at(self, room: int) -> dict[int | None, Trap]:
        """The trap of a room, under None, and those of its doors by number. A secret door's shows once it is found."""
        doors = [
            one for one in self.doors_of(room) if one.way is not DoorKind.SECRET or one.number in self.doors_opened
        ]
        found = self.room(room)
        traps: dict[int | None, Trap | None] = {None: found.trap if found else None}
        traps.update((one.number, self.detail(one.number).trap) for one in doors)
        return {where: trap for where, trap in traps.items() if trap}

    def with_trap(self, number: int, door: int | None, trap: Trap) -> Self:
        """The structure, with this trap on the door or, with no door, in the room of this number."""
        if door is not None:
            return self.with_detail(self.detail(door).replace(trap=trap))
        room = self.room(number)
        return self.replace(rooms=self.with_room(room.replace(trap=trap))) if room else self

    def tells(self, room: int) -> list[str]:
        """What gives away the traps at a room that can still go off."""
        return [trap.tell for trap in self.traps_at(room).values() if trap.tell and trap.is_live]

    def read_aloud_in(self, room: Room) -> str:
        """A room's line to read aloud, with the tells of its traps."""
        return " ".join(filter(None, (room.read_aloud, *self.tells(room.number))))
