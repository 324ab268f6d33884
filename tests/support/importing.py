from textwrap import dedent

from referee_screen.importers.parsing.source import from_bytes
from referee_screen.importers.tables.read import read_tables
from referee_screen.rules.tables.table_faults import span


def read(content, name="t.txt", **options):
    data = dedent(content).encode() if isinstance(content, str) else content
    return read_tables(from_bytes(data, name), **options)


def brief(offer):
    rows = " / ".join(f"{span(row.low, row.high)} {row.words}" for row in offer.table.rows)
    return f"{offer.table.name}, {offer.table.dice}: {rows}"
