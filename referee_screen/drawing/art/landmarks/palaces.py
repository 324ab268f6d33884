"""The plans of palaces. Each faces down the page until it is turned."""

from itertools import pairwise, product

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import closed, sector
from referee_screen.drawing.art.sketch import BOLD, FINE, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    arc,
    bevelled,
    blob,
    box,
    mirrored,
    pair,
    polar,
    rect,
    ring,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone


def palace(s: Sketch) -> None:
    build(
        s,
        {
            _halves: "divided sundered split twin",
            _quadrangle: "receiver court",
            _wings: "wing",
            _crescent: "reign crescent",
            _comb: "wax hive",
            _pavilions: "birthday summer",
            _mansion: "embassy mansion manor",
            _enfilade: "dry long",
        },
    )


def _quadrangle(p: Grounds) -> None:
    x, y, courts = p.rng.uniform(20, 24), p.rng.uniform(17, 21), p.rng.choice((1, 2, 4))
    p.clear(bevelled(0, 2 * x + 11, 2 * y + 11, 2))
    corners = box(-x, -y, x, y)
    p.draw([corners], Tone.LEAF if courts == 1 else Tone.LIT)
    p.paving(-y * 1j, y * 1j, 6)
    if courts == 1:
        p.fountain(2j, 5.5)
    else:
        p.roofs([(-y * 1j, y * 1j), (-x + 0j, x + 0j)][: courts // 2], 7)
    p.steps(y * 1j, (y + 9) * 1j, 10)
    p.roofs(pairwise(closed(corners)), 8.5)
    p.spires(corners, 7.4, p.rng.choice((4, 8)))
    p.domes([0j if courts == 4 else -y * 1j], 7.5)


def _wings(p: Grounds) -> None:
    x, splay = p.rng.uniform(16, 20), p.rng.uniform(0, 6)
    p.clear(mirrored([9 - 30j, x + 9 - 23j, x + splay + 6 + 22j, 8 + 30j]))
    p.paving(-12j, 28j, 2 * x - 8)
    p.fountain(12j, 6)
    p.steps(-10j, -1j, 13)
    p.roofs([(start, end) for start, end in pair([x - 18j, x + splay + 20j])], 9.5)
    p.roofs([(-x - 8 - 17j, x + 8 - 17j)], 12)
    p.roofs([(-29j, -6j)], 14)
    p.spires([complex(side * (x + splay), 17) for side in (-1, 1)], 7, 4)
    p.domes([-17j], 8)


def _crescent(p: Grounds) -> None:
    sweep, bays = p.rng.uniform(95, 120), p.rng.choice((6, 8))
    p.clear([*arc(0, 33, 33, -100 - sweep, sweep - 80), 9 + 32j, -9 + 32j])
    p.draw([sector(0, 8, 18, start + 7, start + 83) for start in range(0, 360, 90)], Tone.LEAF, weight=FINE)
    p.steps(20j, 32j, 12)
    p.fountain(0, 5)
    joints = [polar(26, -90 - sweep + 2 * sweep * n / bays) for n in range(bays + 1)]
    p.roofs(((a - unit(b - a), b + unit(b - a)) for a, b in pairwise(joints)), 10)
    p.domes([joints[0], joints[-1]], 5.6)
    p.domes([-25j], 8)


def _halves(p: Grounds) -> None:
    x, y, slip = p.rng.uniform(22, 25), p.rng.uniform(14, 17), p.rng.uniform(2, 4)
    p.clear(bevelled(0, 2 * x + 12, 2 * y + 18, 7))
    for side in (-1, 1):
        line = [complex(across * side, down + slip * side) for across, down in ((4, -y), (x, -y), (x, y), (4, y))]
        p.draw([line], Tone.LEAF, weight=FINE)
        p.roofs(pairwise(line), 9)
        p.spires(line[1:3], 6)
        middle = complex(4 * side, slip * side)
        p.draw([arc(middle, 10, 10, -90 * side, 90 * side) if side > 0 else arc(middle, 10, 10, 90, 270)], p.tone, 1.8)
        p.detail([middle, middle + polar(10 * side, angle)] for angle in range(-60, 61, 30))
    features.fissure(p.sketch, -36j * p.turn, 36j * p.turn, 5)


def _comb(p: Grounds) -> None:
    size = p.rng.uniform(8, 8.8)
    p.clear(ring(0, 36, 6))
    cells = [(q + polar(r, 60)) * polar(size * 1.73, 0) for q, r in product(range(-2, 3), repeat=2)]
    cells = [at for at in cells if 1 < abs(at) < 20 or (20 < abs(at) < 31 and p.rng.random() < 0.7)]
    p.rng.shuffle(cells)
    p.draw([ring(at, size, 6, 30) for at in cells[:4]], Tone.PALE, 1)
    p.draw([ring(at, size - 2, 6, 30) for at in cells[:4]], Tone.DUSK, weight=FINE)
    p.spires(cells[4:], size, 6)
    p.domes([0j], 8.5, Tone.PALE)


def _pavilions(p: Grounds) -> None:
    count = p.rng.choice((3, 4, 5))
    p.clear(star(0, 37, 26, count))
    outs = ring(0, 1, count, -90)
    p.draw([Disc(out * polar(19, 180 / count), 4.4) for out in outs], Tone.WATER)
    p.roofs(((out * 6, out * 26) for out in outs), 7.5)
    p.spires([out * complex(24, aside) for out in outs for aside in (-7, 7)], 3.4, tone=Tone.PALE)
    p.spires([out * 27 for out in outs], 7)
    p.spires([0j], 13, 2 * count)
    p.spires([0j], 5.5, 2 * count, Tone.PALE)


def _mansion(p: Grounds) -> None:
    u = p.rng.uniform
    p.clear(bevelled(0, 66, 56, 13))
    p.draw([bevelled(0, 60, 50, 11)], Tone.LEAF, weight=BOLD)
    p.paving(0, 27j, 6)
    p.draw([blob(p.rng, 15 + 14j, 6)], Tone.WATER)
    p.roofs([(-24 - 7j, 22 - 7j)], 13)
    p.roofs([(-15 - 20j, -15 + u(10, 16) * 1j), (14 - u(16, 21) * 1j, 14 + 3j)], 11)
    p.roofs([(-8j, 5j)], 7)
    p.draw([rect(complex(x, -7), 2.6, 3.6) for x in (-6, 6)], Tone.PALE, 1.4)
    p.trees([-24 + 12j, -7 + 19j, 25 + 5j, -19j], 4)


def _enfilade(p: Grounds) -> None:
    widths = [p.rng.uniform(28, 36), p.rng.uniform(46, 56), p.rng.uniform(24, 34)]
    p.clear(mirrored([10 - 35j, widths[0] / 2 + 3 - 26j, widths[1] / 2 + 4 - 6j, widths[1] / 2 + 4 + 6j, 16 + 32j]))
    p.steps(20j, 33j, 14)
    p.roofs([(-33j, 24j)], 11)
    ranges = [(complex(-width / 2, y), complex(width / 2, y)) for width, y in zip(widths, (-21, -1, 18), strict=True)]
    p.roofs(ranges, 11)
    p.spires(list(ranges[1]), 7.5, 4)
    p.domes([-21j, 18j], 4.4)
    p.domes([-1j], 7.5)
