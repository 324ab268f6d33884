"""The sums of a visit to town, what the dead leave and to whom, and how the recap counts it."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.journal import Weight
from referee_screen.model.party import Role
from referee_screen.players.recap import last_time
from referee_screen.rules.indoors import looting
from referee_screen.rules.items import caches, carrying, treasure
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.town import days, descent, henchmen, inheritance, shop, spending, town
from referee_screen.rules.travel.waiting import Wait
from tests.support.things import add, into_a_vault, named

UP, DOWN, AN_HOUR = town.GoToTown(), town.GoDown(), Wait(minutes=60)


@pytest.fixture
def game(full_game):
    return full_game.die_off()


def test_the_report_counts_what_is_brought_up_whatever_became_of_what_was_taken_down(game):
    game.do(add("Cup", value="150"), add("Organ", value="510"))
    game.do(carrying.PutDown(items=[named(game.campaign, "Organ").id]), UP, DOWN)
    game.do(carrying.RemoveItem(item=named(game.campaign, "Cup").id), carrying.TakeThings())
    game.do(treasure.GainTreasure(coin=240), UP)
    assert "240 sp found, 750 sp brought up with earlier finds." in game.last.text


@pytest.mark.parametrize(("hours", "price"), [(23, 0), (24, 400)])
def test_provisions_are_proposed_only_when_a_meal_below_would_be_no_cheaper(game, hours, price):
    game.through(Wait(minutes=hours * 60)).do(UP, DOWN)
    assert spending.coin_in_all(game.campaign) == 1600 - price
    assert game.campaign.hunger.minutes == (0 if price else hours * 60)


def test_a_stay_that_is_cut_short_of_its_last_day_is_reported_once_with_its_whole_cost(game):
    game.do(UP, StartTimer(name="Bell", count=25, unit="hours"), days.PassDays(days=2), ResumeActivity())
    told = [(one.title, one.text) for one in game.journal if "Upkeep" in one.text and one.weight is not Weight.QUIET]
    assert told == [("2 days in town", "Upkeep: 200 sp.")]


def test_buying_for_everyone_passes_over_those_who_have_one_or_are_staying(game):
    game.do(UP, shop.Buy(ware="Winter clothes", who=game.id("Odo")), descent.SetGoing(who=game.id("Maud"), goes=False))
    game.do(shop.BuyForEveryone(name="Winter clothes"))
    assert [one.items.count("Winter clothes") for one in game.characters] == [1, 1, 1, 0]
    assert game.campaign.party.purse == 1600 - 3 * 60
    with pytest.raises(Refusal, match="1,800 sp in all"):
        game.do(shop.BuyForEveryone(name="Chain armour"))


def test_a_henchman_takes_over_with_the_gear_and_coin_of_the_dead_but_not_the_loot(game):
    brakka = game.id("Brakka")
    game.do(UP, henchmen.Hire(name="Hob"), DOWN, add("Drum", to=brakka, value="300"), add("Crowbar", to=brakka))
    game.edit("Brakka", coin=40).edit("Hob", coin=5).do(SetDead(who=brakka, dead=True))
    assert [one.title for one in caches.pinned_caches(game.campaign)] == ["Brakka’s pack"]
    assert "Ilse takes up the lantern." in [one.text for one in game.journal]
    game.do(carrying.HandOver(items=[named(game.campaign, "Drum").id], to=game.id("Odo")), carrying.TakeThings())
    with pytest.raises(Refusal, match="Odo is not a henchman"):
        game.do(inheritance.TakeHeir(of=brakka, henchman=game.id("Odo")))
    hob = game.do(inheritance.TakeHeir(of=brakka, henchman=game.id("Hob")), AN_HOUR, UP).who("Hob")
    assert (hob.role, hob.coin, hob.items, hob.wages_owed) == (Role.PLAYER, 45, ("Crowbar",), 0)
    assert game.who("Odo").items == ("Drum",)


def test_the_recap_counts_a_find_once_and_gear_never_however_often_they_are_picked_up(game):
    game.do(add("Crowbar"), *into_a_vault(treasure="A silver drum worth 950 sp"), looting.Loot(room=1))
    things = [item.id for item in game.campaign.borne_items]
    game.do(carrying.PutDown(items=things), carrying.TakeThings(), carrying.HandOver(items=things, to=game.id("Odo")))
    game.do(SetDead(who=game.id("Odo"), dead=True))
    assert "carried off" not in " ".join(last_time(game.journal))
    assert "You carried off a silver drum." in " ".join(last_time(game.do(carrying.TakeThings()).journal))
