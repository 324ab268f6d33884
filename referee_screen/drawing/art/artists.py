"""Composes a hex's picture with the art function for its terrain, district or landmark."""

from collections.abc import Callable, Mapping
from itertools import compress
from random import Random

from referee_screen.drawing.art import caverns, dwellings, features, interiors, landmarks, mazes, passages
from referee_screen.drawing.art.courses.lakes import joined_lake
from referee_screen.drawing.art.courses.overlay import make_room
from referee_screen.drawing.art.designs import Design
from referee_screen.drawing.art.districts import built, crafts, harvests, wild
from referee_screen.drawing.art.sketch import Sketch
from referee_screen.drawing.base.shapes import OUTWARDS
from referee_screen.hexes.terms import Going, Terrain

Artist = Callable[[Sketch], None]

DISTRICT_ART: Mapping[str, Artist] = {
    "mushrooms": wild.mushrooms,
    "lake": wild.lake,
    "garden": built.garden,
    "forge": built.forge,
    "crystals": wild.crystals,
    "necropolis": built.necropolis,
    "market": built.market,
    "chasm": wild.chasm,
    "lava": wild.lava,
    "webs": wild.webs,
    "quarry": built.quarry,
    "waterworks": built.waterworks,
    "glacier": harvests.glacier,
    "salt": harvests.salt,
    "hives": harvests.hives,
    "springs": harvests.springs,
    "bones": harvests.bones,
    "oil": harvests.oil,
    "rails": crafts.rails,
    "bells": crafts.bells,
    "brewery": crafts.brewery,
    "gameboard": crafts.gameboard,
    "kilns": crafts.kilns,
    "orrery": crafts.orrery,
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
    Terrain.SPECIAL: built.district,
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
        features.ruin(sketch)
    return sketch
