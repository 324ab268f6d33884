"""Moments of the real world, in words. Those of the game are in `formatting.py`."""

from datetime import date, datetime


def real_time(moment: datetime) -> str:
    """As "today at 21:40", "Friday at 21:40" or "Fri 4 Dec 2026 at 21:40"."""
    local = moment.astimezone()
    days_ago = (date.today() - local.date()).days
    if days_ago in (0, 1):
        day = "yesterday" if days_ago else "today"
    else:
        day = f"{local:%A}" if 1 < days_ago < 7 else f"{local:%a} {local.day} {local:%b %Y}"
    return f"{day} at {local:%H:%M}"
