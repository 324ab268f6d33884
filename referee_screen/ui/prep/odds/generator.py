"""The Generator tab: rolls many levels under two settings, and compares them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from referee_screen.common.formatting import capitalised, counted
from referee_screen.dice.percent import percent
from referee_screen.hexes.terms import Going, Terrain, terrain_words
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.world import LARGEST_RADIUS
from referee_screen.simulation.levels import Findings, GeneratorSetting, GeneratorTrial, Survey
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.prep.base.lazy_stack import Building
from referee_screen.ui.prep.odds.chart import Chart, ChartData, Series
from referee_screen.ui.prep.odds.job_runner import JobRunner
from referee_screen.ui.prep.odds.layout import Answers, Verdict, beside, heading, small_print
from referee_screen.ui.prep.odds.series_styles import LOOKS, Sample
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, column, label, row

SIDES = ("A", "B")
TERRAINS = [terrain for terrain in Terrain if terrain is not Terrain.BOREHOLE]
REACH_STEP = 10
MAX_BARS = 30
FIRST_LEVELS = 30
AXES = (
    ("Reachable from the borehole", "Share of the level’s hexes, %", "Levels"),
    ("Dead ends", "Reachable hexes with one way in or out", "Levels"),
    ("Terrain mix", "Terrain", "Hexes"),
)


class GeneratorTab(QWidget):
    def __init__(self, controller: CampaignController, charts: list[Chart]) -> None:
        super().__init__()
        self._controller = controller
        self._names: list[str] = []
        self.findings: list[Findings] = []
        self.exits = [QLineEdit() for _ in SIDES]
        self.radius = [NumberBox(1, LARGEST_RADIUS, 1) for _ in SIDES]
        self.doors = [NumberBox(0, 10_000, 1, prefix="1 in ") for _ in SIDES]
        for doors in self.doors:
            doors.setSpecialValueText("None")
        self.count = NumberBox(1, 10_000, 300)
        self.count.setAccessibleName("Levels of each")
        self.runner = JobRunner("Roll the levels", "levels", self._prepare)
        self.runner.watch(*self.radius, *self.doors, self.count)
        self.runner.results_ready.connect(self._add_results)
        self.runner.redraw_wanted.connect(self._draw)
        self.verdicts = [Verdict(look, bar=True) for look in LOOKS[: len(SIDES)]]
        self.charts = charts
        self.view = Answers("map", "How much of a level can be reached?", "Rolling levels under both settings…")
        self.view.body.addLayout(row(*self.verdicts))
        self.view.body.addLayout(row(*self.charts[:2]), 1)
        self.view.body.addWidget(self.charts[2], 1)
        self.runner.gave_up.connect(self.view.say_why_not)
        for chart in self.charts:
            chart.reported.connect(self.runner.report)
        about = small_print(
            "Compares two ways of rolling a level. A begins as your rules. A hex is reachable if open sides join it to"
            " the borehole. Blockages count as open, but secret doors and stairs do not."
        )
        title = heading("What will the dice build?")
        self.setLayout(beside([title, self._form(), self.runner, about], column(self.view)))
        self._followed: GeneratorSetting | None = None
        self._follow_rules()
        self.exits[1].setText("d4" if self.exits[0].text() in ("d3", "1d3") else "d3")
        controller.changed.connect(self._changed)

    def _form(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(theme.GAP)
        for at, (side, look) in enumerate(zip(SIDES, LOOKS, strict=False), 1):
            grid.addLayout(row(Sample(look, bar=True), label(side), STRETCH), 0, at)
            grid.setColumnStretch(at, 1)
        rows: dict[str, Sequence[QWidget]] = {"Exits": self.exits, "Radius": self.radius, "Secret doors": self.doors}
        for down, (name, fields) in enumerate(rows.items(), 1):
            grid.addWidget(label(name, tone="muted"), down, 0)
            for at, side in enumerate(SIDES):
                fields[at].setAccessibleName(f"{name}, setting {side}")
                fields[at].setMinimumWidth(60)
                grid.addWidget(fields[at], down, at + 1)
        grid.addWidget(label("Levels of each", tone="muted"), len(rows) + 1, 0)
        grid.addWidget(self.count, len(rows) + 1, 1, 1, 2)
        return grid

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Ruleset):
            self.runner.mark_stale()
            self._follow_rules()

    def _follow_rules(self) -> None:
        city = self._controller.campaign.rules.city
        ours = GeneratorSetting(city.exit_dice, city.radius, city.secret_door_one_in)
        if ours != self._followed:
            self._followed = ours
            self.exits[0].setText(ours.exit_dice)
            for radius, doors in zip(self.radius, self.doors, strict=True):
                radius.setValue(ours.radius)
                doors.setValue(ours.secret_door_one_in)

    def _prepare(self, is_first_look: bool) -> tuple[GeneratorTrial, int]:
        settings = [
            GeneratorSetting(exits.text().strip(), radius.number(), doors.number())
            for exits, radius, doors in zip(self.exits, self.radius, self.doors, strict=True)
        ]
        levels, (a, b) = GeneratorTrial(self._controller.campaign, settings), settings
        count, self._names = self.count.number(), []
        for one, doors in zip(settings, self.doors, strict=True):
            name = f"{one.exit_dice} exits"
            if a.radius != b.radius:
                name += f", radius {one.radius}"
            if a.secret_door_one_in != b.secret_door_one_in:
                name += f", secret doors: {doors.text().lower()}"
            self._names.append(name)
        self.findings = [Findings() for _ in settings]
        return levels, (min(count, FIRST_LEVELS) if is_first_look else count) * len(settings)

    def _add_results(self, surveys: list[Survey]) -> None:
        for survey in surveys:
            self.findings[survey.setting].add(survey)

    def _draw(self) -> None:
        if not all(found.levels for found in self.findings):
            self.view.show_answers(False)
            return
        for name, found, verdict in zip(self._names, self.findings, self.verdicts, strict=True):
            verdict.show_answer(
                f"{name}  ·  {counted(found.levels, 'level')}",
                f"{found.reachable.mean:.0%} of a level is reachable",
                f"On average {found.dead_ends.mean:.1f} dead ends, and {found.open_sides.mean:.2f} open sides to a"
                f" reachable hex. The worst level in ten has {found.reachable.covering(0.1):.0%} or less.",
            )
        half = REACH_STEP // 2
        reach = [
            _binned(one.reachable, lambda share: min(round(share * 100, 6), 99) // REACH_STEP * REACH_STEP + half)
            for one in self.findings
        ]
        self._bars(0, reach, range(half, 100, REACH_STEP), lambda x: f"{x - half}% to {x + half}% reachable")
        most = int(max(max(found.dead_ends) for found in self.findings))
        step = most // MAX_BARS + 1
        ends = [_binned(found.dead_ends, lambda ends: ends // step * step) for found in self.findings]

        def dead_ends_title(x: float) -> str:
            return f"Dead ends: {x} to {x + step - 1}" if step > 1 else f"Dead ends: {x}"

        self._bars(1, ends, range(0, most + 1, step), dead_ends_title)
        names = [capitalised(terrain_words(terrain, Going.NORMAL)) for terrain in TERRAINS]
        mix = [Counter({at: found.terrain[one] for at, one in enumerate(TERRAINS)}) for found in self.findings]
        self._bars(2, mix, range(len(names)), lambda x: names[int(x)], names)
        self.view.show_answers(True)

    def _bars(
        self,
        chart: int,
        counts: list[Counter[int]],
        xs: range,
        title: Callable[[float], str],
        names: list[str] | None = None,
    ) -> None:
        _, across, up = AXES[chart]
        series = [
            Series(name, look, xs, [some[x] / some.total() for x in xs])
            for name, look, some in zip(self._names, LOOKS, counts, strict=False)
        ]

        def words(x: float) -> str:
            each = (f"{one.name}: {percent(one.ys[xs.index(int(x))])} of {up.lower()}" for one in series)
            return "\n".join((title(x), *each))

        self.charts[chart].draw(ChartData(across, up, series, words, percent=True, bars=True, names_across=names or ()))


def _binned(tally: Mapping[float, int], bin_of: Callable[[float], float]) -> Counter[int]:
    bins: Counter[int] = Counter()
    for value, times in tally.items():
        bins[int(bin_of(value))] += times
    return bins


def generator_tab(controller: CampaignController) -> Building:
    charts = []
    for axes in AXES:
        charts.append(Chart(*axes, keyed=False))
        yield
    return GeneratorTab(controller, charts)
