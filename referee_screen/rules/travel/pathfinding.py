"""Pathfinding: the cheapest route (shortest path) through the hexes that the party knows, and travelling along it."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.common.memo import by_identity
from referee_screen.hexes.grid import CENTRE, Direction, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.ruleset import Price, Ruleset
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import rule
from referee_screen.rules.core.interrupts import stop_time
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
        hexes = sum(leg.level is None for leg in self.legs)
        parts = [counted(hexes, "hex", "hexes")] if hexes or not self.legs else []
        if climbs := len(self.legs) - hexes:
            parts.append("a climb" if climbs == 1 else f"{climbs} climbs")
        return f"{' and '.join(parts)}, {speeds.price_words(campaign, self.price)}"


def _ways_on(campaign: Campaign, hex_: Hex, *, first: bool, later: bool, hoping: bool) -> Iterator[tuple[Leg, Price]]:
    """Each leg that leads out of a hex, with its price. `first` is true of the hex that the party is in."""
    price = costs.price_of(campaign, hex_)
    if hoping and hex_.visited is not None:
        sides = hex_.believed_exits
    else:
        sides = costs.ways_out(campaign) if first else hex_.known_exits
    if first and later:
        sides = [side for side in hex_.believed_exits if side in sides or side == campaign.party.entered_by]
    for side in sides:
        is_paid = first and ((costs.turns_back(campaign, side) and not later) or costs.leaving_is_free(campaign, side))
        yield Leg(side, None, (hex_.level, hex_.place.beyond(side))), costs.FREE if is_paid else price
    if hex_.known is Known.EXPLORED and (hex_.stairs or hex_.terrain is Terrain.BOREHOLE):
        price = costs.total_price(
            costs.FREE if first and campaign.party.exit_is_free else price, campaign.rules.travel.change_level
        )
        for level in costs.levels_in_reach(campaign, hex_):
            yield Leg(None, level, (level, hex_.place)), price


_Way = tuple[Key, float, int, tuple[Key, Leg]]
"""A leg as the search wants it: where it leads, its points and minutes, and the hex that it leaves with the leg."""
_KeptWays = dict[Key, tuple[Hex | None, list[_Way]]]


def _ways_from(campaign: Campaign, hex_: Hex | None, *, first: bool, later: bool, hoping: bool) -> list[_Way]:
    if hex_ is None or (hex_.known is Known.ROLLED and not first):
        return []
    ways = _ways_on(campaign, hex_, first=first, later=later, hoping=hoping)
    return [(leg.to, price.points, price.minutes, (hex_.key, leg)) for leg, price in ways]


@by_identity(2)
def _kept_ways(rules: Ruleset) -> defaultdict[tuple[int, bool], _KeptWays]:
    """The ways out of each hex that a search has come to, by how much the dark slows, and by `hoping`.

    The way home is wanted after every act, and an act changes few hexes. Each is kept with its ways, to tell which.
    """
    return defaultdict(dict)


def _can_be_kept(hex_: Hex | None) -> bool:
    """False if its ways also depend on who leads or on what levels there are, and for a borehole, which is a goal."""
    return hex_ is None or not (hex_.scouts or hex_.terrain is Terrain.BOREHOLE)


def _cheapest(campaign: Campaign, goal: Key | None, *, later: bool = False, hoping: bool = False) -> Route | None:
    """The cheapest route to a hex or, with None, to any borehole, by Dijkstra's algorithm.

    Routes are compared by points and then by hours, or by hours alone if points are not counted.
    """
    by_points, ties = not speeds.counts_hours(campaign), count()
    kept = _kept_ways(campaign.rules)[darkness.slowing(campaign), hoping]
    came: dict[Key, tuple[Key, Leg] | None] = {}
    frontier: list[tuple[float, int, int, float, Key, tuple[Key, Leg] | None]] = [(0, 0, 0, 0, campaign.here.key, None)]
    while frontier:
        _, minutes, _, points, key, by = heappop(frontier)
        if key in came:
            continue
        came[key], hex_ = by, campaign.get(Hex, key)
        if by and key != goal and (known := kept.get(key)) and known[0] is hex_:
            ways = known[1]
        elif key == goal if goal else _is_a_known_borehole(hex_, is_here=by is None):
            return Route(_legs_to(key, came), Price.model_construct(points=points, minutes=minutes))
        else:
            ways = _ways_from(campaign, hex_, first=by is None, later=later, hoping=hoping)
            if by and _can_be_kept(hex_):
                kept[key] = hex_, ways
        for to, its_points, its_minutes, leaving in ways:
            if to not in came:
                spent = points + its_points
                heappush(frontier, (spent if by_points else 0, minutes + its_minutes, next(ties), spent, to, leaving))
    return None


def _is_a_known_borehole(hex_: Hex | None, *, is_here: bool) -> bool:
    return hex_ is not None and hex_.terrain is Terrain.BOREHOLE and (is_here or hex_.known is not Known.ROLLED)


def _legs_to(key: Key, came: dict[Key, tuple[Key, Leg] | None]) -> tuple[Leg, ...]:
    legs = []
    while by := came[key]:
        key, leg = by
        legs.append(leg)
    return tuple(reversed(legs))


def route_to(campaign: Campaign, level: int, place: Place) -> Route | None:
    goal = campaign.hex(level, place)
    return _cheapest(campaign, goal.key) if goal and goal.known is not Known.ROLLED else None


def route_towards(campaign: Campaign, level: int, place: Place) -> Route | None:
    """The route to a hex or, if the party knows none, to the nearest hex to it from which there is more to find.

    That is one beyond an exit that it has seen, or a maze that it has not mapped. Only what it knows is used.
    """
    if route := _cheapest(campaign, (level, place)):
        return route
    reached, edge = [campaign.here.key], []
    seen = set(reached)
    for key in reached:  # which grows, the nearest first
        hex_ = campaign.get(Hex, key)
        if key[0] == level and (hex_ is None or hex_.known is Known.ROLLED or hex_.is_unmapped_maze):
            edge.append(key)
        for to, *_ in _ways_from(campaign, hex_, first=key == reached[0], later=False, hoping=False):
            if to not in seen:
                seen.add(to)
                reached.append(to)
    nearest = min(edge, key=lambda key: key[1].distance(place), default=None)
    return None if nearest in (None, campaign.here.key) else _cheapest(campaign, nearest)


def route_home(campaign: Campaign, *, later: bool = False, hoping: bool = False) -> Route | None:
    """The cheapest route to a borehole from which the party can go to town.

    `later` prices it as it will be once turning back is no longer free. `hoping` assumes that one new route gets
    through each maze.
    """
    goal = (campaign.levels[0].number, CENTRE) if costs.must_climb_to_town(campaign) else None
    return _cheapest(campaign, goal, later=later, hoping=hoping)


class TravelTo(departure.Journey):
    level: int
    place: Place


@rule("travel-to")
def travel_to(draft: Draft, action: TravelTo, dice: Dice) -> None:
    activities.refuse_unless_able_to_travel(draft, action)
    route, label = route_towards(draft, action.level, action.place), action.place.label
    if route is None or not route.legs:
        maze = " It needs a new route through this maze." if route is None and draft.here.unmapped else ""
        raise Refusal(f"The party {'is already in' if route else 'knows no way to'} {label}.{maze}")
    first, end = route.legs[0], route.legs[-1].to
    if first.side is not None and first.side == draft.party.barred_at:
        departure.move(draft, departure.Move(direction=first.side, anyway=action.anyway), dice)
    else:
        departure.set_out(draft, action.replace(anyway=False) if draft.living else action, first.side, first.level)
    draft.edit(draft.agenda, bound_for=end)
    if is_short := end != (action.level, action.place):
        draft.log_bookkeeping(Topic.TRAVEL, f"They know no way to {label}, and make for {end[1].label}")
    draft.name_act(f"travel {'towards' if is_short else 'to'} {label}")


def _shut_since(draft: Draft, goal: Key) -> Direction | None:
    """The side by which the party meant to go on from here, if it has been shut since they last saw it."""
    as_believed = Draft(draft)
    as_believed.put(draft.here.replace(sides=draft.here.believed_sides))
    route = _cheapest(as_believed, goal)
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
    route = None if draft.is_wiped_out else _cheapest(draft, goal)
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
    activity = activity.replace(paused=waits, must_be_resumed=waits)
    draft.edit(agenda, activities=(activity, *agenda.activities))  # under a short halt, if one has begun
