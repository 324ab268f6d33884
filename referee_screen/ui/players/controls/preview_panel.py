"""The Players panel: a small live preview of the players' screen, and the choices of what is on it."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from referee_screen.rules.core.resource_modes import tracks_light
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.players.controls.commands import THEIR_LIGHT, THEIR_MAP, THEY_SEE
from referee_screen.ui.players.controls.menus import fill_monitor_menu, fill_picture_menu
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row, shortened
from referee_screen.ui.widgets.flow import Flow

_MAX_WAITS = 6


class PlayersPreview(QWidget):
    """A screenshot of the players' window, taken once it has stopped moving and only while the preview is visible."""

    def __init__(self, players: PlayersScreen) -> None:
        super().__init__()
        self._players = players
        self.picture = QImage()
        self._waits = 0
        self._capture_timer = QTimer(self, singleShot=True, interval=120)
        self._capture_timer.timeout.connect(self._capture)
        self.setAccessibleName("What the players see")
        self.setMinimumSize(128, 72)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        players.redrawn.connect(self._capture_soon)
        players.moved.connect(self._capture_soon)

    @property
    def is_fresh(self) -> bool:
        return not self._capture_timer.isActive()

    def _capture_soon(self) -> None:
        if self.isVisible():
            self._capture_timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._capture_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._capture_soon()

    def _capture(self) -> None:
        window = self._players.window
        # A dock behind another tab is still "visible", but off to one side.
        if not self.isVisible() or self.visibleRegion().isEmpty():
            self.picture = QImage()
            return
        # A covered window is not painted, so it finishes drawing only if it is captured anyway now and then.
        self._waits = 0 if window is None or window.is_still else self._waits + 1
        if not 0 < self._waits < _MAX_WAITS:
            how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            size = self.size() * self.devicePixelRatioF() - QSize(2, 2)
            self.picture = window.grab().toImage().scaled(size, *how) if window else QImage()
            self.picture.setDevicePixelRatio(self.devicePixelRatioF())
            self.update()
        if self._waits:
            self._capture_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        players = self._players
        if players.window and self.picture.isNull() and self.is_fresh:
            self._capture_timer.start()
        shape = self.picture.size() if players.window and not self.picture.isNull() else QSize(16, 9)
        frame = QRect(self.rect().topLeft(), shape.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        with QPainter(self) as painter:
            painter.fillRect(frame, theme.colour("field"))
            if players.window:
                painter.drawImage(1, 1, self.picture)
            painter.setPen(theme.colour("line"))
            painter.drawRect(frame.adjusted(0, 0, -1, -1))


class PlayersPanel(Panel):
    """While the players' screen is off, it has only the button that turns it on."""

    watches = ()

    def __init__(self, controller: CampaignController, commands: Commands, players: PlayersScreen) -> None:
        super().__init__(controller)
        self._commands, self._players = commands, players
        self._why_not = label(tone="muted", wrap=True)
        self._why_not.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._turn_on = commands.button("players", glyph="monitor", look="primary")
        self._elsewhere = Button("Put it elsewhere", glyph="monitor").opens(partial(fill_monitor_menu, players))
        self._when_off, self._when_on = QWidget(), QWidget()
        buttons = row(STRETCH, self._turn_on, self._elsewhere, STRETCH)
        self._when_off.setLayout(column(STRETCH, self._why_not, buttons, STRETCH))

        self.preview = PlayersPreview(players)
        self.place = Button(glyph="monitor", tip="Choose where the players’ screen goes").opens(self._fill_places)
        self._blank = commands.button("players-blank", "Blank", glyph="eye-off")
        self._blank.setCheckable(True)
        put_away = commands.button("players-clear", "Put away", glyph="x")
        choices = Flow(
            Button("Show", glyph="image", tip="A line, a passage, a picture or a hex").opens(self._fill_handouts),
            Button("Their map", glyph="map", tip="How it is framed").opens(commands.filler(THEIR_MAP)),
            Button("They see", glyph="eye", tip="What else is on their screen").opens(self._fill_items),
            self._blank,
            put_away,
            self.place,
            across=4,
            down=4,
        )
        layout = column(self.preview, choices, gap=6)
        layout.setStretch(0, 1)
        self._when_on.setLayout(layout)
        self.lay_out(column(self._when_off, self._when_on))
        players.moved.connect(self.refresh)

    def _add(self, menu: QMenu, *names: str) -> None:
        menu.addActions([self._commands.action(f"players-{name}") for name in names])
        menu.addSeparator()

    def _fill_places(self, menu: QMenu) -> None:
        fill_monitor_menu(self._players, menu)
        menu.addSeparator()
        self._add(menu, "flat", "animated")

    def _fill_handouts(self, menu: QMenu) -> None:
        self._add(menu, "line", "passage", "point")
        self._add(menu, "picture", "paste")
        fill_picture_menu(self.controller, menu)

    def _fill_items(self, menu: QMenu) -> None:
        self._commands.filler(THEY_SEE)(menu)
        if tracks_light(self.campaign):
            self._commands.filler(THEIR_LIGHT)(menu.addMenu("Their light"))

    def refresh(self) -> None:
        players = self._players
        waiting = f"Waiting for {players.monitor} to be plugged in."
        self._why_not.setText(waiting if players.is_on else "The players’ screen is off.")
        self._turn_on.setHidden(players.is_on)
        self._elsewhere.setHidden(not players.is_on)
        self._when_off.setHidden(players.window is not None)
        self._when_on.setHidden(players.window is None)
        self._blank.setChecked(players.is_blank)
        self.place.say(shortened(players.monitor, 10) or "Window")
