"""The list of leads as it floats over the referee's map. It folds away to its heading."""

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.leads.lead_list import LeadList
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, row

_LEAST_LINES, _WIDEST = 5, 400
_MAP_FOR_A_LINE = 90  # pixels of its height


class LeadsOverlay(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands, width: int) -> None:
        super().__init__()
        self._controller, self._is_folded = controller, False
        self.setObjectName("float")
        self.list = LeadList(controller, _LEAST_LINES)
        self._least_width = width
        self.heading = Button(
            "Leads", self._fold, glyph="chevron-up", look="flat", tip="Fold the list away, or open it"
        )
        self.heading.setFont(bold(13))
        promise = commands.button("promise", "", glyph="plus", look="flat")
        self.factions = commands.button("factions", "Factions", look="flat")
        layout = column(row(self.heading, STRETCH, self.factions, promise, gap=0), self.list, gap=0)
        layout.setContentsMargins(3, 1, 6, 4)
        self.setLayout(layout)

    def refresh(self) -> None:
        room = (self.parentWidget() or self).size()
        self.list.most = max(_LEAST_LINES, room.height() // _MAP_FOR_A_LINE)
        self.list.setFixedWidth(min(_WIDEST, max(self._least_width, room.width() // 3)))
        self.setVisible(self._controller.campaign.rules.people.in_use)
        self.factions.setVisible(self._controller.campaign.rules.factions.in_use)
        self.list.refresh()
        self.list.setVisible(self.list.count > 0 and not self._is_folded)
        self.heading.say(f"Leads: {self.list.count}" if self._is_folded else "Leads")

    def _fold(self) -> None:
        self._is_folded = not self._is_folded
        self.heading.show_icon("chevron-down" if self._is_folded else "chevron-up")
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # or the map underneath would take it
