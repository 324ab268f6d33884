"""Batches of SQL statements, which are written together or not at all, and why a write can fail."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import reason

Batch = list[tuple[str, Sequence[Sequence[Any]]]]
"""Statements, each with its rows of values."""


@contextmanager
def transaction(connection: sqlite3.Connection, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
    connection.execute(begin)
    try:
        yield
        connection.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            connection.execute("ROLLBACK")
        raise


def run_batch(connection: sqlite3.Connection, batch: Batch) -> None:
    with transaction(connection):
        for sql, rows in batch:
            connection.executemany(sql, rows)


def why_it_failed(error: Exception) -> str:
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
