"""The map art, judged by its pixels."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from referee_screen.common.progress import Progress
from referee_screen.drawing.art.artists import LANDMARK_ART
from referee_screen.drawing.art.designs import design_of
from referee_screen.drawing.base.style import DARK, INK, STYLES, MapStyle
from referee_screen.drawing.hexes import stamp_cache
from referee_screen.drawing.hexes.annotations import paint_party
from referee_screen.drawing.hexes.legend.paint import legend_size, paint_legend
from referee_screen.drawing.hexes.paint import OVERHANG
from referee_screen.drawing.hexes.secret_ways import wall_towards
from referee_screen.export.request import ExportRequest
from referee_screen.export.sheets.framed_sheet import map_sheet
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place, hexagon
from referee_screen.hexes.layout import RADIUS, centre, towards
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from tests.support.map_pictures import (
    CAVERN,
    FLOOR,
    KINDS,
    changes,
    city,
    colour_at,
    gap,
    marked,
    moved_to,
    picture,
    reach,
    scene_of,
    sides,
    with_north,
)

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(("terrain", "art", "going"), KINDS)
@pytest.mark.parametrize("hex_px", [30, 200])
def test_floor_reaches_exactly_the_open_sides(terrain: Terrain, art: str, going: Going, hex_px: int) -> None:
    for level, ways in enumerate([(), (0,), (1, 2), (0, 3, 5), (1, 2, 4, 5), range(6)]):
        image = picture(
            scene_of(MapHex(CENTRE, terrain, sides(*ways), Known.EXPLORED, going, art=art), level=level), hex_px
        )
        for side in DIRECTIONS:
            assert (gap(colour_at(image, towards(side, 47)), FLOOR) < 48) == (side in ways), (ways, side)


@pytest.mark.parametrize("side", DIRECTIONS)
def test_ways_meet_without_a_seam(side: Direction) -> None:
    here = replace(CAVERN, sides=sides(side))
    beyond = MapHex(CENTRE.beyond(side), Terrain.MAZE, sides(side.opposite), Known.EXPLORED)
    image = picture(scene_of(here, beyond), 333)
    assert all(gap(colour_at(image, towards(side, step / 4)), FLOOR) <= 2 for step in range(180, 221))


def test_an_unexplored_way_fades_into_the_dark() -> None:
    image = picture(scene_of(CAVERN))
    light = [colour_at(image, towards(Direction.S, distance)).lightness() for distance in (50, 57, 64, 74)]
    assert light[0] > light[1] > light[2] > light[3] == DARK.background.lightness()


@pytest.mark.parametrize("hex_px", [10, 25, 50, 150])
@pytest.mark.parametrize("style", STYLES.values(), ids=list(STYLES))
def test_tiles_make_the_same_picture(style: MapStyle, hex_px: int) -> None:
    scene, span = city(), 80
    whole = picture(scene, hex_px, QRectF(-240, -240, 480, 480), style)
    size = span * hex_px // 100
    wrong = 0
    for column in range(6):
        for row in range(6):
            tile = picture(scene, hex_px, QRectF(column * span - 240, row * span - 240, span, span), style)
            wrong += len(changes(tile, whole.copy(column * size, row * size, size, size), 40))
    # Qt starts a hairline afresh where it is clipped, which moves the odd pixel.
    assert wrong <= whole.width() ** 2 / 1000


@pytest.mark.parametrize(("terrain", "art", "going"), KINDS)
def test_ink_stays_within_the_overhang(terrain: Terrain, art: str, going: Going) -> None:
    # Names are left out, since they are painted over the tiles and not into them.
    cell = marked(MapHex(CENTRE, terrain, sides(*range(6)), Known.SEEN, going, "", art, True, True))
    for hex_px in (20, 40, 90):
        inked = changes(picture(scene_of(with_north(cell, Side.ONE_WAY_OUT)), hex_px), picture(scene_of(), hex_px))
        assert (reach(inked, hex_px) <= (RADIUS + OVERHANG, 50 + OVERHANG)).all()


def test_a_hex_draws_the_same_way_in_any_thread(monkeypatch: pytest.MonkeyPatch) -> None:
    # Each thread composes its own plans and no stamp is kept, so this also shows that they come out the same each time.
    monkeypatch.setattr(stamp_cache, "CACHE", type(stamp_cache.CACHE)())
    monkeypatch.setattr(stamp_cache, "MAX_BYTES", 0)
    scene = city()
    expected = picture(scene)
    with ThreadPoolExecutor(3) as pool:
        assert all(image == expected for image in pool.map(picture, [scene] * 6))


@pytest.mark.parametrize("terrain", [terrain for terrain in Terrain if terrain is not Terrain.BOREHOLE])
def test_neighbours_and_levels_differ(terrain: Terrain) -> None:
    def middle(place: Place, level: int) -> QImage:
        area = QRectF(-38, -38, 76, 76).translated(*centre(place))
        return picture(scene_of(replace(CAVERN, place=place, terrain=terrain), level=level), 100, area)

    first = middle(CENTRE, 1)
    assert len(changes(first, middle(Place(0, 1), 1), 20)) > 150
    assert len(changes(first, middle(CENTRE, 2), 20)) > 150


def test_every_kind_has_its_own_picture() -> None:
    pictures = {
        kind: picture(
            scene_of(replace(CAVERN, terrain=kind[0], art=kind[1], going=kind[2])), 50, QRectF(-50, -50, 100, 100)
        )
        for kind in KINDS
    }
    for one, other in combinations(KINDS, 2):
        assert len(changes(pictures[one], pictures[other], 20)) > 100, (one, other)


@pytest.mark.parametrize("terrain", [Terrain.SPECIAL, Terrain.UNIQUE])
def test_unknown_art_gets_the_generic_picture(terrain: Terrain) -> None:
    cell = replace(CAVERN, terrain=terrain)
    assert picture(scene_of(replace(cell, art="zeppelin"))) == picture(scene_of(cell))


@pytest.mark.parametrize("terrain", Terrain)
def test_a_secret_door_is_a_mark_in_the_wall_and_a_narrow_way(terrain: Terrain) -> None:
    wall, unknown, secret = (
        picture(scene_of(with_north(replace(CAVERN, terrain=terrain), side)))
        for side in (Side.WALL, Side.UNKNOWN, Side.SECRET)
    )
    assert unknown == wall
    mark = changes(wall, secret)
    assert all(QRect(92, 48, 16, 58).contains(x, y) for x, y in mark.tolist())
    # The way runs in from the side of the hex, which is at 50, to a door in the cave's own wall.
    wall_at = 100 - wall_towards(design_of(with_north(replace(CAVERN, terrain=terrain), Side.SECRET), 1), 0)
    assert min(y for _, y in mark.tolist()) <= 51 and wall_at <= max(y for _, y in mark.tolist()) <= wall_at + 7


def test_side_features_stairs_and_states_show_without_colour() -> None:
    cells = [with_north(CAVERN, side) for side in Side if side is not Side.UNKNOWN]
    cells += [replace(CAVERN, stairs_up=True), replace(CAVERN, stairs_down=True)]
    cells += [replace(CAVERN, known=Known.SEEN), replace(CAVERN, known=Known.ROLLED)]
    for one, other in combinations([picture(scene_of(cell), style=INK) for cell in cells], 2):
        assert one.allGray()
        assert len(changes(one, other, 60))


def test_better_known_hexes_are_brighter() -> None:
    rolled, seen, explored = (
        colour_at(picture(scene_of(replace(CAVERN, known=known))), towards(Direction.S, 47)).value() for known in Known
    )
    assert rolled < seen < explored


@pytest.mark.parametrize(
    "name", ["Lake", "<b>Deep</b> " * 400, "湖" * 90, "بحيرة بلا شمس " * 9, "a\nb\tc"], ids=range(5)
)
@pytest.mark.parametrize("hex_px", [90, 200])
def test_a_name_stays_inside_its_hex(name: str, hex_px: int) -> None:
    cell = replace(CAVERN, terrain=Terrain.SPECIAL)
    lettered = changes(picture(scene_of(cell), hex_px), picture(scene_of(replace(cell, name=name)), hex_px))
    assert (reach(lettered, hex_px) < (RADIUS, 50)).all()


def test_an_unrolled_hex_is_only_a_faint_outline() -> None:
    blank, ruled = picture(scene_of()), picture(replace(scene_of(), extent=frozenset([CENTRE])))
    assert 300 < len(changes(blank, ruled)) < 1200
    assert not len(changes(blank, ruled, 80))


def test_the_party_is_drawn_apart_and_leaves_the_ways_in_sight() -> None:
    scene = scene_of(CAVERN)
    bare = picture(replace(scene, party=CENTRE))
    assert bare == picture(scene)
    lit = bare.copy()
    with QPainter(lit) as painter:
        painter.translate(100, 100)
        paint_party(painter, Scene(1, "", {}, CENTRE), DARK, 100)
    token = changes(bare, lit, 40)
    assert len(token) > 300
    assert all(abs(complex(x - 100, y - 100)) < 30 for x, y in token)


def test_the_legend_lists_only_what_occurs() -> None:
    def height(*cells: MapHex) -> float:
        return legend_size(scene_of(*cells)).height()

    lake = replace(CAVERN, terrain=Terrain.SPECIAL, art="lake")
    assert height() < height(CAVERN) < height(with_north(CAVERN, Side.SECRET)) < legend_size(city()).height()
    assert height(lake, replace(lake, place=Place(3, 0), art="forge")) == height(lake)
    assert legend_size(city(), 2) == legend_size(city()) * 2


def test_the_legend_keeps_to_its_card() -> None:
    blank = QImage(220, 900, QImage.Format.Format_RGB32)
    blank.fill(QColor("magenta"))
    image = blank.copy()
    with QPainter(image) as painter:
        paint_legend(painter, city(), DARK)
    size, inked = legend_size(city()), changes(blank, image)
    assert inked[:, 0].max() == size.width() - 1
    assert abs(inked[:, 1].max() - size.height()) <= 1


@pytest.mark.parametrize("hex_px", [8, 60, 400])
@pytest.mark.parametrize("cells", [(), (CAVERN,), (replace(CAVERN, place=Place(90, -3)),)])
def test_a_sheet_fills_its_page(cells: tuple[MapHex, ...], hex_px: int) -> None:
    scene = replace(scene_of(*cells), title="A very long title " * 50)
    sheet = map_sheet(scene, ExportRequest(style=INK.name), hex_px)
    size = sheet.size
    assert hex_px < size.width() < 600 + 2 * hex_px
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        sheet.paint(painter, QRectF(image.rect()), Progress())
    assert image.allGray()
    assert all(image.pixelColor(x, y) == INK.background for x in (2, size.width() - 3) for y in range(size.height()))


FAR = Place(30, -8)  # among the hexes that share a stock of pictures
STOCKED = [kind for kind in KINDS if kind[0] not in (Terrain.UNIQUE, Terrain.BOREHOLE)]


@pytest.mark.parametrize(("terrain", "art", "going"), STOCKED)
def test_stock_pictures_fit_their_exits_whether_stamped_or_drawn(
    terrain: Terrain, art: str, going: Going, monkeypatch: pytest.MonkeyPatch
) -> None:
    for ways in [(1, 2), (4, 5), (0, 2, 3)]:
        scene = scene_of(MapHex(FAR, terrain, sides(*ways), Known.EXPLORED, going, art=art))
        stamped = picture(scene, area=moved_to(FAR), numbers=False)
        with monkeypatch.context() as patch:
            patch.setattr(stamp_cache, "_LARGEST", 0)
            drawn = picture(scene, area=moved_to(FAR), numbers=False)
        assert len(changes(stamped, drawn, 60)) < 30
        for side in DIRECTIONS:
            assert (gap(colour_at(stamped, towards(side, 47)), FLOOR) < 48) == (side in ways), (ways, side)


@pytest.mark.parametrize("terrain", Terrain)
def test_a_large_level_needs_few_pictures_and_no_neighbours_share_one(terrain: Terrain) -> None:
    designs = {place: design_of(replace(CAVERN, place=place, terrain=terrain), 1) for place in hexagon(20)}
    assert len(set(designs.values())) < 150
    assert all(design != designs.get(place.beyond(side)) for place, design in designs.items() for side in DIRECTIONS)


@pytest.mark.parametrize("art", LANDMARK_ART)
def test_landmarks_of_one_kind_differ_by_name(art: str) -> None:
    def building(name: str, place: Place = CENTRE) -> QImage:
        cell = replace(CAVERN, place=place, terrain=Terrain.UNIQUE, art=art, name=name)
        return picture(scene_of(cell), 80, moved_to(place, QRectF(-25, -30, 50, 50)))

    assert len(changes(building("The Old Mint"), building("The Old Mint", FAR), 40)) < 5
    for one, other in combinations(map(building, ("The Old Mint", "Widow's Seat", "Kar Dum")), 2):
        assert len(changes(one, other, 40)) > 60


def test_a_hex_rolled_ahead_prints_nearly_as_black_as_any() -> None:
    def ink(known: Known) -> int:
        image = picture(scene_of(replace(CAVERN, terrain=Terrain.MAZE, known=known)), style=INK)
        return len(changes(image, picture(scene_of(), style=INK), 200))

    assert ink(Known.ROLLED) > 0.8 * ink(Known.EXPLORED) > 0


def test_stamps_keep_within_their_memory(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(stamp_cache, "CACHE", type(stamp_cache.CACHE)())
    monkeypatch.setattr(stamp_cache, "MAX_BYTES", 300_000)
    for hex_px in range(100, 110):
        picture(scene_of(CAVERN), hex_px)
    assert 200_000 < stamp_cache.CACHE.bytes <= 300_000
