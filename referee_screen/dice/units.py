"""The units that may follow dice, as in “1d4 × 100gp” and “2d6 turns”. Other words are refused, as they may matter."""

import re
from functools import lru_cache

from referee_screen.common.lazy_pattern import lazy_pattern

_COINS = (
    r"[csegp]\.?p|(?:copper|silver|electrum|gold|platinum)(?: (?:pieces?|coins?))?|coins?|crowns?|shillings?|pence"
    r"|pennies|groats?|marks?|ducats?|florins?"
)
_TIMES = r"(?:second|sec|segment|round|rd|turn|minute|min|hour|hr|day|night|week|month|year|session)s?|watch(?:es)?"
_SIZES = r"(?:yard|yd|mile|metre|meter|square|pound|lb|slot)s?|hex(?:es)?|inch(?:es)?|k?m|kg|cn|[\"”″%]"
# The program counts these things in no other way, so dice mean the same without them.
_NEEDLESS = (
    r"hps?|hit points?|(?:(?:points?|hp) (?:of )?)?(?:[a-z]{3,12} )?(?:damage|dmg)|points?|xp|times|uses|charges"
    r"|ft|feet|foot|['’′]"
)

UNIT = rf"(?i:{_NEEDLESS}|{_COINS}|{_TIMES}|{_SIZES})(?!\w)"
"""A pattern for any unit."""

_AT_THE_END = lazy_pattern(rf"(?:(?<=[\d)!])|(?<=d%)|(?<=\S) )({UNIT}\.?(?: each)?)$")


@lru_cache(maxsize=1024)
def split_unit(text: str) -> tuple[str, str]:
    """The dice and their unit, which may be empty: "2d6 turns" gives "2d6" and "turns"."""
    text = " ".join(text.split())
    found = None if text[-1:].isdigit() else _AT_THE_END.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def is_needless(unit: str) -> bool:
    """True for no unit, and for one such as "hp" that can be left out. "gp" and "hours" cannot."""
    return not unit or re.fullmatch(rf"(?:{_NEEDLESS})\.?(?: each)?", unit, re.IGNORECASE) is not None
