"""A table's rows on the screen: their rolls, chances and words, with each fault under the row that has it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.table import Table
from referee_screen.rules.tables.table_faults import TableFault
from referee_screen.ui.core.autosave_text import TextAutosaver
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.table_rows.item_model import Cell, Column, RowEditing, TableItemModel
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, shortened
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.typing_keys import ENTER

PAD = 6
LONGEST_SHOWN = 1_200
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class _Result(QPlainTextEdit):
    """The editor for a cell in the Result column, which autosaves."""

    def __init__(self, controller: CampaignController, parent: QWidget, rows: TableItemModel, at: int) -> None:
        super().__init__(parent)
        self._rows, self._at, self._before = rows, at, rows.table.rows[at] if rows.table else None
        self.autosaver = TextAutosaver(controller, self, self.typed, self._save)
        self.textChanged.connect(lambda: self.autosaver.schedule())

    def _save(self, text: str) -> None:
        self._rows.set_words(self._at, Column.RESULT, text, self._before)

    def typed(self) -> str | None:
        return self.toPlainText() if self.document().isModified() else None


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view, self._small = view, sans(13)

    def _notes(self, index: Cell) -> list[tuple[str, str, theme.ColourToken]]:
        """The small lines under a result, each with its icon and colour: what it offers, and then its faults."""
        rows, editing = self._view.rows, self._view.editing
        if index.column() != Column.RESULT or rows.table is None:
            return []
        lines = editing.describe(rows.table.rows[index.row()]) if editing else []
        notes: list[tuple[str, str, theme.ColourToken]] = [(line, "chevron-right", "muted") for line in lines]
        return notes + [(fault, "triangle-alert", "danger") for fault in rows.faults.get(index.row(), [])[:4]]

    def _height(self, metrics: QFontMetrics, text: str, width: int) -> int:
        return metrics.boundingRect(0, 0, max(width, 20), 0, _WRAPPED, shortened(text, LONGEST_SHOWN) or " ").height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Cell) -> QSize:
        width = self._view.columnWidth(index.column()) - 2 * PAD
        metrics = QFontMetrics(bold() if index.column() == Column.NAME else self._view.font())
        height = self._height(metrics, index.data() if index.column() in (Column.NAME, Column.RESULT) else "", width)
        height += sum(self._height(QFontMetrics(self._small), note, width - 20) + 2 for note, *_ in self._notes(index))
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
        token: theme.ColourToken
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
        elif index.column() == Column.CHOICES:
            text, token = (text, "accent") if text else ("Add…", "muted")
        elif not text and index.column() == Column.NAME and rows.table.paired and row.low % 2:
            text, token = "Sign", "muted"
            painter.setFont(self._view.font())
        elif not row.words and index.column() == Column.RESULT and self._view.editing:
            text, token = "Type a result", "muted"
        painter.setPen(theme.colour(token))
        painter.drawText(inside, _WRAPPED, shortened(text, LONGEST_SHOWN))
        top = inside.y() + self._height(painter.fontMetrics(), text, inside.width()) + 2
        painter.setFont(self._small)
        for note, glyph, tone in self._notes(index):
            painter.setPen(theme.colour(tone))
            icon(glyph, tone).paint(painter, QRect(inside.x(), top + 2, 14, 14))
            painter.drawText(QRect(inside.x() + 20, top, inside.width() - 20, box.height()), _WRAPPED, note)
            top += self._height(painter.fontMetrics(), note, inside.width() - 20) + 2
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Cell) -> QWidget:
        if index.column() == Column.RESULT and self._view.editing:
            editor: QWidget = _Result(self._view.editing.controller, parent, self._view.rows, index.row())
        else:
            editor = super().createEditor(parent, option, index)
        editor.setAccessibleName(f"{Column(index.column()).name.capitalize()} of row {index.row() + 1}")
        return editor

    def setEditorData(self, editor: QWidget, index: Cell) -> None:
        if not isinstance(editor, _Result):
            super().setEditorData(editor, index)
        elif editor.typed() is None:
            editor.setPlainText(index.data())
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Cell) -> None:
        if isinstance(editor, QLineEdit):
            if not model.setData(index, typed := editor.text()):
                QTimer.singleShot(0, self, partial(self._offer_again, QPersistentModelIndex(index), typed))
        elif isinstance(editor, _Result) and (text := editor.typed()) is not None:
            editor.document().setModified(False)
            editor.autosaver.finish(text)

    def _offer_again(self, cell: QPersistentModelIndex, refused: str) -> None:
        """Reopens a cell with the text that was refused, unless the referee has moved on."""
        if self._view.hasFocus() and cell == self._view.currentIndex():
            self._view.edit(cell)
            if isinstance(editor := self._view.indexWidget(cell), QLineEdit):
                editor.setText(refused)
                editor.selectAll()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Cell) -> None:
        box = QRect(option.rect)
        box.setHeight(max(box.height() + 8, 62) if isinstance(editor, QPlainTextEdit) else 30)
        box.moveBottom(min(box.bottom(), max(self._view.viewport().height(), box.height()) - 1))
        editor.setGeometry(box)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter or Tab keeps a result and goes down a row, and Shift+Tab up one. Shift+Enter begins a new line."""
        if isinstance(event, QKeyEvent) and event.key() in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            is_new_line = shifted and event.key() in ENTER
            if event.type() == QEvent.Type.KeyPress and not is_new_line and isinstance(editor, QPlainTextEdit):
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                self._view.go_to(max(0, self._view.currentIndex().row() + (-1 if shifted else 1)))
                return True
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and isinstance(editor, _Result):
            editor.document().setModified(False)
            editor.autosaver.cancel()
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
    """The rows of one table. Without `editing` it is read-only."""

    def __init__(self, editing: RowEditing | None = None) -> None:
        super().__init__()
        self.rows, self.editing = TableItemModel(self, editing), editing
        self._pressed_again: Cell | None = None
        self.setAccessibleName("Rows")
        self.setHorizontalHeader(header := Header(Qt.Orientation.Horizontal, self))
        self.setModel(self.rows)
        self.setItemDelegate(_CellDelegate(self))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or wrapping would make it flicker
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().setStyleSheet("QScrollBar::handle:disabled { background: transparent; }")
        self.verticalScrollBar().rangeChanged.connect(lambda _, most: self.verticalScrollBar().setEnabled(most > 0))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(32)
        self.verticalScrollBar().setSingleStep(16)
        header.setFixedHeight(28)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.RESULT, QHeaderView.ResizeMode.Stretch)
        widths = {Column.ROLL: 78, Column.CHANCE: 68, Column.NAME: 150, Column.ONCE: 82, Column.CHOICES: 82}
        for column, width in widths.items():
            self.setColumnWidth(column, width)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        header.sectionResized.connect(self._fit)

    def show_table(
        self,
        table: Table | None,
        faults: Sequence[TableFault] = (),
        dice: str = "",
        modifier: int = 0,
        *,
        names: bool = False,
    ) -> None:
        self.rows.show_table(table, faults, dice, modifier)
        rows = table.rows if table else ()
        self.setColumnHidden(Column.NAME, not names and not any(row.name for row in rows))
        self.setColumnHidden(Column.ONCE, not self.editing and not any(row.once for row in rows))
        has_choices = self.editing is not None and self.editing.controller.campaign.rules.choices.in_use
        self.setColumnHidden(Column.CHOICES, not has_choices)
        self._fit()

    def finish_typing(self) -> None:
        editor = self.focusWidget()
        if editor and editor.hasFocus() and not (isinstance(editor, _Result) and editor.autosaver.is_saving):
            self.setFocus()

    def go_to(self, row: int) -> None:
        cell = self.rows.index(min(row, self.rows.rowCount() - 1), Column.RESULT)
        self.setCurrentIndex(cell)
        self.scrollTo(cell)

    def _fit(self) -> None:
        """Sizes the rows that are in view, and no others: there may be ten thousand."""
        row = max(0, self.rowAt(0))
        while row < self.rows.rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            self.resizeRowToContents(row)
            row += 1

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()  # while it was hidden, its columns did not have their real widths

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell, is_left = self.indexAt(event.position().toPoint()), event.button() == Qt.MouseButton.LeftButton
        is_again = is_left and not event.modifiers() and self.selectionModel().isSelected(cell)
        self._pressed_again = cell if is_again else None
        super().mousePressEvent(event)
        if cell.column() == Column.ONCE and is_left:
            self.rows.setData(cell, "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on a selected cell edits it at once. Qt would wait for a second click, and lose what was typed."""
        super().mouseReleaseEvent(event)
        cell, pressed, self._pressed_again = self.indexAt(event.position().toPoint()), self._pressed_again, None
        if self.editing and cell.column() == Column.CHOICES and cell == self.currentIndex():
            if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
                self.editing.open_choices(cell.row())
        elif cell == pressed:
            self.edit(cell, QTableView.EditTrigger.AllEditTriggers, event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.editing and self.hasFocus():
            typing = (
                event.text().isprintable()
                and event.text()
                and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            )
            enter = event.key() in ENTER
            if event.type() == QEvent.Type.ShortcutOverride and (typing or enter):
                event.accept()  # what is typed here is for the cell, not a command
                return True
            if event.type() == QEvent.Type.KeyPress and (cell := self.currentIndex()).isValid():
                if cell.column() == Column.ONCE and (enter or event.key() == Qt.Key.Key_Space):
                    return self.rows.setData(cell, "")
                if cell.column() == Column.CHOICES and (enter or event.key() == Qt.Key.Key_Space):
                    self.editing.open_choices(cell.row())
                    return True
                if enter and self.rows.flags(cell) & Qt.ItemFlag.ItemIsEditable:
                    self.edit(cell)
                    return True
        return super().event(event)
