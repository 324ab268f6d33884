"""Crossing the map: choosing where to go, finding a way there on the players' map, and camping."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from playtest import dealing, homing
from playtest.delve import Delve
from referee_screen.common.formatting import HOUR
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_hex
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings import errands
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import caches
from referee_screen.rules.party import speeds
from referee_screen.rules.people import leads
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel import costs, departure

WAKING_DAY = 16 * HOUR
UNKNOWN_HEX = 3 * HOUR  # what it reckons on for a hex that it has not seen, which may lead nowhere
WORTH_FETCHING = 300  # sp, in a cache
TRIPS_TO_A_LEAD = 2


class Way(NamedTuple):
    minutes: int
    first: Direction | None  # None if the party is there


def march(delve: Delve) -> bool:
    """Does the next thing in the open."""
    campaign, here = delve.campaign, delve.campaign.here
    going_home = homing.is_going_home(delve)
    if going_home and here.place == CENTRE:
        return delve.do(GoToTown()) if here.level == 1 else _travel(delve, level=1)
    if campaign.clock.now - campaign.clock.woke >= WAKING_DAY:
        return delve.do(MakeCamp())
    if going_home:
        way = (_ways(campaign, hoping=False).get(CENTRE)) or _ways(campaign).get(CENTRE)
        if way is None:
            delve.figures.snags[f"Cut off from the borehole in {here.place.label}, on level {here.level}"] += 1
            return delve.do(departure.PutParty(level=here.level, place=CENTRE))
        return _travel(delve, way.first)
    if here.level != delve.depth and here.place == CENTRE:
        return _travel(delve, level=min(delve.depth, max(here.level, *costs.levels_in_reach(campaign, here))))
    ways = _ways(campaign)
    if not (_follow_a_lead(delve, ways) or _look_for_something_new(delve, ways)):
        delve.figures.trips[-1].why_home = homing.NOTHING_LEFT
    return True


def _on_the_map(campaign: Campaign, place: Place) -> Hex | None:
    hex_ = campaign.hex(campaign.party.level, place)
    return hex_ if hex_ and hex_.known is not Known.ROLLED else None


def _steps(campaign: Campaign, place: Place) -> Iterator[tuple[Direction, int]]:
    """Each side by which a hex may be left for all that the party knows, with the minutes that it reckons on."""
    hex_ = _on_the_map(campaign, place)
    minutes = costs.price_of(campaign, hex_).minutes if hex_ else UNKNOWN_HEX
    for side in DIRECTIONS:
        if place == campaign.party.place and side in costs.ways_out(campaign):
            yield side, 0 if costs.turns_back(campaign, side) or costs.leaving_is_free(campaign, side) else minutes
        elif hex_ and side in hex_.known_exits:
            yield side, minutes
        elif hex_ is None or hex_.unmapped:
            beyond = _on_the_map(campaign, place.beyond(side))
            if beyond is None or beyond.unmapped or side.opposite in beyond.believed_exits:
                yield side, 3 * minutes if hex_ else minutes  # a maze's new routes come out at random


def _ways(campaign: Campaign, *, hoping: bool = True) -> dict[Place, Way]:
    """The quickest way to each hex of the level, the nearest first. If `hoping`, the unknown is taken to be open."""
    level, ways = campaign.one(Level, campaign.party.level), dict[Place, Way]()
    frontier = [(0, campaign.party.place, -1)]
    while frontier:
        minutes, place, first = heappop(frontier)
        if place in ways:
            continue
        ways[place] = Way(minutes, None if first < 0 else Direction(first))
        for side, price in _steps(campaign, place):
            beyond = place.beyond(side)
            if beyond not in ways and level.holds(beyond) and (hoping or _on_the_map(campaign, beyond)):
                heappush(frontier, (minutes + price + 1, beyond, side if first < 0 else first))
    return ways


def _errands(delve: Delve) -> Iterator[tuple[Place, Lead | Cache]]:
    """The pins on this level that it has not yet been to on this trip."""
    for lead in leads.open_leads(delve.campaign):
        pin = lead.told.pin if lead.told else None
        if pin and pin.hex_key[0] == delve.depth and not delve.this_trip["lead", lead.id, pin]:
            yield pin.hex_key[1], lead
    for cache in caches.pinned_caches(delve.campaign):
        is_old = not delve.this_trip["been in", cache.place] and not delve.this_trip["cache here", cache.id]
        is_here = cache.place.hex_key[0] == delve.depth
        if is_here and is_old and cache.worth >= WORTH_FETCHING and not delve.ever["fetched", cache.id]:
            yield cache.place.hex_key[1], cache


def _follow_a_lead(delve: Delve, ways: dict[Place, Way]) -> bool:
    campaign = delve.campaign
    if cache := caches.cache_at(campaign, to_hex(*campaign.here.key)):
        delve.this_trip["cache here", cache.id] += 1
    pins = sorted(_errands(delve), key=lambda pin: ways[pin[0]].minutes if pin[0] in ways else -1)
    if not pins:
        return False
    place, errand = pins[0]
    if place in ways and place != campaign.party.place:
        return _travel(delve, ways[place].first)
    target = errand.place if isinstance(errand, Cache) else errand.target
    is_inside = place in ways and target is not None and target.is_indoors and target.hex_key == campaign.here.key
    if isinstance(errand, Cache):
        delve.ever["fetched", errand.id] += 1
        delve.this_trip["cache", target] += 1
    if target and is_inside and delve.first_time("go in for", errand.id):
        if isinstance(errand, Cache) or errand in errands.pointing_here(campaign):
            delve.do(rooms.EnterSite(site=target.structure_key[2]), may_fail=isinstance(errand, Cache))
    elif isinstance(errand, Lead):  # there is no way to it, or the party has been and could not finish it
        delve.this_trip["lead", errand.id, errand.told and errand.told.pin] += 1
        if not delve.first_time("lead", errand.id, tries=TRIPS_TO_A_LEAD - 1, ever=True):
            dealing.drop_lead(delve, errand.id)
    return True


def _look_for_something_new(delve: Delve, ways: dict[Place, Way]) -> bool:
    campaign = delve.campaign
    for place, way in ways.items():
        hex_ = _on_the_map(campaign, place)
        sites = rooms.sites_at_hand(campaign) if way.first is None else hex_.known_sites if hex_ else []
        keys = [(delve.depth, place, site.number) for site in sites]
        new = [key for key in keys if not delve.ever["explored", key] and not delve.this_trip["go in", key]]
        if new and way.first is None:
            delve.this_trip["go in", new[0]] += 1
            delve.do(rooms.EnterSite(site=new[0][2]))
            return True
        if new or hex_ is None or hex_.known is not Known.EXPLORED:
            return _travel(delve, way.first)
    return False


def _travel(delve: Delve, side: Direction | None = None, level: int | None = None) -> bool:
    """Goes one hex, or explores this one. It camps first if that would be a forced march."""
    campaign, here = delve.campaign, delve.campaign.here
    if (site := departure.barring_site(campaign)) and (
        side == site.side or (here.unmapped and side not in here.mapped)
    ):
        if not delve.figures.trips[-1].why_home and delve.first_time("go through", here.key, site.number):
            return delve.do(rooms.EnterSite(site=site.number))
        return delve.do(departure.WaveAside())
    side = _side_to_take(delve, side)
    if costs.travel_cost(campaign, side, level).forced and speeds.share_left(campaign) < 1:
        return delve.do(MakeCamp())
    action: Action = departure.ExploreHere() if side is None else departure.Move(direction=side)
    return delve.do(action if level is None else departure.ChangeLevel(level=level))


def _side_to_take(delve: Delve, side: Direction | None) -> Direction | None:
    """This side, or None to explore first: in a maze to find a route, and elsewhere since it costs nothing more."""
    campaign, here = delve.campaign, delve.campaign.here
    if side is None or costs.turns_back(campaign, side) or here.known is Known.EXPLORED:
        return side
    return side if here.unmapped and side in costs.ways_out(campaign) else None
