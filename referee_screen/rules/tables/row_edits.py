"""Editing a table's rows and weights while keeping its numbering right, and the probability of each row."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from referee_screen.common.errors import Refusal
from referee_screen.dice.notation import MAX_SIDES, Pool, die_of, parse
from referee_screen.dice.odds import exact
from referee_screen.model.table import Row, Table
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.tables.table_faults import totals


def blank_table() -> Table:
    rows = tuple(Row(low=face, high=face, text="") for face in range(1, 7))
    return Table(id="new-table", name="New table", dice="1d6", rows=rows)


def weights_of(rows: Iterable[Row]) -> list[int]:
    return [row.high - row.low + 1 for row in rows]


def fills_one_die(table: Table) -> bool:
    """True if the rows cover one plain die exactly. The die of such a table grows and shrinks with it."""
    rows = table.rows
    unbroken = rows[0].low == 1 and all(one.high + 1 == other.low for one, other in pairwise(rows))
    return unbroken and parse(table.dice) == Pool(1, rows[-1].high, 1)


def with_row_added(table: Table, after: int) -> tuple[Table, int]:
    """The table with a blank row added, and that row's index. A paired table gets two rows."""
    blanks = [Row(low=1, high=1, text="")] * (2 if table.paired else 1)
    if fills_one_die(table):
        would_split_a_pair = table.paired and after % 2 == 0 and after + 1 < len(table.rows)
        at = after + 2 if would_split_a_pair else after + 1
        rows = [*table.rows[:at], *blanks, *table.rows[at:]]
        return reweighed(table, rows, weights_of(rows)), at
    high = max(row.high for row in table.rows)
    possible = totals(table.dice)
    low = next(iter(possible[bisect_right(possible, high) :]), high + 1)
    added = [row.replace(low=low + step, high=low + step) for step, row in enumerate(blanks)]
    return replace_or_refuse(table, rows=(*table.rows, *added)), len(table.rows)


def without_rows(table: Table, gone: Collection[int]) -> Table:
    if table.paired:  # or every later sign would change places with an encounter
        gone = {*gone, *(at ^ 1 for at in gone)}
    rows = [row for at, row in enumerate(table.rows) if at not in gone]
    if not rows:
        raise Refusal("A table needs at least one row.")
    return reweighed(table, rows, weights_of(rows)) if fills_one_die(table) else table.replace(rows=tuple(rows))


def with_row(table: Table, at: int, **changes: object) -> Table:
    rows = [*table.rows[:at], replace_or_refuse(table.rows[at], **changes), *table.rows[at + 1 :]]
    return table.replace(rows=tuple(sorted(rows, key=lambda row: row.low) if "low" in changes else rows))


def with_weight(table: Table, at: int, weight: int) -> Table:
    weights = weights_of(table.rows)
    weights[at] = weight
    return reweighed(table, table.rows, weights)


def reweighed(table: Table, rows: Sequence[Row], weights: Iterable[int]) -> Table:
    """The table with these rows, numbered by running total, on a die that fits them."""
    numbered, high = [], 0
    for row, weight in zip(rows, weights, strict=True):
        if weight < 1:
            raise Refusal("A weight is a whole number, 1 or more.")
        low, high = high + 1, high + weight
        numbered.append(row if (row.low, row.high) == (low, high) else row.replace(low=low, high=high))
    if high > MAX_SIDES:
        raise Refusal(f"The weights come to {high:,}, and a die has at most {MAX_SIDES:,} sides.")
    return table.replace(rows=tuple(numbered), dice=f"1{die_of(high)}")


def ways_by_row(table: Table, notation: str = "", modifier: int = 0) -> tuple[list[int], int]:
    """How many ways the dice come to each row, and out of how many. Gaps and overlaps count as they are rolled."""
    odds, rows = exact(notation or table.dice), table.rows
    totals = [total + modifier for total in odds.ways]
    owners: list[int | None] = [None] * len(totals)
    for at in reversed(range(len(rows))):
        start, end = bisect_left(totals, rows[at].low), bisect_right(totals, rows[at].high)
        owners[start:end] = [at] * (end - start)
    edges = sorted((edge, at) for at, row in enumerate(rows) for edge in (row.low, row.high)) if None in owners else []
    ways = [0] * len(rows)
    for total, owner, number in zip(totals, owners, odds.ways.values(), strict=True):
        if owner is None:
            above = bisect_left(edges, (total, 0))
            below = bisect_left(edges, (edges[above - 1][0], 0)) if above else above
            nearest = edges[below], edges[min(above, len(edges) - 1)]
            _, owner = min((abs(edge - total), at) for edge, at in nearest)
        ways[owner] += number
    return ways, odds.out_of


def as_weights(table: Table) -> Table:
    """The table with the same chances on one die. A row that could not be rolled gets the least weight."""
    ways, _ = ways_by_row(table)
    return reweighed(table, table.rows, [max(1, number) for number in ways]).replace(weighted=True)
