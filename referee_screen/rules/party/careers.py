"""Careers (backgrounds), looked up in a matrix by the highest and the lowest of three scores."""

from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.dice.careers import cell_of
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Careers, Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.scores import score_of


class Career(NamedTuple):
    name: str | None  # the matrix may have none there
    scores: list[int]


def career_for(draft: Draft, dice: Dice, who: int) -> Career:
    """The career for a character's first three scores. Any that are blank or missing are rolled."""
    rules = draft.rules.characters
    scores = [score_of(draft, dice, who, score) for score in rules.in_use.scores[:3]]
    scores += [
        dice.roll("career-score", "Another score", rules.score_dice, RollKind.CHARACTERS)
        for _ in range(3 - len(scores))
    ]
    highest, lowest = cell_of(scores)
    return Career(draft.one(Careers).cells.get(f"{highest}/{lowest}"), scores)


class RollCareer(Action):
    who: int


@rule("roll-career")
def roll_career(draft: Draft, action: RollCareer, dice: Dice) -> None:
    character = draft.one(Character, action.who)
    draft.name_act(f"find {character.name}’s career")
    career, scores = career_for(draft, dice, character.id)
    if career is None:
        highest, lowest = cell_of(scores)
        raise Refusal(
            f"The matrix has no career for highest {highest} and lowest {lowest}. Write one in Prep, under Odds."
        )
    draft.edit(character, career=career)
    draft.log(Topic.PARTY, f"{character.name}’s career: {career}", f"Highest {max(scores)}, lowest {min(scores)}.")


class SetCareer(Action):
    highest: int
    lowest: int
    name: str


@rule("set-career")
def set_career(draft: Draft, action: SetCareer, dice: Dice) -> None:
    cell = action.highest, action.lowest
    if action.lowest > action.highest or cell_of((*cell, action.lowest)) != cell:
        raise Refusal("The matrix has no such cell.")
    draft.name_act("change a career")
    careers = draft.one(Careers)
    cells = {**careers.cells, f"{action.highest}/{action.lowest}": action.name.strip()}
    draft.put(replace_or_refuse(careers, cells={key: name for key, name in cells.items() if name}))
