"""Gives a creature the numbers of a stat block from any old-school game, which `rules/stat_blocks/` reads."""

import re
from functools import lru_cache

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset.game import ArmourClassRuns, GameRules
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.stat_blocks.block import StatBlock, most_fall, read_block
from referee_screen.rules.stat_blocks.labels import ARMOURS, AT_A_CLAUSE, IN_TEXT, LIVES, StatLabel, spellings
from referee_screen.rules.stat_blocks.speed import speed_of

_LABELS_OF_LIFE = [
    spelling.replace(" ", ".{0,20}?")  # markup may come between its words
    for names in (IN_TEXT, AT_A_CLAUSE)
    for spelling, label in spellings(names).items()
    if label in (*LIVES, StatLabel.LEVEL)
]
_MAY_GIVE_HIT_POINTS = lazy_pattern(rf"(?<![^\W\d_])(?:{'|'.join(_LABELS_OF_LIFE)})(?![^\W\d_])", re.I | re.S)


@lru_cache(maxsize=256)
def block_in(text: str) -> StatBlock:
    """The stat block in some text. It is shared, so must not be changed."""
    from referee_screen.rules.stat_blocks.scanning import stated_in  # its patterns are slow to compile

    return read_block(stated_in(text))


def from_stat_line(creature: Creature, line: str, game: GameRules | None = None) -> Creature:
    """The creature with this stat line, kept as typed, and with every number that the line states."""
    block, game = block_in(line), game or GameRules()
    falling = most_fall([block])
    return with_block(creature, block, game, falling=falls_in(game) if falling is None else falling, stat_line=line)


def has_hit_dice(text: str) -> bool:
    """True if a row of a table carries its creature's stat line."""
    if not _MAY_GIVE_HIT_POINTS.search(text):
        return False  # without loading the scanner, which would hold up the first encounter
    block = block_in(text)
    # A level or some hit points alone may be a stair's or a trap's.
    return bool(
        block.hit_points and block.stated.keys() & {StatLabel.HIT_DICE, StatLabel.MORALE, StatLabel.SAVES, *ARMOURS}
    )


def falls_in(game: GameRules) -> bool:
    """True if a lone armour class is a falling one in this game."""
    return game.armour_class in (ArmourClassRuns.FALLING, ArmourClassRuns.BOTH)


def with_block(creature: Creature, block: StatBlock, game: GameRules, *, falling: bool, **more: object) -> Creature:
    """The creature with all that the block states. `falling` is the way that a lone armour class runs."""
    found = fields_stated(block, game, falling=falling)
    known = found.keys() | ({Stat.ARMOUR_CLASS.value} if block.armour is not None else set())
    blank = tuple(stat for stat in creature.blank if stat.value not in known)
    return replace_or_refuse(creature, **found, **more, blank=blank)


def fields_stated(block: StatBlock, game: GameRules, *, falling: bool) -> dict[str, object]:
    """The fields of a creature that the block gives, by their names."""
    movement = block.typed(StatLabel.MOVEMENT)
    is_falling = falling if block.lone_class is not None else bool(block.falls)
    bonus = block.attack_bonus
    if bonus is None and block.thac0 is not None:
        bonus = max(-20, min(99, game.turned(block.thac0)))
    found: dict[str, object] = {
        "hit_points": block.hit_points,
        "hit_dice": _hit_dice(block)[:40] or None,
        "armour_class": _rising(block, game, falling),
        "attack_bonus": bonus,
        "attacks": block.typed(StatLabel.ATTACKS)[:400] or None,
        "damage": block.damage,
        "movement": movement[:200] or None,
        "speed": speed_of(
            movement, is_modern=block.is_modern, is_falling=is_falling, has_morale=StatLabel.MORALE in block.stated
        ),
        "number": block.number,
        "morale": block.morale,
        "saves": block.saves or None,
        "save": block.save,
        "xp": block.xp,
    }
    if block.armour is not None:
        scores = {"strength": block.saves.get("STR", -1), "dexterity": block.saves.get("DEX", -1)}
        found |= {"armour": str(block.armour or "")} | {name: score for name, score in scores.items() if score >= 0}
    return {name: value for name, value in found.items() if value is not None}


def _hit_dice(block: StatBlock) -> str:
    """The hit dice as the book has them, without the points or bonus in brackets, or else the level."""
    typed = re.sub(r"\s*[(\[].*", "", block.typed(StatLabel.HIT_DICE))
    if block.life.is_one_of_several:
        return (block.life.dice or "").replace("d8", "") + "*" * typed.count("*")
    if typed and block.life.dice and not re.search("h(?:p|it)", typed, re.I):
        return re.sub(r"^0?[.,]5", "1/2", re.sub(r"^0?[.,]25", "1/4", typed))
    if block.level is not None:
        return str(block.level)
    return "" if typed else block.life.dice or ""


def _rising(block: StatBlock, game: GameRules, falling: bool) -> int | None:
    if block.worn:
        has_shield = "shield" in block.typed(StatLabel.ARMOUR_CLASS, StatLabel.ARMOUR).lower()
        number = game.unarmoured + has_shield
        number += next((bonus for name, bonus in game.armour_bonus.items() if block.worn in name.lower()), 0)
    elif block.armour_class is None:
        return None
    else:
        number = block.armour_class.number
        number = game.turned(number) if falling and block.lone_class is not None else number
    return max(-20, min(99, number))
