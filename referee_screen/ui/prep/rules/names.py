"""Keeps a ruleset consistent when something is renamed that other options refer to by name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from referee_screen.common.formatting import listed
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.time import HazardFace
from referee_screen.ui.fields.choice_fields import Options
from referee_screen.ui.fields.field_spec import Path, get, matching, pattern, put

# Where a name is given, and where else it is used.
USES = {
    "characters.schemes.*.name": ("characters.scheme",),
    "characters.extras.*.name": ("characters.luck",),
    "structures.kinds.*.name": ("structures.by_terrain.*.value.kinds.*",),
    "resources.others.*.name": ("town.wares.*.supply",),
    "travel.armour.*.key": ("combat.armour_dice.*.key",),
    "travel.speeds.*.key": (
        "travel.usual_ancestry",
        "exploring.always_trained.*",
        "town.animal_prices.*.name",
        "characters.extras.*.by_ancestry.*.key",
    ),
}
# These can hold nothing but such a name, so they are chosen and not typed.
_CHOSEN = (
    "characters.scheme",
    "structures.by_terrain.*.value.kinds.*",
    "travel.usual_ancestry",
    "exploring.always_trained.*",
)


def follow(rules: Any, path: Path, value: Any) -> Any:
    """Sets a value. If it is a name, the options that used the old name are given the new one."""
    old = get(rules, path)
    for used in USES.get(pattern(path), ()):
        for other in matching(rules, used):
            if get(rules, other) == old:
                rules = put(rules, other, value.strip() or old)
    return put(rules, path, value)


def choosers(rules: Callable[[], Any]) -> dict[str, Callable[[], Options[str]]]:
    def names(given: str) -> Options[str]:
        return [(get(rules(), path),) * 2 for path in matching(rules(), given)]

    return {used: partial(names, given) for given, uses in USES.items() for used in uses if used in _CHOSEN}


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
