"""The plans of colossi. One that still stands shows only its head and shoulders, and is known by its shadow."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import SHADOWS, along
from referee_screen.drawing.art.sketch import BOLD, FINE, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    band,
    bevelled,
    blob,
    box,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    ribbon,
    ring,
    unit,
    wander,
)
from referee_screen.drawing.base.style import Tone

_HEAD = arc(-22j, 5.6, 6.2)
_BEARD = mirrored([2 - 19j, 5.8 - 20.5j, 7 - 13j, 4 - 6j, -1j])
_TUNIC = mirrored([4 - 17j, 12.5 - 15j, 10 + 1j, 12 + 13j])
_ROBE = mirrored([4 - 17j, 11 - 15j, 8 + 0j, 13 + 28j])
_LEG = [1.5 + 10j, 10 + 10j, 9 + 24j, 12.5 + 27j, 12 + 30j, 2.5 + 30j]


def colossus(s: Sketch) -> None:
    build(
        s,
        {
            _hand: "guarantor hand",
            _face: "likeness face head",
            _fallen: "fallen broken armour",
            _lying: "surgeons sleeper sleeping",
            _seated: "relief throne",
            _beacon: "lamp lantern",
            _singer: "profundo singer",
            _standing: "benefactor",
        },
    )


def _figure(p: Grounds) -> list[Points]:
    """The legs, body, arms and head of a figure 60 tall, in some pose."""
    arms = []
    for side in (-1, 1):
        shoulder = complex(10.5 * side, -12.5)
        elbow = shoulder + polar(11, 90 - side * p.rng.uniform(25, 75))
        hand = elbow + polar(10.5, 90 - side * p.rng.choice((0, -20, 150, 170)))
        arms += [ribbon([shoulder, elbow], (7.5, 6.4)), ring(elbow, 3.2, 10), ribbon([elbow, hand], (6.4, 4.6))]
        arms.append(ring(hand, 3.3, 10))
    return [*pair(_LEG), p.rng.choice((_TUNIC, _ROBE)), *arms, _HEAD]


def _features(p: Grounds, at: complex = 0, turn: complex = 1) -> None:
    p.draw([moved(_BEARD, at, turn)], Tone.PALE, 0.7)
    p.draw([moved([*arc(-23j, 6.2, 7, 180, 360), 1 - 23j, 1 - 19j, -1 - 19j, -1 - 23j], at, turn)], Tone.PALE)
    strands = [*pair([3 - 16j, 3.4 - 11j, 2 - 7j]), [-16j, -4j], *pair([1.8 - 21.4j, 4.2 - 21.4j])]
    p.detail(moved(line, at, turn) for line in strands)


def _lying(p: Grounds) -> None:
    p.clear(bevelled(0, 52, 68, 12))
    p.draw([bevelled(0, 46, 66, 10), bevelled(0, 42, 62, 9)], Tone.DUSK, 1.2, FINE)
    p.solid(_figure(p), p.tone, 2)
    p.draw([box(-10, 0, 10, 3)], Tone.PALE, weight=FINE)
    _features(p)
    for y in (p.rng.uniform(5, 9), p.rng.uniform(16, 22)):
        features.bridge(p.sketch, complex(-24, y) * p.turn, complex(24, y) * p.turn, 3)


def _fallen(p: Grounds) -> None:
    p.clear(blob(p.rng, 0, 31, 0.1))
    parts, s = _figure(p), p.sketch
    features.rubble(s, [at * p.turn for at in (-3 + 16j, 9 - 16j, -19 + 3j)], 6)
    pieces = ((parts[:1], 5 + 2j), (parts[1:2], -7 + 1j), (parts[3:7], -4 + 3j), (parts[7:11], 5 + 5j), ([_TUNIC], -1j))
    for piece, shift in pieces:
        turn = polar(0.95, p.rng.uniform(-14, 14))
        p.solid([moved(part, shift, turn) for part in piece], p.tone, 2)
    p.detail(wander(p.rng, complex(-8, y), complex(8, y + 3), 2, 1) for y in (-8, 3))
    turn = polar(1, p.rng.choice((-1, 1)) * p.rng.uniform(55, 85))
    head = -25j + 17j * turn
    p.draw([moved(_HEAD, head, turn)], p.tone, 2)
    _features(p, head, turn)


def _standing(p: Grounds) -> None:
    # The plot is turned to the light, so that there is floor for the shadow to fall on.
    p.turn = SHADOWS * polar(1, 90 + p.rng.uniform(-25, 25))
    p.clear(mirrored([10 - 35j, 25 - 20j, 27 + 4j, 19 + 27j, 7 + 34j]))
    sides = p.rng.choice((4, 6, 8, 20))
    p.draw([ring(15j, radius, sides, 180 / sides) for radius in (19, 17, 15)], Tone.PALE, 0.8, FINE)
    p.fill([moved(part, -7j, 0.88) for part in _figure(p)], Tone.SHADE, 0.5)
    _from_above(p, 16j)


def _beacon(p: Grounds) -> None:
    p.clear(mirrored([13 - 33j, 22 - 19j, 13 + 4j, 20 + 31j]))
    p.fill([[6 - 6j, 16 + 30j, -12 + 30j]], Tone.FLAME, 0.45)
    p.draw([bevelled(-18j, side, side * 0.75, 6) for side in (38, 34)], Tone.PALE, 1, FINE)
    p.draw([arc(27j, 9, 7)], Tone.VOID)
    features.rubble(p.sketch, [at * p.turn for at in (-10 + 24j, 9 + 27j)], 5)
    _from_above(p, -19j)


def _singer(p: Grounds) -> None:
    p.clear([*arc(-12j, 42, 46, 35, 145), -16 - 30j, 16 - 30j])
    p.lines((arc(-12j, far, far, 42, 138) for far in range(24, 46, 5)), PEN, opacity=0.6)
    pebbles = (at + jitter(p.rng, 1) for far in (26.5, 36.5) for at, _ in along(arc(-12j, far, far, 42, 138), 4))
    features.stones(p.sketch, [at * p.turn for at in pebbles], 1.4)
    p.draw([Disc(-13j, 19), Disc(-13j, 17)], Tone.DUSK, 1, FINE)
    _from_above(p, -15j)


def _from_above(p: Grounds, at: complex) -> None:
    hands = [complex(-p.rng.uniform(11, 15), 5), complex(p.rng.uniform(12, 17), p.rng.uniform(8, 13))]
    arms = [band(complex(10 * side, 0), hand, 5) for side, hand in zip((-1, 1), hands, strict=True)]
    p.solid([moved(part, at) for part in (arc(0, 13.5, 6.4), *arms)], p.tone, 1.6)
    p.mounds([Disc(at + x, 4.4) for x in (-9.5, 9.5)], p.tone, 0)
    p.draw([moved(mirrored([4.6 + 2j, 3.4 + 8j, 12j]), at)], Tone.PALE, 0.6)
    p.mounds([Disc(at, 5.2)], Tone.PALE)
    p.mounds([Disc(at + hands[0], 2.8)], p.tone, 0)
    p.fires([at + hands[1]], 3)


def _seated(p: Grounds) -> None:
    p.clear(mirrored([22 - 28j, 27 - 8j, 24 + 24j, 10 + 35j]))
    p.draw([box(-23, -26, 23, 22), box(-21, -24, 21, 20)], Tone.PALE, 0.8, FINE)
    p.steps(22j, 33j, 16)
    p.solid([box(-19, -23, 19, -16), *pair(box(14, -20, 19, 5))], Tone.DUSK, 2.4)
    for side in (-1, 1):
        knee = complex(side * p.rng.uniform(6, 8), 7)
        foot = knee + complex(side * p.rng.uniform(0, 3), p.rng.uniform(5, 11))
        p.solid([band(knee, foot, 6), Disc(foot, 3.8)], Tone.STONE, 1)
        p.solid([band(5 * side - 9j, knee, 9), Disc(knee, 4.6)], p.tone, 1.6)
    _from_above(p, -10j)


def _face(p: Grounds) -> None:
    p.clear(blob(p.rng, 0, 32, 0.08))
    for x in (-18, 18, -11, 11, -4, 4):
        plait = wander(p.rng, complex(x, 0), complex(x * 0.7, 34 - abs(x) * 0.5), 2)
        p.draw([ribbon(plait, (8.5 - 5 * n / len(plait) for n in range(len(plait))))], Tone.PALE, 1.2)
        p.detail([at - 2 - 1j, at, at + 2 - 1j] for at in plait[2:-1])
    p.draw([blob(p.rng, -10j, 20.5, 0.05, 0.5)], Tone.STONE, 2.4)
    p.fill(pair(arc(8.5 - 11j, 6, 3.4)), Tone.SHADE, 0.45)
    p.lines(pair(arc(8.5 - 12j, 4.4, 2, 10, 170)), BOLD)
    p.draw(pair([1.5 - 15j, 9 - 20j, 17 - 15j, 9 - 16.4j]), Tone.PALE, 1)
    p.draw(pair([1j, 6 - 1j, 14 + 3j, 19 + 11j, 9 + 7.4j, 5j]), Tone.PALE, 1)
    p.peaks([(-3j, mirrored([2 - 16j, 5.4 - 1j, 1.5j]))], Tone.STONE)
    p.detail(wander(p.rng, complex(x, -29), complex(x + 3, -20), 1, 1) for x in (-8, 5))


def _hand(p: Grounds) -> None:
    p.tone = Tone.STONE
    p.clear(mirrored([12 - 34j, 29 - 16j, 30 + 6j, 15 + 33j]))
    spread, bones = p.rng.uniform(11, 15), []
    for n, length in enumerate((20, 25, 27, 24)):
        knuckle = complex(-10.5 + 7 * n, -6)
        bones.append((knuckle, knuckle + polar(length, -90 + (n - 1.6) * spread)))
    bones.append((8 + 11j, 8 + 11j + polar(22, -35)))
    fingers: list[Shape] = [shape for start, tip in bones for shape in (band(start, tip, 6.6), Disc(tip, 3.3))]
    p.solid([bevelled(4j, 28, 26, 5), band(12j, 31j, 19), *fingers], p.tone, 2.6)
    joints = ((start + (tip - start) * share, unit(tip - start)) for start, tip in bones for share in (0.35, 0.7))
    p.lines(([at - step * 2.4j, at + step * 2.4j] for at, step in joints), PEN, opacity=0.7)
    p.detail([arc(12 + 9j, 10, 10, 140, 250), arc(-8 - 9j, 16, 10, 30, 100)])
    p.draw([box(-11, 21, 11, 26)], Tone.PALE, 0.8)
    p.steps(14j, 35j, 5)
    p.heaps([-2 + 5j], 4.5)
