"""What Now offers when no question is waiting: whatever the state of play leaves for the referee to decide.

The rarer cards are imported when they are first shown, so that the start need not wait for them.
"""

from collections.abc import Callable, Iterator
from functools import partial

from referee_screen.common.formatting import capitalised, counted, duration
from referee_screen.model.activity import Activity, ActivityKind
from referee_screen.model.encounters.encounter import Carcass, Spoils
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.party import Light
from referee_screen.model.story.people import Conversation
from referee_screen.model.table import Table
from referee_screen.model.world import Hex
from referee_screen.rules.choices import offers, traps
from referee_screen.rules.dealings import errands, talk
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import caches, treasure
from referee_screen.rules.supplies import light, meals
from referee_screen.rules.time import activities
from referee_screen.rules.travel import departure, pursuit
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
    Prompt,
)
from referee_screen.ui.play.panels.now.entry_cards import under_way
from referee_screen.ui.play.panels.now.fallen_cards import down_cards, heir_cards
from referee_screen.ui.play.panels.now.lead_cards import arrival_card, deadline_cards, hand_in_cards, written_lead_cards
from referee_screen.ui.play.panels.now.offer_cards import cache_indoors_cards, lying_here_card, offer_card
from referee_screen.ui.widgets.basics import shortened

_DROP_TIPS = {
    ActivityKind.JOURNEY: "Stay in this hex, with the time spent",
    ActivityKind.CAMP: "Break camp early, with nothing restored",
    ActivityKind.DAY_OF_REST: "Give it up: its hours then count towards hunger",
}


def prompts(controller: CampaignController, entries: list[Entry], redraw: Callable[[], None]) -> Iterator[Prompt]:
    """Every prompt that applies, the most pressing first. One that changes without an act calls `redraw`."""
    campaign = controller.campaign
    encounter, spoils = campaign.encounter, campaign.get(Spoils)
    if any(map(light.is_darkness_entry, entries)) and light.is_dark(campaign) and (dark := _darkness(controller)):
        yield dark
    yield from heir_cards(controller, entries)  # first, so that one death does not slide the next under the pointer
    yield from down_cards(controller, entries)
    if person := talk.talking_to(campaign):
        from referee_screen.ui.play.panels.now.talk_card import talk_card

        said = campaign.one(Conversation).said
        yield talk_card(controller, person, next((one for one in entries if one.id == said), None))
        if encounter:
            return
    if encounter:
        if not encounter.round:
            from referee_screen.ui.play.panels.now.encounter_card import encounter_card

            yield encounter_card(controller, encounter)
        return
    if campaign.living and (things := caches.things_on_offer(campaign)):
        yield lying_here_card(controller, things)
    if campaign.party.inside is None and any(entry.topic is Topic.TRAVEL for entry in entries):
        yield from cache_indoors_cards(controller)
    on_offer = offers.offers_here(campaign)
    for offer in on_offer:
        if happening := campaign.get(Happening, offer.source.number) if offer.is_passing else None:
            yield offer_card(controller, offer, next((one for one in entries if one.id == happening.entry), None))
    if rout := pursuit.rout_to_chase(campaign):
        from referee_screen.ui.play.panels.now.encounter_card import chase_card

        yield chase_card(controller, rout)
    for door, trap in traps.traps_to_settle(campaign).items():
        from referee_screen.ui.play.panels.now.trap_card import TrapCard

        yield TrapCard(controller, door, trap, redraw)
    if any(entry.topic is Topic.TREASURE for entry in entries):
        from referee_screen.ui.play.panels.now.worth_card import worth_card

        yield from filter(None, [worth_card(controller, entries)])
    if spoils and spoils.coin:
        prompt = Prompt("coins", f"{spoils.source} carried {campaign.rules.money.words(spoils.coin)}", mood="ask")
        prompt.offer([prompt.choice("Into the purse", partial(controller.do, treasure.GainTreasure()), first=True)])
        yield prompt
    carcass, is_wanted = spoils and spoils.carcass, meals.is_short_of_food(campaign)
    if carcass and is_wanted:
        yield _meal(controller, carcass, is_wanted=True)
    if campaign.agenda.activity:
        yield _interrupted(controller, campaign.agenda.activity)
    elif campaign.party.inside is None:
        yield from _at_entrances(controller)
    if carcass and not is_wanted:
        yield _meal(controller, carcass, is_wanted=False)
    if person is None:
        yield from deadline_cards(controller, just_due=True)
        yield from hand_in_cards(controller)
        yield from (offer_card(controller, offer) for offer in on_offer if errands.is_an_errand(campaign, offer.source))
        yield from filter(None, [None if campaign.structure else arrival_card(controller)])
        yield from written_lead_cards(controller)


def standing_offers(controller: CampaignController) -> Iterator[Prompt]:
    """The card for what the party's room or hex has on offer. It can wait, so it goes below what has just happened."""
    campaign = controller.campaign
    if not (campaign.question or campaign.encounter):
        for offer in offers.offers_here(campaign):
            if not (offer.is_passing or errands.is_an_errand(campaign, offer.source)):
                yield offer_card(controller, offer)
        yield from deadline_cards(controller, just_due=False)
        yield from filter(None, [arrival_card(controller) if campaign.structure else None])


def _darkness(controller: CampaignController) -> Prompt | None:
    """Offers to refill a lantern or light a torch, if the party has the means."""
    campaign, party = controller.campaign, controller.campaign.party
    if doused := next((one for one in campaign.all(Light) if not one.lit and light.can_burn(campaign, one)), None):
        prompt = Prompt("flame", "In the dark", mood="ask")
        relight = partial(controller.do, light.SetLit(light=doused.id, lit=True))
        prompt.offer([prompt.choice(f"Light the {doused.source} again", relight, first=True)])
        return prompt
    dry = (
        next((one for one in campaign.all(Light) if light.needs_a_flask(campaign, one)), None) if party.flasks else None
    )
    if not dry and not party.torches:
        return None
    left = counted(party.flasks, "flask") if dry else counted(party.torches, "torch", "torches")
    prompt = Prompt("flame", f"In the dark, with {left}", mood="ask")
    action = light.RefillLantern(light=dry.id) if dry else light.LightTorch()
    controls = [
        prompt.choice("Refill the lantern" if dry else "Light a torch", partial(controller.do, action), first=True)
    ]
    if not campaign.orders.fresh_torch:
        tip = "Do it, and give the standing order to do so whenever a light dies"
        controls.append(
            CardButton("And keep one lit", partial(controller.do, action.replace(and_always=True)), tip=tip)
        )
    prompt.offer(controls)
    return prompt


def _meal(controller: CampaignController, carcass: Carcass, *, is_wanted: bool) -> Prompt:
    """Enter eats it only if the party is short of food, and never if that would do harm."""
    creature, cost = carcass.creature, meals.cost_of_passing_up(controller.campaign)
    warnings = []
    if creature.thinking:
        warnings.append("It could think: eating it brings madness.")
    if creature.taint:
        table = controller.campaign.get(Table, creature.taint)
        warnings.append(f"It carries an ill effect, rolled on “{table.name if table else creature.taint}”.")
    title = f"A meal: {creature.name}, {carcass.hp} hp"
    prompt = Prompt("utensils", title, " ".join(warnings), mood="ask" if is_wanted else "", rule="Hunger")
    cooks = [
        (f"{shortened(one.name, 16)} cooks it", meals.Butcher(chef=one.id))
        for one in meals.chefs(controller.campaign)[:3]
    ]
    (best, first), *others = (*cooks, ("Eat", meals.Butcher()))
    pass_up = f"Pass it up: {cost} exhaustion" if cost else "Pass it up"
    passing = prompt.choice(pass_up, partial(controller.do, meals.PassUpMeal()), first=False)
    controls = [
        prompt.choice(best, partial(controller.do, first), first=True),
        *(CardButton(text, partial(controller.do, one)) for text, one in others),
        passing,
    ]
    if warnings or not is_wanted:
        prompt.yield_enter()
    if cost:
        controls.append(
            CardButton(
                "It was no real chance", partial(controller.do, meals.PassUpMeal(was_no_chance=True)), look="flat"
            )
        )
    prompt.offer(controls)
    return prompt


def _interrupted(controller: CampaignController, activity: Activity) -> Prompt:
    """Offers to resume or drop an unfinished activity."""
    campaign, title, note = controller.campaign, under_way(activity) or capitalised(activity.name), ""
    if activity.between_rooms:
        title, note = f"The walk here takes {duration(activity.left)} more", "They have arrived. Only the time is left."
    elif activity.kind is ActivityKind.JOURNEY and (goal := campaign.get(Hex, campaign.agenda.bound_for)):
        is_last = activity.side is not None and campaign.party.place.beyond(activity.side) == goal.place
        note = "" if is_last else f"On the way to {goal.place.label} {goal.title}."
    prompt = Prompt("hourglass", title, mood="ask", note=note)
    resume = prompt.choice("Resume", partial(controller.do, activities.ResumeActivity()), first=True)
    prompt.offer(
        [
            resume,
            prompt.choice(
                "Drop",
                partial(controller.do, activities.DropActivity()),
                first=False,
                tip=_DROP_TIPS.get(activity.kind, ""),
            ),
        ]
    )
    return prompt


def _at_entrances(controller: CampaignController) -> Iterator[Prompt]:
    """Prompts for a structure that bars the way, for a way that has been cleared, and for a wonder to enter."""
    campaign, side = controller.campaign, controller.campaign.party.barred_at
    if site := departure.barring_site(campaign):
        prompt = Prompt("door-open", f"The way lies through {site.name}", mood="ask", rule="Structures")
        enter = prompt.choice("Go in", partial(controller.do, rooms.EnterSite(site=site.number)), first=True)
        tip = "It is no obstacle, and the journey goes on"
        prompt.offer(
            [enter, prompt.choice("Wave it aside", partial(controller.do, departure.WaveAside()), first=False, tip=tip)]
        )
        yield prompt
    elif side is not None and side in campaign.here.exits:
        prompt = Prompt("footprints", f"The way {side.words} is clear", mood="ask")
        prompt.offer([prompt.choice("Go on", partial(controller.do, departure.Move(direction=side)), first=True)])
        yield prompt
    for site in rooms.sites_at_hand(campaign) if campaign.party.at_wonder else ():
        if site.kind == "wonder" and not site.entered:
            prompt = Prompt("door-open", site.name, mood="ask")
            prompt.offer(
                [prompt.choice("Go in", partial(controller.do, rooms.EnterSite(site=site.number)), first=True)]
            )
            yield prompt
