"""Courses, joined lakes and the stone of regions, judged by their pixels."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.art.courses.routes import routes_of
from referee_screen.drawing.base.shapes import OUTWARDS, reach
from referee_screen.drawing.base.style import DARK, INK, PARCHMENT, STYLES
from referee_screen.drawing.hexes import stamp_cache
from referee_screen.drawing.hexes.tile_set import Zoom
from referee_screen.drawing.hexes.tiles import TileCache
from referee_screen.hexes.courses import CourseKind, MapCourse
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import towards
from referee_screen.hexes.terms import Side, Stone, Terrain
from tests.support.map_pictures import CAVERN, FLOOR, changes, colour_at, gap, moved_to, picture, scene_of, sides

pytestmark = pytest.mark.usefixtures("qapp")

N, S = Direction.N, Direction.S
LAKE = replace(CAVERN, terrain=Terrain.SPECIAL, art="lake", sides=sides())


def is_water(image, at):
    colour = colour_at(image, at)
    return colour.blue() > colour.red() + 30


def test_a_course_meets_its_neighbours_stays_in_its_hex_and_keeps_off_a_landmark():
    for kind in CourseKind:
        gates = {}
        for ways in (*combinations(DIRECTIONS, 1), *combinations(DIRECTIONS, 2), DIRECTIONS):
            for terrain in (Terrain.CAVERN, Terrain.UNIQUE):
                for line, first, last in routes_of(MapCourse(kind, ways), terrain, "seed"):
                    assert max(map(reach, line)) < 51
                    assert terrain is Terrain.CAVERN or min(map(abs, line)) > 28
                    for side, at in ((first, line[0]), (last, line[-1])):
                        assert side is None or abs(gates.setdefault(side, at) - at) < 1e-9
        for side in DIRECTIONS:
            assert abs(gates[side] - 100 * OUTWARDS[side] - gates[side.opposite]) < 1.5
            assert (abs((gates[side] / OUTWARDS[side]).imag) < 0.1) == kind.keeps_to_ways


def test_each_kind_looks_like_no_other_in_ink_and_in_colour_near_and_far():
    cells = [replace(CAVERN, sides=sides(N, S), courses=(MapCourse(kind, (N, S)),)) for kind in CourseKind]
    for style, hex_px, least in ((INK, 80, 150), (DARK, 80, 150), (INK, 20, 15), (DARK, 20, 15)):
        pictures = [picture(scene_of(cell), hex_px, style=style) for cell in (*cells, replace(cells[0], courses=()))]
        assert min(len(changes(one, other, 40)) for one, other in combinations(pictures, 2)) > least


def test_a_river_opens_no_wall_tells_no_secret_door_from_one_and_is_bridged():
    river = replace(CAVERN, sides=sides(Direction.NE), courses=(MapCourse(CourseKind.RIVER, (N, S)),))
    walled = picture(scene_of(river))
    assert all(is_water(walled, (18, y)) for y in (-48, 48))
    assert not is_water(walled, (18, -44.5))  # the culvert's arch
    assert gap(colour_at(walled, towards(N, 47)), FLOOR) > 48
    assert not any(is_water(walled, towards(Direction.NE, distance)) for distance in range(8, 50))
    dry = picture(scene_of(replace(river, sides=sides())))
    assert any(is_water(dry, towards(Direction.NE, distance)) for distance in range(8, 50))
    secret = picture(scene_of(replace(river, sides=(Side.SECRET, *river.sides[1:]))))
    assert all(x < 110 for x, _ in changes(walled, secret))  # only the referee's mark, and none of the river


def test_lakes_join_and_the_tiles_of_one_follow_the_other_coming_and_going():
    alone, both = scene_of(LAKE), scene_of(LAKE, replace(LAKE, place=Place(0, 1)))
    assert [is_water(picture(scene), (0, 44)) for scene in (alone, both)] == [False, True]
    assert [is_water(picture(scene, 30), (0, 44)) for scene in (alone, both)] == [False, True]

    def tiles(cache):
        image = QImage(QSize(240, 240), QImage.Format.Format_RGB32)
        cache.look(image.size(), QPoint(120, 80), Zoom(100, 1))
        cache.draw(10**9)
        with QPainter(image) as painter:
            cache.paint(painter)
        return image

    cache = TileCache(alone, DARK)
    tiles(cache)
    for scene in (both, alone):
        cache.show(scene, DARK)
        assert len(changes(tiles(cache), tiles(TileCache(scene, DARK)), 40)) < 20


def test_every_stone_has_its_own_rock_and_floor_and_in_ink_its_own_hatching():
    cells = [replace(CAVERN, stone=stone) for stone in Stone]
    for style in STYLES.values():
        pictures = [picture(scene_of(cell), 60, style=style, numbers=False) for cell in cells]
        tolerance = 8 if style.washes else 50
        assert min(len(changes(one, other, tolerance)) for one, other in combinations(pictures, 2)) > 200
    far = [colour_at(picture(scene_of(cell), 10, style=PARCHMENT), (-35, -40)) for cell in cells]
    assert min(gap(one, other) for one, other in combinations(far, 2)) > 8
    floors = {colour_at(picture(scene_of(cell), 60), towards(S, 30)).rgb() for cell in cells}
    assert len(floors) == len(Stone)


def test_stones_and_courses_add_nothing_to_the_stock_of_pictures(monkeypatch):
    monkeypatch.setattr(stamp_cache, "CACHE", type(stamp_cache.CACHE)())
    far = replace(CAVERN, place=Place(30, -8), stone=Stone.SLATE)
    area = moved_to(far.place, QRectF(-50, -50, 100, 100))
    picture(scene_of(far), area=area)
    stock = len(stamp_cache.CACHE._stamps)
    picture(scene_of(replace(far, stone=Stone.BASALT, courses=(MapCourse(CourseKind.RIVER, (N, S)),))), area=area)
    assert len(stamp_cache.CACHE._stamps) == stock + 2  # the rock, and the floor's tint


def test_stones_and_courses_are_the_same_stamped_or_drawn(monkeypatch):
    courses = tuple(MapCourse(kind, (Direction.NE, S)) for kind in (CourseKind.CHASM, CourseKind.RAILS))
    scene = scene_of(replace(CAVERN, place=CENTRE, courses=courses, stone=Stone.LIMESTONE))
    area = QRectF(-30, -40, 60, 80)
    stamped = picture(scene, area=area)
    monkeypatch.setattr(stamp_cache, "_LARGEST", 0)
    assert len(changes(stamped, picture(scene, area=area), 60)) < 30
