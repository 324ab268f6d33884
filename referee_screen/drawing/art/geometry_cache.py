"""Builds a hex's geometry from its sketch, and keeps it in an LRU cache for each thread."""

import threading
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from itertools import compress, pairwise

from PySide6.QtGui import QPainterPath

from referee_screen.drawing.art import hatching
from referee_screen.drawing.art.designs import CLOSED, ROOMY, Design, design_of
from referee_screen.drawing.art.sketch import REDUCTION, Sketch, floor_of
from referee_screen.drawing.base.shapes import OUTWARDS, Points, moved, outlines, path_of, reach
from referee_screen.hexes.scene import MapHex

_CACHE_SIZE = 640  # a little more than the most that a screen shows


class HexGeometry:
    """A hex's picture as paths about its centre. It has tones rather than colours, so it serves every style."""

    def __init__(self, sketch: Sketch, exits: list[complex]) -> None:
        edges = [moved(edge, 0, REDUCTION) for edge in sketch.edges_with(exits)]
        walls = [wall for edge in edges for wall in walls_of(edge)]
        self.floor = floor_of(edges)
        self.walls = path_of(walls, closed=False)
        self.tint, self.low, self.tall = sketch.tint, sketch.low, sketch.tall  # at the sketch's own size
        self.degrees = 0  # all is painted turned by this much
        self._patches: dict[bool, hatching.Patches] = {}

    def turned(self, sixths: int) -> "HexGeometry":
        turned = copy(self)
        turned.degrees = 60 * sixths
        return turned

    def hatching(self, *, fine: bool) -> tuple[QPainterPath, QPainterPath]:
        if fine not in self._patches:
            footing = hatching.footing(outlines(self.walls))
            self._patches[fine] = hatching.patches_around(footing, self.floor, fine=fine)
        return self._patches[fine].paths()


def walls_of(edge: Points) -> list[Points]:
    """An outline of the floor, broken wherever a way crosses a side."""
    runs = [[edge[0]]]
    for start, end in pairwise(edge):
        if abs(end) > 49.9 and reach((start + end) / 2) > 49.9:
            runs.append([end])
        else:
            runs[-1].append(end)
    if len(runs) > 1:
        runs[0] = runs.pop() + runs[0][1:]
    return [run for run in runs if len(run) > 1]


def geometry_of(cell: MapHex, level: int) -> HexGeometry:
    return geometry_for(design_of(cell, level))


def warm_cache(design: Design) -> Iterator[None]:
    """Builds and caches a design's geometry, yielding after each slow part so that the caller can pause."""
    _sketch(threading.get_ident(), _sketch_key(_upright(design)[0]))
    yield
    geometry_for(design)
    yield


def geometry_for(design: Design) -> HexGeometry:
    upright, sixths = _upright(design)
    # Qt modifies a path even when it only reads it, so threads must not share one.
    geometry = _geometry(threading.get_ident(), upright)
    return geometry.turned(sixths) if sixths else geometry


def _upright(design: Design) -> tuple[Design, int]:
    """The design to build, and the sixths of a turn by which to rotate it.

    A stock picture that is seen only from above can be rotated to fit its exits, so fewer need to be built.
    """
    if design.terrain in ROOMY or not design.stock:
        return design, 0
    ways, sixths = min((design.ways[n:] + design.ways[:n], n) for n in range(6))
    return design._replace(ways=ways), sixths


def _sketch_key(design: Design) -> Design:
    """The design without its exits, if its sketch does not depend on them."""
    return design._replace(ways=CLOSED) if design.terrain in ROOMY else design


@lru_cache(maxsize=_CACHE_SIZE)
def _geometry(thread: int, design: Design) -> HexGeometry:
    return HexGeometry(_sketch(thread, _sketch_key(design)), list(compress(OUTWARDS, design.ways)))


@lru_cache(maxsize=_CACHE_SIZE)
def _sketch(_thread: int, design: Design) -> Sketch:
    # Imported here, since the artists are most of the drawing code, and a map's first frame needs none of them.
    from referee_screen.drawing.art.artists import sketch_of

    return sketch_of(design)
