"""The Forecast tab: the form for an expedition's plan, and the button that simulates it."""

from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from referee_screen.common.errors import Problem, Refusal
from referee_screen.content import ruleset_file
from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.model.activity import WhenWeary
from referee_screen.model.campaign import Campaign
from referee_screen.rules.travel.pathfinding import Key, route_home
from referee_screen.rules.travel.waiting import MAX_TURNS
from referee_screen.simulation.forecast import Forecast, Outlook, TrialResult
from referee_screen.simulation.plans import ForecastPlan, route_for
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.prep.base.lazy_stack import Building
from referee_screen.ui.prep.odds.forecast_results import OutlookView
from referee_screen.ui.prep.odds.job_runner import JobRunner
from referee_screen.ui.prep.odds.layout import beside, heading, small_print
from referee_screen.ui.widgets.basics import column
from referee_screen.ui.widgets.file_dialogs import ruleset_to_open
from referee_screen.ui.widgets.popover import choice_field, form_layout

MAX_HOURS = 240
FIRST_RUNS = 100
_CHOOSE = "choose"
PLANS = (
    ("So many turns", "turns"),
    ("Hours of travel", "hours"),
    ("To the selected hex", "route"),
    ("The way home", "home"),
)
ABOUT = (
    "Each run plays the plan by your rules, with the party as it stands. Nobody eats a meal or is hurt in a fight."
    " Lines are averages, and the shading holds nine runs in ten."
)


class ForecastTab(QWidget):
    def __init__(self, controller: CampaignController, view: OutlookView) -> None:
        super().__init__()
        self._controller = controller
        self.outlooks: list[Outlook] = []
        self._names: list[str] = []
        self.kind = choice_field(PLANS)
        self.turns, self.hours = NumberBox(1, MAX_TURNS, 24), NumberBox(1, MAX_HOURS, 8)
        self.route = small_print()
        self.and_back, self.camps = QCheckBox("And back again"), QCheckBox("Camp when the day’s march is done")
        self.weary = choice_field((("Rest a turn", WhenWeary.REST), ("Push on", WhenWeary.PUSH_ON)))
        self.encounters = NumberBox(0, 12, controller.campaign.rules.combat.turns)
        self.encounters.setSuffix(" turns each")
        shipped = ((title, name) for name, title in RULESETS.items())
        self.other = choice_field((("Nothing", ""), *shipped, ("A ruleset file…", _CHOOSE)))
        self.other.activated.connect(self._choose_file)
        self.runs = NumberBox(1, 20_000, 2_000)
        self.runner = JobRunner("Run the forecast", "runs", self._prepare)
        self.view = view
        self._form = form_layout(
            (
                *(("Plan", self.kind), ("Turns", self.turns), ("Hours", self.hours), ("When weary", self.weary)),
                *(("Encounters", self.encounters), ("Compare with", self.other), ("Runs", self.runs)),
            )
        )
        self._form.setVerticalSpacing(5)
        for at, widget in enumerate((self.route, self.and_back, self.camps), 3):
            self._form.insertRow(at, widget)
        title = heading("Will they get back?")
        self.setLayout(beside([title, self._form, self.runner, small_print(ABOUT)], column(self.view)))
        for box in (self.and_back, self.camps):
            box.setChecked(True)
        for choice in (self.kind, self.other):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for chart in (self.view.oil, *self.view.charts.values()):
            chart.reported.connect(self.runner.report)
        self.runner.watch(self.turns, self.hours, self.encounters, self.runs)
        self.runner.results_ready.connect(self._add_results)
        self.runner.redraw_wanted.connect(self._draw)
        self.runner.gave_up.connect(self.view.say_why_not)
        controller.changed.connect(self.runner.mark_stale)
        for signal in (
            self.kind.currentIndexChanged,
            self.encounters.valueChanged,
            controller.selected,
            controller.changed,
        ):
            signal.connect(self._describe)

    def showEvent(self, event: QShowEvent) -> None:
        self._describe()

    def _describe(self) -> None:
        if not self.isVisible():
            return  # finding a route is no work to do during play
        kind, campaign = self.kind.currentData(), self._controller.campaign
        shown = {
            self.turns: kind == "turns",
            self.hours: kind == "hours",
            self.route: kind in ("route", "home"),
            self.and_back: kind == "route",
            self.camps: kind != "turns",
        }
        for widget, is_shown in shown.items():
            self._form.setRowVisible(widget, is_shown)
        self.encounters.setSuffix(" turn each" if self.encounters.value() == 1 else " turns each")
        try:
            if goal := self._goal():
                self.route.setText(f"To {goal[1].label}: {route_for(campaign, goal).words(campaign)}.")
        except Problem as problem:
            self.route.setText(str(problem))

    def _choose_file(self) -> None:
        """Asks for a ruleset file to compare. It is read afresh at each run, so it can be edited in between."""
        if self.other.currentData() == _CHOOSE:
            at, chosen = 0, ruleset_to_open(self, "Compare with a ruleset")
            if chosen:
                at = self.other.count() - 1
                self.other.insertItem(at, chosen.name, str(chosen))
            self.other.setCurrentIndex(at)

    def _goal(self) -> Key | None:
        if self.kind.currentData() != "home":
            return self._controller.selection if self.kind.currentData() == "route" else None
        route = route_home(self._controller.campaign)
        if route is None or not route.legs:
            raise Refusal("The party is at the borehole already." if route else "The party knows no way home.")
        return route.legs[-1].to

    def _prepare(self, is_first_look: bool) -> tuple[Forecast, int]:
        kind, campaign, other = self.kind.currentData(), self._controller.campaign, self.other.currentData()
        plan = ForecastPlan(
            turns=self.turns.number() if kind == "turns" else 0,
            hours=self.hours.number() if kind == "hours" else 0,
            goal=self._goal(),
            and_back=self.and_back.isChecked() and kind == "route",
            when_weary=WhenWeary(self.weary.currentData()),
            camps=self.camps.isChecked(),
            turns_an_encounter=self.encounters.number(),
        )
        rulesets = [campaign.rules]
        if other in RULESETS:
            rulesets.append(shipped_ruleset(other))
        elif other:
            rules, tables, _ = ruleset_file.read(Path(other), campaign.rules)
            rules, tables = ruleset_file.fitted(rules, tables, campaign)
            campaign = Campaign((*campaign.records(), *tables))
            rulesets.append(rules)
        forecast, runs = Forecast(campaign, rulesets, plan), self.runs.number()
        self.outlooks, self._names = forecast.outlooks(), [rules.name for rules in rulesets]
        if other and self._names[0] == self._names[1]:
            self._names[0] = "Your rules"
        return forecast, (min(runs, FIRST_RUNS) if is_first_look else runs) * len(rulesets)

    def _add_results(self, outcomes: list[TrialResult]) -> None:
        for outcome in outcomes:
            self.outlooks[outcome.ruleset].add(outcome)

    def _draw(self) -> None:
        self.view.show_outlooks(self._names, self.outlooks)


def forecast_tab(controller: CampaignController) -> Building:
    view = OutlookView()
    yield from view.building()
    return ForecastTab(controller, view)
