"""The file lock that keeps a second copy of the program from writing to an open campaign."""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from referee_screen.common.errors import Problem
from referee_screen.storage.folders import lock_folder, name_for

if TYPE_CHECKING:
    from filelock import BaseFileLock

STALE_SECONDS = 24 * 60 * 60


class CampaignLock:
    """An operating-system lock on one campaign. It ends with the process, so a crash leaves nothing to clear."""

    def __init__(self, campaign: Path) -> None:
        self._held: BaseFileLock | None = None
        try:
            self._held = _acquire(lock_folder() / name_for(campaign))
        except TimeoutError:
            raise Problem(f"{campaign.name} is open in another Referee Screen window.") from None
        except OSError:
            pass  # without a lock, the revision check on every write still keeps two writers apart
        else:
            _remove_stale_files()

    def close(self) -> None:
        if self._held is not None:
            _release(self._held)
            self._held = None


def _acquire(path: Path) -> "BaseFileLock":
    """Raises TimeoutError at once if another holds the lock."""
    from filelock import FileLock

    # A soft lock is only a file's existence, which would outlive a killed process.
    lock = FileLock(path, blocking=False, thread_local=False, fallback_to_soft=False)
    lock.acquire()
    return lock


def _release(lock: "BaseFileLock") -> None:
    """Deletes the file while it is still ours, so that nobody else's is deleted. On Windows, releasing deletes it."""
    with suppress(OSError):
        Path(lock.lock_file).unlink()
    with suppress(OSError):
        lock.release()


def _remove_stale_files() -> None:
    """Removes the lock files that crashes have left."""
    with suppress(OSError):
        for path in list(lock_folder().iterdir()):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - STALE_SECONDS:
                    _release(_acquire(path))
