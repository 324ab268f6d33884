"""Characters: joining, scores rolled when first needed, checks and saves."""

from pydantic import JsonValue

from referee_screen.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import MOST_CHARACTERS, Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.action import Action, revised, rule
from referee_screen.rules.dice import Dice
from referee_screen.rules.exhaustion import die, hand_lights_on, reminders
from referee_screen.words import HOUR

_FIELD_WORDS = {"hp": "hit points", "most_hp": "maximum hit points", "good_at": "knack", "augur": "birth augur"}


class AddCharacter(Action):
    name: str


@rule
def add_character(draft: Draft, action: AddCharacter, dice: Dice) -> None:
    rules, name = draft.rules, action.name.strip()
    draft.call(f"add {name}")
    if not name:
        raise Refusal("A character needs a name.")
    if len(draft.all(Character)) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters.")
    blank = Character(
        id=draft.new_id(), name="?", ancestry=rules.travel.usual_ancestry, hp=1, most_hp=1, save=rules.characters.save
    )
    named = revised(blank, name=name)
    hp = max(1, dice.roll(f"{name}’s hit points", rules.characters.hit_point_dice, RollKind.CHARACTERS))
    draft.put(named.but(hp=hp, most_hp=hp))
    hand_lights_on(draft)
    _share_starting_coin(draft, 1)
    draft.jot(Topic.PARTY, f"{name} joins the party, with {hp} hp")


def _share_starting_coin(draft: Draft, heads: int) -> None:
    """Until the clock first moves, this is still a new party."""
    rules = draft.rules
    if draft.clock.now == rules.time.starting_hour * HOUR:
        draft.edit(draft.party, purse=max(0, draft.party.purse + heads * rules.characters.starting_coin))


class RemoveCharacter(Action):
    who: int


@rule
def remove_character(draft: Draft, action: RemoveCharacter, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    draft.call(f"remove {character.name}")
    draft.remove(character)
    _share_starting_coin(draft, -1)
    for effect in draft.all(Timer):
        if effect.on == character.id:
            draft.remove(effect)
    hand_lights_on(draft)
    draft.jot(Topic.PARTY, f"{character.name} leaves the party")


class EditCharacter(Action):
    who: int
    field: str
    value: JsonValue


@rule
def edit_character(draft: Draft, action: EditCharacter, dice: Dice) -> None:
    before = draft.one(Character, action.who)
    if action.field in ("id", "scores", "dead") or action.field not in Character.model_fields:
        raise Refusal(f"A character has no {action.field} to set.")
    after = revised(before, **{action.field: action.value})
    death_at = draft.rules.weariness.death_at
    if action.field == "exhaustion" and after.exhaustion > death_at:
        raise Refusal(f"Exhaustion runs from 0 to {death_at}.")
    if after == before:
        return
    if action.field == "most_hp" and (before.hp == before.most_hp or before.hp > after.most_hp):
        after = after.but(hp=after.most_hp)
    what = f"{before.name}’s {_FIELD_WORDS.get(action.field, action.field)}"
    draft.call(f"change {what}")
    draft.put(after)
    old, new = (getattr(one, action.field) for one in (before, after))
    draft.jot(Topic.PARTY, f"{what}: {_shown(old)} → {_shown(new)}")
    if after.exhaustion >= death_at and not after.dead:
        die(draft, [after], " of exhaustion")


def _shown(value: object) -> str:
    return "blank" if value in ("", None) else str(value)


class SetScore(Action):
    who: int
    score: str
    value: int | None


@rule
def set_score(draft: Draft, action: SetScore, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    old = character.scores.get(action.score)
    if old == action.value:
        return
    draft.call(f"change {character.name}’s {action.score}")
    scores = {
        name: value for name, value in {**character.scores, action.score: action.value}.items() if value is not None
    }
    draft.put(revised(character, scores=scores))
    draft.jot(Topic.PARTY, f"{character.name}’s {action.score}: {_shown(old)} → {_shown(action.value)}")


class SetDead(Action):
    who: int
    dead: bool


@rule
def set_dead(draft: Draft, action: SetDead, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    if character.dead == action.dead:
        return
    if action.dead:
        draft.call(f"{character.name}’s death")
        die(draft, [character])
        return
    draft.call(f"bring {character.name} back")
    draft.edit(character, dead=False, exhaustion=min(character.exhaustion, draft.rules.weariness.death_at - 1))
    hand_lights_on(draft)
    draft.log(Topic.PARTY, f"{character.name} lives after all")


def modifier(campaign: Campaign, score: int) -> int:
    ladder = sorted(campaign.rules.characters.modifiers)
    return next((bonus for lowest, bonus in reversed(ladder) if score >= lowest), ladder[0][1])


def score_of(draft: Draft, dice: Dice, who: int, score: str) -> int:
    """A blank score is rolled now, and kept."""
    character = draft.one(Character, who)
    if score in character.scores:
        return character.scores[score]
    value = dice.roll(
        f"{character.name}’s {score}",
        draft.rules.characters.score_dice,
        RollKind.CHARACTERS,
        detail="This score has not been needed until now.",
    )
    draft.edit(character, scores={**character.scores, score: value})
    return value


def passes_check(draft: Draft, dice: Dice, who: int, score: str) -> tuple[bool, str]:
    """Whether it succeeds, and the numbers in words."""
    target = score_of(draft, dice, who, score)
    label = f"{draft.one(Character, who).name}’s {score} check"
    total = dice.roll(label, draft.rules.characters.check_die, RollKind.CHECKS, detail=f"Needs {target} or under.")
    return total <= target, f"Rolled {total}, needing {target} or under."


class Check(Action):
    who: int
    score: str


@rule
def check(draft: Draft, action: Check, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    if action.score not in draft.rules.characters.scores:
        raise Refusal(f"There is no {action.score} score in these rules.")
    draft.call(f"{character.name}’s {action.score} check")
    passed, numbers = passes_check(draft, dice, character.id, action.score)
    _report(draft, character, passed, f"the {action.score} check", numbers)


class Save(Action):
    who: int
    passed: bool | None = None  # the referee may just say


@rule
def save(draft: Draft, action: Save, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    draft.call(f"{character.name}’s save")
    if action.passed is not None:
        _report(draft, character, action.passed, "the save", "By the referee’s word.")
        return
    needs = f"{character.save} or over"
    total = dice.roll(
        f"{character.name}’s save", draft.rules.characters.save_die, RollKind.CHECKS, detail=f"Needs {needs}."
    )
    _report(draft, character, total >= character.save, "the save", f"Rolled {total}, needing {needs}.")


def _report(draft: Draft, character: Character, passed: bool, what: str, numbers: str) -> None:
    if remember := reminders(draft, character):
        numbers += f" Exhaustion {character.exhaustion}, not applied: {', '.join(remember)}."
    draft.log(Topic.DICE, f"{character.name} {'passes' if passed else 'fails'} {what}", numbers)
