"""Which of the party's things and coin are owed to somebody, by a job or by a promise that names them."""

import re

from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_town
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.things.item import Item
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.items import stowing
from referee_screen.rules.items.treasure_words import find_sums
from referee_screen.rules.people import leads

_WORD = re.compile(r"[^\W\d_]{3,}")
_AFTER_THE_NOUN = re.compile(r"[,(]| (?:of|with|in|on|for|from) ")
_BEFORE_A_PRICE = re.compile(r"\b(?:for|worth|at) $", re.I)


def things_at_hand(campaign: Campaign) -> list[Item]:
    """What the party carries and, in town, what it has in the store."""
    stored = stowing.items_at(campaign, to_town()) if campaign.party.in_town else []
    return [item for item in (*stowing.carried_items(campaign), *stored) if not item.supply]


def _words_of(text: str) -> list[str]:
    return [word.removesuffix("s") for word in _WORD.findall(text.casefold()) if word not in ("the", "and", "for")]


def _split_at_the_sum(campaign: Campaign, promise: str) -> tuple[int, str]:
    """The sum promised, and the words without it or what it is for. A thing's price is not a sum promised."""
    for one in find_sums(campaign, promise):
        before, after = promise[: one.start], promise[one.end :]
        if not (one.dice or _BEFORE_A_PRICE.search(before)):
            return int(one.amount), before + after.partition(" for ")[0]
    return 0, promise


def coin_named(campaign: Campaign, promise: str) -> int:
    """What it costs to keep a promise such as "pay Egil 50 sp". It is 0 if coin is ignored."""
    return _split_at_the_sum(campaign, promise)[0] if tracks_coin(campaign) else 0


def coin_owed(campaign: Campaign, lead: Lead) -> int:
    return coin_named(campaign, lead.title) if _is_a_typed_promise(lead) else 0


def thing_named(campaign: Campaign, promise: str, person: Person | None, things: list[Item]) -> Item | None:
    """The thing that a promise is of. Its noun must be there, so "the silver cup" finds a "Challenge cup"."""
    _, promise = _split_at_the_sum(campaign, promise)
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
        if item := thing_named(campaign, lead.title, campaign.get(Person, lead.person), list(free.values())):
            owed[lead.id] = free.pop(item.id)
    return owed


def _is_a_typed_promise(lead: Lead) -> bool:
    return lead.sort is LeadSort.PROMISE and lead.own and lead.thing is None
