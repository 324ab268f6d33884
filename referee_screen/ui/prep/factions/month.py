"""Pass a month: a preview of the factions' next turns, which changes nothing until the referee lets it happen."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import counted
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.journal import Entry
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import link_name
from referee_screen.rules.core.references import exists
from referee_screen.rules.factions import turns
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.prep.base.page import scrolling
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.factions.board import land_held
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, empty, label, row, small_heading

_NO_CHANGE_YET = (
    f"Nothing has changed yet. Letting it happen takes these {turns.TURNS_A_MONTH} turns today, on top of the usual"
    " ones. It does not move the clock."
)


def _gains_and_losses(campaign: Campaign, trial: Campaign) -> Iterator[str]:
    """A line for each faction whose land or assets would change."""
    before, after = land_held(campaign), land_held(trial)
    for old in campaign.all(Faction):
        assets = trial.one(Faction, old.id).assets
        changes = [
            *(f"gain {one}" for one in assets if one not in old.assets),
            *(f"lose {one}" for one in old.assets if one not in assets),
        ]
        if before[old.id] != after[old.id]:
            changes.append(f"go from {before[old.id]:,} to {counted(after[old.id], 'hex', 'hexes')}")
        if changes:
            yield f"{old.name} {', and '.join(changes)}."


class MonthPreview(QWidget):
    closed = Signal()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self._lines = column(gap=5)
        body = column(self._lines, STRETCH)
        area = scrolling(body, 900)
        body.setContentsMargins(0, 0, 6, 0)
        buttons = row(
            Button("Let it happen", self._let_it_happen, look="primary", tip="Undo takes it back."),
            Button("Close", self.closed.emit),
            STRETCH,
        )
        note = label(_NO_CHANGE_YET, tone="muted", font=sans(13), wrap=True)
        self.setLayout(column(heading("If a month passed"), area, note, buttons))

    def refresh(self) -> None:
        campaign = self._controller.campaign
        trial, reports = turns.preview(campaign)
        sums = list(_gains_and_losses(campaign, trial))
        if (shown := ([one.text for one in reports], sums)) == self._shown:
            return
        self._shown = shown
        empty(self._lines)
        if sums:
            self._lines.addWidget(small_heading("In all"))
            self._lines.addWidget(label("\n".join(sums), font=sans(13), wrap=True))
        period = "Week" if campaign.rules.factions.turn_days == 7 else "Turn"
        for number, report in enumerate(reports, 1):
            self._lines.addWidget(small_heading(f"{period} {number}"))
            for line in self._lines_of(trial, report):
                self._lines.addWidget(line)
        if not reports:
            self._lines.addWidget(label("No faction is at work, so nothing would happen.", tone="muted", wrap=True))

    def _lines_of(self, trial: Campaign, report: Entry) -> Iterator[QWidget]:
        campaign = self._controller.campaign
        # What the month itself would make or name has no link, since it is not there yet.
        mentions = [
            one
            for one in report.mentions
            if exists(campaign, one.to) and link_name(campaign, one.to) == link_name(trial, one.to)
        ]
        for text in report.text.splitlines():
            line = ProseLabel(self._controller, text, mentions, names_only=True)
            line.setFont(bold(13) if text.endswith(":") else sans(13))
            yield line

    def _let_it_happen(self) -> None:
        self.closed.emit()
        self._controller.do(turns.TakeFactionTurns())
