"""A dict whose values are parsed from text only when they are first wanted."""

from collections.abc import Callable, Iterator, MutableMapping, ValuesView
from threading import Lock
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class LazyDict(MutableMapping[K, V]):
    """Its keys cost nothing to read, and each value is parsed once, whichever thread asks. No value may be `bytes`.

    The texts are kept as UTF-8, since one curly quote would double the size of a `str`.
    """

    def __init__(self, texts: dict[K, bytes], parse: Callable[[bytes], V]) -> None:
        self._values: dict[K, Any] = texts  # each text is replaced by its value
        self._parse, self._lock = parse, Lock()

    def __getitem__(self, key: K) -> V:
        with self._lock:
            value: V | bytes = self._values[key]
            if isinstance(value, bytes):
                value = self._values[key] = self._parse(value)
            return value

    def __setitem__(self, key: K, value: V) -> None:
        with self._lock:
            self._values[key] = value

    def __delitem__(self, key: K) -> None:
        with self._lock:
            del self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[K]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def values(self) -> ValuesView[V]:
        return self.parsed().values()

    def unparsed(self) -> list[K]:
        return [key for key, value in self._values.items() if isinstance(value, bytes)]

    def values_that_may_have(self, word: bytes) -> list[V]:
        """All the values but those whose text is still unparsed and lacks the word."""
        return [self[key] for key, value in self._values.items() if not isinstance(value, bytes) or word in value]

    def parsed(self) -> dict[K, V]:
        """Parses whatever is left, and gives the plain dict that holds the values."""
        for key in self.unparsed():
            self.get(key)
        return self._values
