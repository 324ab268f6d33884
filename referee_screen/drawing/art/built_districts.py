"""The art of built districts: garden, forge, necropolis, market, quarry and waterworks."""

from itertools import pairwise

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.dwellings import HousePlot, roofs
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    bevelled,
    blob,
    box,
    hachures,
    jitter,
    mirrored,
    moved,
    polar,
    rect,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import Tone


def _hall(s: Sketch) -> None:
    ground.great_hall(s, s.rng.choice((ring(0, 46, 8, 22.5), ring(0, 45, 12, 15))))
    s.carve(*(rect(out * 42, 12, 13, out) for out in ring(0, 1, 6)))


def garden(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    ground.grit(s, 30)
    s.tint = (Tone.LEAF, 0.15)
    beds = []
    for start in range(-90, 270, 60):
        beds.append(arc(0, 35.5, 35.5, start + 6, start + 54) + arc(0, 14.5, 14.5, start + 44, start + 16))
    s.draw(beds, Tone.LEAF)
    trees, blooms = [], []
    for n, start in enumerate(range(-60, 300, 60)):
        if n % 2 or rng.random() < 0.4:
            trees += [(polar(28, start + rng.uniform(-6, 6)), rng.uniform(7.5, 9.5)), (polar(18.5, start), 4.0)]
        else:
            blooms += [
                polar(radius, start + step * 190 / radius)
                for radius, count in ((20, 1), (25.5, 2), (31, 3))
                for step in range(-count, count + 1)
            ]
    s.fill([Disc(at, 1.2) for at in blooms[::2]], Tone.CLOTH)
    s.fill([Disc(at, 1.2) for at in blooms[1::2]], Tone.PALE)
    s.draw([_crown(s, at, size) for at, size in trees], Tone.MOSS, 1.6)
    s.fill([_crown(s, at - size * (0.17 + 0.2j), size * 0.55) for at, size in trees], Tone.LEAF, 0.85)
    s.draw([Disc(0, 8.5)], Tone.PALE, 0.8)
    s.draw([Disc(0, 6.4)], Tone.WATER, weight=FINE)
    s.fill([star(0, 3.6, 1.4, 8)], Tone.FOAM)


def _crown(s: Sketch, at: complex, size: float) -> Points:
    start = s.rng.random() * 45
    swells = [(n * 45 + start, size * s.rng.uniform(0.92, 1.08)) for n in range(8)]
    return [
        at + polar(radius * bulge, angle + turn)
        for angle, radius in swells
        for turn, bulge in ((0, 0.82), (9, 0.96), (22, 1.02), (36, 0.96))
    ]


def forge(s: Sketch) -> None:
    _hall(s)
    s.tint = (Tone.ASH, 0.5)
    ground.tiled(s)
    outs = ring(0, 1, 6)
    lit = [out for out in outs if s.rng.random() < 0.8] or outs
    s.draw([band(out * 20, out * 37, 3.2) for out in lit], Tone.LAVA)
    s.draw([Disc(0, 23)], Tone.LAVA)
    s.lines([Disc(0, 21.3), *([out * 21, out * 37] for out in lit)], PEN * 1.5, Tone.FLAME)
    s.draw([bevelled(out * 39, 12, 12, 2.2, out) for out in outs], Tone.DUSK, 1.2)
    s.draw([Disc(out * 39, 3.7) for out in outs], Tone.VOID)
    s.fill([Disc(out * 39, 3.3) for out in lit], Tone.LAVA)
    s.fill([Disc(out * 39, 1.9) for out in lit], Tone.FLAME)
    s.draw([Disc(0, 19.4)], Tone.LIT)
    s.glow(-3j, 36, Tone.LAVA, 0.3)
    anvil = [
        -16 - 4.5j,
        -7 - 5j,
        -7 - 6.4j,
        13 - 6.4j,
        13 - 2.4j,
        8 - 0.6j,
        5 + 2j,
        5.4 + 5.5j,
        10 + 8.6j,
        10 + 11j,
        -8 + 11j,
        -8 + 8.6j,
        -3.4 + 5.5j,
        -3 + 2j,
        -6 + 0.2j,
        -11.5 - 1.2j,
    ]
    s.draw([anvil], Tone.ASH, 1.2, BOLD)
    s.lines([[-6 - 5j, 12 - 5j]], PEN, Tone.PALE, 0.8)
    s.draw([box(-3, -9.2, 8, -6.6)], Tone.FLAME)
    s.lines(
        ([2.5 - 8j + polar(4.6, angle), 2.5 - 8j + polar(8, angle)] for angle in (-150, -120, -90, -60)),
        PEN * 1.4,
        Tone.LAVA,
    )


def necropolis(s: Sketch) -> None:
    rng = s.rng
    _hall(s)
    s.tint = (Tone.ASH, 0.6)
    ground.tiled(s)
    s.draw([rect(out * 43, 7.5, 4, out) for out in ring(0, 1, 6)], Tone.STONE, 0.8)
    graves = [complex(x * 8 + y % 2 * 4, y * 9.6 + 2) + jitter(rng, 0.7) for y in range(-4, 5) for x in range(-5, 5)]
    graves = [
        at
        for at in graves
        if abs(at - 2j) < 37.5 and (abs(at.real) > 16 or not -15 < at.imag < 18) and rng.random() > 0.1
    ]
    stones = [(at, polar(rng.uniform(0.72, 0.95), rng.uniform(-12, 12))) for at in graves]
    s.draw(
        [moved([*arc(-4.4j, 2.9, 2.9, 180, 360), 2.9 + 1.6j, -2.9 + 1.6j], at, turn) for at, turn in stones],
        Tone.PALE,
        1.1,
    )
    s.lines((moved([-1.3 + y * 1j, 1.3 + y * 1j], at, turn) for at, turn in stones for y in (-3.8, -2)), from_px=NEAR)
    s.draw([box(-13, 9, 13, 12.5), box(-10.5, -6, 10.5, 9)], Tone.STONE, 1.5)
    s.draw([mirrored([-17j, 13 - 8j, 13 - 5.6j]), *_columns(7.6, -5.6, 9)], Tone.PALE)
    s.draw([[*arc(0.5j, 4, 4, 180, 360), 4 + 9j, -4 + 9j]], Tone.VOID)
    s.glow(5j, 9, Tone.WATER, 0.7)
    s.draw([Disc(-10.4j, 1.9)], Tone.VOID, from_px=NEAR)


def _columns(x: float, top: float, bottom: float) -> list[Points]:
    return [box(at - 1.4, top, at + 1.4, bottom) for at in (-x, x)]


def market(s: Sketch) -> None:
    rng = s.rng
    _hall(s)
    ground.tiled(s)
    stalls = [
        (polar(33.5, angle + side), polar(1, angle + side + 90))
        for angle in range(0, 360, 60)
        for side in (-11.5, 11.5)
    ]
    stalls += [(polar(20.5, angle), polar(1, angle + 90)) for angle in range(0, 360, 60)]
    stalls = [
        (at + jitter(rng, 0.6), turn * polar(1, rng.uniform(-6, 6))) for at, turn in stalls if rng.random() > 0.08
    ]
    rng.shuffle(stalls)
    s.draw([rect(at, 11, 8, turn) for at, turn in stalls], Tone.PALE, 1.3)
    for n, tone in enumerate((Tone.CLOTH, Tone.DEEP, Tone.MOSS)):
        s.fill([rect(at + turn * x, 2.2, 7.6, turn) for at, turn in stalls[n::3] for x in (-4.2, 0, 4.2)], tone)
    s.lines(([at - turn * 5.5, at + turn * 5.5] for at, turn in stalls), opacity=0.7, from_px=NEAR)
    tent = ring(0, 11, 12)
    s.draw([tent], Tone.PALE, 1.6)
    s.fill(([0j, tent[n] * 0.97, tent[n + 1] * 0.97] for n in range(0, 12, 2)), Tone.CLOTH)
    s.draw([Disc(0, 1.6)], Tone.GOLD)
    for at in (0j, *(at for at, _ in stalls)):
        s.take(at, 6.4 if at else 12)
    s.draw(
        [Disc(at, 1.3) if n % 2 else rect(at, 2.4, 2.4) for n, at in enumerate(s.spots(12, 1.6))],
        Tone.WOOD,
        weight=FINE,
        from_px=NEAR,
    )


def quarry(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.PALE, 0.5)
    turn = polar(1, rng.uniform(-20, 20))
    for depth, size in enumerate((27, 20.5, 14, 7.5)):
        bench: Points = []
        for quarter in range(4):
            notch = size * rng.uniform(0.2, 0.42)
            corner = [complex(size - notch, -size), complex(size - notch, notch - size), complex(size, notch - size)]
            bench += moved(corner, -3j, turn * 1j**quarter)
        s.fill([bench], Tone.SHADE, 0.17 + depth * 0.03)
        s.lines([[*bench, bench[0]]], BOLD * 0.8)
        rim = [at for a, b in pairwise([*bench, bench[0]]) for at in spaced(a, b, max(2, round(abs(b - a) / 3)))[:-1]]
        s.lines(hachures(rng, [*rim, rim[0]], 2.6), opacity=0.8, from_px=NEAR)
    s.take(-3j, 29)
    foot = polar(31, rng.choice((0, 180)) + rng.uniform(-15, 15))
    s.draw([rect(foot * 0.15 - 3j, 6.5, 4.6, turn)], Tone.PALE, 2.5)
    s.draw([band(foot + 5j, foot - 5j, 2.6), band(foot * 1.14, foot * 0.15 - 3j, 2.2)], Tone.WOOD, 2)
    s.draw([Disc(foot, 3)], Tone.GOLD)
    s.take(foot, 5)
    s.draw([rect(at, 6, 4, turn * polar(1, rng.uniform(-20, 20))) for at in s.spots(10, 3.3)], Tone.PALE, 1.2)
    ground.stones(s, s.spots(10, 1.3), 1.2, CLOSE)


def waterworks(s: Sketch) -> None:
    _hall(s)
    ground.tiled(s)
    first = 60 * s.rng.randrange(2)
    outs, tanks = ring(0, 1, 3, first), ring(0, 29, 3, first + 60)
    s.draw([*(band(0, out * 47.5, 12) for out in outs), *(band(0, at, 6.5) for at in tanks)], Tone.PALE, 0.9)
    s.draw([Disc(0, 17), *(Disc(at, 10.5) for at in tanks)], Tone.PALE, 0.9)
    s.draw([Disc(0, 14.4), *(Disc(at, 8.2) for at in tanks)], Tone.WATER)
    s.fill([*(band(0, out * 47.5, 8) for out in outs), *(band(0, at, 3.2) for at in tanks)], Tone.WATER)
    s.lines(([out * complex(14, y), out * complex(47.5, y)] for out in outs for y in (-4, 4)), PEN)
    s.fill([Disc(0, 12), *(Disc(at, 5.4) for at in tanks)], Tone.DEEP, 0.8)
    ground.ripples(s, [at + step for at in tanks for step in (-1 - 1.6j, 1 + 1.6j)])
    for out in outs:
        ground.bridge(s, out * (29 - 8j), out * (29 + 8j), 5, Tone.STONE)
    spin = s.rng.random() * 36
    s.draw([band(at * 2, at * 12.6, 1.7) for at in ring(0, 1, 10, spin)], Tone.WOOD, weight=FINE)
    s.lines([Disc(0, 9)], 2.4)
    s.lines([Disc(0, 9)], 1.4, Tone.GOLD)
    s.draw([Disc(0, 3)], Tone.GOLD)


def district(s: Sketch) -> None:
    """The fallback for a district with no picture of its own: standing stones among old halls."""
    ground.great_cave(s)
    s.tint = (Tone.WATER, 0.18)
    ground.grit(s)
    s.draw([blob(s.rng, 0, 19, 0.04)], Tone.STONE)
    s.lines([Disc(0, 9.5)], opacity=0.6)
    s.draw([rect(at * 14, 3.4, 5.6, at) for at in ring(0, 1, 9, s.rng.random() * 40)], Tone.PALE, 1.5)
    s.draw([star(0, 7, 2.8, 4)], Tone.WATER)
    s.take(0, 20)
    roofs(s, [HousePlot(at, 8, 10.5, at / abs(at)) for at in s.spots(7, 6)])
    ground.stalagmites(s, s.spots(6, 2.6))
