"""The campaign's file while it is open for writing. Before each write it makes sure that the file is still ours."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee_screen.common import platforms
from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real
from referee_screen.storage.file import rollback
from referee_screen.storage.file.batches import Batch, transaction
from referee_screen.storage.file.lock import CampaignLock
from referee_screen.storage.file.revisions import Revision, includes, lineage_in, revision_in
from referee_screen.storage.file.schema import BUSY_MS, Access, check_rows, connect, open_sqlite
from referee_screen.storage.folders import last_seen_file


class Overtaken(Problem):
    """The file has been replaced by a later version of itself, played on another computer."""


class _FileIdentity(NamedTuple):
    """What `stat` says of a file, by which a change from outside is noticed."""

    inode: tuple[int, int]
    size: int
    modified: int


class LiveFile:
    """Every write changes the file's revision, so a file with the revision that we last wrote is still ours."""

    def __init__(self, path: Path, lock: CampaignLock, revision: Revision) -> None:
        self.path, self.lock = real(path), lock
        self.last_seen_file = last_seen_file(self.path)
        self._revision = revision
        self._connection: sqlite3.Connection | None = None
        self._as_last_written = self._identity()

    def _identity(self) -> _FileIdentity:
        status = self.path.stat()
        return _FileIdentity((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)

    @property
    def is_disturbed(self) -> bool:
        try:
            return self._identity() != self._as_last_written
        except OSError:
            return True

    def write(self, batch: Batch, revision: Revision, *, wait: bool) -> None:
        """Writes the batch, which brings the file to that revision. An empty one only checks the file."""
        try:
            self._write(batch, revision, wait=wait)
        except BaseException:
            self._disconnect()
            raise
        if not platforms.HERE.can_replace_open_files:
            self._disconnect()  # or neither a sync tool nor Save elsewhere could replace it
        self._revision = revision
        with suppress(OSError):
            self._as_last_written = self._identity()

    def _write(self, batch: Batch, revision: Revision, *, wait: bool) -> None:
        found = self._identity()
        rollback.settle(self.path)  # a sync tool may have brought another computer's journal
        if found.inode != self._as_last_written.inode:
            # Sync tools swap a file for a copy. If it is a campaign at the same revision, carry on in the copy.
            self._disconnect()
            self._connection = connect(self.path, Access.WRITE)
        connection = self._connection = self._connection or open_sqlite(self.path, Access.WRITE)
        connection.execute(f"PRAGMA busy_timeout = {BUSY_MS if wait else 0}")
        # SQLite trusts its cache if the file has the same size and count of writes, as another campaign's may.
        connection.execute("PRAGMA shrink_memory")
        with transaction(connection, "BEGIN IMMEDIATE" if batch else "BEGIN"):
            in_file = revision_in(connection)
            # A write can land and still report a failure, and must not be made twice.
            if in_file not in (self._revision, revision):
                self._refuse(connection)
            if not wait or found != self._as_last_written:
                check_rows(connection, self.path.name)  # whatever has happened to it may have damaged it
            for sql, rows in batch if in_file != revision else ():
                connection.executemany(sql, rows)

    def _refuse(self, connection: sqlite3.Connection) -> None:
        if not includes(lineage_in(connection), self._revision):
            raise Problem("Another program has put a different version of the campaign in its place.")
        check_rows(connection, self.path.name)  # it may still be arriving
        raise Overtaken("The campaign has been played further on another computer.")

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def close(self, *, keep_lock: bool = False) -> None:
        self._disconnect()
        if not keep_lock:
            self.lock.close()
