"""The plans of vaults."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import SHADOWS, closed, sector
from referee_screen.drawing.art.sketch import BOLD, FINE, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    band,
    blob,
    hachures,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import Tone


def vault(s: Sketch) -> None:
    build(
        s,
        {
            _sunken: "sinking sunken",
            _wards: "locksmiths lock",
            _strongrooms: "pledge",
            _bins: "reserve granary",
            _jars: "standards",
            _dial: "years",
            _keyhole: "withdrawn key",
            _hatch: "depository curse",
        },
    )


def _chests(p: Grounds, places: Points) -> None:
    chests = [(at, polar(1, p.rng.uniform(-20, 20))) for at in places]
    p.draw([rect(at, 5, 3.4, turn) for at, turn in chests], Tone.WOOD, 0.8)
    p.detail(moved([x - 1.7j, x + 1.7j], at, turn) for at, turn in chests for x in (-1.3, 1.3))


def _wards(p: Grounds) -> None:
    p.hollow(ring(0, 43, 8, 22.5))
    step = p.rng.choice((1, 2, 3))
    for n, half in enumerate((27, 19.5, 12)):
        turn = 1j ** (n * step)
        wall = moved(mirrored([complex(3.5, half), complex(half, half), complex(half, -half)]), 0, turn)
        p.fill([wall], Tone.SHADE, 0.1)
        p.walls([wall], 2.6)
        p.wheel(half * 1j * turn, 4.6, p.tone)
    p.heaps([0j, -4 + 3j, 4 - 3j], 5)


def _strongrooms(p: Grounds) -> None:
    rows = p.rng.choice((3, 4))
    cells = [complex(side * 17.5, y.real) for side in (-1, 1) for y in spaced(-21, 21, rows)]
    high = 42 / (rows - 1)
    p.turn *= 0.85
    p.clear(rect(0, 54, 48 + high))
    p.draw([band(-28j, 30j, 6)], p.tone, weight=FINE)
    room = mirrored([2.4 + 9j, complex(high / 2, 9), complex(high / 2, -9)])
    p.walls((moved(room, at, 1j if at.real > 0 else -1j) for at in cells), 2)
    p.rng.shuffle(cells)
    p.heaps(cells[::2], 6)
    _chests(p, [at + step for at in cells[1::2] for step in (-3 - 2.4j, 3 + 2.4j)])
    p.wheel(32j, 7, Tone.PALE, toothed=False)


def _bins(p: Grounds) -> None:
    p.clear(ring(0, 35, 6))
    p.draw([ring(0, 32, 6)], Tone.STONE, 2)
    p.walls([closed(ring(0, 32, 6))], 3)
    bins = [0j, *ring(0, 18.5, 6)]
    p.rng.shuffle(bins)
    p.domes(bins[:4], 6)
    p.draw([Disc(at, 7) for at in bins[4:]], Tone.PALE, 1)
    p.draw([Disc(at, 5.4) for at in bins[4:]], Tone.LEAF, weight=FINE)
    p.draw([rect(27.7j, 13, 7)], Tone.PALE, 1.2)


def _jars(p: Grounds) -> None:
    p.clear(star(0, 37, 24, 3))
    p.draw([star(0, 35, 22, 3), star(0, 32.4, 20, 3)], Tone.STONE, 0.8, FINE)
    places = ring(0, 16, 3, -90)
    p.walls([closed(places)], 1)
    p.draw([Disc(at, 11) for at in places], Tone.DUSK, 1.4)
    p.mounds([Disc(at, 9) for at in places], Tone.WATER, 0)
    p.draw([ring(at, 3.8, sides) for at, sides in zip(places, (3, 4, 12), strict=True)], Tone.GOLD, 0.6)


def _dial(p: Grounds) -> None:
    outs = ring(0, 1, 12)
    p.hollow(ring(0, 33, 24), *(rect(out * 35, 14, 9.5, out) for out in outs))
    _chests(p, [out * 37 for out in outs])
    p.draw([sector(0, 19, 25, start + 2, start + 28) for start in range(15, 375, 30)], p.tone, 0.6, FINE)
    p.columns(ring(0, 29, 12, 15))
    p.detail([Disc(0, 12), *([out * 7, out * 19] for out in outs)], 0.5)
    p.sketch.fill([moved([-4j, 27 + 0j, 4j], 0, SHADOWS)], Tone.SHADE, 0.4)
    p.spires([0j], 7, 4, Tone.GOLD)


def _keyhole(p: Grounds) -> None:
    p.hollow(ring(-16j, 25, 24), mirrored([10 + 0j, 22 + 34j]))
    for y in (12, 20, 28):
        p.walls(pair([complex(4, y), complex(9 + y * 0.35, y)]), 2.2)
    p.draw([rect(y * 1j, 8, 2) for y in (12, 20, 28)], p.tone)
    p.columns(ring(-16j, 20, 14))
    p.draw([Disc(-16j, 15), Disc(-16j, 13)], Tone.PALE, 0.8, FINE)
    p.glow(-16j, 22, Tone.FUNGUS)
    p.spires([-16j], 9, 6, Tone.FUNGUS)


def _hatch(p: Grounds) -> None:
    bolts = p.rng.choice((5, 6, 8))
    p.clear(ring(0, 33, 2 * bolts))
    p.draw([ring(0, 28, 2 * bolts)], Tone.DUSK, 1.4)
    p.draw([Disc(0, 22)], p.tone, 1, BOLD)
    p.draw([band(out * 12, out * 31, 4) for out in ring(0, 1, bolts)], Tone.PALE, 0.8)
    p.columns(ring(0, 18.5, bolts, 180 / bolts), 0.9)
    p.wheel(0, 12, Tone.STONE, toothed=False)


def _sunken(p: Grounds) -> None:
    p.clear(blob(p.rng, 0, 32, 0.08))
    for radius in (31, 26, 21):
        edge = blob(p.rng, 0, radius, 0.08, 1)
        p.fill([edge], Tone.SHADE, 0.22)
        p.detail([closed(edge), *hachures(p.rng, closed(edge), 2.4)])
    p.draw([rect(0, 29, 29)], Tone.PALE, 2, BOLD)
    p.spires([0j], 16, 4)
    p.towers(ring(0, 19, 4, 45), 4.6, 4)
    features.bridge(p.sketch, 13j * p.turn, 35j * p.turn, 4)
    p.heaps([-21 + 3j, 20 - 6j], 4)
