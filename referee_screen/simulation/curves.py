"""The odds of dice, as numbers that can be plotted."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from math import gcd

from referee_screen.common.errors import Problem
from referee_screen.dice.distribution import Odds
from referee_screen.dice.odds import odds_of

LARGEST = 10**14
MAX_POINTS = 400
ALWAYS_PLOTTED = 40  # with no more totals than this, the tails are not cut
TAIL_CHANCE = 0.0001  # how much is cut from each end


class Reading(StrEnum):
    """Which chance is plotted for each total."""

    EXACTLY = "Exactly"
    AT_LEAST = "At least"
    AT_MOST = "At most"


@dataclass(frozen=True)
class Curve:
    """The probability distribution of some dice, with its cumulative chances."""

    totals: list[int]
    exactly: list[float]
    at_least: list[float]
    at_most: list[float]
    band: int
    mean: float
    estimate: bool
    caveat: str

    @classmethod
    def of(cls, odds: Odds) -> "Curve":
        totals, ways = list(odds.ways), list(odds.ways.values())
        if max(-totals[0], totals[-1]) > LARGEST:
            raise Problem("These totals are too large to plot. The odds command will list them.")
        below = [0, *accumulate(ways)]
        return cls(
            totals,
            [_share(some, odds.out_of) for some in ways],
            [_share(odds.out_of - some, odds.out_of) for some in below],
            [_share(some, odds.out_of) for some in below],
            odds.band,
            float(odds.mean),
            odds.estimate,
            odds.caveat,
        )

    def chance(self, reading: Reading, total: int) -> float:
        """The chance of this total, read that way. Within a band of an estimate, all totals are equally likely."""
        if self.band > 1:
            at = bisect_right(self.totals, total) - 1
            if at >= 0 and (into := total - self.totals[at]) < self.band:
                each = self.exactly[at] / self.band
                below = self.at_most[at] + into * each
                return {Reading.EXACTLY: each, Reading.AT_LEAST: 1 - below, Reading.AT_MOST: below + each}[reading]
        first, after = bisect_left(self.totals, total), bisect_right(self.totals, total)
        if reading is Reading.EXACTLY:
            return self.exactly[first] if after > first else 0
        return self.at_least[first] if reading is Reading.AT_LEAST else self.at_most[after]

    def worth_plotting(self) -> list[int]:
        """The totals to plot: without long tails, no more than can be told apart, and with gaps kept."""
        totals, indices = self.totals, range(len(self.totals))
        if len(totals) > ALWAYS_PLOTTED or self.caveat:
            indices = range(bisect_left(self.at_most, TAIL_CHANCE) - 1, bisect_left(self.at_most, 1 - TAIL_CHANCE))
        if len(indices) > MAX_POINTS:
            size = len(indices) // MAX_POINTS + 1
            return [
                totals[max(indices[at : at + size], key=self.exactly.__getitem__)]
                for at in range(0, len(indices), size)
            ]
        totals = [total + self.band // 2 for total in totals[indices.start : indices.stop]]
        evenly = range(totals[0], totals[-1] + 1, gcd(*(total - totals[0] for total in totals)) or 1)
        return list(evenly) if len(evenly) <= MAX_POINTS else totals


def _share(ways: int, out_of: int) -> float:
    """`ways / out_of`, but never rounded to exactly 0 or 1."""
    return ways / out_of if ways in (0, out_of) else min(max(ways / out_of, 1e-300), 1 - 1e-15)


def curve_of(notations: list[str], number: int) -> tuple[str, Curve | str]:
    """A trial for a Job: the dice, with their curve or the reason why they have none."""
    try:
        return notations[number], Curve.of(odds_of(notations[number]))
    except Problem as problem:
        return notations[number], str(problem)
