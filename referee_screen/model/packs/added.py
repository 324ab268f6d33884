"""What a campaign remembers of a pack, so that a later version changes only what the referee has left alone."""

from enum import StrEnum

from referee_screen.model.record import Frozen, Name, Record

ThingKey = str | int | tuple[int, int, int, int]
"""A record's key or, for a dungeon, its level, the two coordinates of its hex, and its number there."""


class PackPart(StrEnum):
    """One of the kinds of thing in a pack. Each value is the name of its field of `Pack`."""

    RULES = "rules"
    TABLES = "tables"
    CREATURES = "creatures"
    FACTIONS = "factions"
    PEOPLE = "people"
    PAGES = "pages"
    DUNGEONS = "dungeons"
    ARTIFACTS = "artifacts"
    PLANS = "plans"
    CAREERS = "careers"

    @property
    def heading(self) -> str:
        return "Stock plans" if self is PackPart.PLANS else self.value.capitalize()


class AddedThing(Frozen):
    """One thing that came from a pack. It is remembered even after it has been deleted."""

    part: PackPart
    label: str  # in the pack
    key: ThingKey  # in the campaign
    given: str  # a fingerprint of it as the pack had it
    fingerprints: tuple[str, ...]  # of it in the campaign, when it had just been added


class AddedPack(Record):
    """A pack that has been added, in any number of versions."""

    kind = "pack"

    name: Name
    version: str = ""  # the last to be added
    things: tuple[AddedThing, ...] = ()

    @property
    def key(self) -> str:
        return self.name.casefold()
