import pytest

from referee_screen.floors import editing as edit
from referee_screen.floors.generators.generate import STYLES
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.floors.scene import as_seen
from tests.support.floor_plans import made, renumbered, three_rooms

PLAN = three_rooms()


def test_only_what_was_seen_is_left():
    seen = as_seen(PLAN, {1}, {1, 2})
    assert seen.chambers == PLAN.chambers[:1]
    entrance, stub = seen.doors
    assert (entrance.start, entrance.end, entrance.stub) == (OUTSIDE, 1, False)
    assert (stub.start, stub.end, stub.stub, stub.path) == (1, OUTSIDE, True, ((6, 4), (7, 4)))


@pytest.mark.parametrize(
    "other",
    [
        edit.remove_room(PLAN, 3),
        edit.remove_door(PLAN, 3),
        edit.set_door(PLAN, 2, DoorKind.LOCKED),
        edit.set_door(PLAN, 2, DoorKind.ONE_WAY),
        edit.reverse_door(PLAN, 2),
        edit.extend_room(PLAN, 2, (12, 0), (30, 9)),
    ],
)
def test_what_is_unseen_makes_no_difference(other):
    assert as_seen(other, {1}, {1, 2}) == as_seen(PLAN, {1}, {1, 2})


def test_a_way_out_is_like_any_door_until_it_is_used():
    out = edit.add_door(PLAN, 3, OUTSIDE, DoorKind.DOOR, far_side=True)
    assert [(door.stub, door.far_side) for door in as_seen(out, {3}, {4}).doors] == [(True, False)]
    assert [(door.stub, door.far_side) for door in as_seen(out, {3}, {4}, used={4}).doors] == [(False, True)]


@pytest.mark.parametrize("style", STYLES)
def test_the_numbers_of_doors_and_unseen_rooms_are_not_given_away(style):
    plan = made(style, 3, through=True)
    other = renumbered(plan, lambda room: room if room <= 2 else 90 - room)
    assert as_seen(other, {1, 2}, range(201)) == as_seen(plan, {1, 2}, range(201))
