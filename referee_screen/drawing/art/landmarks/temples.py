"""The plans of temples, and of landmarks of no known kind. Each faces down the page until it is turned."""

from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import SHADOWS, along, closed, sector
from referee_screen.drawing.art.sketch import FINE, NEAR, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    band,
    bevelled,
    blob,
    box,
    mirrored,
    moved,
    polar,
    rect,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import Tone


def temple(s: Sketch) -> None:
    build(
        s,
        {
            _minster: "minster cathedral",
            _basilica: "lady chapel",
            _rotunda: "bell rotunda",
            _domes: "canaries domes",
            _cloister: "almshouse abbey",
            _peristyle: "level",
            _ziggurat: "cut ziggurat pyramid",
            _circle: "betrothal stones circle",
        },
    )


def landmark(s: Sketch) -> None:
    """The fallback for a landmark with no picture of its own: some sort of monument."""
    build(s, {_circle: "stones circle", _ziggurat: "ziggurat pyramid tomb", _obelisk: "obelisk needle pillar spire"})


def _minster(p: Grounds) -> None:
    arm, cross, nave = p.rng.uniform(20, 27), p.rng.uniform(-12, -3), p.rng.uniform(11, 14)
    p.clear(mirrored([10 - 35j, complex(arm + 3, cross - 10), complex(arm + 3, cross + 10), 15 + 33j]))
    p.draw([rect(complex(0, y), nave + 15, 1.8) for y in range(round(cross) + 11, 24, 5)], Tone.PALE, 1)
    p.steps(27j, 35j, 9)
    p.spires([-25j + polar(7.5, angle) for angle in (-150, -90, -30)], 4)
    p.roofs([(-22j, 27j)], nave + 8, Tone.STONE)
    p.roofs([(-31j, 29j)], nave)
    p.roofs([(complex(-arm, cross), complex(arm, cross))], nave)
    p.spires([-8.5 + 26j, 8.5 + 26j], 6.4, 4)
    if p.rng.random() < 0.5:
        p.domes([cross * 1j], 8.5)
    else:
        p.towers([cross * 1j], 11.5, 4)
        p.spires([cross * 1j], 7)


def _basilica(p: Grounds) -> None:
    half, arm = p.rng.uniform(13, 16), p.rng.uniform(23, 28)
    apses = [ring(at, 11, 16) for at in (-30j, -arm - 10j, arm - 10j)]
    p.hollow(box(-half, -28, half, 36), box(-arm, -21, arm, 1), *apses)
    p.draw([band(-14j, 35j, 4.6)], p.tone, weight=FINE)
    p.fill([rect(complex(x, y), 5, 1.2) for x in (-6, 6) for y in range(4, 32, 3)], Tone.WOOD, from_px=NEAR)
    p.columns([complex(side * (half - 3.6), y) for side in (-1, 1) for y in range(2, 35, 6)], 1.4)
    p.columns(
        [at + polar(7.6, angle + turn) for at, turn in ((-arm - 10j, 180), (arm - 10j, 0)) for angle in (-60, 0, 60)]
    )
    p.draw([Disc(-10j, 9)], Tone.PALE, weight=FINE)
    p.draw([star(-10j, 8.4, 3.4, 8)], p.tone, weight=FINE)
    p.steps(-21j, -26j, 16)
    p.draw([rect(-31j, 10, 5)], Tone.PALE, 1.2)
    p.fires([-arm - 10j, arm - 10j], 2.2)


def _rotunda(p: Grounds) -> None:
    radius, porches = p.rng.uniform(16, 20), p.rng.choice((1, 2, 3, 4))
    p.clear(ring(0, 34, 16))
    p.draw([Disc(0, radius + 12), Disc(0, radius + 10.4)], Tone.PALE, 0.8, FINE)
    p.columns(ring(0, radius + 7.4, 24), 1.3)
    p.roofs(((out * 12, out * 35) for out in ring(0, 1, porches, 90)), 12, Tone.STONE)
    p.domes([0j], radius)
    p.detail([Disc(0, radius * 0.55), Disc(0, radius * 0.85)])


def _domes(p: Grounds) -> None:
    gap = p.rng.uniform(16, 18)
    p.clear(bevelled(0, 2 * gap + 22, 2 * gap + 22, 6))
    p.draw([rect(0, 2 * gap + 14, 2 * gap + 14)], Tone.STONE, 2)
    p.domes(ring(0, gap * 1.414, 4, 45), 5)
    p.domes(ring(0, gap + 2, 4), 6.8)
    p.domes([0j], 10.5)


def _cloister(p: Grounds) -> None:
    x = p.rng.uniform(19, 23)
    p.clear(mirrored([x + 6 - 25j, x + 6 + 6j, x - 2 + 29j]))
    p.paving(-14j, 28j, 2 * x - 8)
    p.draw([rect(complex(side * 7.5, y), 9, 9) for side in (-1, 1) for y in (2, 15)], Tone.LEAF, weight=FINE)
    p.columns([complex(side * (x - 6), y) for side in (-1, 1) for y in range(-6, 24, 4)], 0.9)
    p.columns(spaced(-x + 6 + 25j, x - 6 + 25j, 8), 1.3)
    p.spires([complex(side * x, y) for side in (-1, 1) for y in range(-5, 24, 8)], 5.2, 4)
    p.roofs([(-x - 5 - 17j, x + 5 - 17j)], 14)
    p.domes([p.rng.choice((-12, 0, 12)) - 17j], 6)


def _peristyle(p: Grounds) -> None:
    x, y = p.rng.uniform(16, 20), p.rng.uniform(27, 30)
    p.clear(box(-x - 2, -y - 2, x + 2, y + 2))
    p.draw([box(n - x, n - y, x - n, y - n) for n in (0, 1.6, 3.2)], Tone.PALE, 0.8, FINE)
    p.columns((at for at, _ in along(closed(box(6 - x, 6 - y, x - 6, y - 6)), 5)), 1.4)
    cella = mirrored([3 + 13j, x - 10.5 + 13j, complex(x - 10.5, 11 - y)])
    p.fill([cella], Tone.STONE)
    p.walls([cella])
    p.draw([bevelled(-3j, 6.4, 22, 2.4)], p.tone, 1.2)
    p.mounds([Disc(-6j, 2.4)], Tone.PALE, 0)
    p.fires([-5 + 18j, 5 + 18j])


def _ziggurat(p: Grounds) -> None:
    sides, tiers, flights = p.rng.choice((4, 4, 6, 8)), p.rng.choice((3, 4)), p.rng.choice((1, 2))
    p.clear(ring(0, 36, sides, 90 + 180 / sides))
    for n in range(tiers):
        p.draw([ring(0, 34 - n * 21 / (tiers - 1), sides, 90 + 180 / sides)], (Tone.STONE, Tone.PALE)[n % 2], 2.2)
    for out in ring(0, 1, flights * (2 if sides != 6 else 1), 90):
        p.steps(out * 7, out * 32, 7)
    p.domes([0j], 6.4)


def _circle(p: Grounds) -> None:
    count = p.rng.randint(9, 14)
    p.clear(ring(0, 32, 12))
    p.fill([sector(0, 24, 31, 0, 360)], Tone.SHADE, 0.14)
    p.detail([Disc(0, 13), Disc(0, 21), *([out * 13, out * 21] for out in ring(0, 1, count))], 0.5)
    p.draw(
        [rect(out * 27.5, 4.4, 110 / count, out * polar(1, p.rng.uniform(-7, 7))) for out in ring(0, 1, count)],
        Tone.PALE,
        2,
    )
    p.fires(ring(0, 17, 3, p.rng.random() * 120))
    for radius in (10.5, 6.5, 3):
        p.draw([blob(p.rng, 0, radius, 0.14)], p.tone, radius / 4)


def _obelisk(p: Grounds) -> None:
    arms = p.rng.choice((3, 4, 5))
    p.clear(star(0, 35, 23, arms))
    for out in ring(0, 1, arms, -90):
        p.paving(out * 12, out * 32, 9)
    p.draw([ring(0, radius, 2 * arms, -90) for radius in (18, 16, 14)], Tone.PALE, 0.8, FINE)
    p.fires(ring(0, 28, arms, -90), 2.2)
    p.sketch.fill([moved([-5j, 24 - 3j, 30 + 0j, 24 + 3j, 5j], 0, SHADOWS)], Tone.SHADE, 0.4)
    p.spires([0j], 8, 4)
