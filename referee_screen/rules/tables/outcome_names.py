"""The tables, creatures, factions and rules that outcomes name: finding them, listing their uses, and renaming them."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin
from weakref import finalize

from pydantic import BaseModel

from referee_screen.model import choices as kinds
from referee_screen.model.campaign import KINDS, Campaign
from referee_screen.model.choices import BaseOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.record import Frozen, Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.model.things.item import CONSUMABLES
from referee_screen.model.world import Faction, Hex, Structure
from referee_screen.rules.core.one_by_one import one_by_one
from referee_screen.rules.tables.table_rolls import TableIndex

T = TypeVar("T")


class Nameable(StrEnum):
    """A kind of thing that an outcome refers to by its name."""

    TABLE = "table"
    CREATURE = "creature"
    FACTION = "faction"
    COMPLICATION = "complication"
    SUPPLY = "supply"
    OPTION = "number in the rules"


NAME_FIELDS: Mapping[type[BaseOutcome], tuple[Nameable, str]] = {
    kinds.TableOutcome: (Nameable.TABLE, "table"),
    kinds.LeadOutcome: (Nameable.TABLE, "table"),
    kinds.EncounterOutcome: (Nameable.CREATURE, "creature"),
    kinds.AttitudeOutcome: (Nameable.FACTION, "faction"),
    kinds.HolderOutcome: (Nameable.FACTION, "faction"),
    kinds.AssetOutcome: (Nameable.FACTION, "faction"),
    kinds.ComplicationOutcome: (Nameable.COMPLICATION, "name"),
    kinds.SupplyOutcome: (Nameable.SUPPLY, "supply"),
    kinds.RuleOutcome: (Nameable.OPTION, "option"),
}
"""For each kind of outcome that names something: what it names, and in which field."""

_WITHOUT_IT = {
    Nameable.CREATURE: "it will be met with no numbers",
    Nameable.FACTION: "no attitude will change",
    Nameable.SUPPLY: "none will be gained or spent",
}
# Every table is searched after an edit of any one. They are kept by `id`, since hashing one takes as long.
_outcomes_of_tables: dict[int, list[BaseOutcome]] = {}


@cache
def _fields_with_outcomes(model: type) -> tuple[str, ...]:
    """The fields whose types can hold an outcome, however deep. Nothing else is searched, as a city is large."""

    def can_hold(hint: Any) -> bool:
        if get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, BaseModel):
            return issubclass(hint, BaseOutcome) or bool(_fields_with_outcomes(hint))
        return any(map(can_hold, get_args(hint)))

    if not issubclass(model, BaseModel):
        return ()
    if issubclass(model, BaseOutcome):
        model.model_rebuild()  # an item refers to `Choice` before that is defined
    return tuple(name for name, info in model.model_fields.items() if can_hold(info.annotation))


def _naming_outcomes(value: object) -> list[BaseOutcome]:
    """The outcomes that name something in a record or a part of one, with those of the items that it gives."""
    found: list[BaseOutcome] = []
    parts: list[Any] = [value]
    for part in parts:  # which grows. This runs after each edit of a table, and `isinstance` is slow on models.
        kind: Any = type(part)
        if kind is tuple:
            parts += part
        elif isinstance(part, dict):
            parts += part.values()
        elif kind in NAME_FIELDS:
            found.append(part)
        else:
            parts += [one for name in _fields_with_outcomes(kind) if (one := getattr(part, name))]
    return found


def _named_by(outcome: BaseOutcome) -> tuple[Nameable | None, str]:
    what, field = NAME_FIELDS.get(type(outcome), (None, ""))
    return what, getattr(outcome, field, "").strip()


def names_in(value: object, what: Nameable) -> list[str]:
    """The names of one kind that the outcomes in a record, or in a part of one, have."""
    found = _outcomes_of_tables.get(id(value))
    if found is None:
        found = _naming_outcomes(value)
        if type(value) is Table:
            _outcomes_of_tables[id(value)] = found
            finalize(value, _outcomes_of_tables.pop, id(value), None)
    return [name for kind, name in map(_named_by, found) if kind is what and name]


def with_names(value: T, what: Nameable, rename: Callable[[str], str]) -> T:
    """A record or a part of one, with each name of that kind in its outcomes passed through `rename`."""

    def changed(part: Any) -> Any:
        if all(rename(name) == name for name in names_in(part, what)):
            return part
        if isinstance(part, tuple):
            return tuple(map(changed, part))
        if isinstance(part, Mapping):
            return {key: changed(one) for key, one in part.items()}
        model: type[BaseModel] = type(part)
        changes = {name: changed(getattr(part, name)) for name in _fields_with_outcomes(model)}
        kind, field = NAME_FIELDS.get(type(part), (None, ""))
        if kind is what:
            changes[field] = rename(_named_by(part)[1])
        return part.replace(**changes)

    result: T = changed(value)
    return result


def _finding(campaign: Campaign, what: Nameable, means_it: Callable[[str], object]) -> Iterator[Record | None]:
    """Each record whose outcomes name it, and None for each other, so that the caller can pause."""
    for kind in KINDS.values():
        for one in one_by_one(campaign, kind) if _fields_with_outcomes(kind) else ():
            # Most hexes have neither, and this is asked after each edit of a table.
            is_likely = not isinstance(one, Hex) or one.choices or one.blockages
            yield one if is_likely and any(map(means_it, names_in(one, what))) else None


def follow_rename(draft: Draft, what: Nameable, means_it: Callable[[str], object], new_name: str) -> None:
    """Gives the new name to every outcome in the campaign whose name `means_it` is true of."""
    for record in list(filter(None, _finding(draft, what, means_it))):
        draft.put(with_names(record, what, lambda name: new_name if means_it(name) else name))


def choices_naming(campaign: Campaign, what: Nameable, means_it: Callable[[str], object]) -> list[str]:
    """Where there are choices that name something, in a referee's words."""
    return list(dict.fromkeys(filter(None, finding_choices(campaign, what, means_it))))


def finding_choices(
    campaign: Campaign, what: Nameable, means_it: Callable[[str], object], but: Record | None = None
) -> Iterator[str]:
    """As `choices_naming`, with repeats and a blank wherever the caller can pause. The record `but` is left out."""
    for one in _finding(campaign, what, means_it):
        yield f"a choice in {_where(one)}" if one and one is not but else ""


def _where(record: Record) -> str:
    if isinstance(record, Ruleset):
        return "the rules"
    if isinstance(record, Hex | Structure):
        return f"{'a room of ' if isinstance(record, Structure) else ''}{record.place.label} of level {record.level}"
    name = getattr(record, "name", "") or getattr(record, "title", "")
    return f"the {record.kind} “{name}”" if name else f"the {record.kind}"


def faction_named(campaign: Campaign, words: str) -> Faction | None:
    """The faction with that name, or else the first that has those words in its name."""
    words = words.strip().casefold()
    having = [one for one in campaign.all(Faction) if words in one.name.casefold()]
    return min(having, key=lambda one: one.name.casefold() != words, default=None)


def supplies(rules: Ruleset) -> list[str]:
    return [*CONSUMABLES, *(stock.name for stock in rules.resources.others)]


def numbers_in_the_rules(rules: Ruleset) -> dict[str, str]:
    """Each number that an outcome can change, by its name in a ruleset file, with its title in the rules editor."""
    return {
        f"{name}.{option}": f"{Ruleset.model_fields[name].title}: {type(section).model_fields[option].title}"
        for name, section in rules
        if isinstance(section, Frozen)
        for option, value in section
        if type(value) in (int, float)
    }


def missing_names(campaign: Campaign, value: object, tables: TableIndex) -> list[str]:
    """A sentence for each name in these outcomes that the campaign does not have."""
    outcomes = _naming_outcomes(value)
    named = dict.fromkeys(map(_named_by, outcomes))
    missing = [
        f"Missing: there is no {what} “{name}”, so {_WITHOUT_IT.get(what, 'the button will be refused')}."
        for what, name in named
        if what and name and not _exists(campaign, what, name, tables)
    ]
    for lead in dict.fromkeys(one for one in outcomes if isinstance(one, kinds.LeadOutcome) and one.row):
        if (table := tables.find(lead.table)) and all(row.name != lead.row for row in table.rows):
            missing.append(f"Missing: “{table.name}” has no row named “{lead.row}”, so it will lead nowhere.")
    return missing


def _exists(campaign: Campaign, what: Nameable, name: str, tables: TableIndex) -> bool:
    match what:
        case Nameable.TABLE:
            return tables.find(name) is not None
        case Nameable.CREATURE:
            creatures = campaign.keyed(Creature).values()
            return any(name.casefold() in (one.name.casefold(), one.plural.casefold()) for one in creatures)
        case Nameable.FACTION:
            return faction_named(campaign, name) is not None
        case Nameable.COMPLICATION:
            return campaign.rules.complications.named(name) is not None
        case Nameable.SUPPLY:
            return name.casefold() in map(str.casefold, supplies(campaign.rules))
        case Nameable.OPTION:
            return name in numbers_in_the_rules(campaign.rules)
