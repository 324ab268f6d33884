"""What is typed in Prep reaches the file without the field being left, and is one step to undo."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Level
from referee_screen.rules.tables.library import AddTables
from referee_screen.storage.store import Store
from referee_screen.ui.core.autosave_text import PAUSE
from referee_screen.ui.fields.table_rows.item_model import Column
from referee_screen.ui.prep import pages


def level_name(referee):
    referee.workspaces.show_page(pages.MAP).docks["Level"].raise_()
    referee.settle()
    return referee.named("Name of the level"), lambda campaign: [campaign.one(Level, 1).name]


def creature_name(referee):
    referee.workspaces.show_page(pages.BESTIARY)
    return referee.named("Name"), lambda campaign: [one.name for one in campaign.keyed(Creature).values()]


def table_notes(referee):
    referee.workspaces.show_page(pages.TABLES)
    return referee.named("Notes", QPlainTextEdit), lambda campaign: [one.notes for one in campaign.all(Table)]


def table_result(referee):
    view = referee.workspaces.show_page(pages.TABLES).editor.view
    view.setFocus()
    view.setCurrentIndex(view.rows.index(0, Column.RESULT))
    referee.press("Return")
    return referee.named("Result of row 1"), lambda campaign: [one.rows[0].text for one in campaign.all(Table)]


def on_a_sheet(referee, page, name, field):
    referee.click(next(iter(referee.table.party.cards.values())).name)
    referee.popup.pages.setCurrentIndex(page)
    referee.settle()
    return referee.named(name), lambda campaign: getattr(campaign.characters[0], field)


def pause(field):
    assert field.autosaver.isActive() and field.autosaver.interval() == PAUSE < 1_000
    field.autosaver.stop()
    field.autosaver.timeout.emit()


@pytest.mark.parametrize("find", [level_name, creature_name, table_notes, table_result])
def test_each_pause_is_in_the_file_and_all_are_one_step(playing, path, find):
    # Escape takes back a line or a cell, but keeps a paragraph.
    for leave, acts in (("Escape", 1),) if find is table_notes else (("Escape", 0), ("Return", 1)):
        field, read = find(playing)
        before = sorted(read(playing.campaign))
        field.setFocus()
        playing.settle()
        field.selectAll()
        for more, so_far in (("Wet ", "Wet"), ("and cold", "Wet and cold")):
            playing.type(more)
            pause(field)
            with closing(Store.open(path, to_write=False)) as file:
                assert so_far in [text.strip() for text in read(file.load())]
            assert field.hasFocus()
        playing.type("er")
        playing.press(leave)
        assert playing.engine.store.history.done == acts
        assert ("Wet and colder" in read(playing.campaign)) == bool(acts)
    playing.press("Ctrl+Z")
    assert sorted(read(playing.campaign)) == before


def character_class(referee):
    field, read = on_a_sheet(referee, 0, "Class", "character_class")
    return field, lambda campaign: [read(campaign)]


@pytest.mark.parametrize("find", [level_name, creature_name, table_notes, table_result, character_class])
def test_typing_that_is_undone_in_its_field_does_not_stay_in_the_campaign(playing, find):
    field, read = find(playing)
    before = sorted(read(playing.campaign))
    field.setFocus()
    playing.settle()
    playing.press("End")
    playing.type("wet")
    pause(field)
    assert sorted(read(playing.campaign)) != before
    playing.press("Ctrl+Z")
    assert (sorted(read(playing.campaign)), playing.engine.store.history.done) == (before, 0)


def test_the_next_key_does_not_put_off_the_save(playing):
    field, _ = table_notes(playing)
    field.setFocus()
    field.autosaver.setTimerType(Qt.TimerType.PreciseTimer)
    field.autosaver.setInterval(600_000)
    playing.type("a")
    playing.qtbot.wait(50)
    left = field.autosaver.remainingTime()
    playing.type("b")
    assert 0 < field.autosaver.remainingTime() <= left


@pytest.mark.parametrize(("where", "entries"), [((0, "Class", "character_class"), 1), ((3, "Notes", "notes"), 0)])
def test_a_sheet_is_saved_as_it_is_typed_and_half_words_leave_no_mark(playing, where, entries):
    field, read = on_a_sheet(playing, *where)
    before = len(playing.engine.store.entries())
    field.setFocus()
    playing.settle()
    for more, so_far in (("sen", "sen"), ("tin", "sentin")):
        playing.type(more)
        pause(field)
        assert read(playing.campaign) == so_far
    playing.type("el")
    playing.popup.close()
    assert (read(playing.campaign), playing.engine.store.history.done) == ("sentinel", 1)
    assert len(playing.engine.store.entries()) == before + entries


def test_a_journal_note_is_saved_as_it_is_typed_and_entered_once(playing):
    page, store = playing.workspaces.show_page(pages.JOURNAL), playing.engine.store
    page.note.setFocus()
    playing.type("The cult")
    pause(page)
    assert store.entries()[0].title == "The cult"
    playing.type(" has her")
    playing.press("Return")
    assert ([one.title for one in store.search_entries("cult")], page.note.text()) == (["The cult has her"], "")


def test_half_a_tables_name_captures_no_reference(playing):
    rows = (Row(low=1, high=2, text="[Gems]"),)
    playing.prepare(AddTables(tables=(Table(id="mine", name="Mine", dice="1d2", rows=rows),)))
    page = playing.workspaces.show_page(pages.TABLES)
    page.show_table("mine")
    page.editor.name.setFocus()
    playing.settle()
    playing.type("Gems")
    pause(page.editor.name)
    playing.type(" accursed")
    playing.press("Return")
    table = playing.campaign.one(Table, "mine")
    assert (table.name, table.rows) == ("Gems accursed", rows)
