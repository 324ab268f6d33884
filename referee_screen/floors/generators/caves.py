"""Generates the plans of mines and caves, which grow a chamber at a time."""

import math
from collections.abc import Callable
from itertools import combinations

from referee_screen.floors.generators.builder import PlanBuilder, SeededRandom
from referee_screen.floors.passages import PassageFinder
from referee_screen.floors.plan import STEPS, Chamber, DoorKind, FloorStyle, Square, beside, block, extent

Outline = tuple[tuple[Square, ...], FloorStyle]


def mine(rng: SeededRandom, rooms: int, *, stalls: bool = False) -> PlanBuilder:
    """Galleries and hollows. With `stalls`, the first gallery has short workings cut into its sides."""

    def outline(number: int) -> Outline:
        if stalls and number == 1:
            return _stalled_gallery(rng), FloorStyle.GALLERY
        if number >= 3 and number % 3 == 0:
            return _hollow(rng, rng.between(5, 7), rng.between(5, 6)), FloorStyle.CAVE
        if number == 1 or number % 2:
            return block(0, 0, rng.between(10, 15), 3 if number == 1 else rng.between(2, 3)), FloorStyle.GALLERY
        return block(0, 0, rng.between(2, 3), rng.between(7, 10)), FloorStyle.GALLERY

    return _grown(rng, rooms, outline, (DoorKind.ARCH, DoorKind.ARCH, DoorKind.ARCH, DoorKind.DOOR), (1, 1, 2))


def _stalled_gallery(rng: SeededRandom) -> tuple[Square, ...]:
    """A gallery with stalls to left and right by turns. They are equally deep, so the rails run down the middle."""
    squares: list[Square] = []
    left = rng.between(2, 4)
    for n in range(rng.between(2, 4)):
        wide = rng.between(2, 3)
        squares += block(left, 3 if n % 2 else -2, wide, 2)
        left += wide + rng.between(0, 2)
    return (*block(0, 0, max(10, left + rng.between(0, 2)), 3), *squares)


def cave(rng: SeededRandom, rooms: int) -> PlanBuilder:
    great = rng.between(1, min(rooms, 3))

    def outline(number: int) -> Outline:
        more = 3 if number == great else 0
        return _hollow(rng, rng.between(5, 8) + more, rng.between(4, 6) + more), FloorStyle.CAVE

    return _grown(rng, rooms, outline, (DoorKind.ARCH,), (2, 2, 3))


def _hollow(rng: SeededRandom, wide: int, high: int) -> tuple[Square, ...]:
    """The squares of a natural chamber: an oval with random lobes."""
    waves = [(lobes, rng.between(8, 20) / 100, rng.between(0, 62) / 10) for lobes in (2, 3, 5)]

    def is_inside(x: int, y: int) -> bool:
        angle = math.atan2(y / high, x / wide)
        swell = 1 + sum(size * math.sin(lobes * angle + phase) for lobes, size, phase in waves)
        return max(abs(x), abs(y)) <= 1 or math.hypot(2 * x / wide, 2 * y / high) < swell

    inside = {square for square in block(-wide, -high, 2 * wide + 1, 2 * high + 1) if is_inside(*square)}
    squares = [(0, 0)]
    for square in squares:
        squares += [near for near in beside(square) if near in inside and near not in squares]
    return tuple(squares)


def _grown(
    rng: SeededRandom, rooms: int, outline: Callable[[int], Outline], ways: tuple[DoorKind, ...], gaps: tuple[int, ...]
) -> PlanBuilder:
    builder = PlanBuilder()
    builder.add_outside_door([builder.dig(*outline(1))], DoorKind.ARCH, inwards=True)
    while len(builder.chambers) < rooms:
        _add_chamber(builder, rng, *outline(len(builder.chambers) + 1), rng.pick(ways), rng.pick(gaps))
    for one, other in rng.shuffled(combinations(range(1, rooms + 1), 2)):
        if len(builder.doors) <= rooms + rooms // 6 and not builder.are_joined(one, other):
            way = DoorKind.SECRET if rng.one_in(3) else DoorKind.ARCH
            builder.join(one, other, way, builder.finder().straight(one, other, 4))
    return builder


def _add_chamber(
    builder: PlanBuilder, rng: SeededRandom, squares: tuple[Square, ...], look: FloorStyle, way: DoorKind, gap: int
) -> None:
    """Tries random places for a new chamber, and digs it where the plan best fits a page. It may find none."""
    dug = [at for chamber in builder.chambers for at in chamber.squares]
    dug += [at for door in builder.doors for at in door.path]
    taken = {(x + dx, y + dy) for x, y in dug for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    # Nothing may stand before the entrance.
    (x, y), inner = builder.doors[0].path[:2]
    for n in range(12):
        taken.update(block(x + (x - inner[0]) * n - 3, y + (y - inner[1]) * n - 3, 7, 7) if n > 1 else ())
    places = []
    for _ in range(14):
        parent, step = rng.pick(builder.chambers), rng.pick(list(STEPS))
        here = rng.pick(_foremost(parent.squares, step))
        there = rng.pick(_foremost(squares, (-step[0], -step[1])))
        dx, dy = (here[axis] + step[axis] * (gap + 1) - there[axis] for axis in (0, 1))
        moved = tuple((x + dx, y + dy) for x, y in squares)
        if taken.isdisjoint(moved):
            _, _, wide, high = extent([*dug, *moved])
            places.append((max(wide, high * 1.45) + rng.between(0, 3), parent.number, moved))
    number = len(builder.chambers) + 1
    for _, start, moved in sorted(places):
        if path := PassageFinder([*builder.chambers, Chamber(number, moved)], builder.doors).straight(
            start, number, gap + 1
        ):
            builder.join(start, builder.dig(moved, look), way, path)
            return


def _foremost(squares: tuple[Square, ...], step: Square) -> list[Square]:
    """The squares that lie furthest in the direction of `step`."""
    most = max(x * step[0] + y * step[1] for x, y in squares)
    return [(x, y) for x, y in squares if x * step[0] + y * step[1] == most]
