"""The dialog that imports tables, with a preview in which each can be looked over, ticked and renamed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QTreeWidgetItem, QWidget

from referee_screen.common.formatting import counted
from referee_screen.drawing.base.fonts import serif
from referee_screen.importers.kinds import ImportKind
from referee_screen.importers.parsing.source import Source
from referee_screen.importers.tables.read import ImportableTable, read_tables
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action
from referee_screen.rules.tables import unknown_names
from referee_screen.rules.tables.table_faults import TableFault, range_faults
from referee_screen.rules.tables.table_rolls import free_id
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.table_rows.view import RowsView
from referee_screen.ui.importing.dialog import ImportDialog
from referee_screen.ui.importing.table_use import UseButtons
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, framed, label, row, set_look, tooltip
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.side_list import side_list

FORMATS = (
    "Markdown, a web page, CSV, .xlsx, JSON, YAML, plain text, text copied from a PDF, Perchance, Hex Describe, "
    "Inspiration Pad, or a table from Foundry or Roll20. You see what was found before anything is added."
)


def _check_state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def _same_columns(one: ImportableTable, other: ImportableTable) -> bool:
    return bool(one.columns and other.columns and one.columns.headings == other.columns.headings) and (
        one.line >= other.line
    )


class TablesImport(ImportDialog):
    kind = ImportKind.TABLES
    imported = Signal(str)
    """Emitted after an import, with the id of its first table."""

    def __init__(self, controller: CampaignController, parent: QWidget | None = None, *, purpose: str = "") -> None:
        preview = QWidget()
        super().__init__(controller, parent, "Import tables", FORMATS, preview)
        self._tables: list[ImportableTable] = []
        self._ids_before: set[object] = set()
        self._split_by_headings: dict[tuple[str, ...], bool] = {}
        self._switched: ImportableTable | None = None  # the table whose columns are being read the other way
        self.tree = side_list("Tables found")
        self.tree.currentItemChanged.connect(self._show_current)
        self.tree.itemChanged.connect(self._update_count)
        self._tally = ElidedLabel(tone="muted")
        ticks = [
            Button(words, partial(self._tick_all, on), look="flat") for words, on in (("All", True), ("None", False))
        ]
        found_list = framed(column(row(self._tally, *ticks, gap=2), self.tree, gap=4))
        found_list.setFixedWidth(290)
        self.name = InlineEdit("Table name", self._rename, font=serif(22), snug=False)
        set_look(self.name, "look", "value")
        self._about, self.view = label(tone="muted"), RowsView()
        self.warnings = QPlainTextEdit(readOnly=True)
        self.warnings.setAccessibleName("Warnings")
        set_look(self.warnings, "tone", "danger")
        self._campaign = controller.campaign
        self.use = UseButtons(controller.campaign, purpose, self._confirm)
        self.columns_read, self.switch = label(wrap=True), Button("", self._switch_columns)
        said = row(self.columns_read, self.switch)
        said.setStretchFactor(self.columns_read, 1)
        self._columns_line = framed(said)
        shown = column(row(self.name, self._about), self._columns_line, self.warnings, self.view, self.use)
        preview.setLayout(row(found_list, shown, gap=theme.MARGIN))
        self.columns = QComboBox()
        self.columns.setAccessibleName("Several columns of results")
        for words, split in (("As seems best", None), ("A table for each", True), ("Together in one", False)):
            self.columns.addItem(words, split)
        self.columns.currentIndexChanged.connect(self._choose_for_all_columns)
        self.foot.insertLayout(0, row(label("Several columns of results", tone="muted"), self.columns))
        self.accepted.connect(self._emit_imported)

    def reader(self) -> Callable[[Source], Sequence[ImportableTable]]:
        return partial(
            read_tables,
            split=self.columns.currentData(),
            split_by_headings=dict(self._split_by_headings),
            known=[*self.controller.campaign.keyed(Table).values()],
        )

    def _choose_for_all_columns(self) -> None:
        self._split_by_headings = {}
        if self._tables:
            self.read_again()

    def _switch_columns(self) -> None:
        """Reads the columns of the table that is shown the other way, and any others with the same headings."""
        self._switched = self._tables[self.tree.currentIndex().row()]
        if reading := self._switched.columns:
            self._split_by_headings[reading.headings] = not reading.split
            self.read_again()

    def preview(self, found: list[ImportableTable]) -> None:
        switched, self._switched = self._switched, None
        # Reading one table again must not undo the ticking and renaming of the others.
        before = {
            (offer.table.name, offer.line): (line.text(0), line.checkState(0))
            for line, offer in zip(self._items(), self._tables, strict=True)
            if switched
        }
        self.tree.blockSignals(True)
        self.tree.clear()
        self._tables = found
        for offer in found:
            ticked = _check_state(not offer.doubtful or all(other.doubtful for other in found))
            name, ticked = before.get((offer.table.name, offer.line), (offer.table.name, ticked))
            line = QTreeWidgetItem(self.tree, [name, str(len(offer.warnings) or "")])
            line.setFlags(line.flags() | Qt.ItemFlag.ItemIsUserCheckable)
            line.setCheckState(0, ticked)
            if offer.warnings:
                line.setIcon(1, icon("triangle-alert", "danger"))
                line.setToolTip(1, tooltip(counted(len(offer.warnings), "warning")))
        self.tree.blockSignals(False)
        again = (at for at, offer in enumerate(found) if switched and _same_columns(offer, switched))
        self.tree.setCurrentItem(self._items()[next(again, 0)])
        self._update_count()

    def _items(self) -> list[QTreeWidgetItem]:
        return [line for at in range(self.tree.topLevelItemCount()) if (line := self.tree.topLevelItem(at))]

    def _show_current(self, line: QTreeWidgetItem | None) -> None:
        if line is None:
            return
        offer = self._tables[self.tree.indexOfTopLevelItem(line)]
        faults = range_faults(offer.table.dice, offer.table.rows)
        faults += [TableFault(*one) for one in unknown_names.in_table(self._campaign, offer.table)]
        shown = {fault.text for fault in faults}
        self._columns_line.setVisible(offer.columns is not None)
        if reading := offer.columns:
            shown.add(reading.doubt)
            done = "Each column is a table of its own." if reading.split else "The columns are together in one result."
            self.columns_read.setText(reading.doubt or done)
            set_look(self.columns_read, "tone", "danger" if reading.doubt else "muted")
            self.switch.say("Keep them together" if reading.split else "Make a table of each")
        others = [warning for warning in offer.warnings if warning not in shown]
        self.name.show_value(line.text(0))
        self._about.setText(f"{offer.table.dice}, {counted(len(offer.table.rows), 'row')}")
        self.warnings.setPlainText("\n".join(f"Warning: {warning}" for warning in others))
        self.warnings.setVisible(bool(others))
        self.warnings.setFixedHeight(20 + 20 * min(4, sum(1 + len(warning) // 90 for warning in others)))
        self.view.show_table(None)
        self.view.show_table(offer.table, faults)

    def _rename(self, text: str) -> None:
        if (line := self.tree.currentItem()) and text.strip():
            line.setText(0, " ".join(text.split())[:120])
            self.name.show_value(line.text(0))

    def _tick_all(self, on: bool) -> None:
        self.tree.blockSignals(True)
        for line in self._items():
            line.setCheckState(0, _check_state(on))
        self.tree.blockSignals(False)
        self._update_count()

    def _update_count(self) -> None:
        ticked = [line.text(0) for line in self._items() if line.checkState(0) == Qt.CheckState.Checked]
        purpose = self.use.purpose_of(ticked)
        self._tally.setText(f"{counted(len(self._tables), 'table')} found")
        self.confirm.say(f"Import {counted(len(ticked), 'table')}{f', for {purpose}' if purpose else ''}")
        self.confirm.setEnabled(bool(ticked))

    def action(self) -> Action:
        self.name.commit()
        self._ids_before = set(self.controller.campaign.keyed(Table))
        tables, taken, shown = [], set[str](), ""
        for line, offer in zip(self._items(), self._tables, strict=True):
            is_shown = line is self.tree.currentItem()
            if line.checkState(0) == Qt.CheckState.Checked or (is_shown and self.use.is_pressed):
                taken.add(table_id := free_id(offer.table.id, taken))  # two files may each have a “main”
                tables.append(offer.table.replace(id=table_id, name=line.text(0)))
                shown = table_id if is_shown else shown
        return self.use.action(tables, shown)

    def _emit_imported(self) -> None:
        self.imported.emit(next(key for key in self.controller.campaign.keyed(Table) if key not in self._ids_before))
