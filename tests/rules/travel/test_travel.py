import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.party import Light
from referee_screen.rules.party import speeds
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.rulings import SetPointsLeft, SetSupply
from referee_screen.rules.supplies.light import LightTorch, SetLit, lit_lights
from referee_screen.rules.time.activities import DropActivity, ResumeActivity
from referee_screen.rules.travel import costs, departure
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.sides import SetSide
from tests.support.game import CAVERN, HOUR, MAZE, NEIGHBORHOOD, PASSAGES, PUSH_ON, REST, SPECIAL, UNIQUE, N, S

FIRST, SECOND = Place(0, -1), Place(0, -2)


def paid(game, act):
    points, minutes = speeds.points_left(game.campaign), game.elapsed
    act()
    return points - speeds.points_left(game.campaign), game.elapsed - minutes


def test_trav1_the_slowest_sets_the_pace(new_game):
    game = new_game("Maud", "Brakka").edit("Maud", armour="chain").edit("Brakka", ancestry="dwarf", armour="full plate")
    assert speeds.points_left(game.campaign) == 10
    game.do(SetDead(who=game.who("Brakka").id, dead=True))
    assert speeds.points_left(game.campaign) == 25


def test_speed_is_at_least_five_unless_the_referee_says_otherwise(game):
    game.edit("Odo", ancestry="halfling", armour="half plate", augur=-15)
    assert speeds.points_a_day(game.campaign) == 5
    assert speeds.points_a_day(game.edit("Odo", speed=0).campaign) == 0


def test_trav2_the_party_pays_for_the_hex_it_leaves(game):
    game.edit("Brakka", ancestry="dwarf")
    assert paid(game, lambda: game.go(N)) == (0, 0)
    assert paid(game, lambda: game.go(N)) == (5, 2 * HOUR)
    assert speeds.points_left(game.campaign) == 15
    game.go(S)
    assert paid(game, lambda: game.go(S)) == (2.5, HOUR)


def test_trav3_an_explored_cavern_costs_half_an_hour(game):
    game.dice("Terrain", CAVERN).go(N, N, S)
    assert paid(game, lambda: game.go(S)) == (0, 30)


@pytest.mark.parametrize(
    ("terrain", "going", "explore", "cross"),
    [
        (CAVERN, 4, (2.5, 60), (0, 30)),
        (PASSAGES, 8, (2.5, 60), (0, 30)),
        (CAVERN, 1, (5, 120), (2.5, 60)),
        (NEIGHBORHOOD, None, (5, 120), (2.5, 60)),
        (SPECIAL, None, (5, 120), (2.5, 60)),
        (UNIQUE, None, (5, 120), (2.5, 60)),
        (PASSAGES, 1, (10, 240), (5, 120)),
    ],
)
def test_every_price_is_shown_before_it_is_paid(game, terrain, going, explore, cross):
    game.dice("Terrain", terrain).dice("Going", *filter(None, [going])).go(N)
    for direction, expected in ((N, explore), (S, (0, 0)), (S, cross)):
        fare, lumens = costs.travel_cost(game.campaign, direction), game.lumens
        assert paid(game, lambda direction=direction: game.go(direction)) == expected
        assert (fare.price.points, fare.price.minutes, fare.lumens) == (*expected, lumens - game.lumens)


@pytest.mark.parametrize(("going", "explore", "cross"), [(4, (5, 120), (2.5, 60)), (1, (10, 240), (5, 120))])
def test_a_maze_costs_the_exploring_price_until_it_is_mapped(game, going, explore, cross):
    game.dice("Terrain", MAZE).dice("Going", going).dice("Exits", 1).go(N).dice("New route", 1)
    for act, expected in (
        (departure.ExploreHere(), explore),
        (departure.Move(direction=S), (0, 0)),
        (departure.ExploreHere(), explore),
        (departure.Move(direction=N), (0, 0)),
        (departure.Move(direction=N), cross),
    ):
        fare = costs.travel_cost(game.campaign, getattr(act, "direction", None))
        assert paid(game, lambda act=act: game.do(act)) == expected == (fare.price.points, fare.price.minutes)


def test_trav6_a_move_that_costs_more_than_is_left_is_a_forced_march(game):
    game.do(*(SetScore(who=one.id, score="Constitution", value=10) for one in game.characters))
    game.go(N).do(SetPointsLeft(points=2.5))
    assert costs.travel_cost(game.campaign, N).forced
    game.dice("Constitution check", 10, 11, 1, 20).go(N)
    assert (game.exhaustion, speeds.points_left(game.campaign)) == ([0, 1, 0, 1], 0)
    assert game.campaign.party.place == SECOND


def test_spending_exactly_what_is_left_is_not_forced(game):
    game.go(N).do(SetPointsLeft(points=5)).go(N)
    assert not any("Constitution" in label for label in game.asked)


def test_exploring_here_makes_leaving_free_once(game):
    game.go(N)
    assert paid(game, lambda: game.do(departure.ExploreHere())) == (5, 2 * HOUR)
    assert (game.campaign.here.place, game.campaign.here.known) == (FIRST, Known.EXPLORED)
    with pytest.raises(Refusal, match="already explored"):
        game.do(departure.ExploreHere())
    assert paid(game, lambda: game.go(N)) == (0, 0)
    assert paid(game, lambda: game.go(S, S)) == (2.5, HOUR)


def test_turning_straight_back_is_free_and_explores_nothing(game):
    assert paid(game, lambda: game.go(N, S)) == (0, 0)
    assert game.campaign.hex(1, FIRST).known is Known.SEEN
    game.go(N).do(TakeTurns())
    assert paid(game, lambda: game.go(S)) == (5, 2 * HOUR)


def test_an_encounter_stops_a_journey_that_outlives_a_fight_and_a_doused_lantern(game):
    game.go(N).hazards(1).go(N)
    assert (game.elapsed, game.campaign.party.place, speeds.points_left(game.campaign)) == (HOUR, FIRST, 30)
    game.do(TakeTurns(), SetLit(light=game.campaign.all(Light)[0].id, lit=False), ResumeActivity())
    assert (game.elapsed, game.campaign.party.place, game.lumens) == (2 * HOUR + 10, SECOND, 23)


def test_taking_the_same_exit_again_resumes(game):
    game.go(N).hazards(1).go(N)
    assert costs.travel_cost(game.campaign, N).price.minutes == HOUR
    assert (game.go(N).elapsed, game.campaign.party.place) == (2 * HOUR, SECOND)


def test_a_dropped_journey_leaves_the_party_where_it_was_with_the_time_spent(game):
    game.go(N).hazards(1).go(N).do(DropActivity())
    assert (game.elapsed, game.campaign.here.known, speeds.points_left(game.campaign)) == (HOUR, Known.SEEN, 30)
    assert game.campaign.hex(1, SECOND) is None


def test_an_encounter_in_the_last_hour_needs_no_resuming(game):
    game.go(N).hazards(5, 1).go(N)
    assert (game.campaign.party.place, game.campaign.agenda.activity) == (SECOND, None)


@pytest.mark.parametrize(("choice", "minutes", "exhaustion"), [(REST, 130, 0), (PUSH_ON, 120, 1)])
def test_weariness_counts_on_the_march(game, choice, minutes, exhaustion):
    game.go(N).hazards(2).dice("weary", choice).go(N)
    assert (game.elapsed, game.exhaustion, game.campaign.party.place) == (minutes, [exhaustion] * 4, SECOND)


def test_the_dead_arrive_nowhere(game):
    game.edit_all(exhaustion=5).go(N).hazards(5, 2).dice("weary", PUSH_ON).go(N)
    assert (game.campaign.living, game.campaign.party.place) == ([], FIRST)
    with pytest.raises(Refusal, match="Nobody is left alive"):
        game.go(N)


@pytest.mark.parametrize(
    ("side", "reason", "after"),
    [
        (Side.WALL, "only a wall", Side.WALL),
        (Side.SECRET, "not found the secret door", Side.DOOR),
        (Side.BLOCKED, "is blocked", Side.BLOCKED),
        (Side.ONE_WAY_IN, "does not open from this side", Side.ONE_WAY_IN),
    ],
)
def test_a_shut_side_says_why_and_can_be_passed_anyway(game, side, reason, after):
    game.do(SetSide(level=1, place=CENTRE, direction=N, side=side))
    with pytest.raises(Refusal, match=reason):
        game.go(N)
    game.do(departure.Move(direction=N, anyway=True))
    assert (game.campaign.party.place, game.campaign.hex(1, CENTRE).sides[N]) == (FIRST, after)


def test_the_borehole_reaches_the_next_level_and_makes_it(game):
    assert paid(game, lambda: game.do(departure.ChangeLevel(level=2))) == (2.5, HOUR)
    assert (game.campaign.here.key, len(game.campaign.levels)) == ((2, CENTRE), 2)
    with pytest.raises(Refusal, match="No way leads"):
        game.go(N).do(departure.ChangeLevel(level=1))


def test_stairs_can_be_walked_both_ways(new_game):
    game = new_game(radius=9, roll_ahead=True)
    top = next(hex_ for hex_ in game.campaign.hexes(1) if hex_.stairs)
    game.do(departure.PutParty(level=1, place=top.place), departure.ChangeLevel(level=2))
    assert (game.campaign.here.key, game.campaign.here.stairs) == ((2, top.place), (1,))
    assert game.do(departure.ChangeLevel(level=1)).campaign.here.key == top.key


@pytest.mark.parametrize(
    ("lumens", "torch", "order", "fails"),
    [(2, False, False, False), (1, False, False, True), (0, True, False, True), (0, True, True, False)],
)
def test_the_price_warns_exactly_when_the_light_will_fail(game, lumens, torch, order, fails):
    game.go(N).do(SetSupply(supply="lumens", value=lumens))
    if torch:
        game.do(LightTorch(and_always=order))
    assert costs.travel_cost(game.campaign, N).risks == (
        (f"The lantern will fail on the way: {5 if torch else 6} torches to follow",) if fails else ()
    )
    assert bool(lit_lights(game.go(N).campaign)) != fails
