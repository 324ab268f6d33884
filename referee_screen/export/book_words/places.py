"""The entries of the referee's key: a hex, its structures and their rooms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.common.plurals import plural
from referee_screen.export.book_words.key_passages import KeyPassages
from referee_screen.export.gather_maps import floor_scene
from referee_screen.export.passages import pointing, with_commas
from referee_screen.export.place_passages import rooms_to_key
from referee_screen.export.request import ExportRequest
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.scene import MapHex
from referee_screen.model.reference import to_faction, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex, Note, Region, Room, Site, Structure
from referee_screen.players.book import (
    CrossReference,
    HexKey,
    Passage,
    RoomKey,
    SiteKey,
    anchor_of,
    named_anchor,
    place_anchor,
    said,
)
from referee_screen.players.gazetteer import hex_name, hex_summary
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.world.sites import site_title, site_words
from referee_screen.scenes.floor import Pictures


def region_anchor(region: Region) -> str:
    return named_anchor("region", region.id)


class PlaceKeys:
    """Makes the entries of places."""

    def __init__(self, words: KeyPassages, request: ExportRequest, pictures: Pictures) -> None:
        self._words, self._campaign, self._pictures = words, words.campaign, pictures
        self._request = replace(request, party=False)  # tokens belong on a screen
        self._residents: defaultdict[str, list[Person]] = defaultdict(list)
        for person in self._campaign.all(Person):
            if person.home:
                self._residents[anchor_of(person.home)].append(person)
        everyone, leads = self._campaign.all(Person), self._campaign.all(Lead)
        places = (*(one.home for one in everyone), *(end for one in leads for end in (one.source, one.target)))
        self._written_of = {one.structure_key for one in places if one and one.is_indoors}
        self._written_of |= {(one.level, one.place, one.site) for one in self._campaign.keyed(Note).values()}

    def hex_key(self, hex_: Hex, cell: MapHex) -> HexKey:
        words, here = self._words, place_anchor(*hex_.key)
        bare: list[Site] = []
        keyed = []
        for site in hex_.sites:
            if self._is_bare(hex_, site):
                bare.append(site)
            else:
                keyed.append(self.site_key(hex_, site))
        passages = said(
            *words.of_hex(hex_),
            *words.found_at(here),
            *self._living_in(here),
            *words.notes(*hex_.key),
            Passage(self._bare_sites(bare), "Not keyed"),
        )
        return HexKey(hex_.place, hex_name(cell), self._summary(hex_, cell), passages, tuple(keyed), bool(cell.name))

    def _is_bare(self, hex_: Hex, site: Site) -> bool:
        """True if it is no more than a symbol on the map."""
        key = (*hex_.key, site.number)
        return not (site.name or site.read_aloud or key in self._written_of or self._campaign.get(Structure, key))

    def _summary(self, hex_: Hex, cell: MapHex) -> Passage:
        summary, campaign = hex_summary(cell, hex_.level), self._campaign
        links = []
        if region := campaign.get(Region, hex_.region):
            links.append(CrossReference(region.name, region_anchor(region)))
        if faction := campaign.get(Faction, hex_.faction):
            links.append(CrossReference(f"Held by {in_a_sentence(faction.name)}", anchor_of(to_faction(faction.id))))
        parts = [summary.text, *(one.words for one in links)]
        if self._words.shows_play and hex_.visited is not None:
            parts.append(f"Visited on day {day_of(hex_.visited):,}")
        return Passage(" · ".join(filter(None, parts)), see=(*summary.see, *links))

    def _bare_sites(self, sites: Sequence[Site]) -> str:
        """The structures that are only symbols on the map, in a line: "homes 1–3, 5; shrine 4 (near the NE exit)."."""
        alike: defaultdict[str, list[int]] = defaultdict(list)
        for site in sites:
            alike[self._what(site)].append(site.number)
        groups = []
        for what, numbers in alike.items():
            kind, _, where = what.partition(", ")
            groups.append(f"{plural(kind) if len(numbers) > 1 else kind} {_ranges(numbers)}{where and f' ({where})'}")
        return f"{'; '.join(groups)}." if groups else ""

    def _what(self, site: Site) -> str:
        as_built = site if self._words.shows_play or not site.passed else site.replace(passed=False)
        words = site_words(self._campaign, as_built).removesuffix(", central")
        if site.side is not None:
            words = words.replace(f" the {site.side.words} exit", f" the {site.side.name} exit")
        return f"{words}, hidden" if site.hidden else words

    def _living_in(self, anchor: str) -> Iterator[Passage]:
        links = [CrossReference(one.name, anchor_of(to_person(one.id))) for one in self._residents.get(anchor, ())]
        if links:
            yield pointing(with_commas(links), "Home of")

    def site_key(self, hex_: Hex, site: Site) -> SiteKey:
        campaign, words, key = self._campaign, self._words, (*hex_.key, site.number)
        here = place_anchor(*key)
        passages: tuple[Passage, ...] = (*words.of_site(hex_, site), *self._living_in(here), *words.found_at(here))
        entry = SiteKey(site.number, site_title(campaign, site), self._what(site), passages)
        if (structure := campaign.get(Structure, key)) is None:
            return replace(entry, what=f"{entry.what}; not keyed")
        passages += said(Passage(_door_rules(structure), "Its doors"))
        floors = tuple(
            floor_scene(campaign, replace(self._request, floor=number), key, self._pictures)
            for number, floor in enumerate(structure.floors, 1)
            if floor.picture or structure.plan.owners(floor.number)
        )
        rooms = tuple(self._room_key(structure, room) for room in rooms_to_key(campaign, structure))
        if tables := words.tables.take(structure.encounters, of_encounters=True):
            passages = tuple(one for one in passages if one.lead != "Encounters")
        return replace(entry, passages=passages, floors=floors, rooms=rooms, tables=tables)

    def _room_key(self, structure: Structure, room: Room) -> RoomKey:
        here = place_anchor(*structure.key, room.number)
        passages = (*self._words.of_room(structure, room), *self._living_in(here))
        if structure.plan.is_corridor(room.number) and not room.key:
            return RoomKey(None, capitalised(structure.place_title(room.number)), passages, here)
        return RoomKey(room.label, room.name, passages, here)


def _door_rules(structure: Structure) -> str:
    has_one_way = any(door.way is DoorKind.ONE_WAY for door in structure.plan.doors)
    rules = {
        "One with an arrow is one-way: it is gone from the far side unless somebody is on each side.": has_one_way,
        "They are soundproof.": structure.soundproof,
        "Holding one hides the next room’s other doors.": structure.binding,
    }
    return " ".join(words for words, holds in rules.items() if holds)


def _ranges(numbers: Sequence[int]) -> str:
    """Such as "1–3, 5"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
