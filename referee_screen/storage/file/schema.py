"""The SQLite schema and format version of a .delve file, and the checks made on opening one."""

import os
import sqlite3
from contextlib import suppress
from enum import StrEnum
from pathlib import Path, PurePath

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, reason
from referee_screen.storage.file.checksums import checksums_hold

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"DELV")
BUSY_MS = 1000

# `seal` is the stored name of a row's checksum.
TABLES = (
    "CREATE TABLE revision (token TEXT NOT NULL)",
    "CREATE TABLE records (kind TEXT, key TEXT, data TEXT NOT NULL, seal BLOB NOT NULL, PRIMARY KEY (kind, key))",
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, session INTEGER NOT NULL, topic TEXT NOT NULL,"
    " words TEXT NOT NULL, data TEXT NOT NULL, seal BLOB NOT NULL)",
    "CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL, seal BLOB NOT NULL)",
    "CREATE TABLE acts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, origin INTEGER NOT NULL, minute INTEGER NOT NULL,"
    " made INTEGER NOT NULL, size INTEGER NOT NULL, done INTEGER NOT NULL, seal BLOB NOT NULL)",
    "CREATE TABLE steps (act INTEGER, number INTEGER, data TEXT NOT NULL, seal BLOB NOT NULL,"
    " PRIMARY KEY (act, number))",
)
OLDER_TABLES: dict[int, tuple[str, ...]] = {}
"""The tables of each older format that differed from `TABLES`, by version."""

# Each table with checksums, what a referee would call a row of it, and how many rows are checked at once.
_CHECKSUMMED = (
    ("records", "a record", 200),
    ("journal", "a journal entry", 2_000),
    ("acts", "an act of its history", 2_000),
    ("steps", "a step of its history", 500),
    ("pictures", "a picture", 1),
)
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")


class Access(StrEnum):
    """How a file is opened, as SQLite spells it."""

    WRITE = "mode=rw"  # plays back any rollback journal: call `rollback.settle` first
    READ = "mode=ro"
    AS_IT_STANDS = "immutable=1"  # ignores the journal, and takes no lock


class Unusable(Problem):
    """The file is missing, or is not a sound campaign, so a backup should be offered."""


class Damaged(Unusable):
    """The file is a campaign, but some part of it is corrupt."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name} is damaged: {why}. It has been left as it is.")


def too_new(name: str, version: int) -> Problem:
    return Problem(
        f"{name} is from a newer version of Referee Screen (format {version}; this one reads up to {FORMAT_VERSION})."
        " Upgrade to open it."
    )


def create_tables(connection: sqlite3.Connection, version: int) -> None:
    """Makes an empty database into a campaign of that format, with no rows."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {version}")
    for table in OLDER_TABLES.get(version, TABLES):
        connection.execute(table)


def blank_database(version: int | None = None) -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    create_tables(connection, version or FORMAT_VERSION)
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchall()[0][0])


def journal_of(path: Path) -> Path:
    """The path of SQLite's rollback journal, which exists during a write and is left behind by a crash."""
    return path.with_name(f"{path.name}-journal")


def check_rows(connection: sqlite3.Connection, name: str) -> None:
    """Checks the integrity of the whole database and every row's checksum. Raises Damaged on a failure."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged(name, "its pages do not fit together")
    present = {table for (table,) in connection.execute("SELECT name FROM sqlite_master").fetchall()}
    for table, what, at_once in _CHECKSUMMED:
        if table in present and not checksums_hold(connection, table, at_once):
            raise Damaged(name, f"{what} fails its checksum")


def sqlite_uri(path: PurePath) -> str:
    """An absolute path as SQLite wants it. It refuses `as_uri`'s file://host/share, and takes file:////host/share."""
    escaped = path.as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    return f"file://{escaped}" if escaped.startswith("/") else f"file:///{escaped}"


def open_sqlite(path: Path, access: Access, *, wait: bool = True) -> sqlite3.Connection:
    """A connection to a file that exists, with none of the checks that `connect` makes. It has not read the file."""
    connection = sqlite3.connect(
        f"{sqlite_uri(real(path))}?{access}",
        uri=True,
        timeout=BUSY_MS / 1000 if wait else 0,
        isolation_level=None,
        check_same_thread=False,
    )
    # Without fullfsync, a Mac's writes stop at the drive's own cache. Other systems ignore it.
    connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA fullfsync = ON")
    return connection


def connect(path: Path, access: Access, *, even_if_cut_short: bool = False) -> sqlite3.Connection:
    """Opens a campaign file that exists. Nothing that fails these checks is ever written to."""
    check_header(path)
    try:
        connection = open_sqlite(path, access)
    except sqlite3.Error as error:
        raise Problem(f"Cannot open {path}: {error}.") from None
    try:
        if even_if_cut_short:
            connection.execute("PRAGMA writable_schema = ON")  # which is how SQLite is told to put up with that
        version = _known_version(path.name, version_of(connection))
        # Exactly our tables: no trigger or view from a stranger's file gets to run.
        found = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master").fetchall() if sql}
        if found != set(OLDER_TABLES.get(version, TABLES)):
            raise Damaged(path.name, "its tables are not those of a campaign")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        connection.close()
        raise unreadable(path.name, error) from None
    except Problem:
        connection.close()
        raise
    return connection


def unreadable(name: str, error: Exception) -> Problem:
    """The Problem to show for an error from SQLite while reading a file."""
    code = getattr(error, "sqlite_errorcode", 0)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY_ROLLBACK):  # the second: a writer has just crashed
        return Problem(f"{name} is held by another program. Try again in a moment.")
    if code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL):
        return Problem(f"Cannot open {name}: the disk is full, unplugged or failing.")
    return Damaged(name, " ".join(str(error).split())[:120])


def _known_version(name: str, version: int) -> int:
    if version > FORMAT_VERSION:
        raise too_new(name, version)
    if version < 1:
        raise Damaged(name, "it has no format version")
    return version


def check_header(path: Path) -> None:
    """Reads the first bytes itself, because SQLite may repair or convert a file merely on opening it."""
    try:
        if not path.is_file():
            raise Unusable(f"{path} is a folder, not a campaign." if path.is_dir() else f"There is no file {path}.")
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}.") from None
    is_sqlite = header.startswith(b"SQLite format 3\0")
    if is_sqlite and len(header) < 100:
        raise Damaged(path.name, "it is cut short")
    if not is_sqlite or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Unusable(f"{path.name} is not a Referee Screen campaign{'' if header else ': the file is empty'}.")
    _known_version(path.name, int.from_bytes(header[60:64]))
    if header[18:20] != b"\1\1":
        raise Damaged(path.name, "it has been switched from SQLite’s rollback journal to another kind")
    _check_journal(path)


def _check_journal(path: Path) -> None:
    """Refuses a rollback journal that names another file, which SQLite would read and delete. Ours never do."""
    journal = journal_of(real(path))
    with suppress(OSError):
        if journal.exists() and not journal.is_file():
            raise Problem(f"{journal} is in the way of {path.name}. Move it, and try again.")
        with journal.open("rb") as file:
            file.seek(-len(_JOURNAL_MAGIC), os.SEEK_END)
            if file.read() == _JOURNAL_MAGIC:
                raise Problem(f"{journal} was not written by Referee Screen. Move it away to open {path.name}.")
