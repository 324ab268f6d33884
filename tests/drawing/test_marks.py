"""What is drawn over the hexes: structures, territory, labels and the rest."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.base.style import DARK, INK
from referee_screen.drawing.hexes import sites
from referee_screen.drawing.hexes.annotations import paint_party
from referee_screen.drawing.hexes.legend.counts import count_for_legend
from referee_screen.drawing.hexes.legend.paint import legend_size
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import towards
from referee_screen.hexes.scene import MapLand, MapSite, Scene
from referee_screen.hexes.terms import Terrain
from tests.support.map_pictures import CAVERN, changes, city, colour_at, marked, picture, reach, scene_of, sides

pytestmark = pytest.mark.usefixtures("qapp")


def in_ink(hex_px: float = 150, **fields) -> QImage:
    return picture(scene_of(replace(CAVERN, **fields)), hex_px, style=INK)


def test_every_structure_has_its_own_sign_and_shows_its_state_without_colour() -> None:
    shown = [MapSite(1, kind) for kind in sites.SIGNS]
    shown += [MapSite(2, "mine"), MapSite(1, "mine", entered=True)]
    shown += [MapSite(1, "mine", Direction.S), MapSite(1, "mine", Direction.S, across=True)]
    for one, other in combinations([in_ink(), *(in_ink(sites=(site,)) for site in shown)], 2):
        assert len(changes(one, other, 60)) > 5
    assert in_ink(sites=(MapSite(1, "brewery"),)) == in_ink(sites=(MapSite(1, sites.OTHER),))
    assert in_ink(sites=(MapSite(1, "landmark"),)) == in_ink()


@pytest.mark.parametrize("terrain", [Terrain.PASSAGES, Terrain.MAZE, Terrain.SPECIAL])
@pytest.mark.parametrize("side", [None, *DIRECTIONS])
def test_structures_keep_apart_and_to_their_exit(terrain: Terrain, side: Direction | None) -> None:
    shown = tuple(MapSite(n + 1, "home", side, across=n == 1) for n in range(9 if side is None else 3))
    places = [at for _, _, at in sites.placed(replace(CAVERN, terrain=terrain, sites=shown), large_numbers=False)]
    assert min(abs(one - other) for one, other in combinations(places, 2)) > 10
    if side is not None:
        assert all((at / complex(*towards(side, 1))).real > 0.75 * abs(at) for at in places)


def test_structures_fade_in_as_the_map_grows_and_those_that_matter_come_first() -> None:
    def shows(site: MapSite, hex_px: int, tolerance: int = 0) -> bool:
        return len(changes(in_ink(hex_px, sites=(site,)), in_ink(hex_px), tolerance)) > 0

    plain, named, entered = MapSite(1, "home"), MapSite(1, "home", name="Orm's"), MapSite(1, "home", entered=True)
    assert [shows(plain, hex_px) for hex_px in (44, 70, 100, 110)] == [False, False, False, True]
    assert [shows(named, hex_px) for hex_px in (44, 70, 100)] == [False, False, True]
    assert [shows(entered, hex_px) for hex_px in (44, 70)] == [False, True]
    assert not shows(plain, 110, 128)
    assert shows(plain, 129, 128)


@pytest.mark.parametrize("hex_px", [20, 50, 150])
def test_twelve_factions_can_be_told_apart_without_colour(hex_px: int) -> None:
    for one, other in combinations([in_ink(hex_px, land=MapLand("Rats", hue)) for hue in range(12)], 2):
        assert one.allGray()
        assert len(changes(one, other, 40)) > 2


def test_a_border_runs_round_a_territory_and_not_through_it() -> None:
    def redness(beyond: MapLand | None) -> int:
        north = replace(CAVERN, place=CENTRE.beyond(Direction.N), sides=sides(), land=beyond)
        return colour_at(picture(scene_of(replace(CAVERN, land=MapLand("Rats", 0)), north), 200), (5, -49)).red()

    assert redness(MapLand("Rats", 0)) < 110 < 180 < min(redness(None), redness(MapLand("Moles", 0)))


@pytest.mark.parametrize("side", DIRECTIONS)
def test_an_unmapped_exit_and_an_arrow_are_marked_at_their_side(side: Direction) -> None:
    for fields in ({"unmapped": (side,)}, {"rolled_from": side}):
        middle = changes(in_ink(100), in_ink(100, **fields), 60).mean(axis=0) - 100
        assert abs(complex(*middle) - complex(*towards(side, 45))) < 12


@pytest.mark.parametrize("label", ["Ambush", "<b>Deep</b> " * 400, "湖" * 90], ids=range(3))
def test_a_label_is_legible_from_afar_and_never_huge(label: str) -> None:
    area = QRectF(-1000, -500, 2000, 1000)
    lettered = changes(*(picture(scene_of(replace(CAVERN, label=text)), 10, area) for text in ("", label)), 60)
    width, height = np.ptp(lettered, axis=0)
    assert 40 < width < 120
    assert 13 < height < 36


def test_a_label_gives_way_to_one_that_it_would_cover() -> None:
    first, second = replace(CAVERN, label="Ambush"), replace(CAVERN, place=Place(0, 1))
    both, one = scene_of(first, replace(second, label="Camp")), scene_of(first, second)
    assert picture(both, 10) == picture(one, 10)
    assert picture(both, 50) != picture(one, 50)


def test_numbers_and_the_grid_can_be_left_out_and_numbers_enlarged() -> None:
    empty = replace(scene_of(), extent=frozenset([CENTRE]))
    assert picture(empty, numbers=False, grid=False) == picture(scene_of())
    assert picture(scene_of(CAVERN), grid=False) != picture(scene_of(CAVERN))
    bare = picture(scene_of(CAVERN), 135, numbers=False)
    usual, large = (changes(bare, picture(scene_of(CAVERN), 135, large_numbers=on), 150) for on in (False, True))
    assert np.ptp(usual[:, 1]) < 10 < 13 <= np.ptp(large[:, 1])


def test_a_party_without_light_does_not_glow() -> None:
    def glow(dark: bool) -> float:
        image = picture(scene_of())
        with QPainter(image) as painter:
            painter.translate(100, 100)
            paint_party(painter, Scene(1, "", {}, CENTRE, dark=dark), DARK, 100)
        return reach(changes(image, picture(scene_of()), 10), 100)[0]

    assert glow(True) < 20 < 28 < glow(False)


@pytest.mark.parametrize("field", ["sites", "unmapped", "land", "locked", "rolled_from"])
def test_the_legend_gains_a_mark_and_loses_it_again(field: str) -> None:
    cell = replace(CAVERN, **{field: getattr(marked(CAVERN), field)})
    before, during, after = (legend_size(scene_of(one)).height() for one in (CAVERN, cell, CAVERN))
    assert during > before == after


def test_counting_only_the_changes_finds_the_same_as_counting_afresh() -> None:
    scene = city()
    for place in list(scene.hexes):
        count_for_legend(scene)
        scene = replace(scene, hexes={at: cell for at, cell in scene.hexes.items() if at != place})
        with ThreadPoolExecutor(1) as fresh:
            assert count_for_legend(scene) == fresh.submit(count_for_legend, scene).result()
