"""Reads a damaged file row by row, and keeps the rows whose checksums hold."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee_screen.storage.file import rollback
from referee_screen.storage.file.batches import Batch, run_batch
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.revisions import ADD_WRITER
from referee_screen.storage.file.schema import blank_database, version_of

Rows = dict[tuple[Any, ...], tuple[Any, ...]]
"""A table's rows, by their keys."""

# The tables whose key is the row's number have no index, so their rows are tried by number, this far past the last.
_PAST_THE_LAST = 5_000
_MOST_TRIED = 2_000_000


@dataclass(frozen=True)
class SoundRows:
    """What could be read of a file, and what is known to be lost."""

    database: Database  # in memory, in the file's own format
    lost_records: list[tuple[str, str]]  # the kind and stored key of each
    lost_pictures: list[str]
    has_unnamed_losses: bool  # both a table and its index are damaged
    acts: int  # how many its history had


def read_sound_rows(path: Path) -> SoundRows:
    with rollback.reading(path, even_if_cut_short=True) as file:
        version = version_of(file)
        file.text_factory = bytes  # damaged text need not be UTF-8
        records, pictures, steps = (
            _Table(file, "records", ("kind", "key")),
            _Table(file, "pictures", ("digest",)),
            _Table(file, "steps", ("act", "number")),
        )
        journal, acts = _Table(file, "journal"), _Table(file, "acts")
        revisions = _Query(file, "SELECT token FROM revision ORDER BY rowid")
        tokens = [(_text(token),) for (token,) in revisions if isinstance(token, bytes)]  # these have no checksums
    act_ids = {key[0] for key in (*acts.rows, *steps.rows, *steps.lost) if isinstance(key[0], int)}
    kept = _acts_that_still_undo(acts.rows, steps.rows, act_ids)
    batch: Batch = [
        (ADD_WRITER, tokens),
        *(table.inserts(table.rows) for table in (records, journal, pictures)),
        *(table.inserts(key for key in table.rows if key[0] in kept) for table in (acts, steps)),
    ]
    copy = blank_database(version)
    run_batch(copy, [part for part in batch if part[1]])
    return SoundRows(
        Database(copy),
        [(str(kind), str(key)) for kind, key in records.lost],
        [str(digest) for (digest,) in pictures.lost],
        records.has_unnamed_losses or pictures.has_unnamed_losses,
        len(act_ids),
    )


def _acts_that_still_undo(acts: Rows, steps: Rows, ids: set[int]) -> set[int]:
    """The unbroken run of whole acts round the present. Undo and redo cannot step over a gap."""
    sizes = Counter[int]()
    for act, _, data, _ in steps.values():
        sizes[act] += len(data)
    whole = {act for act, *_, size, _, _ in acts.values() if sizes[act] == size}
    is_done = {act: bool(done) for act, *_, done, _ in acts.values()}
    present = max((act for act, done in is_done.items() if done), default=min(ids, default=1) - 1)
    if present + 1 in ids and present + 1 not in is_done:
        return set()  # there is no telling whether the next act is done
    kept = set()
    for act, direction in ((present, -1), (present + 1, 1)):
        while act in whole:
            kept.add(act)
            act += direction
    return kept


class _Query:
    """The rows of a query, as far as they can be read."""

    def __init__(self, file: sqlite3.Connection, sql: str, *values: int) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.is_complete = False
        with suppress(sqlite3.DatabaseError, MemoryError):
            for row in file.execute(sql, values):
                self.rows.append(row)
            self.is_complete = True

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.rows)


class _Table:
    """One table's sound rows. A bad page ends a scan, so it is read from both ends, and then a row at a time."""

    def __init__(self, file: sqlite3.Connection, name: str, indexed_by: tuple[str, ...] = ()) -> None:
        self.rows: Rows = {}
        self._name, self._key_length = name, len(indexed_by) or 1
        self._sound_rowids: set[int] = set()
        scan = _Query(file, f"SELECT rowid, * FROM {name} NOT INDEXED ORDER BY rowid")
        is_whole = self._keep(scan) and scan.is_complete
        if not scan.is_complete:
            self._keep(_Query(file, f"SELECT rowid, * FROM {name} NOT INDEXED ORDER BY rowid DESC"))
        index, index_is_whole = self._index(file, indexed_by) if indexed_by else ({}, False)
        last = min(max(self._sound_rowids, default=0) + _PAST_THE_LAST, _MOST_TRIED)
        for rowid in index if indexed_by or is_whole else range(1, last):
            if rowid not in self._sound_rowids:
                self._keep(_Query(file, f"SELECT rowid, * FROM {name} WHERE rowid = ?", rowid))
        self.lost = [key for rowid, key in index.items() if rowid not in self._sound_rowids and key not in self.rows]
        self.has_unnamed_losses = not is_whole and not index_is_whole

    def _index(self, file: sqlite3.Connection, columns: tuple[str, ...]) -> tuple[dict[int, tuple[Any, ...]], bool]:
        """The key of each row by its rowid, as the table's index has them, and whether all of that could be read."""
        query = f"SELECT rowid, {', '.join(columns)} FROM {self._name} INDEXED BY sqlite_autoindex_{self._name}_1"
        up, down = (
            _Query(file, f"{query} ORDER BY {', '.join(f'{column} {way}' for column in columns)}")
            for way in ("ASC", "DESC")
        )
        keys = {rowid: tuple(map(_text, key)) for rowid, *key in (*up, *down) if isinstance(rowid, int)}
        return keys, up.is_complete

    def _keep(self, found: Iterable[tuple[Any, ...]]) -> bool:
        """Keeps the sound ones of these rows. Returns True if they all are."""
        all_are_sound = True
        for rowid, *fields, checksum in found:
            if with_checksum(*fields)[-1] != checksum:
                all_are_sound = False
                continue
            row = [_text(fields[0]), fields[1]] if self._name == "pictures" else list(map(_text, fields))
            self.rows[tuple(row[: self._key_length])] = with_checksum(*row)
            self._sound_rowids.add(rowid)
        return all_are_sound

    def inserts(self, keys: Iterable[tuple[Any, ...]]) -> tuple[str, list[tuple[Any, ...]]]:
        rows = [self.rows[key] for key in keys]
        return f"INSERT INTO {self._name} VALUES ({', '.join('?' * len(rows[0])) if rows else ''})", rows


def _text(value: Any) -> Any:
    return value.decode(errors="replace") if isinstance(value, bytes) else value
