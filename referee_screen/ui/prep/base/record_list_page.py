"""A list of records at the side, and the chosen one set out like a page of a book."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLayout, QTreeWidgetItem, QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.record import Record
from referee_screen.rules.core.action import Action
from referee_screen.storage.text_folding import folded
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.binding import Refreshable
from referee_screen.ui.fields.link_fields import LinkedParagraph
from referee_screen.ui.fields.record_forms.field_spec import Kind, Path
from referee_screen.ui.fields.record_forms.form_editors import OptionRow, editor
from referee_screen.ui.fields.record_forms.form_fields import (
    LIKE_PRINT,
    FaultLabel,
    bind,
    line_field,
    paragraph_field,
    tick_field,
    width_for,
)
from referee_screen.ui.fields.record_forms.form_focus import drop_typing, order_tabs
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.selection_fields import Options
from referee_screen.ui.fields.text_fields import LineField
from referee_screen.ui.prep.base.page import TITLE, PageWidget, scrolling, search_box
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, bold, column, framed, label, row
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.side_list import refilling, side_list
from referee_screen.ui.widgets.slices import Work

R = TypeVar("R", bound=Record)
MARGIN_NOTES = 130


class RecordListPage(PageWidget, Generic[R]):
    noun: ClassVar[str]

    def __init__(
        self, controller: CampaignController, kind: type[R], choosers: Mapping[str, Callable[[], Options[Any]]] = {}
    ) -> None:
        super().__init__(controller)
        self._kind = kind
        self.key: Hashable = None
        self._known: Mapping[Hashable, R] = {}
        self._listed: list[Hashable] = []
        self._unsaved: dict[Hashable, dict[Path, tuple[Any, str]]] = {}
        self._parts: list[Refreshable] = []
        self._placed: set[str] = set()
        self.tiles: dict[str, QWidget] = {}  # of the stat block, by field
        self._showing: Hashable = None
        self.form = RecordForm(controller, kind, self.save, choosers=choosers)
        self.form.setParent(self)
        self.form.finish_typing = self.finish_typing
        self.form.changed.connect(self._show_values)

        self.search, self.list = search_box(f"Search the {self.noun}s"), side_list(f"The {self.noun}s")
        self.search.textChanged.connect(self._search)
        self.list.itemSelectionChanged.connect(self._chosen)
        self._none_found = label(f"No {self.noun} has those words.", tone="muted", wrap=True)
        add = Button(f"New {self.noun}", partial(self.attempt, self._add), glyph="plus")
        self._tools = row(
            Button("Duplicate", partial(self.attempt, self._duplicate), glyph="copy", look="flat"),
            Button("Delete", partial(self.attempt, self._remove), glyph="trash-2", look="flat"),
        )
        self._blank = self.invitation()
        self._rows = column(gap=4)
        self._page = framed(self._rows)
        self._scroll = scrolling(body := column(self.message, self._blank, self._page), 1040)
        body.setStretchFactor(self._blank, 1)
        body.addStretch(0)
        self.side_buttons = column(add)
        self.lay_out(column(self.search, self._none_found, self.list, self.side_buttons), column(self._scroll))

    def building(self) -> Work:
        for part in self.set_out():
            self._rows.addLayout(part) if isinstance(part, QLayout) else self._rows.addWidget(part)
            yield
        # A field that the page does not place by name still has a place.
        for name in self.form.spec.fields.keys() - self._placed:
            self._parts.append(option := OptionRow(self.form, (name,), titles=MARGIN_NOTES))
            self._rows.addWidget(option)
            yield

    def set_out(self) -> Iterator[QWidget | QLayout]:
        """Makes the parts of the page, from the top down."""
        raise NotImplementedError

    def invitation(self) -> QWidget:
        """Makes what the page shows while it has no records."""
        raise NotImplementedError

    def save(self, record: R, path: Path) -> None:
        raise NotImplementedError

    def adding(self, like: R | None) -> Action:
        raise NotImplementedError

    def removing(self, record: R) -> Action:
        raise NotImplementedError

    def line_for(self, record: R) -> tuple[str, str]:
        raise NotImplementedError

    def show_more(self, record: R) -> None:
        """Refreshes whatever the page shows besides its fields."""

    @property
    def records(self) -> Mapping[Hashable, R]:
        return self.controller.campaign.keyed(self._kind)

    def unused_name(self, name: str) -> str:
        taken = {self.line_for(record)[0].casefold() for record in self.records.values()}
        names = (name, *(f"{name[:110]} {number}" for number in range(2, len(taken) + 2)))
        return next(one for one in names if one.casefold() not in taken)

    def turn_to(self, key: Hashable) -> None:
        self.finish_typing()
        self.catch_up()
        if key in self.records:
            self.key, self._known, self._stale = key, dict(self.records), False
            self.search.clear()
            self.refresh()

    def bookmark(self) -> Callable[[], None]:
        return partial(self.turn_to, self.key)

    def _add(self, like: R | None = None) -> None:
        self.search.clear()
        do_or_raise(self.controller, self.adding(like))
        self.catch_up()
        self._name.setFocus()
        self._name.selectAll()

    def _duplicate(self) -> None:
        self._add(self.records[self.key])

    def _remove(self) -> None:
        # Through the controller, so that Prep's banner can offer "do it anyway".
        self.controller.do(self.removing(self.records[self.key]))

    def _search(self) -> None:
        self.refresh()

    def _chosen(self) -> None:
        if lines := self.list.selectedIndexes():
            key = self._listed[lines[0].row()]
            self.finish_typing()
            self.key = key
            self._open()

    def refresh(self) -> None:
        records, was = self.records, self._known
        # One that has just been added, renamed or brought back by undo is the one to look at.
        if len(new := [key for key in records if key not in was]) == 1 and was:
            if self.key not in records and self.key in self._unsaved and len(records) == len(was):
                self._unsaved[new[0]], self._showing = self._unsaved.pop(self.key), new[0]
            self.key = new[0]
        self._known = dict(records)
        words, at = folded(self.search.text()).split(), self.list.currentIndex().row()
        found = [one for one in records.values() if not words or all(map(self._text_of(one).__contains__, words))]
        lines = {record.key: self.line_for(record) for record in found}
        self._listed = sorted(lines, key=lambda key: folded(lines[key][0]))
        if self.key not in records or (found and self.key not in self._listed and self.search.hasFocus()):
            self.key = self._listed[max(0, min(at, len(found) - 1))] if found else next(iter(records), None)
        with refilling(self.list):
            while self.list.topLevelItemCount() > len(found):
                self.list.takeTopLevelItem(len(found))
            for number, key in enumerate(self._listed):
                line = self.list.topLevelItem(number) or QTreeWidgetItem(self.list)
                for place, text in enumerate(lines[key]):
                    line.setText(place, text)
            self.list.clearSelection()
            if self.key in self._listed:
                self.list.setCurrentIndex(self.list.model().index(self._listed.index(self.key), 0))
        self._none_found.setVisible(bool(words) and not found)
        self._open()

    def _text_of(self, record: R) -> str:
        values = (getattr(record, name) for name in self.form.spec.fields)
        texts = (one for value in values for one in (value if isinstance(value, tuple) else (value,)))
        return folded(" ".join((*self.line_for(record), *(text for text in texts if isinstance(text, str)))))

    def _open(self) -> None:
        record = self.records.get(self.key)
        if self.key != self._showing:
            drop_typing(self)
        self.message.hide()
        self._blank.setVisible(record is None)
        self._page.setVisible(record is not None)
        if record and self.key == self._showing:
            self.form.load(record)
        elif record:
            self.form.turn_to(record, self._unsaved.setdefault(self.key, {}))
        self._showing = self.key

    def _show_values(self) -> None:
        for part in self._parts:
            part.refresh()
        if record := self.records.get(self.key):
            self.show_more(record)
        order_tabs(self._page)

    def _fault(self, *names: str) -> QWidget:
        self._placed.update(names)
        self._parts.append(fault := FaultLabel(self.form, *((name,) for name in names)))
        return fault.label

    def title(self, name: str, pixels: int, hint: str = "") -> LineField:
        field = line_field(self.form, (name,), snug=True)
        field.setFont(serif(pixels))
        field.hint = hint
        self._parts.append(field)
        return field

    def head(self, name: str, *others: tuple[str, str]) -> QBoxLayout:
        self._name, line = self.title(name, TITLE), row()
        line.addWidget(self._name)
        for other, hint in others:
            line.addWidget(field := self.title(other, 17, hint), 0, Qt.AlignmentFlag.AlignBottom)
            field.setFont(serif(18, italic=True))
            field.setTextMargins(0, 0, 0, 3)
        line.addStretch(1)
        line.addLayout(self._tools)
        return column(line, self._fault(name, *(other for other, _ in others)), gap=2)

    def figures(self, *names: str, first: Mapping[str, QWidget] = {}) -> QFrame:
        """A stat block: the named fields side by side, each under its caption, after any tiles of the page's own."""
        self._placed.update(first)
        tiles = [tile for name, tile in first.items() if name not in names]
        for name in names:
            tiles += [first[name]] if name in first else []
            field = editor(self.form, (name,))
            self._parts.append(field)
            caption = label(self.form.spec.fields[name].title, tone="muted", font=sans(12))
            self.form.changed.connect(partial(self._name_the_coin, caption, name))
            if isinstance(field, LineField):
                field.setProperty("look", "value")
                field.setFont(bold(19))
                caption.setIndent(3)
            spec = self.form.spec.fields[name]
            least = 56 if spec.kind is Kind.NUMBER else width_for(self.form, (name,)) or 140
            field.setFixedWidth(max(caption.sizeHint().width(), least))
            self.tiles[name] = framed(column(caption, field, gap=1))
            tiles.append(self.tiles[name])
        return framed(column(Flow(*tiles, across=10), self._fault(*names), gap=4), "card", (theme.MARGIN, 8))

    def _name_the_coin(self, caption: QLabel, name: str) -> None:
        caption.setText(self.form.spec.fields[name].title)  # the game's coin may have changed

    def noted(self, words: str, *parts: QWidget | QLayout) -> QBoxLayout:
        """A row with a caption in the margin."""
        note = label(words, tone="muted", wrap=True)
        note.setFixedWidth(MARGIN_NOTES)
        note.setContentsMargins(0, 6, 0, 0)
        note.setAlignment(Qt.AlignmentFlag.AlignTop)
        line = row(note)
        line.addLayout(column(*parts, gap=2), 1)
        return line

    def prose(self, name: str, hint: str, *more: QWidget, aloud: bool = False) -> QBoxLayout:
        field = paragraph_field(self.form, (name,), hint)
        field.setFont(serif(18, italic=True) if aloud else sans(15))
        self._parts.append(field)
        return self.noted(self.form.spec.fields[name].title, field, self._fault(name), *more)

    def markdown(self, name: str, hint: str) -> QBoxLayout:
        """The same as `prose`, for words that only the referee reads: they are set out, and may have links."""
        field = LinkedParagraph(self.controller, bind(self.form, (name,)), tuple, hint)
        for part in (field.text, field.page):
            part.setFont(sans(15))
            part.setStyleSheet(LIKE_PRINT)
        self._parts.append(field)
        return self.noted(self.form.spec.fields[name].title, field, self._fault(name))

    def field(self, name: str, hint: str = "") -> QBoxLayout:
        self._parts.append(field := editor(self.form, (name,)))
        if hint and isinstance(field, LineField):
            field.hint = hint
        width = 320 if self.form.is_chosen((name,)) else 76 if self.form.spec.fields[name].kind is Kind.NUMBER else 0
        if width:
            field.setFixedWidth(width)
        inset = row(field, None) if width else row(field)
        inset.setContentsMargins(7, 0, 0, 0)
        return self.noted(self.form.spec.fields[name].title, inset, self._fault(name))

    def ticks(self, words: str, *names: str) -> QBoxLayout:
        flags = [tick_field(self.form, (name,), labelled=True) for name in names]
        self._parts += flags
        line = row(*flags, None, gap=20)
        line.setContentsMargins(7, 2, 0, 0)
        return self.noted(words, line, self._fault(*names))


def heading(text: str) -> QWidget:
    made = label(text, tone="accent", font=serif(18))
    made.setContentsMargins(0, 8, 0, 0)
    return made


def remark(tone: str = "") -> QLabel:
    """A line of plain text, aligned with the fields."""
    made = label(tone=tone, wrap=True)
    made.setContentsMargins(8, 6, 0, 0)
    return made
