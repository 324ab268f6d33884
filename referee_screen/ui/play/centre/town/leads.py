"""The open leads, with the townsfolk whom the party knows. In town they take the place of the hex."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from referee_screen.model.clock import Clock
from referee_screen.model.party import Party
from referee_screen.model.reference import to_town
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.item import Cache
from referee_screen.rules.dealings import talk
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.play.leads.lead_list import LeadList
from referee_screen.ui.play.panels.action_row import ActionRows, people_rows
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row

_LEAST_LINES, _MOST_TOWNSFOLK = 5, 4
_LINE_HEIGHT, _PERSON_HEIGHT, _HEADING_AND_MARGINS = 21, 24, 58  # pixels


class TownLeads(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName("card")
        self.list, self.townsfolk = LeadList(controller, _LEAST_LINES), ActionRows(controller)
        ask = Button("Ask around", partial(controller.do, talk.HearLead()), look="chip", tip="Hear one more lead")
        promise = commands.button("promise", "Promise…", look="chip")
        self._factions = commands.button("factions", "Factions", look="chip")
        heading = row(label("Leads", font=bold(16)), STRETCH, ask, promise, self._factions, gap=3)
        layout = column(heading, self.list, self.townsfolk, gap=6)
        layout.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        self.setLayout(layout)

    def refresh(self, height: int) -> None:
        """Lists as many leads as there is room for in this height."""
        campaign = self._controller.campaign
        self.setVisible(campaign.rules.people.in_use)
        self._factions.setVisible(campaign.rules.factions.in_use)
        latest = talk.people_at(campaign, to_town())[-_MOST_TOWNSFOLK:]
        lines = (height - _HEADING_AND_MARGINS - _PERSON_HEIGHT * len(latest)) // _LINE_HEIGHT
        self.list.most = max(_LEAST_LINES, lines - 1)  # one is for the button that shows the rest
        self.list.refresh()
        self.townsfolk.show_offers(people_rows(campaign, latest, can_talk=True))


class TownPanel(LazyPanel):
    watches = (Lead, Person, Cache, Party, Clock, Ruleset)

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__(controller)
        self.leads = TownLeads(controller, commands)
        self.lay_out(column(self.leads, STRETCH))

    def refresh(self) -> None:
        self.leads.refresh(self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.ask_for_refresh()
