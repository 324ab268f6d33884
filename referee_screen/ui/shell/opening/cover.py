"""The picture that covers the window while the program loads behind it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, QEvent, QEventLoop, QObject, QPoint, QRect, Qt, QThread, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

if TYPE_CHECKING:
    from referee_screen.ui.play.map.play_map import PlayMap

_LONGEST_WAIT_MS = 400  # a minimised window is never painted
_CHECK_MS = 50
_EXACT = 0.002
_MOST_STRETCHED = 0.15  # a window that is about to be maximised is nearly the picture's size


def let_the_window_settle() -> None:
    """Handles the desktop's exposing and resizing. Keys and clicks stay in its queue, for the real widgets."""
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


class Cover(QWidget):
    """Shows the window as it was last closed or, with a null picture, a plain colour."""

    def __init__(self, window: QWidget, picture: QImage, colour: QColor) -> None:
        super().__init__(window)
        self._window, self._picture, self._colour = window, picture, colour
        self._map: PlayMap | None = None  # over which it stays
        self._is_painted, self._is_zoomed, self._drops_clicks = False, False, True
        self._check_timer = QTimer(self, interval=_CHECK_MS)
        self._check_timer.timeout.connect(self._check_map)
        self.setAccessibleName("Opening the campaign")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so that nothing under it is painted yet
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(window.screen().virtualSize())  # however large the desktop makes the window
        window.setCursor(Qt.CursorShape.BusyCursor)

    def paint_now(self) -> None:
        """Waits until it is on the screen."""
        deadline = QDeadlineTimer(_LONGEST_WAIT_MS)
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

    def lift(self, map_: "PlayMap | None") -> None:
        """Goes, except over the map, where it stays until that is drawn or the referee does anything."""
        self._window.unsetCursor()
        self.raise_()
        self._window.windowHandle().installEventFilter(self)
        if map_ and map_.isVisible() and self._misfit() < _EXACT:
            self._map = map_
            map_.destroyed.connect(self._uncover)
        QTimer.singleShot(0, self, self._shrink)  # by when a waiting key is answered, and one painting serves for both

    def _shrink(self) -> None:
        self._check_timer.start()
        if self._map is None:
            self.hide()
            return
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)  # the map draws its tiles only when painted
        self.setGeometry(QRect(self._map.mapTo(self._window, QPoint()), self._map.size()))
        self._window.update()

    def _check_map(self) -> None:
        self._drops_clicks, map_ = False, self._map
        if map_ is None or map_.is_still or not map_.isVisible() or (self._is_zoomed and not map_.is_behind):
            self._uncover()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = QEvent.Type
        if event.type() in (kind.MouseButtonPress, kind.MouseButtonDblClick) and self._drops_clicks:
            return True  # it was aimed at the picture, and some other button may be there now
        if event.type() in (kind.Wheel, kind.NativeGesture) and self._map and self._map.is_behind:
            self._is_zoomed = True  # it would show a city that is not yet there
        elif event.type() in (
            kind.ShortcutOverride,
            kind.MouseButtonPress,
            kind.Wheel,
            kind.NativeGesture,
            kind.Resize,
        ):
            self._uncover()
        return False

    def _uncover(self) -> None:
        self._map = None
        self.hide()
