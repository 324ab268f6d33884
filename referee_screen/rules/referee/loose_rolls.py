"""Rolling on a table by hand, and offering the row's choices and treasure."""

from pydantic import Field

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.in_words import DICE_OR_RANGE, is_an_amount
from referee_screen.dice.notation import parse
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import treasure
from referee_screen.rules.tables.table_rolls import roll_on, table_named

_LEADING_DICE = lazy_pattern(rf"{DICE_OR_RANGE}(?=\s)")


class RollOnTable(Action):
    table: str
    dice: str = ""  # in place of the table's own
    modifier: int = Field(default=0, ge=-99_999, le=99_999)


@rule("roll-on-table")
def roll_on_table(draft: Draft, action: RollOnTable, dice: Dice) -> None:
    table = table_named(draft, action.table)
    parse(action.dice or table.dice)
    draft.name_act(f"roll on {table.name}")
    row = roll_on(draft, dice, table.id, RollKind.LOOSE, notation=action.dice, modifier=action.modifier)
    title = f"{table.name} ({action.modifier:+})" if action.modifier else table.name
    words = row.words
    if (bare := _LEADING_DICE.match(words)) and is_an_amount(words, *bare.span()):  # as in "2d6 goblins"
        words = f"{dice.roll('inline-dice', 'How many', bare[0], RollKind.LOOSE, detail=words):,}{words[bare.end() :]}"
    draft.log_bookkeeping(Topic.DICE, title, words + (" (Every row has been used.)" if row.used else ""))
    choices = (*row.choices, *treasure.choice_to_take(draft, row))
    offer_choices(draft, row.name or table.name, row.text if row.name else words, choices)
