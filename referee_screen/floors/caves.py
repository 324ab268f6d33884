"""Mines and caves, which grow a chamber at a time."""

import math
from collections.abc import Callable
from itertools import combinations

from referee_screen.floors.builder import Luck, PlanBuilder
from referee_screen.floors.passages import Rock
from referee_screen.floors.plan import STEPS, Chamber, DoorKind, FloorStyle, Square, beside, block, extent

Outline = tuple[tuple[Square, ...], FloorStyle]


def mine(luck: Luck, rooms: int) -> PlanBuilder:
    def outline(number: int) -> Outline:
        if number >= 3 and number % 3 == 0:
            return _hollow(luck, luck.between(5, 7), luck.between(5, 6)), FloorStyle.CAVE
        if number == 1 or number % 2:
            return block(0, 0, luck.between(10, 15), 3 if number == 1 else luck.between(2, 3)), FloorStyle.GALLERY
        return block(0, 0, luck.between(2, 3), luck.between(7, 10)), FloorStyle.GALLERY

    return _grown(luck, rooms, outline, (DoorKind.ARCH, DoorKind.ARCH, DoorKind.ARCH, DoorKind.DOOR), (1, 1, 2))


def cave(luck: Luck, rooms: int) -> PlanBuilder:
    great = luck.between(1, min(rooms, 3))

    def outline(number: int) -> Outline:
        more = 3 if number == great else 0
        return _hollow(luck, luck.between(5, 8) + more, luck.between(4, 6) + more), FloorStyle.CAVE

    return _grown(luck, rooms, outline, (DoorKind.ARCH,), (2, 2, 3))


def _hollow(luck: Luck, wide: int, high: int) -> tuple[Square, ...]:
    """A lobed oval."""
    waves = [(lobes, luck.between(8, 20) / 100, luck.between(0, 62) / 10) for lobes in (2, 3, 5)]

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
    luck: Luck, rooms: int, outline: Callable[[int], Outline], ways: tuple[DoorKind, ...], gaps: tuple[int, ...]
) -> PlanBuilder:
    works = PlanBuilder()
    works.open_up([works.dig(*outline(1))], DoorKind.ARCH, inwards=True)
    while len(works.chambers) < rooms:
        _add(works, luck, *outline(len(works.chambers) + 1), luck.pick(ways), luck.pick(gaps))
    for one, other in luck.shuffled(combinations(range(1, rooms + 1), 2)):
        if len(works.doors) <= rooms + rooms // 6 and not works.are_joined(one, other):
            way = DoorKind.SECRET if luck.one_in(3) else DoorKind.ARCH
            works.join(one, other, way, works.rock().straight(one, other, 4))
    return works


def _add(
    works: PlanBuilder, luck: Luck, squares: tuple[Square, ...], look: FloorStyle, way: DoorKind, gap: int
) -> None:
    """Tries some places, and takes the one that best fills a page."""
    dug = [at for chamber in works.chambers for at in chamber.squares]
    dug += [at for door in works.doors for at in door.path]
    taken = {(x + dx, y + dy) for x, y in dug for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    # Nothing may stand before the entrance.
    (x, y), inner = works.doors[0].path[:2]
    for n in range(12):
        taken.update(block(x + (x - inner[0]) * n - 3, y + (y - inner[1]) * n - 3, 7, 7) if n > 1 else ())
    places = []
    for _ in range(14):
        parent, step = luck.pick(works.chambers), luck.pick(list(STEPS))
        here = luck.pick(_foremost(parent.squares, step))
        there = luck.pick(_foremost(squares, (-step[0], -step[1])))
        dx, dy = (here[axis] + step[axis] * (gap + 1) - there[axis] for axis in (0, 1))
        moved = tuple((x + dx, y + dy) for x, y in squares)
        if taken.isdisjoint(moved):
            _, _, wide, high = extent([*dug, *moved])
            places.append((max(wide, high * 1.45) + luck.between(0, 3), parent.number, moved))
    number = len(works.chambers) + 1
    for _, start, moved in sorted(places):
        if path := Rock([*works.chambers, Chamber(number, moved)], works.doors).straight(start, number, gap + 1):
            works.join(start, works.dig(moved, look), way, path)
            return


def _foremost(squares: tuple[Square, ...], step: Square) -> list[Square]:
    most = max(x * step[0] + y * step[1] for x, y in squares)
    return [(x, y) for x, y in squares if x * step[0] + y * step[1] == most]
