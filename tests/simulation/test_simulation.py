import multiprocessing
import time
from functools import partial
from math import inf

import pytest

from referee_screen.common.errors import Problem
from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.dice.odds import exact, odds_of
from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.activity import WhenWeary
from referee_screen.model.world import Hex
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.supplies.hunger import SetHunger
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.simulation.curves import MAX_POINTS, Curve, Reading, curve_of
from referee_screen.simulation.forecast import Forecast
from referee_screen.simulation.job import Job
from referee_screen.simulation.levels import Findings, GeneratorSetting, GeneratorTrial, survey
from referee_screen.simulation.plans import ForecastPlan, Fuel
from tests.support.game import CAVERN, N, state


def finish(job):
    results, give_up = [], time.monotonic() + 120
    while job.is_running:
        assert time.monotonic() < give_up
        results += job.collect()
        time.sleep(0.01)
    return results


def test_a_job_runs_every_trial_once():
    job = Job(partial(pow, exp=2), 50)
    assert sorted(finish(job)) == [number**2 for number in range(50)]
    assert job.done == 50


def test_a_stopped_job_leaves_no_process():
    job = Job(time.sleep, 1_000)
    workers = multiprocessing.active_children()
    job.stop()
    for worker in workers:
        worker.join(60)
    assert workers
    assert (job.is_running, multiprocessing.active_children()) == (False, [])


def test_a_bug_in_a_trial_reaches_the_caller():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        finish(Job(partial(divmod, 1), 1))


def test_a_worker_that_vanishes_is_reported():
    job = Job(time.sleep, 1)
    [worker] = multiprocessing.active_children()
    worker.kill()
    with pytest.raises(Problem, match="stopped from outside"):
        finish(job)


def test_a_curve_is_read_three_ways_at_any_total():
    curve = Curve.of(exact("2d6x10"))
    assert [curve.chance(reading, 40) for reading in Reading] == [3 / 36, 33 / 36, 6 / 36]
    assert [curve.chance(reading, 45) for reading in Reading] == [0, 30 / 36, 6 / 36]
    assert [curve.chance(reading, total) for total in (0, 999) for reading in Reading] == [0, 1, 0, 0, 0, 1]


def test_a_curve_shows_its_gaps_and_spares_its_tails():
    assert Curve.of(exact("d66")).worth_plotting() == list(range(11, 67))
    assert Curve.of(exact("3d6x10")).worth_plotting() == list(range(30, 181, 10))
    totals = Curve.of(exact("100d100")).worth_plotting()
    assert len(totals) <= MAX_POINTS
    assert 3_900 < totals[0] < 5_050 < totals[-1] < 6_200
    assert "too large to plot" in curve_of(["d6x1" + "0" * 20], 0)[1]


def test_an_estimated_curve_is_on_the_scale_of_an_exact_one():
    guess = Curve.of(odds_of("300d100"))
    assert (guess.estimate, guess.band) == (True, 50)
    assert guess.chance(Reading.EXACTLY, 15_150) == pytest.approx(1 / (500 * 2.5066), rel=0.1)
    assert guess.chance(Reading.AT_LEAST, 15_175) == pytest.approx(0.48, abs=0.015)


def test_a_survey_counts_open_ways_and_not_secret_ones():
    def hex_(place, terrain, **sides):
        six = tuple(sides.get(direction.name, Side.WALL) for direction in Direction)
        return Hex(level=1, place=place, terrain=terrain, sides=six)

    north = CENTRE.beyond(Direction.N)
    level = survey(
        0,
        [
            hex_(CENTRE, Terrain.BOREHOLE, N=Side.OPEN, S=Side.BLOCKED),
            hex_(north, Terrain.MAZE, S=Side.OPEN, N=Side.SECRET),
            hex_(north.beyond(Direction.N), Terrain.MAZE, S=Side.SECRET),
            hex_(CENTRE.beyond(Direction.S), Terrain.CAVERN, N=Side.BLOCKED),
        ],
    )
    assert level == (0, 3 / 4, 2, 4 / 3, {Terrain.MAZE: 2, Terrain.CAVERN: 1})


def test_the_generator_test_tells_two_settings_apart(game):
    levels = GeneratorTrial(game.campaign, [GeneratorSetting("6", 2, 20), GeneratorSetting("0", 2, 20)])
    wide_open, shut = findings = Findings(), Findings()
    for number in range(6):
        level = levels(number)
        findings[level.setting].add(level)
    assert (wide_open.levels, wide_open.reachable.mean, wide_open.dead_ends.mean) == (3, 1, 0)
    assert (shut.reachable.mean, shut.dead_ends.mean) == (pytest.approx(7 / 19), 6)
    with pytest.raises(Problem, match="not understood"):
        GeneratorTrial(game.campaign, [GeneratorSetting("lots", 2, 20)])


def forecast(campaign, plan, runs=1, rules=None):
    trial = Forecast(campaign, [rules or campaign.rules], plan)
    [outlook] = trial.outlooks()
    for number in range(runs):
        outlook.add(trial(number))
    return outlook


def carrying(game, **supplies):
    return game.do(*(SetSupply(supply=name, value=value) for name, value in supplies.items())).campaign


def means(outlook, part):
    return [tally.mean for tally in outlook.over_time[part]]


def test_a_forecast_matches_the_binomial(game):
    """Six turns are three rolls. Only the first two can leave the party in the dark, each burning one time in three."""
    runs = 200
    outlook = forecast(carrying(game, lumens=1, torches=0), ForecastPlan(turns=6, when_weary=WhenWeary.PUSH_ON), runs)
    assert [outlook.needed[lumens] / runs for lumens in range(3)] == pytest.approx([4 / 9, 4 / 9, 1 / 9], abs=0.08)
    assert outlook.at_the_end("has_been_dark")[True] == outlook.needed[2]
    assert means(outlook, "encounters") == pytest.approx([turn // 2 / 6 for turn in range(7)], abs=0.1)
    assert outlook.at_the_end("exhaustion").mean == pytest.approx(3 / 6, abs=0.1)
    assert outlook.answer == "2 lumens for a 95% chance of finishing with a light"


def test_with_the_die_off_travel_burns_by_the_hour(game):
    outlook = forecast(carrying(game.die_off(), lumens=2, torches=1), ForecastPlan(hours=6))
    hourly = slice(None, None, 60 // outlook.every)
    # The lantern cannot pay for its third hour, and the torch lasts the fourth.
    assert means(outlook, "has_been_dark")[hourly] == [0, 0, 0, 0, 1, 1, 1]
    assert means(outlook, "hours_of_food")[hourly] == [72, 71, 70, 69, 68, 67, 66]
    assert (outlook.needed, outlook.minutes) == ({5: 1}, {360: 1})
    assert outlook.detail.startswith("With 2 lumens and 1 torch, the party was in the dark in 100% of runs.")


def test_a_camp_takes_hours_and_no_oil(game):
    outlook = forecast(game.die_off().campaign, ForecastPlan(hours=10))
    assert (outlook.minutes, outlook.needed, outlook.at_the_end("has_been_dark")) == ({18 * 60: 1}, {9: 1}, {False: 1})


def test_classic_rules_are_answered_in_flasks(game):
    """39 turns and 7 rests outlast the 24 in the lantern, but not one more flask."""
    outlook = forecast(game.campaign, ForecastPlan(turns=39), rules=shipped_ruleset("classic"))
    assert (outlook.fuel, outlook.minutes, outlook.needed) == (Fuel.FLASKS, {460: 1}, {1: 1})
    assert outlook.answer.startswith("1 flask for")
    light = means(outlook, "hours_of_light")
    assert light[0] - light[3] == pytest.approx(3 * outlook.every / 60)


def test_no_oil_saves_a_party_that_starves(game):
    game.die_off().edit_all(exhaustion=5).do(SetHunger(stage=2))
    outlook = forecast(game.campaign, ForecastPlan(hours=9, camps=False))
    assert (outlook.needed, outlook.deadly) == ({inf: 1}, 1)
    assert outlook.answer == "No amount of light gives a 95% chance of finishing"


def test_a_route_is_walked_there_and_back(game):
    game.die_off().dice("Terrain", CAVERN, CAVERN).through(Move(direction=N), Move(direction=N, anyway=True))
    outlook = forecast(game.campaign, ForecastPlan(goal=(1, CENTRE), and_back=True))
    # Turning back is free, and so is the borehole. The explored cavern between is crossed twice.
    assert outlook.minutes == {60: 1}
    assert "getting back" in outlook.answer
    with pytest.raises(Problem, match="already in"):
        Forecast(game.campaign, [game.campaign.rules], ForecastPlan(goal=game.campaign.here.key))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_forecast_sets_aside_what_is_in_hand_and_touches_nothing(game, ruleset):
    game.hazards(2).do(TakeTurns(turns=4))
    assert game.campaign.question
    before, plan = state(game.engine), ForecastPlan(turns=8, when_weary=WhenWeary.PUSH_ON, turns_an_encounter=1)
    first, again = (forecast(game.campaign, plan, 3, shipped_ruleset(ruleset)) for _ in range(2))
    assert first == again
    assert min(first.minutes) >= 80
    assert state(game.engine) == before
