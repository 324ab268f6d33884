"""The SQLite connection to a campaign file. It saves every write at once (autosave), and survives a failed save."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, Self

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import same_path
from referee_screen.storage.file import rollback
from referee_screen.storage.file.batches import Batch, run_batch, transaction, why_it_failed
from referee_screen.storage.file.live_file import LiveFile, Overtaken
from referee_screen.storage.file.lock import CampaignLock
from referee_screen.storage.file.new_file import new_file, scratch_database
from referee_screen.storage.file.revisions import ADD_WRITER, COUNT_WRITE, Revision, revision_in, write_last_seen
from referee_screen.storage.file.schema import (
    Access,
    blank_database,
    check_header,
    check_rows,
    connect,
    create_tables,
    unreadable,
    version_of,
)
from referee_screen.storage.file.summary import Summary, summary_in

# SQLite's names for a database in a temporary file that it removes itself, and for one in memory.
_TEMPORARY, _MEMORY = "", ":memory:"
_ROWS_AT_ONCE = 400
_KILOBYTES_IN_MEMORY = 16_000  # a working copy up to this size never touches the disk, so no failing disk can spoil it


class Database:
    """A campaign file and a private working copy of it.

    Every write goes to the copy and then to the file, and every read is from the copy. So whatever happens to the file,
    the journal and undo still work, and there is a whole campaign to save elsewhere.
    """

    def __init__(self, working: sqlite3.Connection, file: LiveFile | None = None) -> None:
        self.failure = ""
        self.is_overtaken = False  # the file now holds all that the working copy does, and later play too
        self.revision, self.version = revision_in(working), version_of(working)
        self._working, self._file = working, file
        self._working_lock = RLock()  # a backup reads the working copy from its own thread
        self._has_written = False
        self._queue: deque[tuple[Batch, Revision]] = deque()
        self._written_meanwhile: list[Batch] = []  # one for each snapshot that is under way

    @classmethod
    def in_memory(cls) -> Self:
        return cls(blank_database())

    @classmethod
    def open(cls, path: Path, *, to_write: bool) -> Self:
        """Opens a campaign file, and locks it if it is to be written.

        A reader closes the file as soon as it is copied, so that it neither holds up play nor sees half of a move.
        """
        if not to_write:
            with rollback.reading(path) as connection:
                return cls(_checked_copy(connection, path.name))
        check_header(path)
        with ExitStack() as on_failure:
            lock = on_failure.enter_context(closing(CampaignLock(path)))
            rollback.settle(path)
            with closing(connect(path, Access.WRITE)) as connection:
                working = on_failure.enter_context(closing(_checked_copy(connection, path.name)))
            database = cls(working, LiveFile(path, lock, revision_in(working)))
            on_failure.pop_all()
        return database

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def read(self, sql: str, *values: Any) -> list[Any]:
        with self._working_lock:
            return self._working.execute(sql, values).fetchall()

    def summary(self) -> Summary:
        with self._working_lock:
            return summary_in(self._working)

    def write(self, batch: Batch) -> None:
        """Writes to the working copy, then the file. If the file fails, the batch is queued and `failure` says why."""
        batch = [part for part in batch if part[1]]
        with self._working_lock:
            if not self._has_written:
                # In a write of its own, so that the journal of any later one names its writer.
                self._commit(ADD_WRITER, Revision.of_new_writer(), [])
                self._has_written = True
            self._commit(COUNT_WRITE, self.revision._replace(writes=self.revision.writes + 1), batch)
            for written in self._written_meanwhile:
                written += batch
        if self._file:
            self.flush()
            write_last_seen(self._file.last_seen_file, self.revision)

    def _commit(self, put_revision: str, revision: Revision, batch: Batch) -> None:
        # The revision goes first, so that it is in the journal however early the write is cut off.
        batch = [(put_revision, [(revision.token,)]), *batch]
        try:
            run_batch(self._working, batch)
        except sqlite3.OperationalError:
            # A full disk stops temporary files too.
            full, self._working = self._working, _copy(self._working, _MEMORY)
            full.close()
            run_batch(self._working, batch)
        self.revision = revision
        if self._file:
            self._queue.append((batch, revision))

    @property
    def is_disturbed(self) -> bool:
        """True if the file is no longer as it was last written."""
        return self._file is not None and self._file.is_disturbed

    def flush(self) -> None:
        """Writes what is queued to the file. With nothing queued, it still checks a failed or disturbed file."""
        if self._file is None:
            return
        try:
            # Wait for a busy file only once, so that play is not held up at every move.
            if not self._queue and (self.failure or self.is_disturbed):
                self._file.write([], self.revision, wait=not self.failure)
            while self._queue:
                self._file.write(*self._queue[0], wait=not self.failure)
                self._queue.popleft()
                self.failure = ""
        except (sqlite3.Error, OSError, Problem) as error:
            self.failure, self.is_overtaken = why_it_failed(error), isinstance(error, Overtaken) and not self._queue
        else:
            self.failure, self.is_overtaken = "", False

    def snapshot(self, path: Path) -> list[str]:
        """Copies all but the pictures to a scratch file, and returns the pictures' hashes. Safe on any thread.

        It copies a few rows at a time, letting play go on in between, and then catches up with what play wrote.
        """
        with scratch_database(path) as copy:
            create_tables(copy, self.version)
            with self._noting_writes() as meanwhile:
                for table in ("records", "journal", "acts", "steps"):
                    for rows in self._in_pages(table):
                        run_batch(copy, [(f"INSERT OR REPLACE INTO {table} VALUES ({_slots(rows[0])})", rows)])
                with self._working_lock:
                    catching_up = [*meanwhile, (ADD_WRITER, self.read("SELECT token FROM revision ORDER BY rowid"))]
                    pictures = [str(digest) for (digest,) in self.read("SELECT digest FROM pictures")]
            run_batch(copy, catching_up)
        return pictures

    @contextmanager
    def _noting_writes(self) -> Iterator[Batch]:
        written: Batch = []
        with self._working_lock:
            self._written_meanwhile.append(written)
        try:
            yield written
        finally:
            with self._working_lock:
                self._written_meanwhile = [other for other in self._written_meanwhile if other is not written]

    def _in_pages(self, table: str) -> Iterator[list[Any]]:
        query, after = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?", -(2**63)
        while rows := self.read(query, after, _ROWS_AT_ONCE):
            after = rows[-1][0]
            yield [row[1:] for row in rows]
            time.sleep(0.0005)  # or this thread would take the lock straight back

    def write_whole(self, scratch: Path) -> None:
        """Copies the whole campaign, pictures and all, to a scratch file."""
        with scratch_database(scratch) as copy, self._working_lock:
            self._working.backup(copy)

    def move_to(self, path: Path, back_up: Callable[[Path], None]) -> None:
        """Save as: carries on in a new file, leaving the old one as it is. `back_up` keeps any that is in the way."""
        old = self._file
        with ExitStack() as on_failure:
            if old and same_path(old.path, path):
                lock = old.lock
            else:
                lock = on_failure.enter_context(closing(CampaignLock(path)))
            # Whatever is there may be the other half of a sync conflict.
            try:
                back_up(path)
            except Problem as problem:
                if not (old and old.lock is lock and not old.is_disturbed):  # our own file has nothing to lose
                    raise Problem(f"{problem} It has not been replaced. Choose another name.") from None
            with new_file(path, replace=True) as scratch:
                self.write_whole(scratch)
            self._file = LiveFile(path, lock, self.revision)
            on_failure.pop_all()
        if old:
            old.close(keep_lock=old.lock is lock)
        self._queue.clear()
        self.failure, self.is_overtaken = "", False

    def close(self) -> None:
        with self._working_lock:
            self._working.close()
        if self._file:
            self._file.close()


def _slots(row: tuple[Any, ...]) -> str:
    return ", ".join("?" * len(row))


def _checked_copy(connection: sqlite3.Connection, name: str) -> sqlite3.Connection:
    """A working copy of the database. Raises Damaged unless every row of it is sound."""
    with ExitStack() as on_failure:
        try:
            # Holding a read first means that a busy file is an error here; `backup` would wait for ever.
            with transaction(connection, "BEGIN"):
                revision_in(connection)
                try:
                    working = _copy(connection, _TEMPORARY)
                except sqlite3.OperationalError:
                    working = _copy(connection, _MEMORY)
                on_failure.enter_context(closing(working))
            check_rows(working, name)
            summary_in(working)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise unreadable(name, error) from None
        on_failure.pop_all()
    return working


def _copy(connection: sqlite3.Connection, where: str) -> sqlite3.Connection:
    copy = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
    try:
        pages, page_size = (
            connection.execute(f"PRAGMA {what}").fetchall()[0][0] for what in ("page_count", "page_size")
        )
        if pages * page_size <= _KILOBYTES_IN_MEMORY * 1024:  # a larger one goes to the disk in any case
            copy.execute(f"PRAGMA cache_size = -{_KILOBYTES_IN_MEMORY}")
        connection.backup(copy)
        # A large write must not reach the disk halfway, or a full disk would leave it impossible to roll back.
        copy.executescript("PRAGMA journal_mode = MEMORY; PRAGMA cache_spill = OFF")
    except sqlite3.Error:
        copy.close()
        raise
    return copy
