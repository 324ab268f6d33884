"""The Table workspace: the map, with the docks round it."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.city import Level
from referee_screen.ui.bar import Bar
from referee_screen.ui.commands.command import Command, Commands
from referee_screen.ui.commands.play import Play
from referee_screen.ui.desk import Desk
from referee_screen.ui.docks import Dock
from referee_screen.ui.map.overlays import Overlays
from referee_screen.ui.map.table_map import ZOOM_STEP, TableMap
from referee_screen.ui.panels.clock import ClockPanel
from referee_screen.ui.panels.hazard import HazardPanel
from referee_screen.ui.panels.hex import HexPanel
from referee_screen.ui.panels.journal import JournalPanel
from referee_screen.ui.panels.now import NowPanel
from referee_screen.ui.panels.party import MOST_HEIGHT, PartyPanel
from referee_screen.ui.players.screen import PLAIN_WINDOW, PlayersScreen
from referee_screen.ui.settings import MapView, Settings, packed, unpacked
from referee_screen.ui.widgets.value import Value

DOCKS = ("Clock", "Hazard die", "Party", "Now", "Hex", "Journal")
ROOM_FOR_THREE = 900  # any lower, and the journal shares the hex's dock

_Area = Qt.DockWidgetArea


class Table(QMainWindow):
    def __init__(self, desk: Desk, settings: Settings, window: QWidget, window_commands: Iterable[Command]) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.desk, self._settings = desk, settings
        self.map = TableMap(desk)
        self.players = PlayersScreen(desk, settings, self)
        self.now = NowPanel(desk)
        self.commands = Commands(window, (*Play(desk, window).commands(), *self._own_commands(), *window_commands))
        self.overlays = Overlays(self.map, desk, self.commands)
        self.overlays.show_legend(settings.legend)
        self.clock = ClockPanel(desk, self.commands)
        self.hazard = HazardPanel(desk, self.commands, self.now.press_face)
        self.party = PartyPanel(desk, self.commands)
        self.hex = HexPanel(desk)
        self.journal = JournalPanel(desk, self.map.show_hex)
        panels = (self.clock, self.hazard, self.party, self.now, self.hex, self.journal)
        self.docks = {title: Dock(title, panel) for title, panel in zip(DOCKS, panels, strict=True)}
        self.bar = Bar(desk, self.commands, self.players)
        self.setMenuWidget(self.bar)
        self.setCentralWidget(self.map)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._place_docks()
        self._layout_in_use = ""
        self._resizing = QTimer(self, singleShot=True, interval=200)
        self._resizing.timeout.connect(self._resized)
        self.party.shrank.connect(self._fit_party, Qt.ConnectionType.QueuedConnection)
        self.now.needs_attention.connect(self.docks["Now"].bring_forward)
        for signal in (desk.changed, desk.selected, self.players.moved):
            signal.connect(self.commands.refresh)
        self.commands.refresh()

    def settle_in(self, view: MapView | None) -> None:
        """Once it has its size: the docks, the map and the players' screen, as they were left."""
        self._take_layout()
        if view and self.desk.campaign.get(Level, view.level):
            if view.level != self.desk.level:
                self.desk.select(view.level, CENTRE)
            self.map.look_at(QPointF(view.x, view.y), view.hex_px)
            self.map.keep_party_in_view()
        else:
            self.map.fit()
        if self.desk.campaign.question:
            self.docks["Now"].bring_forward()
        self.map.setFocus()
        self.players.resume()

    def _layout_for_size(self) -> str:
        """A laptop and a desk monitor each keep their own arrangement."""
        return "table" if self.height() >= ROOM_FOR_THREE else "table, low"

    def _take_layout(self) -> None:
        self._layout_in_use = self._layout_for_size()
        if not self.restoreState(unpacked(self._settings.layouts.get(self._layout_in_use, ""))):
            self.reset_layout()
        self._fit_party()
        if layout := self.layout():
            layout.activate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._layout_in_use and not self._resizing.isActive():
            self.remember()  # before the new size squeezes it
            self._resizing.start()
        super().resizeEvent(event)

    def _resized(self) -> None:
        if self._layout_in_use != self._layout_for_size():
            self._take_layout()
        self.map.keep_party_in_view()

    def _fit_party(self) -> None:
        dock = self.docks["Party"]
        across = self.dockWidgetArea(dock) in (_Area.BottomDockWidgetArea, _Area.TopDockWidgetArea)
        if across and not dock.isFloating() and self.party.minimumHeight() < MOST_HEIGHT:
            self.resizeDocks([dock], [1], Qt.Orientation.Vertical)  # as low as its cards allow

    def finish_typing(self) -> None:
        self.hex.notes.save()
        for value in self.findChildren(Value):
            value.commit()

    def remember(self) -> MapView:
        self._settings.layouts[self._layout_in_use] = packed(self.saveState())
        centre = self.map.centre
        return MapView(level=self.desk.level, x=centre.x(), y=centre.y(), hex_px=self.map.hex_px)

    def _place_docks(self) -> None:
        left, right = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea
        for dock, area in zip(
            self.docks.values(), (left, left, _Area.BottomDockWidgetArea, right, right, right), strict=True
        ):
            self.addDockWidget(area, dock)
            dock.setFloating(False)
            dock.show()

    def reset_layout(self) -> None:
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        self._place_docks()
        clock, hazard, party, now, hex_, journal = self.docks.values()
        height, wide = self.height(), self.width() >= 1600
        up, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        if height < ROOM_FOR_THREE:
            self.tabifyDockWidget(hex_, journal)
            hex_.raise_()
            self.resizeDocks([clock, hazard], [max(200, height - 474), 244], up)
        else:
            self.addDockWidget(_Area.LeftDockWidgetArea, journal)
            self.resizeDocks([clock, hazard, journal], [220, 262, height - 690], up)
        self.resizeDocks([now, hex_], [height * 58 // 100, height * 36 // 100], up)
        self.resizeDocks([clock, now], [300 if wide else 216, 400 if wide else 346], across)
        self.resizeDocks([party], [156], up)

    def _toggle_dock(self, title: str) -> None:
        dock = self.docks[title]
        if dock.isHidden():
            dock.bring_forward()
        else:
            dock.close()

    def _toggle_legend(self) -> None:
        self._settings.legend = not self._settings.legend
        self.overlays.show_legend(self._settings.legend)

    def _export(self) -> None:
        from referee_screen.ui.export_dialog import ExportDialog

        ExportDialog(self.desk, self).show()

    def _own_commands(self) -> Iterator[Command]:
        desk, map_, now, players = self.desk, self.map, self.now, self.players
        yield Command(
            "first-choice",
            "Take the first choice in Now",
            "Time",
            now.press_first,
            ("Return", "Enter"),
            starts_group=True,
        )
        yield Command(
            "second-choice", "Take the second choice in Now", "Time", now.press_second, ("Shift+Return", "Shift+Enter")
        )
        yield Command("retry-saving", "Try saving again", "", desk.engine.retry_saving)
        yield Command("dismiss", "Dismiss a refusal", "", partial(desk.notify, None), ("Esc",))
        for digit in range(10):
            menu = "Dice/My die shows" if 1 <= digit <= 6 else ""
            tip = "Answers the roll that Now is asking for. With none waiting, it is an extra hazard roll."
            yield Command(f"digit-{digit}", str(digit), menu, partial(now.press_digit, digit), (str(digit),), tip)

        yield Command(
            "zoom-in",
            "Zoom in",
            "Map",
            partial(map_.zoom, ZOOM_STEP),
            ("+", "=", "Ctrl++"),
            repeats=True,
            starts_group=True,
        )
        yield Command("zoom-out", "Zoom out", "Map", partial(map_.zoom, 1 / ZOOM_STEP), ("-", "Ctrl+-"), repeats=True)
        yield Command("fit", "Fit the map", "Map", map_.fit, ("F",))
        yield Command("find-party", "Find the party", "Map", lambda: map_.show_hex(*desk.campaign.here.key), ("Home",))
        for key, x, y in (("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1)):
            yield Command(
                f"pan-{key.lower()}", key, "Map/Pan", partial(map_.pan, QPointF(x, y) * 80), (key,), repeats=True
            )
        yield Command("legend", "Legend", "Map", self._toggle_legend, ("G",), checked=lambda: self._settings.legend)
        yield Command("export", "Export this level as a picture…", "Map", self._export, ("Ctrl+E",), starts_group=True)

        tip = "The known map, the party and the time. It fills a second monitor if there is one."
        yield Command(
            "players",
            "Show the players’ screen",
            "Players",
            players.toggle,
            ("F2",),
            tip,
            checked=lambda: players.is_on,
        )
        yield Command(
            "players-monitor",
            "Put it on another monitor",
            "Players",
            players.next_monitor,
            enabled=lambda: bool(players.other_monitors()),
        )
        yield Command(
            "players-window",
            "Put it in a plain window",
            "Players",
            partial(players.show_on, PLAIN_WINDOW),
            tip="For screen sharing.",
        )

        for title in DOCKS:
            name = f"dock-{title.split()[0].lower()}"
            yield Command(
                name, title, "View/Panels", partial(self._toggle_dock, title), checked=partial(self._is_open, title)
            )
        yield Command("reset-layout", "Reset the layout", "View", self.reset_layout)

    def _is_open(self, title: str) -> bool:
        return not self.docks[title].isHidden()
