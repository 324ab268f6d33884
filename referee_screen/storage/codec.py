"""Serialisation: turns records into database rows, and back."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from weakref import WeakValueDictionary, finalize

from pydantic import ValidationError

from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import KINDS
from referee_screen.model.change import Change
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.history import Act
from referee_screen.model.journal import Entry
from referee_screen.model.party import Careers
from referee_screen.model.record import Record, first_fault
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.model.world import Hex, StockPlan, Structure
from referee_screen.storage.file.batches import Batch
from referee_screen.storage.file.checksums import Row, with_checksum
from referee_screen.storage.large_structures import MANY_ROOMS, large_structure_json
from referee_screen.storage.text_folding import words_of

PUT_ACT = "INSERT OR REPLACE INTO acts VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
PUT_STEP = "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)"
# There are so many of these, or of their rows, that leaving out fields at their defaults halves the file.
_STORED_WITHOUT_DEFAULTS = (Hex, Entry, Table)
# Content is most of a small campaign, and seldom changes. So while such a record is in memory, reading the very same
# text again gives that record, and writing the record again gives the same text.
_CONTENT = (Table, Creature, StockPlan, Ruleset, Careers)
_content_by_json: WeakValueDictionary[tuple[str, str], Record] = WeakValueDictionary()
_json_of_content: dict[int, str] = {}  # by `id`, since hashing a table takes as long as writing it


class Unreadable(Exception):
    """Says what is wrong with a stored row. The store adds which file it is in."""


class UnknownField(Unreadable):
    """A record is valid except for a field that this version lacks, so a later version must have written it."""


def key_text(key: Hashable) -> str:
    """A record's key as it is stored, such as "1/0/2"."""
    if not isinstance(key, tuple):
        return str(key)
    return "/".join([key_text(part) if isinstance(part, tuple) else str(part) for part in key])


def _key_on_the_map(text: str) -> Hashable:
    level, q, r, *site = map(int, text.split("/"))
    return level, Place(q, r), *site


LAZY_KINDS: Mapping[type[Record], Callable[[str], Hashable]] = {
    Hex: _key_on_the_map,
    Structure: _key_on_the_map,
    Table: str,
}
"""The kinds that are most of a campaign and are mostly wanted one at a time, each with the opposite of `key_text`."""


def read_records(kind: str, rows: Iterable[tuple[str]]) -> list[Record]:
    if kind not in KINDS:
        raise Unreadable(f"it holds a record of the unknown kind {kind!r:.40}")
    read = KINDS[kind].__pydantic_validator__.validate_json
    try:
        if KINDS[kind] in _CONTENT:
            known = _content_by_json
            return [known.get((kind, data)) or known.setdefault((kind, data), read(data)) for (data,) in rows]
        return [read(data) for (data,) in rows]
    except ValidationError as error:
        if all(fault["type"] == "extra_forbidden" for fault in error.errors()):
            raise UnknownField(f"a {kind} record has an unknown field") from None
        raise Unreadable(f"a {kind} record is wrong ({first_fault(error)})") from None


def _json(record: Record) -> str:
    if type(record) is Structure and len(record.rooms) >= MANY_ROOMS:
        return large_structure_json(record)
    made = _json_of_content.get(id(record))
    if made is None:
        made = record.stored_json(exclude_defaults=type(record) in _STORED_WITHOUT_DEFAULTS)
        if type(record) in _CONTENT:
            _json_of_content[id(record)] = made
            finalize(record, _json_of_content.pop, id(record), None)
    return made


class Encoder:
    """Turns records into JSON. It caches them, since each is written both to history and to the campaign."""

    def __init__(self) -> None:
        self._json_by_id: dict[int, str] = {}

    def record(self, record: Record | None) -> str:
        if record is None:
            return "null"
        made = self._json_by_id.get(id(record))
        if made is None:
            made = self._json_by_id[id(record)] = _json(record)
        return made

    def writes(self, changes: Iterable[Change]) -> Batch:
        """The statements that save these changes."""
        records: list[Row] = []
        deleted_records: list[Row] = []
        entries: list[Row] = []
        deleted_entries: list[Row] = []
        for change in changes:
            record = change.record
            if type(record) is not Entry:
                key = record.kind, key_text(record.key)
                if change.after:
                    records.append(with_checksum(*key, self.record(record)))
                else:
                    deleted_records.append(key)
            elif change.after:
                entries.append(
                    with_checksum(record.id, record.session, record.topic, words_of(record), self.record(record))
                )
            else:
                deleted_entries.append((record.id,))
        return [
            ("DELETE FROM records WHERE kind = ? AND key = ?", deleted_records),
            ("DELETE FROM journal WHERE id = ?", deleted_entries),
            ("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", records),
            ("INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", entries),
        ]


def act_row(act: Act, *, done: bool) -> Row:
    return with_checksum(act.id, act.name, act.origin, act.minute, act.made, act.size, int(done))
