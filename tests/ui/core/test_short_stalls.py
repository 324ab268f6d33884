"""What is skipped or put off, to keep the window answering, ends up as if it had been done at once."""

import gc

import pytest

from referee_screen.common import gc_pause
from referee_screen.hexes.grid import Place
from referee_screen.players.projection import player_view
from referee_screen.rules.travel.departure import PutParty
from referee_screen.scenes.level import referee_scene
from referee_screen.ui.core import controller
from referee_screen.ui.play.map import play_map
from referee_screen.ui.players import players_screen


@pytest.mark.parametrize("most", [players_screen.MOST_MISSED, 1])
def test_the_players_catch_up_with_all_that_was_done_in_prep(playing, monkeypatch, most):
    monkeypatch.setattr(players_screen, "MOST_MISSED", most)
    players = playing.workspaces.players
    players.show_on(players_screen.PLAIN_WINDOW)
    for row in (-2, 2):
        before = players.window.view
        players.hold_still(True)
        playing.engine.do(PutParty(level=1, place=Place(0, row), anyway=True))
        playing.engine.do(PutParty(level=1, place=Place(1, row), anyway=True))
        playing.engine.undo()
        assert players.window.view is before
        players.hold_still(False)
        assert players.window.view == player_view(playing.campaign) != before


def test_the_records_of_a_large_undo_are_let_go_afterwards(playing, monkeypatch, qtbot):
    playing.engine.do(PutParty(level=1, place=Place(0, -2), anyway=True))
    monkeypatch.setattr(controller, "_MANY_CHANGES", 0)
    party, ours = playing.campaign.party, playing.workspaces.controller
    playing.engine.undo()
    assert any(change.before is party for change in ours._old_changes)
    qtbot.waitUntil(lambda: not ours._old_changes)


def test_a_hidden_map_puts_off_a_large_act_but_is_right_once_shown(playing, monkeypatch):
    monkeypatch.setattr(play_map, "MOST_AT_ONCE", 0)
    shown, place = playing.table.map, Place(0, -2)
    shown.hide()
    playing.engine.do(PutParty(level=1, place=place, anyway=True))
    assert shown.scene.party != place
    shown.show()
    fresh = referee_scene(playing.campaign, 1, overlays=shown._overlays)
    assert (shown.scene.party, shown.scene.hexes) == (place, fresh.hexes)


def test_only_a_slow_collection_has_its_survivors_frozen(monkeypatch):
    frozen = []
    monkeypatch.setattr(gc, "callbacks", [])
    monkeypatch.setattr(gc, "set_threshold", lambda *thresholds: None)
    monkeypatch.setattr(gc, "freeze", lambda: frozen.append(True))
    monkeypatch.setattr(gc_pause, "_has_frozen", False)
    gc_pause.keep_collections_short()
    [watch] = gc.callbacks
    for slow, generation, count in ((60, 2, 0), (-1, 1, 0), (-1, 2, 1)):
        monkeypatch.setattr(gc_pause, "SLOW_SECONDS", slow)
        for phase in ("start", "stop"):
            watch(phase, {"generation": generation})
        assert len(frozen) == count
