"""Random tables."""

from collections.abc import Callable
from enum import StrEnum
from typing import Self

from pydantic import Field

from referee_screen.model.choices import MAX_OUTCOMES, Choices, Treasure
from referee_screen.model.record import Count, Frozen, Name, Notation, Record
from referee_screen.model.story.plots import GoalPlot, LeadPlot, SecretPlot, StoryPlot
from referee_screen.model.world.hex_map import Climate

MAX_ROWS = 10_000


class Setting(StrEnum):
    """Where a row makes sense. One that does not suit the party's surroundings is rolled again."""

    ANYWHERE = "anywhere"
    OPEN = "in the open"
    INDOORS = "indoors"


class Row(Frozen):
    """One row of a random table.

    Its words may hold `[2d6]`, which is rolled, `[a table]` by id or name, and `[this|that]`, a choice.
    """

    low: int
    high: int
    text: str
    name: str = ""
    art: str = ""
    local_effects: str = ""  # a district's or a region's own table
    encounters: str = ""  # a region's own table
    climate: Climate | None = None  # of a district or a region
    goes_with: tuple[str, ...] = ()  # the kinds of structure, or the landmarks, that it is kept for. None is any.
    structures: tuple[str, ...] = ()  # the kinds that a district has
    once: bool = False
    used: bool = False  # a once-only row that has come up
    suits: Setting = Setting.ANYWHERE
    choices: Choices = ()  # a trap's first is what happens when it is sprung
    tell: str = ""  # what gives a trap away, to be read aloud
    # What a treasure is made of. Those with no value of their own take the sums of coin in the text, in order.
    treasure: tuple[Treasure, ...] = Field(default=(), max_length=MAX_OUTCOMES)
    lead: LeadPlot | None = None
    goal: GoalPlot | None = None
    secret: SecretPlot | None = None
    story: StoryPlot | None = None

    @property
    def words(self) -> str:
        return f"{self.name}: {self.text}" if self.name and self.text else self.name or self.text

    @property
    def own_tables(self) -> list[str]:
        """The ids of the tables that a district or a region brings with it."""
        return [one for one in (self.local_effects, self.encounters) if one]

    def with_own_tables(self, new_id: Callable[[str], str]) -> Self:
        if not self.own_tables:
            return self
        effects, encounters = (one and new_id(one) for one in (self.local_effects, self.encounters))
        return self.replace(local_effects=effects, encounters=encounters)

    @property
    def words_with_tell(self) -> str:
        """A trap's row as one passage."""
        text = f"Tell: {self.tell} {self.text}".strip() if self.tell else self.text
        return ". ".join(filter(None, (self.name, text)))


class Table(Record):
    """A random table: dice to roll, and the rows that their totals select."""

    kind = "table"

    id: Name
    name: Name
    dice: Notation
    paired: bool = False  # each odd number is a sign, and the next even number its encounter
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)
    weighted: bool = False  # edited by weights, from which the ranges and the die follow
    own: bool = False  # made or imported by the referee
    notes: str = ""

    @property
    def key(self) -> str:
        return self.id

    def row_for(self, total: int) -> Row:
        """The row for this total. A total that falls in a gap, or off either end, takes the nearest row."""
        for row in self.rows:
            if row.low <= total <= row.high:
                return row
        return min(self.rows, key=lambda row: max(row.low - total, total - row.high))


class Deck(Record):
    """How many rows have been dealt from a table. Their order follows from the seed, so the table is never changed."""

    kind = "deck"

    table: str = Field(min_length=1)  # its id and, if its rows are dealt from several piles, the name of one
    dealt: Count = 0
    heard: tuple[str, ...] = ()  # the names of the rooms, or the creatures whose signs, the players have been read

    @property
    def key(self) -> str:
        return self.table
