"""Parses what the referee types: numbers, changes such as +3, hit points, times of day and lists of names."""

import re

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import HOUR
from referee_screen.common.numerals import plain_numerals

MAX_DIGITS = 12
_SIGNED = re.compile(r"([-+]?) ?([0-9., ]*[0-9][0-9., ]*)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([, ])[0-9]{3}(\1[0-9]{3})*(\.[0-9]*)?")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+")
_DECIMAL = re.compile(r"[0-9]*\.?[0-9]*")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}|0,[0-9]+")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h ]?([0-9]{2}))?")


class UnclearNumber(Problem):
    """Digits that could be read as more than one number."""


def _plain(text: str) -> str:
    return " ".join(plain_numerals(text).split())


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= 40 else f"“{line[:39]}…”"


def number_in(text: str, *, whole: bool) -> int | float | None:
    """The number that the text spells, or None if it spells none. It is an int if it has no fraction.

    Raises `UnclearNumber` if it could be read in two ways. `whole` says that a fraction is not expected, so that
    "1.000" may be a thousand, and "1,00" a slip for one.
    """
    found = _SIGNED.fullmatch(_plain(text))
    if not found:
        return None
    sign, digits = found.groups()
    if whole and _DOTTED_THOUSANDS.fullmatch(digits):
        raise UnclearNumber(
            f"The point in {quoted(text)} could mark thousands or a fraction. Type the number without it."
        )
    if _THOUSANDS.fullmatch(digits):
        digits = re.sub("[, ]", "", digits)
    elif not whole and _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    elif not _DECIMAL.fullmatch(digits):
        mark = "comma" if "," in digits else "space" if " " in digits else "second point"
        example = "1,200" if whole else "1,200 or 2.5"
        raise UnclearNumber(f"The {mark} in {quoted(text)} makes it unclear. Type one number, such as {example}.")
    if len(digits.partition(".")[0].lstrip("0")) > MAX_DIGITS:
        return None
    number = float(sign + digits)
    return int(number) if number.is_integer() else number


def read_amount(text: str, now: float | None = None, *, whole: bool = False) -> float:
    """Parses a number. Given its value `now`, "+3" and "-5" change that value, and "=-2" sets it below zero."""
    plain = _plain(text)
    number = number_in(text.strip()[1:] if plain.startswith("=") else text, whole=whole)
    if number is not None:
        return (now or 0) + number if plain.startswith(("+", "-")) else number
    if not plain:
        raise Problem("Type a number.")
    if _SIGNED.fullmatch(plain.removeprefix("=")):
        raise Problem(f"{quoted(text)} is too long. A number can have at most {MAX_DIGITS} digits.")
    hint = "" if now is None else " Type one, or a change such as +2 or -5."
    raise Problem(f"{quoted(text)} is not a number.{hint}")


def read_whole(text: str, now: int | None = None) -> int:
    number = read_amount(text, now, whole=True)
    if number != int(number):
        raise Problem(f"{quoted(text)} is not a whole number.")
    return int(number)


def read_hit_points(text: str, hp: int, most: int) -> int:
    """Parses new hit points. A typed "+3" heals no further than `most`, though a plain number can go beyond it."""
    number = read_whole(text, hp)
    return min(number, max(hp, most)) if _plain(text).startswith("+") else number


def read_wound(text: str, hp: int, most: int) -> int:
    """Parses damage, and returns the hit points left. "5" and "-5" are both damage, and "+3" heals."""
    return read_hit_points(text, hp, most) if _plain(text).startswith(("+", "-", "=")) else hp - read_whole(text)


def read_time(text: str) -> int:
    """Parses a time of day, such as 14:20, into minutes since midnight."""
    found = _TIME.fullmatch(_plain(text))
    if not found or int(found[1]) > 23 or int(found[2] or 0) > 59:
        raise Problem(f"{quoted(text)} is not a time of day. Type one like 14:20.")
    return int(found[1]) * HOUR + int(found[2] or 0)


def read_names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;\n]", text) if name.strip()]


def read_total(text: str, dice: str) -> int:
    """A roll of real dice. For such as 2d6x10, what the dice show will do, if it cannot be taken for a total."""
    typed, found = read_whole(text), re.fullmatch(r"(\d*)d(\d+) ?[x×*] ?(\d+)", dice)
    if found is None:
        return typed
    count, sides, times = (int(one or 1) for one in found.groups())
    return typed * times if count <= typed <= count * sides < count * times else typed
