"""Rows that make leads, goals and secrets, as the library, the bestiary and ruleset files treat them."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content import ruleset_file
from referee_screen.model.choices import Choice, LeadOutcome
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim, Finding, GoalPlot, LeadPlot
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.references import room_of
from referee_screen.rules.dealings.edits import NewPerson
from referee_screen.rules.dealings.talk import HearLead
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.bestiary_edits import PutCreature, RemoveCreature
from referee_screen.rules.tables.library import AddTables, DeleteTable, DuplicateTable, PutTable
from referee_screen.rules.tables.table_faults import choice_faults
from referee_screen.rules.tables.table_rolls import TableIndex
from referee_screen.rules.world.territories import EditLand


def plots(table):
    return [(row.lead, row.goal, row.secret) for row in table.rows]


def faults(campaign, table):
    return [tuple(one) for one in choice_faults(campaign, table, TableIndex(campaign.keyed(Table).values()))]


@pytest.mark.parametrize("table_id", ["leads-jobs", "faction-goals", "level-secrets"])
def test_a_plot_outlasts_edits_a_duplicate_and_a_ruleset_file(peopled_game, full_game, tmp_path, table_id):
    campaign = peopled_game.campaign
    first, *rest = plots(table := campaign.one(Table, table_id))
    moved = row_edits.with_row(table, 0, text="Mine, in {place}.", low=99, high=99)
    peopled_game.do(PutTable(table=row_edits.as_weights(moved)), DuplicateTable(table=table_id))
    assert [plots(one) for one in campaign.keyed(Table).values() if one.name.startswith(table.name)] == [
        [*rest, first]
    ] * 2
    ruleset_file.write(tmp_path / "a.toml", campaign)
    rules, tables, _ = ruleset_file.read(tmp_path / "a.toml")
    assert ruleset_file.fitted(rules, tables, full_game.campaign)[1] == (campaign.one(Table, table_id),)


def test_tables_that_people_and_promised_leads_come_from_cannot_be_deleted(peopled_game):
    for table, user in (("people-looks", "the people rules"), ("leads-promised", "a choice in the table")):
        with pytest.raises(Refusal, match=f"used by {user}"):
            peopled_game.do(DeleteTable(table=table))


def test_a_creature_that_a_plot_names_is_in_use_and_its_new_name_is_followed(peopled_game):
    campaign, plot = peopled_game.campaign, LeadPlot(twist=Finding(foe="Grue"), person="Grue")
    rows = [
        Row(low=1, high=1, text="A lair.", lead=plot),
        Row(low=2, high=2, text="", goal=GoalPlot(aim=Aim.DRIVE_OUT, steps=["Soon."], ending="Gone.", foe="grue")),
    ]
    peopled_game.do(PutCreature(creature=Creature(name="Grue")))
    peopled_game.do(AddTables(tables=[Table(id="mine", name="Mine", dice="d2", rows=rows)]))
    with pytest.raises(Refusal, match="no numbers in the table “Mine”"):
        peopled_game.do(RemoveCreature(name="Grue"))
    peopled_game.do(NewPerson())
    for old, new in (("Grue", "Gloom"), ("Householder", "Tenant"), ("Snuffer", "Douser")):
        peopled_game.do(PutCreature(creature=campaign.one(Creature, old).replace(name=new, plural=""), was=old))
    lead, goal = campaign.one(Table, "mine").rows
    assert (lead.lead.twist.foe, lead.lead.person, goal.goal.foe) == ("Gloom",) * 3
    assert (campaign.rules.people.resident, campaign.all(Person)[0].creature) == ("Tenant", "Tenant")
    assert campaign.all(Faction)[1].members == ("Lamplighter", "Douser")
    assert [one.id for one in campaign.keyed(Table).values() if faults(campaign, one)] == []


def test_a_renamed_faction_keeps_the_goals_that_only_it_has(peopled_game):
    def goals_of(words):
        return [row.name for row in peopled_game.campaign.one(Table, "faction-goals").rows if words in row.goal.faction]

    theirs = goals_of("Lamplighters")
    peopled_game.do(EditLand(land=peopled_game.campaign.all(Faction)[1].id, changes={"name": "The Wicks"}))
    assert goals_of("The Wicks") == theirs != []


def test_a_row_of_plain_words_is_a_rumour_of_a_real_room(new_game):
    game = new_game(peopled=True, scripted=False)
    rumours = game.campaign.one(Table, "leads-rumours")
    game.do(PutTable(table=rumours.replace(rows=[Row(low=1, high=36, text="The mayor sleeps on gold.")])), HearLead())
    [lead] = game.campaign.all(Lead)
    assert lead.told.text.startswith(f"The mayor sleeps on gold. That is in {in_a_sentence(lead.title)}, ")
    assert room_of(game.campaign, lead.target).lead == lead.id


def test_what_is_wrong_with_a_plot_is_a_fault_of_its_row(peopled_game):
    campaign, lost = peopled_game.campaign, Choice(label="Read", outcomes=[LeadOutcome(row="Atlantis")])
    rumours, goals = campaign.one(Table, "leads-rumours"), campaign.one(Table, "faction-goals")
    rows = [
        Row(low=1, high=1, text="Gold lies in {place}."),
        Row(low=2, high=2, text="The {thing} is in {plaice}."),
        Row(low=3, high=3, text="{foe}", lead=LeadPlot(truth=Finding(foe="Grue", choices=[lost]))),
    ]
    assert faults(campaign, rumours.replace(rows=rows)) == [
        (1, "Nothing fills the blank {thing} in this row, so it is left as written."),
        (1, "Nothing fills the blank {plaice} in this row, so it is left as written."),
        (2, "Missing: there is no creature “Grue”, so it will be met with no numbers."),
        (2, f"Missing: “{rumours.name}” has no row named “Atlantis”, so it will lead nowhere."),
    ]
    walled = rows[0].replace(goal=GoalPlot(aim=Aim.BLOCK, steps=["Soon."], ending="{beyond}", blockage="Jam"))
    assert faults(campaign, goals.replace(rows=[rows[0], walled])) == [
        (0, "This row has no goal, so it is never dealt."),
        (1, "Missing: there is no blockage “Jam”, so one is rolled."),
    ]
