"""Reads the cells of CSV, TSV and other delimited text, and of Excel .xlsx workbooks. Writes CSV."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from referee_screen.common.errors import Problem
from referee_screen.importers.parsing.roll_ranges import LEADING, RUN_IN, dates_in, dice_in, keys_in
from referee_screen.importers.parsing.source import LONGEST_TEXT, Source, clean
from referee_screen.model.table import MAX_ROWS

SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
MAX_COLUMNS = 1_000
MAX_UNPACKED = 100 * 1024 * 1024
NO_SEPARATOR = "\x00"  # clean text never has this, so each line is one cell

# Other files that are zip archives, by a part that each has.
_ARCHIVES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/container.xml": "an e-book",
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages or Numbers file",
    "definition.xml": "a Fantasy Grounds module",
}
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(.)"?[ ,;\t]*\n', re.IGNORECASE)
EXPORTED = re.compile(r'^"?Rolled on [^"\n]+?"?([,;\t])"?(Name|Result)', re.MULTILINE)
_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,8}[?!])")
# A spreadsheet would run text that begins so. An apostrophe stops it.
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")


class SheetRow(NamedTuple):
    """The cells of one row, and its line number in the file."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def separator_of(source: Source) -> str:
    """The delimiter between cells, whatever the file's extension says. Empty if the text is not in columns."""
    if declared := _DECLARED_SEPARATOR.match(source.text):
        return declared[1]
    sample = source.text[:60_000]
    if exported := EXPORTED.search(sample):
        return exported[1]
    rows_by_separator = {
        separator: rows for separator in "\t|;," if separator in sample and (rows := _sample_rows(sample, separator))
    }
    candidates = [separator for separator, rows in rows_by_separator.items() if _has_roll_column(rows)] or [
        separator for separator, rows in rows_by_separator.items() if not _is_list_of_phrases(source, rows, separator)
    ]
    # Not csv.Sniffer or clevercsv: rows of prose are full of commas, and both then take the comma for the delimiter.
    return max(candidates, key=lambda separator: _usual_width(rows_by_separator[separator])[1], default="")


def _sample_rows(sample: str, separator: str) -> list[list[str]]:
    """The first rows that hold anything, as this delimiter would divide them. Empty if it divides none."""
    try:
        rows = list(islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), 200))
    except csv.Error:
        return []
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    return rows if any(len(row) > 1 for row in rows) else []


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells in the rows that have several, and how many rows have that number."""
    return Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0]


def _has_roll_column(rows: list[list[str]]) -> bool:
    """Whether the first cells are rolls, as in “1-3;Rats, starving” when it is divided at the semicolon."""
    firsts = [row[0].strip() or row[1].strip() for row in rows if len(row) > 1]
    rolls = sum(bool(keys_in(first) or dates_in(first)) for first in firsts)
    return rolls * 2 >= len(rows) or (rolls > 0 and bool(dice_in(firsts[0])))


def _is_list_of_phrases(source: Source, rows: list[list[str]], separator: str) -> bool:
    """Whether the separator is only punctuation in a list, as in “1. Rats, starving” or “Elf, dark”."""
    divided = [row for row in rows if len(row) > 1]
    if len(divided) * 2 < len(rows):
        return True
    width, count = _usual_width(rows)
    body = rows[rows.index(divided[0]) :]
    evenness = count / len(body)
    spaced = source.text.count(f"{separator} ") > source.text.count(separator) * 0.9
    if separator in ",;":
        numbered = sum(bool(LEADING.match(row[0].strip())) for row in divided) > len(rows) * 0.6
        if (numbered and (spaced or evenness < 1)) or all(RUN_IN.match(f"{separator} ".join(row)) for row in divided):
            return True
        if spaced and source.suffix not in SUFFIXES:
            return width < 3 or evenness < 1
    if spaced:
        return evenness < 0.8
    widths = [len(row) for row in body]
    return evenness < 0.5 and widths != sorted(widths, reverse=True)  # columns of unequal length narrow steadily


def csv_lines(source: Source, separator: str) -> Iterator[SheetRow]:
    """The rows of delimited text. Cells keep their spaces, so that a sentence split at its commas can be rejoined."""
    text = source.text
    if declared := _DECLARED_SEPARATOR.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    lines = text.split("\n")
    at = 0
    while at < len(lines):
        number, line = at + 1, lines[at]
        if len(line) > 20 * LONGEST_TEXT:
            raise Problem(f"Line {number:,} has more than {20 * LONGEST_TEXT:,} characters.")
        cells, taken = _record(lines, at, separator) if '"' in line else (line.split(separator), 1)
        if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
            raise Problem(f"Line {number:,} has more than {MAX_COLUMNS:,} columns.")
        at += taken
        yield SheetRow(number, cells[:MAX_COLUMNS])


def _record(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and how many lines it takes.

    A quotation mark that does not enclose a whole cell is part of the text, and swallows no later line.
    """
    padded = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
    for tidy in (False, True):
        ahead = (lines[index] for index in range(at, min(at + 100, len(lines))))
        fed = (f"{padded.sub('', line) if tidy else line}\n" for line in ahead)
        reader = csv.reader(fed, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return lines[at].split(separator), 1


def tidied(cell: str) -> str:
    """The cell without padding, or the apostrophe that keeps a spreadsheet from running it as a formula."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def mangled_cell_warnings(lines: Iterable[SheetRow]) -> Iterator[str]:
    """Warnings for results that a spreadsheet seems to have changed."""
    for line in lines:
        for cell in line.filled:
            if _ERROR.fullmatch(cell):
                yield f"Line {line.number:,} has the spreadsheet error “{cell}” in place of a result."
            elif not re.fullmatch(r"[0-9]+(/[0-9]+)?|\w+ [0-9]+|[0-9]+ \w+", cell) and (dates := dates_in(cell)):
                typed = f"{dates[0].low}-{dates[0].high}"
                yield f"Line {line.number:,} has the date “{cell}”, which may have been typed as {typed}."


def workbook_sheets(source: Source) -> Iterator[tuple[str, Iterator[SheetRow]]]:
    """Each sheet's name and rows. Nothing is calculated: a formula gives the value that was saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.workbook)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Problem(f"{source.display_name} unpacks to more than 100 MB, which is too much to import.")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                kind = next((kind for part, kind in _ARCHIVES.items() if part in archive.namelist()), "a zip archive")
                raise Problem(
                    f"{source.display_name} is {kind}, not an .xlsx spreadsheet. "
                    "Save it as .xlsx or CSV, or paste from it."
                )
            for name in archive.namelist():  # counting is much quicker than reading
                if name.startswith("xl/worksheets/") and archive.read(name).count(b"</c></row>") > MAX_ROWS + 20:
                    raise Problem(
                        f"{source.display_name} has a sheet of more than {MAX_ROWS:,} rows, which is the limit."
                    )
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(source.workbook), read_only=True, data_only=True)
    except Problem:
        raise
    except Exception:  # openpyxl raises nearly anything for a damaged file
        raise _damaged(source) from None
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        yield clean(sheet.title), _sheet_lines(source, sheet.iter_rows(values_only=True))


def _sheet_lines(source: Source, rows: Iterable[tuple[object, ...]]) -> Iterator[SheetRow]:
    numbered = enumerate(rows, 1)
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                batch = list(islice(numbered, 500))
        except Exception:
            raise _damaged(source) from None
        if not batch:
            return
        for number, values in batch:
            if any(value is not None for value in values[MAX_COLUMNS:]):
                raise Problem(f"Row {number:,} has more than {MAX_COLUMNS:,} columns.")
            cells = [_cell_text(value) for value in values[:MAX_COLUMNS]]
            yield SheetRow(number, cells)


def _damaged(source: Source) -> Problem:
    return Problem(f"{source.display_name} is a damaged spreadsheet, and cannot be read.")


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else clean(str(value))


def csv_of(rows: Iterable[Iterable[str]]) -> str:
    """The rows as CSV in which no cell runs as a formula. Without its byte-order mark, Excel would misread accents."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows((f"'{cell}" if _FORMULA.match(cell) else cell for cell in row) for row in rows)
    return "\ufeff" + out.getvalue()
