"""No plan is like another nearby, and the larger ones can be entered in two ways."""

from itertools import combinations

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.likeness import are_alike
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.draft import Draft
from referee_screen.model.world import Hex, Site, StockPlan, Structure
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors.doorways import side_door
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.structures import structures
from referee_screen.rules.structures.structure_edits import AddSite, MakeStructure
from tests.support.builders import HERE
from tests.support.doors import build, set_room
from tests.support.floor_plans import reached


def plans_round_the_centre(draft, kind):
    """The plans of three such structures in each of four hexes that are next to the centre."""
    sites = [Site(number=n, kind=kind, name=f"Number {n}") for n in (1, 2, 3)]
    places = (Place(0, 1), Place(0, -1), Place(1, 0), Place(-1, 0))
    hexes = [draft.put(draft.one(Hex, (1, CENTRE)).replace(place=place, sites=sites)) for place in places]
    return [structures.make_structure(draft, Dice(draft), one, site.number).plan for one in hexes for site in sites]


def repeats(plans):
    return sum(are_alike(*pair) for pair in combinations(plans, 2))


@pytest.mark.parametrize("kind", ["home", "mine"])
def test_no_plan_comes_twice_in_a_hex_or_its_neighbours_unless_the_option_or_regions_are_off(full_game, kind):
    for in_use, varied in ((True, True), (True, False), (False, True)):
        draft = Draft(full_game.campaign)
        regions = draft.rules.regions.replace(in_use=in_use, varied_plans=varied)
        draft.edit(draft.rules, regions=regions, structures=draft.rules.structures.replace(mine_rooms="1"))
        assert (repeats(plans_round_the_centre(draft, kind)) == 0) == (in_use and varied)


def test_the_referees_own_stock_plan_is_used_once_in_a_neighbourhood(full_game):
    draft = Draft(full_game.campaign)
    rules = draft.rules.structures
    kinds = (*rules.kinds, rules.kind("home").replace(name="brewery"))
    draft.edit(draft.rules, regions=draft.rules.regions.replace(in_use=True), structures=rules.replace(kinds=kinds))
    draft.put(StockPlan(id="vats", kinds=["brewery"], drawing="E + 1 1 + 2"))
    assert [len(plan.owners()) == 3 for plan in plans_round_the_centre(draft, "brewery")] == [True] + [False] * 11


def test_a_landmark_has_a_key_in_reach_and_is_entered_and_left_by_its_second_way_in(new_game):
    game = new_game(full=True, scripted=False).die_off().rule("regions", in_use=True)
    game.do(AddSite(level=1, place=CENTRE, kind="landmark"), MakeStructure(**HERE))
    structure = game.campaign.one(Structure, (1, CENTRE, 1))
    (lock,) = [door for door in structure.doors_of(structure.rooms[-1].number) if door.way is DoorKind.LOCKED]
    assert structure.key_of(lock.number)[0].number in reached(structure.plan, 1, [DoorKind.LOCKED, DoorKind.SECRET])
    door = side_door(structure)
    game.do(set_room(door.end, occupants=None, trap=None), EnterSite(site=1, by_side_door=True, anyway=True))
    assert game.campaign.party.room == door.end != 1
    assert any(entry.text.endswith(f"A second way in leads to room {door.end}.") for entry in game.journal)
    assert "second way" not in game.player_text
    game.do(GoToRoom(room=OUTSIDE))
    assert (game.campaign.party.inside, game.campaign.one(Structure, structure.key).doors_used) == (
        None,
        (door.number,),
    )
    assert game.do(EnterSite(site=1, anyway=True)).campaign.party.room == 1


def test_a_structure_with_one_way_in_says_so(full_game):
    with pytest.raises(Refusal, match="They find no second way into"):
        build(full_game, DoorKind.DOOR).do(EnterSite(site=1, by_side_door=True, anyway=True))
    assert full_game.campaign.party.inside is None
