import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.change import Change
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.reference import to_creature, to_hex
from referee_screen.rules.referee.sessions import BeginSession, EndSession, WriteEntry
from referee_screen.rules.town.town import GoToTown
from referee_screen.ui.prep.journal.page import JournalPage
from tests.support.forms import go_to, lines, retype
from tests.support.game import N


@pytest.fixture
def page(open_page, game):
    game.do(WriteEntry(text="The abbot is a traitor")).go(N).do(EndSession(date="3 May"), BeginSession())
    page = open_page(JournalPage)
    page.asked = []
    page.controller.edit_requested.connect(page.asked.append)
    return page


def titles(page):
    return [entry.title for entry in page.entries.journal.entries]


def test_entries_are_kept_by_session_and_topic_and_notes_follow_undo(referee, page, game):
    assert lines(page.sessions) == ["The whole journal", "Expeditions", "Session 2", "Session 1"]
    go_to(referee, page.sessions, "Session 2")
    retype(referee, "A note for the journal", "Odo owes 5 sp", "Return")
    assert titles(page) == ["Odo owes 5 sp", "Game session 2 begins"]
    page.hide_bookkeeping.click()
    assert titles(page) == ["Odo owes 5 sp"] and not game.last.player_text
    game.engine.undo()
    assert page.blank.text() == "No entry passes these filters."
    go_to(referee, page.sessions, "Session 1")
    referee.push("All topics")
    referee.pick("Note")
    assert titles(page) == ["The abbot is a traitor"]


def test_an_entry_links_to_its_hex(referee, page, game):
    view = page.entries
    box = view.visualRect(index := view.journal.index(0))
    referee.click(view.viewport(), box.center())
    assert page.asked == []
    referee.click(view.viewport(), view.rows.link(index, box).center())
    assert page.asked == [to_hex(*game.campaign.here.key)]


def test_a_long_journal_is_paged_even_through_bookkeeping(referee, page, game, qtbot):
    quiet = Entry(id=1, minute=0, level=1, place=CENTRE, topic=Topic.TIME, weight=Weight.QUIET, title="A turn")
    game.engine.store.write([Change(None, quiet.replace(id=n)) for n in range(1_000, 2_000)])
    page.refresh()
    assert len(titles(page)) == 40
    page.hide_bookkeeping.click()
    qtbot.waitUntil(lambda: "The abbot is a traitor" in titles(page))
    assert "A turn" not in titles(page) and page.blank.isHidden()


def test_what_is_found_is_asked_for_or_shown_in_the_journal(referee, page):
    page.focus_search()
    referee.type("tallow HOG")
    referee.press("Return")
    assert page.asked == [to_creature("Tallow hog")]
    retype(referee, "Search everything", "abbot traitor", "Down")
    referee.press("Return")
    assert page.title.text() == "Game session 1, 3 May"
    assert titles(page)[page.entries.currentIndex().row()] == "The abbot is a traitor"
    retype(referee, "Search everything", "zzz", "Return")
    assert page.blank.text().startswith("Nothing holds")


def test_expeditions_are_reported(referee, page, game):
    game.do(GoToTown(anyway=True))
    go_to(referee, page.sessions, "Expeditions")
    assert [(hit.title, hit.excerpt) for hit in page.results.hits] == [("Expedition 1", game.last.text)]


def test_a_recap_goes_to_the_clipboard_or_a_file(referee, page, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "recap"), ""))
    go_to(referee, page.sessions, "Session 1")
    referee.push("Recap")
    referee.pick("Copy for the players")
    copied = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert copied.startswith("# Game session 1, 3 May") and "5049" in copied and "traitor" not in copied
    for said in ("Saved as", "already exists"):
        referee.push("Recap")
        referee.pick("Save for yourself")
        assert said in page.message.text()
    assert "- 08:00 **The abbot is a traitor** (level 1, 5050)\n" in (tmp_path / "recap.md").read_text("utf-8")
