"""Geometry: plane shapes as lists of points. A point is a complex number, so one product turns and scales it."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import mul
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath

from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.layout import towards

Points = list[complex]


class Disc(NamedTuple):
    at: complex
    radius: float


Shape = Points | Disc

# The unit step towards each side. Multiplying by 1j turns it clockwise on the page.
OUTWARDS = tuple(complex(*towards(side, 1)) for side in DIRECTIONS)


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def polar(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def unit(step: complex) -> complex:
    return step / abs(step) if step else 1


def reach(at: complex) -> float:
    """A point's distance from the centre of a hex, measured so that it is 50 all round the hex's edge."""
    y = abs(at.imag)
    slant = 0.866025 * abs(at.real) + 0.5 * y
    return y if y > slant else slant


def moved(points: Iterable[complex], to: complex = 0, turn: complex = 1) -> Points:
    """The points rotated and scaled by `turn`, and then moved by `to`."""
    return [to + at * turn for at in points]


def mirrored(half: Sequence[complex]) -> Points:
    """A whole symmetrical outline from its right half."""
    return [*half, *(-at.conjugate() for at in reversed(half))]


def pair(points: Sequence[complex]) -> list[Points]:
    """A figure and its reflection from right to left."""
    return [list(points), [-at.conjugate() for at in reversed(points)]]


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def rect(at: complex, length: float, width: float, turn: complex = 1) -> Points:
    down, up = complex(length, width) * turn / 2, complex(length, -width) * turn / 2
    return [at - down, at + up, at + down, at - up]


def bevelled(at: complex, length: float, width: float, cut: float, turn: complex = 1) -> Points:
    x, y = length / 2, width / 2
    half = [complex(x - cut, -y), complex(x, cut - y), complex(x, y - cut), complex(x - cut, y)]
    return moved(mirrored(half), at, turn)


def band(start: complex, end: complex, width: float) -> Points:
    """A rectangle of that width along the line from `start` to `end`."""
    return rect((start + end) / 2, abs(end - start), width, unit(end - start))


def ring(at: complex, radius: float, count: int, degrees: float = 0) -> Points:
    """The corners of a regular polygon."""
    return [at + polar(radius, degrees + 360 * step / count) for step in range(count)]


def arc(at: complex, wide: float, high: float, start: float = 0, end: float = 360) -> Points:
    steps = max(4, round(abs(end - start) / 36 * math.sqrt(max(wide, high, 2))))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [at + complex(wide * math.cos(angle), high * math.sin(angle)) for angle in angles]


def spaced(start: complex, end: complex, count: int) -> Points:
    stride = (end - start) / max(count - 1, 1)
    return [start + stride * step for step in range(count)]


def star(at: complex, outer: float, inner: float, count: int, degrees: float = -90) -> Points:
    return [at + polar(inner if step % 2 else outer, degrees + 180 * step / count) for step in range(2 * count)]


def jitter(rng: Random, size: float) -> complex:
    return complex(rng.random() - 0.5, rng.random() - 0.5) * 2 * size


def blob(rng: Random, at: complex, radius: float, lumps: float = 0.2, rough: float = 0.0) -> Points:
    """A closed natural outline, with `lumps` as a share of the radius and `rough` as a distance."""
    waves = [(n, lumps * rng.uniform(0.4, 1.0) / n**0.6, rng.uniform(0, math.tau)) for n in (2, 3, 5, 7)]
    count = max(9, round(radius * 1.7 if rough else 9 * math.sqrt(radius)))
    points = []
    for step in range(count):
        angle = math.tau * step / count
        swell = 1.0
        for n, size, phase in waves:
            swell += size * math.sin(n * angle + phase)
        points.append(at + cmath.rect(radius * swell + rng.uniform(-rough, rough), angle))
    return points


def chunk(rng: Random, at: complex, radius: float) -> Points:
    """The outline of a broken stone."""
    start = rng.random() * math.tau
    return [
        at + cmath.rect(radius * (0.7 + 0.45 * rng.random()), start + 1.257 * n + 0.5 * rng.random()) for n in range(5)
    ]


def wander(rng: Random, start: complex, end: complex, sway: float, rough: float = 0.0, stride: float = 3.5) -> Points:
    """A line between two points that strays randomly to either side."""
    count = max(3, round(abs(end - start) / stride))
    across = unit(end - start) * 1j
    bow, bend = rng.uniform(-sway, sway), rng.choice((-1, 1)) * rng.uniform(0.3, 0.7) * sway
    points = spaced(start, end, count + 1)
    for step in range(1, count):
        angle = math.pi * step / count
        points[step] += across * (math.sin(angle) * (bow + 1.4 * bend * math.cos(angle)) + rng.uniform(-rough, rough))
    return points


def banks(spine: Points, widths: Iterable[float]) -> tuple[Points, Points]:
    """The left and right edges of a strip of varying width along the spine."""
    left, right = [], []
    for index, (at, width) in enumerate(zip(spine, widths, strict=False)):
        across = unit(spine[min(index + 2, len(spine) - 1)] - spine[max(index - 2, 0)]) * 0.5j * width
        left.append(at - across)
        right.append(at + across)
    return left, right


def ribbon(spine: Points, widths: Iterable[float]) -> Points:
    left, right = banks(spine, widths)
    return left + right[::-1]


def tapering(rng: Random, count: int, width: float) -> list[float]:
    """Widths for a ribbon that comes to a point at both ends."""
    return [width * abs(math.sin(math.pi * n / (count - 1))) ** 0.7 * rng.uniform(0.75, 1.25) for n in range(count)]


def hachures(rng: Random, edge: Points, length: float) -> list[Points]:
    """The short strokes that show ground falling away to the right of an edge."""
    strokes = []
    for start, end in pairwise(edge):
        down = unit(end - start) * 1j * length
        for at in (start, (start + end) / 2):
            strokes.append([at, at + down * rng.uniform(0.4, 1.1)])
    return strokes


def area(points: Points) -> float:
    """The signed area of an outline: positive if it runs clockwise on the page."""
    total: complex = sum(map(mul, map(complex.conjugate, points), [*points[1:], points[0]]))
    return total.imag / 2


def path_of(shapes: Iterable[Shape], *, closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    move_to, line_to = path.moveTo, path.lineTo
    for shape in shapes:
        if isinstance(shape, Disc):
            at, radius = shape
            path.addEllipse(at.real - radius, at.imag - radius, 2 * radius, 2 * radius)
            continue
        move_to(shape[0].real, shape[0].imag)
        for at in shape[1:]:
            line_to(at.real, at.imag)
        if closed:
            path.closeSubpath()
    return path


def outlines(path: QPainterPath) -> list[Points]:
    return [[complex(at.x(), at.y()) for at in polygon.toList()] for polygon in path.toSubpathPolygons()]
