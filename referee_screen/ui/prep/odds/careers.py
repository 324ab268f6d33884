"""The Careers tab: the career matrix as a heat map, with the referee's careers written in its cells."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

# isort: split
import pyqtgraph as pg

from referee_screen.dice.careers import COMMON, HIGHEST, LOWEST, Cell, cell_chances
from referee_screen.dice.percent import percent
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import Careers
from referee_screen.rules.party.careers import SetCareer
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.prep.base.lazy_stack import Building
from referee_screen.ui.prep.odds.layout import beside, heading, small_print
from referee_screen.ui.prep.odds.plot import PlotFrame
from referee_screen.ui.prep.odds.series_styles import pen, wash
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    ElidedLabel,
    bold,
    column,
    empty,
    framed,
    label,
    row,
    say,
    set_look,
    shortened,
    small_heading,
)
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.slices import Work, at_once

_LEAVING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


def highest_words(score: int) -> str:
    return f"{score} or less" if score == HIGHEST[0] else str(score)


def lowest_words(score: int) -> str:
    return f"{score} or more" if score == LOWEST[-1] else str(score)


class _CareerCells(pg.GraphicsObject):  # type: ignore[misc]
    """The cells of the heat map. They are painted in pixels, so that their text is not stretched."""

    def __init__(self) -> None:
        super().__init__()
        self.chances = cell_chances()
        self.names: dict[Cell, str] = {}
        self.marked: Cell | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(HIGHEST[0] - 0.5, LOWEST[0] - 0.5, len(HIGHEST), len(LOWEST))

    def _is_common(self, cell: Cell) -> bool:
        return self.chances.get(cell, 0) > COMMON

    def _heat(self, cell: Cell, likeliest: Fraction) -> QColor:
        if self._is_common(cell):
            return wash("accent", 0.16 + 0.3 * float((self.chances[cell] - COMMON) / (likeliest - COMMON)))
        return wash("muted", 0.04 + 0.14 * float(self.chances[cell] / COMMON))

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels, likeliest = painter.worldTransform(), max(self.chances.values())
        boxes = {(x, y): to_pixels.mapRect(QRectF(x - 0.5, y - 0.5, 1, 1)).toRect() for x, y in self.chances}
        painter.setWorldMatrixEnabled(False)
        for cell, box in boxes.items():
            painter.fillRect(box.adjusted(1, 1, -1, -1), self._heat(cell, likeliest))
            self._write(painter, cell, box.adjusted(3, 1, -3, -1))
        edge = pen("accent", 2)
        edge.setCosmetic(False)
        painter.setPen(edge)
        for x, y in filter(self._is_common, boxes):
            for dx, dy in _STEPS.values():
                if not self._is_common((x + dx, y + dy)):
                    ends = (x + (dx - dy) / 2, y + (dy - dx) / 2), (x + (dx + dy) / 2, y + (dy + dx) / 2)
                    painter.drawLine(*(to_pixels.map(QPointF(*end)).toPoint() for end in ends))
        if self.marked:
            painter.setPen(pen("text", 2))
            painter.drawRect(boxes[self.marked].adjusted(2, 2, -2, -2))
        painter.setWorldMatrixEnabled(True)

    def _write(self, painter: QPainter, cell: Cell, box: QRect) -> None:
        name, chance = self.names.get(cell, ""), percent(self.chances[cell])
        painter.setPen(theme.colour("text" if self._is_common(cell) else "muted"))
        painter.setFont(sans(11 if name else 13))
        place = Qt.AlignmentFlag.AlignBottom if name else Qt.AlignmentFlag.AlignVCenter
        painter.drawText(box, place | Qt.AlignmentFlag.AlignHCenter, chance)
        if name:
            painter.setPen(theme.colour("text"))
            self._write_name(painter, name, box.adjusted(0, 0, 0, -13))

    def _write_name(self, painter: QPainter, name: str, box: QRect) -> None:
        """Writes a career's name as large as will fit, on one line or two."""
        words = name.split()
        halves = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
        choices = [[" ".join(words)], *sorted(halves, key=lambda lines: max(map(len, lines)))[:1]]
        for pixels, lines in ((pixels, lines) for pixels in (14, 13, 12, 11) for lines in choices):
            painter.setFont(bold(pixels))
            widest = max(map(painter.fontMetrics().horizontalAdvance, lines))
            if widest <= box.width() and len(lines) * (pixels + 1) <= box.height():
                break
        for number, line in enumerate(lines):
            down = round((number - (len(lines) - 1) / 2) * (pixels + 1))
            shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, box.width() + 2)
            painter.drawText(box.adjusted(-2, down, 2, down), Qt.AlignmentFlag.AlignCenter, shown)


class CareerMap(PlotFrame):
    """The heat map of careers, in which a cell can be clicked and edited."""

    def __init__(self, controller: CampaignController) -> None:
        key = label("Inside the line, a cell comes up more than once in 100 characters.", tone="muted", font=sans(13))
        super().__init__("Careers by highest and lowest of three 3d6 scores", key)
        self._controller = controller
        self.cells = _CareerCells()
        self._editing: Cell = 13, 8
        self.editor = InlineEdit("Career", self._typed, font=bold(13), snug=False)
        self.editor.setParent(self)
        self.editor.setMaxLength(120)
        self.editor.hide()
        self.editor.installEventFilter(self)
        self.box.addItem(self.cells)
        self.box.setRange(self.cells.boundingRect().adjusted(-0.03, -0.04, 0.03, 0.04), padding=0)
        self.across.setTicks([[(score, highest_words(score)) for score in HIGHEST]])
        self.up.setTicks([[(score, f"{score}+" if score == LOWEST[-1] else str(score)) for score in LOWEST]])
        self.up.setWidth(44)
        self.name_axes("Highest score", "Lowest score")

    def redraw(self) -> None:
        self.cells.update()

    def _cell_at(self, x: float, y: float) -> Cell | None:
        return cell if (cell := (round(x), round(y))) in self.cells.chances else None

    def point_at(self, x: float, y: float) -> None:
        cell = self._cell_at(x, y)
        if cell is None or self.editor.isVisible():
            self.point_away()
        elif cell != self.cells.marked:
            self.cells.marked, chance = cell, self.cells.chances[cell]
            self.redraw()
            lines = (
                shortened(self.cells.names.get(cell, "No career yet"), 60),
                f"Highest {highest_words(cell[0])}, lowest {lowest_words(cell[1])}",
                f"{percent(chance)}, or 1 in {round(1 / chance):,}",
                f"Exactly {chance.numerator:,} in {chance.denominator:,}",
            )
            self.read_out("\n".join(lines), cell[0] + 0.4, cell[1] + 0.5)

    def point_away(self) -> None:
        super().point_away()
        self.cells.marked = None
        self.redraw()

    def click_at(self, x: float, y: float) -> None:
        self.editor.commit()
        if cell := self._cell_at(x, y):
            self.point_away()
            self._editing = x, y = cell
            corners = (self.view.mapTo(self, self.pixel(x + by, y - by)) for by in (-0.5, 0.5))
            self.editor.setGeometry(QRect(*corners))
            self.editor.show_value(self.cells.names.get(cell, ""))
            self.editor.show()
            self.editor.raise_()
            self.editor.setFocus()

    def press(self, key: int) -> bool:
        x, y = self.cells.marked or self._editing
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.click_at(x, y)
            return True
        for arrow, (dx, dy) in _STEPS.items():
            if key == arrow:
                self.point_at(*(self._cell_at(x + dx, y + dy) or (x, y)))
                return True
        return False

    def _typed(self, text: str) -> None:
        highest, lowest = self._editing
        self._controller.do(SetCareer(highest=highest, lowest=lowest, name=text.strip()))
        self.reported.emit(self._controller.notice.text if self._controller.notice else "", "danger")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, InlineEdit):
            return super().eventFilter(watched, event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LEAVING:
            watched.event(event)
            self.view.setFocus()  # so that the arrow keys go on from here
            return True
        if isinstance(event, QFocusEvent) and event.lostFocus():
            watched.commit()
            QTimer.singleShot(0, self, lambda: watched.setVisible(watched.hasFocus()))
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.editor.clearFocus()


class CareersTab(QWidget):
    """The heat map, beside the total chance of each career that is in several cells."""

    def __init__(self, controller: CampaignController, career_map: CareerMap) -> None:
        super().__init__()
        self._controller, self.map = controller, career_map
        self.status = small_print()
        self.status.hide()
        self.map.reported.connect(self._report)
        self._totals = column(gap=2)
        about = small_print(
            "A new character rolls three scores, and takes the career where the highest meets the lowest. Click a cell"
            " to write one in, or use the arrow keys and Enter."
        )
        self.setLayout(beside([heading("Who goes down?"), about, self.status, self._totals], column(self.map), 210))
        controller.changed.connect(self._changed)

    def _report(self, text: str, tone: str) -> None:
        say(self.status, text)
        set_look(self.status, "tone", tone)

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Careers):
            at_once(self.refreshing())

    def refreshing(self) -> Work:
        careers, cells = self._controller.campaign.get(Careers), self.map.cells
        written = careers.cells if careers else {}
        cells.names = {(x, y): name for x, y in cells.chances if (name := written.get(f"{x}/{y}"))}
        self.map.point_away()
        totals: dict[str, Fraction] = defaultdict(Fraction)
        for cell, chance in cells.chances.items():
            totals[cells.names.get(cell, "")] += chance
        empty(self._totals)
        cell_count = Counter(cells.names.values())
        repeated = [name for name in totals if cell_count[name] != 1]
        if repeated:
            self._totals.addWidget(small_heading("In all"))
        for name in sorted(repeated, key=lambda name: (bool(name), -totals[name], name)):
            words = ElidedLabel(name or "No career yet", tone="" if name else "muted")
            self._totals.addWidget(framed(row(words, label(percent(totals[name]), tone="muted"))))
            yield


def careers_tab(controller: CampaignController) -> Building:
    career_map = CareerMap(controller)
    yield
    tab = CareersTab(controller, career_map)
    yield from tab.refreshing()
    return tab
