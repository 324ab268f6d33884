"""The play workspace, which the referee knows as Table: the map, and the layout of the docks round it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QTabWidget, QWidget

from referee_screen.hexes.grid import CENTRE, DIRECTIONS
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.world import Level
from referee_screen.rules.core.references import party_place
from referee_screen.ui.core.command import Command, Commands, Scope
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.settings import MapView, Settings, packed, unpacked
from referee_screen.ui.play.centre.stack import Centre, CentreView
from referee_screen.ui.play.commands.fight import FightCommands
from referee_screen.ui.play.commands.leads import LeadCommands
from referee_screen.ui.play.commands.party import PartyCommands
from referee_screen.ui.play.commands.time import TimeCommands
from referee_screen.ui.play.commands.town import TownCommands
from referee_screen.ui.play.commands.travel import TravelCommands
from referee_screen.ui.play.docks import EXTRA_DOCKS, MAIN_DOCKS, DockName, PanelContext
from referee_screen.ui.play.map.exits import move_command
from referee_screen.ui.play.map.overlays import Overlays
from referee_screen.ui.play.map.play_map import PlayMap
from referee_screen.ui.play.offer_commands import DoorCommands, GearCommands
from referee_screen.ui.play.panels.clock import ClockPanel
from referee_screen.ui.play.panels.hazard import HazardPanel
from referee_screen.ui.play.panels.hex import HexPanel
from referee_screen.ui.play.panels.journal import JournalPanel
from referee_screen.ui.play.panels.now.panel import NowPanel
from referee_screen.ui.play.panels.party.panel import MAX_HEIGHT, PartyPanel
from referee_screen.ui.play.view_commands import (
    answer_commands,
    dock_commands,
    lands_shown,
    map_commands,
    scrolling_command,
    things_commands,
)
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.widgets.basics import Button, shortened
from referee_screen.ui.widgets.docks import Dock

if TYPE_CHECKING:
    from referee_screen.ui.play.centre.town.leads import TownPanel
    from referee_screen.ui.play.panels.room import RoomPanel

TALL_WINDOW = 860  # in a lower one, the journal is a tab beside the hex
_LAYOUT_DEPTH = 4  # each round of layout requests settles one more level of widgets
_USUAL_DOORS = 4
_LOW_HAZARD_HEIGHT = 244

_Area = Qt.DockWidgetArea
# In the order in which the menus list them.
_COMMAND_GROUPS = (
    *(TimeCommands, TravelCommands, DoorCommands, TownCommands),
    *(PartyCommands, LeadCommands, GearCommands, FightCommands),
)


class PlayWorkspace(QMainWindow):
    def __init__(
        self,
        controller: CampaignController,
        settings: Settings,
        window: QMainWindow,
        commands: Commands,
        players: PlayersScreen,
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.controller, self._settings, self.commands, self.players = controller, settings, commands, players
        self.now = NowPanel(controller, commands)  # it hears of a change first, since others ask what it is saying
        self.map = PlayMap(controller, lands_shown(settings))
        self.centre = Centre(controller, commands, self.map)
        self.map.is_about_to_hide = self.centre.is_leaving_the_map
        for group in _COMMAND_GROUPS:
            commands.add(group(controller, window).commands())
        self._add_commands(answer_commands(self.now))
        self._add_commands(map_commands(controller, settings, self.map, self.centre, self._show_legend))
        self._add_commands(self.centre.brush.commands())
        self._add_commands(things_commands(controller, self.centre))
        self.overlays = Overlays(self.map, controller, commands)
        self._show_legend(settings.legend)
        self.clock = ClockPanel(controller, commands)
        self.hazard = HazardPanel(controller, commands, self.now.press_face)
        self.party = PartyPanel(controller, commands)
        self.hex = HexPanel(controller, commands, self.now.is_saying)
        self.room: RoomPanel | None = None
        self.town: TownPanel | None = None
        self._place = QStackedWidget()
        self._place.addWidget(self.hex)
        self.journal = JournalPanel(controller, self.map.show_hex, self.now.said_entries)
        panels = (self.clock, self.hazard, self.party, self.now, self._place, self.journal)
        self.docks = {name: Dock(name, panel) for name, panel in zip(MAIN_DOCKS, panels, strict=True)}
        context = PanelContext(controller, commands, players)
        self.docks |= {name: Dock(name, partial(extra.make, context)) for name, extra in EXTRA_DOCKS.items()}
        self._add_commands(dock_commands(self.docks, self.reset_layout))
        commands.add([scrolling_command(settings, window)])
        commands.panels += (self.now, self._place, self.centre, self.party, self.clock)
        commands.panels += (self.docks[DockName.TASKS], self.docks[DockName.ARTIFACTS])
        self._in_use = {name: False for name, extra in EXTRA_DOCKS.items() if extra.in_use}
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
        self.now.needs_attention.connect(self.docks[DockName.NOW].bring_forward)
        self.docks[DockName.NOW].visibilityChanged.connect(self._follow_now)
        self.now.needs_answer.connect(self._take_keyboard_from_button)
        self.centre.refreshed.connect(self._show_place)
        players.referee_map = self.map
        players.panel_wanted.connect(self.docks[DockName.PLAYERS].bring_forward)
        controller.changed.connect(self._refresh_docks)
        commands.keys_changed.connect(self._show_keys)
        self._show_keys()

    def _show_keys(self) -> None:
        self.map.show_keys({one: self.commands.key(move_command(one)) for one in DIRECTIONS})
        self.now.show_keys()

    def _follow_now(self, is_in_view: bool) -> None:
        """What Now would say goes to the other panels while it is closed."""
        if self.isVisible() and is_in_view != self.now.is_in_view:
            self.now.is_in_view = is_in_view
            self.journal.reload()
            for panel in filter(None, (self.hex, self.room)):
                panel.ask_for_refresh()

    def _add_commands(self, commands: Iterable[Command]) -> None:
        self.commands.add(replace(command, scope=Scope.PLAY) for command in commands)

    def _show_legend(self, shown: bool) -> None:
        self.overlays.show_legend(shown)

    def _refresh_docks(self) -> None:
        """Opens the extra docks that the campaign has begun to use, and closes those that it has stopped using."""
        campaign = self.controller.campaign
        self.docks[DockName.HAZARD].rename(shortened(campaign.rules.hazard.name, 24))
        in_use = {name: extra.in_use(campaign) for name, extra in EXTRA_DOCKS.items() if extra.in_use}
        for name, used in in_use.items():
            if used and not self._in_use[name]:
                self.docks[name].bring_forward()
            elif self._in_use[name] and not used:
                self.docks[name].hide()
        self._in_use = in_use

    def _show_place(self) -> None:
        """The Hex dock describes the hex while the map is shown, and otherwise the room or the town."""
        campaign, has_no_map = self.controller.campaign, self.centre.shown is not CentreView.MAP
        panel: QWidget
        if has_no_map and campaign.structure is not None:
            title, panel = "Room", self._room_panel()
        elif has_no_map and campaign.party.in_town and campaign.rules.people.in_use:
            title, panel = "Town", self._town_panel()
        else:
            title, panel = "Hex", self.hex
        if self._place.currentWidget() is not panel:
            # Left to Qt, the keyboard would go to the next field, and Space would be typed into the notes.
            if self._place.isAncestorOf(self.window().focusWidget() or self):
                self.centre.setFocus()
            self._place.setCurrentWidget(panel)
            self.docks[DockName.HEX].rename(title)
            self.docks[DockName.HEX].raise_()

    def _room_panel(self) -> "RoomPanel":
        if self.room is None:
            from referee_screen.ui.play.panels.room import RoomPanel

            self.room = RoomPanel(self.controller, self.now.is_saying)
            self._place.addWidget(self.room)
        return self.room

    def _town_panel(self) -> "TownPanel":
        if self.town is None:
            from referee_screen.ui.play.centre.town.leads import TownPanel

            self.town = TownPanel(self.controller, self.commands)
            self._place.addWidget(self.town)
        return self.town

    def make_ahead(self) -> Iterator[None]:
        """Makes, a piece at a time, the widgets that the first fight, structure or visit to town would have to."""
        yield from self.centre.make_ahead()
        self._room_panel().ensurePolished()
        yield
        yield from self._room_panel().ways.make_ahead(_USUAL_DOORS)
        self._town_panel().ensurePolished()

    def show_place(self, place: Reference) -> None:
        """Selects a hex and shows it on the map or, in the structure that the party is inside, a room on the plan."""
        structure = self.controller.campaign.structure
        if structure and place.is_indoors and place.structure_key == structure.key:
            self.controller.select(*place.hex_key)
            if place.kind is ReferenceKind.ROOM:
                self.controller.select_room(place.number)
            self.centre.look_at(CentreView.FLOOR)
        else:
            self.centre.look_at(CentreView.MAP)
            self.map.show_hex(*place.hex_key)
        if not self.docks[DockName.HEX].isHidden():
            self.docks[DockName.HEX].raise_()

    def bookmark(self) -> Callable[[], None]:
        """A function that shows again what is shown now or, once the party has moved on, shows the party."""
        controller, campaign = self.controller, self.controller.campaign
        selection, room, view, middle = controller.selection, controller.room, self.centre.shown, self.map.centre
        state = party_place(campaign), self.centre.called_for
        tabs = [dock for dock in self.docks.values() if not dock.visibleRegion().isEmpty()]

        def show_again() -> None:
            if state != (party_place(campaign), self.centre.called_for) or not campaign.get(Level, selection[0]):
                self.centre.look_at(self.centre.called_for)
                self.map.show_hex(*campaign.here.key)
                return
            self.centre.look_at(view)
            controller.select(*selection)
            if campaign.structure and campaign.structure.room(room):
                controller.select_room(room)
            self.map.glide_to(middle)
            for dock in tabs:
                dock.raise_()

        return show_again

    def panels_in_order(self) -> list[QWidget]:
        """The order in which the keyboard comes to them: first whatever is likeliest to need the referee."""
        is_a_place = self.centre.shown in (CentreView.MAP, CentreView.FLOOR)
        middle = (self._place, self.centre) if is_a_place else (self.centre, self._place)
        return [self.now, *middle, self.party, self.clock, self.hazard, self.journal] if self.isVisible() else []

    def _take_keyboard_from_button(self) -> None:
        """Enter is about to mean “Roll for me”, and must not press again the button that asked."""
        if isinstance(self.window().focusWidget(), Button) and self.isVisible():
            self.centre.setFocus()

    def show_floating_docks(self, shown: bool) -> None:
        """Floating docks are windows of their own, and would stay in front of Prep unless hidden."""
        self._floating += [dock for dock in self.docks.values() if dock.isFloating() and dock.isVisible() and not shown]
        for dock in self._floating:
            dock.setVisible(shown)
        self._floating = [] if shown else self._floating

    def restyle(self) -> None:
        self.map.restyle()
        self.centre.restyled.emit()

    def restore_view(self, view: MapView | None) -> None:
        """Puts the docks, the map and the players' screen as they were left. The window must have its size first."""
        if self._layout_in_use != self._layout_for_size():
            self._restore_layout()
        self._fit_party()
        if self.controller.campaign.question:
            self.docks[DockName.NOW].bring_forward()
        for _ in range(_LAYOUT_DEPTH):  # or the first frame would be painted again as each layout settled
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._layout_in_use not in self._settings.layouts and self.height() < TALL_WINDOW:
            # A large party has taken room from the clock and the die alike, and only the clock can spare it.
            self.resizeDocks([self.docks[DockName.HAZARD]], [_LOW_HAZARD_HEIGHT], Qt.Orientation.Vertical)
        if view and self.controller.campaign.get(Level, view.level):
            if view.level != self.controller.level:
                self.controller.select(view.level, CENTRE)
            self.map.look_at(QPointF(view.x, view.y), view.hex_px)
            self.map.keep_party_in_view()
        else:
            self.map.fit()
        self.centre.refresh()
        self.centre.setFocus()
        self.players.resume()

    def _layout_for_size(self) -> str:
        """The name under which the layout is saved: a laptop and a desk monitor each keep their own."""
        return "table" if self.height() >= TALL_WINDOW else "table, low"

    def _restore_layout(self) -> None:
        is_first, self._layout_in_use = not self._layout_in_use, self._layout_for_size()
        if not self.restoreState(unpacked(self._settings.layouts.get(self._layout_in_use, ""))):
            if is_first:
                self._arrange_docks()  # they have only just been placed
            else:
                self.reset_layout()
        self._in_use = {name: not self.docks[name].isHidden() for name in self._in_use}
        self._refresh_docks()
        if layout := self.layout():
            layout.activate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._layout_in_use:
            self._restore_layout()  # before the panels are shown, so that each is laid out only at its real size
        elif not self._resizing.isActive():
            self.save_view()  # before the new size squeezes it
            self._resizing.start()
        super().resizeEvent(event)

    def _resized(self) -> None:
        if self._layout_in_use != self._layout_for_size():
            self._restore_layout()
            self._fit_party()
        self.map.keep_party_in_view()

    def _fit_party(self) -> None:
        dock = self.docks[DockName.PARTY]
        across = self.dockWidgetArea(dock) in (_Area.BottomDockWidgetArea, _Area.TopDockWidgetArea)
        if across and not dock.isFloating() and self.party.minimumHeight() < MAX_HEIGHT:
            self.resizeDocks([dock], [1], Qt.Orientation.Vertical)  # as low as its cards allow

    def finish_typing(self) -> None:
        self.hex.notes.save()
        if self.room:
            self.room.notes.save()

    def save_view(self) -> MapView:
        """Puts the layout of the docks in the settings, and returns where the map is looking."""
        if not self._floating:
            self._settings.layouts[self._layout_in_use] = packed(self.saveState())
        centre = self.map.centre
        return MapView(level=self.controller.level, x=centre.x(), y=centre.y(), hex_px=self.map.hex_px)

    def _place_docks(self) -> None:
        left, right = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea
        for dock, area in zip(
            (self.docks[name] for name in MAIN_DOCKS),
            (left, left, _Area.BottomDockWidgetArea, right, right, right),
            strict=True,
        ):
            self.addDockWidget(area, dock)
            dock.setFloating(False)
            dock.show()
        for name in EXTRA_DOCKS:
            self.docks[name].setFloating(False)
            self.tabifyDockWidget(self.docks[DockName.HEX], self.docks[name])
            self.docks[name].setVisible(self._in_use.get(name, False))

    def reset_layout(self) -> None:
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        self._place_docks()
        self._arrange_docks()

    def _arrange_docks(self) -> None:
        clock, hazard, party, now, hex_, journal = (self.docks[name] for name in MAIN_DOCKS)
        height, wide = self.height(), self.width() >= 1600
        up, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        if height < TALL_WINDOW:
            self.tabifyDockWidget(hex_, journal)
            self.resizeDocks([clock, hazard], [max(200, height - 434), _LOW_HAZARD_HEIGHT], up)
        else:
            self.addDockWidget(_Area.LeftDockWidgetArea, journal)
            self.resizeDocks([clock, hazard, journal], [220, 262, height - 650], up)
        hex_.raise_()
        share = 54 if height < TALL_WINDOW else 60
        self.resizeDocks([now, hex_], [height * share // 100, height * (98 - share) // 100], up)
        self.resizeDocks([clock, now], [300 if wide else 216, 400 if wide else 346], across)
        self.resizeDocks([party], [156], up)
