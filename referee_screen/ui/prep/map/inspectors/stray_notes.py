"""The list of notes whose room, structure or hex has gone, from which each can be moved to a hex."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.world import Note
from referee_screen.rules.world import stray_notes
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.inspector import heading
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, empty, framed, label, row, shortened

MOST_LISTED = 10
LONGEST_EXCERPT = 200


class StrayNotes(QWidget):
    """It is hidden while there are none."""

    def __init__(self, editor: MapEditorState, find: Callable[[], list[Note]]) -> None:
        super().__init__()
        self._editor, self._find = editor, find
        self._shown: list[Note] = []
        self._list = column(gap=6)
        self.setLayout(column(heading("Notes on what has gone"), self._list, gap=4))
        self.hide()

    def refresh(self) -> None:
        if (notes := self._find()) == self._shown:
            return
        self._shown = notes
        empty(self._list)
        for note in notes[:MOST_LISTED]:
            self._list.addWidget(self._entry(note))
        if len(notes) > MOST_LISTED:
            self._list.addWidget(label(f"And {len(notes) - MOST_LISTED:,} more.", tone="muted"))
        self.setVisible(bool(notes))

    def _entry(self, note: Note) -> QWidget:
        where = ", ".join(filter(None, (stray_notes.former_subject(note), f"{note.place.label} on level {note.level}")))
        move = Button("Move", partial(self._move, note), look="chip", tip="Add it to your notes on the selected hex")
        move.setAccessibleName(f"Move the note on {where}")
        top = row(ElidedLabel(capitalised(where), tone="muted", font=sans(12)), move)
        return framed(column(top, label(shortened(note.text, LONGEST_EXCERPT), wrap=True), gap=1))

    def _move(self, stray: Note) -> None:
        editor, engine = self._editor, self._editor.controller.engine
        editor.finishing.emit()
        engine.write_note(stray_notes.joined_to_hex(editor.campaign, stray, *editor.controller.selection))
        engine.write_note(stray.replace(text=""))
        self.refresh()
