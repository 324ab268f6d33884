from dataclasses import replace

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing import tiles
from referee_screen.drawing.style import DARK
from referee_screen.drawing.tiles import Tiles, Zoom
from referee_screen.players.projection import player_view
from tests.game import N

SIZE, ORIGIN = QSize(600, 600), QPoint(300, 420)


def picture(cache, hex_px=120, seconds=60):
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        done = cache.paint(painter, SIZE, ORIGIN, Zoom(hex_px, 1), seconds)
    return image, done


def differing(one, other):
    """Qt restarts a hairline where it is clipped, so a few pixels of a patch may differ."""
    return (
        sum(abs(a - b) > 40 for a, b in zip(one.constBits().tobytes(), other.constBits().tobytes(), strict=True)) // 3
    )


def test_a_move_and_its_undoing_are_patched_into_the_tiles_at_every_zoom(qapp, game):
    before = player_view(game.go(N).campaign).scene
    after = player_view(game.go(N).campaign).scene
    cache = Tiles(before, DARK)
    first, _ = picture(cache, 80), picture(cache)
    for scene in (after, before):
        cache.show(scene, DARK)
        for hex_px in (80, 120):
            assert differing(picture(cache, hex_px)[0], picture(Tiles(scene, DARK), hex_px)[0]) < 60
    assert differing(first[0], picture(Tiles(after, DARK), 80)[0]) > 1000


def test_tiles_are_drawn_once(qapp, game, monkeypatch):
    scene = player_view(game.go(N).campaign).scene
    cache = Tiles(scene, DARK)
    first, _ = picture(cache)
    monkeypatch.setattr(tiles, "Painting", None)
    cache.show(replace(scene, party=None), DARK)
    assert picture(cache) == (first, True)


def test_another_zoom_stands_in_until_there_is_time(qapp, game):
    cache = Tiles(player_view(game.campaign).scene, DARK)
    picture(cache)
    image, done = picture(cache, 150, seconds=0)
    assert not done
    assert image.pixelColor(ORIGIN + QPoint(0, -66)).lightness() > 100  # the way north, where it lies at the new zoom
