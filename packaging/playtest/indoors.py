"""Exploring a structure room by room: traps, treasure, doors, searching, and the way out."""

from collections.abc import Iterator
from functools import partial

from playtest import dealing, homing
from playtest.delve import Delve
from referee_screen.floors.plan import OUTSIDE, Door
from referee_screen.model.activity import Task
from referee_screen.model.reference import Reference, to_room
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import errands
from referee_screen.rules.indoors import door_actions, door_attempts, doorways, keys, looting, rooms, tasks
from referee_screen.rules.indoors.door_actions import DoorWork, Handling

READS_A_TELL = 2 / 3
TRIES_AT_A_DOOR, TRIES_WHEN_SHUT_IN = 3, 12
Ways = dict[int, list[Door]]


def settle_traps(delve: Delve) -> bool:
    for door, trap in traps.traps_to_settle(delve.campaign).items():
        if trap.state is TrapState.ARMED:
            is_read = bool(trap.tell) and delve.luck.random() < READS_A_TELL
            return delve.do(traps.AvoidTrap(door=door) if is_read else traps.SpringTrap(door=door))
    for door, trap in traps.traps_here(delve.campaign).items():

        def extra_button(choice: int, door: int | None = door) -> Action:
            return traps.TakeTrapChoice(door=door, choice=choice + 1)

        if dealing.press_best(delve, (party_place(delve.campaign), door), trap.choices[1:], extra_button):
            return True
    return False


def loot(delve: Delve) -> bool:
    """Takes the treasure and keys of a room in which nobody is left to object."""
    structure = delve.campaign.structure
    room = structure.room(delve.campaign.party.room) if structure else None
    if room is None or room.occupants:
        return False
    if room.treasure or room.artifact:
        return delve.do(looting.Loot(room=room.number))
    return bool(room.keys) and delve.do(keys.TakeKey(door=room.keys[0].door))


def explore(delve: Delve) -> bool:
    """Takes one step: towards the nearest room with something to do in it, or else towards the way out."""
    if (structure := delve.campaign.structure) is None:
        return False
    if not homing.is_going_home(delve):
        if _go_on(delve, structure, TRIES_AT_A_DOOR, wary=True):
            return True
        delve.ever["explored", structure.key] += 1
    _leave(delve, structure)
    return True


def _place(structure: Structure, room: int) -> Reference:
    return to_room(*structure.key, room)


def _ways(delve: Delve, structure: Structure, tries: int, *, wary: bool) -> Ways:
    """The way to each room that a known door leads to, the nearest first. If `wary`, none by a room that it fled."""
    start = delve.campaign.party.room
    ways: Ways = {start: []}
    for number in (frontier := [start]):
        for door in doorways.doors_from(structure, number):
            beyond = door.beyond(number)
            is_given_up = doorways.is_locked(structure, door) and delve.this_trip[structure.key, door.number] >= tries
            if beyond in ways or is_given_up or (wary and delve.this_trip["fled", _place(structure, beyond)]):
                continue
            ways[beyond] = [*ways[number], door]
            if (room := structure.room(beyond)) and room.visited is not None:
                frontier.append(beyond)
    return ways


def _go_on(delve: Delve, structure: Structure, tries: int, *, wary: bool) -> bool:
    """Searches this room if it is a dead end, or heads for a room that is new, or that it has come back for."""
    here, ways = delve.campaign.party.room, _ways(delve, structure, tries, wary=wary)
    delve.this_trip["been in", _place(structure, here)] += 1
    if here and len(doorways.doors_from(structure, here)) < 2 and _search(delve, structure, 1):
        return True
    is_sent_here = any(
        lead.target and lead.target.is_indoors and lead.target.structure_key == structure.key
        for lead in errands.pointing_here(delve.campaign)
    )
    for number, way in ways.items():
        place, room = _place(structure, number), structure.room(number)
        is_due = (is_sent_here or delve.this_trip["cache", place]) and not delve.this_trip["been in", place]
        if room and way and (room.visited is None or is_due):
            return _pass(delve, structure, way[0])
    if wary and not is_sent_here:
        return False
    # What it was sent for, or the way out, must be behind a secret door.
    most = 1 if wary else 4
    for number, way in ways.items():
        if number and delve.ever["search", _place(structure, number)] < most:
            return _pass(delve, structure, way[0]) if way else _search(delve, structure, most)
    return False


def _search(delve: Delve, structure: Structure, most: int) -> bool:
    place = _place(structure, delve.campaign.party.room)
    if delve.ever["search", place] >= most:
        return False
    delve.ever["search", place] += 1
    return delve.do(tasks.WorkOnTask(task=tasks.SEARCH_THE_ROOM))


def _leave(delve: Delve, structure: Structure) -> None:
    campaign = delve.campaign
    if campaign.party.room == OUTSIDE:
        delve.do(rooms.GoToRoom())
        return
    for tries, wary in ((TRIES_AT_A_DOOR, True), (TRIES_WHEN_SHUT_IN, False)):
        ways = _ways(delve, structure, tries, wary=wary)
        if way := next(_by_the_far_side(delve, structure, ways, tries), ways.get(OUTSIDE)):
            _pass(delve, structure, way[0])
            return
    if not _go_on(delve, structure, TRIES_WHEN_SHUT_IN, wary=False):
        delve.figures.snags[f"Shut in, with no way out: {party_place(campaign).id}"] += 1
        delve.do(rooms.GoToRoom(anyway=True))


def _by_the_far_side(delve: Delve, structure: Structure, ways: Ways, tries: int) -> Iterator[list[Door]]:
    """The ways out by the far door of a structure that stands across the party's way."""
    site = delve.campaign.here.site(structure.site)
    if site is None or site.passed or not site.across or delve.figures.trips[-1].why_home:
        return
    for number, way in ways.items():
        room = structure.room(number)
        for door in doorways.doors_from(structure, number) if room and room.visited is not None else ():
            if door.far_side and delve.this_trip[structure.key, door.number] < tries:
                yield [*way, door]


def _pass(delve: Delve, structure: Structure, door: Door) -> bool:
    """Goes through a door of this room, or has one try at opening it."""
    if not doorways.is_locked(structure, door):
        return delve.do(rooms.GoToRoom(door=door.number))
    campaign = delve.campaign
    delve.this_trip[structure.key, door.number] += 1
    picking = door_attempts.picking_attempt(campaign, door_attempts.able_here(campaign))
    can_pick = bool(picking and picking.lacking <= 1) and delve.this_trip[structure.key, door.number] == 1
    offered = (offer.action for offer in door_offers.door_offers(campaign, door))
    if action := next(filter(partial(_opens, can_pick=can_pick), offered), None):
        delve.do(action)
    return True


def _opens(action: Action, *, can_pick: bool) -> bool:
    match action:
        case door_actions.HandleDoor():
            return action.how in (Handling.UNLOCK, Handling.UNBAR, Handling.UNSPIKE)
        case door_actions.WorkOnDoor():
            return action.how is DoorWork.LIFT or (action.how is DoorWork.PICK and can_pick)
        case tasks.WorkOnTask(task=Task(door=int())):
            return True
    return False
