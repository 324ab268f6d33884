"""A list of single values, as chips that wrap like words. For a mapping to lists by level, they are its names."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_forms.field_spec import KEY, VALUE, Path
from referee_screen.ui.fields.record_forms.form_fields import line_field, parse_value
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.widgets.basics import Button, discard, item, label, row, set_look, shortened
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.typing_keys import ENTER, is_undo_shortcut

HEIGHT = 31


def move(form: RecordForm, path: Path, index: int, by: int) -> None:
    order = list(range(len(form.value(path))))
    order.insert(index + by, order.pop(index))
    form.arrange(path, order)


def remove(form: RecordForm, path: Path, index: int) -> None:
    form.arrange(path, [n for n in range(len(form.value(path))) if n != index])


def _chip_path(form: RecordForm, path: Path, index: int) -> Path:
    return (*path, index, KEY) if form.spec.at(path).holds_levels else (*path, index)


def _append(form: RecordForm, path: Path, value: Any) -> bool:
    return form.append(path, {KEY: value, VALUE: []} if form.spec.at(path).holds_levels else value)


class _Chip(QFrame):
    def __init__(self, form: RecordForm, path: Path, index: int) -> None:
        super().__init__()
        self._form, self._list, self._index, self.path = form, path, index, _chip_path(form, path, index)
        self.setObjectName("card")
        self.setFixedHeight(HEIGHT)
        self._typed = None if form.is_chosen(self.path) else line_field(form, self.path, snug=True)
        self._menu = Button(look="flat", glyph="chevron-down" if self._typed else "", tip="Change, move or remove")
        name = form.name_of(self.path)
        self._menu.opens(self._fill).setAccessibleName(f"{name}, menu" if self._typed else name)
        numbered = form.spec.at(path).is_a_die
        parts = (label(str(index + 1), tone="muted", font=sans(12)) if numbered else None, self._typed, self._menu)
        layout = row(*filter(None, parts), gap=0)
        layout.setContentsMargins(6 if numbered or self._typed else 1, 0, 1, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        if self._typed:
            self._typed.refresh()
        else:
            self._menu.say(shortened(self._form.words(self.path, self._form.value(self.path)), 40))

    def _fill(self, menu: QMenu) -> None:
        form, path, index = self._form, self._list, self._index
        item(menu, "Remove", partial(remove, form, path, index))
        if index:
            item(menu, "Move earlier", partial(move, form, path, index, -1))
        if index < len(form.value(path)) - 1:
            item(menu, "Move later", partial(move, form, path, index, 1))
        if not self._typed:
            menu.addSeparator()
            for words, value in form.options(self.path):
                item(menu, words, partial(form.set, self.path, value), checked=value == form.value(self.path))


class Adder(QLineEdit):
    """The box in which a new chip is typed. Text that is refused stays in it, to be corrected."""

    def __init__(self, form: RecordForm, path: Path) -> None:
        super().__init__()
        self._form, self._path = form, path
        self.setPlaceholderText("Add…")
        self.setFixedSize(110, HEIGHT)
        if form.spec.at(path).item.is_public:
            seen_by_players(self)

    def commit(self) -> None:
        if self.isModified() and self.text().strip():
            self.setModified(False)
            spec = self._form.spec.at(_chip_path(self._form, self._path, 0))
            added = _append(self._form, self._path, parse_value(spec, self.text()))
            set_look(self, "tone", "" if added else "danger")
            if added:
                self.clear()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()

    def event(self, event: QEvent) -> bool:
        if is_undo_shortcut(event) and not self.text():
            return False
        if isinstance(event, QKeyEvent) and event.key() in ENTER:
            if event.type() == QEvent.Type.KeyPress:
                self.setModified(True)
                self.commit()
            event.accept()
            return True
        return super().event(event)


class _Flow(Flow):
    """A flow layout that caches its height, which nested layouts ask for many times over."""

    def __init__(self, last: QWidget) -> None:
        self._heights: dict[int, int] = {}
        super().__init__(last, across=4, down=4)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()


class Chips(QWidget):
    def __init__(self, form: RecordForm, path: Path) -> None:
        super().__init__()
        self._form, self.path, self._spec = form, path, form.spec.at(path)
        self._chips: list[_Chip] = []
        self._add: QWidget
        if form.is_chosen(_chip_path(form, path, 0)):
            self._add = Button(glyph="plus", look="flat", tip="Add one").opens(self._fill)
            self._add.setFixedHeight(HEIGHT)
        else:
            self._add = Adder(form, path)
        self._add.setAccessibleName(f"{form.name_of(path)}, add")
        self._add.setProperty("last", True)  # for Tab
        self._flow = _Flow(self._add)
        self.setLayout(self._flow)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def refresh(self) -> None:
        count = len(self._form.value(self.path))
        if count != len(self._chips):
            while len(self._chips) > count:
                discard(self._chips.pop())
            self._flow.removeWidget(self._add)
            while len(self._chips) < count:
                self._chips.append(_Chip(self._form, self.path, len(self._chips)))
                self._flow.addWidget(self._chips[-1])
            self._flow.addWidget(self._add)
        for chip in self._chips:
            chip.refresh()

    def _fill(self, menu: QMenu) -> None:
        for words, value in self._form.options(_chip_path(self._form, self.path, 0)):
            item(menu, words, partial(_append, self._form, self.path, value))
