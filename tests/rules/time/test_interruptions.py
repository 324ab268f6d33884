"""What happens when one activity is interrupted by another."""

import pytest

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import ActivityKind, WhenWeary
from referee_screen.model.encounters.encounter import Spoils
from referee_screen.model.party import Light
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.combat import EditFoe, EndEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.referee.rulings import GiveOrders, SetPointsLeft
from referee_screen.rules.supplies import hunger, light
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.time.activities import DROPPED_BY_BEGINNING, ResumeActivity
from referee_screen.rules.time.camp import MakeCamp, RestADay
from referee_screen.rules.travel import costs, departure
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from referee_screen.rules.world.sides import SetSide
from tests.support.game import HOUR, N, S

FIRST, SECOND = Place(0, -1), Place(0, -2)


@pytest.mark.parametrize("back_to_sleep", [ResumeActivity(), RestADay()])
def test_a_lantern_lit_for_a_fight_in_camp_is_put_out_again(game, back_to_sleep):
    game.hazards(1).do(RestADay(), light.SetLit(light=game.campaign.all(Light)[0].id, lit=True), back_to_sleep)
    assert (game.elapsed, game.lumens, len(light.lit_lights(game.campaign))) == (24 * HOUR, 24, 1)


def test_several_turns_outlive_the_turn_of_a_fight(game):
    game.hazards(1).do(TakeTurns(turns=6), TakeTurns(), ResumeActivity())
    assert game.elapsed == 70


def test_a_journey_outlives_a_broken_camp_at_the_price_shown(game):
    game.go(N).hazards(1, 1).go(N).do(MakeCamp())
    assert costs.travel_cost(game.campaign, N).words == "5 points, 1 h, 1 lumen"
    game.go(N)
    assert (game.elapsed, game.lumens, game.campaign.party.place) == (6 * HOUR, 22, SECOND)
    assert game.campaign.agenda.activities == ()


def test_an_interrupted_descent_shows_what_is_left_of_it(game):
    game.do(StartTimer(name="Rope frays", count=3), departure.ChangeLevel(level=2))
    assert costs.travel_cost(game.campaign, None, 2).price.minutes == 30


def test_starving_by_a_spoiled_rest_stops_what_spoiled_it(game):
    game.do(hunger.SetHunger(stage=0, hours_left=2)).hazards(1).do(RestADay(), Wait(minutes=10 * HOUR))
    assert (hunger.stage_now(game.campaign).name, game.elapsed, game.campaign.agenda.activity.left) == (
        "Starving",
        4 * HOUR,
        10 * HOUR,
    )


def test_a_standing_order_does_not_rest_past_a_timer(game):
    game.do(GiveOrders(when_weary=WhenWeary.REST), StartTimer(name="Fuse", count=2)).hazards(2).do(TakeTurns(turns=2))
    assert game.elapsed == 20
    assert (game.do(ResumeActivity()).elapsed, game.campaign.agenda.activities) == (30, ())


@pytest.mark.parametrize("hours_left", [24, 23])
def test_a_day_of_rest_begun_starving_costs_an_exhaustion_even_if_it_ends_dying(game, hours_left):
    assert game.through(hunger.SetHunger(stage=1, hours_left=hours_left), RestADay()).exhaustion == [1] * 4


def test_a_party_killed_by_a_forced_march_reveals_nothing(game):
    game.edit_all(exhaustion=5).go(N).do(SetPointsLeft(points=0)).dice("Constitution check", *[20] * 4).go(N)
    assert (game.campaign.living, game.campaign.hex(1, SECOND)) == ([], None)


def test_a_way_shut_during_the_journey_is_not_walked_through(game):
    game.go(N).hazards(1).go(N).do(SetSide(level=1, place=FIRST, direction=N, side=Side.BLOCKED), ResumeActivity())
    assert (game.campaign.party.place, "is blocked" in game.last.text) == (FIRST, True)
    game.do(departure.Move(direction=N, anyway=True))
    assert (game.campaign.party.place, game.elapsed) == (SECOND, 2 * HOUR)


def test_a_turn_of_rest_waits_for_the_end_of_the_fight(game):
    game.do(
        GiveOrders(when_weary=WhenWeary.REST),
        StartEncounter(name="Grue", stat_line="HD 1, ML 7"),
        NextGo(),
        RollHazard(face=2),
    )
    assert [game.elapsed, game.do(EndEncounter()).elapsed, game.do(ResumeActivity()).elapsed] == [0, 10, 20]


def test_the_slain_are_at_hand_until_the_party_leaves(game):
    game.do(StartEncounter(name="Grue", stat_line="HD 1, ML 7"), EditFoe(who=-1, changes={"hp": 0}), EndEncounter())
    assert game.through(Wait(minutes=10), MakeCamp()).campaign.get(Spoils)
    assert game.go(N).campaign.get(Spoils) is None


def test_the_halt_at_halfway_keeps_turning_back_free(game):
    game.die_off().rule("travel", halt_halfway=True).go(N).do(SetPointsLeft(points=20)).go(N)
    assert (game.elapsed, costs.travel_cost(game.campaign, S).turns_back) == (2 * HOUR + 10, True)


def test_every_kind_of_activity_says_what_it_drops():
    assert set(DROPPED_BY_BEGINNING) == set(ActivityKind)
