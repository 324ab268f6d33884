"""Going where a lead points, handing over what is owed, and the party's part in the factions' goals."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.reference import to_hex, to_person, to_side
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.news import News
from referee_screen.model.story.plots import Aim
from referee_screen.model.world import Faction, Hex
from referee_screen.players.recap import last_time, last_time_in
from referee_screen.rules.dealings import errands, gifts, loose_ends, promises, talk
from referee_screen.rules.factions import goal_edits, meddling, stakes, turns
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.items.carrying import AddItem, TakeThings
from referee_screen.rules.people import leads
from referee_screen.rules.town import shop
from referee_screen.rules.travel import pathfinding
from referee_screen.rules.travel.departure import ChangeLevel
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world.sides import SetSide
from tests.support.game import N, S
from tests.support.story import end_encounters, faction, go_to, now, quiet_city, slay, talk_to


@pytest.fixture
def city(new_game):
    return quiet_city(new_game).do(Wait(minutes=10))


def carried(game):
    return {item.name: item for item in game.campaign.borne_items}


def test_travel_goes_one_step_beyond_a_seen_exit_and_no_further(game):
    game.die_off().go(N).go(S)
    far, beyond = Place(0, -5), Place(0, -2)
    assert pathfinding.route_to(game.campaign, 1, far) is None
    assert [leg.to[1] for leg in pathfinding.route_towards(game.campaign, 1, far).legs] == [Place(0, -1), beyond]
    game.through(pathfinding.TravelTo(level=1, place=far))
    assert game.campaign.party.place == beyond and game.campaign.agenda.bound_for is None


def test_a_promised_thing_is_not_sold_and_is_handed_over_and_a_gift_is_remembered(city):
    person = talk_to(go_to(city, to_hex(1, Place(0, -1))), "Householder")
    end_encounters(city.do(promises.MakePromise(line="bring the silver cup by day 9")))
    promise = city.campaign.all(Lead)[-1]
    assert errands.to_hand_in(city.campaign) == []
    city.do(*(AddItem(item=ItemOutcome(name=name, value="50")) for name in ("Challenge cup", "Silver wren")))
    assert [one.name for one in shop.treasure_to_sell(city.campaign)] == ["Silver wren"]
    assert errands.to_hand_in(city.campaign) == [promise]

    gift = gifts.GiveAway(items=[carried(city)[name].id for name in ("Challenge cup", "Silver wren")], person=person.id)
    with pytest.raises(Refusal, match="is not here"):
        go_to(city, to_hex(1, CENTRE)).do(gift)
    go_to(city.do(Wait(minutes=24 * 60)), to_hex(*person.home.hex_key)).do(gift)
    assert now(city, promise).state is LeadState.DONE and not {"Challenge cup", "Silver wren"} & set(carried(city))
    assert now(city, person).last_meeting.splitlines()[-1] == (
        f"Day 2. The party kept its promise: “Bring the silver cup, for {person.name}”. "
        "The party gave them “Silver wren”."
    )
    assert f"Promise kept: Bring the silver cup, for {person.name}. Handed over: Challenge cup." in city.player_text


def test_a_route_stops_at_the_home_of_somebody_whose_thing_the_party_has(new_game):
    city, home = quiet_city(new_game, seed=7), Place(0, -1)
    end_encounters(go_to(city, to_hex(1, home)))
    talk_to(city, "Householder")
    end_encounters(city.do(promises.MakePromise(line="a cup"), AddItem(item=ItemOutcome(name="Tin cup"))))
    beyond = home.beyond(next(side for side in city.campaign.here.exits if side is not S))
    go_to(city, to_hex(1, CENTRE)).do(pathfinding.TravelTo(level=1, place=beyond))
    assert city.campaign.party.place == home and city.campaign.agenda.activity.paused


def test_numbers_are_not_given_again_and_the_clues_to_a_secret_are_one_line(city):
    first, second, third = (one for one in city.campaign.all(Lead) if one.is_of_the_secret)
    city.do(promises.MakePromise(line="silence"))
    city.do(errands.FinishLead(lead=city.campaign.all(Lead)[-1].id, how="failed"))
    assert city.last.title == "Promise broken: Silence"
    city.do(talk.HearLead(lead=first.id), talk.HearLead(lead=second.id))
    assert [(end.mark, end.title) for end in loose_ends.loose_ends(city.campaign)] == [
        ("2", "Clue: The Closing Office")
    ]
    assert list(loose_ends.pins_on(city.campaign, 1).values()) == ["2"]
    details, mentions = loose_ends.lead_details(city.campaign, leads.open_leads(city.campaign)[0])
    assert "They have 2 of 3 clues" in details and third.source in (one.to for one in mentions)
    assert last_time_in(city.campaign, city.journal)[-1].endswith("a clue to follow: the way to the Closing Office.")


def with_goal(game, aim, **more):
    lamplighters = faction(game, "Lamplighters")
    game.do(goal_edits.SetGoal(faction=lamplighters.id, aim=aim, **more))
    return now(game, lamplighters), now(game, lamplighters).goal


def rout(game):
    slay(game.through(initiative.NextGo()), *game.campaign.encounter.foes)
    end_encounters(game)


def test_driving_out_a_factions_quarry_finishes_its_goal_but_passing_it_by_does_not(city):
    them, goal = with_goal(city, Aim.DRIVE_OUT)
    go_to(city, goal.target)
    assert "The Lamplighters want them driven out." in stakes.encounter_stakes(city.campaign, city.campaign.encounter)
    city.do(combat.EndEncounter())
    assert now(city, them) == them and "driven out" in stakes.hex_stakes(city.campaign, goal.target.hex_key)[0]
    rout(go_to(go_to(city, to_hex(1, CENTRE)), goal.target))
    assert (now(city, them).attitude, city.campaign.one(Hex, goal.target.hex_key).faction) == (1, them.id)
    assert now(city, them).goal.title != goal.title
    assert city.campaign.all(News)[-1].text.startswith("A party from the surface rid ")


def test_beating_a_gang_sets_its_goal_back_and_taking_its_prize_ends_it(city):
    them, goal = with_goal(city, Aim.SEIZE, title="Seize it", steps=5)
    rout(go_to(city.do(goal_edits.StepGoal(faction=them.id, by=2)), to_hex(*goal.target.hex_key)))
    attitude = now(city, them).attitude
    assert now(city, them).goal.done == 1
    city.do(TakeThings(items=(goal.thing,), anyway=True))
    assert now(city, them).goal.title != "Seize it" and now(city, them).attitude == attitude - 1


def test_clearing_a_way_for_a_faction_and_siding_with_it_are_deeds(city):
    side = {"level": 1, "place": Place(0, -1), "direction": N}
    end_encounters(go_to(go_to(city, to_hex(1, Place(0, -2))), to_hex(1, Place(0, -1))))
    city.do(SetSide(**side, side=Side.BLOCKED))
    them, goal = with_goal(city, Aim.OPEN, target=to_side(1, Place(0, -1), N))
    city.do(SetSide(**side, side=Side.OPEN))
    assert now(city, them).attitude == 1 and now(city, them).goal != goal and not city.campaign.here.remembered
    rival = city.campaign.one(Faction, them.rival)
    city.do(meddling.SideWith(faction=them.id))
    assert (now(city, them).attitude, now(city, rival).attitude) == (2, rival.attitude - 1)
    assert f"You sided with the Lamplighters against the {rival.name[4:]}." in " ".join(last_time(city.journal))


def test_friends_offer_work_and_enemies_lie_in_wait_until_the_grudge_is_over(city):
    way, friends = to_hex(1, Place(0, -1)), faction(city, "Lamplighters")
    go_to(go_to(city, way), to_hex(1, CENTRE))
    city.do(*[meddling.SideWith(faction=friends.id)] * 3, turns.TakeFactionTurns(turns=1))
    (job,) = leads.unheard_from(city.campaign, to_person(friends.leader))
    assert job.sort == "job" and "The Lamplighters sent their thanks" in city.last.text
    assert city.campaign.one(Hex, way.hex_key).prepared.faction == friends.rival
    city.do(meddling.SideWith(faction=friends.rival), turns.TakeFactionTurns(turns=1))
    assert city.campaign.one(Hex, way.hex_key).prepared is None

    city.through(ChangeLevel(level=2))
    assert any(one.title == "New ground: Level 2" and "Clues to its secret" in one.text for one in city.journal)
    assert "You took the way down to level 2." in last_time(city.journal)


def test_the_recap_keeps_the_order_and_counts_once_what_the_dead_had_carried():
    evening = (
        (Topic.TRAVEL, "5049 Cinder Row."),
        (Topic.TREASURE, "Taken: Barrel organ."),
        (Topic.TREASURE, "Paid 40 sp. Taken: Silver wren, slightly flat."),
        (Topic.DEATH, "Brann dies."),
        (Topic.FIGHT, "The fight with Hounds is over."),
        (Topic.TREASURE, "Dropped in Cinder Row (5049): Barrel organ and Silver wren, slightly flat."),
        (Topic.TREASURE, "Taken: Barrel organ and Silver wren, slightly flat."),
        (Topic.TOWN, "Expedition 1 is over."),
        (Topic.PARTY, "Greta joins the party."),
    )
    where = {"minute": 0, "level": 1, "place": CENTRE, "title": "?"}
    entries = [Entry(id=n + 1, topic=topic, player_text=text, **where) for n, (topic, text) in enumerate(evening)]
    assert last_time(entries)[1:4] == [
        "You carried off the barrel organ. You bought a silver wren.",
        "In Cinder Row you fought hounds, and Brann died.",
        "You climbed back to town. Greta joined you.",
    ]
