"""Pages and searches that come a slice at a time end up as they would have done at once."""

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLineEdit

from referee_screen.engine import journal_search
from referee_screen.engine.search import search
from referee_screen.model.reference import to_creature, to_table
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.tables.library import AddTables, DeleteTable
from referee_screen.ui.prep import pages
from referee_screen.ui.widgets import slices
from referee_screen.ui.widgets.slices import Slices, importing
from tests.support.builders import table


@pytest.fixture
def pausing(monkeypatch):
    """Has all work pause wherever it can."""
    return lambda: monkeypatch.setattr(slices, "SLICE_SECONDS", -1)


def is_busy(referee):
    return any(one.is_running for one in referee.window.findChildren(Slices))


def turn_until(done):
    for _ in range(50_000):
        if done():
            return
        QApplication.processEvents()
    pytest.fail("It never got there.")


def finish(referee):
    while is_busy(referee):
        for one in referee.window.findChildren(Slices):
            one.finish()
    referee.settle()


def test_new_work_drops_the_old_and_a_failure_ends_it(qapp, pausing):
    pausing()
    owner, done = QObject(), []
    runner = Slices(owner)
    runner.start(done.append(number) for number in (1, 2))
    runner.run((done.append(number) for number in (3, 4)), lambda: done.append("then"))
    assert done == [1]
    turn_until(lambda: not runner.is_running)
    assert done == [1, 3, 4, "then"]
    runner.run(importing(lambda: __import__("no_such_module")))
    with pytest.raises(ModuleNotFoundError):
        runner.finish()
    assert not runner.is_running


def test_letters_typed_before_the_search_has_opened_are_kept_and_enter_waits_for_a_result(playing, pausing):
    playing.prepare(AddTables(tables=(table("Zebras", "foal"),)))
    pausing()
    playing.workspaces.commands.run("search")
    assert playing.workspaces.in_prep
    assert not [one for one in playing.workspaces.prep.findChildren(QLineEdit) if one.isVisible()]
    playing.press("Z")
    playing.type("ebras")
    playing.press("Return")
    prep = playing.workspaces.prep
    assert (prep.current, prep.widget_of(pages.JOURNAL).search.text()) == (pages.JOURNAL, "zebras")
    finish(playing)
    assert (prep.current, prep.widget_of(pages.TABLES).editor.table_id) == (pages.TABLES, "zebras")


def test_a_page_that_is_left_half_built_is_whole_when_a_link_leads_to_it(playing, pausing):
    pausing()
    workspaces = playing.workspaces
    workspaces.open_page(pages.BESTIARY)
    turn_until(lambda: workspaces.prep.findChild(QLineEdit))
    playing.settle()
    workspaces.open_page(pages.JOURNAL, lambda page: pytest.fail("The referee had gone back to the Table."))
    workspaces.show_play()
    finish(playing)
    assert playing.table.centre.isVisible()
    name = max(workspaces.prep.widget_of(pages.BESTIARY).records)
    workspaces.controller.open_link(to_creature(name))
    turn_until(lambda: not is_busy(playing))
    assert playing.field("Name").text() == name
    assert workspaces.prep.widget_of(pages.BESTIARY).linked_from.isVisible()


def test_a_section_of_the_rules_looks_the_same_when_it_has_come_a_row_at_a_time(playing, pausing):
    page = playing.workspaces.show_page(pages.RULES)
    page.show_section("hazard")
    playing.settle()
    at_once, options = page.grab().toImage(), list(page.options)
    pausing()
    page.show_section("light")
    playing.settle()
    page.show_section("hazard")
    assert not page.options
    turn_until(lambda: not is_busy(playing))
    playing.settle()
    assert list(page.options) == options
    assert page.grab().toImage() == at_once


def test_a_table_that_was_filled_out_of_sight_has_rows_that_fit_its_words(playing, pausing):
    pausing()
    playing.workspaces.open_page(pages.TABLES)
    playing.settle()
    finish(playing)
    view = playing.workspaces.prep.widget_of(pages.TABLES).editor.view
    assert [view.rowHeight(row) for row in range(3)] == [view.sizeHintForRow(row) for row in range(3)]


def test_a_table_may_be_deleted_in_the_middle_of_a_search(playing, pausing):
    playing.prepare(AddTables(tables=(table("Zebras", "foal"), table("Zebrafish", "fry"))))
    page = playing.workspaces.show_page(pages.JOURNAL)
    pausing()
    page.search.setText("zebra")
    page.refresh()
    assert is_busy(playing)
    playing.prepare(DeleteTable(table="zebras"))
    finish(playing)
    assert [hit.to for hit in page.results.hits if hit.to] == [to_table("zebrafish")]


def test_the_journal_is_searched_across_its_stretches(game, monkeypatch):
    monkeypatch.setattr(journal_search, "ENTRIES_AT_ONCE", 2)
    for number in range(7):
        game.do(WriteEntry(text=f"Zebra {number}"))
    for most, has_more in ((5, True), (7, False)):
        (group,) = search(game.engine, "zebra", most=most)
        assert ([hit.to for hit in group.hits], group.has_more) == (
            game.engine.search_entries("zebra", most=most),
            has_more,
        )
