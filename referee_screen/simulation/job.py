"""Runs numbered trials in other processes, so that the window never waits for them."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import reason

T = TypeVar("T")

MAX_WORKERS = 6
REPORT_EVERY = 0.1
_READY = "ready"


class Job(Generic[T]):
    """`trial` is given each number below `count`. It must be picklable, and its module must not import Qt."""

    def __init__(self, trial: Callable[[int], T], count: int) -> None:
        self.count, self.done = count, 0
        self._trial = pickle.dumps(trial)
        self._workers: list[tuple[Any, Any]] = []
        # Forking would copy Qt's threads and the open campaign file, and Windows cannot do it at all.
        context = multiprocessing.get_context("spawn")
        workers = min(count, MAX_WORKERS, os.cpu_count() or 1)
        try:
            for first in range(workers):
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(theirs, range(first, count, workers)), daemon=True)
                with theirs:
                    process.start()
                self._workers.append((process, ours))
        except OSError as error:
            self.stop()
            raise Problem(f"The work could not be started: {reason(error)}.") from None

    @property
    def is_running(self) -> bool:
        return bool(self._workers)

    def collect(self) -> list[T]:
        """The results that have come in since the last call, in no set order. It does not wait."""
        results: list[T] = []
        try:
            for worker in list(self._workers):
                results += self._hear(*worker)
        except BaseException:
            self.stop()
            raise
        self.done += len(results)
        return results

    def stop(self) -> None:
        for process, _ in self._workers:
            process.kill()
        for worker in list(self._workers):
            self._dismiss(*worker)

    def _hear(self, process: Any, line: Any) -> list[T]:
        results: list[T] = []
        try:
            while line.poll():
                message = line.recv()
                if message is None:
                    self._dismiss(process, line)
                    break
                if isinstance(message, Exception):
                    raise message
                if message == _READY:
                    line.send_bytes(self._trial)  # any sooner, and a full pipe would hold up the window
                else:
                    results += message
        except (EOFError, OSError):
            raise Problem("The work was stopped from outside Referee Screen, perhaps for want of memory.") from None
        return results

    def _dismiss(self, process: Any, line: Any) -> None:
        self._workers.remove((process, line))
        process.kill()
        line.close()
        process.join(0.05)  # one that is slower to go is reaped by multiprocessing later


def _work(line: Any, numbers: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        line.send(_READY)
        pickled = line.recv_bytes()
        if sys.platform != "win32":
            os.nice(5)
        try:
            _report(line, pickle.loads(pickled), numbers)
        except Problem as problem:
            line.send(Problem(str(problem)))
        except Exception:
            line.send(RuntimeError(traceback.format_exc()))


def _report(line: Any, trial: Callable[[int], object], numbers: range) -> None:
    results, reported = [], 0.0
    for number in numbers:
        results.append(trial(number))
        if time.monotonic() - reported > REPORT_EVERY or number == numbers[-1]:
            line.send(results)
            results, reported = [], time.monotonic()
    line.send(None)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
