"""The Dice tab: plots the odds of several dice side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import amount
from referee_screen.dice.notation import taken_for
from referee_screen.dice.odds import TooHard, exact
from referee_screen.dice.percent import percent
from referee_screen.simulation.curves import Curve, Reading, curve_of
from referee_screen.ui.prep.base.lazy_stack import Building
from referee_screen.ui.prep.odds.chart import Chart, ChartData, Series
from referee_screen.ui.prep.odds.job_runner import JobWorker
from referee_screen.ui.prep.odds.layout import beside, heading, small_print
from referee_screen.ui.prep.odds.series_styles import LOOKS, Sample, SeriesStyle
from referee_screen.ui.widgets.basics import Button, bold, column, discard, row, say, set_look, shortened

EFFORT_PER_KEYSTROKE = 15_000
"""The effort that may be spent between two keystrokes. Anything harder goes to another process."""
TYPING_PAUSE_MS = 200
TITLES = {
    Reading.EXACTLY: "The chance of each total",
    Reading.AT_LEAST: "The chance of each total or more",
    Reading.AT_MOST: "The chance of each total or less",
}
NOTATION = "3d6+1, d6+d8, d%, d66, 3d6x10, 4d6kh3 (keep the highest), 2d20kl1, 4d6dl1 (drop the lowest), d6! and 2-in-6"


class DiceLine(QWidget):
    """The field for one roll that is being compared, with its average and range beneath."""

    def __init__(self, look: SeriesStyle, text: str, remove: Callable[["DiceLine"], None]) -> None:
        super().__init__()
        self.look = look
        self.field = QLineEdit(text, placeholderText="Dice, such as 2d6+1")
        self.field.setAccessibleName("Dice to compare")
        self.field.setFont(bold(15))
        self.note = small_print()
        self.note.setContentsMargins(38, 0, 0, 0)
        self.remover = Button(pressed=partial(remove, self), glyph="x", look="flat", tip="Take these dice off the plot")
        self.setLayout(column(row(Sample(look), self.field, self.remover, gap=6), self.note, gap=2))

    @property
    def notation(self) -> str:
        return " ".join(self.field.text().split())

    def describe(self, curve: Curve | str | None) -> None:
        set_look(self.note, "tone", "danger" if isinstance(curve, str) else "muted")
        if not isinstance(curve, Curve):
            say(self.note, curve or ("Counting…" if self.notation else ""))
        elif meant := taken_for(self.notation):
            say(self.note, f"Taken for {meant}. Average {amount(curve.mean)}.")
        elif curve.estimate:
            say(self.note, f"Average about {amount(float(f'{curve.mean:.3g}'))}. {curve.caveat}")
        elif curve.caveat:
            say(self.note, f"Average {amount(curve.mean)}. {curve.caveat}")
        else:
            say(self.note, f"Average {amount(curve.mean)}, from {curve.totals[0]:,} to {curve.totals[-1]:,}.")


class DiceTab(QWidget):
    """Plots the odds of the dice as they are typed. Hard ones are worked out in another process."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.lines: list[DiceLine] = []
        self._curves: dict[str, Curve | str] = {}
        self._reading = Reading.EXACTLY
        self.chart = chart
        self.worker = JobWorker(self)
        self.worker.results_ready.connect(self._add_results)
        self.worker.ended.connect(self._ended)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._count_in_background)
        self._list = column()
        self.adder = Button("Compare with…", lambda: self.add("").field.setFocus(), glyph="plus")
        self.status = small_print()
        self.chart.reported.connect(self._report)
        readings, group = row(gap=4), QButtonGroup(self)
        for reading in Reading:
            button = Button(reading, partial(self._read_as, reading))
            button.setCheckable(True)
            button.setChecked(reading is self._reading)
            group.addButton(button)
            readings.addWidget(button)
        hint = small_print(f"You can write {NOTATION}. Point at the plot to read it.")
        title = heading("What are the chances?")
        self.setLayout(beside([title, readings, self._list, self.adder, hint, self.status], column(self.chart)))
        for text in ("3d6", "4d6kh3"):
            self.add(text)

    def add(self, text: str) -> DiceLine:
        look = next(look for look in LOOKS if look not in [line.look for line in self.lines])
        line = DiceLine(look, text, self._remove)
        line.field.textChanged.connect(self._count)
        self.lines.append(line)
        self._list.addWidget(line)
        self._count()
        return line

    def _remove(self, line: DiceLine) -> None:
        self.lines.remove(line)
        discard(line)
        self._count()

    def _read_as(self, reading: Reading) -> None:
        self._reading = reading
        self._draw()

    def _report(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_look(self.status, "tone", tone)

    @property
    def _uncounted(self) -> list[str]:
        return sorted({line.notation for line in self.lines if line.notation} - self._curves.keys())

    def _count(self) -> None:
        self.worker.stop()
        wanted = {line.notation for line in self.lines}
        self._curves = {notation: curve for notation, curve in self._curves.items() if notation in wanted}
        for notation in self._uncounted:
            try:
                self._curves[notation] = Curve.of(exact(notation, EFFORT_PER_KEYSTROKE))
            except TooHard:
                self._pause.start()
            except Problem as problem:
                self._curves[notation] = str(problem)
        self._draw()

    def _count_in_background(self) -> None:
        if notations := self._uncounted:
            self.worker.start(partial(curve_of, notations), len(notations))

    def _add_results(self, curves: list[tuple[str, Curve | str]]) -> None:
        self._curves.update(curves)
        self._draw()

    def _ended(self, failure: str) -> None:
        if failure:
            self._add_results([(notation, failure) for notation in self._uncounted])

    def _draw(self) -> None:
        reading, series, shown = self._reading, [], []
        for line in self.lines:
            line.describe(curve := self._curves.get(line.notation))
            if isinstance(curve, Curve):
                name, totals = shortened(line.notation, 24), curve.worth_plotting()
                shown.append((name, curve))
                if curve.estimate:
                    name += " (estimate)"
                elif curve.caveat:
                    name += " (tail cut)"
                series.append(Series(name, line.look, totals, [curve.chance(reading, total) for total in totals]))

        def words(total: float) -> str:
            lines = [f"{reading} {total:,}"]
            for name, one in shown:
                chance = percent(one.chance(reading, int(total)))
                lines.append(f"{name}: about {chance}" if one.estimate else f"{name}: {chance}")
            return "\n".join(lines)

        self.adder.setEnabled(len(self.lines) < len(LOOKS))
        self.chart.title.setText(TITLES[reading])
        self.chart.draw(ChartData("Total", "Chance", series, words, percent=True))


def dice_tab() -> Building:
    chart = Chart("The odds of dice", "Total", "Chance")
    yield
    return DiceTab(chart)
