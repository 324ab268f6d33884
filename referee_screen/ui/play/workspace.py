"""The Table workspace: the map, with the docks round it."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget, QWidget

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.artifact import Artifact
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.world import Level
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.settings import MapView, Settings, packed, unpacked
from referee_screen.ui.play.centre.stack import Centre
from referee_screen.ui.play.commands.fight import FightCommands
from referee_screen.ui.play.commands.party import PartyCommands
from referee_screen.ui.play.commands.time import TimeCommands
from referee_screen.ui.play.commands.travel import TravelCommands
from referee_screen.ui.play.map.overlays import Overlays
from referee_screen.ui.play.map.play_map import PlayMap
from referee_screen.ui.play.panels.clock import ClockPanel
from referee_screen.ui.play.panels.hazard import HazardPanel
from referee_screen.ui.play.panels.hex import HexPanel
from referee_screen.ui.play.panels.journal import JournalPanel
from referee_screen.ui.play.panels.now import NowPanel
from referee_screen.ui.play.panels.party import MAX_HEIGHT, PartyPanel
from referee_screen.ui.play.panels.room import RoomPanel
from referee_screen.ui.play.view_commands import ViewCommands, lands_shown
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.docks import Dock

DOCKS = ("Clock", "Hazard die", "Party", "Now", "Hex", "Journal")
# Beside the hex, and only once they are wanted. Each has its module and class.
EXTRAS = {
    "Tasks": ("play.panels.tasks", "TasksPanel"),
    "Artifacts": ("play.panels.artifacts", "ArtifactsPanel"),
    "Dice": ("play.panels.dice_tray", "DiceTray"),
    "Players": ("players.preview_panel", "PlayersPanel"),
}
ROOM_FOR_THREE = 860  # any lower, and the journal shares the hex's dock

_Area = Qt.DockWidgetArea


class PlayWorkspace(QMainWindow):
    def __init__(
        self,
        controller: CampaignController,
        settings: Settings,
        window: QWidget,
        commands: Commands,
        players: PlayersScreen,
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.controller, self._settings, self.commands, self.players = controller, settings, commands, players
        self.map = PlayMap(controller, lands_shown(settings))
        self.centre = Centre(controller, commands, self.map)
        self.now = NowPanel(controller)
        for group in (TimeCommands, TravelCommands, PartyCommands, FightCommands):
            commands.add(group(controller, window).commands())
        commands.add(ViewCommands(self, settings, (*DOCKS, *EXTRAS)).commands())
        self.overlays = Overlays(self.map, controller, commands)
        self.overlays.show_legend(settings.legend)
        self.clock = ClockPanel(controller, commands)
        self.hazard = HazardPanel(controller, commands, self.now.press_face)
        self.party = PartyPanel(controller, commands)
        self.hex = HexPanel(controller)
        self.room: RoomPanel | None = None
        self._place = QStackedWidget()
        self._place.addWidget(self.hex)
        self.journal = JournalPanel(controller, self.map.show_hex)
        panels = (self.clock, self.hazard, self.party, self.now, self._place, self.journal)
        self.docks = {title: Dock(title, panel) for title, panel in zip(DOCKS, panels, strict=True)}
        self.docks |= {title: Dock(title, partial(self._make_extra, title)) for title in EXTRAS}
        self._in_use = {"Tasks": False, "Artifacts": False}
        self._floating: list[Dock] = []
        self.setCentralWidget(self.centre)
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
        self.centre.turned.connect(self._show_place)
        players.referee_map = self.map
        players.panel_wanted.connect(self.docks["Players"].bring_forward)
        controller.changed.connect(self._changed)

    def _make_extra(self, title: str) -> QWidget:
        module, kind = EXTRAS[title]
        more = (self.commands, self.players) if title == "Players" else ()
        panel: QWidget = getattr(import_module(f"referee_screen.ui.{module}"), kind)(self.controller, *more)
        return panel

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Ruleset, Artifact):
            self._show_extras()

    def _show_extras(self) -> None:
        """What a campaign does not use is not on the screen."""
        campaign = self.controller.campaign
        self.docks["Hazard die"].rename(shortened(campaign.rules.hazard.name, 24))
        in_use = {
            "Tasks": campaign.rules.tasks.board,
            "Artifacts": any(one.found for one in campaign.keyed(Artifact).values()),
        }
        for title, used in in_use.items():
            if used and not self._in_use[title]:
                self.docks[title].bring_forward()
            elif self._in_use[title] and not used:
                self.docks[title].hide()
        self._in_use = in_use

    def _show_place(self) -> None:
        inside = self.controller.campaign.structure is not None and self.centre.shown != "map"
        if inside and self.room is None:
            self.room = RoomPanel(self.controller)
            self._place.addWidget(self.room)
        panel = self.room if inside and self.room else self.hex
        if self._place.currentWidget() is not panel:
            # Left to Qt, the keyboard would go to the next field, and Space would be typed into the notes.
            if self._place.isAncestorOf(self.window().focusWidget() or self):
                self.centre.setFocus()
            self._place.setCurrentWidget(panel)
            self.docks["Hex"].rename("Room" if inside else "Hex")
            self.docks["Hex"].raise_()

    def show_floating_docks(self, shown: bool) -> None:
        """They are windows of their own, and would stay in front of Prep."""
        self._floating += [dock for dock in self.docks.values() if dock.isFloating() and dock.isVisible() and not shown]
        for dock in self._floating:
            dock.setVisible(shown)
        self._floating = [] if shown else self._floating

    def restyle(self) -> None:
        self.map.restyle()
        if "floor" in self.centre.pages:
            self.centre.pages["floor"].refresh()

    def settle_in(self, view: MapView | None) -> None:
        """Once it has its size: the docks, the map and the players' screen, as they were left."""
        self._take_layout()
        if view and self.controller.campaign.get(Level, view.level):
            if view.level != self.controller.level:
                self.controller.select(view.level, CENTRE)
            self.map.look_at(QPointF(view.x, view.y), view.hex_px)
            self.map.keep_party_in_view()
        else:
            self.map.fit()
        if self.controller.campaign.question:
            self.docks["Now"].bring_forward()
        self.centre.refresh()
        self.centre.setFocus()
        self.players.resume()

    def _layout_for_size(self) -> str:
        """A laptop and a desk monitor each keep their own arrangement."""
        return "table" if self.height() >= ROOM_FOR_THREE else "table, low"

    def _take_layout(self) -> None:
        self._layout_in_use = self._layout_for_size()
        if not self.restoreState(unpacked(self._settings.layouts.get(self._layout_in_use, ""))):
            self.reset_layout()
        self._in_use = {title: not self.docks[title].isHidden() for title in self._in_use}
        self._show_extras()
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
        if across and not dock.isFloating() and self.party.minimumHeight() < MAX_HEIGHT:
            self.resizeDocks([dock], [1], Qt.Orientation.Vertical)  # as low as its cards allow

    def finish_typing(self) -> None:
        self.hex.notes.save()
        if self.room:
            self.room.notes.save()

    def remember(self) -> MapView:
        if not self._floating:
            self._settings.layouts[self._layout_in_use] = packed(self.saveState())
        centre = self.map.centre
        return MapView(level=self.controller.level, x=centre.x(), y=centre.y(), hex_px=self.map.hex_px)

    def _place_docks(self) -> None:
        left, right = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea
        for dock, area in zip(
            (self.docks[title] for title in DOCKS),
            (left, left, _Area.BottomDockWidgetArea, right, right, right),
            strict=True,
        ):
            self.addDockWidget(area, dock)
            dock.setFloating(False)
            dock.show()
        for title in EXTRAS:
            self.docks[title].setFloating(False)
            self.tabifyDockWidget(self.docks["Hex"], self.docks[title])
            self.docks[title].setVisible(self._in_use.get(title, False))

    def reset_layout(self) -> None:
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        self._place_docks()
        clock, hazard, party, now, hex_, journal = (self.docks[title] for title in DOCKS)
        height, wide = self.height(), self.width() >= 1600
        up, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        if height < ROOM_FOR_THREE:
            self.tabifyDockWidget(hex_, journal)
            self.resizeDocks([clock, hazard], [max(200, height - 434), 244], up)
        else:
            self.addDockWidget(_Area.LeftDockWidgetArea, journal)
            self.resizeDocks([clock, hazard, journal], [220, 262, height - 650], up)
        hex_.raise_()
        self.resizeDocks([now, hex_], [height * 54 // 100, height * 44 // 100], up)
        self.resizeDocks([clock, now], [300 if wide else 216, 400 if wide else 346], across)
        self.resizeDocks([party], [156], up)
