"""Making the numbers on a plan agree with those of a printed map or key."""

from collections.abc import Mapping

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.floors import editing
from referee_screen.floors.plan import HIGHEST_NUMBER
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_room
from referee_screen.model.things.item import Item
from referee_screen.model.world import Room, Structure
from referee_screen.rules.core.action import rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.structures.structure_edits import AtSite
from referee_screen.rules.world import stray_notes
from referee_screen.rules.world.own_work import OwnWork


class NumberRoom(AtSite):
    """Gives a room another number, or a label such as "4a". Nothing at all takes its label away.

    Notes, things and links know a room by its number. So one that has been keyed keeps it, and shows the new one.
    """

    room: int
    label: str = Field(max_length=20, title="A room’s number")


@rule("number-room")
def number_room(draft: Draft, action: NumberRoom, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    room = _room(structure, action.room)
    label = " ".join(action.label.split()) or str(room.number)
    draft.name_act(f"number room {room.label} as {label}")
    other = next((one for one in structure.rooms if one is not room and one.label == label), None)
    if other and _is_bare(draft, structure, room) and not editing.chamber_of(structure.plan, other.number).squares:
        # It is the shape that an entry of the key has been waiting for.
        swapped = _with_shapes_moved(structure, {room.number: other.number, other.number: room.number})
        kept = [one for one in swapped.rooms if one.number != room.number]
        new = swapped.replace(plan=editing.remove_room(swapped.plan, room.number), rooms=kept)
    elif other:
        raise Refusal(f"There is a room {label} already. To swap the two, right-click this one on the plan.")
    elif _is_free(draft, structure, label) and _is_bare(draft, structure, room):
        rooms = [room.replace(number=int(label), key="") if one is room else one for one in structure.rooms]
        new = _with_shapes_moved(structure, {room.number: int(label)}, rooms)
    else:
        key = "" if label == str(room.number) else label
        new = structure.replace(rooms=structure.with_room(room.replace(key=key)))
    draft.put(OwnWork(draft).marked(structure, new))


class SwapRooms(AtSite):
    """Puts each of two entries of the key where the other is on the plan. The doors stay where they are."""

    room: int
    other: int


@rule("swap-rooms")
def swap_rooms(draft: Draft, action: SwapRooms, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    room, other = _room(structure, action.room), _room(structure, action.other)
    draft.name_act(f"swap rooms {room.label} and {other.label}")
    for one in (room, other):
        if structure == draft.structure and any(who.room == one.number for who in draft.living):
            raise Refusal(f"Somebody is standing in room {one.label}.")
    if room.seen != other.seen:  # the swap would show the players a part of the plan that they have not seen
        seen = (room if room.seen else other).label
        raise Refusal(f"The players have seen room {seen}. Untick that in its key first.")
    swapped = _with_shapes_moved(structure, {room.number: other.number, other.number: room.number})
    draft.put(OwnWork(draft).marked(structure, swapped))


def _room(structure: Structure, number: int) -> Room:
    if room := structure.room(number):
        return room
    raise Refusal(f"That structure has no room {number}.")


def _is_bare(draft: Draft, structure: Structure, room: Room) -> bool:
    """True for a room that is only a shape: nothing has been written, left or done in it."""
    place = to_room(*structure.key, room.number)
    return (
        room.replace(own=(), key="") == Room(number=room.number, own=())
        and room.number not in stray_notes.noted_rooms(draft, *structure.key)
        and not (structure == draft.structure and any(one.room == room.number for one in draft.living))
        and not any(item.place == place for item in draft.keyed(Item).values())
    )


def _is_free(draft: Draft, structure: Structure, label: str) -> bool:
    """True for a label that is a number which no room has, and under which no note is filed."""
    number = int(label) if label.isascii() and label.isdigit() else 0
    noted = stray_notes.noted_rooms(draft, *structure.key)
    return 1 <= number <= HIGHEST_NUMBER and structure.room(number) is None and number not in noted


def _with_shapes_moved(structure: Structure, numbers: Mapping[int, int], rooms: list[Room] | None = None) -> Structure:
    """The structure with its plan renumbered, and each bar and spike still on the same side of its door."""

    def new(side: int | None) -> int | None:
        return side and numbers.get(side, side)

    details = [one.replace(bar_in=new(one.bar_in), spiked_from=new(one.spiked_from)) for one in structure.door_details]
    plan = editing.renumbered(structure.plan, numbers)
    return structure.replace(plan=plan, door_details=details, rooms=rooms or structure.rooms)
