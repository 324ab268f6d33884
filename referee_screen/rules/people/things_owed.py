"""Which of the party's things are owed to somebody, by a job or by a promise that names them."""

import re

from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_town
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.things.item import Item
from referee_screen.rules.items import stowing
from referee_screen.rules.people import leads

_WORD = re.compile(r"[^\W\d_]{3,}")
_AFTER_THE_NOUN = re.compile(r"[,(]| (?:of|with|in|on|for|from) ")


def things_at_hand(campaign: Campaign) -> list[Item]:
    """What the party carries and, in town, what it has in the store."""
    stored = stowing.items_at(campaign, to_town()) if campaign.party.in_town else []
    return [item for item in (*stowing.carried_items(campaign), *stored) if not item.supply]


def _words_of(text: str) -> list[str]:
    return [word.removesuffix("s") for word in _WORD.findall(text.casefold()) if word not in ("the", "and", "for")]


def thing_named(promise: str, person: Person | None, things: list[Item]) -> Item | None:
    """The thing that a promise is of. Its noun must be there, so "the silver cup" finds a "Challenge cup"."""
    said = set(_words_of(promise)) - set(_words_of(person.name if person else ""))
    named = [item for item in things if said & set(_words_of(_AFTER_THE_NOUN.split(item.name)[0])[-1:])]
    return max(named, key=lambda item: (len(said & set(_words_of(item.name))), item.value), default=None)


def things_owed(campaign: Campaign) -> dict[int, Item]:
    """The thing at hand that each open job or promise is for, by the lead's id. No thing is owed twice."""
    tasks = [one for one in leads.open_leads(campaign) if one.sort in (LeadSort.JOB, LeadSort.PROMISE)]
    free, owed = {item.id: item for item in things_at_hand(campaign)} if tasks else {}, {}
    for lead in tasks:
        if lead.errand in (Errand.FETCH, Errand.DELIVER) and lead.thing is not None and lead.thing in free:
            owed[lead.id] = free.pop(lead.thing)
    for lead in filter(_is_a_typed_promise, tasks):
        if item := thing_named(lead.title, campaign.get(Person, lead.person), list(free.values())):
            owed[lead.id] = free.pop(item.id)
    return owed


def _is_a_typed_promise(lead: Lead) -> bool:
    return lead.sort is LeadSort.PROMISE and lead.own and lead.thing is None
