import gzip
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content import ruleset_file
from referee_screen.content.shipped import shipped_ruleset, shipped_tables
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.engine.engine import Engine
from referee_screen.model.choices import Choice
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset.ruleset import STORY_SECTIONS
from referee_screen.model.story.leads import Lead
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Note, Structure
from referee_screen.rules.core.references import exists
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.people.leads import open_leads
from referee_screen.rules.referee.house_rules import ChangeRule, UseRules
from referee_screen.rules.structures.structure_edits import EditRoom
from referee_screen.rules.structures.structures import KeyStructures
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.bestiary_edits import RemoveCreature
from referee_screen.rules.tables.library import AddTables, DeleteTable, PutTable
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.up_to_date import is_behind
from referee_screen.rules.world.map_edits import EraseHexes
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.rules.world.territories import EditLand, RemoveLand
from referee_screen.storage.check import check
from tests.support.builders import table
from tests.support.formats import kept
from tests.support.game import S, state


@pytest.fixture
def old(tmp_path):
    shutil.copyfile(kept(1, ".delve"), tmp_path / "old.delve")
    with closing(Engine.open(tmp_path / "old.delve")) as engine:
        yield engine


def test_a_campaign_of_format_1_plays_by_its_old_rules_until_it_is_brought_up_to_date(old):
    campaign, who = old.campaign, old.campaign.living[0].id
    effects = campaign.one(Table, "local-effects-1")
    old.do(PutTable(table=row_edits.with_row(effects, 0, text="My own rain.")))
    old.do(EditCharacter(who=who, field="items", value=["Lock picks", "Granny’s kettle"]))
    old.do(KeyStructures(level=1, places=[one.place for one in campaign.hexes(1) if one.sites][:6]))
    unseen = [
        one
        for one in campaign.keyed(Structure).values()
        if one.visited is None and not OwnWork(campaign).is_in_structure(one)
    ]
    mine, rolled = unseen[0], unseen[1:]
    old.do(
        EditRoom(
            level=mine.level, place=mine.place, site=mine.site, room=mine.rooms[0].number, changes={"contents": "Bees."}
        )
    )
    untouched = [one for one in campaign.keyed(Structure).values() if one.visited is not None or one.key == mine.key]
    assert (campaign.rules.load.in_use, campaign.rules.choices.in_use, campaign.all(Item)) == (False, False, [])
    before, notes = state(old), dict(campaign.keyed(Note))

    old.do(bringing_up_to_date(campaign))
    shipped = next(table for table in shipped_tables() if table.id == effects.id)
    first, *rest = campaign.one(Table, effects.id).rows
    assert (first.text, first.choices, tuple(rest)) == ("My own rain.", (), shipped.rows[1:])
    assert sum(bool(row.choices) for row in rest) > 15
    assert campaign.rules.has_every_section
    assert [(one.name, one.counts_as) for one in campaign.all(Item) if one.bearer == who] == [
        ("Lock picks", ("tools",)),
        ("Granny’s kettle", ()),
    ]
    assert campaign.living[0].items == ("Lock picks", "Granny’s kettle")
    for one in untouched:
        now = campaign.one(Structure, one.key)
        assert (now.plan, [room.replace(own=None) for room in now.rooms]) == (
            one.plan,
            [room.replace(own=None) for room in one.rooms],
        )
    assert any(room.choices for one in rolled for room in campaign.one(Structure, one.key).rooms)
    assert all(blockage.choices for hex_ in campaign.keyed(Hex).values() for blockage in hex_.blockages)
    names = {one.name for one in campaign.all(Faction)}
    assert ("The Evacuees" in names, "The Restitutioners" in names) == (True, False)  # which its referee deleted
    assert (campaign.keyed(Note), bringing_up_to_date(campaign).tables) == (notes, ())
    old.undo()
    assert state(old) == before


def test_a_ruleset_file_from_before_a_section_does_not_switch_it(old, peopled_game, tmp_path):
    (tmp_path / "old.toml").write_text('name = "Slow burn"\n[hazard]\nevery_turns = 3\n')
    assert not ruleset_file.read(tmp_path / "old.toml", old.campaign.rules).rules.choices.in_use
    assert ruleset_file.read(tmp_path / "old.toml", peopled_game.campaign.rules).rules.has_every_section


@pytest.fixture
def unpeopled(tmp_path):
    """A campaign of format 2 from before people and leads, one move old, with a few structures keyed."""
    packed = Path(__file__).with_name("before-people.delve.gz")
    (tmp_path / "a.delve").write_bytes(gzip.decompress(packed.read_bytes()))
    with closing(Engine.open(tmp_path / "a.delve")) as engine:
        yield engine


def faction(campaign, words):
    return next((one for one in campaign.all(Faction) if words in one.name), None)


def test_an_untouched_campaign_gets_all_that_a_new_one_has(unpeopled, peopled_game):
    campaign, before = unpeopled.campaign, state(unpeopled)
    on_the_map = {key: (one.name, one.terrain, one.sides) for key, one in campaign.keyed(Hex).items()}
    assert is_behind(campaign)
    unpeopled.do(bringing_up_to_date(campaign))

    def factions(campaign):
        unseated = {"seat": None, "leader": None, "goal": None, "past_goals": ()}
        return [
            one.replace(id=1, rival=None, hue=0, about=campaign.one(Faction, one.rival).name, **unseated)
            for one in campaign.all(Faction)
        ]

    new = peopled_game.campaign
    assert (campaign.keyed(Table), campaign.keyed(Creature)) == (new.keyed(Table), new.keyed(Creature))
    assert (factions(campaign), len({one.hue for one in campaign.all(Faction)})) == (factions(new), 10)
    assert [getattr(campaign.rules, one) for one in STORY_SECTIONS] == [
        getattr(new.rules, one) for one in STORY_SECTIONS
    ]
    now = {key: (one.name, one.terrain, one.sides) for key, one in campaign.keyed(Hex).items() if key in on_the_map}
    assert (now, is_behind(campaign)) == (on_the_map, False)
    assert unpeopled.entries(most=1)[0].text == (
        "There are regions, people with leads, and factions that act. "
        "New in the city: the Evacuees, the Cloudherds, the Settled and the Next of Kin."
    )
    assert [bool(one.seat and one.leader and one.goal) for one in campaign.all(Faction) if one.level == 1] == [True] * 4
    assert (len(open_leads(campaign)), sum(one.is_of_the_secret for one in campaign.all(Lead))) == (3, 3)
    unpeopled.do(Move(direction=S))
    assert (len(open_leads(campaign)), sum(one.is_of_the_secret for one in campaign.all(Lead))) == (3, 3)
    check(unpeopled.store)
    unpeopled.undo()
    unpeopled.undo()
    assert state(unpeopled) == before


def test_what_the_referee_changed_deleted_or_named_alike_is_left_alone(unpeopled):
    campaign, details = unpeopled.campaign, unpeopled.campaign.one(Table, "room-details")
    for action in (
        PutTable(table=row_edits.with_row(details, 26, choices=[Choice(label="Mine")])),
        AddTables(tables=(table("Faction goals", "Conquest"),)),
        EditLand(land=faction(campaign, "Lamplighters").id, changes={"name": "The Wicks", "price": 5}),
        RemoveLand(land=faction(campaign, "Bailiffs").id, anyway=True),
        RemoveCreature(name="Snuffer", anyway=True),
    ):
        unpeopled.do(action)
    unpeopled.do(bringing_up_to_date(campaign))
    wicks = faction(campaign, "Wicks")
    assert (wicks.price, wicks.members, wicks.assets) == (5, ("Lamplighter",), ("a blasting crew",))
    assert (faction(campaign, "Salvage").rival, faction(campaign, "Cloudherds").rival) == (wicks.id, None)
    assert (faction(campaign, "Lamplighters"), faction(campaign, "Bailiffs")) == (None, None)
    assert campaign.get(Creature, "Snuffer") is None
    assert campaign.one(Table, "room-details").rows[26].choices == (Choice(label="Mine"),)
    assert campaign.one(Table, "faction-goals").rows[0].text == "Conquest"
    assert all(row.goal for row in campaign.one(Table, campaign.rules.factions.goals).rows)

    # What is new comes only once.
    unpeopled.do(RemoveLand(land=faction(campaign, "Evacuees").id, anyway=True))
    unpeopled.do(EditLand(land=wicks.id, changes={"assets": []}))
    unpeopled.do(ChangeRule(section="factions", option="in_use", value=False))
    with pytest.raises(Refusal, match="used by the factions rules"):
        unpeopled.do(DeleteTable(table=campaign.rules.factions.goals))
    unpeopled.do(bringing_up_to_date(campaign))
    assert (faction(campaign, "Evacuees"), faction(campaign, "Wicks").assets) == (None, ())
    assert campaign.rules.factions.in_use


def test_switching_a_section_on_in_any_other_way_says_what_to_do(unpeopled):
    rules, tables = ruleset_file.fitted(shipped_ruleset(), (), unpeopled.campaign)
    by_hand = (ChangeRule(section=section, option="in_use", value=True) for section in STORY_SECTIONS)
    for action in (*by_hand, UseRules(rules=rules, tables=tables)):
        with pytest.raises(Refusal, match="Use Campaign › Bring up to date"):
            unpeopled.do(action)


def test_leads_follow_the_edits_that_were_made_while_they_were_switched_off(new_game):
    game = new_game(peopled=True, scripted=False, radius=2, stock=True)
    campaign, leads = game.campaign, game.campaign.all(Lead)
    game.rule("people", in_use=False).rule("people", in_use=True)
    assert campaign.all(Lead) == leads
    lead = next(one for one in leads if one.plot and one.target.is_indoors and one.person is None)
    game.rule("people", in_use=False).do(EraseHexes(level=1, places=[lead.target.hex_key[1]], anyway=True))
    game.do(bringing_up_to_date(campaign))
    assert campaign.one(Lead, lead.id).state == "withdrawn"
    assert all(exists(campaign, one.target) for one in campaign.all(Lead) if one.is_live)
