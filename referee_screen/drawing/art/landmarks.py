"""Landmarks. As on old maps, the tall ones are drawn standing up."""

from collections.abc import Iterable

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.shapes import (
    Disc,
    Points,
    arc,
    band,
    bevelled,
    box,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.style import Tone

_OUTLINE = 0.8


def _grounds(s: Sketch) -> None:
    """The setting for a building: a cave of its own, with roads up to it."""
    ground.great_cave(s)
    s.tint = (Tone.DUSK, 0.55)
    ground.grit(s)
    s.fill([band(0, out * 42, 8) for out in s.exits], Tone.LIT, 0.6)
    s.lines(
        (joint for out in s.exits for joint in ground.flagstones(out * 10, out * 46, 8, 3, 3.2)),
        opacity=0.35,
        from_px=NEAR,
    )
    s.fill([arc(1 + 20j, 31, 9)], Tone.SHADE, 0.22)
    s.take(0, 33)
    for out in s.exits:
        s.take(out * 39, 6)
    ground.stalagmites(s, s.spots(7, 2.5))
    ground.stones(s, s.spots(9, 1.6), 1.6)
    s.glow(-6j, 38, Tone.LIT, 0.6)
    s.stand_up()


def _interior(s: Sketch, tone: Tone, share: float) -> None:
    """The setting for a wonder indoors: a pillared hall in the shape of a star."""
    ground.great_hall(s, ring(0, 43.5, 12, 15))
    s.carve(*(bevelled(out * 39, 19, 18, 4.5, out) for out in ring(0, 1, 6)))
    s.tint = (tone, share)
    ground.tiled(s)
    ground.pillars(s, [out * complex(38.5, y) for out in ring(0, 1, 6) for y in (-5.5, 5.5)], 1.4)
    for at in ring(0, 43.5, 6):
        s.glow(at, 8, Tone.FLAME, 0.5)
    s.draw([Disc(at, 1.7) for at in ring(0, 43.5, 6)], Tone.FLAME)


def _arch(x: float, top: float, bottom: float, half: float) -> Points:
    return [*arc(complex(x, top + half), half, half, 180, 360), complex(x + half, bottom), complex(x - half, bottom)]


def _dome(x: float, base: float, half: float) -> Points:
    """Cut in facets, like a gem."""
    return moved(mirrored([0.3 - 1.08j, 0.76 - 0.66j, 1 + 0j]), complex(x, base), half)


def _battlement(left: float, top: float, right: float, bottom: float, merlons: int) -> Points:
    step = (right - left) / (2 * merlons - 1)
    crest = [complex(left + step * (n + end), top + n % 2 * 2.4) for n in range(2 * merlons - 1) for end in (0, 1)]
    return [*crest, complex(right, bottom), complex(left, bottom)]


def _steps(s: Sketch, top: float, half: float, count: int) -> None:
    s.draw(
        [box(-half - 2.4 * n, top + 2.3 * n, half + 2.4 * n, top + 2.3 * (n + 1)) for n in range(count)],
        Tone.STONE,
        1.2,
    )


def _flags(s: Sketch, feet: Points) -> None:
    s.lines(([at, at - 8j] for at in feet), PEN)
    s.draw([moved([-8j, 7 - 7.4j, 4.6 - 6j, 7 - 4.4j, -4.2j], at) for at in feet], Tone.CLOTH, weight=FINE)


def _masonry(s: Sketch, walls: Iterable[tuple[float, float, float, float]]) -> None:
    joints = []
    for left, top, right, bottom in walls:
        y = (top + bottom) / 2
        joints += ground.flagstones(complex(left, y), complex(right, y), bottom - top, round((bottom - top) / 2.8))
    s.lines(joints, opacity=0.35, from_px=CLOSE)


def palace(s: Sketch) -> None:
    _grounds(s)
    s.draw([box(-24, 0, 24, 17)], Tone.STONE, 2, _OUTLINE)
    s.draw([box(-11.5, -10, 11.5, 17), *pair(box(20, -7, 29, 17))], Tone.PALE, 1.4, _OUTLINE)
    domes = [(0, -11.6, 12.5), (-24.5, -8.4, 5.6), (24.5, -8.4, 5.6)]
    s.draw([_dome(*dome) for dome in domes], Tone.GOLD, 1.2, _OUTLINE)
    facets = [
        moved([0.1 - 1.08j, 0.3 - 1.08j, 0.76 - 0.66j, 1, 0.38, 0.3 - 0.66j], complex(x, y), half)
        for x, y, half in domes
    ]
    s.fill(facets, Tone.SHADE, 0.28)
    ribs = (*pair([0.1 - 1.08j, 0.3 - 0.66j, 0.38]), [-0.76 - 0.66j, 0.76 - 0.66j])
    s.lines((moved(rib, complex(x, y), half) for x, y, half in domes for rib in ribs), from_px=NEAR)
    s.draw([mirrored([-34.5j, 2.2 - 29.6j, 5.6 - 32.6j, 4 - 25j])], Tone.GOLD)
    _flags(s, [-24.5 - 14.4j, 24.5 - 14.4j])
    _masonry(s, [(-20, 0, 20, 17)])
    s.draw([box(-13, -11.8, 13, -9.4), *pair(box(19, -8.6, 30, -6.6))], Tone.PALE)
    windows = [_arch(x, -6.5, -0.8, 1.3) for x in (-7.5, -2.5, 2.5, 7.5)] + [
        _arch(x, 5, 13, 1.7) for x in (-15.8, 15.8)
    ]
    windows += [_arch(x, y, y + 6, 1.4) for x in (-24.5, 24.5) for y in (-3, 7)]
    s.fill([*windows, _arch(0, 3, 17, 5)], Tone.LINE)
    s.fill([_arch(0, 5, 17, 3.2)], Tone.FLAME)
    _steps(s, 17, 12, 3)
    s.draw([mirrored([3.2 + 17j, 5.4 + 30j])], Tone.CLOTH, weight=FINE)


def fortress(s: Sketch) -> None:
    _grounds(s)
    s.draw([[*arc(17j, 33, 12, 0, 180), -33 + 14j, 33 + 14j]], Tone.WATER)
    _flags(s, [-24j, -22.5 - 10j, 22.5 - 10j])
    s.draw([_battlement(-10.5, -25, 10.5, 5, 4)], Tone.PALE, 2, _OUTLINE)
    s.draw([_battlement(-18, -2, 18, 19, 7)], Tone.STONE, 0, _OUTLINE)
    s.draw([*pair(box(17, -5, 28, 20))], Tone.PALE, 1.6, _OUTLINE)
    s.draw(pair(_battlement(15.5, -12, 29.5, -5, 3)), Tone.PALE, 0.8, _OUTLINE)
    _masonry(s, [(-10.5, -21, 10.5, -3), (-17, 1, 17, 19), (17, -5, 28, 20), (-28, -5, -17, 20)])
    s.fill([box(6.5, -22.4, 10.5, -2), box(25, -5, 28, 20), box(-20, -5, -17, 20)], Tone.SHADE, 0.25)
    slits = [_arch(x, y, y + 6, 1) for x, y in ((-4, -16), (4, -16), (-22.5, 0), (22.5, 0), (-22.5, 10), (22.5, 10))]
    s.fill([*slits, _arch(0, 5, 19, 5.6)], Tone.LINE)
    s.lines(
        [*([x + 6.5j, x + 15j] for x in (-3, 0, 3)), *([-5 + y * 1j, 5 + y * 1j] for y in (10, 13))],
        PEN,
        Tone.STONE,
        from_px=NEAR,
    )
    ground.bridge(s, 19j, 31j, 10)


def temple(s: Sketch) -> None:
    _grounds(s)
    s.fill([[-14j, polar(35, angle - 3.5), polar(35, angle + 3.5)] for angle in range(-162, -10, 18)], Tone.FLAME, 0.55)
    s.draw([box(-21, -8, 21, 16)], Tone.DUSK, 2)
    s.fill([_arch(0, -3, 16, 4.2)], Tone.VOID)
    s.glow(9j, 12, Tone.FLAME, 0.9)
    s.draw([mirrored([3j, 1.2 + 7j, 2.8 + 11j, 1.8 + 14j, 3 + 16j])], Tone.FLAME, weight=FINE)
    places = (-20, -13.3, -6.6, 6.6, 13.3, 20)
    column = mirrored([2.8 - 7j, 2.8 - 5.4j, 1.8 - 4.6j, 2 + 14j, 2.8 + 14.6j, 2.8 + 16j])
    s.draw([moved(column, x) for x in places], Tone.PALE)
    s.lines(([x + 0.6 - 4j, x + 0.6 + 13.5j] for x in places), opacity=0.5, from_px=CLOSE)
    s.draw([box(-24, -10.6, 24, -7), mirrored([-26j, 27 - 10.6j])], Tone.PALE, 1.2, _OUTLINE)
    s.draw([mirrored([-22.8j, 18.5 - 12.5j])], Tone.STONE, weight=FINE)
    s.draw([star(-16.6j, 4.2, 2.2, 8)], Tone.GOLD, weight=FINE)
    _steps(s, 16, 23, 3)


def colossus(s: Sketch) -> None:
    _grounds(s)
    s.draw([box(-20, 28.5, 20, 32), box(-16.5, 24, 16.5, 28.5)], Tone.DUSK, 1.5, _OUTLINE)
    s.draw(pair([2.5 + 11j, 11 + 11j, 10.5 + 19.5j, 14 + 21.5j, 14 + 24j, 3 + 24j]), Tone.STONE, 1.8, _OUTLINE)
    s.draw([mirrored([8 - 17j, 15 - 14j, 11.5 + 2j, 14 + 14j])], Tone.STONE, 2, _OUTLINE)
    s.draw([box(-12, 2, 12, 5.6)], Tone.DUSK)
    s.draw([band(-23 - 24j, -23 + 24j, 2.2)], Tone.WOOD, 1.4)
    s.draw([[-30 - 24j, -16 - 24j, -17 - 20j, -16 - 15.5j, -30 - 15.5j, -29 - 20j]], Tone.PALE, 1.4, _OUTLINE)
    s.draw(pair([12 - 13j, 18 - 12j, 24.5 - 1j, 19.5 + 2.5j, 13 - 5j]), Tone.STONE, 0, _OUTLINE)
    s.draw([*pair([8 - 17.5j, 15 - 16.5j, 19 - 10.5j, 11 - 8.5j]), Disc(-22.6 + 1j, 3.3)], Tone.PALE)
    s.draw([moved(mirrored([-8j, 7 - 6.4j, 6.6 + 3j, 10j]), 21.5 + 4j)], Tone.GOLD, 1.2, _OUTLINE)
    s.draw([star(21.5 + 4j, 4.4, 1.5, 4)], Tone.DUSK, weight=FINE)
    s.draw([box(-5.8, -24, 5.8, -15)], Tone.STONE)
    s.draw([mirrored([-18j, 3 - 18.4j, 6.6 - 20j, 8.4 - 12j, 6.4 - 3.5j, 3.4 - 1j, 4.4j])], Tone.PALE, 0.9, _OUTLINE)
    s.lines([*pair([0.6 - 17j, 3.6 - 15.6j, 5.6 - 12.6j]), *pair([3.4 - 12j, 3 - 3.6j]), [-13.6j, 0.5j]], from_px=NEAR)
    s.draw(pair([5.5 - 27j, 9.5 - 28.5j, 11 - 34j, 13 - 28j, 11 - 24.6j, 6 - 23.6j]), Tone.PALE)
    s.draw([[*arc(-23j, 7, 8.4, 180, 360), 1.1 - 23j, 1.1 - 18.6j, -1.1 - 18.6j, -1.1 - 23j]], Tone.GOLD, 0, _OUTLINE)
    s.fill(pair(box(2, -21.8, 4.6, -20.5)), Tone.LINE)


def library(s: Sketch) -> None:
    rng = s.rng
    _interior(s, Tone.DUSK, 0.25)
    cases = [(-28.0, -15.0, -12.0, 3), (-11.0, -25.0, 11.0, 4), (12.0, -15.0, 28.0, 3)]
    s.draw(
        [_arch(0, -33, 0, 11), *(box(left, top, right, top + 1 + rows * 8.6) for left, top, right, rows in cases)],
        Tone.WOOD,
        1.8,
        _OUTLINE,
    )
    shelves = [
        (left + 1.3, top + 1.2 + row * 8.6, right - 1.3) for left, top, right, rows in cases for row in range(rows)
    ]
    s.fill([box(left, top, right, top + 7.2) for left, top, right in shelves], Tone.LINE)
    books = []
    for left, top, right in shelves:
        while (width := rng.uniform(1.5, 2.6)) + left < right:
            books.append(box(left + 0.3, top + rng.uniform(0.6, 2.4), left + width, top + 7.2))
            left += width + (1.8 if rng.random() < 0.08 else 0.15)
    rng.shuffle(books)
    for n, tone in enumerate((Tone.CLOTH, Tone.PALE, Tone.WATER, Tone.GOLD)):
        s.fill(books[n::4], tone)
    s.draw([star(-28.6j, 3, 1.2, 4)], Tone.GOLD, weight=FINE)
    s.draw([mirrored([11j, 19 + 10j, 21.5 + 27j, 3 + 27.6j, 29j])], Tone.CLOTH, 1.5, _OUTLINE)
    s.draw(pair([10j, 3 + 7.6j, 8 + 6.8j, 17 + 8j, 19.4 + 25j, 9 + 23.6j, 3.4 + 24.4j, 26.6j]), Tone.PALE, 0, _OUTLINE)
    s.lines(
        (
            line
            for y in (11, 14, 17, 20)
            for line in pair([complex(3, y + 0.6), complex(8, y - 0.3), complex(14 + y / 9, y + 0.5)])
        ),
        PEN,
        opacity=0.6,
    )


def _gear(at: complex, radius: float, degrees: float) -> Points:
    teeth = round(radius * 0.75)
    profile = ((-0.3, -1.7), (-0.17, 1.7), (0.17, 1.7), (0.3, -1.7))
    return [
        at + polar(radius + rise, degrees + (n + share) * 360 / teeth) for n in range(teeth) for share, rise in profile
    ]


def engine(s: Sketch) -> None:
    _interior(s, Tone.ASH, 0.6)
    turn = polar(1, 60 * s.rng.randrange(6))
    s.glow(0, 36, Tone.LAVA, 0.45)
    pipes = [
        moved(pipe, 0, turn)
        for pipe in ([-36 + 9j, -24 + 9j, -24 + 21j, -8 + 21j], [8 - 36j, 8 - 26j, 22 - 26j, 22 - 8j])
    ]
    s.lines(pipes, 4.2)
    s.lines(pipes, 2.8, Tone.ROOF)
    for place, radius, tone in ((-9 - 9j, 19.5, Tone.GOLD), (21.6 + 1.6j, 12, Tone.PALE), (2.4 + 20j, 11, Tone.ROOF)):
        at, spin = place * turn, s.rng.random() * 60
        s.draw([_gear(at, radius, spin)], tone, 1.6, _OUTLINE)
        outer, inner = radius * 0.7, radius * 0.32
        s.draw(
            [
                arc(at, outer, outer, a + 9, a + 63) + arc(at, inner, inner, a + 53, a + 19)
                for a in (spin + 72 * n for n in range(5))
            ],
            Tone.DUSK,
        )
        s.draw([Disc(at, radius * 0.14)], Tone.VOID)


def arena(s: Sketch) -> None:
    _interior(s, Tone.DUSK, 0.35)
    s.draw([arc(0, 35.5, 29.5)], Tone.PALE, 2, BOLD)
    s.draw([arc(0, 32.5, 26.5)], Tone.STONE)
    s.fill([arc(0, 26.5, 20.5)], Tone.SHADE, 0.2)
    s.lines((arc(0, 20.5 + n * 3, 14.5 + n * 3) for n in range(1, 4)), FINE)
    aisles = [
        (arc(0, 20.5, 14.5, angle, angle)[0], arc(0, 32.5, 26.5, angle, angle)[0])
        for angle in range(30, 390, 30)
        if angle % 180
    ]
    s.draw([band(start, end, 1.6) for start, end in aisles], Tone.PALE, weight=FINE)
    s.draw([arc(0, 20.5, 14.5), *pair(box(20, -2.8, 35.6, 2.8))], Tone.ROOF, 0, _OUTLINE)
    s.draw([box(-6, -24, 6, -16)], Tone.CLOTH, 1)
    for lean in (-45, 45):
        turn = polar(1, lean)
        s.draw([moved(mirrored([-13.5j, 1.5 - 11j, 1.5 + 6j]), 0, turn)], Tone.PALE)
        s.draw([moved(mirrored([4 + 6j, 4 + 7.6j, 0.9 + 7.6j, 0.9 + 12j]), 0, turn)], Tone.GOLD)
    _flags(s, [-24 - 20j, 22 - 21j])


def vault(s: Sketch) -> None:
    rng = s.rng
    _interior(s, Tone.ASH, 0.4)
    s.draw([ring(-2j, 31, 8, 22.5)], Tone.DUSK, 2, BOLD)
    s.draw([Disc(-2j, 24.5)], Tone.VOID)
    s.draw([Disc(-2j, 22.5)], Tone.STONE, 0, _OUTLINE)
    s.draw([band(at * 15 - 2j, at * 27 - 2j, 4) for at in ring(0, 1, 8)], Tone.PALE, 0.7)
    s.fill([Disc(at, 0.9) for at in ring(-2j, 19.6, 8, 22.5)], Tone.LINE, from_px=NEAR)
    s.draw([Disc(-2j, 16)], Tone.ASH)
    s.draw([Disc(-2j, 12.5)], Tone.GOLD, 1, _OUTLINE)
    s.lines([Disc(-2j, 10.2)], from_px=NEAR)
    s.fill([Disc(-5j, 3.3), mirrored([1.2 - 4j, 2.8 + 5j])], Tone.LINE)
    for row, count in enumerate((3, 5, 4)):
        coins = [
            at + polar(0.7, rng.random() * 360)
            for x in (-17, 17)
            for at in spaced(x - count * 1.6, x + count * 1.6, count)
        ]
        s.draw([Disc(at + (21 + row * 3) * 1j, 2.2) for at in coins], Tone.GOLD, weight=FINE)


def landmark(s: Sketch) -> None:
    """For a landmark with no picture of its own: an obelisk."""
    _grounds(s)

    s.draw([rect(complex(x, 10), 5, 20) for x in (-21, 21)], Tone.STONE, 1.5)
    s.draw([moved(mirrored([-10j, 1.2 - 6j, 2.4 - 2.6j, 1 + 0j]), x) for x in (-21, 21)], Tone.FLAME)
    s.draw([mirrored([-32j, 4.8 - 24j, 7.6 + 17j])], Tone.PALE, 2, _OUTLINE)
    s.fill([[-32j, 4.8 - 24j, 7.6 + 17j, 2.6 + 17j, 1.6 - 23j]], Tone.SHADE, 0.3)
    s.draw([star(complex(-1.6, y), 2.6, 1.2, 4) for y in (-14, -4, 6)], Tone.GOLD, weight=FINE)
    _steps(s, 17, 11, 4)
