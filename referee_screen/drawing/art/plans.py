"""A hex's finished geometry, made once and kept for a while."""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import compress, pairwise
from random import Random
from typing import NamedTuple

from PySide6.QtGui import QPainterPath, QTransform

from referee_screen.drawing.art import (
    caverns,
    dwellings,
    ground,
    hatching,
    interiors,
    landmarks,
    mazes,
    passages,
    wilds,
    works,
)
from referee_screen.drawing.art.shapes import OUTWARDS, Points, moved, path_of, reach
from referee_screen.drawing.art.sketch import REDUCTION, Glow, Layer, Sketch
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Going, Side, Terrain

Artist = Callable[[Sketch], None]

DISTRICT_ART: Mapping[str, Artist] = {
    "mushrooms": wilds.mushrooms,
    "lake": wilds.lake,
    "garden": works.garden,
    "forge": works.forge,
    "crystals": wilds.crystals,
    "necropolis": works.necropolis,
    "market": works.market,
    "chasm": wilds.chasm,
    "lava": wilds.lava,
    "webs": wilds.webs,
    "quarry": works.quarry,
    "waterworks": works.waterworks,
}
LANDMARK_ART: Mapping[str, Artist] = {
    "palace": landmarks.palace,
    "fortress": landmarks.fortress,
    "temple": landmarks.temple,
    "colossus": landmarks.colossus,
    "library": interiors.library,
    "engine": interiors.engine,
    "arena": interiors.arena,
    "vault": interiors.vault,
}
_TERRAIN_ART: Mapping[Terrain, Artist] = {
    Terrain.BOREHOLE: caverns.borehole,
    Terrain.CAVERN: caverns.cavern,
    Terrain.NEIGHBORHOOD: dwellings.neighborhood,
    Terrain.PASSAGES: passages.passages,
    Terrain.MAZE: mazes.maze,
    Terrain.SPECIAL: works.district,
    Terrain.UNIQUE: landmarks.landmark,
    Terrain.ROCK: caverns.rock,
}
_KEYED = {Terrain.SPECIAL: DISTRICT_ART, Terrain.UNIQUE: LANDMARK_ART}
_REDUCE = QTransform.fromScale(REDUCTION, REDUCTION)
_SHOW_THEIR_GOING = (Terrain.CAVERN, Terrain.PASSAGES, Terrain.MAZE, Terrain.ROCK)


class Plan:
    """Paths about the hex's centre, in tones rather than colours, so that one plan serves every style."""

    def __init__(self, sketch: Sketch) -> None:
        self.floor = _REDUCE.map(sketch.floor)
        self.tint = sketch.tint
        self.low = [_reduced(layer) for layer in sketch.low]
        self.tall = [_reduced(layer) for layer in sketch.tall]
        walls = [wall for edge in sketch.edges for wall in walls_of(moved(edge, 0, REDUCTION))]
        self.walls = path_of(walls, closed=False)
        self._footing = hatching.footing(walls)
        self._hatching: dict[bool, tuple[QPainterPath, QPainterPath]] = {}

    def hatching(self, *, fine: bool) -> tuple[QPainterPath, QPainterPath]:
        if fine not in self._hatching:
            self._hatching[fine] = hatching.around(self._footing, self.floor, fine=fine)
        return self._hatching[fine]


def _reduced(layer: Layer | Glow) -> Layer | Glow:
    if isinstance(layer, Glow):
        return layer._replace(at=layer.at * REDUCTION, radius=layer.radius * REDUCTION)
    return layer._replace(path=_REDUCE.map(layer.path), weight=layer.weight * REDUCTION)


def walls_of(edge: Points) -> list[Points]:
    """An outline of the floor, broken wherever a way crosses a side."""
    runs = [[edge[0]]]
    for start, end in pairwise(edge):
        if reach((start + end) / 2) > 49.9:
            runs.append([end])
        else:
            runs[-1].append(end)
    if len(runs) > 1:
        runs[0] = runs.pop() + runs[0][1:]
    return [run for run in runs if len(run) > 1]


@lru_cache(maxsize=4096)
def openings(sides: tuple[Side, ...]) -> tuple[bool, ...]:
    return tuple(side.is_opening for side in sides)


class Design(NamedTuple):
    """All that a hex's picture depends on."""

    seed: str
    terrain: Terrain
    going: Going
    art: str
    ways: tuple[bool, ...]


def design_of(cell: MapHex, level: int) -> Design:
    seed = cell.name if cell.terrain is Terrain.UNIQUE and cell.name else f"{level} {cell.place.q} {cell.place.r}"
    return Design(seed, cell.terrain, cell.going, cell.art, openings(cell.sides))


def plan_of(cell: MapHex, level: int) -> Plan:
    return plan_for(design_of(cell, level))


def plan_for(design: Design) -> Plan:
    # Qt changes a path's insides as it paints it, so no two threads may have the same one.
    return _plan(threading.get_ident(), design)


@lru_cache(maxsize=400)
def _plan(_thread: int, design: Design) -> Plan:
    seed, terrain, going, art, ways = design
    sketch = Sketch(Random(f"{seed} {terrain}"), list(compress(OUTWARDS, ways)), going)
    _KEYED.get(terrain, {}).get(art, _TERRAIN_ART[terrain])(sketch)
    if going is Going.DIFFICULT and terrain not in _SHOW_THEIR_GOING:
        ground.ruin(sketch)
    return Plan(sketch)
