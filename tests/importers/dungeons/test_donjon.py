"""Reading donjon's dungeons."""

import pytest

from referee_screen.common.errors import Problem
from referee_screen.floors.plan import OUTSIDE, DoorKind, DoorState, FloorStyle
from referee_screen.hexes.grid import CENTRE
from referee_screen.importers.dungeons import donjon, watabou
from referee_screen.model.table import Row
from referee_screen.model.world import Structure
from referee_screen.rules.items.treasure_words import read_treasure, sums_in
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.tables.bestiary import read_row
from referee_screen.scenes.floor import referee_floor
from tests.support.generated_dungeons import donjon_file, salt_works


def ways(found):
    return [(door.start, door.end, door.way) for door in found.plan.doors]


def test_the_plan_comes_from_the_cells_with_each_door_once_and_the_egress_first():
    assert (donjon.recognises(salt_works()), watabou.recognises(salt_works())) == (True, False)
    found = donjon.read(salt_works())
    assert (found.name, found.plan.feet, found.warnings) == ("The Salt Works", 10, ())
    assert found.story == "Dwarves boiled salt here.\n\nWalls: Crusted."
    assert [one.number for one in found.plan.chambers if not one.is_corridor] == [1, 2, 3]
    assert ways(found) == [
        (OUTSIDE, 4, DoorKind.ARCH),
        (OUTSIDE, 5, DoorKind.STAIRS),
        (1, 2, DoorKind.DOOR),
        (2, 6, DoorKind.SECRET),
        (4, 1, DoorKind.ARCH),
        (1, 5, DoorKind.DOOR),
        (2, 5, DoorKind.DOOR),
        (6, 3, DoorKind.LOCKED),
        (7, OUTSIDE, DoorKind.STAIRS),
        (6, 7, DoorKind.OPENING),
    ]
    assert [(door.path, door.far_side) for door in found.plan.doors if door.way is DoorKind.STAIRS] == [
        (((10, 9),), False),
        (((16, 4),), True),
    ]


def test_a_door_is_all_that_its_description_says_and_the_referee_can_read_it(full_game):
    found = donjon.read(salt_works())
    parts = {"plan": found.plan, "rooms": found.rooms, "door_details": found.door_details}
    structure = Structure(level=1, place=CENTRE, site=1, **parts)
    campaign = full_game.do(AddSite(level=1, place=CENTRE, kind="tomb")).campaign
    looks = referee_floor(campaign, structure).door_looks
    assert looks[3].words.splitlines() == [
        "Door: stuck, trapped",
        "Trapped and Stuck Iron Door (slides up).",
        "Trap: Salt Jet (armed). DC 12 to find; 1d6 damage.",
    ]
    assert looks[4].words.endswith("Locked Stone Door. It is behind the pans.")
    assert (looks[4].state, looks[6].portcullis, looks[8].state) == (DoorState.LOCKED, True, DoorState.LOCKED)


def test_the_key_has_occupants_treasure_and_traps_and_nothing_for_the_players(game):
    rooms = donjon.read(salt_works()).rooms
    first, second, third, _, south, east, _ = rooms
    assert (first.contents, second.contents) == ("A pool of brine grants a wish.\n\nHoard total 50 gp.", "")
    assert (first.occupants.name, first.occupants.count) == ("Brine Rats", 3)
    assert first.occupants.text == "3 Brine Rats (cr 1/8, mm 1) and 1 x Pan Keeper (cr 1, mm 2); hard, 275 xp."
    coin, gems, scroll = read_treasure(game.campaign, first.treasure)
    thirty, ten = sums_in(game.campaign, "30 gp, 10 gp")
    assert (coin.amount, gems.name, gems.value, scroll.name) == (
        thirty,
        "2 x salt gem",
        f"({ten})x2",
        "Scroll of Thirst",
    )
    assert (third.contents, third.treasure) == (
        "Hidden Trapped and Locked Lead Chest. It holds the treasure.",
        "409 sp",
    )
    assert third.trap.words == "Crust Pit (armed). (10', 1d6 damage). Also: Needle Trap, on the chest."
    assert (south.trap.name, east.contents, east.trap) == ("Bricks from Above", "Salt hangs from the roof.", None)
    assert not any(room.read_aloud or room.name or (room.trap and room.trap.tell) for room in rooms)


def test_wandering_monsters_are_rows_that_the_rules_can_meet(game):
    found = donjon.read(salt_works())
    waiting = found.rooms[0].occupants
    rows = (*found.wandering.rows, Row(low=0, high=0, name=waiting.name, text=waiting.text))
    met = [read_row(game.campaign, row) for row in rows]
    assert found.wandering.dice == "1d2"
    assert [(one.creature.name, one.number, one.is_a_creature) for one in met] == [
        ("1st Level Warrior Goblin", "4", True),
        ("Salt Wight", "1", True),
        ("Brine Rat", "3", True),
    ]
    assert met[1].about.endswith("looking for water.")


def test_a_passage_runs_on_to_meet_a_round_or_many_sided_room():
    found = donjon.read(salt_works())
    assert (found.plan.chambers[1].look, found.plan.doors[6].path) == (
        FloorStyle.ROUND,
        ((7, 6), (7, 7), (7, 8), (7, 9)),
    )
    drawing = "11111... 11111... 11111... 11111... 11111D+<"
    diamond = donjon.read(donjon_file(drawing, [{"id": 1, "shape": "polygon", "polygon": 4}]))
    assert diamond.plan.chambers[0].outline == (((2.5, 0), (5, 2.5), (2.5, 5), (0, 2.5)),)
    assert diamond.plan.doors[1].passage == ((3, 4), (4, 4), (5, 4))
    crossed = donjon.read(donjon_file(f"{drawing} ....D... ....+...", [{"id": 1, "shape": "circle"}]))
    assert len(crossed.plan.chambers[0].squares) == 25
    assert crossed.warnings == ("A round or many-sided room is drawn square if its doors need that: room 1.",)


def test_caves_open_into_each_other_and_take_the_scraps_beside_them():
    drawing = """
        .+111222.........
        ++111222+++++333.
        ..111222+++++333+
        ........+++++333.
    """
    found = donjon.read(donjon_file(drawing, [{"id": number, "blocks": [{}]} for number in (1, 2, 3)]))
    assert [(len(one.squares), one.look) for one in found.plan.chambers] == [
        (size, FloorStyle.CAVE) for size in (12, 9, 10, 15)
    ]
    assert ways(found) == [(OUTSIDE, 1, "stairs"), (1, 2, "opening"), (2, 4, "opening"), (3, 4, "opening")]
    assert found.warnings == ("The file shows no way in, so stairs from outside have been put in room 1.",)


def test_the_main_way_in_is_not_one_that_ends_at_a_secret_door():
    found = donjon.read(donjon_file("......... ++S111D++ .........", margin=1))
    assert [door.path for door in found.plan.doors if door.start == OUTSIDE] == [((9, 1), (8, 1)), ((-1, 1), (0, 1))]


def test_what_is_not_understood_is_listed_and_its_words_are_kept():
    gate = {"east": [{"row": 0, "col": 2, "type": "curtain", "desc": "Bead Curtain"}]}
    rooms = [{"id": 1, "shape": "star", "doors": gate, "contents": {"detail": {"trick": ["It turns"]}}}, {"id": 4}]
    data = donjon_file("11D22+<.3", rooms, weather="wet")
    data["cells"][0][0] |= 8
    found = donjon.read(data)
    assert (found.rooms[0].contents, found.door_details[0].words) == ("Trick: It turns", "Bead Curtain.")
    assert found.warnings == (
        "These parts of the file were not understood: “weather” and “rooms.contents.detail.trick”.",
        "Some cells have bits that were not understood: 8.",
        "The file has an entry for room 4, which the map does not show.",
        "The shape of room 1 was not understood, so its cells are drawn.",
        "Doors of a type that is not known were read from their cells and their words: “curtain”.",
        "No way leads from outside to rooms 3 and 4.",
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cells": [[0]]}, "This dungeon has no rooms and no corridors."),
        ({"cells": [[2, "wall"]]}, "cannot be read, at “cells (number 1) (number 2)”. It should be a whole number"),
        ({"cells": [[4] * 1000] * 1000}, "has 1,000,000 cells, and at most 400,000 can be read."),
        ({"rooms": [{"id": n} for n in range(1, 502)]}, "has 501 rooms, and a structure holds at most 500."),
        ({"rooms": [None, {}]}, "at “rooms (number 2).id”. It is missing."),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(changes, message):
    with pytest.raises(Problem) as refusal:
        donjon.read(salt_works() | changes)
    assert message in str(refusal.value)
