import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Known, Side
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.ui.play.map.exits import KEYS
from tests.support.game import N, S
from tests.support.referee import LEFT

NORTH = Place(0, -1)


def far_side_of_north(map_):
    return (map_.point_of(NORTH) + QPointF(map_.hex_px * 0.3, 0)).toPoint()


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_each_arrow_and_its_key_go_the_same_way(playing, direction):
    playing.walk(direction)
    assert playing.campaign.party.place == CENTRE.beyond(direction)
    playing.press("Ctrl+Z", KEYS[direction])
    assert playing.campaign.party.place == CENTRE.beyond(direction)


def test_hovering_shows_the_price_first(playing):
    playing.press("W")
    playing.point_at(playing.arrow(S))
    assert playing.table.map.price_shown() == ("South to 5050 The borehole", "Free: turning straight back")
    playing.press("Space")
    assert playing.table.map.price_shown()[1] == "5 points, 2 h, 2 lumens"
    playing.set(playing.table.party.supplies.points, "2.5")
    assert playing.table.map.price_shown()[1:] == (
        "5 points, 2 h, 2 lumens",
        "Forced march: a Constitution check each, or an exhaustion",
    )
    playing.point_at(QPoint(5, 200))
    assert playing.table.map.price_shown() is None


def test_a_click_only_selects_and_a_double_click_moves(playing):
    map_ = playing.table.map
    playing.click(map_, far_side_of_north(map_))
    assert (playing.campaign.party.place, playing.engine.undo_name) == (CENTRE, "")
    assert playing.table.hex.title.text() == "5049  Not rolled yet"
    QTest.mouseDClick(map_, LEFT, pos=far_side_of_north(map_))
    assert playing.campaign.party.place == NORTH


def test_a_double_click_on_an_arrow_moves_once(playing):
    point = playing.arrow(N)
    playing.click(playing.table.map, point)
    QTest.mouseDClick(playing.table.map, LEFT, pos=point)
    playing.press("Ctrl+Z")
    assert (playing.campaign.party.place, playing.engine.undo_name) == (CENTRE, "")


def test_the_wheel_zooms_at_the_cursor(playing):
    map_, at = playing.table.map, QPointF(120, 90)
    under, size = map_.map_point(at), map_.hex_px
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(map_, QWheelEvent(at, at, QPoint(), QPoint(0, 240), *none, False))
    assert map_.hex_px > size * 1.5
    assert (map_.map_point(at) - under).manhattanLength() < 2


def test_a_drag_pans_even_from_an_arrow_and_fit_brings_it_back(playing):
    map_, start = playing.table.map, playing.arrow(N)
    before = map_.point_of(CENTRE)
    QTest.mousePress(map_, LEFT, pos=start)
    playing.point_at(start + QPoint(90, 40), LEFT)
    QTest.mouseRelease(map_, LEFT, pos=start + QPoint(90, 40))
    assert (map_.point_of(CENTRE) - before - QPointF(90, 40)).manhattanLength() <= 2
    assert playing.engine.undo_name == ""
    playing.press("F")
    assert map_.point_of(CENTRE) == before


def test_a_level_is_rolled_ahead_and_fitted_with_its_legend(playing):
    playing.prepare(RollAhead(level=1))
    playing.press("F", "G")
    map_ = playing.table.map
    assert len(map_.scene.hexes) == 91
    assert all(map_.rect().contains(map_.point_of(place).toPoint()) for place in map_.scene.hexes)
    assert playing.table.overlays.legend.isVisible()
    assert map_.rect().contains(playing.table.overlays.legend.geometry())


def test_explore_here_has_a_key_and_is_offered_only_when_it_would_do_something(playing):
    assert not playing.table.overlays.explore.isVisible()
    playing.command("hazard die never")
    playing.press("W")
    assert playing.table.overlays.explore.isVisible()
    playing.press("X")
    assert (playing.campaign.here.known, playing.table.overlays.explore.isVisible()) == (Known.EXPLORED, False)


def test_a_blocked_way_says_why_and_can_be_cleared_or_passed_anyway(playing):
    playing.click(next(b for b in playing.buttons("", playing.table.hex) if "make a ruling" in b.accessibleName()))
    playing.pick("North:", "Blocked")
    playing.walk(N)
    assert "The way north is blocked" in playing.now
    playing.push("Do it anyway")
    assert (playing.campaign.party.place, "blocked. " in playing.now.split("5049")[0]) == (NORTH, False)
    playing.push("Cleared")
    assert playing.campaign.hex(1, CENTRE).sides[N] is Side.OPEN


def test_the_map_follows_the_party_down_and_can_look_at_another_level(playing):
    playing.command("hazard die never")
    playing.press("F2", "Shift+S")
    assert playing.table.map.scene.level == 2
    playing.push("Level 2")
    playing.pick("Level 1")
    assert (playing.table.map.scene.level, playing.table.map.arrows()) == (1, [])
    assert playing.table.players.window.view.scene.level == 2
    playing.press("Home")
    assert playing.table.map.scene.level == 2
    playing.press("Ctrl+Z")
    assert playing.table.map.scene.level == 1
