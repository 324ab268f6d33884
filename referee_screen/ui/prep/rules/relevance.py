"""Which options do nothing under the present settings, and so are not shown unless they are asked for."""

from collections.abc import Callable
from typing import Any

from referee_screen.model.campaign import Campaign
from referee_screen.model.ruleset import CombatDepth, Day, Effect, Initiative, LightMethod, Procedure, Ruleset, Tracking
from referee_screen.model.ruleset.game import CheckStyle, SaveStyle
from referee_screen.rules.core.resource_modes import light_method
from referee_screen.rules.sheets.armour import has_armour_class, has_fixed_armour, has_thac0
from referee_screen.ui.fields.record_forms.field_spec import Path, get, has, pattern

SWITCH = "in_use"


def _combat_is(*depths: CombatDepth) -> Callable[[Campaign], bool]:
    return lambda now: now.rules.combat.depth in depths


def _levels_without_classes(now: Campaign) -> bool:
    return now.rules.game.has_levels and not now.rules.game.classes


# When each set of options is used, in words and as a test.
_NEEDS: tuple[tuple[str, Callable[[Campaign], object], str], ...] = (
    (
        "attacks are against armour class",
        has_armour_class,
        "game.unarmoured game.stiff_armour game.creature_attack game.critical game.strength_adds_damage",
    ),
    (
        "attacks are against armour class, or you resolve them",
        _combat_is(CombatDepth.ARMOUR_CLASS, CombatDepth.HIT_POINTS),
        "game.armour_class",
    ),
    (
        "armour gives an armour class, or stops a set amount of damage",
        lambda now: has_armour_class(now) or has_fixed_armour(now),
        "game.armour_bonus",
    ),
    (
        "attacks are against an armour class that is written descending",
        lambda now: has_armour_class(now) and has_thac0(now.rules.game),
        "game.unarmoured_falling",
    ),
    (
        "attacks are against a target number",
        _combat_is(CombatDepth.TARGET_NUMBERS),
        "combat.target_numbers combat.other_classes",
    ),
    (
        "armour is rolled to stop damage",
        lambda now: _combat_is(CombatDepth.TARGET_NUMBERS, CombatDepth.ALWAYS_HIT)(now) and not has_fixed_armour(now),
        "combat.armour_dice",
    ),
    (
        "attacks have no roll to hit",
        lambda now: now.rules.combat.depth is CombatDepth.ALWAYS_HIT or has_fixed_armour(now),
        "game.most_armour",
    ),
    (
        "the program rolls to hit",
        lambda now: now.rules.combat.depth is CombatDepth.TARGET_NUMBERS or has_armour_class(now),
        "combat.attack_die",
    ),
    (
        "the program resolves attacks, or keeps armour class",
        lambda now: (
            now.rules.combat.depth is not CombatDepth.HIT_POINTS or has_armour_class(now) or has_fixed_armour(now)
        ),
        "combat.shield combat.usual_weapon",
    ),
    ("a round has phases", lambda now: now.rules.combat.initiative is Initiative.PHASES, "combat.phases"),
    (
        "initiative is rolled",
        lambda now: now.rules.combat.initiative not in (Initiative.PHASES, Initiative.DEXTERITY, Initiative.NONE),
        "combat.initiative_die",
    ),
    ("morale is not a save", lambda now: not now.rules.game.morale_save, "combat.morale_dice"),
    (
        "morale is a save against a difficulty",
        lambda now: now.rules.game.morale_save and now.rules.game.save_style is SaveStyle.DIFFICULTY,
        "game.morale_difficulty",
    ),
    ("the game has named saves", lambda now: now.rules.game.saves, "game.morale_save"),
    ("the game has no named saves", lambda now: not now.rules.game.saves, "characters.save"),
    (
        "checks or saves are against a difficulty",
        lambda now: now.rules.game.checks is CheckStyle.DIFFICULTY or now.rules.game.save_style is SaveStyle.DIFFICULTY,
        "game.difficulty",
    ),
    ("the game has classes", lambda now: now.rules.game.classes, "game.usual_class game.class_at_level_0"),
    (
        "the game has classes and levels",
        lambda now: now.rules.game.classes and now.rules.game.has_levels,
        "game.prime_score_bonus",
    ),
    (
        "characters have levels",
        lambda now: now.rules.game.has_levels,
        "town.xp_for_a_coin game.fight_xp game.find_xp game.creature_xp game.our_xp downtime.first_level_xp "
        "downtime.upkeep_by_level",
    ),
    (
        "the game has levels but no classes",
        _levels_without_classes,
        "downtime.second_level_xp downtime.second_level_xp_by_class downtime.xp_growth downtime.level_hit_points",
    ),
    (
        "a new character rolls a d6 for money",
        lambda now: now.rules.downtime.rolled_start,
        "downtime.coin_a_pip downtime.gear_by_hit_points downtime.gear_by_money",
    ),
    ("light is tracked loosely", lambda now: now.rules.resources.light.setting is Tracking.ABSTRACT, "light.method"),
    (
        "the hazard die burns oil",
        lambda now: light_method(now) is LightMethod.LUMENS,
        "light.starting_lumens light.lantern_rate light.torch_steps load.lumens_a_slot",
    ),
    (
        "oil is counted in flasks",
        lambda now: light_method(now) not in (None, LightMethod.LUMENS),
        "light.starting_flasks load.flasks_a_slot",
    ),
    (
        "light lasts a set number of turns",
        lambda now: light_method(now) is LightMethod.CLOCK,
        "light.torch_turns light.flask_turns",
    ),
    (
        "a light gutters before it goes out, or spells do",
        lambda now: light_method(now) is LightMethod.FORESHADOWED or now.rules.light.effects_foreshadowed,
        "light.ends_one_in",
    ),
    ("light can run out", light_method, "light.starting_torches light.low_hours load.torches_a_slot"),
    (
        "food is tracked loosely",
        lambda now: now.rules.resources.food.setting is Tracking.ABSTRACT,
        "hunger.stages downtime.provisions downtime.provisions_by_stage",
    ),
    ("food is counted", lambda now: now.rules.resources.food.is_counted, "hunger.ration_hours"),
    (
        "a face of the hazard die burns lights down",
        lambda now: any(Effect.BURN in face.effects for face in now.rules.hazard.faces),
        "hazard.most_burns_in_a_row",
    ),
    (
        "a day’s march is counted in hours",
        lambda now: now.rules.travel.day is Day.HOURS,
        "travel.march_hours travel.slow_march_hours travel.slow_under",
    ),
    ("that roll checks for monsters", lambda now: now.rules.exploring.wandering, "exploring.wandering_on"),
    (
        "there is no table for being lost",
        lambda now: not now.rules.exploring.lost_table,
        "exploring.lost_die exploring.still_inside_to exploring.back_to exploring.outside_to",
    ),
)
_NEEDS_OF = {option: (words, test) for words, test, options in _NEEDS for option in options.split()}


def _setting_is(*settings: Tracking) -> Callable[[Any], bool]:
    return lambda resource: resource["setting"] in settings


# Fields inside an option, by its section and their own name. Each is tested on the entry that it belongs to.
_INNER: dict[tuple[str, str], Callable[[Any], object]] = {
    ("resources", "boon"): _setting_is(Tracking.BOON),
    ("resources", "boon_hours"): _setting_is(Tracking.BOON),
    ("resources", "fee"): _setting_is(Tracking.RESTOCKED),
    ("characters", "retires_as"): lambda score: score["retires_at"],
    ("complications", "injury"): lambda kind: kind["procedure"] == Procedure.CLIMB,
    ("game", "hit_points_after"): lambda listed: listed["last_hit_die"],
}


def only_used_when(campaign: Campaign, path: Path) -> str:
    """For an option that does nothing under the campaign's rules, when it would. For any other, nothing."""
    words, test = _NEEDS_OF.get(pattern(path), ("", None))
    return words if test and not test(campaign) else ""


def is_off(rules: Ruleset, section: str) -> bool:
    return getattr(getattr(rules, section, None), SWITCH, True) is False


def is_unused_inside(data: Any, path: Path) -> bool:
    """True for a field inside an option, such as a supply's fee, that the fields beside it leave with nothing to do."""
    if path == ("travel", "other_ground", "hexes"):  # it is for whichever hexes no other row names
        return True
    test = _INNER.get((str(path[0]), str(path[-1]))) if len(path) > 2 else None
    return test is not None and has(data, path) and not test(get(data, path[:-1]))
