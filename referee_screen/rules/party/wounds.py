"""What 0 hit points does, in a game that says: death, or damage that comes off a score and calls for a save."""

from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import CRITICAL, Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import health, scores


def take_wounds(draft: Draft, action: Action, dice: Dice) -> None:
    """Kills or wounds those whom a rule has taken to 0 hit points or past it, whatever dealt the damage."""
    if not draft.has_changed(Character):
        return
    score = draft.rules.game.wounds_score
    if score not in draft.rules.characters.scores:
        if draft.rules.game.dead_at_0:
            changed = (after for before, after in draft.changed(Character) if before and after and after.hp < before.hp)
            health.kill(draft, [one for one in changed if one.hp <= 0 and not one.is_gone])
        return
    for before, after in draft.changed(Character):
        if before and after and not after.is_gone:
            if after.hp < min(0, before.hp):
                _wound(draft, dice, after, score, min(0, before.hp) - after.hp)
            elif after.hp > 0 >= before.hp and CRITICAL in after.conditions:
                draft.edit(after, conditions=[one for one in after.conditions if one != CRITICAL])


def _wound(draft: Draft, dice: Dice, character: Character, score: str, damage: int) -> None:
    before = scores.score_of(draft, dice, character.id, score)
    character, left = draft.one(Character, character.id), max(0, before - damage)
    wounds = character.wounds + max(0, before - left)
    character = draft.edit(character, hp=0, scores={**character.scores, score: left}, wounds=wounds)
    title = f"{character.name} loses {damage} {score}, leaving {left}"
    if not left:
        draft.log_public(Topic.PARTY, title)
        health.kill(draft, [character], " of their wounds")
        return
    dice.so_far = f"{title}."
    if scores.saves(draft, dice, character.id, score):
        draft.log_public(Topic.PARTY, title, "The save is passed: still on their feet.")
    else:
        health.afflict(draft, character.id, CRITICAL)
        said = "The save is failed: down, and dying unless somebody helps. Healing brings them round."
        draft.log_public(Topic.PARTY, title, said, weight=Weight.ALERT)


def heal_wounds(draft: Draft, who: int, days: int) -> None:
    """Gives back a point of the wounded score for each day in town."""
    character, score = draft.one(Character, who), draft.rules.game.wounds_score
    if score in character.scores and (back := min(days, character.wounds)):
        healed = {**character.scores, score: min(99, character.scores[score] + back)}
        draft.edit(character, scores=healed, wounds=character.wounds - back)
