"""Applying damage, healing, XP, a condition, a check or a save to several characters in one action."""

from enum import StrEnum

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, listed
from referee_screen.dice.notation import is_dice
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.experience import add_xp
from referee_screen.rules.party.health import (
    afflict,
    exhaust,
    hp_after_healing,
    hurt,
    kill,
    shift_fatigue,
    without_condition,
)
from referee_screen.rules.sheets.saves import save_against, save_title


class Deed(StrEnum):
    """What `ApplyToGroup` does to each character."""

    CHECK = "check"
    SAVE = "save"
    DAMAGE = "damage"
    HEALING = "healing"
    EXHAUSTION = "exhaustion"
    FATIGUE = "fatigue"
    XP = "XP"
    CONDITION = "condition"
    CURE = "cure"
    DEATH = "death"


COUNTED = (Deed.DAMAGE, Deed.HEALING, Deed.EXHAUSTION, Deed.FATIGUE, Deed.XP)
"""The deeds that take an amount."""


class ApplyToGroup(Action):
    who: tuple[int, ...]
    deed: Deed
    amount: int | str = 1  # dice are rolled for each
    words: str = ""  # the score, the save or the condition
    difficulty: int | None = None


@rule("apply-to-group")
def apply_to_group(draft: Draft, action: ApplyToGroup, dice: Dice) -> None:
    who = [living_character(draft, one) for one in dict.fromkeys(action.who)]
    if not who:
        raise Refusal("Choose at least one character.")
    names, deed = listed((one.name for one in who), 3), action.deed
    draft.name_act(f"{deed} for {names}")
    if deed is Deed.DEATH:
        kill(draft, who)
    elif deed in (Deed.CHECK, Deed.SAVE):
        _roll_for_each(draft, action, dice, who)
    elif deed not in COUNTED:
        _mark(draft, action, who)
        condition = action.words.strip()
        draft.log(Topic.PARTY, f"{names}: no longer {condition}" if deed is Deed.CURE else f"{names}: {condition}")
    elif deed is Deed.EXHAUSTION and (steps := _amount(action, dice, None)) > 0:
        exhaust(draft, who, steps, Topic.PARTY, f"Exhaustion for {names}")
    else:
        said = [_change(draft, deed, one, _amount(action, dice, one)) for one in who]
        is_an_award = deed is Deed.XP and isinstance(action.amount, int)
        what = f"{action.amount:+,} XP" if is_an_award else capitalised(deed)  # the text has only the totals
        draft.log(Topic.PARTY, f"{what} for {names}", " ".join(said))


def _amount(action: ApplyToGroup, dice: Dice, character: Character | None) -> int:
    """The amount for this character or, with None, one amount for everyone."""
    if isinstance(action.amount, int):
        return action.amount
    if not is_dice(action.amount):
        raise Refusal(f"“{action.amount[:40]}” is neither a number nor dice.")
    who, name = (character.id, character.name) if character else (0, "Everyone")
    return dice.roll(f"group-amount/{who}", f"{name}’s {action.deed}", action.amount, RollKind.LOOSE)


def _mark(draft: Draft, action: ApplyToGroup, who: list[Character]) -> None:
    condition = action.words.strip()
    if not condition:
        raise Refusal("A condition needs a name.")
    for character in who:
        if action.deed is Deed.CONDITION:
            afflict(draft, character.id, condition)
        else:
            draft.edit(character, conditions=without_condition(character.conditions, condition))


def _change(draft: Draft, deed: Deed, one: Character, amount: int) -> str:
    match deed:
        case Deed.DAMAGE:
            return hurt(draft, one.id, amount)
        case Deed.HEALING:
            return f"{one.name}: {draft.edit(one, hp=hp_after_healing(one, amount)).hp} hp."
        case Deed.XP:
            return f"{one.name}: {add_xp(draft, one.id, amount).xp:,} XP."
        case Deed.FATIGUE:
            return f"{one.name}: {len(shift_fatigue(draft, one.id, amount).fatigue)} fatigue."
    rested = draft.edit(one, exhaustion=max(0, one.exhaustion + min(0, amount)))
    return f"{one.name}: {draft.rules.weariness.words(rested.exhaustion)}."


def _roll_for_each(draft: Draft, action: ApplyToGroup, dice: Dice, who: list[Character]) -> None:
    if action.deed is Deed.CHECK and action.words not in draft.rules.characters.scores:
        raise Refusal(f"There is no {action.words} score in these rules.")

    def succeeds(character: Character) -> bool:
        if action.deed is Deed.SAVE:
            return scores.saves(draft, dice, character.id, action.words, action.difficulty)
        total, target = scores.roll_check(draft, dice, character.id, action.words, action.difficulty)
        return target.is_met_by(total)

    results = [(character.name, succeeds(character)) for character in who]
    failed = [name for name, success in results if not success]
    passed = [name for name, success in results if success]
    groups = (("Failed", failed), ("Passed", passed))
    text = " ".join(f"{word}: {listed(names, 200)}." for word, names in groups if names)
    what = f"{action.words} checks"
    if action.deed is Deed.SAVE:
        what = capitalised(f"{save_title(save_against(draft, action.words))}s")
    draft.log(Topic.DICE, f"{what}: {len(failed)} of {len(who)} {'fails' if len(failed) == 1 else 'fail'}", text)
