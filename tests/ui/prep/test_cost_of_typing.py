"""Typing in a large record costs history what was typed."""

from PySide6.QtWidgets import QPlainTextEdit

from referee_screen.model.table import Row, Table
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.tables.library import AddTables
from referee_screen.storage import history
from referee_screen.ui.prep import pages


def test_51_letters_in_the_notes_of_a_long_table_leave_the_file_and_undo_as_they_were(playing, path, monkeypatch):
    rows = [Row(low=number, high=number, text=f"Result {number}") for number in range(1, 2_001)]
    playing.prepare(*(SetSupply(supply="purse", value=value) for value in range(25)))
    playing.prepare(AddTables(tables=(Table(id="long", name="Long", dice="1d2000", rows=rows),)))
    playing.workspaces.show_page(pages.TABLES).show_table("long")
    acts, size, notes = len(playing.engine.acts), path.stat().st_size, playing.named("Notes", QPlainTextEdit)
    monkeypatch.setattr(history, "MAX_BYTES", sum(act.size for act in playing.engine.acts) + 20_000)
    notes.setFocus()
    playing.settle()
    for letter in "abc" * 17:
        playing.type(letter)
        notes.autosaver.timeout.emit()
    assert (playing.campaign.one(Table, "long").notes, len(playing.engine.acts)) == ("abc" * 17, acts + 1)
    assert path.stat().st_size < size + 40_000
    playing.workspaces.finish_typing()
    playing.engine.undo()
    assert playing.campaign.one(Table, "long").notes == ""
