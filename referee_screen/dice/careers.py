"""The career matrix: the highest of three 3d6 scores against the lowest."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from referee_screen.dice.odds import exact

Cell = tuple[int, int]
"""The highest score, then the lowest."""

HIGHEST = range(9, 19)
"""The values of the highest score. The first stands for “9 or less”."""
LOWEST = range(3, 13)
"""The values of the lowest score. The last stands for “12 or more”."""
COMMON = Fraction(1, 100)


def cell_of(scores: Iterable[int]) -> Cell:
    ordered = sorted(scores)
    return _within(ordered[-1], HIGHEST), _within(ordered[0], LOWEST)


def cell_chances() -> dict[Cell, Fraction]:
    """The exact chance of each cell that can be rolled."""
    score = exact("3d6")
    ways: dict[Cell, int] = {}
    for a, b, c in product(score.ways, repeat=3):
        cell = cell_of((a, b, c))
        ways[cell] = ways.get(cell, 0) + score.ways[a] * score.ways[b] * score.ways[c]
    return {cell: Fraction(some, score.out_of**3) for cell, some in sorted(ways.items())}


def _within(score: int, scores: range) -> int:
    return min(max(score, scores[0]), scores[-1])
