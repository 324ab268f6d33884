"""Builds and caches the geometry of a small, plain plan as a whole: its floor, walls, hatching and furniture."""

from collections.abc import Generator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtGui import QPainterPath

from referee_screen.drawing.art import hatching
from referee_screen.drawing.base.shapes import Points, area, moved, outlines, path_of, polar
from referee_screen.drawing.floor.furniture import RoomSketch, furnished
from referee_screen.drawing.floor.outlines import (
    FADE,
    SQUARE,
    mouth,
    partitions,
    passage_outlines,
    room_outlines,
    ruled,
)
from referee_screen.drawing.floor.plan_index import PlanIndex
from referee_screen.floors.plan import Door


class Carving(NamedTuple):
    floor: QPainterPath
    walls: QPainterPath
    grid: QPainterPath
    strokes: QPainterPath
    specks: QPainterPath
    rooms: list[tuple[RoomSketch, QPainterPath]]
    passages: list[tuple[Door, QPainterPath]]


# Painting a path writes to it, so each thread needs its own. Each has its own indexes.
_carvings: WeakKeyDictionary[PlanIndex, Carving] = WeakKeyDictionary()


def carving_steps(index: PlanIndex) -> Generator[None, None, Carving]:
    """Returns the plan's carving. If that has still to be made, it yields between the parts of the work."""
    if index not in _carvings:
        _carvings[index] = yield from _carve(index)
    return _carvings[index]


def _carve(index: PlanIndex) -> Generator[None, None, Carving]:
    plan = index.plan
    looks = {chamber.number: chamber.look for chamber in plan.chambers}
    doors = index.doors
    spaces: list[list[Points]] = []
    rooms, passages = [], []
    for chamber in index.chambers:
        shape = room_outlines(chamber)
        thresholds = [door.path_from(chamber.number)[0] for door in doors if chamber.number in (door.start, door.end)]
        room = furnished(chamber, shape, thresholds)
        spaces.append(shape + room.alcoves)
        rooms.append((room, path_of(spaces[-1])))
        yield
    for door in doors:
        shape = passage_outlines(door, looks)
        spaces += [[part] for part in shape]
        passages.append((door, path_of(shape)))
    # Qt's union goes wrong where edges lie along each other, so each space is nudged its own way.
    nudged = (moved(part, polar(0.02 + n % 50 * 0.001, n * 137.5)) for n, space in enumerate(spaces) for part in space)
    edges = [edge for edge in outlines(path_of(nudged).simplified()) if abs(area(edge)) > 14]
    floor = QPainterPath()
    floor.addPath(path_of(edges))
    mouths = [found for door in doors if (found := mouth(door))]
    footing = _away_from(mouths, edges)
    yield
    strokes, specks = hatching.around(footing, floor, fine=True)
    yield
    walls = path_of(edges)
    walls.addPath(path_of(partitions(plan), closed=False))
    return Carving(floor, walls, path_of(ruled(edges), closed=False), strokes, specks, rooms, passages)


def _away_from(mouths: list[tuple[complex, complex]], edges: list[Points]) -> set[hatching.Index]:
    """The squares to hatch round: those under the walls, except where a passage fades away."""
    fading = [
        [at + out * complex(-back, -SQUARE), at + out * complex(-back, SQUARE)]
        for at, out in mouths
        for back in range(-2, int(FADE) + 2)
    ]
    nearby = [moved(line, step) for line in fading for step in (0, 1.5 + 1.5j, -1.5 - 1.5j)]
    return hatching.footing(edges) - hatching.footing(nearby)
