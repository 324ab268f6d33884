"""The expedition forecast: one plan played many times, under one ruleset or several."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from referee_screen.common.formatting import HOUR, duration
from referee_screen.dice.percent import percent
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.party import Light
from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.simulation.expedition import Moment, SimulatedExpedition
from referee_screen.simulation.plans import ForecastPlan, Fuel, fuel_of, starting_records
from referee_screen.simulation.tally import Tally

CONFIDENCE = 0.95
MOMENTS = 24
PLENTY = 1_000_000


class TrialResult(NamedTuple):
    """The result of one run of a forecast."""

    ruleset: int
    moments: list[Moment]
    minutes: int
    needed: float
    """The fuel that keeps the main light burning to the end. No amount is enough if the end is never reached."""
    deaths: int


class Forecast:
    """A trial for a Job, which plays the plan once.

    The rulesets take turns. Its seeds are its own, so it reveals nothing of the campaign's coming rolls.
    """

    def __init__(self, campaign: Campaign, rulesets: Sequence[Ruleset], plan: ForecastPlan) -> None:
        self.plan = plan
        self._starts = [starting_records(campaign, rules, plan) for rules in rulesets]
        starts = [Campaign(records) for records in self._starts]
        self._expected, turn = max(map(plan.minutes, starts)), campaign.rules.time.turn_minutes
        step = turn if self._expected < MOMENTS * HOUR // 2 else HOUR
        self.every = step * max(1, round(self._expected / MOMENTS / step))
        self._fuels = [fuel_of(start) for start in starts]

    def outlooks(self) -> list["Outlook"]:
        """An empty Outlook for each ruleset, to add the results to."""
        starts = zip(map(Campaign, self._starts), self._fuels, strict=True)
        return [
            Outlook(one.rules, self.plan, self.every, fuel, fuel.carried(one) if fuel else 0, one.party.torches)
            for one, fuel in starts
        ]

    def __call__(self, number: int) -> TrialResult:
        run, ruleset = divmod(number, len(self._starts))
        fuel = self._fuels[ruleset]
        played, campaign = self._play(ruleset, run)
        ran_short = fuel and fuel.carried(campaign) < max((one.rate for one in campaign.all(Light)), default=1)
        # If the fuel ran out, replay the same dice with plenty, to find how much would have been enough.
        supplied = self._play(ruleset, run, plenty=True)[0] if ran_short else played
        return TrialResult(
            ruleset, played.moments, played.minutes, supplied.burnt if supplied.finished else inf, played.deaths
        )

    def _play(self, ruleset: int, run: int, *, plenty: bool = False) -> tuple[SimulatedExpedition, Campaign]:
        campaign, fuel = Campaign(self._starts[ruleset]), self._fuels[ruleset]
        fresh: list[Record] = [campaign.setup.replace(seed=-1 - run)]
        if fuel and plenty:
            fresh.append(campaign.party.replace(**{fuel.value: PLENTY}))
        campaign.apply(Change(None, record) for record in fresh)
        return SimulatedExpedition(campaign, self.plan, fuel, self.every, self._expected).play(), campaign


@dataclass
class Outlook:
    """The combined results of the runs under one ruleset. A run that ends early keeps its last values."""

    rules: Ruleset
    plan: ForecastPlan
    every: int
    fuel: Fuel | None
    carried: int
    torches: int
    minutes: Tally = field(default_factory=Tally)
    needed: Tally = field(default_factory=Tally)
    deadly: int = 0
    over_time: dict[str, list[Tally]] = field(default_factory=dict)
    """For each field of Moment that these rules track, a tally for each sample. The last is of the runs' ends."""

    def add(self, outcome: TrialResult) -> None:
        self.minutes[outcome.minutes] += 1
        self.needed[outcome.needed] += 1
        if outcome.deaths:
            self.deadly += 1
        for name, values in zip(Moment._fields, zip(*outcome.moments, strict=True), strict=True):
            if None not in values:
                tallies = self.over_time.setdefault(name, [Tally()])
                tallies += [tallies[-1].copy() for _ in range(len(values) - len(tallies))]
                for at, tally in enumerate(tallies):
                    tally[values[min(at, len(values) - 1)]] += 1

    @property
    def runs(self) -> int:
        return self.minutes.total()

    def at_the_end(self, name: str) -> Tally:
        return self.over_time[name][-1]

    @property
    def answer(self) -> str:
        plan = self.plan
        aim = "finishing" if plan.goal is None else "getting back" if plan.and_back else "getting there"
        enough = self.needed.covering(CONFIDENCE)
        if enough == inf:
            return f"No amount of light gives a {CONFIDENCE:.0%} chance of {aim}"
        if self.fuel is None:
            return "Light is no worry under these rules"
        return f"{self.fuel.words(enough)} for a {CONFIDENCE:.0%} chance of {aim} with a light"

    @property
    def detail(self) -> str:
        said = []
        if self.fuel:
            dark = self.at_the_end("has_been_dark")[True]
            carried = self.fuel.words(self.carried)
            if self.torches and self.fuel is not Fuel.TORCHES:
                carried += f" and {Fuel.TORCHES.words(self.torches)}"
            often = f"in the dark in {percent(dark / self.runs)} of runs" if dark else "never in the dark"
            said.append(f"With {carried}, the party was {often}.")
        usual, long = (duration(int(self.minutes.covering(share))) for share in (0.5, CONFIDENCE))
        takes = usual if usual == long else f"{usual}, and seldom over {long}"
        said.append(f"It usually takes {takes}.")
        if self.deadly:
            said.append(f"Somebody dies in {percent(self.deadly / self.runs)}.")
        if never := self.needed[inf]:
            said.append(f"In {percent(never / self.runs)} the party is dead or lost before the end.")
        return " ".join(said)
