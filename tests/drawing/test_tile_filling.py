"""What the tile cache draws and when: only what is in view, some of it ahead, and nothing twice."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from PySide6.QtCore import QPoint, QPointF, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.art import artists, geometry_cache
from referee_screen.drawing.base.style import DARK, PARCHMENT
from referee_screen.drawing.hexes import tiles
from referee_screen.drawing.hexes.tile_set import Zoom
from referee_screen.drawing.hexes.tiles import TileCache, ViewMotion
from referee_screen.hexes.grid import CENTRE, hexagon
from referee_screen.hexes.scene import Scene
from referee_screen.hexes.terms import Known
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from tests.support.map_pictures import CAVERN, changes

SIZE, MIDDLE = QSize(300, 200), QPoint(150, 100)


def caverns(radius, level=1):
    hexes = {place: replace(CAVERN, place=place) for place in hexagon(radius)}
    return Scene(level, "", hexes, extent=frozenset(hexes))


def shown(cache, hex_px, origin=MIDDLE, motion=ViewMotion.STILL, seconds=60):
    cache.look(SIZE, origin, Zoom(hex_px, 1), motion)
    cache.draw(seconds)
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        cache.paint(painter)
    return image


class WatchedHexes(Mapping):
    """Hexes that may be looked up, but not gone through."""

    def __init__(self, hexes):
        self._hexes, self.asked = hexes, set()

    def __getitem__(self, place):
        self.asked.add(place)
        return self._hexes[place]

    def __iter__(self):
        raise AssertionError("The whole level was gone through.")

    def __len__(self):
        return len(self._hexes)


def test_after_any_edits_drags_zooms_and_changes_of_style_the_view_is_what_a_new_cache_would_draw(qapp, monkeypatch):
    monkeypatch.setattr(tiles, "FEWEST_TILES", 0)  # so that tiles are dropped too
    rng, scenes, style = Random(3), [caverns(2)], DARK
    cache = TileCache(scenes[0], style)
    for step in range(24):
        if len(scenes) > 1 and rng.random() < 0.3:
            scenes.pop()  # undo
        else:
            hexes, place = dict(scenes[-1].hexes), rng.choice(list(hexagon(2)))
            hexes[place] = replace(CAVERN, place=place, known=rng.choice(list(Known)))
            if rng.random() < 0.3:
                del hexes[place]
            scenes.append(replace(scenes[-1], hexes=hexes))
        style = PARCHMENT if step >= 18 else DARK
        cache.show(scenes[-1], style)
        view = rng.choice((9, 60, 90)), MIDDLE + QPoint(rng.randint(-130, 130), rng.randint(-130, 130))
        shown(cache, *view, rng.choice(list(ViewMotion)), seconds=rng.choice((0, 0.0005, 60)))
        cache.draw_spare(rng.choice((0, 0.0005, 60)))
        if step % 2:
            image, fresh = shown(cache, *view), shown(TileCache(scenes[-1], style), *view)
            assert cache.is_sharp
            assert image == fresh or len(changes(image, fresh, 40)) == 0, step


def test_a_zoom_in_and_out_again_draws_nothing(qapp, monkeypatch):
    cache = TileCache(caverns(2), DARK)
    first, _ = shown(cache, 61.3), shown(cache, 150)
    monkeypatch.setattr(tiles, "Painting", None)
    assert shown(cache, 61.3 + 1e-12) == first  # as after the wheel has multiplied and divided it


def test_a_hex_that_has_gone_does_not_come_back_in_the_picture_that_stands_in_for_a_later_zoom(qapp):
    before = caverns(1)
    cache = TileCache(before, DARK)
    assert shown(cache, 60).pixelColor(MIDDLE).lightness() > 100
    cache.show(replace(before, hexes={}), DARK)
    shown(cache, 150)
    assert shown(cache, 62, motion=ViewMotion.ZOOMING, seconds=0).pixelColor(MIDDLE).lightness() < 40


def test_the_art_is_composed_while_the_zoom_is_still_on_its_way(qapp, monkeypatch):
    cache = TileCache(caverns(1, level=71), DARK)
    shown(cache, 20)
    shown(cache, 25, motion=ViewMotion.ZOOMING)
    assert not cache.is_sharp and not cache.has_work
    monkeypatch.setattr(artists, "sketch_of", None)
    shown(cache, 100)
    assert cache.is_sharp


def test_what_is_just_out_of_view_waits_for_spare_time(qapp):
    cache, dragged = TileCache(caverns(2), DARK), MIDDLE + QPoint(60, 60)
    for is_ready in (False, True):
        shown(cache, 60)
        assert cache.is_sharp and not cache.has_work
        assert not (is_ready and cache.draw_spare(60))
        shown(cache, 60, dragged, seconds=0)
        assert cache.is_sharp is is_ready


def test_the_first_frame_shows_the_hexes_in_view_roughly_and_reads_no_others(qtbot):
    scene = caverns(20, level=72)
    hexes, composed = WatchedHexes(scene.hexes), geometry_cache._sketch.cache_info().misses
    canvas = HexCanvas(replace(scene, hexes=hexes), DARK)
    qtbot.addWidget(canvas)
    canvas.resize(SIZE)
    canvas.look_at(QPointF(), 200)
    first = canvas.grab().toImage()
    assert first.pixelColor(MIDDLE).lightness() > 100  # a cavern's floor
    assert not canvas.is_sharp and geometry_cache._sketch.cache_info().misses == composed
    canvas.show()
    qtbot.waitUntil(lambda: canvas.is_still)
    on_screen = canvas.screen().grabWindow(canvas.winId()).toImage().convertToFormat(first.format())
    assert on_screen == canvas.grab().toImage() != first
    assert max(place.distance(CENTRE) for place in hexes.asked) < 10
