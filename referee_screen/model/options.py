"""The field types of options and of other data that the referee edits. Forms are built from their titles and types."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from referee_screen.model.record import Count, Name, Notation


class NamesATable:
    """Marks a field that holds the id of a table."""


class SeenByPlayers:
    """Marks a field whose words reach the players, on their screen or in their recap."""


class InCoin:
    """Marks an amount of money. A form gives the campaign's coin after its title."""


class ListOf:
    """Gives a list or a mapping the word for one of its entries, and headings for its columns."""

    def __init__(self, noun: str, *headings: str) -> None:
        self.noun, self.headings = noun, headings


class Worded(StrEnum):
    """A set of choices, each written as `NAME = "what is stored", "what the referee reads"`.

    What is stored can never change, and the words can. With no words, the referee reads what is stored.
    """

    words: str

    def __new__(cls, stored: str, words: str = "") -> Self:
        member = str.__new__(cls, stored)
        member._value_, member.words = stored, words or stored
        return member


Option = tuple[str, str]
"""A section of the rules, and the name of an option in it."""

PublicName = Annotated[Name, SeenByPlayers]
PublicText = Annotated[str, SeenByPlayers]
TableId = Annotated[Name, NamesATable]
MaybeTable = Annotated[str, NamesATable]
MaybeDice = Literal[""] | Notation
OneIn = Annotated[int, Field(ge=0, le=10_000)]  # 0 is never
Small = Annotated[int, Field(ge=0, le=999)]
AtLeastOne = Annotated[int, Field(ge=1, le=999)]
Shift = Annotated[int, Field(ge=-999, le=999)]
Coin = Annotated[Count, InCoin]


def about(title: str, tip: str | None = None, **rest: Any) -> Any:
    """Declares a field with the title and tip that the referee sees. The other arguments go to pydantic's `Field`.

    A new option needs `default=`, so that old campaigns, which did not store it, still open. It is also
    listed in `resources/rulesets/megadungeon.toml`.
    """
    return Field(title=title, description=tip, **rest)


class Ability(Worded):
    """What a rule tests in a character. The campaign's scheme says which score is used for each."""

    PHYSICAL_FORCE_ATTACK = "physical force attack", "Lifting and forcing"
    PHYSICAL_FORCE_DEFENCE = "physical force defence", "Endurance"
    PHYSICAL_GRACE_ATTACK = "physical grace attack", "Aim and quick hands"
    PHYSICAL_GRACE_DEFENCE = "physical grace defence", "Dodging and balance"
    MENTAL_FORCE_ATTACK = "mental force attack", "Commanding others"
    MENTAL_GRACE_ATTACK = "mental grace attack", "Charm and bluff"
    MENTAL_FORCE_DEFENCE = "mental force defence", "Nerve and resolve"
    MENTAL_GRACE_DEFENCE = "mental grace defence", "Wits and noticing"


def each_name_once(names: list[str], what: str) -> None:
    """Raises a ValueError if any name is repeated. `what` is the plural for the things named."""
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"two {what} are called {twice}")
