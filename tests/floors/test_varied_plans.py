"""Buildings that are designed afresh, and the routes through the larger ones."""

from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest

from referee_screen.dice.rolling import seeded
from referee_screen.floors.generators.buildings import DESIGNS
from referee_screen.floors.generators.generate import make_plan, varied_plans
from referee_screen.floors.generators.stock_plans import read_drawing
from referee_screen.floors.likeness import are_alike, footprint
from referee_screen.floors.plan import OUTSIDE, DoorKind, FloorPlan, Furniture, beside, extent
from tests.support.floor_plans import STOCK, reached

SHUT = (DoorKind.SECRET, DoorKind.LOCKED)


@cache
def sample(kind):
    """Thirty plans, of which every other one has a far side."""
    style = "large" if kind == "landmark" else "stock"
    return [next(varied_plans(style, kind, seeded(f"{kind} {n}"), through=n % 2 == 1)) for n in range(30)]


def check(plan, through):
    rooms = {chamber.number for chamber in plan.chambers}
    main, *others = [door for door in plan.doors if door.start == OUTSIDE]
    inner = [door for door in plan.doors if door.start and door.end]
    indoors = FloorPlan(plan.chambers, tuple(inner))
    assert main.end == 1 and reached(indoors, 1) == rooms == set(range(1, len(rooms) + 1))
    assert sum(door.far_side for door in plan.doors) == through
    spaces = plan.owners()
    for door in plan.doors:
        assert door.passage and spaces.keys().isdisjoint(door.passage)
        spaces |= dict.fromkeys(door.passage, -door.number)
    openings = {frozenset(door.path[n : n + 2]) for door in plan.doors for n in range(len(door.path) - 1)}
    for square, space in spaces.items():
        assert all(spaces.get(near, space) == space or {square, near} in openings for near in beside(square))
    assert len(others) == (len(rooms) >= 7)
    if others:
        assert others[0].end in reached(indoors, 1, SHUT) - {1} and others[0].way is DoorKind.DOOR
        assert any(door.way is DoorKind.LOCKED for door in inner)
        plain = reached(indoors, 1, [DoorKind.SECRET])
        assert sum(door.way is not DoorKind.SECRET and door.start in plain for door in inner) >= len(plain), "a loop"


@pytest.mark.parametrize("kind", [*DESIGNS, "landmark"])
def test_the_plans_of_a_kind_are_sound_and_differ_and_are_no_larger_than_the_stock(kind):
    plans = sample(kind)
    for n, plan in enumerate(plans):
        check(plan, n % 2)
    assert len({footprint(plan) for plan in plans}) >= 28
    usual = mean([len(read_drawing(one["drawing"]).chambers) for one in STOCK if kind in one["kinds"]] or [11])
    assert 0.85 * usual <= mean(len(plan.chambers) for plan in plans) <= 1.05 * usual


def is_symmetrical(plan):
    floor = set(plan.owners())
    left, top, wide, high = extent(floor)
    return floor in ({(2 * left + wide - 1 - x, y) for x, y in floor}, {(x, 2 * top + high - 1 - y) for x, y in floor})


def test_each_kind_has_its_character():
    assert all(map(is_symmetrical, sample("tomb") + sample("shrine")))
    assert not any(map(is_symmetrical, sample("shanty")))
    assert all(Furniture.DAIS in plan.chambers[-1].furniture for plan in sample("shrine") + sample("landmark"))
    for plan in sample("vault"):
        assert plan.chambers[-1].number not in reached(plan, OUTSIDE, SHUT)
    for plan in sample("barracks"):
        assert max(Counter(extent(one.squares)[2:] for one in plan.chambers).values()) >= 2
    for plan in sample("hall"):
        *_, next_largest, largest = sorted(len(one.squares) for one in plan.chambers)
        assert largest > 1.5 * next_largest


def test_a_stock_plan_is_the_same_however_it_is_turned_and_a_larger_one_gains_its_routes():
    prints = set()
    for one in STOCK:
        plain = make_plan("stock", "tomb", seeded("plain"), stock=[one["drawing"]])
        for n in range(2):
            plan = next(varied_plans("stock", "brewery", seeded(str(n)), stock=[one["drawing"]], through=n == 1))
            check(plan, n)
            assert are_alike(plan, plain)
        prints.add(footprint(plain))
    assert len(prints) == len(STOCK)
    first, *others = plain.chambers
    moved = replace(first, squares=tuple((x - 40, y) for x, y in first.squares))
    assert not are_alike(plain, FloorPlan((moved, *others), ()))


def test_a_drawing_with_no_place_for_a_loop_is_still_used():
    plan = next(varied_plans("stock", "brewery", seeded(""), stock=["E + 1 + 2 + 3 + 4 + 5 + 6 + 7"]))
    assert [len(one.squares) for one in plan.chambers] == [1] * 7
