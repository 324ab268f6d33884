"""Composes a hex's picture with the art function for its terrain, district or landmark."""

from collections.abc import Callable, Mapping
from itertools import compress
from random import Random

from referee_screen.drawing.art import (
    built_districts,
    caverns,
    craft_districts,
    dwellings,
    ground,
    harvest_districts,
    interiors,
    landmarks,
    mazes,
    passages,
    wild_districts,
)
from referee_screen.drawing.art.courses.lakes import joined_lake
from referee_screen.drawing.art.courses.overlay import make_room
from referee_screen.drawing.art.designs import Design
from referee_screen.drawing.art.sketch import Sketch
from referee_screen.drawing.base.shapes import OUTWARDS
from referee_screen.hexes.terms import Going, Terrain

Artist = Callable[[Sketch], None]

DISTRICT_ART: Mapping[str, Artist] = {
    "mushrooms": wild_districts.mushrooms,
    "lake": wild_districts.lake,
    "garden": built_districts.garden,
    "forge": built_districts.forge,
    "crystals": wild_districts.crystals,
    "necropolis": built_districts.necropolis,
    "market": built_districts.market,
    "chasm": wild_districts.chasm,
    "lava": wild_districts.lava,
    "webs": wild_districts.webs,
    "quarry": built_districts.quarry,
    "waterworks": built_districts.waterworks,
    "glacier": harvest_districts.glacier,
    "salt": harvest_districts.salt,
    "hives": harvest_districts.hives,
    "springs": harvest_districts.springs,
    "bones": harvest_districts.bones,
    "oil": harvest_districts.oil,
    "rails": craft_districts.rails,
    "bells": craft_districts.bells,
    "brewery": craft_districts.brewery,
    "gameboard": craft_districts.gameboard,
    "kilns": craft_districts.kilns,
    "orrery": craft_districts.orrery,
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
    Terrain.SPECIAL: built_districts.district,
    Terrain.UNIQUE: landmarks.landmark,
    Terrain.ROCK: caverns.rock,
}
_NAMED_ART = {Terrain.SPECIAL: DISTRICT_ART, Terrain.UNIQUE: LANDMARK_ART}
_SHOW_THEIR_GOING = (Terrain.CAVERN, Terrain.PASSAGES, Terrain.MAZE, Terrain.ROCK)


def sketch_of(design: Design) -> Sketch:
    terrain = design.terrain
    sketch = Sketch(Random(f"{design.seed} {terrain}"), list(compress(OUTWARDS, design.ways)), design.going)
    sketch.name = design.seed  # a landmark is seeded by its name
    make_room(sketch, design)
    if design.lakes:
        joined_lake(sketch, design.lakes)
    elif design.straight:
        passages.passages(sketch, straight=True)
    else:
        _NAMED_ART.get(terrain, {}).get(design.art, _TERRAIN_ART[terrain])(sketch)
    if design.going is Going.DIFFICULT and terrain not in _SHOW_THEIR_GOING:
        ground.ruin(sketch)
    return sketch
