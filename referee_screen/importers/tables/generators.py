"""Reads the files of Hex Describe, Abulafia and Inspiration Pad. Their scripting is never run."""

import re
from dataclasses import dataclass, field

from referee_screen.dice.notation import is_dice
from referee_screen.dice.rolling import extremes
from referee_screen.importers.parsing.markup import from_html
from referee_screen.importers.parsing.parsed_table import (
    ParsedRow,
    ParsedTable,
    TableContext,
    by_key,
    by_weight,
    check_rows,
)
from referee_screen.importers.parsing.roll_ranges import canonical, keys_in
from referee_screen.importers.parsing.source import check_length, quoted
from referee_screen.model.table import Row

_HEX_DESCRIBE = re.compile(r"^;[^\n;]+\n(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+[0-9]+ ?,", re.MULTILINE)
_PAD_TABLE = re.compile(r"^[ \t]*+table ?:.*+\n\s*+(.*)", re.MULTILINE | re.IGNORECASE)
_COMMAND = re.compile(
    r"(table|endtable|type|roll|default|shuffle|set|define|prompt|use|header|footer|maxreps|formatting|title) ?:(.*)",
    re.IGNORECASE,
)
_HEX_SCRIPT = re.compile(
    r"\[(?:same|here|nearby|other|append|with|and|save|store|quote|"
    r"global|redirect|capitalize|titlecase|normalize-elvish|names for|adjacent hex)\b"
)
_PAD_SCRIPT = re.compile(r"\[(?:when|do|else|end|[@#!])|\{[^{}]*\}|>>", re.IGNORECASE)
_MAX_REPEATS = 20


@dataclass
class _Section:
    """One named table of a generator's file, as it is being read."""

    name: str
    line: int
    entries: list[ParsedRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    roll: str = ""
    lookup: bool = False
    default: str = ""

    def add(self, entry: ParsedRow) -> None:
        self.entries.append(entry)
        check_rows(len(self.entries), self.line, self.name)

    def not_run(self, line: int, text: str) -> None:
        self.warnings.append(f"Line {line:,} has scripting, which is not run: {quoted(text)}.")


def is_hex_describe(text: str) -> bool:
    return bool(_HEX_DESCRIBE.search(text))


def is_inspiration_pad(text: str) -> bool:
    """Whether the text has a “Table:” line that is not just the caption of a ruled table or a numbered list."""
    found = _PAD_TABLE.search(text)
    return found is not None and not re.match(r"[|+]|[0-9][-–0-9]*[.)\t,;]|1(-[0-9]+)? |[0-9]?d[0-9]+[\t,;|]", found[1])


def hex_describe_tables(text: str) -> list[ParsedTable]:
    sections = [_Section("", 1)]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        check_length(line, number)
        if line.startswith(";"):
            sections.append(_Section(line[1:].strip(), number))
        elif line and not line.startswith("#"):
            section, (weight, comma, words) = sections[-1], line.partition(",")
            if len(sections) == 1:
                section.warnings.append(f"Line {number:,} was left out, as it is in no table: {quoted(line)}.")
            elif not comma or not re.fullmatch(r"[0-9]{1,9} ?", weight):
                section.warnings.append(f"Line {number:,} was left out, as it has no weight: {quoted(line)}.")
            elif int(weight):
                if _HEX_SCRIPT.search(words):
                    section.not_run(number, words)
                section.add(ParsedRow(number, words.strip(), weight=int(weight)))
    return _tables(sections)


def inspiration_pad_tables(text: str) -> list[ParsedTable]:
    sections = [_Section("", 1)]
    held, began = "", 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not held and (not line or line.startswith(("#", ";", "//"))):
            continue
        held, began = held + line, began or number
        check_length(held, number)
        if held.endswith("&"):  # carried on to the next line
            held = held[:-1]
            continue
        _pad_line(sections, began, held)
        held, began = "", 0
    if held:
        _pad_line(sections, began, held)
    return _tables(sections)


def _pad_line(sections: list[_Section], number: int, line: str) -> None:
    section = sections[-1]
    if command := _COMMAND.match(line):
        word, value = command[1].lower(), command[2].strip()
        if word in ("table", "endtable"):
            sections.append(_Section(value if word == "table" else "", number))
        elif word == "type":
            section.lookup = value.lower() == "lookup"
            if value.lower() == "dictionary":
                section.warnings.append("It is a dictionary, which is looked up by a word. Here its rows are rolled.")
        elif word == "roll" and is_dice(value.strip("{}")):
            section.roll = canonical(value.strip("{}"))
        elif word == "default":
            section.default = _pad_words(section, number, value)
        elif word not in ("header", "footer", "maxreps", "formatting", "title"):
            section.not_run(number, line)
        return
    roll, colon, words = line.partition(":")
    keys = keys_in(roll.strip()) if colon else ()
    if not section.name:
        section.warnings.append(f"Line {number:,} was left out, as it is in no table: {quoted(line)}.")
    elif not keys:
        if section.lookup:
            section.warnings.append(f"Line {number:,} was left out, as it has no roll: {quoted(line)}.")
        else:
            section.add(ParsedRow(number, _pad_words(section, number, line)))
    elif section.lookup or keys[0].low > 0:
        section.lookup |= keys[0].low < keys[0].high and not section.entries
        for key in keys:
            weight = key.low if key.low == key.high else key.high - key.low + 1
            section.add(ParsedRow(number, _pad_words(section, number, words), key, weight))


def _pad_words(section: _Section, number: int, text: str) -> str:
    """Rewrites Inspiration Pad's dice and references in our notation, and warns of any scripting."""

    def call(found: re.Match[str]) -> str:
        times = int(found[1] or 1)
        return " ".join([f"[{found[2].strip()}]"] * times) if times <= _MAX_REPEATS else found[0]

    words = re.sub(r"\{!?([^{}]{1,60})\}", lambda found: f"[{found[1]}]" if is_dice(found[1]) else found[0], text)
    words = re.sub(r"\[@(?:([0-9]{1,3}) )?([^\[\]{}=>]{1,120})\]", call, words).replace("[|", "[")
    if _PAD_SCRIPT.search(words):
        section.not_run(number, text)
    words = re.sub(r"\[[@!](?:([0-9]{1,3}) )?([^\W\d][^\[\]{}=>]{0,120}?) *(?:>>[^\[\]]*)?\]", call, words)
    for escape, meaning in (("\\n", "\n"), ("\\t", " "), ("\\_", " "), ("\\z", ""), ("\\a", "a")):
        words = words.replace(escape, meaning)
    return from_html(words)


def _tables(sections: list[_Section]) -> list[ParsedTable]:
    tables: list[ParsedTable] = []
    stray: list[str] = []
    lines: dict[str, int] = {}
    for section in sections:
        if not section.entries:
            stray += section.warnings
            stray += [f"The table “{section.name}”, on line {section.line:,}, has no rows."] if section.name else []
            continue
        if section.lookup:
            found = by_key(section.entries, TableContext(), exact=section.roll)
            if section.default:
                _fill_gaps(found, section.default)
        else:
            found = by_weight(section.entries, TableContext())
            found.weighted = True
        if (first := lines.setdefault(section.name, section.line)) != section.line:
            found.warnings.append(f"The table on line {first:,} has the same name, and is the one that others roll on.")
        found.name = found.alias = section.name
        found.warnings[:0] = [*stray, *section.warnings]
        tables.append(found)
        stray = []
    if tables:
        tables[-1].warnings += stray
    return tables


def _fill_gaps(found: ParsedTable, text: str) -> None:
    """Adds a row with this text for every roll that has none."""
    least, most = extremes(found.dice)
    for row in sorted(found.rows, key=lambda row: row.low):
        if row.low > least:
            found.rows.append(Row(low=least, high=row.low - 1, text=text))
        least = max(least, row.high + 1)
    if least <= most:
        found.rows.append(Row(low=least, high=most, text=text))
    found.rows.sort(key=lambda row: row.low)
    check_rows(len(found.rows), found.line)
