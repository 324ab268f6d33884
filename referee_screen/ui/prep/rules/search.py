"""Finds options by the words that a referee would try, which are often not the words of their titles."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from referee_screen.storage.text_folding import folded
from referee_screen.ui.fields.record_forms.field_spec import Path, pattern
from referee_screen.ui.fields.record_forms.record_form import RecordForm

# Other words for a whole section of the ruleset, or for one option.
_OTHER_WORDS = {
    "preset.game": "system edition rules bx b/x ose old-school essentials labyrinth lord basic dcc d&d",
    "preset.time": "preset procedure dungeon turn timekeeping overloaded encounter die",
    "preset.dice": "physical own manual roll by hand",
    "time.hour_scale": "wandering monsters random encounter check",
    "hazard.every_turns": "wandering monsters random encounter check frequency how often",
    "hazard.faces": "wandering monsters random encounter check chance overloaded event die",
    "tasks.succeeds_from": "search secret doors listen open force stuck chance",
    "weariness": "fatigue tired resting",
    "camp": "sleep night watch rest",
    "resources.load": "encumbrance weight inventory slots carrying",
    "resources.coin": "gold gp silver money treasure",
    "resources.food": "rations hunger starving eating",
    "resources.light": "torches lanterns oil",
    "resources.others": "arrows ammo bolts water",
    "light": "torches lanterns",
    "light.torch_turns": "duration burn",
    "light.flask_turns": "duration burn",
    "hunger": "food starvation eating",
    "characters.scheme": "stats attributes abilities",
    "characters.schemes": "stats attributes abilities",
    "characters.modifiers": "stats attributes bonus penalty adjustment",
    "characters.score_dice": "stats attributes character creation generation 4d6",
    "characters.hit_point_dice": "hp hd starting",
    "characters.save": "saves",
    "characters.slots": "encumbrance inventory capacity",
    "characters.starting_coin": "gold gp silver",
    "structures.stocking": "dungeon stocking contents",
    "travel.speeds": "movement rate race",
    "travel.usual_ancestry": "race",
    "encounters.surprises_from": "surprise chance ambush",
    "encounters.hostile_to": "reaction",
    "encounters.friendly_from": "reaction",
    "combat.depth": "to hit attack roll ac thac0 fight",
    "combat.initiative": "group side individual order",
    "combat.shield": "ac",
    "town.wares": "equipment gear shopping cost",
    "town.hiring": "retainers hirelings mercenaries",
    "town.hirelings": "retainers henchman",
    "town.henchman_share": "retainers hirelings",
    "town.hit_points_a_day": "healing hp rest recovery",
    "town.xp_for_a_coin": "gold gp silver experience",
    "load": "encumbrance weight inventory",
    "load.coin_a_slot": "coins gold gp silver",
    "flight": "chase evasion running away retreat fleeing",
    "downtime": "downtime",
    "downtime.upkeep": "upkeep lifestyle",
    "downtime.arms": "weapons equipment prices",
    "downtime.wage": "retainers hirelings pay",
    "downtime.loyalty": "retainers hirelings morale",
    "downtime.level_hit_points": "hp hd level up",
    "downtime.holdings": "stronghold domain",
    "people": "npcs quests hooks",
    "game.armour_class": "ac aac thac0 ascending descending rising falling",
    "game.unarmoured": "ac aac base",
    "game.unarmoured_falling": "ac base",
    "game.armour_bonus": "ac aac",
    "game.critical": "crit critical hit fumble nat",
    "game.wounds_score": "death dying hp zero",
    "game.sleep_heals": "healing hp rest recovery",
    "game.rest_heals": "healing hp recovery",
    "game.least_slots": "encumbrance inventory",
    "game.most_slots": "encumbrance inventory",
    "game.checks": "ability stat roll under",
    "game.difficulty": "dc target",
    "game.saves": "saving throws",
    "game.save_style": "saving throws",
    "game.skills": "thief abilities",
    "game.classes": "thac0 to hit attack bonus hp hd hit dice xp level up spell slots saving throws thief skills",
    "game.constitution_adds_hit_points": "hp",
    "game.prime_score_bonus": "requisite",
    "game.creature_attack": "monsters thac0 to hit hd",
    "game.creature_hit_points": "monsters hp hd",
    "game.creature_xp": "monsters killing defeating",
    "money": "gold gp silver copper currency standard exchange",
}
_OUR_SPELLINGS = {
    "armor": "armour",
    "rumor": "rumour",
    "rumors": "rumours",
    "traveling": "travelling",
    "artefact": "artifact",
    "artefacts": "artifacts",
    "henchmen": "henchman",
    "neighbourhood": "neighborhood",
}
_IDLE = {"a", "an", "the", "of", "for", "to", "per", "in", "is"}


class Findable(NamedTuple):
    """The words of an option: those that say what it is, and all those that are anywhere in it."""

    chief: frozenset[str]
    every: frozenset[str]


def _words(text: str) -> list[str]:
    return [_OUR_SPELLINGS.get(word, word) for word in re.findall(r"\w+", folded(text))]


def findable(path: Path, title: str, rest: str) -> Findable:
    chief = frozenset(_words(f"{title} {_OTHER_WORDS.get(pattern(path), '')}"))
    return Findable(chief, chief.union(_words(f"{rest} {_OTHER_WORDS.get(str(path[0]), '')}")))


def findable_option(form: RecordForm, path: Path, section: str) -> Findable:
    spec = form.spec.at(path)
    parts = (
        f"{part.title} {part.tip} {' '.join(getattr(choice, 'words', '') for choice in part.choices)}"
        for part in spec.walk()
    )
    return findable(path, spec.title, f"{section} {' '.join(parts)} {form.words(path, form.value(path))}")


def _has(words: frozenset[str], wanted: str) -> bool:
    """A word is found by its start, and a plural by its singular. One as short as "ac" has to be there whole."""
    if len(wanted) < 3:
        return wanted in words
    stem = re.sub(r"(?<=\w{3})s$", "", re.sub(r"(?<=ch|sh|ss)es$", "", wanted))
    return any(word.startswith(stem) for word in words)


def found(typed: str, options: Mapping[Path, Findable]) -> list[Path]:
    """The options that have every word typed. Those with more of them in their titles come first."""
    wanted = [word for word in _words(typed) if word not in _IDLE] or _words(typed)
    matches = [path for path, one in options.items() if wanted and all(_has(one.every, word) for word in wanted)]
    return sorted(matches, key=lambda path: -sum(_has(options[path].chief, word) for word in wanted))
