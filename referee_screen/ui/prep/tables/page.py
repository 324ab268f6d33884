"""The library of random tables: a list to search, the editor, and import and export."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QTreeWidgetItem,
)

from referee_screen.common.formatting import capitalised
from referee_screen.content.shipped import SUBJECTS, subject_of
from referee_screen.engine.new import file_stem
from referee_screen.importers.tables.write import as_csv, as_markdown, has_plots, loses_something
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.model.world import Faction, Hex, Level, Region
from referee_screen.rules.core.action import Action
from referee_screen.rules.tables.library import AddTables, DeleteTable, DuplicateTable
from referee_screen.rules.tables.row_edits import blank_table
from referee_screen.storage.atomic_write import whole_file
from referee_screen.storage.text_folding import folded
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import tables_in_order
from referee_screen.ui.importing.dialog import can_import
from referee_screen.ui.importing.opening import passing_on
from referee_screen.ui.importing.tables import TablesImport
from referee_screen.ui.prep.base.page import PageWidget, search_box
from referee_screen.ui.prep.tables.editor import TableEditor
from referee_screen.ui.prep.tables.uses import fill_uses
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, bold, column, framed, item, row, tooltip
from referee_screen.ui.widgets.file_dialogs import where_to_save
from referee_screen.ui.widgets.invitation import Invitation
from referee_screen.ui.widgets.side_list import refilling, side_list
from referee_screen.ui.widgets.slices import Slices, Work, at_once

_ID = Qt.ItemDataRole.UserRole
_OWN = "Your tables"
_NO_TABLES = "Paste a random table, or drop a file of them here. A table of encounters is the one to begin with."
_FORMATS = {".md": ("Markdown", as_markdown), ".csv": ("CSV", as_csv)}


class TablesPage(PageWidget):
    watches = (Table, Ruleset, Level, Hex, Faction, Region, Creature)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.importing: TablesImport | None = None
        self._listed: object = None
        self._searching = Slices(self)
        self.setAcceptDrops(True)
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self.editor = TableEditor(
            controller,
            Button("Use it for", glyph="map", look="flat", tip="Have the rules roll on this table").opens(self._uses),
            Button("Export", glyph="download", look="flat").opens(self._exports),
            Button("Duplicate", self._duplicate, glyph="copy", look="flat"),
            Button("Delete", self._delete, glyph="trash-2", look="flat"),
        )
        self.search, self.tree = search_box("Search the tables"), side_list("The tables")
        self.search.textChanged.connect(lambda: self._searching.start(self._listing()))
        self.tree.currentItemChanged.connect(self._picked)
        buttons = row(
            Button("New table", self._new, glyph="plus"),
            Button("Import…", self.open_import, glyph="file-input", tip="From a file, a drop or a paste"),
        )
        begin = Button("Import tables…", self.open_import, glyph="file-input", look="primary")
        self._none = Invitation("list", "No tables yet", _NO_TABLES, begin)
        main = column(framed(column(self.message, self._none, self.editor), margins=(22, 10)))
        self.lay_out(column(self.search, self.tree, buttons), main)

    def finish_typing(self) -> None:
        self.editor.commit()

    def show_table(self, table_id: str) -> None:
        self.editor.show_table(table_id)
        self._stale = False
        self.search.clear()
        if self.editor.table is None:
            self.refresh()
        else:
            self._show_editor()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._list()
        super().changeEvent(event)

    def refresh(self) -> None:
        if self.editor.table is None:
            groups = _grouped(tables_in_order(self.controller.campaign)).values()
            self.editor.show_table(next((table.id for group in groups for table in group), ""))
        else:
            self.editor.refresh()
        self._show_editor()

    def _show_editor(self) -> None:
        self.editor.setHidden(self.editor.table is None)
        self._none.setHidden(self.editor.table is not None)
        self._list()

    def _list(self) -> None:
        self._searching.cancel()
        at_once(self._listing())

    def _listing(self) -> Work:
        words, tree, tables = folded(self.search.text()).split(), self.tree, []
        for table in tables_in_order(self.controller.campaign):
            if not words or _holds(table, words):
                tables.append(table)
            yield
        listed = words, self.editor.table_id, theme.current(), [(one.id, one.name, one.dice, one.own) for one in tables]
        if listed == self._listed:  # as it is after most edits, and the list is long
            return
        self._listed = listed
        scrolled = tree.verticalScrollBar().value()
        with refilling(tree):
            tree.clear()
            for title, group in _grouped(tables).items():
                self._line(title.upper(), str(len(group))).setFont(0, bold(12))
                if not group:
                    self._line("None of yours has those words." if words else "Paste a table, or drop a file here.", "")
                for table in group:
                    rest = table.name.removeprefix(f"{title}, ")  # the heading has said that much
                    line = self._line(capitalised(rest) if rest != table.name else rest, table.dice, table.id)
                    line.setToolTip(0, tooltip(table.name))
                    if table.id == self.editor.table_id:
                        tree.setCurrentItem(line)
        tree.doItemsLayout()
        tree.verticalScrollBar().setValue(scrolled if tree.currentItem() else 0)
        tree.scrollTo(tree.currentIndex())

    def _line(self, text: str, beside: str, table_id: str = "") -> QTreeWidgetItem:
        line = QTreeWidgetItem([text, beside])
        line.setData(0, _ID, table_id)
        if not table_id:
            line.setFlags(Qt.ItemFlag.NoItemFlags)
            line.setForeground(0, theme.colour("accent" if beside else "muted"))
        self.tree.addTopLevelItem(line)  # last, or the tree would be laid out again for each change to it
        if not beside:
            line.setFirstColumnSpanned(True)
        return line

    def _picked(self, line: QTreeWidgetItem | None) -> None:
        if line and line.data(0, _ID):
            self.tell("")
            self.editor.show_table(line.data(0, _ID))

    def _add(self, make: Callable[[], Action]) -> bool:
        """Does an action that adds tables, and shows the first of them."""
        before = set(self.controller.campaign.keyed(Table))
        done = self.editor.do(make)
        for table_id in [key for key in self.controller.campaign.keyed(Table) if key not in before][:1]:
            self.show_table(str(table_id))
        return done

    def _duplicate(self) -> None:
        self._add(lambda: DuplicateTable(table=self.editor.table_id))

    def _delete(self) -> None:
        self.editor.do(lambda: DeleteTable(table=self.editor.table_id))

    def _uses(self, menu: QMenu) -> None:
        fill_uses(menu, self.controller.campaign, self.editor.table_id, lambda action: self.editor.do(lambda: action))

    def _new(self) -> None:
        if self._add(lambda: AddTables(tables=(blank_table(),))):
            self.editor.name.setFocus()

    def open_import(self) -> TablesImport:
        if self.importing is None:
            self.importing = passing_on(TablesImport(self.controller, self))
            self.importing.adding.connect(self.hold)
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

    def _paste(self) -> None:
        self.open_import().take(QApplication.clipboard().mimeData())

    def _exports(self, menu: QMenu) -> None:
        self.editor.commit()
        table, own = self.editor.table, [table for table in tables_in_order(self.controller.campaign) if table.own]
        for what, tables in (("This table", [table] if table else []), ("All your tables", own)):
            for suffix, (name, _) in _FORMATS.items():
                export = partial(self.attempt, partial(self._export, tables, suffix))
                item(menu, f"{what} as {name}…", export).setEnabled(bool(tables))
            menu.addSeparator()
        copy = partial(self._copy, [table] if table else [])
        item(menu, "Copy this table as Markdown", partial(self.attempt, copy))

    def _copy(self, tables: Sequence[Table]) -> str:
        QApplication.clipboard().setText(as_markdown(tables))
        return self._left_out(tables, "Markdown")

    def _left_out(self, tables: Sequence[Table], kind: str) -> str:
        lost = []
        if has_plots(tables):
            lost.append("The leads, goals and secrets that rows make are left out.")
        if self.controller.campaign.rules.choices.in_use and loses_something(tables):
            lost.append("Choices, tells, what a treasure is made of and where a row suits are left out.")
        kept = "A ruleset file keeps them, for the tables that its rules use."
        return " ".join((f"{kind} holds only the words.", *lost, kept)) if lost else ""

    def _export(self, tables: Sequence[Table], suffix: str) -> str:
        kind, write = _FORMATS[suffix]
        name = file_stem(tables[0].name if len(tables) == 1 else f"{self.controller.campaign.setup.name} tables")
        if (path := where_to_save(self, f"Export as {kind}", name, kind, suffix)) is None:
            return ""
        with whole_file(path, replace=True) as scratch:
            scratch.write_bytes(write(tables).encode())
        return f"Saved as {path}. {self._left_out(tables, kind)}".strip()


def _grouped(tables: Sequence[Table]) -> dict[str, list[Table]]:
    groups: dict[str, list[Table]] = {title: [] for title in (_OWN, *SUBJECTS)}
    for table in tables:
        groups[_OWN if table.own else subject_of(table)].append(table)
    return {title: group for title, group in groups.items() if group or title == _OWN}


def _holds(table: Table, words: Sequence[str]) -> bool:
    text = folded("\n".join([table.name, table.notes, *(row.words for row in table.rows)]))
    return all(word in text for word in words)
