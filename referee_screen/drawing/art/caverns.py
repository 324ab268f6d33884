"""The art of caverns, solid rock and the borehole."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Disc,
    blob,
    chunk,
    hachures,
    jitter,
    polar,
    reach,
    ring,
    unit,
    wander,
)
from referee_screen.drawing.base.style import Tone
from referee_screen.hexes.terms import Going


def cavern(s: Sketch) -> None:
    rng = s.rng
    heart = jitter(rng, 7)
    s.carve(features.contained(s, blob(rng, heart, rng.uniform(24, 31), 0.26, 1.1)))
    start = rng.random() * 360
    lobes = [polar(rng.uniform(26, 35), start + n * 100 + rng.uniform(-22, 22)) for n in range(rng.randint(3, 4))]
    for lobe in lobes:
        s.carve(features.contained(s, blob(rng, lobe, rng.uniform(12, 18), 0.25, 1.0)))
        s.carve(blob(rng, (lobe * 1.3 + heart * 0.7) / 2, 10, 0.2, 0.8))
    s.carve(blob(rng, 0, 21, 0.08, 0.8))
    for out in OUTWARDS:
        features.tunnel(s, out, out * 11, rng.uniform(13.5, 17), 3)
    if s.going is not Going.DIFFICULT:
        for n in range(rng.choice((1, 1, 2, 3))):
            s.leave(blob(rng, heart + polar(rng.uniform(12, 17), start + 50 + n * 125), rng.uniform(3, 5.6), 0.3, 0.5))
    features.grit(s)
    if s.going is Going.DIFFICULT:
        _broken_floor(s, heart)
    else:
        if rng.random() < 0.55:
            for at in s.spots(1, 5.5, 0, 33):
                s.take(at, 11)
                features.pool(s, at, rng.uniform(8.5, 12))
        _ledges(s, heart, lobes[:2])
    for lobe in lobes[1:]:
        features.stalagmites(s, s.spots(rng.randint(2, 4), 2.6, lobe, 10))
    features.cracks(s, s.spots(2, 4))
    features.stones(s, s.spots(4, 2.4), 2.2, 0)
    features.stones(s, s.spots(9, 1.2), 1.1, CLOSE)


def _ledges(s: Sketch, heart: complex, lobes: list[complex]) -> None:
    strokes = []
    for lobe in lobes:
        out = unit(lobe - heart)
        for step in (-7, -2):
            at = lobe + out * step
            edge = [
                p
                for p in wander(s.rng, at - out * 11j, at + out * 11j, 3.5, 0.5, 2.6)
                if s.on_floor(p) and s.is_free(p, 1)
            ]
            if len(edge) > 3 and abs(edge[0] - edge[-1]) < 3.2 * len(edge):
                strokes += [edge, *hachures(s.rng, edge, 2.2)]
    s.lines(strokes, opacity=0.75, from_px=NEAR)


def _broken_floor(s: Sketch, heart: complex) -> None:
    along = polar(1, s.rng.random() * 360)
    spine = features.fissure(s, heart - along * 33, heart + along * 33, 12)
    middle = spine[len(spine) // 2]
    features.bridge(s, middle - along * 9j, middle + along * 9j, 4)
    features.rubble(s, s.spots(3, 6))


def borehole(s: Sketch) -> None:
    rim, turns, start = 37.0, 3.1, s.rng.randrange(6) * 60 + 30
    features.great_hall(s, ring(0, 45.5, 60, 3))
    s.lines(
        [Disc(0, 41.3), *([at * 37, at * (41.3 if n % 2 else 45.5)] for n, at in enumerate(ring(0, 1, 72)))],
        opacity=0.35,
        from_px=NEAR,
    )

    def radius(degrees: float) -> float:
        return float(rim * 0.68 ** (max(degrees, 0) / 360))

    def edge(degrees: float) -> complex:
        return polar(radius(degrees), start + degrees)

    end = round(360 * turns)
    # Each layer of shade covers all that lies deeper, so the ramp darkens as it winds down.
    for begin in range(0, end - 200, 45):
        s.fill([[edge(degrees) for degrees in range(begin, begin + 361, 9)]], Tone.SHADE, 0.1)
    s.lines(
        ([edge(degrees), edge(degrees + 360)] for degrees in range(0, end - 360, 9)), FINE, opacity=0.75, from_px=NEAR
    )
    s.lines([[edge(degrees) * 0.955 for degrees in range(0, end, 6)]], 2.4, Tone.SHADE, 0.4)
    s.lines([[edge(degrees) for degrees in range(0, end, 6)]], BOLD, Tone.WALL)
    s.lines([[edge(degrees) * 1.04 for degrees in range(360, end - 200, 6)]], PEN, Tone.LIT, 0.45, NEAR)
    s.glow(0, 30, Tone.VOID, 0.95)
    s.fill([Disc(0, 9)], Tone.VOID)
    s.draw([Disc(at, 2.5) for at in ring(0, 41.3, 6)], Tone.STONE, 0.8)
    for at in ring(0, 41.3, 6):
        s.glow(at, 9, Tone.FLAME, 0.5)
    s.fill([Disc(at, 1.3) for at in ring(0, 41.3, 6)], Tone.FLAME)


def rock(s: Sketch) -> None:
    rng = s.rng
    along = polar(1, rng.uniform(-35, 35))
    bed = wander(rng, -58 + 0j, 58 + 0j, 12, 0.5, 4)
    strata = []
    for depth in range(-45, 46, 5):
        run: list[complex] = []
        for base in bed:
            at = (base + 1j * depth + jitter(rng, 0.6)) * along
            if reach(at) < 49 and rng.random() > 0.14:
                run.append(at)
            else:
                strata.append(run)
                run = []
    s.lines((run for run in strata if len(run) > 1), PEN, Tone.HATCH, 0.8)
    s.lines(
        ([*(stone := chunk(rng, jitter(rng, 30), 1.7)), stone[0]] for _ in range(9)), FINE, Tone.HATCH, from_px=NEAR
    )
    # A way that the referee leads into solid rock stops short.
    for out in s.exits:
        s.carve(blob(rng, out * 37.5, 7, 0.1, 0.6))
