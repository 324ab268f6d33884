"""The plans of great engines."""

from referee_screen.drawing.art import features
from referee_screen.drawing.art.chambers import Grounds, build
from referee_screen.drawing.art.plots import along, closed, sector
from referee_screen.drawing.art.sketch import NEAR, PEN, Sketch
from referee_screen.drawing.base.shapes import (
    Disc,
    band,
    bevelled,
    box,
    chunk,
    jitter,
    mirrored,
    moved,
    pair,
    polar,
    rect,
    ring,
    spaced,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone


def engine(s: Sketch) -> None:
    build(
        s,
        {
            _pump: "perpetual pump",
            _bellows: "bellows",
            _mill: "mill",
            _borer: "prodigal borer drill",
            _press: "press",
            _belt: "mender loom",
            _run: "marble run",
            _gears: "compounder clock",
        },
    )


def _boilers(p: Grounds, axes: list[tuple[complex, complex]], width: float) -> None:
    """Riveted drums, lying on their sides."""
    p.draw([bevelled((a + b) / 2, abs(b - a), width, width / 4, unit(b - a)) for a, b in axes], p.tone, 1.8)
    sides = ((a, b, unit(b - a), way) for a, b in axes for way in (1j, -1j))
    p.slopes(
        (band(a + step * (2 + way * width * 0.34), b + step * (way * width * 0.34 - 2), width * 0.3), step * way)
        for a, b, step, way in sides
    )
    hoops = (hoop for a, b in axes for hoop in along([a, b], abs(b - a) / 4))
    p.lines(([at - step * width * 0.5j, at + step * width * 0.5j] for at, step in hoops), PEN)


def _gears(p: Grounds) -> None:
    p.clear(ring(0, 36, p.rng.choice((5, 6, 8))))
    wheels = [Disc(jitter(p.rng, 9), p.rng.uniform(12, 17))]
    for n in range(160):
        driver, radius = p.rng.choice(wheels), p.rng.uniform(4, 13 - n / 20)
        at = driver.at + polar(driver.radius + radius + 0.4, p.rng.random() * 360)
        if abs(at) + radius < 34 and all(abs(at - other) > radius + size for other, size in wheels):
            wheels.append(Disc(at, radius))
    for n, (at, radius) in enumerate(wheels[:11]):
        p.wheel(at, radius, (p.tone, Tone.PALE, Tone.STONE)[n % 3])


def _pump(p: Grounds) -> None:
    p.clear(bevelled(0, 56, 62, 9))
    rows = p.rng.choice(((-13, 13), (-17, 0, 17)))
    p.draw([bevelled(0, 52, 58, 8)], Tone.DUSK)
    p.pipes([[complex(rows[0], -25), complex(rows[-1], -25)], [-24 + 16j, 24 + 16j]], 2.6)
    p.pipes([[complex(x, -25), complex(x, 14)] for x in rows], 1.6, Tone.PALE)
    _boilers(p, [(complex(x, -22), complex(x, p.rng.uniform(-2, 4))) for x in rows], 36 / len(rows))
    for x in (rows[0], rows[-1]):
        p.wheel(complex(x * 0.85, 16), 11.5, Tone.PALE, toothed=False)


def _bellows(p: Grounds) -> None:
    p.clear(mirrored([16 - 31j, 33 - 14j, 28 + 10j, 11 + 34j]))
    lung = mirrored([1.8 - 7j, 6 - 19j, 12.5 - 33j, 12 - 43j, 6 - 49j])
    for lean in (-1, 1):
        turn = polar(1, lean * p.rng.uniform(19, 23))
        p.pipes([[22j, 22j - 10j * turn]], 2.4)
        p.draw([moved(lung, 22j, turn)], Tone.WOOD, 2)
        p.detail(closed(moved(moved(lung, 33j), 22j - 33j * turn, turn * share)) for share in (0.88, 0.76))
        p.draw([moved(moved(lung, 33j), 22j - 33j * turn, turn * 0.62)], p.tone, 0.8)
        p.draw([band(22j - 30j * turn, 22j - 53j * turn, 2.6)], Tone.PALE, 1.2)
    p.towers([24j], 9, 8)
    p.fires([24j], 5)


def _mill(p: Grounds) -> None:
    p.clear(bevelled(0, 66, 52, 10))
    p.sketch.draw(p.placed([band(-32 + 12j, 32 + 12j, 19)]), Tone.WATER)
    places = spaced(-20, 20, p.rng.choice((2, 3)))
    p.pipes([[x - 12j, x + 23j] for x in places], 1.6)
    p.draw([rect(x + 12j, 17, 11) for x in places], Tone.WOOD, 1.6)
    paddles = (-7.6, -6, -3.4, 0, 3.4, 6, 7.6)
    p.lines(([x + step + 6.5j, x + step + 17.5j] for x in places for step in paddles), PEN)
    p.roofs([(-27 - 7j, 27 - 7j)], 13)
    p.mounds([Disc(complex(x, -20), 5) for x in (-13, 0, 13)], Tone.PALE)


def _borer(p: Grounds) -> None:
    p.clear(mirrored([5 - 37j, 19 - 16j, 21 + 30j, 12 + 35j]))
    features.rubble(p.sketch, [at * p.turn for at in (-12 - 24j, 12 - 26j)], 6)
    p.draw(pair(box(11, -7, 18, 31)), Tone.DUSK, 1.4)
    p.lines((line for y in range(-5, 31, 3) for line in pair([complex(11, y), complex(18, y)])), PEN)
    p.draw([[-37j, 14 - 11j, -14 - 11j]], Tone.PALE, 2)
    p.slopes([([-37j, 14 * way - 11j, 4 * way - 11j], way) for way in (-1, 1)])
    p.lines(([complex(-(y + 37) * 0.54, y), complex((y + 33) * 0.54, y - 4)] for y in range(-27, -10, 4)), PEN)
    _boilers(p, [(-12j, 32j)], 23)
    p.mounds([Disc(y * 1j, 4) for y in (0, 21)], Tone.DUSK)
    p.columns([0j, 21j], 2.2)


def _press(p: Grounds) -> None:
    arms = p.rng.choice((3, 4))
    outs = ring(0, 1, arms)
    p.clear(star(0, 39, 27, arms, 0))
    p.fill([sector(0, 21, 26, 0, 360)], Tone.SHADE, 0.2)
    p.wheel(0, 19, p.tone)
    p.solid([band(0, out * 29, 6) for out in outs], Tone.DUSK, 2.4)
    p.towers([out * 29 for out in outs], 7, 6)
    p.mounds([Disc(0, 9)], Tone.PALE)
    p.lines([[polar(degrees / 130, degrees) for degrees in range(0, 1100, 20)]], PEN)


def _belt(p: Grounds) -> None:
    p.clear(bevelled(0, 48, 70, 12))
    p.draw([band(-30j, 30j, 11)], Tone.DUSK, 1)
    p.detail([complex(-5.5, y), complex(5.5, y)] for y in range(-28, 30, 3))
    p.draw([chunk(p.rng, y * 1j, 3) for y in range(-18, 20, 9)], Tone.PALE, 0.6)
    bases = [complex(side * 18, y + side * 2) for side in (-1, 1) for y in range(-18, 19, 9)]
    p.pipes(
        [[at, complex(at.real * 0.6, at.imag + p.rng.uniform(-6, 6)), complex(at.real * 0.2, at.imag)] for at in bases],
        1.2,
        Tone.PALE,
    )
    p.mounds([Disc(at, 3.4) for at in bases], p.tone)
    _boilers(p, [(complex(-12, y), complex(12, y)) for y in (-28, 28)], 10)


def _run(p: Grounds) -> None:
    p.clear(ring(0, 35, 14))
    loops, phase = p.rng.choice((3, 4)), p.rng.random() * 90
    track = [polar(19, degrees) + polar(12, phase - loops * degrees) for degrees in range(0, 361, 3)]
    p.sketch.lines([moved(track, 1.4 + 1.8j, p.turn)], 3.6, Tone.SHADE, 0.3, NEAR)
    for n in range(0, 120, 10):
        p.pipes([track[max(0, n - 1) : n + 11]], 2.4, Tone.PALE)
    p.detail([track])
    p.wheel(0, 5.5, p.tone)
    p.mounds([Disc(at, 3.2) for at in p.rng.sample(track[::12], 3)], Tone.CRYSTAL)
