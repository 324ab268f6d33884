"""Heading for home."""

from referee_screen.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.rules import routes, travel
from referee_screen.rules.action import rule
from referee_screen.rules.dice import Dice


class GoHome(travel.Journey):
    pass


@rule
def go_home(draft: Draft, action: GoHome, dice: Dice) -> None:
    route = routes.route_home(draft)
    if route is None or not route.legs:
        raise Refusal("The party is already at the borehole." if route else "The party knows no way to the borehole.")
    level, place = route.legs[-1].to
    routes.travel_to(draft, routes.TravelTo(level=level, place=place, anyway=action.anyway), dice)
    draft.call("head for home")
