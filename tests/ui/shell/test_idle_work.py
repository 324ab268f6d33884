"""What is made ready between acts is used by play, and shows what would have been made on the spot."""

import gc

from referee_screen.rules.encounters import signs
from referee_screen.rules.fights import combat
from referee_screen.rules.town import town
from referee_screen.ui.play.centre.page import CentrePage
from referee_screen.ui.play.centre.stack import CentreView
from referee_screen.ui.shell.opening.idle_work import PAUSE_MS, IdleWork


def a_fight_and_town(playing):
    """What the middle of the window says in each."""
    playing.prepare(signs.RollEncounter())
    playing.table.commands.run("next-round")
    playing.settle()
    assert playing.table.centre.shown is CentreView.FIGHT
    fight = playing.reads(playing.table.centre), sorted(playing.table.centre.views[CentreView.FIGHT].rows)
    playing.prepare(combat.EndEncounter(), town.GoToTown(anyway=True))
    assert playing.table.centre.shown is CentreView.TOWN
    return fight, playing.reads(playing.table.centre)


def test_pages_made_ahead_show_the_same_as_those_made_when_needed(playing, path, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    done, when_needed = playing.engine.acts_done, a_fight_and_town(playing)
    playing.engine.go_to(done)
    playing.quit()
    playing.start(path)
    work = IdleWork(playing.table)
    while work.timer.isActive():
        work.timer.stop()
        work.do_a_slice()
    pages = playing.table.centre.findChildren(CentrePage)
    assert len(pages) == 3 and not any(page.isVisible() for page in pages)

    (fight, rows), in_town = a_fight_and_town(playing)
    assert (sorted(fight.split()), rows) == (sorted(when_needed[0][0].split()), when_needed[0][1])
    assert in_town == when_needed[1]
    assert set(playing.table.centre.findChildren(CentrePage)) == set(pages)
    assert work.timer.isActive() and work.timer.interval() == PAUSE_MS  # an act puts off whatever is left
