"""A grid of numbers under level headings, which is typed and pasted into like a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Self

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import MAX_LEVEL
from referee_screen.ui.fields.record_forms.field_spec import Path
from referee_screen.ui.fields.record_forms.levels.numbers import Cells, pasted_rows, written
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, item, label, say, shortened, tooltip

Index = QModelIndex | QPersistentModelIndex

_LEAST_LEVELS, _ROW, _NARROWEST = 14, 25, 32
_HOW = "Type over a number, or paste a row, a column or a block from a book or a spreadsheet. Delete clears."


class LevelRow(NamedTuple):
    title: str
    numbers: Sequence[int]
    tip: str = ""
    goes_on: bool = True  # its last number holds for all later levels
    thac0_from: int = 0  # for a row of THAC0s, that of somebody with no bonus


class CellEditor(QLineEdit):
    """The box in which one number of a grid is typed."""

    finished = Signal()

    def commit(self) -> None:
        self.finished.emit()


class _Typing(QStyledItemDelegate):
    typed = Signal(int, int, str)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = CellEditor(parent)
        editor.setProperty("look", "value")
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        editor.finished.connect(self._finish)
        return editor

    def _finish(self) -> None:
        self.commitData.emit(editor := self.sender())
        self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():  # a refresh must not undo typing
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self.typed.emit(index.row(), index.column(), editor.text())


class _Cells(QTableWidget):
    """The table itself, which turns keys into requests."""

    asked = Signal(str)  # "paste", "copy" or "clear"

    def _request_in(self, event: QKeyEvent) -> str:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return "clear"
        keys = {QKeySequence.StandardKey.Paste: "paste", QKeySequence.StandardKey.Copy: "copy"}
        return next((request for key, request in keys.items() if event.matches(key)), "")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._request_in(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if request := self._request_in(event):
            self.asked.emit(request)
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter and Tab go on to the next level, so that a row is typed without a pause."""
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint)
        if step := {hints.SubmitModelCache: 1, hints.EditNextItem: 1, hints.EditPreviousItem: -1}.get(hint):
            self.setCurrentCell(self.currentRow(), max(0, min(self.currentColumn() + step, self.columnCount() - 1)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.angleDelta().x():
            super().wheelEvent(event)
        else:
            event.ignore()  # the page scrolls


class LevelGrid(QWidget):
    def __init__(
        self, name: str, rows: Callable[[], Sequence[LevelRow]], save: Callable[[Mapping[int, list[int]]], str]
    ) -> None:
        """`save` takes the new lists by row, makes one change of them, and returns what was wrong, if anything."""
        super().__init__()
        self._get_rows, self._save = rows, save
        self._rows: Sequence[LevelRow] = ()
        self.cells = cells = _Cells()
        cells.setObjectName("levels")
        cells.setAccessibleName(name)
        cells.setFont(sans(13))
        cells.setTabKeyNavigation(False)
        cells.setCornerButtonEnabled(False)
        cells.setWordWrap(False)
        cells.setSelectionMode(QTableWidget.SelectionMode.ContiguousSelection)
        cells.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        cells.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        cells.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for header in (cells.horizontalHeader(), cells.verticalHeader()):
            header.setMinimumSectionSize(_ROW)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
        cells.verticalHeader().setDefaultSectionSize(_ROW)
        cells.horizontalHeader().setFixedHeight(_ROW)
        self._corner = label("Level", tone="muted", font=sans(13))
        self._corner.setParent(cells)
        self._corner.setGeometry(7, 1, 60, _ROW)
        cells.setItemDelegate(typing := _Typing(cells))
        typing.typed.connect(self._typed)
        cells.asked.connect(self._do)
        cells.customContextMenuRequested.connect(self._open_menu)
        cells.horizontalScrollBar().rangeChanged.connect(self._fit_height)
        self._fault = label(tone="danger", wrap=True)
        self._fault.hide()
        self.setLayout(column(cells, self._fault, label(_HOW, tone="muted", font=sans(13), wrap=True), gap=2))

    @classmethod
    def of_one_list(cls, form: RecordForm, path: Path) -> Self:
        def save(lists: Mapping[int, list[int]]) -> str:
            return form.try_value(path, lists[0])

        grid = cls(form.name_of(path), lambda: [LevelRow("", form.value(path))], save)
        grid.cells.verticalHeader().hide()
        grid._corner.hide()
        return grid

    def refresh(self) -> None:
        rows, cells = self._get_rows(), self.cells
        if rows == self._rows:
            return
        self._rows = rows
        self._fault.hide()
        # There is always an empty level at the end, to type the next into.
        levels = min(MAX_LEVEL, max(_LEAST_LEVELS, *(len(row.numbers) + 1 for row in rows)))
        cells.setRowCount(len(rows))
        cells.setColumnCount(levels)
        for number, row in enumerate(rows):
            cells.setVerticalHeaderItem(number, heading := QTableWidgetItem(shortened(row.title, 26)))
            heading.setToolTip(tooltip(f"{row.title}\n{row.tip}".strip()))
            for level in range(levels):
                self._show_cell(number, level)
        for level in range(levels):
            widest = max(cells.fontMetrics().horizontalAdvance(self._text(row, level)) for row in rows)
            cells.setColumnWidth(level, max(_NARROWEST, widest + 10))
        self._fit_height()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._rows:  # the theme's colours are in the cells
            for number in range(len(self._rows)):
                for level in range(self.cells.columnCount()):
                    self._show_cell(number, level)
        super().changeEvent(event)

    @staticmethod
    def _text(row: LevelRow, level: int) -> str:
        shown = row.numbers[level : level + 1] or (row.numbers[-1:] if row.goes_on else ())
        return f"{shown[0]:,}" if shown else ""

    def _show_cell(self, number: int, level: int) -> None:
        row, cell = self._rows[number], self.cells.item(number, level)
        if cell is None:
            self.cells.setItem(number, level, cell := QTableWidgetItem())
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        cell.setText(self._text(row, level))
        is_given, ink = level < len(row.numbers), theme.colour("text")
        ink.setAlphaF(1 if is_given else 0.4)
        cell.setForeground(ink)
        cell.setToolTip("" if is_given or not cell.text() else "The last number given holds from there on.")

    def _fit_height(self) -> None:
        bar = self.cells.horizontalScrollBar()
        self.cells.setFixedHeight(_ROW * (len(self._rows) + 1) + 2 + (bar.sizeHint().height() if bar.maximum() else 0))

    def _selected(self) -> tuple[range, range]:
        """The rows and the levels that are selected, counted from 0."""
        for block in self.cells.selectedRanges():
            return range(block.topRow(), block.bottomRow() + 1), range(block.leftColumn(), block.rightColumn() + 1)
        row, level = max(0, self.cells.currentRow()), max(0, self.cells.currentColumn())
        return range(row, row + 1), range(level, level + 1)

    def _write(self, top: int, left: int, read: Callable[[], list[Cells]]) -> None:
        try:
            block = read()
            if (room := len(self._rows) - top) < len(block):
                raise Problem(
                    f"That is {counted(len(block), 'row')} of numbers, and from here there is room for {room}."
                )
            rows = self._rows
            fault = self._save(
                {n: written(rows[n].numbers, left, cells, rows[n].thac0_from) for n, cells in enumerate(block, top)}
            )
        except Problem as problem:
            fault = str(problem)
        say(self._fault, f"{fault} Not saved." if fault else "")

    def _read(self, text: str) -> list[Cells]:
        return pasted_rows(text, as_thac0=any(row.thac0_from for row in self._rows))

    def _typed(self, row: int, level: int, text: str) -> None:
        # Several numbers may have been pasted into the box of one.
        self._write(row, level, lambda: self._read(text) if text.strip() else [[None]])

    def _do(self, request: str) -> None:
        (rows, levels), clipboard = self._selected(), QGuiApplication.clipboard()
        if request == "paste":
            self._write(rows.start, levels.start, lambda: self._read(clipboard.text()))
        elif request == "clear":
            self._write(rows.start, levels.start, lambda: [[None] * len(levels) for _ in rows])
        else:
            clipboard.setText("\n".join("\t".join(self._text(self._rows[n], at) for at in levels) for n in rows))

    def _open_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for request in ("copy", "paste", "clear"):
            item(menu, request.capitalize(), partial(self._do, request))
        menu.popup(self.cells.viewport().mapToGlobal(at))
