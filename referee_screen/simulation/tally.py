"""Counts of how often each number has come up."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate


class Tally(Counter[float]):
    """A histogram: how many trials gave each number."""

    @property
    def mean(self) -> float:
        return sum(value * times for value, times in sorted(self.items())) / self.total()

    def shares_up_to(self) -> Iterator[tuple[float, float]]:
        """Each number, with the share of trials that came to no more."""
        values, trials = sorted(self), self.total()
        return zip(values, (some / trials for some in accumulate(self[value] for value in values)), strict=True)

    def covering(self, share: float) -> float:
        """A percentile: the least number that this share of trials did not exceed."""
        return next(value for value, covered in self.shares_up_to() if covered >= share)
