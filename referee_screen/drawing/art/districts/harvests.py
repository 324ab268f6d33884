"""The art of districts where something was gathered: glacier, salt, hives, springs, bones and oil."""

from itertools import pairwise, product

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import facing
from referee_screen.drawing.art.plots import Plot, along, closed
from referee_screen.drawing.art.sketch import FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    blob,
    chunk,
    jitter,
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

_SKULL = [-3 - 4j, 1 - 8j, 8 - 8j, 13 - 4.6j, 24 - 3j, 26 + 0j, 25 + 1.6j, 8 + 2.4j, 2 + 5j, -3 + 3j]
_JAW = [1 + 4j, 7 + 5j, 22 + 9.4j, 21.5 + 12j, 6 + 10j, 1 + 7.6j]


def glacier(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.FOAM, 0.3)
    p, wide = facing(s), rng.uniform(30, 42)
    s.flood(blob(rng, 22j * p.turn, 21, 0.15), Tone.WATER, 0.85, Tone.LINE)
    spine = wander(rng, -52j, rng.uniform(10, 20) * 1j, 7, 0, 4)
    widths = [wide * min(1, 0.3 + (len(spine) - 1 - n) / 5) + rng.uniform(-2, 2) for n in range(len(spine))]
    tongue = moved(ribbon(spine, widths), 0, p.turn)
    s.flood(moved(tongue, 1.4 + 1.8j), Tone.SHADE, 0.35)
    s.flood(tongue, Tone.PALE, line=Tone.LINE)
    s.flood(moved(ribbon(spine, (width * 0.6 for width in widths)), 0, p.turn), Tone.WATER, 0.25)
    cracks = [
        wander(rng, at - width * rng.uniform(0.1, 0.45), at + width * rng.uniform(0.1, 0.45), 2.5, 0.7)
        for at, width in zip(spine[4:-1], widths[4:], strict=False)
    ]
    p.fill([ribbon(crack, tapering(rng, len(crack), 1.7)) for crack in cracks], Tone.DEEP, 0.8)
    p.draw(
        [chunk(rng, polar(rng.uniform(28, 33), angle), rng.uniform(2, 3.6)) for angle in range(60, 125, 15)],
        Tone.PALE,
        0.6,
        FINE,
    )
    for y in (-17, 1):
        chain = [complex(x, y + 5 - x * x / 170) for x in range(-30, 31, 3)]
        p.detail(moved(arc(0, 1.9, 1), at, step) for at, step in along(chain, 5))
        p.lines([chain], PEN * 1.3)
        p.mounds([Disc(chain[0], 2.6), Disc(chain[-1], 2.6)], Tone.DUSK)


def salt(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.PALE, 0.6)
    features.grit(s, 30)
    p, wide, high, bond = facing(s), rng.uniform(13, 20), rng.uniform(10.5, 14), rng.choice((0, 0.5))
    plots = [
        complex((x + y % 2 * bond) * wide, y * high) + jitter(rng, 0.2) for x, y in product(range(-3, 4), repeat=2)
    ]
    plots = [at for at in plots if abs(complex(abs(at.real) + wide / 2, abs(at.imag) + high / 2)) < 41]
    rng.shuffle(plots)
    dry, wet = plots[:3], plots[3:]
    p.draw([rect(at, wide, high) for at in wet], Tone.PALE, 0.7)
    # Brine reddens as it dries.
    for n, (tone, opacity) in enumerate(((Tone.CLOTH, 0.25), (Tone.WATER, 0.5), (Tone.CLOTH, 0.5))):
        p.fill([rect(at, wide - 2.8, high - 2.8) for at in wet[n::3]], tone, opacity)
    p.detail(closed(rect(at, wide - 2.8, high - 2.8)) for at in wet)
    features.ripples(s, [at * p.turn for at in wet[1::3]])
    p.peaks([(at, blob(rng, at, high * 0.45, 0.1)[::2]) for at in dry], Tone.PALE)


def hives(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.WOOD, 0.4)
    features.grit(s, 30)
    size, degrees = rng.uniform(3.6, 4.8), rng.uniform(0, 60)
    combs = [Disc(polar(rng.uniform(17, 30), degrees * 6 + n * 105), rng.uniform(14, 22)) for n in range(3)]
    lattice = ((q + polar(r, 60)) * polar(size * 1.73, degrees) for q, r in product(range(-7, 8), repeat=2))
    cells = [at for at in lattice if abs(at) < 41 and any(abs(at - heart) < far for heart, far in combs)]
    cells = [at for at in cells if s.on_floor(at, size * 0.7)]
    rng.shuffle(cells)
    p = Plot(s)
    p.draw([blob(rng, heart * 0.4, 6, 0.3) for heart, _ in combs], Tone.GOLD, weight=FINE)
    p.draw([ring(at, size, 6, degrees + 30) for at in cells], Tone.FLAME, 1.4, FINE)
    for some, tone in ((cells[::5], Tone.DUSK), (cells[1::5], Tone.PALE), (cells[2::5] + cells[3::5], Tone.WOOD)):
        p.fill([ring(at, size * 0.7, 6, degrees + 30) for at in some], tone, 0.75)
    bees = [(jitter(rng, 24), polar(1, rng.random() * 360)) for _ in range(6)]
    s.draw([moved(wing, at, turn) for at, turn in bees for wing in pair(arc(1.7, 1.6, 0.8))], Tone.PALE, 0, FINE, NEAR)
    p.fill([moved(arc(0.5j, 0.9, 2), at, turn) for at, turn in bees], Tone.LINE, from_px=NEAR)


def springs(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.PALE, 0.4)
    features.grit(s, 30)
    sizes = (rng.uniform(14, 20), rng.uniform(9, 12), 8, 6, 5, 4)
    pools = [(at, blob(rng, 0, size, 0.2)) for size in sizes for at in s.spots(1, size + 1, 0, 44 - size)]
    # Each pool has built itself terraces of sinter.
    for size, tone in ((1.5, Tone.ROOF), (1.24, Tone.PALE)):
        for at, shore in pools:
            s.flood(moved(shore, at, size), tone, 0.45, Tone.DUSK)
    s.wash([moved(shore, at) for at, shore in pools], Tone.GOLD)
    for size, tone, opacity in ((0.84, Tone.WATER, 0.85), (0.45, Tone.DEEP, 0.7)):
        s.fill([moved(shore, at, size) for at, shore in pools], tone, opacity)
    s.lines((Disc(at, far) for at, _ in pools[:3] for far in (1.2, 3)), FINE, Tone.FOAM, from_px=NEAR)
    features.stones(s, s.spots(9, 2), 2)


def bones(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.DUSK, 0.55)
    features.grit(s, 40)
    turn, faces_left = polar(rng.uniform(0.85, 1), rng.random() * 360), rng.random() < 0.5

    def laid(*parts: Points) -> list[Points]:
        return [moved(pair(part)[faces_left], 0, turn) for part in parts]

    # The beast lies curled, with its tail under its chin.
    curl = rng.uniform(9.5, 13)
    spine = [polar(20 + min(n, 8) * 0.9 + max(0, n - 8) * 0.3, -78 - n * curl) for n in range(21)]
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
    features.stones(s, s.spots(8, 1.8), 1.7)


def oil(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.MOSS, 0.25)
    features.grit(s, 30)
    p, wells = facing(s), s.spots(rng.randint(2, 4), 10, 0, 28)
    slicks = [(at + jitter(rng, 5), rng.uniform(10, 14)) for at in wells]
    for at, size in slicks:
        s.flood(blob(rng, at, size, 0.3), Tone.VOID, 0.8)
    sheens = (arc(at, size * 0.72, size * 0.72, start := rng.random() * 360, start + 70) for at, size in slicks)
    s.lines(sheens, PEN, Tone.FUNGUS, from_px=NEAR)
    wells, tanks = ([at / p.turn for at in places] for places in (wells, s.spots(2, 6.5)))
    p.pipes([[tank, complex(tank.real, at.imag), at] for tank, at in zip(tanks, wells, strict=False)], 1.1)
    p.mounds([Disc(at, 6) for at in tanks], Tone.ASH)
    # A derrick from above: squares within squares, braced from corner to corner.
    frames = [closed(rect(at, side, side)) for at in wells for side in (13, 7.5)]
    frames += [[at - corner, at + corner] for at in wells for corner in (7.5 + 7.5j, 7.5 - 7.5j)]
    p.pipes(frames, 0.9, Tone.LIT)
    p.draw([rect(at, 4, 4) for at in wells], Tone.WOOD)
    p.fires(wells[:1], 2)
    s.wash([Disc(at, 1.7) for at in s.spots(9, 1.9)], Tone.WOOD, 0.8, FINE)
