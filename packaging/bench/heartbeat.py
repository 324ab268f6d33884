"""Finds the longest time for which the window does not answer."""

import os
import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, Qt, QTimer

from bench.driving import PATIENCE

TICK_MS = 2
AFTERWARDS = 0.1  # seconds that it must stay settled, so that the painting and timers which follow are counted too


class Heartbeat:
    """A short timer in the event loop. A gap between two of its ticks is time in which a key would have waited.

    On a busy computer, set BENCH_CLOCK=cpu to count the main thread's CPU time in place of the wall clock.
    That leaves out waiting for the disk, and for another thread to let go of the interpreter.
    """

    def __init__(self) -> None:
        self._clock = time.thread_time if os.environ.get("BENCH_CLOCK") == "cpu" else time.perf_counter

    def longest(self, do: Callable[[], object], settled: Callable[[], object] = lambda: True) -> float:
        """The longest gap in seconds, from calling `do` in the event loop until the window has settled."""
        loop, timer = QEventLoop(), QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        longest, last = 0.0, self._clock()
        began = busy_at = time.monotonic()
        is_done = False

        def begin() -> None:
            nonlocal is_done, busy_at
            do()
            is_done, busy_at = True, time.monotonic()

        def tick() -> None:
            nonlocal longest, last, busy_at
            gap, now = self._clock() - last, time.monotonic()
            longest = max(longest, gap)
            if not is_done or gap > AFTERWARDS / 2 or not settled():
                busy_at = now
            if now - busy_at > AFTERWARDS or now - began > PATIENCE:
                loop.quit()
            last = self._clock()

        timer.timeout.connect(tick)
        timer.start()
        QTimer.singleShot(0, begin)
        loop.exec()
        timer.stop()
        if time.monotonic() - began > PATIENCE:
            raise TimeoutError(f"The window had not settled after {PATIENCE} s.")
        return longest
