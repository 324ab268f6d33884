"""Keeps a second copy of the program from writing to an open campaign."""

import hashlib
import os
import sqlite3
from pathlib import Path

from referee_screen.errors import Problem
from referee_screen.storage.folders import lock_folder
from referee_screen.storage.writing import real


class Lock:
    """An empty SQLite transaction: the system ends it with the process, so a crash leaves nothing to clear."""

    def __init__(self, campaign: Path) -> None:
        name = hashlib.sha256(os.fsencode(os.path.normcase(real(campaign)))).hexdigest()[:32]
        self._held: sqlite3.Connection | None = None
        try:
            lock_folder().mkdir(parents=True, exist_ok=True)
            self._held = sqlite3.connect(lock_folder() / name, timeout=0, isolation_level=None)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Without a lock, the revision check on every write still keeps two writers apart.
            self.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Problem(f"{campaign.name} is open in another Referee Screen window.") from None

    def close(self) -> None:
        if self._held is not None:
            self._held.close()
            self._held = None
