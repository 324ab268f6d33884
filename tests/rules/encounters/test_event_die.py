"""The hazard die under the two rulesets that are not the default, and its averages over many rolls."""

from fractions import Fraction
from itertools import product

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.activity import Task
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.party import Light
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors import tasks
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.supplies import light, meals
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.game import DAY, HOUR, PUSH_ON, REST, N

WEARY, EXPIRE, DEPLETE = (RollHazard(face=face) for face in (2, 3, 4))
DOOR = Task(name="Force a door")
BLESS = StartTimer(name="Bless", count=2, unit=Unit.BURNS, is_effect=True)


@pytest.fixture
def event(new_game):
    return new_game("A", "B", "C", ruleset="event-die")


@pytest.fixture
def classic(new_game):
    return new_game("A", "B", ruleset="classic")


def until_the_count_starts_again(game):
    """The lumens and minutes to expect, over every run of faces."""
    lumens = minutes = Fraction()
    for face in range(1, 7):
        oil, then = game.lumens, game.elapsed
        choices = [PUSH_ON] if face == 2 else []
        game.hazards(face).dice("weary", *choices).do(TakeTurns(turns=2))
        more = until_the_count_starts_again(game) if game.campaign.hazard.burns_in_a_row else (0, 0)
        lumens += Fraction(oil - game.lumens + more[0], 6)
        minutes += Fraction(game.elapsed - then + more[1], 6)
        game.engine.undo()
    return lumens, minutes


def test_haz4_the_die_burns_twelve_thirteenths_of_a_lumen_an_hour(game):
    lumens, minutes = until_the_count_starts_again(game)
    assert lumens / minutes * HOUR == Fraction(12, 13)


def test_evt1_who_rests_stays_fresh_and_who_never_does_is_exhausted(new_game):
    game = new_game("A", "B", ruleset="event-die").dice("weary", 0b01, 0b01).do(WEARY, TakeTurns(), WEARY)
    assert [game.campaign.rules.weariness.words(step) for step in game.exhaustion] == ["fresh", "exhausted"]


def test_one_who_rests_sits_out_a_turn_and_only_a_further_rest_steps_back(event):
    event.edit("A", exhaustion=1).dice("weary", 0b001).do(WEARY)
    with pytest.raises(Refusal, match="sitting out"):
        event.do(tasks.AssignTask(who=event.id("A"), task=DOOR))
    assert event.do(tasks.WorkOnTask(task=tasks.REST)).exhaustion == [1, 0, 0]
    assert event.do(tasks.WorkOnTask(task=tasks.REST)).exhaustion == [0, 0, 0]


def test_the_exhausted_are_not_asked_and_do_not_die(event):
    assert event.edit_all(exhaustion=2).do(WEARY).campaign.question is None
    assert (event.exhaustion, len(event.campaign.living)) == ([2, 2, 2], 3)


def test_on_the_march_the_party_halts_together(event):
    event.go(N).dice("Event die", 2).go(N)
    assert event.campaign.question.options == ("Rest a turn", "Push on")


def test_evt2_a_torch_goes_out_and_a_lantern_dims_first(event):
    def states():
        return {one.source: light.state_of(event.campaign, one) for one in event.campaign.all(Light)}

    event.do(light.LightTorch(), DEPLETE)
    assert states() == {"lantern": "dim"}
    event.do(DEPLETE)
    assert (states(), light.is_dark(event.campaign)) == ({"lantern": "dry"}, True)
    event.do(light.RefillLantern(light=event.campaign.all(Light)[0].id))
    assert (states(), event.campaign.party.flasks) == ({"lantern": "lit"}, 11)


def test_by_the_hour_a_lantern_is_refilled_without_stopping_until_the_flasks_are_gone(event):
    event.do(SetSupply(supply="flasks", value=2), Wait(minutes=DAY))
    assert (event.elapsed, light.is_dark(event.campaign)) == (6 * HOUR, True)


def opens(game, *faces):
    game.dice("task", *faces).do(tasks.WorkOnTask(task=DOOR))
    opened = "Force a door: success" in game.titles
    game.engine.undo()
    return opened


def test_evt3_any_four_or_more_of_a_pair_opens_the_door(event):
    assert (opens(event, 2, 4), opens(event, 3, 3)) == (True, False)
    chance = Fraction(sum(opens(event, *pair) for pair in product(range(1, 7), repeat=2)), 36)
    pair = DOOR.replace(who=[one.id for one in event.campaign.living[:2]])
    assert chance == tasks.chance_at(event.campaign, pair) == Fraction(3, 4)


def test_the_1974_game_has_three_on_a_task_each_at_two_in_six(event):
    with pytest.raises(Refusal, match="At most 2"):
        event.do(tasks.WorkOnTask(task=DOOR.replace(who=[one.id for one in event.characters])))
    event.rule("tasks", most_characters=3, succeeds_from=5)
    assert (opens(event, 4, 4, 4), opens(event, 1, 1, 5)) == (False, True)


@pytest.mark.parametrize(("first", "label"), [(False, "A’s task"), (True, "Event die")])
def test_the_die_can_be_rolled_before_the_tasks(event, first, label):
    assert event.rule("tasks", hazard_first=first).do(tasks.WorkOnTask(task=DOOR)).asked[0] == label
    assert not event.campaign.tasks.tasks


def test_effects_expire_at_once_and_repeats_can_be_ignored(event):
    assert not event.do(BLESS, EXPIRE).campaign.all(Timer)
    event.rule("hazard", ignore_repeats=True).do(DEPLETE, DEPLETE)
    assert (event.last.title, light.is_dark(event.campaign)) == ("Event 4: ignored", False)


def test_classic_rests_one_turn_in_six_or_takes_an_exhaustion(classic):
    classic.dice("without rest", REST, PUSH_ON).do(TakeTurns(turns=10))
    assert (classic.elapsed, classic.exhaustion) == (110, [1, 1])


def test_classic_lights_go_by_the_clock(classic):
    classic.rule("weariness", rest_every_turns=0).do(light.LightTorch(), TakeTurns(turns=5))
    assert len(light.lit_lights(classic.campaign)) == 2
    assert len(light.lit_lights(classic.do(TakeTurns()).campaign)) == 1
    assert classic.do(TakeTurns(turns=17)).campaign.party.flasks == 6
    assert classic.do(TakeTurns()).campaign.party.flasks == 5


def test_with_no_face_to_burn_them_effects_tick_each_hour_of_turns(classic):
    assert classic.rule("weariness", rest_every_turns=0).do(BLESS, TakeTurns(turns=11)).campaign.all(Timer)
    assert not classic.do(TakeTurns()).campaign.all(Timer)


def test_classic_eats_a_ration_each_a_day_or_takes_an_exhaustion(classic):
    classic.die_off().do(SetSupply(supply="rations", value=3)).through(Wait(minutes=2 * DAY))
    assert (classic.campaign.party.rations, classic.exhaustion) == (0, [0, 1])
    assert meals.meal_price(classic.campaign) == 20


def test_whoever_is_down_is_not_asked_about_weariness(event):
    assert event.edit("B", hp=0).do(WEARY).campaign.question.options == ("A (fresh)", "C (fresh)")


def test_classic_turns_leave_the_hourly_roll_where_it_was(new_game):
    game = new_game("A", ruleset="classic").do(Wait(minutes=30), TakeTurns(turns=4), Wait(minutes=40))
    assert game.hazard_rolls == [50, 70, 100]


def test_in_classic_sleep_does_not_make_up_for_a_missed_ration(new_game):
    game = new_game("A", "B", ruleset="classic").die_off().track(light="ignored")
    for _ in range(3):
        game.through(SetSupply(supply="rations", value=1), Wait(minutes=16 * HOUR), MakeCamp())
    assert game.exhaustion == [0, 3]
    game.through(SetSupply(supply="rations", value=2), Wait(minutes=16 * HOUR), MakeCamp())
    assert game.exhaustion == [0, 2]
