"""Actions for random play with people, leads and factions."""

from referee_screen.model.reference import to_hex, to_person, to_side, to_town
from referee_screen.model.story.leads import Lead, LeadState, Truth
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim, LeadSort
from referee_screen.model.world import Faction
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import edits, errands, gifts, promises, stocking, talk
from referee_screen.rules.factions import contracts, goal_edits, meddling, news, turns
from referee_screen.rules.people import leads
from referee_screen.rules.travel.departure import PutParty


def _faction(pick):
    return pick.of([one.id for one in turns.at_work(pick.campaign)] * 3 + [pick.some(Faction)])


def dealings(pick):
    campaign, here = pick.campaign, pick.here
    near = [one.id for one in talk.people_at(campaign, party_place(campaign))]
    person, heard = pick.of(near, pick.some(Person)), leads.open_leads(campaign)
    unheard = [one.id for one in campaign.indexed(Lead, LeadState.UNHEARD)]
    pin = pick.of(filter(None, (leads.pin_of(campaign, one) for one in heard)), to_hex(*here.key))
    blocked = pick.of([(one, way.side) for one in campaign.hexes(here.level) for way in one.blockages], None)
    hex_, side = blocked or (here, pick.side())
    return [
        *(talk.Talk(anyway=pick.coin()), talk.Talk(person=person, anyway=pick.coin(0.8)), talk.EndTalk()),
        talk.FightPerson(person=person),
        talk.HearLead(lead=pick.of([None, *unheard])),
        PutParty(level=pin.hex_key[0], place=pin.hex_key[1]),
        errands.FinishLead(lead=pick.of(one.id for one in heard), how=pick.of(["done", "done", "failed", "dropped"])),
        promises.MakePromise(line=pick.of(["a valve by tomorrow", "oil in two days", "silence", "by day 1"])),
        gifts.GiveAway(items=[pick.of(one.id for one in campaign.borne_items)], person=person, anyway=pick.coin()),
        meddling.SideWith(faction=_faction(pick)),
        news.TellNews(news=[one.id for one in news.untold(campaign)] or [pick.some(News)]),
        contracts.HireFaction(
            faction=_faction(pick), level=hex_.level, place=hex_.place, direction=side, anyway=pick.coin(0.8)
        ),
        turns.TakeFactionTurns(turns=pick.of([1, 4])),
    ]


def story_edits(pick):
    hex_ = to_hex(pick.level(), pick.place())
    things = (hex_, party_place(pick.campaign), to_town(), to_person(pick.some(Person)))
    places = [None, *(one.stored_fields() for one in things)]
    person = pick.change(
        name=["Oda"],
        dead=[True, False],
        attitude=[-3, 2],
        home=places,
        faction=[None, _faction(pick)],
        look=["[[Oda]]"],
    )
    lead = pick.change(
        **{"state": list(LeadState), "sort": list(LeadSort), "truth": list(Truth), "due": [None, 1, 3]},
        **{"source": places, "target": places, "text": ["Ask [[Oda]]."], "found": ["Dust."]},
    )
    target = pick.of([None, hex_, to_side(*hex_.hex_key, pick.side())])
    return [
        edits.NewPerson(name=pick.of(["", "Oda"])),
        edits.EditPerson(person=pick.some(Person), changes=person),
        edits.RerollPerson(person=pick.some(Person), anyway=pick.coin()),
        edits.RemovePerson(person=pick.some(Person)),
        edits.NewLead(title=pick.of(["Gold", f"Gold in [[{pick.place().label}]]"])),
        edits.EditLead(lead=pick.some(Lead), changes=lead),
        edits.RerollLead(lead=pick.some(Lead), anyway=pick.coin()),
        edits.RemoveLead(lead=pick.some(Lead)),
        goal_edits.SetGoal(faction=_faction(pick), aim=pick.of(Aim), target=target, title=pick.of(["", "Win"])),
        goal_edits.EditGoal(faction=_faction(pick), changes=pick.change(steps=[1, 5], ending=["", "It is done."])),
        goal_edits.StepGoal(faction=_faction(pick), by=pick.of([-1, 1, 5])),
        goal_edits.RerollGoal(faction=_faction(pick)),
        goal_edits.StartFactions(level=pick.level()),
        stocking.StockLevel(level=pick.level()),
    ]
