"""Puts the players' window on a monitor, and feeds it the player view."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from referee_screen.players.projection import player_view
from referee_screen.ui.commands.command import Command
from referee_screen.ui.desk import Desk, Update
from referee_screen.ui.players.window import PlayersWindow
from referee_screen.ui.settings import Settings

PLAIN_WINDOW = ""


def name_of(screen: QScreen) -> str:
    return screen.name() or "the other monitor"


class PlayersScreen(QObject):
    moved = Signal()

    def __init__(self, desk: Desk, settings: Settings, referee: QWidget) -> None:
        super().__init__(referee)
        self._desk, self._settings, self._referee = desk, settings, referee
        self.window: PlayersWindow | None = None
        self._held = False
        self._monitor = ""  # the one it fills, or last filled
        self._settling = QTimer(self, singleShot=True, interval=300)
        self._settling.timeout.connect(self._return_to_monitor)
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.screenRemoved.connect(self._unplugged)
            app.screenAdded.connect(self._plugged_in)
        desk.changed.connect(self._changed)

    @property
    def status(self) -> str:
        if self.window is None:
            return "monitor unplugged" if self._monitor else "off"
        return f"on {self._monitor}" if self._monitor else "in a window"

    @property
    def is_on(self) -> bool:
        return self.window is not None or bool(self._monitor)

    def commands(self) -> Iterator[Command]:
        tip = "The known map, the party and the time. It fills a second monitor if there is one."
        yield Command(
            "players",
            "Show the players’ screen",
            "Players",
            self.toggle,
            ("F2",),
            tip,
            checked=lambda: self.is_on,
        )
        yield Command(
            "players-monitor",
            "Put it on another monitor",
            "Players",
            self.next_monitor,
            enabled=lambda: bool(self.other_monitors()),
        )
        yield Command(
            "players-window",
            "Put it in a plain window",
            "Players",
            partial(self.show_on, PLAIN_WINDOW),
            tip="For screen sharing.",
        )

    def hold_still(self, held: bool) -> None:
        """While the referee is in Prep."""
        self._held = held
        if not held and self.window is not None:
            self.window.show_view(player_view(self._desk.campaign))

    def other_monitors(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not self._referee.screen()]

    def toggle(self) -> None:
        if self.is_on:
            self.turn_off()
        else:
            self.show_on(self._settings.players_monitor)

    def resume(self) -> None:
        """As it was left, but a remembered monitor that is missing is waited for, not replaced with a window."""
        if not self._settings.players_shown:
            return
        if self._settings.players_monitor:
            self._monitor = self._settings.players_monitor
            self._return_to_monitor()
        else:
            self.show_on(self._settings.players_monitor)

    def show_on(self, monitor: str | None) -> None:
        """Fills that monitor or any other, but never the referee's: then it is a plain window."""
        self.close()
        others = [] if monitor == PLAIN_WINDOW else self.other_monitors()
        screen = next((one for one in others if name_of(one) == monitor), next(iter(others), None))
        window = self.window = PlayersWindow(player_view(self._desk.campaign))
        window.closed.connect(self.turn_off)
        self._monitor = name_of(screen) if screen else PLAIN_WINDOW
        if screen:
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
            window.setCursor(Qt.CursorShape.BlankCursor)
            window.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would ask for the keyboard
        window.setVisible(True)
        self._settings.players_shown = True
        if screen or monitor == PLAIN_WINDOW:
            self._settings.players_monitor = self._monitor
        self.moved.emit()

    def next_monitor(self) -> None:
        names = [name_of(screen) for screen in self.other_monitors()]
        after = names.index(self._monitor) + 1 if self._monitor in names else 0
        self.show_on(names[after % len(names)] if names else None)

    def turn_off(self) -> None:
        self.close()
        self._monitor, self._settings.players_shown = "", False
        self.moved.emit()

    def close(self) -> None:
        if self.window is not None:
            window, self.window = self.window, None
            window.hide()
            window.deleteLater()

    def _changed(self, update: Update) -> None:
        if self.window is not None and not self._held:
            self.window.show_view(player_view(self._desk.campaign, self.window.view, update.changes))

    def _unplugged(self, screen: QScreen) -> None:
        # Left alone, Qt would drop the window on top of the referee's.
        if self._monitor and (name_of(screen) == self._monitor or len(QGuiApplication.screens()) < 2):
            self.close()
            self.moved.emit()

    def _plugged_in(self, screen: QScreen) -> None:
        self._settling.start()

    def _return_to_monitor(self) -> None:
        if self.window is None and any(name_of(screen) == self._monitor for screen in self.other_monitors()):
            self.show_on(self._monitor)
        else:
            self.moved.emit()
