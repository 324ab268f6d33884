"""Every shipped lead, goal and secret can be made, with its blanks filled, and names only what exists."""

import re

import pytest

from referee_screen.content.shipped import shipped_factions, shipped_tables
from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_artifact, to_hex, to_person, to_side, to_town
from referee_screen.model.story.leads import Lead, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Level, Structure
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import goals, seats
from referee_screen.rules.people import blanks, leads, plotting, secrets, targets
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.plot_names import creatures_in, findings_of
from referee_screen.rules.tables.table_faults import choice_faults
from referee_screen.rules.tables.table_rolls import TableIndex
from tests.support.game import Game

TABLES = {table.id: table for table in shipped_tables()}
OF_LEADS = [table for table in TABLES.values() if table.id.startswith("leads-")]
ROWS = [row for table in TABLES.values() for row in table.rows]
# The highest face of the d6 that is true, and the lowest that is false.
ODDS = {Truth.TRUE: (6, 7), Truth.TWISTED: (0, 7), Truth.FALSE: (0, 1)}


@pytest.fixture(scope="module")
def city():
    """A rolled level on which every faction has its seat."""
    game = Game(["Brakka"], peopled=True, scripted=False, radius=4, roll_ahead=True)
    draft = Draft(game.campaign)
    for faction in draft.all(Faction):
        seats.take_seat(draft, Dice(draft), faction, 1)
    yield Campaign(draft.records())
    game.engine.close()


def blanks_left(draft, *kinds):
    made = [new for kind in kinds for _, new in draft.changed(kind) if new]
    return [blank for one in made for blank in re.findall(r"\{\w+\}", one.stored_json())]


def with_only(city, table, row):
    draft = Draft(city)
    draft.put(table.replace(rows=[row]))
    return draft


@pytest.mark.parametrize("table", OF_LEADS, ids=lambda table: table.id)
def test_a_lead_is_made_from_every_row_however_true_it_is(city, table):
    # Only jobs are sure to be told by somebody, and a choice can give a lead anywhere.
    teller = to_person(city.all(Faction)[0].leader)
    unlocks = to_artifact(city.all(Artifact)[0].id) if table.id == city.rules.people.manuals else None
    source = teller if table.id in (city.rules.people.jobs, city.rules.people.rumours) else to_town()
    for row in table.rows:
        findings = zip(ODDS, (row.lead.truth, row.lead.twist, row.lead.lie), strict=True)
        for truth in (truth for truth, finding in findings if finding):
            draft, (true_to, false_from) = with_only(city, table, row), ODDS[truth]
            draft.edit(draft.rules, people=draft.rules.people.replace(true_to=true_to, false_from=false_from))
            lead = plotting.deal_lead(draft, Dice(draft), table.id, source, draft.here, unlocks=unlocks)
            assert (lead.plot, lead.truth) == (row.name, truth)
            assert lead.target.hex_key[1].label in lead.text, row.name
            assert blanks_left(draft, Lead, Item, Person, Hex, Structure) == [], row.name


def test_a_goal_is_made_from_every_row(city):
    table, factions = TABLES["faction-goals"], city.all(Faction)
    hex_ = next(one for one in city.hexes(1) if one.place != CENTRE and one.sites and not one.prepared)
    for row in table.rows:
        draft = with_only(city, table, row)
        faction = next(one for one in factions if row.goal.faction in one.name).replace(assets=())
        target = to_side(*hex_.key, Direction.N) if row.goal.aim in (Aim.OPEN, Aim.BLOCK) else to_hex(*hex_.key)
        if row.goal.aim is Aim.SEIZE:
            target = targets.room_in(draft, Dice(draft), hex_, is_fresh=False)
        goal = goals.deal_goal(draft, Dice(draft), faction, row.goal.aim, target)
        draft.edit(faction, goal=goal, past_goals=())  # which are the bare names of rows
        assert (goal.steps, goal.thing is not None) == (len(row.goal.steps) + 1, goal.aim is Aim.SEIZE), row.name
        assert blanks_left(draft, Faction, Item, Hex) == [], row.name


def test_every_secret_is_placed_with_all_its_clues(city):
    for row in TABLES["level-secrets"].rows:
        draft = Draft(city)
        secrets.place(draft, Dice(draft), draft.one(Level, 1), row, row.secret)
        assert [one.title for one in draft.all(Lead)] == [clue.title for clue in row.secret.clues]
        assert row.secret.site in {kind.name for kind in city.rules.structures.kinds}
        assert blanks_left(draft, Lead, Hex, Structure) == [], row.name


def test_everything_that_a_plot_or_a_faction_names_is_there(city):
    tables, index = city.keyed(Table).values(), TableIndex(city.keyed(Table).values())
    assert {one.id: faults for one in tables if (faults := choice_faults(city, one, index))} == {}
    creatures = [name for row in ROWS for name in creatures_in(row)]
    creatures += [city.rules.people.resident, *(name for one in shipped_factions() for name in one.members)]
    assert [name for name in creatures if bestiary.creature_named(city, name) is None] == []
    kinds = {kind.name for kind in city.rules.structures.kinds}
    assert {kind for row in ROWS if row.lead for kind in row.lead.sites} <= kinds
    blockages = {row.name for row in TABLES["blockages"].rows}
    assert {row.name for row in TABLES["leads-blockages"].rows} == {*blockages, leads.ANY_BLOCKAGE}
    assert all(one.members and city.get(Faction, one.rival).level == one.level for one in city.all(Faction))


def test_every_promised_lead_is_given_by_some_button():
    named = {name for row in ROWS for name in re.findall(r'"leads-promised","row":"(.*?)"', row.stored_json())}
    assert named == {row.name for row in TABLES["leads-promised"].rows}


def given_with(promised):
    """The names of the items that come from the rows whose buttons give this lead."""
    givers = (text for row in ROWS if f'"row":"{promised.name}"' in (text := row.stored_json()))
    return [name for text in givers for name in re.findall(r'"do":"item","name":"(.*?)"', text)]


def test_what_a_finding_takes_from_the_party_is_the_gift_that_came_with_the_lead():
    checked = 0
    for row in (row for row in ROWS if row.lead):
        outcomes = [one for finding in findings_of(row) for choice in finding.choices for one in choice.every_outcome]
        for lost in (one for one in outcomes if one.do == "lose item" and one.name):
            gifts, checked = [row.lead.gift.name] if row.lead.gift else given_with(row), checked + 1
            assert any(blanks.fill(lost.name, {"gift": one}).casefold() in one.casefold() for one in gifts), row.name
    assert checked
