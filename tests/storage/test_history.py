from contextlib import closing

import pytest

from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.model.change import Change
from referee_screen.model.history import Act, Step
from referee_screen.rules.core.action import RULES
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage import history
from tests.support.game import state


@pytest.mark.parametrize("bounds", [{"MAX_ACTS": 3}, {"MAX_BYTES": 1, "ALWAYS_KEPT": 3}])
def test_the_oldest_acts_are_forgotten_and_the_rest_still_undo(engine, path, monkeypatch, bounds):
    for name, value in bounds.items():
        monkeypatch.setattr(history, name, value)
    states = []
    for value in range(6):
        engine.do(SetSupply(supply="purse", value=value))
        states.append(state(engine))
    engine.close()
    with closing(Engine.open(path)) as engine:
        assert (len(engine.store.steps(0, 99)), state(engine)) == (3, states[-1])
        engine.go_to(0)
        assert (state(engine), engine.undo_name) == (states[2], "")
        with pytest.raises(Problem, match="no longer in the history"):
            engine.go_to(4)
        engine.do(SetSupply(supply="lumens", value=1))
    with closing(Engine.open(path)) as engine:
        engine.undo()
        assert (state(engine), engine.undo_name, len(engine.store.history.acts)) == (states[2], "", 1)


def test_neither_history_nor_a_faulty_rule_can_write_a_campaign_that_would_not_open(engine, path, monkeypatch):
    engine.store.record(Act(1, "forged", 1, 0, 0), [Step("", (), (Change(None, engine.campaign.clock),))], [])
    before = path.read_bytes()
    with pytest.raises(Problem, match="damaged there: its clock record is missing"):
        engine.undo()
    monkeypatch.setitem(RULES, SetSupply, lambda draft, action, dice: draft.remove(draft.clock))
    with pytest.raises(RuntimeError, match="unsound"):
        engine.do(SetSupply(supply="purse", value=1))
    assert path.read_bytes() == before
