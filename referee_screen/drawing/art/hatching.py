"""The basketwork of short strokes that shows solid rock beside a wall.

The plane is cut into small patches, each ruled in its own direction. The pattern repeats with the hexes, so
two neighbours that hatch the same patch draw the same strokes.
"""

import math
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from referee_screen.drawing.art.shapes import Points, jitter, path_of, point, polar, spaced
from referee_screen.hexes.layout import ACROSS, COLUMN

Index = tuple[int, int]

_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_COUNTS = (11, 16)  # patches across a hex, coarse and fine
_STEP = 3.0  # walls are sampled on a grid this fine


class _Patch(NamedTuple):
    at: QPointF
    strokes: QPainterPath  # only ever copied, never painted, so threads may share them
    specks: QPainterPath


def footing(walls: list[Points]) -> "array[int]":
    """The squares of the sampling grid that the walls stand on, numbered."""
    points = []
    for wall in walls:
        points += wall
        for start, end in pairwise(wall):
            if (length := abs(end - start)) >= 4:
                points += spaced(start, end, 2 + int(length / 4))
    return array("H", {int(at.real / _STEP + 32.5) * 64 + int(at.imag / _STEP + 32.5) for at in points})


def around(squares: "array[int]", floor: QPainterPath, *, fine: bool) -> tuple[int, int]:
    """The patches of strokes against the walls, and of the specks into which they thin out, as sets of bits."""
    count = _COUNTS[fine]
    touching = near = far = 0
    for square in squares:
        zones = _within(square, count)
        touching, near, far = touching | zones[0], near | zones[1], far | zones[2]
    outside = sum(1 << bit for bit in _bits(far & ~touching) if not floor.contains(_patch(bit, count).at))
    return touching | near & outside, outside & ~near


def ruled(strokes: int, specks: int, *, fine: bool) -> tuple[QPainterPath, QPainterPath]:
    count, paths = _COUNTS[fine], (QPainterPath(), QPainterPath())
    for bit in _bits(strokes):
        paths[0].addPath(_patch(bit, count).strokes)
    for bit in _bits(specks):
        paths[1].addPath(_patch(bit, count).specks)
    return paths


def _bits(number: int) -> Iterator[int]:
    while number:
        bit = number.bit_length() - 1
        number ^= 1 << bit
        yield bit


@cache
def _within(square: int, count: int) -> tuple[int, ...]:
    at = complex(square // 64 - 32, square % 64 - 32) * _STEP
    column = round(at.real / COLUMN * count)
    row = round(at.imag / ACROSS * count - column / 2)
    indices = [(column + i, row + j) for i in range(-2, 3) for j in range(-2, 3)]
    gaps = [(abs(_seed((i, j), count)[0] - at), 1 << (i + 16) * 32 + j + 16) for i, j in indices]
    return tuple(sum(bit for gap, bit in gaps if gap < limit) for limit in (2.8, 6.4, 10.5))


@cache
def _seed(index: Index, count: int) -> tuple[complex, complex]:
    """A patch's middle, and the direction of its strokes."""
    i, j = index
    rng = Random(i % count * 100 + j % count)
    at = complex(i * COLUMN, (j + i / 2) * ACROSS) / count + jitter(rng, 24 / count)
    return at, polar(1, (i % count - j % count) % 3 * 60 + rng.uniform(-26, 26))


@cache
def _patch(bit: int, count: int) -> _Patch:
    index = bit // 32 - 16, bit % 32 - 16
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
    specks = [[at + step * size * along, at + (step * size + 0.6) * along] for step in (-0.25 - 0.1j, 0.15 + 0.25j)]
    return _Patch(point(at), path_of(strokes, closed=False), path_of(specks, closed=False))
