"""The layout of a .delve file, and how to tell one from anything else."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from referee_screen.errors import Problem
from referee_screen.storage.writing import reason

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"DELV")
SUFFIX = ".delve"
BUSY_MS = 1000

TABLES = (
    "CREATE TABLE revision (token TEXT NOT NULL)",
    "CREATE TABLE records (kind TEXT, key TEXT, data TEXT NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (kind, key))",
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, session INTEGER NOT NULL, topic TEXT NOT NULL,"
    " words TEXT NOT NULL, data TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE acts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, origin INTEGER NOT NULL, done INTEGER NOT NULL)",
    "CREATE TABLE steps (act INTEGER, number INTEGER, data TEXT NOT NULL, crc INTEGER NOT NULL,"
    " PRIMARY KEY (act, number))",
)


class Damaged(Problem):
    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name} is damaged: {why}. It has been left as it is.")


def too_new(name: str, version: int) -> Problem:
    return Problem(
        f"{name} is from a newer version of Referee Screen (format {version}; this one reads up to {FORMAT_VERSION})."
        " Upgrade to open it."
    )


def blank_database() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for table in TABLES:
        connection.execute(table)
    connection.execute("INSERT INTO revision VALUES ('')")
    return connection


def journal_of(path: Path) -> Path:
    """SQLite keeps it beside the file during a write, and a crash leaves it there."""
    return path.with_name(f"{path.name}-journal")


def check_rows(connection: sqlite3.Connection, name: str) -> None:
    """All of it, and before any write: damage in an old journal entry is damage too."""
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Damaged(name, "its pages do not fit together")
    for table, what in (
        ("records", "a record"),
        ("journal", "a journal entry"),
        ("steps", "a step of its history"),
        ("pictures", "a picture"),
    ):
        rows = connection.execute(f"SELECT CAST(data AS BLOB), crc FROM {table}")
        with closing(rows):
            if any(data is None or zlib.crc32(data) != crc for data, crc in rows):
                raise Damaged(name, f"{what} fails its checksum")


def connect(path: Path) -> sqlite3.Connection:
    """Opens a campaign file that exists. Nothing that fails these checks is ever written to."""
    _check_header(path)
    try:
        connection = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=BUSY_MS / 1000, isolation_level=None
        )
    except sqlite3.Error as error:
        raise Problem(f"Cannot open {path}: {error}.") from None
    try:
        connection.execute("PRAGMA trusted_schema = OFF")
        # Exactly our tables: no trigger or view from a stranger's file gets to run.
        if {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql} != set(TABLES):
            raise Damaged(path.name, "its tables are not those of a campaign")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        connection.close()
        raise unreadable(path.name, error) from None
    except Problem:
        connection.close()
        raise
    return connection


def unreadable(name: str, error: Exception) -> Problem:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return Problem(f"{name} is held by another program. Try again in a moment.")
    return Damaged(name, " ".join(str(error).split())[:120])


def _check_header(path: Path) -> None:
    """Reads the first bytes itself, because SQLite may repair or convert a file merely on opening it."""
    try:
        if not path.is_file():
            raise Problem(f"{path} is a folder, not a campaign." if path.is_dir() else f"There is no file {path}.")
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {reason(error)}.") from None
    is_sqlite = header.startswith(b"SQLite format 3\0")
    if is_sqlite and len(header) < 100:
        raise Damaged(path.name, "it is cut short")
    if not is_sqlite or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Problem(f"{path.name} is not a Referee Screen campaign{'' if header else ': the file is empty'}.")
    version = int.from_bytes(header[60:64])
    if version > FORMAT_VERSION:
        raise too_new(path.name, version)
    if version < 1:
        raise Damaged(path.name, "it has no format version")
