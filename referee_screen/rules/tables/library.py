"""The campaign's library of random tables: adding, importing, editing and deleting them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from pydantic import BaseModel, Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import KINDS, Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.invariants import faults, map_faults
from referee_screen.model.record import Record
from referee_screen.model.table import Deck, Row, Table
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.one_by_one import one_by_one
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import outcome_names
from referee_screen.rules.tables.outcome_names import Nameable
from referee_screen.rules.tables.table_faults import references
from referee_screen.rules.tables.table_rolls import INSERT, TableIndex, free_id, slug, table_named

# The fields in which records other than the ruleset name a table.
_TABLE_FIELDS = ("encounters", "local_effects", "table", "taint")


class AddTables(Action):
    """Adds new or imported tables. Each gets an id and a name that are free, and references among them follow."""

    tables: tuple[Table, ...] = Field(min_length=1)


class PutTable(Action):
    table: Table


class DuplicateTable(Action):
    table: str


class DeleteTable(Action):
    table: str


class ResetTable(Action):
    """Lets a table's once-only rows come up again."""

    table: str


@rule("add-tables")
def add_tables(draft: Draft, action: AddTables, dice: Dice) -> None:
    added = add(draft, action.tables)
    draft.name_act(f"add the table {added[0].name}" if len(added) == 1 else f"import {counted(len(added), 'table')}")


def add(draft: Draft, tables: Sequence[Table]) -> list[Table]:
    there = list(draft.keyed(Table).values())
    # Names count as ids and ids as names, so that nothing new can capture a reference to something old.
    old = {word for table in there for word in (table.id, slug(table.id), slug(table.name))}
    ids, names, added = set(old), set(old), []
    for table in tables:
        numbered = (f"{table.name[:110]} {number}" if number > 1 else table.name for number in count(1))
        name = next(name for name in numbered if slug(name) not in names or not slug(name))
        names.add(slug(name))
        ids.add(table_id := free_id(table.id, ids))
        added.append(table.replace(id=table_id, name=name, own=True))
    becomes = {before.id: after for before, after in zip(tables, added, strict=True)}
    incoming, index = TableIndex(tables), TableIndex([*there, *added])

    def redirect(reference: str) -> str:
        meant = incoming.find(reference)
        if meant is None or index.find(reference) is becomes[meant.id]:
            return reference
        return _reference_to(becomes[meant.id], index)

    def new_id(reference: str) -> str:
        return becomes[meant.id].id if (meant := incoming.find(reference)) else reference

    def id_if_there(reference: str) -> str:
        return target.id if (target := becomes.get(reference) or index.find(reference)) else ""

    def linked(row: Row) -> Row:
        return outcome_names.with_names(row, Nameable.TABLE, new_id).with_own_tables(id_if_there)

    return [draft.put(_redirected(table.replace(rows=tuple(map(linked, table.rows))), redirect)) for table in added]


def _reference_to(table: Table, index: TableIndex) -> str:
    return table.name if INSERT.fullmatch(f"[{table.name}]") and index.find(table.name) is table else table.id


def _redirected(table: Table, redirect: Callable[[str], str]) -> Table:
    def words(text: str) -> str:
        return INSERT.sub(lambda found: f"[{redirect(found[1])}]", text)

    rows = (row.replace(name=words(row.name), text=words(row.text)) if "[" in row.words else row for row in table.rows)
    return table.replace(rows=tuple(rows))


@rule("put-table")
def put_table(draft: Draft, action: PutTable, dice: Dice) -> None:
    table, was = action.table, draft.one(Table, action.table.id)
    for row in table.rows:
        if row.low > row.high:
            raise Refusal(f"A row cannot run from {row.low} down to {row.high}.")
        for own in row.own_tables:
            table_named(draft, own)
    before = TableIndex(draft.keyed(Table).values())
    draft.put(table)
    draft.name_act(f"edit the table {table.name}")
    if table.name == was.name:
        return
    if slug(table.name) != slug(was.name) and before.find(table.name) not in (None, was):
        raise Refusal(f"There is already a table called “{table.name}”.")
    after = TableIndex(draft.keyed(Table).values())

    def redirect(reference: str) -> str:
        broken = before.find(reference) is was and (after.find(reference) is not table or reference == was.name)
        return _reference_to(table, after) if broken else reference

    for other in after.by_id.values():
        if any(before.find(name) is was for _, name in references(other)):
            draft.put(_redirected(other, redirect))
    outcome_names.follow_rename(draft, Nameable.TABLE, lambda name: name != was.id and before.find(name) is was, was.id)


@rule("duplicate-table")
def duplicate_table(draft: Draft, action: DuplicateTable, dice: Dice) -> None:
    table = table_named(draft, action.table)
    name = f"{table.name[:110]} (copy)"
    add(draft, [_unused(table).replace(id=free_id(name, {table.id}), name=name)])
    draft.name_act(f"duplicate the table {table.name}")


@rule("delete-table")
def delete_table(draft: Draft, action: DeleteTable, dice: Dice) -> None:
    table = table_named(draft, action.table)
    if where := uses(draft, table.id):
        raise Refusal(f"“{table.name}” cannot be deleted, as it is used by {listed(where)}.")
    already = {*faults(draft), *map_faults(draft)}
    draft.remove(table)
    for fault in (*faults(draft), *map_faults(draft)):
        if fault not in already:
            raise Refusal(f"“{table.name}” cannot be deleted, as play would stop: {fault}.")
    draft.name_act(f"delete the table {table.name}")


@rule("reset-table")
def reset_table(draft: Draft, action: ResetTable, dice: Dice) -> None:
    table = draft.put(_unused(table_named(draft, action.table)))
    draft.name_act(f"reset the table {table.name}")


def _unused(table: Table) -> Table:
    return table.replace(rows=tuple(row.replace(used=False) if row.used else row for row in table.rows))


def uses(campaign: Campaign, table_id: str) -> list[str]:
    """Everything that uses this table, in a referee's words."""
    return list(dict.fromkeys(filter(None, finding_uses(campaign, table_id))))


def finding_uses(campaign: Campaign, table_id: str) -> Iterator[str]:
    """The same as `uses`, but with repeats, and with a blank wherever the caller can pause."""
    if table_id in campaign.rules.table_ids(even_if_off=True):
        sections = [name.replace("_", " ") for name, part in campaign.rules if table_id in _leaves(part)]
        yield from [f"the {section} rules" for section in sections] or ["the rules"]
    hexes = defaultdict(list)
    for kind in KINDS.values():
        if kind is Deck or kind.model_fields.keys().isdisjoint(_TABLE_FIELDS):  # a deck only counts
            continue
        for record in one_by_one(campaign, kind):
            names_it = table_id in map(vars(record).get, _TABLE_FIELDS)
            if names_it and isinstance(record, Hex):
                hexes[record.level].append(record.place.label)
            yield _called(record) if names_it and kind is not Hex else ""
    for level, labels in sorted(hexes.items()):
        yield f"{f'hex {labels[0]}' if len(labels) == 1 else f'{len(labels):,} hexes'} of level {level}"
    index = TableIndex(campaign.keyed(Table).values())
    for other in index.by_id.values():
        named = {name for _, name in references(other)} | {own for row in other.rows for own in row.own_tables}
        names_it = any((found := index.find(name)) and found.id == table_id for name in named)
        yield f"the table “{other.name}”" if names_it and other.id != table_id else ""
    itself = index.by_id.get(table_id)
    yield from outcome_names.finding_choices(
        campaign, Nameable.TABLE, lambda name: itself and index.find(name) is itself, but=itself
    )


def _called(record: Record) -> str:
    if isinstance(record, Level):
        return f"level {record.number}"
    name = getattr(record, "name", "")
    return f"the {record.kind} “{name}”" if name else f"the {record.kind}"


def _leaves(value: object) -> Iterator[object]:
    """Every plain value inside nested models, mappings and tuples."""
    if isinstance(value, BaseModel):
        value = vars(value)
    if isinstance(value, Mapping):
        value = tuple(value.values())
    if isinstance(value, tuple):
        for part in value:
            yield from _leaves(part)
    else:
        yield value
