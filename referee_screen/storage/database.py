"""The connection to a campaign file, which goes on working when the file does not."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from referee_screen.errors import Problem
from referee_screen.storage.lock import Lock
from referee_screen.storage.schema import BUSY_MS, Damaged, blank_database, connect, memory_database, unreadable
from referee_screen.storage.writing import reason, whole_file

Batch = list[tuple[str, Sequence[Sequence[Any]]]]
"""Statements, each with its rows of values, that are written together or not at all."""


class Database:
    """While writes fail they queue, and a copy in memory stands in for the file, so that undo and the journal work."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None, lock: Lock | None = None) -> None:
        self.path = path
        self.failure = ""
        self._file = connection
        self._lock = lock
        self._stand_in: sqlite3.Connection | None = None
        self._queue: Batch = []
        self._inode = self._inode_now()
        self._token = _token_in(connection)

    @classmethod
    def in_memory(cls) -> Self:
        return cls(blank_database())

    @classmethod
    def open(cls, path: Path, *, to_write: bool) -> Self:
        """A reader works from a snapshot, so that it neither holds up play nor sees half of a move."""
        connection, lock = connect(path), None
        try:
            lock = Lock(path) if to_write else None
            if not to_write:
                with closing(connection) as file:
                    connection = _copy_of(file)
            _check_pages(connection, path)
            return cls(connection, path.absolute() if to_write else None, lock)
        except (sqlite3.Error, UnicodeDecodeError, Problem) as error:
            connection.close()
            if lock:
                lock.close()
            raise (error if isinstance(error, Problem) else unreadable(path.name, error)) from None

    def read_file(self, sql: str, *values: Any) -> list[Any]:
        return self._file.execute(sql, values).fetchall()

    def read(self, sql: str, *values: Any) -> list[Any]:
        """In play, a file that cannot be read, or is no longer ours, must not stop the table."""
        if self.path is None:
            return self.read_file(sql, *values)
        if self._stand_in is None:
            try:
                self._check_token(self._file)
                return self.read_file(sql, *values)
            except (sqlite3.Error, Problem) as error:
                return self._fail(error).execute(sql, values).fetchall()
        return self._stand_in.execute(sql, values).fetchall()

    def write(self, batch: Batch) -> None:
        self._queue += batch
        if self._stand_in is not None:
            with _transaction(self._stand_in):
                _run(self._stand_in, batch)
        self.flush()

    def flush(self) -> None:
        if not self._queue and not self.failure:
            return
        try:
            self._write_queue()
        except (sqlite3.Error, OSError, Problem) as error:
            self._fail(error)
        else:
            self._caught_up()

    def _fail(self, error: Exception) -> sqlite3.Connection:
        self.failure = _cause(error)
        # The table has waited once for a busy file, and should not wait at every move.
        with suppress(sqlite3.Error):
            self._file.execute("PRAGMA busy_timeout = 0")
        self._stand_in = self._stand_in or self._make_stand_in()
        return self._stand_in

    def _write_queue(self) -> None:
        if self.path and self._inode_now() != self._inode:
            # Sync tools swap a file for a copy. If it is the same revision, carry on in the copy.
            replacement = connect(self.path)
            try:
                self._check_token(replacement)
            except BaseException:
                replacement.close()
                raise
            self._file.close()
            self._file, self._inode = replacement, self._inode_now()
        token = secrets.token_hex(8)
        with _transaction(self._file):
            self._check_token(self._file)
            if self.failure and self.path:
                _check_pages(self._file, self.path)
            _run(self._file, self._queue)
            self._file.execute("UPDATE revision SET token = ?", (token,))
        self._token = token

    def _check_token(self, connection: sqlite3.Connection) -> None:
        if _token_in(connection) != self._token:
            raise Problem("Another program has put a different version of the campaign in its place.")

    def _inode_now(self) -> tuple[int, int] | None:
        if self.path is None:
            return None
        status = self.path.stat()
        return status.st_dev, status.st_ino

    def _make_stand_in(self) -> sqlite3.Connection:
        try:
            self._check_token(self._file)
            stand_in = _copy_of(self._file)
        except (sqlite3.Error, Problem):
            # The old history and journal are out of reach, but the campaign itself is in memory.
            stand_in = blank_database()
        with _transaction(stand_in):
            _run(stand_in, self._queue)
        return stand_in

    def _caught_up(self) -> None:
        self._queue, self.failure = [], ""
        if self._stand_in is not None:
            self._stand_in.close()
            self._stand_in = None
            self._file.execute(f"PRAGMA busy_timeout = {BUSY_MS}")

    def copy_to(self, path: Path, batch: Batch, *, replace: bool) -> None:
        """Writes a whole new file, with the batch applied on top."""
        with closing(Lock(path)):
            self._write_copy(path, batch, replace)

    def move_to(self, path: Path, batch: Batch) -> None:
        """Carries on in a new file, leaving the old one as it is."""
        same_place = self.path is not None and path.resolve() == self.path.resolve()
        lock = self._lock if same_place else Lock(path)
        try:
            self._write_copy(path, batch, replace=True)
            connection = connect(path)
        except BaseException:
            if lock and not same_place:
                lock.close()
            raise
        self._file.close()
        if self._lock and not same_place:
            self._lock.close()
        self._file, self._lock, self.path = connection, lock, path.absolute()
        self._inode, self._token = self._inode_now(), _token_in(connection)
        self._caught_up()

    def _write_copy(self, path: Path, batch: Batch, replace: bool) -> None:
        try:
            with whole_file(path, replace=replace) as scratch:
                with closing(sqlite3.connect(scratch, isolation_level=None)) as copy:
                    (self._stand_in or self._file).backup(copy)
                    with _transaction(copy):
                        _run(copy, batch)
                        copy.execute("UPDATE revision SET token = ?", (secrets.token_hex(8),))
                # A crashed write to the file being replaced must not be rolled back into the new one.
                path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        except sqlite3.Error as error:
            raise Problem(f"Cannot write {path}. {_cause(error)}") from None

    def close(self) -> None:
        self._caught_up()
        self._file.close()
        if self._lock:
            self._lock.close()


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
    for sql, rows in batch:
        connection.executemany(sql, rows)


def _copy_of(connection: sqlite3.Connection) -> sqlite3.Connection:
    copy = memory_database()
    try:
        # Holding a read first means that a busy file is an error here; `backup` would wait for ever.
        with _transaction(connection, "BEGIN"):
            _token_in(connection)
            connection.backup(copy)
    except sqlite3.Error:
        copy.close()
        raise
    return copy


def _check_pages(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Damaged(path.name, "its pages do not fit together")


def _token_in(connection: sqlite3.Connection) -> object:
    """Every write changes it, so a file with the token we last wrote is the file we think it is."""
    return connection.execute("SELECT max(token) FROM revision").fetchall()[0][0]


def _cause(error: Exception) -> str:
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
