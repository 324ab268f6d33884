"""Plans for tests."""

import tomllib
from dataclasses import replace

from referee_screen.common.resources import resource
from referee_screen.dice.rolling import seeded
from referee_screen.floors.editing import EMPTY, add_door, add_room
from referee_screen.floors.generators.generate import make_plan
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorPlan

STOCK = tomllib.loads(resource("plans.toml").read_text(encoding="utf-8"))["plan"]


def made(style, seed, **options):
    return make_plan(style, style, seeded(str(seed)), stock=[plan["drawing"] for plan in STOCK], **options)


def three_rooms():
    """1 and 2 side by side, and 3 below 1. Door 1 is the entrance, 2 leads to room 2, and 3 is secret."""
    plan = add_room(add_room(add_room(EMPTY, (2, 2), (6, 6)), (8, 2), (12, 6)), (2, 8), (6, 10))
    return add_door(add_door(add_door(plan, OUTSIDE, 1, DoorKind.ARCH), 1, 2, DoorKind.DOOR), 1, 3, DoorKind.SECRET)


def reached(plan, start, barred=()):
    found = [start]
    for room in found:
        for door in plan.doors:
            opens = door.start == room or (door.end == room and door.way is not DoorKind.ONE_WAY)
            if opens and door.way not in barred and not door.far_side and door.beyond(room) not in found:
                found.append(door.beyond(room))
    return set(found)


def renumbered(plan, new):
    """The same plan with other numbers, in another order, and its two-way doors hung the other way."""

    def changed(door):
        door = replace(door, number=200 - door.number, start=door.start and new(door.start))
        door = replace(door, end=door.end and new(door.end))
        if door.way is DoorKind.ONE_WAY or OUTSIDE in (door.start, door.end):
            return door
        return replace(door, start=door.end, end=door.start, path=door.path[::-1])

    chambers = (replace(chamber, number=new(chamber.number)) for chamber in reversed(plan.chambers))
    return FloorPlan(tuple(chambers), tuple(map(changed, reversed(plan.doors))))
