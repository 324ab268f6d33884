"""Formats numbers, plurals, times and lists as a referee says them."""

from collections.abc import Iterable

HOUR = 60
DAY = 24 * HOUR
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def counted(number: float, noun: str, plural: str = "") -> str:
    """A number and its noun: "1 hex", "3 hexes"."""
    return f"{amount(number)} {noun if number == 1 else plural or noun + 's'}"


def amount(number: float) -> str:
    """A number with thousands separators and at most two decimals."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, HOUR)
    if not hours:
        return f"{rest} min"
    return f"{hours:,} h {rest} min" if rest else f"{hours:,} h"


def day_of(minute: int) -> int:
    return minute // DAY + 1


def time_of(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def game_time(minute: int) -> str:
    """A moment of the game, as "day 3, 14:20"."""
    return f"day {day_of(minute):,}, {time_of(minute)}"


def listed(names: Iterable[str], most: int = 5) -> str:
    """Joins names as "A, B and C". A list longer than `most` ends with "and 3 others"."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    """Makes the first letter a capital. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def or_blank(value: object) -> str:
    """A field's value in words: "yes" or "no" for a flag, and "blank" for nothing."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "blank" if value in ("", None) else str(value)
