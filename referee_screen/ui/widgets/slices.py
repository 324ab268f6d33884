"""Long work on the main thread, done a slice at a time so that the window answers in between."""

import gc
import math
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QObject, QTimer

from referee_screen.common.gc_pause import uncollected

Work = Iterator[object]
"""A generator that yields wherever it may be paused. The campaign can change at any of those points."""

NEXT_FRAME = object()  # yielded to pause at once, before something slow or to let the window paint
SLICE = 0.012  # seconds

_importer = ThreadPoolExecutor(1, "importer")


class Slices(QObject):
    """Runs one piece of work at a time. Work that takes less than a slice is over by the time that `start` returns."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work | None = None
        self._running: Work | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._resume)

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def start(self, work: Work) -> None:
        """Drops whatever is left of the work before."""
        self._work = work
        self._run(SLICE)

    def cancel(self) -> None:
        self._work = None

    def finish(self) -> None:
        """Does the rest now."""
        self._run(math.inf)

    def _resume(self) -> None:
        self._run(SLICE)

    def _run(self, seconds: float) -> None:
        work, outer, deadline = self._work, self._running, time.perf_counter() + seconds
        if work is None or work is outer:  # the work itself has led here
            return
        self._running, is_paused = work, False
        try:
            for step in work:
                if self._work is not work:
                    break
                if time.perf_counter() > deadline or (step is NEXT_FRAME and seconds < math.inf):
                    is_paused = True
                    self._timer.start()
                    break
        finally:
            self._running = outer
            if self._work is work and not is_paused:
                self._work = None


def at_once(work: Work) -> None:
    for _ in work:
        pass


def importing(load: Callable[[], object]) -> Work:
    """Calls a function that only imports, on a thread, since an import cannot be paused. Raises what it raises."""
    loading = _importer.submit(_load_for_good, load)
    # Waiting here, and not in the event loop, leaves the interpreter to the thread.
    while wait([loading], timeout=0.004).not_done:
        yield
    loading.result()


def _load_for_good(load: Callable[[], object]) -> None:
    """The garbage collector must not run on this thread, where it could delete a widget, and need never see modules."""
    modules = len(sys.modules)
    with uncollected():
        load()
        if len(sys.modules) > modules:
            gc.freeze()
