"""Pathfinding: the cheapest route (shortest path) through the hexes that the party knows, and travelling along it."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.ruleset import Price
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import rule
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import speeds
from referee_screen.rules.supplies import darkness
from referee_screen.rules.time import activities
from referee_screen.rules.travel import costs, departure
from referee_screen.rules.world.sides import why_impassable

Key = tuple[int, Place]


class Leg(NamedTuple):
    side: Direction | None
    level: int | None
    to: Key


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    price: Price

    def words(self, campaign: Campaign) -> str:
        return f"{counted(len(self.legs), 'hex', 'hexes')}, {speeds.price_words(campaign, self.price)}"


Way = tuple[Leg, Price]


@lru_cache(maxsize=8192)
def _legs_from(key: Key, *sides: Direction) -> tuple[Leg, ...]:
    level, place = key
    return tuple(Leg(side, None, (level, place.beyond(side))) for side in sides)


def _sides_to_try(hex_: Hex, *, hoping: bool) -> list[Direction]:
    return hex_.believed_exits if hoping and hex_.visited is not None else hex_.known_exits


def _ways_to_other_levels(campaign: Campaign, hex_: Hex, price: Price) -> list[Way]:
    if hex_.known is not Known.EXPLORED or not (hex_.stairs or hex_.terrain is Terrain.BOREHOLE):
        return []
    price = costs.total_price(price, campaign.rules.travel.change_level)
    return [(Leg(None, level, (level, hex_.place)), price) for level in costs.levels_in_reach(campaign, hex_)]


def _first_ways(campaign: Campaign, *, later: bool, hoping: bool) -> Iterator[Way]:
    """Each leg out of the party's own hex, with its price, which it may have paid already."""
    here, party = campaign.here, campaign.party
    price = costs.price_of(campaign, here)
    sides = here.believed_exits if hoping and here.visited is not None else costs.ways_out(campaign)
    if later:
        sides = [side for side in here.believed_exits if side in sides or side == party.entered_by]
    for side, leg in zip(sides, _legs_from(here.key, *sides), strict=True):
        is_paid = (costs.turns_back(campaign, side) and not later) or costs.leaving_is_free(campaign, side)
        yield leg, costs.FREE if is_paid else price
    yield from _ways_to_other_levels(campaign, here, costs.FREE if party.exit_is_free else price)


def _cheapest(campaign: Campaign, goal: Key | None, *, later: bool = False, hoping: bool = False) -> Route | None:
    """The cheapest route to a hex or, with None, to any borehole."""
    first = tuple(_first_ways(campaign, later=later, hoping=hoping))
    return _search(campaign, campaign.here.key, first, goal, darkness.slowing(campaign), hoping)


@remembered(8)
def _search(
    campaign: Campaign, start: Key, first: tuple[Way, ...], goal: Key | None, slowing: int, hoping: bool
) -> Route | None:
    """Dijkstra's algorithm. It is told all that it needs of the party and the clock, so its answer outlasts a turn.

    Routes are compared by points and then by hours, or by hours alone if points are not counted.
    """
    by_points, price_of, ties = not speeds.counts_hours(campaign), costs.price_list(campaign, slowing), count()
    came: dict[Key, tuple[Key, Leg] | None] = {}
    frontier: list[tuple[float, int, int, float, Key, tuple[Key, Leg] | None]] = [(0, 0, 0, 0, start, None)]
    while frontier:
        _, minutes, _, points, key, by = heappop(frontier)
        if key in came:
            continue
        came[key], hex_ = by, campaign.get(Hex, key)
        if hex_ is None or (by and hex_.known is Known.ROLLED):
            continue
        if key == goal if goal else hex_.terrain is Terrain.BOREHOLE:
            legs = []
            while by:
                legs.append(by[1])
                by = came[by[0]]
            return Route(tuple(reversed(legs)), Price.model_construct(points=points, minutes=minutes))
        if by:
            price = price_of(hex_)
            ways = [(leg, price) for leg in _legs_from(key, *_sides_to_try(hex_, hoping=hoping))]
            ways += _ways_to_other_levels(campaign, hex_, price)
        for leg, price in ways if by else first:
            if leg.to not in came:
                spent = points + price.points
                heappush(
                    frontier,
                    (spent if by_points else 0, minutes + price.minutes, next(ties), spent, leg.to, (key, leg)),
                )
    return None


def route_to(campaign: Campaign, level: int, place: Place) -> Route | None:
    goal = campaign.hex(level, place)
    return _cheapest(campaign, goal.key) if goal and goal.known is not Known.ROLLED else None


def route_home(campaign: Campaign, *, later: bool = False, hoping: bool = False) -> Route | None:
    """The cheapest route to a borehole.

    `later` prices it as it will be once turning back is no longer free. `hoping` assumes that one new route gets
    through each maze.
    """
    return _cheapest(campaign, None, later=later, hoping=hoping)


class TravelTo(departure.Journey):
    level: int
    place: Place


@rule("travel-to")
def travel_to(draft: Draft, action: TravelTo, dice: Dice) -> None:
    activities.refuse_unless_able_to_travel(draft, action)
    route = route_to(draft, action.level, action.place)
    if route is None or not route.legs:
        raise Refusal(f"The party {'is already in' if route else 'knows no way to'} {action.place.label}.")
    first = route.legs[0]
    if first.side is not None and first.side == draft.party.barred_at:
        departure.move(draft, departure.Move(direction=first.side, anyway=action.anyway), dice)
    else:
        departure.set_out(draft, action.replace(anyway=False) if draft.living else action, first.side, first.level)
    draft.edit(draft.agenda, bound_for=(action.level, action.place))
    draft.name_act(f"travel to {action.place.label}")


def _shut_since(draft: Draft, goal: Key) -> Direction | None:
    """The side by which the party meant to go on from here, if it has been shut since they last saw it."""
    as_believed = Draft(draft)
    as_believed.put(draft.here.replace(sides=draft.here.believed_sides))
    route = route_to(as_believed, *goal)
    side = route.legs[0].side if route and route.legs else None
    return side if side is not None and not draft.here.sides[side].can_be_walked else None


def begin_next_leg(draft: Draft) -> None:
    """Begins the next hex of the route, if any. It starts paused if time has been stopped, or for a forced march."""
    goal = draft.agenda.bound_for
    if goal is None or draft.party.barred_at is not None:
        return
    here = draft.here
    if here.remembered and here.key != goal and (shut := _shut_since(draft, goal)) is not None:
        draft.edit(draft.agenda, bound_for=None)
        title = f"The route to {goal[1].label} stops here"
        draft.log(Topic.TRAVEL, title, why_impassable(here, shut), weight=Weight.ALERT)
        stop_time(draft)
        return
    route = None if draft.is_wiped_out else route_to(draft, *goal)
    if route is None or not route.legs:
        draft.edit(draft.agenda, bound_for=None)
        if route is None and not draft.is_wiped_out:
            draft.log(Topic.TRAVEL, f"From here the party knows no way to {goal[1].label}", weight=Weight.ALERT)
        return
    activity = departure.leg(draft, *route.legs[0][:2])
    if speeds.is_forced(draft, Price(points=activity.points, minutes=activity.minutes)):
        draft.log(Topic.TRAVEL, "The next hex would be a forced march", "Resume to push on, or camp first.")
        stop_time(draft)
    waits, agenda = draft.agenda.stopped, draft.agenda
    activity = activity.replace(
        name=f"leg towards {goal[1].label}" if route.legs[1:] else activity.name,
        paused=waits,
        must_be_resumed=waits,
    )
    draft.edit(agenda, activities=(activity, *agenda.activities))  # under a short halt, if one has begun
