"""Doors, traps and scouts in the real window, and the clicks that they take."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.reference import to_room
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Note, Structure
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.structures.door_edits import PlaceKey
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.play.centre.floor.page import FloorPage
from referee_screen.ui.play.panels.room import RoomPanel
from referee_screen.ui.prep.map.structure_editor import StructureEditor
from tests.support.builders import HERE
from tests.support.doors import PIT, build, set_room

KEY = 1, CENTRE, 1


@pytest.fixture
def inside(playing_in_full):
    """The party in the first of four rooms, with a door and then a locked door ahead."""
    referee = playing_in_full
    referee.die_off()
    builder = SimpleNamespace(do=lambda *actions: referee.prepare(*actions) or builder)
    build(builder, DoorKind.DOOR, DoorKind.LOCKED, DoorKind.DOOR)
    referee.prepare(EnterSite(site=1, anyway=True))
    return referee


def plan_of(referee):
    view = referee.window.findChild(FloorPage).view
    view.repaint()
    return view


def click_door(referee, door):
    view = plan_of(referee)
    referee.click(view, view.point_of_door(door).toPoint())


def state(referee, door):
    structure = referee.campaign.one(Structure, KEY)
    return structure.state_of(structure.door(door))


def test_going_is_one_click_and_listening_or_picking_is_two(inside):
    ilse = inside.campaign.living[1]
    ghouls = {"name": "Ghouls", "count": 6, "text": "6 Ghouls. They gnaw."}
    inside.prepare(set_room(3, occupants=ghouls, treasure="9 sp"), PlaceKey(**HERE, door=3, room=1))
    inside.prepare(EditCharacter(who=ilse.id, field="training", value=["training", "tools"]))
    inside.engine.write_note(Note(level=1, place=CENTRE, site=1, room=3, text="They owe <Oda>."))
    inside.click(inside.named("What can be done: East door"))
    inside.pick("Listen")
    assert "Listen at the east door" in inside.now
    click_door(inside, 2)
    assert (inside.campaign.party.room, inside.popup) == (2, None)

    click_door(inside, 3)
    offered = [action.text() for action in inside.popup.actions()]
    assert offered[:2] == ["Locked. Its key is in room 1: Brass key.", "Pick\tIlse · certain · 1 turn"]
    inside.own_dice(RollKind.CHECKS)
    inside.pick("Somebody else", "Odo", "Listen")
    inside.roll(6)
    assert "They hear 6 Ghouls." in inside.now
    click_door(inside, 3)
    inside.pick("Pick")
    assert state(inside, 3) is DoorState.OPEN

    view = plan_of(inside)
    assert view.words_at(view.point_of(3)) == "Occupants: 6 Ghouls\nTreasure: 9 sp\nYour note: They owe <Oda>."
    assert view.words_at(view.point_of_door(4)) == "Door: shut"
    inside.click(view, view.point_of(3).toPoint())
    assert "6 Ghouls. They gnaw." in inside.reads(inside.window.findChild(RoomPanel))


def test_door4_a_scout_goes_by_a_drag_or_two_clicks_and_meets_the_trap_in_the_dark(inside):
    inside.prepare(set_room(2, trap=PIT.stored_fields()))
    view, left = plan_of(inside), Qt.MouseButton.LeftButton
    QTest.mousePress(view, left, pos=view.point_of_token(1, 2).toPoint())
    QTest.mouseRelease(view, left, pos=view.point_of(2).toPoint())
    inside.settle()
    assert [one.room for one in inside.campaign.living] == [1, 1, 2, 1]
    for words in ("Odo is in the dark", "The floor sags.", "A lid tips."):
        assert words in inside.now
    panel = inside.window.findChild(RoomPanel)
    assert "Here: Odo, in the dark." in inside.reads(panel)
    assert "A lid tips." not in inside.reads(panel)
    assert not inside.buttons("Study the hinge")
    inside.push("More…", inside.table.now)
    assert inside.buttons("Study the hinge")
    inside.push("Avoid")
    assert not inside.buttons("Disarm")
    assert "Trap: Pit (found). A lid tips." in inside.reads(panel)

    inside.press("Ctrl+Z", "Ctrl+Z")
    inside.click(view, plan_of(inside).point_of_token(1, 1).toPoint())
    click_door(inside, 2)
    assert [one.room for one in inside.campaign.living] == [1, 2, 1, 1]

    inside.press("Ctrl+Z")
    click_door(inside, 2)
    inside.own_dice(RollKind.CHECKS)
    for name in ("Ilse", "Maud", "Spring"):
        inside.push(name, inside.table.now)
    inside.roll(20, 20)
    assert "Ilse and Maud pass the save." in inside.now
    assert inside.buttons("Study the hinge")


def test_prep_sets_a_trap_and_a_doors_state(inside):
    inside.table.controller.edit(to_room(*KEY, 2))
    inside.settle()
    inside.push("Add a trap")
    inside.set(inside.field("Name of the trap"), "Pit")
    inside.named("State of the trap").setFocus()
    inside.press("Down")
    assert inside.campaign.one(Structure, KEY).room(2).trap.words == "Pit (found)."
    view = inside.window.findChild(StructureEditor).findChild(FloorCanvas)
    for door, picks in ((2, ("State", "Stuck")), (3, ("Key", "In room 2")), (4, ("Portcullis",))):
        inside.click(view, view.point_of_door(door).toPoint())
        inside.pick(*picks)
    structure = inside.campaign.one(Structure, KEY)
    assert [structure.state_words(structure.door(door)) for door in (2, 3, 4)] == ["stuck", "locked", "down"]
    assert structure.key_of(3)[0].number == 2


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_the_others_are_called_to_a_scout_with_one_click(inside, in_a_fight):
    scout = inside.campaign.living[1].id
    inside.prepare(
        set_room(2, occupants={"name": "Ponies", "count": 2, "text": "HD 2, ML 7"}), GoToRoom(door=2, who=(scout,))
    )
    if in_a_fight:
        inside.push("Fight")
    inside.push("Call the others")
    assert ([one.room for one in inside.campaign.living], inside.campaign.encounter.title) == ([2] * 4, "Ponies")
    assert not inside.buttons("Call the others")


def test_one_is_called_to_a_scout_by_dragging_their_token(inside):
    scout = inside.campaign.living[1].id
    inside.prepare(
        set_room(2, occupants={"name": "Ponies", "count": 2, "text": "HD 2, ML 7"}), GoToRoom(door=2, who=(scout,))
    )
    view, left = plan_of(inside), Qt.MouseButton.LeftButton
    QTest.mousePress(view, left, pos=view.point_of_token(1, 1).toPoint())
    QTest.mouseRelease(view, left, pos=view.point_of(2).toPoint())
    inside.settle()
    assert ([one.room for one in inside.campaign.living], inside.campaign.encounter.title) == ([1, 2, 2, 1], "Ponies")


def test_one_of_a_supply_is_in_the_singular(inside):
    inside.prepare(SetSupply(supply="lumens", value=1), SetSupply(supply="torches", value=1))
    words = inside.reads(inside.table.party).split()
    assert {"lumen", "lumens", "torch", "torches"} & set(words) == {"lumen", "torch"}
