"""Small drawn things: a meter, a progress bar, a row of pips and a die."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QWidget

from referee_screen.ui.widgets.basics import bold
from referee_screen.ui.widgets.theme import ColourToken, colour

_SPOTS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def _painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


class Meter(QWidget):
    """A thin bar that is filled to a share of its length, and may be divided into equal parts."""

    def __init__(self) -> None:
        super().__init__()
        self._full, self._parts = 0.0, 1
        self._token: ColourToken = "accent"
        self.setFixedHeight(6)

    def show_share(self, full: float, token: ColourToken = "accent", parts: int = 1) -> None:
        if (shown := (min(1.0, max(0.0, full)), token, parts)) != (self._full, self._token, self._parts):
            self._full, self._token, self._parts = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() + 3) / self._parts
        with _painter(self) as painter:
            for ink, share in ((colour("line"), 1.0), (colour(self._token), self._full)):
                painter.setClipRect(QRectF(0, 0, self.width() * share, self.height()))
                painter.setBrush(ink)
                for part in range(self._parts):
                    painter.drawRoundedRect(QRectF(part * pitch, 0, pitch - 3, self.height()), 3, 3)


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(5)

    def paintEvent(self, event: QPaintEvent) -> None:
        done = max(0.01, self.value() / max(1, self.maximum()))
        with _painter(self) as painter:
            for ink, share in ((colour("line"), 1.0), (colour("accent"), done)):
                painter.setBrush(ink)
                painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), 2, 2)


class Pips(QWidget):
    """A row of dots that shows a count. Clicking a pip fills up to it, and clicking the last full one empties it."""

    chosen = Signal(int)
    PITCH = 14

    def __init__(self) -> None:
        super().__init__()
        self._full, self._most = 0, 1
        self._token: ColourToken = "accent"
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_count(self, full: int, most: int, token: ColourToken) -> None:
        self.setFixedSize(most * self.PITCH, 18)
        if (full, most, token) != (self._full, self._most, self._token):
            self._full, self._most, self._token = full, most, token
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            pip = min(self._most, int(event.position().x() // self.PITCH) + 1)
            self.chosen.emit(pip - 1 if pip == self._full else pip)

    def paintEvent(self, event: QPaintEvent) -> None:
        with _painter(self) as painter:
            for pip in range(self._most):
                full = pip < self._full
                painter.setPen(QPen(colour(self._token if full else "muted"), 1.1))
                painter.setBrush(colour(self._token) if full else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QPointF((pip + 0.5) * self.PITCH, self.height() / 2), 4.4, 4.4)


class Die(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self._face: int | None = None
        self._sides = 6
        self._token: ColourToken = "accent"
        self.setFixedSize(side, side)

    def show_face(self, face: int | None, sides: int, token: ColourToken) -> None:
        self.setAccessibleName(f"The die shows {face}" if face else "The die has not been rolled")
        if (face, sides, token) != (self._face, self._sides, self._token):
            self._face, self._sides, self._token = face, sides, token
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.width()
        with _painter(self) as painter:
            painter.setBrush(colour(self._token if self._face else "raised"))
            painter.drawRoundedRect(QRectF(self.rect()), side / 5, side / 5)
            if self._sides == 6 and self._face in _SPOTS:
                painter.setBrush(colour("on_accent"))
                for spot in _SPOTS[self._face]:
                    centre = QPointF(0.27 + spot % 3 * 0.23, 0.27 + spot // 3 * 0.23) * side
                    painter.drawEllipse(centre, side * 0.085, side * 0.085)
            else:
                painter.setPen(colour("on_accent" if self._face else "muted"))
                painter.setFont(bold(side // 2))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, str(self._face or "?"))
