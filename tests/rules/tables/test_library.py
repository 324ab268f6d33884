from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee_screen.common.errors import Problem, Refusal
from referee_screen.engine.engine import Engine
from referee_screen.model.table import Row, Table
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.library import (
    AddTables,
    DeleteTable,
    DuplicateTable,
    PutTable,
    ResetTable,
)
from referee_screen.rules.tables.table_faults import TableGraph, faults_of, range_faults
from referee_screen.rules.tables.table_rolls import TableIndex
from tests.support.builders import table
from tests.support.game import state


def add(game, *tables):
    return game.do(AddTables(tables=tables))


def rolled(game, name, **options):
    return game.do(RollOnTable(table=name, **options)).last.text


def test_an_import_is_one_step_and_its_references_survive_a_clash(game):
    add(game, table("Fowl", "old hens"), table("Yard", "[Fowl]"))
    before = state(game.engine)
    add(game, table("Sky", "[2d1] [fowl]"), table("Fowl", "owls"))
    assert game.campaign.one(Table, "fowl-2").name == "Fowl 2"
    game.engine.undo()
    assert state(game.engine) == before
    game.engine.redo()
    assert (rolled(game, "Sky"), rolled(game, "Yard")) == ("2 owls", "old hens")


def test_a_table_named_like_dice_does_not_hide_them(game):
    add(game, table("3d1", "no").replace(id="x"), table("Sky", "[3d1]"))
    assert rolled(game, "Sky") == "3"


def test_references_follow_a_new_name_and_two_tables_cannot_share_one(game):
    add(game, table("Fowl", "owls").replace(id="x"), table("Sky", "[Fowl]"))
    game.do(PutTable(table=game.campaign.one(Table, "x").replace(name="Birds")))
    assert game.campaign.one(Table, "sky").rows[0].text == "[Birds]"
    with pytest.raises(Refusal, match="already a table called"):
        game.do(PutTable(table=game.campaign.one(Table, "x").replace(name="sky")))


def test_another_die_and_a_modifier(game):
    add(game, table("Omen", "a", "b", "c", "d"))
    game.dice("Omen", 2, 9)
    assert (rolled(game, "omen", modifier=1), rolled(game, "omen", dice="d12")) == ("c", "d")
    with pytest.raises(Problem, match="Cannot roll"):
        rolled(game, "omen", dice="soup")


def test_once_only_rows_come_up_once_until_they_are_reset(game):
    add(game, table("Omen", "a", "b", "c", once=True), table("Day", "[Omen][Omen][Omen]"))
    assert sorted(rolled(game, "Day")) == ["a", "b", "c"]
    assert "Every row has been used" in rolled(game, "Omen")
    game.do(DuplicateTable(table="omen"), ResetTable(table="omen"))
    assert not any(row.used for name in ("omen", "omen-copy") for row in game.campaign.one(Table, name).rows)


def test_a_table_in_use_cannot_be_deleted_and_the_refusal_says_where(game):
    add(game, table("Fowl", "owls"), table("Sky", "[fowl]"))
    with pytest.raises(Refusal, match="used by the table “Sky”"):
        game.do(DeleteTable(table="fowl"))
    with pytest.raises(Refusal, match=r"rules.* level 1"):
        game.do(DeleteTable(table=game.campaign.levels[0].encounters))
    game.do(DeleteTable(table="sky"), DeleteTable(table="fowl"))
    assert game.campaign.get(Table, "fowl") is None


def ranged(*ranges):
    return tuple(Row(low=low, high=high, text="") for low, high in ranges)


def test_gaps_and_overlaps_are_found_on_their_rows():
    faults = range_faults("2d6", ranged((3, 5), (5, 7), (10, 11), (13, 13)))
    assert [(fault.row, fault.text.split(",")[0]) for fault in faults] == [
        (0, "Gap: no row has 2"),
        (1, "Overlap: 5 is in both 3–5 and 5–7"),
        (2, "Gap: no row has 8–9"),
        (3, "Gap: no row has 12"),
        (3, "2d6 cannot roll 13 without a modifier."),
    ]
    assert range_faults("d66", ranged((11, 36), (41, 66))) == []


def test_missing_references_and_loops_are_found_on_their_rows():
    tables = [table("A", "[B]", "[2d6]", "[Nowhere]"), table("B", "x", "[C]"), table("C", "[b]")]
    graph = TableGraph(TableIndex(tables))
    found = [[(fault.row, fault.text.split(":")[0]) for fault in faults_of(one, graph)] for one in tables]
    assert found == [[(2, "Missing")], [(1, "Loop")], [(0, "Loop")]]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(-2, 15), st.integers(0, 4)), min_size=1, max_size=5), st.integers(-3, 3))
def test_each_rows_chance_is_what_rolling_would_give(ranges, modifier):
    odd = Table(id="t", name="t", dice="2d6", rows=ranged(*((low, low + more) for low, more in ranges)))
    counts = Counter(id(odd.row_for(a + b + modifier)) for a in range(1, 7) for b in range(1, 7))
    assert row_edits.ways_by_row(odd, modifier=modifier) == ([counts[id(row)] for row in odd.rows], 36)


def test_weights_keep_the_chances():
    weighted = row_edits.as_weights(Table(id="t", name="t", dice="2d6", rows=ranged((2, 2), (3, 11), (12, 12))))
    assert (weighted.dice, weighted.rows) == ("1d36", ranged((1, 1), (2, 35), (36, 36)))


def test_a_roll_on_a_table_that_waits_for_real_dice_can_be_undone_by_name(game):
    game.do(AddTables(tables=(table("Omens", "Frost", "Owls"),)))
    engine = Engine(game.engine.store)  # with nobody to answer at once
    engine.do(RollOnTable(table="omens"))
    assert (engine.campaign.question.act, engine.undo_name) == ("roll on Omens", "roll on Omens")
