"""The plans of fortresses. Each has its gate towards the foot of the page until it is turned."""

from itertools import pairwise

from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import closed
from referee_screen.drawing.art.sketch import FINE, Sketch
from referee_screen.drawing.base.shapes import band, bevelled, box, moved, pair, polar, ring, star, unit
from referee_screen.drawing.base.style import Tone


def fortress(s: Sketch) -> None:
    build(
        s,
        {
            _great_tower: "tower beacon",
            _rings: "keep citadel",
            _star_fort: "bastion lazaret",
            _castle: "castle",
            _bailey: "siege fort",
            _barrier: "watch gate wall",
        },
    )


def _gate(p: Grounds, at: complex) -> None:
    p.draw([band(at - 3j, at + 6j, 4.6)], Tone.WOOD, weight=FINE)
    p.towers([at - 5, at + 5], 4.2, 4)


def _castle(p: Grounds) -> None:
    x, y, sides = p.rng.uniform(19, 24), p.rng.uniform(17, 22), p.rng.choice((4, 16))
    p.clear(bevelled(0, 2 * x + 11, 2 * y + 11, 2))
    corners, side = box(-x, -y, x, y), p.rng.choice((-1, 1))
    p.draw([corners], Tone.STONE)
    p.paving(0, y * 1j, 6)
    p.roofs([(complex(side * (x - 6), 5 - y), complex(side * (x - 6), y - 6))], 8)
    p.rampart(closed(corners))
    p.towers(corners, 7.6 if sides == 4 else 6.2, sides)
    _gate(p, y * 1j)
    keep = complex(-side * p.rng.uniform(2, 6), -4)
    p.towers([keep], 13, 4)
    p.spires([keep], 9, 4)


def _rings(p: Grounds) -> None:
    count = p.rng.choice((6, 7, 8))
    outer, inner = ring(0, 31, count, 90 + 180 / count), ring(0, 19.5, count, 90)
    p.clear(moved(outer, 0, 1.13))
    p.draw([outer], Tone.STONE)
    p.rampart(closed(outer), 3)
    p.towers(outer, 4.4)
    p.draw([inner], Tone.DUSK)
    p.rampart(closed(inner), 3)
    p.spires(inner, 3.6)
    p.towers([0j], 11)
    p.wheel(0, 7, p.tone, toothed=False)


def _star_fort(p: Grounds) -> None:
    count = p.rng.choice((4, 5, 6))
    outs = ring(0, 1, count, 90 + 180 / count)
    bastion = [21 - 5j, 25 - 8.5j, 37 + 0j, 25 + 8.5j, 21 + 5j]
    wall = [at for out in outs for at in moved(bastion, 0, out)]
    p.clear(star(0, 38, 25, count, 90 + 180 / count))
    p.draw([wall], Tone.STONE, 2)
    p.rampart(closed(wall), 2.8)
    p.fill([band(out * 25, out * 31, 1.6) for out in outs], Tone.WALL)
    court = [out * 14.5 for out in outs]
    p.draw([court], Tone.LIT)
    p.roofs(((a + (b - a) * 0.06, b - (b - a) * 0.06) for a, b in pairwise(closed(court))), 6)
    p.fountain(0, 2.6)


def _great_tower(p: Grounds) -> None:
    count, sides = p.rng.choice((3, 4, 6)), p.rng.choice((8, 16))
    outs = ring(0, 1, count, 90 + 180 / count)
    p.clear(star(0, 36, 27, count, 90 + 180 / count))
    p.steps(18j, 30j, 7)
    for out in outs:
        p.rampart([out * 16, out * 28], 4.4)
    p.spires([out * 29 for out in outs], 5.4)
    p.towers([0j], 22, sides)
    p.detail([out * 13, out * 20] for out in ring(0, 1, 24))
    p.towers([0j], 13.5, sides)
    p.fires([0j], 6.5)


def _bailey(p: Grounds) -> None:
    count = p.rng.choice((5, 6, 7))
    wall = [polar(p.rng.uniform(25, 32), 90 + 360 * (n + 0.5) / count + p.rng.uniform(-9, 9)) for n in range(count)]
    wall = [complex(at.real * p.rng.uniform(0.75, 0.95), at.imag) for at in wall]
    p.clear([at + unit(at) * 5 for at in wall])
    p.draw([wall], Tone.STONE)
    p.roofs((((a * 4 + b) * 0.145, (a + b * 4) * 0.145) for a, b in list(pairwise(wall))[:: count - 2]), 7)
    p.rampart(closed(wall))
    p.towers(wall, 4.8)
    _gate(p, (wall[0] + wall[-1]) / 2)
    keep = wall[count // 2] * 0.66
    p.steps(keep, keep * -0.1, 4.4)
    p.towers([keep], 12)
    p.spires([keep], 8.4, 12)


def _barrier(p: Grounds) -> None:
    bow, deep = p.rng.uniform(3, 8), p.rng.uniform(12, 15)
    p.clear(bevelled(0, 72, 2 * deep + 22, 11))
    front = [complex(x, deep - bow * (x / 30) ** 2) for x in (30, 15, -15, -30)]
    back = [at.conjugate() for at in reversed(front)]
    p.draw([front + back], Tone.STONE)
    p.paving(-24j, 24j, 7)
    p.roofs([(start, end) for start, end in pair([7 + 0j, 25 + 0j])], 9)
    p.rampart(closed(front + back))
    p.towers([front[0], front[-1], back[0], back[-1]], 5.4)
    p.spires([complex(x, y) for x in (-8, 8) for y in (-deep, deep)], 6.6, 4)
