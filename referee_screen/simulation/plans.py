"""What a forecast is asked about, and the copy of the campaign that it starts from."""

from dataclasses import dataclass
from enum import StrEnum

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, counted
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Known
from referee_screen.model.activity import ActivityKind, Agenda, StandingOrders, Tasks, WhenWeary
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter, Spoils
from referee_screen.model.party import Light, LightSource
from referee_screen.model.record import Record
from referee_screen.model.rolls import Question
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.world import Hex, Note, Structure
from referee_screen.rules.core.resource_modes import darkness_matters, light_method
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import rooms
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.running import run_rule
from referee_screen.rules.supplies import light
from referee_screen.rules.time import activities
from referee_screen.rules.town.town import GoDown
from referee_screen.rules.travel import pathfinding


@dataclass(frozen=True)
class ForecastPlan:
    """What the party does in a forecast: takes so many turns, travels so many hours, or goes to a goal."""

    turns: int = 0
    hours: int = 0
    goal: pathfinding.Key | None = None
    and_back: bool = False
    when_weary: WhenWeary = WhenWeary.REST
    camps: bool = True
    turns_an_encounter: int = 0

    @property
    def words(self) -> str:
        if self.goal:
            label = self.goal[1].label
            return f"to {label} and back" if self.and_back else f"to {label}"
        return counted(self.turns, "turn") if self.turns else f"{self.hours} h of travel"

    def minutes(self, campaign: Campaign) -> int:
        """Roughly how long the plan takes if nothing delays the party."""
        if self.goal is None:
            return self.turns * campaign.rules.time.turn_minutes + self.hours * HOUR
        one_way = route_for(campaign, self.goal).price.minutes
        return 2 * one_way if self.and_back else one_way


def route_for(campaign: Campaign, goal: pathfinding.Key) -> pathfinding.Route:
    route, label = pathfinding.route_to(campaign, *goal), goal[1].label
    if route is None:
        raise Refusal(f"The party knows no way to {label}. Select a hex that it has seen.")
    if not route.legs:
        raise Refusal(f"The party is already in {label}. Select another hex on the map.")
    return route


class Fuel(StrEnum):
    """What a light burns. Each value is the name of the field of Party that counts it."""

    LUMENS = "lumens"
    FLASKS = "flasks"
    TORCHES = "torches"

    def words(self, amount: float) -> str:
        return counted(amount, self.removesuffix("es" if self is Fuel.TORCHES else "s"), self)

    def carried(self, campaign: Campaign) -> int:
        return int(getattr(campaign.party, self))


def fuel_of(campaign: Campaign) -> Fuel | None:
    """What feeds the party's main light, or None if the dark is nothing to fear."""
    if light_method(campaign) is None or not darkness_matters(campaign):
        return None
    lights = light.lit_lights(campaign) or campaign.all(Light)
    if not any(one.source is LightSource.LANTERN for one in lights):
        return Fuel.TORCHES
    return Fuel.FLASKS if light.burns_flasks(campaign) else Fuel.LUMENS


def starting_records(campaign: Campaign, rules: Ruleset, plan: ForecastPlan) -> list[Record]:
    """The records that each run starts from: the party as it is, but below ground, idle and under these rules."""
    if not campaign.living:
        raise Refusal("There is nobody in the party to send.")
    draft = Draft(Campaign(_worth_copying(campaign, plan)))
    draft.edit(draft.setup, own_dice=())
    # A forecast measures supplies, which people and factions would only slow down and stop for.
    draft.put(draft.rules.without_story())
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    for record in (Agenda(), Tasks(), StandingOrders(when_weary=plan.when_weary, fresh_torch=True)):
        draft.put(record)
    if not plan.turns:
        rooms.come_straight_out(draft)
    if draft.party.in_town:
        run_rule(draft, GoDown(anyway=True), Dice(draft))
    run_rule(draft, UseRules(rules=rules.without_story()), Dice(draft))
    _outfit(draft, campaign)
    return Campaign(draft.records()).records()


def _worth_copying(campaign: Campaign, plan: ForecastPlan) -> list[Record]:
    """The campaign's records with only the hexes that the plan needs, since a whole map can be vast.

    A party that strays beyond them has fresh ones rolled for it.
    """
    hexes = campaign.keyed(Hex)
    known = [one for one in hexes.values() if one.known is not Known.ROLLED] if plan.goal else [campaign.here]
    near = {one.key for one in known} | {(one.level, one.place.beyond(side)) for one in known for side in DIRECTIONS}
    left_out = {Hex, Structure, Note, Question, Encounter, Spoils, Person, Conversation, Lead, News, Page}
    return [
        *(record for record in campaign.records() if type(record) not in left_out),
        *(hexes[key] for key in sorted(near) if key in hexes),
        *filter(None, [campaign.structure]),
    ]


def _outfit(draft: Draft, campaign: Campaign) -> None:
    """Gives the party a new party's supplies of whatever the draft's rules count and the campaign's do not."""
    rules = draft.rules
    if light_method(campaign) is None or light.burns_flasks(draft) != light.burns_flasks(campaign):
        draft.edit(draft.party, lumens=rules.light.starting_lumens, flasks=rules.light.starting_flasks)
    if rules.resources.food.is_counted and not campaign.rules.resources.food.is_counted:
        draft.edit(draft.party, rations=rules.hunger.starting_rations * len(draft.people))
