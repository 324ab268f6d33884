"""One thread for the export dialog's previews and exports. It is only ever given frozen data."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Cancelled, Progress
from referee_screen.ui.core.controller import bug_message

T = TypeVar("T")

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    future: Future[Any]
    progress: Progress
    done: Callable[[Any], None]


class ExportWorker(QObject):
    """It is polled, so its thread never touches a widget that may have gone."""

    progressed = Signal(float)
    failed = Signal(str)
    cancelled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = thread = ThreadPoolExecutor(1, "export")
        self._jobs: list[_Job] = []  # the one in hand, if any
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._look)
        jobs = self._jobs

        def stop() -> None:
            for job in jobs:
                job.progress.cancel()
            thread.shutdown()

        self.destroyed.connect(stop)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def start(self, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        """In place of whatever it was doing, of which no more is heard."""
        self.drop()
        progress = Progress()
        self._jobs.append(_Job(self._thread.submit(work, progress), progress, done))
        self._poll.start()

    def cancel(self) -> None:
        for job in self._jobs:
            job.progress.cancel()

    def drop(self) -> None:
        self.cancel()
        for job in self._jobs:
            job.future.cancel()
        self._jobs.clear()
        self._poll.stop()

    def _look(self) -> None:
        job = self._jobs[0]
        if not job.future.done():
            self.progressed.emit(job.progress.done)
            return
        self.drop()
        error = job.future.exception()
        if error is None:
            job.done(job.future.result())
        elif isinstance(error, Cancelled):
            self.cancelled.emit()
        elif isinstance(error, MemoryError):
            self.failed.emit("There is not enough memory for that export. Choose a smaller size.")
        elif isinstance(error, Problem):
            self.failed.emit(str(error))
        else:
            log.error("An export failed", exc_info=error)
            self.failed.emit(bug_message(error))
