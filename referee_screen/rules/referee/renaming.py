"""Following a rename in the ruleset (of a stock, score, ancestry and so on) through the records that use the name."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from referee_screen.model.draft import Draft
from referee_screen.model.party import Upkeep
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.world import Hex, Level, Region, StockPlan
from referee_screen.rules.tables.outcome_names import Nameable, follow_rename

V = TypeVar("V")


def _renamed(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, str]:
    """The rename as {old name: new name}, if just one name has gone and one has come with nothing else changed."""
    gone, come = list(old.keys() - new.keys()), list(new.keys() - old.keys())
    return {gone[0]: come[0]} if len(gone) == len(come) == 1 and old[gone[0]] == new[come[0]] else {}


def _by_name(things: Iterable[Any]) -> dict[str, object]:
    return {thing.name: dict(thing) | {"name": ""} for thing in things}


def _scores(rules: Ruleset) -> dict[str, object]:
    scheme = rules.characters.in_use
    answers = {score: [ability for ability, one in scheme.answers.items() if one == score] for score in scheme.scores}
    return {**answers, **_by_name(rules.characters.extras)}


def _rekeyed(values: Mapping[str, V], names: Mapping[str, str]) -> dict[str, V]:
    return {names.get(name, name): value for name, value in values.items()}


def _is_the_same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def follow_renames(draft: Draft, old: Ruleset, new: Ruleset) -> None:
    stocks = _renamed(_by_name(old.resources.others), _by_name(new.resources.others))
    climates = _renamed(_by_name(old.complications.kinds), _by_name(new.complications.kinds))
    kinds = _renamed(_by_name(old.structures.kinds), _by_name(new.structures.kinds))
    scores, ancestries = _renamed(_scores(old), _scores(new)), _renamed(old.travel.speeds, new.travel.speeds)
    armours, upkeep = _renamed(old.travel.armour, new.travel.armour), draft.one(Upkeep)
    holdings = _renamed(_by_name(old.downtime.holdings), _by_name(new.downtime.holdings))

    held = [holdings.get(name, name) for name in draft.party.holdings]
    draft.edit(draft.party, stocks=_rekeyed(draft.party.stocks, stocks), holdings=held)
    draft.edit(upkeep, stocks=_rekeyed(upkeep.stocks, stocks), exposure=_rekeyed(upkeep.exposure, climates))
    for one in draft.characters:
        ancestry, armour = ancestries.get(one.ancestry, one.ancestry), armours.get(one.armour, one.armour)
        draft.edit(one, scores=_rekeyed(one.scores, scores), ancestry=ancestry, armour=armour)
    for what, names in ((Nameable.SUPPLY, stocks), (Nameable.COMPLICATION, climates)):
        for was, now in names.items():
            follow_rename(draft, what, partial(_is_the_same_name, was), now)
    if climates:
        places: list[Level | Region | Hex] = [*draft.levels, *draft.all(Region), *draft.keyed(Hex).values()]
        for place in places:
            if place.climate and place.climate.name in climates:
                draft.edit(place, climate=place.climate.replace(name=climates[place.climate.name]))
    if kinds:
        for hex_ in list(draft.keyed(Hex).values()):
            if any(site.kind in kinds for site in hex_.sites):
                draft.edit(hex_, sites=[site.replace(kind=kinds.get(site.kind, site.kind)) for site in hex_.sites])
        for plan in list(draft.keyed(StockPlan).values()):
            draft.edit(plan, kinds=[kinds.get(kind, kind) for kind in plan.kinds])
