"""Regular expressions that are compiled when first used, since a large one takes several milliseconds of the start."""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's own methods: it cannot be passed to the functions of `re`."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))
