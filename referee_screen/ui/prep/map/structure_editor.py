"""Keying one structure, in place of the map: its tools, its plan and its key."""

from functools import partial
from typing import TypeVar

from pydantic import JsonValue
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from referee_screen.floors.plan import Square
from referee_screen.hexes.grid import Place
from referee_screen.model.world import Site
from referee_screen.rules.structures.structure_edits import EditSite, MakeStructure
from referee_screen.rules.world import sites
from referee_screen.scenes.floor import referee_floor
from referee_screen.ui.core.command import KeyedButton
from referee_screen.ui.fields.players_marks import ShowName
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.samples import map_style
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.inspectors.floor import FloorTabs, PictureTarget
from referee_screen.ui.prep.map.inspectors.room import RoomInspector
from referee_screen.ui.prep.map.inspectors.site import SiteInspector
from referee_screen.ui.prep.map.inspectors.traps import fill_door_menu
from referee_screen.ui.prep.map.tools import plan_tools
from referee_screen.ui.prep.map.tools.grid_tool import FitTheGrid
from referee_screen.ui.prep.map.tools.plan_tool import PlanTool
from referee_screen.ui.prep.map.tools.shape_tools import AddRoom
from referee_screen.ui.prep.map.tools.toolbox import Toolbox
from referee_screen.ui.prep.map.tools.tracing_canvas import Tracer, TracingCanvas
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, column, framed, item, row
from referee_screen.ui.widgets.invitation import Invitation

T = TypeVar("T", bound=PlanTool)


class StructureEditor(PictureTarget):
    left = Signal()

    def __init__(self, editor: MapEditorState, parent: QWidget) -> None:
        super().__init__(parent)
        self._editor = editor
        inside = self.inside = StructureEditorState(editor, self)
        self.toolbox = Toolbox([kind(inside) for kind in plan_tools.KINDS], 5)
        self.view, self.site, self.room = TracingCanvas(), SiteInspector(inside, self.toolbox), RoomInspector(inside)
        self._fields = RecordFields(editor.controller, Site, self._change)
        self._name = self._fields.line("name", "Name of the structure", title=True)
        self._show_name = ShowName(self._fields, partial(sites.players_site_title, editor.campaign), "structure")
        self._others = Button(glyph="chevron-down", look="flat", tip="The other structures in this hex").opens(
            self._fill_others
        )
        add_floor = Button("Add a floor", inside.add_floor, glyph="plus", look="flat", tip="With a plan of its own")
        self._remake = framed(row(add_floor, *self._makers("Roll afresh", "Start blank", "Picture…")))
        self._floors = FloorTabs(inside)
        drawing = column(self._floors, self.view, gap=4)
        drawing.setStretchFactor(self.view, 1)
        self._drawing = framed(drawing)
        back = KeyedButton("prep-back", "Back to the map", self.left.emit, glyph="arrow-left", tip="Back to the map")
        naming = column(self._name, self._show_name, gap=0)
        bar = framed(row(back, self._others, naming, self._remake), "panel", (theme.MARGIN, 5))
        makers = self._makers("Roll its plan and key", "Draw it myself", "Use my own picture…", "primary")
        self._unkeyed = Invitation(
            "dices", "It has no plan yet", "Left alone, it is rolled when the party goes in.", *makers
        )
        self._middle = QStackedWidget()
        for page in (self._drawing, self._unkeyed):
            self._middle.addWidget(page)
        self._middle.setMinimumWidth(360)
        self._splitter = QSplitter(self, childrenCollapsible=False, handleWidth=4)
        for number, part in enumerate((self.site, self._middle, self.room)):
            self._splitter.addWidget(part)
            self._splitter.setStretchFactor(number, 1 if part is not self._middle else 6)
        self.reset_layout()
        layout = column(bar, self._splitter, gap=4)
        layout.setStretchFactor(self._splitter, 1)
        self.setLayout(layout)
        inside.moved.connect(self.refresh)
        inside.turned.connect(self.view.fit)
        inside.sketched.connect(self.view.update)
        self.picture_dropped.connect(self.site.floor.use_picture)
        self.site.floor.pictured.connect(self._offer_the_grid)
        self._tool(FitTheGrid).done = self._grid_fitted
        self.toolbox.chosen.connect(self._take_tool)
        self.view.room_clicked.connect(lambda room: self.toolbox.tool.room_clicked(room))
        self.view.room_double_clicked.connect(self._name_room)
        self.view.area_dragged.connect(self._area_dragged)
        self.view.door_clicked.connect(self._door_clicked)
        self.view.menu_wanted.connect(self._menu)

    def reset_layout(self) -> None:
        self._splitter.setSizes([280, 600, 340])

    def _makers(self, roll: str, blank: str, picture: str, look: str = "") -> tuple[Button, ...]:
        return (
            Button(
                roll,
                partial(self.make, blank=False),
                glyph="dices",
                look=look,
                tip="A new plan and key, from the tables",
            ),
            Button(blank, partial(self.make, blank=True), glyph="file", tip="An empty plan, to draw and key yourself"),
            Button(
                picture,
                self.site.floor.choose_picture,
                glyph="image",
                tip="Your own map of this floor. Or drop one here.",
            ),
        )

    def open(self, key: tuple[int, Place, int], room: int = 0) -> None:
        self.toolbox.choose(self.toolbox.tools[0])
        self.inside.go_to(key, room)
        self.view.fit()
        if not self.inside.is_fitted:
            self._offer_the_grid()

    def _tool(self, kind: type[T]) -> T:
        return next(tool for tool in self.toolbox.tools if isinstance(tool, kind))

    def _offer_the_grid(self) -> None:
        if self.inside.shown.picture and not self.inside.has_rooms_here:
            self.toolbox.choose(self._tool(FitTheGrid))
            self.view.fit()

    def _grid_fitted(self) -> None:
        self.toolbox.choose(self._tool(AddRoom))
        self.view.fit()
        self.view.setFocus()

    def make(self, *, blank: bool) -> None:
        def show_it() -> None:
            self.toolbox.choose(self.toolbox.tools[blank])
            self.view.fit()

        self._editor.do(MakeStructure(**self.inside.at, blank=blank), then=show_it)

    def finish_typing(self) -> None:
        self._name.commit()
        self.site.finish_typing()
        self.room.finish_typing()

    def refresh(self) -> None:
        campaign, site, structure = self._editor.campaign, self.inside.site, self.inside.structure
        if site is None:
            return
        self._name.hint = sites.site_title(campaign, site)
        self._fields.show(site)
        self._others.say(f"{self.inside.key[1].label}, structure {site.number}")
        self._remake.setVisible(structure is not None)
        self._middle.setCurrentWidget(self._drawing if structure else self._unkeyed)
        if structure:
            scene = referee_floor(campaign, structure, self._editor.controller.picture, self.inside.floor)
            self.view.show_floor(scene, map_style())
            self.view.select(self.inside.room or None)
        self._floors.refresh()
        self.toolbox.tool.refresh()
        self.site.refresh()
        self.room.refresh()

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditSite(**self.inside.at, changes={key: value}))

    def _fill_others(self, menu: QMenu) -> None:
        hex_ = self.inside.hex
        for site in hex_.sites if hex_ else ():
            words = f"{site.number}  {sites.site_title(self._editor.campaign, site)}"
            key = (*self.inside.key[:2], site.number)
            item(menu, words, partial(self.open, key), checked=key == self.inside.key)

    def _take_tool(self) -> None:
        tool = self.toolbox.tool
        tool.refresh()
        self.view.set_tool(tool.gesture)
        self.view.trace_with(tool if isinstance(tool, Tracer) else None)

    def _name_room(self, room: int) -> None:
        if isinstance(self.toolbox.tool, plan_tools.Point):
            self.room.name_it()

    def _area_dragged(self, corner: Square, other_corner: Square) -> None:
        self.view.hold_still()  # or the grid would jump between one room and the next
        self.toolbox.tool.area_dragged(corner, other_corner)

    def _door_clicked(self, door: int) -> None:
        if not self.toolbox.tool.door_clicked(door):
            self._menu(0, door, self.view.mapToGlobal(self.view.point_of_door(door).toPoint()))

    def _menu(self, room: int, door: int, at: QPoint) -> None:
        found = self.inside.structure.door(door) if self.inside.structure else None
        if not (found or room):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if found:
            fill_door_menu(self.inside, found, menu)
        else:
            self.inside.choose(room)
            self.inside.fill_room_menu(menu)
        menu.popup(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
