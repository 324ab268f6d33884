"""Reading Watabou's One Page Dungeon."""

import pytest

from referee_screen.common.errors import Problem
from referee_screen.floors.plan import OUTSIDE, DoorKind, DoorState, FloorStyle, block
from referee_screen.importers.dungeons import donjon, watabou
from tests.support.generated_dungeons import EAST, SOUTH, cistern, watabou_file

TWO_ROOMS = [(-1, 1, 3, 3), (3, 1, 3, 3)]
WAY_IN = (0, 0, SOUTH, 3)


def ways(found):
    return [(door.start, door.end, door.way) for door in found.plan.doors]


def test_rooms_keep_their_notes_numbers_and_the_rest_follow():
    assert (watabou.recognises(cistern()), donjon.recognises(cistern())) == (True, False)
    found = watabou.read(cistern())
    assert (found.name, found.story, found.warnings) == ("Cistern of the Pale Abbot", "The abbot never left.", ())
    assert [(one.number, len(one.squares), one.is_corridor) for one in found.plan.chambers] == [
        (1, 9, False),
        (2, 21, False),
        (3, 12, False),
        (4, 4, False),
        (5, 6, True),
    ]
    assert ways(found) == [
        (OUTSIDE, 1, DoorKind.ARCH),
        (1, 5, DoorKind.DOOR),
        (5, 2, DoorKind.STAIRS),
        (2, 3, DoorKind.LOCKED),
        (3, OUTSIDE, DoorKind.STAIRS),
        (1, 4, DoorKind.SECRET),
    ]
    assert [door.passage for door in found.plan.doors[:2]] == [((0, 0),), ((2, 2),)]
    assert [door.number for door in found.plan.doors if door.far_side] == [5]


def test_notes_are_the_referees_and_give_the_treasure_and_the_key():
    hall, round_room, vault, *_ = rooms = watabou.read(cistern()).rooms
    assert (vault.contents, vault.treasure, round_room.treasure) == ("Some gold under a loose slab.", "Some gold", "")
    assert [(key.door, key.name) for key in hall.keys] == [(4, "Green copper key")]
    assert not any(room.read_aloud or room.name for room in rooms)


def test_gold_that_somebody_offers_in_trade_is_no_treasure():
    note = {"text": "A tired tinker. Has some gold for trade.", "ref": "1", "pos": {"x": 0.5, "y": 2.5}}
    room = watabou.read(cistern() | {"notes": [note]}).rooms[0]
    assert (room.contents, room.treasure) == (note["text"], "")


def test_a_round_room_has_its_columns_and_water_is_kept_to_the_floor():
    found = watabou.read(cistern())
    _, round_room, vault, *_ = found.plan.chambers
    assert (round_room.look, round_room.columns) == (FloorStyle.ROUND, ((5, 9), (6.25, 10)))
    assert (round_room.water, vault.water) == (((3, 9), (4, 9)), ((1, 9),))
    assert [door.passage for door in found.plan.doors if door.flooded] == [((2, 9),)]


@pytest.mark.parametrize(
    ("kind", "way", "detail"),
    [
        (0, DoorKind.OPENING, None),
        (2, DoorKind.ARCH, None),
        (4, DoorKind.DOOR, {"number": 2, "portcullis": True}),
        (7, DoorKind.DOOR, {"number": 2, "state": DoorState.BARRED, "bar_in": 2}),
    ],
)
def test_the_other_types_of_door(kind, way, detail):
    found = watabou.read(watabou_file(TWO_ROOMS, [WAY_IN, (2, 2, EAST, kind)]))
    assert ways(found)[1:] == [(1, 2, way)]
    assert [one.stored_fields(exclude_defaults=True) for one in found.door_details] == ([detail] if detail else [])


def test_two_doors_in_a_row_have_a_landing_between_them():
    found = watabou.read(watabou_file([(-1, 1, 3, 3), (4, 1, 3, 3)], [WAY_IN, (2, 2, EAST, 1), (3, 2, EAST, 6)]))
    assert (ways(found)[1:], found.warnings) == ([(1, 3, DoorKind.DOOR), (3, 2, DoorKind.SECRET)], ())


def test_every_note_is_kept_wherever_it_is():
    notes = [
        ("2", 0, 2, "A rope."),
        ("1", 1, 2, "A bell."),
        ("7", 4, 2.5, "A draught."),
        ("B", 8, 2, "A bed."),
        ("3", 40, 40, "A cloud."),
    ]
    rects, doors = [(-1, 1, 3, 3), (3, 2, 3, 1), (7, 1, 3, 3)], [WAY_IN, (2, 2, EAST, 0), (6, 2, EAST, 0)]
    found = watabou.read(watabou_file(rects, doors, notes))
    assert [(room.number, room.key, room.contents) for room in found.rooms] == [
        (1, "", "A bell.\n\nNote 2: A rope."),
        (8, "B", "A bed."),
        (9, "7", "A draught."),
    ]
    assert found.plan.chambers[2].squares == block(2, 2, 5, 1)
    assert found.story == "The abbot never left.\n\nNote 3: A cloud."
    assert found.warnings == ("Notes that are in no room have been put after the story: “3”.",)


def test_what_is_not_understood_or_cannot_be_reached_is_listed():
    data = watabou_file([*TWO_ROOMS, (9, 9, 2, 2)], [(2, 2, EAST, 12)], statues=[], columns=[{"x": 30, "y": 0}])
    data["rects"][0]["dais"] = True
    found = watabou.read(data)
    assert ways(found) == [(OUTSIDE, 1, DoorKind.STAIRS), (1, 2, DoorKind.DOOR)]
    assert found.warnings == (
        "These parts of the file were not understood: “statues” and “rects.dais”.",
        "Doors of a type that is not known have become plain doors: 12.",
        "The file shows no way in, so stairs from outside have been put in room 1.",
        "No way leads from outside to room 3.",
        "Left out for standing on no floor: 1 column.",
    )


@pytest.mark.parametrize(
    ("rects", "message"),
    [
        ([], "This dungeon has no rooms and no corridors."),
        ([(0, 0, 3)], "This Watabou dungeon cannot be read, at “rects (number 1).h”. It is missing."),
        ([(0, 0, 3, -1)], "“rects (number 1).h”. It should be a whole number from 1 to 1,000, not -1."),
        ([(0, 0, 1000, 1000)] * 400, "400,000,000 squares of floor, and a structure holds at most 100,000."),
        ([(0, 0, 2, 2)] * 501, "This dungeon has 501 rooms, and a structure holds at most 500."),
        ([(999, 0, 5, 5)], "a plan reaches at most 1000 squares from its corner."),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(rects, message):
    with pytest.raises(Problem) as refusal:
        watabou.read(watabou_file(rects))
    assert str(refusal.value).endswith(message)
