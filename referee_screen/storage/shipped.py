"""The ruleset and tables that come with the program. A new campaign takes its own copy."""

import tomllib
from functools import cache
from typing import Any

from referee_screen.dice.notation import die_of
from referee_screen.dice.rolling import extremes
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Row, Table
from referee_screen.resources import resource


@cache
def shipped_ruleset(name: str = "megadungeon") -> Ruleset:
    return Ruleset.model_validate(tomllib.loads(resource("rulesets", f"{name}.toml").read_text("utf-8")))


@cache
def shipped_tables() -> tuple[Table, ...]:
    files = sorted(resource("tables").glob("*.toml"))
    return tuple(_table(**table) for file in files for table in tomllib.loads(file.read_text("utf-8"))["table"])


def _table(id: str, name: str, rows: list[str | dict[str, Any]], dice: str = "", paired: bool = False) -> Table:
    """Rows are numbered in order, each taking as many faces as its weight."""
    numbered, high = [], extremes(dice)[0] - 1 if dice else 0
    for row in rows:
        fields: dict[str, Any] = {"text": row} if isinstance(row, str) else dict(row)
        low, high = high + 1, high + fields.pop("weight", 1)
        numbered.append(Row(low=low, high=high, **fields))
    return Table(id=id, name=name, dice=dice or die_of(high), paired=paired, rows=tuple(numbered))
