"""The art of natural districts: mushrooms, lake, crystals, chasm, lava and webs."""

import math
from itertools import pairwise

from referee_screen.drawing.art import features
from referee_screen.drawing.art.plots import Plot
from referee_screen.drawing.art.sketch import CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Disc,
    arc,
    blob,
    chunk,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    ribbon,
    ring,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone


def mushrooms(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.MOSS, 0.35)
    features.grit(s, 40)
    s.stand_up()
    p, tones = Plot(s), rng.sample((Tone.ROOF, Tone.WATER, Tone.PALE, Tone.GOLD), 2)
    sizes = ((rng.uniform(9.5, 13), rng.randint(2, 4)), (6, 9), (3, 22))
    groves = [[Disc(at, size * rng.uniform(0.85, 1.1)) for at in s.spots(count, size * 0.8)] for size, count in sizes]
    for caps, tone in zip(reversed(groves), (*tones, Tone.FUNGUS), strict=True):
        p.mounds(caps, tone, max((cap.radius for cap in caps), default=0) / 4)
    gills = ([at + out * size * 0.84, at + out * size] for at, size in groves[0] for out in ring(0, 1, 26))
    p.detail(gills, 0.5)
    spots = (
        (at + polar(size * 0.24 * n**0.5, n * 137.5), size) for at, size in groves[0] + groves[1] for n in range(1, 8)
    )
    p.fill([Disc(at, size * rng.uniform(0.05, 0.11)) for at, size in spots], Tone.PALE, 0.85, NEAR)


def lake(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    features.grit(s, 40)
    shore = blob(rng, 0, 33, 0.2)
    s.flood(shore, Tone.WATER, line=Tone.LINE)
    s.fill([moved(shore, 0, 0.8)], Tone.DEEP, 0.5)
    s.fill([moved(shore, 0, 0.56)], Tone.DEEP, 0.8)
    s.lines([moved([*shore, shore[0]], 0, 0.92)], FINE, Tone.FOAM, 0.6, NEAR)
    landing = rng.choice(OUTWARDS)
    island = -landing * 10 + jitter(rng, 5)
    s.draw([blob(rng, island, 6.5, 0.3, 0.4)], Tone.LIT)
    features.stalagmites(s, [island - 1.6 - 0.6j, island + 2 + 0.6j])
    s.take(island, 8)
    features.bridge(s, landing * 37, landing * 19, 4.4)
    boat = landing * (17 + 8j)
    s.draw([moved(mirrored([-5.5j, 1.7 - 2.6j, 2.1 + 1j, 1.3 + 4.4j]), boat, landing * polar(1, 75))], Tone.WOOD)
    s.take(boat, 5)
    features.ripples(s, s.spots(11, 3.6, 0, 25))


def crystals(s: Sketch) -> None:
    rng = s.rng
    s.carve(features.contained(s, [at + jitter(rng, 3) for at in star(0, 49, 40, 11, rng.random() * 30)]))
    for out in OUTWARDS:
        features.tunnel(s, out, out * 20, 15, 1)
    s.tint = (Tone.ASH, 0.5)
    features.grit(s, 40)
    sizes = ((rng.uniform(16, 22), 1), (13, 3), (8, 6))
    clusters = [Disc(at, size) for size, count in sizes for at in s.spots(count, size * 0.8, 0, 46 - size)]
    p = Plot(s)
    for at, size in clusters[:2]:
        p.glow(at, size * 1.3, Tone.FOAM)
    p.draw([chunk(rng, at, size * 0.45) for at, size in clusters], Tone.DUSK)
    # Each cluster is a sheaf of prisms that lean one way, with the longest on top.
    flank = [0j, -0.1j, 0.98 - 0.15j, 1.25 + 0j]
    prism = [*flank[1:], 0.98 + 0.15j, 0.1j]
    leans = [polar(1, rng.random() * 360) for _ in clusters]
    for share, angles in ((0.55, (-105, 170, 95)), (0.8, (-42, 38)), (1.1, (0,))):
        prisms = [
            (at - lean * size * 0.3, lean * polar(size * share * rng.uniform(0.8, 1.1), angle + rng.uniform(-12, 12)))
            for (at, size), lean in zip(clusters, leans, strict=True)
            for angle in angles
        ]
        p.draw([moved(prism, at, turn) for at, turn in prisms], Tone.CRYSTAL, 1.2, FINE * 1.3)
        p.fill([moved(flank, at, turn) for at, turn in prisms], Tone.PALE, 0.5)


def chasm(s: Sketch) -> None:
    features.great_cave(s)
    s.tint = (Tone.STONE, 0.5)
    features.grit(s)
    # It runs from corner to corner, so that it swallows no way in.
    along = polar(1, 60 * s.rng.randrange(3))
    spine = features.fissure(s, along * -50, along * 50, 31)
    middle = spine[len(spine) // 2 + s.rng.randint(-2, 2)]
    features.bridge(s, middle - along * 20j, middle + along * 20j, 6, Tone.PALE)
    features.cracks(s, s.spots(4, 4))
    features.stalagmites(s, s.spots(5, 2.6))
    features.stones(s, s.spots(7, 1.8), 1.6)


def lava(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.ASH, 0.8)
    along = polar(1, 60 * rng.randrange(3))
    swing = rng.choice((-1, 1)) * rng.uniform(10, 14)
    river = [along * complex(x, swing * math.sin(x / 13) * math.cos(x / 34)) for x in range(-52, 53, 3)]
    widths = [rng.uniform(-1, 1) + 8 + 17 * math.exp(-(((n - 17) / 7) ** 2)) for n in range(len(river))]
    s.glow(0, 46, Tone.LAVA, 0.5)
    s.flood(ribbon(river, (width + rng.uniform(2, 5) for width in widths)), Tone.LINE)
    s.flood(ribbon(river, widths), Tone.LAVA, 0.8)
    s.glow(0, 20, Tone.FLAME, 0.75)
    currents = (ribbon(river, (width * share for width in widths)) for share in (0.15, 0.6))
    runs = [edge[n : n + 5] for edge in currents for n in range(4, len(edge) - 8, 6)]
    s.lines((run for run in runs if all(map(s.on_floor, run))), PEN, Tone.FLAME)
    s.draw(
        [chunk(rng, river[n] + jitter(rng, widths[n] * 0.3), widths[n] * 0.13) for n in range(8, 28, 2)],
        Tone.ASH,
        weight=FINE,
    )
    for at, width in zip(river[::2], widths[::2], strict=True):
        s.take(at, width / 2 + 2)
    vents = s.spots(3, 5)
    s.draw([blob(rng, at, 4.6, 0.2, 0.4) for at in vents], Tone.DUSK, 1)
    s.draw([blob(rng, at, 2.4, 0.2) for at in vents], Tone.LAVA)
    s.fill([Disc(at, 1) for at in vents], Tone.FLAME)
    features.cracks(s, s.spots(6, 4))
    features.stones(s, s.spots(9, 2), 1.9)


def webs(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.ASH, 0.7)
    heart, spokes = jitter(rng, 11), rng.randint(8, 13)
    threads = []
    ends = [_to_wall(s, heart, polar(1, n * 360 / spokes + rng.uniform(-8, 8))) for n in range(spokes)]
    threads += [[heart, end] for end in ends]
    for share in (0.24, 0.38, 0.52, 0.66, 0.8):
        for one, other in pairwise([*ends, ends[0]]):
            if share < 0.6 or rng.random() > 0.15:
                a, b = (one - heart) * share, (other - heart) * share
                threads.append(moved([a, (a * 0.7 + b * 0.3) * 0.93, (a * 0.3 + b * 0.7) * 0.93, b], heart))
    s.lines(threads, PEN, Tone.FOAM, 0.95)
    s.take(heart, 16)
    cocoons = [(at, polar(1, rng.random() * 180)) for at in s.spots(4, 4.5)]
    s.draw([moved(arc(0, 4.2, 2), at, turn) for at, turn in cocoons], Tone.PALE, 0.8)
    s.lines(
        (moved([x - 1.7j, x + 0.9 + 1.7j], at, turn) for at, turn in cocoons for x in (-2.2, -0.5, 1.2)), from_px=CLOSE
    )
    turn = polar(rng.uniform(0.55, 0.75), rng.random() * 360)
    legs = (
        [1 - 2j, 4.5 - 7j, 3.6 - 13j],
        [1 - 1.5j, 7.5 - 4.6j, 11 - 8.6j],
        [1 - 1j, 8 + 0.5j, 12 + 5j],
        [1 + 0j, 6.4 + 5j, 6.6 + 12j],
    )
    s.lines((moved(leg, heart, turn) for right in legs for leg in pair(right)), PEN * 1.4, Tone.WALL)
    s.fill([moved(arc(4j, 3.9, 5.2), heart, turn), Disc(heart - 2.4j * turn, 1.8)], Tone.WALL)
    s.fill([moved([-1.5 + 1.8j, 1.5 + 1.8j, -1.5 + 6.4j, 1.5 + 6.4j], heart, turn)], Tone.CLOTH)


def _to_wall(s: Sketch, start: complex, step: complex) -> complex:
    at = start + unit(step) * 16
    while abs(at) < 43 and s.on_floor(at):
        at += step
    return at
