"""The names on a hex map: which are shown, and that they keep clear of everything else."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.base.style import DARK
from referee_screen.drawing.hexes.annotations import Annotations, paint_labels, paint_party
from referee_screen.drawing.hexes.lettering import NameRank, PlacedName
from referee_screen.drawing.hexes.pins import paint_pins, pin_box
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import CENTRE, Place, hexagon
from referee_screen.hexes.scene import Scene
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.scenes.level import referee_scene
from referee_screen.storage.store import Store
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from tests.support.map_pictures import CAVERN, scene_of

pytestmark = pytest.mark.usefixtures("qapp")

WHOLE = QRectF(-400, -400, 800, 800)


@pytest.fixture(scope="module")
def level() -> Scene:
    """A rolled level, much played: every third structure has been entered, and a few hexes have labels."""
    records = new_records("Test", ["Ilse"], seed=3, radius=3, stock=True, roll_ahead=True)
    scene = referee_scene(Engine(Store.in_memory(records)).campaign, 1)
    hexes = {
        place: replace(
            cell,
            known=Known.EXPLORED,
            sites=tuple(replace(site, entered=(n + site.number) % 3 == 0) for site in cell.sites),
            label="Ambush here" if n % 9 == 4 else "",
            cached=n % 7 == 0,
        )
        for n, (place, cell) in enumerate(scene.hexes.items())
    }
    return replace(scene, hexes=hexes, party=Place(1, 0), extent=frozenset(hexagon(4)))


def names_of(scene: Scene, hex_px: float, area: QRectF = WHOLE, *, large: bool = False) -> list[PlacedName]:
    return Annotations(scene, DARK, hex_px, True, large).names().touching(area)


def box_of(name: PlacedName, hex_px: float) -> QRectF:
    box = QRectF(QPointF(), QSizeF(name.text.width, name.text.height) * 100 / hex_px)
    box.moveCenter(QPointF(*name.at))
    return box


def words(names: list[PlacedName]) -> set[str]:
    return {" ".join(name.text.lines) for name in names}


def inked(hex_px: float, paint) -> np.ndarray:
    """Which pixels of the level are solidly painted."""
    image = QImage((WHOLE.size() * hex_px / 100).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(hex_px / 100, hex_px / 100)
        painter.translate(-WHOLE.topLeft())
        paint(painter)
    return np.frombuffer(image.constBits(), np.uint8)[3::4] > 200


@pytest.mark.parametrize(
    ("hex_px", "for_players", "large"),
    [(26, False, False), (48, False, False), (95, True, False), (135, False, False), (190, True, True)],
)
def test_no_name_touches_another_or_a_number_or_a_mark_or_the_party(level, hex_px, for_players, large):
    scene = replace(level, extent=frozenset()) if for_players else level

    def the_rest(painter):
        with Stamper(painter) as stamper:
            unrolled = list(scene.extent - scene.hexes.keys())
            list(Annotations(scene, DARK, hex_px, True, large).steps(stamper, list(scene.hexes.values()), unrolled))
        paint_party(painter, replace(scene, dark=True), DARK, hex_px)

    lettered = inked(hex_px, lambda painter: paint_labels(painter, scene, WHOLE, DARK, hex_px, large_numbers=large))
    assert lettered.sum() > 2000
    assert not (lettered & inked(hex_px, the_rest)).any()
    boxes = [box_of(name, hex_px) for name in names_of(scene, hex_px, large=large)]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("hex_px", [15, 42, 90, 320])
def test_names_fall_in_the_same_places_however_the_map_is_cut(level, hex_px):
    scene = replace(level, extent=frozenset())
    whole = names_of(scene, hex_px)
    for x, y in product((-260, -30, 170), repeat=2):
        piece = QRectF(x, y, 110, 110)
        expected = {name for name in whole if box_of(name, hex_px).intersects(piece)}
        assert expected <= set(names_of(scene, hex_px, piece)) <= set(whole)
    assert whole


def test_what_matters_is_named_first_and_the_players_get_every_place(level):
    def ranks(scene, hex_px):
        return Counter(name.text.face.rank for name in names_of(scene, hex_px))

    for hex_px, last in (
        (13, NameRank.LABEL),
        (60, NameRank.LANDMARK),
        (120, NameRank.DISTRICT),
        (200, NameRank.PLACE),
        (320, NameRank.STRUCTURE),
    ):
        assert max(ranks(level, hex_px)) is last
    cells = level.hexes.values()
    landmarks = {cell.name for cell in cells if cell.terrain in (Terrain.UNIQUE, Terrain.BOREHOLE)}
    assert landmarks <= words(names_of(level, 120))
    for hex_px in (40, 45, 55, 70, 150):
        assert ranks(level, hex_px)[NameRank.LABEL] == sum(bool(cell.label) for cell in cells)
    places = {cell.name for cell in cells if cell.name}
    handout = replace(level, extent=frozenset())
    uncrowded = {cell.place: replace(cell, sites=(), label="") for cell in cells}
    assert words(names_of(replace(handout, hexes=uncrowded), 150)) == places
    assert len(places & words(names_of(handout, 150))) > 0.85 * len(places)


def test_a_view_of_a_vast_level_looks_only_at_the_hexes_round_about():
    looked_at = set()

    class Watched(dict):
        def __getitem__(self, place):
            looked_at.add(place)
            return super().__getitem__(place)

    hexes = Watched({place: replace(CAVERN, place=place, name="The Long Grey Gallery") for place in hexagon(40)})
    assert len(names_of(Scene(1, "", hexes), 70, QRectF(-200, -200, 400, 400))) > 10
    assert 25 < len(looked_at) < 400


def test_a_canvas_keeps_names_off_reserved_boxes_and_still_as_it_is_dragged(qtbot):
    class Pinned(HexCanvas):
        drop = None

        def label_boxes(self):
            return [pin_box(self.point_of(CENTRE) + self.drop, "12", self.hex_px)] if self.drop else []

    def painted():
        qtbot.waitUntil(lambda: bool(canvas.grab()) and canvas.is_still)
        return canvas.names

    canvas = Pinned(scene_of(replace(CAVERN, name="Drover's Hollow")), DARK)
    qtbot.addWidget(canvas)
    canvas.resize(300, 300)
    [free] = painted()
    canvas.drop = QPointF(-30, 80)
    [moved] = painted()
    pin = canvas.transform().inverted()[0].mapRect(canvas.label_boxes()[0])
    assert box_of(free, 150).intersects(pin)
    assert not box_of(moved, 150).intersects(pin)
    canvas.look_at(QPointF(33.3, -17.7))
    assert painted() == [moved]
    canvas.show_scene(scene_of(replace(CAVERN, name="Bluejohn Deep")))
    assert words(painted()) == {"Bluejohn Deep"}


def test_a_pin_keeps_to_its_box():
    rows, columns = np.divmod(
        np.flatnonzero(inked(100, lambda p: paint_pins(p, [(QPointF(), "5150")], DARK, 200))), 800
    )
    drawn = QRectF(QPointF(columns.min(), rows.min()), QPointF(columns.max(), rows.max())).translated(WHOLE.topLeft())
    box = pin_box(QPointF(), "5150", 200)
    assert box.adjusted(-1, -1, 1, 1).contains(drawn)
    assert drawn.contains(box.adjusted(3, 3, -3, -3))
