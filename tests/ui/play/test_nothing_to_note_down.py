"""What a referee would otherwise have to remember of leads: twists, deadlines, offers of work and sums promised."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.new import new_records
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.reference import to_hex
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.world import Structure
from referee_screen.players.map_notes import pins_on
from referee_screen.players.recap import last_time_in
from referee_screen.players.recap_words import one_or_many
from referee_screen.rules.dealings import errands, promises, talk
from referee_screen.rules.factions import meddling, news, turns
from referee_screen.rules.items.carrying import AddItem, TakeThings
from referee_screen.rules.people import leads
from referee_screen.rules.people.things_owed import coin_named
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.waiting import Wait
from referee_screen.storage.store import create_file
from tests.support.story import (
    assert_leads_are_sound,
    end_encounters,
    faction,
    go_to,
    hear_in_town,
    now,
    only_row,
    quiet_city,
)


@pytest.fixture
def table(referee, tmp_path):
    create_file(tmp_path / "leads.delve", new_records("Test", ["Brakka", "Ilse"], seed=7, with_leads=True))
    referee.start(tmp_path / "leads.delve").die_off()
    return referee


@pytest.fixture
def city(new_game):
    return quiet_city(new_game).do(Wait(minutes=10))


def test_a_twist_is_on_the_card_of_whoever_is_waiting(table):
    campaign = table.campaign
    jobs = campaign.one(Table, campaign.rules.people.jobs)
    ashes = next(row for row in jobs.rows if row.name == "The ashes").replace(low=1, high=1)
    table.rule("people", true_to=0)
    table.prepare(PutTable(table=jobs.replace(dice="1", rows=[ashes])), talk.HearLead(), talk.HearLead())
    job = next(one for one in leads.open_leads(campaign) if one.plot == "The ashes")
    level, place = job.target.hex_key
    table.prepare(PutParty(level=level, place=place, anyway=True))
    name = campaign.one(Person, job.person).name
    assert f"{name} is waiting" in table.now and f"It is true but for one thing. {name} is airing a bed" in table.now
    table.push("Hand it in", table.table.now)
    assert campaign.one(Person, job.person).notes.startswith(f"As the party found them: {name} is airing a bed")


def test_town_lists_the_dated_first_as_far_as_there_is_room_and_a_promise_is_paid(table):
    lines = ("soup by day 40", "pay the smith 50 sp for the rope tomorrow", "bread by day 20", *"abcdef")
    table.prepare(*(promises.MakePromise(line=line) for line in lines), GoToTown(), SetSupply(supply="purse", value=80))
    table.prepare(AddItem(item=ItemOutcome(name="Rope")))
    panel = table.table.town
    notes = [line.end.note for line in panel.leads.list.lines]
    assert notes[0] == "tomorrow"
    assert notes.index("day 20") + 1 == notes.index("day 40") <= 3
    assert len(notes) > 5 and panel.verticalScrollBar().maximum() == 0
    table.push("Pay 50 sp", table.table.now)
    assert table.campaign.party.purse == 30 and "Handed over: 50 sp." in table.now
    assert "Rope" in [item.name for item in table.campaign.borne_items]


def test_a_secrets_structure_has_no_other_story(new_game):
    city = quiet_city(new_game).rule("regions", story_one_in=1).do(Wait(minutes=10))
    rows = city.campaign.one(Table, city.campaign.rules.people.level_secrets).rows
    secrets = [one for one in city.campaign.keyed(Structure).values() if one.rooms[-1].name == rows[0].secret.room]
    assert [(one.story, any(room.in_story for room in one.rooms)) for one in secrets] == [("", False)]


def test_a_price_is_not_paid_and_a_short_purse_refuses(city):
    lines = ("4 gp 5 sp to Oda", "sell Oda the cup for 50 sp", "a cup worth 9 gp", "2d6 sp", "3 gold rings")
    assert [coin_named(city.campaign, line) for line in lines] == [45, 0, 0, 0, 0]
    city.do(SetSupply(supply="purse", value=20), promises.MakePromise(line="pay 50 sp"))
    promise = city.campaign.all(Lead)[-1]
    with pytest.raises(Refusal, match="30 sp short"):
        city.do(errands.FinishLead(lead=promise.id))
    city.do(errands.FinishLead(lead=promise.id, hands_over=False))
    assert (now(city, promise).state, city.campaign.party.purse) == (LeadState.DONE, 20)


def test_an_offer_of_work_is_pinned_once_told_and_done_on_talking(city):
    campaign, friends = city.campaign, faction(city, "Lamplighters")
    city.do(*[meddling.SideWith(faction=friends.id)] * 2, turns.TakeFactionTurns(turns=1))
    assert leads.open_leads(campaign) == []
    city.do(news.TellNews(news=[one.id for one in news.untold(campaign)]))
    (offer,), leader = leads.open_leads(campaign), campaign.one(Person, friends.leader)
    assert [pin.place for pin in pins_on(campaign, 1)] == [leader.home.hex_key[1]]
    assert f"You have heard that {leader.name} has work at " in last_time_in(campaign, city.journal)[-1]
    assert_leads_are_sound(campaign)
    end_encounters(go_to(city, to_hex(*leader.home.hex_key)))
    assert now(city, offer).is_open
    assert now(city.do(talk.Talk(person=leader.id)), offer).state is LeadState.DONE


def test_the_recap_names_what_a_rumour_led_to_before_other_finds(city):
    truth = {"text": "A jar.", "thing": {"name": "Jar of afternoon"}}
    only_row(city, city.campaign.rules.people.rumours, "A jar in {place}.", title="A jar", outdoors=True, truth=truth)
    rumour = hear_in_town(city)
    finds = ("Tin cup", "Brass key", "Old rune")
    entries = [city.last.replace(id=n, player_text=f"Taken: {name}.") for n, name in enumerate(finds, 1)]
    since = city.last.id
    go_to(city, rumour.target).do(TakeThings())
    recap = " ".join(last_time_in(city.campaign, [*entries, *(one for one in city.journal if one.id > since)]))
    assert "You carried off the jar of afternoon, the tin cup and the brass key." in recap


def test_some_things_are_not_counted():
    assert [one_or_many(name) for name in ("Climbing gear", "Flask of oil")] == ["climbing gear", "a flask of oil"]
