"""What a table's row has besides its words: its choices, where it suits, a trap's tell and a treasure's parts."""

from PySide6.QtWidgets import QFrame, QWidget

from referee_screen.common.formatting import counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import CoinOutcome, ItemOutcome
from referee_screen.model.table import Row, Setting, Table
from referee_screen.rules.items.treasure_rows import parts_before_rolling
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.tables.table_faults import span
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesEditor, OutcomesEditor
from referee_screen.ui.fields.record_forms.choices.summaries import choice_summary, treasure_summary
from referee_screen.ui.fields.record_forms.form_focus import finish_typing
from referee_screen.ui.fields.text_fields import LineField
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, label, row, shortened

_SUITS = [(setting.value, setting.value) for setting in Setting]
_TREASURE_TIP = "Coin, and any item with no value of its own, take the sums in the row’s words, in order."


def row_lines(campaign: Campaign, row: Row) -> list[str]:
    """The lines that the table editor shows under a row's words."""
    if not campaign.rules.choices.in_use:
        return _plot_lines(row)
    lines = [
        *_plot_lines(row),
        "" if row.suits is Setting.ANYWHERE else f"Only {row.suits}",
        f"Tell: {row.tell}" if row.tell else "",
        f"Treasure: {treasure_summary(campaign, parts_before_rolling(campaign, row))}" if row.treasure else "",
        *(one.text for one in row.treasure if isinstance(one, ItemOutcome)),
        *(choice_summary(campaign, choice) for choice in row.choices),
    ]
    return [shortened(line, 300) for line in lines if line]


def _plot_lines(row: Row) -> list[str]:
    lines = []
    if row.lead:
        lines.append(f"Makes a lead: a {row.lead.sort}, to {row.lead.errand}")
    if row.goal:
        lines.append(f"Makes a goal: to {row.goal.aim}, in {counted(len(row.goal.steps) + 1, 'step')}")
    if row.secret:
        lines.append(f"Makes a secret: a hidden {row.secret.site}, with {counted(len(row.secret.clues), 'clue')}")
    if row.story:
        lines += [*(f"Trace: {one}" for one in row.story.traces), f"Ending: {row.story.ending}"]
    if row.goes_with:
        lines.append(f"Goes with: {'; '.join(row.goes_with)}")
    if row.climate:
        lines.append(f"Climate: {row.climate.name}, degree {row.climate.degree}")
    return lines


def open_row_choices(controller: CampaignController, anchor: QWidget, table_id: str, at: int) -> None:
    details = _RowDetails(controller, table_id, at)
    ChoicesEditor(
        controller,
        anchor,
        lambda: details.row.choices,
        lambda choices: details.save(choices=choices),
        title=f"{details.table.name}, {span(details.row.low, details.row.high)}",
        above=details,
    )


class _RowDetails(QFrame):
    """The row's words and its other fields, above its choices."""

    def __init__(self, controller: CampaignController, table_id: str, at: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller, self._table_id, self._at = controller, table_id, at
        fields = self._fields = RecordFields(controller, Row, self._change)
        suits = fields.choice("suits", "Suits", lambda: _SUITS)
        suits.setFixedWidth(130)
        words = ElidedLabel(" ".join(self.row.words.split()))
        top = row(words, label("Suits", tone="muted"), suits)
        layout, rules, rows = column(top, gap=4), controller.campaign.rules, self.table.rows
        if table_id == rules.structures.traps or any(one.tell for one in rows):
            tell = fields.add(LineField(controller, fields.bind("tell", "Tell"), "What gives it away, to read aloud"))
            sprung = label("The first choice is what happens when it is sprung.", tone="muted")
            layout.addLayout(row(label("Tell", tone="muted"), seen_by_players(tell), sprung))
        if any(depth.treasure == table_id for depth in rules.city.depths) or any(one.treasure for one in rows):
            parts = ElidedLabel()
            fields.on_show(lambda one: parts.setText(self._treasure_words(one)))
            change = Button("Change…", self._edit_treasure, glyph="pencil", look="flat")
            change.setAccessibleName("Change the treasure")
            layout.addLayout(row(label("Treasure", tone="muted"), parts, change))
        if any(one.goes_with for one in rows):
            binding = Binding("Goes with", lambda: "; ".join(self.row.goes_with), self._change_goes_with)
            goes_with = fields.add(LineField(controller, binding, "Anything, or such as: home; shrine"))
            layout.addLayout(row(label("Goes with", tone="muted"), goes_with))
        layout.setContentsMargins(10, 4, 6, 4)
        self.setLayout(layout)
        self._refresh()
        controller.changed.connect(self._refresh)

    @property
    def table(self) -> Table:
        return self._controller.campaign.one(Table, self._table_id)

    @property
    def row(self) -> Row:
        return self.table.rows[self._at]

    def _treasure_words(self, row: Row) -> str:
        campaign = self._controller.campaign
        return treasure_summary(campaign, parts_before_rolling(campaign, row)) or "Read from its words"

    def _refresh(self) -> None:
        table = self._controller.campaign.get(Table, self._table_id)
        if table and self._at < len(table.rows):
            self._fields.show(self.row)

    def save(self, **changes: object) -> None:
        do_or_raise(self._controller, PutTable(table=row_edits.with_row(self.table, self._at, **changes)))

    def _change(self, field: str, value: object) -> None:
        changes = {field: value.strip() if isinstance(value, str) else value}
        self._controller.build_and_do(lambda: PutTable(table=row_edits.with_row(self.table, self._at, **changes)))

    def _change_goes_with(self, words: str) -> None:
        self._change("goes_with", [one.strip() for one in words.split(";") if one.strip()])

    def _edit_treasure(self) -> None:
        finish_typing(self.window())
        OutcomesEditor(
            self._controller,
            self.window(),
            lambda: self.row.treasure,
            lambda parts: self.save(treasure=parts),
            title=f"The treasure of {self.table.name}, {span(self.row.low, self.row.high)}",
            kinds=(ItemOutcome, CoinOutcome),
            tip=_TREASURE_TIP,
        )
