"""Remembering what has been worked out from a large immutable value, without the cost of hashing or comparing it."""

from collections.abc import Callable, Collection
from functools import lru_cache, wraps
from operator import is_
from typing import Generic, TypeVar

T = TypeVar("T")
V = TypeVar("V")


def are_same(these: Collection[object], those: Collection[object]) -> bool:
    """True if both hold the very same objects, in the same order."""
    return len(these) == len(those) and all(map(is_, these, those))


def latest_only(function: Callable[[Collection[T]], V]) -> Callable[[Collection[T]], V]:
    """Remembers the latest answer of a function of some immutable values, while it is given the very same ones."""
    latest: tuple[list[T], V] | None = None

    @wraps(function)
    def remembering(values: Collection[T]) -> V:
        nonlocal latest
        known = latest  # another thread may replace it
        if known is None or not are_same(values, known[0]):
            known = latest = list(values), function(values)
        return known[1]

    return remembering


class _Identity(Generic[T]):
    """A key that compares an object by identity. It keeps the object alive, so that its id is not used again."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value


def by_identity(most: int) -> Callable[[Callable[[T], V]], Callable[[T], V]]:
    """Like `lru_cache`, for a function of one argument, which is compared by identity."""

    def decorate(function: Callable[[T], V]) -> Callable[[T], V]:
        cached = lru_cache(maxsize=most)(lambda key: function(key.value))

        @wraps(function)
        def remembering(value: T) -> V:
            return cached(_Identity(value))

        return remembering

    return decorate
