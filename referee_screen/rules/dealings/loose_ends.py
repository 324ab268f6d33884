"""The party's loose ends, in words for the referee: its open leads, promises and caches."""

from typing import NamedTuple

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Mention, Reference, ReferenceKind, to_lead, to_person, to_town
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.links import link, linked_to
from referee_screen.rules.core.references import hex_of, is_near, name_of, place_name
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.dealings import errands
from referee_screen.rules.items import caches
from referee_screen.rules.people import blanks, leads, plotting
from referee_screen.rules.people.things_owed import things_owed
from referee_screen.rules.travel import pathfinding, way_home

_CACHE_MARK, _NO_PIN = "◆", "·"
_HEADINGS = {LeadSort.JOB: "Job: ", LeadSort.PROMISE: "Promise: ", LeadSort.CLUE: "Clue: "}
_MOST_REMEMBERED = 1_000


class LooseEnd(NamedTuple):
    """One line of the list."""

    to: Reference  # a lead, or the place of a cache
    mark: str  # what its pin on the map shows
    title: str
    note: str
    is_urgent: bool = False
    pin: Reference | None = None  # a hex. A cache has a mark of its own on the map.
    secret: Reference | None = None  # the hidden place that it is a clue to


def loose_ends(campaign: Campaign) -> list[LooseEnd]:
    """The open leads and then the caches. First come the dated, those ready to report, this level's and the newest."""
    today, level = day_of(campaign.clock.now), campaign.party.level
    ranked = [_end_of_lead(campaign, lead.id, today, level) for lead in leads.open_leads(campaign)]
    ends, secrets = [], set()
    for _, end in sorted(ranked):
        if end.secret not in secrets:  # of several clues to one place, only the first has a line
            ends.append(end)
        secrets |= {end.secret} - {None}
    for cache in caches.pinned_caches(campaign) if campaign.rules.people.in_use else ():
        ends.append(LooseEnd(cache.place, _CACHE_MARK, f"{cache.label}: {cache.contents}", _short(cache.place, level)))
    return ends


@remembered(_MOST_REMEMBERED)
def _end_of_lead(campaign: Campaign, id: int, today: int, level: int) -> tuple[tuple[int, ...], LooseEnd]:
    """A lead's rank in the list and its line, for a party on this level."""
    lead = campaign.one(Lead, id)
    pin, days = leads.pin_of(campaign, lead), None if lead.due is None else lead.due - today
    when = "" if days is None else {0: "today", 1: "tomorrow"}.get(days, f"day {lead.due:,}")
    heading = "Report: " if lead.accomplished else _HEADINGS.get(lead.sort, "")
    where = _short(pin, level) if pin else "town" if lead.accomplished else ""
    title = name_of(campaign, secret) if (secret := leads.hidden_place(lead)) else _title(campaign, id)
    title = heading + title.replace(f" ({where})", "")  # which a narrow list would cut off
    note = ", ".join(filter(None, (where, when)))
    mark = str(lead.number) if pin and lead.number else _NO_PIN
    is_elsewhere = pin is not None and pin.hex_key[0] != level
    rank = days is None, days or 0, not lead.accomplished, is_elsewhere, -(lead.told.minute if lead.told else 0)
    end = LooseEnd(to_lead(id), mark, title, note, days is not None and days <= 1, pin, secret)
    return (*rank, -lead.number, id), end


@remembered(_MOST_REMEMBERED)
def _title(campaign: Campaign, lead: int) -> str:
    """A lead's title. It is cached apart from its line, which changes every day, since it is the slow part."""
    return leads.title_of(campaign, campaign.one(Lead, lead))


def _short(place: Reference, from_level: int) -> str:
    level, at = place.hex_key
    return at.label if level == from_level else f"level {level}"


def pins_on(campaign: Campaign, level: int) -> dict[Place, str]:
    """The referee's pins on one level, each with the numbers of the leads that point there."""
    numbers: dict[Place, list[int]] = {}
    for lead in leads.open_leads(campaign):
        if (pin := leads.pin_of(campaign, lead)) and pin.hex_key[0] == level:
            numbers.setdefault(pin.hex_key[1], []).append(lead.number)
    return {place: ", ".join(str(one) for one in sorted(set(some)) if one) for place, some in numbers.items()}


def lead_heading(campaign: Campaign, lead: Lead) -> str:
    """Its title, unless that would only repeat the place that is in the words to read aloud."""
    giver, place = plotting.giver_of(campaign, lead.source), hex_of(lead.target)
    if place and all(_names_the_hex(campaign, lead, one, place) for one in (lead.title, lead.text)):
        return f"{capitalised(lead.sort)}{f' from {giver.name}' if giver else ''}"
    return lead.title


def _names_the_hex(campaign: Campaign, lead: Lead, text: str, place: Reference) -> bool:
    return place in map(hex_of, linked_to(campaign, text, lead.mentions))


def lead_details(campaign: Campaign, lead: Lead) -> tuple[str, tuple[Mention, ...]]:
    """What the referee needs to know of a lead beyond its heading and its words, with its links."""
    words = Draft(campaign)  # only to gather the links
    giver, payer = plotting.giver_of(campaign, lead.source), errands.payer_of(campaign, lead)
    said, target = [], lead.target
    if lead.sort is LeadSort.PROMISE and payer:
        said.append(f"Promised to {link(words, to_person(payer.id))}.")
    elif giver and lead_heading(campaign, lead) == lead.title:
        said.append(f"From {link(words, to_person(giver.id))}.")
    if lead.due:
        said.append(f"Due on day {lead.due:,}.")
    if lead.sort is LeadSort.JOB and lead.accomplished and payer:
        said.append(f"Done, and to be reported{f' in {link(words, payer.home)}' if payer.home else ''}.")
    elif target and (place := hex_of(target)):
        if not _names_the_hex(campaign, lead, f"{lead.title} {lead.text}", place):
            said.append(f"In {link(words, target)}.")
        elif target.kind is ReferenceKind.ROOM:
            said.append(f"In {place_name(campaign, target)}.")
        said.append("" if lead.errand is Errand.VISIT else f"They have to {lead.errand}.")
    if thing := things_owed(campaign).get(lead.id):
        said.append(f"They have it: {thing.name}.")
    text = " ".join(filter(None, (*said, leads.clues_words(words, lead), leads.truth_words(campaign, lead))))
    return text, words.mentions_in(text)


class WayThere(NamedTuple):
    """How far a lead is from the party, and the journey that would take it there or nearer."""

    words: str
    verb: str = ""
    journey: Action | None = None


def way_there(campaign: Campaign, lead: Lead) -> WayThere | None:
    """It goes by where the party was told to go, and by the ways that it knows."""
    party, payer = campaign.party, errands.payer_of(campaign, lead)
    pin = lead.told.pin if lead.told and lead.is_open else None
    is_in_town = lead.is_open and (lead.accomplished or lead.target == to_town()) and not (payer and hex_of(payer.home))
    if pin is None:
        route = pathfinding.route_home(campaign) if is_in_town and not party.in_town else None
        if route and route.legs:
            return WayThere(f"In town. To the borehole: {route.words(campaign)}.", "Head for home", way_home.GoHome())
        return WayThere("In town.") if is_in_town else None
    level, place = pin.hex_key
    if is_near(campaign, pin):
        return WayThere("It is in this hex.")
    if level != party.level:
        far = f"On level {level}."
    else:
        start = "the borehole" if party.in_town else "here"
        far = f"At {start}." if place == party.place else f"{blanks.bearing(party.place, place)} of {start}."
    far, route = capitalised(far), None if party.in_town else pathfinding.route_towards(campaign, level, place)
    if route is None:
        return WayThere(far if party.in_town else f"{far} They know no way nearer.")
    go, end = pathfinding.TravelTo(level=level, place=place), route.legs[-1].to
    if end == pin.hex_key:
        return WayThere(f"{far} The way: {route.words(campaign)}.", "Go there", go)
    return WayThere(f"{far} They know the way as far as {end[1].label}: {route.words(campaign)}.", "Go towards it", go)
