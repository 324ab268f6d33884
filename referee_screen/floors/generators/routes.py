"""Gives a plan more than one route through it: a loop, a lock and a second way in."""

from dataclasses import replace
from itertools import combinations

from referee_screen.floors.generators.builder import PlanBuilder, SeededRandom
from referee_screen.floors.passages import Path
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorStyle, Square, extent, step_between

LARGER = 7  # a plan of so many rooms has all three
_SHUT = (DoorKind.SECRET, DoorKind.LOCKED)
_LONGEST_STRAIGHT, _LONGEST_BENT = 7, 13


def has_loop(builder: PlanBuilder) -> bool:
    """True if a party can walk in a ring indoors, without finding a secret door."""
    rooms = set(builder.reachable_rooms([DoorKind.SECRET]))
    return sum({one.start, one.end} <= rooms and one.way is not DoorKind.SECRET for one in builder.doors) >= len(rooms)


def lacks_routes(builder: PlanBuilder) -> bool:
    """True if it is one of the larger plans, and no place was found for its loop or its second way in."""
    ways_in = sum(door.start == OUTSIDE for door in builder.doors)
    return len(builder.chambers) >= LARGER and not (has_loop(builder) and ways_in > 1)


def add_loop(
    builder: PlanBuilder, rng: SeededRandom, way: DoorKind, *, mirrored: bool = False, may_bend: bool = True
) -> None:
    """Joins two rooms that lie close, if there are any. Only a secret door evades a lock.

    If `mirrored`, the same is done on the other side of the axis.
    """
    rooms = builder.reachable_rooms(() if way is DoorKind.SECRET else _SHUT)
    pairs = [pair for pair in rng.shuffled(combinations(rooms, 2)) if not builder.are_joined(*pair)]
    bends = (False, True) if may_bend else (False,)
    routes = ((pair, path) for bent in bends for pair in pairs if (path := _route(builder, *pair, bent=bent)))
    for pair, path in routes:
        if not mirrored:
            builder.join(*pair, way, path)
            return
        owners = {square: one.number for one in builder.chambers for square in one.squares}
        image = tuple((x, -y) for x, y in path)
        dug = {*owners, *(square for door in builder.doors for square in door.passage)}
        if all(y for _, y in path[1:-1]) and {image[0], image[-1]} <= owners.keys() and dug.isdisjoint(image[1:-1]):
            builder.join(*pair, way, path)
            builder.join(owners[image[0]], owners[image[-1]], way, image)
            return


def _route(builder: PlanBuilder, start: int, end: int, *, bent: bool) -> Path | None:
    """A straight passage between two rooms, or one with a single bend, that meets each wall squarely."""
    one, other = builder.chambers[start - 1], builder.chambers[end - 1]
    (left, top, wide, high), (x, y, across, down) = extent(one.squares), extent(other.squares)
    if max(left - x - across, x - left - wide, top - y - down, y - top - high) > _LONGEST_STRAIGHT:
        return None
    path = _elbow(builder, start, end) if bent else builder.finder().straight(start, end, _LONGEST_STRAIGHT)
    if path is None:
        return None
    for chamber, (inner, outer) in ((one, path[:2]), (other, path[:-3:-1])):
        dx, dy = step_between(inner, outer)
        left, top, wide, high = extent(chamber.squares)
        off_centre = inner[1] - top - high // 2 if dx else inner[0] - left - wide // 2
        jambs = {(inner[0] + dy, inner[1] + dx), (inner[0] - dy, inner[1] - dx)}
        if chamber.look is FloorStyle.ROUND and off_centre:
            return None
        if chamber.look is FloorStyle.BEVELLED and not jambs <= set(chamber.squares):
            return None
    return path


def _elbow(builder: PlanBuilder, start: int, end: int) -> Path | None:
    """A passage from the middle of a wall of one room, round one corner, to the middle of a wall of the other."""
    floors = [set(builder.chambers[room - 1].squares) for room in (start, end)]
    (x1, y1), (x2, y2) = ((x + wide // 2, y + high // 2) for x, y, wide, high in map(extent, floors))
    others = {at for one in builder.chambers if one.number not in (start, end) for at in one.squares}
    others |= {at for door in builder.doors for at in door.passage}
    for corner in ((x1, y2), (x2, y1)):
        line = [*_line((x1, y1), corner), *_line(corner, (x2, y2))[1:]]
        passage = [at for at in line if at not in floors[0] and at not in floors[1]]
        if corner not in passage[1:-1] or len(passage) > _LONGEST_BENT:
            continue
        walls = [{(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} for x, y in passage]
        grazes = any(wall & floors[0] for wall in walls[1:]) or any(wall & floors[1] for wall in walls[:-1])
        if not grazes and all(others.isdisjoint(wall) for wall in walls) and all(x >= 0 for x, _ in passage):
            return tuple(line[line.index(passage[0]) - 1 : line.index(passage[-1]) + 2])
    return None


def _line(start: Square, end: Square) -> list[Square]:
    dx, dy = step_between(start, end)
    length = abs(dx) + abs(dy)
    return [start, *((start[0] + dx * n // length, start[1] + dy * n // length) for n in range(1, length + 1))]


def add_lock(builder: PlanBuilder, goal: int | None) -> None:
    """Locks a room that has one door which can be seen: the goal if it can, or else the furthest from the entrance."""
    furthest_first = builder.reachable_rooms(_SHUT)[:0:-1]
    for room in sorted(furthest_first, key=lambda room: room != goal):
        doors = [one for one in builder.doors if room in (one.start, one.end) and one.way is not DoorKind.SECRET]
        if len(doors) == 1:
            builder.doors[builder.doors.index(doors[0])] = replace(doors[0], way=DoorKind.LOCKED)
            return
    # Every room is on a loop, so the lock shuts a short cut.
    if inner := [one for one in builder.doors if one.start != OUTSIDE and one.way is not DoorKind.SECRET]:
        builder.doors[builder.doors.index(inner[-1])] = replace(inner[-1], way=DoorKind.LOCKED)


def add_second_way_in(builder: PlanBuilder, goal: int | None) -> None:
    """Adds a side door, if there is a place well away from the other outer doors. It evades no lock or secret door."""
    outer = [door for door in builder.doors if OUTSIDE in (door.start, door.end)]
    mouths = [door.path_from(OUTSIDE)[0] for door in outer]
    served = {goal, *(door.beyond(OUTSIDE) for door in outer)}
    finder = builder.finder()
    ways = [
        (min(abs(path[-1][0] - x) + abs(path[-1][1] - y) for x, y in mouths), room, path)
        for room in builder.reachable_rooms(_SHUT)
        if room not in served and (path := finder.outwards(room))
    ]
    if ways:
        _, room, path = max(ways)
        builder.join(OUTSIDE, room, DoorKind.DOOR, path[::-1])


def key_order(builder: PlanBuilder, goal: int | None) -> list[int]:
    """The rooms in the order in which a party is likely to find them. The last is the one that will hold a hoard."""
    in_plain_sight, rooms = builder.reachable_rooms(_SHUT), builder.reachable_rooms()
    return sorted(rooms, key=lambda room: (room == goal, room not in in_plain_sight))
