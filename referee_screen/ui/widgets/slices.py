"""Long work on the window's own thread, done a few milliseconds at a time so that the window still answers."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, QTimer

from referee_screen.common.gc_pause import uncollected
from referee_screen.common.import_steps import steps_of_imports_in

Work = Iterator[Any]
"""A generator that yields wherever it may be paused. The campaign can change at any of those points."""

NEXT_FRAME = object()  # yielded to pause at once, before something slow or to let the window paint
SLICE_SECONDS = 0.006


class Slices(QObject):
    """Runs one piece of work at a time. Beginning another drops what is left of it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work | None = None
        self._running: Work | None = None  # whose slice is being run at this moment
        self._then: Callable[[], object] = lambda: None
        self._waits_a_frame = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._resume)

    @property
    def is_running(self) -> bool:
        return self._work is not None

    def run(self, work: Work, then: Callable[[], object] = lambda: None) -> None:
        """Begins once the window has been painted."""
        self._work, self._then, self._waits_a_frame = work, then, True
        self._timer.start()

    def after_painting(self, then: Callable[[], object]) -> None:
        """Calls a function once the window has been painted, unless it is cancelled or finished sooner."""
        self.run(iter(()), then)

    def start(self, work: Work) -> None:
        """Begins now, so that short work is over before the window is painted."""
        self._work, self._then = work, lambda: None
        self._run_for(SLICE_SECONDS)

    def cancel(self) -> None:
        self._work = None

    def finish(self) -> None:
        """Does the rest now."""
        self._run_for(math.inf)

    def _resume(self) -> None:
        if self._waits_a_frame:  # Qt may paint only after its timers, so one turn of the event loop is left to that
            self._waits_a_frame = False
            self._timer.start()
        else:
            self._run_for(SLICE_SECONDS)

    def _run_for(self, seconds: float) -> None:
        work, outer, deadline = self._work, self._running, time.perf_counter() + seconds
        if work is None or work is outer:  # the work itself has led here
            return
        self._running, is_paused = work, False
        try:
            with uncollected():
                for step in work:
                    if self._work is not work:
                        break
                    if time.perf_counter() > deadline or (step is NEXT_FRAME and seconds < math.inf):
                        is_paused, self._waits_a_frame = True, step is NEXT_FRAME
                        self._timer.start()
                        break
        finally:
            self._running = outer
            if is_over := self._work is work and not is_paused:
                self._work = None
        if is_over:
            self._then()


def at_once(work: Work) -> None:
    for _ in work:
        pass


def importing(load: Callable[[], object]) -> Work:
    """Calls a function that only imports, having first imported what it needs a module at a time."""
    yield from steps_of_imports_in(load.__code__)
    load()
