"""The answers and plots of a forecast."""

from math import ceil, inf
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout

from referee_screen.common.formatting import HOUR, amount, counted, duration, listed
from referee_screen.dice.percent import percent
from referee_screen.simulation.forecast import Outlook
from referee_screen.ui.prep.odds.chart import Chart, ChartData, Series
from referee_screen.ui.prep.odds.layout import Answers, Verdict, small_print
from referee_screen.ui.prep.odds.series_styles import LOOKS
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import row, say, shortened
from referee_screen.ui.widgets.slices import Work

HOURS = "Hours from now"
SPREAD = 0.05, 0.95


class Measure(NamedTuple):
    """One quantity that a forecast plots against time."""

    part: str
    """The name of a field of Moment."""
    title: str
    up: str
    unit: str = ""


DARK = Measure("has_been_dark", "Caught in the dark", "Chance by then")
MEASURES = (
    Measure("hours_of_light", "Light left", "Hours of travel", " h"),
    DARK,
    Measure("exhaustion", "Exhaustion", "Of the weariest character"),
    Measure("encounters", "Encounters", "Met so far"),
    Measure("hours_of_food", "Hunger", "Hours until it bites", " h"),
)


class OutlookView(Answers):
    """A forecast's answer for each ruleset, above a grid of plots."""

    def __init__(self) -> None:
        super().__init__("hourglass", "How much light should they carry?", "Playing the plan, over and over…")
        self.verdicts = [Verdict(look) for look in LOOKS[:2]]
        self.oil = Chart("Enough light", "Carried", "Chance that it lasts", keyed=False)
        self.charts: dict[str, Chart] = {}
        self._outlooks: list[Outlook] = []
        self._names: list[str] = []
        self._stale: list[Measure] = []
        # A plot at a time, so that the window answers in between.
        self._next = QTimer(self, singleShot=True, interval=10)
        self._next.timeout.connect(self._draw_next)
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.GAP)
        self._placed: list[Chart] | None = None
        self.body.addLayout(row(*self.verdicts))
        self.body.addLayout(self._grid, 1)
        self._left_out = small_print()
        self.body.addWidget(self._left_out)

    def building(self) -> Work:
        """Makes the rest of the plots."""
        self._grid.addWidget(self.oil, 0, 0)
        for at, measure in enumerate(MEASURES, 1):
            yield
            self.charts[measure.part] = Chart(measure.title, HOURS, measure.up, keyed=False)
            self._grid.addWidget(self.charts[measure.part], *divmod(at, 3))
        yield

    @property
    def is_drawn(self) -> bool:
        return not self._stale

    def show_outlooks(self, names: list[str], outlooks: list[Outlook]) -> None:
        self._names, self._outlooks = names, outlooks
        if not all(one.runs for one in outlooks):
            self._stale = []
            self._next.stop()
            self.show_answers(False)
            return
        self.verdicts[1].setHidden(len(outlooks) < 2)
        for verdict, name, one in zip(self.verdicts, names, self._outlooks, strict=False):
            verdict.show_answer(f"{name}  ·  {one.plan.words}  ·  {counted(one.runs, 'run')}", one.answer, one.detail)
        self.oil.draw(self._oil())
        self._stale += [measure for measure in MEASURES if measure not in self._stale]
        self._next.start()

    def _draw_next(self) -> None:
        measure = self._stale.pop(0)
        self.charts[measure.part].draw(self._over_time(measure))
        if self._stale:
            self._next.start()
        else:
            self._place_charts()
            self.show_answers(True)

    def _place_charts(self) -> None:
        """Leaves out the charts of whatever these rules do not track, and of whatever never happens."""
        charts = [self.oil, *self.charts.values()]
        drawn = [chart for chart in charts if any(any(series.ys) for series in chart.figure.series)]
        flat = listed(f"“{chart.title.text()}”" for chart in charts if chart.figure.series and chart not in drawn)
        say(self._left_out, f"At zero in every run, and so not plotted: {flat}." if flat else "")
        if drawn != self._placed:
            self._placed = drawn
            for chart in charts:
                self._grid.removeWidget(chart)
                chart.setVisible(chart in drawn)
            for at, chart in enumerate(drawn):
                self._grid.addWidget(chart, *divmod(at, 3 if len(drawn) > 4 else 2))

    def _oil(self) -> ChartData:
        series, fuels = [], []
        most = int(max((amount for one in self._outlooks for amount in one.needed if amount != inf), default=0)) + 1
        amounts = range(0, most + 1, most // 200 + 1)
        for name, look, one in zip(self._names, LOOKS, self._outlooks, strict=False):
            if one.fuel:
                enough = [sum(runs for need, runs in one.needed.items() if need <= x) / one.runs for x in amounts]
                series.append(Series(name, look, amounts, enough))
                fuels.append(one.fuel)

        def words(x: float) -> str:
            pairs, at = zip(series, fuels, strict=True), amounts.index(int(x))
            return "\n".join(
                f"{shortened(one.name, 18)}, {fuel.words(x)}: {percent(one.ys[at])}" for one, fuel in pairs
            )

        across = f"{' or '.join(dict.fromkeys(fuels))} carried".strip().capitalize()
        return ChartData(across, "Chance that it lasts", series, words, percent=True, least_top=1)

    def _over_time(self, measure: Measure) -> ChartData:
        every = self._outlooks[0].every
        moments = ceil(max(one.minutes.covering(0.99) for one in self._outlooks) / every) + 1
        hours, series = [at * every / HOUR for at in range(moments)], []
        for name, look, one in zip(self._names, LOOKS, self._outlooks, strict=False):
            if (tallies := one.over_time.get(measure.part)) and (measure is not DARK or one.fuel):
                tallies = [tallies[min(at, len(tallies) - 1)] for at in range(moments)]
                low, high = ([tally.covering(share) for tally in tallies] for share in SPREAD)
                means = [tally.mean for tally in tallies]
                series.append(Series(name, look, hours, means, None if measure is DARK else (low, high)))

        def words(x: float) -> str:
            at = hours.index(x)
            lines = [f"After {duration(at * every)}"]
            for one in series:
                low, high = (amount(round(edge[at], 1)) for edge in one.spread) if one.spread else ("", "")
                value = percent(one.ys[at]) if measure is DARK else amount(round(one.ys[at], 1)) + measure.unit
                if low != high:
                    value += f" ({low} to {high})"
                lines.append(f"{shortened(one.name, 18)}: {value}")
            return "\n".join(lines)

        top = 0.1 if measure is DARK else 1
        return ChartData(HOURS, measure.up, series, words, percent=measure is DARK, least_top=top, whole_xs=False)
