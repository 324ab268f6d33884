"""The popover that the editors of choices and outcomes are built on: it saves as you go, and has undo."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QScrollArea, QWidget

from referee_screen.common.errors import Problem
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.record import Frozen
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.fields.record_forms.form_fields import parse_value
from referee_screen.ui.fields.record_forms.form_focus import finish_typing, order_tabs
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.text_fields import TextField
from referee_screen.ui.widgets.basics import Button, ElidedLabel, bold, column, framed, label, row, say
from referee_screen.ui.widgets.popover import Popover, close_popovers
from referee_screen.ui.widgets.unfinished import UnfinishedForms

T = TypeVar("T", bound=Frozen)

_MADE_TO = "made to"  # among the kept answers, a digest of the list that they were typed into


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    body = framed(layout, "panel")
    layout.setContentsMargins(0, 0, 6, 0)
    area.setWidget(body)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class ListPopover(Popover, Generic[T]):
    """Edits a list of records, and saves each change at once.

    `get` reads the list, which undo may change. `save` is handed each new list, and raises a Problem to refuse it.
    Text that will not do is pointed out before the popover closes, and is there again when it is next opened.
    """

    def __init__(
        self,
        controller: CampaignController,
        anchor: QWidget,
        get: Callable[[], Sequence[T]],
        save: Callable[[tuple[T, ...]], object],
        title: str,
    ) -> None:
        super().__init__(anchor)
        self.controller, self._get, self._save, self._title = controller, get, save, title
        self.values = tuple(get())
        self._unfinished = UnfinishedForms.above(anchor)
        self._first_act, self._undone, self._is_saving = self._act, 0, False
        self._pointed_out: list[str] = []
        self._message = label(tone="danger", wrap=True)
        self._message.hide()
        controller.changed.connect(self._changed)

    def forms(self) -> Iterator[RecordForm]:
        """The forms in it, in an order that depends only on the list."""
        raise NotImplementedError

    def show_values(self) -> None:
        raise NotImplementedError

    def open_with(self, body: QLayout, width: int, height: int) -> None:
        hint = label("Saved as you go. Undo takes it back.", tone="muted", font=sans(12))
        head = row(ElidedLabel(self._title, font=bold(16)), hint, Button("Done", self.leave, look="primary", tip="Esc"))
        layout = column(head, self._message, body)
        layout.setStretchFactor(body, 1)
        sheet = framed(layout)
        sheet.setFixedSize(width, min(height, self.screen().availableGeometry().height() - 60))
        self.refresh()
        self.open(column(sheet))
        self._fill_in_as_left()
        self.refresh()

    def refresh(self) -> None:
        self.values = tuple(self._get())
        self.show_values()
        for field in self.findChildren(QLineEdit):
            field.installEventFilter(self)
        order_tabs(self)

    def save(self, values: Sequence[T]) -> None:
        """Saves the list, or raises a Problem and stays as it was."""
        self._is_saving = True
        try:
            self._save(tuple(values))
        finally:
            self._is_saving = False
        self._undone = 0
        self._message.hide()
        self.refresh()

    def attempt(self, work: Callable[[], object]) -> None:
        """Does what a button asks for, once the typing is saved, and says why if it is refused."""
        finish_typing(self)
        try:
            work()
        except Problem as problem:
            say(self._message, str(problem))
            self.refresh()

    @property
    def _act(self) -> int:
        act = self.controller.engine.latest_act
        return act.id if act else 0

    def _changed(self, update: ChangeSet) -> None:
        if not self._is_saving and self.isVisible():
            self.refresh()

    def _undo(self) -> None:
        """Undo goes no further back than the opening of the editor, or it might take away what is being edited."""
        if self._act != self._first_act:
            self._undone += 1
            self.controller.attempt(self.controller.engine.undo)

    def _redo(self) -> None:
        if self._undone and self.controller.engine.redo_name:
            self._undone -= 1
            self.controller.attempt(self.controller.engine.redo)

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._redo()
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._take_key(event):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes Escape and undo from a field, unless it has a use for them: to drop refused text, or undo typing."""
        if (
            event.type() != QEvent.Type.KeyPress
            or not isinstance(event, QKeyEvent)
            or self.focusWidget() is not watched
        ):
            return False
        if event.key() == Qt.Key.Key_Escape:
            return not (isinstance(watched, TextField) and watched.binding.is_refused()) and self._take_key(event)
        return not (isinstance(watched, QLineEdit) and watched.isModified()) and self._take_key(event)

    def _may_close(self) -> bool:
        """False, once, if something that was typed could not be saved."""
        finish_typing(self)
        faults = [fault for form in self.forms() for _, fault in form.unsaved.values()]
        if not faults or faults == self._pointed_out:
            return True
        self._pointed_out = faults
        say(self._message, f"{faults[0]} Put it right, or close again to go on without it.")
        return False

    def leave(self) -> None:
        if self._may_close():
            self.close()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.rect().contains(event.position().toPoint()) and self._may_close():
            super().mousePressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        close_popovers(self)
        finish_typing(self)
        answers = {
            json.dumps([number, *path]): str(value)
            for number, form in enumerate(self.forms())
            for path, (value, _) in form.unsaved.items()
            if isinstance(value, str | int | float) and not isinstance(value, bool)
        }
        if self._unfinished:
            self._unfinished.keep(self._title, answers and answers | {_MADE_TO: self._digest()})
        super().closeEvent(event)

    def _digest(self) -> str:
        return hashlib.sha256("".join(one.stored_json() for one in self.values).encode()).hexdigest()

    def _fill_in_as_left(self) -> None:
        answers = self._unfinished.answers.get(self._title, {}) if self._unfinished else {}
        if answers.get(_MADE_TO) != self._digest():
            return
        for number, form in enumerate(list(self.forms())):
            for name, spec in form.spec.fields.items():
                if (text := answers.get(json.dumps([number, name]))) is not None:
                    form.set((name,), parse_value(spec, text))
