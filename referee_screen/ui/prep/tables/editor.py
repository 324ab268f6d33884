"""The editor for one random table, which can also roll on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from referee_screen.common.formatting import counted, listed
from referee_screen.dice.notation import is_dice, parse
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action, replace_or_refuse
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.tables import row_edits, unknown_names
from referee_screen.rules.tables.library import PutTable, ResetTable, finding_uses
from referee_screen.rules.tables.table_faults import TableFault, TableGraph, choice_faults, faults_of
from referee_screen.rules.tables.table_rolls import TableIndex
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.link_fields import LinkedParagraph
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.fields.record_fields import LONGEST_NAME
from referee_screen.ui.fields.table_rows.item_model import RowEditing
from referee_screen.ui.fields.table_rows.view import RowsView
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.prep.base.page import TITLE
from referee_screen.ui.prep.tables.row_choices import open_row_choices, row_lines
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    framed,
    label,
    row,
    say,
    set_look,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work

HINT = "In a result, [2d6] rolls dice, [Table name] rolls on that table, and [this|that] picks one."


class TableEditor(QWidget):
    def __init__(self, controller: CampaignController, *buttons: Button) -> None:
        """The buttons go beside the table's name."""
        super().__init__()
        self.controller, self.table_id = controller, ""
        self._faults: list[TableFault] = []
        self._entry: Entry | None = None
        self._rolling = False
        self._counting_uses = Slices(self)
        name = Binding("Table name", lambda: self.table.name if self.table else "", lambda text: self._set(name=text))
        self.name = InlineField(controller, name, autosave=Autosave.REPLACE, title=serif(TITLE))
        self.name.setMaxLength(LONGEST_NAME)
        self.used_by = ElidedLabel(tone="muted")
        notes = Binding(
            "Notes", lambda: self.table.notes if self.table else "", lambda text: self._set(notes=text.strip())
        )
        self.notes = LinkedParagraph(controller, notes, tuple, "Notes: where it came from, or when to roll on it")
        self.refusal = label(tone="danger", wrap=True)
        self.refusal.hide()
        self.view = RowsView(
            RowEditing(controller, self.edit, self._open_choices, lambda row: row_lines(controller.campaign, row))
        )
        QShortcut(QKeySequence(Qt.Key.Key_Delete), self.view, self._remove_rows, Qt.ShortcutContext.WidgetShortcut)
        add = Button("Add a row", self._add_row, glyph="plus")
        remove = Button("Remove rows", self._remove_rows, glyph="minus", tip="Remove the selected rows (Delete)")
        layout = column(
            column(row(self.name, *buttons), self.used_by, gap=2),
            self.notes,
            self._options(),
            self.refusal,
            self.view,
            row(add, remove, ElidedLabel(HINT, tone="muted", font=sans(13))),
            self._roller(),
        )
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        controller.changed.connect(self._changed)

    def _options(self) -> QWidget:
        self.dice = InlineEdit("Dice", self._set_dice, font=bold(), snug=False)
        self.dice.setFixedWidth(110)
        self.ranges = Button("Ranges", lambda: self._set(weighted=False), tip="Give each row its numbers on the dice")
        self.weights = Button(
            "Weights", lambda: self.edit(row_edits.as_weights), tip="Give each row a weight, and the die follows"
        )
        self.ranges.setCheckable(True)
        self.weights.setCheckable(True)
        self.paired, self.names = QCheckBox("Signs in pairs"), QCheckBox("Name the rows")
        self.paired.setToolTip(tooltip("Each odd number is a sign, and the next even number is what left it"))
        self.paired.clicked.connect(lambda on: self._set(paired=on))
        self.names.setToolTip(tooltip("Show a column for each row’s name"))
        self.names.clicked.connect(self._show_rows)
        self.reset = Button(
            "",
            lambda: self.do(lambda: ResetTable(table=self.table_id)),
            glyph="rotate-ccw",
            look="flat",
            tip="Let the used rows come up again",
        )
        self.fault = Button("", self._next_fault, look="flat", tip="Go to the next one")
        self.fault.show_icon("triangle-alert", "danger")
        set_look(self.fault, "tone", "danger")
        modes = row(self.ranges, self.weights, gap=2)
        parts = (
            label("Dice", tone="muted"),
            self.dice,
            modes,
            self.paired,
            self.names,
            STRETCH,
            self.reset,
            self.fault,
        )
        return framed(row(*parts, gap=theme.MARGIN))

    def _roller(self) -> QWidget:
        self.other_dice, self.modifier = QLineEdit(), NumberBox(-9_999, 9_999, 0)
        self.other_dice.setAccessibleName("Roll with other dice")
        self.other_dice.setToolTip(tooltip("Other dice, for this roll only. The chances above follow."))
        self.other_dice.setFixedWidth(84)
        self.other_dice.textChanged.connect(self._show_rows)
        self.other_dice.returnPressed.connect(self._roll)
        self.modifier.setAccessibleName("Modifier")
        self.modifier.setToolTip(tooltip("Added to the roll. It may be negative."))
        self.modifier.setFixedWidth(56)
        self.modifier.valueChanged.connect(self._show_rows)
        self.modifier.refused.connect(partial(say, self.refusal))
        self.modifier.corrected.connect(self.refusal.hide)
        self.total, self.result = label(tone="accent", font=bold(24)), ProseLabel(self.controller, names_only=True)
        self.result.setFont(sans(16))
        self.result.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self.roll = Button("Roll", self._roll, glyph="dices", look="primary")
        layout = row(self.roll, self.other_dice, label("+", tone="muted"), self.modifier)
        layout.addSpacing(theme.GAP)
        layout.addWidget(self.total)
        layout.addWidget(self.result, 1)
        card = framed(layout, "card", (theme.MARGIN, theme.GAP))
        card.setMinimumHeight(58)
        return card

    @property
    def table(self) -> Table | None:
        return self.controller.campaign.get(Table, self.table_id)

    def show_table(self, table_id: str) -> None:
        if table_id != self.table_id:
            self.commit()
            self.table_id, self._entry = table_id, None
            self.view.show_table(None)
            self.used_by.setText("")
            self.names.setChecked(False)
            self.other_dice.clear()
            self.modifier.setValue(0)
            say(self.refusal, "")
        self.refresh()

    def commit(self) -> None:
        """Saves whatever is half typed, since a click on a button does not take the keyboard away."""
        self.view.finish_typing()
        for field in (self.name, self.dice, self.notes.field):
            field.commit()

    def refresh(self) -> None:
        campaign, table = self.controller.campaign, self.table
        if table is None:
            return
        index = TableIndex(campaign.keyed(Table).values())
        unknown = [TableFault(*one) for one in unknown_names.in_table(campaign, table)]
        faults = faults_of(table, TableGraph(index, table))
        self._faults = sorted(faults + choice_faults(campaign, table, index) + unknown)
        used = sum(row.used for row in table.rows)
        self.name.refresh()
        self._counting_uses.start(self._saying_uses(table.id))
        self.notes.refresh()
        self.dice.show_value(table.dice)
        self.ranges.setChecked(not table.weighted)
        self.weights.setChecked(table.weighted)
        self.paired.setChecked(table.paired)
        self.names.setHidden(table.paired or any(row.name for row in table.rows))
        self.other_dice.setPlaceholderText(table.dice)
        self.reset.say(f"Reset {used:,} used")
        self.reset.setVisible(used > 0)
        self.fault.say(counted(len(self._faults), "fault"))
        self.fault.setVisible(bool(self._faults))
        self._show_rows()
        self._show_result()

    def _saying_uses(self, table_id: str) -> Work:
        """It looks through every hex, room and lead."""
        where: dict[str, None] = {}
        yield NEXT_FRAME
        for use in finding_uses(self.controller.campaign, table_id):
            if use:
                where[use] = None
            yield
        self.used_by.setText(f"Used by {listed(where)}." if where else "Nothing rolls on it yet. Choose Use it for.")

    def _show_rows(self) -> None:
        if table := self.table:
            other = self.other_dice.text() if is_dice(self.other_dice.text()) else ""
            names = table.paired or self.names.isChecked()
            self.view.show_table(table, self._faults, other, self.modifier.value(), names=names)

    def do(self, make: Callable[[], Action]) -> bool:
        """Does an action, and shows any refusal in the editor."""
        self.commit()
        self.controller.attempt(lambda: self.controller.engine.do(make()))
        notice = self.controller.notice
        self.controller.notify(None)
        say(self.refusal, notice.text if notice else "")
        if notice:
            self.refresh()
        return notice is None

    def edit(self, change: Callable[[Table], Table]) -> bool:
        is_done = self.do(lambda: PutTable(table=change(self.controller.campaign.one(Table, self.table_id))))
        table = self.table
        self.ranges.setChecked(bool(table and not table.weighted))
        self.weights.setChecked(bool(table and table.weighted))
        return is_done

    def _set(self, **changes: object) -> None:
        self.edit(lambda table: replace_or_refuse(table, **changes))

    def _set_dice(self, text: str) -> bool:
        def changed(table: Table) -> Table:
            parse(text)
            return table.replace(dice=text.strip(), weighted=False)

        return self.edit(changed)

    def _add_row(self) -> None:
        added = []

        def changed(table: Table) -> Table:
            current = self.view.currentIndex()
            table, at = row_edits.with_row_added(table, current.row() if current.isValid() else len(table.rows) - 1)
            added.append(at)
            return table

        self.edit(changed)
        for at in added:
            self.view.setFocus()
            self.view.go_to(at)

    def _remove_rows(self) -> None:
        if gone := {cell.row() for cell in self.view.selectionModel().selectedIndexes()}:
            self.edit(lambda table: row_edits.without_rows(table, gone))
            self.view.go_to(min(gone))
        else:
            say(self.refusal, "Select the rows to remove first.")

    def _open_choices(self, at: int) -> None:
        self.commit()
        open_row_choices(self.controller, self.window(), self.table_id, at)

    def _next_fault(self) -> None:
        here = self.view.currentIndex().row()
        self.view.go_to(next((fault.row for fault in self._faults if fault.row > here), self._faults[0].row))

    def _roll(self) -> None:
        dice = self.other_dice.text().strip()
        self._entry, self._rolling = None, True
        if not self.do(lambda: RollOnTable(table=self.table_id, dice=dice, modifier=self.modifier.number())):
            self._rolling = False
        self._show_result()

    def _rolled(self, update: ChangeSet) -> None:
        """Shows a roll's result: at once, or when the referee's own dice have been typed in."""
        self._rolling = False
        written = [change.after for change in update.changes if isinstance(change.after, Entry)]
        self._entry = max(written, key=lambda entry: entry.id, default=None)
        if (table := self.table) and self._entry and self._entry.rolls:
            self.view.go_to(table.rows.index(table.row_for(self._entry.rolls[0].total + self.modifier.value())))
        self._show_result()

    def _show_result(self) -> None:
        entry = self._entry
        say(self.total, str(entry.rolls[0].total) if entry and entry.rolls else "")
        set_look(self.result, "tone", "" if entry else "muted")
        waiting = "Now, at the Table, is waiting for your answer." if self.controller.campaign.question else ""
        if entry is None:
            self.result.setText(waiting or "What you roll is kept in the journal.")
            return
        is_on_offer = any(one.entry == entry.id for one in self.controller.campaign.all(Happening))
        offer = "\nIts choices are on offer in Now, at the Table." if is_on_offer else ""
        self.result.setText(shortened(entry.text, 500) + offer)

    def _changed(self, update: ChangeSet) -> None:
        if self._rolling and self.controller.campaign.question is None:
            self._rolled(update)
        elif self._entry and any(change.before == self._entry for change in update.changes):
            self._entry = None
            self._show_result()
