"""Rolling on a table, and on the dice and tables named inside its results."""

import re

from referee_screen.dice.notation import is_dice
from referee_screen.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.rules.dice import Dice

DEEPEST = 50
MOST_INSERTS = 1_000
INSERT = re.compile(r"\[([^\[\]]{1,120})\]")


def table_named(campaign: Campaign, table_id: str) -> Table:
    table = campaign.get(Table, table_id)
    if table is None:
        raise Refusal(f"The table “{table_id}” is not in this campaign.")
    return table


def roll_on(campaign: Campaign, dice: Dice, table_id: str, kind: RollKind, label: str = "") -> Row:
    """The row that comes up, with everything inside it rolled too."""
    table = table_named(campaign, table_id)
    return filled_in(campaign, dice, table.row_for(dice.roll(label or table.name, table.dice, kind)), kind)


def filled_in(campaign: Campaign, dice: Dice, row: Row, kind: RollKind) -> Row:
    if "[" not in row.text and "[" not in row.name:
        return row
    inserts, about = 0, f"{row.name}: {row.text}" if row.name else row.text

    def fill(text: str, depth: int) -> str:
        if depth > DEEPEST:
            raise Refusal(f"Tables refer to each other more than {DEEPEST} deep, at “{text[:40]}”.")
        return INSERT.sub(lambda found: insert(found[1], depth), text)

    def insert(name: str, depth: int) -> str:
        nonlocal inserts
        inserts += 1
        if inserts > MOST_INSERTS:
            raise Refusal(f"One table result asks for more than {MOST_INSERTS:,} further rolls, at “{name}”.")
        if table := campaign.get(Table, name):
            return fill(table.row_for(dice.roll(table.name, table.dice, RollKind.DETAILS)).text, depth + 1)
        return f"{dice.roll('How many', name, kind, detail=about):,}" if is_dice(name) else f"[{name}]"

    return row.but(name=fill(row.name, 1), text=fill(row.text, 1))
