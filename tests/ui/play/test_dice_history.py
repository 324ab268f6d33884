import shutil

from referee_screen.model.journal import Topic
from referee_screen.model.table import Row, Table
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.tables.library import AddTables
from tests.support.formats import kept


def history(referee):
    referee.press("Shift+R")
    return [line.notation for line in referee.table.docks["Dice"].widget().history if not line.isHidden()]


def test_a_table_named_after_its_die_is_not_a_roll_of_the_tray(playing):
    table = Table(id="smells", name="d6 smells", dice="d6", rows=(Row(low=1, high=6, text="Damp"),))
    playing.prepare(AddTables(tables=(table,)), RollDice(notation="2d8"))
    playing.prepare(RollOnTable(table=next(one.id for one in playing.campaign.all(Table) if one.name == table.name)))
    assert history(playing) == ["2d8"]


def test_rolls_from_format_1_stay_in_the_tray(referee, tmp_path):
    shutil.copyfile(kept(1, ".delve"), tmp_path / "old.delve")
    referee.start(tmp_path / "old.delve")
    entries = referee.engine.search_entries(topics=[Topic.DICE], most=100)
    own = [entry.rolls[0].slot for entry in entries if " comes to " in entry.title]
    assert 0 < len(own) < len(entries)
    assert history(referee) == [slot.dice for slot in own]
