"""How far a long job has come, and the way to stop it from another thread."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    pass


class Progress:
    def __init__(self) -> None:
        self.done = 0.0  # from 0 to 1
        self._share = 1.0  # of the whole, that the part in hand is
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    def reach(self, done: float) -> None:
        self.check()
        self.done = done

    def through(self, parts: Sequence[T]) -> Iterator[T]:
        """Gives each an equal share of the part in hand."""
        start, share = self.done, self._share
        for number, part in enumerate(parts, 1):
            self.check()
            self._share = share / len(parts)
            yield part
            self.done = start + share * number / len(parts)
        self._share = share
