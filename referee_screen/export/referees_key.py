"""The referee's edition of the gazetteer, as plain data: everything, secrets too."""

import re
from collections.abc import Iterable, Iterator, Sequence

from referee_screen.common.formatting import listed
from referee_screen.dice.notation import is_dice
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.table import Row, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Climate, Faction, Hex, Level, Note, Prepared, Region, Room, Site, Structure
from referee_screen.players.gazetteer import (
    Chapter,
    Gazetteer,
    HexKey,
    Passage,
    Pictures,
    RoomKey,
    SiteKey,
    TableKey,
    Voice,
    aloud,
    hex_name,
    hex_summary,
    said,
)
from referee_screen.rules.tables import head_counts
from referee_screen.rules.tables.table_rolls import INSERT
from referee_screen.rules.world import stray_notes
from referee_screen.rules.world.sites import site_title, site_words
from referee_screen.scenes.floor import referee_floor


def referees_gazetteer(campaign: Campaign, scenes: Sequence[Scene], pictures: Pictures) -> Gazetteer:
    chapters = tuple(_chapter(campaign, scene, pictures) for scene in scenes)
    return Gazetteer(campaign.setup.name, False, chapters, tuple(_tables(campaign, scenes)))


def _hexes(campaign: Campaign, scene: Scene) -> list[Hex]:
    return [campaign.one(Hex, (scene.level, place)) for place in sorted(scene.hexes)]


def _lands(campaign: Campaign, hexes: Sequence[Hex]) -> list[Faction | Region]:
    held = {land for hex_ in hexes for land in (hex_.faction, hex_.region)}
    lands: list[Faction | Region] = [*campaign.all(Faction), *campaign.all(Region)]
    return [land for land in lands if land.id in held]


def _chapter(campaign: Campaign, scene: Scene, pictures: Pictures) -> Chapter:
    level, hexes = campaign.one(Level, scene.level), _hexes(campaign, scene)
    keys = [_hex_key(campaign, scene, hex_, pictures) for hex_ in hexes]
    noted = {note.place for note in campaign.keyed(Note).values() if note.level == level.number}
    for place in (noted & scene.extent) - scene.hexes.keys():
        if notes := said(_note(campaign, level.number, place), *_strays(campaign, level.number, place)):
            keys.append(HexKey(place, "Not yet rolled", "", notes))
    passages = said(
        Passage(_table_name(campaign, level.encounters), "Encounters"),
        Passage(_table_name(campaign, level.local_effects), "Local effects"),
        Passage(_climate(level.climate), "Climate"),
        *(
            Passage(land.about if isinstance(land, Faction) else _climate(land.climate), land.name)
            for land in _lands(campaign, hexes)
        ),
    )
    return Chapter(scene, tuple(sorted(keys, key=lambda key: key.place)), passages)


def _note(campaign: Campaign, level: int, place: Place, site: int = 0, room: int = 0) -> Passage:
    note = campaign.get(Note, (level, place, site, room))
    return Passage(note.text if note else "", voice=Voice.NOTE)


def _strays(campaign: Campaign, level: int, place: Place) -> Iterator[Passage]:
    for note in stray_notes.strays_in(campaign, level, place):
        yield Passage(f"On {stray_notes.former_subject(note)}, which has gone:\n\n{note.text}", voice=Voice.NOTE)


def _table_name(campaign: Campaign, table_id: str) -> str:
    return table.name if (table := campaign.get(Table, table_id)) else ""


def _climate(climate: Climate | None) -> str:
    return f"{climate.name}, degree {climate.degree}" if climate and climate.degree else ""


def _waiting(campaign: Campaign, prepared: Prepared | None) -> Passage:
    """The passage for an encounter that the referee has prepared in a hex or room."""
    if prepared is None:
        return Passage("")
    text = head_counts.waiting_text(campaign, prepared)
    return Passage(text or "Waiting here.", head_counts.waiting_title(campaign, prepared))


def _hex_key(campaign: Campaign, scene: Scene, hex_: Hex, pictures: Pictures) -> HexKey:
    cell, faction, region = (
        scene.hexes[hex_.place],
        campaign.get(Faction, hex_.faction),
        campaign.get(Region, hex_.region),
    )
    passages = said(
        aloud(hex_.read_aloud),
        Passage(hex_.label, "Marked"),
        *(Passage(f"{one.name}. {one.text}", f"Blocked {one.side.name}") for one in hex_.blockages),
        Passage(faction.name if faction else "", "Held by"),
        Passage(region.name if region else "", "Region"),
        Passage(_climate(hex_.climate), "Climate"),
        Passage(_table_name(campaign, hex_.local_effects), "Local effects"),
        _waiting(campaign, hex_.prepared),
        _note(campaign, *hex_.key),
        *_strays(campaign, *hex_.key),
    )
    sites = tuple(_site_key(campaign, hex_, site, pictures) for site in hex_.sites)
    return HexKey(hex_.place, hex_name(cell), hex_summary(cell, scene.level), passages, sites)


def _site_key(campaign: Campaign, hex_: Hex, site: Site, pictures: Pictures) -> SiteKey:
    structure = campaign.get(Structure, (*hex_.key, site.number))
    return SiteKey(
        number=site.number,
        name=site_title(campaign, site),
        what=site_words(campaign, site) + (", hidden" if site.hidden else ""),
        passages=said(
            aloud(site.read_aloud),
            Passage(structure.warning if structure else "", "Over the entrance"),
            _note(campaign, *hex_.key, site.number),
        ),
        floor=referee_floor(campaign, structure, pictures(structure.picture))
        if structure and (structure.rooms or structure.picture)
        else None,
        rooms=tuple(
            _room_key(campaign, structure, room) for room in sorted(structure.rooms, key=lambda one: one.number)
        )
        if structure
        else (),
    )


def _room_key(campaign: Campaign, structure: Structure, room: Room) -> RoomKey:
    artifact = campaign.get(Artifact, room.artifact)
    is_trap = room.contents.startswith(("Trap. ", "Puzzle. "))
    lead, _, contents = room.contents.partition(". ") if is_trap else ("", "", room.contents)
    secret = [
        str(door.beyond(room.number) or "outside")
        for door in structure.plan.doors
        if door.way is DoorKind.SECRET and room.number in (door.start, door.end)
    ]
    passages = said(
        aloud(structure.read_aloud_in(room)),
        Passage(contents, lead),
        *(
            Passage(trap.words, "Trapped door" if door else "Trap")
            for door, trap in structure.traps_at(room.number).items()
        ),
        *(Passage(f"{room.key_words(key)}.", "Key") for key in room.keys),
        _waiting(campaign, room.occupants),
        Passage(room.treasure, "Treasure"),
        Passage(f"{artifact.name}. {artifact.true}" if artifact else "", "Artifact"),
        Passage(f"to {listed(secret, 9)}." if secret else "", "Secret door"),
        _note(campaign, *structure.key, room.number),
    )
    return RoomKey(room.number, room.name, passages)


def _tables(campaign: Campaign, scenes: Iterable[Scene]) -> Iterator[TableKey]:
    """The tables that these hexes use: encounters, then local effects, then any that their rows refer to."""
    meetings: list[str] = []
    effects: list[str] = []
    for scene in scenes:
        hexes, level = _hexes(campaign, scene), campaign.one(Level, scene.level)
        lands = _lands(campaign, hexes)
        meetings += [level.encounters, *(land.encounters for land in lands)]
        effects += [level.local_effects, *(land.local_effects for land in lands if isinstance(land, Region))]
        effects += [hex_.local_effects for hex_ in hexes]
    wanted = list(dict.fromkeys(meetings + effects))
    for table_id in wanted:
        if table := campaign.get(Table, table_id):
            named = (name for row in table.rows for name in INSERT.findall(f"{row.name} {row.text}"))
            wanted += [name for name in dict.fromkeys(named) if campaign.get(Table, name) and name not in wanted]
            about = f"Roll {table.dice}."
            if table.paired:
                about += " Each odd number is a sign of the even number after it."
            yield TableKey(table.name, about, tuple(_row(campaign, table, row) for row in table.rows))


def _row(campaign: Campaign, table: Table, row: Row) -> tuple[str, Passage]:
    def insert(found: re.Match[str]) -> str:
        if name := _table_name(campaign, found[1]):
            return f"[{name}]"
        return found[1] if is_dice(found[1]) else found[0]

    name, text = (INSERT.sub(insert, words) for words in (row.name, row.text))
    voice = Voice.ALOUD if table.paired and row.low == row.high and row.low % 2 else Voice.PLAIN
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}", Passage(text, name, voice)
