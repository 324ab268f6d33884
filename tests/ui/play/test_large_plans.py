from itertools import pairwise

from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorPlan, block
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from tests.support.dungeons import put_under_the_party


def long_gallery():
    rooms = tuple(Chamber(n + 1, block(4 * n, 0, 3, 3)) for n in range(40))
    doors = tuple(Door(n + 1, n, n + 1, DoorKind.ARCH, path=block(4 * n - 2, 1, 3, 1)) for n in range(1, 40))
    return FloorPlan(rooms, (Door(1, OUTSIDE, 1, DoorKind.ARCH, path=block(-1, 1, 2, 1)), *doors), feet=10)


def test_a_large_plan_follows_the_party_without_jumping_and_can_be_seen_whole(playing):
    playing.die_off()
    put_under_the_party(playing.engine, long_gallery())
    playing.prepare(EnterSite(site=1))
    view, lefts = playing.table.centre.plan, []
    for room in range(2, 11):
        playing.prepare(GoToRoom(room=room))
        assert view.transform().m11() >= 23.9
        assert view.rect().contains(view.point_of(room).toPoint())
        lefts.append(view.transform().dx())
    assert 1 <= sum(one != other for one, other in pairwise(lefts)) <= 3
    playing.press("F")
    playing.prepare(GoToRoom(room=11))
    assert all(view.rect().contains(view.point_of(room).toPoint()) for room in (1, 40))
    playing.press("Home")
    assert view.transform().m11() >= 23.9
    assert view.room_at(view.rect().center().toPointF()) == 11
