"""The things that many kinds of hex share: caves, halls, paving, pools, rubble and cracks."""

import math
from collections.abc import Iterable

from referee_screen.drawing.art.sketch import CLOSE, FINE, MOUTH, NEAR, WAY, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Disc,
    Points,
    band,
    banks,
    blob,
    chunk,
    hachures,
    jitter,
    moved,
    polar,
    reach,
    ribbon,
    spaced,
    tapering,
    unit,
    wander,
)
from referee_screen.drawing.base.style import Tone


def contained(s: Sketch, points: Points) -> Points:
    """Pulls an outline back from the hex's edge, without flattening it there."""
    kept = []
    for at in points:
        if (out := reach(at)) > 39:
            at *= (39 + (MOUTH - 39) * math.tanh((out - 39) / 7) - s.rng.random() * 1.6) / out
        kept.append(at)
    return kept


def tunnel(s: Sketch, out: complex, end: complex, width: float, sway: float = 6) -> None:
    """Adds a natural tunnel from a side. It has the standard width at the side, and changes width further in."""
    spine = [out * 44.5, out * 42, *wander(s.rng, out * 39, end, sway, 0.7)]
    widths = (WAY - 0.3 + min(1, n / 4) * (width - WAY + s.rng.uniform(-2, 2)) for n in range(len(spine)))
    s.lead(out, ribbon(spine, widths))


def great_cave(s: Sketch) -> None:
    """A chamber that fills the hex, with grottoes biting into its corners."""
    rng = s.rng
    s.carve(contained(s, blob(rng, 0, 40.5, 0.1, 1.4)))
    for angle in rng.sample(range(0, 360, 60), 4):
        s.carve(
            contained(
                s, blob(rng, polar(rng.uniform(35, 41), angle + rng.uniform(-14, 14)), rng.uniform(9, 13), 0.25, 1.1)
            )
        )
    for out in OUTWARDS:
        tunnel(s, out, out * 22, 17, 1)


def great_hall(s: Sketch, outline: Points) -> None:
    s.carve(outline)
    for out in OUTWARDS:
        s.lead(out, band(out * 28, out * 43, WAY))


def grit(s: Sketch, count: int = 60) -> None:
    """Specks and pebbles, thickest at the foot of the walls."""
    rng = s.rng
    edge = [at for outline in s.edges for at in outline if reach(at) < MOUTH]
    places = [at for _ in range(count * 2) if s.on_floor(at := rng.choice(edge) + jitter(rng, rng.choice((4, 5, 12))))]
    s.lines(
        ([at, at + polar(0.55, rng.random() * 360)] for at in places if reach(at) < MOUTH),
        FINE * 1.3,
        opacity=0.75,
        from_px=CLOSE,
    )


def stones(s: Sketch, places: Iterable[complex], size: float, from_px: float = NEAR) -> None:
    s.draw([chunk(s.rng, at, size * s.rng.uniform(0.6, 1.2)) for at in places], Tone.STONE, 0, FINE, from_px)


def rubble(s: Sketch, heaps: Iterable[complex], size: float = 7) -> None:
    rng = s.rng
    heaps = list(heaps)
    s.fill([blob(rng, at, size * 0.85, 0.25, 0.5) for at in heaps], Tone.SHADE, 0.4)
    small = [at + polar(size * rng.uniform(0.6, 1.25), rng.random() * 360) for at in heaps for _ in range(14)]
    stones(s, [at for at in small if reach(at) < MOUTH and s.on_floor(at)], 1.2)
    large = [
        chunk(rng, at + polar(size * 0.55, 72 * n + at.real * 9), size * rng.uniform(0.26, 0.4))
        for at in heaps
        for n in range(5)
    ]
    s.draw(large, Tone.STONE)
    s.draw([chunk(rng, at + jitter(rng, 1), size * 0.42) for at in heaps], Tone.PALE, 0.8)


def stalagmites(s: Sketch, places: Points) -> None:
    cones, flanks = [], []
    for at in places:
        scale = s.rng.uniform(0.75, 1.25)
        tip = complex(s.rng.uniform(-0.4, 0.4), -4.6)
        cones.append(moved([-2.1 + 1.8j, -1 - 0.4j, tip, 1 - 0.4j, 2.1 + 1.8j, 2.4j], at, scale))
        flanks.append(moved([tip, 1 - 0.4j, 2.1 + 1.8j, 0.3 + 2.3j], at, scale))
    s.draw(cones, Tone.PALE)
    s.fill(flanks, Tone.SHADE, 0.5)


def ripples(s: Sketch, places: Iterable[complex]) -> None:
    wave = [-2.6 + 0j, -1.7 + 0.5j, -0.8 + 0.5j, -0.2j, 0.8 + 0.5j, 1.7 + 0.5j, 2.6 + 0j]
    s.lines((moved(wave, at) for at in places), FINE, Tone.FOAM, 0.9, NEAR)


def pool(s: Sketch, at: complex, radius: float) -> None:
    shore = blob(s.rng, 0, radius, 0.24)
    s.flood(moved(shore, at), Tone.WATER, line=Tone.LINE)
    s.flood(moved(shore, at, 0.62), Tone.DEEP, 0.7)
    ripples(s, (at - 1.5 - 1.6j, at + 1.5 + 1.6j))


def cracks(s: Sketch, places: Points) -> None:
    strokes = []
    for at in places:
        step = polar(5, s.rng.random() * 360)
        line = wander(s.rng, at - step, at + step, 1, 0.9, 2)
        strokes += [line, wander(s.rng, line[2], line[2] + step * (0.4 + 0.6j), 0.5, 0.4)]
    s.lines(strokes, opacity=0.6, from_px=NEAR)


def fissure(s: Sketch, start: complex, end: complex, width: float) -> Points:
    """Draws a bottomless crack, and returns its centre line."""
    spine = wander(s.rng, start, end, 7, 1.5)
    widths = tapering(s.rng, len(spine), width)
    left, right = banks(spine, widths)
    s.draw([left + right[::-1]], Tone.DUSK)
    s.fill([ribbon(spine, (size * s.rng.uniform(0.5, 0.8) for size in widths))], Tone.VOID)
    s.lines(hachures(s.rng, left[1:-1], width * 0.3) + hachures(s.rng, right[-2:0:-1], width * 0.3), from_px=NEAR)
    for at, size in zip(spine[::2], widths[::2], strict=True):
        s.take(at, size / 2 + 1)
    return spine


def bridge(s: Sketch, start: complex, end: complex, width: float = 5, tone: Tone = Tone.WOOD) -> None:
    across = unit(end - start) * 0.5j * width
    s.draw([band(start, end, width)], tone, 0.8)
    s.lines(([at - across, at + across] for at in spaced(start, end, round(abs(end - start) / 1.7))), from_px=NEAR)
    s.draw([Disc(at + side, 0.9) for at in (start, end) for side in (across, -across)], Tone.PALE, from_px=NEAR)
    s.take(start, width)
    s.take(end, width)


def flagstones(start: complex, end: complex, width: float, courses: int, length: float = 4.5) -> list[Points]:
    """The joints of a paved strip, laid in a running bond."""
    along = unit(end - start)
    across = along * 1j * width / courses
    corner, span = start - across * courses / 2, abs(end - start)
    joints = [[corner + across * n, corner + across * n + along * span] for n in range(1, courses)]
    for course in range(courses):
        for n in range(round(span / length)):
            at = corner + across * course + along * length * (n + 0.25 + course % 2 / 2)
            joints.append([at, at + across])
    return joints


def tiled(s: Sketch, size: float = 6) -> None:
    """Flagstones all over the floor, with a few joints worn away."""
    corners = (complex(x + y % 2 / 2, y * 0.75) * size for y in range(-9, 10) for x in range(-8, 8))
    joints = ([at - size * 0.75j, at, at + size] for at in corners if abs(at) < 46 and s.rng.random() > 0.15)
    s.lines((joint for joint in joints if all(map(s.on_floor, joint))), opacity=0.25, from_px=NEAR)


def pillars(s: Sketch, places: Iterable[complex], radius: float = 1.3) -> None:
    s.fill([Disc(at, radius) for at in places], Tone.WALL)


def ruin(s: Sketch) -> None:
    """Adds rubble to show difficult going, for a terrain whose own art does not show it."""
    rubble(s, [out * 33 for out in s.exits[:3] or s.rng.sample(OUTWARDS, 3)])
