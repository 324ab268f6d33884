"""Rolling on a random table, and on the dice, choices and nested tables in brackets inside its results."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count

from referee_screen.common.errors import Refusal
from referee_screen.dice.notation import is_dice, with_unit_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import HOW_MANY
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Setting, Table
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import decks

DEEPEST = 50
MAX_INSERTS = 1_000
NO_ROW = Row.model_construct(low=1, high=1, text="")  # validating it would build a large validator at the start
INSERT = re.compile(r"\[([^\[\]|]{1,120})\]")
# Only on this table: "Roll twice on Treasure" names another.
_TWICE = re.compile(
    r"\W*(?:re-?)?roll (?:again )?(?:twice|two times)\b(?!.{0,12}\b(?:on|from) (?!this|the same|the table))", re.I
)
_OPTION = r"(?>(?:[^\[\]|]|\[[^\[\]|]*+\])*)"
CHOICE = re.compile(rf"\[({_OPTION}(?>(?:\|{_OPTION})+))\]")


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as it is compared, and as an id is made from it."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def free_id(name: str, taken: Container[str]) -> str:
    stem = slug(name)[:100]
    if is_dice(stem) or not any(letter.isalpha() for letter in stem):  # or it would hide dice in brackets
        stem = f"table-{stem}".rstrip("-")
    return next(one for number in count(1) if (one := f"{stem}-{number}" if number > 1 else stem) not in taken)


class TableIndex:
    """Finds the table that a reference means: by id, else by name, else by either without case or punctuation."""

    def __init__(self, tables: Iterable[Table]) -> None:
        # Where two share a name, the referee's own wins.
        ordered = sorted(tables, key=lambda table: (table.own, -len(table.id), table.id))
        self.by_id = {table.id: table for table in ordered}
        self._by_name = {table.name: table for table in ordered}
        self._by_slug = {slug(table.id): table for table in ordered} | {slug(table.name): table for table in ordered}
        self._by_slug.pop("", None)

    def find(self, reference: str) -> Table | None:
        if reference in self.by_id:
            return self.by_id[reference]
        if is_dice(reference):
            return None
        return self._by_name.get(reference) or self._by_slug.get(slug(reference))


@remembered(1)
def _index_of(campaign: Campaign) -> TableIndex:
    return TableIndex(campaign.keyed(Table).values())


def table_named(campaign: Campaign, table_id: str) -> Table:
    """Where a blank campaign's rules name a table that it does not have, this is one with a single empty row."""
    if table := campaign.get(Table, table_id):
        return table
    if campaign.setup.blank and table_id in campaign.tables_named(even_if_off=True):
        return Table(id=table_id, name=table_id, dice="1", rows=(NO_ROW,))
    if (table := _index_of(campaign).find(table_id)) is None:
        raise Refusal(f"The table “{table_id}” is not in this campaign.")
    return table


def is_unwritten(campaign: Campaign, table_id: str) -> bool:
    """True if there is nothing to roll: the table has no words yet, or a blank campaign has no such table."""
    table = campaign.get(Table, table_id)
    return campaign.setup.blank if table is None else not any(row.text or row.name for row in table.rows)


def setting_of(campaign: Campaign) -> Setting:
    """The party's surroundings, as far as a table's rows go by them."""
    if not campaign.rules.choices.in_use:
        return Setting.ANYWHERE
    return Setting.INDOORS if campaign.structure else Setting.OPEN


def suits(row: Row, setting: Setting) -> bool:
    return Setting.ANYWHERE in (row.suits, setting) or row.suits is setting


def roll_on(
    campaign: Campaign,
    dice: Dice,
    table_id: str,
    kind: RollKind,
    label: str = "",
    *,
    notation: str = "",
    modifier: int = 0,
    setting: Setting = Setting.ANYWHERE,
    dealt: bool = False,
) -> Row:
    """The row that comes up, with everything inside it rolled too. `notation` replaces the table's own dice.

    A row that does not suit the `setting` gives way to one that does. A table of description is `dealt` like a deck,
    as are those in its brackets, under rules that have regions.
    """
    table = table_named(campaign, table_id)
    if campaign.get(Table, table.id) is None:
        return NO_ROW
    card = _next_card(campaign, table, setting) if dealt else None
    total = dice.roll(f"table/{table.id}", label or table.name, notation or table.dice, kind, dealt=card) + modifier
    if not suits(table.row_for(total), setting) and (others := [row for row in table.rows if suits(row, setting)]):
        total = dice.pick(f"table-row-that-suits/{table.id}", f"{table.name}, {setting}", others, kind).low
    row = filled_in(campaign, dice, take_row(campaign, dice, table, total, kind), kind, dealt=dealt)
    return _rolled_twice(campaign, dice, table, row, kind) if _TWICE.match(row.text) else row


def _next_card(campaign: Campaign, table: Table, setting: Setting = Setting.ANYWHERE) -> int | None:
    """Deals a row and gives its number, unless the table is to be rolled."""
    if not (campaign.rules.regions.in_use and isinstance(campaign, Draft) and decks.can_be_dealt(table)):
        return None
    row: Row | None = decks.deal(campaign, table.id, table.rows)  # nearly always the first will do, and this is quicker
    if row and (row.used or (setting is not Setting.ANYWHERE and not suits(row, setting))):
        row = decks.deal_suitable(campaign, table.id, table.rows, lambda row: suits(row, setting) and not row.used)
    return row.low if row and 1 <= row.low <= len(table.rows) else None


def deal_from(draft: Draft, dice: Dice, table_id: str) -> Row:
    """The next row of a table that is always dealt, with the dice and tables in its brackets rolled."""
    if is_unwritten(draft, table_id):
        return NO_ROW
    table = table_named(draft, table_id)
    return filled_in(draft, dice, decks.deal(draft, table.id, table.rows), RollKind.DETAILS)


def _rolled_twice(campaign: Campaign, dice: Dice, table: Table, row: Row, kind: RollKind) -> Row:
    """A "roll twice" row with two more results added. It keeps its own words, which may say how to combine them."""
    results: list[str] = []
    for _ in range(DEEPEST):
        table = campaign.one(Table, table.id)  # a once-only row may just have been used
        other = take_row(campaign, dice, table, dice.roll(f"table/{table.id}", table.name, table.dice, kind), kind)
        if not _TWICE.match(other.text):
            results.append(filled_in(campaign, dice, other, kind).words)
        if len(results) == 2:
            return row.replace(text="\n".join((row.text, *results)))
    return row


def headline(row: Row, most: int = 60) -> str:
    """A row's name or, since imported rows have none, its first few words."""
    first = re.split(r"[.:;(\n]", row.text.strip(), maxsplit=1)[0].strip()
    return (row.name or (first if len(first) <= most else f"{first[:most].rsplit(' ', 1)[0]}…"))[:120]


def take_row(campaign: Campaign, dice: Dice, table: Table, total: int, kind: RollKind) -> Row:
    """The row for a total. A once-only row is marked as used, and one already used gives way to another."""
    row = table.row_for(total)
    if not row.once:
        return row
    if row.used:
        left = [other for other in table.rows if not other.used]
        if not left:
            return row  # a repeat is better than stopping play
        row = dice.pick(
            f"table-row-left/{table.id}",
            f"{table.name}, of the rows left",
            left,
            kind,
            detail=f"{total} has been used.",
        )
    if row.once and isinstance(campaign, Draft):
        campaign.put(table.replace(rows=tuple(one.replace(used=True) if one is row else one for one in table.rows)))
    return row


def filled_in(campaign: Campaign, dice: Dice, row: Row, kind: RollKind, *, dealt: bool = False) -> Row:
    """The row with the dice, choices and tables in its brackets rolled."""
    if "[" not in row.text and "[" not in row.name:
        return row
    name, text = _filled(campaign, dice, row, kind, row.name, row.text, dealt=dealt)
    return row.replace(name=name, text=text)


def text_from(campaign: Campaign, dice: Dice, table_id: str) -> str:
    """The text of a row of description. It is quicker than `roll_on`, which matters as every hex needs two."""
    if is_unwritten(campaign, table_id):
        return ""
    table, kind = table_named(campaign, table_id), RollKind.DETAILS
    total = dice.roll(f"table/{table.id}", table.name, table.dice, kind, dealt=_next_card(campaign, table))
    row = take_row(campaign, dice, table, total, kind)
    return _filled(campaign, dice, row, kind, row.text, dealt=True)[0] if "[" in row.text else row.text


def _filled(campaign: Campaign, dice: Dice, row: Row, kind: RollKind, *texts: str, dealt: bool) -> list[str]:
    filler = _Filler(campaign, dice, row, kind, dealt)
    filled = [filler.fill(text, 1) for text in texts]
    # A rolled sum reads as the purse does: "12 gp", and not "120 sp".
    money = campaign.rules.money
    return relabelled(filled, money.replace(shown_in=""), money) if money.shown_in else filled


class _Filler:
    """Rolls what is in the brackets of one row. As nested functions it would leave a cycle to collect, for each."""

    def __init__(self, campaign: Campaign, dice: Dice, row: Row, kind: RollKind, dealt: bool) -> None:
        self._campaign, self._dice, self._row, self._kind, self._dealt = campaign, dice, row, kind, dealt
        self._inserts = 0

    def fill(self, text: str, depth: int) -> str:
        if depth > DEEPEST:
            raise Refusal(f"Tables refer to each other more than {DEEPEST} deep, at “{text[:40]}”.")
        while "|" in text and CHOICE.search(text):
            text = CHOICE.sub(lambda found: self._choose(found[1]), text)
        return INSERT.sub(lambda found: self._insert(found[1], depth), text) if "[" in text else text

    def _spend(self, name: str) -> None:
        self._inserts += 1
        if self._inserts > MAX_INSERTS:
            raise Refusal(f"One table result asks for more than {MAX_INSERTS:,} further rolls, at “{name[:40]}”.")

    def _choose(self, options: str) -> str:
        self._spend(options)
        return self._dice.pick("inline-choice", "Which", options.split("|"), RollKind.DETAILS, detail=options)

    def _rolled(self, notation: str) -> str:
        total = self._dice.roll("inline-dice", "How many", notation, self._kind, detail=self._row.words)
        return with_unit_of(notation, total)

    def _insert(self, name: str, depth: int) -> str:
        self._spend(name)
        campaign, dice = self._campaign, self._dice
        table = campaign.get(Table, name)
        if table is None:
            if is_dice(name):
                return self._rolled(name)
            if f"[{name}]" == HOW_MANY:  # which is in every encounter, and is filled in later
                return HOW_MANY
            if (table := _index_of(campaign).find(name)) is None:
                return self._rolled(name) if is_dice(name, with_unit=True) else f"[{name}]"  # "d6 days" may be a table
        card = _next_card(campaign, table) if self._dealt else None
        total = dice.roll(f"table/{table.id}", table.name, table.dice, RollKind.DETAILS, dealt=card)
        return self.fill(take_row(campaign, dice, table, total, RollKind.DETAILS).words, depth + 1)
