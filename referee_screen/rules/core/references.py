"""Following a reference: what the thing is called today, whether it is still there, and where the party is."""

from referee_screen.floors.plan import OUTSIDE
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.hazard import Happening
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_room, to_town
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Level, Room, Structure


def party_place(campaign: Campaign) -> Reference:
    """Where the party is: in town, in a room, or in the open in a hex."""
    party = campaign.party
    if party.in_town:
        return to_town()
    if party.inside is None or party.room == OUTSIDE:
        return to_hex(party.level, party.place)
    return to_room(party.level, party.place, party.inside, party.room)


def room_of(campaign: Campaign, reference: Reference) -> Room | None:
    structure = campaign.get(Structure, reference.structure_key)
    return structure.room(reference.number) if structure else None


def exists(campaign: Campaign, reference: Reference) -> bool:
    """True if the thing is still there. A hex need not have been rolled, but must not be solid rock."""
    match reference.kind:
        case ReferenceKind.TOWN:
            return True
        case ReferenceKind.HEX | ReferenceKind.SIDE:
            number, place = reference.hex_key
            level, hex_ = campaign.get(Level, number), campaign.hex(number, place)
            return level is not None and level.holds(place) and not (hex_ and hex_.terrain is Terrain.ROCK)
        case ReferenceKind.ROOM:
            return room_of(campaign, reference) is not None
        case ReferenceKind.CHARACTER:
            return campaign.get(Character, reference.number) is not None
        case ReferenceKind.ITEM:
            return campaign.get(Item, reference.number) is not None
        case ReferenceKind.HAPPENING:
            return campaign.get(Happening, reference.number) is not None


def name_of(campaign: Campaign, reference: Reference, *, for_players: bool = False) -> str:
    """What the thing is called today. The players are given only the names that they have been told."""
    if reference.is_on_the_map:
        return _name_on_the_map(campaign, reference, for_players=for_players)
    if reference.kind is ReferenceKind.TOWN:
        return "town"
    if not exists(campaign, reference):
        return "something that is gone"
    if reference.kind is ReferenceKind.HAPPENING:
        return campaign.one(Happening, reference.number).title
    if reference.kind is ReferenceKind.ITEM:
        return campaign.one(Item, reference.number).name
    return campaign.one(Character, reference.number).name


def _name_on_the_map(campaign: Campaign, reference: Reference, *, for_players: bool) -> str:
    level, place = reference.hex_key
    hex_ = campaign.get(Hex, reference.hex_key)
    number = place.label if level == 1 else f"{place.label} on level {level}"
    if reference.kind is ReferenceKind.SIDE:
        return f"the {Direction(reference.number).words} side of {number}"
    if hex_ is None or (for_players and hex_.known is Known.ROLLED):
        return number
    site = hex_.site(reference.structure_key[2]) if reference.kind is ReferenceKind.ROOM else None
    if site is None:
        return f"{hex_.players_title if for_players else hex_.title} ({number})"
    title = (site.players_name if for_players else site.name) or campaign.rules.structures.kind(site.kind).title
    return f"{title} ({number}, room {reference.number})"
