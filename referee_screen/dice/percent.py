"""Formats a chance as a percentage."""

from fractions import Fraction


def percent(chance: float | Fraction) -> str:
    """A chance as a percentage. Only the impossible is shown as 0%, and only the certain as 100%."""
    if chance in (0, 1):
        return f"{100 * int(chance)}%"
    if chance < 0.00001:
        return "<0.001%"
    if chance > 0.9999:
        return ">99.99%"
    places = 3 if chance < 0.001 else 2 if chance < 0.1 or chance > 0.999 else 1
    return f"{100 * float(chance):.{places}f}".rstrip("0").rstrip(".") + "%"
