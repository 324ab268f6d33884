import pytest

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import day_of, time_of
from referee_screen.model.clock import Timer, Unit
from referee_screen.rules.party import speeds
from referee_screen.rules.referee.rulings import GiveOrders, SetClock, SetPointsLeft
from referee_screen.rules.supplies import light
from referee_screen.rules.supplies.timers import EditTimer, EndTimer, StartTimer
from referee_screen.rules.time.activities import DropActivity, ResumeActivity
from referee_screen.rules.time.camp import MakeCamp, RestADay
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.game import DAY, HOUR, N


@pytest.mark.parametrize("acts", [[TakeTurns()] * 3, [TakeTurns(turns=3)]], ids=["one by one", "at once"])
def test_time1_three_turns_roll_once_as_the_second_ends(game, acts):
    assert (day_of(game.start), time_of(game.start)) == (1, "08:00")
    game.do(*acts)
    assert time_of(game.campaign.clock.now) == "08:30"
    assert game.hazard_rolls == [20]


def test_time2_a_timer_stops_a_wait_with_the_rest_to_resume(game):
    game.do(StartTimer(name="Patrol", count=3), Wait(minutes=HOUR))
    assert (game.elapsed, game.campaign.agenda.activity.left) == (30, 30)
    assert game.last.title == "Time is up: Patrol"
    game.do(ResumeActivity())
    assert (game.elapsed, game.campaign.agenda.activity) == (60, None)


def test_what_is_left_can_be_dropped(game):
    game.do(StartTimer(name="Patrol", count=3), Wait(minutes=HOUR), DropActivity())
    assert (game.elapsed, game.campaign.agenda.activity) == (30, None)
    with pytest.raises(Refusal, match="Nothing is under way"):
        game.do(ResumeActivity())


def test_a_repeating_timer_stops_time_each_time(game):
    game.do(StartTimer(name="Bell", count=2, unit=Unit.HOURS, repeats=True), Wait(minutes=5 * HOUR))
    assert game.elapsed == 2 * HOUR
    assert game.do(ResumeActivity()).elapsed == 4 * HOUR
    assert game.do(ResumeActivity()).elapsed == 5 * HOUR


def test_an_effect_ticks_on_burn_steps_and_ends_without_stopping_time(game):
    game.do(StartTimer(name="Bless", count=3, unit=Unit.BURNS, is_effect=True, on=game.who("Ilse").id))
    game.hazards(3).do(TakeTurns(turns=2))
    assert [timer.left for timer in game.campaign.all(Timer)] == [2]
    game.do(Wait(minutes=4 * HOUR))
    assert game.elapsed == 20 + 4 * HOUR
    assert [entry.minute - game.start for entry in game.journal if entry.title == "Bless on Ilse ends"] == [140]


def test_a_timer_can_be_changed_and_ended(game):
    (timer,) = game.do(StartTimer(name="Patrol", count=3)).campaign.all(Timer)
    game.do(EditTimer(timer=timer.id, count=5), Wait(minutes=HOUR))
    assert game.elapsed == 50
    (timer,) = game.do(StartTimer(name="Flood", count=1)).campaign.all(Timer)
    assert game.do(EndTimer(timer=timer.id), Wait(minutes=HOUR)).elapsed == 110


def test_waiting_rolls_for_each_full_hour_and_the_remainder_carries_over(game):
    game.do(Wait(minutes=90), Wait(minutes=30))
    assert game.hazard_rolls == [60, 120]
    assert game.lumens == 22


def test_burn_and_weariness_are_quiet_while_waiting(game):
    game.hazards(3, 4, 2).do(Wait(minutes=3 * HOUR))
    assert (game.lumens, game.exhaustion, game.campaign.question) == (21, [0] * 4, None)


def test_the_turn_cadence_can_be_kept_at_hour_scale(game):
    game.rule("time", hour_scale="turns").hazards(3, 5, 4).do(Wait(minutes=HOUR))
    assert (game.hazard_rolls, game.lumens) == ([20, 40, 60], 22)


def test_the_die_can_be_left_out_at_hour_scale(game):
    game.rule("time", hour_scale="never").do(Wait(minutes=3 * HOUR))
    assert (game.hazard_rolls, game.lumens) == ([], 21)


def test_camp_is_eight_hours_one_roll_and_no_oil(game):
    game.edit_all(exhaustion=2).do(SetPointsLeft(points=0), StartTimer(name="Ward", count=9, unit=Unit.BURNS))
    game.do(MakeCamp())
    assert (game.elapsed, len(game.hazard_rolls), game.lumens) == (8 * HOUR, 1, 24)
    assert speeds.points_left(game.campaign) == 30
    assert game.exhaustion == [1] * 4
    assert [timer.left for timer in game.campaign.all(Timer)] == [1]
    assert len(light.lit_lights(game.campaign)) == 1


@pytest.mark.parametrize("face", [2, 3, 4])
def test_only_encounter_sign_and_local_effect_count_in_camp(game, face):
    game.hazards(face).do(MakeCamp())
    assert (game.elapsed, game.lumens, game.campaign.hazard.outcome) == (8 * HOUR, 24, "quiet")


def test_a_light_kept_in_camp_burns_by_the_hour(game):
    assert game.do(GiveOrders(light_in_camp=True), MakeCamp()).lumens == 16


def test_camp_removes_exhaustion_once_in_24_hours(game):
    game.edit_all(exhaustion=3).do(MakeCamp(), MakeCamp(), MakeCamp())
    assert game.exhaustion == [2] * 4
    assert game.do(MakeCamp()).exhaustion == [1] * 4


def test_an_encounter_wakes_the_camp_in_the_dark_and_it_can_go_on_after_a_turn(game):
    game.do(SetPointsLeft(points=0)).hazards(1).do(MakeCamp())
    assert (game.elapsed, light.lit_lights(game.campaign)) == (4 * HOUR, [])
    game.do(TakeTurns(), MakeCamp())
    assert (game.elapsed, speeds.points_left(game.campaign)) == (8 * HOUR + 10, 30)


def test_a_camp_that_is_left_restores_nothing_but_the_light(game):
    game.do(SetPointsLeft(points=0)).hazards(1).do(MakeCamp()).go(N)
    assert (speeds.points_left(game.campaign), len(light.lit_lights(game.campaign))) == (0, 1)


def test_a_day_of_rest_is_three_camps_and_one_undo(game):
    game.do(RestADay())
    assert (game.elapsed, game.hazard_rolls) == (DAY, [4 * HOUR, 12 * HOUR, 20 * HOUR])
    game.engine.undo()
    assert game.elapsed == 0


def test_setting_the_clock_burns_nothing(game):
    game.do(SetClock(minute=5 * DAY))
    assert (game.campaign.clock.now, game.lumens, game.campaign.hunger.minutes) == (5 * DAY, 24, 0)


@pytest.mark.parametrize(
    "action",
    [
        Wait(minutes=0),
        Wait(minutes=10**9),
        TakeTurns(turns=-1),
        StartTimer(name=" ", count=1),
        StartTimer(name="x", count=0),
        SetClock(minute=-1),
    ],
)
def test_absurd_times_are_refused(game, action):
    with pytest.raises(Refusal):
        game.do(action)
    assert game.elapsed == 0


def test_a_countdown_can_be_rolled(game):
    game.dice("How long", 7).do(StartTimer(name="Venom", count="2d6"), Wait(minutes=3 * HOUR))
    assert game.elapsed == 70
