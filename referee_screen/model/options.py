"""The field types of options and of other data that the referee edits. Forms are built from their titles and types."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field

from referee_screen.model.record import Name, Notation


class NamesATable:
    """Marks a field that holds the id of a table."""


class SeenByPlayers:
    """Marks a field whose words reach the players, on their screen or in their recap."""


PublicName = Annotated[Name, SeenByPlayers]
PublicText = Annotated[str, SeenByPlayers]
TableId = Annotated[Name, NamesATable]
MaybeTable = Annotated[str, NamesATable]
MaybeDice = Literal[""] | Notation
OneIn = Annotated[int, Field(ge=0, le=10_000)]  # 0 is never
Small = Annotated[int, Field(ge=0, le=999)]
AtLeastOne = Annotated[int, Field(ge=1, le=999)]
Shift = Annotated[int, Field(ge=-999, le=999)]


def about(title: str, tip: str | None = None, **rest: Any) -> Any:
    """Declares a field with the title and tip that the referee sees. The other arguments go to pydantic's `Field`.

    A new option needs `default=`, so that old campaigns, which did not store it, still open. It is also
    listed in `resources/rulesets/megadungeon.toml`.
    """
    return Field(title=title, description=tip, **rest)


class Ability(StrEnum):
    """What a rule tests in a character. The campaign's scheme says which score is used for each."""

    PHYSICAL_FORCE_ATTACK = "physical force attack"
    PHYSICAL_FORCE_DEFENCE = "physical force defence"
    PHYSICAL_GRACE_ATTACK = "physical grace attack"
    PHYSICAL_GRACE_DEFENCE = "physical grace defence"
    MENTAL_FORCE_ATTACK = "mental force attack"
    MENTAL_GRACE_ATTACK = "mental grace attack"
    MENTAL_FORCE_DEFENCE = "mental force defence"
    MENTAL_GRACE_DEFENCE = "mental grace defence"


def each_name_once(names: list[str], what: str) -> None:
    """Raises a ValueError if any name is repeated. `what` is the plural for the things named."""
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"two {what} are called {twice}")
