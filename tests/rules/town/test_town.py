import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.party import Role
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.items import sharing, treasure
from referee_screen.rules.party import speeds
from referee_screen.rules.party.characters import Ride, SetDead
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.referee import sessions
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.supplies import hunger
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.town import days, henchmen, inheritance, shop, spending, town
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import DAY, N, S

UP, DOWN = town.GoToTown(), town.GoDown()


def test_time3_thirty_days_in_town_roll_nothing_burn_nothing_and_starve_nobody(game):
    game.do(UP, days.PassDays(days=30))
    assert (game.elapsed, game.hazard_rolls, game.lumens, game.exhaustion) == (30 * DAY, [], 24, [0] * 4)
    assert (hunger.stage_now(game.campaign).name, game.campaign.hunger.minutes) == ("Hungry", 0)


def test_res2_the_toll_takes_all_coin_and_the_journal_says_why(game):
    game.rule("town", toll=True).do(UP, SetSupply(supply="purse", value=100)).edit("Odo", coin=37).do(DOWN)
    assert spending.coin_in_all(game.campaign) == 0
    assert "The toll takes 137 sp. All unspent coin is lost on going down again." in game.player_text


def test_going_back_needs_the_borehole_and_writes_the_report(game):
    game.go(N, N).do(treasure.GainTreasure(coin=250), SetDead(who=game.id("Odo"), dead=True))
    with pytest.raises(Refusal, match="by the borehole"):
        game.do(UP)
    game.go(S, S).do(UP)
    assert game.last.text == "3 h below, and 1 hex explored. Light spent: 3 lumens. Treasure: 250 sp. The dead: Odo."
    game.do(hunger.SetHunger(stage=1), DOWN)
    assert (game.campaign.hunger.minutes, "Expedition 2 begins" in game.titles) == (0, True)


def test_days_in_town_heal_and_let_effects_wear_off(game):
    game.edit("Odo", max_hp=9, hp=1, exhaustion=3).do(ApplyToGroup(who=(game.id("Odo"),), deed=Deed.FATIGUE, amount=1))
    game.do(StartTimer(name="Bless", count=6, unit=Unit.BURNS, is_effect=True), UP)
    assert days.days_to_recover(game.campaign) == 4
    odo = game.do(days.PassDays(days=2)).who("Odo")
    assert (odo.hp, odo.exhaustion, odo.fatigue, game.campaign.all(Timer)) == (5, 1, (), [])
    with pytest.raises(Refusal, match="not rolled in town"):
        game.do(RollHazard())


def test_shopping_and_hiring_come_out_of_the_purse(game):
    with pytest.raises(Refusal, match="not in town"):
        game.do(shop.Buy(ware="Crowbar"))
    game.do(UP, shop.Buy(ware="Lamp oil, 6 lumens", count=2), shop.Buy(ware="Crowbar", who=game.id("Maud")))
    game.do(henchmen.Hire(), henchmen.Hire(animal="horse"))
    assert (game.lumens, game.who("Maud").items, game.campaign.party.purse) == (36, ("Crowbar",), 1600 - 930)
    assert [one.role for one in game.characters[4:]] == [Role.HENCHMAN, Role.ANIMAL]
    with pytest.raises(Refusal, match="80 sp short"):
        game.do(henchmen.Hire(animal="horse"))


def test_a_rider_goes_at_the_speed_of_the_mount(game):
    game.edit("Odo", ancestry="halfling").do(UP, henchmen.Hire(animal="pony"))
    assert speeds.points_a_day(game.do(Ride(who=game.id("Odo"), mount=game.id("Pony"))).campaign) == 30
    assert speeds.points_a_day(game.do(SetDead(who=game.id("Pony"), dead=True)).campaign) == 20


def test_an_heir_inherits_coin_and_gear_once(game):
    heir = inheritance.TakeHeir(of=game.id("Odo"), name="Tam")
    game.edit("Odo", coin=40, items=["rope"], armour="leather").do(SetDead(who=game.id("Odo"), dead=True), UP, heir)
    tam, odo = game.who("Tam"), game.who("Odo")
    assert (tam.coin, tam.items, tam.armour, odo.coin, odo.items) == (40, ("rope",), "leather", 0, ())
    with pytest.raises(Refusal, match="already has an heir"):
        game.do(heir)


def test_treasure_is_shared_as_coin_and_xp_with_half_for_a_henchman(game):
    game.edit("Maud", role="henchman").do(treasure.GainTreasure(coin=701), sharing.ShareTreasure(coin=701))
    assert [(one.coin, one.xp) for one in game.characters] == [(200, 200)] * 3 + [(100, 100)]
    assert (game.campaign.party.purse, game.do(sharing.PoolCoin()).campaign.party.purse) == (1601, 2301)


def test_the_shifting_city_rolls_anew_all_but_what_is_locked(new_game):
    game = new_game(scripted=False, radius=2, roll_ahead=True).rule("town", shifting_city=True)
    before, kept = {hex_.place: hex_.name for hex_ in game.campaign.hexes(1)}, Place(0, -1)
    game.do(EditHexes(level=1, places=(kept,), changes={"locked": True}), UP, DOWN)
    assert {hex_.place for hex_ in game.campaign.hexes(1)} == {CENTRE, kept}
    ring = [CENTRE.beyond(N.turned(sixths)) for sixths in range(6)]
    same = [one for one in ring if game.do(PutParty(level=1, place=one)).campaign.here.name == before[one]]
    assert same == [kept]


def test_play_begins_the_next_game_session_and_a_waiting_question_does_not_stop_one_ending(game):
    game.do(sessions.EndSession(), TakeTurns(), RollHazard(face=2), sessions.EndSession(), sessions.BeginSession())
    assert (sessions.latest_session(game.campaign).id, bool(game.campaign.question)) == (3, True)


def test_days_in_town_heal_even_if_the_stay_is_cut_short(new_game):
    game = new_game("A").edit("A", exhaustion=4).do(UP, StartTimer(name="Rent", count=60, unit=Unit.HOURS))
    assert (game.do(days.PassDays(days=14), DOWN).elapsed, game.exhaustion) == (60 * 60, [2])


def test_somebody_brought_back_is_not_among_the_dead(new_game):
    game = new_game("A", "B")
    game.do(*(SetDead(who=game.id("A"), dead=dead) for dead in (True, False)), UP)
    assert game.last.text.endswith("Nobody died.")
