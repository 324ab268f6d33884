"""There is enough shipped content that a campaign does not repeat itself, and none of it is there twice."""

import re
from collections import Counter
from itertools import combinations
from math import gcd

import pytest

from referee_screen.content.shipped import shipped_content, shipped_ruleset, shipped_tables
from referee_screen.hexes.terms import Terrain
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import HOW_MANY
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Hex, Region, Structure
from referee_screen.rules.tables import bestiary, decks

TABLES = {table.id: table for table in shipped_tables()}
RULES = shipped_ruleset()
KINDS = {kind.name for kind in RULES.structures.kinds}


def rows_of(start):
    return [row for table in TABLES.values() if table.id.startswith(start) for row in table.rows]


def first_sentence(text):
    return re.split(r"(?<=[.!?]) ", text)[0]


def twice(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


@pytest.mark.parametrize(
    ("start", "least"),
    [
        ("regions-", 18),
        ("districts", 24),
        ("landmarks", 65),
        ("rooms-", 900),
        ("lines-", 300),
        ("local-effects", 250),
        ("room-traps", 80),
        ("treasure-", 250),
        ("enchanted-things", 60),
        ("structure-stories", 100),
    ],
)
def test_there_are_enough_rows_and_no_two_begin_alike(start, least):
    rows = rows_of(start)
    assert len(rows) >= least
    assert twice(first_sentence(row.text) for row in rows) == []
    if start != "rooms-":  # a home and a barracks may each have a kitchen
        assert twice(row.name.casefold() for row in rows if row.name) == []
    assert all(decks.can_be_dealt(table) for table in TABLES.values() if table.id.startswith(start))


@pytest.mark.parametrize(("kind", "least"), [(Creature, 120), (Artifact, 20)])
def test_there_are_enough_creatures_and_artifacts(kind, least):
    names = [one.name for one in shipped_content() if isinstance(one, kind)]
    assert len(names) >= least and twice(names) == []


@pytest.mark.parametrize("characters", RULES.regions.characters)
def test_reg1_each_region_has_four_to_six_pairs_and_no_two_share_more_than_two(game, characters):
    met = {}
    for region in TABLES[characters].rows:
        table = TABLES[region.encounters]
        assert table.paired and 8 <= len(table.rows) <= 12 and region.local_effects in TABLES, region.name
        assert {kind for row in table.rows for kind in row.goes_with} <= KINDS
        found = [bestiary.read_row(game.campaign, row) for row in table.rows[1::2]]
        assert all(game.campaign.get(Creature, one.creature.name) for one in found if HOW_MANY in one.about), table.id
        met[region.name] = {one.creature.name for one in found}
    assert len(met) >= 7  # the most that the default level has
    assert max(len(one & other) for one, other in combinations(met.values(), 2)) <= 2


def test_the_two_halves_of_hexes_names_come_round_together_only_after_every_pairing():
    for terrain, names in RULES.city.names.items():
        assert gcd(len(TABLES[names].rows), len(TABLES[f"{terrain}-first"].rows)) == 1, terrain


def test_a_story_is_for_one_kind_of_structure_and_its_foe_is_in_the_bestiary(game):
    for row in rows_of("structure-stories"):
        assert len(row.goes_with) == 1 and set(row.goes_with) <= KINDS, row.name
        assert row.story.traces and row.story.ending and (row.story.prize_text or not row.story.prize), row.name
        assert not row.story.foe or game.campaign.get(Creature, row.story.foe), row.name


def test_a_stocked_level_has_no_line_or_name_twice_and_most_of_its_rooms_are_new(new_game):
    campaign = new_game(peopled=True, scripted=False, stock=True, seed=2).campaign
    hexes = [one for one in campaign.keyed(Hex).values() if one.terrain is not Terrain.ROCK]
    assert twice(one.read_aloud for one in hexes) == []
    sites = [site for one in hexes for site in one.sites if site.kind != "landmark"]  # which has its hex's name
    named = [*(one for one in hexes if one.terrain is not Terrain.SPECIAL), *sites, *campaign.all(Region)]
    assert twice(one.name for one in named) == []
    insides = campaign.keyed(Structure).values()
    rooms = [first_sentence(room.read_aloud) for one in insides for room in one.rooms]
    assert len(set(rooms)) >= 0.55 * len(rooms) > 500
    assert twice(one.story for one in insides if one.story) == []
