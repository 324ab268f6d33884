"""The art of rivers and chasms, and of the bridges that carry ways over them."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from referee_screen.drawing.art import features
from referee_screen.drawing.art.courses.routes import CourseRoute, heading_at_end
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    banks,
    blob,
    hachures,
    moved,
    polar,
    reach,
    rect,
    ribbon,
    spaced,
    unit,
)
from referee_screen.drawing.base.style import Tone

RIVER = 10.0  # its width where it crosses a side
CHASM = 9.0

_CULVERT = 44.5  # from here out to a closed side, a river is under the rock
_SHORE = 31.0  # of a lake


class Strip(NamedTuple):
    line: Points
    widths: list[float]

    def edges(self, share: float = 1.0, grown: float = 0.0) -> tuple[Points, Points]:
        return banks(self.line, (width * share + grown for width in self.widths))

    def outline(self, share: float = 1.0, grown: float = 0.0) -> Points:
        return ribbon(self.line, (width * share + grown for width in self.widths))

    def part(self, points: list[int]) -> "Strip":
        """The stretch with these points, and the one after, so that stretches meet."""
        return Strip(*(whole[points[0] : points[-1] + 2] for whole in self))  # type: ignore[arg-type]


def _swelling(s: Sketch, route: CourseRoute, width: float, swell: float, rough: float) -> Strip:
    """A strip that has the standard width at each side, and varies in between."""
    phase, widths = s.rng.random() * math.tau, []
    for step, at in enumerate(route.line):
        freedom = min(1, max(0, 47 - reach(at)) / 10)
        widths.append(width + freedom * (swell * (1 + 0.9 * math.sin(phase + step / 3)) + s.rng.uniform(-rough, rough)))
    return Strip(route.line, widths)


def river(
    s: Sketch, routes: list[CourseRoute], open_sides: tuple[bool, ...], *, is_source: bool, buried: bool
) -> list[Strip]:
    """Draws a river, and returns the stretches that are in the open. If it is `buried`, there are none."""
    shown: list[Strip] = []
    hidden: list[Strip] = []
    mouths: dict[int, tuple[complex, complex]] = {}
    for route in routes:
        strip, (line, first, last) = _swelling(s, route, RIVER, 1.2, 0.35), route
        inside = [step for step, at in enumerate(line) if reach(at) < _CULVERT] or [len(line) // 2]
        begin = 0 if open_sides[first] else inside[0]
        end = len(line) if last is None or open_sides[last] else inside[-1]
        for is_shown, points in groupby(range(len(line)), lambda step: begin <= step < end and not buried):  # noqa: B023
            if len((part := strip.part(list(points))).line) > 1:
                (shown if is_shown else hidden).append(part)
        if begin and not buried:
            mouths[first] = line[begin], unit(line[begin - 1] - line[begin])
        if last is not None and end < len(line) - 1 and not buried:
            mouths[last] = line[end], unit(line[end + 1] - line[end])
    _under_the_rock(s, hidden)
    ends = [route.line for route in routes if route.last is None]
    _water(s, shown, [blob(s.rng, line[-1], 8, 0.14) for line in ends])
    for line in ends:
        (_spring if is_source else _sink)(s, line[-1], heading_at_end(line))
    _culverts(s, list(mouths.values()))
    return shown


def inflow(s: Sketch, routes: list[CourseRoute], open_sides: tuple[bool, ...]) -> None:
    """Draws a river that runs into a lake, or out of it."""
    for line, side, _ in routes:
        line = [*line, *spaced(line[-1], unit(line[-1]) * 21, 8)[1:]]
        strip, begin = Strip(line, [RIVER * math.sqrt(min(1, max(0, abs(at) - 21) / 9)) for at in line]), 0
        if not open_sides[side]:
            begin = next(step for step, at in enumerate(line) if reach(at) < _CULVERT)
            _under_the_rock(s, [strip.part(list(range(begin)))])
        ashore = [step for step in range(begin, len(line)) if abs(line[step]) > _SHORE]
        s.fill([strip.part(ashore).outline(grown=2)], Tone.WALL)
        s.fill([strip.part(list(range(begin, len(line)))).outline()], Tone.WATER)
        s.fill([strip.part(list(range(begin, len(line)))).outline(0.45)], Tone.DEEP, 0.55)
        if begin:
            _culverts(s, [(line[begin], unit(line[begin - 1] - line[begin]))])


def _under_the_rock(s: Sketch, strips: list[Strip]) -> None:
    """The mapmaker's sign for what is hidden: faint, between broken lines."""
    s.fill((strip.outline() for strip in strips), Tone.WATER, 0.6)
    edges = [edge for strip in strips for edge in strip.edges()]
    dashes = (spaced(edge[n], edge[n + 1], 6)[1:5:3] for edge in edges for n in range(len(edge) - 1))
    s.lines(dashes, PEN * 1.3, Tone.WALL)


def _water(s: Sketch, strips: list[Strip], pools: list[Points]) -> None:
    # Every bank is drawn before any water, so that branches run together.
    for strip in strips:
        s.fill([strip.outline(grown=2.2)], Tone.WALL)
    s.lines(([*pool, pool[0]] for pool in pools), 2.2, Tone.WALL)
    for shape in (*(strip.outline() for strip in strips), *pools):
        s.fill([shape], Tone.WATER)
    s.fill((strip.outline(0.45) for strip in strips), Tone.DEEP, 0.55)
    s.lines(_currents(s, strips), FINE * 1.3, Tone.FOAM, 0.9, NEAR)


def _currents(s: Sketch, strips: list[Strip]) -> Iterator[Points]:
    for strip in strips:
        for edge in (*strip.edges(0.64), strip.line):
            step = s.rng.randrange(4)
            while step < len(edge) - 2:
                yield edge[step : step + s.rng.randint(3, 5)]
                step += s.rng.randint(6, 10)


def _culverts(s: Sketch, mouths: list[tuple[complex, complex]]) -> None:
    """A low arch with bars, at each place and facing that way."""
    s.fill((moved(arc(0, 4, RIVER / 2, 90, 270), at, out) for at, out in mouths), Tone.VOID, 0.85)
    bars = (moved([complex(-3.4, y), complex(0, y)], at, out) for at, out in mouths for y in (-2.6, 0, 2.6))
    s.lines(bars, PEN, Tone.PALE, 0.9, NEAR)
    s.fill((rect(at + out * 0.6, 2.4, RIVER + 5, out) for at, out in mouths), Tone.WALL)


def _spring(s: Sketch, at: complex, heading: complex) -> None:
    s.lines([Disc(at, 1.2), Disc(at, 3.1), Disc(at, 5.2)], PEN, Tone.FOAM)
    features.stones(s, [at + heading * polar(8.2, degrees) for degrees in (-85, -42, 0, 42, 85)], 2.6, 0)


def _sink(s: Sketch, at: complex, heading: complex) -> None:
    s.fill([Disc(at, 5.4)], Tone.DEEP)
    s.fill([Disc(at, 3)], Tone.VOID)
    whirl = [polar(6.6 - step * 0.5, step * 22) for step in range(9)]
    s.lines((moved(whirl, at, heading * polar(1, degrees)) for degrees in (0, 120, 240)), PEN, Tone.FOAM)


def chasm(s: Sketch, routes: list[CourseRoute], *, narrow: bool) -> list[Strip]:
    strips = []
    for route in routes:
        line, widths = _swelling(s, route, CHASM, 1 if narrow else 5.5, 3)
        line = [at + (polar(s.rng.random(), s.rng.random() * 360) if reach(at) < 45 else 0) for at in line]
        if route.last is None:  # it closes to a crack
            widths = [width * min(1, (len(line) - 1 - step) / (len(line) - 2)) for step, width in enumerate(widths)]
            features.cracks(s, [line[-1]])
        strips.append(Strip(line, widths))
    for strip in strips:
        s.fill([strip.outline(grown=1.9)], Tone.WALL)
    for strip in strips:
        s.fill([strip.outline()], Tone.DUSK)
    # The cliff that faces the light is paler, which is what makes it look deep.
    for strip in strips:
        for rim, foot in zip(strip.edges(), strip.edges(0.3), strict=True):
            if sum(((lower - upper) / (0.6 + 0.8j)).real for upper, lower in zip(rim, foot, strict=True)) < 0:
                s.fill([rim + foot[::-1]], Tone.STONE, 0.8)
    s.fill((strip.outline(0.72) for strip in strips), Tone.VOID, 0.4)
    cliffs = (edge for strip in strips for left, right in [strip.edges()] for edge in (left[1:-1], right[-2:0:-1]))
    s.lines((stroke for edge in cliffs for stroke in hachures(s.rng, edge, 3.6)), from_px=NEAR)
    for strip in strips:
        s.fill([ribbon(strip.line, (width * s.rng.uniform(0.36, 0.56) for width in strip.widths))], Tone.VOID)
    return strips


def bridges(s: Sketch, strips: list[Strip], broad: Points) -> None:
    """A bridge wherever the straight way from an exit to the middle of the hex meets one of the strips.

    Those on the `broad` ways have room for a road or rails.
    """
    spans = []
    for out in s.exits:
        half = 7.4 if out in broad else 4
        edges = (at / out for strip in strips for edge in (strip.line, *strip.edges()) for at in edge)
        met = [at.real for at in edges if at.real > 0 and abs(at.imag) < half - 0.4]
        if len(met) > 1.4 * half:
            spans.append((out * (min(met) - 2.2), out * min(max(met) + 2.2, 49), out * 1j * half))
    s.draw([band(start, end, 2 * abs(across)) for start, end, across in spans], Tone.WOOD, 1.1)
    planks = (
        [at - across, at + across]
        for start, end, across in spans
        for at in spaced(start, end, round(abs(end - start) / 1.9))
    )
    s.lines(planks, opacity=0.7, from_px=NEAR)
    rails = [[start + across * y, end + across * y] for start, end, across in spans for y in (-1, 1)]
    s.lines(rails, BOLD, Tone.WALL)
    s.draw([Disc(at, 1.1) for rail in rails for at in rail], Tone.PALE, weight=FINE, from_px=CLOSE)
