import random
from collections import Counter

import pytest

from referee_screen.hexes.cells import cell_of
from referee_screen.hexes.grid import CENTRE, hexagon
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.story.people import Person
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Region
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings.edits import NewPerson
from referee_screen.rules.tables.library import PutTable
from referee_screen.rules.world import level_generation, regions


def test_deck1_twenty_draws_give_each_row_once_and_undo_deals_the_same_again(peopled_game):
    game, campaign = peopled_game, peopled_game.campaign
    rows = [Row(low=face, high=face, text=f"Look {face}") for face in range(1, 21)]
    game.do(PutTable(table=campaign.one(Table, "people-looks").replace(dice="d20", rows=rows)))
    table = campaign.one(Table, "people-looks")

    def deal(count):
        return [one.look for one in game.do(*[NewPerson()] * count).campaign.all(Person)]

    first = deal(20)
    assert sorted(first) == sorted(row.text for row in rows) and first != [row.text for row in rows]
    for _ in range(5):
        game.engine.undo()
    assert deal(5) == first
    again = deal(20)[20:]
    assert again == first  # so that every row waits for all the others
    assert campaign.one(Table, "people-looks") is table


@pytest.mark.parametrize("seed", range(4))
def test_reg1_the_default_level_has_five_to_seven_regions_whatever_order_it_is_rolled_in(new_game, seed):
    game = new_game(peopled=True, scripted=False, seed=seed).do(level_generation.RollAhead(level=1))

    def names(hexes):
        draft = Draft(Campaign(game.campaign.records()))
        found = {hex_.place: regions.region_at(draft, Dice(draft), hex_) for hex_ in hexes}
        return {place: region and draft.one(Region, region).name for place, region in found.items()}

    hexes = game.campaign.hexes(1)
    in_order = names(hexes)
    assert names(random.Random(seed).sample(hexes, len(hexes))) == in_order
    assert in_order.pop(CENTRE) is None
    sizes = Counter(in_order.values())
    assert 5 <= len(sizes) <= 7 and 9 <= min(sizes.values()) <= max(sizes.values()) <= 22


def test_a_large_level_has_regions_of_about_fifteen_hexes_all_the_way_out():
    sizes = Counter(cell_of(7, 1, place) for place in hexagon(21) if place != CENTRE)
    assert sum(sizes.values()) / len(sizes) == pytest.approx(15, abs=1)
    assert 8 <= min(sizes.values()) <= max(sizes.values()) <= 24
