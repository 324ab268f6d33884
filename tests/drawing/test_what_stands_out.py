"""On the Table's map unseen hexes recede and pins avoid the arrows. On a plan, water runs on into the unknown."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.base.shapes import path_of, point
from referee_screen.drawing.base.style import DARK, PARCHMENT
from referee_screen.drawing.floor.outlines import middle, passage_outlines
from referee_screen.drawing.floor.water import passage_water
from referee_screen.drawing.hexes.paint import Painting
from referee_screen.drawing.hexes.pins import clear_of, pin_box
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind
from referee_screen.hexes import layout
from referee_screen.hexes.grid import CENTRE, DIRECTIONS
from referee_screen.hexes.terms import Known
from referee_screen.model.draft import Draft
from referee_screen.model.world import Region
from referee_screen.scenes.level import Overlay, as_the_referee_sees, referee_scene


@pytest.mark.parametrize("style", [DARK, PARCHMENT], ids=lambda style: style.name)
def test_only_a_hex_that_the_party_has_not_seen_fades_towards_the_background(qapp, game, style):
    scene = referee_scene(game.campaign, 1)

    def contrast(known, veils_unseen):
        shown = replace(scene, hexes={CENTRE: replace(scene.hexes[CENTRE], known=known)})
        image = QImage(40, 40, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.translate(20, 20)
            list(Painting(shown, style, 100, veils_unseen=veils_unseen).steps(painter, QRectF(-20, -20, 40, 40)))
        return sum(abs(image.pixelColor(x, 20).red() - style.background.red()) for x in range(40))

    assert contrast(Known.ROLLED, True) / contrast(Known.ROLLED, False) == pytest.approx(0.45, abs=0.05)
    assert contrast(Known.SEEN, True) == contrast(Known.SEEN, False)


@pytest.mark.parametrize("side", DIRECTIONS)
def test_a_pin_steps_out_from_under_an_arrow_and_stays_in_its_hex(qapp, side):
    centre = QPointF(*layout.towards(side, 100))
    arrow = QRectF(0, 0, 46, 46)
    arrow.moveCenter(pin_box(centre, "3", 100).center())
    box = pin_box(clear_of([arrow], centre, "3", 100), "3", 100)
    assert not box.intersects(arrow)
    assert layout.place_at(box.center().x(), box.bottom()) == CENTRE.beyond(side)
    assert clear_of([arrow.translated(200, 0)], centre, "3", 100) == centre


def test_territory_at_the_table_leaves_out_a_region_that_its_stone_shows(game):
    draft, hex_ = Draft(game.campaign), game.campaign.here.replace(region=900)
    for stone, is_outlined in ((None, True), ("slate", False)):
        draft.put(Region(id=900, name="The Match", hue=1, stone=stone))
        seen = as_the_referee_sees(draft, Overlay.FACTIONS | Overlay.PLAIN_REGIONS)(hex_)
        assert (seen.land is not None) == is_outlined


@pytest.mark.parametrize(("way", "is_wet"), [(DoorKind.OPENING, True), (DoorKind.DOOR, False)])
def test_water_runs_on_through_an_opening_that_has_not_been_walked(qapp, way, is_wet):
    room = Chamber(1, ((0, 0),), water=((0, 0),))
    door = Door(1, 1, OUTSIDE, way, path=((0, 0), (1, 0)), stub=True)
    floor = path_of(passage_outlines(door, {1: room.look}))
    assert passage_water(door, (room,), floor)[0].path.contains(point(middle((1, 0)) + 4)) == is_wet
