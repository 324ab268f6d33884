"""Runs a background Job from the window: starts it, shows its progress, and cancels it."""

import logging
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.simulation.job import Job
from referee_screen.ui.core.controller import bug_message
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.widgets.basics import Button, column, label, say, set_look
from referee_screen.ui.widgets.gauges import ProgressBar

log = logging.getLogger(__name__)

POLL_EVERY = 30  # ms
REDRAW_EVERY = 500  # ms
FIRST_LOOK_AFTER = 150  # ms, so that passing through a tab starts no process
WORTH_REDRAWING = 1.2
"""The factor by which results must have grown before a redraw. Fewer would hardly move a line."""


def _stop(jobs: list[Job[Any]]) -> None:
    while jobs:
        jobs.pop().stop()


class JobWorker(QObject):
    """Polls one Job on a timer, and turns its results into signals."""

    results_ready = Signal(list)
    ended = Signal(str)
    """Carries what went wrong, or an empty string."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        # A list, so that there is still a way to the job when this object has been destroyed.
        jobs: list[Job[Any]] = []
        self._jobs = jobs
        self.destroyed.connect(lambda: _stop(jobs))
        self._timer = QTimer(self, interval=POLL_EVERY)
        self._timer.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return bool(self._jobs)

    def start(self, trial: Callable[[int], object], count: int) -> None:
        self.stop()
        try:
            self._jobs.append(Job(trial, count))
        except Problem as problem:
            self.ended.emit(str(problem))
        else:
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        _stop(self._jobs)

    def _poll(self) -> None:
        job, failure = self._jobs[0], ""
        try:
            if results := job.collect():
                self.results_ready.emit(results)
        except Problem as problem:
            failure = str(problem)
        except Exception as error:
            log.exception("A trial failed")
            failure = bug_message(error)
        if not job.is_running:
            self.stop()
            self.ended.emit(failure)


class JobRunner(QWidget):
    """A button that starts and cancels a Job, with a progress bar.

    When it is shown it runs a few trials unasked, so that its tab opens on an answer: a first look.
    `prepare` is told whether it is for one. It returns the trial and how many times to run it, or raises a Problem.
    """

    results_ready = Signal(list)
    redraw_wanted = Signal()
    """There is more to draw. It comes less often than results do."""
    gave_up = Signal(str)
    """No results are coming. Carries the reason, if there is one."""

    def __init__(self, verb: str, noun: str, prepare: Callable[[bool], tuple[Callable[[int], object], int]]) -> None:
        super().__init__()
        self._verb, self._noun, self._prepare = verb, noun, prepare
        self._done = self._drawn = 0
        self._is_first_look, self._is_stale = False, True
        self.worker = JobWorker(self)
        self.button = Button(verb, self._pressed, look="primary")
        self.bar = ProgressBar()
        self.status = label(tone="muted", wrap=True)
        self.setLayout(column(self.button, self.bar, self.status, gap=6))
        self._redraw = QTimer(self, interval=REDRAW_EVERY)
        self._redraw.timeout.connect(lambda: self._ask_for_redraw(WORTH_REDRAWING))
        self._first_look = QTimer(self, singleShot=True, interval=FIRST_LOOK_AFTER)
        self._first_look.timeout.connect(lambda: self._start(is_first_look=True))
        self.worker.results_ready.connect(self._add_results)
        self.worker.ended.connect(self._ended)
        self.bar.hide()
        self.status.hide()

    @property
    def is_busy(self) -> bool:
        return self.worker.is_running or self._first_look.isActive()

    def mark_stale(self) -> None:
        """Has it take another first look when it is next shown, since what the trials start from has changed."""
        self._is_stale = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale and not self.worker.is_running:
            self._first_look.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Work that nobody asked for must not slow the Table."""
        if self._is_first_look and self.worker.is_running:
            self.cancel()
            self.mark_stale()
        self._first_look.stop()

    def report(self, text: str, tone: str = "muted") -> None:
        say(self.status, text)
        set_look(self.status, "tone", tone)

    def watch(self, *boxes: NumberBox) -> None:
        """Reports a number that will not do as soon as it is entered."""
        for box in boxes:
            box.refused.connect(lambda why: self.report(why, "danger"))
            box.corrected.connect(lambda: self.report(""))

    def cancel(self) -> None:
        self._first_look.stop()
        if self.worker.is_running:
            self.worker.stop()
            self._ended("")

    def _pressed(self) -> None:
        is_cancelling = self.worker.is_running and not self._is_first_look
        self.cancel()
        if not is_cancelling:
            self._start(is_first_look=False)

    def _start(self, *, is_first_look: bool) -> None:
        try:
            trial, count = self._prepare(is_first_look)
        except Problem as problem:
            if not is_first_look:
                self.report(str(problem), "danger")
            if is_first_look or not self._done:
                self.gave_up.emit(str(problem) if is_first_look else "")
            return
        self._done = self._drawn = 0
        self._is_first_look, self._is_stale = is_first_look, False
        self.bar.setRange(0, count)
        self.bar.setValue(0)
        self.bar.show()
        if not is_first_look:
            self.button.say("Cancel")
            self.report("Starting…")
        self._redraw.start()
        self.redraw_wanted.emit()
        self.worker.start(trial, count)

    def _add_results(self, results: list[object]) -> None:
        self._done += len(results)
        self.bar.setValue(self._done)
        if not self._is_first_look:
            self.report(f"{self._done:,} of {self.bar.maximum():,} {self._noun}…")
        self.results_ready.emit(results)

    def _ask_for_redraw(self, growth: float = 1) -> None:
        if self._done > self._drawn * growth:
            self._drawn = self._done
            self.redraw_wanted.emit()

    def _ended(self, failure: str) -> None:
        self._redraw.stop()
        self._ask_for_redraw()
        self.bar.hide()
        self.button.say(self._verb)
        if not self._done:
            self.gave_up.emit("")
        if failure:
            self.report(failure, "danger")
        elif self._is_first_look:
            so_far = f"This is a first look, at {self._done:,} {self._noun}. More give a surer answer."
            self.report(so_far if self._done else "")
        elif self._done < self.bar.maximum():
            self.report(f"Cancelled after {self._done:,} of {self.bar.maximum():,} {self._noun}.")
        else:
            self.report("")
