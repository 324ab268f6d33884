"""Works out what "Bring up to date" changes in a campaign's rules and content. What the referee changed is left."""

import tomllib
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from referee_screen.common.resources import resource
from referee_screen.content.shipped import shipped_content, shipped_ruleset, shipped_tables
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounter import Creature
from referee_screen.model.party import Careers
from referee_screen.model.record import Frozen
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.ruleset import SWITCHED_SECTIONS
from referee_screen.model.table import Row, Table
from referee_screen.rules.up_to_date import BringUpToDate

F = TypeVar("F", bound=Frozen)


def bringing_up_to_date(campaign: Campaign) -> BringUpToDate:
    return BringUpToDate(
        rules=_newer_rules(campaign.rules),
        tables=tuple(_newer_tables(campaign)),
        creatures=tuple(_newer_creatures(campaign)),
        career_gear=next(one.gear for one in shipped_content() if isinstance(one, Careers)),
    )


@cache
def _first_release() -> dict[str, Any]:
    return tomllib.loads(resource("first-release.toml").read_text("utf-8"))


def fingerprint(row: Row) -> str:
    return f"{zlib.crc32(f'{row.name}|{row.text}'.encode()):08x}"


def _with_new_fields(old: F, shipped: F, fields_then: list[str]) -> F:
    """The thing, with the shipped value of each field that the first release lacked and that has not been set since."""
    newer = {name: info for name, info in type(old).model_fields.items() if name not in fields_then}
    return old.replace(
        **{name: getattr(shipped, name) for name, info in newer.items() if getattr(old, name) == info.default}
    )


def _newer_rules(rules: Ruleset) -> Ruleset:
    shipped, then = shipped_ruleset(), _first_release()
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
    """Each built-in table that has a row which is still as it was first released, with today's row in its place."""
    for shipped in shipped_tables():
        table = campaign.get(Table, shipped.id)
        if table is None or table.own or table == shipped:
            continue
        # Rows have kept their places since then.
        today = dict(zip(_first_release()["rows"].get(table.id, "").split(), shipped.rows, strict=False))
        rows = tuple(_newer_row(row, today.get(fingerprint(row), row)) for row in table.rows)
        if rows != table.rows:
            yield table.replace(rows=rows)


def _newer_row(row: Row, shipped: Row) -> Row:
    if row.choices or row is shipped:
        return row
    return _with_new_fields(row, shipped, _first_release()["row_fields"]).replace(name=shipped.name, text=shipped.text)


def _newer_creatures(campaign: Campaign) -> Iterator[Creature]:
    for shipped in shipped_content():
        if isinstance(shipped, Creature) and (old := campaign.get(Creature, shipped.name)):
            newer = _with_new_fields(old, shipped, _first_release()["creature_fields"])
            yield from [newer] if newer != old else []
