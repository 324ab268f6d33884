"""The SQLite connection to a campaign file. It saves every write at once (autosave), and survives a failed save."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, Self

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, reason, whole_file
from referee_screen.storage.backups import BackupReason, back_up_file
from referee_screen.storage.lock import CampaignLock
from referee_screen.storage.schema import (
    BUSY_MS,
    blank_database,
    check_rows,
    connect,
    journal_of,
    token_in,
    unreadable,
    version_of,
)

Batch = list[tuple[str, Sequence[Sequence[Any]]]]
"""Statements, each with its rows of values, that are written together or not at all."""

# SQLite's names for a database in a temporary file that it removes itself, and for one in memory.
_TEMPORARY, _MEMORY = "", ":memory:"
_PAGES_AT_ONCE = 256


class Database:
    """A campaign file and a private working copy of it.

    Every write goes to the copy and then to the file, and every read is from the copy. So whatever happens to the file,
    the journal and undo still work, and there is a whole campaign to save elsewhere.
    """

    def __init__(self, working: sqlite3.Connection, file: "_File | None" = None) -> None:
        self.failure = ""
        self._working, self._file = working, file
        self._queue: Batch = []
        self._working_lock = RLock()  # a backup reads the working copy from its own thread
        self.revision, self.version = token_in(working), version_of(working)

    @classmethod
    def in_memory(cls) -> Self:
        return cls(blank_database())

    @classmethod
    def open(cls, path: Path, *, to_write: bool) -> Self:
        """Opens a campaign file, and locks it if it is to be written.

        A reader closes the file as soon as it is copied, so that it neither holds up play nor sees half of a move.
        """
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(connect(path)))
            lock = on_failure.enter_context(closing(CampaignLock(path))) if to_write else None
            try:
                working = on_failure.enter_context(closing(_working_copy(connection)))
                check_rows(working, path.name)
                file = _File(path, connection, lock, token_in(working)) if lock else None
                database = cls(working, file)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise unreadable(path.name, error) from None
            on_failure.pop_all()
        if file is None:
            connection.close()
        return database

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def read(self, sql: str, *values: Any) -> list[Any]:
        with self._working_lock:
            return self._working.execute(sql, values).fetchall()

    def write(self, batch: Batch) -> None:
        """Writes to the working copy, then the file. If the file fails, the batch is queued and `failure` says why."""
        revision = secrets.token_hex(8)
        batch = [*(part for part in batch if part[1]), ("UPDATE revision SET token = ?", [(revision,)])]
        with self._working_lock:
            try:
                _run(self._working, batch)
            except sqlite3.OperationalError:
                # A full disk stops temporary files too.
                full, self._working = self._working, _copy(self._working, _MEMORY)
                full.close()
                _run(self._working, batch)
            self.revision = revision
        if self._file:
            self._queue += batch
            self.flush()

    @property
    def is_disturbed(self) -> bool:
        """True if the file is no longer as it was last written."""
        return self._file is not None and self._file.is_disturbed

    def flush(self) -> None:
        """Writes what is queued to the file. With nothing queued, it still checks a failed or disturbed file."""
        if self._file and (self._queue or self.failure or self.is_disturbed):
            try:
                # Wait for a busy file only once, so that play is not held up at every move.
                self._file.write(self._queue, self.revision, wait=not self.failure)
            except (sqlite3.Error, OSError, Problem) as error:
                self.failure = _cause(error)
            else:
                self._queue, self.failure = [], ""

    def snapshot(self, path: Path) -> None:
        """Copies the campaign a few pages at a time, letting other writes in between. Safe on any thread."""

        def yield_lock(*progress: int) -> None:
            self._working_lock.release()
            time.sleep(0.0005)
            self._working_lock.acquire()
            if self._working is not source:
                raise Problem("The disk is full.")

        with closing(_scratch_database(path)) as copy, self._working_lock:
            source = self._working
            source.backup(copy, pages=_PAGES_AT_ONCE, progress=yield_lock)

    def copy_to(self, path: Path, *, replace: bool) -> None:
        """Saves a copy, and carries on in the same file. A file that is replaced is backed up first."""
        with closing(CampaignLock(path)):
            if replace:
                back_up_file(path, BackupReason.REPLACED)
            self._write_copy(path, replace)

    def move_to(self, path: Path) -> None:
        """Save as: carries on in a new file, leaving the old one as it is."""
        old = self._file
        with ExitStack() as on_failure:
            lock = old.lock if old and old.path == real(path) else on_failure.enter_context(closing(CampaignLock(path)))
            # Whatever is there may be the other half of a sync conflict.
            try:
                back_up_file(path, BackupReason.REPLACED)
            except Problem as problem:
                if not (old and old.lock is lock and not old.is_disturbed):  # our own file has nothing to lose
                    raise Problem(f"{problem} It has not been replaced. Choose another name.") from None
            self._write_copy(path, replace=True)
            self._file = _File(path, connect(path), lock, self.revision)
            on_failure.pop_all()
        if old:
            old.close(keep_lock=old.lock is lock)
        self._queue, self.failure = [], ""

    def _write_copy(self, path: Path, replace: bool) -> None:
        leftover = journal_of(real(path))
        try:
            with whole_file(path, replace=replace) as scratch:
                # SQLite would roll a crashed write to the file that was here back into the new one.
                if leftover.exists() and not replace:
                    raise Problem(f"{leftover} belongs to another campaign of that name. Choose another name.")
                with closing(_scratch_database(scratch)) as copy, self._working_lock:
                    self._working.backup(copy)
                leftover.unlink(missing_ok=True)
        except sqlite3.Error as error:
            raise Problem(f"Cannot write {path}. {_cause(error)}") from None

    def close(self) -> None:
        with self._working_lock:
            self._working.close()
        if self._file:
            self._file.close()


class _FileIdentity(NamedTuple):
    """What `stat` says of a file, by which a change from outside is noticed."""

    inode: tuple[int, int]
    size: int
    modified: int


class _File:
    """The campaign's file on disk, open for writing.

    Every write changes the file's revision token, so a file with the token that we last wrote is still ours.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection, lock: CampaignLock, token: str) -> None:
        self.path, self.lock = real(path), lock
        self._connection, self._token = connection, token
        self._as_last_written = self._identity()
        self._inode = self._as_last_written.inode

    def _identity(self) -> _FileIdentity:
        status = self.path.stat()
        return _FileIdentity((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)

    @property
    def is_disturbed(self) -> bool:
        try:
            return self._identity() != self._as_last_written
        except OSError:
            return True

    def write(self, batch: Batch, token: str, *, wait: bool) -> None:
        if (found := self._identity()).inode != self._inode:
            # Sync tools swap a file for a copy. If it is the same revision, carry on in the copy.
            replacement = connect(self.path)
            self._connection.close()
            self._connection, self._inode = replacement, found.inode
        connection = self._connection
        connection.execute(f"PRAGMA busy_timeout = {BUSY_MS if wait else 0}")
        # SQLite trusts its cache if the file has the same size and count of writes, as another campaign's may.
        connection.execute("PRAGMA shrink_memory")
        with _transaction(connection, "BEGIN IMMEDIATE" if batch else "BEGIN"):
            if token_in(connection) != self._token:
                raise Problem("Another program has put a different version of the campaign in its place.")
            if not wait or found != self._as_last_written:
                check_rows(connection, self.path.name)  # whatever has happened to it may have damaged it
            for sql, rows in batch:
                connection.executemany(sql, rows)
        self._token = token
        with suppress(OSError):  # the write has landed, and must not be made twice
            self._as_last_written = self._identity()

    def close(self, *, keep_lock: bool = False) -> None:
        self._connection.close()
        if not keep_lock:
            self.lock.close()


@contextmanager
def _transaction(connection: sqlite3.Connection, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
    connection.execute(begin)
    try:
        yield
        connection.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            connection.execute("ROLLBACK")
        raise


def _run(connection: sqlite3.Connection, batch: Batch) -> None:
    with _transaction(connection):
        for sql, rows in batch:
            connection.executemany(sql, rows)


def _working_copy(connection: sqlite3.Connection) -> sqlite3.Connection:
    # Holding a read first means that a busy file is an error here; `backup` would wait for ever.
    with _transaction(connection, "BEGIN"):
        token_in(connection)
        try:
            return _copy(connection, _TEMPORARY)
        except sqlite3.OperationalError:
            return _copy(connection, _MEMORY)


def _copy(connection: sqlite3.Connection, where: str) -> sqlite3.Connection:
    copy = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
    try:
        connection.backup(copy)
    except sqlite3.Error:
        copy.close()
        raise
    return copy


def _scratch_database(path: Path) -> sqlite3.Connection:
    """Opens a scratch file with no rollback journal, since nothing depends on it until it is complete."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return connection


def _cause(error: Exception) -> str:
    """Why a write failed, as a sentence for the referee."""
    if isinstance(error, Problem):
        return str(error)
    if isinstance(error, FileNotFoundError):
        return "The file has been moved or deleted."
    if isinstance(error, OSError):
        return f"The system says: {reason(error)}."
    return {
        sqlite3.SQLITE_FULL: "The disk is full.",
        sqlite3.SQLITE_READONLY: "The file or its folder is read-only.",
        sqlite3.SQLITE_CANTOPEN: "The folder cannot be written to.",
        sqlite3.SQLITE_BUSY: "Another program is holding the file.",
        sqlite3.SQLITE_CORRUPT: "The file has been damaged.",
        sqlite3.SQLITE_NOTADB: "Another program has written over the file.",
        sqlite3.SQLITE_IOERR: "The disk is full, unplugged or failing.",
    }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"The database says: {error}.")
