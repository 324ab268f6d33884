"""The cards in Now for leads: one that can be read here, a job that can be handed in, and a deadline that is near."""

from collections.abc import Iterator
from functools import partial

from referee_screen.common.formatting import day_of
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.core.links import as_today
from referee_screen.rules.dealings import deadlines, errands, talk
from referee_screen.rules.people import leads
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards import Prompt, Prose
from referee_screen.ui.widgets.basics import Button


def pressing_lead_cards(controller: CampaignController) -> Iterator[Prompt]:
    """A card for each job whose payer is at hand, and for each lead that is due today or tomorrow."""
    campaign, do = controller.campaign, controller.do
    ready = errands.to_hand_in(campaign)
    for lead in ready:
        payer = errands.payer_of(campaign, lead)
        title = Prose(controller, f"{payer.name} is waiting" if payer else "A job to hand in", names_only=True)
        card = Prompt("compass", title, Prose(controller, f"{lead.title}.", lead.mentions, names_only=True), mood="ask")
        card.offer(
            [
                Button(
                    f"Hand it in: {lead.pay:,} sp" if lead.pay else "Hand it in",
                    partial(do, errands.FinishLead(lead=lead.id)),
                )
            ]
        )
        yield card
    for lead in deadlines.coming_due(campaign):
        if lead not in ready:
            when = "tomorrow" if lead.due and lead.due > day_of(campaign.clock.now) else "today"
            card = Prompt("hourglass", Prose(controller, f"Due {when}: {lead.title}", lead.mentions, names_only=True))
            if lead.sort is LeadSort.PROMISE:
                card.offer([Button("It is kept", partial(do, errands.FinishLead(lead=lead.id)), look="chip")])
            yield card


def written_lead_cards(controller: CampaignController) -> Iterator[Prompt]:
    """A card for each paper, inscription or clue that is where the party is."""
    campaign = controller.campaign
    for lead in talk.within_hearing(campaign):
        if lead.is_of_the_secret:
            title, note = leads.title_of(campaign, lead), "A clue to this level’s secret."
        else:
            title, note = "Something written", f"{lead.sort.capitalize()}: {leads.title_of(campaign, lead)}."
        card = Prompt("compass", title, note=note)
        tip = as_today(campaign, lead.text, lead.mentions)
        card.offer(
            [
                Button(
                    "They look closer" if lead.is_of_the_secret else "They read it",
                    partial(controller.do, talk.HearLead(lead=lead.id)),
                    tip=tip,
                )
            ]
        )
        yield card
