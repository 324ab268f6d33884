"""A creature's numbers in the campaign's game, whichever game they were written for.

What its stat block states is used as it is. The rest is worked out from the numbers that it has, and is None where
those are blank too.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset import Ability
from referee_screen.model.ruleset.game import NamedSave, SaveStyle, at_level
from referee_screen.rules.sheets import saves
from referee_screen.rules.sheets.targets import Target, against_difficulty

_A_HIT_DIE = 4.5  # the average of a d8
_USUAL_SAVE, _USUAL_MORALE, _USUAL_TARGET_NUMBER, _FEARLESS = 15, 7, 15, 12
_HIT_DICE = lazy_pattern(r"\s*(\d{1,3}/[1-9]\d?|[½¼]|\d{1,3})(d\d+)?\**\s*([-+−–]\s*\d{1,3})?(?!\d|\s*hp)", re.I)


class HitDice(NamedTuple):
    number: Fraction
    plus: int = 0
    specials: int = 0  # the asterisks that a book prints after them

    @property
    def rank(self) -> float:
        """Its place in a table by hit dice, where a plus is half a die more, and a minus half a die less."""
        return float(self.number) + (0.5 if self.plus > 0 else -0.5 if self.plus < 0 and self.number <= 1 else 0)

    @property
    def whole(self) -> int:
        """The hit dice that it fights as."""
        return int(-(-self.rank // 1))

    @property
    def words(self) -> str:
        return f"{'½' if self.number == Fraction(1, 2) else self.number}{f'{self.plus:+}' if self.plus else ''}"


def hit_dice(creature: Creature) -> HitDice | None:
    if found := _HIT_DICE.match(creature.hit_dice):
        count = Fraction({"½": "1/2", "¼": "1/4"}.get(found[1], found[1]))
        plus = int(re.sub(r"\s", "", re.sub("[−–]", "-", found[3] or "0")))
        return HitDice(count, plus, creature.hit_dice.count("*"))
    if Stat.HIT_POINTS in creature.blank:
        return None
    if found := re.fullmatch(r"(\d{1,3})d8([-+][1-4])?", creature.hit_points):
        return HitDice(Fraction(found[1]), int(found[2] or 0))
    dice = sum(extremes(creature.hit_points.replace("!", ""))) / 2 / _A_HIT_DIE
    return HitDice(Fraction(1, 2) if dice < 0.75 else Fraction(round(dice)))


def hit_points(campaign: Campaign, creature: Creature) -> str | None:
    """The dice for its hit points. In a game whose hit points run lower, hit dice are looked up instead."""
    by_hit_dice, dice = campaign.rules.game.creature_hit_points, hit_dice(creature)
    is_stated = Stat.HIT_POINTS not in creature.blank
    if by_hit_dice and dice and not (is_stated and creature.hit_points.isdigit() and not creature.hit_dice):
        return str(max(1, at_level(by_hit_dice, max(1, round(dice.number)))))
    return creature.hit_points if is_stated else None


def _armour_steps(creature: Creature) -> int:
    """How good its armour is: 1 for leather or a d4, 2 for chain or a d6, and 3 for plate or a d8."""
    most = extremes(creature.armour)[1] if creature.armour else 0
    return most if creature.armour.isdigit() else max(0, most - 1) // 2


def armour_class(campaign: Campaign, creature: Creature) -> int | None:
    """Its rising armour class."""
    if Stat.ARMOUR_CLASS in creature.blank:
        return None
    if creature.armour_class is not None:
        return creature.armour_class
    return campaign.rules.game.unarmoured + creature.avoidance + 2 * _armour_steps(creature)


def _over_unarmoured(campaign: Campaign, creature: Creature) -> int | None:
    """For a creature that has an armour class and no armour of another kind, how much better than none it is."""
    if creature.armour_class is None or creature.armour or creature.avoidance:
        return None
    return creature.armour_class - campaign.rules.game.unarmoured


def fixed_armour(campaign: Campaign, creature: Creature) -> int | None:
    if Stat.ARMOUR_CLASS in creature.blank:
        return None
    better = _over_unarmoured(campaign, creature)
    return max(0, min(campaign.rules.game.most_armour, _armour_steps(creature) if better is None else better // 2))


def avoidance(campaign: Campaign, creature: Creature) -> int:
    better = _over_unarmoured(campaign, creature)
    return creature.avoidance if better is None else better // 2


def attack_bonus(campaign: Campaign, creature: Creature) -> int | None:
    if creature.attack_bonus is not None:
        return creature.attack_bonus
    dice, by_hit_dice = hit_dice(creature), campaign.rules.game.creature_attack
    if dice is None:
        return None
    return at_level(by_hit_dice, dice.whole) if by_hit_dice else int(dice.number)


def target_number(campaign: Campaign, creature: Creature) -> int:
    """What it needs to hit in our own game. One from another game gains a point for each of its attack bonus."""
    is_from_elsewhere = creature.attack_bonus is not None or creature.hit_dice
    if not is_from_elsewhere or creature.target_number != Creature.model_fields["target_number"].default:
        return creature.target_number
    return max(2, _USUAL_TARGET_NUMBER - (attack_bonus(campaign, creature) or 0))


def xp_for(campaign: Campaign, creature: Creature) -> int | None:
    """What beating one is worth, or None if that is not known or the game gives no XP for creatures."""
    rows, dice = sorted(campaign.rules.game.creature_xp, key=lambda row: row.hit_dice), hit_dice(creature)
    if rows and creature.xp is not None:
        return creature.xp
    if not (rows and dice):
        return None
    row = next((row for row in reversed(rows) if dice.rank >= row.hit_dice), rows[0])
    return row.xp + row.special * dice.specials


def _stated_save(campaign: Campaign, creature: Creature, save: NamedSave) -> int | None:
    """The save as its stat block gives it, unless that is plainly in another game's style."""
    number = saves.by_the_games_names(campaign, creature.saves).get(save.name)
    are_bonuses = max(creature.saves.values(), default=0) < 3 or min(creature.saves.values(), default=0) < 1
    is_scores = len(creature.saves) == 3 and "WIL" in map(str.upper, creature.saves)
    style = campaign.rules.game.save_style
    is_foreign = is_scores if style is SaveStyle.DIFFICULTY else are_bonuses
    return None if is_foreign else number


def save_target(
    campaign: Campaign, creature: Creature, save: NamedSave | None, difficulty: int | None = None, *, better: int = 0
) -> Target:
    """`better` helps a creature whose stat block does not give this save."""
    die, game, rules = campaign.rules.characters.save_die, campaign.rules.game, campaign.rules.characters
    if save is None:
        return Target(die, creature.save)
    stated, bonus = _stated_save(campaign, creature, save), _USUAL_SAVE - creature.save + better
    if game.save_style is SaveStyle.DIFFICULTY:
        difficulty = game.difficulty if difficulty is None else difficulty
        return against_difficulty(die, difficulty, bonus if stated is None else stated)
    if game.save_style is SaveStyle.UNDER:
        own = {
            rules.score_for(Ability.PHYSICAL_FORCE_ATTACK): creature.strength,
            rules.score_for(Ability.PHYSICAL_GRACE_DEFENCE): creature.dexterity,
        }
        return Target(die, own.get(save.score, saves.AVERAGE_SCORE + bonus) if stated is None else stated, under=True)
    kind, dice = game.class_named(game.usual_class), hit_dice(creature)
    if stated is None and kind and dice and (listed := kind.saves.get(save.name)):
        stated = at_level(listed, int(dice.number))  # as the old books have it: a monster saves as a fighter
    return Target(die, creature.save if stated is None else stated)


def morale_target(campaign: Campaign, creature: Creature) -> Target | None:
    """What it must roll to stand its ground. None if that is not known."""
    game, has_score = campaign.rules.game, Stat.MORALE not in creature.blank
    save = saves.save_against(campaign, game.morale_save) if game.morale_save else None
    if save and (has_score or _stated_save(campaign, creature, save) is not None):
        steady = creature.replace(save=_USUAL_SAVE)
        return save_target(campaign, steady, save, game.morale_difficulty, better=creature.morale - _USUAL_MORALE)
    return Target(campaign.rules.combat.morale_dice, creature.morale, under=True) if has_score else None


def is_fearless(campaign: Campaign, creature: Creature) -> bool:
    most = _FEARLESS if campaign.rules.game.morale_save else extremes(campaign.rules.combat.morale_dice)[1]
    return Stat.MORALE not in creature.blank and creature.morale >= most
