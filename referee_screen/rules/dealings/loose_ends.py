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
from referee_screen.rules.core.references import hex_of
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.dealings import errands
from referee_screen.rules.items import caches
from referee_screen.rules.people import leads, plotting

_CACHE_MARK, _NO_PIN = "◆", "·"
_HEADINGS = {LeadSort.JOB: "Job: ", LeadSort.PROMISE: "Promise: ", LeadSort.CLUE: "Clue: "}
_SOON = 3  # days
_MOST_REMEMBERED = 1_000


class LooseEnd(NamedTuple):
    """One line of the list."""

    to: Reference  # a lead, or the place of a cache
    mark: str  # what its pin on the map shows
    title: str
    note: str
    is_urgent: bool = False
    pin: Reference | None = None  # a hex. A cache has a mark of its own on the map.


def loose_ends(campaign: Campaign) -> list[LooseEnd]:
    """The open leads and then the caches. First come the urgent, those ready to report, this level's and the newest."""
    today, level = day_of(campaign.clock.now), campaign.party.level
    ranked = [_end_of_lead(campaign, lead.id, today, level) for lead in leads.open_leads(campaign)]
    ends = [end for _, end in sorted(ranked)]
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
    title = heading + _title(campaign, id).replace(f" ({where})", "")  # which a narrow list would cut off
    note = ", ".join(filter(None, (where, when)))
    mark = str(lead.number) if pin and lead.number else _NO_PIN
    is_near_its_day, is_elsewhere = days is not None and days <= _SOON, pin is not None and pin.hex_key[0] != level
    rank = not is_near_its_day, not lead.accomplished, is_elsewhere, -(lead.told.minute if lead.told else 0), id
    return rank, LooseEnd(to_lead(id), mark, title, note, days is not None and days <= 1, pin)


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
    return {place: " ".join(str(one) for one in sorted(some) if one) for place, some in numbers.items()}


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
