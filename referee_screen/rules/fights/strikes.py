"""The different attacks that a fighter can make, and which of them they have left this round."""

import re
from typing import NamedTuple

from referee_screen.dice.notation import spelled_out, with_bonus
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.encounters.encounter import Encounter, StrikeMade
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Ability, CombatDepth
from referee_screen.rules.encounters import meetings
from referee_screen.rules.party import arms, weapons
from referee_screen.rules.sheets import armour, classes, creatures
from referee_screen.rules.sheets.targets import known_modifier
from referee_screen.rules.stat_blocks import attack_lines, weapon_names
from referee_screen.rules.stat_blocks.labels import StatLabel
from referee_screen.rules.tables import stat_lines


class Strike(NamedTuple):
    """One of a fighter's attacks."""

    name: str
    damage: str = ""  # empty if it does none, or that is not known
    times: int = 1
    is_missile: bool = False
    note: str = ""
    bonus: int | None = None  # a weapon's enchantment, or a creature's whole bonus if this attack has its own
    routine: int = 0  # a round's attacks are all those with the same number
    needs_ammunition: bool = False
    is_aimed: bool = True  # false for breath, a gaze and the like, which have no roll to hit

    @property
    def ability(self) -> Ability:
        """What helps a character to hit with it."""
        return Ability.PHYSICAL_GRACE_ATTACK if self.is_missile else Ability.PHYSICAL_FORCE_ATTACK


def sheet_of(campaign: Campaign, who: int) -> Character | Creature:
    if who > 0:
        return campaign.one(Character, who)
    encounter = meetings.current_encounter(campaign)
    return encounter.creature_of(meetings.foe_in(encounter, who))


def plain_strike(campaign: Campaign, sheet: Character | Creature) -> Strike:
    """The attack that is made when none is chosen."""
    if isinstance(sheet, Creature):
        return Strike(attack_lines.UNNAMED, "" if Stat.DAMAGE in sheet.blank else sheet.damage)
    damage, to_hit = arms.weapon_in_hand(campaign, sheet)
    return Strike(weapons.UNNAMED, damage, bonus=to_hit)


def strikes_of(campaign: Campaign, who: int) -> list[Strike]:
    """The attacks of a character or, for a negative id, a foe. The first has the damage of a plain attack."""
    sheet = sheet_of(campaign, who)
    return creatures_strikes(campaign, sheet) if isinstance(sheet, Creature) else _characters_strikes(campaign, sheet)


def _characters_strikes(campaign: Campaign, character: Character) -> list[Strike]:
    found = []
    for one in weapons.weapons_of(campaign, character):
        held = Strike(one.name, one.damage, bonus=one.to_hit)
        flying = held._replace(is_missile=True, note=f"range {one.range}" if one.range else "")
        if one.is_missile:
            is_its_own_ammunition = weapon_names.is_missile_weapon(one.name) and not weapon_names.is_shot(one.name)
            found.append(flying._replace(needs_ammunition=not is_its_own_ammunition))
        else:
            found += [held, flying._replace(name=f"{one.name}, thrown")] if one.can_be_thrown else [held]
    return [one._replace(routine=routine) for routine, one in enumerate(found)]


def creatures_strikes(campaign: Campaign, creature: Creature) -> list[Strike]:
    """Its attacks, from its line of them and, if the book gives their damage apart, from its stat block."""
    block = stat_lines.block_in(creature.stat_line) if creature.stat_line else None
    is_as_printed = block is not None and block.typed(StatLabel.ATTACKS)[:400] == creature.attacks
    damage_line = block.typed(StatLabel.DAMAGE) if block and is_as_printed else ""
    printed, plain = attack_lines.attacks_in(creature.attacks, damage_line), plain_strike(campaign, creature)
    found = [Strike(**one._asdict(), is_aimed=_is_aimed(one)) for one in printed]
    if not found:
        return [plain]
    if "WIL" in map(str.upper, creature.saves) or armour.has_fixed_armour(campaign):
        found = [one._replace(damage=_better_of_a_pair(one.damage, creature)) for one in found]
    if "WIL" in map(str.upper, creature.saves):  # a block with these scores lists what it has, and it uses one a round
        found = [one._replace(routine=routine) for routine, one in enumerate(found)]
    if creature.attack_bonus is not None:  # which is the first attack's, and may have been edited since
        found[0] = found[0]._replace(bonus=None)
    return _with_plain_first(found, plain, is_as_printed=is_as_printed) if plain.damage else found


def _with_plain_first(found: list[Strike], plain: Strike, *, is_as_printed: bool) -> list[Strike]:
    """Puts first the attack that has the creature's damage. A damage typed over the book's stands in its place."""
    at = next((at for at, one in enumerate(found) if one.damage and _same(one.damage, plain.damage)), None)
    if at is None and (is_as_printed or not any(one.damage for one in found)):
        at = next((at for at, one in enumerate(found) if one.damage), 0)
    if at is None:
        return [plain._replace(routine=-1), *found]
    return [found[at]._replace(damage=plain.damage), *found[:at], *found[at + 1 :]]


def _same(dice: str, other: str) -> bool:
    return spelled_out(dice) == spelled_out(other)


def _is_aimed(attack: attack_lines.PrintedAttack) -> bool:
    is_by_name = re.search(r"(?i)\b(?:breath|gaze|spells?|special|song|shriek|wail)$", attack.name)
    return not (is_by_name or re.search(r"for half|^all ", attack.note)) or attack.bonus is not None


def _better_of_a_pair(damage: str, creature: Creature) -> str:
    """Where armour comes off damage, “d6+d6” is the better of two dice, and not their sum."""
    pair = re.fullmatch(r"1(d\d+)\+1(d\d+)", damage)
    if pair is None or damage == creature.damage:
        return damage
    return f"2{pair[1]}kh1" if pair[1] == pair[2] else f"1{pair[1]}"


def with_bonus_of(creature: Creature, strike: Strike) -> Creature:
    """The creature as it fights with this attack."""
    return creature if strike.bonus is None else creature.replace(attack_bonus=strike.bonus)


def number_to_hit(campaign: Campaign, sheet: Character | Creature, strike: Strike) -> int:
    """What an attack needs in a game of target numbers, before the target's avoidance is added."""
    if isinstance(sheet, Creature):
        return creatures.target_number(campaign, with_bonus_of(sheet, strike))
    return classes.target_number(campaign, sheet) - (strike.bonus or 0)


def avoidance_of(campaign: Campaign, who: int) -> int:
    """What a fighter adds to the number that is needed to hit them."""
    sheet = sheet_of(campaign, who)
    if isinstance(sheet, Creature):
        return creatures.avoidance(campaign, sheet)
    return known_modifier(campaign, sheet, armour.DODGING) + armour.from_shield_and_items(campaign, sheet)


def bonus_to_hit(campaign: Campaign, sheet: Character | Creature, strike: Strike) -> int | None:
    """An attack's bonus against armour class, or None if that is not known."""
    if isinstance(sheet, Creature):
        return creatures.attack_bonus(campaign, with_bonus_of(sheet, strike))
    return classes.attack_bonus(campaign, sheet) + (strike.bonus or 0) + known_modifier(campaign, sheet, strike.ability)


def adds_strength(campaign: Campaign, sheet: Character | Creature, strike: Strike) -> bool:
    is_in_the_game = armour.has_armour_class(campaign) and campaign.rules.game.strength_adds_damage
    return is_in_the_game and isinstance(sheet, Character) and not strike.is_missile


def strike_words(campaign: Campaign, who: int, strike: Strike, target: int | None = None) -> str:
    """Its numbers, for a button: “+3 · 1d8+1”, “THAC0 17 [+2] · 1d6”, “13+ · 1d6”, or only its damage.

    A target number is what the roll needs against the `target`, if there is one.
    """
    sheet, game, to_hit, damage = sheet_of(campaign, who), campaign.rules.game, "", strike.damage
    if strike.is_aimed and armour.has_armour_class(campaign):
        if (bonus := bonus_to_hit(campaign, sheet, strike)) is not None:
            to_hit = f"{'THAC0 ' if armour.has_thac0(game) else ''}{armour.attack_words(game, bonus)}"
    elif strike.is_aimed and campaign.rules.combat.depth is CombatDepth.TARGET_NUMBERS:
        to_hit = f"{number_to_hit(campaign, sheet, strike) + (avoidance_of(campaign, target) if target else 0)}+"
    if isinstance(sheet, Character) and adds_strength(campaign, sheet, strike):
        plus = re.fullmatch(r"(\d*d\d+)([-+]\d+)", damage)  # so that it reads 1d8+3, and not 1d8+1+2
        damage = with_bonus(
            plus[1] if plus else damage, known_modifier(campaign, sheet, strike.ability) + int(plus[2] if plus else 0)
        )
    return " · ".join(filter(None, (to_hit, damage)))


def made_so_far(encounter: Encounter) -> tuple[StrikeMade, ...]:
    """The chosen attacks that have been made in the current go."""
    return tuple(one for one in encounter.strikes_made if (one.round, one.up) == (encounter.round, encounter.up))


def strikes_left(campaign: Campaign, who: int) -> list[int]:
    """How many more times the fighter can make each of `strikes_of` in this go. It is advice, and stops nobody."""
    encounter, found = meetings.current_encounter(campaign), strikes_of(campaign, who)
    made = [one.using for one in made_so_far(encounter) if one.who == who and one.using < len(found)]
    if who in encounter.acted:
        return [0] * len(found)
    return [
        0 if made and one.routine != found[made[-1]].routine else max(0, one.times - made.count(at))
        for at, one in enumerate(found)
    ]


def next_strike(campaign: Campaign, who: int) -> int:
    """The index of the attack to offer: the first that is left, or else the first."""
    return next((at for at, left in enumerate(strikes_left(campaign, who)) if left), 0)
