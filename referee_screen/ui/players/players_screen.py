"""Puts the players' window on a monitor, and feeds it the player view."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen
from PySide6.QtWidgets import QWidget

from referee_screen.hexes.grid import Place
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.journal import Entry
from referee_screen.model.party import Party
from referee_screen.ui.core.command import commands_of
from referee_screen.ui.core.controller import CampaignController, ChangeSet, Notice
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.players import monitors
from referee_screen.ui.players.keep_awake import KeepAwake
from referee_screen.ui.players.monitors import name_of
from referee_screen.ui.widgets.slices import Slices

if TYPE_CHECKING:
    from referee_screen.players.view import PlayerView
    from referee_screen.ui.canvas.hex_canvas import HexCanvas
    from referee_screen.ui.players.window import PlayersWindow

PLAIN_WINDOW = ""  # in place of a monitor's name
BLANK_COMMAND, BLANK_KEY = "players-blank", "F3"
MOST_MISSED = 500  # changes, beyond which it is as quick to make the view afresh


def _whereabouts(party: Party) -> tuple[object, ...]:
    return party.level, party.place, party.inside, party.room, party.in_town


class PlayersScreen(QObject):
    """Owns the players' window: opens and closes it, updates it, and follows monitors as they are plugged in."""

    moved = Signal()  # it has changed monitor, been blanked, or been turned on or off
    redrawn = Signal()
    panel_wanted = Signal()  # the Players panel should come forward

    def __init__(self, controller: CampaignController, settings: Settings, referee: QWidget) -> None:
        super().__init__(referee)
        self._controller, self._settings = controller, settings
        self.window: PlayersWindow | None = None
        self.referee_map: HexCanvas | None = None
        self.monitor = ""  # the name of the monitor that it fills, or is waiting for
        # Neither of these is in the campaign, so undo never unblanks the screen or has a pointer to take back.
        self.is_blank = settings.players_blank
        self.pointing: tuple[int, Place] | None = None
        self._party = controller.campaign.party
        self._frozen_view: PlayerView | None = None
        self._missed: list[Change] | None = []  # since the view was frozen. None is too many to keep.
        self._unshown: list[Change] = []  # while the screen is a frame behind, on the way up to town
        self._following = Slices(self)
        self._behind = False
        self._keep_awake = KeepAwake()
        self._monitor_watcher = monitors.MonitorWatcher(referee, self._pressed)
        self._monitors_timer = QTimer(self, singleShot=True, interval=300)
        self._monitors_timer.timeout.connect(self._monitors_settled)
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.screenRemoved.connect(self._unplugged)
            app.screenAdded.connect(self._plugged_in)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._rearranged)
        controller.changed.connect(self._changed)

    @property
    def status(self) -> str:
        if self.window is None:
            return "monitor unplugged" if self.monitor else "off"
        if self.is_blank:
            return "blank"
        return f"on {self.monitor}" if self.monitor else "behind this window" if self._behind else "in a window"

    @property
    def is_on(self) -> bool:
        return self.window is not None or bool(self.monitor)

    def _view(self, last: "PlayerView | None" = None, changes: Sequence[Change] = ()) -> "PlayerView":
        from referee_screen.players.projection import player_view  # not at start-up, when the screen may be off
        from referee_screen.players.town import UNTOLD_TOPICS

        return self._frozen_view or player_view(
            self._controller.campaign,
            last,
            changes,
            pointing=self.pointing,
            pictures=self._controller.picture,
            journal=partial(self._controller.engine.told_entries, UNTOLD_TOPICS),
        )

    def hold_still(self, held: bool) -> None:
        """Freezes the view while the referee is in prep, or unfreezes it. A window opened meanwhile shows it too."""
        self._following.finish()
        if held:
            self._frozen_view = self.window.view if self.window else self._view()
        elif last := self._frozen_view:
            missed, self._missed, self._frozen_view = self._missed, [], None
            if self.window:
                self.window.show_view(self._view() if missed is None else self._view(last, missed))

    def _changed(self, update: ChangeSet) -> None:
        was, party = self._party, self._controller.campaign.party
        self._party = party
        if _whereabouts(party) != _whereabouts(was):
            self.pointing = None
        self._monitor_watcher.pause()
        if self._frozen_view:
            if self._missed is not None:
                self._missed += update.changes
                self._missed = self._missed if len(self._missed) <= MOST_MISSED else None
        elif self.window:
            self._unshown += update.changes
            # Town is slow to make, so the referee's window goes first. What an undo takes back must not linger.
            if party.in_town and not was.in_town and all(one.after for one in of_kinds(update.changes, Entry)):
                self._following.after_painting(self._catch_up)
            else:
                self._catch_up()

    def _catch_up(self) -> None:
        self._following.cancel()
        changes, self._unshown = self._unshown, []
        if self.window:
            self.window.show_view(self._view(self.window.view, changes))

    def toggle_blank(self) -> None:
        self.is_blank = self._settings.players_blank = not self.is_blank
        if self.window:
            self.window.set_blank(self.is_blank)
        self.moved.emit()

    def _pressed(self, event: QKeyEvent) -> bool:
        """Blanks the screen if this is a key for it. A shortcut would not work while a menu or a dialog is open."""
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        # Both together are how Windows reports AltGr, which types.
        is_typing = bool(event.text()) and event.text().isprintable() and held != Qt.KeyboardModifier.ControlModifier
        commands = None if is_typing or event.isAutoRepeat() else commands_of(self)
        if commands is None or commands.key_pressed(event) not in commands.all[BLANK_COMMAND].keys:
            return False
        self.toggle_blank()
        return True

    def point(self) -> None:
        """Points at the selected hex, or stops pointing if it is already pointed at."""
        from referee_screen.players.hex_map import can_point_at

        level, place = selection = self._controller.selection
        if selection != self.pointing and not can_point_at(self._controller.campaign, level, place):
            self._controller.notify(Notice(f"The players know neither {place.label} nor any way into it."))
            return
        self.point_at(None if selection == self.pointing else selection)

    def point_at(self, hex_: tuple[int, Place] | None) -> None:
        self.pointing = hex_
        self._controller.notify(None)
        self._catch_up()
        self.redrawn.emit()

    def other_monitors(self) -> list[QScreen]:
        return monitors.other_than(self._monitor_watcher.own)

    def toggle(self) -> None:
        if self.is_on:
            self.turn_off()
        else:
            self.show_on(self._settings.players_monitor)

    def resume(self) -> None:
        """Restores the screen as it was left. With no monitor for the players, one is waited for, with no window."""
        self._monitor_watcher.sweep()
        if self._settings.players_shown and self._settings.players_monitor:
            self.monitor = self._settings.players_monitor
            self._monitors_settled()
        elif self._settings.players_shown:
            self.show_on(self._settings.players_monitor)
        self._monitor_watcher.sweep_soon()  # floated docks are shown later

    def show_on(self, monitor: str | None) -> None:
        """Opens the window full screen on that monitor, or else on any but the referee's, or else as a plain window."""
        from referee_screen.ui.players.window import PlayersWindow

        others = self.other_monitors()
        screen = monitors.for_players(others, monitor, self._settings.referees_monitors) or next(iter(others), None)
        fills = None if monitor == PLAIN_WINDOW else screen
        self.close()
        window = self.window = PlayersWindow(self._view(), blank=self.is_blank)
        window.closed.connect(self.turn_off)
        window.redrawn.connect(self.redrawn)
        self.monitor, self._behind = name_of(fills) if fills else PLAIN_WINDOW, screen is None
        window.setWindowFlag(Qt.WindowType.WindowStaysOnBottomHint, self._behind)
        screen = screen or self._monitor_watcher.own
        window.setScreen(screen)
        if fills:
            monitors.fill(screen, window)
            window.setCursor(Qt.CursorShape.BlankCursor)
        else:
            room = screen.availableGeometry()
            window.resize(
                window.size().boundedTo(window.size().scaled(room.size() * 0.8, Qt.AspectRatioMode.KeepAspectRatio))
            )
            window.move(room.center() - window.rect().center())
        self._monitor_watcher.watch(window, fills)
        self._monitor_watcher.sweep()
        window.setVisible(True)
        self._keep_awake.hold()
        if self._behind:
            window.lower()
        self._settings.players_shown, self._settings.players_blank = True, self.is_blank
        if fills or monitor == PLAIN_WINDOW:
            self._settings.players_monitor = self.monitor
        if fills:
            passed_over = {*self._settings.referees_monitors, *map(name_of, others)} - {self.monitor}
            self._settings.referees_monitors = sorted(passed_over)
        self.moved.emit()

    def turn_off(self) -> None:
        self.close()
        self.monitor, self._settings.players_shown = "", False
        self.moved.emit()

    def close(self) -> None:
        self._monitors_timer.stop()
        self._following.cancel()
        self._unshown = []
        self._monitor_watcher.watch(None)
        self._keep_awake.release()
        if self.window is not None:
            window, self.window = self.window, None
            window.hide()
            window.deleteLater()

    def _unplugged(self, screen: QScreen) -> None:
        # Left alone, Qt would drop the window on top of the referee's.
        left = [one for one in QGuiApplication.screens() if one is not screen]
        if self.monitor and (name_of(screen) == self.monitor or len(left) < 2):
            self.close()
            self.moved.emit()
        elif self.window and not self.monitor and not self._behind and len(left) < 2:
            self.window.hide()
        self._monitors_timer.start()

    def _plugged_in(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._rearranged)
        self._monitors_timer.start()

    def _rearranged(self) -> None:
        if self.window and self.monitor:
            self.close()  # it may now be a mirror of the referee's
        self._monitors_timer.start()

    def _monitors_settled(self) -> None:
        """Reopens, moves or closes the window as need be, once the monitors have stopped changing."""
        self._monitor_watcher.sweep()
        others, window = self.other_monitors(), self.window
        if self.monitor and (screen := monitors.for_players(others, self.monitor, self._settings.referees_monitors)):
            if window is None or window.geometry() != monitors.area_to_fill(screen):
                self.show_on(name_of(screen))
        elif self.monitor:
            self.close()
        elif window and (window.isHidden() or (self._behind and others)):
            self.show_on(self._settings.players_monitor if self._behind else PLAIN_WINDOW)
        self.moved.emit()
