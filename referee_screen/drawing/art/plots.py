"""The parts that landmarks and districts are built from, all seen from above and lit from the north-west."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from referee_screen.drawing.art import features
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    area,
    band,
    jitter,
    moved,
    polar,
    rect,
    ring,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone

SHADOWS = 0.6 + 0.8j  # the way that they fall
_STONES = (Tone.STONE, Tone.PALE, Tone.LIT, Tone.DUSK, Tone.VOID, Tone.WALL)


def closed(outline: Points) -> Points:
    return [*outline, outline[0]]


def along(line: Points, gap: float) -> list[tuple[complex, complex]]:
    """Points about `gap` apart on a line, each with the line's direction there."""
    found, ahead = [], gap / 2
    for start, end in pairwise(line):
        length, step = abs(end - start), unit(end - start)
        while ahead < length:
            found.append((start + step * ahead, step))
            ahead += gap
        ahead -= length
    return found


def sector(at: complex, inner: float, outer: float, start: float, end: float) -> Points:
    return arc(at, outer, outer, start, end) + arc(at, inner, inner, end, start)


class Plot:
    """Draws on a sketch through a turn, so that a plan composed upright can face any way. Shadows do not turn."""

    def __init__(self, sketch: Sketch, turn: complex = 1, tone: Tone = Tone.ROOF) -> None:
        self.sketch, self.rng = sketch, sketch.rng
        self.turn = turn  # it scales too
        self.tone = tone  # of roofs, and of whatever else sets the place apart

    def placed(self, shapes: Iterable[Shape]) -> list[Shape]:
        """The shapes on the sketch. All run clockwise, or they would cut holes where they overlap."""
        return [
            Disc(shape.at * self.turn, shape.radius * abs(self.turn))
            if isinstance(shape, Disc)
            else moved(shape if area(shape) >= 0 else shape[::-1], 0, self.turn)
            for shape in shapes
        ]

    def fill(self, shapes: Iterable[Shape], tone: Tone, opacity: float = 1.0, from_px: float = 0) -> None:
        self.sketch.fill(self.placed(shapes), tone, opacity, from_px)

    def lines(
        self,
        lines: Iterable[Shape],
        weight: float = FINE,
        tone: Tone = Tone.LINE,
        opacity: float = 1.0,
        from_px: float = 0,
    ) -> None:
        turned = (self.placed([line])[0] if isinstance(line, Disc) else moved(line, 0, self.turn) for line in lines)
        self.sketch.lines(turned, weight, tone, opacity, from_px)

    def detail(self, lines: Iterable[Shape], opacity: float = 0.7) -> None:
        """Fine lines, which are left out from afar."""
        self.lines(lines, opacity=opacity, from_px=NEAR)

    def draw(self, shapes: Iterable[Shape], tone: Tone, height: float = 0, weight: float = PEN) -> None:
        """Draws outlined shapes. A colour is only washed over stone, so that nothing outshines the caves around it."""
        placed = self.placed(shapes)
        if tone in _STONES:
            self.sketch.draw(placed, tone, height, weight)
        else:
            self.sketch.wash(placed, tone, height, weight)

    def solid(self, shapes: Sequence[Shape], tone: Tone, height: float = 0) -> None:
        """Draws overlapping shapes as one mass, with a line only round the whole."""
        self.draw(shapes, tone, height, 2 * PEN)
        self.draw(shapes, tone, 0, 0)

    def glow(self, at: complex, radius: float, tone: Tone = Tone.FLAME) -> None:
        self.sketch.glow(at * self.turn, radius, tone, 0.5)

    def slopes(self, facets: Iterable[tuple[Points, complex]]) -> None:
        """Shades each facet by the way that it faces."""
        turned = [(facet, (unit(faces) * unit(self.turn) / SHADOWS).real) for facet, faces in facets]
        self.fill([facet for facet, away in turned if away > 0.4], Tone.SHADE, 0.36)
        self.fill([facet for facet, away in turned if -0.4 < away <= 0.4], Tone.SHADE, 0.16)

    def roofs(self, ridges: Iterable[tuple[complex, complex]], width: float, tone: Tone | None = None) -> None:
        """Hipped roofs, each given by the middles of its two ends."""
        eaves, facets, hips, rafters = [], [], [], []
        for start, end in ridges:
            step = unit(end - start)
            a, b, c, d = outline = band(start, end, width)
            hip = step * min(width * 0.42, abs(end - start) / 2)
            left, right = start + hip, end - hip
            eaves.append(outline)
            facets += [([a, b, right, left], step * -1j), ([c, d, left, right], step * 1j)]
            facets += [([b, c, right], step), ([d, a, left], -step)]
            hips += [[a, left, right, b], [d, left], [c, right]]
            rafters += [[at - step * width * 0.5j, at + step * width * 0.5j] for at, _ in along([left, right], 1.7)]
        self.draw(eaves, tone or self.tone, 1.6)
        self.slopes(facets)
        self.lines(rafters, opacity=0.28, from_px=CLOSE)
        self.detail(hips, 0.9)

    def spires(self, places: Points, radius: float, sides: int = 8, tone: Tone | None = None) -> None:
        self.peaks([(at, ring(at, radius, sides, 180 / sides)) for at in places], tone or self.tone)

    def peaks(self, peaks: Sequence[tuple[complex, Points]], tone: Tone, height: float = 1.8) -> None:
        """Things that rise to a point, each given by its tip and its outline."""
        self.draw([outline for _, outline in peaks], tone, height)
        self.slopes(([tip, a, b], (b - a) * -1j) for tip, outline in peaks for a, b in pairwise(closed(outline)))
        self.detail([tip, corner] for tip, outline in peaks for corner in outline)

    def mounds(self, discs: Sequence[Disc], tone: Tone, height: float = 1.6) -> None:
        """Round things, with a crescent of shade and a gleam."""
        away = SHADOWS / unit(self.turn)
        crescent = arc(0, 1, 1, -100, 100)
        crescent = [*crescent, *(complex(at.real * 0.5 - 0.09, at.imag) for at in reversed(crescent))]
        self.draw(discs, tone, height)
        self.fill([moved(crescent, at, away * radius) for at, radius in discs], Tone.SHADE, 0.28)
        self.fill([Disc(at - away * radius * 0.4, radius * 0.34) for at, radius in discs], Tone.PALE, 0.35, NEAR)

    def domes(self, places: Points, radius: float, tone: Tone | None = None) -> None:
        self.draw([ring(at, radius * 1.17 + 0.4, 8, 22.5) for at in places], Tone.PALE, 2)
        self.mounds([Disc(at, radius) for at in places], tone or self.tone, 0)
        ribs = ring(0, radius, 8 if radius < 8 else 16)
        self.detail(([at + rib * 0.2, at + rib] for at in places for rib in ribs), 0.55)
        self.draw([Disc(at, radius * 0.2) for at in places], Tone.PALE, weight=FINE)

    def rampart(self, line: Points, width: float = 3.4) -> None:
        """A battlemented wall. Its outer face is on the left of the line."""
        self.solid([band(a - unit(b - a), b + unit(b - a), width) for a, b in pairwise(line)], Tone.PALE, 1.8)
        merlons = [rect(at - step * (width / 2 - 0.6) * 1j, 1.4, 1.2, step) for at, step in along(line, 2.7)]
        self.fill(merlons, Tone.LINE, 0.85, NEAR)

    def towers(self, places: Points, radius: float, sides: int = 16) -> None:
        """Flat-topped towers with battlements."""
        self.draw([ring(at, radius, sides, 180 / sides) for at in places], Tone.PALE, 2.2, PEN * 1.3)
        inside = [ring(at, radius - 1.7, sides, 180 / sides) for at in places]
        self.draw(inside, Tone.STONE, weight=FINE)
        gaps = (cut for outline in inside for cut in along(closed(outline), 2.3))
        self.lines(([at, at - step * 1.5j] for at, step in gaps), PEN, from_px=NEAR)

    def steps(self, start: complex, end: complex, width: float) -> None:
        self.draw([band(start, end, width)], Tone.PALE, weight=FINE)
        self.detail([at - step * width * 0.5j, at + step * width * 0.5j] for at, step in along([start, end], 1.4))

    def paving(self, start: complex, end: complex, width: float) -> None:
        self.fill([band(start, end, width)], Tone.PALE, 0.45)
        self.detail(features.flagstones(start, end, width, max(2, round(width / 3)), 3.6), 0.3)

    def columns(self, places: Iterable[complex], radius: float = 1.2) -> None:
        self.fill([Disc(at, radius) for at in places], Tone.WALL)

    def walls(self, lines: Iterable[Shape], weight: float = 1.6) -> None:
        """The walls of a building whose roof is cut away."""
        self.lines(lines, weight, Tone.WALL)

    def fountain(self, at: complex, radius: float) -> None:
        self.draw([Disc(at, radius)], Tone.PALE, 0.7)
        self.sketch.draw(self.placed([Disc(at, radius * 0.74)]), Tone.WATER, weight=FINE)
        self.fill([star(at, radius * 0.42, radius * 0.16, 6)], Tone.FOAM, from_px=NEAR)

    def fires(self, places: Points, radius: float = 1.6) -> None:
        for at in places:
            self.glow(at, radius * 4)
        self.draw([Disc(at, radius) for at in places], Tone.DUSK, 0.6)
        self.fill([star(at, radius * 0.85, radius * 0.45, 5) for at in places], Tone.FLAME)

    def trees(self, places: Points, size: float) -> None:
        crowns = [(at, self._crown(size * self.rng.uniform(0.8, 1.15))) for at in places]
        self.draw([moved(crown, at) for at, crown in crowns], Tone.MOSS, 1.4)
        lit = -SHADOWS / unit(self.turn) * size * 0.24
        self.fill([moved(crown, at + lit, 0.55) for at, crown in crowns], Tone.LEAF, 0.8, NEAR)

    def _crown(self, size: float) -> Points:
        start = self.rng.random() * 60
        swells = [(n * 60 + start, size * self.rng.uniform(0.9, 1.1)) for n in range(6)]
        bulges = ((0, 0.8), (13, 0.97), (30, 1.03), (47, 0.97))
        return [polar(radius * bulge, angle + turn) for angle, radius in swells for turn, bulge in bulges]

    def pipes(self, lines: Sequence[Points], width: float = 2.0, tone: Tone = Tone.STONE) -> None:
        self.lines(lines, width + BOLD)
        self.lines(lines, width, tone)

    def wheel(self, at: complex, radius: float, tone: Tone, *, toothed: bool = True) -> None:
        spin, teeth = self.rng.random() * 60, max(7, round(radius * 1.1))
        profile = ((-0.3, -1.1), (-0.17, 1.1), (0.17, 1.1), (0.3, -1.1))
        rim = [polar(radius + rise, spin + (n + share) * 360 / teeth) for n in range(teeth) for share, rise in profile]
        self.draw([moved(rim, at) if toothed else Disc(at, radius)], tone, 1.4)
        spokes = 4 if radius < 9 else self.rng.choice((5, 6, 8))
        starts = [spin + 360 * n / spokes for n in range(spokes)]
        gaps = [sector(at, radius * 0.32, radius * 0.72, start + 7, start + 360 / spokes - 7) for start in starts]
        self.draw(gaps, Tone.DUSK, weight=FINE)
        self.columns([at], radius * 0.11)

    def heaps(self, places: Points, size: float, tone: Tone = Tone.GOLD) -> None:
        """Heaps of coins, or of anything else that is small and round."""
        coins = [Disc(at + jitter(self.rng, size * 0.6), 0.95) for at in places for _ in range(round(size * 2.5))]
        self.sketch.draw(self.placed(coins), tone, weight=0)
        self.detail(coins[::2], 0.8)
