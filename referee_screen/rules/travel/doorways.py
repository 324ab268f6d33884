"""The doors of the structure that the party is in: which can be seen and passed, and the ways that they make."""

from collections.abc import Iterable

from referee_screen.common.errors import Refusal
from referee_screen.floors.editing import bearing
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import door_rolls


def inside(campaign: Campaign) -> Structure:
    """The structure that the party is in. Refuses if it is in none."""
    structure = campaign.structure
    if structure is None:
        raise Refusal("The party is not inside a structure.")
    return structure


def doors_from(structure: Structure, room: int) -> list[Door]:
    """The doors that somebody standing in this room can see."""
    touching = structure.doors_of(room)
    bound = [door for door in touching if structure.binding and door.number in structure.held and door.end == room]

    def is_there(door: Door) -> bool:
        if door.way is DoorKind.SECRET:
            return door.number in structure.doors_opened
        return door.way is not DoorKind.ONE_WAY or door.start == room or door.number in structure.held

    # The far door is reached from outside only once it has been come out of.
    return bound or [
        door
        for door in touching
        if is_there(door) and (room or not door.far_side or door.number in structure.doors_used)
    ]


def side_door(structure: Structure) -> Door | None:
    """The second way in, if there is one that can be found by walking round the outside."""
    ways_in = [door for door in doors_from(structure, OUTSIDE) if not door.far_side]
    return ways_in[1] if len(ways_in) > 1 else None


def hindrance(structure: Structure, door: Door) -> str:
    """What keeps the party from just walking through a door, to follow "it is". Empty if nothing does."""
    state, detail = structure.state_of(door), structure.detail(door.number)
    if not structure.doors_in_play:
        return "locked" if door.way is DoorKind.LOCKED and state is DoorState.LOCKED else ""
    if detail.portcullis and state is not DoorState.OPEN:
        return "a portcullis that is down"
    if state.is_fast:
        return state.value
    return "trapped" if has_armed_trap(structure, door) else ""


def has_armed_trap(structure: Structure, door: Door) -> bool:
    trap = structure.detail(door.number).trap
    return structure.doors_in_play and trap is not None and trap.state is TrapState.ARMED


def is_locked(structure: Structure, door: Door) -> bool:
    """True if the door cannot just be walked through, for any reason."""
    return bool(hindrance(structure, door))


def can_be_forced(structure: Structure, door: Door) -> bool:
    if not structure.doors_in_play:
        return is_locked(structure, door)
    return structure.state_of(door).is_fast and not structure.detail(door.number).portcullis


def door_words(structure: Structure, door: Door, room: int) -> str:
    what = {DoorKind.ARCH: "arch", DoorKind.SECRET: "secret door"}.get(door.way, "door")
    if structure.doors_in_play and structure.detail(door.number).portcullis:
        what = "portcullis"
    return f"the {bearing(structure.plan, door.number, room)} {what}" if room else "the way in"


def room_title(structure: Structure, number: int) -> str:
    room = structure.room(number)
    return f"{room.number} {room.name}".strip() if room else "outside"


def groups(campaign: Campaign) -> dict[int, list[Character]]:
    """The living characters, by the number of the room that they are in."""
    found: dict[int, list[Character]] = {}
    for character in campaign.living:
        found.setdefault(character.room, []).append(character)
    return found


def way_to(structure: Structure, start: int, goal: int) -> list[Door] | None:
    """The shortest path between two rooms, by known doors and through seen rooms. Unlocked ways are tried first."""
    for forcing in (False, True):
        ways: dict[int, list[Door]] = {start: []}
        for room in (frontier := [start]):
            seen = room == start or bool((one := structure.room(room)) and one.seen)
            for door in doors_from(structure, room) if seen else ():
                known = room == start or door.number in structure.doors_seen
                if known and door.beyond(room) not in ways and (forcing or not is_locked(structure, door)):
                    ways[door.beyond(room)] = [*ways[room], door]
                    frontier.append(door.beyond(room))
        if goal in ways:
            return ways[goal]
    return None


def open_doors(draft: Draft, doors: Iterable[int]) -> None:
    structure = inside(draft)
    draft.edit(structure, doors_opened=sorted({*structure.doors_opened, *doors}))
    update_doors(draft)


def set_state(draft: Draft, door: Door, state: DoorState) -> None:
    draft.put(inside(draft).with_state(door, state))
    update_doors(draft)


def break_open(draft: Draft, door: Door) -> None:
    """Opens a door, whatever was holding it."""
    if inside(draft).doors_in_play:
        set_state(draft, door, DoorState.OPEN)
    else:
        open_doors(draft, [door.number])


def leave_open(draft: Draft, way: Iterable[Door]) -> None:
    """Leaves open the doors that have been walked through. A one-way door is open only for as long as it is held."""
    for door in way if inside(draft).doors_in_play else ():
        structure = inside(draft).with_state(door, DoorState.OPEN)
        detail, swings_shut = structure.detail(door.number), door.way is DoorKind.ONE_WAY
        draft.put(
            structure.with_detail(
                detail.replace(state=None if swings_shut else detail.state, seen_open=not swings_shut)
            )
        )


def follow_the_rules(draft: Draft, dice: Dice, structure: Structure) -> Structure:
    """Puts the structure's doors in play, or out of it, as the rules now are."""
    structure = door_rolls.roll_doors(draft, dice, structure)
    in_use = draft.rules.doors.in_use
    return structure if structure.doors_in_play == in_use else draft.edit(structure, doors_in_play=in_use)


def update_doors(draft: Draft) -> None:
    """Closes the doors that nobody is holding, and marks as seen the doors of every room that somebody is in."""
    structure, rooms = inside(draft), groups(draft)
    held = [
        door.number
        for door in structure.plan.doors
        if door.number in structure.held and {door.start, door.end} <= rooms.keys()
    ]
    structure = draft.edit(structure, held=held)
    seen = {door.number: door for room in rooms for door in doors_from(structure, room)}
    structure = draft.edit(structure, doors_seen=sorted({*structure.doors_seen, *seen}))
    for door in seen.values() if structure.doors_in_play else ():
        detail, is_open = structure.detail(door.number), structure.state_of(door) is DoorState.OPEN
        if (detail.seen_open, detail.seen_portcullis) != (is_open, detail.portcullis):
            detail = detail.replace(seen_open=is_open, seen_portcullis=detail.portcullis)
            structure = draft.put(structure.with_detail(detail))


def release_unheld_doors(draft: Draft, action: Action, dice: Dice) -> None:
    """Lets a held door close if whoever was holding it has died or gone, and notes any door that has changed."""
    if draft.structure is None:
        return
    structure = follow_the_rules(draft, dice, draft.structure)
    if structure.held or (structure.doors_in_play and draft.has_changed(Structure)):
        update_doors(draft)
