"""Progress and cancellation of a long job that runs on another thread."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """Raised inside a job that has been asked to stop."""


class Progress:
    def __init__(self) -> None:
        self.done = 0.0  # from 0 to 1
        self._share = 1.0  # the current part's share of the whole job
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        """Raises `Cancelled` if the job has been asked to stop."""
        if self._cancelled:
            raise Cancelled

    def reach(self, done: float) -> None:
        self.check()
        self.done = done

    def through(self, parts: Sequence[T]) -> Iterator[T]:
        """Yields each part, advancing the progress by an equal share after each. Such loops may be nested."""
        start, share = self.done, self._share
        for number, part in enumerate(parts, 1):
            self.check()
            self._share = share / len(parts)
            yield part
            self.done = start + share * number / len(parts)
        self._share = share
