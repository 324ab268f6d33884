"""The tools for a floor plan. Each answers the gestures that `FloorView` reports."""

from PySide6.QtWidgets import QLayout

from referee_screen.common.formatting import capitalised
from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, DoorKind, Square, beside, block, extent
from referee_screen.ui.canvas import floor_canvas
from referee_screen.ui.fields.choice_fields import Dropdown, TickBox
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.widgets.basics import column


class PlanTool:
    name: str
    title: str
    glyph: str
    key: str
    hint: str
    gesture: floor_canvas.Tool = "select"

    def __init__(self, inside: StructureEditorState) -> None:
        self.inside = inside

    def options(self) -> QLayout:
        return column()

    def room_clicked(self, room: int) -> None:
        self.inside.choose(room)

    def door_clicked(self, door: int) -> bool:
        """Whether the tool has a use for the click. If not, the door's menu opens."""
        return False

    def area_dragged(self, corner: Square, other_corner: Square) -> None:
        """For a tool whose gesture is an area."""

    def rooms_linked(self, start: int, end: int) -> None:
        """For a tool whose gesture is a link."""


class Point(PlanTool):
    name = title = "Select"
    glyph, key = "mouse-pointer-2", "V"
    hint = "Click a room to key it, or a door to change it. The wheel zooms."


class AddRoom(PlanTool):
    name, title, glyph, key = "Room", "Add a room", "square-plus", "A"
    hint = "Drag from corner to corner. A square is five feet."
    gesture = "area"

    def area_dragged(self, corner: Square, other_corner: Square) -> None:
        if self.inside.redraw(lambda plan: editing.add_room(plan, corner, other_corner)):
            self.inside.choose(self.inside.rooms[-1])


class Extend(PlanTool):
    name, title, glyph, key = "Extend", "Extend a room", "expand", "X"
    hint = "Drag out from a room, or along its wall, to add that floor to it."
    gesture = "area"

    def area_dragged(self, corner: Square, other_corner: Square) -> None:
        owners, area = self.inside.plan.owners(), block(*extent([corner, other_corner]))
        covered = [owners[square] for square in (corner, *area) if square in owners]
        touched = [owners[near] for square in area for near in beside(square) if near in owners]
        room = covered[0] if covered else self.inside.room if self.inside.room in touched or not touched else touched[0]
        if not owners:
            self.inside.editor.refuse("There is no room to extend yet. Draw one with the Room tool.")
        elif self.inside.redraw(lambda plan: editing.extend_room(plan, room, corner, other_corner)):
            self.inside.choose(room)


class AddDoor(PlanTool):
    name, title, glyph, key = "Door", "Add a door", "door-open", "D"
    hint = "Drag from room to room, or from the rock for a way in. Click a door to make it this kind."
    gesture = "link"

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self.way = Dropdown("Kind of door", ((capitalised(way.value), way) for way in DoorKind))
        self.way.show_value(DoorKind.DOOR)
        tip = "For a door to the outside, in a structure that stands across a way or hides one."
        self.far_side = TickBox("Comes out on the far side", tip=tip)

    def options(self) -> QLayout:
        return column(self.way, self.far_side, gap=6)

    def rooms_linked(self, start: int, end: int) -> None:
        far_side = self.far_side.isChecked() and OUTSIDE in (start, end)
        self.inside.add_door(start, end, self.way.value, far_side)

    def door_clicked(self, door: int) -> bool:
        self.inside.set_door(door, self.way.value)
        return True


class Remove(PlanTool):
    name, title, glyph, key = "Erase", "Erase", "eraser", "E"
    hint = "Click a room or a door to remove it. A room’s doors go with it."

    def room_clicked(self, room: int) -> None:
        self.inside.remove_room(room)

    def door_clicked(self, door: int) -> bool:
        self.inside.remove_door(door)
        return True


KINDS: tuple[type[PlanTool], ...] = (Point, AddRoom, Extend, AddDoor, Remove)
