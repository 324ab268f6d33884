"""The players' edition of the gazetteer, built field by field from what they have been told."""

from collections.abc import Iterable, Iterator

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.floors.scene import seen_chambers
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.scene import MapHex, MapSite, Scene
from referee_screen.hexes.terms import Side, terrain_words
from referee_screen.model.campaign import Campaign
from referee_screen.model.story.leads import Lead, Told
from referee_screen.model.story.people import Person
from referee_screen.model.world import Hex, Site, Structure
from referee_screen.players.book import (
    Article,
    BookPart,
    Chapter,
    CrossReference,
    Gazetteer,
    HexKey,
    IndexTerm,
    Passage,
    RoomKey,
    SiteKey,
    Voice,
    named_anchor,
    place_anchor,
    said,
)
from referee_screen.players.floor_plan import players_floor
from referee_screen.rules.core.links import without_brackets
from referee_screen.rules.core.references import hex_number
from referee_screen.rules.world.sites import players_kind_title
from referee_screen.scenes.floor import Pictures

_SIDES = {
    Side.OPEN: "Ways",
    Side.DOOR: "Found door",
    Side.SECRET: "Secret door",
    Side.ONE_WAY_OUT: "One-way out",
    Side.ONE_WAY_IN: "One-way in",
    Side.BLOCKED: "Blocked",
}

_ByHex = dict[tuple[int, Place], list[Passage]]


def aloud(text: str) -> Passage:
    return Passage(without_brackets(text), voice=Voice.ALOUD)


def hex_name(cell: MapHex) -> str:
    return cell.name or capitalised(terrain_words(cell.terrain, cell.going))


def hex_summary(cell: MapHex, level: int) -> Passage:
    """One line on a hex's ground, and where its exits and stairs lead, using only what its map shows."""
    parts = [capitalised(terrain_words(cell.terrain, cell.going))] if cell.name else []
    links = []
    for side, words in _SIDES.items():
        if ways := [(way, cell.place.beyond(way)) for way in DIRECTIONS if cell.sides[way] is side]:
            exits = [CrossReference(f"{way.name} {to.label}", place_anchor(level, to), False) for way, to in ways]
            parts.append(f"{words} {', '.join(one.words for one in exits)}")
            links += exits
    for words, there, exists in (("up", level - 1, cell.stairs_up), ("down", level + 1, cell.stairs_down)):
        if exists:
            parts.append(f"Stairs {words} to level {there}")
            links.append(CrossReference(f"level {there}", place_anchor(there, cell.place)))
    return Passage(" · ".join(parts), see=tuple(links))


def players_gazetteer(
    campaign: Campaign, scenes: Iterable[Scene], pictures: Pictures, *, with_leads: bool = True
) -> Gazetteer:
    """The players' gazetteer. The scenes must be the players' own, since they decide what it includes."""
    leads = _leads_by_pin(campaign) if with_leads else {}
    chapters = tuple(
        Chapter(scene, tuple(_hex_key(campaign, scene, place, pictures, leads) for place in sorted(scene.hexes)))
        for scene in scenes
    )
    people = _people_met(campaign)
    parts = BookPart("What you have heard", _leads_heard(campaign) if with_leads else ()), BookPart("People", people)
    terms = tuple(IndexTerm(one.title, "person", one.anchor) for one in people)
    return Gazetteer(campaign.setup.name, True, chapters, back=tuple(one for one in parts if one.articles), terms=terms)


def _told(campaign: Campaign) -> list[Told]:
    """The leads that the players have heard, as they heard them."""
    heard = (one.told for one in campaign.all(Lead) if one.told)
    return sorted(heard, key=lambda one: (one.minute, one.title, one.text))


def _leads_heard(campaign: Campaign) -> tuple[Article, ...]:
    articles = []
    for number, told in enumerate(_told(campaign), 1):
        passages = [aloud(told.text)]
        if told.pin and told.pin.is_on_the_map:
            pin = CrossReference(hex_number(told.pin), place_anchor(*told.pin.hex_key))
            passages.append(Passage(f"{pin.words}.", "Points to", see=(pin,)))
        when = f"day {day_of(told.minute):,}" + (f", due on day {told.due:,}" if told.due else "")
        articles.append(Article(told.title, said(*passages), named_anchor("heard", number), when, number=str(number)))
    return tuple(articles)


def _leads_by_pin(campaign: Campaign) -> _ByHex:
    """A line for each lead that they have heard, by the hex that it sent them to."""
    found: _ByHex = {}
    for number, told in enumerate(_told(campaign), 1):
        if told.pin and told.pin.is_on_the_map:
            link = CrossReference(told.title, named_anchor("heard", number))
            line = Passage(told.title, f"Heard on day {day_of(told.minute):,}", see=(link,))
            found.setdefault(told.pin.hex_key, []).append(line)
    return found


def _people_met(campaign: Campaign) -> tuple[Article, ...]:
    met = sorted((one.known_as, one.look_heard, one.known_dead) for one in campaign.all(Person) if one.known_as)
    return tuple(
        Article(name, said(aloud(look)), named_anchor("met", number), "dead" if is_dead else "")
        for number, (name, look, is_dead) in enumerate(met)
    )


def _hex_key(campaign: Campaign, scene: Scene, place: Place, pictures: Pictures, leads: _ByHex) -> HexKey:
    cell, hex_ = scene.hexes[place], campaign.one(Hex, (scene.level, place))
    return HexKey(
        place=place,
        name=hex_name(cell),
        summary=hex_summary(cell, scene.level),
        passages=said(aloud(hex_.heard), Passage(cell.label, "Marked"), *leads.get(hex_.key, ())),
        sites=tuple(
            players_site_key(campaign, hex_, site, shown, pictures)
            for site, shown in zip(hex_.known_sites, cell.sites, strict=True)
        ),
        is_named=bool(cell.name),
    )


def players_site_key(campaign: Campaign, hex_: Hex, site: Site, shown: MapSite, pictures: Pictures) -> SiteKey:
    """A site that the players know of. `shown` is that site as their map has it."""
    kind = players_kind_title(campaign, site)
    where = "" if shown.side is None else f", {'across' if shown.across else 'by'} the way {shown.side.words}"
    name, what = site.players_name or kind, kind.lower() + where
    structure = campaign.get(Structure, (*hex_.key, site.number))
    if structure is None or not site.entered:
        return SiteKey(shown.number, name, what, said(aloud(site.heard)))
    floors = (players_floor(campaign, structure, pictures, floor.number) for floor in structure.floors)
    passages = said(aloud(site.heard), Passage(structure.warning_heard, "Over the entrance"))
    known = tuple(floor for floor in floors if floor.is_anything_seen)
    return SiteKey(shown.number, name, what, passages, known, tuple(_rooms(structure)))


def _rooms(structure: Structure) -> Iterator[RoomKey]:
    """The known rooms, unnumbered and in the plan's order, so that no gap betrays a room not found.

    Those with no place on the plan follow by name. A corridor is left out unless they were told something of it.
    """
    seen = {room.number: room for room in structure.rooms if room.seen}
    corridors = {one.number for one in structure.plan.chambers if one.is_corridor}
    placed = [seen.pop(one.number) for one in seen_chambers(structure.plan, seen)]
    for room in (*placed, *sorted(seen.values(), key=lambda room: (room.players_name, room.heard))):
        if room.heard or room.number not in corridors:
            yield RoomKey(None, room.players_name, said(aloud(room.heard)))
