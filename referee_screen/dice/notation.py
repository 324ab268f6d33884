"""Parses dice notation as rulebooks write it: 3d6+1, d%, d66, 4d6kh3, d6!, 2d6x1,000, 2-in-6."""

import re
from dataclasses import dataclass
from functools import lru_cache

from referee_screen.common.errors import Problem
from referee_screen.common.numerals import plain_numerals

MAX_DICE = 1_000
MAX_SIDES = 10_000
LONGEST = 200
DEEPEST = 20


class BadDice(Problem):
    """Dice notation that cannot be rolled."""


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Pool:
    """Some dice of one size, of which `keep` are added up: 3d6, 4d6kh3, d6!."""

    count: int
    sides: int
    keep: int
    keep_lowest: bool = False
    explodes: bool = False


@dataclass(frozen=True)
class Digits:
    """d66 and d666: each d6 is one digit."""

    count: int
    digits: int


@dataclass(frozen=True)
class Chance:
    """2-in-6: 1 if the die shows 2 or less, else 0."""

    at_most: int
    sides: int


@dataclass(frozen=True)
class Sum:
    left: "Expression"
    sign: int
    right: "Expression"


@dataclass(frozen=True)
class Product:
    left: "Expression"
    right: "Expression"


Expression = Number | Pool | Digits | Chance | Sum | Product

_SIGNS = str.maketrans({"×": "*", "x": "*"})
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<at_most>[0-9]+)[-\s]*in[-\s]*(?P<of>[0-9]+)
      | (?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<explodes>!)?(?:(?P<pick>kh|kl|k|dl|dh)(?P<picked>[0-9]*))?
      | (?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)
      | (?P<mark>[-+*()])
    )""",
    re.VERBOSE,
)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise BadDice(f"Dice can be at most {LONGEST} characters long, and these are {len(text):,}.")
    if not text.strip():
        raise BadDice("No dice were given. Try 3d6+1.")
    return _NotationParser(text).whole()


def die_of(sides: int) -> str:
    """The notation for one die with that many sides. A leading zero keeps 66 and 666 from being read as digits."""
    return f"d0{sides}" if sides in (66, 666) else f"d{sides}"


def is_dice(text: str) -> bool:
    """True if the text is valid notation, and not just a number."""
    try:
        return not isinstance(parse(text), Number)
    except BadDice:
        return False


class _NotationParser:
    def __init__(self, text: str) -> None:
        self._shown = " ".join(text.split())
        self._text = plain_numerals(self._shown).lower().translate(_SIGNS)
        self._at = 0
        self._dice = 0

    def whole(self) -> Expression:
        expression = self._sum(0)
        if self._at < len(self._text):
            raise self._unexpected()
        return expression

    def _sum(self, depth: int) -> Expression:
        left = self._product(depth)
        while mark := self._take("+-"):
            left = Sum(left, 1 if mark == "+" else -1, self._product(depth))
        return left

    def _product(self, depth: int) -> Expression:
        left = self._term(depth)
        while self._take("*"):
            left = Product(left, self._term(depth))
        return left

    def _term(self, depth: int) -> Expression:
        if depth > DEEPEST:
            raise self._bad(f"brackets and signs go more than {DEEPEST} deep")
        if mark := self._take("+-"):
            return Sum(Number(0), 1 if mark == "+" else -1, self._term(depth + 1))
        if self._take("("):
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise self._bad("a bracket is not closed")
            return inner
        token = _TOKEN.match(self._text, self._at)
        if token is None or token["mark"]:
            raise self._unexpected()
        self._at = token.end()
        if token["number"]:
            return Number(int(token["number"].replace(",", "")))
        if token["of"]:
            self._count(1, int(token["of"]))
            return Chance(int(token["at_most"]), int(token["of"]))
        return self._pool(token)

    def _pool(self, token: re.Match[str]) -> Expression:
        count = int(token["count"] or 1)
        if token["sides"] in ("66", "666"):
            if token["explodes"] or token["pick"]:
                raise self._bad(f"d{token['sides']} is read as digits, so it cannot explode, keep or drop")
            self._count(count * len(token["sides"]), 6)
            return Digits(count, len(token["sides"]))
        sides = 100 if token["sides"] == "%" else int(token["sides"])
        self._count(count, sides)
        if token["explodes"] and sides == 1:
            raise self._bad("a d1 would explode for ever")
        pick = token["pick"]
        picked = int(token["picked"] or 1)
        keep = count if not pick else picked if pick.startswith("k") else count - picked
        if not 1 <= keep <= count:
            raise self._bad(f"it cannot {'keep' if pick.startswith('k') else 'drop'} {picked} of {count} dice")
        return Pool(count, sides, keep, keep_lowest=pick in ("kl", "dh"), explodes=bool(token["explodes"]))

    def _count(self, count: int, sides: int) -> None:
        self._dice += count
        if count == 0:
            raise self._bad("it rolls no dice")
        if self._dice > MAX_DICE:
            raise self._bad(f"it rolls more than {MAX_DICE:,} dice")
        if not 1 <= sides <= MAX_SIDES:
            raise self._bad(f"a die has from 1 to {MAX_SIDES:,} sides")

    def _take(self, marks: str) -> str:
        token = _TOKEN.match(self._text, self._at)
        if token is None or not token["mark"] or token["mark"] not in marks:
            return ""
        self._at = token.end()
        return token["mark"]

    def _unexpected(self) -> BadDice:
        rest = self._shown[self._at :].strip()
        return self._bad(f"“{rest}” is not understood" if rest else "it ends too soon")

    def _bad(self, why: str) -> BadDice:
        return BadDice(f"Cannot roll “{self._shown}”: {why}.")
