"""A creature's numbers in words, as the campaign's game would print them."""

from referee_screen.common.formatting import capitalised, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset import CombatDepth
from referee_screen.model.ruleset.game import SaveStyle
from referee_screen.rules.sheets import armour, creatures

UNKNOWN = "?"
_TELLING = ("AC", "HD", "hit dice", "hit points", "damage", "armour", "morale")
_NOTHING = (UNKNOWN, "none")


def _or_unknown(value: object) -> str:
    return UNKNOWN if value is None else str(value)


def stated(creature: Creature, stat: Stat) -> str:
    """One of its numbers as it is stored, or a question mark if it is blank."""
    return UNKNOWN if stat in creature.blank else str(getattr(creature, stat))


def _morale(campaign: Campaign, creature: Creature) -> str:
    game, target = campaign.rules.game, creatures.morale_target(campaign, creature)
    if not game.morale_save or target is None:
        return stated(creature, Stat.MORALE)
    if creatures.is_fearless(campaign, creature):
        return "fearless"
    is_a_bonus = game.save_style is SaveStyle.DIFFICULTY
    return f"{game.morale_difficulty - target.needs:+}" if is_a_bonus else str(target.needs)


def _saves(campaign: Campaign, creature: Creature) -> str:
    """Such as "D12 W13 P14 B15 S16" or "Ref +1 For +2 Wil +0", or one number if they are all the same."""
    game = campaign.rules.game
    needs = {save.name: creatures.save_target(campaign, creature, save).needs for save in game.saves}
    is_a_bonus = game.save_style is SaveStyle.DIFFICULTY
    shown = {name: f"{game.difficulty - one:+}" if is_a_bonus else str(one) for name, one in needs.items()}
    if len(set(shown.values())) == 1:
        return next(iter(shown.values()))
    is_terse = game.save_style is SaveStyle.NUMBER
    return " ".join(f"{name[0]}{one}" if is_terse else f"{name[:3]} {one}" for name, one in shown.items())


def numbers(campaign: Campaign, creature: Creature) -> dict[str, str]:
    """Each number that the game's fights use, under its usual heading, in the order of a stat block."""
    game, dice = campaign.rules.game, creatures.hit_dice(creature)
    hit_points, damage = _or_unknown(creatures.hit_points(campaign, creature)), stated(creature, Stat.DAMAGE)
    if armour.has_armour_class(campaign):
        rising, bonus = creatures.armour_class(campaign, creature), creatures.attack_bonus(campaign, creature)
        found = {
            "AC": UNKNOWN if rising is None else armour.class_words(game, rising),
            "HD": creature.hit_dice or (dice.words if dice else UNKNOWN),
            armour.attack_title(game): UNKNOWN if bonus is None else armour.attack_words(game, bonus),
        }
    elif armour.has_fixed_armour(campaign):
        found = {"hit points": hit_points, "armour": _or_unknown(creatures.fixed_armour(campaign, creature))}
    elif campaign.rules.combat.depth is CombatDepth.TARGET_NUMBERS:
        found = {
            "hit dice": hit_points,
            "target number": str(creatures.target_number(campaign, creature)),
            "avoidance": str(creatures.avoidance(campaign, creature)),
        }
    else:
        found = {"hit dice": hit_points}
    found["damage"] = damage
    if not (armour.has_armour_class(campaign) or armour.has_fixed_armour(campaign)):
        found["armour"] = creature.armour or (UNKNOWN if Stat.ARMOUR_CLASS in creature.blank else "none")
    found["morale"] = _morale(campaign, creature)
    if game.saves and dice:
        found["saves"] = _saves(campaign, creature)
    if xp := creatures.xp_for(campaign, creature):
        found["XP"] = f"{xp:,}"
    return found


def line(campaign: Campaign, creature: Creature) -> str:
    """Such as "AC 6 [13], HD 2+1, THAC0 17 [+2], damage 1d6, morale 8"."""
    said = numbers(campaign, creature)
    return ", ".join(f"{'attack' if name == 'Attack' else name} {value}" for name, value in said.items())


def danger_words(campaign: Campaign, creature: Creature) -> str:
    """The few numbers by which to judge it before a fight, such as "Hit dice 2d8, damage 1d6, morale 8"."""
    said = numbers(campaign, creature).items()
    return capitalised(
        ", ".join(f"{name} {value}" for name, value in said if name in _TELLING and value not in _NOTHING)
    )


def missing_words(campaign: Campaign, creature: Creature) -> str:
    """A sentence that names the numbers that a fight with it would lack, or nothing."""
    depth = campaign.rules.combat.depth
    lacking = {
        "hit points": creatures.hit_points(campaign, creature) is None,
        "armour class": depth is CombatDepth.ARMOUR_CLASS and Stat.ARMOUR_CLASS in creature.blank,
        "damage": depth is not CombatDepth.HIT_POINTS and Stat.DAMAGE in creature.blank,
        "morale": creatures.morale_target(campaign, creature) is None,
    }
    if lacking["hit points"] and campaign.get(Creature, creature.name) is None:
        return f"{capitalised(creature.name)} is not in the bestiary."
    names = [name for name, is_lacking in lacking.items() if is_lacking]
    return f"Not known: {listed(names)}." if names else ""
