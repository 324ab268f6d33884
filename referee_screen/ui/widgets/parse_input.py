"""Parses what the referee types: numbers, changes such as +3, hit points, times of day and lists of names."""

import re

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import HOUR

_NUMBER = re.compile(r"([-+=]?)\s*(-?[0-9]{1,3}(?:,[0-9]{3}){1,3}|-?[0-9]{1,12}(?:\.[0-9]{0,4})?|\.[0-9]{1,4})")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h ]?([0-9]{2}))?")


def read_amount(text: str, now: float | None = None) -> float:
    """Parses a number. Given its value `now`, "+3" and "-5" change that value, and "=-2" sets it below zero."""
    found = _NUMBER.fullmatch(text.strip().replace("−", "-"))
    if not found:
        hint = "" if now is None else " Type one, or a change such as +2 or -5."
        raise Problem(f"“{text.strip()[:40]}” is not a number.{hint}" if text.strip() else "Type a number.")
    sign, size = found[1], float(found[2].replace(",", ""))
    if sign in ("", "="):
        return size
    return (now or 0) + (size if sign == "+" else -size)


def read_whole(text: str, now: int | None = None) -> int:
    number = read_amount(text, now)
    if number != int(number):
        raise Problem(f"“{text.strip()}” is not a whole number.")
    return int(number)


def read_hit_points(text: str, hp: int, most: int) -> int:
    """Parses new hit points. A typed "+3" heals no further than `most`, though a plain number can go beyond it."""
    number = read_whole(text, hp)
    return min(number, max(hp, most)) if text.strip().startswith("+") else number


def read_wound(text: str, hp: int, most: int) -> int:
    """Parses damage, and returns the hit points left. "5" and "-5" are both damage, and "+3" heals."""
    text = text.strip()
    return read_hit_points(f"-{text}" if text[:1].isdigit() else text, hp, most)


def read_time(text: str) -> int:
    """Parses a time of day, such as 14:20, into minutes since midnight."""
    found = _TIME.fullmatch(text.strip())
    if not found or int(found[1]) > 23 or int(found[2] or 0) > 59:
        raise Problem(f"“{text.strip()[:40]}” is not a time of day. Type one like 14:20.")
    return int(found[1]) * HOUR + int(found[2] or 0)


def read_names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;\n]", text) if name.strip()]
