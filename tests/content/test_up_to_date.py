import shutil
from contextlib import closing

import pytest

from referee_screen.content import ruleset_file
from referee_screen.content.shipped import shipped_tables
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.engine.engine import Engine
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Note, Structure
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.rules.world.structure_edits import EditRoom
from referee_screen.rules.world.structures import KeyStructures
from tests.support.formats import kept
from tests.support.game import state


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
    assert (campaign.keyed(Note), bringing_up_to_date(campaign).tables) == (notes, ())
    old.undo()
    assert state(old) == before


def test_a_ruleset_file_from_before_a_section_does_not_switch_it(old, full_game, tmp_path):
    (tmp_path / "old.toml").write_text('name = "Slow burn"\n[hazard]\nevery_turns = 3\n')
    assert not ruleset_file.read(tmp_path / "old.toml", old.campaign.rules).rules.choices.in_use
    assert ruleset_file.read(tmp_path / "old.toml", full_game.campaign.rules).rules.has_every_section
