import multiprocessing
import time
from functools import partial

import pytest

from referee_screen.dice.odds import exact, odds_of
from referee_screen.engine.simulation.curves import MOST_POINTS, Curve, Reading, curve_of
from referee_screen.engine.simulation.job import Job
from referee_screen.engine.simulation.levels import Findings, Levels, Setting, survey
from referee_screen.errors import Problem
from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.city import Hex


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
    assert len(totals) <= MOST_POINTS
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
    levels = Levels(game.campaign, [Setting("6", 2, 20), Setting("0", 2, 20)])
    wide_open, shut = findings = Findings(), Findings()
    for number in range(6):
        level = levels(number)
        findings[level.setting].add(level)
    assert (wide_open.levels, wide_open.reachable.mean, wide_open.dead_ends.mean) == (3, 1, 0)
    assert (shut.reachable.mean, shut.dead_ends.mean) == (pytest.approx(7 / 19), 6)
    with pytest.raises(Problem, match="not understood"):
        Levels(game.campaign, [Setting("lots", 2, 20)])
