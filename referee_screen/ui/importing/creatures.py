"""The dialog that imports creatures, with a preview in which each can be looked over, ticked and renamed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.common.formatting import counted, listed
from referee_screen.importers.creatures.read import ImportableCreature, read_creatures
from referee_screen.importers.kinds import ImportKind
from referee_screen.importers.parsing.source import Source
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset.game import GameRules
from referee_screen.rules.core.action import Action
from referee_screen.rules.sheets.armour import class_words
from referee_screen.rules.stat_blocks.block import armour_as_typed
from referee_screen.rules.tables.creature_imports import AddCreatures, SameName, arrivals
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.selection_fields import Dropdown
from referee_screen.ui.fields.table_rows.view import Header
from referee_screen.ui.importing.column_choices import ColumnChoices
from referee_screen.ui.importing.dialog import ImportDialog, Load
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, framed, label, row, tooltip
from referee_screen.ui.widgets.icons import icon

FORMATS = (
    "Any number of stat blocks, from any old-school game: plain text, Markdown, Fantasy Statblocks, Foundry actors "
    "or a spreadsheet. You see what was found before anything is added."
)
UNKNOWN = "?"
_WIDTHS = {"Name": 0, "Hit points": 84, "Armour": 84, "Attacks": 190, "Damage": 76, "Movement": 110}
_WIDTHS |= {"Number": 76, "Morale": 64, "": 96}
_SAME_NAME = (("Use the new numbers", SameName.UPDATE), ("Keep both", SameName.BOTH), ("Keep the old", SameName.SKIP))


class CreaturesImport(ImportDialog):
    kind = ImportKind.CREATURES
    imported = Signal(str)
    """Emitted after an import, with the name of its first creature."""

    def __init__(self, controller: CampaignController, parent: QWidget | None = None) -> None:
        preview = QWidget()
        super().__init__(controller, parent, "Import creatures", FORMATS, preview)
        self._found: list[ImportableCreature] = []
        self._falling: bool | None = None  # if the referee has said
        self._first = ""
        self._there = {name.casefold() for name in map(str, controller.campaign.keyed(Creature))}
        self.tree = _tree()
        self.tree.activated.connect(self._rename)
        self.tree.currentItemChanged.connect(self._show_current)
        self.tree.itemChanged.connect(self._update_count)
        self._tally = ElidedLabel(tone="muted")
        ticks = [
            Button(text, partial(self._tick_all, on), look="flat") for text, on in (("All", True), ("None", False))
        ]
        self.columns = ColumnChoices(self.read_again)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Warnings, stat line and notes")
        self.details.setFixedHeight(120)
        preview.setLayout(column(self.columns, row(self._tally, *ticks, gap=2), self.tree, self.details, gap=6))

        self.runs: Dropdown[bool | None] = Dropdown(
            "A lone armour class", (("Rises: 17 is plate", False), ("Falls: 3 is plate", True)), compact=False
        )
        self.runs.setToolTip(tooltip("Chosen from the file as a whole: its THAC0s, its brackets and its numbers."))
        self.runs.activated.connect(self._overrule)
        self.same_name = Dropdown("Names already in the bestiary", _SAME_NAME, compact=False)
        self.same_name.setToolTip(tooltip("With new numbers, a creature keeps its sign, its wants and its notes."))
        self.same_name.currentIndexChanged.connect(self._update_count)
        self._clashes = label(tone="muted")
        self._runs = framed(row(label("A lone armour class", tone="muted"), self.runs))
        self._same_name = framed(row(self._clashes, self.same_name))
        for at, part in enumerate((self._runs, self._same_name)):
            self.foot.insertWidget(at, part)
            part.hide()
        self.accepted.connect(lambda: self.imported.emit(self._first))

    def open_loads(self, loads: Sequence[Load], title: str) -> None:
        self._found, self._falling = [], None
        self.columns.chosen.clear()
        self._runs.hide()
        self._same_name.hide()
        super().open_loads(loads, title)

    def reader(self) -> Callable[[Source], Sequence[ImportableCreature]]:
        game = self.controller.campaign.rules.game
        return partial(read_creatures, game=game, falling=self._falling, chosen=dict(self.columns.chosen))

    def _overrule(self) -> None:
        self._falling = self.runs.value
        self.read_again()

    def preview(self, found: list[ImportableCreature]) -> None:
        # If the same creatures are only being read another way, the referee's ticks and names stay.
        is_again = [one.creature.name for one in found] == [one.creature.name for one in self._found]
        edits = [(line.text(0), line.checkState(0)) for line in self._items()] if is_again else []
        current = self.tree.currentIndex().row() if is_again else 0
        self._found, game = found, self.controller.campaign.rules.game
        self.tree.blockSignals(True)
        self.tree.clear()
        for at, one in enumerate(found):
            name, tick = edits[at] if edits else (one.creature.name, Qt.CheckState.Checked)
            self.tree.addTopLevelItem(line := _line(one, game))
            line.setText(0, name)
            line.setCheckState(0, tick)
        self.tree.blockSignals(False)
        self.tree.setCurrentItem(self._items()[current])
        self.columns.show_columns(
            dict(pair for columns in dict.fromkeys(one.columns for one in found) for pair in columns)
        )
        ways = {one.falling for one in found} - {None}
        self.runs.show_value(ways.pop() if len(ways) == 1 else None)
        self.runs.setPlaceholderText("Each as it shows")
        self._runs.setVisible(any(one.falling is not None for one in found))
        self._update_count()

    def _items(self) -> list[QTreeWidgetItem]:
        return [line for at in range(self.tree.topLevelItemCount()) if (line := self.tree.topLevelItem(at))]

    def _rename(self, cell: QModelIndex) -> None:
        self.tree.edit(cell.siblingAtColumn(0))

    def _show_current(self, line: QTreeWidgetItem | None) -> None:
        if line is None:
            return
        one = self._found[self.tree.indexOfTopLevelItem(line)]
        parts = [f"Warning: {warning}" for warning in one.warnings]
        if blank := [stat.value.replace("_", " ") for stat in one.creature.blank]:
            parts.append(f"Left blank: {listed(blank)}.")
        as_typed = "; ".join(one.creature.stat_line.split("\n"))
        self.details.setPlainText("\n\n".join(filter(None, ("\n".join(parts), as_typed, one.creature.notes))))

    def _tick_all(self, on: bool) -> None:
        self.tree.blockSignals(True)
        for line in self._items():
            line.setCheckState(0, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
        self.tree.blockSignals(False)
        self._update_count()

    def _update_count(self) -> None:
        ticked = clashes = 0
        self.tree.blockSignals(True)
        for line in self._items():
            is_ticked, is_there = line.checkState(0) == Qt.CheckState.Checked, _name(line).casefold() in self._there
            line.setText(len(_WIDTHS) - 1, "Already here" if is_there else "")
            ticked, clashes = ticked + is_ticked, clashes + (is_ticked and is_there)
        self.tree.blockSignals(False)
        self._clashes.setText(f"{clashes:,} already here")
        self._same_name.setVisible(clashes > 0)
        ticked -= clashes if self.same_name.value is SameName.SKIP else 0
        warned = sum(bool(one.warnings) for one in self._found)
        found = counted(len(self._found), "creature") + " found" + (f", {warned:,} with warnings" if warned else "")
        has_blanks = any(one.creature.blank for one in self._found)
        blanks = f" Each {UNKNOWN} stays blank, for you to fill in." if has_blanks else ""
        self._tally.setText(f"{found}.{blanks} Double-click to rename.")
        self.confirm.say(f"Import {counted(ticked, 'creature')}")
        self.confirm.setEnabled(ticked > 0)

    def action(self) -> Action:
        creatures = []
        for line, one in zip(self._items(), self._found, strict=True):
            if line.checkState(0) == Qt.CheckState.Checked:
                is_renamed = _name(line) not in ("", one.creature.name)
                creatures.append(one.creature.replace(name=_name(line), plural="") if is_renamed else one.creature)
        action = AddCreatures(creatures=tuple(creatures), same_name=self.same_name.value)
        changed = (one for one in arrivals(self.controller.campaign, action) if not one.changes_nothing)
        self._first = next((one.creature.name for one in changed), "")
        return action


def _name(line: QTreeWidgetItem) -> str:
    return " ".join(line.text(0).split())[:120]


def _tree() -> QTreeWidget:
    tree = QTreeWidget()
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAccessibleName("Creatures found")
    tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
    tree.setHeader(header := Header(Qt.Orientation.Horizontal, tree))
    tree.setHeaderLabels(list(_WIDTHS))
    header.setFixedHeight(28)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    for at, width in enumerate(_WIDTHS.values()):
        tree.setColumnWidth(at, width)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return tree


def _line(one: ImportableCreature, game: GameRules) -> QTreeWidgetItem:
    creature = one.creature

    def shown(stat: Stat, value: object) -> str:
        return UNKNOWN if stat in creature.blank else str(value)

    rising = creature.armour_class
    armour = (armour_as_typed(one.block) or creature.armour or "none") if rising is None else class_words(game, rising)
    if one.falling:  # show the number that was typed beside what it becomes
        armour = f"{one.block.lone_class} [{rising}]"
    cells = [
        *(creature.name, shown(Stat.HIT_POINTS, creature.hit_points), shown(Stat.ARMOUR_CLASS, armour)),
        *(creature.attacks, shown(Stat.DAMAGE, creature.damage), creature.movement),
        *(shown(Stat.NUMBER, creature.number), shown(Stat.MORALE, creature.morale)),
    ]
    line = QTreeWidgetItem(cells)
    line.setFlags(line.flags() | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsEditable)
    for at, cell in enumerate(cells):
        if cell == UNKNOWN:
            line.setForeground(at, theme.colour("accent"))
    line.setForeground(len(cells), theme.colour("muted"))
    if one.warnings:
        line.setIcon(0, icon("triangle-alert", "danger"))
        line.setToolTip(0, tooltip("\n".join(one.warnings[:5])))
    return line
