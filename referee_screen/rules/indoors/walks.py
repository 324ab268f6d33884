"""Walks inside a structure: the known way to a place, how far one click goes, and how many turns that takes."""

import re
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate, count
from typing import NamedTuple

from referee_screen.common.formatting import counted
from referee_screen.common.memo import by_identity
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, DoorState
from referee_screen.floors.walking import feet_along
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_room
from referee_screen.model.things.item import Item
from referee_screen.model.world import Note, Room, Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.indoors.doorways import doors_from, groups, is_locked, leads_off_the_plan

FEET_A_TURN = 120


def places_along(start: int, way: Sequence[Door]) -> list[int]:
    """The place that each door of the way leads to."""
    return list(accumulate(way, lambda room, door: door.beyond(room), initial=start))[1:]


def way_to(structure: Structure, start: int, goal: int) -> list[Door] | None:
    """The shortest way between two places, by known doors and through seen rooms. Unlocked ways are tried first."""
    found = _ways_found(structure)
    if (start, goal) not in found:
        way = _shortest_way(structure, start, goal, forcing=False)
        found[start, goal] = _shortest_way(structure, start, goal, forcing=True) if way is None else way
    return None if (way := found[start, goal]) is None else [*way]


@by_identity(2)
def _ways_found(structure: Structure) -> dict[tuple[int, int], list[Door] | None]:
    """A cache of the ways found in this structure, since several panels ask for the way out in every turn."""
    return {}


def _shortest_way(structure: Structure, start: int, goal: int, *, forcing: bool) -> list[Door] | None:
    plan, known, order = structure.plan, set(structure.doors_seen), count(1)
    with_details, seen = (
        {one.number for one in structure.door_details},
        {one.number for one in structure.rooms if one.seen},
    )
    reached: dict[int, Door | None] = {}  # with the door that each was reached by
    queue: list[tuple[int, int, int, Door | None]] = [(0, 0, start, None)]
    while queue and goal not in reached:
        feet, _, place, by = heappop(queue)
        if place in reached:
            continue
        reached[place] = by
        if place != start and place not in seen:
            continue
        for door in doors_from(structure, place):
            beyond = door.beyond(place)
            if beyond in reached or not (place == start or door.number in known) or leads_off_the_plan(structure, door):
                continue
            may_be_fast = door.number in with_details or door.way is DoorKind.LOCKED
            if forcing or not (may_be_fast and is_locked(structure, door)):
                further = feet_along(plan, place, by, door) + (0 if plan.is_corridor(beyond) else FEET_A_TURN)
                heappush(queue, (feet + further, next(order), beyond, door))
    if goal not in reached:
        return None
    way, place = [], goal
    while by := reached[place]:
        way.append(by)
        place = by.beyond(place)
    return way[::-1]


def needs_no_door(structure: Structure, start: int, goal: int) -> bool:
    """True if the party just goes there: to a room that is only in the key, or from one to anywhere that it knows."""
    room = structure.room(goal)
    return structure.is_off_the_plan(goal) or (structure.is_off_the_plan(start) and (room is None or room.seen))


def rooms_off_the_plan(structure: Structure, here: int, selected: int) -> list[Room]:
    """The rooms that are reached by no door, the likeliest first: the selected, the unvisited, those named here."""
    room = structure.room(here)
    words = f"{room.contents} {room.trap.text if room.trap else ''}" if room else ""
    named = re.findall(r"(?i)\b(?:room|area|to) #?(\d\w*)", words)
    return sorted(
        (one for one in structure.rooms_proper if one.number != here and needs_no_door(structure, here, one.number)),
        key=lambda one: (one.number != selected, one.visited is not None, one.label not in named, one.number < here),
    )


class WalkCost(NamedTuple):
    turns: int
    feet: int  # of corridor, walked towards the next turn


def cost_of(structure: Structure, start: int, way: Sequence[Door], feet: int = 0) -> WalkCost:
    """Each room takes a turn, which includes the last 120 feet of corridor before it. So does each 120 feet more.

    `feet` have already been walked, so that stopping at every corner costs no more than walking straight through.
    """
    plan, turns, by, place = structure.plan, 0, None, start
    for door in (*way, None) if way else ():
        feet += feet_along(plan, place, by, door)
        passed = max(0, feet - 1) // FEET_A_TURN
        turns, feet = turns + passed, feet - passed * FEET_A_TURN
        if door:
            by, place = door, door.beyond(place)
            if not plan.is_corridor(place):
                turns, feet = turns + 1, 0
    return WalkCost(turns, feet) if way else WalkCost(1, 0)


def turns_words(turns: int) -> str:
    return counted(turns, "turn") if turns else "under a turn"


def turns_to(campaign: Campaign, structure: Structure, start: int, goal: int) -> int | None:
    """The turns that it takes to get somewhere, or None if the party knows no way."""
    if needs_no_door(structure, start, goal):
        return 1
    way = way_to(structure, start, goal)
    if not way:
        return None if way is None else 0
    return cost_of(structure, start, way, campaign.party.corridor_feet).turns


def as_far_as_is_clear(campaign: Campaign, structure: Structure, start: int, way: list[Door]) -> list[Door]:
    """The way, cut short at the first place where a creature or an armed trap waits."""
    for doors, number in enumerate(places_along(start, way), 1):
        room = structure.room(number)
        is_trapped = structure.doors_in_play and room and room.trap and room.trap.state is TrapState.ARMED
        if room and (room.occupants or is_trapped) and number not in groups(campaign):
            return way[:doors]
    return way


def to_the_next_choice(campaign: Campaign, structure: Structure, start: int, way: list[Door]) -> list[Door]:
    """The way, carried on along any corridor that it ends in, until there is something to decide."""
    way, passed = [*way], [start, *places_along(start, way)]
    while way and structure.plan.is_corridor(place := passed[-1]) and not _calls_for_a_stop(campaign, structure, place):
        onward = [door for door in doors_from(structure, place) if door.number != way[-1].number]
        if len(onward) != 1 or onward[0].beyond(place) in passed or not _needs_no_stop(structure, onward[0], place):
            break
        way.append(onward[0])
        passed.append(onward[0].beyond(place))
    return way


def _calls_for_a_stop(campaign: Campaign, structure: Structure, corridor: int) -> bool:
    room = structure.room(corridor)
    if room is None or room.occupants or corridor in groups(campaign):
        return True
    is_noted = campaign.get(Note, (*structure.key, corridor)) is not None
    if room.visited is None and (is_noted or not room.is_empty):
        return True
    is_trapped = any(trap.state is TrapState.ARMED for trap in structure.traps_at(corridor).values())
    return is_trapped or bool(campaign.indexed(Item, to_room(*structure.key, corridor)))


def _needs_no_stop(structure: Structure, door: Door, corridor: int) -> bool:
    """True if a walk goes on by this door without stopping. It stops at stairs, and at a new shut door."""
    beyond = structure.room(door.beyond(corridor))
    if beyond is None or door.way in (DoorKind.STAIRS, DoorKind.ONE_WAY) or is_locked(structure, door):
        return False
    if beyond.seen and beyond.occupants:
        return False
    return structure.state_of(door) is DoorState.OPEN or door.number in structure.doors_used


def nearer_side(structure: Structure, start: int, door: Door) -> int | None:
    """The seen place from which the party can soonest reach a door, if it knows a way to either."""
    sides = [one for one in (door.start, door.end) if one != OUTSIDE and (room := structure.room(one)) and room.seen]
    ways = {one: way_to(structure, start, one) for one in sides}
    known = [one for one, way in ways.items() if way is not None and door not in way]
    return min(known, key=lambda one: len(ways[one] or ()), default=None)
