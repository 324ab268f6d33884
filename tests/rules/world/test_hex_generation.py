from statistics import mean

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.invariants import map_faults
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world.level_generation import Hand, RollAhead
from referee_screen.rules.world.sides import SetSide
from tests.support.game import CAVERN, MAZE, NEIGHBORHOOD, PASSAGES, SPECIAL, UNIQUE, N

TARGET = Place(2, 1)
MAP = RollKind.MAP


def enter_with(game, decided, exit_roll):
    """Surrounds a hex with neighbours that settle these sides, then walks in by the first."""
    for direction, side in zip(DIRECTIONS, decided, strict=False):
        place = TARGET.beyond(direction)
        game.do(PutParty(level=1, place=place))
        game.do(SetSide(level=1, place=place, direction=direction.opposite, side=side))
    game.do(PutParty(level=1, place=TARGET.beyond(N)))
    game.dice(f"Exits of {TARGET.label}", exit_roll).go(N.opposite)
    assert game.campaign.here.place == TARGET
    return game.campaign.here.sides


OPEN, WALL = Side.OPEN, Side.WALL


@pytest.mark.parametrize(
    ("decided", "exit_roll", "open_sides"),
    [
        pytest.param([OPEN], 2, 3, id="city1"),
        pytest.param([OPEN, WALL], 1, 1, id="city2-dead-end"),
        pytest.param([OPEN, WALL], 3, 3, id="city2"),
        pytest.param([OPEN, WALL, WALL, WALL, WALL], 4, 2, id="city3-too-few"),
        pytest.param([OPEN, WALL, OPEN, OPEN], 2, 3, id="city3-enough"),
        pytest.param([OPEN, Side.SECRET], 2, 2, id="a secret door is a wall"),
        pytest.param([OPEN, Side.BLOCKED], 2, 3, id="a blockage is open"),
        pytest.param([OPEN, Side.ONE_WAY_IN], 1, 2, id="a one-way door is open"),
    ],
)
def test_exits(game, decided, exit_roll, open_sides):
    sides = enter_with(game, decided, exit_roll)
    assert sum(side.is_opening for side in sides) == open_sides
    assert sum(side in (WALL, Side.SECRET) for side in sides) == 6 - open_sides
    assert list(sides[: len(decided)]) == [side.from_beyond for side in decided]
    assert not list(map_faults(game.campaign))


def test_the_edge_of_the_map_is_wall(new_game):
    game = new_game(radius=1).go(N)
    assert [side.is_opening for side in game.campaign.here.sides] == [False, False, True, True, True, False]
    with pytest.raises(Refusal, match="edge of the map") as refused:
        game.go(N)
    assert not refused.value.only_a_rule


def test_side_features_come_up_on_one_in_twenty(game):
    game.dice("Exits", 1).dice("Blockage N", 1).dice("Secret door SE", 1).dice("Secret door NE", 2).go(N)
    here = game.campaign.here
    assert here.sides == (Side.BLOCKED, WALL, Side.SECRET, OPEN, WALL, WALL)
    assert here.blockage(N).name


@pytest.mark.parametrize(
    ("face", "going_roll", "terrain", "going"),
    [
        (CAVERN, 1, Terrain.CAVERN, Going.DIFFICULT),
        (CAVERN, 8, Terrain.CAVERN, Going.NORMAL),
        (NEIGHBORHOOD, None, Terrain.NEIGHBORHOOD, Going.NORMAL),
        (PASSAGES, 8, Terrain.PASSAGES, Going.EASY),
        (MAZE, 1, Terrain.MAZE, Going.DIFFICULT),
        (SPECIAL, None, Terrain.SPECIAL, Going.NORMAL),
        (UNIQUE, None, Terrain.UNIQUE, Going.NORMAL),
    ],
)
def test_terrain(game, face, going_roll, terrain, going):
    here = game.dice("Terrain", face).dice("Going", *filter(None, [going_roll])).go(N).campaign.here
    assert (here.terrain, here.going) == (terrain, going)
    assert here.name
    assert here.read_aloud
    assert "[" not in here.name + here.read_aloud


def joined_to_borehole(campaign, level):
    reached = [CENTRE]
    for place in reached:
        sides = campaign.hex(level, place).sides
        reached += [b for d in DIRECTIONS if sides[d].is_opening and (b := place.beyond(d)) not in reached]
    return [campaign.hex(level, place) for place in reached]


@pytest.mark.parametrize(("dice", "share", "sides"), [("d4", 0.84, 2.67), ("d3", 0.60, 2.34)])
def test_city5_how_much_of_a_level_is_joined_up(new_game, dice, share, sides):
    levels = []
    for seed in range(3):
        game = new_game("Brakka", scripted=False, seed=seed, radius=4, levels=100).rule("city", exit_dice=dice)
        levels += [joined_to_borehole(game.do(RollAhead(level=level)).campaign, level) for level in range(1, 101)]
    assert mean(len(joined) / 61 for joined in levels) == pytest.approx(share, abs=0.04)
    open_sides = (mean(sum(side.is_opening for side in hex_.sides) for hex_ in joined) for joined in levels)
    assert mean(open_sides) == pytest.approx(sides, abs=0.06)


@pytest.mark.parametrize("seed", range(6))
def test_levels_rolled_ahead_are_whole_sound_and_secret(new_game, seed):
    campaign = new_game(scripted=False, seed=seed, levels=3, roll_ahead=True).campaign
    hexes = {hex_.key: hex_ for level in (1, 2, 3) for hex_ in campaign.hexes(level)}
    assert len(hexes) == 3 * 91
    assert not list(map_faults(campaign))
    assert [key for key, hex_ in hexes.items() if hex_.known is not Known.ROLLED] == [(1, CENTRE)]
    landmarks = [hex_.name for hex_ in hexes.values() if hex_.terrain is Terrain.UNIQUE]
    assert len(landmarks) == len(set(landmarks)) < len(campaign.one(Table, "landmarks").rows)  # they do not run out
    assert {hex_.level for hex_ in hexes.values() if hex_.terrain is Terrain.UNIQUE} == {1, 2, 3}
    # Everything but rock can be reached: from a borehole, or by stairs from the level not yet made.
    reached = [key for key, hex_ in hexes.items() if key[1] == CENTRE or 4 in hex_.stairs]
    for level, place in reached:
        hex_ = hexes[level, place]
        beyond = [(level, place.beyond(d)) for d in DIRECTIONS if hex_.sides[d] is not WALL]
        assert all(level in hexes[other, place].stairs for other in hex_.stairs if other != 4)
        reached += [
            key for key in (*beyond, *((other, place) for other in hex_.stairs if other != 4)) if key not in reached
        ]
    assert set(reached) == {key for key, hex_ in hexes.items() if hex_.terrain is not Terrain.ROCK}


def test_sealed_regions_come_out_in_every_way(new_game):
    hexes = (
        new_game(scripted=False, radius=12)
        .rule("city", secret_door_one_in=10_000)
        .do(RollAhead(level=1))
        .campaign.hexes(1)
    )
    assert any(hex_.terrain is Terrain.ROCK for hex_ in hexes)
    assert any(hex_.stairs == (2,) for hex_ in hexes)
    assert any(Side.SECRET in hex_.sides for hex_ in hexes)


def test_rolling_ahead_keeps_what_was_walked_and_the_hands_differ(new_game):
    left, right = (new_game(scripted=False).go(N) for _ in range(2))
    walked = left.campaign.here
    left.do(RollAhead(level=1))
    right.do(RollAhead(level=1, hand=Hand.RIGHT))
    assert left.campaign.here.replace(sides=walked.sides) == walked
    assert [side.is_opening for side in left.campaign.here.sides] == [side.is_opening for side in walked.sides]
    assert {hex_.place: hex_.sides for hex_ in left.campaign.hexes(1)} != {
        hex_.place: hex_.sides for hex_ in right.campaign.hexes(1)
    }
    with pytest.raises(Refusal, match="already rolled"):
        left.do(RollAhead(level=1))


def test_other_dice_do_not_shift_the_city(new_game):
    plain, busy = (
        new_game(scripted=False),
        new_game(scripted=False).do(RollDice(notation="9d6"), RollDice(notation="d4")),
    )
    assert plain.go(N).campaign.here == busy.go(N).campaign.here


def test_city4_a_maze_hides_a_secret_exit_for_each_structure_beyond_its_open_sides(game):
    here = game.dice("Terrain", MAZE).dice("Exits", 1).dice("Structures", 8 - 4).go(N).campaign.here
    assert (len(here.exits), len(here.sites), here.sides.count(Side.SECRET)) == (2, 4, 2)
    assert {site.side for site in here.sites if site.secret_exit} == {
        d for d in DIRECTIONS if here.sides[d] is Side.SECRET
    }
    assert {site.side for site in here.sites if not site.secret_exit} == set(here.exits)


def test_the_rest_of_a_level_is_never_solid_rock_for_one_bad_roll(game):
    game.rule("city", sealed=["solid rock"], exit_dice="0", secret_door_one_in=0, terrain=["cavern"])
    campaign = game.do(RollAhead(level=1)).campaign
    assert 7 < sum(hex_.terrain is not Terrain.ROCK for hex_ in campaign.hexes(1)) < 91


def test_a_region_is_settled_as_soon_as_play_seals_it(new_game):
    game, corner = new_game(radius=2).rule("city", sealed=["solid rock"]), Place(0, -2)
    for place in (Place(1, -2), Place(-1, -1), Place(0, -1)):
        assert game.campaign.hex(1, corner) is None
        sides = [2] if place.q != 0 else []
        game.dice("Exits", 1).dice("Which side", *sides).do(PutParty(level=1, place=place))
    assert game.campaign.hex(1, corner).terrain is Terrain.ROCK


def test_the_quick_dice_of_prep_show_the_same_faces_as_those_of_play(new_game):
    dice = Dice(Draft(new_game(scripted=False).campaign))
    faces = [
        [
            (one.roll("a", "A", "d20", MAP), one.pick("b", "B", range(9), MAP), one.one_in("c", "C", 2))
            for _ in range(20)
        ]
        for one in (dice.at(1, TARGET), dice.unattended().at(1, TARGET))
    ]
    assert faces[0] == faces[1]


@pytest.mark.parametrize(("face", "is_rock"), [(1, True), (3, False)])
def test_a_region_sealed_in_play_is_rolled_like_anything_else_and_written_down(new_game, face, is_rock):
    game, sealed = new_game(radius=1).rule("city", secret_door_one_in=0), Place(0, -1)
    game.do(SetSide(level=1, place=CENTRE, direction=N, side=Side.WALL))
    game.dice("Sealed region", face).dice("Exits", 1, 1)
    game.do(PutParty(level=1, place=Place(1, -1)), PutParty(level=1, place=Place(-1, 0)))
    entry, roll = game.roll("Sealed region")
    assert (entry.title, entry.rolls, entry.player_text) == (f"Sealed off: 1 hex at {sealed.label}", (roll,), "")
    assert entry.text.startswith("It is solid rock" if is_rock else "A secret door in")
    assert bool((hex_ := game.campaign.hex(1, sealed)) and hex_.terrain is Terrain.ROCK) == is_rock
    assert any("Terrain" in one.slot.label for one in game.last.rolls)


def test_once_every_landmark_is_used_a_district_takes_its_place(new_game):
    game = new_game(scripted=False).rule("city", terrain=["unique"]).do(RollAhead(level=1))
    grounds = [hex_.terrain for hex_ in game.campaign.hexes(1)]
    assert grounds.count(Terrain.UNIQUE) == len(game.campaign.one(Table, "landmarks").rows)
    assert Terrain.SPECIAL in grounds
