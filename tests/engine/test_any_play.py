"""Random evenings, with every action, real dice, overruling, undo and reopening mixed in."""

import random
from contextlib import suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import RULESETS
from referee_screen.dice.rolling import extremes
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.invariants import faults, map_faults
from referee_screen.model.referee_scene import referee_scene
from referee_screen.players.projection import player_view
from referee_screen.rules import advance
from referee_screen.rules.core.action import RULES
from referee_screen.rules.registry import read_action
from referee_screen.storage.check import check
from referee_screen.storage.store import create_file
from tests.players.test_showing import showing_actions
from tests.rules.tables.test_library import library_actions
from tests.support.game import state
from tests.support.random_actions import (
    OPTIONS,
    SUBJECTS,
    Picker,
    house_rule,
    map_tools,
    on_the_road,
    the_party,
    what_comes_next,
)

EVERY_SUBJECT = (
    *SUBJECTS,
    lambda pick: library_actions(pick.campaign, pick.rng),
    lambda pick: showing_actions(pick.campaign, pick.rng),
)


def every_action(campaign, rng):
    pick = Picker(campaign, rng)
    return [action for subject in EVERY_SUBJECT for action in subject(pick)]


def some_action(campaign, rng):
    subject = what_comes_next if rng.random() < 0.5 else rng.choice((*EVERY_SUBJECT, on_the_road, the_party, map_tools))
    return rng.choice(subject(Picker(campaign, rng)))


def play_something(engine, rng):
    question, chance = engine.campaign.question, rng.random()
    if question and chance < 0.8:
        engine.answer(rng.choice(question.choices) if question.options else rng.choice(totals(question.slot)))
    elif chance > 0.94:
        engine.redo() if chance > 0.98 else engine.undo()
    elif chance > 0.87 and (rolls := [(entry, roll) for entry in engine.store.entries(most=5) for roll in entry.rolls]):
        entry, roll = rng.choice(rolls)
        engine.overrule(entry, roll, rng.choice(totals(roll.slot)))
    else:
        engine.do(some_action(engine.campaign, rng))


def totals(slot):
    return [None, *extremes(slot.dice)]


def records_for(seed):
    return new_records("Test", ["Brakka", "Ilse", "Odo"], ruleset=list(RULESETS)[seed % 3], seed=seed, radius=3)


def switch_options(engine, rng):
    for option in OPTIONS:
        engine.do(house_rule(rng, *option))


def test_every_action_is_played_here_and_can_be_stored(game):
    actions = every_action(game.campaign, random.Random(0))
    assert {type(action) for action in actions} == RULES.keys() - {advance.Advance}
    assert [read_action(action.to_json()) for action in actions] == actions


@pytest.mark.parametrize("seed", range(6))
def test_any_play_stays_sound_is_saved_and_undoes_to_the_start(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.delve"
    create_file(path, records_for(seed))
    engine = Engine.open(path)
    start, changes = state(engine), []
    if seed % 2:
        switch_options(engine, rng)
    view, scene = player_view(engine.campaign), referee_scene(engine.campaign, 1)
    for number in range(1, 201):
        changes.clear()
        engine.on_change = changes.extend
        with suppress(Refusal):
            play_something(engine, rng)
        campaign = engine.campaign
        assert not [*faults(campaign), *map_faults(campaign)]
        assert campaign.question or not campaign.agenda.is_running
        level = campaign.party.level
        view, scene = player_view(campaign, view, changes), referee_scene(campaign, level, scene, changes)
        assert (view, scene) == (player_view(campaign), referee_scene(campaign, level))
        if number % 100 == 0:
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
