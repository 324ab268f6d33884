"""Long work on the window's own thread, done a few milliseconds at a time so that the window still answers."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer

from referee_screen.common.gc_pause import uncollected

SLICE_SECONDS = 0.006


class Slices(QObject):
    """Runs one piece of work at a time: a generator that yields wherever it may be interrupted."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Iterator[object] = iter(())
        self._then: Callable[[], object] = lambda: None
        self._is_new = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._run_a_slice)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def run(self, work: Iterator[object], then: Callable[[], object] = lambda: None) -> None:
        """Begins once the window has been painted, and drops any work that is unfinished."""
        self._work, self._then, self._is_new = work, then, True
        self._timer.start()

    def _run_a_slice(self) -> None:
        if self._is_new:  # Qt may paint only after its timers, so one turn of the event loop is left to that
            self._is_new = False
            self._timer.start()
            return
        deadline = time.perf_counter() + SLICE_SECONDS
        with uncollected():
            for _ in self._work:
                if time.perf_counter() > deadline:
                    self._timer.start()
                    return
        self._then()
