"""Turns each game's rate of movement into a speed, on which an unburdened human has 30."""

from referee_screen.common.lazy_pattern import lazy_pattern

HUMAN = 30
_BANDS = {"triple near": 90, "double near": 60, "doublenear": 60, "near": 30, "close": 5, "far": 90, "none": 0}
_RATE = lazy_pattern(r"""(?<![\d.])(\d{1,3})(?!\d)\s?(''|’’|["”″]|['’′]|ft|feet|m\b)?\.?\s*(?:\((\d{1,3}))?""")


def speed_of(movement: str, *, is_modern: bool, is_falling: bool, has_morale: bool) -> int | None:
    """The speed of the first rate. A book does not say how fast its humans are, but the rest of the block shows it."""
    text = movement.lower()
    if band := next((speed for words, speed in _BANDS.items() if text.startswith(words)), None):
        return band
    rates = list(_RATE.finditer(text))
    if not rates:
        return None
    found = next((one for one in rates if int(one[1])), rates[0])  # “0 ft., fly 60 ft.”
    rate, unit, by_thirds = int(found[1]), found[2] or "", int(found[1]) == 3 * int(found[3] or 0)
    is_a_few = rate < 10 or (rate % 10 and rate <= (48 if is_falling else 27))
    # Feet a round come in fives. So 9' is feet a turn in B/X, and a misprint for 9" in AD&D, which has no morale.
    is_odd = is_falling and rate % 5 and not rate % 3 and not by_thirds
    if unit == "m":
        human = 36 if by_thirds else 9
    elif is_modern:
        human = 30
    elif unit in ("''", "’’", '"', "”", "″") or (not unit and is_a_few) or (is_odd and not has_morale):
        human = 12  # inches on the table
    elif (is_falling or rate >= 90) and (by_thirds or is_odd or not rate % 30):
        human = 120  # feet a turn
    else:
        human = 40 if has_morale or is_falling else 30  # feet a round
    return min(999, max(min(rate, 1), round(rate * HUMAN / human)))
