"""A layout of names that takes over from an earlier one is the same as one made afresh."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from referee_screen.drawing.base.style import DARK, PARCHMENT
from referee_screen.drawing.hexes.annotations import Annotations
from referee_screen.hexes.grid import CENTRE, Place, hexagon
from referee_screen.hexes.scene import MapSite, Scene
from referee_screen.hexes.terms import Known, Side, Terrain
from tests.support.map_pictures import CAVERN

pytestmark = pytest.mark.usefixtures("qapp")

AREA = QRectF(-300, -300, 600, 600)
NAMES = ("", "Pit", "Drover's Hollow", "The Long Grey Gallery of the Lamplighters")


def any_hex(rng, place):
    return replace(
        CAVERN,
        place=place,
        name=rng.choice(NAMES),
        label=rng.choice(("", "", "", "Ambush here")),
        terrain=rng.choice((Terrain.CAVERN, Terrain.UNIQUE)),
        known=rng.choice(list(Known)),
        sides=tuple(rng.choices((Side.OPEN, Side.WALL, Side.BLOCKED, Side.DOOR), k=6)),
        sites=(MapSite(1, "home", entered=True, name=rng.choice(NAMES)),)[: rng.randrange(2)],
    )


@pytest.mark.parametrize(("hex_px", "large"), [(30, False), (60, True), (190, False)])
def test_it_is_the_same_after_any_changes(hex_px, large):
    rng, places = random.Random(hex_px), list(hexagon(3))
    extent = frozenset(() if large else places)
    scene = Scene(1, "", {place: any_hex(rng, place) for place in places[:19]}, CENTRE, extent)
    layout, reserved, style = None, [], DARK
    for step in range(24):
        place = rng.choice(places)
        match rng.randrange(5):
            case 0:
                scene = replace(scene, party=place)
            case 1:
                reserved = [QRectF(rng.randint(-200, 100), rng.randint(-200, 100), 90, 60)]
            case 2:
                scene = replace(scene, hexes={at: cell for at, cell in scene.hexes.items() if at != place})
            case _:
                scene = replace(scene, hexes={**scene.hexes, place: any_hex(rng, place)})
        style = PARCHMENT if step == 20 else style
        annotations = Annotations(scene, style, hex_px, True, large)
        layout = annotations.names(reserved, earlier=layout)
        assert layout.touching(AREA) == annotations.names(reserved).touching(AREA) != []


def test_names_far_from_a_move_are_not_placed_again():
    scene = Scene(1, "", {place: replace(CAVERN, place=place, name="Pit") for place in hexagon(6)}, CENTRE)
    whole, first = QRectF(-700, -700, 1400, 1400), Annotations(scene, DARK, 190, True, False).names()
    before = first.touching(whole)
    after = Annotations(replace(scene, party=Place(0, 1)), DARK, 190, True, False).names(earlier=first).touching(whole)
    assert len(after) == 127 and len(set(map(id, after)) & set(map(id, before))) > 70
