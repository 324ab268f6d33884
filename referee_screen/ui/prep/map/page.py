"""The map page of Prep: the map with its docks round it or, in their place, one structure being keyed."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget, QWidget

from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import Place
from referee_screen.model.world import Faction, Hex, Level, Note
from referee_screen.rules.world.territories import land_of
from referee_screen.scenes.level import Overlay
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.inspector import NARROW, Inspector
from referee_screen.ui.prep.map.base.level_actions import LevelActions
from referee_screen.ui.prep.map.base.samples import draw_terrains_ahead
from referee_screen.ui.prep.map.canvas import EditorMap
from referee_screen.ui.prep.map.inspectors.hex import HexInspector
from referee_screen.ui.prep.map.inspectors.land import LandInspector
from referee_screen.ui.prep.map.inspectors.level import LevelInspector
from referee_screen.ui.prep.map.overlays import EditorOverlays
from referee_screen.ui.prep.map.structure_editor import StructureEditor
from referee_screen.ui.prep.map.tools import brushes, placing
from referee_screen.ui.prep.map.tools.tool import Select
from referee_screen.ui.prep.map.tools.toolbox import Toolbox
from referee_screen.ui.widgets.basics import STRETCH, Button, column
from referee_screen.ui.widgets.docks import Dock
from referee_screen.ui.widgets.slices import Slices

P = TypeVar("P", bound=Inspector)

ROOM_FOR_TWO = 900  # any lower, and the level and the lands share the hex's dock
MANY_CHANGES = 2_000  # after more, the map is redrawn in a frame of its own
CLOSE_ENOUGH = 60.0  # pixels across a hex, for one that is being shown

_INSPECTORS = {"Hex": "hex", "Level": "level", "Factions": "lands"}  # each dock, and the property that fills it
_Area = Qt.DockWidgetArea


class MapPage(QMainWindow):
    def __init__(self, controller: CampaignController, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.controller = controller
        editor = self.editor = MapEditorState(controller, self)
        self.work = LevelActions(editor)
        self.map = EditorMap(editor)
        self.floats = EditorOverlays(self.map, editor, self.work)
        self._claim = brushes.TerritoryBrush(editor)
        self.terrain_brush = brushes.TerrainBrush(editor)
        drawing = Select(editor), self.terrain_brush, placing.SideTool(editor), placing.StructureTool(editor)
        marking = (
            brushes.CourseBrush(editor),
            placing.StairsTool(editor),
            placing.LabelTool(editor, self.map.anchor_at),
            self._claim,
            brushes.RevealBrush(editor),
        )
        self.toolbox = Toolbox(
            [
                *drawing,
                *marking,
                placing.PartyTool(editor),
                brushes.LockBrush(editor),
                brushes.EraseBrush(editor),
                brushes.RerollBrush(editor),
            ]
        )
        self._on_selection = Button(pressed=lambda: self.map.tool.use_on_selection(), glyph="corner-down-left")
        tools = Inspector(NARROW)
        tools.lay_out(column(self.toolbox, self._on_selection, STRETCH))
        self._inspectors: list[Inspector] = []  # those that have been filled in
        self._has_opened = False
        self._filling, self._redrawing = Slices(self), Slices(self)
        self.docks = {"Tools": Dock("Tools", tools)}
        self.docks |= {title: Dock(title, Inspector()) for title in _INSPECTORS}
        self._middle = QStackedWidget()
        self._middle.addWidget(self.map)
        self._middle.setMinimumSize(self.map.minimumSize())  # or the plan's columns would squeeze the docks
        self.setCentralWidget(self._middle)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self._arranged = False
        self._kept: QByteArray | None = None  # the arrangement, while docks are put away
        self._place_docks()
        self._connect()

    def _connect(self) -> None:
        editor = self.editor
        self.controller.changed.connect(self._refresh)
        editor.selected.connect(self._selected)
        editor.restaged.connect(self._restaged)
        editor.finishing.connect(self.finish_typing)
        editor.structure_wanted.connect(lambda place, site: self.show_structure(self.controller.level, place, site))
        editor.land_wanted.connect(self._paint_land)
        self.toolbox.chosen.connect(self._take_tool)
        for title in _INSPECTORS:
            self.docks[title].visibilityChanged.connect(partial(self._dock_shown, title))

    @cached_property
    def hex(self) -> HexInspector:
        return self._put_in_dock("Hex", HexInspector(self.editor))

    @cached_property
    def level(self) -> LevelInspector:
        return self._put_in_dock("Level", LevelInspector(self.editor, self.work))

    @cached_property
    def lands(self) -> LandInspector:
        return self._put_in_dock("Factions", LandInspector(self.editor))

    def _put_in_dock(self, title: str, inspector: P) -> P:
        dock = self.docks[title]
        if blank := dock.widget():
            blank.deleteLater()
        inspector.refresh()
        dock.setWidget(inspector)
        inspector.show()
        self._inspectors.append(inspector)
        return inspector

    def _dock_shown(self, title: str, is_shown: bool) -> None:
        """Makes an inspector when it is first seen. As the page opens they come a frame apart, after the map."""
        if is_shown and self._has_opened:
            getattr(self, _INSPECTORS[title])
        elif is_shown:
            self._filling.run(self._fill_docks_in_view())

    def _fill_docks_in_view(self) -> Iterator[object]:
        self._has_opened = True
        for title, name in _INSPECTORS.items():
            if not self.docks[title].visibleRegion().isEmpty():
                yield getattr(self, name)
        yield from draw_terrains_ahead()

    @cached_property
    def keying(self) -> StructureEditor:
        """The structure editor. It is a third of the page's widgets, so it is made when it is first wanted."""
        keying = StructureEditor(self.editor, self._middle)
        self._middle.addWidget(keying)
        keying.left.connect(self.show_map)
        return keying

    @property
    def is_keying(self) -> bool:
        return self._middle.currentWidget() is not self.map

    def to_export(self) -> dict[str, Any]:
        """What Export should offer first: the open structure, or the selected hexes."""
        if self.is_keying:
            return {"structure": self.keying.inside.key}
        return {"places": self.editor.places} if len(self.editor.places) > 1 else {}

    def restyle(self) -> None:
        self._refresh(ChangeSet(()))
        self.update()

    def finish_typing(self) -> None:
        for sheet in self._inspectors:
            sheet.finish_typing()
        if self.is_keying:
            self.keying.finish_typing()

    def show_hex(self, level: int, place: Place) -> None:
        if self.controller.campaign.get(Level, level) is None:
            self.editor.refuse(f"Level {level} has been deleted.")
            return
        self.controller.select(level, place)
        self.editor.select([place])
        self.show_map()
        self.map.refresh(None)
        self.map.bring_into_view(place, CLOSE_ENOUGH)
        self.docks["Hex"].bring_forward()

    def show_land(self, number: int) -> None:
        """Selects a faction's hexes on its level, or takes up the brush to paint some if it has none."""
        campaign = self.controller.campaign
        faction = campaign.one(Faction, number)
        held = [hex_ for hex_ in campaign.keyed(Hex).values() if hex_.faction == number]
        levels = [hex_.level for hex_ in held]
        level = faction.level if faction.level in levels else levels[0] if levels else faction.level
        self.show_map()
        if level and campaign.get(Level, level):
            self.work.go_to(level)
        self.editor.show_overlay(Overlay.FACTIONS, True)
        self.editor.select(hex_.place for hex_ in held if hex_.level == level)
        self._refresh(None)
        self.map.fit()
        if not held:
            self._paint_land(number)

    def show_structure(self, level: int, place: Place, site: int, room: int = 0) -> None:
        hex_ = self.controller.campaign.hex(level, place)
        if hex_ is None or hex_.site(site) is None:
            self.editor.refuse(f"That structure is no longer in {place.label}.")
            return
        self.controller.select(level, place)
        self.keying.open((level, place, site), room)
        self._middle.setCurrentWidget(self.keying)
        self._put_docks_away()
        self.keying.setFocus()  # not its first field, which a stray key would change

    def bookmark(self) -> Callable[[], None]:
        if self.is_keying:
            return partial(self.show_structure, *self.keying.inside.key, self.keying.inside.room)
        return partial(self.show_hex, *self.controller.selection)

    def show_map(self) -> None:
        if self.is_keying:
            self.finish_typing()
            self._middle.setCurrentWidget(self.map)
            self._bring_docks_back()
            self._refresh(None)
            self.map.setFocus()

    def _refresh(self, update: ChangeSet | None) -> None:
        """Updates the page, or puts that off until it is next shown."""
        changes = update.changes if update else ()
        if not self.isVisible() or (changes and all(isinstance(change.record, Note) for change in changes)):
            return
        if self.is_keying and self.keying.inside.site is None:
            self.show_map()
        elif self.is_keying:
            self.keying.refresh()
        else:
            self.map.tool.refresh()
            if len(changes) > MANY_CHANGES:  # the rest of the window has them to go through too
                self._redrawing.run(iter(()), partial(self._redraw, None))
            else:
                self._redraw(update)
            for inspector in self._inspectors:
                inspector.refresh()
            self._offer_the_selection()

    def _redraw(self, update: ChangeSet | None) -> None:
        self.map.refresh(update)
        self.floats.refresh()

    def _selected(self) -> None:
        if self.is_keying or not self.isVisible():
            return
        if self.controller.level != self.map.scene.level:
            self._refresh(None)
        else:
            self.hex.refresh()
            self._offer_the_selection()
            self.map.update()
            if isinstance(self.map.tool, Select | placing.StructureTool) and not self.docks["Hex"].isHidden():
                self.docks["Hex"].raise_()

    def _restaged(self) -> None:
        if self.isVisible() and not self.is_keying and not self._redrawing.is_running:
            self._redraw(ChangeSet(()))

    def _offer_the_selection(self) -> None:
        count = len(self.editor.places)
        self._on_selection.setVisible(count > 1 and isinstance(self.map.tool, brushes.Brush | placing.SideTool))
        self._on_selection.say(f"Use it on the {counted(count, 'hex', 'hexes')}")

    def _take_tool(self) -> None:
        self.toolbox.tool.refresh()
        self.map.use(self.toolbox.tool)
        self._restaged()
        self._offer_the_selection()

    def _paint_land(self, land: int) -> None:
        self.toolbox.choose(self._claim)
        self._claim.picker.pick((land_of(self.controller.campaign, land).kind, land))

    def showEvent(self, event: QShowEvent) -> None:
        if not self._arranged:
            self._arrange()
        if not self.is_keying:
            self._bring_docks_back()
        self._refresh(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish_typing()
        # A floating dock is a window of its own, and would stay over the Table.
        if not event.spontaneous() and any(dock.isFloating() for dock in self.docks.values()):
            self._put_docks_away()

    def _put_docks_away(self) -> None:
        if self._kept is None:
            if not self._arranged:
                self._arrange()
            self._kept = super().saveState()
            for dock in self.docks.values():
                dock.hide()

    def _bring_docks_back(self) -> None:
        if self._kept is not None:
            kept, self._kept = self._kept, None
            super().restoreState(kept)

    def saveState(self, /, version: int | None = 0) -> QByteArray:
        if not self._arranged:
            return QByteArray()  # it has never had a size to be arranged in
        return super().saveState(version) if self._kept is None else self._kept

    def restoreState(self, state: QByteArray | bytes | bytearray | memoryview, /, version: int | None = 0) -> bool:
        self._bring_docks_back()
        restored = super().restoreState(state, version)
        self._arranged |= restored
        if self.is_keying or (not self.isVisible() and any(dock.isFloating() for dock in self.docks.values())):
            self._put_docks_away()
        return restored

    def reset_layout(self) -> None:
        self._arranged, self._kept = False, None
        if self.is_keying:
            self.keying.reset_layout()
            self._put_docks_away()
        elif self.isVisible():
            self._arrange()

    def _place_docks(self) -> None:
        for title, dock in self.docks.items():
            self.addDockWidget(_Area.LeftDockWidgetArea if title == "Tools" else _Area.RightDockWidgetArea, dock)
            dock.setFloating(False)
            dock.show()

    def _arrange(self) -> None:
        self._arranged = True
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        self._place_docks()
        tools, hex_, level, lands = self.docks.values()
        if self.height() < ROOM_FOR_TWO:
            self.tabifyDockWidget(hex_, level)
        else:
            self.addDockWidget(_Area.LeftDockWidgetArea, level)
            self.resizeDocks([tools, level], [self.height() - 430, 430], Qt.Orientation.Vertical)
        self.tabifyDockWidget(hex_ if self.height() >= ROOM_FOR_TWO else level, lands)
        hex_.raise_()
        wide = self.width() >= 1600
        self.resizeDocks([tools, hex_], [330 if wide else 280, 400 if wide else 336], Qt.Orientation.Horizontal)
