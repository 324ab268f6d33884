"""The map art, judged by its pixels."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, cycle

import pytest
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from referee_screen.drawing.art import DISTRICT_ART, LANDMARK_ART
from referee_screen.drawing.legend import legend_size, paint_legend
from referee_screen.drawing.paint import OVERHANG, paint_map, paint_party
from referee_screen.drawing.sheet import paint_sheet, sheet_size
from referee_screen.drawing.style import DARK, INK, STYLES, MapStyle, Tone
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place, hexagon
from referee_screen.hexes.layout import RADIUS, centre, towards
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain

pytestmark = pytest.mark.usefixtures("qapp")

KINDS = [
    *((terrain, "", Going.NORMAL) for terrain in Terrain),
    *((terrain, "", Going.DIFFICULT) for terrain in (Terrain.CAVERN, Terrain.PASSAGES, Terrain.MAZE)),
    (Terrain.PASSAGES, "", Going.EASY),
    *((Terrain.SPECIAL, art, Going.NORMAL) for art in DISTRICT_ART),
    *((Terrain.UNIQUE, art, Going.NORMAL) for art in LANDMARK_ART),
]
FLOOR = DARK.palettes[Known.EXPLORED][Tone.FLOOR]
AROUND = QRectF(-100, -100, 200, 200)


def sides(*open_sides: int) -> tuple[Side, ...]:
    return tuple(Side.OPEN if side in open_sides else Side.WALL for side in DIRECTIONS)


CAVERN = MapHex(CENTRE, Terrain.CAVERN, sides(1, 3), Known.EXPLORED)


def scene_of(*cells: MapHex, level: int = 1) -> Scene:
    return Scene(level, "The Upper Halls", {cell.place: cell for cell in cells})


def with_north(cell: MapHex, side: Side) -> MapHex:
    return replace(cell, sides=(side, *cell.sides[1:]))


def city() -> Scene:
    """Something of everything, with unrolled hexes round it."""
    cells = [
        MapHex(place, terrain, (side, *sides(1, 4)[1:]), known, going, "The Sunless Lake", art, n % 5 == 0, n % 7 == 0)
        for n, (place, (terrain, art, going), side, known) in enumerate(
            zip(hexagon(2), KINDS, cycle(Side), cycle(Known))
        )
    ]
    return replace(scene_of(*cells), party=CENTRE, extent=frozenset(hexagon(3)))


def picture(scene: Scene, hex_px: float = 100, area: QRectF = AROUND, style: MapStyle = DARK) -> QImage:
    zoom = hex_px / 100
    image = QImage((area.size() * zoom).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        painter.translate(-area.topLeft())
        paint_map(painter, scene, area, style, hex_px)
    return image


def colour_at(image: QImage, at: Iterable[float]) -> QColor:
    """In a picture of the area round the centre."""
    return image.pixelColor(((QPointF(*at) - AROUND.topLeft()) * image.width() / AROUND.width()).toPoint())


def gap(one: QColor, other: QColor) -> int:
    return max(abs(one.red() - other.red()), abs(one.green() - other.green()), abs(one.blue() - other.blue()))


def changes(one: QImage, other: QImage, tolerance: int = 0) -> list[tuple[int, int]]:
    pairs = enumerate(zip(bytes(one.constBits()), bytes(other.constBits()), strict=True))
    pixels = {n // 4 for n, (a, b) in pairs if abs(a - b) > tolerance}
    return [(n % one.width(), n // one.width()) for n in pixels]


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
    cell = MapHex(CENTRE, terrain, sides(*range(6)), Known.SEEN, going, "W" * 500, art, True, True)
    for hex_px in (20, 40, 90):
        inked = changes(picture(scene_of(with_north(cell, Side.ONE_WAY_OUT)), hex_px), picture(scene_of(), hex_px))
        assert max(abs((x + 0.5) * 100 / hex_px - 100) for x, _ in inked) <= RADIUS + OVERHANG
        assert max(abs((y + 0.5) * 100 / hex_px - 100) for _, y in inked) <= 50 + OVERHANG


def test_a_hex_draws_the_same_way_in_any_thread() -> None:
    # Each thread composes its own plans, so this also shows that they come out the same every time.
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
def test_a_secret_door_is_a_wall_and_a_small_mark(terrain: Terrain) -> None:
    wall, unknown, secret = (
        picture(scene_of(with_north(replace(CAVERN, terrain=terrain), side)))
        for side in (Side.WALL, Side.UNKNOWN, Side.SECRET)
    )
    assert unknown == wall
    marked = changes(wall, secret)
    assert marked
    assert all(QRect(92, 42, 16, 16).contains(x, y) for x, y in marked)


def test_side_features_stairs_and_states_show_without_colour() -> None:
    cells = [with_north(CAVERN, side) for side in Side if side is not Side.UNKNOWN]
    cells += [replace(CAVERN, stairs_up=True), replace(CAVERN, stairs_down=True)]
    cells += [replace(CAVERN, known=Known.SEEN), replace(CAVERN, known=Known.ROLLED)]
    for one, other in combinations([picture(scene_of(cell), style=INK) for cell in cells], 2):
        assert one.allGray()
        assert changes(one, other, 60)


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
    assert lettered
    assert all(abs(x * 100 / hex_px - 100) < RADIUS and abs(y * 100 / hex_px - 100) < 50 for x, y in lettered)


def test_an_unrolled_hex_is_only_a_faint_outline() -> None:
    blank, ruled = picture(scene_of()), picture(replace(scene_of(), extent=frozenset([CENTRE])))
    assert 300 < len(changes(blank, ruled)) < 1200
    assert not changes(blank, ruled, 80)


def test_the_party_is_drawn_apart_and_leaves_the_ways_in_sight() -> None:
    scene = scene_of(CAVERN)
    bare = picture(replace(scene, party=CENTRE))
    assert bare == picture(scene)
    marked = bare.copy()
    with QPainter(marked) as painter:
        painter.translate(100, 100)
        paint_party(painter, Scene(1, "", {}, CENTRE), DARK, 100)
    token = changes(bare, marked, 40)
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
    blank = QImage(220, 700, QImage.Format.Format_RGB32)
    blank.fill(QColor("magenta"))
    image = blank.copy()
    with QPainter(image) as painter:
        paint_legend(painter, city(), DARK)
    size, inked = legend_size(city()), changes(blank, image)
    assert max(x for x, _ in inked) == size.width() - 1
    assert abs(max(y for _, y in inked) - size.height()) <= 1


@pytest.mark.parametrize("hex_px", [8, 60, 400])
@pytest.mark.parametrize("cells", [(), (CAVERN,), (replace(CAVERN, place=Place(90, -3)),)])
def test_a_sheet_fills_its_page(cells: tuple[MapHex, ...], hex_px: int) -> None:
    scene = replace(scene_of(*cells), title="A very long title " * 50)
    size = sheet_size(scene, hex_px)
    assert hex_px < size.width() < 600 + 2 * hex_px
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        paint_sheet(painter, scene, INK, hex_px)
    assert image.allGray()
    assert all(image.pixelColor(x, y) == INK.background for x in (2, size.width() - 3) for y in range(size.height()))
