"""The card of a lead."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.model.reference import to_lead
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.dealings import errands
from referee_screen.rules.dealings.loose_ends import lead_details
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.prose import ProseLabel, ProseQuotation
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, row
from referee_screen.ui.widgets.popover import Popover, close_popovers

_CARD_WIDTH = 380


class LeadCard(Popover):
    """What was said, what is true and, while it is open, the ways to end it."""

    def __init__(self, controller: CampaignController, anchor: QWidget, lead: Lead) -> None:
        super().__init__(anchor)
        self._controller, campaign = controller, controller.campaign
        self._window = anchor.window()
        title = ProseLabel(controller, lead.title, lead.mentions, names_only=True)
        title.setFont(bold(16))
        parts: list[QWidget] = [title, ProseQuotation(controller, lead.text, lead.mentions)] if lead.text else [title]
        parts.append(ProseLabel(controller, *lead_details(campaign, lead), names_only=True, tone="muted"))
        for part in parts:
            part.setFixedWidth(_CARD_WIDTH)
        is_promise = lead.sort is LeadSort.PROMISE
        done = "Kept" if is_promise else f"Done: {campaign.rules.money.words(lead.pay)}" if lead.pay else "Done"
        self.buttons = {
            "done": Button(done, partial(self._finish, errands.FinishLead(lead=lead.id))),
            "failed": Button(
                "Broken" if is_promise else "Failed",
                partial(self._finish, errands.FinishLead(lead=lead.id, how="failed")),
            ),
            "dropped": Button(
                "Drop it", partial(self._finish, errands.FinishLead(lead=lead.id, how="dropped")), tip="Nobody minds"
            ),
        }
        if not lead.is_open:
            self.buttons = {}
        edit = Button("Edit", partial(self._edit, lead), look="flat", tip="In Prep")
        self.open(column(*parts, row(*self.buttons.values(), STRETCH, edit), gap=6))

    def _edit(self, lead: Lead) -> None:
        close_popovers(self._window)
        self._controller.edit(to_lead(lead.id))

    def _finish(self, action: errands.FinishLead) -> None:
        self.close()
        self._controller.do(action)
