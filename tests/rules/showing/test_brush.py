"""The brush that reveals a picture, and what a picture shows of rooms and passages."""

import math
import random

import pytest
import shapely

from referee_screen.common.errors import Refusal
from referee_screen.floors.revealed import revealed
from referee_screen.floors.scene import BrushStroke
from referee_screen.model.world import Floor
from referee_screen.players.floor_plan import players_floor
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.showing.brush import BrushAll, BrushOver
from referee_screen.scenes.floor import referee_floor
from referee_screen.storage.pictures import digest_of
from tests.support.imported_plans import cellars
from tests.support.pictured import plain_picture, with_dungeon


@pytest.fixture
def inside(game):
    picture = plain_picture(30, 20)
    site = with_dungeon(game, cellars(), [Floor(picture=digest_of(picture))], [picture])
    return game.through(EnterSite(site=site, anyway=True))


def in_view(game):
    scene = (game.campaign, game.campaign.structure, game.engine.picture)
    theirs = revealed(players_floor(*scene))
    assert theirs == revealed(referee_floor(*scene))
    return theirs


def sees(game, *points):
    return [bool(shapely.contains_xy(in_view(game), *point)) for point in points]


def test_a_passage_shows_as_far_as_its_door_until_it_is_walked_and_a_secret_one_not_at_all(inside):
    before_door, behind_door, corridor, secret = (7.4, 2.5), (7.9, 2.5), (9, 3), (1.5, 5.1)
    assert sees(inside, before_door, behind_door, corridor, secret) == [True, False, False, False]
    inside.through(GoToRoom(door=3))
    assert sees(inside, before_door, behind_door, corridor, secret) == [True, True, True, False]
    assert sees(inside, (10.5, 5.5)) == [False]
    assert sees(inside.through(GoToRoom(door=7)), (10.5, 5.5)) == [True]


def test_a_stroke_is_thinned_takes_no_time_and_is_one_step(inside):
    drag = [(10 + step / 100, 10.0) for step in range(500)] + [(15.0, 10 + step / 300) for step in range(901)]
    minutes, entries = inside.elapsed, len(inside.journal)
    inside.do(BrushOver(points=drag, radius=1))
    assert inside.campaign.structure.floor(0).brushed == (BrushStroke(((10, 10), (15, 10), (15, 13)), 1),)
    assert (inside.elapsed, len(inside.journal)) == (minutes, entries)
    assert sees(inside, (12, 10.9), (12, 11.1)) == [True, False]
    inside.do(BrushOver(points=((12, 10),), radius=0.5, hides=True))
    assert sees(inside, (12, 10), (13, 10)) == [False, True]
    inside.engine.undo()
    assert sees(inside, (12, 10)) == [True]
    inside.engine.undo()
    assert sees(inside, (12, 10)) == [False]


def test_hide_all_leaves_the_rooms_that_they_saw_but_not_what_was_hidden_in_them(inside):
    room, trap, far = (1, 1), (5, 3), (25, 15)
    inside.do(BrushAll(), BrushOver(points=(trap,), radius=0.5, hides=True))
    assert sees(inside, room, trap, far) == [True, False, True]
    assert sees(inside.do(BrushAll(hides=True)), room, trap, far) == [True, False, False]
    assert sees(inside.do(BrushAll()), room, trap, far) == [True, True, True]
    assert len(inside.campaign.structure.floor(0).brushed) == 1


def test_a_long_evening_of_strokes_is_merged_and_shows_the_same(inside, monkeypatch):
    monkeypatch.setattr("referee_screen.floors.revealed.MOST_STROKES", 20)
    rng, expected = random.Random(1), in_view(inside)
    for number in range(43):
        points, hides = [(rng.randint(0, 30), rng.randint(0, 20)) for _ in range(2)], number % 3 == 0
        inside.do(BrushOver(points=points, radius=0.25, hides=hides))
        area = shapely.LineString(points).buffer(0.25)
        expected = expected.difference(area) if hides else expected.union(area)
    assert len(inside.campaign.structure.floor(0).brushed) == 7
    assert expected.buffer(0.03).contains(in_view(inside))
    assert in_view(inside).area == pytest.approx(expected.area, rel=0.02)
    for _ in range(5):
        inside.engine.undo()
    assert len(inside.campaign.structure.floor(0).brushed) == 20


@pytest.mark.parametrize(
    "wrong", [{"floor": 1}, {"floor": -3}, {"points": ()}, {"points": ((math.nan, 0),)}, {"points": ((1e9, 0),)}]
)
def test_a_stroke_off_any_picture_is_refused(inside, wrong):
    with pytest.raises(Refusal):
        inside.do(BrushOver(**{"points": ((1, 1),), "radius": 1} | wrong))
    assert inside.campaign.structure.floor(0).brushed == ()
