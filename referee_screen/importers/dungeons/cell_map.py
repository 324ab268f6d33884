"""Makes a floor plan from a generator's map, on which every room, corridor and door has squares of its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.floors import corridors
from referee_screen.floors.plan import (
    HIGHEST_NUMBER,
    LONGEST_PASSAGE,
    MAX_CORRIDORS,
    MAX_DOORS,
    MAX_ROOMS,
    MAX_SQUARES,
    OUTSIDE,
    Chamber,
    Door,
    DoorKind,
    DoorState,
    FloorPlan,
    FloorStyle,
    Square,
    beside,
    step_between,
)
from referee_screen.importers.dungeons import room_shapes
from referee_screen.importers.dungeons.room_shapes import Entry
from referee_screen.model.world.doors import DoorDetail

HIGHEST_KEPT = HIGHEST_NUMBER - MAX_ROOMS - MAX_CORRIDORS
"""The highest of a source's numbers that leaves enough above it for the places that have none."""

PLAIN_DOOR = DoorDetail(number=1)  # a door has no number until it is on the plan


@dataclass(frozen=True)
class DoorCell:
    """A door with a square to itself, which becomes its passage. A side that has no floor is outside."""

    square: Square
    step: Square  # through it, from its start to its end; stairs go down this way
    way: DoorKind
    detail: DoorDetail = PLAIN_DOOR
    is_main: bool = False  # the source says that this is the way in

    @property
    def sides(self) -> tuple[Square, Square]:
        (x, y), (dx, dy) = self.square, self.step
        return (x - dx, y - dy), (x + dx, y + dy)


@dataclass
class CellMap:
    """What a reader found. Squares that touch are open to each other, unless one is a doorway."""

    feet: int
    rooms: dict[int, list[Square]] = field(default_factory=dict)  # by number
    sides: dict[int, int] = field(default_factory=dict)  # of the rooms that are round or many-sided
    corridors: set[Square] = field(default_factory=set)
    doorways: list[DoorCell] = field(default_factory=list)
    stairs_up: list[Square] = field(default_factory=list)  # on the floor, and out of the map
    stairs_down: list[Square] = field(default_factory=list)
    last_number: int = 0  # of the source's own; corridors come after it and after every room
    look: FloorStyle = FloorStyle.BUILT


class LaidOut(NamedTuple):
    """A map as a plan."""

    plan: FloorPlan
    details: tuple[DoorDetail, ...]
    places: dict[Square, int]  # the room or stretch that each square of the map is in or, for a doorway, leads from
    warnings: list[str]


class _LaidDoor(NamedTuple):
    door: Door
    detail: DoorDetail = PLAIN_DOOR
    is_main: bool = False


def refuse_if_too_big(*, rooms: int = 0, doors: int = 0, squares: int = 0, stretches: int = 0) -> None:
    limits = (
        (rooms, MAX_ROOMS, "rooms"),
        (doors, MAX_DOORS, "doors"),
        (squares, MAX_SQUARES, "squares of floor"),
        (stretches, MAX_CORRIDORS, "stretches of corridor"),
    )
    for count, most, what in limits:
        if count > most:
            raise Problem(f"This dungeon has {count:,} {what}, and a structure holds at most {most:,}.")


def plan_of(chambers: list[Chamber], doors: list[Door], feet: int) -> FloorPlan:
    try:
        return FloorPlan(tuple(chambers), tuple(doors), feet)
    except ValueError as error:
        raise Problem(f"This dungeon cannot be made into a floor plan: {error}.") from None


def lay_out(cells: CellMap) -> LaidOut:
    """The plan, with its ways in as its first doors and the main one first of all."""
    refuse_if_too_big(rooms=len(cells.rooms), doors=len(cells.doorways) + len(cells.stairs_up + cells.stairs_down))
    warnings: list[str] = []
    owners = {square: number for number, squares in cells.rooms.items() for square in squares}
    passages, landings = _passages_and_landings(cells.doorways, owners)
    stretches = _stretches(cells, owners, passages, landings)
    owners |= {square: one.number for one in stretches for square in one.squares}
    if not owners:
        raise Problem("This dungeon has no rooms and no corridors.")
    ways = list(_doors(cells.doorways, owners, passages, warnings))
    ways += _stairs(cells, owners, warnings)
    ways += _openings(owners, ways)
    refuse_if_too_big(doors=len(ways))
    rooms, ways = _shaped(cells, ways, warnings)
    chambers = rooms + stretches
    ways = _ways_in_first(chambers, ways, warnings)
    doors = [replace(way.door, number=number) for number, way in enumerate(ways, 1)]
    details = [way.detail.replace(number=number) for number, way in enumerate(ways, 1) if way.detail != PLAIN_DOOR]
    warnings += _out_of_reach(chambers, doors)
    places = {square: door.start or door.end for door in doors for square in door.passage} | owners
    return LaidOut(plan_of(chambers, doors, cells.feet), tuple(details), places, warnings)


def _passages_and_landings(doorways: list[DoorCell], rooms: dict[Square, int]) -> tuple[set[Square], set[Square]]:
    """Sorts doorways into passages and landings. The second of two in a row is a landing, with a door at one edge."""
    passages, landings, thresholds = set[Square](), set[Square](), set[Square]()
    for one in doorways:
        if one.square in rooms or one.square in passages:
            continue
        if one.square in thresholds or one.square in landings or passages.intersection(one.sides):
            landings.add(one.square)
        else:
            passages.add(one.square)
            thresholds.update(one.sides)
    return passages, landings


def _stretches(cells: CellMap, rooms: dict[Square, int], passages: set[Square], landings: set[Square]) -> list[Chamber]:
    network = cells.corridors.difference(rooms, passages, landings)
    # A door with floor all round it stands in no wall, so it divides nothing.
    apart = [one.sides for one in cells.doorways if not network.issuperset(beside(one.square))]
    pieces = corridors.stretches(network, cells.feet, apart)
    pieces += [(square,) for square in sorted(landings)]
    refuse_if_too_big(stretches=len(pieces))
    first = max((cells.last_number, *cells.rooms)) + 1
    return [Chamber(number, squares, cells.look, is_corridor=True) for number, squares in enumerate(pieces, first)]


def _doors(
    doorways: list[DoorCell], owners: dict[Square, int], passages: set[Square], warnings: list[str]
) -> Iterator[_LaidDoor]:
    taken, lost = set[Square](), list[Square]()
    for one in doorways:
        before, after = one.sides
        if one.square in passages:
            paths = [(before, one.square, after), (one.square, after), (before, one.square)]
            path = next((path for path in paths if all(at in owners or at == one.square for at in path)), ())
        else:
            paths = [(one.square, after), (before, one.square)]
            path = next((path for path in paths if len({owners.get(at) for at in path} - {None}) == 2), ())
        start, end = (owners.get(at, OUTSIDE) for at in (path[0], path[-1])) if path else (OUTSIDE, OUTSIDE)
        if start == end or one.square in taken:
            lost.append(one.square)
            continue
        taken.add(one.square)
        if end == OUTSIDE and one.way is not DoorKind.STAIRS:
            start, end, path = end, start, path[::-1]
        detail = one.detail.replace(bar_in=end) if one.detail.state is DoorState.BARRED else one.detail
        # Stairs down lead on to somewhere deeper, so they are no way in.
        yield _LaidDoor(Door(0, start, end, one.way, far_side=end == OUTSIDE, path=path), detail, one.is_main)
    if lost:
        warnings.append(f"Doors that join no two places, or share a square, were left out: at {points(lost)}.")


def _stairs(cells: CellMap, owners: dict[Square, int], warnings: list[str]) -> Iterator[_LaidDoor]:
    for square in cells.stairs_up:
        if square in owners:
            yield _LaidDoor(Door(0, OUTSIDE, owners[square], DoorKind.STAIRS, path=(square,)))
    for square in cells.stairs_down:
        if square in owners:
            yield _LaidDoor(Door(0, owners[square], OUTSIDE, DoorKind.STAIRS, far_side=True, path=(square,)))
    if lost := [square for square in cells.stairs_up + cells.stairs_down if square not in owners]:
        warnings.append(f"Stairs that stand on no floor were left out: at {points(lost)}.")


def _openings(owners: dict[Square, int], ways: list[_LaidDoor]) -> list[_LaidDoor]:
    walled = {frozenset((way.door.start, way.door.end)) for way in ways if len(way.door.path) == 2}
    doors = [Door(0, owners[a], owners[b], DoorKind.OPENING, path=(a, b)) for a, b in corridors.meetings(owners)]
    return [_LaidDoor(door) for door in doors if frozenset((door.start, door.end)) not in walled]


def _shaped(cells: CellMap, ways: list[_LaidDoor], warnings: list[str]) -> tuple[list[Chamber], list[_LaidDoor]]:
    """The rooms in their shapes, and the doors with their passages carried on to meet them."""
    doors_of: dict[int, list[Door]] = {}
    for way in ways:
        for end in (way.door.start, way.door.end):
            doors_of.setdefault(end, []).append(way.door)
    rooms, squared, approaches = [], [], dict[Entry, list[Square]]()
    for number, squares in sorted(cells.rooms.items()):
        room = Chamber(number, tuple(sorted(squares)), cells.look)
        if squares and number in cells.sides:
            doors, shape = doors_of.get(number, []), None
            if all(door.passage for door in doors):
                entries = [_entry(door.path_from(number)) for door in doors]
                shape = room_shapes.fitted(set(squares), cells.sides[number], entries)
            if shape and all(len(way) < LONGEST_PASSAGE // 2 for way in shape.approaches.values()):
                look, outline = (cells.look, (shape.corners,)) if shape.corners else (FloorStyle.ROUND, ())
                room = Chamber(number, shape.squares, look, outline=outline)
                approaches |= shape.approaches
            else:
                squared.append(number)
        rooms.append(room)
    if squared:
        warnings.append(f"A round or many-sided room is drawn square if its doors need that: {rooms_named(squared)}.")
    return rooms, [way._replace(door=_carried_on(way.door, approaches)) for way in ways]


def _entry(path: tuple[Square, ...]) -> Entry:
    return path[0], step_between(path[1], path[0])


def _carried_on(door: Door, approaches: dict[Entry, list[Square]]) -> Door:
    if not door.passage:
        return door
    first, last = (approaches.get(_entry(path), path[:1]) for path in (door.path, door.path[::-1]))
    return replace(door, path=(*first[::-1], *door.path[1:-1], *last))


def _ways_in_first(chambers: list[Chamber], ways: list[_LaidDoor], warnings: list[str]) -> list[_LaidDoor]:
    """The main way in is the source's or, failing that, the one from which most is reached without a secret door."""
    parts = _parts(chambers, [way.door for way in ways if way.door.way is not DoorKind.SECRET])
    sizes = Counter(parts[one.number] for one in chambers if one.squares and not one.is_corridor)
    ways_in = [way for way in ways if way.door.start == OUTSIDE]
    ways_in.sort(key=lambda way: (not way.is_main, way.door.way is not DoorKind.ARCH, -sizes[parts[way.door.end]]))
    if all(way.door.way is DoorKind.SECRET for way in ways_in):
        room = max((one for one in chambers if one.squares), key=lambda one: sizes[parts[one.number]])
        floor, by_doors = set(room.squares), {square for way in ways for square in way.door.path}
        square = min(room.squares, key=lambda at: (at in by_doors, not floor.issuperset(beside(at))))
        ways_in.insert(0, _LaidDoor(Door(0, OUTSIDE, room.number, DoorKind.STAIRS, path=(square,))))
        where = "a corridor" if room.is_corridor else f"room {room.number}"
        warnings.append(f"The file shows no way in, so stairs from outside have been put in {where}.")
    return ways_in + [way for way in ways if way.door.start != OUTSIDE]


def _parts(chambers: list[Chamber], doors: list[Door]) -> dict[int, int]:
    """For each place, the first of all those that can be walked to from it without going outside."""
    neighbours: dict[int, list[int]] = {one.number: [] for one in chambers}
    for door in doors:
        if OUTSIDE not in (door.start, door.end):
            neighbours[door.start].append(door.end)
            neighbours[door.end].append(door.start)
    parts: dict[int, int] = {}
    for first in neighbours:
        for place in (frontier := [first]):
            if place not in parts:
                parts[place] = first
                frontier += neighbours[place]
    return parts


def _out_of_reach(chambers: list[Chamber], doors: list[Door]) -> Iterator[str]:
    parts = _parts(chambers, doors)
    entered = {parts[door.end] for door in doors if door.start == OUTSIDE}
    cut_off = [one for one in chambers if parts[one.number] not in entered]
    if rooms := [one.number for one in cut_off if not one.is_corridor]:
        yield f"No way leads from outside to {rooms_named(rooms)}."
    if stretches := len(cut_off) - len(rooms):
        yield f"No way leads from outside to {counted(stretches, 'stretch', 'stretches')} of corridor."


def rooms_named(numbers: list[int]) -> str:
    return f"{'room' if len(numbers) == 1 else 'rooms'} {listed(map(str, numbers), MAX_ROOMS)}"


def points(squares: list[Square]) -> str:
    return listed((f"({x}, {y})" for x, y in squares), 10)
