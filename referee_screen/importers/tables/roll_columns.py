"""Rewrites the other ways in which a grid can hold its rolls as one plain roll column."""

import re
from itertools import pairwise, product

from referee_screen.importers.parsing.parsed_table import check_rows
from referee_screen.importers.parsing.roll_ranges import dice_in, follows, implied_dice, in_sequence, keys_in
from referee_screen.importers.parsing.spreadsheets import SheetRow
from referee_screen.importers.tables import columns
from referee_screen.rules.tables.table_rolls import slug

_TOP = 20  # rows in which to look for a header
_TWO_DICE = re.compile(r"([1-8]) ?[-–.,/: ] ?([1-8])")
_BETWEEN_DICE = re.compile(r" ?[;,/:&] ?|\.(?=[0-9])")
_DIGITS = re.compile(r"([0-9]{1,2})(?: ?[-–—] ?([0-9]{1,2}))?")
_FACE = r"[0-9]{1,2}(?:[-–][0-9]{1,2})?"
_DIGITS_LINE = re.compile(
    rf"^((?:dice: )?1?d[0-9]+(?:;1?d[0-9]+)+|({_FACE})(?:;({_FACE})){{1,2}})(,|[.:)]?[ \t]+)", re.M
)


def with_plain_rolls(lines: list[SheetRow]) -> list[SheetRow]:
    return _digit_ranges_joined(_digits_joined(_without_row_counter(_ranges_merged(_headed_by_dice(lines)))))


def split_at_digit_rolls(text: str) -> tuple[str, str]:
    """The text and its separator, if its lines begin “1;4-6”. Else the semicolon would be taken for the separator."""
    rolls = [found for found in _DIGITS_LINE.finditer(text[:20_000]) if found[2]]
    again = sum(found[3].partition("-")[0].partition("–")[0] == "1" for found in rolls) > 1
    repeated = len({found[2] for found in rolls}) < len(rolls)
    if not again or not repeated or len(rolls) * 2 + _TOP < text[:20_000].count("\n"):
        return text, ""
    return (text, ",") if rolls[0][4] == "," else (_DIGITS_LINE.sub("\\1\t", text), "\t")


def _headed_by_dice(lines: list[SheetRow]) -> list[SheetRow]:
    """Rewrites an old book's heading of “2-12” as 2d6. That is told from a row by spanning all the others."""
    rolled = [(at, keys) for at, line in enumerate(lines) if (keys := keys_in(line.cells[0]))]
    below = [key for _, keys in rolled[1:] for key in keys]
    if len(below) < 2 or in_sequence(below) < 1 or len(rolled[0][1]) > 1:
        return lines
    at, (whole,) = rolled[0]
    if (whole.low, whole.high) != (below[0].low, below[-1].high) or not (dice := implied_dice(below)):
        return lines
    return [*lines[:at], SheetRow(lines[at].number, [dice, *lines[at].cells[1:]]), *lines[at + 1 :]]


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


def _faces(cell: str) -> list[range]:
    """The faces of each die in “3-6;1-2”, or nothing if the cell is not written so."""
    parts = [_DIGITS.fullmatch(part) for part in _BETWEEN_DICE.split(cell)] if len(cell) <= 24 else []
    faces = [range(int(part[1]), int(part[2] or part[1]) + 1) for part in parts if part]
    return faces if 2 <= len(faces) == len(parts) <= 3 and all(faces) else []


def _digit_ranges_joined(lines: list[SheetRow]) -> list[SheetRow]:
    """Rewrites rolls written first die;second die, so that “3-4;1-2” gives the rows 31–32 and 41–42."""
    faces = [_faces(line.cells[0]) for line in lines]
    rolls = list(filter(None, faces))
    plain = sum(not found and bool(keys_in(line.cells[0])) for line, found in zip(lines, faces, strict=True))
    if len(rolls) < 2 or plain * 4 > len(rolls) or len({len(found) for found in rolls}) > 1:
        return lines
    count, top = len(rolls[0]), faces.index(rolls[0])
    # In a list of rolls such as “1, 2” and “3, 4”, only one has a 1 in it. Here every die begins at 1.
    if any(min(found[at].start for found in rolls) != 1 for at in range(count)):
        return lines
    sides = [max(found[at][-1] for found in rolls) for at in range(count)]
    header = next((line for line in reversed(lines[:top]) if len(line.filled) > 1), None)
    named = [one for part in re.split("[;,/&]", header.cells[0]) for one in dice_in(part)] if header else []
    if len(named) == count and all(re.fullmatch("1d[0-9]{1,2}", one) for one in named):
        sides = [int(one[2:]) for one in named]
    elif named in (["d66"], ["d666"]):
        sides = [max(6, most) for most in sides]
    base = 10 if max(sides[1:]) < 10 else 100
    places = [base**power for power in reversed(range(count))]
    dice = "+".join(f"1d{most}*{place}".removesuffix("*1") for most, place in zip(sides, places, strict=True))
    dice = "d" + "6" * count if set(sides) == {6} else dice
    rewritten = [SheetRow(line.number, [dice, *line.cells[1:]]) if line is header else line for line in lines[:top]]
    if header is None:
        rewritten.append(SheetRow(lines[top].number, [dice, *[""] * (len(lines[top].cells) - 1)]))
    for line, found in zip(lines[top:], faces[top:], strict=True):
        for leading in product(*found[:-1]) if found else ():
            start = sum(face * place for face, place in zip(leading, places, strict=False))
            rewritten.append(
                SheetRow(line.number, [f"{start + found[-1][0]}-{start + found[-1][-1]}", *line.cells[1:]])
            )
        rewritten += [] if found else [line]
        check_rows(len(rewritten) - _TOP, lines[top].number)
    return rewritten
