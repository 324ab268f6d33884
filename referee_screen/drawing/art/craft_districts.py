"""The art of districts given to one craft or pastime: rails, bells, brewery, gameboard, kilns and orrery."""

from itertools import product

from referee_screen.drawing.art import ground
from referee_screen.drawing.art.sketch import BOLD, CLOSE, FINE, NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    banks,
    bevelled,
    blob,
    box,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import Tone

# Figures seen from the side, one unit high. A bell hangs from the origin, and the rest stand on it.
_BELL = mirrored([0.1 + 0j, 0.22 + 0.06j, 0.28 + 0.2j, 0.3 + 0.5j, 0.36 + 0.74j, 0.5 + 0.92j, 0.5 + 1j])
_KILN = mirrored([0.1 - 1j, 0.09 - 0.8j, 0.14 - 0.66j, 0.29 - 0.5j, 0.37 - 0.32j, 0.38 - 0.15j, 0.35 + 0j])
_JAR = mirrored([0.26 - 1j, 0.16 - 0.82j, 0.42 - 0.6j, 0.42 - 0.35j, 0.2 + 0j])
_PLINTH = [0.13 - 0.5j, 0.19 - 0.22j, 0.32 - 0.12j, 0.32 + 0j]
_PAWN = mirrored([*arc(-0.78j, 0.21, 0.21, -90, 55), 0.22 - 0.55j, *_PLINTH])
_KING = mirrored([-1j, 0.09 - 0.85j, 0.25 - 0.97j, 0.16 - 0.66j, 0.23 - 0.6j, *_PLINTH])
_TOWER = mirrored(
    [0.06 - 1j, 0.06 - 0.87j, 0.16 - 0.87j, 0.16 - 1j, 0.28 - 1j, 0.28 - 0.72j, 0.17 - 0.64j, *_PLINTH[1:]]
)


def rails(s: Sketch) -> None:
    rng = s.rng
    along = polar(1, 60 * rng.randrange(3))
    ground.great_hall(s, bevelled(0, 88, 76, 20, along))
    s.tint = (Tone.PALE, 0.4)
    sidings = [(-28, 28), (-14, 38), (0, 42), (14, 38), (28, 28)]  # how far across each lies, and half its length
    tracks = [moved(spaced(complex(-half, y), complex(half, y), half * 2 // 3), 0, along) for y, half in sidings]
    s.fill([band(track[0], track[-1], 9) for track in tracks], Tone.ASH, 0.3)
    ties = (list(ends) for track in tracks for ends in zip(*banks(track, [7.4] * len(track)), strict=True))
    s.lines(ties, BOLD, Tone.DUSK, from_px=NEAR)
    s.lines(([rail[0], rail[-1]] for track in tracks for rail in banks(track, [4.4] * len(track))), PEN * 1.4)
    s.draw([rect(track[end], 2, 8, along) for track in tracks for end in (0, -1)], Tone.CLOTH, weight=FINE)
    trains = [[along * x for x in (-30, -17.6, -5.2)]]
    for y, half in (*sidings[:2], *sidings[3:]):
        length = rng.randint(1, half // 12)
        start = rng.uniform(9 - half, half + 3 - 12.4 * length)
        trains.append([along * complex(start + 12.4 * n, y) for n in range(length)])
    s.lines([[trains[0][0], along * 9], *trains[1:]], BOLD * 1.5)
    for train, tone in zip(trains, (Tone.CLOTH, Tone.GOLD, Tone.WATER, Tone.LEAF, Tone.GOLD), strict=True):
        s.draw([rect(at, 10.6, 8.4, along) for at in train], tone, 1.4)
    tubs = [at for train in trains for at in train]
    s.fill([rect(at, 7.2, 5, along) for at in tubs], Tone.VOID, 0.8)
    ground.stones(s, [at + along * complex(x, rng.uniform(-1, 1)) for at in tubs[::2] for x in (-2, 0, 2)], 1.8)
    _locomotive(s, along * 16, along)


def _locomotive(s: Sketch, at: complex, along: complex) -> None:
    s.draw([moved([-14 - 5j, 11 - 5j, 16 + 0j, 11 + 5j, -14 + 5j], at, along)], Tone.CLOTH, 1.6)
    s.draw([bevelled(at + along * 2, 18, 7, 1.4, along)], Tone.VOID)
    s.lines((moved([x - 3.4j, x + 3.4j], at, along) for x in (-3, 3.6)), PEN * 1.4, Tone.GOLD, from_px=NEAR)
    s.draw([rect(at - along * 10, 8, 10.8, along)], Tone.CLOTH, 0.8)
    s.draw([Disc(at + along * 7.4, 2.3), Disc(at, 1.6)], Tone.GOLD, weight=FINE)
    for step, size in ((7.6 + 3j, 2.2), (5.6 + 6.4j, 3.1), (1.4 + 9.6j, 4.1)):
        s.draw([blob(s.rng, at + along * step, size, 0.15)], Tone.PALE, weight=FINE)


def bells(s: Sketch) -> None:
    rng = s.rng
    ground.great_hall(s, ring(0, 45, 12, 15))
    s.tint = (Tone.FUNGUS, 0.45)
    ground.tiled(s)
    s.draw([box(x - 1.8, -25, x + 1.8, 14) for x in (-23, 23)], Tone.WOOD, 1.4)
    s.draw([band(low, high, 2.2) for low, high in pair([22 - 15j, 13 - 25j])], Tone.WOOD)
    s.draw([box(-28, -28, 28, -23.6), *(box(x - 4, 13, x + 4, 16) for x in (-23, 23))], Tone.WOOD, 1.2)
    swing = polar(31, rng.choice((-1, 1)) * rng.uniform(5, 11))
    hung = [(-21j, swing)]
    hung += [(complex(x, -5), polar(rng.uniform(9, 11), rng.uniform(-9, 9))) for x in (-33, 33)]
    hung += [(complex(x, 24 - abs(x) / 5), polar(rng.uniform(9, 12.5), rng.uniform(-9, 9))) for x in (-15, 0, 15)]
    s.lines((Disc(at - 0.05j * turn, abs(turn) * 0.08) for at, turn in hung), BOLD)
    s.draw([Disc(at + (0.06 + 1.02j) * turn, abs(turn) * 0.1) for at, turn in hung], Tone.ASH)
    s.draw([moved(_BELL, at, turn) for at, turn in hung], Tone.GOLD, 1.4, PEN * 1.3)
    gleam = [-0.17 + 0.14j, -0.1 + 0.1j, -0.13 + 0.55j, -0.21 + 0.86j, -0.34 + 0.86j, -0.22 + 0.55j]
    s.fill([moved(gleam, at, turn) for at, turn in hung], Tone.PALE, 0.75)
    rims = ([-0.28 + 0.24j, 0.28 + 0.24j], [-0.36 + 0.74j, 0.36 + 0.74j], [-0.5 + 0.92j, 0.5 + 0.92j])
    s.lines((moved(rim, at, turn) for at, turn in hung for rim in rims), from_px=NEAR)


def brewery(s: Sketch) -> None:
    rng = s.rng
    ground.great_hall(s, ring(0, 46, 8, 22.5))
    s.tint = (Tone.LEAF, 0.75)
    ground.tiled(s)
    casks = [complex((n - row / 2) * 19.4, row * 16.8 - 23) for row in range(3) for n in range(row + 1)]
    leaking = rng.choice(casks[3:])
    spill = leaking.real * 0.7 + 29j
    puddle = [spill + complex(at.real, at.imag * 0.5) for at in blob(rng, 0, 15, 0.22)]
    s.draw([puddle], Tone.GOLD)
    s.draw([box(-31, 18.6, 31, 22)], Tone.DUSK, 1)
    s.draw([Disc(at, 9.7) for at in casks], Tone.WOOD, 1.6, BOLD)
    s.draw([Disc(at, 7.4) for at in casks], Tone.ROOF)
    staves = ([at + complex(x, -y), at + complex(x, y)] for at in casks for x, y in ((-3.7, 6.4), (0, 7.4), (3.7, 6.4)))
    s.lines(staves, opacity=0.7, from_px=NEAR)
    s.lines(([at + out * 7.4, at + out * 9.7] for at in casks for out in ring(0, 1, 12)), from_px=CLOSE)
    s.draw([Disc(at + 3.6j, 1.6) for at in casks], Tone.PALE, weight=FINE)
    s.draw([band(leaking + 3.6j, leaking + 17j, 2)], Tone.GOLD, weight=FINE)
    s.draw([blob(rng, leaking + 17.6j, 3, 0.3)], Tone.PALE, weight=FINE)
    s.lines((Disc(spill + complex(x, rng.uniform(-1, 3)), 0.9) for x in (-9, -4, 3, 8)), FINE, Tone.PALE, from_px=NEAR)
    kegs = [at + jitter(rng, 1.5) for at in (-25 - 19j, 25 - 19j, -33 - 5j, 33 - 5j)]
    keg = mirrored([2.8 - 4.6j, 3.8 - 1.8j, 3.8 + 1.8j, 2.8 + 4.6j])
    s.draw([moved(keg, at) for at in kegs], Tone.WOOD, 1)
    hoops = ([at + complex(-3.6, y), at + complex(3.6, y)] for at in kegs for y in (-2.2, 2.2))
    s.lines(hoops, PEN, Tone.PALE, from_px=NEAR)


def gameboard(s: Sketch) -> None:
    rng = s.rng
    ground.great_hall(s, ring(0, 45.5, 12, 15))
    turn = polar(1, rng.choice((0, 45)) + rng.uniform(-9, 9))
    squares = {(x, y): complex(x - 2.5, y - 2.5) * 9.2 * turn for x, y in product(range(6), repeat=2)}
    s.draw([rect(0, 60, 60, turn)], Tone.WOOD, 1.4)
    s.draw([rect(0, 55.2, 55.2, turn)], Tone.PALE)
    s.fill([rect(at, 9.2, 9.2, turn) for (x, y), at in squares.items() if (x + y) % 2], Tone.VOID, 0.9)
    s.stand_up()
    # One piece to each part of the board, so that none hides another.
    places = [squares[x + rng.randrange(2), y + rng.randrange(2)] for x, y in ((0, 0), (4, 0), (2, 2), (0, 4), (4, 4))]
    pieces = ((_PAWN, 13), (_TOWER, 16), (_KING, 23), (_TOWER, 16), (_PAWN, 13))
    tones = (Tone.CLOTH, Tone.CLOTH, rng.choice((Tone.CLOTH, Tone.GOLD)), Tone.GOLD, Tone.GOLD)
    for at, (figure, height), tone in sorted(zip(places, pieces, tones, strict=True), key=lambda one: one[0].imag):
        s.draw([moved(figure, at + 2.5j, height)], tone, 1, PEN * 1.4)


def kilns(s: Sketch) -> None:
    rng = s.rng
    ground.great_cave(s)
    s.tint = (Tone.STONE, 0.5)
    ground.grit(s, 30)
    side = rng.choice((-1, 1))
    ovens = [(-21 * side + 4j, 28.0), (22 * side + 7j, 24.0), (side + 19j, 42.0)]
    ovens = [(at + jitter(rng, 1.5), height * rng.uniform(0.94, 1.06)) for at, height in ovens]
    for at, height in ovens:
        s.glow(at, height * 0.5, Tone.LAVA, 0.55)
    jars = [complex(x, 35 - x * x / 62) + jitter(rng, 0.8) for x in (-27, -19, -10, 0, 10, 19, 27)]
    s.stand_up()
    drifting = ((0.02 - 1.05j, 0.07), (0.11 - 1.14j, 0.095), (0.26 - 1.2j, 0.12))
    s.fill([Disc(at + step * height, size * height) for at, height in ovens for step, size in drifting], Tone.ASH, 0.85)
    for at, height in ovens:
        _kiln(s, at, height)
    s.draw([moved(_JAR, at, 7.5) for at in jars], Tone.CRYSTAL, 0.8)
    s.lines(([at - 2.8 - 3.6j, at + 2.8 - 3.6j] for at in jars), BOLD, Tone.PALE, from_px=NEAR)


def _kiln(s: Sketch, foot: complex, height: float) -> None:
    def placed(*parts: Points) -> list[Points]:
        return [moved(part, foot, height) for part in parts]

    flank = _KILN[: len(_KILN) // 2]
    s.draw(placed(_KILN, box(-0.13, -1.02, 0.13, -0.96)), Tone.ROOF, 1.2)
    s.fill(placed([*flank, *(complex(at.real * 0.55, at.imag) for at in reversed(flank))]), Tone.CLOTH, 0.6)
    s.lines(placed(*([at, -at.conjugate()] for at in flank[1:5])), PEN, opacity=0.8, from_px=NEAR)
    door = [*arc(-0.13j, 0.11, 0.11, 180, 360), 0.11 + 0j, -0.11 + 0j]
    s.draw(placed(door), Tone.LAVA)
    s.fill(placed(moved(door, 0, 0.62)), Tone.FLAME)


def orrery(s: Sketch) -> None:
    rng = s.rng
    ground.great_hall(s, ring(0, 44.5, 24))
    s.draw([star(0, 40.5, 38, 36)], Tone.GOLD, 1)
    s.draw([Disc(0, 37)], Tone.DEEP)
    s.fill([Disc(0, 37)], Tone.VOID, 0.5)
    s.take(0, 10)
    first = rng.random() * 360
    orbits = [(14.5, 3.0, Tone.CLOTH), (23, 4.6, Tone.WATER), (31.5, 3.4, Tone.PALE), (31.5, 4.2, Tone.CRYSTAL)]
    worlds = [Disc(polar(far, first + n * 100 + rng.uniform(0, 30)), size) for n, (far, size, _) in enumerate(orbits)]
    for world in worlds:
        s.take(*world)
    s.fill([star(at, 1.9, 0.55, 4) for at in s.spots(22, 2, 0, 34)], Tone.PALE, from_px=NEAR)
    s.lines((Disc(0, far) for far, _, _ in orbits[:3]), PEN * 1.3, Tone.GOLD)
    s.draw([band(0, world.at, 1.5) for world in worlds], Tone.GOLD, weight=FINE)
    for world, (_, _, tone) in zip(worlds, orbits, strict=True):
        s.draw([world], tone, 1)
    s.lines([moved(arc(0, 7.4, 2, -50, 230), worlds[-1].at, polar(1, -20))], BOLD, Tone.FLAME)
    s.glow(0, 18, Tone.FLAME, 0.6)
    s.draw([star(0, 10.5, 6.4, 12)], Tone.GOLD)
    s.draw([Disc(0, 5.8)], Tone.FLAME)
