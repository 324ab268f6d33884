"""One attack, grapple or manoeuvre, rolled as the campaign's game rolls it."""

import re
from collections import Counter
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.dice.notation import spelled_out
from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import GRAPPLED, CombatSide, Encounter, Foe, Go, StrikeMade
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Ability, CombatDepth, Stock
from referee_screen.model.ruleset.game import Critical
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative, morale, positions, strikes
from referee_screen.rules.fights.strikes import Strike
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.health import afflict, hp_after_damage, hurt, with_condition
from referee_screen.rules.sheets import armour, creatures
from referee_screen.rules.sheets.targets import check_target
from referee_screen.rules.supplies import custom_resources

_FIGHTS = RollKind.FIGHTS
_FORCE = Ability.PHYSICAL_FORCE_ATTACK
_AMMUNITION = ("ammunition", "ammo", "arrows")
MANOEUVRES = {"Disarm": "disarmed", "Trip": "prone", "Shove": "shoved back", "Blind": "blinded"}
"""The usual manoeuvres, and the condition that each gives."""


def rolls_attacks(campaign: Campaign) -> bool:
    return campaign.rules.combat.depth is not CombatDepth.HIT_POINTS


class _Fighter(NamedTuple):
    id: int
    name: str
    sheet: Character | Creature


class _Swing(NamedTuple):
    """What came of the roll to hit."""

    hits: bool
    words: str = ""
    is_critical: bool = False


def _fighter(campaign: Campaign, who: int) -> _Fighter:
    if who > 0:
        character = living_character(campaign, who)
        return _Fighter(who, character.name, character)
    encounter = meetings.current_encounter(campaign)
    foe = meetings.foe_in(encounter, who)
    return _Fighter(who, foe.name, encounter.creature_of(foe))


class Attack(Action):
    """One attack, grapple or manoeuvre. Characters have positive ids, and foes negative ones."""

    target: int
    attacker: int | None = None  # None is whoever is next
    grapple: bool = False
    condition: str = ""  # makes it a manoeuvre, which gives this in place of damage
    using: int | None = None  # an index into `strikes_of`. None is a plain attack, and the attacker's last of the go.


@rule("attack")
def attack(draft: Draft, action: Attack, dice: Dice) -> None:
    condition = action.condition.strip()[:120]
    deed = "grapple" if action.grapple else "manoeuvre" if condition else "attack"
    draft.name_act(deed)
    encounter = initiative.come_to_blows(draft, dice)
    who = action.attacker or initiative.next_to_strike(draft, encounter, at_foe=action.target < 0)
    if who is None or who == action.target:
        raise Refusal("Nobody is able to strike.")
    attacker, target = _fighter(draft, who), _fighter(draft, action.target)
    draft.name_act(f"{attacker.name}’s {deed}")
    using = action.using if deed == "attack" else None
    strike = _chosen(draft, attacker, using)
    ammunition = _ammunition_for(draft, action, strike)
    encounter = _engage(draft, encounter, who, target.id, strike)
    swing = _swing(draft, dice, attacker, target, strike, is_for_damage=deed == "attack")
    said, damage = [swing.words], 0
    if not swing.hits:
        title = f"{attacker.name} misses {target.name}"
    elif action.grapple:
        title, contest = _grapple(draft, dice, attacker, target)
        said.append(contest)
    elif condition:
        title = f"{attacker.name} leaves {target.name} {condition}"
        _give_condition(draft, dice, target.id, condition)
    elif not strike.is_aimed:
        title = f"{attacker.name} attacks {target.name}"
        if strike.damage:
            rolled = dice.roll("attack-damage", "Damage", strike.damage, _FIGHTS)
            said.append(f"Damage {rolled}, before any save: click whoever takes it, and type it.")
    elif not strike.damage:
        title = f"{attacker.name} hits {target.name}"
        said.append("" if strike.note else f"Its damage is not known: click {target.name} and type it.")
    else:
        damage, how = _damage(draft, dice, attacker, target, strike, is_critical=swing.is_critical)
        title = f"{attacker.name} hits {target.name} for {damage}"
        said.append(how)
    if using is not None and strike.name != strikes.plain_strike(draft, attacker.sheet).name:
        title += f" ({strike.name})"
    if swing.hits and strike.note and attacker.id < 0:
        said.append(f"{strike.name}: {strike.note}.")
    if damage and target.id > 0:
        said.append(hurt(draft, target.id, damage))
    text = " ".join(filter(None, said))
    draft.edit(encounter, last_blow=f"{title}. {text}".strip())
    _count_attack(draft, who, using)
    draft.log(Topic.FIGHT, title, text)
    if ammunition:
        custom_resources.spend_one(draft, ammunition)
    if damage and target.id < 0:
        foe = meetings.foe_in(encounter, target.id)
        morale.change_foes(draft, dice, [foe.replace(hp=hp_after_damage(foe, damage))])


def _engage(draft: Draft, encounter: Encounter, who: int, target: int, strike: Strike) -> Encounter:
    """A newcomer who trades blows is seen by the players, and whoever strikes by hand comes within reach."""
    if encounter.shown and not encounter.is_all_shown and draft.rules.flight.in_use:
        foes = [foe.replace(unshown=False) if foe.id in (who, target) else foe for foe in encounter.foes]
        encounter = draft.edit(encounter, foes=foes)
    if strike.is_aimed and not strike.is_missile:
        positions.close_in(draft, encounter, who, target)
    return meetings.current_encounter(draft)


class AttackTogether(Action):
    """Every attack that one side has left in this go."""

    side: CombatSide = CombatSide.FOES
    targets: tuple[tuple[int, int], ...] = ()  # of an attacker, and whom the referee has set them on


@rule("attack-together")
def attack_together(draft: Draft, action: AttackTogether, dice: Dice) -> None:
    attackers = initiative.yet_to_attack(draft, initiative.come_to_blows(draft, dice), action.side)
    if not attackers:
        raise Refusal("Nobody on that side has an attack left in this go.")
    aimed, beset, first = dict(action.targets), Counter[int](), meetings.current_encounter(draft)
    hp_before = {one.id: one.hp for one in _everybody(draft)}
    for who in attackers:
        target = aimed.get(who)
        while who in initiative.yet_to_attack(draft, encounter := meetings.current_encounter(draft), action.side):
            if target not in initiative.actors(draft, encounter, Go(side=CombatSide.BOTH)) or target == who:
                target = positions.nearest_enemy(draft, encounter, who, beset)
            if target is None:
                break
            blow = Attack(target=target, attacker=who, using=strikes.next_strike(draft, who), anyway=action.anyway)
            attack(draft, blow, dice)
        beset[target or 0] += 1
    lost = ((one.name, hp_before[one.id] - one.hp) for one in _everybody(draft))
    wounds = listed((f"{name} takes {damage}" for name, damage in lost if damage > 0), 8)
    side = first.title if action.side is CombatSide.FOES else "the party"
    draft.edit(meetings.current_encounter(draft), last_blow=f"The attacks of {side}: {wounds or 'nobody is hurt'}.")
    draft.name_act(f"the attacks of {side}")


def _everybody(campaign: Campaign) -> list[Character | Foe]:
    return [*campaign.present, *meetings.current_encounter(campaign).foes]


def _chosen(campaign: Campaign, attacker: _Fighter, using: int | None) -> Strike:
    if using is None:
        return strikes.plain_strike(campaign, attacker.sheet)
    found = strikes.strikes_of(campaign, attacker.id)
    if not 0 <= using < len(found):
        raise Refusal(f"{attacker.name} has no such attack.")
    return found[using]


def _ammunition_for(campaign: Campaign, action: Attack, strike: Strike) -> Stock | None:
    """The stock that a shot uses up, if the campaign counts it and there is any."""
    counted = (one for one in campaign.rules.resources.others if one.is_counted and strike.needs_ammunition)
    stock = next((one for one in counted if one.name.casefold() in _AMMUNITION), None)
    if stock and not custom_resources.amount_of(campaign, stock):
        action.refuse_unless_overridden(f"The party has no {stock.name.lower()} left.")
        return None
    return stock


def _count_attack(draft: Draft, who: int, using: int | None) -> None:
    """Notes the attack. Whoever has more to make this round has not yet acted, and so stays next to strike."""
    encounter = meetings.current_encounter(draft)
    if using is not None:
        made = StrikeMade(who=who, using=using, round=encounter.round, up=encounter.up)
        encounter = draft.edit(encounter, strikes_made=(*strikes.made_so_far(encounter), made))
    if using is None or not any(strikes.strikes_left(draft, who)):
        draft.edit(encounter, acted=(*encounter.acted, who))


def _roll_to_hit(draft: Draft, dice: Dice, attacker: _Fighter, detail: str) -> int:
    die = draft.rules.combat.attack_die
    return dice.roll(f"attack/{attacker.id}", f"{attacker.name}’s attack", die, _FIGHTS, detail=detail)


def _swing(
    draft: Draft, dice: Dice, attacker: _Fighter, target: _Fighter, strike: Strike, *, is_for_damage: bool
) -> _Swing:
    if not strike.is_aimed:
        return _Swing(True)
    if armour.has_armour_class(draft):
        return _against_armour_class(draft, dice, attacker, target, strike)
    if draft.rules.combat.depth is CombatDepth.ALWAYS_HIT or armour.has_fixed_armour(draft):
        return _Swing(True) if is_for_damage else _unless_they_save(draft, dice, target)
    if target.id > 0:
        scores.bonus_of(draft, dice, target.id, armour.DODGING)  # rolls the score, if it is still blank
    needs = strikes.number_to_hit(draft, attacker.sheet, strike) + strikes.avoidance_of(draft, target.id)
    total = _roll_to_hit(draft, dice, attacker, f"Needs {needs} or over.")
    return _Swing(total >= needs, f"Rolled {total}, needing {needs}.")


def _unless_they_save(draft: Draft, dice: Dice, target: _Fighter) -> _Swing:
    """Rolls the target's dodge against a manoeuvre, in a game that has no roll to hit."""
    needs = check_target(draft, _score(draft, dice, target, armour.DODGING))
    total = scores.roll_for(dice, f"dodge/{target.id}", f"{target.name}’s dodge", needs, _FIGHTS)
    return _Swing(not needs.is_met_by(total), f"{target.name} rolls {total} to avoid it, needing {needs.words}.")


def _against_armour_class(draft: Draft, dice: Dice, attacker: _Fighter, target: _Fighter, strike: Strike) -> _Swing:
    game, bonus = draft.rules.game, _attack_bonus(draft, dice, attacker, strike)
    rising = _armour_class(draft, target)
    if bonus is None or rising is None:
        total = _roll_to_hit(draft, dice, attacker, "")
        reach = f", which hits AC {armour.class_words(game, total + bonus)}" if bonus is not None else ""
        lacking = f"{target.name}’s armour class" if rising is None else f"{attacker.name}’s attack"
        words, hits = f"Rolled {total}{reach}.", None
    else:
        against = f"AC {armour.class_words(game, rising)}, at {bonus:+}"
        total = _roll_to_hit(draft, dice, attacker, f"Needs {rising - bonus} or over, for {against}.")
        words, hits = f"Rolled {total}, needing {rising - bonus} for {against}.", total + bonus >= rising
    lowest, highest = extremes(draft.rules.combat.attack_die)
    if game.critical is not Critical.NOTHING and total in (lowest, highest):
        is_critical = total == highest and game.critical is not Critical.HITS
        natural = "A critical hit." if is_critical else "" if hits is (total == highest) else f"A natural {total}."
        return _Swing(total == highest, f"{words} {natural}".strip(), is_critical)
    if hits is None:
        detail = f"{words} {lacking} is not known."
        hits = dice.choose(f"does-it-hit/{attacker.id}", "Does it hit?", ("Hit", "Miss"), detail=detail) == 0
    return _Swing(hits, words)


def _attack_bonus(draft: Draft, dice: Dice, attacker: _Fighter, strike: Strike) -> int | None:
    if attacker.id > 0:
        scores.bonus_of(draft, dice, attacker.id, strike.ability)  # rolls the score, if it is still blank
    return strikes.bonus_to_hit(draft, strikes.sheet_of(draft, attacker.id), strike)


def _armour_class(draft: Draft, target: _Fighter) -> int | None:
    if isinstance(target.sheet, Creature):
        return creatures.armour_class(draft, target.sheet)
    # A blank score is not rolled for this, so that a blow is against the armour class that the card shows.
    return armour.armour_class(draft, draft.one(Character, target.id))


def _damage(
    draft: Draft, dice: Dice, attacker: _Fighter, target: _Fighter, strike: Strike, *, is_critical: bool
) -> tuple[int, str]:
    """The damage that gets through, and a sentence on how it came to that if it is not just the dice."""
    game, weapon = draft.rules.game, strike.damage
    if is_critical and game.critical is Critical.DOUBLES:
        weapon = re.sub(
            r"(?<![\dd])(\d*)d(?=\d)", lambda found: f"{min(1_000, 2 * int(found[1] or 1))}d", spelled_out(weapon)
        )
    dealt = dice.roll("attack-damage", "Damage", weapon, _FIGHTS)
    if armour.has_armour_class(draft):
        is_strong = strikes.adds_strength(draft, attacker.sheet, strike)
        bonus = scores.bonus_of(draft, dice, attacker.id, _FORCE) if is_strong else 0
        why = f"Damage {dealt}, at {bonus:+} for {scores.score_for(draft, _FORCE)}." if bonus else ""
        return max(1, dealt + bonus), why
    stopped = _stopped_by_armour(draft, dice, target)
    return max(0, dealt - (stopped or 0)), "" if stopped is None else f"Damage {dealt}, less {stopped} for armour."


def _stopped_by_armour(draft: Draft, dice: Dice, target: _Fighter) -> int | None:
    """None if the target has no armour."""
    sheet = target.sheet
    if armour.has_fixed_armour(draft):
        stops = (
            creatures.fixed_armour(draft, sheet) if isinstance(sheet, Creature) else armour.fixed_armour(draft, sheet)
        )
        return stops or None
    die = sheet.armour if isinstance(sheet, Creature) else draft.rules.combat.armour_dice.get(sheet.armour, "")
    return dice.roll("armour", "Armour", die, _FIGHTS) if die else None


def _score(draft: Draft, dice: Dice, fighter: _Fighter, ability: Ability) -> int:
    if isinstance(fighter.sheet, Character):
        return scores.score_of(draft, dice, fighter.id, scores.score_for(draft, ability))
    return fighter.sheet.strength if ability is _FORCE else fighter.sheet.dexterity


def _grapple(draft: Draft, dice: Dice, attacker: _Fighter, target: _Fighter) -> tuple[str, str]:
    """Rolls the contest of a grapple, and returns the title and text for the journal.

    Whoever succeeds by more wins. The defender uses the better of two scores.
    """
    ours = _score(draft, dice, attacker, _FORCE)
    theirs = max(_score(draft, dice, target, one) for one in (_FORCE, armour.DODGING))
    die = draft.rules.characters.check_die
    rolls = [
        dice.roll(f"grapple/{one.id}", f"{one.name}’s grapple", die, _FIGHTS, detail=f"Needs {score} or under.")
        for one, score in ((attacker, ours), (target, theirs))
    ]
    by, against = ours - rolls[0], theirs - rolls[1]
    text = f"{attacker.name} rolls {rolls[0]} against {ours}, and {target.name} {rolls[1]} against {theirs}."
    if by < 0 or by < against:
        return f"{target.name} throws off {attacker.name}", text
    if by == against:
        return f"{attacker.name} and {target.name} are locked in a stalemate", text
    _give_condition(draft, dice, target.id, GRAPPLED)
    return f"{attacker.name} grapples {target.name}", text


def _give_condition(draft: Draft, dice: Dice, who: int, condition: str) -> None:
    if who > 0:
        afflict(draft, who, condition)
    else:
        foe = meetings.foe_in(meetings.current_encounter(draft), who)
        morale.change_foes(draft, dice, [foe.replace(conditions=with_condition(foe.conditions, condition))])
