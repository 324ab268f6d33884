"""On the way up to town the players' screen follows the referee's window, and misses nothing meanwhile."""

import pytest

from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoToTown


@pytest.fixture
def screen(playing):
    playing.table.players.toggle()
    playing.settle()
    return playing.table.players


def test_town_follows_by_itself(playing, screen):
    playing.engine.do(GoToTown(anyway=True))
    assert screen.window.view.town is None
    playing.settle()
    assert screen.window.view.town and screen.window.town.isVisible()


@pytest.mark.parametrize("then", ["act", "prep", "undo"])
def test_whatever_comes_sooner_is_shown_at_once(playing, screen, then):
    playing.engine.do(GoToTown(anyway=True))
    if then == "act":
        playing.engine.do(PassDays(days=1))
    elif then == "prep":
        screen.hold_still(True)
    else:
        playing.engine.undo()
    shown = screen.window.view
    assert (shown.town is None) == (then == "undo")
    playing.settle()
    assert screen.window.view is shown


def test_an_undo_that_leads_to_town_does_not_wait(playing, screen):
    playing.prepare(GoToTown(anyway=True))
    playing.table.commands.run("town")
    playing.settle()
    assert screen.window.view.town is None
    playing.engine.undo()
    assert screen.window.view.town
