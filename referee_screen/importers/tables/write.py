"""Exports tables as Markdown and CSV, in a form that the importers read back exactly, but for choices."""

import re
from collections.abc import Sequence

from referee_screen.importers.parsing.markup import escaped
from referee_screen.importers.parsing.spreadsheets import csv_of
from referee_screen.importers.tables import columns
from referee_screen.model.table import Setting, Table
from referee_screen.rules.tables.table_faults import span
from referee_screen.rules.tables.table_rolls import INSERT, slug


def _grid(table: Table, together: Sequence[Table]) -> list[list[str]]:
    """A header and rows. Ids are not written, so a reference to another exported table goes by its name."""
    names = {
        other.id: other.name
        for other in together
        if slug(other.name) != other.id and INSERT.fullmatch(f"[{other.name}]")
    }

    def words(text: str) -> str:
        return INSERT.sub(lambda found: f"[{names.get(found[1], found[1])}]", text)

    rows, result = table.rows, columns.PAIRED if table.paired else columns.RESULT
    cells = {
        # With a real dash and a real minus, a spreadsheet sees neither a date nor a formula.
        columns.EXACT + table.dice: [span(row.low, row.high).replace("-", "−") for row in rows],
        columns.NAME: [words(row.name) for row in rows],
        result: [words(row.text) for row in rows],
        columns.ONCE: ["yes" if row.once else "" for row in rows],
        columns.ART: [row.art for row in rows],
        columns.LOCAL_EFFECTS: [row.local_effects for row in rows],
        columns.ENCOUNTERS: [row.encounters for row in rows],
        columns.GOES_WITH: ["; ".join(row.goes_with) for row in rows],
        columns.STRUCTURES: ["; ".join(row.structures) for row in rows],
    }
    kept = [[heading, *column] for heading, column in cells.items() if any(column) or heading == result]
    return [list(line) for line in zip(*kept, strict=True)]


def loses_something(tables: Sequence[Table]) -> bool:
    """True if a row has more to it than Markdown or CSV can hold."""
    rows = (row for table in tables for row in table.rows)
    return any(
        row.choices or row.tell or row.treasure or row.climate or row.suits is not Setting.ANYWHERE for row in rows
    )


def has_plots(tables: Sequence[Table]) -> bool:
    """True if a row makes a lead, a goal, a secret or a story, which Markdown and CSV cannot hold either."""
    return any(row.lead or row.goal or row.secret or row.story for table in tables for row in table.rows)


def as_markdown(tables: Sequence[Table]) -> str:
    parts = []
    for table in tables:
        header, *rows = (f"| {' | '.join(map(escaped, line))} |" for line in _grid(table, tables))
        parts.append(f"## {escaped(table.name)}".replace("{", "\\{"))
        if table.notes:
            # An entity for the first letter keeps the notes from being taken for a list or a title.
            plain = re.match(
                r"(?!table|roll|d[0-9%])[^\W\d_]", table.notes, re.IGNORECASE
            ) and not table.notes.endswith((")", ":"))
            parts.append(
                escaped(table.notes)
                if plain
                else f"&#{ord(table.notes[0])};{escaped(table.notes[1:])}".replace(")", "\\)")
            )
        parts.append("\n".join([header, "|" + " --- |" * (header.count(" | ") + 1), *rows]))
    return "\n\n".join(parts) + "\n"


def as_csv(tables: Sequence[Table]) -> str:
    rows: list[Sequence[str]] = []
    for table in tables:
        if rows:
            rows.append([])
        rows.append(["Table", table.name])
        if table.notes:
            rows.append(["Notes", table.notes])
        rows += _grid(table, tables)
    return csv_of(rows)
