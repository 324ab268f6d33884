"""The store, through which the engine loads and saves a campaign's records, journal, pictures and history."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Self, cast

from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import uncollected
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.history import Act, Step
from referee_screen.model.invariants import faults
from referee_screen.model.journal import Entry
from referee_screen.model.record import Record
from referee_screen.storage import backups, schema
from referee_screen.storage.checksums import with_checksum
from referee_screen.storage.codec import PUT_PICTURE, Encoder, UnknownField, Unreadable, read_records, read_step
from referee_screen.storage.database import Database
from referee_screen.storage.history import History
from referee_screen.storage.pictures import check_picture, digest_of, is_picture
from referee_screen.storage.schema import Damaged, unreadable
from referee_screen.storage.text_folding import folded

MAX_WORDS = 200  # SQLite refuses a very long condition


@lru_cache(maxsize=512)
def _entry(row: tuple[str]) -> Entry:
    """Cached, because the panels read the latest page of the journal again after every act."""
    return cast(Entry, read_records(Entry.kind, [row])[0])


class Store:
    """One campaign's database, in terms of records, journal entries and acts rather than rows."""

    def __init__(self, database: Database, name: str = "The campaign") -> None:
        self._database = database
        self.name = name
        with _reading(self.name):
            self.history = History(database)

    @classmethod
    def in_memory(cls, records: Iterable[Record]) -> Self:
        store = cls(Database.in_memory())
        store.write([Change(None, record) for record in records])
        return store

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        return cls.from_database(Database.open(path, to_write=to_write), path)

    @classmethod
    def from_database(cls, database: Database, path: Path) -> Self:
        """Takes over an open database, and migrates an older format.

        If it is open for writing, the file is backed up and then converted. Otherwise it is converted only in memory.
        """
        to_write = database.path is not None
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(database))
            if database.version == schema.FORMAT_VERSION:
                store = cls(database, path.name)
                on_failure.pop_all()
                return store
            from referee_screen.storage.migrations import upgraded

            with _reading(path.name), uncollected():
                new = on_failure.enter_context(closing(upgraded(database)))
            store = cls(new, path.name)
            store.load()  # the old file stays until the new one is known to open
            if to_write:
                backups.back_up(path, backups.BackupReason.UPGRADE, database.revision, database.snapshot)
            database.close()
            if to_write:
                store.move_to(path)
            on_failure.pop_all()
            return store

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def failure(self) -> str:
        """Why the latest changes are not in the file; empty when they are."""
        return self._database.failure

    @property
    def is_disturbed(self) -> bool:
        return self._database.is_disturbed

    def load(self) -> Campaign:
        read, records = self._database.read, []
        with _reading(self.name), uncollected():
            for (kind,) in read("SELECT DISTINCT kind FROM records"):
                # In the order of the file, which is much quicker than that of the index.
                records += read_records(kind, read("SELECT data FROM records WHERE kind = ? ORDER BY rowid", kind))
            campaign = Campaign(records)
        if fault := next(faults(campaign), None):
            raise Damaged(self.name, fault)
        return campaign

    def entries(self, *, since: int = 0, before: int = 2**62, most: int = -1) -> list[Entry]:
        """Journal entries with ids from `since` and below `before`, newest first."""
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
        """The journal entries that hold every one of the words, whatever their case or accents. Newest first."""
        wanted = sorted(set(folded(words if isinstance(words, str) else " ".join(words)).split()))
        tests: list[tuple[str, object]] = [("id < ?", before)]
        if session is not None:
            tests.append(("session = ?", session))
        if topics := [f"|{topic}|" for topic in topics]:
            tests.append(("instr(?, '|' || topic || '|')", "".join(topics)))
        tests += [("instr(words, ?)", word) for word in wanted[:MAX_WORDS]]
        query = f"SELECT data FROM journal WHERE {' AND '.join(sql for sql, _ in tests)} ORDER BY id DESC LIMIT ?"
        return self._entries(query, *(value for _, value in tests), most)

    def _entries(self, query: str, *values: object) -> list[Entry]:
        with _reading(self.name):
            return [_entry(row) for row in self._database.read(query, *values)]

    def add_picture(self, data: bytes) -> str:
        check_picture(data)
        digest = digest_of(data)
        if not self._database.read("SELECT 1 FROM pictures WHERE digest = ?", digest):
            self._database.write([(PUT_PICTURE, [with_checksum(digest, data)])])
        return digest

    def picture(self, digest: str) -> bytes | None:
        with _reading(self.name):
            rows = self._database.read("SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?", digest)
            # Qt reads any format it knows, and an SVG from a stranger could name other files.
            if rows and not is_picture(rows[0][0]):
                raise Unreadable("one of its pictures is not a PNG, JPEG or WebP")
        return rows[0][0] if rows else None

    def pictures(self) -> list[str]:
        """The hashes of all the stored pictures."""
        with _reading(self.name):
            return [str(digest) for (digest,) in self._database.read("SELECT digest FROM pictures ORDER BY digest")]

    def latest_act(self) -> Act | None:
        return self.history.latest

    def steps(self, first_act: int, last_act: int) -> list[Step]:
        query = "SELECT data FROM steps WHERE act BETWEEN ? AND ? ORDER BY act, number"
        with _reading(self.name), uncollected():
            return [read_step(*row) for row in self._database.read(query, first_act, last_act)]

    def record(self, act: Act, steps: Sequence[Step], changes: Sequence[Change]) -> None:
        """Saves an act's steps to history, together with the changes that they make."""
        encoder = Encoder()
        with uncollected():
            self.history.add(act, [encoder.step(step) for step in steps], encoder.writes(changes))

    def move_history(self, done: int, changes: Sequence[Change]) -> None:
        """Saves an undo or a redo: these changes, after which `done` acts are done."""
        with uncollected():
            self.history.move(done, Encoder().writes(changes))

    def write(self, changes: Sequence[Change]) -> None:
        """Saves changes that are outside history, and so cannot be undone."""
        with uncollected():
            self._database.write(Encoder().writes(changes))

    def back_up(self, why: backups.BackupReason, copied: Callable[[], object] = lambda: None) -> None:
        """Backs up the campaign as it is being played, even if its file cannot be written. Safe on any thread.

        `copied` is called as soon as the store is no longer needed.
        """

        def copy(target: Path) -> None:
            self._database.snapshot(target)
            copied()

        if path := self.path:
            backups.back_up(path, why, self._database.revision, copy)

    def retry(self) -> None:
        """Tries again to save what could not be written to the file."""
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


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turns the errors of reading a campaign into Problems that name its file."""
    try:
        yield
    except UnknownField as error:
        raise Problem(f"{name} is from a newer version of Referee Screen ({error}). Upgrade to open it.") from None
    except Unreadable as error:
        raise Damaged(name, str(error)) from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise unreadable(name, error) from None
