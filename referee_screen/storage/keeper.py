"""Backs up the open campaign on a thread, so that the table never waits for it."""

import logging
from collections.abc import Callable
from threading import Thread

from referee_screen.errors import Problem
from referee_screen.storage.backups import Why
from referee_screen.storage.store import Store

log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, store: Store, finished: Callable[[], object] = lambda: None) -> None:
        """`finished` is called on the backup's own thread."""
        self.failure = ""
        self._store, self._finished = store, finished
        self._thread: Thread | None = None

    def start(self, why: Why) -> None:
        self.wait()
        self._thread = Thread(target=self._work, args=(why,), name="backup")
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, why: Why) -> None:
        try:
            self._store.back_up(why)
        except Problem as problem:
            log.warning("%s", problem)
            self.failure = str(problem)
        else:
            self.failure = ""
        self._finished()
