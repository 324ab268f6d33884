"""The way home to the borehole: taking it, and warning when light, food or another resource will not last it."""

import math
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, duration, listed
from referee_screen.floors.plan import OUTSIDE
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Upkeep
from referee_screen.model.ruleset import Price, Tracking
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import rule
from referee_screen.rules.core.clock_system import UNDERGROUND, ClockSystem
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.resource_modes import darkness_matters
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import doorways, walks
from referee_screen.rules.party import speeds
from referee_screen.rules.supplies import custom_resources, hunger, light
from referee_screen.rules.travel import costs, departure, pathfinding


class GoHome(departure.Journey):
    pass


@rule("go-home")
def go_home(draft: Draft, action: GoHome, dice: Dice) -> None:
    route = pathfinding.route_home(draft)
    maze = None if route else maze_in_the_way(draft, pathfinding.route_home(draft, later=True, hoping=True))
    if maze and maze.key == draft.here.key:
        departure.explore_here(draft, departure.ExploreHere(anyway=action.anyway), dice)
        return
    if not (goal := maze.key if maze else route and route.legs and route.legs[-1].to):
        raise Refusal("The party is already at the borehole." if route else "The party knows no way to the borehole.")
    pathfinding.travel_to(draft, pathfinding.TravelTo(level=goal[0], place=goal[1], anyway=action.anyway), dice)
    draft.name_act("head for home")


def maze_in_the_way(campaign: Campaign, hoped_for: pathfinding.Route | None) -> Hex | None:
    """The first maze that this route leaves by a side which the party has not mapped."""
    hex_: Hex | None = campaign.here
    for leg in hoped_for.legs if hoped_for else ():
        if hex_ and leg.side in hex_.unmapped and not (hex_ is campaign.here and leg.side in costs.ways_out(campaign)):
            return hex_
        hex_ = campaign.get(Hex, leg.to)
    return None


class Margin(NamedTuple):
    what: str
    minutes: int
    vital: bool
    is_food: bool


def margins(campaign: Campaign) -> list[Margin]:
    """How long each thing that can run out will last."""
    resources = campaign.rules.resources
    found = (
        ("light", light.minutes_of_light(campaign) if darkness_matters(campaign) else None, resources.light),
        ("food", hunger.minutes_of_food(campaign), resources.food),
        *((stock.name.lower(), custom_resources.minutes_left(campaign, stock), stock) for stock in resources.others),
    )
    return [
        Margin(what, minutes, one.setting is Tracking.VITAL, one is resources.food)
        for what, minutes, one in found
        if minutes is not None
    ]


def _minutes_to_come_out(campaign: Campaign) -> int:
    """The minutes that the deepest group needs to leave the structure. With no way known, it tries every seen room."""
    activity, structure, turns = campaign.agenda.activity, campaign.structure, 0
    if structure:
        each = (walks.turns_to(campaign, structure, room, OUTSIDE) for room in doorways.groups(campaign))
        turns = max(
            (sum(room.seen for room in structure.rooms_proper) if one is None else one for one in each), default=0
        )
    return turns * campaign.rules.time.turn_minutes + (activity.left if activity and activity.between_rooms else 0)


def _minutes_home(campaign: Campaign, route: pathfinding.Route) -> int:
    return _minutes_to_come_out(campaign) + _less_what_is_walked(campaign, route).price.minutes


def _camps_on_the_way(campaign: Campaign, route: pathfinding.Route) -> int:
    """How often the party must camp to get home without a forced march. It is counted where load can slow it."""
    if not campaign.rules.load.in_use:
        return 0
    if speeds.counts_hours(campaign):
        return max(0, math.ceil((route.price.minutes - speeds.minutes_left(campaign)) / speeds.minutes_a_day(campaign)))
    return max(
        0, math.ceil((route.price.points - speeds.points_left(campaign)) / max(1, speeds.points_a_day(campaign)))
    )


def _minutes_spent_in_camp(campaign: Campaign, margin: Margin, camps: int) -> int:
    is_out_in_camp = margin.what == "light" and not campaign.orders.light_in_camp
    return 0 if is_out_in_camp else camps * campaign.rules.camp.hours * HOUR


class WayHome(NamedTuple):
    route: pathfinding.Route | None
    margins: list[Margin]
    past: list[str]  # what will not last the way
    last_chance: list[str]  # what will not last one more hex and back
    camps: int = 0  # that the way takes at the party's present speed
    maze: Hex | None = None  # with no route, the one through which the party needs a new route


def _less_what_is_walked(campaign: Campaign, route: pathfinding.Route) -> pathfinding.Route:
    under_way = costs.journey_under_way(campaign, *route.legs[0][:2]) if route.legs else None
    minutes = max(0, route.price.minutes - (under_way.passed if under_way else 0))
    return route._replace(price=Price.model_construct(points=route.price.points, minutes=minutes))


def way_home(campaign: Campaign) -> WayHome:
    route, lasting = pathfinding.route_home(campaign), margins(campaign)
    hoped_for = route or pathfinding.route_home(campaign, later=True, hoping=True)
    if hoped_for is None or not (hoped_for.legs or campaign.structure):
        return WayHome(route, lasting, [], [])
    usual, need = campaign.rules.travel.other_ground, _minutes_home(campaign, hoped_for)
    onward = need + usual.explore.minutes + usual.cross.minutes
    camps = _camps_on_the_way(campaign, hoped_for)
    spare = {one.what: one.minutes - _minutes_spent_in_camp(campaign, one, camps) for one in lasting}
    past = [what for what, minutes in spare.items() if minutes < need]
    last_chance = [what for what, minutes in spare.items() if need <= minutes < onward]
    if route is None:
        return WayHome(None, lasting, past, last_chance, camps, maze_in_the_way(campaign, hoped_for))
    return WayHome(_less_what_is_walked(campaign, route), lasting, past, last_chance, camps)


def has_vitals(campaign: Campaign) -> bool:
    resources = campaign.rules.resources
    return any(one.setting is Tracking.VITAL for one in (resources.light, resources.food, *resources.others))


def watch_vitals(draft: Draft) -> None:
    """Stops time, once, at the last moment at which a vital resource will still last the way home."""
    if not has_vitals(draft):
        return
    just_came = costs.turns_back(draft, draft.party.entered_by)
    route = pathfinding.route_home(draft)
    later = pathfinding.route_home(draft, later=True, hoping=route is None) if just_came or route is None else route
    if later is None:
        return
    # A turn spent going deeper into a structure costs another to come back.
    need, slack = _minutes_home(draft, later), draft.rules.time.turn_minutes * (2 if draft.structure else 1)
    camps, upkeep = _camps_on_the_way(draft, later), draft.one(Upkeep)
    spare = {one.what: one.minutes - _minutes_spent_in_camp(draft, one, camps) for one in margins(draft) if one.vital}
    low = [what for what, minutes in spare.items() if need and minutes - need < slack]
    draft.edit(upkeep, warned=low)
    if fresh := [what for what in low if what not in upkeep.warned]:
        text = f"The {listed(fresh)} will last no longer than the way home: {duration(need)}."
        if route and (now := _minutes_home(draft, route)) < need:
            text += f" Turning straight back makes it {duration(now)}."
        draft.log_public(Topic.TRAVEL, "The last moment to turn back", text, weight=Weight.ALERT)
        stop_time(draft)


LAST_CHANCE_WARNING = ClockSystem(
    scales=UNDERGROUND,
    minutes_until_due=lambda campaign, activity: campaign.rules.time.turn_minutes if has_vitals(campaign) else None,
    pass_time=lambda draft, dice, tick: watch_vitals(draft),
)
"""Looks each turn at whether the vital resources will last the way home."""
