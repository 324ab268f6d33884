"""What is done in town under the full rules: shopping, upkeep, henchmen, careers, levels, training and holdings."""

from functools import reduce

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import RULESETS
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.model.choices import RuleOutcome
from referee_screen.model.party import Careers
from referee_screen.model.reference import to_town
from referee_screen.rules.items import sharing, stowing, treasure
from referee_screen.rules.party import kit, speeds
from referee_screen.rules.party.careers import RollCareer
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.party.funnel import RollUpFunnel
from referee_screen.rules.town import advancement, days, descent, henchmen, holdings, shop, spending, town
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import DAY
from tests.support.things import add, named, supplies

UP, DOWN, AN_HOUR = town.GoToTown(), town.GoDown(), Wait(minutes=60)


@pytest.fixture
def game(full_game):
    return full_game.die_off()


def in_the_store(game):
    return [item.name for item in stowing.items_at(game.campaign, to_town())]


def test_bought_gear_is_an_item_and_what_has_no_room_is_stored(new_game):
    game = new_game("A", full=True).scores("A", Strength=7).do(UP, shop.Buy(ware="Winter clothes", count=3))
    assert game.last.title == "Bought: Winter clothes × 3 for 180 sp, carried by A, and the rest left in the store"
    clothes = named(game.campaign, "Winter clothes")
    assert (clothes.counts_as, clothes.for_one, clothes.value) == (("dry winter clothes",), True, 0)
    assert (len(game.who("A").items), in_the_store(game)) == (2, ["Winter clothes"])
    assert game.do(shop.Buy(ware="Lock picks")).who("A").items[-1] == "Lock picks"


def test_arms_go_to_whoever_has_none_and_set_the_sheet(game):
    game.do(UP, *(shop.BuyArms(name=name) for name in ("Sword", "Sword", "Shield", "Leather armour")))
    brakka = game.do(shop.BuyArms(name="Chain armour", who=game.id("Brakka"))).who("Brakka")
    assert (brakka.weapon, brakka.shield, brakka.armour, game.who("Ilse").weapon) == ("1d8", True, "chain", "1d8")
    assert (brakka.items, in_the_store(game)) == (("Sword", "Shield", "Chain armour"), ["Leather armour"])
    assert (speeds.points_a_day(game.campaign), game.campaign.party.purse) == (25, 1600 - 1180)


def test_topping_up_buys_what_a_new_party_has(game):
    game.do(*supplies(1000, lumens=11), UP, shop.TopUpSupplies())
    assert (game.last.title, game.lumens) == ("Bought: 18 lumens and 6 torches for 100 sp", 29)
    with pytest.raises(Refusal, match="short of nothing"):
        game.do(shop.TopUpSupplies())


def test_upkeep_comes_from_the_purse_then_own_coin_and_is_waived_for_the_penniless(game):
    game.rule("downtime", upkeep=5).edit("Odo", coin=100).edit("Maud", coin=4).do(
        *supplies(50), UP, days.PassDays(days=4)
    )
    assert (game.last.text, [one.coin for one in game.characters]) == ("Upkeep: 80 sp.", [0, 0, 74, 0])
    assert game.do(days.PassDays(days=30)).last.text == "Upkeep: 74 sp, and the rest is waived."
    assert game.do(days.PassDays(days=1)).last.text == "Upkeep is waived for the penniless."


def test_a_henchman_is_owed_wages_and_will_not_go_down_unpaid(game):
    game.do(UP, henchmen.Hire(name="Hob"), DOWN, treasure.GainTreasure(coin=10)).through(Wait(minutes=DAY + 60), UP)
    assert (game.who("Hob").wages_owed, game.who("Hob").loyalty) == (40, 8)
    assert descent.preview(game.do(*supplies(39)).campaign).unpaid == ("Hob",)
    hob = game.do(DOWN).who("Hob")
    assert (hob.stays_in_town, hob.loyalty, hob.wages_owed, game.campaign.party.purse) == (True, 7, 40, 39)
    game.do(AN_HOUR, UP, *supplies(45), descent.SetGoing(who=hob.id, goes=True), DOWN)
    assert (game.who("Hob") in game.campaign.living, game.who("Hob").wages_owed, game.campaign.party.purse) == (
        True,
        0,
        5,
    )


def test_a_henchman_keeps_their_coin_when_the_rest_is_pooled(game):
    game.do(UP, henchmen.Hire(name="Hob"), *supplies()).edit("Hob", coin=90).edit("Odo", coin=1_200)
    game.do(sharing.PoolCoin())
    assert (game.campaign.party.purse, game.who("Hob").coin, game.last.text) == (1_200, 90, "Odo 1,200 sp.")


def test_a_death_tests_loyalty_and_whoever_leaves_is_paid_off(game):
    game.do(UP, henchmen.Hire(name="Hob"), henchmen.Hire(name="Wat"), DOWN).do(add("Crowbar", to=game.id("Hob")))
    assert game.dice("loyalty", 8).do(henchmen.CheckLoyalty(who=game.id("Wat"))).last.title == "Wat refuses"
    game.dice("Hob’s loyalty", 8).dice("Wat’s loyalty", 7).do(SetDead(who=game.id("Odo"), dead=True), UP)
    assert ([one.name for one in henchmen.henchmen(game.campaign)], in_the_store(game)) == (["Wat"], ["Crowbar"])
    assert spending.coin_in_all(game.campaign) == 1600 - 200 - 20


def test_every_career_has_gear_and_brings_it_once(game):
    careers = game.campaign.one(Careers)
    assert {name for name, gear in careers.gear.items() if gear} == set(careers.cells.values())
    roll = RollCareer(who=game.id("Odo"))
    odo = game.scores("Odo", Strength=13, Dexterity=9, Constitution=10).do(roll, roll).who("Odo")
    assert (odo.career, odo.items, odo.weapon, odo.shield) == ("Soldier", ("Spear", "Shield"), "1d6", True)
    game.scores("Ilse", Strength=15, Dexterity=7, Constitution=10).do(RollCareer(who=game.id("Ilse")))
    assert [item.name for item in kit.items_that_count(game.campaign, "tools")] == ["Lock picks"]


def test_the_lowest_rolls_of_hit_points_and_money_bring_the_best_things(game):
    game.rule("downtime", rolled_start=True, career_gear=False).dice("hit points", 1).dice("money", 6)
    odo = game.do(RollCareer(who=game.id("Odo"))).who("Odo")
    assert (odo.max_hp, odo.coin, odo.items, odo.armour) == (1, 60, ("Chain armour", "Pack of greasy cards"), "chain")
    peasant = game.do(RollUpFunnel(count=1, hit_points="9")).characters[-1]
    assert (peasant.max_hp, peasant.items[0]) == (9, "Thick woollen hat")


def test_bringing_up_to_date_brings_the_careers_gear(game):
    assert bringing_up_to_date(game.campaign).career_gear == game.campaign.one(Careers).gear


def test_town3_a_threshold_is_announced_once_and_the_level_is_taken_in_town(game):
    def announced():
        return [title for title in game.titles if "has the XP" in title]

    game.edit("Odo", xp=1999, max_hp=8, hp=5)
    assert (announced(), advancement.due_a_level(game.campaign)) == ([], [])
    game.edit("Odo", xp=2000).edit("Odo", xp=3999).do(AN_HOUR)
    assert announced() == ["Odo has the XP for level 2"]
    with pytest.raises(Refusal, match="taken in town"):
        game.do(advancement.TakeLevel())
    odo = game.dice("new hit points", 6).do(UP, advancement.TakeLevel()).who("Odo")
    assert (odo.level, odo.hp, odo.max_hp, advancement.due_a_level(game.campaign)) == (2, 11, 14, [])
    game.edit("Odo", xp=4000).rule("downtime", second_level_xp_by_class={"Thief": 1200})
    game.edit("Ilse", character_class="thief", xp=2400)
    assert announced()[1:] == ["Odo has the XP for level 3", "Ilse has the XP for level 3"]


def test_training_takes_coin_and_days_in_town_and_then_counts_as_kit(game):
    def has_training():
        lock = game.campaign.rules.complications.named("Small trap or lock")
        return "training" in kit.kit_at_hand(game.campaign, lock, [game.who("Odo")])[odo]

    odo = game.id("Odo")
    course = advancement.BeginTraining(course="Locks and traps", who=odo)
    game.edit("Odo", coin=500).do(UP, course)
    assert (game.who("Odo").coin, game.campaign.party.purse) == (0, 1300)
    game.do(days.PassDays(days=26), DOWN).through(Wait(minutes=DAY), UP)
    assert (game.who("Odo").study.days_left, has_training()) == (2, False)
    game.do(descent.SetGoing(who=odo, goes=False), DOWN).through(Wait(minutes=2 * DAY), UP)
    assert (game.who("Odo").study, has_training()) == (None, True)
    with pytest.raises(Refusal, match="nothing to learn"):
        game.do(course)


def test_what_is_shipped_for_town_names_real_kit_and_armour(game):
    rules = game.campaign.rules
    pieces = {piece for kind in rules.complications.kinds for piece in kind.kit}
    assert {course.counts_as for course in rules.downtime.courses} <= pieces
    assert {one.armour for one in rules.downtime.arms} <= {"", *rules.travel.armour}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_holding_changes_the_rules_once(new_game, ruleset):
    game = new_game("A", full=True, ruleset=ruleset, scripted=False).do(UP, *supplies(50_000, 24))
    on_sale, hexes = holdings.holdings(game.campaign), len(game.campaign.hexes(1))
    assert len(on_sale) >= 8
    for holding in on_sale:
        changes = [one for choice in holding.choices for one in choice.outcomes if isinstance(one, RuleOutcome)]
        before = [reduce(getattr, one.option.split("."), game.campaign.rules) + one.by for one in changes]
        game.do(holdings.BuyHolding(name=holding.name))
        assert [reduce(getattr, one.option.split("."), game.campaign.rules) for one in changes] == before != []
        with pytest.raises(Refusal, match="already has"):
            game.do(holdings.BuyHolding(name=holding.name))
    oil = next(ware for ware in shop.wares(game.campaign) if ware.supply in ("lumens", "flasks"))
    assert (oil.price in (15, 10), days.upkeep_a_day(game.campaign)) == (True, 25 - 15)
    assert len(game.campaign.hexes(1)) >= hexes + 6
    assert game.campaign.party.purse == 50_000 - sum(one.price for one in on_sale)


def test_a_holding_that_would_change_nothing_is_not_for_sale(game):
    before = {one.name for one in holdings.holdings(game.campaign)}
    game.track(light="ignored").rule("load", in_use=False)
    gone = before - {one.name for one in holdings.holdings(game.campaign)}
    assert gone == {"Oil contract", "Chandlery", "Strongbox maker", "Assay office"}


def test_a_holding_that_is_renamed_is_still_held(game):
    game.do(UP, *supplies(3_000), holdings.BuyHolding(name="Town house"))
    renamed = [
        one.stored_fields() | {"name": one.name.replace("Town house", "Tower")}
        for one in holdings.holdings(game.campaign)
    ]
    assert game.rule("downtime", holdings=renamed).campaign.party.holdings == ("Tower",)


def test_upkeep_goes_by_level_and_a_beginner_pays_as_much_as_the_first(game):
    game.edit_all(level=1).edit("Odo", level=3).edit("Maud", level=0)
    assert days.upkeep_a_day(game.campaign) == 25 * (1 + 1 + 3 + 1)
    assert days.upkeep_a_day(game.rule("downtime", upkeep_by_level=False).campaign) == 25 * 4
