"""A campaign's records, journal and history, read from and written to its database."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self, cast

from referee_screen.model.campaign import Campaign, Change
from referee_screen.model.history import Act, Step
from referee_screen.model.journal import Entry
from referee_screen.model.record import Record
from referee_screen.model.soundness import faults
from referee_screen.storage.codec import Encoder, Unreadable, key_text, read_record, read_step, sealed
from referee_screen.storage.database import Batch, Database
from referee_screen.storage.schema import Damaged, unreadable


class Store:
    def __init__(self, database: Database, name: str = "The campaign") -> None:
        self._database = database
        self.name = name

    @classmethod
    def in_memory(cls, records: Iterable[Record]) -> Self:
        store = cls(Database.in_memory())
        store.write([Change(None, record) for record in records])
        return store

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        return cls(Database.open(path, to_write=to_write), path.name)

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def failure(self) -> str:
        """Why the latest changes are not in the file; empty when they are."""
        return self._database.failure

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            raise Damaged(self.name, str(error)) from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise unreadable(self.name, error) from None

    def load(self) -> Campaign:
        with self._reading():
            campaign = Campaign(read_record(*row) for row in self._database.read("SELECT kind, data FROM records"))
        if fault := next(faults(campaign), None):
            raise Damaged(self.name, fault)
        return campaign

    def entries(self, *, since: int = 0, before: int = 2**62, most: int = -1) -> list[Entry]:
        """Newest first."""
        query = "SELECT data FROM journal WHERE id >= ? AND id < ? ORDER BY id DESC LIMIT ?"
        with self._reading():
            return [
                cast(Entry, read_record(Entry.kind, *row)) for row in self._database.read(query, since, before, most)
            ]

    def latest_act(self) -> Act | None:
        return self._act("done ORDER BY id DESC")

    def undone_act(self) -> Act | None:
        # Undone acts are all at the end, so this looks at no others.
        return self._act("id > coalesce((SELECT id FROM acts WHERE done ORDER BY id DESC LIMIT 1), 0) ORDER BY id")

    def _act(self, which: str) -> Act | None:
        with self._reading():
            rows = self._database.read(f"SELECT id, name, origin FROM acts WHERE {which} LIMIT 1")
            if rows and not (isinstance(rows[0][1], str) and isinstance(rows[0][2], int)):
                raise Unreadable("an act of its history cannot be read")
        return Act(*rows[0]) if rows else None

    def steps(self, first_act: int, last_act: int) -> list[Step]:
        query = "SELECT data FROM steps WHERE act BETWEEN ? AND ? ORDER BY act, number"
        with self._reading():
            return [read_step(*row) for row in self._database.read(query, first_act, last_act)]

    def record(self, act: Act, steps: Sequence[Step], changes: Sequence[Change]) -> None:
        """Adds steps to the latest act or to a new one. Whatever could have been redone is forgotten."""
        latest, encoder, first = self.latest_act(), Encoder(), 0
        kept = act.id - 1
        if latest and latest.id == act.id:
            kept = act.id
            with self._reading():
                first = self._database.read("SELECT count(*) FROM steps WHERE act = ?", act.id)[0][0]
        rows = [(act.id, number, *sealed(encoder.step(step))) for number, step in enumerate(steps, first)]
        self._database.write(
            [
                ("DELETE FROM acts WHERE id > ?", [(kept,)]),
                ("DELETE FROM steps WHERE act > ?", [(kept,)]),
                ("INSERT OR IGNORE INTO acts VALUES (?, ?, ?, 1)", [(act.id, act.name, act.origin)]),
                ("INSERT INTO steps VALUES (?, ?, ?, ?)", rows),
                *_writes(changes, encoder),
            ]
        )

    def mark(self, act: Act, changes: Sequence[Change], *, done: bool) -> None:
        self._database.write(
            [("UPDATE acts SET done = ? WHERE id = ?", [(done, act.id)]), *_writes(changes, Encoder())]
        )

    def write(self, changes: Sequence[Change]) -> None:
        """For what history does not cover."""
        self._database.write(_writes(changes, Encoder()))

    def retry(self) -> None:
        self._database.flush()

    def copy_to(self, path: Path, *, replace: bool = False) -> None:
        self._database.copy_to(path, replace=replace)

    def move_to(self, path: Path) -> None:
        self._database.move_to(path)
        self.name = path.name

    def close(self) -> None:
        self._database.close()


def create_file(path: Path, records: Iterable[Record], *, replace: bool = False) -> None:
    with closing(Store.in_memory(records)) as store:
        store.copy_to(path, replace=replace)


def _writes(changes: Sequence[Change], encoder: Encoder) -> Batch:
    records, gone, entries, unwritten = [], [], [], []
    for change in changes:
        record = change.record
        if isinstance(record, Entry) and change.after is None:
            unwritten.append((record.id,))
        elif isinstance(record, Entry):
            entries.append((record.id, *sealed(encoder.record(record))))
        elif change.after is None:
            gone.append((record.kind, key_text(record.key)))
        else:
            records.append((record.kind, key_text(record.key), *sealed(encoder.record(record))))
    return [
        ("DELETE FROM records WHERE kind = ? AND key = ?", gone),
        ("DELETE FROM journal WHERE id = ?", unwritten),
        ("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", records),
        ("INSERT OR REPLACE INTO journal VALUES (?, ?, ?)", entries),
    ]
