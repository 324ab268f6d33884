"""The tools that join the rooms of a floor plan: doors, and stairs between floors."""

import math

from PySide6.QtWidgets import QLayout

from referee_screen.common.formatting import capitalised
from referee_screen.floors import editing
from referee_screen.floors.plan import DoorKind, Point, Square
from referee_screen.floors.tracing import areas, doors, rooms
from referee_screen.rules.dungeons.floor_edits import floor_title
from referee_screen.ui.fields.selection_fields import Dropdown, TickBox
from referee_screen.ui.prep.map.base.inspector import named
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.tools.plan_tool import PlanTool
from referee_screen.ui.prep.map.tools.tracing_canvas import Guide, Pointer, Tracer
from referee_screen.ui.widgets.basics import column

_WOBBLE = 0.4  # squares; a drag that strays less than this is straight


class AddDoor(PlanTool, Tracer):
    name, title, glyph, key = "Door", "Add a door", "door-open", "D"
    hint = "Click a wall, or drag through it; from the rock for a way in. Click a door to make it this kind."

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self.way = Dropdown("Kind of door", ((capitalised(way.value), way) for way in DoorKind))
        self.way.show_value(DoorKind.DOOR)
        tip = "For a door to the outside, in a structure that stands across a way or hides one."
        self.far_side = TickBox("Comes out on the far side", tip=tip)

    def options(self) -> QLayout:
        return column(self.way, self.far_side, gap=6)

    def guide(self, pointer: Pointer | None) -> Guide:
        line = rooms.smoothed(pointer.drag, _WOBBLE) if pointer and pointer.drag else []
        return Guide(line, dots=line[:1])

    def clicked(self, pointer: Pointer) -> None:
        inside = self.inside
        if pointer.door:
            inside.set_door(pointer.door, self.way.value)
        elif drag := doors.through_wall(inside.plan, inside.floor, pointer.at):
            self._add(drag)
        elif pointer.room:
            inside.choose(pointer.room)

    def dragged(self, pointer: Pointer) -> None:
        self._add(rooms.smoothed(pointer.drag, _WOBBLE))

    def _add(self, drag: list[Point]) -> None:
        way, floor, far_side = self.way.value, self.inside.floor, self.far_side.isChecked()
        self.inside.redraw(lambda plan: doors.add_dragged(plan, drag, way, floor, far_side))


class AddStairs(PlanTool, Tracer):
    name, title, glyph, key = "Stairs", "Add stairs", "arrow-down-up", "U"
    hint = "Click where they begin. The other floor is then shown: click where they come out."

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self._climbs = Dropdown("They go", (("Down", False), ("Up", True)))
        self._to: Dropdown[int | None] = Dropdown("To")
        self._start: tuple[int, Square] | None = None
        self._floors: object = None
        self._to.activated.connect(self._suggest_direction)
        inside.opened.connect(self.give_up)

    def options(self) -> QLayout:
        return named(self._climbs, self._to)

    def refresh(self) -> None:
        if self._start and self._start[0] not in self.inside.placed:
            self._start = None
        floors, here = self.inside.floors, self.inside.floor
        if not self.is_busy:
            others = [(floor_title(one), one.number) for one in floors if one.number != here]
            self._to.offer([*others, ("The outside", None)])
            if (here, len(floors)) != self._floors:  # the next floor is the likeliest, and then the one before
                self._floors, numbers = (here, len(floors)), [number for _, number in others]
                self._to.show_value(min(numbers, key=lambda one: (one < here, abs(one - here)), default=None))
                self._suggest_direction()

    def _suggest_direction(self) -> None:
        """Floors are usually added downwards."""
        self._climbs.show_value(self._to.value is not None and self._to.value < self.inside.floor)

    @property
    def is_busy(self) -> bool:
        return self._start is not None

    def guide(self, pointer: Pointer | None) -> Guide:
        words = f"Click where the stairs from room {self._start[0]} come out. Esc gives up." if self._start else ""
        if pointer is None:
            return Guide(words=words)
        x, y = areas.square_at(pointer.at)
        return Guide([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], is_closed=True, words=words)

    def clicked(self, pointer: Pointer) -> None:
        inside, start, climbs = self.inside, self._start, self._climbs.value
        if not pointer.room:
            inside.editor.refuse("Stairs stand in a room or a corridor. Click inside one.")
            return
        squares = editing.chamber_of(inside.plan, pointer.room).squares
        here = pointer.room, min(squares, key=lambda square: math.dist(areas.middle(square), pointer.at))
        if start:
            if inside.redraw(lambda plan: editing.add_stairs(plan, start, here, climbs)):
                self.give_up()
        elif self._to.value is None:
            inside.redraw(lambda plan: editing.add_stairs(plan, here, None, climbs))
        else:
            self._start = here
            inside.turn_to(self._to.value)

    def give_up(self) -> None:
        self._start = None
        self.refresh()
