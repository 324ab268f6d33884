"""Changes that the referee makes to a floor plan by hand. Each returns a new plan, or raises `Refusal`."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from referee_screen.common.errors import Refusal
from referee_screen.floors.passages import PassageFinder, Path
from referee_screen.floors.plan import (
    MAX_SQUARES,
    OUTSIDE,
    STEPS,
    Chamber,
    Door,
    DoorKind,
    FloorPlan,
    FloorStyle,
    Square,
    beside,
    block,
    extent,
    step_between,
)

EMPTY = FloorPlan((), ())


def add_room(plan: FloorPlan, corner: Square, other_corner: Square) -> FloorPlan:
    """Adds a rectangular room, which comes last in `chambers`. Both corners are squares of it."""
    number = max((chamber.number for chamber in plan.chambers), default=0) + 1
    return _rebuilt([*plan.chambers, Chamber(number, _area(plan, number, corner, other_corner))], plan.doors)


def extend_room(plan: FloorPlan, room: int, corner: Square, other_corner: Square) -> FloorPlan:
    old = _chamber(plan, room)
    area = _area(plan, room, corner, other_corner)
    if set(old.squares).isdisjoint(near for square in area for near in (square, *beside(square))):
        raise Refusal(f"That area does not touch room {room}.")
    if set(area) <= set(old.squares):
        raise Refusal(f"That area is already part of room {room}.")
    look = FloorStyle.BEVELLED if old.look is FloorStyle.ROUND else old.look
    new = replace(old, squares=tuple(sorted({*old.squares, *area})), look=look)
    return _rebuilt([new if chamber is old else chamber for chamber in plan.chambers], plan.doors)


def remove_room(plan: FloorPlan, room: int) -> FloorPlan:
    """Removes a room and its doors."""
    old = _chamber(plan, room)
    return _validated(
        (chamber for chamber in plan.chambers if chamber is not old),
        (door for door in plan.doors if room not in (door.start, door.end)),
    )


def add_door(plan: FloorPlan, start: int, end: int, way: DoorKind, far_side: bool = False) -> FloorPlan:
    """Adds a door, with a passage if it needs one. It comes last in `doors`."""
    if start == end:
        raise Refusal("A door must join two different places.")
    for room in {start, end} - {OUTSIDE}:
        _chamber(plan, room)
    if far_side and OUTSIDE not in (start, end):
        raise Refusal("Only a door that leads outside can be on the far side.")
    path = _find_path(PassageFinder(plan.chambers, plan.doors), start, end)
    if path is None:
        raise Refusal(f"There is no space for a passage between {_words(start)} and {_words(end)}.")
    number = max((door.number for door in plan.doors), default=0) + 1
    return _validated(plan.chambers, [*plan.doors, Door(number, start, end, way, far_side, path)])


def set_door(plan: FloorPlan, door: int, way: DoorKind) -> FloorPlan:
    return _with_door(plan, replace(_door(plan, door), way=way))


def reverse_door(plan: FloorPlan, door: int) -> FloorPlan:
    old = _door(plan, door)
    return _with_door(plan, replace(old, start=old.end, end=old.start, path=old.path[::-1]))


def remove_door(plan: FloorPlan, door: int) -> FloorPlan:
    old = _door(plan, door)
    return _validated(plan.chambers, (other for other in plan.doors if other is not old))


def avoiding_numbers(plan: FloorPlan, barred: Collection[int], fixed: Collection[int] = ()) -> FloorPlan:
    """The plan with its rooms numbered in the same order, but past the barred numbers. `fixed` rooms keep theirs."""
    numbers, last = {OUTSIDE: OUTSIDE}, OUTSIDE
    for old in sorted(chamber.number for chamber in plan.chambers):
        if old in fixed:
            numbers[old] = old
        else:
            last = numbers[old] = next(new for new in count(max(old, last + 1)) if not (new in barred or new in fixed))
    if all(old == new for old, new in numbers.items()):
        return plan
    return _validated(
        (replace(chamber, number=numbers[chamber.number]) for chamber in plan.chambers),
        (replace(door, start=numbers[door.start], end=numbers[door.end]) for door in plan.doors),
    )


def bearing(plan: FloorPlan, door: int, room: int) -> str:
    """The compass direction of the door from inside the room. From outside, the direction in which one walks in."""
    found = _door(plan, door)
    if room not in (found.start, found.end):
        raise Refusal(f"That door does not open on {_words(room)}.")
    path = found.path_from(room) or _find_path(PassageFinder(plan.chambers, ()), room, found.beyond(room))
    if not path:
        raise Refusal("That door has no place on the plan.")
    return STEPS[step_between(path[0], path[1])]


def _words(room: int) -> str:
    return "the outside" if room == OUTSIDE else f"room {room}"


def _chamber(plan: FloorPlan, room: int) -> Chamber:
    for chamber in plan.chambers:
        if chamber.number == room:
            return chamber
    raise Refusal(f"There is no room {room} on this plan.")


def _door(plan: FloorPlan, number: int) -> Door:
    for door in plan.doors:
        if door.number == number:
            return door
    raise Refusal("There is no such door on this plan.")


def _with_door(plan: FloorPlan, new: Door) -> FloorPlan:
    return _validated(plan.chambers, (new if door.number == new.number else door for door in plan.doors))


def _area(plan: FloorPlan, room: int, corner: Square, other_corner: Square) -> tuple[Square, ...]:
    left, top, wide, high = extent([corner, other_corner])
    if wide * high > MAX_SQUARES:
        raise Refusal(f"A plan holds at most {MAX_SQUARES:,} squares.")
    area, owners = block(left, top, wide, high), plan.owners()
    for square in area:
        if owners.get(square, room) != room:
            raise Refusal(f"That area overlaps room {owners[square]}.")
    return area


def _find_path(finder: PassageFinder, start: int, end: int) -> Path | None:
    if OUTSIDE not in (start, end):
        return finder.between(start, end)
    path = finder.outwards(start or end, allow_obstructed=True)
    return path[::-1] if path and start == OUTSIDE else path


def _rebuilt(chambers: list[Chamber], doors: tuple[Door, ...]) -> FloorPlan:
    """The plan with these rooms. A door whose passage is covered by new floor is given another route."""
    floor = _validated(chambers, ()).owners()
    kept = {door.number: door for door in doors if floor.keys().isdisjoint(door.passage)}
    for door in doors:
        if door.number not in kept:
            path = _find_path(PassageFinder(chambers, kept.values()), door.start, door.end)
            if path is None:
                raise Refusal(f"That area cuts the passage between {_words(door.start)} and {_words(door.end)}.")
            kept[door.number] = replace(door, path=path)
    return _validated(chambers, (kept[door.number] for door in doors))


def _validated(chambers: Iterable[Chamber], doors: Iterable[Door]) -> FloorPlan:
    try:
        return FloorPlan(tuple(chambers), tuple(doors))
    except ValueError as error:
        raise Refusal(f"That will not fit: {error}.") from None
