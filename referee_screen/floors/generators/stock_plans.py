"""Parses the ASCII art of a stock floor plan. resources/plans.toml explains the notation."""

from referee_screen.common.errors import Problem
from referee_screen.floors.generators.builder import PlanBuilder
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorPlan, FloorStyle, Furniture, Square, beside

_WAYS = {"S": DoorKind.SECRET, "L": DoorKind.LOCKED, "+": DoorKind.DOOR, "#": DoorKind.ARCH}
_ENTRANCE = "E"


def read_drawing(drawing: str) -> PlanBuilder:
    try:
        builder = _read(drawing)
        FloorPlan(tuple(builder.chambers), tuple(builder.doors))
    except ValueError as error:
        raise Problem(f"A stock floor plan cannot be read: {error}.") from None
    return builder


def _read(drawing: str) -> PlanBuilder:
    lines = drawing.splitlines()
    notes = {line.split(":")[0].strip(): line.split(":")[1].split() for line in lines if ":" in line}
    marks = {
        (x, y): mark
        for y, line in enumerate(lines)
        if ":" not in line
        for x, mark in enumerate(line[::2])
        if mark not in " ."
    }
    builder = PlanBuilder()
    owners: dict[Square, int] = {}
    for digit in sorted(set(marks.values()) & set("123456789")):
        words = notes.get(digit, [])
        look = next((look for look in FloorStyle if look in words), FloorStyle.BUILT)
        squares = [square for square, mark in marks.items() if mark == digit]
        room = builder.dig(squares, look, (Furniture(word) for word in words if word != look))
        owners |= dict.fromkeys(squares, room)
    loose = {square: mark for square, mark in marks.items() if square not in owners}
    if strange := set(loose.values()) - {*_WAYS, _ENTRANCE}:
        raise ValueError(f"{min(strange)} stands for nothing")
    while loose:
        _read_passage(builder, loose, owners)
    entrances = [door for door in builder.doors if door.start == OUTSIDE]
    if len(entrances) != 1 or entrances[0].way not in (DoorKind.ARCH, DoorKind.DOOR):
        raise ValueError("it needs one entrance, neither locked nor secret")
    if len(builder.reachable_rooms()) != len(builder.chambers):
        raise ValueError("one of its rooms has no way in")
    return builder


def _read_passage(builder: PlanBuilder, loose: dict[Square, str], owners: dict[Square, int]) -> None:
    """Adds one passage to the plan, and removes its marks from `loose`."""
    ends = [square for square in loose if sum(near in loose for near in beside(square)) < 2]
    if not ends:
        raise ValueError("a passage runs in a ring")
    run = [min(ends, key=lambda square: loose[square] != _ENTRANCE)]
    marks = [loose.pop(run[0])]
    while onward := [near for near in beside(run[-1]) if near in loose]:
        run.append(onward[0])
        marks.append(loose.pop(onward[0]))
    rooms = [near for square in run for near in beside(square) if near in owners]
    way = next((way for mark, way in _WAYS.items() if mark in marks), DoorKind.ARCH)
    if marks[0] == _ENTRANCE and len(rooms) == 1:
        builder.join(OUTSIDE, owners[rooms[0]], way, (*run, rooms[0]))
    elif _ENTRANCE not in marks and len(rooms) == 2:
        builder.join(owners[rooms[0]], owners[rooms[1]], way, (rooms[0], *run, rooms[1]))
    else:
        raise ValueError(f"the passage on line {run[0][1] + 1} does not join exactly two places")
