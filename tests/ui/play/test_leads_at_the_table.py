import pytest

from referee_screen.engine.new import new_records
from referee_screen.hexes.terms import Side
from referee_screen.model.reference import to_lead
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.news import News
from referee_screen.model.world import Faction
from referee_screen.rules.dealings import promises, talk
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.factions.reports import faction_reports
from referee_screen.rules.people import exit_clues, leads
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.town import days, town
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.rules.world.sides import SetSide
from referee_screen.storage.store import create_file
from referee_screen.ui.play.leads.lead_list import LeadList
from tests.support.cards import words_in
from tests.support.game import N


@pytest.fixture
def table(referee, tmp_path):
    create_file(tmp_path / "leads.delve", new_records("Test", ["Brakka", "Ilse"], seed=7, with_leads=True))
    referee.start(tmp_path / "leads.delve").die_off()
    return referee


def listed(table):
    return [line.end.title for line in table.table.overlays.leads.list.lines]


def test_a_job_is_heard_in_talk_listed_and_finished_and_a_promise_is_one_line(table):
    campaign = table.campaign
    first, job, last = (leads.title_of(campaign, one) for one in campaign.all(Lead) if one.is_open)
    ends = [line.end for line in table.table.overlays.leads.list.lines]
    assert [f"{one.title} ({one.note})" for one in ends[1:]] == [last, first]
    assert ends[0].title.startswith(f"Job: {job.partition(' (')[0]}")
    assert table.table.hex.ways[N].aloud.text() == exit_clues.clues_at(campaign, campaign.here)[N]
    table.rule("people", job_one_in=1)
    table.prepare(StartEncounter(name="Salvager", number="3"))
    table.push("Talk", table.table.now)
    person = talk.talking_to(campaign)
    assert all(words in table.now for words in (person.name, person.look, person.secret, "Of the Salvage Families"))

    table.push("Offer it", table.table.now)
    job = campaign.all(Lead)[-1]
    assert table.now.count(job.told.text) == 1 and f"Job: {leads.title_of(campaign, job)}" in listed(table)
    table.press("Shift+P")
    table.type("soup <b>tomorrow")
    table.press("Return")
    assert f"Promise: Soup <b>, for {person.name}" in listed(table)
    table.push("Done", table.table.now)
    table.push("Move on", table.table.now)
    assert campaign.encounter is None and f"Due tomorrow: Soup <b>, for {person.name}" in table.now

    purse = campaign.party.purse
    table.click(next(one for one in table.table.overlays.leads.list.lines if one.end.to.number == job.id))
    table.push("End", table.popup)
    table.pick(f"Mark as done: {job.pay:,} sp")
    assert (campaign.one(Lead, job.id).state, campaign.party.purse) == (LeadState.DONE, purse + job.pay)
    assert f"Job: {leads.title_of(campaign, job)}" not in listed(table)


def test_a_blockage_offers_factions_and_town_has_their_report_and_news(table):
    campaign = table.campaign
    table.prepare(
        SetSide(level=1, place=(0, 0), direction=N, side=Side.BLOCKED), SetSupply(supply="purse", value=5_000)
    )
    table.click(table.table.map, table.arrow(N))
    table.pick("Hire the Lamplighters: 1,500 sp, 1d4 days")
    assert campaign.party.purse == 3_500 and table.table.hex.ways[N].offer.about.startswith("cleared on day ")
    table.prepare(town.GoToTown(), days.PassDays(days=8))
    report = next(one for one in table.engine.entries() if one.title == "The factions, day 9")
    parts = faction_reports(report)
    assert campaign.here.sides[N] is Side.OPEN and parts
    for name, state, goal, news in parts:
        assert all(words in table.now for words in (f"{name.removeprefix('The ')}, {state}", goal, news))
    assert not any(one.heard for one in campaign.all(News))
    table.push("Tell")
    told = [one.told for one in campaign.all(News) if one.heard]
    assert told and all(words in table.now for words in told)


def test_a_long_list_stays_readable_and_read_aloud_words_keep_a_hidden_name(table):
    campaign = table.campaign
    table.prepare(*(promises.MakePromise(line=f"Promise {number}") for number in range(20)))
    table.press("Shift+O")
    assert {line.width() > 400 for line in table.popup.findChild(LeadList).lines} == {True}
    table.press("Escape")
    table.prepare(talk.HearLead())
    place = campaign.all(Lead)[-1].found_in.hex_key[1]
    table.prepare(EditHexes(level=1, places=[place], changes={"name": "Xyzzy"}))
    aloud = [one.text for one in words_in(table.table.now) if one.is_quotation and "(5050)" in one.text]
    assert aloud and not any("Xyzzy" in one for one in aloud)


def test_a_leads_link_opens_its_card_at_the_table_and_edit_goes_to_prep(table):
    lead = leads.open_leads(table.campaign)[0]
    table.table.controller.open_link(to_lead(lead.id))
    assert leads.title_of(table.campaign, lead) in table.reads(table.popup) and not table.workspaces.in_prep
    table.push("Edit")
    assert table.workspaces.in_prep and table.popup is None


def test_a_card_travels_towards_its_lead_puts_off_a_promise_and_takes_a_side(table):
    campaign, lead = table.campaign, leads.open_leads(table.campaign)[0]
    table.table.controller.open_link(to_lead(lead.id))
    assert "Two hexes south of here. They know the way as far as 5051" in table.reads(table.popup)
    table.push("Go towards it", table.popup)
    assert campaign.party.place.label == "5051"

    table.prepare(promises.MakePromise(line="soup tomorrow"))
    table.push("Break or put off…", table.table.now)
    table.pick("Put it off three days, to day 5")
    assert campaign.all(Lead)[-1].told.due == 5 and "Due tomorrow" not in table.now

    before = {one.id: one.attitude for one in campaign.all(Faction)}
    table.push("Factions", table.table.overlays.leads)
    table.push("Side with them", table.popup)
    assert sorted(filter(None, (one.attitude - before[one.id] for one in campaign.all(Faction)))) == [-1, 1]
