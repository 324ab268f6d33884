"""Coming up and going down under the full rules: who goes, what it costs, what is brought up, and heirs."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.party import Expedition, Light
from referee_screen.model.reference import to_town
from referee_screen.model.things.item import Item
from referee_screen.players.projection import player_view
from referee_screen.players.recap import last_time
from referee_screen.rules.indoors import looting
from referee_screen.rules.items import caches, carrying, sharing, stowing, treasure
from referee_screen.rules.party import load
from referee_screen.rules.party.characters import Retire, Ride, SetDead
from referee_screen.rules.supplies import hunger, meals
from referee_screen.rules.town import days, descent, henchmen, inheritance, shop, spending, town
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import DAY, N, S
from tests.support.things import add, into_a_vault, named, supplies

UP, DOWN, AN_HOUR = town.GoToTown(), town.GoDown(), Wait(minutes=60)


@pytest.fixture
def game(full_game):
    return full_game.die_off()


def stays(game, name):
    return descent.SetGoing(who=game.id(name), goes=False)


def dies(game, *names):
    return [SetDead(who=game.id(name), dead=True) for name in names]


def last_expedition(game):
    return game.campaign.all(Expedition)[-1]


def test_town1_a_new_party_that_shops_and_then_goes_down_is_on_expedition_1(game):
    game.rule("town", toll=True, shifting_city=True).track(food="restocked")
    game.do(UP, shop.Buy(ware="Crowbar"), days.PassDays(days=1), DOWN)
    assert [(one.id, one.began) for one in game.campaign.all(Expedition)] == [(1, game.campaign.clock.now)]
    assert not {"Expedition 1 is over", "The city has shifted"} & set(game.titles)
    assert spending.coin_in_all(game.campaign) == 1600 - 20 - 4 * 25
    assert "Expedition 1 is over" in game.do(AN_HOUR, UP).titles


def test_town2_one_of_five_stays_and_neither_eats_nor_shares(new_game):
    game = new_game("A", "B", "C", "D", "E", full=True).die_off()
    game.do(UP, stays(game, "A"), DOWN)
    assert meals.meal_price(game.campaign) == 1200
    assert [one.name for one in player_view(game.campaign).party] == ["B", "C", "D", "E"]
    game.do(treasure.GainTreasure(coin=1000), UP, descent.SetGoing(who=game.id("A"), goes=True), henchmen.Hire())
    game.do(sharing.ShareTreasure(coin=1000))
    assert [(one.coin, one.xp) for one in game.characters] == [(0, 0), *[(250, 250)] * 4, (0, 0)]


def test_whoever_stays_gives_up_light_and_mount_risks_nothing_and_rests(game):
    game.edit("Brakka", hp=1).do(UP, henchmen.Hire(animal="mule"), henchmen.Hire(animal="pony"))
    game.do(Ride(who=game.id("Brakka"), mount=game.id("Mule")), Ride(who=game.id("Odo"), mount=game.id("Pony")))
    game.do(stays(game, "Brakka"), stays(game, "Pony"), shop.Buy(ware="Winter clothes"), DOWN)
    assert [one.bearer for one in game.campaign.all(Light)] == [game.id("Ilse")]
    assert (game.who("Brakka").mount, game.who("Odo").mount, game.who("Ilse").items) == (
        None,
        None,
        ("Winter clothes",),
    )
    game.through(hunger.SetHunger(stage=2), Wait(minutes=DAY), UP)
    assert (game.who("Brakka").hp, game.who("Brakka").exhaustion, game.who("Ilse").exhaustion) == (3, 0, 3)


def test_somebody_must_go_and_switching_downtime_off_strands_nobody(game):
    game.do(UP, *(stays(game, one.name) for one in game.characters))
    with pytest.raises(Refusal, match="Nobody is ticked"):
        game.do(DOWN)
    game.do(town.GoDown(anyway=True), *(stays(game, name) for name in ("Brakka", "Ilse", "Odo")))
    with pytest.raises(Refusal, match="Maud is the only one below"):
        game.do(stays(game, "Maud"))
    assert len(game.rule("downtime", in_use=False).do(UP, DOWN).campaign.living) == 4


@pytest.mark.parametrize(
    ("stage", "price", "purse", "buys", "ends_as", "left"),
    [
        (2, 4000, 3999, True, "Dying", 3999),
        (2, 4000, 4000, True, "Hungry", 0),
        (2, 4000, 4000, False, "Dying", 4000),
        (1, 2400, 2400, True, "Hungry", 0),
    ],
)
def test_food2_going_down_afresh_costs_the_stages_price(game, stage, price, purse, buys, ends_as, left):
    game.do(AN_HOUR, hunger.SetHunger(stage=stage), *supplies(purse), UP, descent.SetBuysProvisions(buys=buys))
    plan = descent.preview(game.campaign)
    assert (plan.provisions, plan.is_provisioned) == (price, ends_as == "Hungry")
    game.do(DOWN)
    assert (hunger.stage_now(game.campaign).name, spending.coin_in_all(game.campaign)) == (ends_as, left)
    assert (game.campaign.hunger.minutes == 0, game.campaign.party.buys_provisions) == (ends_as == "Hungry", True)


def test_food2_a_party_that_is_only_hungry_pays_100_a_head_and_the_toll_comes_after(game):
    game.do(UP, descent.SetCoinToTake(coin=100), DOWN, AN_HOUR).rule("town", toll=True)
    game.do(UP, carrying.PutDown(supply="purse", amount=1500), stays(game, "Odo"))
    game.do(descent.SetBuysProvisions(buys=True), DOWN)
    assert "The toll takes 1,300 sp" in game.titles
    assert (game.campaign.hunger.minutes, spending.coin_in_all(game.campaign)) == (0, 0)


def test_load3_a_drum_sold_in_town_is_300_sp_to_share(game):
    game.do(add("Drum", 3, value="300"), add("Ring", 0, value="50"), UP)
    assert (game.campaign.party.purse, game.campaign.party.haul) == (1600, 0)
    game.do(shop.KeepTreasure(item=named(game.campaign, "Ring").id), shop.SellTreasure())
    assert (game.campaign.party.purse, game.campaign.party.haul, game.last.text) == (1900, 300, "Drum.")
    assert [one.xp for one in game.do(sharing.ShareTreasure(coin=300)).characters] == [75] * 4
    with pytest.raises(Refusal, match="no treasure to sell"):
        game.do(DOWN, AN_HOUR, UP, shop.SellTreasure())
    assert ([one.name for one in game.campaign.all(Item)], last_expedition(game).brought_up) == (["Ring"], 0)


def test_load4_the_report_says_what_was_brought_up_and_where_the_rest_lies(game):
    game.go(N).do(treasure.GainTreasure(coin=12_000), carrying.PutDown(supply="purse", amount=12_000))
    where = f"12,000 sp, in {game.campaign.here.title} (5049)"
    game.go(S).do(treasure.GainTreasure(coin=9_000), add("Ring", 0, value="315"), UP)
    assert f"Treasure: 21,315 sp found, 9,315 sp brought up. Left below: {where}." in game.last.text
    shown = player_view(game.campaign).town
    assert (("9,315", "sp brought up") in shown.report, shown.left_below) == (True, (where,))
    assert last_time(game.journal, town.caches_below(game.campaign))[-1].endswith(
        f"You have cached {where.replace(', in', ' in').replace(' The ', ' the ')}."
    )


def test_the_recap_names_the_richest_finds(game):
    game.do(*into_a_vault(treasure="A silver drum worth 950 sp"), looting.Loot(room=1))
    game.do(*(treasure.GainTreasure(coin=coin) for coin in (40, 900, 7, 1200)), *dies(game, "Odo"))
    assert last_time(game.journal)[-3:-1] == [
        "You carried off a silver drum and 2,147 sp.",
        "Odo died in the Assayers’ Strongroom.",
    ]


def test_load5_nothing_of_a_lost_party_reaches_town_and_the_next_can_find_it(game):
    game.do(*supplies(10_600, 24, 6), add("Crowbar", to=game.id("Odo"))).go(N).do(hunger.SetHunger(stage=1))
    game.edit("Odo", coin=40, armour="chain").do(*dies(game, "Brakka", "Ilse", "Odo", "Maud"), UP)
    party, (heap,) = game.campaign.party, caches.pinned_caches(game.campaign)
    assert (last_expedition(game).brought_up, heap.worth, party.purse, party.haul) == (0, 10_600, 1600, 0)
    assert game.last.text == "It is given 1,600 sp, 24 lumens and 6 torches."
    with pytest.raises(Refusal, match="Nobody is left to go down"):
        game.do(DOWN)
    tam = game.do(inheritance.TakeHeir(of=game.id("Odo"), name="Tam")).who("Tam")
    assert (tam.coin, tam.items, tam.armour, game.campaign.all(Light)[0].bearer) == (40, (), "", tam.id)
    game.do(henchmen.Hire(animal="mule"), DOWN).go(N)
    assert hunger.stage_now(game.campaign).name == "Hungry"
    game.do(carrying.TakeThings(overload=True)).go(S).do(UP)
    assert (game.campaign.party.purse, game.who("Tam").items) == (10_600 + 1600 - 300, ("Crowbar",))


def test_if_all_who_went_die_those_who_stayed_carry_on_with_the_coin_in_town(game):
    game.do(*supplies(9000), UP, stays(game, "Maud"), DOWN, *dies(game, "Brakka", "Ilse", "Odo"))
    assert game.campaign.is_wiped_out
    game.do(UP)
    assert (game.campaign.party.purse, game.lumens) == (9000 - 1800, 24)
    assert game.campaign.all(Light)[0].bearer == game.id("Maud")


def test_coin_left_in_town_weighs_nothing_and_its_haul_is_neither_lost_nor_counted_twice(game):
    game.do(treasure.GainTreasure(coin=9000), UP)
    assert descent.preview(game.campaign).coin_taken == 2400
    game.do(descent.SetCoinToTake(coin=5000), DOWN)
    (heap,) = stowing.items_at(game.campaign, to_town())
    assert (heap.amount, load.load_of(game.campaign).supplies["purse"]) == (5600, 10)
    game.do(treasure.GainTreasure(coin=100)).rule("load", in_use=False).rule("load", in_use=True).do(UP)
    party = game.campaign.party
    assert (party.purse, party.haul, party.coin_to_take, last_expedition(game).brought_up) == (10_700, 9100, None, 100)
    game.do(DOWN, AN_HOUR).rule("load", in_use=False).do(UP)
    assert (game.campaign.party.purse, game.campaign.party.haul) == (10_700, 9100)


def test_more_coin_than_can_be_lifted_is_not_taken_down_unawares(game):
    game.do(UP, *supplies(90_000), descent.SetCoinToTake(coin=90_000))
    with pytest.raises(Refusal, match="more than the party can lift"):
        game.do(DOWN)


def test_treasure_that_is_spent_before_it_is_shared_still_gives_its_xp(game):
    game.do(*supplies(100), treasure.GainTreasure(coin=1000), UP, henchmen.Hire(animal="mule"))
    assert ([one.xp for one in game.campaign.people], game.campaign.party.haul) == ([50] * 4, 800)
    assert game.engine.undo_name == "buy a mule"


@pytest.mark.parametrize("way", ["retires", "everything", "brought back", "left"])
def test_an_heir_gets_the_very_items_that_reach_town(game, way):
    odo = game.id("Odo")
    game.rule("load", heirs_inherit_everything=way == "everything")
    game.do(UP, shop.BuyArms(name="Sword", who=odo), DOWN, add("Drum", 3, to=odo, value="300"), AN_HOUR)
    before = [(one.id, one.value) for one in game.campaign.all(Item)]
    game.do(Retire(who=odo) if way == "retires" else SetDead(who=odo, dead=True))
    if way == "brought back":
        game.do(carrying.TakeThings())
    tam = game.do(UP, inheritance.TakeHeir(of=odo, name="Tam")).who("Tam")
    inherited = {"left": (), "brought back": ("Sword",)}.get(way, ("Sword", "Drum"))  # loot is the party's
    assert (tam.items, tam.weapon) == (inherited, "1d8" if inherited else "")
    assert [(one.id, one.value) for one in game.campaign.all(Item)] == before


def test_under_the_first_rules_town_is_as_it_was(new_game):
    game = new_game("A", "B").do(UP, henchmen.Hire(name="Hob"), days.PassDays(days=3), DOWN)
    game.do(hunger.SetHunger(stage=2)).edit("A", xp=5000).do(UP, DOWN)
    assert (game.campaign.party.purse, game.campaign.hunger.minutes, last_expedition(game).id) == (700, 0, 3)
    assert not any("level" in title for title in game.titles)
    assert (shop.arms_for_sale(game.campaign), game.who("Hob").wages_owed) == ((), 0)
