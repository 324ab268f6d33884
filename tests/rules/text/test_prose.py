"""Finding what can be clicked in prose."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.items.treasure import SettleSum
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.text.prose import find_spans

FOUND = {
    "It falls for 2d6+1! Then d% - 3 flee.": [("2d6+1", "dice", "2d6+1"), ("d%", "dice", "d%")],
    "A 2-in-6 chance of 1d4 x 10 feet": [("2-in-6", "dice", "2-in-6"), ("1d4 x 10", "dice", "1d4 x 10")],
    "Under it: 1,200 sp and 2d6 gp.": [("1,200 sp", "sum", "1200"), ("2d6 gp", "sum", "(2d6)x10")],
    "1d6 hungry spoon rats, and a Bailiff’s dog": [
        ("1d6 hungry spoon rats", "creature", "1d6"),
        ("Bailiff", "creature", "1"),
    ],
    "Three pit ponies; Debtors (2d4); truants": [
        ("Three pit ponies", "creature", "3"),
        ("Debtors (2d4)", "creature", "2d4"),
        ("truants", "creature", ""),
    ],
    "Take 1d6 from bailiffs": [("1d6", "dice", "1d6"), ("bailiffs", "creature", "")],
    "2 lender's assessors": [("2 lender's assessors", "creature", "2")],
    "Room D4 had 3 gold rings, 0d6, 0 sp, an odd6 and bailiffship.": [],
}


def found(game, text):
    return [(text[span.start : span.end], span.kind, span.amount) for span in find_spans(game.campaign, text)]


def test_dice_sums_and_creatures_are_found_without_markup(full_game):
    assert {text: found(full_game, text) for text in FOUND} == FOUND


def test_the_spans_follow_the_bestiary_and_the_rules(full_game):
    text = "4 ghouls with 9 sp"
    assert found(full_game, text) == [("9 sp", "sum", "9")]
    full_game.do(PutCreature(creature=Creature(name="Ghoul"))).rule("resources", coin="ignored")
    assert found(full_game, text) == [("4 ghouls", "creature", "4")]
    assert found(full_game.rule("choices", in_use=False), text) == []


def test_a_sum_is_rolled_and_gained_or_paid(full_game):
    game = full_game.do(SetSupply(supply="purse", value=0)).dice("The sum", 70)
    game.do(SettleSum(amount="(2d6)x10"), SettleSum(amount="30", paid=True))
    assert (game.campaign.party.purse, game.campaign.party.haul, game.last.title) == (40, 40, "Paid: 30 sp")
    with pytest.raises(Refusal, match="10 sp short"):
        game.do(SettleSum(amount="50", paid=True))


@pytest.mark.parametrize(
    ("text", "found"),
    [("Whoever would walk upright must duck.", []), ("A tall upright waits, and 2 upright.", ["upright", "2 upright"])],
)
def test_a_creature_named_with_an_ordinary_word_is_found_only_where_it_is_one(full_game, text, found):
    assert [text[one.start : one.end] for one in find_spans(full_game.campaign, text)] == found
