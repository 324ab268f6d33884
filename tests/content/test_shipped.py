"""Everything that ships resolves."""

from itertools import combinations_with_replacement

import pytest

from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.dice.careers import cell_of
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import HOW_MANY
from referee_screen.model.invariants import faults
from referee_screen.model.party import Careers
from referee_screen.model.ruleset import Layout
from referee_screen.model.table import Row, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, StockPlan, Structure
from referee_screen.rules.encounters.encounter_parts import summary
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items.treasure_words import sums_in
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.tables import bestiary
from referee_screen.rules.town import henchmen
from referee_screen.rules.world.level_generation import RollAhead
from tests.support.game import N

KINDS = shipped_ruleset().structures.kinds


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_name_in_a_ruleset_is_there(new_game, ruleset):
    campaign = new_game(ruleset=ruleset).campaign
    rules = campaign.rules
    assert (rules.name, list(faults(campaign))) == (RULESETS[ruleset], [])
    assert {one.name for one in rules.town.animal_prices} | {
        *rules.exploring.always_trained
    } <= rules.travel.speeds.keys()
    assert rules.combat.armour_dice.keys() == rules.travel.armour.keys()
    assert {one.character_class for one in rules.artifacts.specialists} <= rules.combat.target_numbers.keys()
    supplies = {"", "lumens", "flasks", "torches", "rations", "lanterns", *(one.name for one in rules.resources.others)}
    assert {ware.supply for ware in rules.town.wares} <= supplies


def test_every_creature_is_whole_and_can_be_met(new_game):
    game = new_game(scripted=False)
    creatures = bestiary.creatures(game.campaign)
    assert len(creatures) >= 30
    for one in creatures:
        assert all((one.want, one.sign, one.edible or one.inedible_because)), one.name
        met = game.do(StartEncounter(name=one.called(2))).campaign.encounter
        assert (met.creatures, "[" in summary(met)) == ((one,), False)


def test_every_row_that_numbers_its_creatures_finds_them_in_the_bestiary(game):
    campaign = game.campaign
    factions, depths = campaign.all(Faction), campaign.rules.city.depths
    assert (len(factions) >= 6, len(depths), all(one.about for one in factions)) == (True, 3, True)
    for table in (campaign.one(Table, one.encounters) for one in (*factions, *depths)):
        met = [bestiary.read_row(campaign, row) for row in (table.rows[1::2] if table.paired else table.rows)]
        assert all(campaign.get(Creature, one.creature.name) for one in met if HOW_MANY in one.about), table.id
        assert any(one.is_a_creature for one in met), table.id


def test_districts_and_stock_plans_name_kinds_that_exist_and_every_built_kind_has_a_plan(game):
    campaign, names = game.campaign, {kind.name for kind in KINDS}
    planned = {kind for plan in campaign.keyed(StockPlan).values() for kind in plan.kinds}
    assert {kind.name for kind in KINDS if kind.layout is Layout.STOCK} <= planned <= names
    assert {kind for row in campaign.one(Table, "districts").rows for kind in row.structures} <= names
    assert (len(names) >= 10, len(campaign.keyed(StockPlan)) >= 8) == (True, True)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_every_kind_of_structure_can_be_keyed_and_entered(new_game, kind):
    game = new_game(scripted=False).do(
        structure_edits.AddSite(level=1, place=CENTRE, kind=kind.name, side=N, across=True)
    )
    game.do(rooms.EnterSite(site=1, anyway=True))
    keyed = game.campaign.one(Structure, (1, CENTRE, 1)).rooms
    assert game.campaign.party.room
    assert all(room.name and room.read_aloud and "[" not in repr(room) for room in keyed)
    assert all(sum(map(int, sums_in(game.campaign, room.treasure))) for room in keyed if room.treasure)
    assert keyed[-1].treasure or not kind.hoard


def test_every_cell_of_the_matrix_has_a_career_and_every_artifact_both_descriptions(game):
    cells = {"{}/{}".format(*cell_of(scores)) for scores in combinations_with_replacement(range(3, 19), 3)}
    assert game.campaign.one(Careers).cells.keys() == cells
    artifacts = game.campaign.all(Artifact)
    assert len(artifacts) >= 8
    assert all(one.true and one.vague and one.name not in one.vague + one.vague_name for one in artifacts)


def test_the_rules_can_use_tables_whose_rows_have_no_names(new_game):
    game = new_game(scripted=False, radius=3).rule("city", blockage_one_in=3)
    tables = [game.campaign.one(Table, table) for table in game.campaign.rules.table_ids()]
    plain = [one.replace(rows=[Row(low=row.low, high=row.high, text=row.words) for row in one.rows]) for one in tables]
    game.do(UseRules(rules=game.campaign.rules, tables=plain), RollAhead(level=1), henchmen.Hire(anyway=True))
    game.do(structure_edits.AddSite(level=1, place=CENTRE, kind="wonder"), rooms.EnterSite(site=1, anyway=True))
    hexes = [hex_ for hex_ in game.campaign.hexes(1) if hex_.terrain != "rock"]
    named = [
        *hexes,
        *(one for hex_ in hexes for one in hex_.blockages),
        *game.campaign.structure.rooms,
        *game.characters,
    ]
    assert all(0 < len(one.name) <= 61 for one in (*named, *game.campaign.here.sites))
