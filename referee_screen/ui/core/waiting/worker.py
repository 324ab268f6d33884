"""Runs a job on the worker thread, and waits for it in a way that suits how long it takes.

Every act but a brief one comes this way. Nearly all are over at once, and the window simply waits. In a longer one it
paints and its timers fire, so a timer that changes the campaign must first ask `Engine.is_busy`.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import uncollected_then_frozen
from referee_screen.common.import_steps import import_steps
from referee_screen.common.progress import Cancelled, Progress

T = TypeVar("T")

AT_ONCE = 0.03  # seconds for which the window does nothing else
BOX_AFTER = 0.3  # anything quicker is not worth a box, which would only flash and swallow the next key
_POLL_MS = 5

_thread = ThreadPoolExecutor(1, "worker")


def run_job(job: Callable[[Progress], T], words: str) -> T:
    """Returns the job's result, or raises its exception. Nothing else can be done with the campaign meanwhile."""
    progress = Progress()
    # The collector must not run on that thread, where it could finalise a widget.
    with uncollected_then_frozen():
        work = _thread.submit(job, progress)
        try:
            if wait([work], AT_ONCE).not_done:
                _stay_alive_until_done(work, progress, words)
        finally:
            progress.cancel()  # it is still running only if the program is ending, or the box has gone wrong
            wait([work])
    try:
        return work.result()
    except Cancelled:
        raise Problem("You stopped it. Nothing has been changed.") from None
    finally:
        del work  # or a refusal, which it holds, would hold it in turn, and keep its form's widgets alive


def run_stoppable(job: Callable[[Progress], T], words: str) -> T:
    """As `run_job`, for one that may never look at its progress. If Stop has been pressed, its result is dropped."""

    def checked(progress: Progress) -> T:
        result = job(progress)
        progress.check()
        return result

    return run_job(checked, words)


def import_while_painting(module: str) -> None:
    """Imports a large module while the window goes on painting, so that the `import` which follows is quick."""
    for _ in import_steps(module):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _stay_alive_until_done(work: Future[Any], progress: Progress, words: str) -> None:
    box_at = time.monotonic() + BOX_AFTER - AT_ONCE
    with ExitStack() as afterwards:
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        afterwards.callback(QApplication.restoreOverrideCursor)
        # Keys and clicks keep until the job is done, or the box is there to take them.
        is_running = _run_events(
            lambda: work.done() or time.monotonic() > box_at, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
        )
        if work.done() or not is_running:
            return
        from referee_screen.ui.core.waiting.progress_box import ProgressBox

        box = ProgressBox(words, progress)
        afterwards.callback(box.dismiss)
        box.show()

        def is_done() -> bool:
            box.refresh()
            return work.done()

        _run_events(is_done, QEventLoop.ProcessEventsFlag.AllEvents)


def _run_events(until: Callable[[], bool], which: QEventLoop.ProcessEventsFlag) -> bool:
    """Returns False if the program was told to quit first."""
    loop, poll = QEventLoop(), QTimer(interval=_POLL_MS)
    poll.timeout.connect(lambda: loop.exit(1) if until() else None)
    poll.start()
    came_true = loop.exec(which) == 1
    poll.stop()
    return came_true
