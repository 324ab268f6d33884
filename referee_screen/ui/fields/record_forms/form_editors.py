"""Editors for nested records and lists: a row each when they are small, and a folding card each when they are not."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QMenu, QSizePolicy, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.dice.percent import percent
from referee_screen.drawing.base.fonts import sans
from referee_screen.ui.fields.record_forms.chips import HEIGHT, Chips, move, remove
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesField, form_button
from referee_screen.ui.fields.record_forms.field_spec import KEY, VALUE, Kind, Path, Spec
from referee_screen.ui.fields.record_forms.form_fields import FaultLabel, field_for, width_for
from referee_screen.ui.fields.record_forms.levels.grid import LevelGrid
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.selection_fields import LazyChoiceField, TickField
from referee_screen.ui.fields.text_fields import LineField
from referee_screen.ui.widgets.basics import (
    Button,
    ElidedLabel,
    bold,
    column,
    discard,
    item,
    label,
    row,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.slices import at_once

TITLE_WIDTH, DROPDOWN_WIDTH = 270, 320
MAX_COLUMNS = 5
USUAL_DICE = (4, 6, 8, 10, 12, 20)
_NUMBER, _TOOL, _BUTTON = 26, 24, 112
_TOP = Qt.AlignmentFlag.AlignTop


def is_inline(spec: Spec) -> bool:
    return spec.is_leaf or spec.holds_levels or (spec.kind is Kind.LIST and spec.item.is_leaf and not spec.is_by_level)


def editor(
    form: RecordForm, path: Path, *, in_a_row: bool = False
) -> "TickField | LineField | LazyChoiceField[Any] | ChoicesField | Chips | LevelGrid | OptionGroup | Records":
    spec = form.spec.at(path)
    if spec.has_its_own_editor:
        return form_button(form, path, brief=in_a_row)
    if spec.is_by_level:
        return LevelGrid.of_one_list(form, path)
    if is_inline(spec):
        return field_for(form, path) if spec.is_leaf else Chips(form, path)
    return OptionGroup(form, path) if spec.kind is Kind.RECORD else Records(form, path)


class OptionRow(QWidget):
    """A field, with its title, its tip and whatever is wrong with it."""

    def __init__(
        self,
        form: RecordForm,
        path: Path,
        *beside: QWidget,
        titles: int = TITLE_WIDTH,
        title: str = "",
        make_editor: Callable[[RecordForm, Path], Any] = editor,
    ) -> None:
        """`titles` is the width of the column of titles, and a `title` takes the place of the field's own."""
        super().__init__()
        self._form, self.path, self._title, spec = form, path, title, form.spec.at(path)
        self.editor, self._fault = make_editor(form, path), FaultLabel(form, path, deep=is_inline(spec))
        self.title = label(title or spec.title, wrap=True, font=None if is_inline(spec) else bold(15))
        tip = [label(spec.tip, tone="muted", font=sans(13), wrap=True)] if spec.tip else []
        top = row(gap=12)
        if is_inline(spec):
            self.title.setFixedWidth(titles)
            self.title.setContentsMargins(0, 5, 0, 0)
            self.title.setAlignment(_TOP)
            width = max(width_for(form, path), DROPDOWN_WIDTH if form.is_chosen(path) else 0)
            if spec.is_leaf and width:
                self.editor.setFixedWidth(width)
                field = row(gap=10)
                field.addWidget(self.editor, 0, _TOP)
                field.addWidget(tip[0], 1) if tip else field.addStretch(1)
            else:
                field = column(self.editor, *tip, gap=2)
            top.addWidget(self.title)
            top.addLayout(column(field, self._fault.label, None, gap=2), 1)
            self.setLayout(top)
        else:
            top.addLayout(column(self.title, *tip, gap=0), 1)
            self.setLayout(layout := column(top, self.editor, self._fault.label, gap=4))
            layout.setContentsMargins(0, 8, 0, 4)
        for widget in beside:
            top.addWidget(widget, 0, _TOP)

    def refresh(self) -> None:
        if self._form.spec.at(self.path).has_its_own_editor:
            self.setHidden(self._form.is_switched_off(self.path))
        self.title.setText(self._title or self._form.spec.at(self.path).title)  # it may name the coin
        self.editor.refresh()
        self._fault.refresh()


class OptionGroup(QWidget):
    def __init__(self, form: RecordForm, path: Path, indent: int = 14) -> None:
        super().__init__()
        self._form = form
        self._options = [
            OptionRow(form, (*path, name), titles=TITLE_WIDTH - indent) for name in form.spec.at(path).fields
        ]
        self.setLayout(layout := column(*self._options, gap=4))
        layout.setContentsMargins(indent, 0, 0, 0)

    def refresh(self) -> None:
        for option in self._options:
            option.setHidden(self._form.is_switched_off(option.path))
            option.refresh()


def _columns(spec: Spec, path: Path = ()) -> Iterator[tuple[Path, Spec]]:
    for name, part in spec.fields.items():
        yield from _columns(part, (*path, name)) if name == VALUE and part.fields else (((*path, name), part),)


def _place(layout: QBoxLayout, widget: QWidget, form: RecordForm, path: Path) -> None:
    """Adds a column's heading or one of its cells, sized in the same way so that they line up."""
    spec = form.spec.at(path)
    if spec.has_its_own_editor:
        widget.setFixedWidth(width := _BUTTON)
    elif width := width_for(form, path):
        widget.setFixedWidth(max(width, min(len(spec.title) * 6, 130)))
    elif path[-1] == KEY:
        widget.setFixedWidth(width := 190)
    else:
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        widget.setSizePolicy(policy)
        if spec.is_leaf:
            widget.setMaximumWidth(380)
    stretch = 0 if width else 2 if path[-1] == "name" else 3
    layout.addWidget(widget, stretch, Qt.AlignmentFlag.AlignBottom if isinstance(widget, QLabel) else _TOP)


class _Item(QFrame):
    def __init__(self, form: RecordForm, path: Path, index: int) -> None:
        super().__init__()
        self.form, self.path, self._index = form, (*path, index), index
        self._up = self._tool("chevron-up", "Move up", partial(self._move, -1))
        self._down = self._tool("chevron-down", "Move down", partial(self._move, 1))
        self.tools = [self._up, self._down, self._tool("x", "Remove", partial(remove, form, path, index))]

    def _tool(self, glyph: str, tip: str, pressed: partial[None]) -> Button:
        button = Button("", pressed, glyph=glyph, look="flat", tip=tip)
        button.setParent(self)
        button.setProperty("last", True)
        button.setAccessibleName(f"{self.form.name_of(self.path)}, {tip.lower()}")
        button.setFixedSize(_TOOL, HEIGHT)
        policy = button.sizePolicy()
        policy.setRetainSizeWhenHidden(self.form.spec.at(self.path[:-1]).kind is Kind.LIST)
        button.setSizePolicy(policy)
        return button

    def _move(self, by: int) -> None:
        move(self.form, self.path[:-1], self._index, by)

    def refresh(self) -> None:
        ordered = self.form.spec.at(self.path[:-1]).kind is Kind.LIST
        self._up.setVisible(ordered and self._index > 0)
        self._down.setVisible(ordered and self._index < len(self.form.value(self.path[:-1])) - 1)


class _RecordRow(_Item):
    def __init__(self, form: RecordForm, path: Path, index: int) -> None:
        super().__init__(form, path, index)
        cells, self._fault = row(gap=6), FaultLabel(form, self.path)
        if form.spec.at(path).is_a_die:
            number = label(str(index + 1), tone="accent", font=bold(18))
            number.setFixedSize(_NUMBER, HEIGHT)
            number.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cells.addWidget(number, 0, _TOP)
        self._cells = [
            editor(form, (*self.path, *rest), in_a_row=True) for rest, _ in _columns(form.spec.at(self.path))
        ]
        for cell, (rest, _) in zip(self._cells, _columns(form.spec.at(self.path)), strict=True):
            _place(cells, cell, form, (*self.path, *rest))
        cells.addLayout(column(row(*self.tools, gap=0), None))
        cells.addStretch(0)
        self.setLayout(column(cells, self._fault.label, gap=2))

    def refresh(self) -> None:
        super().refresh()
        for part in (*self._cells, self._fault):
            part.refresh()


class _Card(_Item):
    def __init__(self, form: RecordForm, path: Path, index: int) -> None:
        super().__init__(form, path, index)
        self.setObjectName("card")
        self._fields: OptionGroup | None = None
        self._head, self._gist = Button("", self.fold, look="row", glyph="chevron-right"), ElidedLabel(tone="muted")
        self._head.setFont(bold())
        self._head.setAccessibleName(form.name_of(self.path))
        self._layout = column(row(self._head, self._gist, row(*self.tools, gap=0)), gap=2)
        self._layout.setContentsMargins(4, 2, 4, 2)
        self.setLayout(self._layout)

    def fold(self) -> None:
        self.form.finish_typing()
        if self._fields:
            discard(self._fields)
            self._fields = None
        else:
            self._open()
        self.form.changed.emit()  # so that the page refreshes the new fields, and puts them in its tab order

    def _open(self) -> None:
        self._fields = OptionGroup(self.form, self.path, 26)
        self._fields.setContentsMargins(0, 0, 8, 8)
        self._layout.addWidget(self._fields)

    def refresh(self) -> None:
        super().refresh()
        form, path = self.form, self.path
        value, fields = form.value(path), form.spec.at(path).fields
        if not self._fields and any(fault[: len(path)] == path for fault in form.faults):
            self._open()
        first = "name" if "name" in fields else next(iter(fields))
        said = (
            spec.title if value[name] is True else f"{spec.title}: {form.words((*path, name), value[name])}"
            for name, spec in fields.items()
            if name != first and value[name] != spec.default and not form.is_switched_off((*path, name))
        )
        self._head.show_icon("chevron-down" if self._fields else "chevron-right")
        self._head.say(shortened(capitalised(form.words((*path, first), value[first])), 44))
        gist = "  ·  ".join(said)
        self._gist.setText("" if self._fields else gist.partition(": ")[2] if len(fields) == 2 else gist)
        if self._fields:
            self._fields.refresh()


class _DieSizes(QWidget):
    """The buttons that choose how many faces a die has."""

    def __init__(self, resize: Callable[[int], None]) -> None:
        super().__init__()
        self._resize, self._sides = resize, 0
        self._sizes = {sides: Button(f"d{sides}", partial(resize, sides), look="face") for sides in USUAL_DICE}
        self._other = Button("other", look="face").opens(self._fill_sizes)
        self._chance = label(tone="muted")
        self.setLayout(row(*self._sizes.values(), self._other, self._chance, None, gap=6))
        for button in (*self._sizes.values(), self._other):
            button.setCheckable(True)
            button.setFixedSize(58, 32)

    def show_sides(self, count: int) -> None:
        self._sides = count
        for sides, button in self._sizes.items():
            button.setChecked(sides == count)
        self._other.setChecked(count not in USUAL_DICE)
        self._other.say("other" if count in USUAL_DICE else f"d{count}")
        self._chance.setText(f" Each face comes up {percent(1 / max(count, 1))} of the time.")

    def _fill_sizes(self, menu: QMenu) -> None:
        self._other.setChecked(self._sides not in USUAL_DICE)
        for sides in (2, 3, 5, 7, 14, 16, 24, 30):
            item(menu, f"d{sides}", partial(self._resize, sides), checked=sides == self._sides)


class Records(QWidget):
    def __init__(self, form: RecordForm, path: Path, *, as_cards: bool = False) -> None:
        super().__init__()
        self._form, self.path, self._spec = form, path, form.spec.at(path)
        columns = list(_columns(self._spec.item))
        self._in_rows = not as_cards and len(columns) <= MAX_COLUMNS and all(is_inline(spec) for _, spec in columns)
        self._items: list[_RecordRow | _Card] = []
        self._list, layout = column(gap=4), column(gap=4)
        self._die = _DieSizes(self._resize) if self._spec.is_a_die else None
        if self._die:
            layout.addWidget(self._die)
        self._titled = self._in_rows and any(spec.title and rest != (VALUE,) for rest, spec in columns)
        self._heads, self._titles = QWidget(), dict[Path, QLabel]()
        if self._titled:
            self._heads.setLayout(self._headings(columns))
        layout.addWidget(self._heads)
        self._add = Button("Add", self._append, glyph="plus", look="flat")
        self._add.setAccessibleName(f"{form.name_of(path)}, add")
        self._add.setProperty("last", True)
        layout.addLayout(self._list)
        layout.addLayout(row(self._add, None))
        self.setLayout(layout)

    def _headings(self, columns: list[tuple[Path, Spec]]) -> QBoxLayout:
        headings = row(gap=6)
        headings.setContentsMargins(_NUMBER + 6 if self._spec.is_a_die else 0, 0, 0, 0)
        for rest, spec in columns:
            heading = label(spec.title, tone="muted", font=sans(12), wrap=True)
            heading.setToolTip(tooltip(spec.tip))
            self._titles[(*self.path, 0, *rest)] = heading
            _place(headings, heading, self._form, (*self.path, 0, *rest))
        headings.addSpacing(6 + _TOOL * (3 if self._spec.kind is Kind.LIST else 1))
        headings.addStretch(0)
        return headings

    def growing(self) -> Iterator[_RecordRow | _Card]:
        """Makes the rows that are lacking, and yields each before it has been refreshed."""
        while len(self._items) < len(self._form.value(self.path)):
            self._items.append((_RecordRow if self._in_rows else _Card)(self._form, self.path, len(self._items)))
            self._list.addWidget(self._items[-1])
            yield self._items[-1]

    def refresh(self) -> None:
        count = len(self._form.value(self.path))
        while len(self._items) > count:
            discard(self._items.pop())
        at_once(self.growing())
        for one in self._items:
            one.refresh()
        self._heads.setVisible(self._titled and count > 0)
        for path, heading in self._titles.items():
            heading.setText(self._form.spec.at(path).title)
            heading.setHidden(self._form.is_switched_off(path))
        self._add.setVisible(self._spec.high is None or count < self._spec.high)
        if self._die:
            self._die.show_sides(count)

    def _append(self) -> None:
        self._form.finish_typing()
        if self._form.append(self.path, *self._form.fresh(self.path)):
            added = self._items[-1]
            if isinstance(added, _Card):
                added.fold()
            if first := added.findChild(LineField):
                first.setFocus()
                first.selectAll()

    def _resize(self, sides: int) -> None:
        self._form.finish_typing()
        more = sides - len(self._items)
        added = self._form.fresh(self.path, more) if more > 0 else ()
        self._form.arrange(self.path, range(min(sides, len(self._items))), added)
