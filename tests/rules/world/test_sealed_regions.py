"""The ways into a sealed region that already has a secret door."""

import pytest

from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world.sides import SetSide
from tests.support.game import N


@pytest.mark.parametrize(("face", "stairs"), [(1, ""), (2, " Stairs from level 2 lead into 5049.")])
def test_a_secret_door_that_leads_in_turns_rock_into_a_door_and_stairs_into_both(new_game, face, stairs):
    game = new_game(radius=1).rule("city", secret_door_one_in=0)
    game.do(SetSide(level=1, place=CENTRE, direction=N, side=Side.SECRET))
    game.dice("Sealed region", face).dice("Exits", 1, 1)
    game.do(PutParty(level=1, place=Place(1, -1)), PutParty(level=1, place=Place(-1, 0)))
    assert game.roll("Sealed region")[0].text == f"A secret door in 5050 leads into 5049.{stairs}"
