"""Names as they are typed between double brackets."""

from functools import lru_cache

_WITHOUT_BRACKETS = str.maketrans("[]|", "()/")


def typeable(name: str) -> str:
    """A name without the characters that would end a typed link."""
    return " ".join(name.translate(_WITHOUT_BRACKETS).split())


@lru_cache(maxsize=16_384)
def comparable(name: str) -> str:
    """A name as it is compared with one that was typed. Cached, since each broken link is compared with every name."""
    return typeable(name).casefold().replace("’", "'").removeprefix("the ")
