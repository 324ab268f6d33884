from collections import Counter

import pytest

from referee_screen.common.errors import Problem
from referee_screen.dice.rolling import seeded
from referee_screen.floors.generators.generate import STYLES, make_plan
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorStyle, beside
from tests.support.floor_plans import STOCK, made, reached


def check(plan, through):
    rooms = {chamber.number for chamber in plan.chambers}
    assert rooms == set(range(1, len(rooms) + 1))
    (entrance,) = [door for door in plan.doors if door.start == OUTSIDE]
    assert entrance.end == 1 and not entrance.far_side and entrance.way not in (DoorKind.SECRET, DoorKind.LOCKED)
    assert reached(plan, OUTSIDE) == {OUTSIDE, *rooms}
    assert all(OUTSIDE in reached(plan, room) for room in rooms)
    far = [door for door in plan.doors if door.far_side]
    assert len(far) == through
    assert all(door.end == OUTSIDE and door.start in reached(plan, OUTSIDE, [DoorKind.SECRET]) for door in far)
    passages = [square for door in plan.doors for square in door.passage]
    assert all(door.passage for door in plan.doors) and len(set(passages)) == len(passages)
    owners = plan.owners()
    assert all(owners.get(near, room) == room for square, room in owners.items() for near in beside(square))


@pytest.mark.parametrize(
    ("style", "fewest", "most"), [("mine", 1, 6), ("cave", 1, 7), ("large", 8, 14), ("maze", 8, 14)]
)
def test_every_size_of_every_style_can_be_walked(style, fewest, most):
    for rooms in range(fewest, most + 1):
        for seed in range(2):
            plan = made(style, (rooms, seed), rooms=rooms, through=seed % 2 == 1)
            assert len(plan.chambers) == rooms
            check(plan, seed % 2)


@pytest.mark.parametrize("stock", STOCK, ids=lambda stock: stock["id"])
def test_a_stock_plan_is_small_and_comes_turned_or_mirrored(stock):
    plans = [make_plan("stock", "tomb", seeded(str(n)), stock=[stock["drawing"]], through=True) for n in range(6)]
    for plan in plans:
        check(plan, True)
        assert 3 <= len(plan.chambers) <= 7
    assert len({frozenset(plan.owners()) for plan in plans}) > 1


def test_each_kind_of_building_has_a_choice_of_plans():
    counts = Counter(kind for stock in STOCK for kind in stock["kinds"])
    assert set(counts) == {"tomb", "shrine", "home", "barracks", "workshop", "vault", "shanty", "hall"}
    assert min(counts.values()) >= 2
    assert len({stock["id"] for stock in STOCK}) == len(STOCK) >= 14


def test_each_style_has_its_character():
    for seed in range(6):
        mine, large, maze = (made(style, seed) for style in ("mine", "large", "maze"))
        assert sum(chamber.look is FloorStyle.GALLERY for chamber in mine.chambers) > len(mine.chambers) / 2
        assert len(large.doors) > len(large.chambers), "it has loops"
        assert {door.way for door in maze.doors} == {DoorKind.ONE_WAY}
        assert max(Counter(door.start for door in maze.doors).values()) > 1


@pytest.mark.parametrize("style", STYLES)
def test_the_same_dice_make_the_same_plan_even_when_they_are_loaded(style):
    assert made(style, 1) == made(style, 1) != made(style, 2)
    check(make_plan(style, "brewery", lambda sides: 1, stock=[STOCK[0]["drawing"]]), False)


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("1 1", "one entrance"),
        ("E S 1", "neither locked nor secret"),
        ("E + 1 . 2", "no way in"),
        ("E + 1 # .", "exactly two places"),
        ("E + 1 ?", "stands for nothing"),
        ("E + 1\n1: sofas", "sofas"),
    ],
)
def test_a_bad_drawing_is_refused_with_its_cause(drawing, cause):
    with pytest.raises(Problem, match=cause):
        make_plan("stock", "tomb", seeded(""), stock=[drawing])


@pytest.mark.parametrize(("style", "cause"), [("stock", "no stock floor plan"), ("castle", "castle")])
def test_a_plan_needs_a_style_that_can_be_made(style, cause):
    with pytest.raises(Problem, match=cause):
        make_plan(style, "tomb", seeded(""))
