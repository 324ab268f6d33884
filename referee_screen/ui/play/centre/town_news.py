"""The town page's cards for the news of the factions, and for the open leads and the townsfolk."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import to_town
from referee_screen.model.story.news import News
from referee_screen.rules.dealings import talk
from referee_screen.rules.factions import news
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.prose import ProseLabel
from referee_screen.ui.play.leads.lead_list import LeadList
from referee_screen.ui.play.panels.action_row import ActionRows, RowAction, people_rows
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, empty, framed, label, row

_MOST_NEWS, _MOST_TOWNSFOLK = 4, 4


class TownNews(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._untold = controller, list[News]()
        self.leads, self.townsfolk, self._lines = LeadList(controller, 8), ActionRows(controller), column(gap=4)
        self.ask = Button("Ask around", partial(controller.do, talk.HearLead()), look="chip", tip="Hear one more lead")
        self.tell = Button("Tell them", self._tell, look="chip", tip="Until then, the players know none of it")
        promise = commands.button("promise", "Promise…", look="chip")
        margins = theme.MARGIN, theme.GAP
        heading = row(label("Leads", font=bold(16)), STRETCH, self.ask, promise, gap=3)
        self._leads_card = framed(column(heading, self.leads, self.townsfolk, STRETCH, gap=6), "card", margins)
        heading = row(label("News", font=bold(16)), STRETCH, self.tell)
        self._news_card = framed(column(heading, self._lines, STRETCH, gap=6), "card", margins)
        cards = row()
        cards.addWidget(self._leads_card, 4)
        cards.addWidget(self._news_card, 5)
        self.setLayout(cards)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        untold = news.untold(campaign)[:_MOST_NEWS][::-1]
        self._leads_card.setVisible(campaign.rules.people.in_use)
        self._news_card.setVisible(bool(untold))
        self.setVisible(campaign.rules.people.in_use or bool(untold))
        self.leads.refresh()
        self.townsfolk.show_offers(_townsfolk(campaign))
        if untold != self._untold:
            self._untold = untold
            empty(self._lines)
            for one in untold:
                line = ProseLabel(self._controller, one.text, one.mentions, names_only=True)
                line.setFont(sans(13))
                self._lines.addWidget(line)

    def _tell(self) -> None:
        self._controller.do(news.TellNews(news=tuple(one.id for one in self._untold)))


def _townsfolk(campaign: Campaign) -> Iterator[RowAction]:
    return people_rows(campaign, talk.people_at(campaign, to_town())[-_MOST_TOWNSFOLK:], can_talk=True)
