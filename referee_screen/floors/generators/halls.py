"""Generates the two large plans: a formal one that is symmetrical about an axis, and the maze of one-way doors."""

from itertools import accumulate, pairwise

from referee_screen.floors.generators.builder import PlanBuilder, SeededRandom, shaped
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorStyle, Furniture, Square, beside, block

F = Furniture
_PORCHES = (
    (5, 5, FloorStyle.BUILT, (F.BRAZIERS,)),
    (5, 7, FloorStyle.BEVELLED, (F.INLAY,)),
    (3, 7, FloorStyle.BUILT, (F.NICHES,)),
)
_NAVES = (
    (13, 7, FloorStyle.BUILT, (F.PILLARS,)),
    (13, 9, FloorStyle.BEVELLED, (F.PILLARS,)),
    (11, 7, FloorStyle.BUILT, (F.PILLARS,)),
)
_CROSSINGS = (
    (7, 7, FloorStyle.ROUND, (F.INLAY,)),
    (5, 5, FloorStyle.BEVELLED, (F.INLAY,)),
    (5, 7, FloorStyle.BUILT, (F.BENCHES,)),
)
_SANCTUMS = (
    (9, 9, FloorStyle.ROUND, (F.DAIS, F.PILLARS)),
    (9, 9, FloorStyle.BEVELLED, (F.DAIS, F.BRAZIERS)),
    (7, 9, FloorStyle.BUILT, (F.DAIS, F.BRAZIERS, F.NICHES)),
)


def large(rng: SeededRandom, rooms: int) -> PlanBuilder:
    """A row of great halls, with a matching wing of smaller rooms on either side."""
    builder = PlanBuilder()
    middle = [rng.pick(_NAVES), *rng.shuffled(_CROSSINGS)[: 1 + rooms % 2]]
    row = [rng.pick(_PORCHES), *rng.shuffled(middle), rng.pick(_SANCTUMS)]
    left, bays = 0, []
    for wide, high, look, furniture in row:
        room = builder.dig(shaped(left, -(high // 2), wide, high, look), look, furniture)
        bays += [(room, left + x, high // 2) for x in ((2, wide - 3) if wide > 9 else (wide // 2,))]
        left += wide + 1
    for start, end in pairwise(range(1, len(row) + 1)):
        builder.join(
            start,
            end,
            DoorKind.DOOR if end == len(row) else rng.pick((DoorKind.ARCH, DoorKind.DOOR)),
            _straight_path(builder, start, end),
        )
    builder.join(OUTSIDE, 1, DoorKind.DOOR, ((-2, 0), (-1, 0), (0, 0)))
    pairs = (rooms - len(row)) // 2
    # The wings always flank the nave, which has two bays.
    nave = next(index for index, (one, other) in enumerate(pairwise(bays)) if one[0] == other[0])
    first = rng.between(max(0, nave + 2 - pairs), min(nave, len(bays) - pairs))
    _wings(builder, rng, bays[first : first + pairs])
    return builder


def _straight_path(builder: PlanBuilder, start: int, end: int) -> tuple[Square, ...] | None:
    return builder.finder().straight(start, end, 9)


def _wings(builder: PlanBuilder, rng: SeededRandom, bays: list[tuple[int, int, int]]) -> None:
    aisle = max(half for _, _, half in bays) + 4
    ranges: dict[int, list[int]] = {-1: [], 1: []}
    for index, (room, x, half) in enumerate(bays):
        space = min(abs(x - other) for _, other, _ in bays if other != x)
        wide = 3 if space < 6 else 7 if space >= 8 and rng.one_in(2) else 5
        look = rng.pick(
            (FloorStyle.BUILT, FloorStyle.BUILT, FloorStyle.BEVELLED, FloorStyle.ROUND)
            if wide == 5
            else (FloorStyle.BUILT,)
        )
        top = aisle - 2 if look is not FloorStyle.BUILT else half + 2
        high = 5 if look is not FloorStyle.BUILT else aisle + rng.between(2, 3) - top
        squares = shaped(x - wide // 2, top, wide, high, look)
        for hand, wing in ranges.items():
            wing.append(builder.dig(((across, down * hand) for across, down in squares), look))
            # The rooms between the ends of a range may be reached only along it.
            if index in (0, len(bays) - 1) or room == bays[index + 1][0] or not rng.one_in(3):
                builder.join(room, wing[-1], DoorKind.DOOR, tuple((x, y * hand) for y in range(half, top + 1)))
    special_doors = rng.shuffled([DoorKind.SECRET, DoorKind.LOCKED])
    for wing in ranges.values():
        for start, end in pairwise(wing):
            path = _straight_path(builder, start, end)
            way = DoorKind.DOOR if path and len(path) < 5 else DoorKind.ARCH
            is_spare = {start, end} <= set(builder.reachable_rooms([DoorKind.SECRET, DoorKind.LOCKED]))
            builder.join(start, end, special_doors.pop() if is_spare and special_doors and rng.one_in(2) else way, path)


def maze(rng: SeededRandom, rooms: int) -> PlanBuilder:
    builder = PlanBuilder()
    columns = 5 if rooms > 12 else 4 if rooms != 9 else 3
    spare = rng.shuffled([(0, 0), (0, 2), (columns - 1, 0), (columns - 1, 2)])[: columns * 3 - rooms]
    widths = [rng.pick((5, 5, 7)) for _ in range(columns)]
    heights = rng.shuffled((rng.pick((3, 5)), 5, 5))
    lefts, tops = ([0, *accumulate(size + 1 for size in sizes)] for sizes in (widths, heights))
    cells = {}
    for x, y in block(0, 0, columns, 3):
        if (x, y) not in spare:
            wide, high = (size - 2 if size > 3 and rng.one_in(3) else size for size in (widths[x], heights[y]))
            left, top = lefts[x] + (widths[x] - wide) // 2, tops[y] + (heights[y] - high) // 2
            looks = [FloorStyle.BUILT] * 3
            if min(wide, high) > 3:
                looks.append(FloorStyle.BEVELLED)
            if wide == high == 5:
                looks.append(FloorStyle.ROUND)
            look = rng.pick(looks)
            squares = shaped(left, top, wide, high, look)
            # Without its slopes, a bevelled room is a cross.
            cells[x, y] = builder.dig(
                squares, FloorStyle.BUILT if look is FloorStyle.BEVELLED and rng.one_in(2) else look
            )
    near = {room: rng.shuffled(cells[at] for at in beside(cell) if at in cells) for cell, room in cells.items()}
    edge = rng.shuffled(room for room in near if len(near[room]) < 4)
    first = builder.add_outside_door(edge, DoorKind.ONE_WAY, inwards=True)

    def link(start: int, end: int) -> None:
        builder.join(start, end, DoorKind.ONE_WAY, _straight_path(builder, start, end))

    reached = [first]
    while onward := [(start, end) for start in reached for end in near[start] if end not in reached]:
        start, end = rng.pick(onward) if rng.one_in(4) else onward[-1]
        link(start, end)
        reached.append(end)
    while stuck := _stuck(builder, reached):
        escapes = [(a, b) for a in stuck for b in near[a] if b not in stuck and not builder.are_joined(a, b)]
        if escapes:
            link(*escapes[-1])
        else:
            builder.add_outside_door([room for room in reversed(stuck) if room in edge], DoorKind.ONE_WAY)
    outs = {door.start for door in builder.doors if door.end == OUTSIDE}
    if len(outs) == 1 and rng.one_in(2):
        builder.add_outside_door([room for room in edge if room not in (first, *outs)], DoorKind.ONE_WAY)
    # Doors back towards the beginning are what make it a maze.
    for start in reversed(reached):
        for end in near[start]:
            if not builder.are_joined(start, end) and not rng.one_in(3):
                link(start, end)
    return builder


def _stuck(builder: PlanBuilder, rooms: list[int]) -> list[int]:
    """The rooms from which no route leads outside."""
    free = [OUTSIDE]
    for room in free:
        free += [door.start for door in builder.doors if door.end == room and door.start not in free]
    return [room for room in rooms if room not in free]
