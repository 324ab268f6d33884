"""A stat block that has been read: its numbers, and what in it could not be understood."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.rules.stat_blocks import figures
from referee_screen.rules.stat_blocks.figures import ArmourClass, Life
from referee_screen.rules.stat_blocks.labels import ARMOURS, Stated, StatLabel

_WORN = lazy_pattern(r"\b(leather|scale|chain|banded|plate|unarmou?red|none)", re.I)
_THREE_SCORES = {"STR", "DEX", "WIL", "CTRL", "CHA"}  # the third has another name in each of Cairn's kin
MOST_STOPPED = 3  # in Cairn and its kin, where armour is taken off damage


@dataclass
class StatBlock:
    """Whatever the block does not state is None or empty."""

    stated: Stated
    life: Life = field(default_factory=Life)
    level: int | None = None
    armour_class: ArmourClass | None = None
    worn: str = ""  # for an armour class that is given as “as chain”
    armour: int | None = None  # which is taken off damage
    thac0: int | None = None
    attack_bonus: int | None = None
    damage: str | None = None
    number: str | None = None
    morale: int | None = None
    saves: dict[str, int] = field(default_factory=dict)
    save: int | None = None
    xp: int | None = None
    warnings: list[str] = field(default_factory=list)

    def typed(self, *labels: StatLabel) -> str:
        """The words after the first of these labels that the block has."""
        return next((self.stated[label] for label in labels if label in self.stated), "")

    @property
    def hit_points(self) -> str | None:
        """What is rolled for each one met: its own points if the block gives them, and otherwise its dice."""
        life = self.life
        if life.points and not (life.is_average and life.dice):
            return str(life.points)
        return life.dice or (None if self.level is None else f"{self.level}d8" if self.level else "1")

    @property
    def has_three_scores(self) -> bool:
        """True if it has scores, and only those of Cairn and its kin."""
        return bool(self.saves) and self.saves.keys() <= _THREE_SCORES

    @property
    def is_modern(self) -> bool:
        """True for Shadowdark, Dungeon Crawl Classics and the later editions, where armour class always rises."""
        if self.thac0 is not None:
            return False
        return bool(
            self.saves.keys() & {"Fort", "Will", "Ch", "CHA"}
            or StatLabel.CHALLENGE in self.stated
            or (self.level is not None and self.morale is None and StatLabel.HIT_DICE not in self.stated)
            or re.match(r"\d+ ?\(\d+d", self.typed(StatLabel.HIT_POINTS), re.I)
            or re.match(r"(?:double )?near\b", self.typed(StatLabel.MOVEMENT), re.I)
        )

    @property
    def lone_class(self) -> int | None:
        """Its armour class, if that is one number that does not say which way it runs."""
        return self.armour_class.number if self.armour_class and not self.armour_class.is_rising else None

    @property
    def falls(self) -> bool | None:
        """Whether its game's armour class falls, if the block alone settles that."""
        if self.lone_class is None:
            return True if self.armour_class and StatLabel.ARMOUR_CLASS in self.stated else None
        if self.is_modern or self.lone_class > 10:
            return False
        return True if self.thac0 is not None or self.lone_class < 1 else None


def most_fall(blocks: Sequence[StatBlock]) -> bool | None:
    """Whether armour class falls in a file, going by all its blocks. None if nothing shows it."""
    votes = [one.falls for one in blocks if one.falls is not None]
    votes += [True for one in blocks if one.falls is None and one.lone_class is not None and one.lone_class < 10]
    return votes.count(True) >= votes.count(False) if votes else None


def read_block(stated: Stated) -> StatBlock:
    block = StatBlock({label: value for label, value in stated.items() if not figures.states_nothing(value)})
    typed = block.typed
    block.saves, block.save = figures.saves(typed(StatLabel.SAVES)), figures.whole_number(typed(StatLabel.SAVES), 2, 20)
    if block.saves:
        block.save = None
    block.level = figures.whole_number(typed(StatLabel.LEVEL), 0, 99)
    block.thac0 = figures.whole_number(typed(StatLabel.THAC0), -10, 30)
    block.number = figures.number_appearing(typed(StatLabel.NUMBER))
    block.morale = figures.morale(typed(StatLabel.MORALE))
    in_challenge = re.search(r"([\d,]+) ?xp|xp ([\d,]+)", typed(StatLabel.CHALLENGE), re.I)
    block.xp = figures.xp(typed(StatLabel.XP) or (in_challenge[1] or in_challenge[2] if in_challenge else ""))
    _read_life(block)
    _read_armour(block)
    _read_attacks(block)
    understood = {
        StatLabel.HIT_DICE: figures.hit_dice(typed(StatLabel.HIT_DICE)) != Life(),
        StatLabel.HIT_POINTS: figures.hit_points(typed(StatLabel.HIT_POINTS)) != Life(),
        StatLabel.ARMOUR_CLASS: block.armour_class or block.worn,
        StatLabel.ARMOUR: block.armour_class or block.worn or block.armour is not None,
        StatLabel.DAMAGE: block.damage,
        StatLabel.NUMBER: block.number,
        StatLabel.MORALE: block.morale is not None,
    }
    for label, value in understood.items():
        if label in block.stated and not value:
            block.warnings.append(f"{label} “{typed(label)[:60]}” gives no number that can be used.")
    if block.morale is not None and block.morale > 12:
        block.warnings.append(f"Morale {block.morale} is over 12, so on 2d6 it never flees.")
    return block


def _read_life(block: StatBlock) -> None:
    dice, points = (
        figures.hit_dice(block.typed(StatLabel.HIT_DICE)),
        figures.hit_points(block.typed(StatLabel.HIT_POINTS)),
    )
    block.life = dice._replace(dice=dice.dice or points.dice)
    if points.points:
        block.life = block.life._replace(points=points.points, is_average=points.is_average)
    rolled = re.fullmatch(r"(\d+)d\d+([-+]\d+)?", block.life.dice or "")
    if rolled and block.life.points and block.life.points < int(rolled[1]) + min(0, int(rolled[2] or 0)):
        block.warnings.append(f"{block.life.points} hit points are fewer than {rolled[0]} can roll.")
    if dice.is_one_of_several:
        block.warnings.append(f"Hit dice “{block.typed(StatLabel.HIT_DICE)[:60]}” give a choice. The first was taken.")


def _read_armour(block: StatBlock) -> None:
    text, armour = block.typed(StatLabel.ARMOUR_CLASS, StatLabel.ARMOUR), block.typed(StatLabel.ARMOUR)
    stopped = figures.whole_number(armour, 0, MOST_STOPPED)
    has_scores = block.has_three_scores and not block.life.dice
    if (rising := figures.whole_number(block.typed(StatLabel.RISING_CLASS), 0, 60)) is not None:
        block.armour_class = ArmourClass(rising, True)
    elif StatLabel.ARMOUR_CLASS not in block.stated and (has_scores or (stopped is not None and not block.life.dice)):
        # Cairn leaves Armor out when there is none.
        block.armour = figures.whole_number(armour, 0, 99) if armour else 0
    else:
        block.armour_class = figures.armour_class(text)
        if not block.armour_class and (worn := _WORN.search(text)):
            block.worn = worn[1].lower()
        is_bare = not block.stated.keys() & {StatLabel.ARMOUR_CLASS, StatLabel.THAC0}
        if is_bare and stopped is not None and block.lone_class is not None:
            block.warnings.append(f"Armour {stopped} was read as an armour class, but may be taken off damage.")


def _read_attacks(block: StatBlock) -> None:
    attacks, thac0 = block.typed(StatLabel.ATTACKS), block.typed(StatLabel.THAC0)
    block.damage = figures.damage(block.typed(StatLabel.DAMAGE)) or figures.damage(attacks, among_attacks=True)
    if block.armour is not None and (pair := re.fullmatch(r"1(d\d+)\+1?(d\d+)", block.damage or "")):
        block.damage = f"2{pair[1]}kh1" if pair[1] == pair[2] else f"1{pair[1]}"  # Cairn keeps the better die
    bonuses = (
        figures.whole_number(block.typed(StatLabel.ATTACK_BONUS), -20, 99),
        figures.bracketed_bonus(thac0),
        block.life.attack_bonus,
        None if thac0 else figures.attack_bonus(attacks),
    )
    block.attack_bonus = next((bonus for bonus in bonuses if bonus is not None and bonus >= -20), None)
    if thac0.startswith("+"):  # some layouts keep a bonus under that name
        block.thac0, block.attack_bonus = None, figures.whole_number(thac0, 0, 99)


def armour_as_typed(block: StatBlock) -> str | None:
    """The armour class in the book's own form, such as “5 [14]”, or Cairn's “2 Armor”."""
    if not block.stated.keys() & ARMOURS or not (block.armour_class or block.worn or block.armour is not None):
        return None
    if block.armour is not None:
        return f"{block.armour} Armor"
    lone, rising = block.typed(StatLabel.ARMOUR_CLASS, StatLabel.ARMOUR), block.typed(StatLabel.RISING_CLASS)
    return f"{lone} [{rising}]" if lone and rising and "[" not in lone else lone or rising
