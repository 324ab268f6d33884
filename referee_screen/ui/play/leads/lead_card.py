"""The card of a lead."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.model.reference import to_lead
from referee_screen.model.story.leads import Lead
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings import errands
from referee_screen.rules.dealings.loose_ends import lead_details, lead_heading, way_there
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import ProseLabel, ProseQuotation
from referee_screen.ui.play.leads.endings import add_other_ends, done_words
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, item, row
from referee_screen.ui.widgets.popover import Popover, close_popovers

_CARD_WIDTH = 380


class LeadCard(Popover):
    """What was said and what is true and, while it is open, the way there and the ways to end it."""

    def __init__(self, controller: CampaignController, anchor: QWidget, lead: Lead) -> None:
        super().__init__(anchor)
        self._controller, self._lead, campaign = controller, lead, controller.campaign
        self._window = anchor.window()
        title = ProseLabel(controller, lead_heading(campaign, lead), lead.mentions, names_only=True)
        title.setFont(bold(16))
        parts: list[QWidget] = [title, ProseQuotation(controller, lead.text, lead.mentions)] if lead.text else [title]
        details, mentions = lead_details(campaign, lead)
        if details:
            parts.append(ProseLabel(controller, details, mentions, names_only=True, tone="muted"))
        buttons = []
        if way := way_there(campaign, lead):
            is_indoors = way.journey is not None and campaign.structure is not None
            words = f"{way.words} They must come out first." if is_indoors else way.words
            parts.append(ProseLabel(controller, words, names_only=True))
            if way.journey and not is_indoors:
                buttons.append(Button(way.verb, partial(self._do, way.journey), glyph="footprints", look="primary"))
        if lead.is_open:
            buttons.append(Button("End or put off…" if lead.due else "End it…").opens(self._fill_with_endings))
        for part in parts:
            part.setFixedWidth(_CARD_WIDTH)
        edit = Button("Edit", self._edit, look="flat", tip="In Prep")
        self.open(column(*parts, row(*buttons, STRETCH, edit), gap=6))

    def _fill_with_endings(self, menu: QMenu) -> None:
        campaign, lead = self._controller.campaign, self._lead
        item(menu, done_words(campaign, lead), partial(self._do, errands.FinishLead(lead=lead.id)))
        add_other_ends(self._do, campaign, lead, menu)

    def _edit(self) -> None:
        close_popovers(self._window)
        self._controller.edit(to_lead(self._lead.id))

    def _do(self, action: Action) -> None:
        close_popovers(self._window)  # with the whole list, if it was opened from that
        self._controller.do(action)
