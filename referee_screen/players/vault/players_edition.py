"""The players' vault, built field by field from what they saw or were told.

Words stay as they were told, since today's names may be secret. Nothing is ordered or numbered by a record's id.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.common.markdown import escaped
from referee_screen.common.progress import Progress
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import terrain_words
from referee_screen.model.campaign import Campaign
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.reference import Mention, Reference, ReferenceKind, to_hex, to_lead, to_person, to_structure
from referee_screen.model.story.leads import Lead, LeadState, Told
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.world import Hex
from referee_screen.players.book import HexKey, SiteKey
from referee_screen.players.gazetteer import players_gazetteer
from referee_screen.players.hex_map import known_levels, players_scene
from referee_screen.players.vault.notes import Folder, Notes, Vault, hex_note_name, labelled, quoted, section
from referee_screen.rules.core.links import Piece, in_a_sentence, without_brackets
from referee_screen.rules.core.references import hex_of, site_of
from referee_screen.rules.world.sites import players_kind_title

TOPICS = frozenset({Topic.PERSON, Topic.LEAD})
"""The journal's entries that `players_vault` reads, for where the party met people and heard leads."""

_ENDED = (LeadState.DONE, LeadState.FAILED)
_NAMELESS_FACTION = "a faction"
_MET, _HEARD, _POINTING, _NEWS, _NAMED = "People met here", "Leads heard here", "Leads that point here", "News", "Leads"
_MEETINGS = "Meetings"


def players_vault(campaign: Campaign, entries: Iterable[Entry] = (), progress: Progress | None = None) -> Notes:
    return _PlayersEdition(campaign, entries).notes(progress or Progress())


class _PlayersEdition:
    def __init__(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        self.campaign, self.vault = campaign, Vault()
        self.entries = sorted((one for one in entries if one.player_text), key=lambda one: one.id)
        scenes = [players_scene(campaign, level) for level in known_levels(campaign)]
        self.chapters = players_gazetteer(campaign, scenes, lambda digest: None, with_leads=False).chapters
        met = (one for one in campaign.all(Person) if one.known_as)
        self.people = sorted(met, key=lambda one: (one.known_as, one.look_heard, one.known_dead))
        heard = ((one, one.told) for one in campaign.all(Lead) if one.told)
        self.leads = sorted(heard, key=lambda pair: (pair[1].minute, pair[1].title, pair[1].text, pair[1].by))
        news = (one for one in campaign.all(News) if one.told)
        self.news = sorted(news, key=lambda one: (one.heard or 0, one.told))
        # For each note, the lines under each of its headings.
        self.lists: defaultdict[Hashable, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.factions: dict[str, Reference] = {}  # by name, since two names need not be known for one faction

    def notes(self, progress: Progress) -> Notes:
        unseen = self._name_hexes()
        self._name_the_rest()
        self._list_meetings()
        self._list_news()
        for lead, told in self.leads:
            self._write_lead(lead, told)
        for person in self.people:
            key, look = to_person(person.id), self.vault.text([Piece(without_brackets(person.look_heard))])
            self._write(key, "**Dead.**" if person.known_dead else "", quoted(look))
        for key in self.factions.values():
            self._write(key)
        for key in unseen:
            self._write(key, "You have not been here yet.")
        for chapter in progress.through(self.chapters):
            for hex_key in progress.through(chapter.hexes):
                self._write_hex(chapter.scene.level, chapter.scene.title, chapter.scene.hexes[hex_key.place], hex_key)
        return dict(sorted(self.vault.notes.items()))

    def _name_hexes(self) -> list[Reference]:
        """Names the hexes that they know, and those that they have only been sent to, which it returns."""
        for chapter in self.chapters:
            for one in chapter.hexes:
                key = chapter.scene.level, one.place
                self.vault.add(to_hex(*key), Folder.HEXES, hex_note_name(*key), f"{one.name} ({one.place.label})")
        pins = sorted({told.pin.hex_key for _, told in self.leads if told.pin and told.pin.is_on_the_map})
        unseen = [to_hex(*key) for key in pins if to_hex(*key) not in self.vault]
        for pin in unseen:
            self.vault.add(pin, Folder.HEXES, hex_note_name(*pin.hex_key), pin.hex_key[1].label)
        return unseen

    def _name_the_rest(self) -> None:
        for person in self.people:
            self.vault.add(to_person(person.id), Folder.PEOPLE, person.known_as)
        texts = [(told.text, told.mentions) for _, told in self.leads] + [(one.told, one.mentions) for one in self.news]
        named = (one for text, mentions in texts for _, one in _spoken(text, mentions))
        names = {one.words for one in named if one.to.kind is ReferenceKind.FACTION} - {_NAMELESS_FACTION}
        for name in sorted(set(map(capitalised, names))):
            self.factions[name] = Reference(kind=ReferenceKind.FACTION, id=(len(self.factions),))
            self.vault.add(self.factions[name], Folder.FACTIONS, name)
        for chapter in self.chapters:
            for one in chapter.hexes:
                for key, site in self._sites(chapter.scene.level, one):
                    name = f"{site.name} ({hex_note_name(*key.hex_key)})"
                    self.vault.add(key, Folder.STRUCTURES, name, site.name)
        for lead, told in self.leads:
            self.vault.add(to_lead(lead.id), Folder.LEADS, told.title)

    def _sites(self, level: int, hex_key: HexKey) -> Iterator[tuple[Reference, SiteKey]]:
        known = self.campaign.one(Hex, (level, hex_key.place)).known_sites
        for site, shown in zip(known, hex_key.sites, strict=True):
            # Like their screen, it names a structure only once they have been in.
            name = shown.name if site.entered else players_kind_title(self.campaign, site)
            yield to_structure(level, hex_key.place, site.number), replace(shown, name=name)

    def _note_for(self, mention: Mention) -> Reference | None:
        """The note that told words link to. They must name it, or the link would say who "a stranger" is."""
        to = mention.to
        if to.kind is ReferenceKind.FACTION:
            return self.factions.get(capitalised(mention.words))
        thing = to_structure(*to.structure_key) if to.is_indoors else to
        is_named = not to.is_indoors or bool((site := site_of(self.campaign, to)) and site.entered)
        if (
            is_named
            and thing in self.vault
            and in_a_sentence(self.vault.title(thing)).casefold() in mention.words.casefold()
        ):
            return thing
        if to.is_on_the_map and to.hex_key[1].label in mention.words and to_hex(*to.hex_key) in self.vault:
            return to_hex(*to.hex_key)
        return None

    def _pieces(self, text: str, mentions: Sequence[Mention]) -> list[Piece]:
        text, pieces, done = without_brackets(text), [], 0
        for found, mention in _spoken(text, mentions):
            pieces += [Piece(text[done : found.start()]), Piece(found[0], self._note_for(mention))]
            done = found.end()
        return [*pieces, Piece(text[done:])]

    def _list_meetings(self) -> None:
        for entry in self.entries:
            if entry.topic is Topic.PERSON and entry.player_text.startswith("The party talks to "):
                for piece in self._pieces(entry.player_text, entry.mentions):
                    if piece.to and piece.to.kind is ReferenceKind.PERSON:
                        where = self.vault.hex_link(entry.level, entry.place)
                        self.lists[piece.to][_MEETINGS].append(f"Day {day_of(entry.minute):,}, at {where}")
                        self.lists[to_hex(entry.level, entry.place)][_MET].append(self.vault.link(piece.to))

    def _list_news(self) -> None:
        for news in self.news:
            pieces = self._pieces(news.told, news.mentions)
            line = f"Heard on day {day_of(news.heard or 0):,}: {self.vault.text(pieces)}"
            for key in [one.to for one in pieces if one.to] or [to_hex(1, CENTRE)]:
                self.lists[key][_NEWS].append(line)

    def _write_lead(self, lead: Lead, told: Told) -> None:
        vault, key, pieces = self.vault, to_lead(lead.id), self._pieces(told.text, told.mentions)
        # That a lead was withdrawn is the referee's business, so it only stops being open.
        state = "Open" if lead.is_open else lead.state_words.capitalize() if lead.state in _ENDED else ""
        line = f"{vault.link(key)} ({state.lower()})" if state else vault.link(key)
        said = (one for one in self.entries if one.minute == told.minute and told.title in one.player_text)
        heard_in = next((to_hex(one.level, one.place) for one in said), None)
        pin = hex_of(told.pin)
        tellers = [to_person(one.id) for one in self.people if one.known_as == told.by]
        teller = tellers[0] if len(tellers) == 1 else None
        self.lists[heard_in][_HEARD].append(line)
        self.lists[pin][_POINTING].append(line)
        for named in (teller, *(one.to for one in pieces if one.to and one.to.kind is not ReferenceKind.HEX)):
            self.lists[named][_NAMED].append(line)
        where = f", at {vault.hex_link(*heard_in.hex_key)}" if heard_in else ""
        self._write(
            key,
            f"**{state}**" if state else "",
            quoted(vault.text(pieces)),
            labelled("From", vault.link(teller, told.by)),
            labelled("Heard", f"day {day_of(told.minute):,}{where}"),
            labelled("Points to", vault.link(pin)),
            labelled("Due", f"day {told.due:,}" if told.due else ""),
        )

    def _write_hex(self, level: int, level_name: str, cell: MapHex, hex_key: HexKey) -> None:
        vault, key, sites = self.vault, to_hex(level, cell.place), list(self._sites(level, hex_key))
        self._write(
            key,
            escaped(f"{capitalised(terrain_words(cell.terrain, cell.going))} · {level_name}"),
            vault.passages(hex_key.passages),
            "You have left a cache here." if cell.cached else "",
            section("Exits", vault.exits(level, cell)),
            section("Structures", (f"{vault.link(to)}, {escaped(site.what)}" for to, site in sites)),
        )
        for to, site in sites:
            rooms = (
                block
                for room in site.rooms
                for block in (f"## {escaped(' '.join(room.name.split())) or 'A room'}", vault.passages(room.passages))
            )
            where = f"{escaped(capitalised(site.what))}, in {vault.link(key)}"
            self._write(to, where, vault.passages(site.passages), *rooms)

    def _write(self, key: Reference, *blocks: str) -> None:
        lists = self.lists[key]
        headings = (_MEETINGS, _MET, _HEARD, _POINTING, _NAMED, _NEWS)
        self.vault.write(key, *blocks, *(section(one, dict.fromkeys(lists[one])) for one in headings))


def _spoken(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[re.Match[str], Mention]]:
    """Each place where a mention's words stand in a text that the players were told."""
    known = {words: one for one in mentions for words in (capitalised(one.words), one.words) if words in text}
    pattern = "|".join(rf"(?<!\w){re.escape(words)}(?!\w)" for words in sorted(known, key=len, reverse=True))
    for found in re.finditer(pattern, text) if known else ():
        yield found, known[found[0]]
