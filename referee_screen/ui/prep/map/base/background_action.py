"""Runs a slow action or job on a thread, behind a progress dialog with a way to cancel."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import uncollected
from referee_screen.common.progress import Progress
from referee_screen.engine.engine import Engine
from referee_screen.rules.core.action import Action
from referee_screen.ui.widgets.basics import Button, Glyph, bold, column, label, row
from referee_screen.ui.widgets.gauges import ProgressBar

T = TypeVar("T")

PATIENCE = 0.3  # seconds; anything quicker is not worth a box


class Working(QDialog):
    """The progress dialog. It is modal, since the campaign must not change while the thread reads it."""

    def __init__(self, words: str, work: Future[Any], progress: Progress) -> None:
        super().__init__(QApplication.activeWindow(), Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
        self._work, self._progress = work, progress
        self.setObjectName("popover")
        self.setWindowTitle(words)
        self.bar = ProgressBar()
        stop = Button("Stop", self.reject, tip="Stop, and change nothing (Esc)")
        layout = column(row(Glyph("hourglass", "accent", 20), label(words, font=bold(16)), stop, gap=12), self.bar)
        layout.setContentsMargins(20, 14, 20, 18)
        self.setLayout(layout)
        self.setFocus()  # not on Stop, where a stray Space would throw the work away
        self._poll = QTimer(self, interval=50)
        self._poll.timeout.connect(self._look)
        self._poll.start()

    def _look(self) -> None:
        self.bar.setValue(round(100 * self._progress.done))
        if self._work.done():
            self.accept()


def run_slowly(job: Callable[[Progress], T], words: str) -> T:
    """Runs a job that reads the campaign on a thread, and returns its result."""
    progress = Progress()
    # The collector must not run on that thread, where it could finalise a widget.
    with uncollected(), ThreadPoolExecutor(1) as thread:
        work = thread.submit(job, progress)
        if wait([work], PATIENCE).not_done:
            box = Working(words, work, progress)
            finished = box.exec()
            box.deleteLater()
            if not finished:
                progress.cancel()
                raise Problem("You stopped it. Nothing has been changed.")
    return work.result()


def do_slowly(engine: Engine, action: Action, words: str) -> None:
    with uncollected():
        transaction = run_slowly(partial(engine.prepare, action), words)
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            engine.commit(transaction)
        finally:
            QApplication.restoreOverrideCursor()
