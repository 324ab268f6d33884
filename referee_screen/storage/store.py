"""A campaign's records, journal and history, read from and written to its database."""

import sqlite3
import zlib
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
from referee_screen.storage.pictures import check_picture, digest_of, is_picture
from referee_screen.storage.schema import Damaged, unreadable
from referee_screen.storage.search import folded, words_of

MOST_WORDS = 200  # SQLite refuses a very long condition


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
        return self._entries(query, since, before, most)

    def search_entries(
        self,
        words: str | Iterable[str],
        *,
        before: int = 2**62,
        most: int = -1,
        session: int | None = None,
        topics: Iterable[str] = (),
    ) -> list[Entry]:
        """Those that hold every one of the words, whatever its case or accents. Newest first."""
        wanted = sorted(set(folded(words if isinstance(words, str) else " ".join(words)).split()))
        tests: list[tuple[str, object]] = [("id < ?", before)]
        if session is not None:
            tests.append(("session = ?", session))
        if topics := [f"|{topic}|" for topic in topics]:
            tests.append(("instr(?, '|' || topic || '|')", "".join(topics)))
        tests += [("instr(words, ?)", word) for word in wanted[:MOST_WORDS]]
        query = f"SELECT data FROM journal WHERE {' AND '.join(sql for sql, _ in tests)} ORDER BY id DESC LIMIT ?"
        return self._entries(query, *(value for _, value in tests), most)

    def _entries(self, query: str, *values: object) -> list[Entry]:
        with self._reading():
            return [cast(Entry, read_record(Entry.kind, *row)) for row in self._database.read(query, *values)]

    def add_picture(self, data: bytes) -> str:
        check_picture(data)
        digest = digest_of(data)
        if not self._database.read("SELECT 1 FROM pictures WHERE digest = ?", digest):
            self._database.write([("INSERT INTO pictures VALUES (?, ?, ?)", [(digest, data, zlib.crc32(data))])])
        return digest

    def picture(self, digest: str) -> bytes | None:
        with self._reading():
            rows = self._database.read("SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?", digest)
            # Qt reads any format it knows, and an SVG from a stranger could name other files.
            if rows and not is_picture(rows[0][0]):
                raise Unreadable("one of its pictures is not a PNG, JPEG or WebP")
        return rows[0][0] if rows else None

    def pictures(self) -> list[str]:
        with self._reading():
            return [str(digest) for (digest,) in self._database.read("SELECT digest FROM pictures ORDER BY digest")]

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


def create_file(
    path: Path, records: Iterable[Record], pictures: Iterable[bytes] = (), *, replace: bool = False
) -> None:
    with closing(Store.in_memory(records)) as store:
        for picture in pictures:
            store.add_picture(picture)
        store.copy_to(path, replace=replace)


def _writes(changes: Sequence[Change], encoder: Encoder) -> Batch:
    records, gone, entries, unwritten = [], [], [], []
    for change in changes:
        record = change.record
        if isinstance(record, Entry) and change.after is None:
            unwritten.append((record.id,))
        elif isinstance(record, Entry):
            entries.append(
                (
                    record.id,
                    getattr(record, "session", 0),
                    record.topic,
                    words_of(record),
                    *sealed(encoder.record(record)),
                )
            )
        elif change.after is None:
            gone.append((record.kind, key_text(record.key)))
        else:
            records.append((record.kind, key_text(record.key), *sealed(encoder.record(record))))
    return [
        ("DELETE FROM records WHERE kind = ? AND key = ?", gone),
        ("DELETE FROM journal WHERE id = ?", unwritten),
        ("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", records),
        ("INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?)", entries),
    ]
