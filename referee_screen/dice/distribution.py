"""A probability distribution: the chance of each total of some dice, whether counted exactly or estimated."""

from dataclasses import dataclass
from fractions import Fraction

Ways = dict[int, int]


@dataclass(frozen=True)
class Odds:
    ways: Ways
    """The number of ways to roll each total, from the lowest total up."""
    out_of: int
    cuts: tuple[tuple[int, int], ...] = ()
    """For each size of exploding die, its sides and the most explosions that were followed."""
    estimate: bool = False
    """True if the ways are a tally of trial rolls, and not an exact count."""
    band: int = 1
    """An estimate may tally this many totals together, under the lowest of them."""

    @property
    def left_out(self) -> Fraction:
        """The chance of a roll that explodes more often than was followed."""
        return 1 - Fraction(sum(self.ways.values()), self.out_of)

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * ways for total, ways in self.ways.items())
        return Fraction(weighted, sum(self.ways.values())) + Fraction(self.band - 1, 2)

    @property
    def caveat(self) -> str:
        """A sentence that says how these odds fall short of exact. It is empty if they are exact."""
        if self.estimate:
            bands = f", in bands of {self.band:,}" if self.band > 1 else ""
            return f"An estimate from {self.out_of:,} trial rolls{bands}."
        if not self.cuts:
            return ""
        where = " and ".join(f"{most} explosion{'' if most == 1 else 's'} of a d{sides}" for sides, most in self.cuts)
        return f"The tail is cut after {where}, which leaves out 1 roll in {round(1 / self.left_out):,}."

    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(ways, self.out_of) for total, ways in self.ways.items()}
