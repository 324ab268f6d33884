"""Keeps a ruleset consistent when something is renamed that other options refer to by name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from referee_screen.common.formatting import listed
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.time import HazardFace
from referee_screen.rules.referee.renaming import score_successors
from referee_screen.rules.sheets import skills
from referee_screen.rules.tables import outcome_names
from referee_screen.ui.fields.record_forms.field_spec import Path, get, matching, pattern, put
from referee_screen.ui.fields.selection_fields import Options

_ARMOURS = ("combat.armour_dice.*.key", "game.armour_bonus.*.key", "game.stiff_armour.*", "downtime.arms.*.armour")
_SCORES = (
    "characters.luck",
    "game.wounds_score",
    "game.saves.*.score",
    "game.skills.*.score",
    "game.classes.*.prime_score",
)
_ROOM_TASKS = (skills.LISTEN, skills.SEARCH, skills.FORCE, skills.PICK, skills.DISARM)

# Where a name is given, and where else it is used.
USES = {
    "characters.schemes.*.name": ("characters.scheme",),
    "structures.kinds.*.name": ("structures.by_terrain.*.value.kinds.*",),
    "resources.others.*.name": ("town.wares.*.supply",),
    "travel.armour.*.key": _ARMOURS,
    "tasks.usual.*": ("game.skills.*.task",),
    "game.saves.*.name": ("game.classes.*.saves.*.key", "game.morale_save"),
    "game.skills.*.name": ("game.classes.*.skills.*.key",),
    "game.classes.*.name": (
        "game.usual_class",
        "game.class_at_level_0",
        "combat.target_numbers.*.key",
        "artifacts.specialists.*.character_class",
    ),
    "travel.speeds.*.key": (
        "travel.usual_ancestry",
        "exploring.always_trained.*",
        "town.animal_prices.*.name",
        "characters.extras.*.by_ancestry.*.key",
    ),
}
# These can hold nothing but such a name, so they are chosen and not typed.
_CHOSEN = (
    "structures.by_terrain.*.value.kinds.*",
    "travel.usual_ancestry",
    "exploring.always_trained.*",
    "game.morale_save",
    "game.classes.*.skills.*.key",
    "game.usual_class",
    "game.class_at_level_0",
    *_ARMOURS,
)


def follow(rules: Any, path: Path, value: Any) -> Any:
    """Sets a value. If it is a name, the options that used the old name are given the new one."""
    old = get(rules, path)
    for used in USES.get(pattern(path), ()):
        for other in matching(rules, used):
            if get(rules, other) == old:
                rules = put(rules, other, value.strip() or old)
    return put(rules, path, value)


def choosers(data: Callable[[], Any], rules: Callable[[], Ruleset]) -> dict[str, Callable[[], Options[str]]]:
    """The names that each field offers. `data` gives the rules as the form holds them."""

    def names(given: str) -> Options[str]:
        return [(get(data(), path),) * 2 for path in matching(data(), given)]

    def schemes() -> Options[str]:
        listed_sets = rules().characters.schemes
        return [(f"{one.name} ({', '.join(score[:3] for score in one.scores)})", one.name) for one in listed_sets]

    def supplies() -> Options[str]:
        return [(name, name) for name in dict.fromkeys((*outcome_names.supplies(rules()), "lanterns"))]

    return {
        **{used: partial(names, given) for given, uses in USES.items() for used in uses if used in _CHOSEN},
        **dict.fromkeys(_SCORES, lambda: [(score, score) for score in rules().characters.scores]),
        "characters.scheme": schemes,
        "town.wares.*.supply": supplies,
        "game.skills.*.task": lambda: [(task, task) for task in dict.fromkeys((*rules().tasks.usual, *_ROOM_TASKS))],
    }


def with_scores_followed(rules: Ruleset, before: Ruleset) -> Ruleset:
    """Points the options that name a score at the one that has taken its place, if any has."""
    if not (successors := score_successors(before, rules)):
        return rules
    data = rules.model_dump(mode="json")
    for path in (path for used in _SCORES for path in matching(data, used)):
        data = put(data, path, successors.get(get(data, path), get(data, path)))
    return Ruleset.model_validate(data)


def _usual_name(face: HazardFace) -> str:
    shipped = {one.effects: one.name for one in shipped_ruleset().hazard.faces}
    return shipped.get(face.effects) or listed(dict.fromkeys(face.effects), 7) or "nothing"


def with_faces_named(rules: Ruleset, before: Ruleset) -> Ruleset:
    """Renames each hazard face that was named for its effects, when those effects have changed."""
    faces = tuple(
        new.replace(name=_usual_name(new))
        if new.effects != old.effects and old.name in (_usual_name(old), f"face {number}")
        else new
        for number, (old, new) in enumerate(zip(before.hazard.faces, rules.hazard.faces, strict=True), 1)
    )
    return rules.replace(hazard=rules.hazard.replace(faces=faces))
