"""Reads and writes a ruleset (house rules) as one TOML file, with the referee's own tables that it uses."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import tomli_w
from pydantic import BaseModel

from referee_screen.common.errors import Problem
from referee_screen.content.blank import without_our_words
from referee_screen.content.our_money import our_sentences, tables_in
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.content.toml_file import parsed, text_from, validated
from referee_screen.model.campaign import Campaign
from referee_screen.model.options import NamesATable
from referee_screen.model.ruleset import CombatDepth, Ruleset
from referee_screen.model.ruleset.money import OUR_MONEY
from referee_screen.model.ruleset.ruleset import SWITCHED_SECTIONS
from referee_screen.model.table import Row, Table
from referee_screen.model.validation import place_in_file
from referee_screen.rules.packs.unplayed import with_rows_unused
from referee_screen.rules.referee.coin_change import OurSentences
from referee_screen.rules.tables.outcome_names import Nameable, names_in, with_names
from referee_screen.rules.tables.table_faults import references
from referee_screen.rules.tables.table_rolls import INSERT, TableIndex, slug
from referee_screen.storage.atomic_write import reason, whole_file

MAX_BYTES = 20_000_000
TABLES = "table"
_HEADER_COMMENT = "# A ruleset for Referee Screen. An option that is left out is as in {}.\n"


class RulesFile(NamedTuple):
    rules: Ruleset
    tables: tuple[Table, ...]
    left_out: int  # how many options it does not give


def write(path: Path, campaign: Campaign, *, replace: bool = False) -> int:
    """Writes the campaign's ruleset, and returns the number of tables that were written with it."""
    shipped, index = (
        {table.id: table for table in tables_in(campaign.rules)},
        TableIndex(campaign.keyed(Table).values()),
    )
    own = [
        with_rows_unused(table)
        for table in _tables_used_by(campaign.rules, index, even_if_off=True)
        if with_rows_unused(table) != shipped.get(table.id)
    ]
    with whole_file(path, replace=replace) as scratch:
        scratch.write_text(as_text(campaign.rules, own), "utf-8")
    return len(own)


def as_text(rules: Ruleset, tables: Sequence[Table] = ()) -> str:
    data = rules.stored_fields()
    if tables:
        data[TABLES] = [table.stored_fields(exclude_defaults=True) for table in tables]
    return _HEADER_COMMENT.format(shipped_ruleset().name) + "\n".join(_with_titles(tomli_w.dumps(data, indent=2)))


def _with_titles(toml: str) -> Iterator[str]:
    """The lines of the TOML, with each option's title from the rules editor as a comment above it."""
    sections: dict[str, Any] = {f"[{name}]": info.annotation for name, info in Ruleset.model_fields.items()}
    section = None
    for line in toml.split("\n"):
        if line.startswith("["):
            section = sections.get(line)
        elif section and (info := section.model_fields.get(line.partition(" = ")[0])):
            yield f"# {info.title}. {info.description or ''}".rstrip()
        yield line


def _tables_used_by(rules: Ruleset, index: TableIndex, *, even_if_off: bool = False) -> list[Table]:
    """The tables that the rules name, and those that these name in turn."""
    found: dict[str, Table] = {}
    wanted = sorted({*rules.table_ids(even_if_off=even_if_off), *names_in(rules, Nameable.TABLE)})
    for name in wanted:
        if name and (table := index.find(name)) and table.id not in found:
            found[table.id] = table
            wanted += [*(name for _, name in references(table)), *(own for row in table.rows for own in row.own_tables)]
            wanted += names_in(table, Nameable.TABLE)
    return list(found.values())


def read(path: Path, current: Ruleset | None = None) -> RulesFile:
    """Reads and validates a ruleset file. An option that it leaves out is taken from the default ruleset.

    A section with a switch, if the file has nothing of it, stays as it is in the `current` rules. So a file that is
    older than the section does not switch it on. Nor does a file that is silent on attacks begin to roll them.
    """
    return from_text(_text_of(path), path.name, current)


def from_text(text: str, file: str, current: Ruleset | None = None) -> RulesFile:
    """The same as `read`, for the text of a file of this name."""
    data = parsed(text, file, "ruleset")
    if "name" not in data:
        raise Problem(f'{file} is not a ruleset: it must begin with a line such as name = "House rules".')
    listed, usual, left_out = data.pop(TABLES, []), shipped_ruleset().model_dump(mode="json"), 0
    kept = {name: getattr(current, name).stored_fields() for name in SWITCHED_SECTIONS if current and name not in data}
    data |= kept
    if current and current.combat.depth is CombatDepth.HIT_POINTS:  # as it was in the first release's default ruleset
        usual["combat"]["depth"] = current.combat.depth.value
    for name, section in usual.items():
        if isinstance(section, dict) and isinstance(given := data.get(name, {}), dict):
            left_out += len(section.keys() - given.keys())
            data[name] = section | given
    rules = validated(Ruleset, data, file, usual)
    try:
        money = rules.money.settled()
    except Problem as problem:
        raise Problem(f"{file} cannot be used, at “money”. {problem}") from None
    if not money.reads_like(OUR_MONEY):  # the options that it leaves out speak of our coin
        rules = OurSentences(our_sentences()).relabelled(rules, OUR_MONEY, money)
    rules = rules.replace(money=money)
    if not isinstance(listed, list):
        raise Problem(f"{file} cannot be used, at “{TABLES}”. Each table must begin with [[{TABLES}]].")
    tables = tuple(validated(Table, one, file, {}, TABLES, number) for number, one in enumerate(listed))
    seen: set[str] = set()
    for table in tables:
        if table.id in seen:
            raise Problem(f"{file} has two tables with the id “{table.id}”.")
        seen.add(table.id)
        if row := next((row for row in table.rows if row.low > row.high), None):
            raise Problem(f"In {file}, a row of “{table.name}” runs from {row.low} down to {row.high}.")
    return RulesFile(rules, tables, left_out)


def _text_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise Problem(f"{path} is not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {reason(error)}.") from None
    if len(data) > MAX_BYTES:
        raise Problem(f"{path.name} is over {MAX_BYTES // 1_000_000} MB, which is too large for a ruleset.")
    return text_from(data, path.name)


def fitted(rules: Ruleset, tables: Iterable[Table], campaign: Campaign) -> tuple[Ruleset, tuple[Table, ...]]:
    """Prepares a ruleset for this campaign: returns the rules, and the tables that must be added for them.

    A table that clashes with one of the referee's gets a number after its id and name, and references follow it.
    """
    shipped = {table.id: table for table in tables_in(campaign.rules)}
    there, given = campaign.keyed(Table), list(tables)
    unwritten: set[str] = set()
    if campaign.setup.blank:  # it goes without the built-in tables
        rules, unwritten, shipped = without_our_words(rules), {*shipped, *campaign.tables_named(even_if_off=True)}, {}
    index = TableIndex(
        {**shipped, **{table.id: table for table in there.values()}, **{t.id: t for t in given}}.values()
    )
    for key, table_id in _table_fields(Ruleset, rules.model_dump(mode="json")):
        if table_id and table_id not in index.by_id and table_id not in unwritten:
            where = place_in_file(key)
            raise Problem(f"At “{where}”, those rules use the table “{table_id}”, which is not with them or here.")
    for table in given:
        if lost := next((one for row in table.rows for one in row.own_tables if one not in index.by_id), None):
            raise Problem(f"The table “{table.name}” uses the table “{lost}”, which is not with it or here.")
    names, among = {slug(table.name) for table in there.values()}, TableIndex(given)

    def clashes(table: Table) -> bool:
        old = there.get(table.id)
        return with_rows_unused(old) not in (table, shipped.get(table.id)) if old else slug(table.name) in names

    for number in count(2):
        # One that moves changes those that roll on it, which may then have to move too.
        moved: dict[str, str] = {}
        while True:
            placed = {table.id: _with_new_ids(table, moved, number, among) for table in given}
            clashing = {old for old, table in placed.items() if clashes(table)}
            if clashing <= moved.keys():
                break
            moved |= {old: f"{old[:110]}-{number}" for old in clashing}
        if not clashing and len({table.id for table in placed.values()}) == len(placed):
            break
        if number > 100:
            raise Problem("The tables of those rules cannot be told apart from this campaign’s. Rename them.")
    data = rules.model_dump(mode="json")
    for key, table_id in list(_table_fields(Ruleset, data)):
        holder = data
        for step in key[:-1]:
            holder = holder[step]
        holder[key[-1]] = moved.get(table_id, table_id)
    deleted = [table for table in _tables_used_by(rules, index) if table.id not in there and table.id not in placed]
    new = [table for table in placed.values() if table.id not in there or with_rows_unused(there[table.id]) != table]
    rules = with_names(Ruleset.model_validate(data), Nameable.TABLE, lambda name: moved.get(name, name))
    return rules, (*new, *deleted)


def _with_new_ids(table: Table, moved: Mapping[str, str], number: int, among: TableIndex) -> Table:
    """The table with its own id, and its references to other tables, changed as `moved` says."""

    def redirected(found: re.Match[str]) -> str:
        meant = among.find(found[1])
        return f"[{moved[meant.id]}]" if meant and meant.id in moved else found[0]

    def linked(row: Row) -> Row:
        name, text = (INSERT.sub(redirected, words) for words in (row.name, row.text))
        row = with_names(row, Nameable.TABLE, lambda table_id: moved.get(table_id, table_id))
        return row.replace(name=name, text=text).with_own_tables(lambda table_id: moved.get(table_id, table_id))

    if table.id in moved:
        table = table.replace(id=moved[table.id], name=f"{table.name[:110]} {number}", own=True)
    return table.replace(rows=tuple(map(linked, table.rows))) if moved else table


def _table_fields(hint: Any, data: Any, *key: Any) -> Iterator[tuple[tuple[Any, ...], str]]:
    """Each place in this JSON that its type marks as naming a table."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        yield from [(key, data)] if NamesATable in args else _table_fields(args[0], data, *key)
    elif origin is tuple:
        for number, one in enumerate(data):
            yield from _table_fields(args[0], one, *key, number)
    elif origin is Mapping:
        for name, one in data.items():
            yield from _table_fields(args[1], one, *key, name)
    elif isinstance(hint, type) and issubclass(hint, BaseModel):
        for name, info in hint.model_fields.items():
            yield from _table_fields(info.rebuild_annotation(), data[name], *key, name)
