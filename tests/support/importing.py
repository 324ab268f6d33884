from textwrap import dedent

from referee_screen.importers.creatures.read import read_creatures
from referee_screen.importers.parsing.source import from_bytes
from referee_screen.importers.tables.read import read_tables
from referee_screen.model.encounters.creature import Stat
from referee_screen.rules.tables.table_faults import span


def read(content, name="t.txt", **options):
    data = dedent(content).encode() if isinstance(content, str) else content
    return read_tables(from_bytes(data, name), **options)


def brief(offer):
    rows = " / ".join(f"{span(row.low, row.high)} {row.words}" for row in offer.table.rows)
    return f"{offer.table.name}, {offer.table.dice}: {rows}"


def creatures_in(content, name="t.txt", **options):
    data = dedent(content).encode() if isinstance(content, str) else content
    return read_creatures(from_bytes(data, name), **options)


def creature_lines(content, name="t.txt", **options):
    """For each creature: its hit points, rising armour class, damage, number and morale, with ? for a blank."""
    stats = (Stat.HIT_POINTS, Stat.ARMOUR_CLASS, Stat.DAMAGE, Stat.NUMBER, Stat.MORALE)
    creatures = (one.creature for one in creatures_in(content, name, **options))
    return [
        f"{one.name}: {' '.join('?' if s in one.blank else str(getattr(one, s)) for s in stats)}" for one in creatures
    ]
