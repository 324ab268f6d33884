"""Full-text search over a whole campaign, ignoring case and accents. It can pause after any record."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from referee_screen.common.formatting import counted, day_of, game_time
from referee_screen.engine.engine import Engine
from referee_screen.engine.journal_search import in_stretches
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.journal import Entry
from referee_screen.model.reference import (
    Reference,
    to_artifact,
    to_character,
    to_creature,
    to_faction,
    to_hex,
    to_lead,
    to_page,
    to_person,
    to_room,
    to_structure,
    to_table,
)
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.news import News
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import AtHex, Faction, Hex, Note, Region, Structure
from referee_screen.rules.core.links import as_today, link_name
from referee_screen.rules.core.one_by_one import one_by_one
from referee_screen.rules.core.references import name_of, place_name
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.tables import head_counts
from referee_screen.storage.text_folding import folded

MOST = 8
EXCERPT = 170
JOURNAL = "Journal"


class Hit(NamedTuple):
    """One search result, and where it leads."""

    to: Reference | Entry | None
    title: str
    where: str = ""
    excerpt: str = ""


Hits = Iterator[Hit | None]
"""Results as they are found, and None wherever the search can pause."""


class HitGroup(NamedTuple):
    """The search results under one heading."""

    title: str
    hits: list[Hit]
    has_more: bool = False


class _WordMasks(dict[str, int]):
    """Maps each text to a bit mask of the query's words that it holds.

    It is a cache, since thousands of hexes share a few hundred lines.
    """

    def __init__(self, query: str) -> None:
        self.words = list(dict.fromkeys(folded(query).split()))
        self._all = (1 << len(self.words)) - 1

    def __missing__(self, text: str) -> int:
        plain, bits = folded(text), 0
        for number, word in enumerate(self.words):
            bits |= (word in plain) << number
        self[text] = bits
        return bits

    def are_in(self, *texts: str) -> bool:
        """True if the texts between them hold every word of the query."""
        bits = 0
        for text in texts:
            bits |= self[text]
        return bits == self._all

    def excerpt(self, *texts: str) -> str:
        """An excerpt of the text that has most of the query's words, around the first of them."""
        best = max(filter(None, texts), key=lambda text: self[text].bit_count(), default="")
        parts = best.split()
        at = next((n for n, part in enumerate(parts) if self[part]), 0)
        start = max(0, at - 8) if len(best) > EXCERPT else 0
        text = " ".join(parts[start : start + EXCERPT])
        if start:
            text = f"…{text}"
        return text if len(text) <= EXCERPT else f"{text[:EXCERPT].rstrip()}…"

    def hit(self, to: Reference, title: str, where: str, *texts: str) -> Iterator[Hit]:
        if self.are_in(title, *texts):
            yield Hit(to, title, where, self.excerpt(*texts))


def search(engine: Engine, query: str, *, most: int = MOST, only: str = "") -> list[HitGroup]:
    """Finds everything that holds every word of the query. `only` limits it to the group with that title."""
    return list(filter(None, searching(engine, query, most=most, only=only)))


def searching(engine: Engine, query: str, *, most: int = MOST, only: str = "") -> Iterator[HitGroup | None]:
    """The same as `search`: each group as it is found, and None wherever the caller can pause."""
    words = _WordMasks(query)
    for title, find in _GROUPS.items() if words.words else ():
        if only not in ("", title):
            continue
        hits = []
        for hit in find(engine.campaign, words) if find else _entries(engine, words, most + 1):
            if hit:
                hits.append(hit)
            if len(hits) > most:
                break
            yield None
        if hits:
            yield HitGroup(title, hits[:most], len(hits) > most)


def _titles_first(words: _WordMasks, found: Hits) -> Hits:
    hits = []
    for hit in found:
        if hit:
            hits.append(hit)
        yield None
    yield from sorted(hits, key=lambda hit: (-words[hit.title].bit_count(), folded(hit.title)))


def _at(record: AtHex) -> str:
    return f"level {record.level}, {record.place.label}"


def _entries(engine: Engine, words: _WordMasks, most: int) -> Hits:
    for entry in in_stretches(engine.campaign, partial(engine.store.search_entries, words.words), most):
        yield None
        if entry:
            when = game_time(entry.minute)
            when = f"session {entry.session}, {when}" if entry.session else when
            yield Hit(entry, entry.title, when, words.excerpt(entry.read_aloud, entry.text))


def _characters(campaign: Campaign, words: _WordMasks) -> Hits:
    for one in campaign.characters:
        about = ", ".join(filter(None, (one.ancestry, one.character_class, one.career, one.good_at)))
        texts = about, one.notes, ", ".join(one.items), ", ".join(one.conditions)
        where = "dead" if one.dead else "retired" if one.retired else one.role.value
        yield from words.hit(to_character(one.id), one.name, where, *texts)


def _creatures(campaign: Campaign, words: _WordMasks) -> Hits:
    for one in one_by_one(campaign, Creature):
        yield None
        texts = one.notes, one.want, one.sign, one.stat_line, ", ".join(one.doing)
        if words.are_in(one.name, one.plural, *texts):
            yield Hit(
                to_creature(one.name),
                one.name,
                f"{creature_words.stated(one, Stat.HIT_POINTS)} hp",
                words.excerpt(*texts),
            )


def _artifacts(campaign: Campaign, words: _WordMasks) -> Hits:
    for one in campaign.all(Artifact):
        where = "found" if one.found else ""
        yield from words.hit(to_artifact(one.id), one.name, where, one.vague_name, one.vague, one.true)


def _lands(campaign: Campaign, words: _WordMasks) -> Hits:
    lands: list[Faction | Region] = [*campaign.all(Faction), *campaign.all(Region)]
    lands = [land for land in lands if words.are_in(land.name, land.about)]
    held = defaultdict[tuple[str, int | None], list[tuple[int, Place]]](list)
    for hex_ in one_by_one(campaign, Hex) if lands else ():
        yield None
        held[Faction.kind, hex_.faction].append(hex_.key)
        held[Region.kind, hex_.region].append(hex_.key)
    for land in lands:
        keys = held[land.kind, land.id]
        where = counted(len(keys), "hex", "hexes") if keys else "not on the map yet"
        to = to_faction(land.id) if isinstance(land, Faction) else to_hex(*min(keys)) if keys else None
        yield Hit(to, land.name, where, words.excerpt(land.about))


def _people(campaign: Campaign, words: _WordMasks) -> Hits:
    for one in one_by_one(campaign, Person, by_id=True):
        yield None
        texts = _today(campaign, one, one.look, one.want, one.secret, one.notes, one.wares)
        if words.are_in(one.name, one.known_as, one.creature, *texts):
            facts = "dead" if one.dead else "", one.creature, name_of(campaign, one.home) if one.home else ""
            yield Hit(to_person(one.id), one.name, ", ".join(filter(None, facts)), words.excerpt(*texts))


def _leads(campaign: Campaign, words: _WordMasks) -> Hits:
    """Open leads come first, and withdrawn ones not at all."""
    for is_open in (True, False):
        for one in one_by_one(campaign, Lead, by_id=True):
            yield None
            if one.is_open == is_open and one.state is not LeadState.WITHDRAWN:
                title, *texts = _today(campaign, one, one.title, one.text, one.finding.text, one.thanks)
                yield from words.hit(to_lead(one.id), title, f"{one.sort}, {one.state}", *texts)


def _pages(campaign: Campaign, words: _WordMasks) -> Hits:
    """Those with the words in their names come first."""
    for one in sorted(campaign.all(Page), key=lambda page: (-words[page.name].bit_count(), folded(page.name))):
        yield None
        # Setting out the links of thousands of imported pages is slow, so most are ruled out without it.
        linked = (link_name(campaign, mention.to) for mention in one.mentions)
        if not one.binned and words.are_in(one.name, one.text, *linked):
            yield from words.hit(to_page(one.id), one.name, "", *_today(campaign, one, one.text))


def _news(campaign: Campaign, words: _WordMasks) -> Hits:
    """The newest first. Each leads to its faction, whose timeline it is in."""
    for one in one_by_one(campaign, News, by_id=True, backwards=True):
        yield None
        if faction := campaign.get(Faction, one.faction):
            when = f"day {day_of(one.minute):,}" + (", not yet heard" if one.heard is None else "")
            texts = _today(campaign, one, one.text, one.trace)
            yield from words.hit(to_faction(faction.id), faction.name, when, *texts)


def _today(campaign: Campaign, record: Person | Lead | Page | News | Note, *texts: str) -> list[str]:
    """A record's texts as they are shown, with today's names in their links."""
    return [as_today(campaign, text, record.mentions) for text in texts]


def _notes(campaign: Campaign, words: _WordMasks) -> Hits:
    for note in one_by_one(campaign, Note):
        yield None
        (text,) = _today(campaign, note, note.text)
        if words.are_in(text):
            hex_ = campaign.hex(note.level, note.place)
            site = hex_.site(note.site) if hex_ else None
            if site:
                title = site.name or site.kind
                if note.room:
                    title += f", {place_name(campaign, to_room(*note.key))}"
                yield Hit(
                    to_room(*note.key) if note.room else to_structure(*note.key[:3]),
                    title,
                    _at(note),
                    words.excerpt(text),
                )
            else:
                title = f"{note.place.label} {hex_.title if hex_ else ''}".strip()
                yield Hit(to_hex(note.level, note.place), title, f"level {note.level}", words.excerpt(text))


def _hexes(campaign: Campaign, words: _WordMasks) -> Hits:
    # Working out every hex's number is slow, and only digits can match one.
    numbered = any(word.replace(".", "").replace("-", "").isdigit() for word in words.words)
    labels: dict[Place, str] = {}
    for one in one_by_one(campaign, Hex):
        yield None
        texts = [one.read_aloud, one.label]
        if one.prepared:
            texts.append(head_counts.waiting_words(campaign, one.prepared))
        for blockage in one.blockages:
            texts.append(f"{blockage.name}. {blockage.text}")
        number = labels.get(one.place) or labels.setdefault(one.place, one.place.label) if numbered else ""
        if words.are_in(number, one.name, one.terrain, *texts):
            yield Hit(to_hex(*one.key), f"{one.place.label} {one.title}", f"level {one.level}", words.excerpt(*texts))


def _structures(campaign: Campaign, words: _WordMasks) -> Hits:
    for hex_ in one_by_one(campaign, Hex):
        yield None
        for site in hex_.sites:
            if site.name and words.are_in(site.name, site.kind, site.read_aloud):
                yield Hit(to_structure(*hex_.key, site.number), site.name, _at(hex_), words.excerpt(site.read_aloud))
    for inside in one_by_one(campaign, Structure):
        yield None
        home = campaign.hex(inside.level, inside.place)
        within = found.name or found.kind if home and (found := home.site(inside.site)) else "A structure"
        if (about := f"{inside.story} {inside.warning}".strip()) and words.are_in(about):
            yield Hit(to_structure(*inside.key), within, _at(inside), words.excerpt(about))
        for room in inside.keyed_rooms:
            yield None
            artifact, who = campaign.get(Artifact, room.artifact), room.occupants
            enchanted = room.enchanted.in_full if room.enchanted else ""
            texts = room.read_aloud, room.contents, room.treasure, enchanted, artifact.name if artifact else ""
            traps = [f"{one.words} {one.tell}" for one in inside.traps_at(room.number).values()]
            waiting = [head_counts.waiting_words(campaign, who)] if who else []
            more = " ".join([*waiting, *traps, *map(room.key_words, room.keys)])
            if words.are_in(room.name, more, *texts):
                title = f"{within}, {inside.place_name(room.number)}"
                if room.name:
                    title += f": {room.name}"
                yield Hit(to_room(*inside.key, room.number), title, _at(inside), words.excerpt(*texts, more))


def _tables(campaign: Campaign, words: _WordMasks) -> Hits:
    for table in one_by_one(campaign, Table):
        yield None
        if words.are_in(table.name, table.notes):
            yield Hit(to_table(table.id), table.name, table.dice, words.excerpt(table.notes))
        elif row := next((row for row in table.rows if words.are_in(table.name, row.name, row.text)), None):
            yield Hit(to_table(table.id), table.name, f"on {row.low}", words.excerpt(row.words))


_GROUPS: dict[str, Callable[[Campaign, _WordMasks], Hits] | None] = {
    "Characters": _characters,
    "People": lambda campaign, words: _titles_first(words, _people(campaign, words)),
    "Your pages": _pages,
    "Your notes": _notes,
    "Creatures": lambda campaign, words: _titles_first(words, _creatures(campaign, words)),
    "Artifacts": lambda campaign, words: _titles_first(words, _artifacts(campaign, words)),
    "Factions and regions": _lands,
    "Hexes": _hexes,
    "Structures and rooms": _structures,
    "Leads": _leads,
    "News": _news,
    JOURNAL: None,
    "Tables": lambda campaign, words: _titles_first(words, _tables(campaign, words)),
}
