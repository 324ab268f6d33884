"""The tools that draw a room or a corridor on a floor plan."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QLayout

from referee_screen.common.formatting import capitalised
from referee_screen.floors import editing
from referee_screen.floors.plan import DoorKind, FloorPlan, Point, Square, beside, block, extent
from referee_screen.floors.tracing import rooms
from referee_screen.ui.fields.selection_fields import Dropdown, TickBox
from referee_screen.ui.prep.map.base.inspector import named
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.tools.plan_tool import PlanTool
from referee_screen.ui.prep.map.tools.tracing_canvas import Guide, Pointer, Tracer
from referee_screen.ui.widgets.basics import ElidedLabel, column


def _snap_tick() -> TickBox:
    return TickBox("Snap to the grid", "Or hold Shift to go between its lines.", on=True)


class RoomTool(PlanTool):
    """A tool that makes a room, and says beforehand which it will be."""

    gesture = "area"

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self._next = ElidedLabel(tone="accent")

    def options(self) -> QLayout:
        return column(self._next)

    def refresh(self) -> None:
        structure, number = self.inside.structure, editing.next_room(self.inside.plan, self.inside.room)
        room = structure.room(number) if structure else None
        self._next.setText(f"Next: room {room.label} {room.name}" if room else f"Next: room {number}")

    def _add(self, add: Callable[[FloorPlan, int, int], FloorPlan]) -> bool:
        """`add` takes the plan, the floor and the chosen room."""
        inside = self.inside
        placed = set(inside.placed)
        if is_added := inside.redraw(lambda plan: add(plan, inside.floor, inside.room)):
            inside.choose(min(set(inside.placed) - placed))
        return is_added


class AddRoom(RoomTool):
    name, title, glyph, key = "Room", "Add a room", "square-plus", "A"
    hint = "Drag from one corner square to the opposite one."

    def area_dragged(self, corner: Square, other_corner: Square) -> None:
        self._add(lambda plan, floor, chosen: rooms.add_rectangle(plan, corner, other_corner, floor, chosen))


class SnappingRoomTool(RoomTool, Tracer):
    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self._snaps = _snap_tick()

    def options(self) -> QLayout:
        return column(self._next, self._snaps, gap=6)

    def _snapped(self, pointer: Pointer, at: Point) -> Point:
        return (round(at[0]), round(at[1])) if self._snaps.isChecked() and not pointer.is_free else at

    def _add_outline(self, corners: list[Point]) -> bool:
        return self._add(lambda plan, floor, chosen: rooms.add_outline(plan, corners, floor, chosen))


class AddRoundRoom(SnappingRoomTool):
    name, title, glyph, key = "Round", "Add a round room", "circle", "Q"
    hint = "Drag the box that it just fits in, from corner to corner."

    def guide(self, pointer: Pointer | None) -> Guide:
        if not (pointer and pointer.drag):
            return Guide(dots=[self._snapped(pointer, pointer.at)] if pointer else [])
        box = self._box(pointer)
        wide, high = (abs(one - other) * self.inside.plan.feet for one, other in zip(*box, strict=True))
        return Guide(rooms.oval(*box), is_closed=True, dots=box, words=f"{wide:.0f} × {high:.0f} feet")

    def dragged(self, pointer: Pointer) -> None:
        self._add_outline(rooms.oval(*self._box(pointer)))

    def _box(self, pointer: Pointer) -> tuple[Point, Point]:
        return self._snapped(pointer, pointer.drag[0]), self._snapped(pointer, pointer.at)


class AddOutline(SnappingRoomTool):
    name, title, glyph, key = "Outline", "Outline a room", "pentagon", "O"
    hint = "Click each corner and then the first again, or drag right round it. It is trimmed where it overlaps."

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self._strokes: list[list[Point]] = []  # a corner for each click, and a stretch of wall for each drag
        inside.turned.connect(self.give_up)

    @property
    def _corners(self) -> list[Point]:
        return [corner for stroke in self._strokes for corner in stroke]

    @property
    def is_busy(self) -> bool:
        return bool(self._strokes)

    def guide(self, pointer: Pointer | None) -> Guide:
        ahead = [] if pointer is None else [*pointer.drag] or [self._snapped(pointer, pointer.at)]
        dots = [*(stroke[-1] for stroke in self._strokes), *ahead[-1:]]
        words = "Enter finishes it. Backspace takes back a corner." if self.is_busy else ""
        return Guide([*self._corners, *ahead], is_closed=True, dots=dots, words=words)

    def clicked(self, pointer: Pointer) -> None:
        at, corners = self._snapped(pointer, pointer.at), self._corners
        if len(corners) > 2 and (at == corners[0] or math.dist(pointer.at, corners[0]) <= pointer.reach):
            self.finish()
        elif [at] != corners[-1:]:
            self._strokes.append([at])

    def dragged(self, pointer: Pointer) -> None:
        if all(math.dist(pointer.at, at) < 2.5 * pointer.reach for at in pointer.drag):  # a click that slipped
            self.clicked(pointer)
            return
        self._strokes.append(rooms.smoothed(pointer.drag, pointer.reach / 6))
        first = self._corners[0]
        # A drag that comes most of the way back is closed. Any other is one wall, and more may follow.
        if math.dist(pointer.at, first) < max(math.dist(at, first) for at in self._corners) / 2:
            self.finish()

    def double_clicked(self, pointer: Pointer) -> None:
        if len(self._corners) > 2:
            self.finish()

    def finish(self) -> None:
        corners = self._corners
        self.give_up()
        self._add_outline(corners)

    def step_back(self) -> None:
        self._strokes.pop()

    def give_up(self) -> None:
        self._strokes = []


class AddCorridor(PlanTool, Tracer):
    name, title, glyph, key = "Corridor", "Add a corridor", "route", "W"
    hint = "Drag along its middle. Begin and end inside the rooms that it joins, and it gets its doors."
    gesture = "area"

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self._width: Dropdown[float] = Dropdown("Width")
        ways = (DoorKind.DOOR, DoorKind.ARCH, DoorKind.OPENING, DoorKind.LOCKED, DoorKind.SECRET)
        self._way = Dropdown("Into rooms", ((capitalised(way.value), way) for way in ways))
        self._snaps = _snap_tick()

    def options(self) -> QLayout:
        return column(named(self._width, self._way), self._snaps, gap=6)

    def refresh(self) -> None:
        self._width.offer((f"{squares * self.inside.plan.feet:g} feet", squares) for squares in (1, 2, 3, 4))

    def _line(self, pointer: Pointer) -> list[Point]:
        snaps = self._snaps.isChecked() and not pointer.is_free
        return rooms.corridor_line(pointer.drag or [pointer.at], self._width.value, snaps=snaps)

    def guide(self, pointer: Pointer | None) -> Guide:
        line = self._line(pointer) if pointer else []
        return Guide(line, width=self._width.value, dots=line[-1:])

    def clicked(self, pointer: Pointer) -> None:
        self.inside.editor.refuse("Drag along the corridor, from one end to the other.")

    def dragged(self, pointer: Pointer) -> None:
        line, floor = self._line(pointer), self.inside.floor
        self.inside.redraw(lambda plan: rooms.add_corridor(plan, line, self._width.value, self._way.value, floor))


class Extend(PlanTool):
    name, title, glyph, key = "Extend", "Extend a room", "expand", "X"
    hint = "Drag out from a room, or along its wall, to add that floor to it."
    gesture = "area"

    def area_dragged(self, corner: Square, other_corner: Square) -> None:
        owners, area = self.inside.plan.owners(self.inside.floor), block(*extent([corner, other_corner]))
        covered = [owners[square] for square in (corner, *area) if square in owners]
        touched = [owners[near] for square in area for near in beside(square) if near in owners]
        rooms_near = covered or [room for room in touched if room == self.inside.room] or touched
        if not owners:
            self.inside.editor.refuse("There is no room to extend yet. Draw one with the Room tool.")
        elif not rooms_near:
            self.inside.editor.refuse("That area does not touch a room.")
        elif self.inside.redraw(lambda plan: rooms.extend(plan, rooms_near[0], corner, other_corner)):
            self.inside.choose(rooms_near[0])
