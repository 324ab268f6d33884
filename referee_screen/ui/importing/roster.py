"""The dialog that imports a roster of characters, with a preview in which each can be ticked and renamed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.common.formatting import counted
from referee_screen.importers.kinds import ImportKind
from referee_screen.importers.parsing.source import Source
from referee_screen.importers.rosters.characters import ImportedCharacter
from referee_screen.importers.rosters.labels import SCORES
from referee_screen.importers.rosters.read import read_roster
from referee_screen.importers.rosters.recruits import recruits_from
from referee_screen.model.ruleset.money import MoneyRules
from referee_screen.rules.core.action import Action
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.table_rows.view import Header
from referee_screen.ui.importing.dialog import ImportDialog
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, label, tooltip
from referee_screen.ui.widgets.icons import icon

FORMATS = (
    "A spreadsheet, a Markdown table or lines such as “HP: 7/9”, with any of name, class, level, XP, hit points, "
    "armour class, saves, scores, gear and gold. Whatever is not understood goes into that character’s notes."
)
HEADINGS: tuple[str, ...] = ("Name", "Class", "Career", "Level", "XP", "HP", "AC", "THAC0", "Attack", "Weapon", "Speed")
HEADINGS += ("Str", "Dex", "Con", "Int", "Wis", "Cha", "Will", "Luck", "Coin")
NARROWEST_NAME, WIDEST_COLUMN = 150, 140


class RosterImport(ImportDialog):
    kind = ImportKind.ROSTER

    def __init__(self, controller: CampaignController, parent: QWidget | None = None) -> None:
        preview = QWidget()
        super().__init__(controller, parent, "Import a roster", FORMATS, preview)
        self._roster: list[ImportedCharacter] = []
        self._recruits: list[Recruit] = []
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Characters found")
        self.tree.setHeader(header := Header(Qt.Orientation.Horizontal, self.tree))
        self.tree.setHeaderLabels(HEADINGS)
        header.setFixedHeight(28)
        header.setStretchLastSection(False)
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
        return partial(read_roster, money=self.controller.campaign.rules.money)

    def preview(self, found: list[ImportedCharacter]) -> None:
        self.tree.clear()
        self._roster, self._recruits = found, recruits_from(self.controller.campaign, found)
        rows = [_cells(one, self.controller.campaign.rules.money) for one in self._recruits]
        for one, row in zip(found, rows, strict=True):
            line = QTreeWidgetItem(row)
            line.setFlags(line.flags() | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsEditable)
            line.setCheckState(0, Qt.CheckState.Checked)
            if one.warnings:
                line.setIcon(0, icon("triangle-alert", "danger"))
                line.setToolTip(0, tooltip("\n".join(one.warnings[:5])))
            self.tree.addTopLevelItem(line)
        self._fit_columns(rows)
        self.tree.setCurrentItem(self._items()[next((at for at, one in enumerate(found) if one.warnings), 0)])
        self._hint.show()
        self._update_count()

    def _fit_columns(self, rows: list[list[str]]) -> None:
        """Shows only the columns that hold anything, each as wide as it needs. The names have what is left."""
        metrics, left = self.tree.fontMetrics(), self.tree.viewport().width()
        for at, cells in list(enumerate(zip(*rows, strict=True)))[1:]:
            widest = max(metrics.horizontalAdvance(HEADINGS[at]) + 18, max(map(metrics.horizontalAdvance, cells)) + 24)
            width = min(WIDEST_COLUMN, widest)
            self.tree.setColumnHidden(at, not any(cells))
            self.tree.setColumnWidth(at, width)
            left -= width if any(cells) else 0
        modes = QHeaderView.ResizeMode
        self.tree.header().setSectionResizeMode(0, modes.Stretch if left > NARROWEST_NAME else modes.Interactive)
        self.tree.setColumnWidth(0, max(NARROWEST_NAME, left))

    def _items(self) -> list[QTreeWidgetItem]:
        return [line for at in range(self.tree.topLevelItemCount()) if (line := self.tree.topLevelItem(at))]

    def _rename(self, cell: QModelIndex) -> None:
        self.tree.edit(cell.siblingAtColumn(0))

    def _show_current(self, line: QTreeWidgetItem | None) -> None:
        if line is not None:
            at = self.tree.indexOfTopLevelItem(line)
            warnings = [f"Warning: {warning}" for warning in self._roster[at].warnings]
            self.details.setPlainText("\n".join((*warnings, *_details(self._recruits[at]))))

    def _update_count(self) -> None:
        ticked = sum(line.checkState(0) == Qt.CheckState.Checked for line in self._items())
        self.confirm.say(f"Add {counted(ticked, 'character')}")
        self.confirm.setEnabled(ticked > 0)

    def action(self) -> Action:
        chosen = zip(self._items(), self._recruits, strict=True)
        return AddCharacters(
            recruits=tuple(
                one.replace(name=line.text(0)) for line, one in chosen if line.checkState(0) == Qt.CheckState.Checked
            )
        )


def _cells(one: Recruit, money: MoneyRules) -> list[str]:
    hp = one.hp if one.hp_left is None else f"{one.hp_left}/{one.hp}"
    attack = "" if one.attack_bonus is None else f"{one.attack_bonus:+}"
    figures = (one.level, one.xp or None, hp, one.armour_class, one.thac0, attack, one.weapon, one.speed)
    values = (one.name, one.character_class, one.career, *figures, *map(one.scores.get, SCORES))
    cells = [f"{value:,}" if isinstance(value, int) else value or "" for value in values]
    return [*cells, money.words(one.coin) if one.coin else ""]


def _details(one: Recruit) -> list[str]:
    """What has no column."""
    said = {
        "Ancestry": one.ancestry,
        "Armour": " and ".join(filter(None, (one.armour, "shield" if one.shield else ""))),
        "Saves": ", ".join(f"{name} {number}" for name, number in one.saves.items()),
        "Items": "; ".join(one.items) or "none",
        "Notes": " · ".join(one.notes.splitlines()) or "none",
    }
    return [f"{what}: {words}" for what, words in said.items() if words]
