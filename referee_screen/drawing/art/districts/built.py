"""The art of built districts: garden, forge, necropolis, market, quarry and waterworks."""

from itertools import pairwise

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import cut_hall, facing
from referee_screen.drawing.art.dwellings import HousePlot, roofs
from referee_screen.drawing.art.plots import along, sector
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    band,
    bevelled,
    blob,
    hachures,
    jitter,
    moved,
    polar,
    rect,
    ring,
    spaced,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone


def garden(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    features.grit(s, 30)
    s.tint = (Tone.LEAF, 0.15)
    p, count, inner = facing(s), rng.randint(3, 7), rng.uniform(11, 17)
    step = 360 / count
    p.draw([sector(0, inner, rng.uniform(31, 36), n * step + 6, (n + 1) * step - 6) for n in range(count)], Tone.LEAF)
    wooded = [n for n in range(count) if n % 2 or rng.random() < 0.3]
    rows = [(n, far) for n in range(count) if n not in wooded for far in (20.5, 24.5, 28.5)]
    blooms = [at for n, far in rows for at, _ in along(arc(0, far, far, n * step + 13, (n + 1) * step - 13), 3.2)]
    p.fill([Disc(at, 1.1) for at in blooms[::2]], rng.choice((Tone.CLOTH, Tone.FUNGUS)), 0.8)
    p.fill([Disc(at, 1.1) for at in blooms[1::2]], Tone.PALE)
    groves = (arc(0, 25, 25, n * step + 10, (n + 1) * step - 8) for n in wooded)
    p.trees([at + jitter(rng, 3) for grove in groves for at, _ in along(grove, 8)], 6.4)
    p.fires(ring(0, 36, count), 1.3)
    p.fountain(0, inner - 6)


def forge(s: Sketch) -> None:
    cut_hall(s)
    s.tint = (Tone.ASH, 0.4)
    p, rng = facing(s, Tone.ASH), s.rng
    heart, outs = jitter(rng, 5), ring(0, 1, rng.randint(3, 5))
    hearths = [out * rng.uniform(27, 32) for out in outs]
    p.glow(heart, 30, Tone.LAVA)
    p.pipes([[heart, at] for at in hearths], 2, Tone.LAVA)
    between = [out * polar(1, 180 / len(outs)) for out in outs]
    p.roofs(((out * (29 - 9j), out * (29 + 9j)) for out in between), 9.5)
    anvil = [-3.6 + 0j, -1 - 1.4j, 2.8 - 1.4j, 2.8 + 1.4j, -1 + 1.4j]
    p.draw([moved(anvil, out * 20, out * 1j) for out in between], Tone.DUSK, 0.8)
    p.draw([bevelled(at, 11, 11, 2.2, unit(at)) for at in hearths], Tone.DUSK, 1.4)
    p.towers([heart], rng.uniform(10, 13), rng.choice((6, 8, 16)))
    p.draw([Disc(heart, 6.6), *(Disc(at, 3.2) for at in hearths)], Tone.LAVA)
    p.fill([blob(rng, at, size) for at, size in ((heart, 3.8), *((at, 1.6) for at in hearths))], Tone.FLAME)


def necropolis(s: Sketch) -> None:
    cut_hall(s)
    s.tint = (Tone.ASH, 0.45)
    p, rng = facing(s, Tone.ASH), s.rng
    tomb = complex(0, rng.choice((0, -12, -19)))
    p.paving(tomb, 36j, 7)
    if rng.random() < 0.5:
        graves = [(complex(x * 5.6, y * 9.4), 1j) for y in range(-4, 5) for x in range(-6, 7)]
    else:
        graves = [(at, step * 1j) for far in range(17, 56, 9) for at, step in along(arc(tomb, far, far), 5.8)]
    vaults = [polar(rng.uniform(24, 29), angle) for angle in rng.sample((0, 45, 135, 180), 3)]
    graves = [
        (at, turn * polar(1, rng.uniform(-7, 7)))
        for at, turn in graves
        if abs(at) < 35 and abs(at - tomb) > 15 and (abs(at.real) > 5.5 or at.imag < tomb.imag)
        if all(abs(at - vault) > 9 for vault in vaults) and rng.random() > 0.1
    ]
    rng.shuffle(graves)
    coffin = [-3.2 - 1j, 1.4 - 1.8j, 3.2 - 1.1j, 3.2 + 1.1j, 1.4 + 1.8j, -3.2 + 1j]
    p.draw([moved(coffin, at, turn) for at, turn in graves[3:]], Tone.PALE, 0.8, FINE)
    p.draw([moved(coffin, at, turn) for at, turn in graves[:3]], Tone.VOID, 0, FINE)
    p.spires(vaults, 6.4, 4)
    p.draw([rect(tomb, 20, 20)], Tone.STONE, 1.2)
    p.steps(tomb + 9j, tomb + 15j, 8)
    p.domes([tomb], 7)


def market(s: Sketch) -> None:
    cut_hall(s)
    p, rng = facing(s), s.rng
    middle = complex(0, rng.choice((0, 0, 14)))
    if rng.random() < 0.5:
        pitches = [pitch for far in (19, 31.5, 44) for pitch in along(arc(middle, far, far), 12.4)]
    else:
        pitches = [(complex(x * 11.5, y), 1 + 0j) for x in range(-3, 4) for y in (-27, -12, -4, 11, 19, 32)]
    stalls = [
        (at + jitter(rng, 0.5), turn * polar(1, rng.uniform(-6, 6)))
        for at, turn in pitches
        if abs(at) < 34 and abs(at - middle) > 15 and rng.random() > 0.1
    ]
    rng.shuffle(stalls)
    p.draw([rect(at, 10, 7, turn) for at, turn in stalls], Tone.PALE, 1.3)
    for n, tone in enumerate((Tone.CLOTH, Tone.DEEP, Tone.MOSS)):
        p.fill([rect(at + turn * x, 2, 6.6, turn) for at, turn in stalls[n::3] for x in (-3.8, 0, 3.8)], tone, 0.6)
    p.detail([at - turn * 5, at + turn * 5] for at, turn in stalls)
    p.spires([middle], 10, rng.choice((4, 6, 12)), rng.choice((Tone.CLOTH, Tone.ROOF, Tone.WATER)))
    for at in (middle, *(at for at, _ in stalls)):
        s.take(at * p.turn, 11 if at == middle else 6)
    wares = [Disc(at, 1.3) if n % 2 else rect(at, 2.4, 2.4) for n, at in enumerate(s.spots(12, 1.6))]
    s.draw(wares, Tone.WOOD, weight=FINE, from_px=NEAR)


def quarry(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.PALE, 0.5)
    turn, benches = polar(1, rng.random() * 90), rng.randint(3, 5)
    for depth in range(benches):
        size = 27 - depth * 20 / (benches - 1)
        bench: Points = []
        for quarter in range(4):
            notch = size * rng.uniform(0.2, 0.7)
            corner = [complex(size - notch, -size), complex(size - notch, notch - size), complex(size, notch - size)]
            bench += moved(corner, -3j, turn * 1j**quarter)
        s.fill([bench], Tone.SHADE, 0.17 + depth * 0.03)
        s.lines([[*bench, bench[0]]], BOLD * 0.8)
        rim = [at for a, b in pairwise([*bench, bench[0]]) for at in spaced(a, b, max(2, round(abs(b - a) / 3)))[:-1]]
        s.lines(hachures(rng, [*rim, rim[0]], 2.6), opacity=0.8, from_px=NEAR)
    s.take(-3j, 29)
    foot = polar(31, rng.random() * 360)
    s.draw([rect(foot * 0.15 - 3j, 6.5, 4.6, turn)], Tone.PALE, 2.5)
    s.draw([band(foot + 5j, foot - 5j, 2.6), band(foot * 1.14, foot * 0.15 - 3j, 2.2)], Tone.WOOD, 2)
    s.draw([Disc(foot, 3)], Tone.GOLD)
    s.take(foot, 5)
    s.draw([rect(at, 6, 4, turn * polar(1, rng.uniform(-20, 20))) for at in s.spots(10, 3.3)], Tone.PALE, 1.2)
    features.stones(s, s.spots(10, 1.3), 1.2, CLOSE)


def waterworks(s: Sketch) -> None:
    cut_hall(s)
    p, rng = facing(s, Tone.STONE), s.rng
    count, heart = rng.randint(2, 4), rng.uniform(11, 15)
    outs = ring(0, 1, count)
    tanks = [Disc(out * polar(rng.uniform(25, 28), 180 / count), rng.uniform(7.5, 11)) for out in outs]

    def water(grown: float) -> list[Shape]:
        channels = [
            *(band(0, out * 36, 6 + 2 * grown) for out in outs),
            *(band(0, at, 2.4 + 2 * grown) for at, _ in tanks),
        ]
        return [*channels, *(Disc(at, size - 2 + grown) for at, size in (Disc(0j, heart + 2), *tanks))]

    p.solid(water(2), Tone.PALE, 0.9)
    p.solid(water(0), Tone.WATER)
    p.fill([Disc(0, heart - 2), *(Disc(at, size - 4.4) for at, size in tanks)], Tone.DEEP, 0.6)
    features.ripples(s, [at * p.turn + step for at, _ in tanks for step in (-1 - 1.6j, 1 + 1.6j)])
    p.roofs([(outs[0] * (31 - 10j), outs[0] * (31 + 10j))], 10, Tone.ROOF)
    for out in outs[1:]:
        features.bridge(s, out * p.turn * (26 - 7j), out * p.turn * (26 + 7j), 5, Tone.STONE)
    p.wheel(0, heart - 4, Tone.WOOD)


def district(s: Sketch) -> None:
    """The fallback for a district with no picture of its own: standing stones among old halls."""
    features.great_cave(s)
    s.tint = (Tone.WATER, 0.18)
    features.grit(s)
    s.draw([blob(s.rng, 0, 19, 0.04)], Tone.STONE)
    s.lines([Disc(0, 9.5)], opacity=0.6)
    s.draw([rect(at * 14, 3.4, 5.6, at) for at in ring(0, 1, 9, s.rng.random() * 40)], Tone.PALE, 1.5)
    s.draw([star(0, 7, 2.8, 4)], Tone.WATER)
    s.take(0, 20)
    roofs(s, [HousePlot(at, 8, 10.5, at / abs(at)) for at in s.spots(7, 6)])
    features.stalagmites(s, s.spots(6, 2.6))
