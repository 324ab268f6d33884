"""What is typed in Prep reaches the file without the field being left, and is one step to undo."""

from contextlib import closing

import pytest

from referee_screen.model.city import Level
from referee_screen.model.encounter import Creature
from referee_screen.model.table import Table
from referee_screen.storage.store import Store
from referee_screen.ui.prep.tables_model import Column
from referee_screen.ui.prep.texts import PAUSE


def level_name(referee):
    referee.spaces.show_prep("Map").docks["Level"].raise_()
    referee.settle()
    return referee.named("Name of the level"), lambda campaign: [campaign.one(Level, 1).name]


def creature_name(referee):
    referee.spaces.show_prep("Bestiary")
    return referee.named("Name"), lambda campaign: [one.name for one in campaign.keyed(Creature).values()]


def table_notes(referee):
    referee.spaces.show_prep("Tables")
    return referee.named("Notes"), lambda campaign: [one.notes for one in campaign.all(Table)]


def table_result(referee):
    view = referee.spaces.show_prep("Tables").editor.view
    view.setFocus()
    view.setCurrentIndex(view.rows.index(0, Column.RESULT))
    referee.press("Return")
    return referee.named("Result of row 1"), lambda campaign: [one.rows[0].text for one in campaign.all(Table)]


def pause(field):
    assert field.keeper.isActive() and field.keeper.interval() == PAUSE < 1_000
    field.keeper.stop()
    field.keeper.timeout.emit()


@pytest.mark.parametrize("find", [level_name, creature_name, table_notes, table_result])
def test_each_pause_is_in_the_file_and_all_are_one_step(playing, path, find):
    for leave, acts in (("Escape", 0), ("Return", 1)):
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
