"""A creature that has lived through a fight, and waits somewhere on the map with its wounds."""

from pydantic import Field

from referee_screen.model.record import Frozen, Name


class Survivor(Frozen):
    """One foe as it was when it fled, or when the party fled from it."""

    name: str
    creature: Name  # the name of its kind
    plural: str = ""  # this and the stat line are enough to make again a kind that is not in the bestiary
    stat_line: str = ""
    hp: int = Field(ge=-9_999, le=9_999)
    max_hp: int = Field(ge=1, le=9_999)
    conditions: tuple[Name, ...] = Field(default=(), max_length=99)
    hp_unknown: bool = False
    has_treasure: bool = True  # otherwise it was left with those who did not get away
    person: int | None = None  # who it is, if the party has talked to them
    fought: bool = True  # otherwise the party ran before it came to blows
