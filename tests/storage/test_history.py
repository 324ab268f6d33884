import json
from contextlib import closing
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.model.change import Change
from referee_screen.model.history import Act, Step
from referee_screen.model.table import Row, Table
from referee_screen.rules.core.action import RULES
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.tables.library import AddTables, PutTable
from referee_screen.storage import history
from referee_screen.storage.check import check
from referee_screen.storage.edits import edited, edits_between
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


def big_table(rows=10_000):
    return Table(
        id="big", name="Big", dice=f"1d{rows}", rows=[Row(low=n, high=n, text=f"Row {n}") for n in range(1, rows + 1)]
    )


def test_a_step_costs_what_it_changed(engine, path):
    engine.do(AddTables(tables=(big_table(),)))
    states, size = [state(engine)], path.stat().st_size
    table, prose = engine.campaign.one(Table, "big"), "Found under the stairs. " * 200
    row = table.rows[5_000].replace(text="Changed")
    for changes in (
        {"notes": prose},
        {"notes": f"{prose}A"},
        {"notes": f"B{prose}A"},
        {"rows": (*table.rows[:5_000], row, *table.rows[5_001:])},
        {"rows": table.rows[:-1], "dice": "1d9999"},
    ):
        engine.do(PutTable(table=engine.campaign.one(Table, "big").replace(**changes)))
        states.append(state(engine))
    assert engine.acts[1].size < len(prose) + 1_000
    assert max(act.size for act in engine.acts[2:]) < 1_000
    assert path.stat().st_size < size + 50_000
    for done in (5, 1, 3, 6, 2):
        engine.go_to(done)
        assert state(engine) == states[done - 1]
    check(engine.store)


JSON = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=60) | st.text("ab", min_size=41, max_size=45),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=12,
)


@settings(max_examples=300)
@given(JSON, JSON)
def test_edits_turn_any_value_into_any_other_and_back(was, now):
    edits = json.dumps(list(edits_between(was, now)))
    assert edited(deepcopy(was), json.loads(edits), backwards=False) == now
    assert edited(deepcopy(now), json.loads(edits), backwards=True) == was
