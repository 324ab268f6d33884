"""The picture that covers the window while the program loads behind it."""

from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, QEvent, QEventLoop, QObject, QPoint, QRect, Qt, QThread, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

_PATIENCE_MS = 400  # a minimised window is never painted
_LOOK_MS = 30
_MOST_STRETCHED = 0.15  # a window that is about to be maximised is nearly the picture's size


def let_the_window_settle() -> None:
    """Handles the desktop's exposing and resizing. Keys and clicks stay in its queue, for the real widgets."""
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


class Cover(QWidget):
    """It shows the window as it was last closed or, with a null picture, a plain colour."""

    def __init__(self, window: QWidget, picture: QImage, colour: QColor) -> None:
        super().__init__(window)
        self._window, self._picture, self._colour = window, picture, colour
        self._is_painted = False
        self.setAccessibleName("Opening the campaign")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so that nothing under it is painted yet
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(window.screen().virtualGeometry().translated(-window.screen().virtualGeometry().topLeft()))
        window.setCursor(Qt.CursorShape.BusyCursor)

    def paint_now(self) -> None:
        """Waits until it is on the screen."""
        deadline = QDeadlineTimer(_PATIENCE_MS)
        while not (self._is_painted or deadline.hasExpired()):
            QThread.msleep(1)
            let_the_window_settle()

    def _misfit(self) -> float:
        size = self._window.size() * self.devicePixelRatioF()
        return max(abs(self._picture.width() / size.width() - 1), abs(self._picture.height() / size.height() - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._is_painted = True
        with QPainter(self) as painter:
            if self._misfit() > _MOST_STRETCHED:
                painter.fillRect(event.rect(), self._colour)
            else:
                painter.drawImage(self._window.rect().translated(-self.pos()), self._picture)

    def lift(self, map_: QWidget | None = None, is_drawn: Callable[[], bool] = lambda: True) -> None:
        """Goes, except over the map, where it stays until that `is_drawn` or the referee does anything."""
        self._window.unsetCursor()
        self.raise_()
        if map_ is None or not map_.isVisible() or self._misfit() > 0.002:
            QTimer.singleShot(0, self, self._go)  # by then a waiting key is answered, and one painting serves for both
            return
        self._window.windowHandle().installEventFilter(self)
        QTimer.singleShot(0, self, lambda: self._shrink_to(map_))
        looking = QTimer(self, interval=_LOOK_MS)
        looking.timeout.connect(lambda: self._go() if is_drawn() or not map_.isVisible() else None)
        map_.destroyed.connect(looking.stop)
        map_.destroyed.connect(self._go)
        looking.start()

    def _shrink_to(self, map_: QWidget) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)  # the map draws its tiles only when painted
        self.setGeometry(QRect(map_.mapTo(self._window, QPoint()), map_.size()))
        self._window.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = QEvent.Type
        if event.type() in (kind.ShortcutOverride, kind.MouseButtonPress, kind.Wheel, kind.NativeGesture, kind.Resize):
            self._go()
        return False

    def _go(self) -> None:
        self.hide()
        self.deleteLater()
