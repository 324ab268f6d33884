"""The words of a one-page sheet: one structure, with its people, its leads and its creatures' numbers."""

from dataclasses import replace

from referee_screen.common.errors import Problem
from referee_screen.export.book_words.citations import cited_in
from referee_screen.export.book_words.creatures import creature_anchor
from referee_screen.export.book_words.key_passages import KeyPassages
from referee_screen.export.book_words.places import PlaceKeys
from referee_screen.export.book_words.story import StoryArticles, leads_to_print
from referee_screen.export.gather_maps import site_at
from referee_screen.export.passages import prose
from referee_screen.export.request import ExportRequest, StructureKey
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, to_person
from referee_screen.model.story.people import Person
from referee_screen.model.world import Level, Structure
from referee_screen.players.book import Article, OnePage, Passage, Voice, place_anchor, said
from referee_screen.players.gazetteer import hex_name, players_site_key
from referee_screen.players.hex_map import players_scene
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import signs
from referee_screen.rules.structures import structures
from referee_screen.rules.tables import bestiary
from referee_screen.scenes.floor import Pictures

_ROLLED_FOR_THE_SHEET = (
    "It had no plan, so one was rolled for this sheet and not saved. Play may stock it differently: to keep one, key "
    "the structure in Prep first."
)


def _with_a_line_of_its_own(lead: Article, ends: Passage) -> Article:
    """A lead that begins with a line that can stand for it. A number in the margin would be taken for a room's."""
    line = Passage(f"{lead.title.rstrip('.')} ({lead.what}). {ends.text}", f"Lead {lead.number}")
    return Article("", (line, *(replace(one, is_detail=True) for one in lead.passages if one != ends)))


def players_page(campaign: Campaign, request: ExportRequest, key: StructureKey, pictures: Pictures) -> OnePage:
    hex_, site = site_at(campaign, key)
    cell = players_scene(campaign, hex_.level).hexes.get(hex_.place)
    if cell is None or site not in hex_.known_sites:
        raise Problem("The players have not found that structure, so they have no sheet of it.")
    entry = players_site_key(campaign, hex_, site, cell.sites[hex_.known_sites.index(site)], pictures)
    if not (entry.passages or entry.floors or entry.rooms):
        raise Problem("The players have not been inside that structure, so their sheet of it would be blank.")
    where = f"{campaign.one(Level, hex_.level).players_title}, {hex_name(cell)} ({hex_.place.label})"
    return OnePage(entry, place_anchor(*hex_.key, entry.number), where)


def referees_page(campaign: Campaign, request: ExportRequest, key: StructureKey, pictures: Pictures) -> OnePage:
    hex_, site = site_at(campaign, key)
    warning = ""
    if campaign.get(Structure, key) is None:
        campaign, warning = (draft := Draft(campaign)), _ROLLED_FOR_THE_SHEET
        structures.structure_of(draft, Dice(draft), hex_, site.number)
        hex_, site = site_at(campaign, key)

    def is_inside(place: Reference | None) -> bool:
        return place is not None and place.is_indoors and place.structure_key == key

    people = [one for one in campaign.all(Person) if is_inside(one.home)]
    tellers = {to_person(one.id) for one in people}
    leads = [
        one
        for one in leads_to_print(campaign, shows_play=request.state_of_play)
        if is_inside(one.target) or is_inside(one.source) or one.source in tellers
    ]
    words = KeyPassages(campaign, leads, shows_play=request.state_of_play)
    story, entry = StoryArticles(words, [hex_.level]), PlaceKeys(words, request, pictures).site_key(hex_, site)
    if site.name == hex_.title and not site.read_aloud:  # a landmark is described as its hex
        entry = replace(entry, passages=said(prose(campaign, hex_.read_aloud, voice=Voice.ALOUD), *entry.passages))
    residents = list(map(story.person, people))
    told = tuple(story.lead(one, with_finding=not is_inside(one.target)) for one in leads)
    cited = set(cited_in((entry, *residents, *told)))
    met = [one for one in bestiary.creatures(campaign) if creature_anchor(one.name) in cited]
    # Their numbers are given once, at the foot, and not again in every room.
    rooms = tuple(
        replace(room, passages=tuple(one for one in room.passages if one.voice is not Voice.NUMBERS))
        for room in entry.rooms
    )
    wandering = None if entry.tables else words.tables.written(signs.table_at(campaign, hex_).id)
    return OnePage(
        replace(entry, rooms=rooms),
        place_anchor(*key),
        f"{campaign.one(Level, hex_.level).name}, {hex_.title} ({hex_.place.label}/{site.number})",
        (*map(words.creatures.brief, met), *residents),
        tuple(map(_with_a_line_of_its_own, told, map(story.ends, leads))),
        (words.tables.wandering(wandering),) if wandering else (),
        warning,
    )
