"""The art of districts given to one craft or pastime: rails, bells, brewery, gameboard, kilns and orrery."""

from itertools import product

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import cut_hall, facing
from referee_screen.drawing.art.plots import Plot, along
from referee_screen.drawing.art.sketch import BOLD, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    band,
    banks,
    bevelled,
    blob,
    jitter,
    mirrored,
    moved,
    polar,
    rect,
    ring,
    spaced,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone


def rails(s: Sketch) -> None:
    cut_hall(s)
    s.tint = (Tone.STONE, 0.4)
    p, rng = facing(s, Tone.ASH), s.rng
    table, count = complex(-rng.uniform(8, 20), 0), rng.randint(4, 6)
    sweep = rng.uniform(45, 70)
    ends = [polar(37, sweep * (2 * n / (count - 1) - 1) * 1.3) for n in range(count)]
    tracks = [[table, end] for end in (*ends, -38 + 0j)]
    ties = (tie for track in tracks for tie in along(track, 2.4))
    p.lines(([at - step * 2.9j, at + step * 2.9j] for at, step in ties), BOLD, Tone.DUSK, from_px=NEAR)
    p.lines((rail for track in tracks for rail in banks(track, [3.4, 3.4])), PEN)
    tubs = [tub for track in tracks[:-1] for tub in along(track, 8.6)[2:] if abs(tub[0]) < 34 and rng.random() < 0.6]
    p.draw([rect(at, 7.4, 5.4, step) for at, step in tubs], Tone.WOOD, 1.3)
    p.fill([rect(at, 5.2, 3.2, step) for at, step in tubs], Tone.VOID, 0.7)
    features.stones(s, [(at + step * x) * p.turn for at, step in tubs[::2] for x in (-1.4, 1.4)], 1.6)
    p.draw([Disc(table, 10.5)], Tone.PALE, 0.6)
    p.draw([Disc(table, 8.8)], Tone.DUSK)
    p.draw([rect(table, 18, 4.6, unit(rng.choice(ends) - table))], Tone.STONE, 0.8)
    side = rng.choice((-1, 1))
    p.roofs([(-27 + 19j * side, -9 + 29j * side)], 10)


def bells(s: Sketch) -> None:
    cut_hall(s)
    p, rng = facing(s), s.rng
    s.tint = (Tone.FUNGUS, 0.15)
    great = Disc(jitter(rng, 9), rng.uniform(11, 14))
    at = great.at
    p.draw([bevelled(at, great.radius * 2 + 8, great.radius * 2 + 8, 5)], Tone.DUSK)
    s.take(at * p.turn, great.radius + 6)
    cast = [great, *(Disc(at / p.turn, size) for size in (6.5, 4, 2.8) for at in s.spots(4, size + 0.8, 0, 36))]
    p.mounds(cast, Tone.GOLD)
    p.detail(Disc(at, size * share) for at, size in cast for share in (0.84, 0.52))
    p.draw([rect(at, size * 0.5, size * 0.22) for at, size in cast], Tone.DUSK, weight=FINE)
    span = great.radius + 5
    p.draw([rect(at, 2 * span + 4, 3), *(rect(at + x, 3, 17) for x in (-span, span))], Tone.WOOD, 2.4)


def brewery(s: Sketch) -> None:
    cut_hall(s)
    s.tint = (Tone.WOOD, 0.2)
    p, rng = facing(s), s.rng
    places = rng.choice((spaced(-21 - 5j, 21 - 5j, 3), ring(-6j, 13, 3, 90), [-21 + 2j, -9 - 17j, 12 - 14j, 5j]))
    vats = [Disc(at, rng.uniform(8.4, 10.4)) for at in places]
    p.draw([blob(rng, vats[0].at + 9j, 8, 0.3)], Tone.GOLD, weight=FINE)
    p.draw(vats, Tone.WOOD, 2, BOLD)
    p.detail([at + out * (size - 2), at + out * size] for at, size in vats for out in ring(0, 1, 16))
    p.draw([Disc(at, size - 2) for at, size in vats[1:]], Tone.GOLD, weight=FINE)
    p.fill([blob(rng, at + jitter(rng, 2), size * 0.36, 0.4) for at, size in vats[1:]], Tone.PALE, 0.8)
    p.pipes([[at for at, _ in vats]], 1.2, Tone.ROOF)
    p.mounds([Disc(vats[0].at, vats[0].radius - 2)], Tone.ROOF, 0)
    kegs = [complex(x * 5.6, y) for y in (19, 27.5) for x in range(-5, 6) if rng.random() > 0.15]
    kegs = [at for at in kegs if abs(at) < 34]
    keg = mirrored([1.8 - 3.6j, 2.6 - 1.4j, 2.6 + 1.4j, 1.8 + 3.6j])
    p.draw([moved(keg, at) for at in kegs], Tone.WOOD, 1)
    p.detail([at + complex(-2.4, y), at + complex(2.4, y)] for at in kegs for y in (-1.7, 1.7))


def gameboard(s: Sketch) -> None:
    cut_hall(s)
    p, rng = facing(s), s.rng
    wide, high = rng.choice(((6, 6), (7, 7), (8, 5), (8, 8), (5, 5)))
    size = 73 / abs(complex(wide, high))
    squares = {
        (x, y): complex(x - (wide - 1) / 2, y - (high - 1) / 2) * size for x, y in product(range(wide), range(high))
    }
    p.draw([rect(0, wide * size + 3, high * size + 3)], Tone.STONE, 1)
    p.draw([rect(0, wide * size, high * size)], Tone.LIT, weight=FINE)
    p.fill([rect(at, size, size) for (x, y), at in squares.items() if (x + y) % 2], Tone.DUSK, 0.9)
    places = sorted(rng.sample(list(squares.values()), 10), key=lambda at: at.real)
    for side, tone in ((places[:5], Tone.CLOTH), (places[5:], Tone.PALE)):
        p.mounds([Disc(at, size * 0.36) for at in side], tone, 1.8)
        p.draw(
            [Disc(at, size * 0.15) for at in side[1:]] + [star(side[0], size * 0.3, size * 0.14, 5)], tone, weight=FINE
        )


def kilns(s: Sketch) -> None:
    rng = s.rng
    features.great_cave(s)
    s.tint = (Tone.STONE, 0.5)
    features.grit(s, 30)
    p = Plot(s)
    ovens = [Disc(at, size) for size in (12.5, 9.5, 8, 7) for at in s.spots(1, size + 2, 0, 28)]
    mouths = [(at, polar(1, rng.random() * 360), size) for at, size in ovens]
    p.draw([band(at, at + out * (size + 3), 6) for at, out, size in mouths], Tone.DUSK, 1)
    p.fires([at + out * (size + 2) for at, out, size in mouths], 1.8)
    p.mounds(ovens, Tone.ROOF, 2.4)
    p.detail((Disc(at, size * share) for at, size in ovens for share in (0.82, 0.64, 0.48)), 0.45)
    p.draw([Disc(at, size * 0.3) for at, size in ovens], Tone.PALE, 1.2)
    p.fill([Disc(at, size * 0.19) for at, size in ovens], Tone.VOID)
    racks = [(at, polar(1, rng.random() * 180)) for at in s.spots(6, 5)]
    p.draw([rect(at, 11, 4.6, turn) for at, turn in racks], Tone.WOOD, 0.6, FINE)
    jars = [at + turn * x for at, turn in racks for x in (-3.4, 0, 3.4)] + s.spots(8, 1.8)
    p.draw([Disc(at, 1.6) for at in jars], Tone.CRYSTAL, weight=FINE)
    p.fill([Disc(at, 0.6) for at in jars], Tone.LINE, from_px=NEAR)


def orrery(s: Sketch) -> None:
    cut_hall(s)
    p, rng = facing(s), s.rng
    p.draw([star(0, 36, 34, 36)], Tone.GOLD, 1)
    p.draw([Disc(0, 32.5)], Tone.DEEP)
    p.fill([Disc(0, 32.5)], Tone.SHADE, 0.3)
    sun, count = complex(rng.uniform(0, 12), 0), rng.randint(3, 5)
    shares = [(n + 1.4) / (count + 0.4) for n in range(count)]
    orbits = [Disc(sun * (1 - share), 4 + 24 * share) for share in shares]
    worlds = [Disc(at + polar(far, rng.random() * 360), rng.uniform(2.2, 4.4)) for at, far in orbits]
    p.fill(
        [star(polar(rng.uniform(10, 30), rng.random() * 360), 1.5, 0.45, 4) for _ in range(18)], Tone.PALE, 0.8, NEAR
    )
    p.lines(orbits, PEN * 1.3, Tone.GOLD)
    p.draw([band(sun, world.at, 1.3) for world in worlds], Tone.GOLD, 1.4, FINE)
    p.mounds(worlds[::2], Tone.PALE)
    p.mounds(worlds[1::2], Tone.ROOF)
    p.glow(sun, 16)
    p.mounds([Disc(sun, 6)], Tone.FLAME)
