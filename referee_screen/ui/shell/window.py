"""The referee's window: it shows the welcome page or a campaign, and opens and closes one."""

from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QImage,
)
from PySide6.QtWidgets import QApplication, QDialog

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, same_path
from referee_screen.storage.folders import SUFFIX
from referee_screen.ui.core.settings import Settings, packed, unpacked
from referee_screen.ui.shell import text_size
from referee_screen.ui.shell.drop_window import DropWindow
from referee_screen.ui.shell.opening.as_closed import is_as_closed, last_picture, remember_closed
from referee_screen.ui.shell.opening.cover import Cover
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.file_dialogs import where_to_save

# The window is on the screen before any of these is imported.
if TYPE_CHECKING:
    from referee_screen.engine.engine import Engine
    from referee_screen.ui.core.command import Command, Commands
    from referee_screen.ui.play.workspace import PlayWorkspace
    from referee_screen.ui.shell.opening.preload import Reader
    from referee_screen.ui.shell.recovery.backup_scheduler import BackupScheduler
    from referee_screen.ui.shell.recovery.offers import Recovery
    from referee_screen.ui.shell.welcome import Welcome
    from referee_screen.ui.shell.workspaces import Workspaces


class Window(DropWindow):
    restart_needed = Signal()  # Qt reads the text size only when it starts
    opened = Signal()  # a campaign

    def __init__(self, settings: Settings, scale: float = 1.0) -> None:
        """`scale` is the text size that Qt was started with."""
        super().__init__()
        self.settings, self._scale = settings, scale
        self.workspaces: Workspaces | None = None
        self.welcome: Welcome | None = None
        self.backup_scheduler: BackupScheduler | None = None
        self.has_started = self._view_restored = False
        self._cover: Cover | None = None
        self._keeps_pictures = False
        # So that a crash or a flat battery does not cost the theme, the layout or the place on the map.
        self._settings_timer = QTimer(self, singleShot=True, interval=2_000)
        self._settings_timer.timeout.connect(self._save_settings)
        self.setMinimumSize(900, 560)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._show_title()
        if not self.restoreGeometry(unpacked(settings.window)):
            room = self.screen().availableGeometry()
            self.setGeometry(room.adjusted(4, 30, -4, -4))
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def play(self) -> "PlayWorkspace | None":
        return self.workspaces.play if self.workspaces else None

    @cached_property
    def commands(self) -> "Commands":
        from referee_screen.ui.core.command import Commands

        return Commands(self, ())

    @cached_property
    def _recovery(self) -> "Recovery":
        from referee_screen.ui.shell.recovery.offers import Recovery

        return Recovery(self, self.open, self._close_page, self._show_news)

    def show_last_picture(self, path: Path | None) -> None:
        """Puts the window on the screen at once, looking as it did when this campaign was closed. `start` is next."""
        colour = QColor(theme.THEMES.get(self.settings.theme, theme.DARK).window)
        self._cover, self._keeps_pictures = Cover(self, last_picture(self.settings, path), colour), True
        self.show()
        self._cover.paint_now()

    def start(self, path: Path | None = None, *, demo: bool = False, reader: "Reader | None" = None) -> None:
        """Shows the window with the campaign at `path`, or else the one last open, or else the welcome page."""
        self._use_theme(self.settings.theme)
        with theme.styled_afterwards():
            if demo:
                self.open_demo()
            elif path := path or self.settings.left_open():
                self.open(path, reader)
            else:
                self.show_welcome()
        self.has_started = True
        if page := self.centralWidget():
            page.show()
        self.show()
        self._restore_view()
        if self._cover:
            self._cover.lift(self.play.map if self.play else None)
            self._cover = None

    def open(self, path: Path, reader: "Reader | None" = None) -> None:
        from referee_screen.engine.engine import Engine
        from referee_screen.storage.store import Store
        from referee_screen.ui.core.controller import CampaignController
        from referee_screen.ui.shell.opening.preload import read
        from referee_screen.ui.shell.recovery.backup_scheduler import BackupScheduler
        from referee_screen.ui.shell.workspaces import Workspaces

        path = real(path)
        already_open = self.workspaces.controller.engine.path if self.workspaces else None
        if already_open and same_path(already_open, path):
            return
        try:
            store = Store.from_database((reader or read)(path), path)
            engine = Engine.from_store(store, lazily=is_as_closed(self.settings, path))
        except Problem as problem:
            self.show_error(str(problem))
            self._recovery.would_not_open(path, problem)
            return
        if not self._close_page():
            engine.close()
            return
        controller, comparison = CampaignController(engine), engine.compare_versions()
        self.settings.remember(path, engine.campaign.setup.name)
        self.settings.reopen = False  # until it has opened, or one bad campaign would stop every start
        self.settings.save()
        workspaces = self.workspaces = Workspaces(controller, self.settings, self, self._commands(in_play=True))
        controller.setParent(workspaces)
        self.dungeon_drops = workspaces.drops
        self.backup_scheduler = BackupScheduler(controller)
        controller.changed.connect(self._changed)
        workspaces.players.moved.connect(self._save_settings)
        self._show_page(workspaces, workspaces.commands)
        self.setFocusProxy(workspaces)
        self._show_title()
        self._restore_view()
        self.settings.reopen = True
        self.settings.save()
        self.opened.emit()
        if comparison:
            self._recovery.opened(comparison)

    def open_demo(self) -> None:
        from referee_screen.engine.demo import demo_path

        try:
            self.open(demo_path())
        except Problem as problem:
            self.show_error(str(problem))

    def show_welcome(self) -> None:
        from referee_screen.ui.core.command import Commands
        from referee_screen.ui.shell.welcome import Welcome

        if self.welcome is None and self._close_page():
            commands = Commands(self, self._commands(in_play=False), self.settings)
            self.welcome = Welcome(self.settings, commands)
            self.welcome.chosen.connect(self.open)
            self._show_page(self.welcome, commands)
            self._show_title()
        if self.welcome:
            self.welcome.game.setFocus()

    def _show_news(self, text: str) -> None:
        self.show_error(text, news="The campaign’s file")

    def show_error(self, text: str, *, news: str = "") -> None:
        from referee_screen.ui.core.controller import Notice

        if self.workspaces:
            self.workspaces.controller.notify(Notice(text, news=news))
            return
        self.show_welcome()
        if self.welcome:
            self.welcome.show_error(text)

    def _show_page(self, page: "Workspaces | Welcome", commands: "Commands") -> None:
        self.commands = commands
        commands.build_menus(self.menuBar())
        commands.refresh()
        self.setCentralWidget(page)
        if self.has_started:  # until then it has no style sheet, and would be laid out twice
            page.show()

    def _restore_view(self) -> None:
        if self.workspaces and self.has_started and not self._view_restored:
            self._view_restored = True
            if layout := self.layout():
                layout.activate()
            self.workspaces.play.restore_view(self.settings.recent[0].view)

    def take_pack(self, path: Path) -> None:
        if self.workspaces:
            self.workspaces.add_pack(path)
        elif self.welcome:
            self.welcome.use_pack(path)

    def _close_page(self) -> bool:
        """Closes the campaign or the welcome page. Returns False if the referee keeps playing because a save failed."""
        if workspaces := self.workspaces:
            if workspaces.controller.engine.is_busy:
                return False
            workspaces.finish_typing()
            if not self._recovery.may_close(workspaces.controller.engine, self.save_elsewhere):
                return False
            self._save_settings()
            for dialog in workspaces.findChildren(QDialog):
                dialog.reject()
            workspaces.players.close()
            picture = self._picture_of(workspaces) if self._keeps_pictures else None
            self.setFocusProxy(None)  # type: ignore[arg-type]
            for dock in workspaces.play.docks.values():
                dock.hide()
            workspaces.hide()
            if self.backup_scheduler:
                self.backup_scheduler.close()
            workspaces.shut_down()
            workspaces.controller.close()
            self._remember_closed(workspaces.controller.engine, picture)
        self._recovery.dismiss()
        self.commands.dispose()
        del self.commands
        if workspaces:
            workspaces.deleteLater()  # it is hidden, and taking it out of the window would restyle all that is in it
        elif page := self.takeCentralWidget():
            page.setParent(self)
            page.deleteLater()
        self.workspaces = self.welcome = self.backup_scheduler = self.dungeon_drops = None
        self._view_restored = False
        return True

    def _picture_of(self, workspaces: "Workspaces") -> QImage:
        workspaces.show_as_at_opening()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return self.grab().toImage()

    def _remember_closed(self, engine: "Engine", picture: QImage | None) -> None:
        if engine.path and not (engine.save_failure or engine.file_is_disturbed):
            remember_closed(self.settings, engine.path, picture)
            self.settings.save()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._save_settings()
        event.setAccepted(self._close_page())

    def _save_settings(self) -> None:
        self._settings_timer.stop()
        self.settings.window = packed(self.saveGeometry())
        if self.workspaces and self._view_restored and (path := self.workspaces.controller.engine.path):
            self.settings.remember(
                path, self.workspaces.controller.campaign.setup.name
            ).view = self.workspaces.save_view()
        self.settings.save()

    def _changed(self) -> None:
        self._settings_timer.start()
        self._show_title()
        if self.workspaces and self.workspaces.controller.engine.file_is_overtaken:
            QTimer.singleShot(0, self.workspaces, self._catch_up)

    def _catch_up(self) -> None:
        engine = self.workspaces.controller.engine if self.workspaces else None
        if engine and engine.path and engine.file_is_overtaken and QApplication.activeModalWidget() is None:
            self._recovery.reopen_overtaken(engine.path)

    def _show_title(self) -> None:
        name = self.workspaces.controller.campaign.setup.name.replace("[*]", "[*][*]") if self.workspaces else ""
        self.setWindowTitle(f"{name} – Referee Screen" if name else "Referee Screen")

    def _use_theme(self, name: str) -> None:
        app = QApplication.instance()
        if isinstance(app, QApplication):
            theme.apply_theme(app, theme.THEMES.get(name, theme.DARK))
        self.settings.theme = theme.current().name
        self._settings_timer.start()
        if self.workspaces:
            self.workspaces.restyle()
        if self.welcome:
            self.welcome.restyle()

    def save_elsewhere(self) -> None:
        offered = Path(self.settings.recent[0].path)  # this campaign's own name, which is right if its file has gone
        try:
            path = where_to_save(self, "Save the campaign elsewhere", offered, "Campaigns", SUFFIX)
        except Problem as problem:
            self.show_error(str(problem))
            return
        if path and self.workspaces:
            self.workspaces.controller.attempt(partial(self.workspaces.controller.engine.save_as, path))
            self._save_settings()

    def close_campaign(self) -> None:
        self.show_welcome()
        self.settings.reopen = self.workspaces is not None
        self.settings.save()

    def show_backups(self) -> None:
        path = self.workspaces.controller.engine.path if self.workspaces else None
        self._recovery.show_backups(path, self.backup_scheduler)

    def show_history(self) -> None:
        from referee_screen.ui.shell.history_dialog import HistoryDialog

        if workspaces := self.workspaces:
            workspaces.finish_typing()
            dialog = next(filter(QDialog.isVisible, workspaces.findChildren(HistoryDialog)), None)
            dialog = dialog or HistoryDialog(workspaces.controller, workspaces)
            dialog.show()
            dialog.activateWindow()

    def _fits(self, scale: float) -> bool:
        return text_size.fits(scale, self.screen().availableGeometry().size() * self._scale)

    def _use_scale(self, scale: float) -> None:
        self.settings.scale = scale
        self._save_settings()
        if scale != self._scale:
            self.restart_needed.emit()

    def _commands(self, *, in_play: bool) -> "Iterator[Command]":
        from referee_screen.ui.shell.window_commands import campaign_commands, help_commands, view_commands

        yield from campaign_commands(self, self, in_play=in_play)
        yield from view_commands(self.settings, self._use_theme, self._scale, self._use_scale, self._fits)
        yield from help_commands(self, self.settings, lambda: self.commands)
