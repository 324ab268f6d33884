"""What lies over the referee's map does no work that is not needed, and is never out of date."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPointF

from referee_screen.engine.new import new_records
from referee_screen.players.projection import player_view
from referee_screen.rules.dealings import errands, promises, talk
from referee_screen.rules.dealings.loose_ends import loose_ends, pins_on
from referee_screen.rules.people.leads import open_leads
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.storage.store import create_file
from referee_screen.ui.play.centre.stack import CentreView
from referee_screen.ui.widgets import theme


@pytest.fixture
def table(referee, tmp_path):
    create_file(tmp_path / "leads.delve", new_records("Test", ["Brakka", "Ilse"], seed=7, with_leads=True))
    referee.start(tmp_path / "leads.delve").table.map.zoom(0.2)
    return referee


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_time_passing_repaints_none_of_the_map_and_a_hidden_map_catches_up_when_shown(playing_unpeopled, qtbot):
    table = playing_unpeopled
    table.die_off()
    map_, overlays, paints = table.table.map, table.table.overlays, PaintCounter()
    assert overlays.legend is None
    table.prepare(Wait(minutes=60))
    map_.pan(QPointF(30, 30))
    map_.zoom(0.2)  # too far out for the art, which is slow to draw
    qtbot.waitUntil(lambda: map_.is_still)
    words = overlays.home.lasts.text()
    map_.installEventFilter(paints)
    table.prepare(Wait(minutes=60))
    assert overlays.home.lasts.text() != words and paints.count == 0

    words = overlays.home.lasts.text()
    table.table.centre.look_at(CentreView.THINGS)
    table.prepare(Wait(minutes=60))
    assert overlays.home.lasts.text() == words
    table.table.centre.look_at(CentreView.MAP)
    shown = overlays.home.lasts.text()
    overlays.home.refresh()
    assert words != shown == overlays.home.lasts.text()


def test_the_leads_and_both_sets_of_pins_follow_play_and_undo(table):
    table.press("F2", "F3")  # blank, since its view is all that matters here
    campaign, leads = table.campaign, table.table.overlays.leads.list

    def check():
        ends = loose_ends(campaign)
        shown = ends if len(ends) <= 6 else ends[:5]
        assert table.reads(leads).count("\n") == 3 * len(shown) - 1
        assert [table.reads(line) for line in leads.lines] == [f"{one.mark}\n{one.title}\n{one.note}" for one in shown]
        assert len(table.buttons(f"{len(ends) - 5} more…", leads)) == (shown != ends)
        assert table.table.map._pins == pins_on(campaign, 1)
        assert table.table.players.window.view.pins == player_view(campaign).pins

    actions = (
        EditHexes(level=1, places=list(pins_on(campaign, 1)), changes={"name": "Xyzzy"}),
        talk.HearLead(),
        *(promises.MakePromise(line=f"Soup {number} tomorrow") for number in range(3)),
        errands.FinishLead(lead=open_leads(campaign)[0].id, how="dropped"),
    )
    for action in actions:
        table.prepare(action)
        check()
    for _ in actions:
        table.press("Ctrl+Z")
        check()


def test_the_arrows_and_the_way_home_follow_the_theme(playing, monkeypatch):
    map_, home = playing.table.map, playing.table.overlays.home

    def colours():
        arrow, picture = (map_.arrows()[0].centre + QPointF(10, 0)).toPoint(), map_.grab().toImage()
        behind_the_words = home.way.mapTo(map_, home.way.rect().topRight())
        return picture.pixelColor(arrow).name(), picture.pixelColor(behind_the_words).name()

    assert colours() == (theme.DARK.accent, theme.DARK.panel)
    monkeypatch.setattr(theme, "_current", theme.LIGHT)  # restyling every widget would take a second
    assert colours() == (theme.LIGHT.accent, theme.LIGHT.panel)
