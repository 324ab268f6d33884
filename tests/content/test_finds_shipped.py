"""The shipped treasure, traps, puzzles and finds are what their words say."""

import re

import pytest

from referee_screen.content.shipped import shipped_tables
from referee_screen.dice.notation import is_dice
from referee_screen.dice.rolling import extremes
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Afterwards, CoinOutcome, ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_item
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.rules.choices.offers import TakeChoice, offer_of
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.items.treasure import parts_of
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.tables.table_rolls import filled_in

TABLES = {table.id: table for table in shipped_tables()}
DEPTHS = ("treasure-1", "treasure-2", "treasure-3")
NUMBERS = ("", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def items_in(parts):
    return [part for part in parts if isinstance(part, ItemOutcome)]


def slots_of(parts):
    return sum(item.slots * int(item.count) for item in items_in(parts))


def worth_of(part):
    return int(part.amount) if isinstance(part, CoinOutcome) else int(part.value) * int(part.count)


@pytest.mark.parametrize("depth", DEPTHS)
def test_the_parts_of_a_rolled_treasure_are_worth_the_sums_in_its_words(new_game, depth):
    draft = Draft(new_game(full=True, scripted=False, radius=1).campaign)
    dice = Dice(draft)
    for row in TABLES[depth].rows * 12:
        rolled = filled_in(draft, dice, row, RollKind.DETAILS)
        sums = [int(one.replace(",", "")) for one in re.findall(r"(\d[\d,]*) sp\b", rolled.text)]
        assert sums, rolled.text
        assert [worth_of(part) for part in parts_of(draft, rolled)] == sums, rolled.text


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_treasure_fills_the_slots_that_its_words_say(depth):
    for row in TABLES[depth].rows:
        said = re.search(r"(Each )?fills (\w+) slots?\b", row.text)
        if said is None:
            assert slots_of(row.treasure) <= 1, row.text
            continue
        (item,) = items_in(row.treasure)
        assert (item.slots, item.count != "1") == (NUMBERS.index(said[2]), bool(said[1])), row.text
        assert not said[1] or re.search(rf"\b{NUMBERS[int(item.count)]}\b", row.text, re.I), row.text


@pytest.mark.parametrize("depth", DEPTHS)
def test_treasure_is_part_coin_part_small_and_mostly_awkward(depth):
    slots = [slots_of(row.treasure) for row in TABLES[depth].rows if items_in(row.treasure)]
    rows = len(TABLES[depth].rows)
    coin, small = rows - len(slots), sum(one <= 1 for one in slots)
    assert 0.2 <= coin / rows <= 0.3
    assert 0.2 <= small / rows <= 0.3
    assert sum(one >= 8 for one in slots) >= 3
    assert max(slots) <= 12


def test_every_trap_has_a_tell_to_read_aloud_and_is_sprung_by_its_first_choice():
    for row in TABLES["room-traps"].rows:
        assert re.fullmatch(r"[A-Z][^.]+\.", row.tell), row.name
        assert not re.search(r"\b(?:trap|saves?|check|\d*d\d+)\b", row.tell, re.I), row.name
        assert "Tell" not in row.text, row.name
        assert [choice.label == "Spring" for choice in row.choices] == [True] + [False] * (len(row.choices) - 1)


def test_solving_a_puzzle_gains_something_and_only_once():
    for row in TABLES["room-puzzles"].rows:
        solved = row.choices[0]
        assert (solved.label, solved.afterwards) == ("Solve it", Afterwards.NOTHING), row.name
        assert {one.do for one in solved.outcomes} & {"coin", "supply", "item", "reveal"}, row.name


def test_no_button_in_a_room_gives_coin_goods_or_healing_without_end():
    def is_a_gain(outcome):
        if isinstance(outcome, ItemOutcome):
            return bool(outcome.value)
        return outcome.do in ("healing", "xp", "meal") or (outcome.do in ("coin", "supply") and not outcome.paid)

    def endless(choices, *, unlimited=False):
        for choice in choices:
            if (unlimited or choice.afterwards is Afterwards.EVERYTHING) and any(map(is_a_gain, choice.every_outcome)):
                yield choice.label
            for item in items_in(choice.every_outcome):
                yield from endless(item.choices, unlimited=not item.uses)

    rows = [row for table in TABLES.values() if table.id.startswith("room") for row in table.rows]
    assert [label for row in rows for label in endless(row.choices)] == []


def ones_before_plurals(words):
    """Each bracketed roll that can give 1, with the plural that follows it."""
    # The noun is among the words up to the next preposition or stop: "[1d4] masked guards in felt".
    counted = re.finditer(r"\[([^\[\]|]+)]((?: (?!(?:of|in|on|with|and|or|to|from|for)\b)[\w’-]+){1,3})", words)
    return [
        found[0]
        for found in counted
        if is_dice(found[1])
        and extremes(found[1])[0] <= 1
        and not found[2].startswith((" sp", " hp", " XP"))
        and re.search(r"[^s’]s\b|\b(?:feet|teeth|men|mice|people|children)\b", found[2])
    ]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("A tin with [1d4] dressings.", ["[1d4] dressings"]),
        ("[1d3] masked guards in felt", ["[1d3] masked guards"]),
        ("A drop of [2d4-1] feet.", ["[2d4-1] feet"]),
        ("[1d4+1] spikes, [1d6] sp, and [1d3] of them in chains.", []),
    ],
)
def test_a_roll_that_can_give_one_before_a_plural_is_noticed(words, found):
    assert ones_before_plurals(words) == found


def test_no_shipped_row_can_put_one_before_a_plural():
    rows = [(table.id, f"{row.words} {row.tell}") for table in TABLES.values() for row in table.rows]
    assert [(table, found) for table, words in rows for found in ones_before_plurals(words)] == []


def test_a_bandage_tin_is_found_once_and_heals_until_it_is_empty(new_game):
    game = new_game(full=True, radius=1).die_off()
    tin = next(row for row in TABLES["room-details"].rows if "bandage tin" in row.text).replace(low=1, high=1)
    only_tins = Table(id="room-details", name="Small finds", dice="1", rows=[tin])
    game.do(UseRules(rules=game.campaign.rules, tables=[only_tins])).rule("structures", stocking=["empty"])
    game.do(AddSite(level=1, place=CENTRE, kind="cave"), EnterSite(site=1, anyway=True)).edit("Odo", max_hp=8, hp=1)

    def labels():
        offer = offer_of(game.campaign, party_place(game.campaign))
        return [choice.label for choice in offer.choices] if offer else []

    game.dice("its uses", 3).do(
        TakeChoice(source=party_place(game.campaign), choice=labels().index("Take the bandage tin"))
    )
    (item,) = [one for one in game.campaign.all(Item) if one.name == "Bandage tin"]
    assert "Take the bandage tin" not in labels()
    game.do(*[TakeChoice(source=to_item(item.id), choice=0, who=[game.id("Odo")])] * 3)
    assert (game.who("Odo").hp, game.campaign.get(Item, item.id)) == (4, None)
