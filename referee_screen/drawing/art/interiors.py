"""The art of indoor landmarks: library, engine, arena and vault. Each is seeded by its name."""

from itertools import cycle

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.landmarks import OUTLINE, WEAPONS, arch, flags
from referee_screen.drawing.art.sketch import BOLD, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    band,
    bevelled,
    box,
    mirrored,
    moved,
    pair,
    polar,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import Tone

# Left, top, right and shelves.
_BOOKCASES = (
    [(-28.0, -15.0, -12.0, 3), (-11.0, -25.0, 11.0, 4), (12.0, -15.0, 28.0, 3)],
    [(-25.0, -21.0, 25.0, 4)],
    [(-28.0, -9.0, -14.0, 3), (-13.0, -17.0, 2.0, 3), (3.0, -25.0, 22.0, 4)],
    [(-9.0, -27.0, 9.0, 4), (-30.0, -3.0, -10.0, 2), (10.0, -3.0, 30.0, 2)],
)
# The middle and radius of each wheel.
_GEARING = (
    [(-9 - 9j, 19.5), (21.6 + 1.6j, 12), (2.4 + 20j, 11)],
    [(0j, 15.5), *((at, 8.5) for at in ring(0, 25, 4, 20))],
    [(-5 + 0j, 24.5), (25 - 13j, 7.5), (25 + 13j, 7.5)],
    [(-16.5 + 0j, 15.5), (16.5 + 0j, 15.5), (-22j, 10), (22j, 10)],
)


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


def library(s: Sketch) -> None:
    rng = s.rng
    cases, front = rng.choice(_BOOKCASES), rng.randrange(3)
    wood = rng.choice((Tone.WOOD, Tone.STONE, Tone.DEEP))
    _interior(s, rng.choice((Tone.DUSK, Tone.WATER, Tone.CLOTH)), 0.3)
    left, top, right, _ = min(cases, key=lambda case: case[1])
    crown = complex((left + right) / 2, top)
    frames = (box(left, top, right, top + 1 + rows * 8.6) for left, top, right, rows in cases)
    s.draw([arc(crown, (right - left) / 2, 8, 180, 360), *frames], wood, 1.8, OUTLINE)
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
    s.draw([star(crown - 3.6j, 3, 1.2, 4)], Tone.GOLD, weight=FINE)
    (_book, _scroll, _globe)[front](s)


def _scroll(s: Sketch) -> None:
    s.draw([box(-17, 10, 17, 25)], Tone.PALE, 1.5, OUTLINE)
    s.draw(pair(box(17.4, 5.6, 19.6, 29.4)), Tone.WOOD)
    s.draw(pair(box(16, 8, 21, 27)), Tone.PALE, 0.8, OUTLINE)
    s.lines(([complex(-12, y), complex(3 if y > 20 else 12, y)] for y in (14, 17.5, 21)), PEN, opacity=0.6)
    s.draw([Disc(9 + 23j, 3)], Tone.CLOTH)


def _globe(s: Sketch) -> None:
    s.draw([mirrored([1.5 + 22j, 8 + 29j])], Tone.GOLD, 1.2)
    s.draw([Disc(13j, 12.5)], Tone.GOLD, 1.5, OUTLINE)
    s.draw([Disc(13j, 10.6)], Tone.WATER)
    s.lines([arc(13j, 4.8, 10.6), arc(13j, 10.6, 4.2), [2.4j, 23.6j]], PEN, Tone.PALE)


def _book(s: Sketch) -> None:
    s.draw([mirrored([11j, 19 + 10j, 21.5 + 27j, 3 + 27.6j, 29j])], Tone.CLOTH, 1.5, OUTLINE)
    s.draw(pair([10j, 3 + 7.6j, 8 + 6.8j, 17 + 8j, 19.4 + 25j, 9 + 23.6j, 3.4 + 24.4j, 26.6j]), Tone.PALE, 0, OUTLINE)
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
    gearing, metals = s.rng.choice(_GEARING), s.rng.sample((Tone.GOLD, Tone.PALE, Tone.ROOF, Tone.WATER), 3)
    _interior(s, Tone.ASH, 0.6)
    turn = polar(1, 60 * s.rng.randrange(6))
    s.glow(0, 36, Tone.LAVA, 0.45)
    pipes = [
        moved(pipe, 0, turn)
        for pipe in ([-36 + 9j, -24 + 9j, -24 + 21j, -8 + 21j], [8 - 36j, 8 - 26j, 22 - 26j, 22 - 8j])
    ]
    s.lines(pipes, 4.2)
    s.lines(pipes, 2.8, Tone.ROOF)
    for (place, radius), tone in zip(gearing, cycle(metals)):
        at, spin = place * turn, s.rng.random() * 60
        s.draw([_gear(at, radius, spin)], tone, 1.6, OUTLINE)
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
    corners, squash = s.rng.choice(((48, 0.82), (8, 0.92), (6, 1.0), (48, 1.0)))
    sand, arms = s.rng.choice((Tone.ROOF, Tone.LIT, Tone.MOSS, Tone.WATER)), s.rng.choice(WEAPONS)
    _interior(s, Tone.DUSK, 0.35)

    def tier(radius: float, count: int = corners) -> Points:
        return [complex(at.real, at.imag * squash) for at in ring(0, radius, count)]

    s.draw([tier(35)], Tone.PALE, 2, BOLD)
    s.draw([tier(32)], Tone.STONE)
    s.fill([tier(26)], Tone.SHADE, 0.2)
    s.lines(([*tier(radius), radius] for radius in (23, 26, 29)), FINE)
    count = 12 if corners > 12 else corners
    s.draw([band(*ends, 1.6) for ends in zip(tier(20, count), tier(32, count), strict=True)], Tone.PALE, weight=FINE)
    s.draw([tier(20), *pair(box(19, -2.8, 35, 2.8))], sand, 0, OUTLINE)
    s.draw([box(-6, -27 * squash, 6, -19 * squash)], Tone.CLOTH, 1)
    for lean in (-45, 45):
        turn = polar(1, lean)
        s.draw([band(-9j * turn, 13j * turn, 1.8)], Tone.WOOD)
        s.draw([moved(mirrored(arms), -8j * turn, turn * 0.62)], Tone.PALE)
    flags(s, [-24 - 20j, 22 - 21j])


def vault(s: Sketch) -> None:
    rng = s.rng
    frame = rng.choice((ring(-2j, 31, 8, 22.5), bevelled(-2j, 54, 54, 3), arch(0, -31, 26, 29), star(-2j, 34, 28, 12)))
    bolts, lock = rng.choice((4, 6, 8)), rng.randrange(3)
    metal, hoard = rng.choice((Tone.STONE, Tone.WATER, Tone.ROOF)), rng.choice((Tone.GOLD, Tone.PALE, Tone.CRYSTAL))
    _interior(s, Tone.ASH, 0.4)
    s.draw([frame], Tone.DUSK, 2, BOLD)
    s.draw([Disc(-2j, 24.5)], Tone.VOID)
    s.draw([Disc(-2j, 22.5)], metal, 0, OUTLINE)
    s.draw([band(at * 15 - 2j, at * 27 - 2j, 4) for at in ring(0, 1, bolts)], Tone.PALE, 0.7)
    s.fill([Disc(at, 0.9) for at in ring(-2j, 19.6, bolts, 180 / bolts)], Tone.LINE, from_px=NEAR)
    s.draw([Disc(-2j, 16)], Tone.ASH)
    s.draw([Disc(-2j, 12.5)], Tone.GOLD, 1, OUTLINE)
    s.lines([Disc(-2j, 10.2)], from_px=NEAR)
    locks: tuple[list[Shape], ...] = (
        [Disc(-5j, 3.3), mirrored([1.2 - 4j, 2.8 + 5j])],
        [Disc(-2j, 3), *(band(-2j, at, 1.8) for at in ring(-2j, 14.5, 5, -90))],
        [star(-2j, 9, 2.6, 4)],
    )
    s.fill(locks[lock], Tone.LINE)
    for row, count in enumerate((3, 5, 4)):
        coins = [
            at + polar(0.7, rng.random() * 360)
            for x in (-17, 17)
            for at in spaced(x - count * 1.6, x + count * 1.6, count)
        ]
        s.draw([Disc(at + (21 + row * 3) * 1j, 2.2) for at in coins], hoard, weight=FINE)
