"""Checksums that detect a damaged file: every row ends in a CRC-32 of the rest of it."""

import sqlite3
import zlib
from contextlib import closing

Row = tuple[str | int | bytes, ...]

# With this start, the CRC-32 of a row followed by its checksum is the start again, and so is that of any run of rows.
_START = 0xFFFFFFFF


def with_checksum(*fields: str | int | bytes) -> Row:
    """A row of these fields, followed by their checksum."""
    joined = b"|".join([field if isinstance(field, bytes) else str(field).encode() for field in fields])
    return *fields, (zlib.crc32(joined, _START) ^ _START).to_bytes(4, "little")


def checksums_hold(connection: sqlite3.Connection, table: str, at_once: int) -> bool:
    """True if every row of the table matches its checksum. Rows are checked `at_once` at a time."""
    *fields, checksum = (name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})").fetchall())
    joined = " || '|' || ".join(fields)
    row = f"ifnull({joined} || {checksum}, '?')"
    if at_once > 1 and _hold_in_runs(connection, table, row, at_once):
        return True
    # A failed run is checked again row by row, since older SQLites end a run at its first zero byte.
    with closing(connection.execute(f"SELECT CAST({row} AS BLOB) FROM {table}")) as rows:
        return all(zlib.crc32(data, _START) == _START for (data,) in rows)


def _hold_in_runs(connection: sqlite3.Connection, table: str, row: str, at_once: int) -> bool:
    """Checks many rows with each query. Nearly all the work is outside Python, so it does not slow the window."""
    query = (
        "SELECT max(number), CAST(group_concat(whole, '') AS BLOB) FROM"
        f" (SELECT rowid AS number, {row} AS whole FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {at_once})"
    )
    after = -(2**63)
    while True:
        [(last, run)] = connection.execute(query, (after,)).fetchall()
        if last is None:
            return True
        if last <= after or zlib.crc32(run, _START) != _START:
            return False
        after = last
