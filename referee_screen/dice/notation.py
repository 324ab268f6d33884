"""Parses dice notation as rulebooks write it: 3d6+1, d%, d66, 4d6kh3, d6!, 2d6x1,000, 2-in-6, 2-8, 2d6 turns."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import prod

from referee_screen.common.errors import Problem
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.common.numerals import plain_numerals
from referee_screen.dice.ranges import dice_of_range
from referee_screen.dice.units import split_unit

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
class FateDice:
    """4dF: each die shows -1, 0 or 1."""

    count: int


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


@dataclass(frozen=True)
class Quotient:
    """Dice divided by a number and rounded up, so that d6/2 is a d3, as old books mean it."""

    dice: "Expression"
    divisor: int


Expression = Number | Pool | Digits | FateDice | Chance | Sum | Product | Quotient

_SIGNS = str.maketrans({"×": "*", "x": "*", "÷": "/"})
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_RANGE = lazy_pattern(rf"({_NUMBER}) ?(?:-|to) ?({_NUMBER})(?: ?[x×] ?({_NUMBER}))?")
_YEARS = lazy_pattern(r"(?!..00-..00)[12][0-9]{3}-[12][0-9]{3}")
_FEW = ("one", "two", "three", "four", "five", "six")
_HOW_MANY = rf"[0-9]+|{'|'.join(_FEW)}"
_LOW, _HIGH = "lowest|low|worst|smallest", "highest|high|best|largest|top"
_TOKEN = lazy_pattern(
    rf"""\s*(?:
        (?P<at_most>[0-9]+)[-\s]*in[-\s]*(?P<of>[0-9]+)
      | (?:(?P<end>{_LOW}|{_HIGH})\ (?:(?P<many>{_HOW_MANY})\ )?of\ )?
        (?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)(?P<explodes>!)?
      | (?P<number>{_NUMBER})
      | (?P<mark>[-+*/()])
    )""",
    re.VERBOSE,
)
# Ways to keep or drop some dice. "4d6L" is not one, since some rollers keep by it and others drop.
_PICKS = (
    lazy_pattern(
        rf"""(?:,?\ ?|\ ?(?P<bracket>\())(?P<verb>keep(?:ing)?|take|taking|drop(?:ping)?|discard(?:ing)?|minus|-)
        \ ?(?:the\ )?(?:(?P<many>{_HOW_MANY})\ ?)?(?P<end>{_LOW}|{_HIGH})(?:\ ?(?P<after>{_HOW_MANY}))?
        (?:\ (?:die|dice|rolls?))?(?(bracket)\))""",
        re.VERBOSE,
    ),
    lazy_pattern(rf",? ?(?P<verb>keep|drop) ?(?P<many>{_HOW_MANY})"),
    lazy_pattern(r" ?(?P<verb>-) ?(?P<many>[0-9]*)(?P<end>[lh])(?P<after>[0-9]*)(?![a-z])"),
    lazy_pattern(r" ?(?P<verb>[kd])(?P<end>[lh])(?P<many>[0-9]*)"),
    lazy_pattern(r"(?P<verb> ?k|d(?=[0-9]))(?P<many>[0-9]*)"),
    lazy_pattern(r"(?P<end>[bw])(?P<many>[0-9]*)(?![a-z])"),
)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise BadDice(f"Dice can be at most {LONGEST} characters long, and these are {len(text):,}.")
    if not text.strip():
        raise BadDice("No dice were given. Try 3d6+1.")
    return _NotationParser(spelled_out(text), text).whole()


def die_of(sides: int) -> str:
    """The notation for one die with that many sides. A leading zero keeps 66 and 666 from being read as digits."""
    return f"d0{sides}" if sides in (66, 666) else f"d{sides}"


def is_dice(text: str, *, with_unit: bool = False) -> bool:
    """True if the text is valid notation, and not just a number or two years. Only `with_unit` may it have a unit."""
    try:
        if isinstance(parse(text), Number):
            return False
    except BadDice:
        return False
    return (with_unit or not split_unit(text)[1]) and not _YEARS.fullmatch(plain_numerals(text))


def _range(text: str) -> list[int]:
    """The two ends of a bare range that rises, and what it is multiplied by, if anything. Empty for any other text."""
    found = _RANGE.fullmatch(plain_numerals(split_unit(text)[0]).lower()) if len(text) <= LONGEST else None
    numbers = [int(number.replace(",", "")) for number in found.groups() if number] if found else []
    return numbers if numbers and numbers[0] < numbers[1] else []


def range_in(text: str) -> tuple[int, int] | None:
    """The ends of "2-8". None for anything else, such as "10-3" and "1d6+2-8", which are arithmetic."""
    return (numbers[0], numbers[1]) if (numbers := _range(text)) else None


@lru_cache(maxsize=1024)
def taken_for(text: str) -> str:
    """The dice that a bare range stands for. Empty for any other notation."""
    if not (numbers := _range(text)):
        return ""
    count, sides, bonus, scale = dice_of_range(*numbers[:2])
    dice, scale = f"{count}{die_of(sides)}" + (f"{bonus:+}" if bonus else ""), scale * prod(numbers[2:])
    if scale == 1:
        return dice
    return f"({dice})×{scale:,}" if bonus else f"{dice}×{scale:,}"


def spelled_out(text: str) -> str:
    """The same dice in a form that can be part of a longer sum: with no unit, and not as a range."""
    return taken_for(text) or split_unit(text)[0]


def with_bonus(text: str, bonus: int) -> str:
    """The dice with a number added. Joining the texts would not do: "2-8+1" is no range, and "1-2" is one."""
    dice = spelled_out(text)
    if dice.isdecimal():
        return str(int(dice) + bonus)
    return f"{dice}{bonus:+}" if bonus else dice


def as_shown(text: str) -> str:
    """The dice as they were typed and, after a range, what it is taken for: "2-8 (2d4)"."""
    return f"{text} ({dice})" if (dice := taken_for(text)) else text


def with_unit_of(text: str, total: int) -> str:
    """A total of these dice, followed by their unit if they have one: "7 turns"."""
    unit = split_unit(text)[1]
    return f"{total:,}{' ' if unit[:1].isalpha() else ''}{unit}"


class _NotationParser:
    def __init__(self, dice: str, typed: str) -> None:
        self._shown = " ".join(typed.split())
        self._text = plain_numerals(dice).lower().translate(_SIGNS)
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
        dice_before, left = self._dice, self._term(depth)
        while mark := self._take("*/"):
            right = self._term(depth)
            if mark == "*":
                left = Product(left, right)
            elif not isinstance(right, Number) or right.value == 0:
                raise self._bad("dice can be divided only by a number, of 1 or more")
            elif self._dice == dice_before:  # or fractions and dates would pass for dice
                raise self._bad("only dice can be divided")
            else:
                left = Quotient(left, right.value)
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
        count, named = int(token["count"] or 1), token["sides"]
        pick = token if token["end"] else self._take_pick()
        if named in ("66", "666", "f"):
            if token["explodes"] or pick:
                what = "dF is a Fate die" if named == "f" else f"d{named} is read as digits"
                raise self._bad(f"{what}, so it cannot explode, keep or drop")
            self._count(count * len(named), 6)
            return FateDice(count) if named == "f" else Digits(count, len(named))
        sides = {"%": 100, "00": 100, "000": 1_000}.get(named) or int(named)
        self._count(count, sides)
        if token["explodes"] and sides == 1:
            raise self._bad("a d1 would explode for ever")
        keep, keep_lowest = self._kept(count, pick.groupdict("")) if pick else (count, False)
        return Pool(count, sides, keep, keep_lowest, explodes=bool(token["explodes"]))

    def _take_pick(self) -> re.Match[str] | None:
        if self._at == len(self._text) or self._text[self._at] in "+*/)":
            return None
        pick = next(filter(None, (one.match(self._text, self._at) for one in _PICKS)), None)
        self._at = pick.end() if pick else self._at
        return pick

    def _kept(self, count: int, pick: dict[str, str]) -> tuple[int, bool]:
        """How many of the dice are kept, and whether they are the lowest. Unless it is said, the low ones go."""
        many = pick["many"] or pick.get("after") or "1"
        picked = _FEW.index(many) + 1 if many in _FEW else int(many)
        drops = pick.get("verb", "").startswith(("d", "-", "minus"))
        names_the_lowest = pick["end"][0] in "lws" if pick.get("end") else drops
        keep = count - picked if drops else picked
        if not 1 <= keep <= count:
            raise self._bad(f"it cannot {'drop' if drops else 'keep'} {picked} of {count} dice")
        return keep, names_the_lowest != drops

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
