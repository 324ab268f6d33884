"""What the players' window makes of light, clues, pins, moments, town and a flat screen."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QAbstractAnimation, QLineF, QPointF, QRectF, QTimer

from referee_screen.common.errors import Problem
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.players.projection import player_view
from referee_screen.players.view import ExitClue, Fight, MapPin, ShownMoment, Turn
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.ui.players.boards.town.notices import TownNotice, columns_of
from referee_screen.ui.players.controls.flat_form import read_diagonal
from referee_screen.ui.players.window import PlayersWindow
from tests.support.game import N

FIND = ShownMoment("treasure", "Found", "900 sp")
FIGHT = Fight(2, (Turn("Brakka", True), Turn("The enemy", False)), 1, ())


@pytest.fixture
def opened(qtbot):
    def open_with(view):
        window = PlayersWindow(view)
        qtbot.addWidget(window)
        window.resize(640, 360)
        window.show()
        return window

    return open_with


def moving(window):
    return [one for one in window.findChildren(QAbstractAnimation) if one.state() == QAbstractAnimation.State.Running]


def test_the_map_is_lit_round_the_party_and_stays_readable_when_pointed_at(game, opened, qtbot):
    view = replace(player_view(game.go(N).go(N).campaign), animated=False)
    window = opened(view)

    def brightness(**changes):
        """Of the party's hex and of the borehole, two hexes away."""
        window.show_view(replace(view, **changes))
        qtbot.waitUntil(lambda: window.is_still)
        picture, offsets = (
            window.map.grab().toImage(),
            [QPointF(0.1 * x, 0.1 * y) for x in range(-3, 4) for y in (-3, 3)],
        )
        middles = (window.map.point_of(place) for place in (view.scene.party, CENTRE))
        return [
            sum(picture.pixelColor((at + one * window.map.hex_px).toPoint()).red() - 20 for one in offsets)
            for at in middles
        ]

    plain, bright, guttering, dark = (brightness(lamplight=reach) for reach in (None, 1, 0.4, 0))
    assert min(bright[0], guttering[0]) > 0.9 * plain[0] and dark[0] < 0.1 * plain[0]
    assert 0.7 * plain[1] > bright[1] > 1.5 * guttering[1] > 3 * dark[1] > 0
    assert brightness(lamplight=0, pointed_at=CENTRE)[1] > 0.6 * plain[1]
    assert brightness(lamplight=0, framing=(0, -100, 500, 400))[1] > 0.6 * plain[1]


def test_clues_and_pins_cover_neither_each_other_nor_the_party_and_a_far_pin_points_from_the_edge(game, opened):
    clues = tuple(ExitClue(side, "Pipes gather along the wall and go on together.") for side in DIRECTIONS)
    far = [Place(30, -15), Place(31, -15), Place(0, -40)]
    near = [CENTRE, Place(-2, 1), *(CENTRE.beyond(side) for side in DIRECTIONS)]
    pins = tuple(MapPin(place, "A rumour", number) for number, place in enumerate((*far, *near, CENTRE), 1))
    view = replace(player_view(game.campaign), clues=clues, pins=pins)
    window = opened(view)
    map_ = window.map
    boxes = map_.label_boxes()[: len(map_.callouts.boxes)]  # the rest are the party's own, and its exits'
    assert [plaque.caption for plaque, _, _ in map_.callouts.plates] == [side.words for side in DIRECTIONS]
    for side, box in zip(DIRECTIONS, boxes, strict=False):
        bearing = 90 - QLineF(map_.point_of(CENTRE), box.center()).angle()
        assert round(bearing / 60) % 6 == side
    heads = {head.numbers: head for head in map_.callouts.heads}
    assert heads.keys() == {"1", "2", "3", "4, 12", *map(str, range(5, 12))}
    assert all(QRectF(map_.rect()).contains(box) and not box.contains(map_.point_of(CENTRE)) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    east, north = (QLineF(heads[number].middle, heads[number].tip).angle() for number in "13")
    assert min(east, 360 - east) < 3 and abs(north - 90) < 3
    for changes in ({"lamplight": 0}, {"fight": FIGHT}):
        window.show_view(replace(view, **changes))
        assert map_.callouts.boxes == []


def test_movement_ends_by_itself_and_can_be_turned_off(game, opened, qtbot):
    before, after = player_view(game.campaign), replace(player_view(game.go(N).campaign), lamplight=0.4)
    window = opened(before)
    window.show_view(after)
    assert len(moving(window)) >= 2 and not window.is_still
    window.set_blank(True)
    assert window.cover.isVisible() and window.is_still
    window.set_blank(False)
    assert not moving(window)
    window.show_view(replace(before, animated=False, moment=FIND))
    assert not moving(window)
    window.show_view(after)
    for animation in moving(window):
        animation.setCurrentTime(700)
    assert not moving(window)
    qtbot.waitUntil(lambda: window.is_still and not any(timer.isActive() for timer in window.findChildren(QTimer)))


def test_a_moment_is_large_and_then_a_strip_but_never_old_and_never_over_a_fight(game, opened, qtbot):
    view = replace(player_view(game.campaign), moment=FIND, animated=False)
    window = opened(view)
    assert window.moment.isHidden()
    window.moment.large_timer.setInterval(0)
    window.show_view(replace(view, moment=replace(FIND, title="Silver drum")))
    assert window.moment.geometry().contains(window.map.geometry())
    qtbot.waitUntil(lambda: not window.moment.geometry().intersects(window.map.geometry()))
    window.show_view(replace(view, fight=FIGHT, roll=("1d20", "3")))
    shown = window.moment, window.fight, window.map, window.heading
    assert all(one.isVisible() for one in shown)
    assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(shown, 2))


def test_a_flat_screen_gives_a_plan_the_window_and_keeps_whose_go_it_is(game, opened):
    outside = replace(player_view(game.campaign), flat_inches=55)
    game.do(AddSite(level=1, place=CENTRE, kind="home")).through(EnterSite(site=game.campaign.here.sites[-1].number))
    window = opened(replace(player_view(game.campaign), flat_inches=55, fight=FIGHT))
    assert window.floor.width() == 640 and window.floor.height() > 0.93 * 360
    assert (window.rail.isHidden(), window.fight.isHidden(), window.flat_bar.content.turn.who) == (
        True,
        True,
        "The enemy",
    )
    window.show_view(outside)
    assert window.rail.isVisible() and window.flat_bar.isHidden()


def test_towns_lists_run_on_into_the_next_column_and_only_what_fits_nowhere_is_counted(qapp):
    def words(wares, columns):
        counts = ("A", 2), ("B", wares)
        notices = tuple(TownNotice(name, tuple((f"Ware {n}", "5 sp") for n in range(count))) for name, count in counts)
        made = columns_of(notices, columns, 400, 500)
        assert len(made) <= columns and all(sum(row.height for row in column) <= 500 for column in made)
        return [row.words for column in made for row in column if row.words]

    assert words(30, 3) == ["A", "Ware 0", "Ware 1", "B", *(f"Ware {n}" for n in range(30))]
    assert words(50, 1) == ["A", "Ware 0", "Ware 1", "B", *(f"Ware {n}" for n in range(9)), "and 41 more"]


def test_a_screens_size_is_read_as_it_is_typed():
    assert {read_diagonal(text) for text in ("55", "55 in", '55"', "55”", "55-inch", " 55 Inches ", "139.7cm")} == {55}
    assert [read_diagonal(text) for text in ("140 cm", "42,5", "", "off")] == [55.12, 42.5, None, None]
    for text in ("big", "55 ft", "cm", "nan", "1e9", "48 x 27"):
        with pytest.raises(Problem, match="is not a screen’s size"):
            read_diagonal(text)


def test_the_panel_turns_the_screen_on_lays_it_flat_and_stops_its_movement(playing):
    playing.press("Shift+F2")
    dock = playing.table.docks["Players"]
    assert (
        playing.reads(dock).count("The players’ screen is off.") == 1 and len(playing.buttons("", dock.widget())) == 1
    )
    playing.push("Show the players’ screen", dock)

    def choose(text):
        playing.click(dock.widget().place)
        playing.pick(text)

    choose("Animate")
    choose("Lay the television flat")
    playing.type("5")
    playing.press("Return")
    assert "from 10 to 150 inches" in playing.reads(playing.popup)
    playing.type("5 in")
    playing.press("Return")
    state = playing.campaign.one(PlayerScreenState)
    assert (state.animated, state.flat_inches, dock.widget().verticalScrollBar().maximum()) == (False, 55, 0)
    choose("Lay the television flat")
    playing.press("Backspace", "Return")
    assert playing.campaign.one(PlayerScreenState).flat_inches is None
