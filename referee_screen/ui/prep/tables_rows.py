"""A table's rows on the screen: their rolls, chances and words, with each fault under the row that has it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from referee_screen.drawing.fonts import sans
from referee_screen.errors import Problem, Refusal
from referee_screen.importers.keys import keys_in
from referee_screen.model.table import Table
from referee_screen.rules import table_edits
from referee_screen.rules.table_faults import Fault, span
from referee_screen.ui import theme
from referee_screen.ui.icons import icon
from referee_screen.ui.typed import read_whole
from referee_screen.ui.widgets.basics import bold, shortened

Cell = QModelIndex | QPersistentModelIndex
Edit = Callable[[Callable[[Table], Table]], None]
"""Is handed a function that makes the changed table."""

PAD = 6
LONGEST_SHOWN = 1_200
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_ROOT = QModelIndex()


class Column(IntEnum):
    ROLL = 0
    CHANCE = 1
    NAME = 2
    RESULT = 3
    ONCE = 4


def percent(chance: float) -> str:
    if 0 < chance < 0.001:
        return "<0.1%"
    return f"{chance:.1%}".replace(".0%", "%")


class Rows(QAbstractTableModel):
    def __init__(self, parent: QObject, edit: Edit | None) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.chances: list[float] = []
        self.likeliest = 1.0
        self.faults: dict[int, list[str]] = {}
        self._edit = edit

    def show_table(self, table: Table | None, faults: Sequence[Fault], dice: str, modifier: int) -> None:
        same = bool(table and self.table and (table.id, len(table.rows)) == (self.table.id, len(self.table.rows)))
        if not same:
            self.beginResetModel()
        self.table, self.chances, self.faults = table, [], defaultdict(list)
        for fault in faults:
            self.faults[fault.row].append(fault.text)
        with suppress(Problem):  # dice too large to count exactly have no chances shown
            ways, out_of = table_edits.ways_by_row(table, dice, modifier) if table else ([], 1)
            self.chances = [number / out_of for number in ways]
        self.likeliest = max(self.chances, default=0) or 1
        if same:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(Column) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, 0)
        else:
            self.endResetModel()

    def rowCount(self, parent: Cell = _ROOT) -> int:
        return len(self.table.rows) if self.table and not parent.isValid() else 0

    def columnCount(self, parent: Cell = _ROOT) -> int:
        return len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        return ("Weight" if self._by_weight else "Roll", "Chance", "Name", "Result", "Once only")[section]

    @property
    def _by_weight(self) -> bool:
        return bool(self.table and self.table.weighted and self._edit)

    def data(self, index: Cell, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if self.table is None or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        row = self.table.rows[index.row()]
        return (
            str(row.high - row.low + 1) if self._by_weight else span(row.low, row.high),
            percent(self.chances[index.row()]) if self.chances else "",
            row.name,
            row.text,
            "used" if row.used else "once" if row.once else "",
        )[index.column()]

    def flags(self, index: Cell) -> Qt.ItemFlag:
        typed = self._edit and index.column() in (Column.ROLL, Column.NAME, Column.RESULT)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if typed else super().flags(index)

    def setData(self, index: Cell, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        at, column, text = index.row(), index.column(), str(value).strip()

        def changed(table: Table) -> Table:
            if column == Column.ONCE:
                return table_edits.with_row(table, at, once=not table.rows[at].once, used=False)
            if column != Column.ROLL:
                return table_edits.with_row(table, at, **{"name" if column == Column.NAME else "text": text})
            if table.weighted:
                return table_edits.with_weight(table, at, read_whole(text))
            if len(keys := keys_in(text)) != 1 or keys[0].or_less or keys[0].or_more:
                raise Refusal(f"“{shortened(text, 30)}” is not a roll. Type a number, or a range such as 3-5.")
            return table_edits.with_row(table, at, low=keys[0].low, high=keys[0].high)

        if self._edit and (column == Column.ONCE or text != self.data(index)):
            self._edit(changed)
        return True


class _Cells(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view, self._small = view, sans(13)

    def _notes(self, index: Cell) -> list[str]:
        return self._view.rows.faults.get(index.row(), [])[:4] if index.column() == Column.RESULT else []

    def _height(self, metrics: QFontMetrics, text: str, width: int) -> int:
        return metrics.boundingRect(0, 0, max(width, 20), 0, _WRAPPED, shortened(text, LONGEST_SHOWN) or " ").height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Cell) -> QSize:
        width = self._view.columnWidth(index.column()) - 2 * PAD
        metrics = QFontMetrics(bold() if index.column() == Column.NAME else self._view.font())
        height = self._height(metrics, index.data() if index.column() in (Column.NAME, Column.RESULT) else "", width)
        height += sum(self._height(QFontMetrics(self._small), note, width - 20) + 2 for note in self._notes(index))
        return QSize(width, height + 2 * PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Cell) -> None:
        rows, box, text = self._view.rows, option.rect, index.data()
        if rows.table is None:
            return
        row, inside = rows.table.rows[index.row()], box.adjusted(PAD, PAD, -PAD, 0)
        painter.save()
        painter.setClipRect(box)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("accent_wash"))
        if not rows.table.paired or row.low % 2 == 0:  # a pair reads as one
            painter.fillRect(box.x(), box.bottom(), box.width(), 1, theme.colour("hover"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.colour("accent"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        painter.setFont(bold() if index.column() in (Column.ROLL, Column.NAME) else self._view.font())
        token = "muted" if row.used or index.column() in (Column.CHANCE, Column.ONCE) else "text"
        if index.column() == Column.ROLL:
            token = "accent"
        elif index.column() == Column.CHANCE and rows.chances:
            bar = round((inside.width() - 4) * rows.chances[index.row()] / rows.likeliest)
            painter.fillRect(inside.x(), inside.y() + 20, bar, 2, theme.colour("line"))
        elif index.column() == Column.ONCE:
            painter.setPen(theme.colour("muted"))
            painter.drawRect(tick := QRect(inside.x(), inside.y() + 3, 13, 13))
            if row.once:
                icon("check", "accent").paint(painter, tick.adjusted(1, 1, 0, 0))
            inside.adjust(20, 0, 0, 0)
        elif not text and index.column() == Column.NAME and rows.table.paired and row.low % 2:
            text, token = "Sign", "muted"
            painter.setFont(self._view.font())
        elif not row.words and index.column() == Column.RESULT and self._view.editable:
            text, token = "Type a result", "muted"
        painter.setPen(theme.colour(token))
        painter.drawText(inside, _WRAPPED, shortened(text, LONGEST_SHOWN))
        top = inside.y() + self._height(painter.fontMetrics(), text, inside.width()) + 2
        painter.setFont(self._small)
        painter.setPen(theme.colour("danger"))
        for note in self._notes(index):
            icon("triangle-alert", "danger").paint(painter, QRect(inside.x(), top + 2, 14, 14))
            painter.drawText(QRect(inside.x() + 20, top, inside.width() - 20, box.height()), _WRAPPED, note)
            top += self._height(painter.fontMetrics(), note, inside.width() - 20) + 2
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Cell) -> QWidget:
        if index.column() == Column.RESULT:
            editor: QWidget = QPlainTextEdit(parent)
        else:
            editor = super().createEditor(parent, option, index)
        editor.setAccessibleName(f"{Column(index.column()).name.capitalize()} of row {index.row() + 1}")
        return editor

    def setEditorData(self, editor: QWidget, index: Cell) -> None:
        if isinstance(editor, QPlainTextEdit):
            editor.setPlainText(index.data())
            editor.selectAll()
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Cell) -> None:
        if not isinstance(editor, QPlainTextEdit):
            super().setModelData(editor, model, index)
        elif editor.document().isModified():
            editor.document().setModified(False)
            model.setData(index, editor.toPlainText())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Cell) -> None:
        box = QRect(option.rect)
        box.setHeight(max(box.height() + 8, 62) if isinstance(editor, QPlainTextEdit) else 30)
        box.moveBottom(min(box.bottom(), max(self._view.viewport().height(), box.height()) - 1))
        editor.setGeometry(box)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter keeps a result and goes down a row. Shift+Enter begins a new line."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            plain = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.type() == QEvent.Type.KeyPress and plain and isinstance(editor, QPlainTextEdit):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                self._view.go_to(self._view.currentIndex().row() + 1)
                return True
        return super().eventFilter(editor, event)


class Header(QHeaderView):
    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        painter.fillRect(rect, theme.colour("raised"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.colour("line"))
        painter.setFont(bold(12))
        painter.setPen(theme.colour("muted"))
        title = self.model().headerData(section, Qt.Orientation.Horizontal)
        painter.drawText(rect.adjusted(PAD, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, title.upper())


class RowsView(QTableView):
    """Without `edit` it only shows."""

    def __init__(self, edit: Edit | None = None) -> None:
        super().__init__()
        self.rows, self.editable = Rows(self, edit), edit is not None
        self.setAccessibleName("Rows")
        self.setHorizontalHeader(header := Header(Qt.Orientation.Horizontal, self))
        self.setModel(self.rows)
        self.setItemDelegate(_Cells(self))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or wrapping would make it flicker
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(32)
        self.verticalScrollBar().setSingleStep(16)
        header.setFixedHeight(28)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.RESULT, QHeaderView.ResizeMode.Stretch)
        for column, width in ((Column.ROLL, 78), (Column.CHANCE, 68), (Column.NAME, 150), (Column.ONCE, 82)):
            self.setColumnWidth(column, width)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        header.sectionResized.connect(self._fit)

    def show_table(
        self,
        table: Table | None,
        faults: Sequence[Fault] = (),
        dice: str = "",
        modifier: int = 0,
        *,
        names: bool = False,
    ) -> None:
        self.rows.show_table(table, faults, dice, modifier)
        rows = table.rows if table else ()
        self.setColumnHidden(Column.NAME, not names and not any(row.name for row in rows))
        self.setColumnHidden(Column.ONCE, not self.editable and not any(row.once for row in rows))
        self._fit()

    def go_to(self, row: int) -> None:
        cell = self.rows.index(min(row, self.rows.rowCount() - 1), Column.RESULT)
        self.setCurrentIndex(cell)
        self.scrollTo(cell)

    def _fit(self) -> None:
        """Only the rows in sight are measured: there may be ten thousand."""
        row = max(0, self.rowAt(0))
        while row < self.rows.rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            self.resizeRowToContents(row)
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        cell = self.indexAt(event.position().toPoint())
        if cell.column() == Column.ONCE and event.button() == Qt.MouseButton.LeftButton:
            self.rows.setData(cell, "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.editable and self.hasFocus():
            typing = (
                event.text().isprintable()
                and event.text()
                and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if event.type() == QEvent.Type.ShortcutOverride and (typing or enter):
                event.accept()  # what is typed here is for the cell, not a command
                return True
            if event.type() == QEvent.Type.KeyPress and (cell := self.currentIndex()).isValid():
                if cell.column() == Column.ONCE and (enter or event.key() == Qt.Key.Key_Space):
                    return self.rows.setData(cell, "")
                if enter and self.rows.flags(cell) & Qt.ItemFlag.ItemIsEditable:
                    self.edit(cell)
                    return True
        return super().event(event)
