"""Rivers, rails, roads, pipes and chasms, rolled and drawn; the stone of regions; and what the players see of both."""

import random
from collections import Counter

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.new import new_records
from referee_screen.hexes.cells import cell_of, stone_of
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place, hexagon
from referee_screen.hexes.map_data import map_data
from referee_screen.hexes.terms import Side, Stone, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.ruleset.story import RegionRules
from referee_screen.model.world import Extent, Region
from referee_screen.players.hex_map import players_scene
from referee_screen.rules.world.courses.edits import DrawCourse, RubOutCourses
from referee_screen.rules.world.courses.plans import planned_crossings
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.rules.world.levels import ResizeLevel
from referee_screen.rules.world.map_edits import EditHexes, EraseHexes, PaintTerrain, RerollHexes, SetSides
from referee_screen.rules.world.territories import EditLand, NewLand
from referee_screen.scenes.level import Overlay, referee_scene
from referee_screen.scenes.live_scene import LiveScene
from tests.support.courses import course_faults
from tests.support.game import NE, Game, N, S, state
from tests.support.secret_twin import with_other_secrets

RIVER, RAILS, ROAD = CourseKind.RIVER, CourseKind.RAILS, CourseKind.ROAD
LINE = tuple(Place(2, r) for r in (1, 0, -1, -2))  # from south to north


@pytest.fixture
def city():
    """A campaign with regions and courses, and nothing in it but the borehole."""
    city = Game(["Brakka"], scripted=False, full=True, copied=True).rule("regions", in_use=True)
    return city.do(RubOutCourses(level=1, places=(CENTRE,)))


def sides_along(game, kind, places=LINE):
    return [game.campaign.hex(1, place).course_sides(kind) for place in places]


def lengths(campaign):
    return Counter(course.kind for hex_ in campaign.hexes(1) for course in hex_.courses)


def test_a_new_campaign_has_a_few_long_courses_that_join_up():
    campaign = Campaign(new_records("Test", ["Brakka"], seed=5, roll_ahead=True))
    found = lengths(campaign)
    assert (set(found), list(course_faults(campaign))) == ({RIVER, RAILS, ROAD, CourseKind.PIPE}, [])
    assert found == {RIVER: 15, ROAD: 15, CourseKind.PIPE: 11, RAILS: 3}  # the rails have run into a dead end
    assert sum(bool(hex_.courses) for hex_ in campaign.hexes(1)) < 40


def test_courses_change_nothing_else_that_is_rolled_and_are_off_unless_stored(city):
    assert not RegionRules().courses
    with_them = city.do(RollAhead(level=1)).campaign.hexes(1)
    assert lengths(city.campaign)[RIVER] > 9
    city.engine.undo()
    without = city.rule("regions", courses=False).do(RollAhead(level=1)).campaign.hexes(1)
    assert {hex_.replace(courses=()) for hex_ in with_them} == set(without)


def test_a_river_is_the_same_rolled_hex_by_hex_and_goes_on_when_the_level_grows(city):
    wet = [place for place in hexagon(7) if any(kind is RIVER for kind, _ in planned_crossings(1, 1, place))]
    inner = [place for place in wet if place.distance(CENTRE) <= 5]
    for place in random.Random(1).sample(inner, len(inner)):
        city.do(RerollHexes(level=1, places=(place,)))
    city.do(ResizeLevel(level=1, extent=Extent(radius=7)), RerollHexes(level=1, places=tuple(set(wet) - set(inner))))
    planned = [tuple(sorted(side for kind, side in planned_crossings(1, 1, one) if kind is RIVER)) for one in wet]
    assert (sides_along(city, RIVER, wet), list(course_faults(city.campaign))) == (planned, [])
    assert len(wet) > len(inner) > 9


def test_rails_go_on_through_each_hex_as_it_is_rolled_and_painted_hexes_get_nothing(city):
    city.do(DrawCourse(level=1, places=(CENTRE, Place(0, -1), Place(0, -2)), kind=RAILS))
    city.do(EraseHexes(level=1, places=(Place(0, -1), Place(0, -2)), anyway=True))
    assert city.campaign.here.course_sides(RAILS) == (N,)
    city.do(RerollHexes(level=1, places=(Place(0, -1),)))
    came, went = sorted(city.campaign.hex(1, Place(0, -1)).course_sides(RAILS), key=S.__ne__)
    assert (came, city.campaign.hex(1, Place(0, -1)).sides[went]) == (S, Side.OPEN)
    city.do(PaintTerrain(level=1, places=tuple(p for p in hexagon(5) if p != (0, -1)), terrain=Terrain.CAVERN))
    assert {hex_.place for hex_ in city.campaign.hexes(1) if hex_.courses} == {CENTRE, Place(0, -1)}
    assert not list(course_faults(city.campaign))


def test_a_blank_campaign_has_no_courses_and_plain_rock():
    campaign = Campaign(new_records("Test", ["Brakka"], seed=5, radius=3, roll_ahead=True, blank=True))
    assert {(cell.courses, cell.stone) for cell in referee_scene(campaign, 1).hexes.values()} == {((), None)}


def test_a_drawn_river_leaves_walls_alone_outlasts_rolling_and_is_one_step(game):
    game.do(PaintTerrain(level=1, places=LINE, terrain=Terrain.CAVERN))
    game.do(SetSides(level=1, sides=((LINE[1], N),), side=Side.WALL))
    before = state(game.engine)
    game.do(DrawCourse(level=1, places=LINE, kind=RIVER))
    assert game.campaign.hex(1, LINE[1]).sides[N] is Side.WALL
    assert [game.campaign.hex(1, place).course_words for place in (LINE[0], LINE[1], LINE[3])] == [
        "A river from the north sinks here.",
        "A river runs north and south.",
        "A river rises here, and runs south.",
    ]
    game.engine.undo()
    assert state(game.engine) == before
    game.engine.redo()
    game.do(RerollHexes(level=1, places=LINE), PaintTerrain(level=1, places=LINE[:2], terrain=Terrain.MAZE))
    assert sides_along(game, RIVER) == [(N,), (N, S), (N, S), (S,)]
    hexes = map_data([referee_scene(game.campaign, 1)])["levels"][0]["hexes"]
    assert next(one["courses"] for one in hexes if one["label"] == "5251") == [{"kind": "river", "sides": ["N", "S"]}]
    with pytest.raises(Refusal, match="the river that you drew through 5251"):
        game.do(EraseHexes(level=1, places=LINE[1:2]))
    game.do(RubOutCourses(level=1, places=LINE[1:2]))
    assert sides_along(game, RIVER) == [(), (), (N,), (S,)]
    game.do(PaintTerrain(level=1, places=LINE[3:], terrain=Terrain.ROCK, anyway=True))
    assert sides_along(game, RIVER) == [()] * 4


def test_drawn_rails_open_their_way_and_end_where_it_is_walled_up(game):
    game.do(DrawCourse(level=1, places=LINE, kind=RAILS), RerollHexes(level=1, places=LINE))
    assert sides_along(game, RAILS) == [(N,), (N, S), (N, S), (S,)]
    assert all(game.campaign.hex(1, place).sides[N].is_opening for place in LINE[:3])
    game.do(SetSides(level=1, sides=((LINE[1], N),), side=Side.SECRET))
    assert sides_along(game, RAILS) == [(N,), (S,), (N,), (S,)]
    with pytest.raises(Refusal, match="open up the secret door north of 5251"):
        game.do(DrawCourse(level=1, places=LINE, kind=ROAD))
    game.do(EditHexes(level=1, places=LINE[:2], changes={"locked": True}))
    for action, why in (
        (DrawCourse(level=1, places=LINE[:1], kind=RIVER), "Drag from one hex"),
        (DrawCourse(level=1, places=(Place(0, 5), Place(0, 6)), kind=ROAD), "Drag from one hex"),
        (DrawCourse(level=1, places=LINE[:3], kind=RIVER), "Locked"),
        (RubOutCourses(level=1, places=LINE[:2]), "Locked"),
        (RubOutCourses(level=1, places=(Place(-3, 0),)), "No river"),
    ):
        with pytest.raises(Refusal, match=why):
            game.do(action)
    game.do(DrawCourse(level=1, places=(Place(0, 5), Place(0, 6)), kind=RIVER))
    assert sides_along(game, RIVER, [Place(0, 5)]) == [(S,)]


def test_the_players_see_no_rails_through_a_way_that_they_do_not_know(city):
    city.rule("regions", courses=False).do(PaintTerrain(level=1, places=LINE, terrain=Terrain.CAVERN))
    city.do(
        *(DrawCourse(level=1, places=LINE, kind=kind) for kind in (RAILS, RIVER)),
        PaintTerrain(level=1, places=LINE[:1], terrain=Terrain.MAZE),
        SetSides(level=1, sides=((LINE[2], N),), side=Side.ONE_WAY_IN),
        EditHexes(level=1, places=LINE[:3], changes={"known": "seen"}),
    )
    scene = players_scene(city.campaign, 1)
    assert [dict(scene.hexes[place].courses) for place in LINE[:3]] == [
        {RIVER: (N,)},
        {RIVER: (N, S), RAILS: (N, S)},
        {RIVER: (N, S), RAILS: (S,)},
    ]
    assert LINE[3] not in scene.hexes
    assert scene.hexes[LINE[1]].stone is referee_scene(city.campaign, 1).hexes[LINE[1]].stone is not None
    for seed in range(3):
        assert players_scene(with_other_secrets(city.campaign, random.Random(seed)), 1) == scene


def test_regions_that_touch_are_seldom_of_one_stone_and_never_on_a_usual_level():
    for seed in range(5):
        cells = {place: cell_of(seed, 1, place) for place in hexagon(14) if place != CENTRE}
        pairs = {(cell, cells.get(place.beyond(side), cell)) for place, cell in cells.items() for side in DIRECTIONS}
        alike = [(a, b) for a, b in pairs if a < b and stone_of(seed, 1, a) is stone_of(seed, 1, b)]
        inner = {cell for place, cell in cells.items() if place.distance(CENTRE) <= 5}
        assert len({stone_of(seed, 1, cell) for cell in inner}) == len(inner)
        assert len(alike) <= 2


def test_a_regions_stone_is_there_before_the_party_and_follows_the_referees_choice(city):
    city.do(RollAhead(level=1))
    before = referee_scene(city.campaign, 1)
    here = city.go(NE).campaign.here
    region = city.campaign.one(Region, here.region)
    assert region.stone is before.hexes[here.place].stone
    live, changes = LiveScene(city.campaign, 1, Overlay.NONE), []
    city.engine.subscribe(changes.extend)
    unused = next(stone for stone in Stone if all(cell.stone is not stone for cell in live.scene.hexes.values()))
    city.do(EditLand(land=region.id, changes={"stone": unused.value}))
    after = live.follow(1, changes, Overlay.NONE).hexes
    whole = {place for place, cell in before.hexes.items() if cell.stone is region.stone}
    assert {place for place, cell in after.items() if cell.stone is unused} == whole
    assert len(whole) > 9
    *others, made = city.do(NewLand(sort="region", name="The Sump")).campaign.all(Region)
    assert made.stone not in (None, *(one.stone for one in others))
