"""Reads the chat commands that Roll20's TableExport script writes: `!import-table` and `!import-table-item`."""

import html
import re

from referee_screen.importers.parsing.parsed_table import ParsedRow, ParsedTable, weight_in
from referee_screen.importers.parsing.source import check_length, clean
from referee_screen.importers.tables.rich_text import plain_words
from referee_screen.importers.tables.sections import GeneratorList, section_tables

_COMMAND = re.compile(r"^[ \t]*+!import-table(-item)?(?=[ \t]+--)", re.IGNORECASE | re.MULTILINE)
_BETWEEN = re.compile(r"(?<!\s)\s++--|(?<=[^\d-])--(?=[0-9]++\s++--)")  # a typist may leave no space before a weight


def is_roll20(text: str) -> bool:
    return bool(_COMMAND.search(text))


def roll20_tables(text: str) -> list[ParsedTable]:
    section = GeneratorList("", 1)
    sections = {"": section}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        check_length(line, number)
        if not (command := _COMMAND.match(line)):
            if line and not line.startswith(("//", "#", "```")):
                section.left_out(number, "it is not one of Roll20’s commands for a table", line)
            continue
        name, *parts = _BETWEEN.split(line)[1:]
        name = _unescaped(name)
        section = sections.setdefault(name.casefold(), GeneratorList(name, number))
        if command[1]:
            _add_item(section, number, line, parts)
    return section_tables(list(sections.values()))


def _add_item(section: GeneratorList, number: int, line: str, parts: list[str]) -> None:
    """Adds an item from its words, weight and picture. Words typed by hand may have “--” in them too."""
    if len(parts) > 1 and (not parts[-1] or parts[-1].lower().startswith("http")):
        parts = parts[:-1]
    weight = weight_in(parts[-1].strip() or "1") if len(parts) > 1 else None
    words = plain_words(_unescaped(" --".join(parts if weight is None else parts[:-1])))
    if not words or weight == 0:
        section.left_out(number, "its weight is 0" if words else "it has no words", words or line)
        return
    if weight is None and len(parts) > 1:
        section.warnings.append(f"Line {number:,} has no weight that can be read, so it was given 1.")
    section.add(ParsedRow(number, words, weight=weight or 1))


def _unescaped(text: str) -> str:
    """Undoes the script's escapes, such as <%%91%%> for “[”, which keep the chat from acting on the text."""
    text = re.sub(r"<%%([0-9]{1,6})%%>", lambda found: html.unescape(f"&#{found[1]};"), text)
    return clean(text.replace("[TABLEEXPORT:ESCAPE]", "--")).strip()
