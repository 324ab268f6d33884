"""Standing water. It fills its squares right up to the walls, and has a soft shore where it meets dry floor."""

from random import Random

from PySide6.QtGui import QPainterPath

from referee_screen.drawing.art.sketch import Glow, Layer
from referee_screen.drawing.base.shapes import Points, arc, jitter, moved, path_of, unit
from referee_screen.drawing.base.style import Tone
from referee_screen.drawing.floor.outlines import SQUARE, middle, seeded_rng, traced, with_neighbours
from referee_screen.drawing.floor.spaces import Space, within
from referee_screen.floors.plan import Chamber, Door, DoorKind, block

_MAX_RIPPLES = 200
_RIPPLE = [-2.4 + 0j, -1.6 - 0.5j, -0.8 - 0.5j, 0.8 + 0.5j, 1.6 + 0.5j, 2.4 + 0j]


def room_water(chamber: Chamber, space: Space) -> list[Layer | Glow]:
    rng, wet = seeded_rng(chamber.water), set(chamber.water)
    # It is drawn on into the rock and then cut off, so that it has no shore along a wall.
    rock = {near for x, y in wet for near in block(x - 1, y - 1, 3, 3)}.difference(chamber.squares)
    shores = [_softened(loop, rng) for loop in traced(wet | rock)]

    def flooded(inset: float, tone: Tone, opacity: float) -> Layer:
        return Layer(path_of(_inset(shores, inset)).intersected(space.path), tone, None, 0, opacity, 0)

    def edged(inset: float, tone: Tone, weight: float, opacity: float) -> Layer:
        return Layer(path_of(within(_inset(shores, inset), space), closed=False), None, tone, weight, opacity, 0)

    spots = [middle(square) + jitter(rng, 1.2) for square in rng.sample(sorted(wet), min(len(wet) // 2, _MAX_RIPPLES))]
    ripples = [moved(_RIPPLE, at) for at in spots if space.holds(at - 3) and space.holds(at + 3)]
    return [
        flooded(-1.1, Tone.SHADE, 0.14),
        flooded(0, Tone.WATER, 1),
        flooded(3, Tone.DEEP, 0.3),
        edged(0, Tone.LINE, 0.4, 0.8),
        edged(1.2, Tone.FOAM, 0.3, 0.7),
        Layer(path_of(ripples, closed=False), None, Tone.FOAM, 0.3, 0.7, 0),
    ]


def passage_water(door: Door, rooms: tuple[Chamber, ...], floor: QPainterPath) -> list[Layer | Glow]:
    """Water fills a flooded passage, a short one that has it at both ends, or an opening into the unknown.

    Otherwise it only laps in.
    """
    paths = [door.path_from(room.number) for room in rooms]
    wet = [path for path, room in zip(paths, rooms, strict=True) if len(path) > 1 and path[0] in room.water]
    if not wet and not door.flooded:
        return []
    lines = []
    is_open_water = door.stub and door.way is DoorKind.OPENING
    if not (door.flooded or is_open_water) and (len(wet) < 2 or len(door.passage) > 2):
        ends = [(middle(path[0]), middle(path[1])) for path in wet]
        tongues = [moved(arc(0, 3, SQUARE / 2), (inner + outer) / 2, unit(outer - inner)) for inner, outer in ends]
        floor = path_of(tongues)
        lines.append(Layer(floor, None, Tone.LINE, 0.4, 0.8, 0))
    return [Layer(floor, Tone.WATER, None, 0, 1, 0), Layer(floor, Tone.DEEP, None, 0, 0.3, 0), *lines]


def _softened(loop: Points, rng: Random) -> Points:
    points = [at + jitter(rng, 1.3) for at in loop]
    for _ in range(3):  # each cuts every corner off
        points = [(3 * at + near) / 4 for before, at, after in with_neighbours(points) for near in (before, after)]
    return points


def _inset(loops: list[Points], by: float) -> list[Points]:
    return [[at + unit(after - before) * 1j * by for before, at, after in with_neighbours(loop)] for loop in loops]
