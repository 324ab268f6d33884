"""The names that the campaign offers for the fields of a choice and its outcomes."""

from collections.abc import Callable
from functools import partial

from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import BaseOutcome, LeadOutcome
from referee_screen.model.table import Table
from referee_screen.model.world import Faction
from referee_screen.rules.tables import bestiary, outcome_names
from referee_screen.rules.tables.outcome_names import NAME_FIELDS, Nameable
from referee_screen.ui.fields.selection_fields import Options


def _kit(campaign: Campaign) -> Options[str]:
    pieces = {piece for kind in campaign.rules.complications.kinds for piece in kind.kit}
    return [(piece, piece) for piece in sorted(pieces, key=str.casefold)]


def _names(campaign: Campaign, what: Nameable) -> Options[str]:
    match what:
        case Nameable.FACTION:
            return [("whoever holds the hex", ""), *((one.name, one.name) for one in campaign.all(Faction))]
        case Nameable.COMPLICATION:
            return [(one.name, one.name) for one in campaign.rules.complications.kinds]
        case Nameable.SUPPLY:
            return [(name, name) for name in outcome_names.supplies(campaign.rules)]
        case _:
            return [(title, name) for name, title in outcome_names.numbers_in_the_rules(campaign.rules).items()]


def choosers(campaign: Campaign, kind: type[BaseOutcome]) -> dict[str, Callable[[], Options[str]]]:
    """The drop-down lists of an outcome's form. Any form lists the tables by itself, and a creature is typed."""
    found: dict[str, Callable[[], Options[str]]] = {"counts_as.*": partial(_kit, campaign)}
    what, field = NAME_FIELDS.get(kind, (None, ""))
    if what and what not in (Nameable.TABLE, Nameable.CREATURE):
        found[field] = partial(_names, campaign, what)
    return found


def suggestions(campaign: Campaign, outcome: BaseOutcome, field: str) -> list[str] | None:
    """The names to offer beside a field in which any other can be typed. It is None for a field that has no list."""
    if isinstance(outcome, LeadOutcome) and field == "row":
        table = campaign.get(Table, outcome.table)
        return sorted({row.name for row in table.rows if row.name}, key=str.casefold) if table else []
    if NAME_FIELDS.get(type(outcome)) != (Nameable.CREATURE, field):
        return None
    return [one.name for one in bestiary.creatures(campaign)]
