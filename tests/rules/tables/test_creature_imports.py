"""Adding imported creatures to the bestiary, and meeting them."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Row
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.creature_imports import AddCreatures, SameName
from tests.support.game import state
from tests.support.importing import creatures_in


def importing(text, **options):
    return AddCreatures(creatures=tuple(one.creature for one in creatures_in(text)), **options)


def test_rows_find_a_creature_by_the_name_that_people_say(game):
    game.do(importing("Ant, Giant: AC 3, HD 4\nAnt: AC 9, HD 1hp\nWolf, Dire: AC 6, HD 4+1"))
    rows = ("2d6 giant ants", "A lame giant ant, digging", "Ant, Giant (1d4)", "1d6 ants", "A pack of dire wolves")
    met = [bestiary.read_row(game.campaign, Row(low=1, high=1, text=text)).creature.name for text in rows]
    assert met == ["Ant, Giant", "Ant, Giant", "Ant, Giant", "Ant", "Wolf, Dire"]


def test_a_name_that_is_already_there_gets_new_numbers_or_a_twin_or_is_left(game):
    old, before = game.campaign.one(Creature, "Tallow hog"), state(game.engine)
    text = "TALLOW HOG: AC 5, HD 7\nIt squeals.\n\nElk: AC 7, HD 2"
    hog = game.do(importing(text)).campaign.one(Creature, "Tallow hog")
    assert (hog.hit_points, hog.armour_class, hog.blank) == ("7d8", 14, ())
    assert (hog.sign, hog.want, hog.morale, hog.damage) == (old.sign, old.want, old.morale, old.damage)
    assert hog.notes == f"It squeals.\n\n{old.notes}"
    for same_name in SameName:
        with pytest.raises(Refusal, match="already has them all"):
            game.do(importing(text, same_name=same_name))
    game.engine.undo()
    assert state(game.engine) == before
    assert game.do(importing(text, same_name=SameName.SKIP)).campaign.one(Creature, "Tallow hog") == old
    assert game.do(importing(text, same_name=SameName.BOTH)).campaign.one(Creature, "Tallow hog") == old
    assert game.campaign.one(Creature, "TALLOW HOG 2").hit_points == "7d8"
