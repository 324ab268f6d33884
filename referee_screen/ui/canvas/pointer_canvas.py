"""What the floor and fight canvases share: following the pointer, telling a drag from a click, and tooltips."""

import html
import math

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.floors.plan import Square
from referee_screen.ui.canvas.floor_viewer import FloorViewer

_SHORTEST_DRAG = 6  # pixels


def is_a_drag(start: QPointF, end: QPointF) -> bool:
    return QLineF(start, end).length() >= _SHORTEST_DRAG


class PointerCanvas(FloorViewer):
    """A plan that answers the mouse. A subclass says what a click or a drag does."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pressed: QPointF | None = None  # where the button went down, while it is held
        self.setMouseTracking(True)

    def square_at(self, at: QPointF) -> Square:
        on_plan = self.transform().inverted()[0].map(at)
        return math.floor(on_plan.x()), math.floor(on_plan.y())

    def _kept_inside(self, at: QPointF) -> QPointF:
        """The nearest point of the widget. A drag stops at the edge, since nobody can see where it would end beyond."""
        return QPointF(min(max(at.x(), 0), self.width() - 1), min(max(at.y(), 0), self.height() - 1))

    def words_at(self, at: QPointF) -> str:
        """The tooltip for whatever is at this point, as plain text."""
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lines = html.escape(self.words_at(QPointF(event.pos()))).splitlines()
            QToolTip.showText(event.globalPos(), f"<qt>{'<br>'.join(lines)}</qt>" if lines else "", self)
            return True
        return super().event(event)

    def _paint_note(self, painter: QPainter, text: str, at: QPointF) -> None:
        painter.setFont(sans(14))
        plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, 22)
        plate.moveCenter(at)
        painter.setPen(self.map_style.ink)
        painter.fillRect(plate, self.map_style.background)
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
