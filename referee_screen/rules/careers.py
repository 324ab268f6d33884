"""Careers by matrix: the highest of three scores against the lowest."""

from referee_screen.dice.careers import cell_of
from referee_screen.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Careers, Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.action import Action, revised, rule
from referee_screen.rules.dice import Dice
from referee_screen.rules.scores import score_of


class RollCareer(Action):
    """By the character's first three scores."""

    who: int


@rule
def roll_career(draft: Draft, action: RollCareer, dice: Dice) -> None:
    character, rules = draft.one(Character, action.who), draft.rules.characters
    draft.call(f"find {character.name}’s career")
    scores = [score_of(draft, dice, character.id, score) for score in rules.in_use.scores[:3]]
    scores += [dice.roll("Another score", rules.score_dice, RollKind.CHARACTERS) for _ in range(3 - len(scores))]
    highest, lowest = cell_of(scores)
    career = draft.one(Careers).cells.get(f"{highest}/{lowest}")
    if career is None:
        raise Refusal(
            f"The matrix has no career for highest {highest} and lowest {lowest}. Write one in Prep, under Odds."
        )
    draft.edit(character, career=career)
    draft.log(Topic.PARTY, f"{character.name}’s career: {career}", f"Highest {max(scores)}, lowest {min(scores)}.")


class SetCareer(Action):
    highest: int
    lowest: int
    name: str


@rule
def set_career(draft: Draft, action: SetCareer, dice: Dice) -> None:
    cell = action.highest, action.lowest
    if action.lowest > action.highest or cell_of((*cell, action.lowest)) != cell:
        raise Refusal("The matrix has no such cell.")
    draft.call("change a career")
    careers = draft.one(Careers)
    cells = {**careers.cells, f"{action.highest}/{action.lowest}": action.name.strip()}
    draft.put(revised(careers, cells={key: name for key, name in cells.items() if name}))
