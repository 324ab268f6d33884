"""The plans of arenas."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import closed, sector
from referee_screen.drawing.art.sketch import BOLD, FINE, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    bevelled,
    box,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ring,
    spaced,
)
from referee_screen.drawing.base.style import Tone


def arena(s: Sketch) -> None:
    build(
        s,
        {
            _course: "course race",
            _basin: "basin admiralty",
            _pit: "pit",
            _theatre: "house theatre",
            _tent: "circus tent",
            _lists: "pull lists",
            _ring: "ring",
            _oval: "court",
        },
    )


def _stands(p: Grounds, outer: Points, inner: Points, aisles: int, rows: int = 5) -> None:
    """Tiers of seats between two lines that have as many points as each other."""

    def tier(share: float) -> Points:
        return [a + (b - a) * share for a, b in zip(outer, inner, strict=True)]

    p.draw([outer + inner[::-1]], Tone.PALE, 2, 0)
    p.fill([tier(0.14) + inner[::-1]], Tone.STONE)
    p.fill([tier(0.14) + tier(0.36)[::-1]], p.tone, 0.6)
    p.fill([tier(0.66) + inner[::-1]], Tone.SHADE, 0.18)
    p.detail(tier(0.14 + 0.86 * n / rows) for n in range(rows))
    p.draw([band(a, b, 1.7) for a, b in list(zip(tier(0.1), inner, strict=True))[::aisles]], Tone.PALE, weight=FINE)
    p.lines([outer, inner], BOLD * 0.9)


def _ellipse(wide: float, high: float, count: int = 36) -> Points:
    return closed([complex(at.real * wide, at.imag * high) for at in ring(0, 1, count, 180 / count)])


def _oval(p: Grounds) -> None:
    high = p.rng.uniform(25, 29)
    p.clear(_ellipse(37, high + 1, 16)[:-1])
    p.draw([_ellipse(24, high - 12)], Tone.LIT)
    _stands(p, _ellipse(36, high), _ellipse(23, high - 13), 3)
    p.draw(pair(box(22, -2.4, 36.5, 2.4)), Tone.DUSK)
    p.roofs([(complex(-7, 7 - high), complex(7, 7 - high))], 9)
    p.detail([Disc(0, 6), [-6j, 6j]])


def _ring(p: Grounds) -> None:
    sides = p.rng.choice((5, 6, 8))
    p.clear(ring(0, 36, sides, 180 / sides))
    _stands(p, _ellipse(34, 34, sides), _ellipse(20, 20, sides), 1, 4)
    p.spires(_ellipse(32, 32, sides)[:-1], 4.4)
    features.rubble(p.sketch, ring(0, 9, 3), 5)
    p.wheel(jitter(p.rng, 5), 5, p.tone)


def _basin(p: Grounds) -> None:
    p.clear(bevelled(0, 68, 58, 14))
    inner = closed(bevelled(0, 46, 36, 9))
    p.sketch.draw(p.placed([inner]), Tone.WATER)
    p.fill([bevelled(0, 34, 24, 8)], Tone.DEEP, 0.6)
    _stands(p, closed(bevelled(0, 66, 56, 14)), inner, 1, 4)
    hull = mirrored([-8j, 2.4 - 3.6j, 2.8 + 2j, 1.6 + 6.4j])
    ships = [(x + jitter(p.rng, 2), polar(1, p.rng.uniform(-50, 50))) for x in (-10, 10)]
    p.detail(moved([-5 + y * 1j, 5 + y * 1j], at, turn) for at, turn in ships for y in (-2, 0, 2, 4))
    p.draw([moved(hull, at, turn) for at, turn in ships], Tone.WOOD, 0.8)
    p.draw([moved(arc(0, 4.6, 2.6, 180, 360), at, turn) for at, turn in ships], Tone.PALE)


def _pit(p: Grounds) -> None:
    p.clear(ring(0, 31, 12))
    _stands(p, _ellipse(30, 30), _ellipse(7, 7), p.rng.choice((4, 6)), 9)
    for radius in (21, 15):
        p.fill([sector(0, 7, radius, 0, 360)], Tone.SHADE, 0.18)
    p.glow(0, 9)
    p.draw([rect(x, 2.4, 2.4) for x in (-3, 3)], p.tone)


def _theatre(p: Grounds) -> None:
    p.clear([*arc(7j, 35, 38, 175, 365), 24 + 27j, -24 + 27j])
    outer, inner = ([7j + polar(far, degrees) for degrees in range(180, 361, 10)] for far in (34, 11))
    _stands(p, outer, inner, 3, 7)
    p.lines([[outer[0], inner[0]], [outer[-1], inner[-1]]], BOLD)
    p.draw([box(-17, 9, 17, 18)], Tone.WOOD, 1)
    p.detail([complex(x, 9), complex(x, 18)] for x in range(-15, 17, 2))
    p.roofs([(-23 + 21.5j, 23 + 21.5j)], 8.5)
    p.fires([-6 + 5j, 6 + 5j], 1.3)


def _course(p: Grounds) -> None:
    def lap(radius: float) -> Points:
        ends = ((-15j, range(180, 361, 20)), (15j, range(0, 181, 20)))
        return closed([at + polar(radius, degrees) for at, turn in ends for degrees in turn])

    p.clear(lap(23)[:-1])
    p.draw([lap(14)], Tone.LIT)
    _stands(p, lap(22), lap(13.5), 3, 3)
    p.detail([lap(6), lap(9.6)], 0.4)
    p.draw([bevelled(0, 4, 32, 1.4)], p.tone, 1)
    p.spires([-15j, 0j, 15j], 2.8, 4, Tone.PALE)
    p.mounds([Disc(complex(x, p.rng.uniform(0, 7)), 2.3) for x in (5.6, 10.4)], Tone.ROOF, 0.8)


def _lists(p: Grounds) -> None:
    half = p.rng.uniform(25, 29)
    p.clear(mirrored([8 - 36j, complex(24, -half), complex(24, half), 8 + 36j]))
    for side in (-1, 1):
        outer, inner = (spaced(complex(side * x, -half), complex(side * x, half), 5) for x in (23, 9))
        _stands(p, outer, inner, 1)
    p.draw([Disc(-30j, 5.4)], Tone.VOID)
    p.pipes([[-29j, 31j]], 1.0, Tone.WOOD)
    p.columns((complex(2.6 * (-1) ** y, y) for y in range(-14, 30, 3)), 1.1)


def _tent(p: Grounds) -> None:
    p.clear(ring(0, 35, 10))
    count = p.rng.choice((14, 18))
    p.detail([out * 23, out * 31] for out in ring(0, 1, count, 180 / count))
    p.columns(ring(0, 31, count, 180 / count), 0.7)
    for at, radius, sides in ((0j, 25, count), (polar(26, 60), 9, 10), (polar(27, 150), 7.5, 8)):
        rim = ring(at, radius, sides, 180 / sides)
        p.spires([at], radius, sides, Tone.PALE)
        p.fill(
            ([at, rim[n], rim[n + 1]] for n in range(0, sides, 2)), Tone.CLOTH if p.tone is Tone.PALE else p.tone, 0.6
        )
        p.draw([Disc(at, radius * 0.12)], Tone.GOLD)
