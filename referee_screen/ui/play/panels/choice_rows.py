"""The rows for what the party's room or hex has on offer in a fight, while Now is full of blows."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.rules.choices import offers, outcomes
from referee_screen.rules.choices.wording import offer_words
from referee_screen.rules.core.references import party_place
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.action_row import RowAction


def fight_choice_rows(controller: CampaignController, anchor: QWidget) -> Iterator[RowAction]:
    campaign = controller.campaign
    if not (campaign.encounter and campaign.encounter.round):
        return
    from referee_screen.ui.forms import choosing

    source = party_place(campaign)
    for index, choice in enumerate(offer.choices if (offer := offers.offer_of(campaign, source)) else ()):
        if outcomes.fits_in_a_fight(choice):
            action, words = offers.TakeChoice(source=source, choice=index), offer_words(campaign, choice)
            line = RowAction(choice.label, words, "Do it", action, f"{choice.label}: {words}", key=("choice", index))
            if choosing.has_to_ask(campaign, choice):
                line = line._replace(verb="Who…", action=partial(choosing.pick, controller, anchor, choice, action))
            yield line
