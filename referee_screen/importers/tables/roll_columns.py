"""Rewrites the other ways in which a grid can hold its rolls as one plain roll column."""

import re
from itertools import pairwise

from referee_screen.importers.parsing.roll_ranges import follows, in_sequence, keys_in
from referee_screen.importers.parsing.spreadsheets import SheetRow
from referee_screen.importers.tables import columns
from referee_screen.rules.tables.table_rolls import slug

_TOP = 20  # rows in which to look for a header
_TWO_DICE = re.compile(r"([1-8]) ?[-–.,/: ] ?([1-8])")


def with_plain_rolls(lines: list[SheetRow]) -> list[SheetRow]:
    return _digits_joined(_without_row_counter(_ranges_merged(lines)))


def _ranges_merged(lines: list[SheetRow]) -> list[SheetRow]:
    """Makes one column of “min” and “max”, known by their headings or by their numbers."""
    for line in lines[:_TOP]:
        for at, (one, other) in enumerate(pairwise(line.cells)):
            if slug(one[:20]) in columns.LOW and slug(other[:20]) in columns.HIGH:
                return _merged(lines, at, at + 1, line)
    width = len(lines[0].cells)
    body = [line for line in lines if line.cells[0].isdecimal()]
    last = 2 if width > 3 and all(columns.is_blank(line.cells[1]) for line in body) else 1  # a column of dashes
    if len(body) < 2 or last + 1 >= width:
        return lines
    ranges = [keys_in(_range(line, 0, last)) for line in body]
    if not all(ranges) or not all(len(keys) == 1 for keys in ranges):
        return lines
    keys = [keys[0] for keys in ranges]
    # With a column of amounts beside the rolls, one range would not end where the next begins.
    rising = all(key.low == int(line.cells[0]) for key, line in zip(keys[:-1], body, strict=False))
    if rising and any(key.low < key.high for key in keys[:-1]) and in_sequence(keys) == 1:
        above = [line for line in lines[: lines.index(body[0])] if len(line.filled) > 1]
        return _merged(lines, 0, last, above[-1] if above else None)
    return lines


def _range(line: SheetRow, first: int, last: int) -> str:
    return "-".join(cell for cell in (line.cells[first], line.cells[last]) if not columns.is_blank(cell))


def _merged(lines: list[SheetRow], first: int, last: int, header: SheetRow | None) -> list[SheetRow]:
    def roll(line: SheetRow) -> str:
        if line is not header:
            return _range(line, first, last)
        return line.cells[first] if columns.names_a_roll(line.cells[first]) else "Roll"

    return [SheetRow(line.number, [*line.cells[:first], roll(line), *line.cells[last + 1 :]]) for line in lines]


def _without_row_counter(lines: list[SheetRow]) -> list[SheetRow]:
    """Drops a first column that only counts the rows, as databases add, when the next is headed as the roll."""
    if len(lines) < 3 or len(lines[0].cells) < 3:
        return lines
    (counter, roll, *_), body = lines[0].cells, lines[1:]
    if slug(counter[:20]) not in {"", *columns.COUNTER} or slug(roll[:20]) in columns.COUNTER:
        return lines
    counts = [line.cells[0] for line in body]
    rolls = [keys[0] for line in body if (keys := keys_in(line.cells[1]))]
    counted = all(count.isdecimal() and len(count) < 10 for count in counts) and all(
        follows(int(one), int(other)) for one, other in pairwise(counts)
    )
    if counted and columns.names_a_roll(roll) and in_sequence(rolls) >= 0.7:
        return [SheetRow(line.number, line.cells[1:]) for line in lines]
    return lines


def _digits_joined(lines: list[SheetRow]) -> list[SheetRow]:
    """Rewrites a d66 written “1-1” to “6-6” as 11 to 66. No column of true ranges has both “1-2” and “2-1”."""
    pairs = [_TWO_DICE.fullmatch(line.cells[0]) for line in lines]
    if not {("1", "2"), ("2", "1")} <= {pair.groups() for pair in pairs if pair}:
        return lines
    return [
        SheetRow(line.number, [pair[1] + pair[2], *line.cells[1:]]) if pair else line
        for line, pair in zip(lines, pairs, strict=True)
    ]
