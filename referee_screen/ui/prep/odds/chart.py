"""A plot of lines or bars."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, log10

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

# isort: split
import pyqtgraph as pg

from referee_screen.ui.prep.odds.plot import PlotFrame
from referee_screen.ui.prep.odds.series_styles import MARK, SeriesKey, SeriesStyle, pen, wash
from referee_screen.ui.widgets import theme


@dataclass(frozen=True)
class Series:
    """One line, or one set of bars."""

    name: str
    look: SeriesStyle
    xs: Sequence[float]
    ys: Sequence[float]
    spread: tuple[Sequence[float], Sequence[float]] | None = None
    """The lower and upper edges of a shaded band."""


@dataclass(frozen=True)
class ChartData:
    """All that a chart draws. `across` and `up` name its x and y axes."""

    across: str
    up: str
    series: Sequence[Series] = ()
    words: Callable[[float], str] = str
    """The read-out at one of the xs."""
    percent: bool = False
    bars: bool = False
    names_across: Sequence[str] = ()
    """Labels for the x axis, in place of the numbers 0, 1, 2…"""
    least_top: float = 0
    whole_xs: bool = True


def round_numbers(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    """Evenly spaced ticks, no more than about `most` of them."""
    rough = max((high - low) / max(most, 1), least_step)
    step = next(size for power in count(floor(log10(rough))) for by in (1, 2, 5) if (size := by * 10**power) >= rough)
    return [tick * step for tick in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


class Chart(PlotFrame):
    def __init__(self, title: str, across: str, up: str, *, keyed: bool = True) -> None:
        self._key = SeriesKey()
        super().__init__(title, self._key)
        self._key.setVisible(keyed)
        self._xs: list[float] = []
        self._pointed: float | None = None
        self._cursor_line = pg.InfiniteLine()
        self._top = self._height = 1.0
        self.draw(ChartData(across, up))

    def draw(self, figure: ChartData) -> None:
        self.figure = figure
        self._xs = sorted({x for series in figure.series for x in series.xs})
        self._key.show_names([(series.name, series.look) for series in figure.series], bars=figure.bars)
        self.saver.setEnabled(bool(self._xs))
        self.name_axes(figure.across, figure.up)
        self.redraw()

    def redraw(self) -> None:
        self.box.clear()
        self._cursor_line.setPen(pen("muted"))
        self._cursor_line.hide()
        self.box.addItem(self._cursor_line)
        if self._xs:
            self._draw_axes()
            for number, series in reversed(list(enumerate(self.figure.series))):
                (self._draw_bars if self.figure.bars else self._draw_line)(number, series)
        else:
            self.across.setTicks([[]])
            self.up.setTicks([[]])
        if self._pointed is not None and self._xs:
            self.point_at(self._pointed, self._height)
        else:
            self.point_away()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    @property
    def _gap(self) -> float:
        xs = self._xs
        return (xs[-1] - xs[0]) / (len(xs) - 1) if len(xs) > 1 else 1

    def _draw_axes(self) -> None:
        figure, xs = self.figure, self._xs
        edge = self._gap * 0.6 if figure.bars or len(xs) == 1 else (xs[-1] - xs[0]) * 0.02
        left, right = xs[0] - edge, xs[-1] + edge
        tallest = max(max([*one.ys, *(one.spread[1] if one.spread else ())]) for one in figure.series)
        self._top = max(tallest, figure.least_top) or 1
        self.box.setRange(xRange=(left, right), yRange=(-self._top * 0.02, self._top * 1.05), padding=0)
        widest = max(len(_number(x)) for x in (xs[0], xs[-1]))
        least_step = 1 if figure.whole_xs else 0
        along = round_numbers(left, right, (self.width() - 80) // (16 + 8 * widest), least_step)
        heights = round_numbers(0, self._top * 1.05, max(3, (self.height() - 70) // 40))
        up = [(y, f"{_number(100 * y)}%" if figure.percent else _number(y)) for y in heights]
        numbers = [(x, _number(x)) for x in along]
        self.across.setTicks([list(enumerate(figure.names_across)) if figure.names_across else numbers])
        self.up.setTicks([up])
        self.up.setWidth(26 + max(self.readout.fontMetrics().horizontalAdvance(text) for _, text in up))
        ends = [end for _ in up for end in (left, right)]
        rules = pg.PlotCurveItem(ends, [y for y, _ in up for _ in (left, right)], connect="pairs", pen=pen("line"))
        rules.setZValue(-50)
        self.box.addItem(rules)

    def _draw_line(self, number: int, series: Series) -> None:
        xs, ys, look = list(series.xs), list(series.ys), series.look
        if series.spread:
            low, high = (pg.PlotCurveItem(xs, list(edge)) for edge in series.spread)
            self.box.addItem(pg.FillBetweenItem(low, high, wash(look.token, 0.14)))
        line = pg.PlotCurveItem(xs, ys, pen=look.pen, antialias=True)
        line.setSegmentedLineMode("off")  # or the dashes would start again at every point
        self.box.addItem(line)
        share = (xs[-1] - xs[0]) / (self._xs[-1] - self._xs[0] or 1)
        room = max(3, int(share * self.width() / 18))
        every = 1 if len(xs) <= room else ceil(3 * len(xs) / room)
        marked = slice(number * every // len(self.figure.series), None, every)
        brush = theme.colour(look.token)
        self.box.addItem(
            pg.ScatterPlotItem(
                xs[marked],
                ys[marked],
                symbol=look.mark,
                size=MARK,
                pen=None,
                brush=brush,
                useCache=False,
                antialias=True,
            )
        )

    def _draw_bars(self, number: int, series: Series) -> None:
        many = len(self.figure.series)
        width = self._gap * 0.8 / many
        xs = [x + (number - (many - 1) / 2) * width for x in series.xs]
        look = series.look
        self.box.addItem(
            pg.BarGraphItem(x=xs, height=list(series.ys), width=width * 0.86, pen=pen(look.token), brush=look.brush)
        )

    def point_at(self, x: float, y: float) -> None:
        if self._xs:
            self._pointed = x = min(self._xs, key=lambda near: abs(near - x))
            self._cursor_line.setPos(x)
            self._cursor_line.show()
            self._height = y
            self.read_out(self.figure.words(x), x, y)

    def point_away(self) -> None:
        self._pointed = None
        self._cursor_line.hide()
        super().point_away()

    def press(self, key: int) -> bool:
        if key not in (Qt.Key.Key_Left, Qt.Key.Key_Right) or not self._xs:
            return False
        at = (
            0
            if self._pointed is None
            else bisect_left(self._xs, self._pointed) + (1 if key == Qt.Key.Key_Right else -1)
        )
        self.point_at(self._xs[at % len(self._xs)], self._top)
        return True
