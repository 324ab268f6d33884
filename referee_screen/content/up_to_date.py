"""Works out what "Bring up to date" changes in a campaign's rules and content. What the referee changed is left."""

import json
import tomllib
import zlib
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, TypeVar

from referee_screen.common.resources import resource
from referee_screen.content import additions
from referee_screen.content.our_money import content_in, tables_in
from referee_screen.content.shipped import shipped_content, shipped_ruleset
from referee_screen.model.campaign import EDITION, Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.party import Careers
from referee_screen.model.record import Frozen
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import OUR_MONEY
from referee_screen.model.ruleset.ruleset import SWITCHED_SECTIONS
from referee_screen.model.table import Row, Table
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.rules.up_to_date import BringUpToDate

F = TypeVar("F", bound=Frozen)

_REWRITTEN = ("name", "text", "choices", "treasure")  # the fields of a row that have been changed since it had buttons


def bringing_up_to_date(campaign: Campaign) -> BringUpToDate:
    rules, added = _newer_rules(campaign.rules), additions.Additions()
    tables = {table.id: table for table in _newer_tables(campaign)}
    if campaign.setup.edition < EDITION:
        rules, added = additions.additions_for(campaign, rules, _before_people())
        for shipped in tables_in(campaign.rules):
            old = tables.get(shipped.id) or campaign.get(Table, shipped.id)
            if old and not old.own and (rows_before := _before_people()["tables"].get(old.id)):
                new = additions.with_new_rows(old, shipped, rows_before, added.table_ids)
                tables |= {new.id: new} if new != old else {}
    return BringUpToDate(
        rules=rules,
        tables=(*tables.values(), *added.tables),
        creatures=(*_newer_creatures(campaign), *added.creatures),
        factions=added.factions,
        artifacts=added.artifacts,
        career_gear=next(one.gear for one in shipped_content() if isinstance(one, Careers)),
    )


@cache
def _first_release() -> dict[str, Any]:
    return tomllib.loads(resource("first-release.toml").read_text("utf-8"))


@cache
def _before_people() -> dict[str, Any]:
    return tomllib.loads(resource("before-people.toml").read_text("utf-8"))


def fingerprint(row: Row) -> str:
    return f"{zlib.crc32(f'{row.name}|{row.text}'.encode()):08x}"


def whole_fingerprint(row: Row) -> str:
    """Tells a row by its words and its buttons together."""
    fields = {name: value for name, value in row.stored_fields(exclude_defaults=True).items() if name in _REWRITTEN}
    return f"{zlib.crc32(json.dumps(fields, sort_keys=True).encode()):08x}"


def _with_new_fields(old: F, shipped: F, fields_then: list[str]) -> F:
    """The thing, with the shipped value of each field that the first release lacked and that has not been set since."""
    newer = {name: info for name, info in type(old).model_fields.items() if name not in fields_then}
    return old.replace(
        **{name: getattr(shipped, name) for name, info in newer.items() if getattr(old, name) == info.default}
    )


def _newer_rules(rules: Ruleset) -> Ruleset:
    shipped, then = relabelled(shipped_ruleset(), OUR_MONEY, rules.money), _first_release()
    sections = {name: _with_new_fields(getattr(rules, name), getattr(shipped, name), []) for name in SWITCHED_SECTIONS}
    on_sale = {ware.name: ware for ware in shipped.town.wares}
    wares = [_with_new_fields(one, on_sale.pop(one.name, one), then["ware_fields"]) for one in rules.town.wares]
    wares += [ware for name, ware in on_sale.items() if name not in then["wares"]]
    is_only_now_counted = rules.resources.load == "abstract" and not rules.load.in_use
    return rules.replace(
        **sections,
        town=rules.town.replace(wares=wares[:200]),
        resources=rules.resources.replace(load="counted") if is_only_now_counted else rules.resources,
    )


def _newer_tables(campaign: Campaign) -> Iterator[Table]:
    """Each built-in table that has a row which is still as it was once shipped, with today's row in its place."""
    in_our_money = partial(relabelled, was=campaign.rules.money, now=OUR_MONEY)
    for shipped in tables_in(campaign.rules):
        table = campaign.get(Table, shipped.id)
        if table is None or table.own or table.id not in _first_release()["rows"] or table == shipped:
            continue
        # Rows have kept their places since then.
        today = dict(zip(_first_release()["rows"].get(table.id, "").split(), shipped.rows, strict=False))
        rows = tuple(_newer_row(row, today.get(fingerprint(in_our_money(row)), row)) for row in table.rows)
        if since := _before_people()["rows"].get(table.id):
            rows = tuple(_rewritten(row, shipped, since.get(whole_fingerprint(in_our_money(row)))) for row in rows)
        if rows != table.rows:
            yield table.replace(rows=rows)


def _newer_row(row: Row, shipped: Row) -> Row:
    if row.choices or row is shipped:
        return row
    return _with_new_fields(row, shipped, _first_release()["row_fields"]).replace(name=shipped.name, text=shipped.text)


def _rewritten(row: Row, shipped: Table, at: int | None) -> Row:
    return row if at is None else row.replace(**{name: getattr(shipped.rows[at], name) for name in _REWRITTEN})


def _newer_creatures(campaign: Campaign) -> Iterator[Creature]:
    for shipped in content_in(campaign.rules):
        if isinstance(shipped, Creature) and (old := campaign.get(Creature, shipped.name)) and old != shipped:
            newer = _with_new_fields(old, shipped, _first_release()["creature_fields"])
            if relabelled(old.notes, campaign.rules.money, OUR_MONEY) == _before_people()["notes"].get(old.name):
                newer = newer.replace(notes=shipped.notes)
            yield from [newer] if newer != old else []
