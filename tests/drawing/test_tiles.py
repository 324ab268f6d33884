from dataclasses import replace
from itertools import count
from types import SimpleNamespace

from PySide6.QtCore import QPoint, QSize, QTimer
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.base.style import DARK
from referee_screen.drawing.hexes import tiles
from referee_screen.drawing.hexes.tile_set import Zoom
from referee_screen.drawing.hexes.tiles import TileCache
from referee_screen.hexes.grid import Place, hexagon
from referee_screen.hexes.terms import Terrain
from referee_screen.players.projection import player_view
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from tests.support.game import N
from tests.support.map_pictures import CAVERN, changes, scene_of

SIZE, ORIGIN = QSize(600, 600), QPoint(300, 420)


def picture(cache, hex_px=120, seconds=60):
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    cache.look(SIZE, ORIGIN, Zoom(hex_px, 1))
    cache.draw(seconds)
    with QPainter(image) as painter:
        cache.paint(painter)
    return image, cache.is_sharp


def differing(one, other):
    """Qt restarts a hairline where it is clipped, so a few pixels of a patch may differ."""
    return len(changes(one, other, 40))


def test_a_move_and_its_undoing_are_patched_into_the_tiles_at_every_zoom(qapp, game):
    before = player_view(game.go(N).campaign).scene
    after = player_view(game.go(N).campaign).scene
    cache = TileCache(before, DARK)
    first, _ = picture(cache, 80), picture(cache)
    for scene in (after, before):
        cache.show(scene, DARK)
        for hex_px in (80, 120):
            assert differing(picture(cache, hex_px)[0], picture(TileCache(scene, DARK), hex_px)[0]) < 60
    assert differing(first[0], picture(TileCache(after, DARK), 80)[0]) > 1000


def test_tiles_are_drawn_once(qapp, game, monkeypatch):
    scene = player_view(game.go(N).campaign).scene
    cache = TileCache(scene, DARK)
    first, _ = picture(cache)
    monkeypatch.setattr(tiles, "Painting", None)
    cache.show(replace(scene, party=None), DARK)
    assert picture(cache) == (first, True)


def test_another_zoom_stands_in_until_there_is_time(qapp, game):
    cache = TileCache(player_view(game.campaign).scene, DARK)
    picture(cache)
    image, done = picture(cache, 150, seconds=0)
    assert not done
    assert image.pixelColor(ORIGIN + QPoint(0, -66)).lightness() > 100  # the way north, where it lies at the new zoom


def caverns(radius=4):
    return scene_of(*(replace(CAVERN, place=place) for place in hexagon(radius)))


def test_a_large_edit_keeps_the_old_picture_up_and_redraws_only_what_it_touches(qapp):
    before = replace(caverns(), extent=frozenset(hexagon(4)))
    mazes = {place: replace(cell, terrain=Terrain.MAZE) for place, cell in before.hexes.items() if place.q > 1}
    after = replace(before, hexes={**before.hexes, **mazes}, extent=frozenset(before.hexes) | {Place(5, 0)})
    cache = TileCache(before, DARK)
    first, _ = picture(cache, 50)
    kept = cache._sets[Zoom(50, 1)].tiles
    untouched = {key: tile.cacheKey() for key, tile in kept.items() if key[0] < 0}
    cache.show(after, DARK)
    assert picture(cache, 50, seconds=0) == (first, False)
    assert differing(picture(cache, 50)[0], picture(TileCache(after, DARK), 50)[0]) == 0
    assert untouched
    assert untouched == {key: kept[key].cacheKey() for key in untouched}


def test_tiles_drawn_a_step_at_a_time_through_an_edit_come_out_the_same(qapp, monkeypatch):
    monkeypatch.setattr(tiles, "time", SimpleNamespace(perf_counter=count().__next__))  # a second passes at each look
    for frames in (1, 4, 7):
        cache, after = TileCache(caverns(2), DARK), caverns(1)
        assert not any(picture(cache, seconds=12)[1] for _ in range(frames))
        cache.show(after, DARK)
        while not (shown := picture(cache, seconds=200))[1]:
            pass
        assert differing(shown[0], picture(TileCache(after, DARK), seconds=10**9)[0]) == 0


def test_only_so_many_tiles_are_kept(qapp):
    cache = TileCache(caverns(), DARK)
    for step in range(40):
        picture(cache, 10 + step / 2)
    assert sum(len(one.tiles) for one in cache._sets.values()) == tiles.FEWEST_TILES


def test_a_canvas_shows_a_new_label_and_then_rests(qtbot):
    canvas = HexCanvas(scene_of(CAVERN), DARK)
    qtbot.addWidget(canvas)
    canvas.resize(300, 300)
    canvas.show()
    pictures = []
    for label in ("", "Ambush", ""):
        canvas.show_scene(scene_of(replace(CAVERN, label=label)))
        qtbot.waitUntil(lambda: canvas.is_still and not any(timer.isActive() for timer in canvas.findChildren(QTimer)))
        pictures.append(canvas.grab().toImage())
    assert pictures[0] == pictures[2] != pictures[1]
