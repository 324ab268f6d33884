"""Cross-hatching: the short strokes that show solid rock beside a wall.

The plane is cut into small patches, each ruled in its own direction. The pattern repeats with the hexes, so two
neighbours that hatch the same patch draw the same strokes.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from operator import itemgetter
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from referee_screen.drawing.base.shapes import Points, jitter, path_of, point, polar, spaced, unit
from referee_screen.hexes.layout import ACROSS, COLUMN

Index = tuple[int, int]

_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_STEP = 3.0  # walls are sampled on a grid this fine
_FINE = 16  # patches across a hex, in the finer of the two patterns


class _Patch(NamedTuple):
    at: QPointF
    strokes: QPainterPath  # only ever copied, never painted, so threads may share them
    specks: QPainterPath


class Patches(NamedTuple):
    """The patches of hatching round some walls: ruled with strokes beside them, and speckled further out."""

    ruled: list[_Patch]
    speckled: list[_Patch]

    def paths(self) -> tuple[QPainterPath, QPainterPath]:
        strokes, specks = QPainterPath(), QPainterPath()
        for patch in self.ruled:
            strokes.addPath(patch.strokes)
        for patch in self.speckled:
            specks.addPath(patch.specks)
        return strokes, specks


def footing(walls: list[Points]) -> set[Index]:
    """The squares of the sampling grid that the walls stand on."""
    points = []
    for wall in walls:
        points += wall
        for start, end in pairwise(wall):
            if (length := abs(end - start)) >= 4:
                points += spaced(start, end, 2 + int(length / 4))
    return {(round(at.real / _STEP), round(at.imag / _STEP)) for at in points}


def around(squares: set[Index], floor: QPainterPath, *, fine: bool) -> tuple[QPainterPath, QPainterPath]:
    """The strokes against the walls, and the specks into which they thin out."""
    return patches_around(squares, floor, fine=fine).paths()


def patches_around(squares: set[Index], floor: QPainterPath, *, fine: bool) -> Patches:
    count = _FINE if fine else 11
    zones = [_within(square, count) for square in squares]
    touching, near, far = (set(chain.from_iterable(map(itemgetter(n), zones))) for n in range(3))
    outside = {index for index in far - touching if not floor.contains(_patch(index, count).at)}
    ruled, speckled = sorted(touching | near & outside), sorted(outside - near)
    return Patches([_patch(index, count) for index in ruled], [_patch(index, count) for index in speckled])


class Fringe(NamedTuple):
    """The fine patches that lie behind some walls, and those further out."""

    near: frozenset[Index]
    far: frozenset[Index]


def fringe(walls: Iterable[Points]) -> Fringe:
    """A quicker and rougher `patches_around`, for walls that have rock on their left. Paint the floor over it."""
    near, far = set[Index](), set[Index]()
    for wall in walls:
        for start, end in pairwise(wall):
            out = unit(end - start) * -1j
            for at in spaced(start, end, 2 + int(abs(end - start) / 4)):
                near.update((_nearest(at + out * 0.5), _nearest(at + out * 3.6)))
                far.add(_nearest(at + out * 8))
            near.add(_nearest(end + out * (2 + 2j)))  # round a corner
    return Fringe(frozenset(near), frozenset(far - near))


def fringe_paths(fringes: list[Fringe], area: QRectF) -> Iterator[tuple[QPainterPath, QPainterPath]]:
    """The fringes' strokes and specks in an area, no patch twice. Qt paints many short paths faster than a long one."""
    ruled, done = frozenset().union(*(one.near for one in fringes)), set[Index]()

    def patches(indices: frozenset[Index]) -> list[_Patch]:
        return [patch for patch in map(_repeated, sorted(indices - done)) if area.contains(patch.at)]

    for near, far in fringes:
        yield Patches(patches(near), patches(far - ruled)).paths()
        done |= near | (far - ruled)


def _nearest(at: complex) -> Index:
    column = round(at.real * (_FINE / COLUMN))
    return column, round(at.imag * (_FINE / ACROSS) - column / 2)


@lru_cache(maxsize=40_000)
def _repeated(index: Index) -> _Patch:
    """A fine patch, as a moved copy of its like beside the origin."""
    (across, i), (down, j) = divmod(index[0], _FINE), divmod(index[1], _FINE)
    patch, step = _patch((i, j), _FINE), QPointF(across * COLUMN, (down + across / 2) * ACROSS)
    return _Patch(patch.at + step, patch.strokes.translated(step), patch.specks.translated(step))


@cache
def _within(square: Index, count: int) -> tuple[tuple[Index, ...], ...]:
    at = complex(*square) * _STEP
    column = round(at.real / COLUMN * count)
    row = round(at.imag / ACROSS * count - column / 2)
    indices = [(column + i, row + j) for i in range(-2, 3) for j in range(-2, 3)]
    gaps = [(abs(_seed(index, count)[0] - at), index) for index in indices]
    return tuple(tuple(index for gap, index in gaps if gap < limit) for limit in (2.8, 6.4, 10.5))


@cache
def _seed(index: Index, count: int) -> tuple[complex, complex]:
    """A patch's middle, and the direction of its strokes."""
    i, j = index
    rng = Random(i % count * 100 + j % count)
    at = complex(i * COLUMN, (j + i / 2) * ACROSS) / count + jitter(rng, 24 / count)
    return at, polar(1, (i % count - j % count) % 3 * 60 + rng.uniform(-26, 26))


def strokes_of(index: Index, count: int) -> list[Points]:
    """The strokes of one patch, in a pattern that has `count` of them across a hex."""
    at, along = _seed(index, count)
    size = ACROSS / count
    rivals = [(_seed((index[0] + i, index[1] + j), count)[0] - at) / along for i, j in _AROUND]
    strokes = []
    for share in (-0.375, -0.125, 0.125, 0.375) if count > 12 else (-0.31, 0, 0.31):
        y, low, high = share * size, -0.7 * size, 0.7 * size
        # Each stroke stops halfway to the next patch's middle.
        for rival in rivals:
            limit = (abs(rival) ** 2 / 2 - y * rival.imag) / (rival.real or math.ulp(1))
            low, high = (low, min(high, limit)) if rival.real >= 0 else (max(low, limit), high)
        if high - low > 1:
            strokes.append([at + complex(low + 0.2, y) * along, at + complex(high - 0.2, y) * along])
    return strokes


@cache
def _patch(index: Index, count: int) -> _Patch:
    (at, along), size, strokes = _seed(index, count), ACROSS / count, strokes_of(index, count)
    specks = [[at + step * size * along, at + (step * size + 0.6) * along] for step in (-0.25 - 0.1j, 0.15 + 0.25j)]
    return _Patch(point(at), path_of(strokes, closed=False), path_of(specks, closed=False))
