"""Caches: the party's record of each place where it has left things. `rules/factions/raids.py` has them robbed."""

from referee_screen.common.formatting import DAY
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import Reference
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.item import Cache, Item
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.items.stowing import items_at, things_words


def cache_at(campaign: Campaign, place: Reference) -> Cache | None:
    return next((cache for cache in campaign.keyed(Cache).values() if cache.place == place), None)


def title_at(campaign: Campaign, place: Reference) -> str:
    """What to call the things that lie in a place."""
    cache = cache_at(campaign, place)
    return cache.title if cache else "Lying here"


def pinned_caches(campaign: Campaign) -> list[Cache]:
    """The caches that the party has marked on its map, whether or not they are still there."""
    return [cache for cache in campaign.all(Cache) if cache.hidden and campaign.rules.load.in_use]


def cache_words(campaign: Campaign, cache: Cache, *, for_players: bool = False) -> str:
    """What the party left and where, as in "900 sp, in the Tub Huts (5248)"."""
    return f"{cache.contents}, in {name_of(campaign, cache.place, for_players=for_players)}"


def things_on_offer(campaign: Campaign) -> list[Item]:
    """What lies where the party is, unless it has just chosen to leave it there."""
    cache = cache_at(campaign, party_place(campaign)) if campaign.rules.load.in_use else None
    return items_at(campaign, cache.place) if cache and cache.on_offer else []


def update_cache(draft: Draft, place: Reference, *, on_offer: bool | None = None, hidden: bool | None = None) -> None:
    """Notes what lies in a place that the party can see. Its cache is made, brought up to date or forgotten."""
    cache, things = cache_at(draft, place), items_at(draft, place) if place.is_on_the_map else []
    promised = {lead.thing: lead for item in things for lead in draft.indexed(Lead, ("thing", item.id)) if lead.plot}
    things = [item for item in things if not (item.id in promised and promised[item.id].is_hidden)]
    if hidden is None and cache is None and all(item.id in promised for item in things):
        hidden = False  # the party has only come upon them, so there is nothing to pin
    if cache and cache.robbed:
        draft.log_public(Topic.TREASURE, "The cache has been robbed", f"Gone: {cache.contents}.", weight=Weight.ALERT)
        stop_time(draft)
    if not things:
        if cache:
            draft.remove(cache)
        return
    if cache is None:
        next_search = draft.clock.now + draft.rules.load.search_days * DAY
        cache = Cache(id=draft.new_id(), place=place, hidden=hidden is not False, next_search=next_search)
    draft.put(
        cache.replace(
            contents=things_words(draft, things),
            worth=min(999_999_999, sum(item.worth for item in things)),
            robbed=False,
            hidden=cache.hidden or bool(hidden),
            on_offer=cache.on_offer if on_offer is None else on_offer,
        )
    )
