"""The art of a lake that has other lakes for neighbours, with which it makes one water."""

from random import Random

from referee_screen.drawing.art import features
from referee_screen.drawing.art.designs import LakeSide
from referee_screen.drawing.art.sketch import BOLD, PEN, SIDE, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Points,
    blob,
    chunk,
    jitter,
    mirrored,
    moved,
    polar,
    reach,
    spaced,
)
from referee_screen.drawing.base.style import Tone

_CORNER = 0.57735  # how far along a side its corner is, for each unit out from the middle of the hex
_CAVE, _WATER, _DEEPS = 25.0, 20.5, 12.0  # half the width of each, where it crosses a side


def joined_lake(s: Sketch, joins: tuple[LakeSide, ...]) -> None:
    rng, sides = s.rng, {join.side for join in joins}
    cave = _rounded(_outline(s, sides, 42, _CAVE, SIDE), 1)
    s.carve([at + (jitter(rng, 1) if reach(at) < SIDE - 4 else 0) for at in cave])
    for side, out in enumerate(OUTWARDS):
        if side not in sides:
            features.tunnel(s, out, out * 22, 17, 1)
    features.grit(s, 30)
    shore = _rounded(_outline(s, sides, 34, _WATER, SIDE + 1.5), 2)
    s.fill([shore], Tone.WATER)
    s.fill([_rounded(_outline(s, sides, 23, _DEEPS, SIDE + 1.5), 2)], Tone.DEEP, 0.65)
    pairs = zip(shore, [*shore[1:], shore[0]], strict=True)
    s.lines(([start, end] for start, end in pairs if reach((start + end) / 2) < SIDE + 1), PEN)
    ways = [OUTWARDS[join.side] for join in joins if join.is_open]
    if ways:
        _boardwalks(s, ways, [out for side, out in enumerate(OUTWARDS) if side not in sides])
    else:
        boat = mirrored([-5.5j, 1.7 - 2.6j, 2.1 + 1j, 1.3 + 4.4j])
        s.draw([moved(boat, 0, polar(1, rng.random() * 360))], Tone.WOOD)
        s.take(0, 6)
    for join in joins:
        if not join.is_open:
            _reef(s, join.side, sides)
    features.ripples(s, s.spots(9, 3.6, 0, 27))


def _outline(s: Sketch, sides: set[int], radius: float, half: float, edge: float) -> Points:
    """A rounded shape that reaches out to the `edge` at each of these sides, and fills the corner between two."""
    points: Points = []
    for side, out in enumerate(OUTWARDS):
        if side not in sides:
            swell = s.rng.uniform(-4, 3)
            arc = ((-18, 0.5), (-6, 1), (6, 1), (18, 0.5))
            points += [out * polar(radius + swell * share, turn) for turn, share in arc]
            continue
        for way in (-1, 1):
            run = [complex(edge, way * edge * _CORNER)]
            if (side + way) % 6 not in sides:
                neck = polar(radius + s.rng.uniform(0, 5), way * 34)
                run = [complex(edge, way * half), complex(SIDE - 4, way * half), neck]
            points += moved(run[::way], 0, out)
    return points


def _rounded(outline: Points, times: int) -> Points:
    """The outline with its corners cut, but for those on the edge of the hex."""
    for _ in range(times):
        triples = zip([outline[-1], *outline[:-1]], outline, [*outline[1:], outline[0]], strict=True)
        outline = [
            cut
            for before, at, after in triples
            for cut in ([at] if reach(at) > SIDE - 0.1 else [(3 * at + before) / 4, (3 * at + after) / 4])
        ]
    return outline


def _boardwalks(s: Sketch, ways: list[complex], shores: list[complex]) -> None:
    """The ways across the water meet at an island, which has another to the shore."""
    ends = [out * (SIDE + 0.5) for out in ways] + [out * 38 for out in s.rng.sample(shores, min(1, len(shores)))]
    for end in ends:
        features.bridge(s, end * 5 / abs(end), end, 5.5)
        for at in spaced(0, end, 7):
            s.take(at, 3)
    s.draw([blob(s.rng, 0, 8.5, 0.22, 0.4)], Tone.LIT)
    features.stalagmites(s, [-2 - 0.6j, 2.2 + 1j])
    s.take(0, 10)


def _reef(s: Sketch, side: int, sides: set[int]) -> None:
    """Teeth of rock bar a closed side, and the water runs between them. Both hexes draw the very same ones."""
    rng, along = Random(side % 3), OUTWARDS[side % 3] * 1j
    teeth = [chunk(rng, along * step * 5.2 + jitter(rng, 0.7), rng.uniform(2.1, 2.9)) for step in range(-6, 7)]
    # Towards a corner that is all water, they go right up to it.
    before, after = (0 if (side + way) % 6 in sides else 1 for way in ((-1, 1) if side < 3 else (1, -1)))
    teeth = [moved(tooth, OUTWARDS[side] * SIDE) for tooth in teeth[before : len(teeth) - after]]
    s.fill(teeth, Tone.DUSK)
    s.lines(([*tooth, tooth[0]] for tooth in teeth), BOLD, Tone.WALL)
