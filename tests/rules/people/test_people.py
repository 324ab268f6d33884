import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import Place
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.reference import to_hex, to_person
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Conversation, Person
from referee_screen.rules.core.links import as_today
from referee_screen.rules.dealings import edits, errands, promises, talk
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import combat
from referee_screen.rules.people import leads
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.travel import departure, scouts
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import N
from tests.support.story import end_encounters, faction, go_to, now, quiet_city, slay, talk_to

NEXT_DOOR = to_hex(1, Place(0, -1))


@pytest.fixture
def city(new_game):
    game = go_to(quiet_city(new_game), NEXT_DOOR)
    end_encounters(game)
    return game.do(ChooseOwnDice(kinds=(RollKind.ENCOUNTERS,)))


def test_per1_talk_names_the_leader_who_is_met_again_until_killed(city):
    leader = talk_to(city, "Rate collector")
    assert [foe.name for foe in city.campaign.encounter.foes] == [leader.name, "Rate collector 2", "Rate collector 3"]
    assert (leader.faction, leader.known_as) == (faction(city, "Rates").id, leader.name)
    assert leader.look and leader.want and leader.secret and leader.home.hex_key == NEXT_DOOR.hex_key
    rumour = leads.unheard_from(city.campaign, to_person(leader.id))[0]
    end_encounters(city.do(talk.HearLead(lead=rumour.id)))

    assert talk_to(city.dice("Met before", 3), "Rate collector").id == leader.id
    last_time = city.campaign.one(Conversation).last_time
    assert last_time.startswith("Day 1, in ") and last_time.endswith(f"They passed on a {rumour.sort}.")
    slay(city, city.campaign.encounter.leader)
    end_encounters(city)
    assert now(city, leader).dead and f"{leader.name} is dead." in city.player_text

    city.asked.clear()
    assert talk_to(city, "Rate collector").id != leader.id and "Met before" not in city.asked


def test_a_person_remembers_a_broken_promise_after_meetings_of_which_nothing_came(city):
    person = talk_to(city, "Salvager")
    end_encounters(city.do(promises.MakePromise(line="soup")))
    city.do(errands.FinishLead(lead=city.campaign.all(Lead)[-1].id, how="failed"))
    assert f"The attitude of {person.name} falls to -1." in city.last.text
    for _ in range(4):
        city.do(talk.Talk(person=person.id), talk.EndTalk())
    first, last = now(city, person).last_meeting.splitlines()
    assert first.endswith("The party made them a promise. The party broke its promise: “Soup, for Kelda Stairfoot”.")
    assert last.endswith("(5049).")


def test_on_a_4_it_is_somebody_new_and_a_beast_has_nobody_to_talk_to(city):
    first = talk_to(city, "Rate collector")
    end_encounters(city)
    assert talk_to(city.dice("Met before", 4), "Rate collector").name != first.name
    city.do(meetings.StartEncounter(name="Tallow hog"))
    assert not talk.can_talk(city.campaign) and city.campaign.get(Conversation) is None
    with pytest.raises(Refusal, match="no talking to"):
        city.do(talk.Talk())


def test_the_referees_own_person_is_met_again_and_their_attitude_counts(city):
    city.do(edits.NewPerson(name="Granny Oda"))
    oda = city.campaign.all(Person)[-1]
    city.do(
        edits.EditPerson(
            person=oda.id, changes={"creature": "Salvager", "attitude": 3, "home": NEXT_DOOR.stored_fields()}
        )
    )
    city.do(edits.NewLead(title="Eels in [[5051]]"))
    eels = city.campaign.all(Lead)[-1]
    assert talk_to(city.dice("Met before", 1), "Salvager").id == oda.id
    assert "+3 for Granny Oda" in city.campaign.encounter.parts[Aspect.REACTION].why
    assert (now(city, eels).source, eels.target) == (to_person(oda.id), to_hex(1, Place(0, 1)))
    city.do(talk.HearLead(lead=eels.id))
    assert now(city, eels).told.pin == eels.target and "[[" not in city.player_text


def test_rolling_a_person_again_renames_them_in_what_they_ask_and_deleting_them_withdraws_it(city):
    city.rule("people", job_one_in=1)
    giver = talk_to(city, "Salvager")
    end_encounters(city)
    theirs = leads.unheard_from(city.campaign, to_person(giver.id))
    city.do(edits.EditLead(lead=theirs[1].id, changes={"title": f"Help [[{giver.name}]]"}))
    city.do(edits.RerollPerson(person=giver.id, anyway=True))
    job = now(city, theirs[1])
    assert now(city, giver).name != giver.name and now(city, giver).known_as == giver.name
    assert as_today(city.campaign, job.title, job.mentions) == f"Help {now(city, giver).name}"
    city.do(edits.RemovePerson(person=giver.id))
    assert [now(city, one).state for one in theirs] == [LeadState.WITHDRAWN] * 2


def test_the_referees_own_rumour_outlives_whoever_was_to_tell_it(city):
    city.do(edits.NewPerson(name="Oda"), edits.NewLead(title="Eels"))
    oda, eels = city.campaign.all(Person)[-1], city.campaign.all(Lead)[-1]
    city.do(
        edits.EditLead(lead=eels.id, changes={"source": to_person(oda.id).stored_fields()}),
        edits.RemovePerson(person=oda.id),
    )
    assert now(city.do(talk.HearLead()), eels).is_open


def test_a_resident_can_be_fought_and_their_death_is_held_against_the_party(city):
    rates = faction(city, "Rates")
    go_to(city, rates.seat)
    end_encounters(city)
    city.do(talk.Talk(person=rates.leader), talk.FightPerson(person=rates.leader))
    slay(city, *city.campaign.encounter.foes).through(combat.EndEncounter())
    assert city.campaign.one(Person, rates.leader).dead and now(city, rates).attitude == -1


def test_a_scout_reports_who_is_there_and_they_cannot_then_surprise_the_party(new_game):
    game = quiet_city(new_game)
    game.do(departure.PutParty(level=1, place=(0, -1)), departure.PutParty(level=1, place=(0, 0)))
    game.do(EditHexes(level=1, places=[(0, -1)], changes={"prepared": {"name": "Mill spider", "count": 2}}))
    game.rule("encounters", surprises_from=0).rule("exploring", maze_loses_under=0)
    game.do(scouts.Scout(who=game.id("Odo"), direction=N, anyway=True))
    assert "Waiting there: 2 Mill spiders. On the move: " in game.last.text
    assert "spider" not in game.player_text
    part = game.go(N).campaign.encounter.parts[Aspect.THEY_SURPRISE]
    assert (part.holds, part.why) == (False, "a scout has seen them")
    end_encounters(game)
    assert game.do(meetings.StartEncounter(name="Mill spider")).campaign.encounter.parts[Aspect.THEY_SURPRISE].holds
