"""When the party turns for home."""

from playtest import hauling
from playtest.delve import Delve
from referee_screen.common.formatting import HOUR
from referee_screen.rules.items import stowing
from referee_screen.rules.supplies import hunger, light
from referee_screen.rules.town import descent
from referee_screen.rules.town.spending import coin_in_all
from referee_screen.rules.travel import pathfinding

OUT_OF_TIME, NOTHING_LEFT, WIPED_OUT = "the last day", "nothing left in reach", "wiped out"
LIGHT_TO_SPARE, FOOD_TO_SPARE = 4 * HOUR, 12 * HOUR
PRICE_OF_LIGHT = 60  # sp: with less, going home would not mend the lack


def is_going_home(delve: Delve) -> bool:
    """Once it has turned for home, it does not turn again."""
    trip = delve.figures.trips[-1]
    trip.why_home = trip.why_home or _reason(delve)
    return bool(trip.why_home)


def _reason(delve: Delve) -> str:
    campaign, living = delve.campaign, delve.campaign.living
    if delve.is_over:
        return OUT_OF_TIME
    if any(one.is_gone and one.heir is None for one in campaign.characters):
        return "a death"
    if sum(one.hp for one in living) * 2 < sum(one.max_hp for one in living):
        return "wounds"
    if any(one.exhaustion >= 2 for one in living):
        return "exhaustion"
    if hauling.is_full(delve):
        return "a full load"
    way, wealth = 1.5 * _minutes_home(delve), coin_in_all(campaign)
    wealth += sum(one.value for one in stowing.carried_items(campaign))
    if (light.minutes_of_light(campaign) or 0) < way + LIGHT_TO_SPARE and wealth >= PRICE_OF_LIGHT:
        return "light"
    is_hungry = (hunger.minutes_of_food(campaign) or 0) < way + FOOD_TO_SPARE
    return "food" if is_hungry and wealth >= descent.price_of_provisions(campaign) else ""


def _minutes_home(delve: Delve) -> int:
    here = delve.campaign.here
    if (key := (here.key, here.known)) not in delve.minutes_home:
        route = pathfinding.route_home(delve.campaign, later=True, hoping=True)
        delve.minutes_home[key] = route.price.minutes if route else 8 * HOUR
    return delve.minutes_home[key]
