"""The export dialog's preview of a page or picture as it will come out."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from referee_screen.ui.widgets import theme

_MOUNT = QSize(28, 28)


class ExportPreview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image, self._words, self._is_stale = QImage(), "", False
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 300)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> QSize:
        """The space for the picture, in device pixels."""
        return (self.size() - _MOUNT) * self.devicePixelRatio()

    def show_image(self, image: QImage) -> None:
        self.image, self._words, self._is_stale = image, "", False
        self.update()

    def say(self, words: str) -> None:
        self.image, self._words = QImage(), words
        self.update()

    def fade(self) -> None:
        """Dims the picture while the next one is drawn."""
        self._is_stale = True
        self._words = "Drawing…" if self.image.isNull() else ""
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("window"))
            painter.drawRoundedRect(self.rect(), 8, 8)
            painter.setPen(theme.colour("muted"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._words)
            if not self.image.isNull():
                size = self.image.size().scaled(
                    self.room.boundedTo(self.image.size()), Qt.AspectRatioMode.KeepAspectRatio
                )
                shown = QSizeF(size) / self.devicePixelRatio()
                corner = QPointF((self.width() - shown.width()) // 2, (self.height() - shown.height()) // 2)
                painter.fillRect(QRectF(corner, shown).adjusted(-1, -1, 1, 1), theme.colour("line"))
                painter.setOpacity(0.55 if self._is_stale else 1)
                painter.drawImage(QRectF(corner, shown), self.image)
