"""Random evenings, with every action, real dice, overruling, undo and reopening mixed in."""

import random
from contextlib import suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.model.invariants import faults, map_faults
from referee_screen.players.projection import player_view
from referee_screen.rules import advance
from referee_screen.rules.core.action import RULES
from referee_screen.rules.running import read_action
from referee_screen.scenes.level import Overlay, referee_scene
from referee_screen.scenes.live_scene import LiveScene
from referee_screen.storage.check import check
from referee_screen.storage.store import create_file
from tests.support.courses import course_faults
from tests.support.game import state
from tests.support.random_play import (
    every_action,
    play_something,
    records_for,
    switch_options,
)


def test_every_action_is_played_here_and_can_be_stored(game):
    actions = every_action(game.campaign, random.Random(0))
    assert {type(action) for action in actions} == RULES.keys() - {advance.Advance}
    assert [read_action(action.to_json()) for action in actions] == actions


@pytest.mark.parametrize(
    ("seed", "options"),
    [*((seed, {}) for seed in range(6)), (6, {"blank": True}), (7, {"blank": True, "stock": True})],
)
def test_any_play_stays_sound_is_saved_and_undoes_to_the_start(tmp_path, seed, options):
    rng, path = random.Random(seed), tmp_path / "a.delve"
    create_file(path, records_for(seed, **options))
    engine = Engine.open(path)
    start, changes = state(engine), []
    if seed % 2:
        switch_options(engine, rng)
    engine.subscribe(changes.extend)
    view, live = player_view(engine.campaign), LiveScene(engine.campaign, 1, Overlay.NONE)
    for number in range(1, 201):
        changes.clear()
        with suppress(Refusal):
            play_something(engine, rng)
        campaign = engine.campaign
        assert not [*faults(campaign), *map_faults(campaign), *course_faults(campaign)]
        assert campaign.question or not campaign.agenda.is_running
        level = campaign.party.level
        view, scene = player_view(campaign, view, changes), live.follow(level, changes, Overlay.NONE)
        assert (view, scene) == (player_view(campaign), referee_scene(campaign, level))
        if number % 100 == 0:
            before = state(engine)
            engine.close()
            engine = Engine.open(path)
            engine.subscribe(changes.extend)
            live = LiveScene(engine.campaign, level, Overlay.NONE)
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
