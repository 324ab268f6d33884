"""The content that came with people and regions, fitted to a campaign from before them."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from referee_screen.content import ruleset_file
from referee_screen.content.our_money import content_in, tables_in
from referee_screen.dice.notation import die_of
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Row, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import HUES, Faction, Region
from referee_screen.rules.tables import bestiary, row_edits

_NEW_FACTION_FIELDS = ("wants", "clue", "members", "level", "price", "assets", "rival")
_NEW_ROW_FIELDS = ("goes_with", "climate", "once")  # which older rows have been given


class Additions(NamedTuple):
    """What is to be put in the campaign. The factions include those of its own that gain fields."""

    tables: tuple[Table, ...] = ()
    creatures: tuple[Creature, ...] = ()
    factions: tuple[Faction, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    table_ids: Mapping[str, str] = {}  # what each new table's id is here


def additions_for(campaign: Campaign, rules: Ruleset, before: Mapping[str, Any]) -> tuple[Ruleset, Additions]:
    """What the campaign lacks because it is new, and the rules fitted to that. `before` is what is not new."""
    built_in = {table.id for table in campaign.keyed(Table).values() if not table.own}
    new = [table for table in tables_in(rules) if table.id not in before["tables"] and table.id not in built_in]
    # One whose id or name the referee has used gets a number after it.
    rules, tables = ruleset_file.fitted(rules, new, campaign)
    table_ids = {shipped.id: table.id for shipped, table in zip(new, tables, strict=False)}
    creatures = [
        one
        for one in content_in(rules)
        if isinstance(one, Creature) and one.name not in before["creatures"]
        if bestiary.creature_named(campaign, one.name) is None
    ]
    factions = _factions(campaign, before["factions"], table_ids, [*bestiary.creatures(campaign), *creatures])
    had = {*before["artifacts"], *(one.name for one in campaign.all(Artifact))}
    artifacts = [one for one in content_in(rules) if isinstance(one, Artifact) and one.name not in had]
    return rules, Additions(tables, tuple(creatures), factions, tuple(artifacts), table_ids)


def with_new_rows(table: Table, shipped: Table, rows_before: int, table_ids: Mapping[str, str]) -> Table:
    """A built-in table with the rows that have been added to it, unless the referee has given it other dice."""
    today = {(row.name, row.text): row for row in shipped.rows}

    def with_new_fields(row: Row) -> Row:
        new = today.get((row.name, row.text), row)
        return row.replace(**{name: getattr(row, name) or getattr(new, name) for name in _NEW_ROW_FIELDS})

    has = {row.name or row.text for row in table.rows}
    new = [row for row in shipped.rows[rows_before:] if (row.name or row.text) not in has]
    new = [row.with_own_tables(lambda one: table_ids.get(one, one)) for row in new]
    rows = [*map(with_new_fields, table.rows), *(new if row_edits.fills_one_die(table) else ())]
    if len(rows) == len(table.rows):
        return table.replace(rows=rows)
    table = row_edits.reweighed(table, rows, row_edits.weights_of(rows))
    return table.replace(dice=die_of(table.rows[-1].high))


def _copy_of(campaign: Campaign, shipped: Faction) -> Faction | None:
    """The campaign's copy of a built-in faction. One that has been renamed is told by what is said about it."""
    factions = campaign.all(Faction)
    named = [one for one in factions if one.name.casefold() == shipped.name.casefold()]
    return next(iter(named or [one for one in factions if one.about == shipped.about]), None)


def _factions(
    campaign: Campaign, not_new: list[str], table_ids: Mapping[str, str], creatures: list[Creature]
) -> tuple[Faction, ...]:
    ids, hues = count(campaign.one(Counters).last_id + 1), [one.hue for one in campaign.all(Faction)]
    hues += [one.hue for one in campaign.all(Region)]
    ours: dict[int | None, Faction] = {}  # by the built-in faction's number
    built_in = [one for one in content_in(campaign.rules) if isinstance(one, Faction)]
    for shipped in built_in:
        if old := _copy_of(campaign, shipped):
            ours[shipped.id] = old
        elif shipped.name not in not_new:
            hues.append(min((shipped.hue, *range(HUES)), key=hues.count))
            encounters = table_ids.get(shipped.encounters, shipped.encounters)
            ours[shipped.id] = shipped.replace(id=next(ids), hue=hues[-1], encounters=encounters, rival=None)

    def filled_in(faction: Faction, shipped: Faction) -> Faction:
        rival, members = (
            ours.get(shipped.rival),
            [one for one in shipped.members if bestiary.named_among(creatures, one)],
        )
        shipped = shipped.replace(rival=rival.id if rival else None, members=members)
        unset = [name for name in _NEW_FACTION_FIELDS if getattr(faction, name) == Faction.model_fields[name].default]
        return faction.replace(**{name: getattr(shipped, name) for name in unset})

    return tuple(filled_in(ours[one.id], one) for one in built_in if one.id in ours)
