"""Rolling stuck doors, keys and traps, and keeping them through editing and restocking."""

from collections import Counter
from dataclasses import replace

import pytest

from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.draft import Draft
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Site, Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.structures import door_rolls, structures
from referee_screen.rules.structures.door_edits import PlaceKey
from referee_screen.rules.structures.structure_edits import EditStructure, RedrawPlan
from tests.support.builders import HERE
from tests.support.doors import PIT, build, set_room
from tests.support.floor_plans import reached
from tests.support.game import Game

KEY = 1, CENTRE, 1


def rolled(campaign, kind, salt):
    draft = Draft(campaign)
    hex_ = draft.edit(draft.here, sites=[Site(number=1, kind=kind, name=f"Number {salt}")])
    return structures.make_structure(draft, Dice(draft), hex_, 1, salt), draft


def locks_left_shut(structure):
    """The locks that remain after taking every key that can be reached, again and again."""
    shut = {door.number for door in structure.plan.doors if door.way is DoorKind.LOCKED}
    while True:
        plan = replace(structure.plan, doors=tuple(one for one in structure.plan.doors if one.number not in shut))
        found = {key.door for room in structure.rooms if room.number in reached(plan, OUTSIDE) for key in room.keys}
        if not shut & found:
            return shut
        shut -= found


def test_door3_in_200_rolled_structures_every_lock_can_be_opened_from_the_way_in():
    campaign, states = Game(["Ilse"], scripted=False, full=True).campaign, Counter()
    kinds = [kind.name for kind in campaign.rules.structures.kinds]
    for salt in range(200):
        structure, _ = rolled(campaign, kinds[salt % len(kinds)], salt)
        assert locks_left_shut(structure) == set()
        inner = [door for door in structure.plan.doors if door.start and door.end]
        states.update(structure.state_of(door) for door in inner if door.way in (DoorKind.DOOR, DoorKind.LOCKED))
    assert states.pop(DoorState.LOCKED) >= 30
    assert states[DoorState.STUCK] / states.total() == pytest.approx(1 / 6, abs=0.04)


def test_a_seed_rolls_the_same_rooms_with_doors_off_and_they_catch_up_when_switched_on():
    game = Game(["Ilse"], scripted=False, full=True)
    pit = Row(low=1, high=1, name=PIT.name, tell=PIT.tell, text=PIT.text, choices=PIT.choices)
    on, off, traps = Draft(game.campaign), Draft(game.campaign), 0
    off.edit(off.rules, doors=off.rules.doors.replace(in_use=False))
    for campaign in (on, off):
        campaign.edit(campaign.one(Table, on.rules.structures.traps), dice="d1", rows=[pit])
    for salt in range(12):
        (new, _), (old, draft) = rolled(on, "vault", salt), rolled(off, "vault", salt)
        assert not (old.door_details or any(room.keys or room.trap for room in old.rooms))
        draft.put(on.rules)
        assert door_rolls.roll_doors(draft, Dice(draft), old) == new
        for room in (room for room in new.rooms if room.trap):
            assert (room.trap, room.contents, PIT.choices[0] in room.choices) == (PIT, "", False)
            assert old.room(room.number).contents == "Trap. Pit. Tell: The floor sags. A lid tips."
            traps += 1
    assert traps


def test_a_row_that_has_its_tell_in_its_text_is_read():
    trap = door_rolls.trap_from(Row(low=1, high=1, name="Jet", text="Tell: a clean stripe. Save or take 2d6."))
    assert (trap.tell, trap.text) == ("A clean stripe.", "Save or take 2d6.")


def test_keys_and_traps_survive_redrawing_and_restocking():
    game = build(Game(["Ilse"], scripted=False, full=True).die_off(), DoorKind.DOOR, DoorKind.LOCKED, DoorKind.DOOR)

    def redraw(edit, *arguments):
        game.do(RedrawPlan(**HERE, plan=edit(game.campaign.one(Structure, KEY).plan, *arguments), anyway=True))
        return game.campaign.one(Structure, KEY)

    game.do(PlaceKey(**HERE, door=3, room=1), set_room(1, trap=PIT.replace(state="sprung").stored_fields()))
    game.do(EnterSite(site=1, anyway=True), GoToRoom(), EditStructure(**HERE, changes={"by_hand": False}))
    room = game.do(structures.Restock(days=0)).campaign.one(Structure, KEY).room(1)
    assert ([key.door for key in room.keys], room.trap.state) == ([3], TrapState.SPRUNG)
    redraw(editing.add_door, OUTSIDE, 4, DoorKind.ARCH)
    moved = redraw(editing.remove_room, 1)
    assert moved.key_of(3)[0].number in (3, 4)
    assert locks_left_shut(moved) == set()
    assert redraw(editing.set_door, 3, DoorKind.DOOR).key_of(3) is None
