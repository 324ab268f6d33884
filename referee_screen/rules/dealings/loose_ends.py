"""The party's loose ends, in words for the referee: its open leads, promises and caches."""

from typing import NamedTuple

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Mention, Reference, to_lead, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.rules.core.links import link
from referee_screen.rules.core.references import hex_number, hex_of
from referee_screen.rules.dealings import errands
from referee_screen.rules.items import caches
from referee_screen.rules.people import leads, plotting

_CACHE_MARK, _NO_PIN = "◆", "·"


class LooseEnd(NamedTuple):
    """One line of the list."""

    to: Reference  # a lead, or the place of a cache
    mark: str  # what its pin on the map shows
    title: str
    note: str
    is_urgent: bool = False
    pin: Reference | None = None  # a hex. A cache has a mark of its own on the map.


def loose_ends(campaign: Campaign) -> list[LooseEnd]:
    """The open leads, those with a deadline first, and then the caches. Leads that share a hex share a number."""
    ends, today = [], day_of(campaign.clock.now)
    open_leads = leads.open_leads(campaign)
    pins = {lead.id: leads.pin_of(campaign, lead) for lead in open_leads}
    numbers = list(dict.fromkeys(filter(None, pins.values())))
    for lead in open_leads:
        pin, days = pins[lead.id], None if lead.due is None else lead.due - today
        when = "" if days is None else {0: "today", 1: "tomorrow"}.get(days, f"day {lead.due:,}")
        is_to_report = lead.sort is LeadSort.JOB and lead.accomplished
        where = _short(campaign, pin) if pin else "town" if is_to_report else ""
        title = f"{'Report: ' if is_to_report else ''}{leads.title_of(campaign, lead)}"
        note = ", ".join(filter(None, ("" if where in title else where, when)))
        mark = str(numbers.index(pin) + 1) if pin else _NO_PIN
        ends.append(LooseEnd(to_lead(lead.id), mark, title, note, days is not None and days <= 1, pin))
    for cache in caches.pinned_caches(campaign) if campaign.rules.people.in_use else ():
        ends.append(LooseEnd(cache.place, _CACHE_MARK, f"Cached: {cache.contents}", _short(campaign, cache.place)))
    return ends


def _short(campaign: Campaign, place: Reference) -> str:
    level, at = place.hex_key
    return at.label if level == campaign.party.level else hex_number(place).replace(" on level ", ", L")


def pins_on(campaign: Campaign, level: int) -> dict[Place, str]:
    """The referee's pins on one level, each with its number in the list."""
    return {end.pin.hex_key[1]: end.mark for end in loose_ends(campaign) if end.pin and end.pin.hex_key[0] == level}


def lead_details(campaign: Campaign, lead: Lead) -> tuple[str, tuple[Mention, ...]]:
    """What the referee needs to know of an open lead, with its links: who, where, what is left to do, and its truth."""
    words = Draft(campaign)  # only to gather the links
    giver, payer = plotting.giver_of(campaign, lead.source), errands.payer_of(campaign, lead)
    said = [f"{capitalised(lead.sort)}{f' from {link(words, to_person(giver.id))}' if giver else ''}."]
    if lead.sort is LeadSort.PROMISE and payer:
        said = [f"Promised to {link(words, to_person(payer.id))}."]
    if lead.due:
        said.append(f"Due on day {lead.due:,}.")
    if lead.sort is LeadSort.JOB and lead.accomplished and payer:
        said.append(f"Done, and to be reported{f' in {link(words, payer.home)}' if payer.home else ''}.")
    elif lead.target and hex_of(lead.target):
        task = "" if lead.errand is Errand.VISIT else f" They have to {lead.errand}."
        said.append(f"It points to {link(words, lead.target)}.{task}")
    text = " ".join((*said, leads.truth_words(campaign, lead))).strip()
    return text, words.mentions_in(text)
