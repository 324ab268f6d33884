"""The art of palaces, fortresses, temples and colossi, drawn from the side. Each is seeded by its name."""

from collections.abc import Iterable

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.sketch import CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    band,
    box,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    star,
)
from referee_screen.drawing.base.style import Tone

OUTLINE = 0.8
_ROOF_TONES = (Tone.GOLD, Tone.WATER, Tone.CLOTH, Tone.FUNGUS, Tone.MOSS, Tone.CRYSTAL)
# The right halves of a gem, a spire, an onion and a pagoda.
_ROOFS = (
    [0.3 - 1.08j, 0.76 - 0.66j, 1 + 0j],
    [-1.85j, 0.5 - 0.6j, 1.05 + 0j],
    [-1.8j, 0.18 - 1.35j, 0.75 - 1j, 1.02 - 0.55j, 0.8 + 0j],
    [-1.55j, 0.25 - 1.1j, 0.8 - 0.85j, 0.42 - 0.72j, 0.6 - 0.3j, 1.25 - 0.12j, 0.95 + 0j],
)
# A hammer, an axe, a pick and a spear.
WEAPONS = (
    [7 - 4j, 6 + 0j, 7 + 4.5j],
    [-2j, 3 - 2.4j, 6 - 7j, 8.6 - 3j, 8.6 + 3j, 6 + 7j, 3 + 2.4j],
    [-5j, 6 - 3.4j, 11 + 2.6j, 5 - 0.2j, -0.8j],
    [-11j, 3.6 - 2j, 1.2 + 1.4j, 4 + 3j, 1 + 4j],
)
# Horns, wings and a crown.
_CRESTS = (
    [5.5 - 27j, 9.5 - 28.5j, 11 - 34j, 13 - 28j, 11 - 24.6j, 6 - 23.6j],
    [5.5 - 27j, 16 - 32j, 13 - 28.4j, 15.4 - 27.6j, 11.6 - 25.4j, 13 - 24j, 6 - 23.2j],
    [-37j, 2.2 - 32j, 4.6 - 35.6j, 5.6 - 30.6j, 8.6 - 32.6j, 6.6 - 25j, -25j],
)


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


def arch(x: float, top: float, bottom: float, half: float) -> Points:
    return [*arc(complex(x, top + half), half, half, 180, 360), complex(x + half, bottom), complex(x - half, bottom)]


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


def flags(s: Sketch, feet: Points) -> None:
    s.lines(([at, at - 8j] for at in feet), PEN)
    s.draw([moved([-8j, 7 - 7.4j, 4.6 - 6j, 7 - 4.4j, -4.2j], at) for at in feet], Tone.CLOTH, weight=FINE)


def _masonry(s: Sketch, walls: Iterable[tuple[float, float, float, float]]) -> None:
    joints = []
    for left, top, right, bottom in walls:
        y = (top + bottom) / 2
        joints += ground.flagstones(complex(left, y), complex(right, y), bottom - top, round((bottom - top) / 2.8))
    s.lines(joints, opacity=0.35, from_px=CLOSE)


def _roof(s: Sketch, kind: int, places: list[tuple[float, float, float]], tone: Tone) -> None:
    """Roofs of one kind, each given by its middle, its base and half its width."""
    half = _ROOFS[kind]
    s.draw([moved(mirrored(half), complex(x, y), size) for x, y, size in places], tone, 1.2, OUTLINE)
    rib = [complex(at.real * 0.36, at.imag) for at in half]
    s.fill([moved([*half, *rib[::-1]], complex(x, y), size) for x, y, size in places], Tone.SHADE, 0.28)
    s.lines((moved(line, complex(x, y), size) for x, y, size in places for line in pair(rib)), from_px=NEAR)


def palace(s: Sketch) -> None:
    kind, tone = s.rng.randrange(4), s.rng.choice(_ROOF_TONES)
    tower, turrets = s.rng.choice((-12, -7, -2)), s.rng.random() < 0.5
    _grounds(s)
    if turrets:
        s.draw(pair(box(12.5, -15, 18.5, 0)), Tone.STONE, 1, OUTLINE)
        _roof(s, kind, [(x, -15, 4) for x in (-15.5, 15.5)], tone)
    s.draw([box(-24, 0, 24, 17)], Tone.STONE, 2, OUTLINE)
    s.draw([box(-11.5, -10, 11.5, 17), *pair(box(20, tower, 29, 17))], Tone.PALE, 1.4, OUTLINE)
    _roof(s, kind, [(0, -11.6, 12.5), *((x, tower - 1.4, 5.6) for x in (-24.5, 24.5))], tone)
    if kind == 0:
        s.draw([mirrored([-34.5j, 2.2 - 29.6j, 5.6 - 32.6j, 4 - 25j])], Tone.GOLD)
    if not turrets:
        flags(s, [complex(x, tower - 1.4 + 5.6 * _ROOFS[kind][0].imag) for x in (-24.5, 24.5)])
    _masonry(s, [(-20, 0, 20, 17)])
    s.draw([box(-13, -11.8, 13, -9.4), *pair(box(19, tower - 1.6, 30, tower + 0.4))], Tone.PALE)
    windows = [arch(x, -6.5, -0.8, 1.3) for x in (-7.5, -2.5, 2.5, 7.5)] + [arch(x, 5, 13, 1.7) for x in (-15.8, 15.8)]
    windows += [arch(x, y, y + 6, 1.4) for x in (-24.5, 24.5) for y in range(tower + 4, 10, 9)]
    s.fill([*windows, arch(0, 3, 17, 5)], Tone.LINE)
    s.fill([arch(0, 5, 17, 3.2)], Tone.FLAME)
    _steps(s, 17, 12, 3)
    s.draw([mirrored([3.2 + 17j, 5.4 + 30j])], Tone.CLOTH, weight=FINE)


def fortress(s: Sketch) -> None:
    moat, tone = s.rng.choice((Tone.WATER, Tone.LAVA, Tone.VOID)), s.rng.choice(_ROOF_TONES)
    keeps = s.rng.choice(
        ([(0, 10.5, -25)], [(-8, 5.5, -22), (8, 5.5, -22)], [(-5, 6, -24), (8, 7, -13)], [(0, 15, -16)])
    )
    coned, stone = s.rng.random() < 0.5, s.rng.choice((Tone.PALE, Tone.ASH, Tone.ROOF))
    _grounds(s)
    s.draw([[*arc(17j, 33, 12, 0, 180), -33 + 14j, 33 + 14j]], moat)
    flags(s, [complex(x, top + 1) for x, _, top in keeps] + ([] if coned else [-22.5 - 10j, 22.5 - 10j]))
    for x, half, top in keeps:
        s.draw([_battlement(x - half, top, x + half, 5, max(3, round(half / 2.7)))], stone, 2, OUTLINE)
        s.fill([box(x + half - 3.4, top + 2.6, x + half, -2)], Tone.SHADE, 0.25)
    s.draw([_battlement(-18, -2, 18, 19, 7)], Tone.STONE, 0, OUTLINE)
    s.draw([*pair(box(17, -5, 28, 20))], stone, 1.6, OUTLINE)
    if coned:
        _roof(s, 1, [(x, -5, 7) for x in (-22.5, 22.5)], tone)
    else:
        s.draw(pair(_battlement(15.5, -12, 29.5, -5, 3)), stone, 0.8, OUTLINE)
    walls = [(x - half, top + 4, x + half, -3) for x, half, top in keeps]
    _masonry(s, [*walls, (-17, 1, 17, 19), (17, -5, 28, 20), (-28, -5, -17, 20)])
    s.fill([box(25, -5, 28, 20), box(-20, -5, -17, 20)], Tone.SHADE, 0.25)
    slits = [
        arch(x + aside, top + 5, top + 10, 1) for x, half, top in keeps for aside in ((-4, 4) if half > 8 else (0,))
    ]
    slits += [arch(x, y, y + 6, 1) for x in (-22.5, 22.5) for y in (0, 10)]
    s.fill([*slits, arch(0, 5, 19, 5.6)], Tone.LINE)
    s.lines(
        [*([x + 6.5j, x + 15j] for x in (-3, 0, 3)), *([-5 + y * 1j, 5 + y * 1j] for y in (10, 13))],
        PEN,
        Tone.STONE,
        from_px=NEAR,
    )
    ground.bridge(s, 19j, 31j, 10)


def temple(s: Sketch) -> None:
    top, tone = s.rng.randrange(3), s.rng.choice(_ROOF_TONES)
    places = s.rng.choice(((-20, -13.3, -6.6, 6.6, 13.3, 20), (-19.5, -8, 8, 19.5)))
    shining, points = s.rng.random() < 0.6, s.rng.choice((4, 6, 8))
    _grounds(s)
    if shining:
        rays = ([-14j, polar(35, angle - 3.5), polar(35, angle + 3.5)] for angle in range(-162, -10, 18))
        s.fill(rays, Tone.FLAME, 0.55)
    else:
        s.draw([moved(mirrored([-17j, 1.8 - 13.5j, 2.6 + 17j]), x) for x in (-30, 30)], Tone.PALE, 1.2)
    s.draw([box(-21, -8, 21, 16)], Tone.DUSK, 2)
    s.fill([arch(0, -3, 16, 4.2)], Tone.VOID)
    s.glow(9j, 12, Tone.FLAME, 0.9)
    s.draw([mirrored([3j, 1.2 + 7j, 2.8 + 11j, 1.8 + 14j, 3 + 16j])], Tone.FLAME, weight=FINE)
    column = mirrored([2.8 - 7j, 2.8 - 5.4j, 1.8 - 4.6j, 2 + 14j, 2.8 + 14.6j, 2.8 + 16j])
    s.draw([moved(column, x) for x in places], Tone.PALE)
    s.lines(([x + 0.6 - 4j, x + 0.6 + 13.5j] for x in places), opacity=0.5, from_px=CLOSE)
    if top == 0:
        s.draw([mirrored([-26j, 27 - 10.6j])], Tone.PALE, 1.2, OUTLINE)
        s.draw([mirrored([-22.8j, 18.5 - 12.5j])], tone, weight=FINE)
    elif top == 1:
        s.draw([arc(-10.6j, 18, 19, 180, 360)], tone, 1.2, OUTLINE)
        s.lines((arc(-10.6j, wide, 19, 180, 360) for wide in (6.5, 13.5)), from_px=NEAR)
    else:
        s.draw([box(5 * n - 20, -15.6 - 5 * n, 20 - 5 * n, -10.6 - 5 * n) for n in range(4)], tone, 1.2, OUTLINE)
    s.draw([box(-24, -10.6, 24, -7)], Tone.PALE, 0, OUTLINE)
    s.draw([star(-16.6j, 4.6, 2, points)], Tone.PALE if tone is Tone.GOLD else Tone.GOLD, weight=FINE)
    _steps(s, 16, 23, 3)


def colossus(s: Sketch) -> None:
    stone = s.rng.choice((Tone.STONE, Tone.ASH, Tone.ROOF, Tone.WATER))
    weapon, shield, crest = s.rng.choice(WEAPONS), s.rng.randrange(3), s.rng.choice(_CRESTS)
    _grounds(s)
    s.draw([box(-20, 28.5, 20, 32), box(-16.5, 24, 16.5, 28.5)], Tone.DUSK, 1.5, OUTLINE)
    s.draw(pair([2.5 + 11j, 11 + 11j, 10.5 + 19.5j, 14 + 21.5j, 14 + 24j, 3 + 24j]), stone, 1.8, OUTLINE)
    s.draw([mirrored([8 - 17j, 15 - 14j, 11.5 + 2j, 14 + 14j])], stone, 2, OUTLINE)
    s.draw([box(-12, 2, 12, 5.6)], Tone.DUSK)
    s.draw([band(-23 - 24j, -23 + 24j, 2.2)], Tone.WOOD, 1.4)
    s.draw([moved(mirrored(weapon), -23 - 20j)], Tone.PALE, 1.4, OUTLINE)
    s.draw(pair([12 - 13j, 18 - 12j, 24.5 - 1j, 19.5 + 2.5j, 13 - 5j]), stone, 0, OUTLINE)
    s.draw([*pair([8 - 17.5j, 15 - 16.5j, 19 - 10.5j, 11 - 8.5j]), Disc(-22.6 + 1j, 3.3)], Tone.PALE)
    if shield:
        board: Shape = (
            Disc(21.5 + 4j, 8.6) if shield == 1 else moved(mirrored([-8j, 7 - 6.4j, 6.6 + 3j, 10j]), 21.5 + 4j)
        )
        s.draw([board], Tone.CLOTH if shield == 1 else Tone.GOLD, 1.2, OUTLINE)
        s.draw([star(21.5 + 4j, 4.4, 1.5, 4)], Tone.DUSK, weight=FINE)
    else:
        s.glow(22.6 + 10j, 15, Tone.FLAME, 0.9)
        s.draw([moved(mirrored([3j, 4.2 + 6.5j, 3.2 + 14.5j]), 22.6)], Tone.FLAME, 0, OUTLINE)
        s.draw([Disc(22.6 + 1j, 3.3)], Tone.PALE)
    s.draw([box(-5.8, -24, 5.8, -15)], stone)
    s.draw([mirrored([-18j, 3 - 18.4j, 6.6 - 20j, 8.4 - 12j, 6.4 - 3.5j, 3.4 - 1j, 4.4j])], Tone.PALE, 0.9, OUTLINE)
    s.lines([*pair([0.6 - 17j, 3.6 - 15.6j, 5.6 - 12.6j]), *pair([3.4 - 12j, 3 - 3.6j]), [-13.6j, 0.5j]], from_px=NEAR)
    s.draw(pair(crest), Tone.PALE)
    s.draw([[*arc(-23j, 7, 8.4, 180, 360), 1.1 - 23j, 1.1 - 18.6j, -1.1 - 18.6j, -1.1 - 23j]], Tone.GOLD, 0, OUTLINE)
    s.fill(pair(box(2, -21.8, 4.6, -20.5)), Tone.LINE)


def landmark(s: Sketch) -> None:
    """The fallback for a landmark with no picture of its own: an obelisk."""
    neck, foot = s.rng.choice(((4.8, 7.6), (4, 17), (8, 9)))
    stone, fire = s.rng.choice((Tone.PALE, Tone.ASH, Tone.ROOF)), s.rng.choice((Tone.FLAME, Tone.FOAM, Tone.FUNGUS))
    posts = s.rng.choice(((-22, 22), (-28, -20, 20, 28)))
    _grounds(s)
    s.draw([rect(complex(x, 10), 5, 20) for x in posts], Tone.STONE, 1.5)
    s.draw([moved(mirrored([-10j, 1.2 - 6j, 2.4 - 2.6j, 1 + 0j]), x) for x in posts], fire)
    flank = [-32j, neck - 24j, foot + 17j]
    s.draw([mirrored(flank)], stone, 2, OUTLINE)
    s.fill([[*flank, foot / 3 + 17j, neck / 3 - 23j]], Tone.SHADE, 0.3)
    s.draw([star(complex(-1.6, y), 2.6, 1.2, 4) for y in (-14, -4, 6)], Tone.GOLD, weight=FINE)
    _steps(s, 17, foot + 3, 4)
