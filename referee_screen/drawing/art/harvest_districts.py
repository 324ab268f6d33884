"""The art of districts where something was gathered: glacier, salt, hives, springs, bones and oil."""

import math
from itertools import pairwise, product

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    blob,
    box,
    chunk,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ribbon,
    ring,
    spaced,
    tapering,
    unit,
    wander,
)
from referee_screen.drawing.base.style import Tone

_HEAP = [-1 + 0.45j, -0.12 - 0.95j, 0.12 - 0.95j, 1 + 0.45j, 0.5 + 0.68j, -0.5 + 0.68j]
_HEAP_FLANK = [0.1 - 0.93j, 1 + 0.45j, 0.5 + 0.68j, 0.2 + 0.68j]
_SKULL = [-3 - 4j, 1 - 8j, 8 - 8j, 13 - 4.6j, 24 - 3j, 26 + 0j, 25 + 1.6j, 8 + 2.4j, 2 + 5j, -3 + 3j]
_JAW = [1 + 4j, 7 + 5j, 22 + 9.4j, 21.5 + 12j, 6 + 10j, 1 + 7.6j]


def glacier(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.FOAM, 0.9)
    s.flood(blob(rng, 3j, 34, 0.1), Tone.DEEP, line=Tone.LINE)
    floes = [
        chunk(rng, polar(27, angle) + 3j + jitter(rng, 1.5), rng.uniform(2.8, 4.6)) for angle in range(20, 170, 23)
    ]
    s.draw([moved(floe, 1.2j) for floe in floes], Tone.WATER, weight=FINE)
    s.draw(floes, Tone.PALE, weight=FINE)
    s.stand_up()
    side = rng.choice((-1, 1))
    # From the back to the front: where each crag of ice stands, and how high.
    for x, y, height in ((-15, -2, 29), (17, 0, 25), (1, 8, 42), (-23, 12, 19), (23, 14, 16), (-7, 18, 15)):
        foot, size = complex(x * side, y), height * rng.uniform(0.92, 1.05)
        top, ledge = complex(rng.uniform(-0.1, 0.1), -1), complex(rng.uniform(0.02, 0.14), -0.5)
        lit = [0.1j, -0.48 + 0j, -0.4 - 0.46j, -0.27 - 0.52j, -0.2 - 0.88j, top]
        shaded = [top, 0.22 - 0.8j, 0.27 - 0.44j, 0.4 - 0.36j, 0.48 + 0j, 0.1j]
        s.draw([moved([*shaded, ledge], foot, size)], Tone.WATER)
        s.draw([moved([*lit, ledge], foot, size)], Tone.PALE)
        s.fill([moved([*lit, ledge], foot, size)], Tone.WATER, 0.18)
        s.lines([moved([-0.27 - 0.52j, -0.17 - 0.3j, -0.22 - 0.1j], foot, size)], PEN, Tone.WATER, from_px=NEAR)
    chain = [complex(x, 11 - x * x / 105) for x in range(-34, 35, 4)]
    links = list(pairwise(chain))
    s.lines((moved(arc(0, 3.1, 1.5), (a + b) / 2, unit(b - a)) for a, b in links[::2]), BOLD)
    s.lines(([a, b] for a, b in links[1::2]), BOLD * 1.4)
    s.draw([Disc(at * 1.05, 2.8) for at in (chain[0], chain[-1])], Tone.ASH, 1.2)


def salt(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.PALE, 0.9)
    ground.grit(s, 30)
    turn = polar(1, rng.choice((-1, 1)) * rng.uniform(8, 22))
    plots = [complex(x, y) * 15.5 * turn for x, y in product((-1.5, -0.5, 0.5, 1.5), repeat=2) if abs(x * y) < 2]
    rng.shuffle(plots)
    s.draw([rect(at, 15.5, 15.5, turn) for at in plots], Tone.PALE, 0.9)
    # Brine reddens as it dries.
    for n, (tone, opacity) in enumerate(((Tone.CLOTH, 0.3), (Tone.CLOTH, 0.6), (Tone.FUNGUS, 0.6))):
        s.fill([rect(at, 12.4, 12.4, turn) for at in plots[n::3]], tone, opacity)
    s.lines(([*rect(at, 12.4, 12.4, turn), at - (6.2 + 6.2j) * turn] for at in plots), opacity=0.7, from_px=NEAR)
    ground.ripples(s, [at + step for at in plots[5:] for step in (-1.4 - 2j, 1.4 + 2j)])
    rake = plots[4], turn * polar(1, 45 + 90 * rng.randrange(4))
    strokes = [[-9 + 0j, 3 + 0j], [3 - 3j, 3 + 3j], *([complex(3, y), complex(4.6, y)] for y in (-3, -1, 1, 3))]
    s.lines((moved(stroke, *rake) for stroke in strokes), PEN * 1.3, from_px=NEAR)
    heaps = [(at, rng.uniform(6.4, 7.6)) for at in plots[:4]]
    heaps += [(at * turn, 4.4) for at in ring(0, 31, 4, 45)]
    s.stand_up()
    s.draw([moved(_HEAP, at, size) for at, size in heaps], Tone.PALE, 0.8)
    s.fill([moved(_HEAP_FLANK, at, size) for at, size in heaps], Tone.CRYSTAL, 0.4)


def hives(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.WOOD, 0.7)
    degrees = rng.uniform(0, 60)
    lattice = ((q + polar(r, 60)) * polar(11.4, degrees) for q, r in product(range(-3, 4), repeat=2))
    cells = [at for at in lattice if abs(at) < 24 or (abs(at) < 35 and rng.random() < 0.75 and s.on_floor(at, 5))]
    rng.shuffle(cells)
    s.draw([ring(at, 6.6, 6, degrees + 30) for at in cells], Tone.FLAME, 1.4)
    for some, tone in ((cells[:4], Tone.WOOD), (cells[4:9], Tone.PALE), (cells[9:], Tone.GOLD)):
        s.draw([ring(at, 4.9, 6, degrees + 30) for at in some], tone, weight=FINE)
    s.lines((arc(at, 3, 3, 190, 260) for at in cells[9:]), PEN, Tone.PALE, from_px=NEAR)
    s.stand_up()
    queen = jitter(rng, 4), polar(1.25, rng.uniform(-50, 50))
    _bees(s, [queen, *((at, polar(0.45, rng.random() * 360)) for at in ring(0, 30, 3, rng.random() * 120))])


def _bees(s: Sketch, bees: list[tuple[complex, complex]]) -> None:
    """Draws each bee at its place, turned and scaled by its second number."""

    def on_each(*parts: Points) -> list[Points]:
        return [moved(part, at, turn) for at, turn in bees for part in parts]

    s.lines(on_each(*pair([0.8 - 9j, 2 - 12j, 4 - 13j]), *pair([2 - 4j, 5.6 - 6.4j, 6 - 9j])), PEN * 1.4, Tone.WALL)
    s.draw(on_each(arc(5j, 4.8, 7.4)), Tone.FLAME, 1.2)
    stripes = (mirrored([complex(top, y), complex(low, y + 2)]) for y, top, low in ((1.4, 4.2, 4.7), (5.4, 4.8, 4.5)))
    tail = mirrored([3.8 + 9.4j, 2.2 + 11.6j, 15j])
    s.fill(on_each(*stripes, tail, arc(-3j, 3.8, 3.8), arc(-8j, 2.7, 2.3)), Tone.WALL)
    s.draw(on_each(*pair(moved(arc(6.4, 6.4, 2.9), 2.4 - 3.4j, polar(1, 20)))), Tone.PALE)


def springs(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.PALE, 0.6)
    ground.grit(s, 30)
    turn = polar(1, rng.random() * 360)
    places = ((-11 + 0j, 22), (20 - 13j, 12.5), (19 + 16j, 10))
    pools = [(at * turn, blob(rng, 0, size, 0.17)) for at, size in places]
    for at, shore in pools:
        s.flood(moved(shore, at, 1.24), Tone.ROOF, 0.55)
    for size, tone in ((1.0, Tone.LAVA), (0.85, Tone.FLAME), (0.7, Tone.LEAF), (0.58, Tone.WATER), (0.33, Tone.DEEP)):
        s.fill([moved(shore, at, size) for at, shore in pools], tone)
    s.lines((moved([*shore, shore[0]], at) for at, shore in pools), PEN)
    s.lines((Disc(at + jitter(rng, 4), 0.8) for at, _ in pools for _ in range(3)), FINE, Tone.FOAM, from_px=CLOSE)
    for at, size in places:
        s.take(at * turn, size + 1)
    ground.stones(s, s.spots(9, 2.2), 2.2)
    s.stand_up()
    wisp = [complex(2 * math.sin(n * 0.7), -n * 1.6) for n in range(13)]
    plumes = [(pools[0][0] + x, 1.05 - abs(x) / 40) for x in (-7, 0, 7)] + [(at, 0.65) for at, _ in pools[1:]]
    s.draw([moved(ribbon(wisp, tapering(rng, 13, 3.4, 0)), at, size) for at, size in plumes], Tone.PALE, weight=FINE)


def bones(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.CLOTH, 0.7)
    ground.grit(s, 40)
    turn, faces_left = polar(1, rng.uniform(-20, 20)), rng.random() < 0.5

    def laid(*parts: Points) -> list[Points]:
        return [moved(pair(part)[faces_left], 0, turn) for part in parts]

    # The beast lies curled, with its tail under its chin.
    spine = [polar(20 + min(n, 8) * 0.9 + max(0, n - 8) * 0.3, -78 - n * 12.5) for n in range(21)]
    joints = [(a, unit(b - a), abs(b - a)) for a, b in pairwise(spine)]
    ribs = [
        ribbon(moved(half, at + step * gap / 2, -1j * step * length), (2.5, 2.6, 2.2, 1.6, 0.4))
        for (at, step, gap), length in zip(joints[3:11], (11, 15, 17, 18, 18, 16, 13, 9), strict=True)
        for half in ([0j, 0.3 - 0.04j, 0.6 + 0j, 0.82 + 0.08j, 1 + 0.2j], spaced(0, -0.55 + 0.1j, 5))
    ]
    s.draw(laid(*ribs), Tone.PALE, 1)
    vertebrae = (rect(at + step * gap / 2, gap - 0.7, 5.6 - n * 0.21, step) for n, (at, step, gap) in enumerate(joints))
    s.draw(laid(*vertebrae), Tone.PALE, 0.8)

    def on_the_neck(*parts: Points) -> list[Points]:
        return laid(*(moved(part, spine[0] + 1j, polar(1.2, 28)) for part in parts))

    upper = ([complex(x, 1.4), complex(x + 2.6, 1.4), complex(x + 1.2, 5.2)] for x in (11, 14.5, 18, 21.5))
    horn = [0.5 - 6j, -4 - 9j, -8 - 14j, -1 - 11.4j, 5 - 7j]
    s.draw(on_the_neck(_JAW, horn, *upper), Tone.PALE, 0.8)
    s.draw(on_the_neck(_SKULL), Tone.PALE, 1)
    s.fill(on_the_neck(arc(6 - 3j, 3, 2.5), arc(21.5 - 1.2j, 1.5, 0.8)), Tone.VOID)
    for at in (*laid(spine)[0], *on_the_neck(_SKULL, _JAW)[0]):
        s.take(at, 7)
    s.take(0, 30)
    ground.stones(s, s.spots(8, 1.8), 1.7)


def oil(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.MOSS, 0.4)
    ground.grit(s, 30)
    side = rng.choice((-1, 1))
    wells = [(complex(-22 * side, 3) + jitter(rng, 2), 24.0), (complex(4 * side, 17) + jitter(rng, 2), 42.0)]
    slicks = [(wells[1][0] + 1j, 17.0), (wells[0][0], 10.0), (complex(25 * side, -9) + jitter(rng, 2), 8.0)]
    s.fill([blob(rng, at, size, 0.24) for at, size in slicks], Tone.VOID)
    for step, tone in ((-0.2 + 0.42j, Tone.FUNGUS), (0.12 + 0.6j, Tone.WATER)):
        sheens = (wander(rng, at + (step - 0.4) * size, at + (step + 0.4) * size, 1.2, 0, 1.2) for at, size in slicks)
        s.fill([ribbon(sheen, tapering(rng, len(sheen), 1.5, 0)) for sheen in sheens], tone, from_px=NEAR)
    for at, size in (*slicks, *((at - up * height, height * 0.25) for at, height in wells for up in (0.6j, 1j))):
        s.take(at, size)
    drums = s.spots(6, 3.8, 4j, 36)
    s.draw([rect(at, 4.4, 5.6) for at in drums], Tone.GOLD, 1)
    s.lines(([at + complex(-2.2, y), at + complex(2.2, y)] for at in drums for y in (-1, 1)), from_px=NEAR)
    s.stand_up()
    for at, height in wells:
        _derrick(s, at, height)
    top = wells[1][0] - 44j
    flame = [0j, 3.4 - 1.6j, 4.4 - 5j, 2.6 - 8.6j, 1.6 - 6.6j, -0.4 - 13j, -2 - 8j, -4.2 - 5j, -3.4 - 1.6j]
    s.glow(top - 5j, 15, Tone.FLAME, 0.7)
    s.draw([moved(flame, top)], Tone.LAVA)
    s.fill([moved(flame, top - 0.6j, 0.55)], Tone.FLAME)


def _derrick(s: Sketch, foot: complex, height: float) -> None:
    leg = [0.25 + 0j, 0.19 - 0.3j, 0.14 - 0.56j, 0.095 - 0.8j, 0.06 - 1j]
    braces = [[low, -high.conjugate()] for low, high in pairwise(leg)]
    timbers = [moved(half, foot, height) for one in (leg, *braces) for half in pair(one)]
    s.lines(timbers, 0.9 + height / 30)
    s.lines(timbers, height / 30, Tone.GOLD)
    decks = (box(-0.31, -0.02, 0.31, 0.05), box(-0.12, -1.04, 0.12, -0.98), band(-0.19 - 0.56j, 0.19 - 0.56j, 0.04))
    s.draw([moved(deck, foot, height) for deck in decks], Tone.WOOD)
