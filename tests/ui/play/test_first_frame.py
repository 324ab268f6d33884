"""What is painted in the first frame after an act, and how often."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.travel import way_home
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.ui.play.centre.floor.brush_layer import BrushLayer
from referee_screen.ui.play.docks import DockName
from tests.support.dungeons import crypt, put_under_the_party


class PaintLog(QObject):
    def __init__(self, *widgets):
        super().__init__()
        self.painted = []
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.append(watched)
        return False


def test_a_new_entry_is_in_the_first_frame(playing):
    playing.window.resize(1600, 1000)
    journal = playing.table.journal
    playing.table.docks[DockName.JOURNAL].bring_forward()
    playing.settle()
    playing.prepare(RollDice(notation="1d6"))
    (rolled,), log = playing.engine.entries(most=1), PaintLog(journal.viewport())
    playing.engine.do(TakeTurns())  # by which it leaves Now
    QApplication.sendPostedEvents(playing.window, QEvent.Type.UpdateRequest)  # no timer has fired
    assert log.painted == [journal.viewport()]
    assert rolled in journal.journal.entries[:2]


def test_going_inside_paints_the_plan_alone_and_leaves_the_map_until_it_is_seen(playing_in_full, monkeypatch):
    playing, enter = playing_in_full, EnterSite(site=1, anyway=True)
    playing.die_off()
    put_under_the_party(playing.engine, crypt())
    playing.prepare(enter)
    plan = playing.table.centre.plan
    log = PaintLog(plan, plan.findChild(BrushLayer))
    playing.engine.undo()
    playing.settle()
    searches, search = [], way_home.way_home
    monkeypatch.setattr(way_home, "way_home", lambda campaign: searches.append(1) or search(campaign))
    playing.engine.do(enter)
    QApplication.sendPostedEvents()
    assert (log.painted, searches) == ([plan], [])
    playing.table.centre.glance()
    assert playing.table.map.isVisible()
    assert searches == [1]
