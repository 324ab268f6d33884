"""Pressing buttons, talking, and hearing and handing in leads."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from playtest.appraisal import has_gain, heals, worth_of
from playtest.delve import Delve
from referee_screen.model.choices import Choice
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.reference import Reference, to_happening, to_hex, to_item, to_person, to_side
from referee_screen.model.story.people import Person
from referee_screen.rules.choices import offers
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import errands, talk
from referee_screen.rules.encounters import meetings
from referee_screen.rules.factions import news
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import stowing
from referee_screen.rules.people import leads
from referee_screen.rules.supplies import food_sources, hunger, meals
from referee_screen.rules.town.spending import coin_in_all

CURIOSITY = 15  # sp: what it will expect to lose, to see what a button does


def press_best(
    delve: Delve,
    where: Hashable,
    choices: Sequence[Choice],
    action: Callable[..., Action],
    *,
    must: bool = False,
    tries: int = 1,
    cost: str = "",
) -> bool:
    """Presses the best of these that it has not tried and can pay for. Unless it `must`, that has to be worth it."""
    untried = [(index, one) for index, one in enumerate(choices) if delve.ever[where, one.label] < tries]
    for index, choice in sorted(untried, key=lambda pair: -worth_of(delve.campaign, pair[1])):
        if must or worth_of(delve.campaign, choice) >= (0 if cost else -CURIOSITY):
            delve.ever[where, choice.label] += 1
            if delve.do(action(choice=index), cost, may_fail=True):
                return True
    return False


def _press_at(delve: Delve, source: Reference, *, must: bool = False, tries: int = 1, cost: str = "") -> bool:
    offer, action = offers.offer_of(delve.campaign, source), partial(offers.TakeChoice, source=source)
    return offer is not None and press_best(delve, source, offer.choices, action, must=must, tries=tries, cost=cost)


def answer_happenings(delve: Delve) -> bool:
    """A card with a button that gains nothing is a demand, so one of its buttons has to be pressed."""
    for one in reversed(delve.campaign.all(Happening)):
        is_a_demand = delve.first_time("card", one.id) and not all(map(has_gain, one.choices))
        if _press_at(delve, to_happening(one.id), must=is_a_demand):
            return True
    return False


def try_what_is_here(delve: Delve) -> bool:
    campaign, place = delve.campaign, party_place(delve.campaign)
    if paper := next(iter(talk.within_hearing(campaign)), None):
        return delve.do(talk.HearLead(lead=paper.id))
    is_an_errand = errands.is_an_errand(campaign, place)
    if _press_at(delve, place, must=is_an_errand, tries=3 if is_an_errand else 1):
        return True
    for blockage in () if campaign.structure else campaign.here.blockages:
        side = to_side(*campaign.here.key, blockage.side)
        if _press_at(delve, side):
            return True
        if (lead := leads.way_to_clear(campaign, side)) and not lead.is_open:
            return delve.do(talk.HearLead(lead=lead.id))
    return False


def call_on_people(delve: Delve) -> bool:
    """Talks, once a trip, to each who lives in this hex, in the open or in a structure that the party has found."""
    campaign = delve.campaign
    if campaign.structure:
        return False
    found = {site.number for site in rooms.sites_at_hand(campaign)}
    sought = {lead.person for lead in errands.pointing_here(campaign)}
    for person in talk.people_at(campaign, to_hex(*campaign.here.key)):
        is_found = not (person.home and person.home.is_indoors) or person.home.structure_key[2] in found
        if (is_found or person.id in sought) and delve.first_time("call on", person.id, person.id in sought):
            converse(delve, person)
            return True
    return hand_in_jobs(delve)


def converse(delve: Delve, person: Person | None) -> None:
    """Hears all that somebody knows and asks, and buys what is worth its price. None is an encounter's leader."""
    campaign = delve.campaign
    delve.do(talk.Talk(person=person.id if person else None))
    if (person := talk.talking_to(campaign)) is None or (campaign.encounter and campaign.encounter.is_hostile):
        return
    hand_in_jobs(delve)
    for lead in leads.unheard_from(campaign, to_person(person.id)):
        delve.do(talk.HearLead(lead=lead.id))
    hear_news(delve, campaign.party.level)
    _press_at(delve, to_person(person.id), cost="wares")


def hear_news(delve: Delve, level: int | None) -> None:
    if untold := news.untold(delve.campaign, level):
        delve.do(news.TellNews(news=tuple(one.id for one in untold[:4])))


def hand_in_jobs(delve: Delve) -> bool:
    campaign, coin = delve.campaign, coin_in_all(delve.campaign)
    done = [delve.do(errands.FinishLead(lead=lead.id)) for lead in errands.to_hand_in(campaign)]
    if campaign.party.in_town:  # pay that is had below is counted when it is brought up
        delve.figures.treasure += max(0, coin_in_all(campaign) - coin)
    return any(done)


def drop_lead(delve: Delve, lead: int) -> None:
    delve.figures.leads_dropped += delve.do(errands.FinishLead(lead=lead, how="dropped"))


def look_after_itself(delve: Delve) -> bool:
    """Uses a healing item on anybody at half their hit points, and buys a meal if it is starving and can."""
    campaign = delve.campaign
    if any(one.hp * 2 <= one.full_hp for one in campaign.present) and not meetings.waiting_here(campaign):
        for item in stowing.carried_items(campaign):
            for index, choice in enumerate(item.choices):
                is_of_use = heals(choice) and worth_of(campaign, choice) > 0
                if is_of_use and delve.first_time("heal", item.id, tries=9 if item.uses else 1):
                    return delve.do(offers.TakeChoice(source=to_item(item.id), choice=index), may_fail=True)
    can_buy = food_sources.has_source(campaign) and campaign.party.purse >= meals.meal_price(campaign)
    return can_buy and hunger.stretch_now(campaign).number > 0 and delve.do(meals.BuyMeal(), "food")
