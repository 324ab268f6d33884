import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import shipped_ruleset, shipped_tables
from referee_screen.dice.notation import is_dice
from referee_screen.dice.rolling import extremes
from referee_screen.drawing.art.artists import DISTRICT_ART, LANDMARK_ART
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.tables.table_rolls import INSERT, roll_on

TABLES = {table.id: table for table in shipped_tables()}


def test_every_shipped_table_covers_its_die_and_every_reference_resolves():
    assert len(TABLES) == len(shipped_tables())
    assert shipped_ruleset().table_ids() <= TABLES.keys()
    for table in TABLES.values():
        low, high = extremes(table.dice)
        assert [face for row in table.rows for face in range(row.low, row.high + 1)] == list(range(low, high + 1))
        for row in table.rows:
            assert all(name in TABLES or is_dice(name) for name in INSERT.findall(row.name + row.text)), row
            assert not row.local_effects or row.local_effects in TABLES


def test_every_district_and_landmark_has_art():
    assert {row.art for row in TABLES["districts"].rows} == set(DISTRICT_ART)
    assert {row.art for row in TABLES["landmarks"].rows} == set(LANDMARK_ART)


def test_encounter_tables_are_signs_and_monsters_in_pairs():
    for depth in shipped_ruleset().city.depths:
        assert [bool(row.name) for row in TABLES[depth.encounters].rows] == [False, True] * 6


def rolled(new_game, **texts):
    draft = Draft(new_game(scripted=False).campaign)
    for name, text in texts.items():
        draft.put(Table(id=name, name=name, dice="d1", rows=(Row(low=1, high=1, text=text),)))
    return roll_on(draft, Dice(draft), "a", RollKind.ENCOUNTERS).text


def test_dice_and_tables_inside_a_result_are_rolled_and_other_brackets_stay(new_game):
    assert rolled(new_game, a="[3d1+1] [b] [sic] [7]", b="rats") == "4 rats [sic] [7]"


def test_tables_that_loop_or_multiply_are_refused(new_game):
    with pytest.raises(Refusal, match="more than 50 deep"):
        rolled(new_game, a="[b]", b="[a]")
    with pytest.raises(Refusal, match="further rolls"):
        rolled(new_game, a="[b]" * 40, b="[c]" * 40, c="x")


@pytest.mark.parametrize(
    ("words", "more"),
    [
        ("Roll twice", "\nBats\nRats"),
        ("*Re-roll two times on this table and combine*", "\nBats\nRats"),
        ("Roll twice on Treasure", ""),
        ("They roll twice as fast", ""),
    ],
)
def test_a_row_that_says_to_roll_twice_brings_two_more_and_never_itself(game, words, more):
    rows = [Row(low=face, high=face, text=text) for face, text in enumerate(("Rats", "Bats", words), 1)]
    game.do(AddTables(tables=(Table(id="vermin", name="Vermin", dice="d3", rows=rows),)))
    game.dice("Vermin", *((3, 2, 3, 1) if more else (3,))).do(RollOnTable(table="vermin"))
    assert game.engine.store.entries(most=1)[0].text == words + more
