"""The library of tables: a list to search, the editor, and the ways in and out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QFrame,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from referee_screen.engine.new import file_stem
from referee_screen.errors import Problem
from referee_screen.importers.export import as_csv, as_markdown
from referee_screen.model.city import Hex, Level
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.rules.action import Action
from referee_screen.rules.library import AddTables, DeleteTable, DuplicateTable
from referee_screen.rules.table_edits import blank_table
from referee_screen.storage.folders import campaigns_folder
from referee_screen.storage.writing import whole_file
from referee_screen.ui import theme
from referee_screen.ui.desk import Desk, Update
from referee_screen.ui.prep.import_dialog import can_import
from referee_screen.ui.prep.import_tables import TablesImport
from referee_screen.ui.prep.tables_editor import TableEditor
from referee_screen.ui.widgets.basics import Button, bold, column, framed, item, label, row, say, set_look, tooltip

_ID = Qt.ItemDataRole.UserRole
_FORMATS = {".md": ("Markdown", as_markdown), ".csv": ("CSV", as_csv)}


class TablesPage(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._stale = desk, True
        self.importing: TablesImport | None = None
        self.setObjectName("panel")
        self.setAcceptDrops(True)
        self.editor = TableEditor(
            desk,
            Button("Duplicate", lambda: self._add(lambda: DuplicateTable(table=self.editor.table_id)), glyph="copy"),
            Button("Export", glyph="download").opens(self._exports),
            Button("Delete", lambda: self.editor.do(lambda: DeleteTable(table=self.editor.table_id)), glyph="trash-2"),
        )
        layout = row(self._shelf(), self.editor, gap=2 * theme.MARGIN)
        layout.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN + 4, theme.MARGIN)
        self.setLayout(layout)
        desk.changed.connect(self._changed)

    def _shelf(self) -> QFrame:
        self.search = QLineEdit(placeholderText="Search names and results", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the tables")
        self.search.textChanged.connect(self._list)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Tables")
        self.tree.setUniformRowHeights(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 62)
        self.tree.currentItemChanged.connect(self._picked)
        self.report = label(tone="muted", wrap=True)
        self.report.hide()
        buttons = row(
            Button("New table", self._new, glyph="plus"),
            Button("Import…", self.open_import, glyph="file-input", tip="From a file, a drop or a paste"),
        )
        shelf = framed(column(buttons, self.search, self.tree, self.report))
        shelf.setFixedWidth(290)
        return shelf

    def show_table(self, table_id: str) -> None:
        self.editor.show_table(table_id)
        self.search.clear()
        self._refresh()

    def _changed(self, update: Update) -> None:
        self._stale = self._stale or update.touches(Table, Ruleset, Level, Hex)
        if self._stale and self.isVisible():
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._list()
        super().changeEvent(event)

    def _tables(self) -> list[Table]:
        return sorted(
            self._desk.campaign.keyed(Table).values(), key=lambda table: (not table.own, table.name.casefold())
        )

    def _refresh(self) -> None:
        self._stale = False
        if self.editor.table is None:
            self.editor.show_table(next((table.id for table in self._tables()), ""))
        else:
            self.editor.refresh()
        self._list()

    def _list(self) -> None:
        words, tree = self.search.text().casefold().split(), self.tree
        tables = [table for table in self._tables() if not words or _holds(table, words)]
        scrolled = tree.verticalScrollBar().value()
        tree.blockSignals(True)
        tree.clear()
        for own, title in ((True, "YOUR TABLES"), (False, "BUILT IN")):
            group = [table for table in tables if table.own == own]
            self._line(title, str(len(group))).setFont(0, bold(12))
            if not group:
                self._line("None match." if words else "Drop a file here, or paste a table.", "")
            for table in group:
                line = self._line(table.name, table.dice, table.id)
                if table.id == self.editor.table_id:
                    tree.setCurrentItem(line)
        tree.blockSignals(False)
        tree.doItemsLayout()
        tree.verticalScrollBar().setValue(scrolled if tree.currentItem() else 0)
        tree.scrollTo(tree.currentIndex())

    def _line(self, text: str, beside: str, table_id: str = "") -> QTreeWidgetItem:
        line = QTreeWidgetItem(self.tree, [text, beside])
        line.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        line.setForeground(1, theme.colour("muted"))
        line.setData(0, _ID, table_id)
        if table_id:
            line.setToolTip(0, tooltip(text))
        else:
            line.setFlags(Qt.ItemFlag.NoItemFlags)
            line.setForeground(0, theme.colour("accent" if beside else "muted"))
            line.setFirstColumnSpanned(not beside)
        return line

    def _picked(self, line: QTreeWidgetItem | None) -> None:
        if line and line.data(0, _ID):
            say(self.report, "")
            self.editor.show_table(line.data(0, _ID))

    def _add(self, make: Callable[[], Action]) -> bool:
        """Shows the first of the tables that it adds."""
        before = set(self._desk.campaign.keyed(Table))
        done = self.editor.do(make)
        for table_id in [key for key in self._desk.campaign.keyed(Table) if key not in before][:1]:
            self.show_table(str(table_id))
        return done

    def _new(self) -> None:
        if self._add(lambda: AddTables(tables=(blank_table(),))):
            self.editor.name.setFocus()

    def open_import(self) -> TablesImport:
        if self.importing is None:
            self.importing = TablesImport(self._desk, self)
            self.importing.imported.connect(self.show_table)
            self.importing.finished.connect(lambda: setattr(self, "importing", None))
        self.importing.show()
        self.importing.raise_()
        return self.importing

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()) and event.source() is None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_import().take(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.open_import().take(QApplication.clipboard().mimeData())
        else:
            super().keyPressEvent(event)

    def _exports(self, menu: QMenu) -> None:
        self.editor.commit()
        table, own = self.editor.table, [table for table in self._tables() if table.own]
        for what, tables in (("This table", [table] if table else []), ("All your tables", own)):
            for suffix, (name, _) in _FORMATS.items():
                item(menu, f"{what} as {name}…", partial(self._export, tables, suffix)).setEnabled(bool(tables))
            menu.addSeparator()
        item(
            menu,
            "Copy this table as Markdown",
            lambda: QApplication.clipboard().setText(as_markdown([table] if table else [])),
        )

    def _export(self, tables: Sequence[Table], suffix: str) -> None:
        (kind, write), campaign = _FORMATS[suffix], self._desk.engine.store.path
        name = file_stem(tables[0].name if len(tables) == 1 else f"{self._desk.campaign.setup.name} tables") + suffix
        start = (campaign.parent if campaign else campaigns_folder()) / name
        chosen, _ = QFileDialog.getSaveFileName(self, f"Export as {kind}", str(start), f"{kind} (*{suffix})")
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
        try:
            # The file dialog has asked about replacing only the name that was typed.
            if path != Path(chosen) and path.exists():
                raise Problem(f"{path.name} already exists. Choose it by its whole name to replace it.")
            with whole_file(path, replace=True) as scratch:
                scratch.write_bytes(write(tables).encode())
        except (Problem, OSError) as problem:
            words, tone = str(problem), "danger"
        else:
            words, tone = f"Saved as {path.name}.", "muted"
        set_look(self.report, "tone", tone)
        say(self.report, words)


def _holds(table: Table, words: Sequence[str]) -> bool:
    text = "\n".join([table.name, table.notes, *(row.words for row in table.rows)]).casefold()
    return all(word in text for word in words)
