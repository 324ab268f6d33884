"""Items, each of which is in exactly one place, and the caches in which the party has left some."""

from collections.abc import Hashable
from typing import Literal, Self

from pydantic import Field, model_validator

from referee_screen.model.choices import Choices
from referee_screen.model.options import MaybeDice
from referee_screen.model.record import Count, Name, Numbered, Positive
from referee_screen.model.reference import Reference, ReferenceKind

COIN = "purse"
"""The `supply` of a heap of coin. Each supply is named as the field of `Party` that it joins."""
CONSUMABLES = ("lumens", "flasks", "torches", "rations")
SUPPLIES = (COIN, *CONSUMABLES)
Supply = Literal["purse", "lumens", "flasks", "torches", "rations"]

ALIKE_FIELDS = ("name", "text", "slots", "counts_as", "for_one", "weapon", "to_hit", "avoidance", "choices")
"""What an item has just as the outcome that describes it does."""

_PLACES = (ReferenceKind.CHARACTER, ReferenceKind.ROOM, ReferenceKind.HEX, ReferenceKind.TOWN)


class Item(Numbered):
    """One piece of gear or treasure, or a heap of coin or supplies that has been put down."""

    kind = "item"

    name: str = Field(min_length=1, max_length=200)
    place: Reference  # a bearer, a room, a hex, or the store in town
    text: str = Field(default="", max_length=2_000, title="What it does")  # for the referee alone
    slots: int = Field(default=1, ge=0, le=999)
    value: Count = 0  # what town pays for it
    uses: Positive | None = None  # None is no limit
    counts_as: tuple[Name, ...] = Field(default=(), max_length=12, title="Kit")
    for_one: bool = False  # as kit, it serves only one person
    weapon: MaybeDice = Field(default="", title="Weapon die")
    to_hit: int = Field(default=0, ge=-9, le=9, title="To hit")  # with this weapon
    avoidance: int = Field(default=0, ge=-9, le=9)  # added to its bearer's
    choices: Choices = ()
    left_by: int | None = None  # the dead character whose heir it is due to
    # Nobody bears a heap: picking it up adds it to what the party has pooled.
    supply: str = ""
    amount: Count = 0
    haul: Count = 0  # how much of a heap of coin is treasure that has not been shared out

    @model_validator(mode="after")
    def _is_somewhere_it_can_be(self) -> Self:
        if self.place.kind not in _PLACES or (self.supply and self.bearer is not None):
            raise ValueError(f"{self.name} cannot be kept there")
        if self.supply not in ("", *SUPPLIES):
            raise ValueError(f"there is no supply called {self.supply}")
        return self

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        return self.place, self.place.kind

    @property
    def bearer(self) -> int | None:
        return self.place.number if self.place.kind is ReferenceKind.CHARACTER else None

    @property
    def worth(self) -> int:
        """Its value or, for a heap of coin, the sum."""
        return self.amount if self.supply == COIN else self.value


class Cache(Numbered):
    """The party's memory of a place where it has left things. They may since have been taken."""

    kind = "cache"

    place: Reference
    hidden: bool = True  # otherwise the things were only dropped, and the maps have no pin
    contents: str = ""  # in words, as the party last saw them
    worth: Count = 0  # likewise
    next_search: Count  # the minute at which it may next be found by others
    on_offer: bool = True  # Now offers its things. Not so from the party's leaving them until it has been away.
    robbed: bool = False  # the party learns this only by coming back
    taken_to: Reference | None = None  # the robbers' lair
    dropped_by: tuple[Name, ...] = ()  # those who died here, if it is only what they carried

    @property
    def title(self) -> str:
        if self.dropped_by:
            return f"{self.dropped_by[0]}’s pack" if len(self.dropped_by) == 1 else "The packs of the dead"
        return "The party’s cache" if self.hidden else "Lying here"

    @property
    def label(self) -> str:
        """What stands before its contents in a list of places."""
        return self.title if self.dropped_by else "Cached"
