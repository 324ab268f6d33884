"""A sheet follows the arms that leave its character."""

import pytest

from referee_screen.model.draft import Draft
from referee_screen.model.journal import Weight
from referee_screen.rules.items import stowing
from referee_screen.rules.items.carrying import EditItem, HandOver, PutDown, RemoveItem
from referee_screen.rules.party import load
from referee_screen.rules.party.characters import SetDead
from tests.support.things import add, named


@pytest.fixture
def game(new_game):
    game = new_game("Aldo", "Bryn", full=True).die_off().scores("Aldo", STR=10).scores("Bryn", STR=10)
    for name in ("Sword", "Dagger", "Shield", "Leather armour"):
        game.do(add(name, to=game.id("Aldo")))
    return game.edit("Aldo", weapon="1d8", armour="leather", shield=True)


def sheet(game):
    aldo = game.who("Aldo")
    return aldo.weapon, aldo.armour, aldo.shield


def number(game, name):
    return named(game.campaign, name).id


def test_what_is_removed_given_or_put_down_comes_off_the_sheet(game):
    assert sheet(game.do(RemoveItem(item=number(game, "Leather armour")))) == ("1d8", "", True)
    assert (game.last.title, game.last.weight) == ("Aldo no longer has Leather armour", Weight.PLAIN)
    assert sheet(game.do(HandOver(items=(number(game, "Sword"),), to=game.id("Bryn")))) == ("1d4", "", True)
    assert game.last.text.startswith("The sheet now has Dagger (1d4).")
    assert sheet(game.do(PutDown(items=(number(game, "Dagger"), number(game, "Shield"))))) == ("", "", False)
    game.engine.undo()
    assert sheet(game) == ("1d4", "", True)


def test_a_spare_a_new_name_or_death_changes_nothing(game):
    game.do(add("Shield", to=game.id("Aldo")), RemoveItem(item=number(game, "Shield")))
    game.do(RemoveItem(item=number(game, "Dagger")), EditItem(item=number(game, "Sword"), changes={"name": "Biter"}))
    assert sheet(game) == sheet(game.do(SetDead(who=game.id("Aldo"), dead=True))) == ("1d8", "leather", True)


def test_imported_names_count_but_loot_does_not(game):
    game.edit("Aldo", items=["Chain mail", "Chain, 10 ft"], armour="chain").edit("Aldo", weapon="1d8", shield=True)
    game.do(add("Silver shield", to=game.id("Aldo"), value="300"))
    game.do(PutDown(items=(number(game, "Silver shield"), number(game, "Chain mail"))))
    assert sheet(game) == ("1d8", "", True)


def test_making_room_hands_over_nothing_that_is_in_use(game):
    draft = Draft(game.do(add("Anvil", 20, to=game.id("Aldo")).replace(anyway=True)).campaign)
    assert load.load_of(draft).bearers[game.id("Aldo")].over
    stowing.even_out(draft)
    assert [one.name for one in draft.borne_items if one.bearer == game.id("Bryn")] == ["Dagger"]


def test_under_the_first_releases_rules_a_sheet_stays_as_typed(new_game):
    game = new_game("Aldo").edit("Aldo", items=["Leather armour"], armour="leather").edit("Aldo", items=[])
    assert game.who("Aldo").armour == "leather"
