"""The art of natural districts: mushrooms, lake, crystals, chasm, lava and webs."""

import math
from itertools import pairwise

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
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

_CAP = [*arc(-0.2j, 1, 0.82, 180, 360), *arc(-0.2j, 1, 0.22, 0, 180)[1:-1]]
_STALK = mirrored([0.17 - 0.1j, 0.16 + 0.4j, 0.28 + 0.92j, 0.12 + 1j])
_SPOTS = ((-0.48 - 0.42j, 0.14), (0.02 - 0.72j, 0.12), (0.5 - 0.4j, 0.15), (0.02 - 0.28j, 0.09))


def mushrooms(s: Sketch) -> None:
    ground.great_cave(s)
    s.tint = (Tone.MOSS, 0.45)
    ground.grit(s, 40)
    s.stand_up()
    grove = ring(jitter(s.rng, 2) - 2j, 22, 4, s.rng.random() * 90)
    for at in grove:
        s.take(at + 1j, 10.5)
    grown = [(13, Tone.FUNGUS, grove), (7.5, Tone.ROOF, s.spots(7, 5, -2j, 38)), (4, Tone.WATER, s.spots(18, 2.9))]
    shadows = (moved(arc(0.25 + 0.92j, 0.75, 0.24), at, size) for size, _, places in grown for at in places)
    s.fill(shadows, Tone.SHADE, 0.3, NEAR)
    for size, tone, places in reversed(grown):
        leaning = [(at, polar(size * s.rng.uniform(0.88, 1.1), s.rng.uniform(-13, 13))) for at in places]
        s.draw([moved(_STALK, at, turn) for at, turn in leaning], Tone.PALE)
        s.draw([moved(_CAP, at, turn) for at, turn in leaning], tone)
        if size > 5:
            s.fill(
                [Disc(at + spot * turn, radius * size) for at, turn in leaning for spot, radius in _SPOTS],
                Tone.PALE,
                0.9,
            )


def lake(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    ground.grit(s, 40)
    shore = blob(rng, 0, 33, 0.2)
    s.flood(shore, Tone.WATER, line=Tone.LINE)
    s.fill([moved(shore, 0, 0.8)], Tone.DEEP, 0.5)
    s.fill([moved(shore, 0, 0.56)], Tone.DEEP, 0.8)
    s.lines([moved([*shore, shore[0]], 0, 0.92)], FINE, Tone.FOAM, 0.6, NEAR)
    landing = rng.choice(OUTWARDS)
    island = -landing * 10 + jitter(rng, 5)
    s.draw([blob(rng, island, 6.5, 0.3, 0.4)], Tone.LIT)
    ground.stalagmites(s, [island - 1.6 - 0.6j, island + 2 + 0.6j])
    s.take(island, 8)
    ground.bridge(s, landing * 37, landing * 19, 4.4)
    boat = landing * (17 + 8j)
    s.draw([moved(mirrored([-5.5j, 1.7 - 2.6j, 2.1 + 1j, 1.3 + 4.4j]), boat, landing * polar(1, 75))], Tone.WOOD)
    s.take(boat, 5)
    ground.ripples(s, s.spots(11, 3.6, 0, 25))


def crystals(s: Sketch) -> None:
    rng = s.rng
    s.carve(ground.contained(s, [at + jitter(rng, 3) for at in star(0, 49, 40, 11, rng.random() * 30)]))
    for out in OUTWARDS:
        ground.tunnel(s, out, out * 20, 15, 1)
    s.tint = (Tone.DEEP, 0.65)
    heart = jitter(rng, 5)
    s.take(heart, 17)
    clusters = [(heart + 12j, 31.0), *((at + 5j, rng.uniform(12, 17)) for at in s.spots(7, 7))]
    ground.grit(s, 40)
    s.glow(heart, 30, Tone.FOAM, 0.55)
    s.stand_up()
    for lean, scale in (((-62, 62), 0.55), ((-30, 29), 0.8), ((0,), 1.0)):
        shards = [
            (at, polar(size * scale * rng.uniform(0.85, 1.1), angle + rng.uniform(-7, 7)))
            for at, size in clusters
            for angle in lean
        ]
        s.draw([moved(mirrored([-1j, 0.15 - 0.76j, 0.09 + 0j]), at, turn) for at, turn in shards], Tone.CRYSTAL)
        s.fill(
            [moved([-0.97j, -0.13 - 0.76j, -0.07 - 0.02j, -0.02j, 0.01 - 0.72j], at, turn) for at, turn in shards],
            Tone.PALE,
            0.65,
        )
    ground.stones(s, [at + step * size for at, size in clusters for step in (-0.12, 0.12, 0.04j)], 2.0)
    s.fill([star(at, 2.6, 0.6, 4) for at in s.spots(8, 2.2)], Tone.PALE, from_px=NEAR)


def chasm(s: Sketch) -> None:
    ground.great_cave(s)
    s.tint = (Tone.STONE, 0.5)
    ground.grit(s)
    # It runs from corner to corner, so that it swallows no way in.
    along = polar(1, 60 * s.rng.randrange(3))
    spine = ground.fissure(s, along * -50, along * 50, 31)
    middle = spine[len(spine) // 2 + s.rng.randint(-2, 2)]
    ground.bridge(s, middle - along * 20j, middle + along * 20j, 6, Tone.PALE)
    ground.cracks(s, s.spots(4, 4))
    ground.stalagmites(s, s.spots(5, 2.6))
    ground.stones(s, s.spots(7, 1.8), 1.6)


def lava(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.ASH, 0.8)
    along = polar(1, 60 * rng.randrange(3))
    swing = rng.choice((-1, 1)) * rng.uniform(10, 14)
    river = [along * complex(x, swing * math.sin(x / 13) * math.cos(x / 34)) for x in range(-52, 53, 3)]
    widths = [rng.uniform(-1, 1) + 8 + 17 * math.exp(-(((n - 17) / 7) ** 2)) for n in range(len(river))]
    s.glow(0, 46, Tone.LAVA, 0.5)
    s.flood(ribbon(river, (width + rng.uniform(2, 5) for width in widths)), Tone.LINE)
    s.flood(ribbon(river, widths), Tone.LAVA)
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
    ground.cracks(s, s.spots(6, 4))
    ground.stones(s, s.spots(9, 2), 1.9)


def webs(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.ASH, 0.95)
    heart = jitter(rng, 6)
    threads = []
    ends = [_to_wall(s, heart, polar(1, n * 360 / 11 + rng.uniform(-8, 8))) for n in range(11)]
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
    facing = polar(1, rng.uniform(-40, 40))
    legs = (
        [1 - 2j, 4.5 - 7j, 3.6 - 13j],
        [1 - 1.5j, 7.5 - 4.6j, 11 - 8.6j],
        [1 - 1j, 8 + 0.5j, 12 + 5j],
        [1 + 0j, 6.4 + 5j, 6.6 + 12j],
    )
    s.lines((moved(leg, heart, facing) for right in legs for leg in pair(right)), BOLD * 1.2, Tone.WALL)
    s.fill([moved(arc(4j, 3.9, 5.2), heart, facing), Disc(heart - 2.4j * facing, 2.7)], Tone.WALL)
    s.fill([moved([-1.5 + 1.8j, 1.5 + 1.8j, -1.5 + 6.4j, 1.5 + 6.4j], heart, facing)], Tone.CLOTH)


def _to_wall(s: Sketch, start: complex, step: complex) -> complex:
    at = start + unit(step) * 24
    while abs(at) < 43 and s.on_floor(at):
        at += step
    return at
