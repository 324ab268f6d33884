"""Validating a table: gaps, overlaps, missing references and loops. None of them stops it being rolled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from referee_screen.dice.notation import Digits, Expression, Number, Product, Sum, is_dice, parse, spelled_out
from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.table import Row, Table
from referee_screen.rules.tables.outcome_names import missing_names
from referee_screen.rules.tables.plot_faults import plot_faults
from referee_screen.rules.tables.table_rolls import DEEPEST, INSERT, TableIndex

MAX_TOTALS = 20_000


class TableFault(NamedTuple):
    row: int  # its index
    text: str


def span(low: int, high: int) -> str:
    """A range of totals as a table prints it, such as "3–5"."""
    if low == high:
        return str(low)
    return f"{low}–{high}" if low >= 0 else f"{low} to {high}"


@lru_cache(maxsize=256)
def totals(notation: str) -> Sequence[int]:
    """What the dice can come to, in order. For dice too intricate to list, everything between their extremes."""
    low, high = extremes(notation)
    return sorted(found) if (found := _skipping(parse(notation), spelled_out(notation))) else range(low, high + 1)


def _skipping(expression: Expression, notation: str) -> set[int] | None:
    """The totals of dice that skip numbers, as d66 and d4*10+d4 do."""
    if not isinstance(expression, Digits) and not any(mark in notation.lower() for mark in ("*", "x", "×", "d66")):
        return None
    match expression:
        case Number(value):
            return {value}
        case Digits(1, digits):
            return {int("".join(faces)) for faces in product("123456", repeat=digits)}
        case Sum(left, _, right) | Product(left, right):
            lefts, rights = _skipping(left, notation), _skipping(right, notation)
            if not lefts or not rights or len(lefts) * len(rights) > MAX_TOTALS:
                return None
            if isinstance(expression, Sum):
                return {a + expression.sign * b for a in lefts for b in rights}
            return {a * b for a in lefts for b in rights}
    keep, sides = getattr(expression, "keep", 0), getattr(expression, "sides", 0)
    plain = keep and not getattr(expression, "explodes", False) and keep * sides <= MAX_TOTALS
    return set(range(keep, keep * sides + 1)) if plain else None


def _within(possible: Sequence[int], low: int, high: int) -> tuple[int, int] | None:
    if isinstance(possible, range):
        low, high = max(low, possible[0]), min(high, possible[-1])
        return (low, high) if low <= high else None
    inside = possible[bisect_left(possible, low) : bisect_right(possible, high)]
    return (inside[0], inside[-1]) if inside else None


def range_faults(dice: str, rows: Sequence[Row]) -> list[TableFault]:
    """Gaps, overlaps, and rows that the dice cannot reach."""
    possible, faults = totals(dice), []
    reached, last = possible[0] - 1, -1
    for at in sorted(range(len(rows)), key=lambda at: rows[at].low):
        row = rows[at]
        if row.low > reached + 1 and (gap := _within(possible, reached + 1, row.low - 1)):
            faults.append(TableFault(at, f"Gap: no row has {span(*gap)}, so the nearest row is used."))
        if last >= 0 and row.low <= rows[last].high:
            shared, other = span(row.low, min(row.high, rows[last].high)), span(rows[last].low, rows[last].high)
            both = f"Overlap: {shared} is in both {other} and {span(row.low, row.high)}"
            faults.append(TableFault(at, f"{both}, so the first is used."))
        if not _within(possible, row.low, row.high):
            faults.append(TableFault(at, f"{dice} cannot roll {span(row.low, row.high)} without a modifier."))
        if last < 0 or row.high > rows[last].high:
            reached, last = max(reached, row.high), at
    if "!" not in dice and (gap := _within(possible, reached + 1, possible[-1])):
        faults.append(TableFault(last, f"Gap: no row has {span(*gap)}, so the nearest row is used."))
    return faults


def references(table: Table) -> Iterator[tuple[int, str]]:
    """Each row's index with what it names in brackets, other than dice and bare numbers."""
    for at, row in enumerate(table.rows):
        if "[" in row.text or "[" in row.name:
            for name in dict.fromkeys(INSERT.findall(row.words)):
                if any(letter.isalpha() for letter in name) and not is_dice(name):
                    yield at, name


class TableGraph:
    """Which tables roll on which."""

    def __init__(self, index: TableIndex, start: Table | None = None) -> None:
        """With `start`, it has only that table and those that it leads to, which is enough to find its faults."""
        self.index = index
        self.leads_to: dict[str, set[str]] = {}
        tables = [start] if start else [*index.by_id.values()]
        for table in tables:
            if table.id not in self.leads_to:
                led = {found.id: found for _, name in references(table) if (found := index.find(name))}
                self.leads_to[table.id] = set(led)
                tables += led.values()
        self._loop: dict[str, frozenset[str]] = {}
        self.depth: dict[str, int] = {}
        for group in _groups(self.leads_to):
            beyond = {other for one in group for other in self.leads_to[one]} - group
            depth = 1 + max((self.depth[other] for other in beyond), default=0)
            for one in group:
                self._loop[one], self.depth[one] = group, depth

    def users(self, table_id: str) -> list[Table]:
        return [self.index.by_id[one] for one, led in self.leads_to.items() if table_id in led and one != table_id]

    def faults(self, table: Table) -> list[TableFault]:
        faults = []
        for at, name in references(table):
            found = self.index.find(name)
            if found is None and is_dice(name, with_unit=True):
                continue
            if found is None:
                faults.append(TableFault(at, f"Missing: there is no table “{name}”, so it is left as written."))
            elif found.id == table.id:
                faults.append(TableFault(at, "Loop: this table rolls on itself."))
            elif found.id in self._loop.get(table.id, ()):
                faults.append(TableFault(at, f"Loop: “{found.name}” leads back to this table."))
            elif self.depth[found.id] >= DEEPEST:
                faults.append(TableFault(at, f"“{found.name}” leads to tables more than {DEEPEST} deep."))
        return faults


def _groups(leads_to: Mapping[str, set[str]]) -> Iterator[frozenset[str]]:
    """The strongly connected groups of tables, deepest first, by Tarjan's algorithm without recursion."""
    seen: dict[str, int] = {}
    lowest: dict[str, int] = {}
    open_: list[str] = []
    for root in leads_to:
        path = [] if root in seen else [(root, iter(leads_to[root]))]
        while path:
            here, onward = path[-1]
            if here not in seen:
                seen[here] = lowest[here] = len(open_)
                open_.append(here)
            other = next(onward, None)
            if other is None:
                path.pop()
                if lowest[here] == seen[here]:
                    group = frozenset(open_[seen[here] :])
                    del open_[seen[here] :]
                    for one in group:
                        del lowest[one]
                    yield group
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[here])
            elif other not in seen:
                path.append((other, iter(leads_to[other])))
            elif other in lowest:
                lowest[here] = min(lowest[here], seen[other])


def faults_of(table: Table, graph: TableGraph) -> list[TableFault]:
    faults = range_faults(table.dice, table.rows) + graph.faults(table)
    if table.paired:
        wide = [at for at, row in enumerate(table.rows) if row.low != row.high]
        faults += [
            TableFault(at, "In a paired table each row has one number: odd a sign, even its cause.") for at in wide
        ]
    return sorted(faults)


def choice_faults(campaign: Campaign, table: Table, index: TableIndex) -> list[TableFault]:
    """The rows whose choices or plots name something that the campaign does not have."""
    faults = [TableFault(*one) for one in plot_faults(campaign, table)]
    if not campaign.rules.choices.in_use:
        return faults
    rows = ((at, row) for at, row in enumerate(table.rows) if row.choices or row.treasure or row.lead or row.secret)
    return faults + [TableFault(at, text) for at, row in rows for text in missing_names(campaign, row, index)]
