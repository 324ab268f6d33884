"""Numbers, times and lists as a referee says them."""

from collections.abc import Iterable

HOUR = 60
DAY = 24 * HOUR


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{amount(number)} {noun if number == 1 else plural or noun + 's'}"


def amount(number: float) -> str:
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


def listed(names: Iterable[str], most: int = 5) -> str:
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    """Unlike str.capitalize, this leaves names alone."""
    return text[:1].upper() + text[1:]


def or_blank(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "blank" if value in ("", None) else str(value)
