"""Local effects: what the place itself does, from its district's table, its region's or its level's."""

from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.model.world import Level, Region
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import decks, unwritten
from referee_screen.rules.tables.table_rolls import is_unwritten, roll_on, setting_of, suits, table_named

_THE_LEVELS_ONE_IN = 2  # so that a small table's rows are spread over a longer stay


def bring_local_effect(draft: Draft, dice: Dice, heading: str) -> None:
    table = _referees_own(draft) if draft.structure and draft.structure.imported else _table_here(draft, dice)
    if table is None:
        draft.log_bookkeeping(Topic.HAZARD, f"{heading}: no local effect in here")
        return
    if is_unwritten(draft, table):
        unwritten.report(draft, table, Topic.LOCAL, f"{heading}: a local effect")
        return
    effect = roll_on(draft, dice, table, RollKind.ENCOUNTERS, setting=setting_of(draft), dealt=True)
    draft.log(Topic.LOCAL, f"{heading}: {effect.name or 'a local effect'}", effect.text, is_prose=True)
    offer_choices(draft, effect.name or "A local effect", effect.text, effect.choices)
    if draft.orders.stop_for_local:
        stop_time(draft)


def _referees_own(draft: Draft) -> str | None:
    """The referee's own table for this hex, region or level. The built-in ones do not suit an imported dungeon."""
    here = draft.here
    lands = here, draft.get(Region, here.region), draft.one(Level, here.level)
    tables = (table_named(draft, land.local_effects) for land in lands if land and land.local_effects)
    return next((one.id for one in tables if one.own and not is_unwritten(draft, one.id)), None)


def _table_here(draft: Draft, dice: Dice) -> str:
    here = draft.here
    region, level = draft.get(Region, here.region), table_named(draft, draft.one(Level, here.level).local_effects)
    for table in (table_named(draft, one) for one in (here.local_effects, region and region.local_effects) if one):
        if is_unwritten(draft, table.id):
            continue
        if table.own or not draft.rules.regions.in_use or is_unwritten(draft, level.id):
            return table.id
        if _has_a_fresh_row(draft, table, level) and not dice.unattended().one_in("whose", "", _THE_LEVELS_ONE_IN):
            return table.id
    return level.id


def _has_a_fresh_row(draft: Draft, table: Table, levels: Table) -> bool:
    """True if a small table has a row left. It is gone through only once for each time that the level's is."""
    times_through = decks.dealt_from(draft, levels.id) // len(levels.rows) + 1
    number = decks.next_suitable(draft, table.id, table.rows, lambda row: suits(row, setting_of(draft)))
    return number is not None and number < times_through * len(table.rows)
