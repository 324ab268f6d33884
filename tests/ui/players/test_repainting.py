"""The players' window repaints only what changes, and yet always shows what a new window would."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QImage, QRegion
from PySide6.QtWidgets import QApplication, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.players.projection import player_view
from referee_screen.players.view import Countdown, Fight, Heading, MapPin, Member, Supply, Turn
from referee_screen.ui.players.window import PlayersWindow
from tests.support.game import N

PARTY = tuple(Member(f"Delver {n}", 9, 9) for n in range(20))
STACKED = "Z" + "\u0301\u0316" * 30


def opened(qtbot, view):
    window = PlayersWindow(view)
    qtbot.addWidget(window)
    window.resize(640, 360)
    with qtbot.waitExposed(window):
        window.show()
    qtbot.waitUntil(lambda: window.is_still)
    return window


def on_the_screen(window):
    """What has really been painted. `QWidget.grab` would paint it all afresh."""
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)


class Repainted(QObject):
    def __init__(self, window):
        super().__init__()
        self.regions = {}
        for widget in (window, *window.findChildren(QWidget)):
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.regions[watched] = self.regions.get(watched, QRegion()) + event.region()
        return False


@pytest.fixture
def view(game):
    return replace(player_view(game.campaign), animated=False, party=PARTY, minute=600)


def test_a_turn_repaints_only_the_time_and_a_wound_only_the_wounded(qtbot, view):
    window = opened(qtbot, view)
    for changes, most in (({"minute": 610}, 0.12), ({"party": (*PARTY[:19], Member("Delver 19", 2, 9))}, 0.05)):
        before, repainted = on_the_screen(window), Repainted(window)
        window.show_view(replace(window.view, **changes))
        assert on_the_screen(window) != before
        assert list(repainted.regions) == [window.rail]
        box = repainted.regions[window.rail].boundingRect()
        assert box.width() * box.height() < most * window.rail.width() * window.rail.height()


def test_after_any_changes_the_boards_are_as_if_painted_afresh(qtbot, view):
    # A list of rooms is in place of the map, whose art takes several frames.
    window, rng = opened(qtbot, replace(view, rooms=())), random.Random(1)
    timers = tuple(Countdown(f"Fuse {n}", f"{n} turns") for n in range(9))
    values = {
        "minute": (None, 610, 1_439, 99_999),
        "light": (None, Supply("Bright"), Supply("Light for 3 h", "2 lumens"), Supply("Dark", low=True, out=True)),
        "hunger": (None, Supply("Fed", "20 h left"), Supply("Fed", "9 h left")),
        "countdowns": ((), timers[:1], timers[1:3], timers),
        "party": ((), PARTY[:3], (Member(STACKED, 0, 4, 2), *PARTY[1:3]), PARTY, PARTY * 3),
        "fight": (None, None, Fight(2, (Turn("Brakka", True), Turn("The enemy", False)), 1, ())),
        "heading": (Heading("A long, winding gallery", "5050", "Level 1"), Heading("Pit")),
        "roll": (None, ("1d20", "17")),
    }
    for _ in range(40):
        field = rng.choice(list(values))
        window.show_view(replace(window.view, **{field: rng.choice(values[field])}))
        assert on_the_screen(window) == window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32), field
    assert on_the_screen(window) == on_the_screen(opened(qtbot, window.view))


def test_the_map_after_a_move_a_change_of_light_and_an_undo_is_that_of_a_new_window(qtbot, game):
    def seen(lamplight):
        pins = (MapPin(Place(30, -15), "A pump valve"),)
        return replace(player_view(game.campaign), animated=False, pins=pins, lamplight=lamplight)

    first = seen(1)
    window = opened(qtbot, first)
    as_it_was = on_the_screen(window)
    game.go(N)
    window.show_view(moved := seen(1))
    qtbot.waitUntil(lambda: window.is_still)
    lit, callouts = on_the_screen(window), window.map.callouts
    window.show_view(replace(moved, lamplight=0.4))
    assert lit != on_the_screen(window) != as_it_was
    assert window.map.callouts is callouts and callouts.heads
    window.show_view(first)
    qtbot.waitUntil(lambda: window.is_still)
    now, then = (np.array(one.constBits(), int) for one in (on_the_screen(window), as_it_was))
    assert np.abs(now - then).max() <= 3  # the edge of a tile's redrawn part can be off by a shade
