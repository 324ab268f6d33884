"""Migrations: upgrades a campaign or a dump from an older format. docs/file-format.md says how to add one."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from referee_screen.model.campaign import KINDS
from referee_screen.model.change import Change
from referee_screen.model.history import Act
from referee_screen.model.record import first_fault
from referee_screen.model.rolls import Question
from referee_screen.storage import format_1, schema
from referee_screen.storage.checksums import with_checksum
from referee_screen.storage.codec import PUT_ACT, PUT_PICTURE, PUT_STEP, Encoder, Unreadable, act_row, read_step
from referee_screen.storage.database import Database
from referee_screen.storage.format_1 import Fields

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


def _upgraded_step(version: int, data: str) -> str:
    step = json.loads(data)
    for migration in _since(version):
        with suppress(*_WRONG_SHAPE):  # a step whose action cannot be read still undoes; it only cannot be overruled
            step["action"] = step["action"] and migration.action(step["action"])
        changes = (
            [kind, *(_converted_record(migration, kind, side) for side in sides)] for kind, *sides in step["changes"]
        )
        step["changes"] = [change for change in changes if change[1:] != [None, None]]
    return Encoder().step(read_step(json.dumps(step)))


def upgraded(old: Database) -> Database:
    """A copy of the database in the current format, in memory. The old one is only read."""
    version = old.version
    try:
        rows = old.read("SELECT kind, data FROM records UNION ALL SELECT 'journal', data FROM journal")
        fields = upgraded_records(version, ((kind, json.loads(data)) for kind, data in rows))
        changes = [Change(None, KINDS[kind].model_validate(one)) for kind, one in fields]
        steps = [
            with_checksum(act, number, _upgraded_step(version, data))
            for act, number, data in old.read("SELECT act, number, data FROM steps")
        ]
        acts = [
            act_row(Act(*act), done=done)
            for *act, done in old.read("SELECT id, name, origin, minute, made, size, done FROM acts")
        ]
        pictures = [with_checksum(*row) for row in old.read("SELECT digest, data FROM pictures")]
        batch = [*Encoder().writes(changes), (PUT_ACT, acts), (PUT_STEP, steps), (PUT_PICTURE, pictures)]
    except ValidationError as error:
        raise Unreadable(f"a record cannot be brought up from format {version} ({first_fault(error)})") from None
    except _WRONG_SHAPE:
        raise Unreadable(f"it is not as format {version} has it") from None
    new = Database.in_memory()
    new.write(batch)
    return new
