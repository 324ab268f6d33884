"""Following a rename in the ruleset (of a stock, score, ancestry and so on) through the records that use the name."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from referee_screen.model.draft import Draft
from referee_screen.model.party import Upkeep
from referee_screen.model.ruleset import Ability, Ruleset
from referee_screen.model.ruleset.game import GameRules
from referee_screen.model.world import Hex, Level, Region, StockPlan
from referee_screen.rules.tables.outcome_names import Nameable, follow_rename

V = TypeVar("V")


def _renamed(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, str]:
    """The rename as {old name: new name}, if just one name has gone and one has come with nothing else changed."""
    gone, come = list(old.keys() - new.keys()), list(new.keys() - old.keys())
    return {gone[0]: come[0]} if len(gone) == len(come) == 1 and old[gone[0]] == new[come[0]] else {}


def _by_name(things: Iterable[Any]) -> dict[str, object]:
    return {thing.name: dict(thing) | {"name": ""} for thing in things}


def _abilities(rules: Ruleset) -> dict[str, set[Ability]]:
    """What each score is tested for."""
    scheme = rules.characters.in_use
    return {score: {ability for ability, one in scheme.answers.items() if one == score} for score in scheme.scores}


def _scores(rules: Ruleset) -> dict[str, object]:
    return {**_abilities(rules), **_by_name(rules.characters.extras)}


def score_successors(old: Ruleset, new: Ruleset) -> dict[str, str]:
    """For each score that has left the sheet, the one that plainly takes its place, as Agility does Dexterity's."""
    before, after = _abilities(old), _abilities(new)
    # A score that is tested for two things is renamed in two edits, and its new name is there before the second.
    is_an_edit = old.characters.scheme == new.characters.scheme and len(before) == len(after) + 1

    def is_plain(gone: str, come: str) -> bool:
        if come in before:
            return is_an_edit and before[gone] <= after[come]
        return 2 * len(before[gone] & after[come]) > max(len(before[gone]), len(after[come]))

    pairs = {gone: come for gone in before if gone not in after for come in after if is_plain(gone, come)}
    return pairs | _renamed(_by_name(old.characters.extras), _by_name(new.characters.extras))


def _follow_scores(draft: Draft, old: Ruleset, new: Ruleset) -> None:
    """Copies each character's scores to their new names. A score that only leaves the sheet stays stored."""
    renamed = _renamed(_scores(old), _scores(new)) if old.characters.scheme == new.characters.scheme else {}
    successors, shown = score_successors(old, new), old.characters.scores
    for one in draft.characters:
        copied = {
            come: one.scores[gone]
            for gone, come in successors.items()
            if gone in one.scores and not (come in shown and come in one.scores)
        }
        kept = {name: value for name, value in one.scores.items() if name not in renamed}
        draft.edit(one, scores=kept | copied)


def _follow_the_game(draft: Draft, old: GameRules, new: GameRules) -> None:
    """Follows the rename of a save, a skill, a class or something that a class can use so many times a day."""
    saves, skills = (
        _renamed(_by_name(old.saves), _by_name(new.saves)),
        _renamed(_by_name(old.skills), _by_name(new.skills)),
    )
    classes = _renamed(_by_name(old.classes), _by_name(new.classes))
    for one in draft.characters:
        listed = old.class_named(one.character_class or one.ancestry)
        was = listed or old.class_named(old.usual_class)
        now = new.class_named(classes.get(was.name, was.name)) if was else None
        daily = _renamed(was.daily, now.daily) if was and now else {}
        draft.edit(
            one,
            character_class=classes.get(listed.name, one.character_class) if listed else one.character_class,
            saves=_rekeyed(one.saves, saves),
            skills=_rekeyed(one.skills, skills),
            daily=_rekeyed(one.daily, daily),
            used_today=_rekeyed(one.used_today, daily),
        )


def _rekeyed(values: Mapping[str, V], names: Mapping[str, str]) -> dict[str, V]:
    return {names.get(name, name): value for name, value in values.items()}


def _is_the_same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def follow_renames(draft: Draft, old: Ruleset, new: Ruleset) -> None:
    stocks = _renamed(_by_name(old.resources.others), _by_name(new.resources.others))
    climates = _renamed(_by_name(old.complications.kinds), _by_name(new.complications.kinds))
    kinds = _renamed(_by_name(old.structures.kinds), _by_name(new.structures.kinds))
    ancestries = _renamed(old.travel.speeds, new.travel.speeds)
    armours, upkeep = _renamed(old.travel.armour, new.travel.armour), draft.one(Upkeep)
    holdings = _renamed(_by_name(old.downtime.holdings), _by_name(new.downtime.holdings))

    held = [holdings.get(name, name) for name in draft.party.holdings]
    draft.edit(draft.party, stocks=_rekeyed(draft.party.stocks, stocks), holdings=held)
    draft.edit(upkeep, stocks=_rekeyed(upkeep.stocks, stocks), exposure=_rekeyed(upkeep.exposure, climates))
    for one in draft.characters:
        ancestry, armour = ancestries.get(one.ancestry, one.ancestry), armours.get(one.armour, one.armour)
        draft.edit(one, ancestry=ancestry, armour=armour)
    _follow_scores(draft, old, new)
    if old.game != new.game:
        _follow_the_game(draft, old.game, new.game)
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
