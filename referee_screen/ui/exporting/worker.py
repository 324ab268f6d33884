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
    """Runs one job at a time in the background. A timer polls it, so its thread never touches a widget."""

    progressed = Signal(float)
    failed = Signal(str)
    cancelled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = thread = ThreadPoolExecutor(1, "export")
        self._jobs: list[_Job] = []  # the current job, if any
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._check_job)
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
        """Discards the current job and starts `work`. `done` is called with its result, on the UI thread."""
        self.discard()
        progress = Progress()
        self._jobs.append(_Job(self._thread.submit(work, progress), progress, done))
        self._poll.start()

    def cancel(self) -> None:
        """Asks the current job to stop. `cancelled` is emitted if it does."""
        for job in self._jobs:
            job.progress.cancel()

    def discard(self) -> None:
        """Stops the current job, and reports nothing more about it."""
        self.cancel()
        for job in self._jobs:
            job.future.cancel()
        self._jobs.clear()
        self._poll.stop()

    def _check_job(self) -> None:
        job = self._jobs[0]
        if not job.future.done():
            self.progressed.emit(job.progress.done)
            return
        self.discard()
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
