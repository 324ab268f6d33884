"""What a pack holds. Ids mean nothing in another campaign, so its things refer to each other by name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import Field

from referee_screen.hexes.grid import Place
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart
from referee_screen.model.party import Careers
from referee_screen.model.record import Frozen, FrozenMap, Name, Positive
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import MOST_WORTH, OUR_COIN, MoneyRules
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Room, Site, StockPlan, Structure
from referee_screen.model.world.hex_map import LevelNumber

FORMAT = 1
NO_ID = 1  # stands in the id of a thing in a pack, which is given its own when it is added

_NAMES = ("name", "name_shown", "cover_name")
FIELDS: Mapping[type[Frozen], tuple[str, ...]] = {
    Faction: (
        *(*_NAMES, "hue", "about", "attitude", "encounters", "wants", "clue"),
        *("members", "level", "price", "assets", "planned_goal"),
    ),
    Person: (
        *(*_NAMES, "creature", "look", "want", "secret", "notes"),
        *("attitude", "dead", "wares", "choices", "picture"),
    ),
    Artifact: (
        *("name", "true", "vague_name", "vague", "tech_level", "complexity"),
        *("sort", "damage", "reach", "slots", "condition", "lesser"),
    ),
    Site: (*_NAMES, "kind", "kind_is_a_guess", "hidden", "read_aloud"),
    Structure: (
        *("picture", "picture_squares", "story", "warning", "soundproof", "binding"),
        *("by_hand", "imported", "encounters"),
    ),
    Room: (
        *("number", "key", *_NAMES, "read_aloud", "contents", "occupants", "treasure", "treasure_parts"),
        *("enchanted", "choices", "trap", "keys", "in_story"),
    ),
}
"""The fields that travel as they are. The rest are the state of play, or hold ids."""


def travelling(thing: Frozen, **instead: Any) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in FIELDS[type(thing)]} | instead


class Manifest(Frozen):
    """What a pack says of itself. A campaign knows a later version by its name."""

    format: Positive = FORMAT
    name: Name
    version: str = Field(default="", max_length=40)
    about: str = Field(default="", max_length=2_000)
    coin: str = Field(default="", max_length=20)  # that its sums are written in. Blank is that of its rules.
    large_coin: str = Field(default="", max_length=20)  # if they are written as "4 gp 5 sp"
    large_coin_worth: int = Field(default=1, ge=1, le=MOST_WORTH)

    @property
    def money(self) -> MoneyRules:
        coin = self.coin.strip() or OUR_COIN
        large = {self.large_coin: self.large_coin_worth} if self.large_coin.strip() else {}
        return MoneyRules(coin=coin, shown_in=self.large_coin, coins=large | {coin: 1})

    def written_in(self, money: MoneyRules) -> Self:
        large = money.shown_in if money.large_rate > 1 else ""
        return self.replace(coin=money.coin, large_coin=large, large_coin_worth=money.large_rate)


class Address(Frozen):
    """A hex of some level."""

    level: LevelNumber
    place: Place

    @property
    def key(self) -> tuple[int, Place]:
        return self.level, self.place

    @property
    def words(self) -> str:
        return f"{self.place.label} on level {self.level}"


class Home(Frozen):
    """Where a person lives: in town, in a hex, or in a dungeon and perhaps one room of it. It may be nowhere."""

    in_town: bool = False
    hex: Address | None = None
    dungeon: str = ""
    room: Positive | None = None


class PackedFaction(Frozen):
    faction: Faction
    rival: str = ""
    leader: str = ""


class PackedPerson(Frozen):
    person: Person
    faction: str = ""
    home: Home = Home()


class PackedArtifact(Frozen):
    artifact: Artifact
    like: str = ""


class PackedPage(Frozen):
    name: Name
    text: str


class PackedDungeon(Frozen):
    """A structure as it was before any party came."""

    site: Site
    address: Address | None = None  # where its author had it
    structure: Structure | None = None  # with none, its inside is rolled when it is needed
    artifacts: FrozenMap[int, str] = {}  # by room
    notes: FrozenMap[int, str] = {}  # by room, with the note on the whole under 0


Packed = (
    Ruleset
    | Table
    | Creature
    | PackedFaction
    | PackedPerson
    | PackedPage
    | PackedDungeon
    | PackedArtifact
    | StockPlan
    | Careers
)


def packed_name(thing: Packed) -> str:
    match thing:
        case PackedFaction():
            return thing.faction.name
        case PackedPerson():
            return thing.person.name
        case PackedArtifact():
            return thing.artifact.name
        case PackedDungeon():
            return thing.site.name
        case StockPlan():
            return thing.id
        case Careers():
            return "The career matrix"
    return thing.name


def pictures_in(thing: Packed) -> tuple[str, ...]:
    """The hashes of a thing's pictures."""
    if isinstance(thing, PackedDungeon):
        return tuple(thing.structure.pictures) if thing.structure else ()
    one = thing.person if isinstance(thing, PackedPerson) else thing
    return (one.picture,) if isinstance(one, Person | Creature) and one.picture else ()


def labels_for(names: Iterable[str]) -> list[str]:
    """What things of one kind are called within a pack: their names, with "(2)" after the second of a name."""
    times: Counter[str] = Counter()
    taken: dict[str, str] = {}
    for name in names:
        label = name
        while label.casefold() in taken:
            times[name.casefold()] += 1
            label = f"{name} ({times[name.casefold()] + 1})"
        taken[label.casefold()] = label
    return list(taken.values())


def label_names(things: Iterable[Packed]) -> list[str]:
    """The label of each of these things. A table's is its id, and a campaign's rules are the same rules by any name."""
    return labels_for(
        one.id if isinstance(one, Table) else "rules" if isinstance(one, Ruleset) else packed_name(one)
        for one in things
    )


class Pack(Frozen):
    """All of a pack but its pictures, which its dungeons, people and creatures name by their hashes."""

    manifest: Manifest
    rules: tuple[Ruleset, ...] = Field(default=(), max_length=1)
    tables: tuple[Table, ...] = ()
    creatures: tuple[Creature, ...] = ()
    factions: tuple[PackedFaction, ...] = ()
    people: tuple[PackedPerson, ...] = ()
    pages: tuple[PackedPage, ...] = ()
    dungeons: tuple[PackedDungeon, ...] = ()
    artifacts: tuple[PackedArtifact, ...] = ()
    plans: tuple[StockPlan, ...] = ()
    careers: tuple[Careers, ...] = Field(default=(), max_length=1)

    def part(self, part: PackPart) -> tuple[Packed, ...]:
        things: tuple[Packed, ...] = getattr(self, part)
        return things

    def labelled(self, part: PackPart) -> dict[str, Packed]:
        return dict(zip(label_names(self.part(part)), self.part(part), strict=True))

    def only(self, parts: Iterable[PackPart]) -> Self:
        return self.replace(**dict.fromkeys({*PackPart}.difference(parts), ()))

    @property
    def title(self) -> str:
        return f"{self.manifest.name} {self.manifest.version}".strip()
