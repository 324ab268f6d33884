"""Ability scores, which are rolled when first needed, and their modifiers, ability checks and saving throws."""

from fractions import Fraction

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, or_blank
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Ability, Extra
from referee_screen.model.ruleset.party import on_ladder
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.health import not_applied, retire
from referee_screen.rules.sheets.armour import defence_words
from referee_screen.rules.sheets.saves import check_word, save_against, save_target, save_title
from referee_screen.rules.sheets.targets import Target, check_target


def modifier(campaign: Campaign, score: int) -> int:
    return on_ladder(campaign.rules.characters.modifiers, score)


def score_for(campaign: Campaign, ability: Ability) -> str:
    return campaign.rules.characters.score_for(ability)


def checkable(campaign: Campaign) -> list[str]:
    """The scores that a check can be rolled against: not bare modifiers, nor tracks that end in retirement."""
    rules = campaign.rules.characters
    extras = {name: rules.extra(name) for name in rules.scores}
    return [name for name, one in extras.items() if not one or not (one.sort is Extra.MODIFIER or one.retires_at)]


def score_words(campaign: Campaign, character: Character, score: str) -> str:
    """The text shown beside a score's number: its modifier, or the name of that value."""
    value, extra = character.scores.get(score), campaign.rules.characters.extra(score)
    if value is None or score not in checkable(campaign):
        return extra.names[value - 1] if extra and value and 0 < value <= len(extra.names) else ""
    is_used = any(rung.gives for rung in campaign.rules.characters.modifiers)
    return f"{modifier(campaign, value):+}" if is_used else ""


def score_of(draft: Draft, dice: Dice, who: int, score: str, *, on_purpose: bool = False) -> int:
    """A character's score. If it is blank, it is rolled and kept, and a change of armour class is reported."""
    character, rules = draft.one(Character, who), draft.rules.characters
    if score in character.scores:
        return character.scores[score]
    extra = rules.extra(score)
    if extra and character.ancestry in extra.by_ancestry:
        value = extra.by_ancestry[character.ancestry]
    else:
        label, detail = f"{character.name}’s {score}", "This score has not been needed until now."
        value = dice.roll(
            f"score/{character.id}/{score}",
            label,
            extra.dice if extra else rules.score_dice,
            RollKind.CHARACTERS,
            detail=detail,
        )
    value = max(-99, min(99, value))
    before = defence_words(draft, character)
    after = defence_words(draft, draft.edit(character, scores={**character.scores, score: value}))
    if after != before and not on_purpose:
        draft.log(Topic.PARTY, f"{character.name} now has {after}", f"{score} was blank, and is rolled: {value}.")
    return value


def bonus_of(draft: Draft, dice: Dice, who: int, ability: Ability) -> int:
    return modifier(draft, score_of(draft, dice, who, score_for(draft, ability)))


def luck_bonus(draft: Draft, dice: Dice, who: int) -> int:
    rules = draft.rules.characters
    return modifier(draft, score_of(draft, dice, who, rules.luck)) if rules.luck in rules.scores else 0


def roll_for(dice: Dice, roll_id: str, label: str, target: Target, kind: RollKind = RollKind.CHECKS) -> int:
    return dice.roll(roll_id, label, target.die, kind, detail=f"Needs {target.words}.")


def roll_check(draft: Draft, dice: Dice, who: int, score: str, difficulty: int | None = None) -> tuple[int, Target]:
    """Rolls a check, and returns the roll and what it needed."""
    target = check_target(draft, score_of(draft, dice, who, score), difficulty)
    return roll_for(dice, f"check/{who}/{score}", f"{draft.one(Character, who).name}’s {score} check", target), target


def passes(draft: Draft, dice: Dice, who: int, ability: Ability) -> bool:
    total, target = roll_check(draft, dice, who, score_for(draft, ability))
    return target.is_met_by(total)


def roll_save(
    draft: Draft, dice: Dice, who: int, danger: str = "", difficulty: int | None = None
) -> tuple[int, Target]:
    """Rolls a save, and returns the roll and what it needed. `danger` names the save, or what it is against."""
    save = save_against(draft, danger)
    if save and save.score in draft.rules.characters.scores:
        score_of(draft, dice, who, save.score)
    character = draft.one(Character, who)
    target = save_target(draft, character, save, difficulty)
    return roll_for(dice, f"save/{who}", f"{character.name}’s {save_title(save)}", target), target


def saves(draft: Draft, dice: Dice, who: int, danger: str = "", difficulty: int | None = None) -> bool:
    total, target = roll_save(draft, dice, who, danger, difficulty)
    return target.is_met_by(total)


def score_chances(campaign: Campaign, character: Character, ability: Ability) -> dict[int, Fraction]:
    """The chance of each value of a score. A blank one could be anything that its dice can show."""
    from referee_screen.dice.odds import chances

    value = character.scores.get(score_for(campaign, ability))
    return chances(campaign.rules.characters.score_dice) if value is None else {value: Fraction(1)}


def chance_of_at_most(notation: str, most: int) -> Fraction:
    from referee_screen.dice.odds import chances

    return sum((chance for total, chance in chances(notation).items() if total <= most), Fraction())


class SetScore(Action):
    who: int
    score: str
    value: int | None


@rule("set-score")
def set_score(draft: Draft, action: SetScore, dice: Dice) -> None:
    character, value = draft.one(Character, action.who), action.value
    old = character.scores.get(action.score)
    if old == value:
        return
    draft.name_act(f"change {character.name}’s {action.score}")
    scores = {name: one for name, one in {**character.scores, action.score: value}.items() if one is not None}
    draft.put(replace_or_refuse(character, scores=scores))
    draft.log_bookkeeping(Topic.PARTY, f"{character.name}’s {action.score}: {or_blank(old)} → {or_blank(value)}")
    extra = draft.rules.characters.extra(action.score)
    if extra and value is not None and not character.is_gone:
        if value <= 0 and extra.retires_at_0:
            retire(draft, character.id, extra.retires_at_0)
        elif 0 < extra.retires_at <= value:
            retire(draft, character.id, extra.retires_as or f"one whose {extra.name} has reached {value}")


class ShiftScore(Action):
    """Adds to a score or takes from it, as when luck is spent. A blank score is rolled first."""

    who: int
    score: str
    by: int


@rule("shift-score")
def shift_score(draft: Draft, action: ShiftScore, dice: Dice) -> None:
    _must_exist(draft, action.score)
    value = score_of(draft, dice, action.who, action.score)
    extra = draft.rules.characters.extra(action.score)
    if extra and extra.sort is Extra.POOL and value + action.by < 0:
        raise Refusal(f"{draft.one(Character, action.who).name} has only {value} {action.score}.")
    set_score(draft, SetScore(who=action.who, score=action.score, value=value + action.by), dice)


class RollScores(Action):
    """Rolls every score of a character that is still blank."""

    who: int


@rule("roll-scores")
def roll_scores(draft: Draft, action: RollScores, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    draft.name_act(f"roll {character.name}’s scores")
    blank = [score for score in draft.rules.characters.scores if score not in character.scores]
    if not blank:
        raise Refusal(f"{character.name} has no blank scores.")
    rolled = ", ".join(f"{score} {score_of(draft, dice, character.id, score, on_purpose=True)}" for score in blank)
    draft.log(Topic.PARTY, f"{character.name}’s scores", f"{rolled}.")


def _must_exist(campaign: Campaign, score: str) -> None:
    if score not in campaign.rules.characters.scores:
        raise Refusal(f"There is no {score} score in these rules.")


class RollCheck(Action):
    who: int
    score: str
    difficulty: int | None = None  # in a game that rolls against one; None is its usual


@rule("roll-check")
def check(draft: Draft, action: RollCheck, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    _must_exist(draft, action.score)
    draft.name_act(f"{character.name}’s {action.score} check")
    total, target = roll_check(draft, dice, character.id, action.score, action.difficulty)
    numbers = f"Rolled {total}, needing {target.words}."
    _report(draft, character, target.is_met_by(total), f"the {action.score} {check_word(draft)}", numbers)


class RollSave(Action):
    who: int
    passed: bool | None = None  # the referee may just say
    save: str = ""  # its name, in a game that has several
    difficulty: int | None = None


@rule("roll-save")
def save(draft: Draft, action: RollSave, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    title = save_title(save_against(draft, action.save) if action.save or action.passed is None else None)
    draft.name_act(f"{character.name}’s {title}")
    if action.passed is not None:
        _report(draft, character, action.passed, f"the {title}", "By the referee’s word.")
        return
    total, target = roll_save(draft, dice, character.id, action.save, action.difficulty)
    _report(draft, character, target.is_met_by(total), f"the {title}", f"Rolled {total}, needing {target.words}.")


def _report(draft: Draft, character: Character, passed: bool, what: str, numbers: str) -> None:
    if remember := not_applied(draft, character):
        state = capitalised(draft.rules.weariness.words(character.exhaustion))
        numbers += f" {state}, not applied: {', '.join(remember)}."
    draft.log(Topic.DICE, f"{character.name} {'passes' if passed else 'fails'} {what}", numbers)
