"""Putting the key of each lock where it can be reached without passing that lock."""

from collections import defaultdict
from collections.abc import Collection

from referee_screen.floors.plan import OUTSIDE, WITHOUT_A_LEAF, Door, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import Key
from referee_screen.rules.core.roller import Dice


def locked_doors(structure: Structure) -> list[Door]:
    return [door for door in structure.plan.doors if structure.state_of(door) is DoorState.LOCKED]


def without_key(structure: Structure, door: int) -> Structure:
    """The structure with this door's key in none of its rooms."""
    rooms = [
        room.replace(keys=[key for key in room.keys if key.door != door]) if room.keys else room
        for room in structure.rooms
    ]
    return structure.replace(rooms=rooms)


def with_key(structure: Structure, number: int, key: Key) -> Structure:
    """The structure with this key in this room, and in no other."""
    structure = without_key(structure, key.door)
    room = structure.room(number)
    return structure.replace(rooms=structure.with_room(room.replace(keys=(*room.keys, key)))) if room else structure


def unused_key_names(campaign: Campaign, structure: Structure) -> list[str]:
    """The names that no key of this structure has, or all of them if it has used them up."""
    used = {key.name for room in structure.rooms for key in room.keys}
    used |= {detail.key_name for detail in structure.door_details}
    return [name for name in campaign.rules.doors.key_names if name not in used] or [*campaign.rules.doors.key_names]


def _reached(structure: Structure, closed: Collection[Door], *, secret_doors: bool) -> set[int]:
    """The places that can be come to from the way in, without passing the closed doors."""
    shut, onward = {door.number for door in closed}, defaultdict(list)
    for door in structure.plan.doors:
        if not (door.number in shut or door.far_side) and (secret_doors or door.way is not DoorKind.SECRET):
            onward[door.start].append(door.end)
            if door.way is not DoorKind.ONE_WAY:
                onward[door.end].append(door.start)
    found, waiting = {OUTSIDE}, [OUTSIDE]
    while waiting:
        new = set(onward[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def with_keys_in_reach(campaign: Campaign, dice: Dice, structure: Structure, needing: Collection[Door]) -> Structure:
    """The structure with a key for each of the doors `needing` one, and every rolled key on the near side of its lock.

    It opens the locks one by one from the way in, and puts each key among the rooms that have been reached so far.
    """
    closed = [door for door in locked_doors(structure) if not structure.detail(door.number).key_name]
    while closed:
        reached = _reached(structure, closed, secret_doors=True)
        at_hand = [door for door in closed if door.start in reached or door.end in reached] or closed
        lying = {door: found for door in at_hand if (found := structure.key_of(door.number))}
        door = next((door for door, (room, _) in lying.items() if room.number in reached), at_hand[0])
        if door in lying:
            room, key = lying[door]
            if room.number not in reached and not key.by_hand:
                structure = _hide(campaign, dice, structure, closed, door, key.name)
        elif door in needing:
            name = dice.pick("key-name", "Key", unused_key_names(campaign, structure), RollKind.DETAILS)
            structure = _hide(campaign, dice, structure, closed, door, name)
        closed.remove(door)
    return structure


def _hide(campaign: Campaign, dice: Dice, structure: Structure, closed: list[Door], door: Door, name: str) -> Structure:
    """Puts a key in a room that is in reach: if it can, one that is behind no secret door and has not been visited."""
    for secret_doors in (False, True):
        reached = _reached(structure, closed, secret_doors=secret_doors)
        if rooms := [room for room in structure.rooms_proper if room.number in reached]:
            unvisited = [room for room in rooms if room.visited is None]
            room = dice.pick("key-room", "The key’s room", unvisited or rooms, RollKind.DETAILS)
            one_in = campaign.rules.doors.key_carried_one_in if room.occupants else 0
            key = Key(door=door.number, name=name, carried=dice.one_in("key-carried", "The key is carried", one_in))
            return with_key(structure, room.number, key)
    return structure


def after_redrawing(campaign: Campaign, dice: Dice, old: Structure, new: Structure) -> Structure:
    """The redrawn structure, without the details and keys of doors that are gone, and with its other keys in reach."""
    details = []
    for detail in old.door_details:
        was, now = old.door(detail.number), new.door(detail.number)
        if was and now and {was.start, was.end} == {now.start, now.end}:
            details.append(detail if was.way is now.way else detail.replace(state=None, portcullis=False))
    # A lock that has just been drawn is locked, whatever was done at that door before.
    relocked = {door.number for door in new.plan.doors if door.way is DoorKind.LOCKED} - {
        door.number for door in old.plan.doors if door.way is DoorKind.LOCKED
    }
    new = new.replace(door_details=details, doors_opened=[one for one in new.doors_opened if one not in relocked])
    for room in old.rooms:
        for key in room.keys:
            was, now = old.door(key.door), new.door(key.door)
            if not (was and now) or (was.way is DoorKind.LOCKED and now.way in (DoorKind.DOOR, *WITHOUT_A_LEAF)):
                new = without_key(new, key.door)
            elif new.room(room.number) is None and new.rooms:
                # Any room will do for now: it is moved below if that one is out of reach.
                new = with_key(new, new.rooms[0].number, key.replace(carried=False, by_hand=False))
    if not any(room.keys for room in new.rooms):
        return new
    return with_keys_in_reach(campaign, dice.unattended().at(new.level, new.place, f"keys {new.site}"), new, ())
