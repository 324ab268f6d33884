"""Rolling how a structure's doors are fastened, and making traps of the rows and words that describe them."""

import re

from referee_screen.common.formatting import capitalised
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Part, Room, Structure
from referee_screen.model.world.doors import DoorDetail, Trap
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.structures import locks
from referee_screen.rules.tables.table_rolls import is_unwritten, roll_on
from referee_screen.rules.world.own_work import OwnWork

TRAP_HEADING = "Trap. "
_TELL = re.compile(r"Tell: (.+?[.!?])(?: |$)")


def trap_from(row: Row) -> Trap:
    """The trap that a row describes. If it has no tell, its text may begin with one, as "Tell: chipped walls."."""
    tell, text = row.tell, row.text
    if not tell and (found := _TELL.match(text)):
        tell, text = capitalised(found[1]), text[found.end() :]
    return Trap(name=row.name[:120], tell=tell, text=text, choices=row.choices)


def trap_as_contents(row: Row) -> str:
    """A trap as a room's contents, which is all that it is under rules without doors and traps."""
    return TRAP_HEADING + row.words_with_tell if row.words_with_tell else "Trap"


def roll_doors(draft: Draft, dice: Dice, structure: Structure) -> Structure:
    """Gives a structure its stuck doors, keys and traps, once. What the party has seen or the referee made is left."""
    if structure.doors_rolled or not draft.rules.doors.in_use:
        return structure
    work = OwnWork(draft)
    rooms = [_with_trap_from_contents(draft, work, room) for room in structure.rooms]
    structure = structure.replace(rooms=rooms, doors_rolled=True)
    if not (structure.by_hand or Part.PLAN in work.parts(structure)):
        # Dice of their own, so that a seed makes the same rooms with these rules as without them.
        names = ", ".join(room.name for room in rooms)  # which differ when it is rolled afresh
        dice = dice.unattended().at(structure.level, structure.place, f"doors {structure.site}, {names}")
        settled = {*structure.doors_seen, *(detail.number for detail in structure.door_details)}
        for door in structure.plan.doors:
            is_ordinary = door.way is DoorKind.DOOR and OUTSIDE not in (door.start, door.end)
            if is_ordinary and door.number not in settled and (detail := _roll_door(draft, dice, door)):
                structure = structure.with_detail(detail)
        structure = locks.with_keys_in_reach(draft, dice, structure, locks.locked_doors(structure))
        dice = dice.at(structure.level, structure.place, f"door traps {structure.site}, {names}")
        structure = _with_trapped_doors(draft, dice, structure, settled)
    return draft.put(structure)


def _with_trapped_doors(draft: Draft, dice: Dice, structure: Structure, settled: set[int]) -> Structure:
    """Only a door that would stop the party anyway is trapped, so that going through any other stays one click."""
    rules = draft.rules.doors
    if not rules.traps or is_unwritten(draft, rules.traps):
        return structure
    for door in structure.plan.doors:
        is_fast = structure.state_of(door).is_fast and OUTSIDE not in (door.start, door.end)
        if is_fast and door.number not in settled and dice.one_in("door-trapped", "Trapped", rules.trapped_one_in):
            trap = trap_from(roll_on(draft, dice, rules.traps, RollKind.DETAILS, dealt=True))
            structure = structure.with_detail(structure.detail(door.number).replace(trap=trap))
    return structure


def _roll_door(campaign: Campaign, dice: Dice, door: Door) -> DoorDetail | None:
    rules = campaign.rules.doors
    if dice.one_in("door-stuck", "Stuck", rules.stuck_one_in):
        return DoorDetail(number=door.number, state=DoorState.STUCK)
    if dice.one_in("door-barred", "Barred", rules.barred_one_in):
        side = dice.pick("door-bar-side", "The bar’s side", (door.start, door.end), RollKind.DETAILS)
        return DoorDetail(number=door.number, state=DoorState.BARRED, bar_in=side)
    if dice.one_in("door-portcullis", "Portcullis", rules.portcullis_one_in):
        return DoorDetail(number=door.number, state=DoorState.SHUT, portcullis=True)
    return None


def _with_trap_from_contents(campaign: Campaign, work: OwnWork, room: Room) -> Room:
    """An unvisited room whose rolled contents are a trap, with that trap in their place."""
    if not room.contents.startswith(TRAP_HEADING) or room.trap or room.visited is not None:
        return room
    if Part.CONTENTS in work.parts(room):
        return room
    words, table = room.contents.removeprefix(TRAP_HEADING), campaign.get(Table, campaign.rules.structures.traps)
    row = next((row for row in table.rows if row.name and words.startswith(f"{row.name}. ")), None) if table else None
    if row is None:
        return room.replace(contents="", trap=trap_from(Row(low=0, high=0, text=words)))
    text = words.removeprefix(f"{row.name}. ")
    tell = row.tell if text.startswith(f"Tell: {row.tell} ") else ""
    trap = trap_from(row.replace(tell=tell, text=text.removeprefix(f"Tell: {tell} ")))
    return room.replace(contents="", trap=trap, choices=[one for one in room.choices if one not in row.choices])
