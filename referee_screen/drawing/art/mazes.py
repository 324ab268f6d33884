"""The art of mazes. They are true mazes: every cell can be reached from every opening, by exactly one route."""

from functools import cache
from itertools import repeat
from random import Random

from referee_screen.drawing.art import features
from referee_screen.drawing.art.sketch import NEAR, WAY, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Disc,
    Points,
    band,
    moved,
    polar,
    reach,
    rect,
    ribbon,
    ring,
    spaced,
    unit,
)
from referee_screen.drawing.base.style import Tone
from referee_screen.hexes.terms import Going

Cell = tuple[int, int]
Walls = dict[tuple[Cell, Cell], Points]  # the outline of each, by the cells that it parts

_CELL = 9.6
_WALL = 2.5


def maze(s: Sketch) -> None:
    kind = s.rng.random()
    walls = _square(s) if kind < 0.6 else _concentric(s, curved=kind < 0.84)
    blocks = _standing(s.rng, walls)
    s.fill((moved(block, 0.9 + 1.1j) for block in blocks), Tone.SHADE, 0.25, NEAR)
    s.fill(blocks, Tone.WALL)
    if s.going is Going.DIFFICULT:
        along = polar(1, s.rng.random() * 360)
        features.fissure(s, along * -36, along * 36, 9)
        features.rubble(s, (along * (12 + 21j), along * (-14 - 19j), along * (-17 + 20j)), 8.5)


def _block(wall: Points) -> Points:
    """A wall given its thickness, and run on a little at each end to close the corners."""
    first, last = unit(wall[0] - wall[1]), unit(wall[-1] - wall[-2])
    return ribbon([wall[0] + first * _WALL * 0.45, *wall[1:-1], wall[-1] + last * _WALL * 0.45], repeat(_WALL))


def _standing(rng: Random, walls: Walls) -> list[Points]:
    """The walls that are left after a randomised depth-first search has broken through to every cell."""
    beside: dict[Cell, list[Cell]] = {}
    for one, other in walls:
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    trail = [rng.choice(list(beside))]
    visited = set(trail)
    left = dict(walls)
    while trail:
        # Going back now and then gives forks and dead ends, rather than one long corridor.
        if rng.random() < 0.15:
            trail.append(trail.pop(rng.randrange(len(trail))))
        if fresh := [cell for cell in beside[trail[-1]] if cell not in visited]:
            cell = rng.choice(fresh)
            left.pop((trail[-1], cell), None)
            left.pop((cell, trail[-1]), None)
            visited.add(cell)
            trail.append(cell)
        else:
            trail.pop()
    return list(left.values())


def _square(s: Sketch) -> Walls:
    rows, walls = _square_plan(s.rng.choice(OUTWARDS))
    s.carve(*rows)
    for out in OUTWARDS:
        s.lead(out, band(out * 28, out * 43, WAY))
    return walls


@cache
def _square_plan(turn: complex) -> tuple[list[Points], Walls]:
    """The floor of each row of cells, and every wall that there could be."""
    places = {(x, y): complex(x + 0.5, y + 0.5) * _CELL * turn for x in range(-4, 4) for y in range(-4, 4)}
    cells = {cell: at for cell, at in places.items() if max(map(reach, rect(at, _CELL, _CELL, turn))) < 48.2}
    rows = []
    for row in sorted({y for _, y in cells}):
        run = [at for (_, y), at in cells.items() if y == row]
        rows.append(rect((run[0] + run[-1]) / 2, len(run) * _CELL, _CELL + 0.2, turn))
    walls: Walls = {}
    for (x, y), at in cells.items():
        for other, step in (((x + 1, y), turn), ((x, y + 1), turn * 1j)):
            if other in cells:
                middle = at + step * _CELL / 2
                # No wall stands where there could be a doorway.
                if not _in_doorway(middle):
                    walls[(x, y), other] = _block([middle - step * _CELL * 0.5j, middle + step * _CELL * 0.5j])
    return rows, walls


def _in_doorway(at: complex) -> bool:
    return any((at / out).real > 36 and abs((at / out).imag) < WAY / 2 + 1 for out in OUTWARDS)


def _concentric(s: Sketch, *, curved: bool) -> Walls:
    radii = (9.5, 18, 26.5, 35, 43) if curved else (10, 19.5, 29, 38.5, 47.5)
    features.great_hall(s, ring(0, radii[-1], 60 if curved else 6))
    s.draw([Disc(0, 3)], Tone.GOLD)
    return _concentric_walls(radii, curved=curved)


@cache
def _concentric_walls(radii: tuple[float, ...], *, curved: bool) -> Walls:
    counts = (6, 12, 18, 24)

    def at(radius: float, share: float) -> complex:
        if curved:
            return polar(radius, 360 * share)
        side, along = divmod(share * 6, 1)
        return polar(radius, 60 * side) * (1 - along) + polar(radius, 60 * side + 60) * along

    walls: Walls = {}
    for band_number, count in enumerate(counts):
        inner, outer = radii[band_number : band_number + 2]
        for n in range(count):
            start, end = n / count, (n + 1) / count
            cell = (band_number, n)
            within = (band_number - 1, int((start + end) / 2 * counts[band_number - 1])) if band_number else (-1, 0)
            walls[cell, within] = _block([at(inner, share.real) for share in spaced(start, end, 4 if curved else 2)])
            walls[cell, (band_number, (n + 1) % count)] = _block([at(inner, end), at(outer, end)])
    return walls
