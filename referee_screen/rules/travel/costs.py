"""Movement costs, in points, time and light, to be shown before they are paid. The party pays for the hex it leaves."""

from typing import NamedTuple

from referee_screen.common.formatting import HOUR, counted
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Terrain
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import LightSource
from referee_screen.model.ruleset import Ground, LightMethod, Price
from referee_screen.model.world import MAX_LEVELS, Hex
from referee_screen.rules.core.resource_modes import darkness_matters, light_method
from referee_screen.rules.party import speeds
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.supplies import darkness, light
from referee_screen.rules.time import activities
from referee_screen.rules.travel import exploring

_OUTLASTS = (LightSource.TORCH, LightSource.LANTERN)
FREE = Price(points=0, minutes=0)


class TravelCost(NamedTuple):
    price: Price
    price_words: str
    lumens: int = 0
    forced: bool = False
    explores: bool = True
    turns_back: bool = False
    risks: tuple[str, ...] = ()
    in_the_dark: bool = False

    @property
    def brief(self) -> str:
        if self.turns_back:
            return "turn back, free"
        return ", ".join(
            filter(None, (self.price_words, "dark" if self.in_the_dark else "", "forced" if self.forced else ""))
        )

    @property
    def words(self) -> str:
        if self.turns_back:
            return "free: turning straight back"
        return self.price_words + (f", {counted(self.lumens, 'lumen')}" if self.lumens else "")

    @property
    def in_full(self) -> str:
        return "\n".join((self.words, *self.risks))


def ground_of(campaign: Campaign, hex_: Hex) -> Ground:
    rules = campaign.rules.travel
    for ground in rules.grounds:
        if any(one.terrain is hex_.terrain and one.going is hex_.going for one in ground.hexes):
            return ground
    return rules.other_ground


def price_of(campaign: Campaign, hex_: Hex) -> Price:
    """The price of leaving a hex: to cross it if it counts as explored, and otherwise to explore it."""
    ground = ground_of(campaign, hex_)
    if exploring.counts_as_explored(campaign, hex_):
        return ground.cross
    if (times := darkness.slowing(campaign)) == 1:
        return ground.explore
    return Price.model_construct(points=ground.explore.points, minutes=ground.explore.minutes * times)


def slowing(campaign: Campaign, side: Direction | None) -> int:
    """How many times as long the dark makes leaving by this side. It slows only exploring."""
    if leaving_is_free(campaign, side) or exploring.counts_as_explored(campaign, campaign.here):
        return 1
    return darkness.slowing(campaign)


def _with_the_dark(campaign: Campaign, cost: TravelCost, side: Direction | None) -> TravelCost:
    """The cost, with words for what the dark adds to it."""
    times, here = slowing(campaign, side), campaign.here
    said = [f"{'twice' if times == 2 else f'{times} times'} the hours"] if times > 1 else []
    if (steps := darkness.steps_down(campaign)) and not leaving_is_free(campaign, side):
        explored = exploring.counts_as_explored(campaign, here)
        if die := exploring.check_die(campaign, here, exploring.leader(campaign), explored=explored):
            said.append(f"the check at −{steps}d, on a {die}")
    if not (said and cost.explores):
        return cost
    return cost._replace(in_the_dark=True, risks=(f"In the dark: {', and '.join(said)}", *cost.risks))


def cost_for_price(campaign: Campaign, price: Price, *, explores: bool = True) -> TravelCost:
    """The price, with the light that it will burn and the risks that it brings."""
    # Kept in turns, the die decides what burns, and it cannot be foretold.
    by_the_hour = activities.scale_for_hours(campaign, Scale.MOVING) is Scale.MOVING and price.minutes > 0
    steps = (campaign.clock.hour_carry + price.minutes) // HOUR if by_the_hour else 0
    lumens = min(campaign.party.lumens, steps * light.lumens_a_step(campaign))
    forced, method, risks = speeds.is_forced(campaign, price), light_method(campaign), []
    if forced:
        score = score_for(campaign, campaign.rules.travel.forced_march_check)
        risks.append(f"Forced march: a {score} check each, or an exhaustion")
    burns = price.minutes if method is LightMethod.CLOCK else steps * HOUR
    if burns and darkness_matters(campaign) and 0 < (light.minutes_of_light(campaign, untended=True) or 0) <= burns:
        source = max((one.source for one in light.lit_lights(campaign)), key=_OUTLASTS.index, default="light")
        spare = f": {counted(campaign.party.torches, 'torch', 'torches')} to follow" if campaign.party.torches else ""
        risks.append(f"The {source} {'may' if method is LightMethod.FORESHADOWED else 'will'} fail on the way{spare}")
    return TravelCost(price, speeds.price_words(campaign, price), lumens, forced, explores, risks=tuple(risks))


def leaving_is_free(campaign: Campaign, side: Direction | None) -> bool:
    party = campaign.party
    return party.exit_is_free or (side is not None and side == party.barred_at)


def turns_back(campaign: Campaign, side: Direction | None) -> bool:
    """True if leaving by this side is turning straight back, before the party has left its way in."""
    party = campaign.party
    return side is not None and side == party.entered_by and party.entered_at == campaign.clock.now


def stays_at_the_way_in(campaign: Campaign, activity: Activity) -> bool:
    """True if time spent in this way keeps turning back free. Under the first release's rules only a halt does."""
    party = campaign.party
    is_there = party.inside is None and turns_back(campaign, party.entered_by)
    return (
        is_there
        and campaign.rules.choices.in_use
        and activity.kind is not ActivityKind.JOURNEY
        and not activity.between_rooms
    )


def must_climb_to_town(campaign: Campaign) -> bool:
    """True below the top level. Under the first release's rules, any level's borehole is as good as town."""
    return campaign.rules.downtime.in_use and campaign.party.level != campaign.levels[0].number


def journey_under_way(campaign: Campaign, side: Direction | None, level: int | None = None) -> Activity | None:
    journeys = (activity for activity in campaign.agenda.activities if activity.kind is ActivityKind.JOURNEY)
    return next((activity for activity in journeys if (activity.side, activity.level) == (side, level)), None)


def travel_cost(campaign: Campaign, side: Direction | None = None, level: int | None = None) -> TravelCost:
    """The cost of leaving by this side, or of going to this level, or with neither of exploring the hex.

    Stairs are found by exploring, so a change of level includes the price of the hex.
    """
    if activity := journey_under_way(campaign, side, level):
        left = Price.model_construct(points=activity.points, minutes=activity.left)
        return _with_the_dark(campaign, cost_for_price(campaign, left, explores=activity.explores), side)
    if turns_back(campaign, side):
        return TravelCost(FREE, "free", explores=False, turns_back=True)
    price = FREE if leaving_is_free(campaign, side) else price_of(campaign, campaign.here)
    price = price if level is None else total_price(price, campaign.rules.travel.change_level)
    return _with_the_dark(campaign, cost_for_price(campaign, price), side)


def total_price(*prices: Price) -> Price:
    return Price.model_construct(points=sum(one.points for one in prices), minutes=sum(one.minutes for one in prices))


def levels_in_reach(campaign: Campaign, here: Hex) -> list[int]:
    if here.terrain is not Terrain.BOREHOLE:
        return list(here.stairs)
    made = [level.number for level in campaign.levels]
    return [number for number in sorted({*made, here.level + 1}) if number != here.level and number <= MAX_LEVELS]


def ways_out(campaign: Campaign) -> list[Direction]:
    """The exits that the party can choose just now."""
    here, party = campaign.here, campaign.party
    return [
        side for side in here.exits if side in here.known_exits or turns_back(campaign, side) or side == party.barred_at
    ]
