"""Whatever Watabou's and donjon's readers are given, they give a dungeon that can be stored, or a clear refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from referee_screen.common.errors import Problem
from referee_screen.floors.plan import OUTSIDE, STEPS
from referee_screen.hexes.grid import CENTRE
from referee_screen.importers.dungeons import donjon, watabou
from referee_screen.model.world import Structure
from tests.support.generated_dungeons import cistern, donjon_file, salt_works, watabou_file

KEYS = st.sampled_from(["rects", "doors", "cell_bit", "cells", "rooms", "x", "id", "row", "trap", "", "\ud800"])
WORDS = ["", " ", "--", "Treasure:", "0 x ", "2 x (", ":", "²", "\ud800", "up", "north", "circle", "a key", "é" * 300]
VALUES = st.recursive(
    st.sampled_from([None, True, 1000, 10**30, float("nan"), 0.5, *WORDS]) | st.integers(-9, 20) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)
NEAR, SIDE = st.integers(0, 6), st.integers(1, 5)


def result_of(reader, data):
    assert reader.recognises(data) in (True, False)
    try:
        found = reader.read(data)
    except Problem as problem:
        assert str(problem).encode().endswith(b".")
        return None
    parts = {"plan": found.plan, "rooms": found.rooms, "door_details": found.door_details, "story": found.story}
    structure = Structure(level=1, place=CENTRE, site=1, **parts)
    assert Structure.model_validate_json(structure.stored_json()) == structure
    assert found.plan.doors[0].start == OUTSIDE
    assert all(warning.encode().endswith(b".") for warning in found.warnings)
    return found


def slots(value):
    """Each list or object in some JSON, with each of its keys. Of the cells, only the first of a row is given."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if isinstance(key, str) or key == 0 or not isinstance(value[key], int):
                yield value, key
                yield from slots(value[key])


@settings(max_examples=40)
@given(VALUES)
def test_any_json(data):
    for reader in (watabou, donjon):
        result_of(reader, data)


@settings(max_examples=150)
@given(st.sampled_from([(watabou, cistern), (donjon, salt_works)]), st.data())
def test_a_damaged_file(form, draws):
    reader, data = form[0], form[1]()
    for _ in range(draws.draw(st.integers(1, 3))):
        holders = list(slots(data))
        holder, key = holders[draws.draw(st.integers(0, len(holders) - 1))]
        if draws.draw(st.booleans()):
            del holder[key]
        else:
            holder[key] = draws.draw(VALUES)
    result_of(reader, data)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(NEAR, NEAR, SIDE, SIDE, st.booleans()), min_size=1, max_size=5),
    st.lists(st.tuples(NEAR, NEAR, st.sampled_from(list(STEPS)), st.integers(0, 10)), max_size=8),
    st.lists(st.tuples(st.sampled_from(["1", "2", "2a", ""]), NEAR, NEAR, st.just("Dust.")), max_size=3),
)
def test_any_rects_and_doors_make_a_plan_with_every_note(rects, doors, notes):
    found = result_of(watabou, watabou_file([(9, 9, 2, 2), *rects], doors, notes))
    assert " ".join((found.story, *(room.contents for room in found.rooms))).count("Dust.") == len(notes)


@settings(max_examples=60)
@given(st.lists(st.text("...+++112ADSP<>", min_size=7, max_size=7), min_size=1, max_size=6), st.integers(0, 1))
def test_any_cells_make_a_plan(rows, margin):
    rooms = [{"id": 1, "shape": "circle"}, {"id": 3, "shape": "polygon", "polygon": 3}]
    assert result_of(donjon, donjon_file(" ".join(["..333..", "..333..", *rows]), rooms, margin))
