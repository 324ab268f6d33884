"""Makes a backup of the open campaign on a background thread, so that play never waits for it."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from referee_screen.common.errors import Problem
from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.storage.store import Store

JOIN_TIMEOUT = 0.25  # seconds

log = logging.getLogger(__name__)


class BackupThread:
    """Runs one campaign's backups, one after another. `failure` says why the latest failed, if it did."""

    def __init__(self, store: Store, finished: Callable[[], object] = lambda: None) -> None:
        """`finished` is called on the backup's own thread."""
        self.failure = ""
        self._store, self._finished = store, finished
        self._thread: Thread | None = None
        self._copied = Event()

    def start(self, why: BackupReason) -> None:
        """Starts a backup, which waits for any that is under way."""
        self._copied = Event()
        self._thread = Thread(target=self._work, args=(why, self._thread, self._copied), name="backup")
        self._thread.start()

    def release_store(self) -> None:
        """Waits until the store may be closed. A large backup is checked and packed afterwards, even on quitting."""
        self._finished = lambda: None
        if self._thread:
            self._copied.wait()
            self._thread.join(JOIN_TIMEOUT)

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, why: BackupReason, earlier: Thread | None, copied: Event) -> None:
        try:
            if earlier:
                earlier.join()
            self._store.back_up(why, copied.set)
        except Problem as problem:
            log.warning("%s", problem)
            self.failure = str(problem)
        else:
            self.failure = ""
        finally:
            copied.set()
        self._finished()
