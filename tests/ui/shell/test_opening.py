"""Opening on the last picture of the window, with the campaign loaded behind it."""

import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee_screen.common.lazy_dict import LazyDict
from referee_screen.hexes.grid import Place
from referee_screen.model.world import Hex
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.scenes import live_scene
from referee_screen.storage.folders import last_pictures_folder
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.prep import pages
from referee_screen.ui.shell.opening.as_closed import is_as_closed, last_picture
from referee_screen.ui.shell.opening.cover import Cover
from referee_screen.ui.shell.window import Window
from referee_screen.ui.widgets import theme
from tests.support.game import state
from tests.support.open_windows import open_windows


def cover_up(referee, path):
    """The program's own start, as far as its first picture."""
    settings = Settings.load()
    window = referee.window = Window(settings)
    if not settings.window:
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setGeometry(0, 0, 1200, 700)
    window.show_last_picture(path)
    return window


def small(image):
    image = image.scaled(24, 14, mode=Qt.TransformationMode.SmoothTransformation)
    return [image.pixelColor(x, y).lightness() for x in range(24) for y in range(14)]


def is_like(one, other):
    return max(abs(a - b) for a, b in zip(small(one), small(other), strict=True)) < 12


def test_it_opens_on_the_table_as_it_was_closed_and_the_first_key_is_played(referee, path, qtbot):
    window = cover_up(referee, path)
    assert set(small(window.grab().toImage())) == {QColor(theme.DARK.window).lightness()}
    window.start(path)
    qtbot.waitUntil(lambda: window.findChild(Cover) is None)
    referee.press("F2", "Space")
    qtbot.waitUntil(lambda: referee.table.map.is_still)
    table, played = window.grab().toImage(), state(referee.engine)
    referee.workspaces.show_page(pages.NOTES)
    referee.quit()

    window = cover_up(referee, path)
    assert (window.workspaces, is_like(window.grab().toImage(), table)) == (None, True)
    assert [one for one in open_windows() if one.isVisible()] == [window]  # the players are shown nothing yet
    window.start(path)
    assert isinstance(referee.campaign.keyed(Hex), LazyDict)
    assert state(referee.engine) == played
    cover, (turn,) = window.findChild(Cover), referee.buttons("Next turn")
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_W)
    assert (referee.engine.undo_name, cover.isHidden()) == ("move to 5049", True)
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=turn.mapTo(window, turn.rect().center()))
    assert referee.engine.undo_name == "move to 5049"  # that click was aimed at the picture
    qtbot.waitUntil(lambda: window.findChild(Cover) is None)
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=turn.mapTo(window, turn.rect().center()))
    assert referee.engine.undo_name == "next turn"
    qtbot.waitUntil(lambda: type(referee.campaign.keyed(Hex)) is dict)
    assert referee.campaign.hex(1, Place(0, -1)) is not None


def test_the_picture_stays_over_the_map_alone_until_it_is_drawn(referee, path, qtbot):
    cover_up(referee, path).start(path)
    referee.settle()
    referee.quit()
    window = cover_up(referee, path)
    window.start(path)
    cover, map_ = window.findChild(Cover), referee.table.map
    was_drawn = []
    cover.hide = lambda: was_drawn.append(map_.is_still)
    qtbot.waitUntil(lambda: cover.size() == map_.size())
    assert cover.pos() == map_.mapTo(window, map_.rect().topLeft())
    qtbot.waitUntil(lambda: window.findChild(Cover) is None)
    assert was_drawn[0]


def test_a_file_that_has_been_touched_has_no_picture_and_is_read_whole(referee, path):
    cover_up(referee, path).start(path)
    referee.quit()
    settings = Settings.load()
    assert not last_picture(settings, path).isNull()
    assert last_picture(replace(settings, theme="light"), path).isNull()
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 1_000_000_000))
    assert (is_as_closed(settings, path), last_picture(settings, path).isNull()) == (False, True)
    assert type(referee.start(path).campaign.keyed(Hex)) is dict
    referee.quit()
    assert list(last_pictures_folder().iterdir()) == []


@pytest.mark.parametrize("damaged", ["campaign", "picture"])
def test_damage_is_noticed_though_the_files_date_and_size_are_as_they_were(referee, path, qtbot, damaged):
    cover_up(referee, path).start(path)
    backups = referee.window.backup_scheduler.backup_thread
    referee.quit()
    backups.wait()
    status, whole = path.stat(), path.read_bytes()
    if damaged == "picture":
        next(last_pictures_folder().iterdir()).write_bytes(b"not a picture")
    else:
        whole = whole.replace(b'"terrain":"borehole"', b'"terrain":"borehold"')
        path.write_bytes(whole)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert is_as_closed(Settings.load(), path)
    window = cover_up(referee, path)
    window.start(path)
    qtbot.waitUntil(lambda: window.findChild(Cover) is None)
    if damaged == "picture":
        assert referee.table.clock.time.isVisible()
    else:
        assert "fails its checksum" in window.welcome.trouble.text()
        assert path.read_bytes() == whole


@pytest.mark.parametrize("is_large", [False, True])
def test_the_wheel_lifts_the_picture_unless_hexes_are_still_to_come(referee, path, qtbot, monkeypatch, is_large):
    cover_up(referee, path).start(path)
    referee.settle()
    referee.engine.do(RollAhead(level=1))
    referee.quit()
    if is_large:
        monkeypatch.setattr(live_scene, "MOST_AT_ONCE", 10)
        monkeypatch.setattr(live_scene, "_NEAR", 1)
    window = cover_up(referee, path)
    window.start(path)
    cover, map_ = window.findChild(Cover), referee.table.map
    at = QPointF(map_.mapTo(window, map_.rect().center()))
    rest = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(window.windowHandle(), QWheelEvent(at, at, QPoint(), QPoint(0, 120), *rest))
    assert (cover.isVisible(), len(map_.scene.hexes)) == ((True, 7) if is_large else (False, 91))
    qtbot.waitUntil(lambda: window.findChild(Cover) is None)
    assert len(map_.scene.hexes) == 91
