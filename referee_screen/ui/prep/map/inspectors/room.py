"""The inspector for a structure's key, room by room."""

from functools import partial

from pydantic import JsonValue

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.floors.editing import bearing, chamber_of, leaves_floor
from referee_screen.floors.plan import Door, DoorKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_room
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Room
from referee_screen.rules.dungeons.room_numbers import NumberRoom
from referee_screen.rules.items.treasure_words import find_sums, read_treasure
from referee_screen.rules.structures.structure_edits import EditRoom
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import markdown_paragraph
from referee_screen.ui.fields.players_marks import ShowName, seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.record_forms.choices.summaries import treasure_summary
from referee_screen.ui.fields.selection_fields import Options, TickBox
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.prep.map.base import choices
from referee_screen.ui.prep.map.base.inspector import Inspector, choices_section, heading, named
from referee_screen.ui.prep.map.base.structure_state import A_CORRIDOR, StructureEditorState
from referee_screen.ui.prep.map.inspectors.room_list import ListedRoom, NumberedRooms
from referee_screen.ui.prep.map.inspectors.traps import RoomTraps, fill_door_menu
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, column, empty, framed, label, row, say
from referee_screen.ui.widgets.flow import Flow


def _door_words(inside: StructureEditorState, door: Door, room: int) -> str:
    towards = "from" if door.way is DoorKind.ONE_WAY and door.end == room else "to"
    if door.way is DoorKind.STAIRS:
        towards = "up to" if door.climbs == (door.start == room) else "down to"
    beyond = "the far side" if door.far_side else inside.words_for(door.beyond(room))
    if beyond == A_CORRIDOR and door.path and not leaves_floor(inside.plan, door):  # a room may have several
        beyond = f"the {bearing(inside.plan, door.number, room)} corridor"
    return f"{capitalised(door.way)} {towards} {beyond}"


def _treasure_as_read(campaign: Campaign, room: Room) -> str:
    if not campaign.rules.load.in_use:
        return ""
    parts = room.treasure_parts or read_treasure(campaign, room.treasure)
    is_whole = all(one.is_whole for one in find_sums(campaign, room.treasure))
    left_out = "" if is_whole else " Smaller coins are added up when it is taken."
    return f"Read as: {treasure_summary(campaign, parts)}.{left_out}" if parts else ""


class RoomInspector(Inspector):
    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__()
        self._inside, self._editor = inside, inside.editor
        self._room = 0
        self._doors_shown: object = None
        self.list, self._doors = NumberedRooms(), Flow(across=4, down=4)
        self.list.chosen.connect(inside.choose)
        fields = self._fields = RecordFields(self._editor.controller, Room, self._change)
        number = Binding("Number of the room", lambda: fields.record.label, self._renumber)
        self._number = fields.add(InlineField(self._editor.controller, number, autosave=Autosave.OFF, title=serif(21)))
        self._number.setMaxLength(20)
        self._unplaced = label(
            "It is not on the plan yet. The next room that you draw is this one.", tone="muted", wrap=True
        )
        self._corridor = TickBox("It is a corridor", "A corridor is a place like any other, but shows no number.")
        self._corridor.clicked.connect(lambda: inside.set_corridor(self._room, self._corridor.isChecked()))
        self._name = fields.line("name", "Name of the room", "Name this room", title=True)
        remove = Button(
            pressed=lambda: inside.remove_room(self._room), glyph="trash-2", look="flat", tip="Remove this room"
        )
        self._occupants = choices.Meeting(self._editor.controller, "Occupants", partial(self._change, "occupants"))
        self._traps = RoomTraps(inside)
        self.notes = NotesEditor(self._editor.controller)
        self.notes.setMinimumHeight(70)
        self.linked_from = LinkedFrom(self._editor.controller)
        aloud = fields.paragraph("read_aloud", "Line to read aloud in the room", "A line to read aloud", aloud=True)
        show_name = ShowName(fields, lambda room: room.players_name, "room")
        self._choices = choices_section(
            fields,
            lambda: f"Choices in room {self._room}",
            lambda changes: EditRoom(**inside.at, room=self._room, changes=changes),
        )
        self._read_as = label(tone="muted", font=sans(13), wrap=True)
        self._enchanted = label(font=sans(13), wrap=True)
        self._treasure = markdown_paragraph(fields, "treasure", "Treasure", self._treasure_hint())
        key = column(
            row(self._number, self._name, remove, gap=6),
            show_name,
            self._unplaced,
            seen_by_players(aloud),
            heading("For you alone"),
            markdown_paragraph(fields, "contents", "Contents", "Contents, traps and tricks"),
            self._choices,
            heading("Occupants"),
            self._occupants,
            heading("Treasure"),
            self._treasure,
            self._read_as,
            self._enchanted,
            named(fields.choice("artifact", "Artifact", self._artifacts)),
            self._traps,
            heading("Doors"),
            framed(self._doors),
            self._corridor,
            fields.tick("seen", "The players have seen this room"),
            heading("Notes"),
            self.notes,
            self.linked_from,
            gap=5,
        )
        key.setStretchFactor(self.notes, 1)
        self._key = framed(key)
        self._none = label(tone="muted", wrap=True)
        layout = column(self.list, self._none, self._key, STRETCH)
        layout.setStretchFactor(self._key, 100)
        self.lay_out(layout, theme.GAP)
        self.setTabOrder(aloud, show_name.tick)  # so that Tab leads from the name straight to the words

    def finish_typing(self) -> None:
        super().finish_typing()
        self.notes.save()

    def _treasure_hint(self) -> str:
        return f"Such as: {self._editor.campaign.rules.money.words(120)} in a boot"

    def name_it(self) -> None:
        self._name.setFocus()

    def refresh(self) -> None:
        if self._room != self._inside.room:
            self.finish_typing()  # undo has taken the room away, and its words must not go to the next
        inside, structure = self._inside, self._inside.structure
        room = structure.room(inside.room) if structure else None
        self._room = inside.room
        self._show_list(structure.rooms if structure else ())
        self._key.setVisible(room is not None)
        self._none.setVisible(room is None)
        self._none.setText(
            "Draw a room, and key it here." if structure else "Once it has a plan, you key it here, room by room."
        )
        if structure is None or room is None:
            return
        chamber = chamber_of(structure.plan, room.number)
        self._number.setFixedWidth(min(110, self._number.fontMetrics().horizontalAdvance(f"{room.label:0>2}") + 14))
        self._number.setVisible(not chamber.is_corridor)
        self._name.hint = "A corridor" if chamber.is_corridor else "Name this room"
        self._corridor.setChecked(chamber.is_corridor)
        self._corridor.setVisible(bool(chamber.squares) or chamber.is_corridor)
        self._unplaced.setVisible(not chamber.squares)
        self._treasure.field.hint = self._treasure_hint()
        self._fields.show(room)
        campaign = self._editor.campaign
        self._choices.setVisible(campaign.rules.choices.in_use)
        say(self._read_as, _treasure_as_read(campaign, room))
        say(self._enchanted, f"Enchanted: {room.enchanted.in_full}" if room.enchanted else "")
        self._occupants.show_prepared([room.occupants])
        self.notes.show_note(*inside.key, room.number)
        self.linked_from.show_for(to_room(*inside.key, room.number))
        self._traps.show_room(structure, room)
        self._show_doors(room.number, is_placed=bool(chamber.squares))

    def _artifacts(self) -> Options[int | None]:
        """The room's own artifact, and those that are nowhere yet."""
        yield "None", None
        for one in self._editor.campaign.all(Artifact):
            if one.id == self._fields.record.artifact or not (one.placed or one.found):
                yield one.name, one.id

    def _show_list(self, rooms: tuple[Room, ...]) -> None:
        by_number, placed = {room.number: room for room in rooms}, set(self._inside.placed)
        listed = (by_number[number] for number in self._inside.rooms)
        self.list.show_rooms(
            (ListedRoom(room.number, room.label, room.name, room.number in placed) for room in listed), self._room
        )

    def _show_doors(self, room: int, *, is_placed: bool) -> None:
        inside = self._inside
        doors = [
            (door, _door_words(inside, door, room)) for door in inside.plan.doors if room in (door.start, door.end)
        ]
        if (room, doors, is_placed) != self._doors_shown:
            self._doors_shown = room, doors, is_placed
            empty(self._doors)
            for door, words in doors:
                button = Button(words, look="chip", tip="Change this door")
                self._doors.addWidget(button.opens(partial(fill_door_menu, inside, door)))
            if is_placed:
                self._doors.addWidget(Button("Add a door", look="chip", glyph="plus").opens(inside.fill_new_door_menu))

    def _renumber(self, label: str) -> None:
        inside, number = self._inside, self._room
        if self._editor.do(NumberRoom(**inside.at, room=number, label=label)) and inside.structure:
            rooms = inside.structure.rooms
            inside.choose(next((room.number for room in rooms if room.label == label.strip()), number))

    def _change(self, key: str, value: JsonValue) -> None:
        self._editor.do(EditRoom(**self._inside.at, room=self._room, changes={key: value}))
        self.refresh()
