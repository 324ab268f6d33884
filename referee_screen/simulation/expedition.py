"""One expedition, played by the real rules with a simulated referee."""

from typing import NamedTuple

from referee_screen.common.formatting import DAY, HOUR
from referee_screen.engine.transaction import MAX_STEPS, Transaction
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.party import Character, Light, LightSource
from referee_screen.model.rolls import Answer, Question
from referee_screen.model.ruleset import LightMethod, Price
from referee_screen.rules.advance import Advance
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.resource_modes import hunger_has_stages, light_method
from referee_screen.rules.party import speeds
from referee_screen.rules.supplies import hunger, light
from referee_screen.rules.time import activities
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel import departure, pathfinding
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.simulation.plans import ForecastPlan, Fuel


class Moment(NamedTuple):
    """A sample of the party's state during a run. A field is None if the rules do not track it."""

    hours_of_light: float | None
    has_been_dark: bool
    exhaustion: int
    encounters: int
    hours_of_food: float | None


class _GivenUp(Exception):
    """The run cannot finish: the party is dead, has no route, or has taken far too long."""


def _rest(question: Question) -> Answer:
    """Chooses to rest. Weariness is the only question in a run, and is asked only when pushing on is too costly."""
    return Answer(slot=question.slot, value=2 ** len(question.options) - 1 if question.several else 0)


class SimulatedExpedition:
    """One run of a forecast's plan. It changes the campaign that it is given, which must be a copy."""

    def __init__(self, campaign: Campaign, plan: ForecastPlan, fuel: Fuel | None, every: int, expected: int) -> None:
        self._campaign, self._plan, self._fuel, self._every = campaign, plan, fuel, every
        self._began, self._time_limit = campaign.clock.now, 5 * expected + 2 * DAY
        self._party = [one.id for one in campaign.living]
        self._carried = fuel.carried(campaign) if fuel else 0
        self._steps = self._encounters = self._encounter_turns_taken = 0
        self._has_been_dark = False
        self.moments: list[Moment] = []
        """Samples at even intervals from the start. The last is of the end, however soon that came."""
        self.burnt = 0
        """The fuel used, except any that was lit at the very end and so gave no light."""
        self.finished = False

    @property
    def minutes(self) -> int:
        return self._campaign.clock.now - self._began

    @property
    def deaths(self) -> int:
        return sum(self._campaign.one(Character, who).dead for who in self._party)

    def play(self) -> "SimulatedExpedition":
        plan, start = self._plan, self._campaign.here.key
        try:
            if plan.turns:
                self._play_to_end(TakeTurns(turns=plan.turns))
            self._march(plan.hours * HOUR)
            if plan.goal:
                self._go_to(plan.goal)
                if plan.and_back:
                    self._go_to(start)
            self.finished = True
        except _GivenUp:
            pass
        self.moments.append(self._moment())
        return self

    def _march(self, minutes: int) -> None:
        """Travels for so many minutes without a map: time passes as it does between hexes."""
        campaign, today = self._campaign, speeds.minutes_left(self._campaign)
        while minutes:
            if stint := min(minutes, today) if self._plan.camps else minutes:
                draft, scale = Draft(campaign), activities.scale_for_hours(campaign, Scale.MOVING)
                activities.begin(draft, Activity(kind=ActivityKind.WAIT, name="march", scale=scale, minutes=stint))
                campaign.apply(draft.changes())
                self._play_to_end(activities.ResumeActivity())
            if minutes := minutes - stint:
                self._play_to_end(MakeCamp(anyway=True))
                today = speeds.minutes_a_day(campaign)

    def _go_to(self, goal: pathfinding.Key) -> None:
        campaign = self._campaign
        while campaign.here.key != goal:
            route = pathfinding.route_to(campaign, *goal)
            if route is None and not campaign.here.unmapped:
                raise _GivenUp
            side, level = route.legs[0][:2] if route else (None, None)
            leg = departure.leg(campaign, side, level)
            is_forced = speeds.is_forced(campaign, Price(points=leg.points, minutes=leg.minutes))
            if self._plan.camps and is_forced and speeds.share_left(campaign) < 1:
                self._play_to_end(MakeCamp(anyway=True))
            elif side is not None:
                self._play_to_end(departure.Move(direction=side, anyway=True))
            else:
                self._play_to_end(departure.ExploreHere() if level is None else departure.ChangeLevel(level=level))

    def _play_to_end(self, action: Action) -> None:
        """Does the action, and resumes after every interruption until its activity is over."""
        campaign = self._campaign
        self._step(action)
        while True:
            agenda = campaign.agenda
            if campaign.is_wiped_out or self.minutes > self._time_limit or self._steps > MAX_STEPS:
                raise _GivenUp
            if agenda.is_running and not agenda.pending and agenda.activity and agenda.activity.left:
                self._pass_time()
            elif agenda.is_running:
                self._step(Advance())
            elif self._encounter_turns_taken < self._encounters * self._plan.turns_an_encounter:
                self._encounter_turns_taken += 1
                self._step(TakeTurns())
            elif agenda.activity:
                self._step(activities.ResumeActivity())
            else:
                return

    def _pass_time(self) -> None:
        campaign = self._campaign
        in_camp = any(activity.scale is Scale.CAMP for activity in campaign.agenda.activities)
        if self._fuel:
            if not in_camp and light.is_dark(campaign):
                self._strike_a_light()
                self._has_been_dark |= light.is_dark(campaign)
            self.burnt = self._carried - self._fuel.carried(campaign)
        before, then = self._moment(), self.minutes
        by_the_clock = light_method(campaign) is LightMethod.CLOCK and not in_camp
        self._step(Advance())
        while (due := len(self.moments) * self._every) < self.minutes:
            # Time jumps to the next event, so light and food are interpolated for the samples in between.
            lit, fed, hours = before.hours_of_light, before.hours_of_food, (due - then) / HOUR
            if lit and by_the_clock:
                lit = max(0, lit - hours)
            if fed:
                fed = max(0, fed - hours)
            self.moments.append(before._replace(hours_of_light=lit, hours_of_food=fed))

    def _strike_a_light(self) -> None:
        campaign = self._campaign
        lights = sorted(campaign.all(Light), key=lambda one: one.source is not LightSource.LANTERN)
        for one in lights:
            if light.can_burn(campaign, one):
                return self._step(light.SetLit(light=one.id, lit=True))
            if light.needs_a_flask(campaign, one) and campaign.party.flasks:
                return self._step(light.RefillLantern(light=one.id))
        return self._step(light.LightTorch()) if campaign.party.torches else None

    def _step(self, action: Action) -> None:
        run = Transaction(self._campaign, _rest)
        run.step(action)
        self._steps += 1
        for step in run.steps:
            self._campaign.apply(step.changes)
            for _, after in step.changes:
                if type(after) is Entry and after.topic is Topic.ENCOUNTER and after.weight is Weight.ALERT:
                    self._encounters += 1

    def _moment(self) -> Moment:
        campaign = self._campaign
        lit, fed = light.minutes_of_light(campaign), hunger.minutes_of_food(campaign)
        if hunger_has_stages(campaign) and hunger.stretch_now(campaign).number:
            fed = 0
        return Moment(
            None if lit is None else lit / HOUR,
            self._has_been_dark,
            max(campaign.one(Character, who).exhaustion for who in self._party),
            self._encounters,
            None if fed is None else fed / HOUR,
        )
