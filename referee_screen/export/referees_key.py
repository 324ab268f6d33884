"""The referee's edition of the gazetteer, as plain data: everything, secrets too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from referee_screen.common.gc_pause import uncollected
from referee_screen.common.progress import Progress
from referee_screen.export.book_words.citations import Printed, cited_in
from referee_screen.export.book_words.creatures import creature_anchor
from referee_screen.export.book_words.key_passages import KeyPassages, climate_line
from referee_screen.export.book_words.offers import RUMOURS
from referee_screen.export.book_words.overview import overview
from referee_screen.export.book_words.places import PlaceKeys
from referee_screen.export.book_words.rules_in_brief import rules_in_brief
from referee_screen.export.book_words.story import StoryArticles, leads_to_print
from referee_screen.export.book_words.tables import table_anchor
from referee_screen.export.passages import prose
from referee_screen.export.request import ExportRequest
from referee_screen.export.story_index import found_in
from referee_screen.hexes.scene import Scene
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, to_page
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.table import Table
from referee_screen.model.world import Faction, Hex, Level, Note, Region
from referee_screen.players.book import (
    Article,
    BookPart,
    Chapter,
    Gazetteer,
    HexKey,
    IndexTerm,
    Passage,
    TableKey,
    anchor_of,
    named_anchor,
    said,
)
from referee_screen.rules.tables import bestiary
from referee_screen.scenes.floor import Pictures

_DICE = (4, 6, 8, 10, 12, 20, 30, 100)


@uncollected()
def referees_gazetteer(
    campaign: Campaign,
    scenes: Sequence[Scene],
    pictures: Pictures,
    request: ExportRequest | None = None,
    progress: Progress | None = None,
) -> Gazetteer:
    return _RefereesEdition(campaign, scenes, pictures, request or ExportRequest()).book(progress or Progress())


class _RefereesEdition:
    """Chooses what belongs in a book of these hexes, and puts it in order."""

    def __init__(self, campaign: Campaign, scenes: Sequence[Scene], pictures: Pictures, request: ExportRequest) -> None:
        self._campaign, self._scenes = campaign, {scene.level: scene for scene in scenes}
        self._hexes = {one.level: [campaign.one(Hex, (one.level, at)) for at in sorted(one.hexes)] for one in scenes}
        self._is_a_selection = bool(request.places)
        leads = leads_to_print(campaign, shows_play=request.state_of_play)
        self._leads = [one for one in leads if self._holds(found_in(one)) or self._holds(one.target)]
        self._words = KeyPassages(campaign, self._leads, shows_play=request.state_of_play)
        self._places = PlaceKeys(self._words, request, pictures)
        self._story = StoryArticles(self._words, list(self._scenes))

    def _holds(self, place: Reference | None) -> bool:
        if place is None or not place.is_on_the_map:
            return False
        level, at = place.hex_key
        return level in self._scenes and at in self._scenes[level].hexes

    def book(self, progress: Progress) -> Gazetteer:
        campaign, story = self._campaign, self._story
        land: defaultdict[int | None, list[Hex]] = defaultdict(list)
        for hex_ in (one for hexes in self._hexes.values() for one in hexes):
            land[hex_.faction].append(hex_)
        factions = [one for one in campaign.all(Faction) if one.id in land or self._holds(one.seat)]
        powers = tuple(story.faction(one, land[one.id]) for one in factions)
        chapters = tuple(self._chapter(scene, progress) for scene in progress.through(list(self._scenes.values())))
        people = tuple(map(story.person, self._people(factions)))
        front = (
            overview(self._words, story, chapters, factions, self._leads),
            BookPart("Rules in brief", rules_in_brief(self._words)),
            BookPart("Factions", powers, self._faction_turns()),
            BookPart("People", people),
            self._rumours(),
        )
        front_parts = tuple(one for one in front if one.articles)
        pages, tables, creatures = self._appendices((*front_parts, *chapters))
        back = tuple(one for one in (pages, tables, creatures) if one.articles or one.tables)
        regions = [one for chapter in chapters for one in chapter.regions]
        kinds = {"faction": powers, "person": people, "region": regions, "creature": creatures.articles}
        terms = [IndexTerm(one.title, what, one.anchor) for what, articles in kinds.items() for one in articles]
        terms += [IndexTerm(one.title, "notes", one.anchor) for one in pages.articles]
        return Gazetteer(campaign.setup.name, False, chapters, front_parts, back, (*terms, *self._words.terms))

    def _faction_turns(self) -> tuple[Passage, ...]:
        rules = self._campaign.rules.factions
        text = (
            f"every {rules.turn_days} days, each faction rolls {rules.die}, and adds 1 for each asset. It makes one "
            f"step towards its goal on {rules.one_step_from} or more, and two on {rules.two_steps_from} or more. Each "
            "step is news for the party."
        )
        return (Passage(text, "Faction turns"),) if rules.in_use else ()

    def _people(self, factions: Sequence[Faction]) -> list[Person]:
        """The people who live in these hexes or lead these factions and, in a book of whole levels, any with no hex."""
        leaders = {one.leader for one in factions}

        def belongs(one: Person) -> bool:
            is_off_the_map = one.home is None or not one.home.is_on_the_map
            return one.id in leaders or self._holds(one.home) or (is_off_the_map and not self._is_a_selection)

        return sorted(filter(belongs, self._campaign.all(Person)), key=lambda one: one.name.casefold())

    def _rumours(self) -> BookPart:
        leads: list[Lead] = self._leads
        text = "Each says whether it is true. What the party finds there is in the key."
        if (rumours := sum(one.sort is LeadSort.RUMOUR for one in leads)) > 1:
            die = next((sides for sides in _DICE if sides >= rumours), rumours)
            again = f", and again if it is over {rumours}" if die > rumours else ""
            text = f"For a rumour, or when an entry gives “a lead”, roll d{die}{again}. {text}"
        articles = tuple(self._story.lead(one, with_finding=not self._holds(one.target)) for one in leads)
        return BookPart("Rumours and leads", articles, (Passage(text),), anchor=RUMOURS)

    def _chapter(self, scene: Scene, progress: Progress) -> Chapter:
        campaign, level, hexes = self._campaign, self._campaign.one(Level, scene.level), self._hexes[scene.level]
        lines, tables = self._story.own_tables(level.encounters, level.local_effects)
        within: defaultdict[int | None, list[Hex]] = defaultdict(list)
        for hex_ in hexes:
            within[hex_.region].append(hex_)
        regions = sorted((one for one in campaign.all(Region) if one.id in within), key=lambda one: one.name)
        articles = tuple(self._story.region(one, level, within[one.id]) for one in regions)
        keys = [*self._hex_keys(scene, progress.through(hexes)), *self._unrolled(scene)]
        if (passages := said(climate_line(level.climate), *lines)) or tables:
            anchor = named_anchor("throughout", level.number)
            throughout = Article(f"Throughout level {level.number}", passages, anchor, tables=tables, is_major=True)
        else:
            throughout = None
        return Chapter(scene, tuple(sorted(keys, key=lambda key: key.place)), articles, throughout)

    def _hex_keys(self, scene: Scene, hexes: Iterable[Hex]) -> Iterator[HexKey]:
        for hex_ in hexes:
            key = self._places.hex_key(hex_, scene.hexes[hex_.place])
            if hex_.terrain is not Terrain.ROCK or key.passages or key.sites:
                yield key

    def _unrolled(self, scene: Scene) -> Iterator[HexKey]:
        noted = {note.place for note in self._campaign.keyed(Note).values() if note.level == scene.level}
        for place in (noted & scene.extent) - scene.hexes.keys():
            if notes := self._words.notes(scene.level, place):
                yield HexKey(place, "Not yet rolled", Passage(""), notes)

    def _appendices(self, printed: Iterable[Printed]) -> tuple[BookPart, BookPart, BookPart]:
        """The referee's pages, the tables and the creatures that the book names, and any that those name in turn."""
        campaign, words = self._campaign, self._words
        all_tables = {table_anchor(one.id): one for one in campaign.keyed(Table).values()}
        all_creatures = {creature_anchor(one.name): one for one in bestiary.creatures(campaign)}
        all_pages = {anchor_of(to_page(one.id)): one for one in campaign.all(Page) if not one.binned}
        pages: list[Article] = []
        tables: list[TableKey] = []
        creatures: list[Article] = []
        waiting = list(cited_in(printed))
        while waiting:
            anchor = waiting.pop()
            if table := all_tables.pop(anchor, None):
                tables += (taken := words.tables.take(table.id))
                waiting += cited_in(taken)
            elif creature := all_creatures.pop(anchor, None):
                creatures.append(words.creatures.article(creature))
                waiting += cited_in(creatures[-1:])
            elif page := all_pages.pop(anchor, None):
                text = prose(campaign, page.text, mentions=page.mentions, typed=True)
                pages.append(Article(page.name, said(text), anchor, is_major=True))
                waiting += cited_in(pages[-1:])

        def in_order(articles: list[Article]) -> tuple[Article, ...]:
            return tuple(sorted(articles, key=lambda one: one.title.casefold()))

        met = [one for one in bestiary.creatures(campaign) if creature_anchor(one.name) not in all_creatures]
        return (
            BookPart("Notes", in_order(pages)),
            BookPart("Other tables", tables=tuple(sorted(tables, key=lambda one: one.name.casefold()))),
            BookPart("Bestiary", in_order(creatures), (words.creatures.abbreviations(met),)),
        )
