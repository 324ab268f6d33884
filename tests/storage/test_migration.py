"""A made-up change of format: in the older one, lumens were called oil and there were no orders."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.model.activity import StandingOrders
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.referee.rulings import ChooseOwnDice, SetSupply
from referee_screen.rules.tables.library import PutTable
from referee_screen.storage.backups.catalogue import BackupReason, backups_of
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.check import check
from referee_screen.storage.dump import dump, read_dump
from referee_screen.storage.file import schema
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.folders import backups_folder
from referee_screen.storage.migrations import MIGRATIONS, Migration
from referee_screen.storage.store import Store
from tests.support.game import state


def renamed(kind, fields):
    return {"lumens" if name == "oil" else name: value for name, value in fields.items()} if kind == "party" else fields


MADE_UP = Migration(
    record=renamed,
    action=lambda fields: {**fields, "do": fields["do"].removeprefix("Old")},
    added=(("orders", {}),),
)


def as_it_was(party):
    return party and {"oil" if name == "lumens" else name: value for name, value in party.items()}


def age(path):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("DELETE FROM records WHERE kind = 'orders'")
        [(data,)] = file.execute("SELECT data FROM records WHERE kind = 'party'")
        file.execute(
            "REPLACE INTO records VALUES (?, ?, ?, ?)",
            with_checksum("party", "", json.dumps(as_it_was(json.loads(data)))),
        )
        for act, number, data in file.execute("SELECT act, number, data FROM steps").fetchall():
            step = json.loads(data.replace('"do": "', '"do": "Old').replace(r"\"do\": \"", r"\"do\": \"Old"))
            for change in step["changes"]:
                change[1:] = map(as_it_was, change[1:]) if change[0] == "party" else change[1:]
            file.execute("REPLACE INTO steps VALUES (?, ?, ?, ?)", with_checksum(act, number, json.dumps(step)))


@pytest.fixture
def old(engine, path, monkeypatch):
    states = [state(engine)]
    for action in (SetSupply(supply="lumens", value=3), ChooseOwnDice(kinds=(RollKind.HAZARD,)), RollHazard()):
        engine.do(action)
        states.append(state(engine))
    picture, dumped = engine.add_picture(b"\xff\xd8\xff"), dump(engine.store)
    assert engine.campaign.question and engine.campaign.orders == StandingOrders()
    engine.close()
    age(path)
    monkeypatch.setitem(MIGRATIONS, schema.FORMAT_VERSION, MADE_UP)
    monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
    return SimpleNamespace(states=states, picture=picture, dumped=dumped, bytes=path.read_bytes())


def test_an_old_file_is_backed_up_and_converted_with_its_history(old, path, tmp_path):
    with closing(Engine.open(path)) as engine:
        assert (state(engine), engine.picture(old.picture)) == (old.states[-1], b"\xff\xd8\xff")
        assert json.loads(engine.store.steps(1, 1)[0].action)["do"] == "set-supply"
        engine.go_to(0)
    with closing(Engine.open(path)) as engine:
        check(engine.store)
        assert state(engine) == old.states[0]
        engine.go_to(3)
        assert state(engine) == old.states[-1]
        engine.answer(5)
        assert engine.campaign.question is None
    [backup] = backups_of(path)
    restore(backup, tmp_path / "as it was")
    assert (backup.why, b'"oil"' in (tmp_path / "as it was").read_bytes()) == (BackupReason.UPGRADE, True)


def test_a_reader_converts_only_in_memory(old, path):
    with closing(Store.open(path, to_write=False)) as store:
        assert state(Engine(store)) == old.states[-1]
    assert (path.read_bytes(), backups_of(path)) == (old.bytes, [])


def test_the_old_file_stays_if_it_cannot_be_backed_up_or_converted(old, path, monkeypatch):
    backups_folder().parent.mkdir(parents=True, exist_ok=True)
    backups_folder().write_text("in the way")
    with pytest.raises(Problem, match="No backup"):
        Engine.open(path)
    monkeypatch.setitem(MIGRATIONS, schema.FORMAT_VERSION - 1, Migration())
    with pytest.raises(Problem, match="cannot be brought up from format"):
        Engine.open(path)
    assert path.read_bytes() == old.bytes


def test_an_old_dump_is_converted(old, tmp_path):
    del old.dumped["orders"]
    (tmp_path / "d.json").write_text(json.dumps({**old.dumped, "party": as_it_was(old.dumped["party"])}))
    records, pictures = read_dump(tmp_path / "d.json")
    assert ({(one.kind, one.key): one for one in records}, pictures) == (old.states[-1], [b"\xff\xd8\xff"])


def test_history_that_is_stored_as_edits_is_converted_too(full_path, monkeypatch):
    with closing(Engine.open(full_path)) as engine:
        table = engine.campaign.one(Table, engine.campaign.levels[0].encounters)
        for notes in ("a" * 50, "a" * 60, "b"):
            engine.do(PutTable(table=table.replace(notes=notes)))
        engine.undo()

    def shouted(kind, fields):
        return {**fields, "notes": fields.get("notes", "").upper()} if kind == "table" else fields

    monkeypatch.setitem(MIGRATIONS, schema.FORMAT_VERSION, Migration(record=shouted))
    monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
    with closing(Engine.open(full_path)) as engine:
        assert max(act.size for act in engine.acts) < 1_000
        for done, notes in ((3, "B"), (1, "A" * 50), (0, table.notes.upper()), (2, "A" * 60)):
            engine.go_to(done)
            assert engine.campaign.one(Table, table.id) == table.replace(notes=notes)
