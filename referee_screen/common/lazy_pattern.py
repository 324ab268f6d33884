"""Regular expressions that are compiled when first used, since a large one takes several milliseconds of the start."""

import re
from collections.abc import Iterator
from typing import Any, cast

_not_compiled_ahead: list["_LazyPattern"] = []


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        self._compiled: re.Pattern[str] | None = None
        _not_compiled_ahead.append(self)

    def compiled(self) -> re.Pattern[str]:
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.compiled(), name)
        setattr(self, name, found)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's own methods: it cannot be passed to the functions of `re`."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))


def compile_ahead() -> Iterator[object]:
    """Compiles the lazy patterns of every module that has been imported, and yields after each."""
    while _not_compiled_ahead:
        yield _not_compiled_ahead.pop().compiled()
