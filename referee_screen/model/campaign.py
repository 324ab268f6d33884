"""A whole campaign in memory, and the list of every kind of record. A new kind joins `ONE_EACH` or `SEVERAL`."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.lazy_dict import LazyDict
from referee_screen.common.memo import latest_only
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Known
from referee_screen.model.activity import Agenda, StandingOrders, Tasks
from referee_screen.model.change import Change
from referee_screen.model.clock import Clock, Timer
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Encounter, Foe, Rout, Spoils
from referee_screen.model.encounters.hazard import Happening, Hazard
from referee_screen.model.journal import Entry, Session
from referee_screen.model.packs.added import AddedPack
from referee_screen.model.party import CRITICAL, Careers, Character, Expedition, Hunger, Light, Party, Role, Upkeep
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.record import Count, FrozenMap, Name, NotationWithUnit, Numbered, Record
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.rolls import Question, RollKind
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.table import Deck, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Cache, Item
from referee_screen.model.world import City, Faction, Hex, Level, Note, Region, StockPlan, Structure
from referee_screen.model.world.imported import ImportedDungeon

R = TypeVar("R", bound=Record)
N = TypeVar("N", bound=Numbered)

EDITION = 1
"""The edition of the built-in content. 1 added the tables, creatures and factions that people and leads need."""


class Setup(Record):
    """The campaign's name and seed, and the referee's preferences about dice."""

    kind = "campaign"

    name: Name
    seed: int
    own_dice: tuple[RollKind, ...] = ()
    favourite_dice: tuple[NotationWithUnit, ...] = Field(default=(), max_length=50)
    edition: Count = 0  # of its built-in content. Anything missing from that edition was deleted by the referee.
    blank: bool = False  # it began with no built-in content, so the tables that its rules name need not exist
    told_unwritten: tuple[str, ...] = ()  # what the referee has been told that there is no table of


class Counters(Record):
    """The latest ids given out, and how far each seeded dice stream has been used."""

    kind = "counters"

    last_entry: Count = 0
    last_id: Count = 0
    session: Count = 0
    streams: FrozenMap[RollKind, Count] = {}


# The kinds of which every campaign has exactly one record, and then those of which it may have any number.
ONE_EACH: tuple[type[Record], ...] = (
    *(Setup, Counters, Ruleset, Clock, Agenda, StandingOrders, Hazard, Tasks),
    *(Party, Hunger, Upkeep, Careers, City, PlayerScreenState),
)
SEVERAL: tuple[type[Record], ...] = (
    *(Question, Encounter, Rout, Spoils, Conversation),  # at most one of each
    *(Character, Light, Timer, Artifact, Expedition, Session, Item, Cache, Happening),
    *(Level, Hex, Structure, Faction, Region, Note, Table, Creature, StockPlan, Entry),
    *(Person, Lead, News, Page, Deck, AddedPack, ImportedDungeon),
)
KINDS: Mapping[str, type[Record]] = {kind.kind: kind for kind in (*ONE_EACH, *SEVERAL)}


class _MarchingOrder(NamedTuple):
    everyone: list[Character]
    living: list[Character]
    below: list[Character]  # the living who do not stay in town


@latest_only
def _marching_order(characters: Collection[Character]) -> _MarchingOrder:
    everyone = sorted(characters, key=lambda one: (one.is_gone, one.order, one.id))
    living = [one for one in everyone if not one.is_gone]
    return _MarchingOrder(everyone, living, [one for one in living if not one.stays_in_town])


class Campaign:
    """All of a campaign's records, by kind and key, except the journal, which is read from the file in pages."""

    def __init__(
        self, records: Iterable[Record] = (), lazy: Mapping[type[Record], LazyDict[Hashable, Record]] | None = None
    ) -> None:
        self._records: dict[type[Record], MutableMapping[Hashable, Any]] = {kind: {} for kind in KINDS.values()}
        self._records.update(lazy or {})
        self._notes_by_hex: dict[tuple[int, Place], list[Note]] | None = None
        self._indexes: dict[type[Record], dict[Hashable, set[Any]]] = {}
        for record in records:
            if type(record) is not Entry:
                self._records[type(record)][record.key] = record

    def parse_the_rest(self) -> Iterator[None]:
        """Parses the records that nobody has asked for yet, pausing after each."""
        for kind, records in list(self._records.items()):
            if isinstance(records, LazyDict):
                for key in records.unparsed():
                    records.get(key)
                    yield
                self._records[kind] = records.parsed()

    def apply(self, changes: Iterable[Change]) -> None:
        """Changes the records in place. Only the engine may do this to an open campaign."""
        for change in changes:
            record = change.record
            kind, key = type(record), record.key
            if kind is Note:
                self._notes_by_hex = None
            if (index := self._indexes.get(kind)) is not None:
                old = self._records[kind].get(key)
                for index_key in old.index_keys if old else ():
                    index[index_key].discard(key)
                for index_key in change.after.index_keys if change.after else ():
                    index.setdefault(index_key, set()).add(key)
            if change.after is None:
                self._records[kind].pop(key, None)
            elif kind is not Entry:
                self._records[kind][key] = record

    def get(self, kind: type[R], key: Hashable = "") -> R | None:
        record: R | None = self._records[kind].get(key)
        return record

    def tables_named(self, *, even_if_off: bool = False) -> set[str]:
        """The ids of the tables that the rules and the levels roll on."""
        of_levels = {table for level in self.levels for table in (level.encounters, level.local_effects)}
        return self.rules.table_ids(even_if_off=even_if_off) | of_levels

    def tables_needed(self) -> set[str]:
        """The ids of the tables that must exist. A blank campaign plays without any."""
        return set() if self.setup.blank else self.tables_named()

    def keyed(self, kind: type[R]) -> Mapping[Hashable, R]:
        """All the records of one kind, by key."""
        return self._records[kind]

    def one(self, kind: type[R], key: Hashable = "") -> R:
        """The record with this key. Raises a Refusal if there is none."""
        record = self.get(kind, key)
        if record is None:
            raise Refusal(f"That {kind.kind} is not in the campaign.")
        return record

    def all(self, kind: type[N]) -> list[N]:
        """All the records of one kind, in order of id."""
        return sorted(self.keyed(kind).values(), key=lambda record: record.id)

    def indexed(self, kind: type[N], index_key: Hashable) -> list[N]:
        """The records of one kind that have this among their `index_keys`, in order of id."""
        if kind not in self._indexes:
            index: dict[Hashable, set[Hashable]] = {}
            for record in self._records[kind].values():
                for one in record.index_keys:
                    index.setdefault(one, set()).add(record.key)
            self._indexes[kind] = index
        records, ids = self._records[kind], self._indexes[kind].get(index_key, ())
        return [records[id] for id in sorted(ids)]

    def records(self) -> list[Record]:
        return [record for kind in KINDS.values() for record in self.keyed(kind).values()]

    @property
    def setup(self) -> Setup:
        return self.one(Setup)

    @property
    def rules(self) -> Ruleset:
        return self.one(Ruleset)

    @property
    def clock(self) -> Clock:
        return self.one(Clock)

    @property
    def agenda(self) -> Agenda:
        return self.one(Agenda)

    @property
    def orders(self) -> StandingOrders:
        return self.one(StandingOrders)

    @property
    def hazard(self) -> Hazard:
        return self.one(Hazard)

    @property
    def tasks(self) -> Tasks:
        return self.one(Tasks)

    @property
    def party(self) -> Party:
        return self.one(Party)

    @property
    def hunger(self) -> Hunger:
        return self.one(Hunger)

    @property
    def question(self) -> Question | None:
        return self.get(Question)

    @property
    def living(self) -> list[Character]:
        """The party in marching order: those who are not dead or retired, nor left in town while the rest are below."""
        order = _marching_order(self.keyed(Character).values())
        return list(order.living if self.party.in_town else order.below)

    @property
    def present(self) -> list[Character]:
        """The living characters, except any who are in another room."""
        party = self.party
        return self.living if party.inside is None else [one for one in self.living if one.room == party.room]

    @property
    def people(self) -> list[Character]:
        """The living characters who are not animals."""
        return [character for character in self.living if character.role is not Role.ANIMAL]

    @property
    def characters(self) -> list[Character]:
        """Every character in marching order, with the dead and retired last."""
        return list(_marching_order(self.keyed(Character).values()).everyone)

    @property
    def borne_items(self) -> list[Item]:
        """The items that some character has."""
        return self.indexed(Item, ReferenceKind.CHARACTER)

    @property
    def items_at_hand(self) -> list[Item]:
        """The items of the characters who are `present`."""
        present = {one.id for one in self.present}
        return [item for item in self.borne_items if item.bearer in present]

    @property
    def encounter(self) -> Encounter | None:
        return self.get(Encounter)

    @property
    def structure(self) -> Structure | None:
        """The structure that the party is inside, if any."""
        party = self.party
        return None if party.inside is None else self.get(Structure, (party.level, party.place, party.inside))

    def is_down(self, one: Character | Foe) -> bool:
        """True at 0 hit points, except in a game where one fights on until a wound is not saved against."""
        return one.hp <= 0 and (not self.rules.game.wounds_score or CRITICAL in one.conditions)

    @property
    def is_wiped_out(self) -> bool:
        return bool(self.keyed(Character)) and not self.living

    @property
    def levels(self) -> list[Level]:
        return sorted(self.keyed(Level).values(), key=lambda level: level.number)

    @property
    def here(self) -> Hex:
        """The hex that the party is in."""
        party = self.party
        return self.one(Hex, (party.level, party.place))

    def hex(self, level: int, place: Place) -> Hex | None:
        return self.get(Hex, (level, place))

    def hexes(self, level: int) -> list[Hex]:
        return [hex_ for hex_ in self.keyed(Hex).values() if hex_.level == level]

    def known_hexes(self) -> list[Hex]:
        """The hexes of every level that the party has seen."""
        hexes = self.keyed(Hex)
        # A stored hex that does not say how it is known has the default, and so need not be parsed.
        some = hexes.values_that_may_have(b'"known"') if isinstance(hexes, LazyDict) else hexes.values()
        return [hex_ for hex_ in some if hex_.known is not Known.ROLLED]

    def rolled_places(self, level: int) -> list[Place]:
        """Where the level has hexes. It reads none of them."""
        keys = cast(Iterable[tuple[int, Place]], self.keyed(Hex))
        return [place for number, place in keys if number == level]

    def notes_in(self, level: int, place: Place) -> list[Note]:
        """The notes on a hex and on all that is or was in it. They are indexed, as each new hex asks for them."""
        if self._notes_by_hex is None:
            by_hex: dict[tuple[int, Place], list[Note]] = {}
            for note in sorted(self.keyed(Note).values(), key=lambda note: note.key):
                by_hex.setdefault((note.level, note.place), []).append(note)
            self._notes_by_hex = by_hex
        return self._notes_by_hex.get((level, place), [])
