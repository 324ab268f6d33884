"""A state machine over every action. Its model of history is a plain list of whole campaigns."""

import os
import random
from contextlib import suppress
from itertools import count, cycle

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import RULESETS
from referee_screen.dice.rolling import extremes
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.invariants import faults, map_faults
from referee_screen.model.world import Note
from referee_screen.storage.store import create_file
from tests.support.game import state
from tests.support.random_play import action_of_kind, every_action, subjects_by_kind

EXAMPLES = int(os.environ.get("MACHINE_EXAMPLES", "4"))
seeds = st.integers(0, 2**32)


class Evenings(RuleBasedStateMachine):
    def __init__(self, path, ruleset, kinds, share, tried):
        super().__init__()
        self.path, self.ruleset, self.kinds, self.share, self.tried = path, ruleset, kinds, share, tried
        self.engine, self.opened_at, self.notes, self.texts = None, None, {}, {}

    @initialize(seed=seeds)
    def begin(self, seed):
        create_file(self.path, new_records("Test", ["Brakka", "Ilse"], seed=seed, radius=2, ruleset=self.ruleset))
        self.engine = Engine.open(self.path)
        self.states, self.at = [self.played()], 0
        self.act(seed, self.share)
        self.reopen()

    def teardown(self):
        if self.engine:
            self.engine.close()

    def played(self):
        """As JSON, which is far quicker to compare. Each record is kept, so that its id stays its own."""
        for record in (records := self.engine.campaign.records()):
            if id(record) not in self.texts:
                self.texts[id(record)] = record, record.model_dump_json()
        journal = self.engine.store._database.read("SELECT data FROM journal")
        return {(one.kind, self.texts[id(one)][1]) for one in records if one.kind != Note.kind}, journal

    def attempt(self, work, *arguments, may_join=False):
        try:
            work(*arguments)
        except Refusal:
            assert self.played() == self.states[self.at]
            return
        if (now := self.played()) != self.states[self.at]:
            joined = may_join and self.engine.store.history.done == self.at
            self.at += not joined
            self.states[self.at :] = [now]

    @rule(seed=seeds, acts=st.integers(1, 3))
    def act(self, seed, acts):
        """The kinds of action come round in turn, so that a short run leaves none out."""
        rng = random.Random(seed)
        for _ in range(acts):
            kind, subjects = next(self.kinds)
            if kind.moves_play_on:
                self.answer(rng.random())
            self.attempt(self.engine.do, action_of_kind(self.engine.campaign, rng, kind, subjects))
            self.tried.add(kind)

    @rule(seed=seeds)
    def act_at_random(self, seed):
        rng = random.Random(seed)
        for action in rng.sample(every_action(self.engine.campaign, rng), 2):
            self.attempt(self.engine.do, action)

    @rule(seed=seeds)
    def answer(self, seed):
        rng = random.Random(seed)
        for _ in range(5):
            if question := self.engine.campaign.question:
                values = question.choices or [None, *extremes(question.slot.dice)]
                self.attempt(self.engine.answer, rng.choice(values), may_join=True)

    @rule(seed=seeds)
    def overrule(self, seed):
        rng = random.Random(seed)
        if rolls := [(entry, roll) for entry in self.engine.store.entries(most=3) for roll in entry.rolls]:
            entry, roll = rng.choice(rolls)
            self.attempt(self.engine.overrule, entry, roll, rng.choice([None, *extremes(roll.slot.dice)]))

    @rule(moves=st.lists(st.booleans(), min_size=1, max_size=6))
    def undo_and_redo(self, moves):
        for forward in moves:
            with suppress(Refusal):
                self.engine.redo() if forward else self.engine.undo()
            self.at = min(self.at + 1, len(self.states) - 1) if forward else max(self.at - 1, 0)
            assert self.played() == self.states[self.at]

    @rule(where=seeds)
    def go_to(self, where):
        self.at = where % len(self.states)
        self.engine.go_to(self.at)

    @rule(text=st.text(max_size=5))
    def write_note(self, text):
        here = self.engine.campaign.here
        note = Note(level=here.level, place=here.place, text=text)
        self.engine.write_note(note)
        self.notes[note.key] = note

    @rule()
    def reopen(self):
        if self.opened_at == self.engine.store._database.revision:
            return
        before = state(self.engine)
        self.engine.close()
        self.engine = Engine.open(self.path)
        self.opened_at = self.engine.store._database.revision
        assert state(self.engine) == before

    @invariant()
    def agrees_with_the_model(self):
        campaign, history = self.engine.campaign, self.engine.store.history
        assert self.played() == self.states[self.at]
        assert (history.done, len(history.acts), self.engine.store.failure) == (self.at, len(self.states) - 1, "")
        assert campaign.keyed(Note) == {key: note for key, note in self.notes.items() if note.text}
        assert not [*faults(campaign), *map_faults(campaign)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_play_undoes_redoes_and_reopens_exactly(ruleset, tmp_path, game):
    every = list(subjects_by_kind(game.campaign, random.Random(0)).items())
    random.Random(ruleset).shuffle(every)
    kinds, tried, number = cycle(every), set(), count()
    run_state_machine_as_test(
        lambda: Evenings(tmp_path / f"{next(number)}.delve", ruleset, kinds, len(every) // 3 + 1, tried),
        settings=settings(
            max_examples=EXAMPLES,
            stateful_step_count=16,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],
        ),
    )
    assert tried == {kind for kind, _ in every}
