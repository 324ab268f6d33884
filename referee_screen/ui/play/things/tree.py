"""The list of things as a tree, in which lines are selected and dragged."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem

from referee_screen.ui.play.things.lines import ThingGroup, ThingLine
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, tooltip

NAME, SLOTS, WORTH, ABOUT = range(4)
_AT_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ThingsTree(QTreeWidget):
    """It follows a drag itself, since a line may be dropped on a button as well as on a bearer."""

    dragged_over = Signal(QPoint)  # these two points are on the screen
    dropped_at = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[ThingGroup] = []
        self._pressed_at: QPoint | None = None
        self._is_dragging = False
        self.setObjectName("things")
        self.setAccessibleName("Things")
        self.setHeaderLabels(["", "Slots", "Worth", ""])
        for column in (SLOTS, WORTH):
            self.headerItem().setTextAlignment(column, _AT_RIGHT)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        for column in (NAME, SLOTS, WORTH, ABOUT):
            is_a_number = column in (SLOTS, WORTH)
            header.setSectionResizeMode(
                column, QHeaderView.ResizeMode.ResizeToContents if is_a_number else QHeaderView.ResizeMode.Stretch
            )

    def show_groups(self, groups: Iterable[ThingGroup]) -> None:
        """Fills the list afresh, and keeps what was selected and how far it was scrolled."""
        selected = {one for line in self.selected_lines() for one in (*line.items, line.supply) if one}
        scrolled, self._groups = self.verticalScrollBar().value(), list(groups)
        self.clear()
        for group in self._groups:
            heading = _row(QTreeWidgetItem(self), group.name, group.slots, "", group.about)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setFont(NAME, bold(15))
            for column in (SLOTS, ABOUT):
                heading.setForeground(column, theme.colour("danger" if group.warns else "muted"))
            for line in group.lines:
                row = _row(QTreeWidgetItem(heading), line.name, line.slots, line.worth, line.about)
                row.setForeground(ABOUT, theme.colour("muted"))
                row.setSelected(line.supply in selected or (bool(line.items) and selected.issuperset(line.items)))
        self.expandAll()
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def selected_lines(self) -> list[ThingLine]:
        places = sorted((index.parent().row(), index.row()) for index in self.selectionModel().selectedRows())
        return [self._groups[group].lines[line] for group, line in places]

    def select_next(self, by: int) -> None:
        """Selects the line so many after the first that is selected, passing over the headings."""
        headings = filter(None, map(self.topLevelItem, range(self.topLevelItemCount())))
        rows = [row for heading in headings for at in range(heading.childCount()) if (row := heading.child(at))]
        at = next((at + by for at, row in enumerate(rows) if row.isSelected()), 0)
        if rows:
            self.setCurrentItem(rows[max(0, min(at, len(rows) - 1))])

    def group_at(self, point: QPoint) -> ThingGroup | None:
        """The group whose heading or lines are at this point on the screen."""
        inside = self.viewport().mapFromGlobal(point)
        index = self.indexAt(inside)
        if not (index.isValid() and self.viewport().rect().contains(inside)):
            return None
        return self._groups[index.parent().row() if index.parent().isValid() else index.row()]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, row = event.position().toPoint(), self.itemAt(event.position().toPoint())
        # A press on one of several selected lines may be the start of dragging them all.
        if not (row and row.isSelected() and event.modifiers() == Qt.KeyboardModifier.NoModifier):
            super().mousePressEvent(event)
        self._pressed_at = point if event.button() == Qt.MouseButton.LeftButton and row and row.isSelected() else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Qt's own would ignore it on a line that was selected already, since it never saw the press.
        row = self.itemAt(event.position().toPoint())
        if row and row.isSelected() and event.button() == Qt.MouseButton.LeftButton:
            self.itemDoubleClicked.emit(row, NAME)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
            return
        point = event.position().toPoint()
        if self._is_dragging or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            self._is_dragging = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            if point.y() < 0:
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() - 1)
            elif 0 <= self.viewport().height() - point.y() < 12:
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() + 1)
            self.dragged_over.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging, was_pressed = self._is_dragging, self._pressed_at is not None
        self._is_dragging, self._pressed_at = False, None
        self.unsetCursor()
        if was_dragging:
            self.dropped_at.emit(event.globalPosition().toPoint())
        elif was_pressed and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            self.setCurrentIndex(self.indexAt(event.position().toPoint()))


def _row(row: QTreeWidgetItem, *texts: str) -> QTreeWidgetItem:
    for column, text in enumerate(texts):
        row.setText(column, " ".join(text.split()))
        row.setToolTip(column, tooltip(text))
    for column in (SLOTS, WORTH):
        row.setTextAlignment(column, _AT_RIGHT)
    return row
