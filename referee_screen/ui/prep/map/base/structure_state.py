"""The structure that is being keyed, and its selected room."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, FloorPlan
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.world import Hex, Site, Structure
from referee_screen.rules.world.structure_edits import RedrawPlan
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.widgets.basics import item


def room_words(room: int) -> str:
    return "outside" if room == OUTSIDE else f"room {room}"


class StructureEditorState(QObject):
    moved = Signal()  # to another structure or room

    def __init__(self, editor: MapEditorState, parent: QObject) -> None:
        super().__init__(parent)
        self.editor = editor
        self.key: tuple[int, Place, int] = 0, CENTRE, 0
        self._room = 0

    @property
    def at(self) -> dict[str, Any]:
        """The structure's address, as actions take it."""
        return dict(zip(("level", "place", "site"), self.key, strict=True))

    @property
    def hex(self) -> Hex | None:
        return self.editor.campaign.hex(*self.key[:2])

    @property
    def site(self) -> Site | None:
        return self.hex.site(self.key[2]) if self.hex else None

    @property
    def structure(self) -> Structure | None:
        return self.editor.campaign.get(Structure, self.key)

    @property
    def plan(self) -> FloorPlan:
        return self.structure.plan if self.structure else editing.EMPTY

    @property
    def rooms(self) -> list[int]:
        return sorted(chamber.number for chamber in self.plan.chambers)

    @property
    def room(self) -> int:
        """The selected room's number: the first room's if it has gone, and 0 if there are none."""
        return self._room if self._room in self.rooms else next(iter(self.rooms), 0)

    def go_to(self, key: tuple[int, Place, int], room: int = 0) -> None:
        self.editor.finishing.emit()
        self.key, self._room = key, room
        self.moved.emit()

    def choose(self, room: int) -> None:
        self.go_to(self.key, room)

    def step(self, by: int) -> None:
        if rooms := self.rooms:
            self.choose(rooms[(rooms.index(self.room) + by) % len(rooms)])

    def redraw(self, edit: Callable[[FloorPlan], FloorPlan]) -> bool:
        try:
            plan = edit(self.plan)
        except Refusal as refusal:
            self.editor.refuse(str(refusal))
            return False
        return self.editor.do(RedrawPlan(**self.at, plan=plan))

    def set_door(self, door: int, way: DoorKind) -> None:
        self.redraw(lambda plan: editing.set_door(plan, door, way))

    def remove_door(self, door: int) -> None:
        self.redraw(lambda plan: editing.remove_door(plan, door))

    def remove_room(self, room: int) -> None:
        self.redraw(lambda plan: editing.remove_room(plan, room))

    def add_door(self, start: int, end: int, way: DoorKind = DoorKind.DOOR, far_side: bool = False) -> None:
        self.redraw(lambda plan: editing.add_door(plan, start, end, way, far_side))

    def fill_door_menu(self, door: Door, menu: QMenu) -> None:
        for way in DoorKind:
            item(menu, capitalised(way), partial(self.set_door, door.number, way), checked=way is door.way)
        menu.addSeparator()
        if door.way is DoorKind.ONE_WAY:
            turn = partial(self.redraw, lambda plan: editing.reverse_door(plan, door.number))
            item(menu, f"Turn it round, to lead from {room_words(door.end)}", turn)
        item(menu, "Remove this door", partial(self.remove_door, door.number))

    def fill_new_door_menu(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for other in (*self.rooms, OUTSIDE):
            if other != self.room:
                item(menu, f"To {room_words(other)}", partial(self.add_door, self.room, other))
