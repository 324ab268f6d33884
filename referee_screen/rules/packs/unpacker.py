"""Puts a pack's things in a campaign: it gives them ids and places, and links their names again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart, ThingKey
from referee_screen.model.packs.contents import (
    Address,
    Home,
    PackedArtifact,
    PackedDungeon,
    PackedFaction,
    PackedPage,
    PackedPerson,
    label_names,
    travelling,
)
from referee_screen.model.party import Careers
from referee_screen.model.record import Record
from referee_screen.model.reference import MAX_MENTIONS, Reference, to_hex, to_room, to_town
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import HUES, Faction, Hex, Level, Note, Region, Room, StockPlan, Structure
from referee_screen.rules.core import links
from referee_screen.rules.core.references import exists, hex_number, rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.packs import placing
from referee_screen.rules.packs.fingerprints import STANDING
from referee_screen.rules.packs.packer import Packer, structure_at
from referee_screen.rules.packs.review import Reviewed
from referee_screen.rules.packs.texts import PERSON_TEXTS, following_moves, with_goal_texts, with_room_texts
from referee_screen.rules.world import hex_generation, regions, sites
from referee_screen.rules.world.own_work import ALL_OF_A_SITE, ALL_OF_A_STRUCTURE, as_all_own

T = TypeVar("T")


class Unpacker:
    """Carries out a review in two halves, since a new campaign needs its tables before it has a map."""

    def __init__(self, draft: Draft, reviewed: Sequence[Reviewed]) -> None:
        self._draft, self._reviewed = draft, reviewed
        self._keys: dict[tuple[PackPart, str], Any] = {}
        packer = Packer(draft, as_stored=True)
        for part in (PackPart.FACTIONS, PackPart.PEOPLE, PackPart.DUNGEONS, PackPart.ARTIFACTS):
            here = packer.part(part)  # a pack may name things that it does not hold
            self._keys |= zip(((part, one.casefold()) for one in label_names(here.values())), here, strict=True)
        self._keys |= {(one.part, one.label.casefold()): one.key for one in reviewed}
        self._reword = following_moves({})

    def key_of(self, one: Reviewed) -> ThingKey | None:
        """The key of a thing of the pack in the campaign, if it is there."""
        key: ThingKey | None = self._key(one.part, one.label)
        return key

    def _key(self, part: PackPart, label: str) -> Any:
        return self._keys.get((part, label.casefold()))

    def _set_key(self, one: Reviewed, key: object) -> None:
        self._keys[one.part, one.label.casefold()] = key

    def _taken(self, kind: type[T]) -> list[tuple[Reviewed, T]]:
        return [(one, one.thing) for one in self._reviewed if one.verdict.is_taken and isinstance(one.thing, kind)]

    def put_content(self) -> None:
        """Puts in all that the map is rolled from: tables, creatures, plans, careers, factions and artifacts."""
        draft = self._draft
        coming = {table.id: one.key or table.id for one, table in self._taken(Table)}

        def if_there(table_id: str) -> str:
            return str(coming.get(table_id, table_id if draft.get(Table, table_id) else ""))

        for one, table in self._taken(Table):
            used = {row.words for row in draft.one(Table, one.key).rows if row.used} if one.key else set()
            rows = (row.replace(used=True) if row.once and row.words in used else row for row in table.rows)
            self._put(one, table.replace(id=coming[table.id], rows=[row.with_own_tables(if_there) for row in rows]))
        for one, creature in self._taken(Creature):
            self._put(one, creature.replace(name=one.key or creature.name, taint=if_there(creature.taint)))
        for one, plan in self._taken(StockPlan):
            self._put(one, plan.replace(id=one.key or plan.id))
        for one, careers in self._taken(Careers):
            self._put(one, careers)
        hues = [one.hue for one in (*draft.all(Faction), *draft.all(Region))]
        for one, packed in self._taken(PackedFaction):
            faction = packed.faction.replace(encounters=if_there(packed.faction.encounters))
            if one.key is None and faction.hue in hues:
                hues.append(min(range(HUES), key=hues.count))
                faction = faction.replace(hue=hues[-1])
            self._put_numbered(one, faction)
        for one, artifact in self._taken(PackedArtifact):
            self._put_numbered(one, artifact.artifact)
        for one, artifact in self._taken(PackedArtifact):
            draft.edit(draft.one(Artifact, self.key_of(one)), like=self._key(PackPart.ARTIFACTS, artifact.like))

    def _put(self, one: Reviewed, record: Record) -> None:
        self._set_key(one, self._draft.put(record).key)

    def _put_numbered(self, one: Reviewed, record: Faction | Person | Artifact) -> None:
        """Adds a record, or updates the campaign's copy and leaves it its part in play."""
        if one.key is None:
            self._put(one, record.replace(id=self._draft.new_id()))
            return
        old, fields = self._draft.one(type(record), one.key), travelling(record)
        left = STANDING[type(one.thing)] if one.keeps_standing else ()
        if isinstance(old, Faction) and old.seat:
            left = (*left, "level", "planned_goal")
        self._put(one, old.replace(**{name: value for name, value in fields.items() if name not in left}))

    def put_the_rest(self, dice: Dice, addresses: Mapping[str, Address]) -> None:
        """Puts in the dungeons, people and pages. `addresses` has any hexes that the referee chose, by label."""
        draft = self._draft
        self._put_sites(dice, addresses)
        for one, dungeon in self._taken(PackedDungeon):
            self._put_structure(structure_at(self._key(one.part, one.label)), dungeon)
        for one, person in self._taken(PackedPerson):
            self._put_person(dice, one, person)
        for one, packed in self._taken(PackedFaction):
            faction, goal = draft.one(Faction, self.key_of(one)), draft.one(Faction, self.key_of(one)).planned_goal
            draft.edit(
                faction, about=self._reword(faction.about), planned_goal=goal and with_goal_texts(goal, self._reword)
            )
            if not one.keeps_standing:
                rival, leader = self._key(PackPart.FACTIONS, packed.rival), self._key(PackPart.PEOPLE, packed.leader)
                draft.edit(faction, rival=None if rival == faction.id else rival, leader=leader or faction.leader)
        numbers = count(max((one.id for one in draft.all(Page)), default=0) + 1)
        for one, page in self._taken(PackedPage):
            self._put(
                one,
                Page(id=self._key(one.part, one.label) or next(numbers), name=page.name, text=self._reword(page.text)),
            )
        self._link_texts()

    def _put_sites(self, dice: Dice, chosen: Mapping[str, Address]) -> None:
        draft = self._draft
        new = {one.label: dungeon for one, dungeon in self._taken(PackedDungeon) if one.key is None}
        addresses = placing.choose_addresses(draft, new) | {label: chosen[label] for label in chosen if label in new}
        homes = (person.home.hex for _, person in self._taken(PackedPerson))
        homes_here = [one for one in homes if one and draft.get(Level, one.level) and not placing.why_not(draft, one)]
        self._refuse_unfit(addresses.values())
        placing.make_ready(draft, dice, [*addresses.values(), *homes_here])
        for one, dungeon in self._taken(PackedDungeon):
            if one.key is None:
                self._refuse_unfit([addresses[one.label]])
                hex_ = draft.one(Hex, addresses[one.label].key)
                site = dungeon.site.replace(number=sites.next_number(draft, *hex_.key, hex_.sites), own=ALL_OF_A_SITE)
                draft.edit(hex_, sites=(*hex_.sites, site), drawn=True)
                self._set_key(one, (hex_.level, *hex_.place, site.number))
            else:
                where = structure_at(self._key(one.part, one.label))
                fields = travelling(dungeon.site) | {"own": ALL_OF_A_SITE}
                sites.edit_site(draft, draft.one(Hex, where.hex_key), where.number, **fields)
        moves: dict[str, dict[str, str]] = {}
        for one in self._reviewed:
            if isinstance(one.thing, PackedDungeon) and one.thing.address and (key := self._key(one.part, one.label)):
                was = hex_number(to_hex(*one.thing.address.key))
                moves.setdefault(was, {})[one.name] = hex_number(structure_at(key))
        self._reword = following_moves(moves)

    def _refuse_unfit(self, addresses: Iterable[Address]) -> None:
        for address in addresses:
            if why := placing.why_not(self._draft, address):
                raise Refusal(f"{why} Choose another hex for the dungeon.")

    def _put_structure(self, where: Reference, dungeon: PackedDungeon) -> None:
        draft, (level, place, site) = self._draft, where.structure_key
        old = draft.get(Structure, where.structure_key)
        hex_generation.remove_structure(draft, old)
        for room in (0, *(one.number for one in (old.rooms if old else ()))):
            if note := draft.get(Note, (level, place, site, room)):
                draft.remove(note)
        for room, text in dungeon.notes.items():
            draft.put(Note(level=level, place=place, site=site, room=room, text=self._reword(text)))
        if dungeon.structure is None:
            return

        def furnished(room: Room) -> Room:
            artifact = draft.get(Artifact, self._key(PackPart.ARTIFACTS, dungeon.artifacts.get(room.number, "")))
            if artifact and not (artifact.placed or artifact.found):
                room = room.replace(artifact=draft.edit(artifact, placed=True).id)
            return as_all_own(room)

        structure = with_room_texts(dungeon.structure, self._reword)
        placed = structure.replace(level=level, place=place, site=site, rooms=tuple(map(furnished, structure.rooms)))
        encounters = placed.encounters if draft.get(Table, placed.encounters) else ""
        draft.put(placed.replace(encounters=encounters, own=ALL_OF_A_STRUCTURE, doors_rolled=True, papered=True))

    def _put_person(self, dice: Dice, one: Reviewed, packed: PackedPerson) -> None:
        draft, home = self._draft, self._home(packed.home)
        texts = {name: self._reword(getattr(packed.person, name)) for name in PERSON_TEXTS}
        self._put_numbered(one, packed.person.replace(**texts | {"wares": texts["wares"][:2_000]}))
        hex_ = rolled_hex(draft, home)
        draft.edit(
            draft.one(Person, self.key_of(one)),
            home=home,
            region=regions.region_at(draft, dice, hex_) if hex_ else None,
            faction=self._key(PackPart.FACTIONS, packed.faction),
            own=True,
        )

    def _home(self, home: Home) -> Reference | None:
        places = [to_town()] if home.in_town else [to_hex(*home.hex.key)] if home.hex else []
        if key := self._key(PackPart.DUNGEONS, home.dungeon):
            places = [to_room(*structure_at(key).structure_key, home.room or 0), structure_at(key)]
        return next((one for one in places if exists(self._draft, one)), None)

    def _link_texts(self) -> None:
        """Finds what each typed link means, now that all is there."""
        draft = self._draft
        whole = Campaign(draft.records())  # which has an index of pages, where a draft would look through them all
        linked: list[Record] = []
        for one, _ in self._taken(PackedFaction):
            faction = draft.one(Faction, self.key_of(one))
            linked.append(faction.replace(mentions=links.mentions_typed(whole, [faction.about])[:MAX_MENTIONS]))
        for one, _ in self._taken(PackedPerson):
            person = draft.one(Person, self.key_of(one))
            texts = [getattr(person, name) for name in PERSON_TEXTS]
            linked.append(person.replace(mentions=links.mentions_typed(whole, texts)[:MAX_MENTIONS]))
        written: list[Page | Note | None] = [after for _, after in (*draft.changed(Page), *draft.changed(Note))]
        for text in filter(None, written):
            linked.append(text.replace(mentions=links.mentions_typed(whole, [text.text])[:MAX_MENTIONS]))
        draft.apply(Change(None, one) for one in linked)
