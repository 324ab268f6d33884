"""The structure that is being keyed, the floor that is on show, and the selected room."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, FloorPlan, Point
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.world import Floor, Hex, Site, Structure
from referee_screen.rules.dungeons.floor_edits import UNFITTED, AddFloor, FitGrid
from referee_screen.rules.dungeons.room_numbers import SwapRooms
from referee_screen.rules.structures.structure_edits import RedrawPlan
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.widgets.basics import item, shortened

A_CORRIDOR = "a corridor"


def room_words(room: int) -> str:
    return "outside" if room == OUTSIDE else f"room {room}"


class StructureEditorState(QObject):
    moved = Signal()  # to another structure, floor or room
    turned = Signal()  # to another structure or floor
    opened = Signal()  # another structure
    sketched = Signal()  # a tool has something new to show over the plan

    def __init__(self, editor: MapEditorState, parent: QObject) -> None:
        super().__init__(parent)
        self.editor = editor
        self.key: tuple[int, Place, int] = 0, CENTRE, 0
        self._room = self._floor = 0

    @property
    def at(self) -> dict[str, Any]:
        """The structure's address, as actions take it."""
        return dict(zip(("level", "place", "site"), self.key, strict=True))

    @property
    def at_floor(self) -> dict[str, Any]:
        return {**self.at, "floor": self.floor}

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
    def floors(self) -> list[Floor]:
        return self.structure.floors if self.structure else [Floor(squares=UNFITTED)]

    @property
    def shown(self) -> Floor:
        """The floor on show or, if that has gone, the one before it."""
        return next(one for one in reversed(self.floors) if one.number <= self._floor)

    @property
    def floor(self) -> int:
        return self.shown.number

    @property
    def has_rooms_here(self) -> bool:
        floor = self.floor
        return any(one.squares and one.floor == floor for one in self.plan.chambers)

    @property
    def is_fitted(self) -> bool:
        """False while the picture lies on the grid as it first fell, with no rooms on it."""
        return self.has_rooms_here or (self.shown.corner, self.shown.squares) != ((0, 0), UNFITTED)

    @property
    def rooms(self) -> list[int]:
        """The numbers of the key, which has no corridors."""
        return sorted(one.number for one in self.plan.chambers if not one.is_corridor)

    @property
    def placed(self) -> list[int]:
        """The rooms and corridors that are drawn on any floor."""
        return [one.number for one in self.plan.chambers if one.squares]

    @property
    def room(self) -> int:
        """The selected room's number: the first room's if it has gone, and 0 if there are none."""
        is_there = any(one.number == self._room for one in self.plan.chambers)
        return self._room if is_there else next(iter(self.rooms), 0)

    def is_keyed(self, number: int) -> bool:
        """True if a room has words or a note that were not rolled."""
        structure = self.structure
        if structure is None or (room := structure.room(number)) is None:
            return False
        is_written = structure.by_hand and bool(room.name or room.read_aloud or room.contents)
        return is_written or OwnWork(self.editor.campaign).is_in_room(structure, room)

    def words_for(self, number: int) -> str:
        """A room as the referee knows it, such as "room 4a", or the outside."""
        room = self.structure.room(number) if self.structure else None
        if room and editing.chamber_of(self.plan, number).is_corridor:
            return shortened(room.name, 30) or A_CORRIDOR
        return f"room {room.label}" if room else room_words(number)

    def go_to(self, key: tuple[int, Place, int], room: int = 0, floor: int | None = None) -> None:
        """Shows a room, on its own floor unless another is given."""
        self.editor.finishing.emit()
        was, self.key, self._room = (self.key, self.floor), key, room
        if floor is None:
            its_own = (one.floor for one in self.plan.chambers if one.number == room and one.squares)
            floor = next(its_own, was[1] if key == was[0] else 0)
        self._floor = floor
        if key != was[0]:
            self.opened.emit()
        if (key, self.floor) != was:
            self.turned.emit()
        self.moved.emit()

    def choose(self, room: int) -> None:
        self.go_to(self.key, room)

    def turn_to(self, floor: int) -> None:
        """Shows a floor, and selects its first room. A room that is waiting to be drawn stays selected."""
        here = [one.number for one in self.plan.chambers if one.floor == floor and one.squares]
        is_kept = self.room in here or self.room not in self.placed
        self.go_to(self.key, self.room if is_kept else min(here, default=self.room), floor)

    def step(self, by: int) -> None:
        if rooms := self.rooms:
            self.choose(rooms[(rooms.index(self.room) + by) % len(rooms)] if self.room in rooms else rooms[0])

    def add_floor(self) -> None:
        self.editor.do(AddFloor(**self.at), then=lambda: self.turn_to(self.floors[-1].number))

    def fit_grid(self, corner: Point, squares: object, feet: int) -> bool:
        """`squares` may be whatever was typed."""
        try:
            action = FitGrid.model_validate({**self.at_floor, "corner": corner, "squares": squares, "feet": feet})
        except Refusal as refusal:
            self.editor.refuse(str(refusal))
            return False
        return self.editor.do(action)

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

    def remove_shape(self, room: int) -> None:
        if self.redraw(lambda plan: editing.remove_shape(plan, room)):
            self.choose(room)  # so that it is the next to be drawn

    def set_corridor(self, room: int, is_corridor: bool) -> None:
        self.redraw(lambda plan: editing.set_corridor(plan, room, is_corridor))

    def add_door(self, start: int, end: int) -> None:
        self.redraw(lambda plan: editing.add_door(plan, start, end, DoorKind.DOOR))

    def fill_door_menu(self, door: Door, menu: QMenu) -> None:
        if not editing.leaves_floor(self.plan, door):
            for way in DoorKind:
                item(menu, capitalised(way), partial(self.set_door, door.number, way), checked=way is door.way)
            menu.addSeparator()
        if door.way is DoorKind.ONE_WAY:
            turn = partial(self.redraw, lambda plan: editing.reverse_door(plan, door.number))
            item(menu, f"Turn it round, to lead from {self.words_for(door.end)}", turn)
        if door.way is DoorKind.STAIRS:
            flip = partial(self.redraw, lambda plan: editing.flip_stairs(plan, door.number))
            item(menu, f"Make them go {'down' if door.climbs else 'up'} from {self.words_for(door.start)}", flip)
        what = "these stairs" if door.way is DoorKind.STAIRS else "this door"
        item(menu, f"Remove {what}", partial(self.remove_door, door.number))

    def fill_new_door_menu(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        room, floor = self.room, self.floor
        here = {one.number for one in self.plan.chambers if one.floor == floor and one.squares}
        for other, label in self._labels().items():
            if other != room and other in here:
                item(menu, f"To room {label}", partial(self.add_door, room, other))
        item(menu, "To outside", partial(self.add_door, room, OUTSIDE))

    def fill_room_menu(self, menu: QMenu) -> None:
        """Fills the menu of the selected room."""
        room, words = self.room, self.words_for(self.room).replace(A_CORRIDOR, "this corridor")
        self.fill_new_door_menu(menu.addMenu("Add a door"))
        if room in self.rooms:
            swaps = menu.addMenu("Swap places with")
            swaps.setStyleSheet("QMenu { menu-scrollable: 1; }")
            for other, label in self._labels().items():
                if other != room:
                    swap = SwapRooms(**self.at, room=room, other=other)
                    item(swaps, f"Room {label}", partial(self.editor.do, swap))
            swaps.setEnabled(not swaps.isEmpty())
            item(menu, "Take it off the plan, and keep its key", partial(self.remove_shape, room))
        item(menu, f"Remove {words}", partial(self.remove_room, room))

    def _labels(self) -> dict[int, str]:
        labels = {room.number: room.label for room in self.structure.rooms} if self.structure else {}
        return {number: labels[number] for number in self.rooms}
