"""How one series is told from another: by colour, and also by its dashes, its marks and its hatching."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

# isort: split
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

from referee_screen.drawing.base.fonts import sans
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import empty, framed, label, row, shortened
from referee_screen.ui.widgets.flow import Flow

MARK = 8


def wash(token: theme.ColourToken, strength: float) -> QColor:
    """A theme colour made translucent."""
    colour = theme.colour(token)
    colour.setAlphaF(strength)
    return colour


def pen(token: theme.ColourToken, width: float = 1) -> QPen:
    made = QPen(theme.colour(token), width)
    made.setCosmetic(True)
    return made


class SeriesStyle(NamedTuple):
    """The theme colour, dashes and mark of one series."""

    token: theme.ColourToken
    dashes: tuple[float, ...]
    mark: str

    @property
    def pen(self) -> QPen:
        made = pen(self.token, 2)
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
        if self.dashes:
            made.setDashPattern(self.dashes)
        return made

    @property
    def brush(self) -> QBrush:
        """The fill of a bar: solid, or nearly hollow for a dashed series."""
        return QBrush(wash(self.token, 0.12 if self.dashes else 0.9))


LOOKS = (
    SeriesStyle("accent", (), "o"),
    SeriesStyle("text", (4, 2), "s"),
    SeriesStyle("danger", (1, 1.5), "t1"),
    SeriesStyle("muted", (6, 2, 1, 2), "d"),
    SeriesStyle("accent", (2, 3), "x"),
    SeriesStyle("text", (), "t"),
)


class Sample(QWidget):
    """A swatch of a series' line or bar."""

    def __init__(self, look: SeriesStyle, *, bar: bool = False) -> None:
        super().__init__()
        self.look, self._bar = look, bar
        self.setFixedSize(14 if bar else 30, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._bar:
                painter.setPen(pen(self.look.token))
                painter.setBrush(self.look.brush)
                painter.drawRect(QRectF(1.5, 3.5, 11, 11))
                return
            painter.setPen(QPen(self.look.pen))
            painter.drawLine(QPointF(0, 9), QPointF(30, 9))
            mark = QTransform(MARK + 1, 0, 0, MARK + 1, 15, 9).map(Symbols[self.look.mark])
            painter.fillPath(mark, theme.colour(self.look.token))


class SeriesKey(QWidget):
    """A plot's legend."""

    def __init__(self) -> None:
        super().__init__()
        self._flow = Flow(across=14, down=0)
        self._shown: object = None
        self.setLayout(self._flow)

    def show_names(self, names: list[tuple[str, SeriesStyle]], *, bars: bool) -> None:
        if self._shown != (names, bars):
            self._shown = names, bars
            empty(self._flow)
            for name, look in names:
                entry = framed(row(Sample(look, bar=bars), label(shortened(name, 48), font=sans(13)), gap=5))
                self._flow.addWidget(entry)
                entry.show()
