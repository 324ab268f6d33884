"""The order in which the rules editor shows the options: a first section of the usual ones, then the rest in groups.

Most sections are those of the ruleset. A few gather options that are stored apart but thought of together.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee_screen.model.options import Option
from referee_screen.model.ruleset import Ruleset

if TYPE_CHECKING:
    from referee_screen.ui.fields.record_forms.field_spec import Path

FIRST, GAME_GROUP = "first", "Your game"

_STORED = {
    name: options
    for name, field in Ruleset.model_fields.items()
    if (options := getattr(field.annotation, "model_fields", None))
}

GROUPS = {
    GAME_GROUP: ("game", "characters", "classes", "saves", "combat", "armour", "experience", "money"),
    "Time and supplies": (
        *("time", "hazard", "weariness", "camp", "resources", "light", "hunger", "privation", "load"),
    ),
    "Exploring": (
        *("encounters", "flight", "tasks", "doors", "complications", "travel", "exploring", "artifacts", "choices"),
    ),
    "Back in town": ("town", "downtime"),
    "Making the world": ("city", "structures", "regions", "people", "factions"),
}

# What a section shows after the rest of its own options: those that it takes from others, and its long lists.
_GATHERED = {
    "characters": (
        "game.least_slots game.most_slots game.sleep_heals game.rest_heals "
        "characters.modifiers characters.schemes characters.extras characters.luck"
    ),
    "town": "town.wares town.animal_prices",
    "classes": "game.has_levels game.classes game.usual_class game.class_at_level_0 game.constitution_adds_hit_points",
    "saves": (
        "game.save_style characters.save_die characters.save game.saves game.checks characters.check_die "
        "game.difficulty game.skills"
    ),
    "combat": (
        "game.dead_at_0 game.critical game.strength_adds_damage game.wounds_score game.morale_save "
        "game.morale_difficulty game.creature_attack game.creature_hit_points"
    ),
    "armour": (
        "game.armour_class game.unarmoured game.unarmoured_falling combat.shield game.most_armour "
        "game.armour_bonus game.stiff_armour combat.armour_dice travel.armour"
    ),
    "experience": "town.xp_for_a_coin game.fight_xp game.find_xp game.creature_xp game.prime_score_bonus game.our_xp",
}
_HEADINGS = {
    "game": (
        "Name of the game",
        "To enter a game that is not listed, choose the closest in the first section, give it its name here, "
        "and go through the other sections of this group.",
    ),
    "classes": ("Classes and levels", "Hit dice, XP, attack bonus, saves, skills and spells a day, level by level."),
    "saves": ("Saves, checks and skills", "What a character rolls to avoid a danger or to get something done."),
    "armour": ("Armour", "What a character can wear, and what it does."),
    "experience": ("Experience", "What earns XP."),
    "doors": ("Doors and traps", "Stuck and locked doors, their keys, and the kit for a lock or a trap."),
}
# For the command palette, which finds a section by these as well as by the titles of its options.
_ALSO = {"resources": ". Turn hunger and starving on or off.", "hunger": ". Hungry, Starving and Dying."}


@dataclass(frozen=True)
class RulesSection:
    id: str
    title: str
    tip: str
    options: "tuple[Option, ...]" = ()

    @property
    def contents(self) -> str:
        titles = (_STORED[section][option].title for section, option in self.options)
        return ("; ".join(titles) or self.tip) + _ALSO.get(self.id, "")


def _gathered(name: str) -> "list[Option]":
    return [(one.partition(".")[0], one.partition(".")[2]) for one in _GATHERED.get(name, "").split()]


_TAKEN = {option for name in _GATHERED for option in _gathered(name)}


def _section(name: str) -> RulesSection:
    own = [(name, option) for option in _STORED.get(name, ()) if (name, option) not in _TAKEN]
    title, tip = _HEADINGS.get(name) or (Ruleset.model_fields[name].title, Ruleset.model_fields[name].description)
    return RulesSection(name, title or name, tip or "", (*own, *_gathered(name)))


SECTIONS = {
    FIRST: RulesSection(FIRST, "What most referees change", "Your game, how time is kept, what is tracked, real dice."),
    **{name: _section(name) for names in GROUPS.values() for name in names},
}
SECTION_OF = {option: section for section in SECTIONS.values() for option in section.options}


def under_headings(paths: "list[Path]", only: RulesSection | None) -> "list[str | Path]":
    """The options, each after the id of its section or, if there is one, of the `only` section."""
    groups: dict[str, list[Path]] = {only.id: []} if only else {}
    for path in paths:
        section = only or SECTION_OF.get((str(path[0]), str(path[1])), SECTIONS[FIRST])
        groups.setdefault(section.id, []).append(path)
    wanted: list[str | Path] = []
    for heading, options in groups.items():
        wanted += [heading, *options]
    return wanted
