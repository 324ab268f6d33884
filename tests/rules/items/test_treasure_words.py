import pytest

from referee_screen.model.choices import CoinOutcome
from referee_screen.model.things.item import Item
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.items.treasure_words import read_treasure
from tests.support.things import into_a_vault, supplies


def test_out4_typed_treasure_is_coin_and_items(full_game):
    game = full_game.do(*supplies(), *into_a_vault(treasure="200 gp and 120 sp"), Loot(room=1))
    assert (game.campaign.party.purse, game.campaign.party.haul, game.campaign.all(Item)) == (2_120, 2_120, [])
    assert game.last.title == "Treasure worth 2,120 sp"


def test_out4_words_that_are_not_coin_become_an_item(full_game):
    game = full_game.do(*into_a_vault(treasure="a stuffed owl"), Loot(room=1))
    assert [(item.name, item.slots, item.bearer) for item in game.campaign.all(Item)] == [
        ("A stuffed owl", 1, game.id("Brakka"))
    ]


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("1,200 GP; 35cp\n2.5 gp", ["12000", "3", "25"]),
        ("12 000 sp", ["12000"]),
        ("30 gold pieces, 4 platinum and 7 silver", ["300", "200", "7"]),
        ("2d6x10 gp", ["(2d6x10)x10"]),
        ("300 gp in a sack", ["3000"]),
        ("A chest holding 40 pp", ["2000"]),
        ("A stocking full of coin, hung inside a flue: 300 sp.", ["300"]),
        ("200 gp, a silver cup worth 50 gp and a rope", ["2000", ("A silver cup", 1, "500"), ("A rope", 1, "")]),
        ("3 gold rings (20 gp each)", [("3 gold rings", 1, "(200)x3")]),
        ("a 500 gp ruby", [("A ruby", 1, "5000")]),
        ("100 gp gem", [("Gem", 1, "1000")]),
        ("Cup of gold and glass, 2 slots, worth 9 gp", [("Cup of gold and glass", 2, "90")]),
        ("Silver ewer, 50 gp", [("Silver ewer", 1, ""), "500"]),
        (
            "A drum of wire, in use as a stool. It fills three slots: 300 sp.",
            [("A drum of wire, in use as a stool", 3, "300")],
        ),
        ("99999999999 pp", ["999999999"]),
        (" ; . ", []),
    ],
)
def test_treasure_as_referees_write_it(game, words, parts):
    read = read_treasure(game.campaign, words)
    assert [one.amount if isinstance(one, CoinOutcome) else (one.name, one.slots, one.value) for one in read] == parts
