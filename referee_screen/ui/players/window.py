"""The players' window. It is given the player view and can reach nothing else."""

import math

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.fonts import sans, serif
from referee_screen.drawing.style import DARK
from referee_screen.hexes import layout
from referee_screen.players.view import PlayerView
from referee_screen.ui import theme
from referee_screen.ui.map.canvas import Canvas
from referee_screen.words import day_of, time_of

# As shares of the map's height: a hex stays readable from a sofa, and one alone does not fill the wall.
SMALLEST_HEX, LARGEST_HEX = 1 / 8, 1 / 2.6


class PlayersWindow(QWidget):
    closed = Signal()

    def __init__(self, view: PlayerView) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.view = view
        self.setWindowTitle("Referee Screen: players")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 300)
        self.resize(960, 600)
        self.map = Canvas(view.scene, DARK)
        self.map.setParent(self)

    def show_view(self, view: PlayerView) -> None:
        old, self.view = self.view, view
        self.map.show_scene(view.scene)
        if view.scene.hexes is not old.scene.hexes or view.scene.party != old.scene.party:
            self._frame()
        self.update(self._strip())

    def _strip(self) -> QRect:
        height = min(self.height() // 9, self.width() // 14)
        return QRect(0, self.height() - height, self.width(), height)

    def _frame(self) -> None:
        """Fits what is known or, once that would be too small to read, follows the party."""
        scene, height = self.view.scene, self.map.height()
        centre, fitted = self.map.fitting(scene.hexes)
        hex_px = min(fitted, height * LARGEST_HEX)
        if hex_px < height * SMALLEST_HEX and scene.party is not None:
            centre, hex_px = QPointF(*layout.centre(scene.party)), height * SMALLEST_HEX
        # In steps, so that most moves keep the zoom and its tiles.
        hex_px = 2 ** (math.floor(math.log2(hex_px) * 5) / 5)
        if hex_px == self.map.hex_px:
            self.map.glide_to(centre)
        else:
            self.map.look_at(centre, hex_px)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.map.setGeometry(0, 0, self.width(), self._strip().top())
        self._frame()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Always by lamplight, whatever the referee's theme.
        view, strip, dark = self.view, self._strip(), theme.DARK
        unit = strip.height() / 100
        inner = strip.adjusted(int(36 * unit), int(8 * unit), -int(36 * unit), -int(10 * unit))
        upper, lower = inner.adjusted(0, 0, 0, -int(30 * unit)), inner.adjusted(0, int(50 * unit), 0, 0)
        big, small = int(40 * unit), int(25 * unit)
        countdowns = "     ".join(f"{one.name}: {one.left}" for one in view.countdowns)
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        lines = (
            (upper, 0.68, left, view.where, serif(big), dark.text),
            (
                upper,
                0.3,
                right,
                f"Day {day_of(view.minute):,}   {time_of(view.minute)}",
                sans(big, QFont.Weight.DemiBold),
                dark.accent,
            ),
            (
                lower,
                0.54 if countdowns else 1.0,
                left,
                "  ·  ".join((view.scene.title, ", ".join(view.party))).strip(" ·"),
                sans(small),
                dark.muted,
            ),
            (lower, 0.44, right, countdowns, sans(small), dark.text),
        )
        with QPainter(self) as painter:
            painter.fillRect(strip, QColor(dark.panel))
            for box, share, side, text, font, colour in lines:
                painter.setFont(font)
                painter.setPen(QColor(colour))
                shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(box.width() * share))
                painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shown)
