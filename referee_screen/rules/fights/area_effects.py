"""Damage, healing, a condition or a save for any number of foes and friends at once, as from a spell."""

from enum import StrEnum
from typing import Literal

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.dice.notation import is_dice
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Foe
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import conditions, initiative, morale
from referee_screen.rules.party import health, scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.group_actions import Deed
from referee_screen.rules.sheets import creatures, saves

_ALL = 400  # more names than a fight can hold
_COUNTED = (Deed.DAMAGE, Deed.HEALING)


class Saving(StrEnum):
    """What a save does for whoever passes it."""

    NONE = "no save"
    AVOIDS = "a save avoids it"
    HALVES = "a save halves it"


class ApplyToFighters(Action):
    """Characters have positive ids, and foes negative ones."""

    who: tuple[int, ...]
    deed: Literal[Deed.DAMAGE, Deed.HEALING, Deed.CONDITION, Deed.CURE, Deed.SAVE]
    amount: int | str = 1  # dice are rolled once, for all of them
    condition: str = ""
    rounds: int | str | None = None  # how long the condition lasts; dice are rolled once. None is until it is ended.
    saving: Saving = Saving.NONE
    save: str = ""  # its name, in a game that has several
    difficulty: int | None = None


@rule("apply-to-fighters")
def apply_to_fighters(draft: Draft, action: ApplyToFighters, dice: Dice) -> None:
    encounter, deed = meetings.current_encounter(draft), action.deed
    targets: list[Foe | Character] = [
        meetings.foe_in(encounter, who) if who < 0 else living_character(draft, who)
        for who in dict.fromkeys(action.who)
    ]
    if not targets:
        raise Refusal("Choose at least one of them.")
    if deed in (Deed.CONDITION, Deed.CURE) and not action.condition.strip():
        raise Refusal("A condition needs a name.")
    draft.name_act(f"{deed} for {_names(draft, targets)}")
    if deed is Deed.DAMAGE and any(one.id < 0 for one in targets):
        initiative.come_to_blows(draft, dice)
    amount = _rolled(dice, "fighters-amount", deed.capitalize(), action.amount) if deed in _COUNTED else 0
    if deed is Deed.CONDITION and action.rounds is not None:
        amount = min(conditions.MAX_ROUNDS, max(1, _rolled(dice, "condition-rounds", "Rounds", action.rounds)))
    may_save = deed is Deed.SAVE or (deed in (Deed.DAMAGE, Deed.CONDITION) and action.saving is not Saving.NONE)
    saved = {one.id for one in targets if may_save and _saves(draft, dice, action, one)}
    # Initiative and saves may have filled in a blank score, or a foe's hit points.
    targets = [meetings.current_encounter(draft).foe(one.id) or draft.one(Character, one.id) for one in targets]
    changed = [_changed(action, one, amount, saved=one.id in saved) for one in targets]
    _report(draft, action, changed, amount, saved if may_save else None)
    for one in changed:
        if isinstance(one, Character):
            draft.put(one)
    morale.change_foes(draft, dice, [one for one in changed if isinstance(one, Foe)])
    if deed is Deed.CONDITION:
        given = (one.id for one in changed if one.id not in saved)
        conditions.set_rounds(draft, given, health.with_condition((), action.condition)[0], amount or None)


def _names(draft: Draft, targets: list[Foe | Character]) -> str:
    foes = meetings.current_encounter(draft).names_of([one for one in targets if isinstance(one, Foe)])
    names = [*(one.name for one in targets if isinstance(one, Character)), *foes]
    # "3 Goblins" must not count as one of the "others".
    return listed(names if len(names) <= 4 else (one.name for one in sorted(targets, key=lambda one: one.id < 0)), 4)


def _rolled(dice: Dice, roll_id: str, label: str, amount: int | str) -> int:
    if isinstance(amount, int):
        return abs(amount)  # damage is often typed as -5
    if not is_dice(amount):
        raise Refusal(f"“{amount[:40]}” is neither a number nor dice.")
    return max(0, dice.roll(roll_id, label, amount, RollKind.FIGHTS))


def _saves(draft: Draft, dice: Dice, action: ApplyToFighters, one: Foe | Character) -> bool:
    if isinstance(one, Character):
        return scores.saves(draft, dice, one.id, action.save, action.difficulty)
    save, creature = saves.save_against(draft, action.save), meetings.current_encounter(draft).creature_of(one)
    target, label = creatures.save_target(draft, creature, save, action.difficulty), saves.save_title(save)
    return target.is_met_by(scores.roll_for(dice, f"save/{one.id}", f"{one.name}’s {label}", target, RollKind.FIGHTS))


def _changed(action: ApplyToFighters, one: Foe | Character, amount: int, *, saved: bool) -> Foe | Character:
    match action.deed:
        case Deed.DAMAGE:
            if saved:
                amount = amount // 2 if action.saving is Saving.HALVES else 0
            return one.replace(hp=health.hp_after_damage(one, amount))
        case Deed.HEALING:
            return one.replace(hp=health.hp_after_healing(one, amount))
        case Deed.CONDITION if not saved:
            return one.replace(conditions=health.with_condition(one.conditions, action.condition))
        case Deed.CURE:
            return one.replace(conditions=health.without_condition(one.conditions, action.condition))
    return one


def _report(
    draft: Draft, action: ApplyToFighters, targets: list[Foe | Character], amount: int, saved: set[int] | None
) -> None:
    passed = [one for one in targets if saved and one.id in saved]
    failed = [one for one in targets if not (saved and one.id in saved)]
    names, condition = _names(draft, targets), action.condition.strip()[:120]
    lasts = f" for {counted(amount, 'round')}" if amount else ""
    title = {
        Deed.DAMAGE: f"{amount:,} damage to {names}",
        Deed.HEALING: f"{amount:,} healing for {names}",
        Deed.CONDITION: f"{_names(draft, failed) or 'Nobody'}: {condition}{lasts}",
        Deed.CURE: f"{names}: no longer {condition}",
        Deed.SAVE: f"Saves: {len(failed)} of {len(targets)} {'fails' if len(failed) == 1 else 'fail'}",
    }[action.deed]
    groups = () if saved is None else (("Failed", failed), ("Saved", passed))
    said = [f"{word}: {listed((one.name for one in group), _ALL)}." for word, group in groups if group]
    draft.edit(meetings.current_encounter(draft), last_blow=" ".join((f"{title}.", *said))[:300])
    if action.deed in _COUNTED:
        said.append(f"Hit points now: {listed((f'{one.name} at {one.hp}' for one in targets), _ALL)}.")
    draft.log(Topic.FIGHT, title, " ".join(said))
