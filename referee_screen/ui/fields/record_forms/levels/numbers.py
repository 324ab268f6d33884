"""Lists of one number a level: reading those copied from a book or a spreadsheet, and writing them in."""

import re
from collections.abc import Sequence

from referee_screen.common.errors import Problem
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.parse_input import number_in

Cells = list[int | None]
"""Numbers for successive levels. None is a blank, which means the same as the level before."""

_DASHES = "-–—−"
_BOTH_WAYS = re.compile(r"(\d+)\s*\[([^\]]+)\]")  # THAC0 with its attack bonus: 17 [+2]
_CHANCE = re.compile(rf"1\s*[{_DASHES}]\s*(\d+)|(\d+)[- ]in[- ]\d+")  # 1-2, or 2-in-6
# Spaces part numbers, unless they are inside one of the above. So does a comma, unless it marks thousands.
_BETWEEN = re.compile(r"[,;]?\s+(?![\s\[%]|in\s)(?<!\sin\s)|;|,(?!\d{3}(?!\d))")


def _number_in_cell(text: str, *, as_thac0: bool) -> int | None:
    """The number in one cell, in the ways that books print it. Raises a Problem for anything else."""
    cell = text.strip().rstrip("%*†").strip()
    if not cell:
        return None
    if not cell.strip(_DASHES):
        return 0
    if both := _BOTH_WAYS.fullmatch(cell):
        cell = both[1] if as_thac0 else both[2]
    elif chance := _CHANCE.fullmatch(cell):
        cell = chance[1] or chance[2]
    number = number_in(cell, whole=True)
    if not isinstance(number, int):
        raise Problem(f"“{shortened(' '.join(text.split()), 40)}” is not a whole number.")
    return number


def _cells_in(line: str) -> list[str]:
    if "\t" in line or "|" in line:
        return re.split(r"[\t|]", line.strip().strip("|") if "|" in line else line)
    return _BETWEEN.split(" ".join(line.split()).strip(","))


def _is_a_heading(cell: str) -> bool:
    """True for words, such as "XP", "W" or "1st-level spells", and false for a number that is only mistyped."""
    return bool(re.search(r"[^\W\d_]{2}|^\s*[^\W\d_]\s*$", _CHANCE.sub("", cell)))


def pasted_rows(text: str, *, as_thac0: bool = False) -> list[Cells]:
    """The rows of numbers in copied text. Its longer side is taken for the levels, so a column becomes a row.

    Headings are left out: words at the start of a row or the top of a column, and the numbers of the levels.
    """
    lines = [_cells_in(line) for line in text.strip("\r\n").splitlines()]
    while len(lines) > 1 and _is_a_heading(lines[0][-1]):
        del lines[0]
    for cells in lines:
        while len(cells) > 1 and _is_a_heading(cells[0]):
            del cells[0]
    rows = [[_number_in_cell(cell, as_thac0=as_thac0) for cell in cells] for cells in lines]
    if not any(number is not None for row in rows for number in row):
        raise Problem("There are no numbers to paste.")
    width = max(map(len, rows))
    if len(rows) > width:
        rows = [[row[column] if column < len(row) else None for row in rows] for column in range(width)]
    is_numbered = len(rows) > 1 and [one for one in rows[0] if one is not None] == list(range(1, len(rows[1]) + 1))
    return rows[1:] if is_numbered and re.match(r"\W*(level|lvl)", text, re.I) else rows


def written(numbers: Sequence[int], start: int, cells: Cells, nothing: int = 0) -> list[int]:
    """The list with these cells put in from this index on. Blanks shorten its end, and are `nothing` at its start."""
    changed: Cells = [*numbers, *[None] * (start + len(cells) - len(numbers))]
    changed[start : start + len(cells)] = cells
    while changed and changed[-1] is None:
        changed.pop()
    filled: list[int] = []
    for cell in changed:
        filled.append(cell if cell is not None else filled[-1] if filled else nothing)
    return filled
