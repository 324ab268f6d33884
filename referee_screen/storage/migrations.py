"""Migrations: upgrades a campaign or a dump from an older format. docs/file-format.md says how to add one."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from referee_screen.model.campaign import KINDS
from referee_screen.model.change import Change
from referee_screen.model.history import Act
from referee_screen.model.record import first_fault
from referee_screen.model.rolls import Question
from referee_screen.storage import format_1
from referee_screen.storage.codec import PUT_ACT, PUT_STEP, Encoder, Unreadable, act_row, key_text
from referee_screen.storage.edits import edited
from referee_screen.storage.file import schema
from referee_screen.storage.file.batches import Batch, run_batch
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.revisions import ADD_WRITER
from referee_screen.storage.format_1 import Fields
from referee_screen.storage.pictures import PUT_PICTURE
from referee_screen.storage.steps import is_edited, read_steps, step_json

_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Migration:
    """The conversion from one format to the next. It works on plain JSON, since the old format's types are gone."""

    record: Callable[[str, Fields], Fields | None] = lambda kind, fields: fields  # None drops the record
    action: Callable[[Fields], Fields] = lambda fields: fields
    added: tuple[tuple[str, Fields], ...] = ()  # the kind and fields of each record that a campaign now needs


MIGRATIONS: dict[int, Migration] = {1: Migration(record=format_1.convert_record, action=format_1.convert_action)}
"""By the version that each one starts from."""


def _since(version: int) -> list[Migration]:
    return [MIGRATIONS[number] for number in range(version, schema.FORMAT_VERSION)]


def upgraded_records(version: int, records: Iterable[tuple[str, Fields]]) -> list[tuple[str, Fields]]:
    """The kind and fields of each record, converted from that version to this one."""
    kept = list(records)
    try:
        for migration in _since(version):
            converted = ((kind, _converted_record(migration, kind, fields)) for kind, fields in kept)
            kept = [*((kind, fields) for kind, fields in converted if fields is not None), *migration.added]
    except _WRONG_SHAPE:
        raise Unreadable(f"one of its records is not as format {version} has them") from None
    return kept


def _converted_record(migration: Migration, kind: str, fields: Fields | None) -> Fields | None:
    if fields is None:
        return None
    if kind == Question.kind:
        with suppress(*_WRONG_SHAPE):  # the engine drops a waiting question whose action it cannot read
            fields = {**fields, "action": json.dumps(migration.action(json.loads(fields["action"])))}
    return migration.record(kind, fields)


def _upgraded_history(old: Database) -> Batch:
    acts = old.read("SELECT id, name, origin, minute, made, done FROM acts ORDER BY id")
    present = max((act for act, *_, done in acts if done), default=0)
    query, sizes, steps = "SELECT act, number, data FROM steps WHERE act {} ? ORDER BY act, number", Counter[int](), []
    done, undone = old.read(query.format("<="), present)[::-1], old.read(query.format(">"), present)
    for rows, backwards in ((done, True), (undone, False)):
        reached: dict[tuple[str, str], Fields | None] = {}
        for act, number, data in rows:
            stored = _upgraded_step(old, json.loads(data), reached, backwards)
            sizes[act] += len(stored)
            steps.append((act, number, stored))
    return [
        (PUT_ACT, [act_row(replace(Act(*act), size=sizes[act[0]]), done=done) for *act, done in acts]),
        (PUT_STEP, [with_checksum(*step) for step in sorted(steps)]),
    ]


def _upgraded_step(old: Database, step: Fields, reached: dict[tuple[str, str], Fields | None], backwards: bool) -> str:
    """Converts a step. `reached` has the old fields of each record, as the steps nearer the present have left it."""
    changes = []
    for stored in step["changes"]:
        kind, *was = _whole_change(old, stored, reached, backwards)
        sides = was
        for migration in _since(old.version):
            sides = [_converted_record(migration, kind, side) for side in sides]
        if sides != [None, None]:
            changes.append(([kind, *sides], was[0] if backwards else was[1]))
    for migration in _since(old.version):
        with suppress(*_WRONG_SHAPE):  # a step whose action cannot be read still undoes; it only cannot be overruled
            step["action"] = step["action"] and migration.action(step["action"])
    whole = json.dumps({**step, "changes": [change for change, _ in changes]})
    [converted] = read_steps([whole], lambda kind, key: None, backwards=backwards)
    for change, (_, far_side) in zip(converted.changes, changes, strict=True):
        reached[change.record.kind, key_text(change.record.key)] = far_side
    return step_json(converted, Encoder())


def _whole_change(
    old: Database, stored: list[Any], reached: dict[tuple[str, str], Fields | None], backwards: bool
) -> list[Any]:
    """A stored change as `[kind, before, after]`, which is what a migration converts."""
    if not is_edited(stored):
        return stored
    kind, key, edits = stored
    query = "SELECT data FROM records WHERE kind = ? AND key = ?"
    near = reached.get((kind, key)) or json.loads(old.read(query, kind, key)[0][0])
    far = edited(deepcopy(near), edits, backwards=backwards)
    return [kind, far, near] if backwards else [kind, near, far]


def upgraded(old: Database) -> Database:
    """A copy of the database in the current format, in memory. The old one is only read."""
    version = old.version
    try:
        rows = old.read("SELECT kind, data FROM records UNION ALL SELECT 'journal', data FROM journal")
        fields = upgraded_records(version, ((kind, json.loads(data)) for kind, data in rows))
        changes = [Change(None, KINDS[kind].model_validate(one)) for kind, one in fields]
        pictures = [with_checksum(*row) for row in old.read("SELECT digest, data FROM pictures")]
        batch = [*Encoder().writes(changes), *_upgraded_history(old), (PUT_PICTURE, pictures)]
    except ValidationError as error:
        raise Unreadable(f"a record cannot be brought up from format {version} ({first_fault(error)})") from None
    except _WRONG_SHAPE:
        raise Unreadable(f"it is not as format {version} has it") from None
    new = schema.blank_database()
    # It keeps its revision: two computers that each convert the same file have not played apart.
    run_batch(new, [(ADD_WRITER, old.read("SELECT token FROM revision ORDER BY rowid")), *batch])
    return Database(new)
