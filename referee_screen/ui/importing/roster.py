"""The dialog that imports a roster of characters, with a preview in which each can be ticked and renamed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.common.formatting import counted
from referee_screen.importers.parsing.source import Source
from referee_screen.importers.rosters.characters import SCORES, ImportedCharacter
from referee_screen.importers.rosters.read import read_roster
from referee_screen.rules.core.action import Action
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.table_rows_view import Header
from referee_screen.ui.importing.dialog import ImportDialog
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, label, tooltip
from referee_screen.ui.widgets.icons import icon

FORMATS = (
    "A spreadsheet with any of name, class, level, hp, speed and the scores, or the Purple Sorcerer generator’s text "
    "or JSON. Whatever is not understood goes into that character’s notes."
)
HEADINGS = ("Name", "Class", "Career", "Level", "HP", "Speed", "Str", "Dex", "Con", "Int", "Wis", "Cha", "Luck", "Coin")


class RosterImport(ImportDialog):
    def __init__(self, controller: CampaignController, parent: QWidget | None = None) -> None:
        preview = QWidget()
        super().__init__(controller, parent, "Import a roster", FORMATS, preview)
        self._roster: list[ImportedCharacter] = []
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Characters found")
        self.tree.setHeader(header := Header(Qt.Orientation.Horizontal, self.tree))
        self.tree.setHeaderLabels(HEADINGS)
        header.setFixedHeight(28)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for at in range(1, len(HEADINGS)):
            self.tree.setColumnWidth(at, 130 if at < 3 else 54 if at < 6 or at == len(HEADINGS) - 1 else 44)
        self.tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.tree.activated.connect(self._rename)
        self.tree.currentItemChanged.connect(self._show_current)
        self.tree.itemChanged.connect(self._update_count)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Warnings, items and notes")
        self.details.setFixedHeight(130)
        preview.setLayout(column(self.tree, self.details, gap=theme.MARGIN))
        self._hint = label("Double-click a character to rename them.", tone="muted")
        self._hint.hide()
        self.foot.insertWidget(0, self._hint)

    def reader(self) -> Callable[[Source], Sequence[ImportedCharacter]]:
        return read_roster

    def preview(self, found: list[ImportedCharacter]) -> None:
        self.tree.clear()
        self._roster = found
        for one in found:
            line = QTreeWidgetItem(_cells(one))
            line.setFlags(line.flags() | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsEditable)
            line.setCheckState(0, Qt.CheckState.Checked)
            if one.warnings:
                line.setIcon(0, icon("triangle-alert", "danger"))
                line.setToolTip(0, tooltip("\n".join(one.warnings[:5])))
            self.tree.addTopLevelItem(line)
        for at, cells in enumerate(zip(*map(_cells, found), strict=True)):
            self.tree.setColumnHidden(at, not any(cells))
        self.tree.setCurrentItem(self._items()[next((at for at, one in enumerate(found) if one.warnings), 0)])
        self._hint.show()
        self._update_count()

    def _items(self) -> list[QTreeWidgetItem]:
        return [line for at in range(self.tree.topLevelItemCount()) if (line := self.tree.topLevelItem(at))]

    def _rename(self, cell: QModelIndex) -> None:
        self.tree.edit(cell.siblingAtColumn(0))

    def _show_current(self, line: QTreeWidgetItem | None) -> None:
        if line is not None:
            one = self._roster[self.tree.indexOfTopLevelItem(line)]
            parts = [f"Warning: {warning}" for warning in one.warnings]
            parts += [f"Items: {'; '.join(one.items) or 'none'}", f"Notes: {' · '.join(one.notes) or 'none'}"]
            self.details.setPlainText("\n".join(parts))

    def _update_count(self) -> None:
        ticked = sum(line.checkState(0) == Qt.CheckState.Checked for line in self._items())
        self.confirm.say(f"Add {counted(ticked, 'character')}")
        self.confirm.setEnabled(ticked > 0)

    def action(self) -> Action:
        chosen = zip(self._items(), self._roster, strict=True)
        return AddCharacters(
            recruits=tuple(
                _recruit(one, line.text(0)) for line, one in chosen if line.checkState(0) == Qt.CheckState.Checked
            )
        )


def _cells(one: ImportedCharacter) -> list[str]:
    figures = (one.level, one.hp, one.speed, *map(one.scores.get, SCORES), one.coin)
    return [one.name, one.character_class, one.career, *("" if figure is None else f"{figure:,}" for figure in figures)]


def _recruit(one: ImportedCharacter, name: str) -> Recruit:
    return Recruit(
        name=name,
        career=one.career,
        character_class=one.character_class,
        level=one.level,
        hp=one.hp,
        speed=one.speed,
        scores=one.scores,
        items=tuple(one.items),
        coin=one.coin or 0,
        notes="\n".join(one.notes),
    )
