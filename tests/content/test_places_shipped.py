"""The shipped districts are whole, and the names and lines of ordinary hexes last."""

from math import gcd

import pytest

from referee_screen.content.shipped import shipped_tables
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.world import Climate
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain

TABLES = {table.id: table for table in shipped_tables()}
ORDINARY = ("cavern", "neighborhood", "passages", "maze")


def test_every_district_can_be_painted_by_name_and_brings_its_own_line_effects_and_climate(new_game):
    game, place = new_game(full=True, scripted=False, radius=2), Place(0, -1)
    districts = TABLES["districts"].rows
    assert len(districts) >= 24
    for row in districts:
        game.do(PaintTerrain(level=1, places=(place,), terrain=Terrain.SPECIAL, name=row.name))
        painted = game.campaign.hex(1, place)
        assert (painted.art, painted.climate, painted.choices) == (row.art, row.climate, row.choices)
        assert painted.local_effects == f"local-effects-{row.art}"
        assert painted.read_aloud in {line.text for line in TABLES[f"lines-{row.art}"].rows}


def test_a_climate_that_the_referee_set_outlasts_the_district(new_game):
    game, places, cold = new_game(full=True, scripted=False, radius=2), (Place(0, -1),), Climate(name="Cold", degree=1)
    lava = PaintTerrain(level=1, places=places, terrain=Terrain.SPECIAL, name="Lava canals")
    game.do(lava, EditHexes(level=1, places=places, changes={"climate": cold.model_dump()}))
    game.do(PaintTerrain(level=1, places=places, terrain=Terrain.CAVERN))
    assert game.campaign.hex(1, places[0]).climate == cold


@pytest.mark.parametrize("terrain", ORDINARY)
def test_two_decks_of_words_come_round_to_every_name(terrain):
    assert gcd(len(TABLES[f"{terrain}-first"].rows), len(TABLES[f"names-{terrain}"].rows)) == 1


def test_no_first_word_or_line_is_written_twice():
    tables = [table for table in TABLES.values() if table.id.startswith("lines-") or table.id.endswith("-first")]
    texts = [row.text for table in tables for row in table.rows]
    assert len(texts) == len(set(texts))
