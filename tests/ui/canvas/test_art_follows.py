"""In play, a plan's first frame has the party and the lettering right, and its art follows."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication

from referee_screen.drawing.base.style import DARK, PARCHMENT
from referee_screen.drawing.floor import buffer
from referee_screen.floors.plan import DoorState
from referee_screen.floors.scene import DoorLook, FloorScene, MarkKind, RoomMark, TokenLook, as_seen
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.players.maps.plan import PlayersPlan
from tests.support.floor_plans import three_rooms

PLAN = three_rooms()


def scene_of(room, seen, party=("Odo", "Ilse"), **more):
    looks = tuple(TokenLook(who, name, room, light=6) for who, name in enumerate(party, 1))
    return FloorScene("Vault", PLAN, {1: "Hall", 2: "Well"}, frozenset(seen), {room: party}, token_looks=looks, **more)


def present(plan, room, seen, *, animated=False, at_once=False):
    floor = replace(scene_of(room, seen), plan=as_seen(PLAN, seen, range(9)), for_players=True)
    view = SimpleNamespace(floor=floor, scene=SimpleNamespace(dark=False), flat_inches=None, animated=animated)
    plan.present(view, at_once=at_once)


@pytest.fixture
def opened(qtbot):
    def open_(kind):
        view = kind(None)
        qtbot.addWidget(view)
        view.resize(400, 300)
        view.show()
        return view

    return open_


def finished(view):
    view.grab()
    while not view.is_still:
        QApplication.processEvents()
    return view.grab().toImage()


def test_after_random_changes_the_plan_is_the_same_as_a_fresh_one(opened):
    rng, kept = Random(3), opened(FloorCanvas)
    for step in range(12):
        room, style = rng.randint(0, 3), PARCHMENT if 5 <= step < 8 else DARK
        scene = scene_of(
            room,
            {1, rng.randint(1, 3)},
            party=tuple(f"Delver {n}" for n in range(rng.choice((2, 20)))),
            marks={rng.randint(1, 3): (RoomMark(rng.choice(list(MarkKind)), ""),)},
            door_looks={2: DoorLook(rng.choice(list(DoorState)))},
        )
        kept.show_floor(scene, style)
        kept.grab()
        if step % 3:  # otherwise the next change comes while the art is half painted
            fresh = opened(FloorCanvas)
            fresh.show_floor(scene, style)
            assert finished(kept) == finished(fresh)


def test_a_walk_between_seen_rooms_is_right_in_the_first_frame_and_paints_no_art(opened, monkeypatch):
    view, fresh = opened(FloorCanvas), opened(FloorCanvas)
    after = scene_of(2, {1, 2}, marks={1: (RoomMark(MarkKind.THINGS, ""),)})
    view.show_floor(scene_of(1, {1, 2}), DARK)
    fresh.show_floor(after, DARK)
    before, right = finished(view), finished(fresh)
    monkeypatch.delattr(buffer, "ground_steps")
    view.show_floor(after, DARK)
    assert before != view.grab().toImage() == right
    assert view.is_still


def test_the_party_stands_in_a_new_room_before_its_art_is_lit(opened):
    view = opened(FloorCanvas)
    view.show_floor(scene_of(1, {1}), DARK)
    before = finished(view)
    view.show_floor(scene_of(2, {1, 2}), DARK)
    first, last = view.grab().toImage(), finished(view)
    token = view.point_of_token(2, 0).toPoint()
    assert view.room_at(token.toPointF()) == 2
    assert before.pixelColor(token) != first.pixelColor(token) == last.pixelColor(token)
    assert first != last


@pytest.mark.parametrize(("seen", "at_once"), [({1}, False), ({1, 2, 3}, True)])
def test_the_players_old_art_does_not_stand_in_after_an_undo_or_a_blank(opened, seen, at_once):
    plan, fresh = opened(PlayersPlan), opened(PlayersPlan)
    present(plan, 2, {1, 2})
    finished(plan)
    for one in (plan, fresh):
        present(one, 1, seen, at_once=at_once)
    assert plan.grab().toImage() == fresh.grab().toImage()


def test_the_players_plan_ends_as_a_fresh_one_after_doors_in_quick_succession(opened, qtbot):
    plan, fresh = opened(PlayersPlan), opened(PlayersPlan)
    present(plan, 1, {1})
    before = finished(plan)
    for room in (2, 3):
        present(plan, room, range(1, room + 1), animated=True)
        plan.grab()
    present(fresh, 3, {1, 2, 3})
    qtbot.waitUntil(lambda: plan.is_still)
    assert before != plan.grab().toImage() == finished(fresh)
