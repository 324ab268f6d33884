"""The cards in Now for leads: one that points here or can be read here, a job to hand in, and a near deadline."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.references import party_place, place_name, site_of
from referee_screen.rules.dealings import deadlines, errands, talk
from referee_screen.rules.indoors import rooms
from referee_screen.rules.people import leads
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.leads.endings import add_other_ends, done_words
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Line,
    Prompt,
    Words,
    prose,
)


def _settling_buttons(controller: CampaignController, lead: Lead) -> list[CardButton]:
    """The usual way to finish a job or a promise, and a menu of the other things that may become of it."""
    done = CardButton(done_words(controller.campaign, lead), partial(controller.do, errands.FinishLead(lead=lead.id)))
    return [done, _other_ends(controller, lead)]


def _other_ends(controller: CampaignController, lead: Lead) -> CardButton:
    words = "Break or put off…" if lead.sort is LeadSort.PROMISE else "Fail or put off…"
    words = words if lead.due else words.replace("put off", "drop")
    return CardButton(words, menu=lambda _, menu: add_other_ends(controller.do, controller.campaign, lead, menu))


def hand_in_cards(controller: CampaignController) -> Iterator[Prompt]:
    """A card for each job or promise for which somebody here is waiting."""
    campaign = controller.campaign
    for lead in errands.to_hand_in(campaign):
        payer = errands.payer_of(campaign, lead)
        title = prose(controller, f"{payer.name} is waiting" if payer else "A job to hand in", names_only=True)
        text = f"{capitalised(lead.sort)}: {lead.title}.{f' Due on day {lead.due:,}.' if lead.due else ''}"
        said = prose(
            controller, f"{text} {errands.scene_words(campaign, lead)}".strip(), lead.mentions, names_only=True
        )
        grudge = payer.last_meeting if payer and payer.attitude < 0 else ""
        aside = f"attitude {payer.attitude:+}" if payer and payer.attitude else ""
        card = Prompt("compass", title, said, mood="ask", aside=aside, note=grudge)
        card.offer(_settling_buttons(controller, lead)[: 2 if lead.sort is LeadSort.PROMISE else 1])
        yield card


def deadline_cards(controller: CampaignController, *, just_due: bool) -> Iterator[Prompt]:
    """A card for each lead that is due today or tomorrow: those that have just stopped time, or else the others."""
    campaign = controller.campaign
    for lead in deadlines.coming_due(campaign):
        if just_due == (lead.warned and campaign.agenda.stopped) and lead not in errands.to_hand_in(campaign):
            when = "tomorrow" if lead.due and lead.due > day_of(campaign.clock.now) else "today"
            card = Prompt("hourglass", prose(controller, f"Due {when}: {lead.title}", lead.mentions, names_only=True))
            is_promise = lead.sort is LeadSort.PROMISE
            buttons = _settling_buttons(controller, lead) if is_promise else [_other_ends(controller, lead)]
            card.offer([replace(one, look="chip") for one in buttons])
            yield card


def _line(controller: CampaignController, text: str, lead: Lead, button: CardButton | None) -> Line:
    words = Words(prose(controller, text, lead.mentions, names_only=True))
    return Line([words, button] if button else [words], stretch=0)


def arrival_card(controller: CampaignController) -> Prompt | None:
    """The structures and people in this hex that open leads point to, with the way to each."""
    campaign, inside, lines = controller.campaign, controller.campaign.party.inside, []
    pointing = errands.pointing_here(campaign)
    ready = errands.to_hand_in(campaign) if pointing else []
    # Several clues may point to one place.
    for target, lead in {one.target: one for one in pointing if one not in ready}.items():
        site, person = site_of(campaign, target) if target else None, campaign.get(Person, lead.person)
        if target is None or target == party_place(campaign) or inside not in (None, site and site.number):
            continue
        is_a_room = target.kind is ReferenceKind.ROOM
        where = [site.name] if site and inside is None and site.name.removeprefix("The ") not in lead.title else []
        where += [place_name(campaign, target).replace("room ", "room\N{NO-BREAK SPACE}")] if is_a_room else []
        action = (
            talk.Talk(person=person.id)
            if person
            else rooms.EnterSite(site=site.number)
            if site and not inside
            else None
        )
        button = (
            CardButton("Talk" if person else "Enter", partial(controller.do, action), look="chip") if action else None
        )
        lines.append(_line(controller, f"{lead.title}: {', '.join(where)}." if where else lead.title, lead, button))
    if not lines:
        return None
    card = Prompt("compass", "Leads point here" if lines[1:] else "A lead points here")
    card.add(*lines)
    return card


def written_lead_cards(controller: CampaignController) -> Iterator[Prompt]:
    """A card for each paper, inscription or clue that is where the party is."""
    campaign = controller.campaign
    for lead in talk.within_hearing(campaign):
        card = Prompt("compass", leads.title_of(campaign, lead) if lead.is_of_the_secret else "Something written")
        text = "A clue to this level’s secret." if lead.is_of_the_secret else f"{lead.sort.capitalize()}: {lead.title}."
        hear, tip = partial(controller.do, talk.HearLead(lead=lead.id)), as_today(campaign, lead.text, lead.mentions)
        card.add(
            _line(
                controller,
                text,
                lead,
                CardButton("Look closer" if lead.is_of_the_secret else "Read it", hear, look="chip", tip=tip),
            )
        )
        yield card
