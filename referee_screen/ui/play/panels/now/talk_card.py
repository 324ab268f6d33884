"""The card of a conversation: who it is, what they want, and what they know, would ask and sell."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.journal import Entry
from referee_screen.model.reference import Mention, to_creature, to_lead, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.world import Faction
from referee_screen.rules.choices.offers import offer_of
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.links import as_today, in_a_sentence
from referee_screen.rules.dealings import errands, gifts, talk
from referee_screen.rules.factions import news, stakes
from referee_screen.rules.fights import initiative
from referee_screen.rules.people import leads
from referee_screen.rules.people.things_owed import coin_owed, things_at_hand, things_owed
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.choosing import add_choices
from referee_screen.ui.forms.promise import make_promise
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Line,
    Prompt,
    Words,
    prose,
)
from referee_screen.ui.play.panels.now.picture_buttons import show_picture_buttons
from referee_screen.ui.widgets.basics import item, shortened

_HEADING_WIDTH = 50


def talk_card(controller: CampaignController, person: Person, said: Entry | None) -> Prompt:
    """`said` is the entry of what they have just told the party. It takes the place of their look."""
    campaign, do = controller.campaign, controller.do
    name = prose(controller, person.name, [Mention(words=person.name, to=to_person(person.id))], names_only=True)
    words, mentions = (said.read_aloud, said.mentions) if said else (person.look, person.mentions)
    quote = prose(controller, words, mentions, spoken=True)
    notes = said.text.removeprefix(f"From {person.name}.").strip() if said else ""
    text = prose(controller, notes, said.mentions, names_only=True) if said else ""
    card = Prompt("users", name, text, quote=quote, mood="ask", aside=_mood(campaign, person))
    if faction := campaign.get(Faction, person.faction):
        whose = f"{'Leads' if faction.leader == person.id else 'Of'} {stakes.standing_words(campaign, faction)}."
        card.add(Words(prose(controller, whose, names_only=True), 13))
    card.add(*_offers(controller, person, said))
    fight = initiative.NextGo() if campaign.encounter else talk.FightPerson(person=person.id)
    card.offer(
        [
            card.choice("Done", partial(do, talk.EndTalk()), first=True, tip="Stop talking"),
            CardButton(
                "Promise…",
                form=lambda anchor: make_promise(controller, anchor.window()),
                command="promise",
                tip="One line, with a day",
            ),
            CardButton("Fight", partial(do, fight), glyph="swords"),
            *show_picture_buttons(controller, to_person(person.id), to_creature(person.creature)),
        ]
    )
    card.add(*_facts(controller, person))  # below the buttons, which must be in view on a small screen
    return card


def _mood(campaign: Campaign, person: Person) -> str:
    encounter = campaign.encounter
    if encounter and encounter.leader and encounter.leader.person == person.id:
        return encounter.parts[Aspect.REACTION].words
    faction = campaign.get(Faction, person.faction)
    attitude = person.attitude + (faction.attitude if faction else 0)
    return f"attitude {attitude:+}" if attitude else ""


def _line(controller: CampaignController, heading: str, text: str, button: CardButton | None = None) -> Line:
    name = Words(heading, 13, "muted", width=_HEADING_WIDTH)
    words = Words(prose(controller, text, names_only=True), 13)
    return Line([name, words, button] if button else [name, words], stretch=1, gap=6, at_top=True)


def _offers(controller: CampaignController, person: Person, said: Entry | None) -> Iterator[Line]:
    campaign, source = controller.campaign, to_person(person.id)

    def button(text: str, action: Action, tip: str = "") -> CardButton:
        return CardButton(text, partial(controller.do, action), look="chip", tip=tip)

    def title_of(lead: Lead) -> str:
        return leads.title_of(campaign, lead).removesuffix(f" for {person.name}").removesuffix(",")

    if person.notes:  # which for somebody whom a lead has sent the party to is why it came
        yield _line(controller, "Notes", as_today(campaign, person.notes, person.mentions))
    give = CardButton("Give…", menu=partial(_add_gifts, controller, person), look="chip", tip="A thing, to keep")
    want = f"{capitalised(as_today(campaign, person.want, person.mentions) or 'nothing').rstrip('.')}."
    yield _line(controller, "Wants", want, give if things_at_hand(campaign) else None)
    for lead in campaign.indexed(Lead, ("from", source)):
        title, is_job = title_of(lead), lead.sort is LeadSort.JOB
        if not lead.is_open:
            tip = f"{as_today(campaign, lead.text, lead.mentions)}\n{leads.truth_words(campaign, lead)}"
            pay = f", for {campaign.rules.money.words(lead.pay)}" if lead.pay else ""
            yield _line(
                controller,
                "Asks" if is_job else "Knows",
                f"{title}{pay}.",
                button("Offer it" if is_job else "Tell it", talk.HearLead(lead=lead.id), tip),
            )
        elif is_job and said and to_lead(lead.id) in (one.to for one in said.mentions):
            yield _line(
                controller, "Asks", f"{title}.", button("Turn it down", errands.FinishLead(lead=lead.id, how="dropped"))
            )
        elif is_job and not errands.is_ready(campaign, lead):
            yield _line(controller, "Awaits", f"{title}.")
    for lead in leads.open_leads(campaign):
        if errands.payer_of(campaign, lead) == person and (
            lead.sort is LeadSort.PROMISE or errands.is_ready(campaign, lead)
        ):
            thing = things_owed(campaign).get(lead.id)
            verb = "Hand it over" if thing else "Keep it" if lead.sort is LeadSort.PROMISE else "Hand it in"
            if not thing and (coin := coin_owed(campaign, lead)):
                verb = f"Pay {campaign.rules.money.words(coin)}"
            words = f"{title_of(lead)}.{f' They have it: {thing.name}.' if thing else ''}"
            yield _line(controller, "Awaits", words, button(verb, errands.FinishLead(lead=lead.id)))
    for one in news.untold(campaign, None if campaign.party.in_town else campaign.party.level)[:1]:
        tip = as_today(campaign, one.text, one.mentions)
        about = f"Of {in_a_sentence(campaign.one(Faction, one.faction).name)}."
        yield _line(controller, "News", about, button("Tell it", news.TellNews(news=(one.id,)), tip))
    if offer := offer_of(campaign, source):
        buy = CardButton("Buy…", menu=partial(add_choices, controller, offer), look="chip")
        yield _line(controller, "Sells", offer.text, buy)


def _add_gifts(controller: CampaignController, person: Person, anchor: QWidget, menu: QMenu) -> None:
    things = sorted(things_at_hand(controller.campaign), key=lambda one: -one.value)
    for name, thing in {one.name: one for one in things}.items():
        item(menu, shortened(name, 50), partial(controller.do, gifts.GiveAway(items=(thing.id,), person=person.id)))


def _facts(controller: CampaignController, person: Person) -> Iterator[Line]:
    campaign = controller.campaign
    if last_time := campaign.one(Conversation).last_time:
        yield _line(controller, "Last met", last_time)
    if faction := campaign.get(Faction, person.faction):
        wants = f"They want {faction.wants}." if faction.wants else ""
        goal = faction.goal if campaign.rules.factions.in_use else None
        plan = f" Their goal: {as_today(campaign, goal.title, goal.mentions)}." if goal else ""
        if wants or plan:
            yield _line(controller, "Faction", f"{wants}{plan}".strip())
    if person.secret:
        yield _line(controller, "Secret", as_today(campaign, person.secret, person.mentions))
