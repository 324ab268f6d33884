"""The list of the tools for a floor plan, and the two that draw nothing."""

from PySide6.QtWidgets import QLayout

from referee_screen.ui.fields.selection_fields import TickBox
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.tools.door_tools import AddDoor, AddStairs
from referee_screen.ui.prep.map.tools.grid_tool import FitTheGrid
from referee_screen.ui.prep.map.tools.plan_tool import PlanTool
from referee_screen.ui.prep.map.tools.shape_tools import AddCorridor, AddOutline, AddRoom, AddRoundRoom, Extend
from referee_screen.ui.widgets.basics import column


class Point(PlanTool):
    name = title = "Select"
    glyph, key = "mouse-pointer-2", "V"
    hint = "Click a room to key it, or a door to change it. The wheel zooms."


class Remove(PlanTool):
    name, title, glyph, key = "Erase", "Erase", "eraser", "E"
    hint = "Click a room or a door to remove it. A room’s doors go with it."

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        tip = "A room that you have keyed stays in the list, and is the next to be drawn."
        self._keeps_key = TickBox("Keep what I have written", tip, on=True)

    def options(self) -> QLayout:
        return column(self._keeps_key)

    def room_clicked(self, room: int) -> None:
        if self._keeps_key.isChecked() and self.inside.is_keyed(room):
            self.inside.remove_shape(room)
        else:
            self.inside.remove_room(room)

    def door_clicked(self, door: int) -> bool:
        self.inside.remove_door(door)
        return True


KINDS: tuple[type[PlanTool], ...] = (
    *(Point, AddRoom, AddRoundRoom, AddOutline, AddCorridor),
    *(Extend, AddDoor, AddStairs, Remove, FitTheGrid),
)
