"""Finding dice among words. Every reader of rows, treasure and prose uses these patterns, which have no groups."""

import re
from collections.abc import Iterator

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.common.plurals import looks_plural
from referee_screen.dice.notation import is_dice, range_in
from referee_screen.dice.units import UNIT

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,7})"
_PICK = (
    r"(?:(?:k[hl]?|d[hl])\d{0,3}|[dbw]\d{1,3}|[-−–][LH](?![\w-])"
    r"|,? (?:drop|keep) (?:the )?(?:lowest|highest)(?: \d(?!\w))?)"
)
# "D4" alone may be a room, and the "!" of "takes 1d6!" is punctuation.
_POOL = rf"(?:(?:\d{{1,4}}[dD]|d)(?:\d{{1,5}}|%){_PICK}?|\d{{1,2}}dF)"
# A slash more often means "for each", as in "1d6/10 ft", or parts two attacks.
_DIVIDED = rf"(?: ?÷ ?\d{{1,3}}|/2(?![\w/]|[-–]\d| ?{UNIT}))?"


def _sums(minus: str) -> str:
    return rf"{_POOL}(?:(?: ?[+x×*] ?|{minus})(?:{_POOL}|{_NUMBER})){{0,9}}{_DIVIDED}"


DICE = _sums("[-−–]")
"""Dice in prose, where a dash with spaces round it is punctuation."""
RANGE = rf"(?!0\d){_NUMBER}[-−–]{_NUMBER}(?: ?[x×] ?{_NUMBER})?(?!\d|[-−–/.:,]\d| (?:in|on) (?:an? )?\d*d?\d)"
"""What may be a range, but not part of a date or a chance such as "1-2 in 6". Ask `is_an_amount` whether it is."""
DICE_OR_RANGE = rf"(?:{_sums(' ?[-−–] ?')}|{RANGE})"
"""Dice where an amount is expected, as before "goblins" or "gp"."""

_CHANCE = r"\d\d?[- ]in[- ](?:4|6|8|10|12|20|100)"
_ANY = lazy_pattern(rf"(?<!\w)(?:{DICE}|{_CHANCE}|(?<![-−–/.,:#])(?P<range>{RANGE}))(?:(?!\w)|(?={UNIT}))")
_MAY_HAVE_DICE = lazy_pattern(r"[dD][\d%F]|\d[-−–]\d|\d[- ]in[- ]\d")  # far quicker, to compile and to search with
_LOOK_AROUND = 200  # characters
_NUMBERED_THINGS = lazy_pattern(
    r"(?:\b(?:(?:room|area|level|floor|page|day|week|year|turn|round|hour|session|chapter|table|row|number|result|roll"
    r"|step|door|cell|age|score|face|item|line|part)s?|hex(?:es)?|entries|aged|on(?: an?)?|(?:roll|score|result)s? of"
    r"|january|february|march|april|june|july|august|september|october|november|december)|\b(?:pp?|nos?)\.|\bd\d+[:,]"
    r") \Z",
    re.IGNORECASE,
)
_AMOUNT_FOLLOWS = lazy_pattern(r"\b(?:damage|dmg|dam|deals?|takes?|heals?|appearing|NA|hp)[.:]? \(?\Z", re.IGNORECASE)
_UNIT_FOLLOWS = lazy_pattern(rf" ?{UNIT}")
_WORDS_FOLLOW = lazy_pattern(r"(?: [^\W\d][\w’'-]*){1,3}")
_SMALL_WORD = lazy_pattern(
    r"an?|the|and|or|of|to|in|on|at|by|for|with|is|are|was|were|has|have|as|its?|means|this", re.I
)
_ROLL_OF_A_ROW = lazy_pattern(r"(\d{1,3})[-−–](\d{1,3})|^\W{0,3}(\d{1,3})\b", re.MULTILINE)


def is_an_amount(text: str, start: int, end: int) -> bool:
    """Whether a match of these patterns can be rolled. "Rooms 2-8", "10-3" and the rolls of a table's rows cannot."""
    words = text[start:end]
    if not re.fullmatch(RANGE, words):
        return is_dice(words)
    ends = range_in(words)
    if ends is None or not is_dice(words) or _NUMBERED_THINGS.search(text, max(0, start - 20), start):
        return False
    return bool(_UNIT_FOLLOWS.match(text, end)) or not _is_one_of_a_run(text, start, end, *ends)


def _is_one_of_a_run(text: str, start: int, end: int, low: int, high: int) -> bool:
    """True for either range in "1-3 goblins, 4-6 orcs", which is a small table."""
    before = _ROLL_OF_A_ROW.finditer(text, max(0, start - _LOOK_AROUND), start)
    after = _ROLL_OF_A_ROW.finditer(text, end, end + _LOOK_AROUND)
    return any(int(one[2] or one[3]) == low - 1 for one in list(before)[-1:]) or any(
        int(one[1] or one[3]) == high + 1 for one in list(after)[:1]
    )


def find_dice(text: str) -> Iterator[re.Match[str]]:
    """The dice in prose. A range is among them only if it counts something, as in "2-8 rats" or "takes 1-6"."""
    for found in _ANY.finditer(text) if _MAY_HAVE_DICE.search(text) else ():
        if is_an_amount(text, *found.span()) and (not found["range"] or _counts_something(text, *found.span())):
            yield found


def _counts_something(text: str, start: int, end: int) -> bool:
    if _UNIT_FOLLOWS.match(text, end) or _AMOUNT_FOLLOWS.search(text, max(0, start - 20), start):
        return True
    following = _WORDS_FOLLOW.match(text, end)
    for word in following[0].split() if following else ():
        if _SMALL_WORD.fullmatch(word):
            return False
        if looks_plural(word):
            return True
    return False
