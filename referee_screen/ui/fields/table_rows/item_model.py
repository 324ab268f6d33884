"""The Qt item model of a random table's rows, which turns typing in a cell into an edit."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)

from referee_screen.common.errors import Problem, Refusal
from referee_screen.common.formatting import counted
from referee_screen.dice.percent import percent
from referee_screen.importers.parsing.roll_ranges import keys_in
from referee_screen.model.table import Row, Table
from referee_screen.rules.items.treasure_rows import treasure_for_new_words
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.table_faults import TableFault, span
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.parse_input import read_whole

Cell = QModelIndex | QPersistentModelIndex
Edit = Callable[[Callable[[Table], Table]], bool]
"""Is handed a function that makes the changed table, and says whether the change was made."""

_ROOT = QModelIndex()


class RowEditing(NamedTuple):
    """What a `RowsView` needs in order to be edited."""

    controller: CampaignController
    edit: Edit
    open_choices: Callable[[int], object]  # is given the index of a row
    describe: Callable[[Row], list[str]]  # the lines to show under a row's words


class Column(IntEnum):
    ROLL = 0
    CHANCE = 1
    NAME = 2
    RESULT = 3
    ONCE = 4
    CHOICES = 5


class TableItemModel(QAbstractTableModel):
    def __init__(self, parent: QObject, editing: RowEditing | None) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.chances: list[float] = []
        self.likeliest = 1.0
        self.faults: dict[int, list[str]] = {}
        self._editing = editing

    def show_table(self, table: Table | None, faults: Sequence[TableFault], dice: str, modifier: int) -> None:
        same = bool(table and self.table and (table.id, len(table.rows)) == (self.table.id, len(self.table.rows)))
        if not same:
            self.beginResetModel()
        self.table, self.chances, self.faults = table, [], defaultdict(list)
        for fault in faults:
            self.faults[fault.row].append(fault.text)
        with suppress(Problem):  # dice too large to count exactly have no chances shown
            ways, out_of = row_edits.ways_by_row(table, dice, modifier) if table else ([], 1)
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
        return ("Weight" if self._by_weight else "Roll", "Chance", "Name", "Result", "Once only", "Choices")[section]

    @property
    def _by_weight(self) -> bool:
        return bool(self.table and self.table.weighted and self._editing)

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
            counted(len(row.choices), "choice") if row.choices else "",
        )[index.column()]

    def flags(self, index: Cell) -> Qt.ItemFlag:
        typed = self._editing and index.column() in (Column.ROLL, Column.NAME, Column.RESULT)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if typed else super().flags(index)

    def setData(self, index: Cell, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        at, column, text = index.row(), index.column(), str(value).strip()
        if column in (Column.NAME, Column.RESULT):
            return self.set_words(at, Column(column), text)

        def changed(table: Table) -> Table:
            if column == Column.ONCE:
                return row_edits.with_row(table, at, once=not table.rows[at].once, used=False)
            if table.weighted:
                return row_edits.with_weight(table, at, read_whole(text))
            if len(keys := keys_in(text)) != 1 or keys[0].or_less or keys[0].or_more:
                raise Refusal(f"“{shortened(text, 30)}” is not a roll. Type a number, or a range such as 3-5.")
            return row_edits.with_row(table, at, low=keys[0].low, high=keys[0].high)

        if self._editing and (column == Column.ONCE or text != self.data(index)):
            return self._editing.edit(changed)
        return True

    def set_words(self, at: int, column: Column, text: str, before_typing: Row | None = None) -> bool:
        """Changes a row's name or result, and its treasure to suit.

        Half-typed words are saved too. The treasure goes by the row `before_typing`, so that they cost it nothing.
        """
        editing, text = self._editing, text.strip()
        if editing is None or text == self.data(self.index(at, column)):
            return True

        def changed(table: Table) -> Table:
            before = before_typing or table.rows[at]
            table = row_edits.with_row(table, at, **{"name" if column == Column.NAME else "text": text})
            treasure = treasure_for_new_words(editing.controller.campaign, before, table.rows[at].words)
            return row_edits.with_row(table, at, treasure=treasure)

        return editing.edit(changed)
