"""Which monitor is whose, and keeping the referee's windows on the referee's."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

_SHOW, _MOVE, _KEY = QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.KeyPress
_WATCHED = frozenset({_SHOW, _MOVE, _KEY})
_FLEETING = (Qt.WindowType.Popup, Qt.WindowType.ToolTip)
_GRIP = 60  # how much of a window's top must be on a monitor for it to be dragged


def name_of(screen: QScreen) -> str:
    return screen.name() or "the other monitor"


def described(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    model = f"{screen.model()}, " if screen.model() not in ("", screen.name()) else ""
    return f"{name_of(screen)} ({model}{size.width()} × {size.height()})"


def other_than(own: QScreen) -> list[QScreen]:
    """A monitor that mirrors the referee's is not another."""
    return [one for one in QGuiApplication.screens() if one.geometry().topLeft() != own.geometry().topLeft()]


def is_off_screen(window: QWidget) -> bool:
    top = QRect(window.geometry())
    top.setHeight(min(_GRIP, window.height()))
    parts = (screen.geometry() & top for screen in QGuiApplication.screens())
    return not any(part.width() >= min(_GRIP, top.width()) and part.height() * 2 >= top.height() for part in parts)


def bring_on_to(screen: QScreen, window: QWidget) -> None:
    """By the shortest way, and made smaller if it must be."""
    state, room = window.windowState(), screen.availableGeometry()
    if filling := window.isMaximized() or window.isFullScreen():
        window.setWindowState(Qt.WindowState.WindowNoState)
    frame = window.frameGeometry().size() - window.size()
    size = window.size().boundedTo(room.size() - frame)
    if size != window.size():
        window.resize(size)
    size += frame
    window.move(
        max(room.left(), min(window.x(), room.right() + 1 - size.width())),
        max(room.top(), min(window.y(), room.bottom() + 1 - size.height())),
    )
    if filling:
        window.setWindowState(state)


class MonitorWatcher(QObject):
    """While the players' window is up, it sees every window that opens or moves, and every key that nothing took."""

    def __init__(self, referee: QWidget, pressed: Callable[[QKeyEvent], bool]) -> None:
        super().__init__(referee)
        self._referee, self._pressed = referee, pressed
        self._players: QWidget | None = None
        self._own = self._theirs = QRect()  # not the QScreens, which can be deleted at any moment
        self._tried: list[QRect] = []
        self._dropping = QTimer(self, singleShot=True, interval=250)
        self._dropping.timeout.connect(self.sweep)
        self._resting = QTimer(self, singleShot=True, interval=0)
        self._resting.timeout.connect(self._wake)

    @property
    def own(self) -> QScreen:
        """The referee's monitor, even while their window strays on to the players'."""
        screen = self._referee.screen()
        if screen.geometry() != self._theirs:
            return screen
        return next((one for one in QGuiApplication.screens() if one.geometry() == self._own), screen)

    def watch(self, players: QWidget | None, theirs: QScreen | None = None) -> None:
        self._own, self._theirs = self.own.geometry(), theirs.geometry() if theirs else QRect()
        self._players = players
        self._listen(players is not None)

    def _listen(self, listening: bool) -> None:
        if app := QApplication.instance():
            if listening:
                app.installEventFilter(self)
            else:
                app.removeEventFilter(self)

    def rest(self) -> None:
        """While the panels redraw after an act. That is some 800 events, and looking at each would slow it."""
        self._listen(False)
        self._resting.start()

    def _wake(self) -> None:
        if self._players is not None:
            self._listen(True)
            self.sweep()

    def sweep_soon(self) -> None:
        self._dropping.start()

    def sweep(self) -> None:
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self.sweep_soon()  # a dock is still being dragged
            return
        shown = [one for one in QApplication.topLevelWidgets() if one.isVisible() and not one.isMinimized()]
        strays = list(filter(self._has_strayed, shown))
        # A window manager that puts one straight back is not fought with.
        tried, self._tried = self._tried, [QRect(one.geometry()) for one in strays]
        for window in strays:
            if window.geometry() not in tried:
                bring_on_to(self.own, window)

    def _has_strayed(self, window: QWidget) -> bool:
        # Wayland does not say where windows are, and places them itself.
        if window is self._players or QGuiApplication.platformName().startswith("wayland"):
            return False
        area = window.geometry()
        # With scaled text, Qt's rectangles for two monitors can overlap.
        return (area.intersects(self._theirs) and not self.own.geometry().contains(area)) or is_off_screen(window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _WATCHED or not isinstance(watched, QWidget):
            return False
        if isinstance(event, QKeyEvent):
            return self._pressed(event)
        if watched.isWindow() and watched is not self._players:
            at_once = kind is _SHOW or (watched.isVisible() and watched.windowType() in _FLEETING)
            if at_once and self._has_strayed(watched):
                bring_on_to(self.own, watched)
            self.sweep_soon()
        return False
