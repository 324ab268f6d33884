"""Dump and restore: the whole campaign as one JSON document, without its undo history."""

import base64
import json
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import KINDS, ONE_EACH, Campaign, Counters
from referee_screen.model.invariants import faults, map_faults
from referee_screen.model.journal import Entry
from referee_screen.model.record import Record, first_fault
from referee_screen.storage.atomic_write import reason
from referee_screen.storage.codec import Unreadable
from referee_screen.storage.file import schema
from referee_screen.storage.migrations import upgraded_records
from referee_screen.storage.pictures import MAX_BYTES, digest_of, is_picture
from referee_screen.storage.store import Store

FORMAT = "referee-screen campaign"


class Contents(NamedTuple):
    """What a dump holds, ready to be written to a new campaign file."""

    records: list[Record]
    pictures: list[bytes]


def dump(store: Store) -> dict[str, Any]:
    campaign = store.load()
    document: dict[str, Any] = {"format": FORMAT, "version": schema.FORMAT_VERSION}
    for name, kind in KINDS.items():
        records: list[Any] = store.entries() if kind is Entry else list(campaign.keyed(kind).values())
        fields = [record.stored_fields() for record in sorted(records, key=lambda record: record.key)]
        document[name] = fields[0] if kind in ONE_EACH else fields
    document["pictures"] = {one: base64.b64encode(store.picture(one) or b"").decode() for one in store.pictures()}
    return document


def read_dump(path: Path) -> Contents:
    """Reads and validates a dump, migrating an older format. Raises a Problem that says what is wrong."""

    def wrong(why: str) -> Problem:
        return Problem(f"{path.name} cannot be restored: {why}.")

    document = _read_json(path)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise wrong("it is not what `referee-screen dump` writes")
    version = document.pop("version", None)
    if type(version) is not int or version < 1:
        raise wrong("it has no format version")
    if version > schema.FORMAT_VERSION:
        raise schema.too_new(path.name, version)
    pictures = _read_pictures(document.pop("pictures", {}))
    if pictures is None:
        raise wrong("each of its pictures should be a PNG, JPEG or WebP in base64, under its SHA-256")
    if version < schema.FORMAT_VERSION:
        try:
            document = _upgraded(version, document)
        except Unreadable as error:
            raise wrong(str(error)) from None
    records: dict[object, Record] = {}
    for name, value in document.items():
        if name not in KINDS:
            raise wrong(f"it has an unknown part, {name!r}")
        is_single = KINDS[name] in ONE_EACH
        if not is_single and not isinstance(value, list):
            raise wrong(f"{name} should be a list")
        for number, fields in enumerate([value] if is_single else value, 1):
            which = name if is_single else f"{name} {number}"
            try:
                record = KINDS[name].model_validate(fields)
                record.stored_json()  # JSON can spell text that is not Unicode, and the file cannot hold it
            except ValidationError as error:
                raise wrong(f"{which}, {first_fault(error)}") from None
            except ValueError:
                raise wrong(f"{which} holds text that is not Unicode") from None
            if records.setdefault((name, record.key), record) is not record:
                raise wrong(f"{which} is there twice")
    campaign = Campaign(records.values())
    if fault := next(faults(campaign), None) or next(map_faults(campaign), None):
        raise wrong(fault)
    if any(isinstance(one, Entry) and one.id > campaign.one(Counters).last_entry for one in records.values()):
        raise wrong("its journal is numbered past counters.last_entry")
    return Contents(list(records.values()), pictures)


def _upgraded(version: int, parts: dict[str, Any]) -> dict[str, Any]:
    old = ((kind, one) for kind, part in parts.items() for one in (part if isinstance(part, list) else [part]))
    new: dict[str, Any] = {}
    for kind, fields in upgraded_records(version, old):
        if KINDS.get(kind) in ONE_EACH:
            new[kind] = fields
        else:
            new.setdefault(kind, []).append(fields)
    return new


def _read_pictures(part: object) -> list[bytes] | None:
    """The decoded pictures, or None if any is invalid."""
    if not isinstance(part, dict):
        return None
    try:
        pictures = [base64.b64decode(text, validate=True) for text in part.values()]
    except (ValueError, TypeError):
        return None
    all_fit = all(is_picture(data) and len(data) <= MAX_BYTES for data in pictures)
    return pictures if all_fit and list(part) == [digest_of(data) for data in pictures] else None


def _read_json(path: Path) -> object:
    try:
        # From bytes, json also reads the byte-order marks and UTF-16 that Windows shells write.
        return json.loads(path.read_bytes())
    except OSError as error:
        raise Problem(f"Cannot read {path}: {reason(error)}.") from None
    except json.JSONDecodeError as error:
        raise Problem(f"{path.name} is not JSON: {error.msg.lower()}, line {error.lineno}.") from None
    except UnicodeDecodeError:
        raise Problem(f"{path.name} is not JSON: it is not text in UTF-8 or UTF-16.") from None
    except MemoryError:
        raise Problem(f"{path.name} is too large to read.") from None
    except (ValueError, RecursionError):
        raise Problem(f"{path.name} cannot be read: it nests too deep, or holds a number that is too long.") from None
