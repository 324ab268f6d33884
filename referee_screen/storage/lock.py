"""Keeps a second copy of the program from writing to an open campaign."""

import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.storage.folders import lock_folder, name_for

STALE_SECONDS = 24 * 60 * 60


class CampaignLock:
    """An empty SQLite transaction: the system ends it with the process, so a crash leaves nothing to clear."""

    def __init__(self, campaign: Path) -> None:
        self._path = lock_folder() / name_for(campaign)
        self._held: sqlite3.Connection | None = None
        try:
            lock_folder().mkdir(parents=True, exist_ok=True)
            self._held = _take(self._path)
        except (OSError, sqlite3.Error) as error:
            # Without a lock, the revision check on every write still keeps two writers apart.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Problem(f"{campaign.name} is open in another Referee Screen window.") from None
        else:
            _sweep()

    def close(self) -> None:
        if self._held is not None:
            _give_up(self._path, self._held)
            self._held = None


def _take(path: Path) -> sqlite3.Connection:
    held = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        held.close()
        raise
    return held


def _give_up(path: Path, held: sqlite3.Connection) -> None:
    """The file goes while it is still ours, so that nobody else's is removed. Windows removes no open file."""
    with closing(held), suppress(OSError):
        if sys.platform == "win32":
            held.close()
        path.unlink()


def _sweep() -> None:
    """Removes the files that crashes have left."""
    with suppress(OSError):
        for entry in list(os.scandir(lock_folder())):
            with suppress(OSError, sqlite3.Error):
                if entry.stat().st_mtime < time.time() - STALE_SECONDS:
                    _give_up(Path(entry), _take(Path(entry)))
