"""Raids on caches: what is left below may be found by others, who take it to their lair."""

from referee_screen.common.formatting import DAY
from referee_screen.hexes.terms import Terrain
from referee_screen.model.activity import Activity, PendingKind, PendingStep
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import Reference, to_room
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Hex, Site, Structure
from referee_screen.rules.core.clock_system import EVERYWHERE, ClockSystem, Tick, minutes_to_first
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.structures import structures


def _at_risk(campaign: Campaign) -> list[Cache]:
    return [cache for cache in campaign.all(Cache) if not cache.robbed] if campaign.rules.load.in_use else []


def _minutes_to_search(campaign: Campaign, activity: Activity) -> int | None:
    return minutes_to_first(campaign, (cache.next_search for cache in _at_risk(campaign)))


def _call_for_searches(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.is_due:
        add_pending_step(draft, PendingKind.RAIDS, tick.activity.scale)


def _search(draft: Draft, dice: Dice, step: PendingStep) -> None:
    rules, now = draft.rules.load, draft.clock.now
    for cache in _at_risk(draft):
        if cache.next_search > now:
            continue
        draft.edit(cache, next_search=now + rules.search_days * DAY)
        if cache.place == party_place(draft) and draft.living:
            continue
        where, one_in = name_of(draft, cache.place), rules.cache_one_in if cache.hidden else rules.dropped_one_in
        is_found = dice.one_in(f"cache-found/{cache.id}", f"Cache in {where} found", one_in, RollKind.ENCOUNTERS)
        if is_found and (lair := _lair_near(draft, dice, cache.place)):
            _rob(draft, cache, lair)
        elif draft.unreported:
            draft.log_bookkeeping(Topic.TREASURE, f"Nobody finds what lies in {where}")


def _rob(draft: Draft, cache: Cache, lair: Reference) -> None:
    things = stowing.items_at(draft, cache.place)
    for item in things:
        put_item(draft, item.replace(place=lair))
    draft.edit(cache, robbed=True, taken_to=lair)
    text = f"{stowing.things_words(draft, things)}: now in {name_of(draft, lair)}. The party does not know."
    draft.log(Topic.TREASURE, f"Robbed: the cache in {name_of(draft, cache.place)}", text)


def _lair_near(draft: Draft, dice: Dice, place: Reference) -> Reference | None:
    """The innermost room of the nearest lair or faction's structure on the level, or else of any structure."""
    level, centre = place.hex_key
    own = place.structure_key if place.is_indoors else None

    def rank(found: tuple[Hex, Site]) -> tuple[object, ...]:
        hex_, site = found
        return site.kind != "lair" and hex_.faction is None, hex_.place.distance(centre), hex_.place, site.number

    sites = [
        (hex_, site)
        for hex_ in draft.hexes(level)
        if hex_.terrain is not Terrain.ROCK and not hex_.locked
        for site in hex_.sites
        if not site.hidden and (*hex_.key, site.number) != own
    ]
    for hex_, site in sorted(sites, key=rank):
        made = draft.get(Structure, (*hex_.key, site.number))
        if made and (made.by_hand or made == draft.structure):
            continue
        if rooms := structures.structure_of(draft, dice, hex_, site.number).rooms_proper:
            return to_room(*hex_.key, site.number, rooms[-1].number)
    return None


RAIDS = ClockSystem(
    scales=EVERYWHERE,
    minutes_until_due=_minutes_to_search,
    pass_time=_call_for_searches,
    pending_steps={PendingKind.RAIDS: _search},
)
"""Gives each cache its chance of being found, every so many days."""
