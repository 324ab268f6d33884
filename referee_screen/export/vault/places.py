"""The notes on hexes and structures in the referee's vault. A room is a heading in its structure's note."""

from collections import Counter
from collections.abc import Iterable, Iterator

from referee_screen.common.formatting import capitalised
from referee_screen.common.markdown import escaped
from referee_screen.export.place_passages import PlacePassages, rooms_to_key
from referee_screen.export.story_index import StoryIndex, found_in, standing
from referee_screen.floors.plan import DoorKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice
from referee_screen.model.reference import Reference, to_lead, to_person, to_room, to_structure
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.world import Hex, Level, Room, Site, Structure
from referee_screen.players.vault.notes import Vault, labelled, paragraphs, safe_name, section
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.core.references import name_of
from referee_screen.rules.indoors.doorways import goes_up, leads_off_the_plan
from referee_screen.rules.world.sites import site_words
from referee_screen.scenes.level import referee_scene


def room_headings(campaign: Campaign, structure: Structure) -> list[tuple[Room, str]]:
    """Each room that has an entry, with a heading that no other has."""
    headings, times = [], Counter[str]()
    for room in rooms_to_key(campaign, structure):
        title = capitalised(structure.place_title(room.number))
        heading = safe_name(title if structure.plan.is_corridor(room.number) else f"{room.label} {room.name or 'Room'}")
        times[heading] += 1
        headings.append((room, f"{heading} ({times[heading]})" if times[heading] > 1 else heading))
    return headings


def choices_words(campaign: Campaign, choices: Iterable[Choice]) -> str:
    """What is on offer, as Markdown."""
    offers = (f"{one.label} ({choice_words(campaign, one).rstrip('.')})".removesuffix(" ()") for one in choices)
    return escaped(" ".join("; ".join(offers).split()))


class PlaceNotes:
    """Writes the notes of places that the vault has already named."""

    def __init__(self, campaign: Campaign, index: StoryIndex, vault: Vault) -> None:
        self._campaign, self._index, self._vault = campaign, index, vault
        self._passages = PlacePassages(campaign)
        self._cells = {level.number: referee_scene(campaign, level.number).hexes for level in campaign.levels}

    def write_hex(self, here: Reference) -> None:
        campaign, vault, index = self._campaign, self._vault, self._index
        hex_, notes = campaign.get(Hex, here.hex_key), vault.passages(self._passages.notes(*here.hex_key))
        story = (
            section("Who lives here", (self._resident(one, here) for one in index.residents.get(here, ()))),
            section("Leads found here", map(self._found, index.found.get(here, ()))),
            section("Leads that point here", map(self._pointing, index.pointing.get(here, ()))),
        )
        if hex_ is None:
            vault.write(here, "Not yet rolled.", notes, *story)
            return
        sites = (f"{vault.link(to_structure(*hex_.key, one.number))}, {self._what(one)}" for one in hex_.sites)
        vault.write(
            here,
            escaped(f"{capitalised(hex_.ground)} · {campaign.one(Level, hex_.level).name}"),
            vault.passages(self._passages.of_hex(hex_)),
            labelled("On offer", choices_words(campaign, hex_.choices)),
            notes,
            section("Exits", vault.exits(hex_.level, self._cells[hex_.level][hex_.place])),
            section("Structures", sites),
            *story,
        )
        for site in hex_.sites:
            self._write_structure(here, hex_, site)

    def _what(self, site: Site) -> str:
        return escaped(site_words(self._campaign, site) + (", hidden" if site.hidden else ""))

    def _resident(self, person: Person, here: Reference) -> str:
        name = self._vault.link(to_person(person.id)) + (" (dead)" if person.dead else "")
        return name if person.home in (None, here) else f"{name}, in {self._name(person.home)}"

    def _found(self, lead: Lead) -> str:
        source = "" if lead.source in (None, found_in(lead)) else f", from {self._name(lead.source)}"
        return f"{self._vault.link(to_lead(lead.id))} ({standing(lead)}){source}"

    def _pointing(self, lead: Lead) -> str:
        return f"{self._vault.link(to_lead(lead.id))} ({standing(lead)}), found in {self._vault.link(found_in(lead))}"

    def _name(self, to: Reference | None) -> str:
        if to is None or to in self._vault:
            return self._vault.link(to)
        return self._vault.link(to, name_of(self._campaign, to))

    def _write_structure(self, hex_note: Reference, hex_: Hex, site: Site) -> None:
        vault, index, here = self._vault, self._index, to_structure(*hex_.key, site.number)
        structure = self._campaign.get(Structure, here.structure_key)

        def is_inside(place: Reference | None) -> bool:
            return place is not None and place.is_indoors and place.structure_key == here.structure_key

        residents = (one for one in index.residents.get(hex_note, ()) if is_inside(one.home))
        found = (one for one in index.found.get(hex_note, ()) if is_inside(one.source))
        pointing = (one for one in index.pointing.get(hex_note, ()) if is_inside(one.target))
        vault.write(
            here,
            f"{capitalised(self._what(site))}, in {vault.link(hex_note)}",
            vault.passages(self._passages.of_site(hex_, site)),
            "" if structure else "Its rooms have not been rolled yet.",
            section("Who lives here", (self._resident(one, here) for one in residents)),
            section("Leads found here", map(self._found, found)),
            section("Leads that point here", map(self._pointing, pointing)),
            *(self._rooms(structure) if structure else ()),
        )

    def _rooms(self, structure: Structure) -> Iterator[str]:
        for room, heading in room_headings(self._campaign, structure):
            yield paragraphs(
                f"## {heading}",
                self._vault.passages(self._passages.of_room(structure, room)),
                labelled("On offer", choices_words(self._campaign, room.choices)),
                labelled("Ways", " · ".join(self._ways(structure, room))),
            )

    def _ways(self, structure: Structure, room: Room) -> Iterator[str]:
        for door in structure.doors_of(room.number):
            beyond = door.beyond(room.number)
            facts = [door.way.value] if door.way in (DoorKind.SECRET, DoorKind.ONE_WAY) else []
            facts += [state] if (state := structure.state_words(door)) not in ("open", "shut") else []
            facts += [escaped(words.removesuffix("."))] if (words := structure.detail(door.number).words) else []
            if door.way is DoorKind.STAIRS:
                facts.insert(0, f"stairs {'up' if goes_up(door, room.number) else 'down'}")
            if beyond and (there := to_room(*structure.key, beyond)) in self._vault:
                where = self._vault.link(there)
            else:
                where = "a corridor" if beyond else "off the plan" if leads_off_the_plan(structure, door) else "outside"
            yield f"{where} ({', '.join(facts)})" if facts else where
