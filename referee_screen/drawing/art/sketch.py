"""A hex's picture while it is being composed: what is carved from the rock, and what stands on the floor."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath

from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    area,
    band,
    moved,
    outlines,
    path_of,
    point,
    polar,
    reach,
)
from referee_screen.drawing.base.style import Tone
from referee_screen.hexes.terms import Going

# A sketch is composed a little larger than map units and then reduced. The band of rock that this leaves
# between neighbours is what lets the ways through it be read at a glance.
REDUCTION = 0.92
SIDE = 50 / REDUCTION
WAY = 13.0  # the width of every way where it crosses a side
MOUTH = 46.0  # from here out to the side there is nothing but ways

# Line weights.
FINE = 0.36
PEN = 0.6
BOLD = 1.1

# The pixels across a hex from which a detail is worth drawing.
NEAR = 70
CLOSE = 110

_WASH = 0.66  # how much of a colour shows over the stone


class Layer(NamedTuple):
    path: QPainterPath
    fill: Tone | None
    line: Tone | None
    weight: float
    opacity: float
    from_px: float


class Glow(NamedTuple):
    at: complex
    radius: float
    tone: Tone
    opacity: float


def floor_of(edges: list[Points]) -> QPainterPath:
    path = path_of(edges)
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path


class Sketch:
    """What an art function draws on. Carve first: the floor is fixed from the first time that anything reads it."""

    def __init__(self, rng: Random, exits: Sequence[complex], going: Going) -> None:
        self.rng = rng
        self.exits = exits
        self.going = going
        self.name = ""  # a landmark's, whose words choose what is drawn
        self.tint: tuple[Tone, float] = (Tone.LIT, 0.0)
        self.low: list[Layer | Glow] = []
        self.tall: list[Layer | Glow] = []
        self.layers = self.low
        self._carved: list[Points] = []
        self._ways: list[tuple[complex, Points]] = []
        self._standing: list[Points] = []
        self._taken: list[Disc] = []

    def carve(self, *spaces: Points) -> None:
        self._carved.extend(spaces)

    def leave(self, *pillars: Points) -> None:
        """Leaves pillars of rock standing in the carved floor."""
        self._standing.extend(pillars)

    def lead(self, out: complex, way: Points) -> None:
        """Adds a way that is carved only if side `out` is open. Nothing is placed on it, so the rest stays the same."""
        self._ways.append((out, way))

    @cached_property
    def edges(self) -> list[Points]:
        """The closed outlines of the floor, with no way out."""
        return self._outlined(self._carved, ())

    def edges_with(self, exits: Sequence[complex]) -> list[Points]:
        ways = [way for out, way in self._ways if out in exits]
        return self._outlined(self._carved + ways, exits) if exits else self.edges

    def _outlined(self, carved: list[Points], exits: Sequence[complex]) -> list[Points]:
        # Qt's union goes wrong where edges lie along each other, so each space is nudged its own way.
        spaces = [moved(space, polar(0.02 + n * 0.001, n * 137.5)) for n, space in enumerate(carved)]
        spaces += [band(out * 41, out * SIDE, WAY) for out in exits]
        path = path_of(space if area(space) > 0 else space[::-1] for space in spaces).simplified()
        if self._standing:
            path = path.subtracted(path_of(self._standing))
        # Slivers of rock between two spaces would be drawn as blots.
        return [edge for edge in outlines(path) if abs(area(edge)) > 14]

    @cached_property
    def floor(self) -> QPainterPath:
        return floor_of(self.edges)

    def on_floor(self, at: complex, margin: float = 0.0) -> bool:
        contains = self.floor.contains
        if not contains(QPointF(at.real, at.imag)):
            return False
        return margin < 1 or all(contains(point(at + step * margin)) for step in (1, -1, 1j, -1j))

    def take(self, at: complex, radius: float) -> None:
        """Reserves a circle of floor, so that nothing else is placed there."""
        self._taken.append(Disc(at, radius))

    def is_free(self, at: complex, radius: float) -> bool:
        for other, size in self._taken:  # noqa: SIM110 (`all` takes twice as long)
            if abs(at - other) < radius + size:
                return False
        return True

    def spots(self, count: int, radius: float, around: complex = 0, spread: float = 46) -> Points:
        """Finds and takes up to `count` free places on the floor, ordered from the back to the front."""
        found: Points = []
        random = self.rng.random
        for _ in range(count * 6 + 16):
            step = complex(2 * random() - 1, 2 * random() - 1)
            at = around + step * spread
            if (
                abs(step) < 1
                and reach(at) + radius < MOUTH - 1
                and self.is_free(at, radius)
                and self.on_floor(at, radius)
            ):
                found.append(at)
                self.take(at, radius)
                if len(found) == count:
                    break
        return sorted(found, key=lambda at: at.imag)

    def stand_up(self) -> None:
        """Switches to the tall layers: things that may overhang the foot of the wall, and so hide it."""
        self.layers = self.tall

    def fill(self, shapes: Iterable[Shape], tone: Tone, opacity: float = 1.0, from_px: float = 0) -> None:
        self.layers.append(Layer(path_of(shapes), tone, None, 0, opacity, from_px))

    def flood(self, shape: Points, tone: Tone, opacity: float = 1.0, line: Tone | None = None) -> None:
        """Fills as much of a shape as lies on the floor."""
        self.layers.append(Layer(path_of([shape]).intersected(self.floor), tone, line, PEN, opacity, 0))

    def lines(
        self,
        strokes: Iterable[Shape],
        weight: float = FINE,
        tone: Tone = Tone.LINE,
        opacity: float = 1.0,
        from_px: float = 0,
    ) -> None:
        self.layers.append(Layer(path_of(strokes, closed=False), None, tone, weight, opacity, from_px))

    def draw(
        self, shapes: Iterable[Shape], tone: Tone | None, height: float = 0, weight: float = PEN, from_px: float = 0
    ) -> None:
        """Draws filled and outlined shapes, which cast a shadow if they have a height."""
        path = path_of(shapes)
        self._shadow(path, height, from_px)
        self.layers.append(Layer(path, tone, Tone.LINE if weight else None, weight, 1.0, from_px))

    def wash(self, shapes: Iterable[Shape], tone: Tone, height: float = 0, weight: float = PEN) -> None:
        """Like `draw`, but the colour is thinned, as if it were brushed over stone."""
        path = path_of(shapes)
        self._shadow(path, height, 0)
        self.layers += [Layer(path, Tone.STONE, None, 0, 1.0, 0), Layer(path, tone, None, 0, _WASH, 0)]
        if weight:
            self.layers.append(Layer(path, None, Tone.LINE, weight, 1.0, 0))

    def _shadow(self, path: QPainterPath, height: float, from_px: float) -> None:
        if height:
            shadow = path.translated(height * 0.8, height)
            self.layers.append(Layer(shadow, Tone.SHADE, None, 0, 0.38, max(from_px, NEAR)))

    def glow(self, at: complex, radius: float, tone: Tone, opacity: float = 0.6) -> None:
        self.layers.append(Glow(at, radius, tone, opacity))
