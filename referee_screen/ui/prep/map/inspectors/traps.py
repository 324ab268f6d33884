"""Prep's controls for doors and traps: the fields of the traps at a room, and the menu entries for a door's state."""

from collections.abc import Callable
from functools import partial

from pydantic import JsonValue
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.floors.plan import WITHOUT_A_LEAF, Door, DoorKind, DoorState
from referee_screen.model.world import Room, Structure
from referee_screen.model.world.doors import Trap, TrapState
from referee_screen.rules.core.action import Action
from referee_screen.rules.indoors.keys import door_place
from referee_screen.rules.structures.door_edits import EditDoor, PlaceKey
from referee_screen.rules.structures.structure_edits import EditRoom
from referee_screen.ui.fields.link_fields import markdown_paragraph
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.prep.map.base.inspector import choices_section, heading
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState, room_words
from referee_screen.ui.widgets.basics import STRETCH, Button, column, item, label, row, say


class TrapFields(QWidget):
    """The fields of one trap. `setting` makes the action that replaces the whole of it, or with None removes it."""

    def __init__(self, inside: StructureEditorState, setting: Callable[[JsonValue], Action]) -> None:
        super().__init__()
        self._do, self._setting = inside.editor.do, setting
        fields = self._fields = RecordFields(inside.editor.controller, Trap, self._change)
        self._where = label(tone="muted", wrap=True)
        state = fields.choice(
            "state", "State of the trap", lambda: ((capitalised(one), one.value) for one in TrapState)
        )
        state.setMinimumContentsLength(8)
        remove = Button(pressed=lambda: self._do(setting(None)), glyph="trash-2", look="flat", tip="Remove this trap")
        top = row(fields.line("name", "Name of the trap", "Name this trap"), state, remove, gap=6)
        top.setStretch(0, 1)
        tell = fields.paragraph("tell", "The trap’s tell", "What gives it away, to read aloud", aloud=True)
        text = markdown_paragraph(fields, "text", "What the trap does", "What sets it off, and what it does")
        choices = choices_section(
            fields, lambda: f"{fields.record.title}: the first choice is what springing it does", self._edit
        )
        self.setLayout(column(self._where, top, seen_by_players(tell), text, choices, gap=5))

    def show_trap(self, trap: Trap, where: str) -> None:
        say(self._where, where)
        self._fields.show(trap)

    def _change(self, key: str, value: JsonValue) -> None:
        self._do(self._edit({key: value}))

    def _edit(self, changes: dict[str, JsonValue]) -> Action:
        return self._setting({**self._fields.record.stored_fields(), **changes})


class RoomTraps(QWidget):
    """The part of a room's inspector that has its trap, those of its doors, and the keys that lie in it."""

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__()
        self._inside, self._room = inside, 0
        self._fields: dict[int | None, TrapFields] = {}  # by door, with None for the room
        self._traps, self._keys = column(gap=8), label(wrap=True)
        self._add = Button("Add a trap", lambda: inside.editor.do(self._setting(None, {})), look="chip", glyph="plus")
        self.setLayout(column(heading("Traps and keys"), self._traps, row(self._add, STRETCH), self._keys, gap=5))

    def show_room(self, structure: Structure, room: Room) -> None:
        in_use, self._room = self._inside.editor.campaign.rules.doors.in_use, room.number
        doors = {door.number: door for door in structure.doors_of(room.number)}
        traps: dict[int | None, Trap | None] = {None: room.trap}
        traps.update((number, structure.detail(number).trap) for number in doors)
        self.setVisible(in_use or any(traps.values()))
        for number, trap in traps.items():
            if trap:
                if number not in self._fields:
                    self._fields[number] = TrapFields(self._inside, partial(self._setting, number))
                    self._traps.insertWidget(0 if number is None else -1, self._fields[number])
                self._fields[number].show_trap(
                    trap, "" if number is None else f"On {door_place(structure, doors[number])}"
                )
        for number, fields in self._fields.items():
            fields.setVisible(traps.get(number) is not None)
        self._add.setVisible(room.trap is None)
        keys = ((key, structure.door(key.door)) for key in room.keys)
        say(
            self._keys,
            "\n".join(f"{room.key_words(key)}: opens {door_place(structure, door)}." for key, door in keys if door),
        )

    def _setting(self, door: int | None, trap: JsonValue) -> Action:
        if door is None:
            return EditRoom(**self._inside.at, room=self._room, changes={"trap": trap})
        return EditDoor(**self._inside.at, door=door, changes={"trap": trap})


def fill_door_menu(inside: StructureEditorState, door: Door, menu: QMenu) -> None:
    """Fills a door's menu: its kinds and, if doors and traps are played, its state, its key and its trap."""
    inside.fill_door_menu(door, menu)
    structure = inside.structure
    if structure is None or not inside.editor.campaign.rules.doors.in_use:
        return

    def edit(**changes: JsonValue) -> None:
        inside.editor.do(EditDoor(**inside.at, door=door.number, changes=changes))

    def set_trap() -> None:
        edit(trap=None if detail.trap else {})
        if inside.room not in (door.start, door.end):
            inside.choose(door.start or door.end)  # whose inspector has the trap's fields

    detail, now = structure.detail(door.number), structure.state_of(door)
    menu.addSeparator()
    if door.way not in WITHOUT_A_LEAF or detail.portcullis:
        states = menu.addMenu(f"State: {structure.state_words(door)}")
        for state in (DoorState.OPEN, DoorState.SHUT) if detail.portcullis else DoorState:
            if state is not DoorState.BARRED:
                item(states, capitalised(state), partial(edit, state=state), checked=state is now)
                continue
            for side in (door.start, door.end):
                barring, is_so = partial(edit, state=state, bar_in=side), state is now and detail.bar_in == side
                item(states, f"Barred from {room_words(side)}", barring, checked=is_so)
    item(menu, "Portcullis", partial(edit, portcullis=not detail.portcullis), checked=detail.portcullis)
    item(menu, "Trapped", set_trap, checked=detail.trap is not None)
    if door.way is DoorKind.LOCKED or now is DoorState.LOCKED:
        _add_key_menu(inside, structure, door, menu)


def _add_key_menu(inside: StructureEditorState, structure: Structure, door: Door, menu: QMenu) -> None:
    def placing(room: int | None, *, carried: bool = False) -> Callable[[], object]:
        return partial(inside.editor.do, PlaceKey(**inside.at, door=door.number, room=room, carried=carried))

    lying, is_taken = structure.key_of(door.number), bool(structure.detail(door.number).key_name)
    places = menu.addMenu(
        f"Key: {f'in {structure.place_name(lying[0].number)}' if lying else 'taken' if is_taken else 'none'}"
    )
    places.setStyleSheet("QMenu { menu-scrollable: 1; }")
    item(places, "Nowhere", placing(None), checked=not (lying or is_taken))
    for room in sorted(structure.keyed_rooms, key=lambda one: one.number):
        is_here = lying is not None and lying[0] == room
        is_carried = bool(lying and is_here and lying[1].carried and room.occupants)
        item(
            places, f"In {structure.place_name(room.number)}", placing(room.number), checked=is_here and not is_carried
        )
        if room.occupants:
            words = f"On {room.occupants.name}, in {structure.place_name(room.number)}"
            item(places, words, placing(room.number, carried=True), checked=is_carried)
