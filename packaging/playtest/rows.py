"""Each row of the table: how it is worked out from the seeds' figures, and its target."""

import math
import re
from collections.abc import Iterator, Sequence
from statistics import mean, median_high

from bench.rows import Line

from playtest.homing import OUT_OF_TIME, WIPED_OUT
from playtest.tally import Figures
from referee_screen.common.formatting import DAY

ROOMS, EFFECTS = 200, 25
FEWEST_HEXES = 30  # on one level, to judge by
OPENING_WORDS = 12
UPKEEP = ("food", "light", "upkeep")


def first_repeat(texts: Sequence[str]) -> int | None:
    """The place, from 1, of the first text that opens as an earlier one did. A new tail or number is not a new text."""
    seen = set()
    for place, text in enumerate(texts, 1):
        opening = tuple(re.findall(r"[^\W\d]+", text.casefold())[:OPENING_WORDS])
        if opening in seen:
            return place
        seen.add(opening)
    return None


def _repeats(row: str, runs: list[tuple[int, list[str]]], before: str, target: str, enough: int, within: float) -> Line:
    """The row for the earliest repeat in any of these runs, each of which is a seed and its texts."""
    repeats = sorted((place, seed) for seed, texts in runs if (place := first_repeat(texts)))
    longest = {seed: max(len(texts) for one, texts in runs if one == seed) for seed, _ in runs}
    result = "number {}, in seed {}".format(*repeats[0]) if repeats else f"none in up to {max(longest.values())}"
    if repeats and repeats[0][0] <= within:
        return Line(row, result, before, target, False)
    if short := sum(seen < enough for seen in longest.values()):
        result += f"; {short} of {len(longest)} seeds saw fewer than {enough}, too few to judge"
    return Line(row, result, before, target, None if short == len(longest) else True)


def commonest_share(figures: Figures) -> float:
    return sum(count for _, count in figures.creatures.most_common(6)) / max(1, figures.creatures.total())


def idle_stops(figures: Figures) -> int:
    return sum(count for stop, count in figures.stops.items() if stop.is_idle)


def lines(runs: Sequence[Figures], days: int) -> Iterator[Line]:
    minutes = max(1, sum(one.minutes_below for one in runs))
    stops = sum(map(idle_stops, runs)) * DAY / minutes
    yield Line("stops a day below with nothing to decide", f"{stops:.1f}", "4.6", "at most 1", stops <= 1)

    rooms, effects = [(one.seed, one.rooms) for one in runs], [(one.seed, one.effects) for one in runs]
    hexes = [(one.seed, texts) for one in runs for texts in one.hex_lines.values() or [[]]]
    yield _repeats("first repeated room description", rooms, "about 16", f"not in {ROOMS} rooms", ROOMS, ROOMS)
    yield _repeats("first repeated hex line", hexes, "about 16", "not on that level", FEWEST_HEXES, math.inf)
    yield _repeats("first repeated local effect", effects, "6 or 7", f"not in {EFFECTS}", EFFECTS, EFFECTS)

    shares = [commonest_share(one) for one in runs]
    result = f"mean {mean(shares):.0%}, worst {max(shares):.0%}"
    yield Line("encounters with the six commonest creatures", result, "87%", "at most 45%", mean(shares) <= 0.45)

    near = sum(one.minutes_near_a_lead for one in runs) / minutes
    yield Line("time below with an open lead within three hexes", f"{near:.0%}", "0", "at least 90%", near >= 0.9)

    trips = [trip for one in runs for trip in one.trips if trip.why_home not in (OUT_OF_TIME, WIPED_OUT, "")]
    left = sum(trip.left_something for trip in trips)
    result, met = f"{left} of {len(trips)} ({left / max(1, len(trips)):.0%})", len(trips) <= 3 * left <= 2 * len(trips)
    row = "expeditions that leave something worth having for its weight"
    yield Line(row, result, "0", "a third to two thirds", met if trips else None)

    treasure, costs = sum(one.treasure for one in runs), sum(one.costs[kind] for one in runs for kind in UPKEEP)
    times = treasure / max(1, costs)
    result = f"{times:.1f} times ({treasure / len(runs):,.0f} sp to {costs / len(runs):,.0f} sp)"
    yield Line(
        "treasure brought home, against food, light and upkeep", result, "about 5", "2 to 4 times", 2 <= times <= 4
    )

    took = sorted(one.second_level_after or math.inf for one in runs)
    result = f"median {median_high(took)}, from {took[0]} to {took[-1]}".replace("inf", "never")
    yield Line(
        "expeditions to reach the second level of experience", result, "never", "3 to 6", 3 <= median_high(took) <= 6
    )

    found = sum(one.enchanted + one.artifacts for one in runs)
    every = minutes / DAY / found if found else math.inf
    result = f"every {every:.1f} days ({found} found)" if found else f"not once in {minutes / DAY:.0f} days"
    yield Line(
        "an enchanted thing or an artifact is found", result, "not once", "every 3 to 7 days below", 3 <= every <= 7
    )

    goals = [one.goals for one in runs]
    result, met = f"mean {mean(goals):.1f}, fewest {min(goals)}", mean(goals) >= 3
    yield Line(f"faction goals finished in {days} days", result, "0", "at least 3 in 30", met if days == 30 else None)
