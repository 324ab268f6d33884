"""Moving the party: setting out for the next hex or level. The hours pass on the clock, and `arrival` does the rest."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import duration
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.world import Site
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import rooms
from referee_screen.rules.time import activities
from referee_screen.rules.travel import arrival, costs
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import refuse_if_solid, set_side, why_impassable


class Journey(Action):
    """The base of the actions that take the party across the map."""

    moves_play_on = ends_encounter = True


def set_out(draft: Draft, action: Action, side: Direction | None = None, level: int | None = None) -> None:
    """Begins a journey by this side or to this level, or resumes the same one if it was interrupted."""
    activities.refuse_unless_able_to_travel(draft, action)
    if costs.journey_under_way(draft, side, level):
        draft.edit(
            draft.agenda,
            activities=[one.replace(anyway=one.anyway or action.anyway) for one in draft.agenda.activities],
        )
        activities.resume(draft, ActivityKind.JOURNEY)
    else:
        draft.edit(draft.agenda, bound_for=None)
        activities.begin(draft, leg(draft, side, level).replace(anyway=action.anyway))


def leg(campaign: Campaign, side: Direction | None, level: int | None) -> Activity:
    """The activity for one hex of travel: leaving by this side, going to this level, or with neither exploring."""
    here, paying = campaign.here, costs.travel_cost(campaign, side, level)
    new_route = side is None and level is None and bool(here.unmapped)
    if side is not None:
        name = f"journey to {here.place.beyond(side).label}"
    elif level is not None:
        name = f"{'descent' if level > here.level else 'climb'} to level {level}"
    else:
        name = f"{'new route through' if new_route else 'exploration of'} {here.place.label}"
    return Activity(
        kind=ActivityKind.JOURNEY,
        name=name,
        scale=activities.scale_for_hours(campaign, Scale.MOVING),
        minutes=paying.price.minutes,
        points=paying.price.points,
        explores=paying.explores,
        side=side,
        level=level,
        new_route=new_route,
        slowed=costs.slowing(campaign, side),
    )


def adjust_journeys_for_light(draft: Draft, action: Action, dice: Dice) -> None:
    """Lengthens what is left of a journey when the light fails on the way, and shortens it when one is lit."""
    for journey in draft.agenda.activities:
        if journey.kind is not ActivityKind.JOURNEY or not journey.left or draft.is_wiped_out:
            continue
        if (times := costs.slowing(draft, journey.side)) != journey.slowed:
            left = -(-journey.left * times // journey.slowed)
            activities.edit(draft, journey, minutes=journey.passed + left, slowed=times)
            why = "In the dark" if times > journey.slowed else "Out of the dark"
            draft.log_bookkeeping(Topic.TRAVEL, f"{why}, the {journey.name} has {duration(left)} to go")


class Move(Journey):
    direction: Direction

    @property
    def is_brief(self) -> bool:
        return True


@rule("move")
def move(draft: Draft, action: Move, dice: Dice) -> None:
    here, direction = draft.here, action.direction
    label = here.place.beyond(direction).label
    activities.refuse_unless_able_to_travel(draft, action)
    refuse_if_solid(draft, here.level, here.place.beyond(direction))
    under_way = costs.journey_under_way(draft, direction)
    if not here.sides[direction].can_be_walked and not (under_way and under_way.anyway):
        action.refuse_unless_overridden(why_impassable(here, direction))
        if here.sides[direction] is Side.SECRET:
            set_side(draft, here, direction, Side.DOOR)
    elif not under_way and direction not in costs.ways_out(draft):
        action.refuse_unless_overridden(
            f"The party has not mapped a way {direction.words} through this maze. A new route finds one at random."
        )
    if direction == draft.party.barred_at and (site := sites.in_the_way(here, direction)):
        action.refuse_unless_overridden(f"{site.name} stands across the way {direction.words}.")
        sites.edit_site(draft, here, site.number, passed=True)
    draft.name_act(f"turn back to {label}" if costs.turns_back(draft, direction) else f"move to {label}")
    bound_for = draft.agenda.bound_for if direction == draft.party.barred_at else None
    set_out(draft, action, direction)
    if bound_for:  # the route that a structure interrupted goes on
        draft.edit(draft.agenda, bound_for=bound_for)


class ExploreHere(Journey):
    """Explores the hex without leaving it. In a maze it takes a new route, which leads out."""


@rule("explore-here")
def explore_here(draft: Draft, action: ExploreHere, dice: Dice) -> None:
    here = draft.here
    if here.known is Known.EXPLORED:
        raise Refusal(f"The party has already explored {here.place.label}.")
    draft.name_act(f"take a new route through {here.place.label}" if here.unmapped else f"explore {here.place.label}")
    set_out(draft, action)


class ChangeLevel(Journey):
    level: int


@rule("change-level")
def change_level(draft: Draft, action: ChangeLevel, dice: Dice) -> None:
    if action.level not in costs.levels_in_reach(draft, draft.here):
        raise Refusal(f"No way leads from here to level {action.level}. The borehole reaches every level.")
    draft.name_act(f"go to level {action.level}")
    set_out(draft, action, None, action.level)


def barring_site(campaign: Campaign) -> Site | None:
    """The structure that stands across the party's way, if any."""
    party = campaign.party
    return None if party.barred_at is None or party.inside else sites.in_the_way(campaign.here, party.barred_at)


class WaveAside(Journey):
    """Rules that the structure across the way is no obstacle after all, so that the journey goes on."""


@rule("wave-aside")
def wave_aside(draft: Draft, action: WaveAside, dice: Dice) -> None:
    site = barring_site(draft)
    if site is None or site.side is None:
        raise Refusal("Nothing stands across the way.")
    sites.edit_site(draft, draft.here, site.number, passed=True)
    draft.log_bookkeeping(Topic.RULING, f"{site.name} is waved aside")
    move(draft, Move(direction=site.side, anyway=action.anyway), dice)


class PutParty(Journey):
    """A ruling that puts the party in any hex, at no cost in time or movement."""

    level: int
    place: Place


@rule("put-party")
def put_party(draft: Draft, action: PutParty, dice: Dice) -> None:
    draft.name_act(f"put the party in {action.place.label}")
    refuse_if_solid(draft, action.level, action.place)
    if draft.party.in_town:
        raise Refusal("The party is in town. It must go down again first.")
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    rooms.come_straight_out(draft)
    arrival.enter(draft, dice, action.level, action.place, None)
