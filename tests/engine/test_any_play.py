"""Random evenings, with every action, real dice, overruling, undo and reopening mixed in."""

import random
from contextlib import suppress

import pytest

from referee_screen.dice.rolling import extremes
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.errors import Refusal
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Side
from referee_screen.model.clock import Timer, Unit, WhenWeary
from referee_screen.model.party import Character, Light
from referee_screen.model.rolls import RollKind
from referee_screen.model.scenes import referee_scene
from referee_screen.model.soundness import faults, map_faults
from referee_screen.players.projection import player_view
from referee_screen.rules import (
    camp,
    characters,
    city,
    hazard,
    house_rules,
    hunger,
    light,
    meals,
    rolling_ahead,
    rulings,
    scores,
    spans,
    time,
    timers,
    travel,
)
from referee_screen.rules.action import RULES
from referee_screen.rules.book import read_action
from referee_screen.storage.check import check
from referee_screen.storage.store import create_file
from tests.game import state


def every_action(campaign, rng):
    def some(kind):
        return rng.choice([record.id for record in campaign.all(kind)] or [999])

    party, coin = campaign.party, rng.random() < 0.5
    return [
        *[travel.Move(direction=rng.choice(DIRECTIONS), anyway=rng.random() < 0.2) for _ in range(10)],
        *[spans.Resume()] * 4,
        spans.Drop(),
        travel.ExploreHere(),
        travel.ChangeLevel(level=party.level + rng.choice([-1, 1])),
        travel.PutParty(level=party.level, place=party.place.beyond(rng.choice(DIRECTIONS))),
        city.SetSide(
            level=party.level, place=party.place, direction=rng.choice(DIRECTIONS), side=rng.choice(list(Side))
        ),
        rolling_ahead.RollAhead(level=party.level),
        time.TakeTurns(turns=rng.randint(1, 5)),
        time.Wait(minutes=rng.randint(1, 400)),
        camp.Camp(),
        camp.RestADay(),
        hazard.RollHazard(face=rng.choice([None, 1, 2, 3]), noise=coin),
        meals.BuyMeal(anyway=coin),
        meals.EatFind(),
        meals.PassUpMeal(),
        hunger.SetHunger(stage=rng.randint(0, 2), hours_left=rng.randint(0, 9)),
        characters.AddCharacters(recruits=(characters.Recruit(name="Wen"),)),
        characters.RemoveCharacter(who=some(Character)),
        characters.EditCharacter(
            who=some(Character), field=rng.choice(["hp", "exhaustion", "speed"]), value=rng.randint(0, 6)
        ),
        scores.SetScore(who=some(Character), score="Luck", value=rng.choice([None, 9])),
        characters.SetDead(who=some(Character), dead=coin),
        scores.Check(who=some(Character), score="Wisdom"),
        scores.Save(who=some(Character)),
        light.LightTorch(and_always=coin),
        light.AddLantern(),
        light.SetLit(light=some(Light), lit=coin),
        light.PassLight(light=some(Light), bearer=some(Character)),
        light.SetLanternRate(light=some(Light), rate=rng.randint(1, 3)),
        light.DropLight(light=some(Light)),
        timers.StartTimer(name="Bell", count=rng.randint(1, 9), unit=rng.choice(list(Unit)), repeats=coin, public=coin),
        timers.EditTimer(timer=some(Timer), count=2),
        timers.EndTimer(timer=some(Timer)),
        rulings.SetSupply(supply="lumens", value=rng.randint(0, 5)),
        rulings.SetPointsLeft(points=rng.choice([0, 2.5, 40])),
        rulings.SetClock(minute=rng.randint(0, 5000)),
        rulings.GiveOrders(when_weary=rng.choice(list(WhenWeary)), light_in_camp=coin),
        rulings.ChooseOwnDice(kinds=tuple(rng.sample(list(RollKind), rng.randint(0, 2)))),
        rulings.RenameCampaign(name=f"Delve {rng.randint(1, 9)}"),
        house_rules.ChangeRule(section="time", option="hour_scale", value=rng.choice(["hourly", "turns", "never"])),
        rulings.RollDice(notation="2d6"),
    ]


def play_something(engine, rng):
    question, chance = engine.campaign.question, rng.random()
    if question and chance < 0.7:
        engine.answer(rng.randrange(2) if question.options else rng.choice([None, *extremes(question.slot.dice)]))
    elif chance > 0.9:
        engine.redo() if chance > 0.96 else engine.undo()
    elif chance > 0.78 and (rolls := [(entry, roll) for entry in engine.store.entries(most=5) for roll in entry.rolls]):
        entry, roll = rng.choice(rolls)
        engine.overrule(entry, roll, rng.choice([None, *extremes(roll.slot.dice)]))
    else:
        engine.do(rng.choice(every_action(engine.campaign, rng)))


def test_every_action_is_played_here_and_can_be_stored(game):
    actions = every_action(game.campaign, random.Random(0))
    assert {type(action) for action in actions} == RULES.keys() - {time.Advance}
    assert [read_action(action.to_json()) for action in actions] == actions


@pytest.mark.parametrize("seed", range(8))
def test_any_play_stays_sound_is_saved_and_undoes_to_the_start(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.delve"
    create_file(path, new_records("Test", ["Brakka", "Ilse", "Odo"], seed=seed, radius=3))
    engine = Engine.open(path)
    start, changes = state(engine), []
    view, scene = player_view(engine.campaign), referee_scene(engine.campaign, 1)
    for number in range(1, 251):
        changes.clear()
        engine.on_change = changes.extend
        with suppress(Refusal):
            play_something(engine, rng)
        campaign = engine.campaign
        assert not [*faults(campaign), *map_faults(campaign)]
        assert campaign.question or not campaign.agenda.is_running
        view, scene = player_view(campaign, view, changes), referee_scene(campaign, 1, scene, changes)
        assert (view, scene) == (player_view(campaign), referee_scene(campaign, 1))
        if number % 50 == 0:
            before = state(engine)
            engine.close()
            engine = Engine.open(path)
            assert state(engine) == before
    check(engine.store)
    end, undone = state(engine), 0
    while engine.undo_name:
        engine.undo()
        undone += 1
    assert (state(engine), engine.store.latest_act()) == (start, None)
    for _ in range(undone):
        engine.redo()
    assert state(engine) == end
    engine.close()
