"""Revisions, by which two versions of a campaign can tell whether one holds all the play of the other.

Each opening of a campaign that changes it is a writer with a random id, and has a row in the `revision` table that
counts its writes. A file's rows are its lineage.
"""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from referee_screen.storage.folders import last_seen_file

ADD_WRITER = "INSERT INTO revision VALUES (?)"
COUNT_WRITE = "UPDATE revision SET token = ? WHERE rowid = (SELECT max(rowid) FROM revision)"
_TOKEN_WIDTH = 40


class Revision(NamedTuple):
    """One state of a campaign: who wrote it last, and how many writes they had made."""

    writer: str
    writes: int = 0

    @classmethod
    def of_new_writer(cls) -> Self:
        return cls(secrets.token_hex(8))

    @classmethod
    def from_token(cls, token: str) -> Self:
        """Reads a stored token. One of format 1 has no count."""
        writer, _, count = token.partition("-")
        try:
            return cls(writer, int(count))
        except ValueError:
            return cls(token)

    @property
    def token(self) -> str:
        return f"{self.writer}-{self.writes}" if self.writes else self.writer


Lineage = tuple[Revision, ...]
"""The last revision of each writer of a campaign, oldest first."""


def lineage_in(connection: sqlite3.Connection) -> Lineage:
    rows = connection.execute("SELECT token FROM revision ORDER BY rowid").fetchall()
    return tuple(Revision.from_token(str(token)) for (token,) in rows)


def revision_in(connection: sqlite3.Connection) -> Revision:
    """The database's latest revision, which changes with every write."""
    rows = connection.execute("SELECT token FROM revision ORDER BY rowid DESC LIMIT 1").fetchall()
    return Revision.from_token(str(rows[0][0]) if rows else "")


def includes(lineage: Iterable[Revision], revision: Revision) -> bool:
    """True if a campaign of this lineage has been through that revision."""
    return any(one.writer == revision.writer and one.writes >= revision.writes for one in lineage)


def remember_seen(campaign: Path, revision: Revision) -> None:
    """Notes, on this computer, the revision that the campaign at this path has reached."""
    write_last_seen(last_seen_file(campaign), revision)


def write_last_seen(file: Path, revision: Revision) -> None:
    """`remember_seen`, for a caller that knows the campaign's `last_seen_file`."""
    with suppress(OSError):  # play does not depend on it
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        # Written over in place, since this is done after every act, and emptying a file first is slow.
        with file.open("r+b", buffering=0) as note:
            note.write(revision.token.ljust(_TOKEN_WIDTH).encode(errors="replace"))


def last_seen(campaign: Path) -> Revision | None:
    """The revision that this computer last saw at this path, if it has seen any."""
    try:
        token = last_seen_file(campaign).read_text("utf-8", errors="replace").strip()
    except OSError:
        return None
    return Revision.from_token(token) if token else None
