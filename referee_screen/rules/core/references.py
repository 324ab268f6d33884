"""Following a reference: the thing itself, what it is called today, and where the party is."""

from collections.abc import Mapping
from functools import lru_cache

from referee_screen.floors.plan import OUTSIDE
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.party import Character
from referee_screen.model.record import Record
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_room, to_structure, to_town
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Level, Room, Site, Structure

GONE = "something that is gone"

RECORD_KINDS: Mapping[ReferenceKind, type[Record]] = {
    ReferenceKind.CHARACTER: Character,
    ReferenceKind.ITEM: Item,
    ReferenceKind.HAPPENING: Happening,
    ReferenceKind.PERSON: Person,
    ReferenceKind.FACTION: Faction,
    ReferenceKind.LEAD: Lead,
    ReferenceKind.PAGE: Page,
    ReferenceKind.ARTIFACT: Artifact,
    ReferenceKind.CREATURE: Creature,
    ReferenceKind.TABLE: Table,
}
"""The kinds of reference that point at a whole record, and not at town or a part of the map."""


def party_place(campaign: Campaign) -> Reference:
    """Where the party is: in town, in a room, or in the open in a hex."""
    party = campaign.party
    if party.in_town:
        return to_town()
    if party.inside is None or party.room == OUTSIDE:
        return to_hex(party.level, party.place)
    return to_room(party.level, party.place, party.inside, party.room)


def is_near(campaign: Campaign, place: Reference | None) -> bool:
    """True if the party is in the hex of this place or, if it is town, in town."""
    party = campaign.party
    if place is None or party.in_town:
        return place is not None and place.kind is ReferenceKind.TOWN
    return place.is_on_the_map and place.hex_key == (party.level, party.place)


def hex_of(place: Reference | None) -> Reference | None:
    """The hex that a thing on the map is in."""
    return _hex_with_id(place.id[:3]) if place and place.is_on_the_map else None


@lru_cache(maxsize=1024)
def _hex_with_id(id: tuple[int, ...]) -> Reference:
    """Cached, because both maps ask for every open lead's pin after every act."""
    return Reference(kind=ReferenceKind.HEX, id=id)


def rolled_hex(campaign: Campaign, place: Reference | None) -> Hex | None:
    """The record of the hex that a thing is in. None if the thing is not on the map, or the hex is not rolled."""
    return campaign.get(Hex, place.hex_key) if place and place.is_on_the_map else None


def without_room(place: Reference) -> Reference:
    """The structure that a room is in. Any other place is unchanged."""
    return to_structure(*place.structure_key) if place.is_indoors else place


def room_of(campaign: Campaign, reference: Reference) -> Room | None:
    structure = campaign.get(Structure, reference.structure_key)
    return structure.room(reference.number) if structure else None


def put_room(draft: Draft, place: Reference, room: Room) -> None:
    """Replaces the room that the reference points at."""
    structure = draft.one(Structure, place.structure_key)
    draft.edit(structure, rooms=structure.with_room(room))


def place_name(campaign: Campaign, room: Reference, *, for_players: bool = False) -> str:
    """A room or a corridor as a sentence names it: see `Structure.place_name`."""
    structure = campaign.get(Structure, room.structure_key)
    return structure.place_name(room.number, for_players=for_players) if structure else f"room {room.number}"


def site_of(campaign: Campaign, reference: Reference) -> Site | None:
    """The site of a structure, or of the one that a room is in."""
    hex_ = campaign.get(Hex, reference.hex_key) if reference.is_indoors else None
    return hex_.site(reference.structure_key[2]) if hex_ else None


def record_of(campaign: Campaign, reference: Reference) -> Record | None:
    """The record that a reference of one of the `RECORD_KINDS` points at. A page in the bin is not there."""
    kind = RECORD_KINDS.get(reference.kind)
    record = (
        campaign.get(kind, reference.name or reference.number) if kind and (reference.name or reference.id) else None
    )
    return None if isinstance(record, Page) and record.binned else record


def exists(campaign: Campaign, reference: Reference) -> bool:
    """True if the thing is still there. A hex need not have been rolled, but must not be solid rock."""
    match reference.kind:
        case ReferenceKind.TOWN:
            return True
        case ReferenceKind.HEX | ReferenceKind.SIDE:
            number, place = reference.hex_key
            level, hex_ = campaign.get(Level, number), campaign.hex(number, place)
            return level is not None and level.holds(place) and not (hex_ and hex_.terrain is Terrain.ROCK)
        case ReferenceKind.STRUCTURE:
            return site_of(campaign, reference) is not None
        case ReferenceKind.ROOM:
            return room_of(campaign, reference) is not None
    return record_of(campaign, reference) is not None


def name_of(campaign: Campaign, reference: Reference, *, for_players: bool = False) -> str:
    """What the thing is called today. The players are given only the names that they have been told."""
    if for_players and reference.is_on_the_map and reference.kind is not ReferenceKind.SIDE:
        hex_ = campaign.get(Hex, reference.hex_key)
        if hex_ is None or hex_.known is Known.ROLLED:
            return hex_number(reference)
    if for_players and isinstance(person := record_of(campaign, reference), Person):
        return person.known_as or "somebody"
    return spoken_name(campaign, reference) if for_players else _name(campaign, reference, is_public=False)


def spoken_name(campaign: Campaign, reference: Reference) -> str:
    """The name that a dweller would tell the players, whether or not they know it yet. It is never a hidden one."""
    return _name(campaign, reference, is_public=True)


def hex_number(reference: Reference) -> str:
    level, place = reference.hex_key
    return place.label if level == 1 else f"{place.label} on level {level}"


def _name(campaign: Campaign, reference: Reference, *, is_public: bool) -> str:
    if reference.is_on_the_map:
        return _name_on_the_map(campaign, reference, is_public=is_public)
    match record := record_of(campaign, reference):
        case Person() | Faction() if is_public:
            return record.players_name or ("somebody" if isinstance(record, Person) else "a faction")
        case Lead() if is_public:
            return record.told.title if record.told else "a lead"
        case Artifact() if is_public:
            return record.title
        case Happening() | Lead():
            return record.title
        case Character() | Item() | Person() | Faction() | Page() | Artifact() | Creature() | Table():
            return record.name
    return "town" if reference.kind is ReferenceKind.TOWN else GONE


def _name_on_the_map(campaign: Campaign, reference: Reference, *, is_public: bool) -> str:
    hex_, number = campaign.get(Hex, reference.hex_key), hex_number(reference)
    if reference.kind is ReferenceKind.SIDE:
        return f"the {Direction(reference.number).words} side of {number}"
    if hex_ is None:
        return number
    site = site_of(campaign, reference)
    if site is None:
        return f"{hex_.players_title if is_public else hex_.title} ({number})"
    title = (site.players_name if is_public else site.name) or campaign.rules.structures.kind(site.kind).title
    if reference.kind is not ReferenceKind.ROOM:
        return f"{title} ({number})"
    place = place_name(campaign, reference, for_players=is_public)
    return f"{title} ({number})" if is_public and not place.startswith("room ") else f"{title} ({number}, {place})"
