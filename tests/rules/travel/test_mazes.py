"""Exploration checks, getting lost, scouts and routes."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.activity import StandingOrders
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors import rooms
from referee_screen.rules.party import speeds
from referee_screen.rules.referee.rulings import GiveOrders, SetPointsLeft, SetSupply
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.travel import departure, exploring, pathfinding, scouts, way_home
from referee_screen.rules.travel.way_home import GoHome
from referee_screen.rules.world.levels import NewLevel
from referee_screen.rules.world.map_edits import PaintTerrain, SetStairs
from referee_screen.rules.world.sides import SetSide
from tests.support.game import CAVERN, HOUR, MAZE, NE, N, S

FIRST, SECOND, THIRD = Place(0, -1), Place(0, -2), Place(0, -3)
NEW_ROUTE = departure.ExploreHere()


@pytest.fixture
def maze(game):
    """Open to the north, north-east and south, with the party just inside."""
    return game.scores("Brakka", Intelligence=10, Luck=10).dice("Terrain", MAZE).dice("Exits", 2).go(N)


def spent(game):
    return game.campaign.party.points_spent


def checks(game):
    return [roll.slot.dice for entry in game.journal for roll in entry.rolls if "Exploration" in roll.slot.label]


def test_trav4_three_open_sides_take_three_new_routes_and_a_known_one_maps_nothing(maze):
    def now():
        return maze.campaign.hex(1, FIRST)

    maze.dice("New route", 1).do(NEW_ROUTE).go(S)
    assert (maze.roll("New route")[1].slot.dice, now().mapped, spent(maze)) == ("d3", (N,), 5)
    maze.do(departure.PutParty(level=1, place=FIRST)).go(N, S)
    assert (now().mapped, spent(maze), len(checks(maze))) == ((N,), 10, 2)
    maze.dice("New route", 2).do(NEW_ROUTE).go(N)
    assert (maze.roll("New route")[1].slot.dice, now().known) == ("d2", Known.SEEN)
    maze.do(NEW_ROUTE)
    assert (maze.asked.count("New route"), now().known, maze.campaign.here.place) == (
        2,
        Known.EXPLORED,
        FIRST.beyond(NE),
    )


def test_trav5_lost_in_a_maze_is_back_where_they_came_from_with_nothing_mapped(maze):
    maze.dice("Exploration check", 4).dice("Lost", 10).do(NEW_ROUTE)
    assert (maze.campaign.here.place, spent(maze), maze.campaign.hex(1, FIRST).mapped) == (CENTRE, 5, ())
    assert checks(maze) == ["d10"]


def test_trav8_a_blocked_side_is_not_a_route_and_shows_itself_at_the_end(maze):
    maze.do(SetSide(level=1, place=FIRST, direction=NE, side=Side.BLOCKED))
    assert maze.dice("New route", 1).do(NEW_ROUTE).go(S).campaign.here.known is Known.SEEN
    assert "blocked" not in " ".join(entry.text for entry in maze.journal if FIRST.label in entry.title).lower()
    assert maze.do(NEW_ROUTE).campaign.hex(1, FIRST).known is Known.EXPLORED
    assert any("A way north-east is blocked" in entry.text for entry in maze.journal)


@pytest.mark.parametrize(
    ("roll", "luck", "place", "wonder"),
    [
        (3, 10, FIRST, False),
        (3, 13, CENTRE, False),
        (15, 10, CENTRE, False),
        (16, 10, SECOND, False),
        (20, 10, FIRST, True),
    ],
)
def test_where_the_lost_end_up(maze, roll, luck, place, wonder):
    maze.scores("Brakka", Luck=luck).dice("Exploration check", 7).dice("Lost", roll).do(NEW_ROUTE)
    at_hand = [site.kind for site in rooms.sites_at_hand(maze.campaign)]
    assert (maze.campaign.here.place, "wonder" in at_hand, maze.campaign.hex(1, FIRST).mapped) == (place, wonder, ())


def test_a_wonder_can_be_found_no_other_way(maze):
    maze.dice("Exploration check", 1).dice("Lost", 20).do(NEW_ROUTE)
    wonder = maze.campaign.here.sites[-1]
    with pytest.raises(Refusal, match="Only those who are lost"):
        maze.do(departure.PutParty(level=1, place=FIRST), rooms.EnterSite(site=wonder.number))


@pytest.mark.parametrize(("teaches", "dice"), [(True, ["d20", "d24", "d30", "d30"]), (False, ["d20"] * 4)])
def test_being_lost_teaches_the_maze_and_a_table_can_stand_for_it(maze, teaches, dice):
    maze.rule("exploring", lost_teaches=teaches, lost_table="lost-encounters").edit("Brakka", ancestry="dwarf")
    maze.dice("Exploration check", 7, 7, 7, 7).do(*[NEW_ROUTE] * 4)
    assert (checks(maze), maze.campaign.here.place, "Lost" in maze.asked) == (dice, FIRST, False)


def test_only_a_natural_one_loses_the_party_in_passages_and_nothing_does_elsewhere(game):
    game.dice("Terrain", 3, CAVERN).dice("Exploration check", 1, 2).dice("Lost", 1).scores("Brakka", Luck=10)
    assert game.go(N, N).campaign.here.place == FIRST
    assert (game.go(N, N).campaign.here.place, len(checks(game))) == (THIRD, 2)


def test_explored_hexes_can_need_a_check_which_can_bring_monsters(game):
    game.go(N, N, S).rule("exploring", check_explored=True, wandering=True).dice("Exploration check", 2).go(S)
    assert (checks(game), game.campaign.here.place, bool(game.campaign.encounter)) == (["d10", "d12"], CENTRE, True)


def test_trav7_a_scout_explores_ahead_for_spare_points_and_then_leads_across(game):
    odo = game.edit("Brakka", ancestry="dwarf").id("Odo")
    game.do(scouts.Scout(who=odo, direction=N))
    assert (scouts.spare_points(game.campaign, game.who("Odo")), game.elapsed, spent(game)) == (2.5, 0, 0)
    with pytest.raises(Refusal, match=r"takes 7\.5 points, and Odo has 2\.5"):
        game.do(scouts.Scout(who=odo, direction=S))
    assert spent(game.go(N, N)) == 5
    game.engine.undo()
    assert (spent(game.do(exploring.SetLeader(who=odo)).go(N)), game.elapsed) == (2.5, HOUR)


def test_in_a_maze_a_scout_maps_one_route_by_their_own_check(maze):
    maze.edit("Odo", speed=60, trained=True).scores("Odo", Intelligence=10).dice("Exploration check", 7, 8)
    maze.do(*[scouts.Scout(who=maze.id("Odo"))] * 2)
    assert (len(maze.campaign.here.mapped), checks(maze), maze.who("Odo").scouted) == (1, ["d20", "d24"], 15)


def test_the_day_can_be_counted_in_hours_with_a_halt_halfway(game):
    game.rule("travel", day="hours", halt_halfway=True).edit("Odo", ancestry="halfling").go(N, N, N)
    assert (game.elapsed, speeds.minutes_left(game.campaign)) == (4 * HOUR + 10, 2 * HOUR)
    assert not any("Forced" in title for title in game.go(N).titles)
    assert any("Forced march: 2 h with 0 min left" in title for title in game.go(N).titles)


def test_a_route_is_priced_travelled_in_one_act_and_resumed_after_an_encounter(game):
    route = pathfinding.route_home(game.go(N, N, N).campaign)
    assert (len(route.legs), route.price.points, route.price.minutes) == (3, 5, 2 * HOUR)
    assert game.hazards(1).do(GoHome()).campaign.here.place == FIRST
    assert (game.do(ResumeActivity()).campaign.here.place, game.elapsed, game.campaign.agenda.bound_for) == (
        CENTRE,
        6 * HOUR,
        None,
    )


def test_a_route_waits_before_a_forced_march(game):
    game.go(N, N, N).do(SetPointsLeft(points=2.5), GoHome())
    assert (game.campaign.here.place, game.last.title) == (FIRST, "The next hex would be a forced march")


@pytest.mark.parametrize("side", [Side.BLOCKED, Side.ONE_WAY_IN, Side.SECRET])
def test_a_route_uses_no_way_that_is_shut(game, side):
    game.go(N, N).do(SetSide(level=1, place=FIRST, direction=S, side=side))
    assert pathfinding.route_home(game.campaign) is None
    with pytest.raises(Refusal, match="knows no way"):
        game.do(GoHome())


def test_a_route_uses_nothing_unseen_and_no_unmapped_way(maze):
    maze.dice("New route", 1).do(NEW_ROUTE, PaintTerrain(level=1, places=(THIRD,), terrain=Terrain.CAVERN))
    assert (pathfinding.route_home(maze.campaign), pathfinding.route_to(maze.campaign, 1, THIRD)) == (None, None)


@pytest.mark.parametrize(("lumens", "past", "last"), [(4, [], []), (3, [], ["light"]), (0, ["light"], [])])
def test_the_way_home_is_set_against_the_light(game, lumens, past, last):
    game.go(N, N).do(SetSupply(supply="torches", value=0), SetSupply(supply="lumens", value=lumens))
    assert way_home.way_home(game.campaign)[2:4] == (past, last)


def test_stairs_that_are_filled_in_during_the_descent_leave_the_party_at_the_top(game):
    game.go(N).do(NewLevel(extent={"radius": 2}), SetStairs(level=1, place=FIRST, to=2))
    game.hazards(1).do(
        departure.ChangeLevel(level=2), PaintTerrain(level=2, places=(FIRST,), terrain=Terrain.ROCK), ResumeActivity()
    )
    assert (game.campaign.here.key, game.last.text) == ((1, FIRST), "5049 is solid rock on level 2.")


@pytest.mark.parametrize(("lumens", "asks"), [(24, False), (3, True)])
def test_a_new_party_rests_on_the_march_unasked_unless_light_is_short(game, lumens, asks):
    game.do(GiveOrders(when_weary=StandingOrders().when_weary), SetSupply(supply="torches", value=0))
    game.do(SetSupply(supply="lumens", value=lumens)).go(N).hazards(2).go(N)
    assert (bool(game.campaign.question), game.elapsed) == (asks, HOUR if asks else 2 * HOUR + 10)
    assert asks or game.do(RollHazard(face=2)).campaign.question


def test_being_lost_shows_the_sum(maze):
    maze.scores("Brakka", Intelligence=8).dice("Exploration check", 8).dice("Lost", 1).do(NEW_ROUTE)
    assert maze.last.text == "Brakka’s check is 8 − 1 for Intelligence = 7, needing 8."
