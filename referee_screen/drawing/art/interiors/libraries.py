"""The plans of libraries, which are cut straight from the rock."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import along, sector
from referee_screen.drawing.art.sketch import BOLD, FINE, NEAR, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    arc,
    band,
    bevelled,
    box,
    moved,
    pair,
    polar,
    rect,
    ribbon,
    ring,
    spaced,
    unit,
)
from referee_screen.drawing.base.style import Tone


def library(s: Sketch) -> None:
    build(
        s,
        {
            _shaft: "wet archive well",
            _model_room: "plans maps",
            _cells: "patent",
            _carrels: "cradle song",
            _spiral: "liars",
            _galleries: "tasting",
            _fan: "college",
            _stacks: "obituaries hall",
            _reading_room: "registry",
        },
    )


def _shelves(p: Grounds, lines: list[Points]) -> None:
    """Bookcases along these lines, with the tops of their books."""
    p.draw([ribbon(line, [3.2] * len(line)) for line in lines], Tone.WOOD, 1.1)
    books = [rect(at, 0.9, p.rng.uniform(1.4, 2.4), step) for line in lines for at, step in along(line, 1.35)]
    p.rng.shuffle(books)
    p.fill(books[::2], Tone.PALE, 0.9, NEAR)
    p.fill(books[1::4], p.tone, from_px=NEAR)


def _desks(p: Grounds, places: Points) -> None:
    p.draw([rect(at, 5, 3.2) for at in places], Tone.WOOD, 0.7, FINE)
    p.fill([rect(at, 2.4, 1.7) for at in places], Tone.PALE, from_px=NEAR)


def _reading_room(p: Grounds) -> None:
    count = p.rng.choice((14, 16, 18))
    p.hollow(ring(0, 42, p.rng.choice((8, 9, 24))))
    _shelves(p, [[out * 21, out * 36.5] for out in ring(0, 1, count)])
    p.draw([Disc(0, 16)], p.tone, weight=FINE)
    p.draw([sector(0, 9, 12.5, start + 12, start + 108) for start in (0, 120, 240)], Tone.WOOD, 0.8)
    p.fires([0j], 3)


def _stacks(p: Grounds) -> None:
    half = p.rng.uniform(22, 26)
    p.hollow(box(-half, -30, half, 33), ring(-29j, 14, 16))
    p.draw([band(-26j, 32j, 7)], p.tone, weight=FINE)
    _shelves(p, [line for y in range(-24, 30, 7) for line in pair([complex(6.5, y), complex(half - 2, y)])])
    p.mounds([Disc(-33j, 5)], p.tone)
    _desks(p, spaced(-18j, 24j, 4))


def _shaft(p: Grounds) -> None:
    p.hollow(ring(0, 40, 24), *(ring(at, 9, 10) for at in ring(0, 36, 3)))
    _shelves(p, [arc(0, 34, 34, start + 6, start + 54) for start in range(0, 360, 60)])
    p.sketch.draw([Disc(0, 28)], Tone.WATER if p.tone is Tone.WATER else Tone.DUSK)
    for radius in (23.5, 17, 11):
        first = p.rng.random() * 90
        _shelves(p, [arc(0, radius, radius, first + n + 9, first + n + 81) for n in range(0, 360, 90)])
        p.fill([Disc(0, radius + 2.6)], Tone.DEEP if p.tone is Tone.WATER else Tone.SHADE, 0.35)
    p.fill([Disc(0, 6.5)], Tone.VOID)
    features.bridge(p.sketch, 30 * p.turn, 5 * p.turn, 3.6)


def _model_room(p: Grounds) -> None:
    half = p.rng.uniform(13, 15)
    p.hollow(rect(0, 82, 2 * half), rect(0, 2 * half, 82), rect(0, 48, 48))
    _shelves(p, [moved([x - (half - 2) * 1j, x + (half - 2) * 1j], 0, 1j**n) for n in range(4) for x in (25, 31, 37)])
    p.draw([ring(0, 19, 6)], Tone.PALE, 1.4)
    cells = [0j, *ring(0, 10, 6, 30)]
    p.lines([[0j, at] for at in cells[1:]], BOLD, Tone.WATER)
    p.draw([ring(at, 4, 6) for at in cells], p.tone, 0.6, FINE)


def _cells(p: Grounds) -> None:
    count = p.rng.choice((3, 4, 5))
    size, outs = 20.5 - count * 1.2, ring(0, 1, count)
    rooms = [(out * (43 - size), out) for out in outs]
    sides = p.rng.choice((6, 8))
    p.hollow(ring(0, 15, 12), *(moved(ring(0, size, sides), at, out) for at, out in rooms))
    p.draw([Disc(at, size * 0.36) for at, _ in rooms], p.tone, weight=FINE)
    _shelves(p, [moved(arc(0, size * 0.72, size * 0.72, -125, 125), at, out) for at, out in rooms])
    _desks(p, [at for at, _ in rooms])
    p.wheel(0, 6, p.tone, toothed=False)


def _carrels(p: Grounds) -> None:
    gap = p.rng.uniform(19, 21)
    rooms = [complex(x, y) * gap for x in (-1, 0, 1) for y in (-1, 0, 1)]
    doors = (rect(at * gap, 2 * gap, 5, at * 1j) for at in ring(0, 1, 4))
    p.hollow(*(rect(at, gap - 3, gap - 3) for at in rooms), *doors, rect(0, 2 * gap, 5), rect(0, 5, 2 * gap))
    _shelves(p, [[at + complex(x, -6), at + complex(x, 6)] for at in rooms[::2] if at for x in (-4, 4)])
    _desks(p, rooms[1::2])
    p.draw([ring(0, 6.5, 4)], p.tone, weight=FINE)


def _spiral(p: Grounds) -> None:
    turns = p.rng.uniform(2.9, 3.4)
    end = round(360 * turns)
    coil = [polar(7 + 30 * degrees / end, degrees) for degrees in range(0, end, 10)]
    p.hollow([at + unit(at) * 5.5 for at in coil[-36:]])
    _shelves(p, [coil[n : n + 11] for n in range(0, len(coil) - 3, 12)])
    p.mounds([Disc(0, 3.4)], p.tone)


def _galleries(p: Grounds) -> None:
    lengths = [p.rng.uniform(26, 31), 41, p.rng.uniform(26, 31)]
    halls = list(zip((-21, 0, 21), lengths, strict=True))
    p.hollow(rect(0, 50, 13), *(bevelled(x, 17, 2 * length, 4) for x, length in halls))
    rows = ((x + aside, length) for x, length in halls for aside in (-4, 4))
    _shelves(p, [[complex(x, 7 * way), complex(x, (length - 4) * way)] for x, length in rows for way in (-1, 1)])
    p.draw([ring(x, 4.4, 4) for x, _ in halls], p.tone, weight=FINE)


def _fan(p: Grounds) -> None:
    sweep = p.rng.uniform(48, 56)
    p.hollow([*arc(22j, 60, 60, -90 - sweep * 0.72, -90 + sweep * 0.72), 22 + 20j, 12 + 36j, -12 + 36j, -22 + 20j])
    rows = [
        arc(22j, far, far, -90 + way * 150 / far, -90 + way * sweep * 0.66)
        for far in range(20, 57, 7)
        for way in (-1, 1)
    ]
    _shelves(p, rows)
    p.draw([Disc(22j, 10.5), Disc(22j, 8.6)], p.tone, 0.8, FINE)
    _desks(p, [22j])
    p.fires([-14 + 20j, 14 + 20j])
