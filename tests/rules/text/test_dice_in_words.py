"""Ranges, units and the other spellings of dice, in each place where the rules read words."""

import json

import pytest
from pydantic import ValidationError

from referee_screen.cli.main import main
from referee_screen.common.errors import Refusal
from referee_screen.dice.in_words import find_dice
from referee_screen.dice.rolling import extremes
from referee_screen.model.choices import CoinOutcome
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Row, Table
from referee_screen.rules.items.treasure_words import read_treasure
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.tables.bestiary import read_row
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.tables.table_faults import TableGraph, faults_of, totals
from referee_screen.rules.tables.table_rolls import TableIndex
from referee_screen.rules.text.prose import SpanKind, find_spans


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Here are 2-8 giant rats, and a pit for 1–6 damage.", ["2-8", "1–6"]),
        ("It takes 2-5, and sleeps for 1-4 turns.", ["2-5", "1-4"]),
        ("Roll 4d6 drop lowest, 2d20-H, 4d6d1, 4dF or d00.", ["4d6 drop lowest", "2d20-H", "4d6d1", "4dF", "d00"]),
        ("It lasts 1d6÷2 turns and does 1d6/2.", ["1d6÷2", "1d6/2"]),
        (
            "A fall does 1d6/10 ft, claws 1d4/1d4, and gas 1d6/2 rounds.",
            [
                "1d6",
                "1d4",
                "1d4",
                "1d6",
            ],
        ),
        ("A rope of 2d6x10ft.", ["2d6x10"]),
        ("Rooms 2-8 hold rats, and on days 3-5 guards pass. See pp. 4-9 maps.", []),
        ("For levels 1-3 characters. The score was 2-8.", []),
        ("On 2024-03-15 rats came, as in the 1914-1918 wars and on 3-5-2024 mice.", []),
        ("On a 1-2 guards come. They lost 10-3 points.", []),
        ("1-3 Goblins\n4 Ogres\n5-6 Orcs", []),
        ("Roll: 1-3 goblins, 4-6 orcs.", []),
        ("1-3\tGoblins", []),
    ],
)
def test_what_is_dice_in_prose(text, dice):
    assert [one[0] for one in find_dice(text)] == dice


def test_a_range_in_prose_goes_with_the_creatures_or_coin_that_it_counts(full_game):
    text = "2-8 bailiffs, bailiffs (3–12) and 100-600 sp. In rooms 2-8 bailiffs sleep."
    spans = find_spans(full_game.campaign, text)
    assert [(text[one.start : one.end], one.kind) for one in spans] == [
        ("2-8 bailiffs", SpanKind.CREATURE),
        ("bailiffs (3–12)", SpanKind.CREATURE),
        ("100-600 sp", SpanKind.SUM),
        ("bailiffs", SpanKind.CREATURE),
    ]
    assert [extremes(one.amount) for one in spans[:3]] == [(2, 8), (3, 12), (100, 600)]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2-8 goblins", "2-8"),
        ("Goblins (2–8)", "2–8"),
        ("[3-18] goblins, asleep", "3-18"),
        ("1d6 × 10 goblins", "1d6 × 10"),
        ("2d6 - 1 goblins", "2d6 - 1"),
        ("Goblins (1d6/2)", "1d6/2"),
        ("3 goblins", "3"),
    ],
)
def test_how_many_a_row_of_encounters_brings(game, text, number):
    met = read_row(game.campaign, Row(low=1, high=1, text=text))
    assert (met.name, met.number) == ("Goblins", number)


@pytest.mark.parametrize("text", ["1-2 in 6 are wet", "1-3 nixies, 4-6 pixies", "10-3 nixies", "Nixies (rooms 2-8)"])
def test_other_pairs_of_numbers_in_a_row_count_nothing(game, text):
    assert read_row(game.campaign, Row(low=1, high=1, text=text)).number == "1"


def test_a_range_of_coin(game):
    parts = read_treasure(game.campaign, "1,000-6,000 sp; 2-8 gp; 1d4 × 100gp")
    assert [extremes(one.amount) for one in parts] == [(1_000, 6_000), (20, 80), (1_000, 4_000)]


def test_ranges_and_units_in_a_tables_row(game):
    row = Row(low=1, high=1, text="2-5 rats guard [2-8] pots for [2d6 turns], as in [1914-1918]")
    table = Table(id="pots", name="Pots", dice="d1", rows=(row,))
    game.do(AddTables(tables=(table,)))
    game.dice("How many", 7).dice("How many (2)", 11).dice("How many (3)", 4).do(RollOnTable(table="pots"))
    assert game.last.text == "4 rats guard 7 pots for 11 turns, as in [1914-1918]"
    assert faults_of(table, TableGraph(TableIndex([table]))) == []
    assert totals("10-40") == [10, 20, 30, 40]


def test_a_roll_says_what_a_range_was_taken_for(game):
    game.dice("The referee’s roll", 6).do(RollDice(notation="2-8"))
    assert game.last.title == "2-8 (2d4) comes to 6"
    with pytest.raises(Refusal, match=r"2-8 \(2d4\) cannot come to 1: it runs from 2 to 8"):
        game.dice("The referee’s roll", 1).do(RollDice(notation="2-8"))


def test_a_field_keeps_a_range_and_takes_no_unit_that_would_change_its_meaning():
    rat = Creature(name="Rat", number="2-8", damage="1d3 damage")
    assert (rat.number, rat.damage) == ("2-8", "1d3")
    with pytest.raises(ValidationError, match="Leave out “gp”"):
        CoinOutcome(amount="2d6 gp")


def test_the_commands_say_what_a_range_was_taken_for(capsys):
    assert main(["roll", "2-8", "--json"]) == 0
    rolled = json.loads(capsys.readouterr().out)
    assert (rolled["dice"], rolled["taken_for"], len(rolled["faces"])) == ("2-8", "2d4", 2)
    assert main(["roll", "2-8"]) == 0
    printed = capsys.readouterr()
    assert (2 <= int(printed.out) <= 8, printed.err) == (True, "2-8 is taken for 2d4.\n")
    assert main(["odds", "2-8"]) == 0
    assert capsys.readouterr().out.endswith("Average 5.00.\n2-8 is taken for 2d4.\n")
