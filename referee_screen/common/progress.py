"""Progress and cancellation of a long job that runs on another thread."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """Raised inside a job that has been asked to stop."""


class Progress:
    def __init__(self) -> None:
        self.done = 0.0  # from 0 to 1
        self._start, self._share = 0.0, 1.0  # where the current part begins, and its share of the whole job
        self._cancelled = False
        self.can_be_cancelled = True

    def cancel(self) -> None:
        self._cancelled = True

    def check_and_commit(self) -> None:
        """As `check`, before something that cannot be taken back, such as saving. After it, the job will finish."""
        self.check()
        self.can_be_cancelled = False

    def check(self) -> None:
        """Raises `Cancelled` if the job has been asked to stop."""
        if self._cancelled and self.can_be_cancelled:
            raise Cancelled

    def reach(self, done: float) -> None:
        """Says how much of the current part is done, from 0 to 1."""
        self.check()
        self.done = self._start + self._share * done

    def through(self, parts: Sequence[T]) -> Iterator[T]:
        """Yields each part, advancing the progress by an equal share after each. Such loops may be nested."""
        outer_start, start, share = self._start, self.done, self._share
        for number, part in enumerate(parts, 1):
            self.check()
            self._start, self._share = self.done, share / len(parts)
            yield part
            self.done = start + share * number / len(parts)
        self._start, self._share = outer_start, share
