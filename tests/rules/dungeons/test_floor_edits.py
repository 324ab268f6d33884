import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors import editing
from referee_screen.floors.plan import Chamber, Door, DoorKind, DoorState, FloorPlan, block
from referee_screen.floors.scene import BrushStroke
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.world import Structure
from referee_screen.rules.dungeons.floor_edits import AddFloor, FitGrid, NameFloor, RemoveFloor, SetFloorPicture
from referee_screen.rules.dungeons.room_numbers import NumberRoom, SwapRooms
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.showing.brush import BrushOver
from referee_screen.rules.structures.door_edits import EditDoor
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure, RedrawPlan
from referee_screen.storage import steps
from referee_screen.storage.codec import Encoder
from tests.support.things import TWO_ROOMS, VAULT


@pytest.fixture
def vault(game):
    game.do(AddSite(level=1, place=CENTRE, kind="vault"), MakeStructure(**VAULT, blank=True))
    return game.do(RedrawPlan(**VAULT, plan=TWO_ROOMS))


def structure(game):
    return game.campaign.one(Structure, (1, CENTRE, 1))


def redraw(game, edit, *arguments):
    game.do(RedrawPlan(**VAULT, plan=edit(structure(game).plan, *arguments)))


def test_the_first_floor_is_removed_only_on_purpose_and_the_next_takes_its_place(vault):
    with pytest.raises(Refusal, match="only floor"):
        vault.do(RemoveFloor(**VAULT))
    vault.do(AddFloor(**VAULT), NameFloor(**VAULT, floor=1, name="Cellars"))
    vault.do(SetFloorPicture(**VAULT, picture="a"), SetFloorPicture(**VAULT, floor=1, picture="b"))
    redraw(vault, editing.add_room, (0, 0), (2, 2), 1)
    redraw(vault, editing.add_stairs, (1, (1, 1)), (3, (2, 2)), False)
    vault.do(EditRoom(**VAULT, room=2, changes={"name": "Crypt"}))
    before = structure(vault)
    with pytest.raises(Refusal, match="its picture, the 2 places drawn on it and room 2 Crypt"):
        vault.do(RemoveFloor(**VAULT))
    vault.do(RemoveFloor(**VAULT, anyway=True))
    after = structure(vault)
    assert [(one.number, one.name, one.picture) for one in after.floors] == [(0, "Cellars", "b")]
    assert (after.plan, [room.number for room in after.rooms]) == (FloorPlan((Chamber(3, block(0, 0, 3, 3)),), ()), [3])
    vault.engine.undo()
    assert structure(vault) == before


def test_a_new_grid_takes_rooms_strokes_and_the_state_of_doors_with_it(vault):
    with pytest.raises(Refusal, match="no picture"):
        vault.do(FitGrid(**VAULT, corner=(0, 0), squares=60))
    vault.do(SetFloorPicture(**VAULT, picture="a"), AddFloor(**VAULT))
    vault.do(EnterSite(site=1, anyway=True), BrushOver(points=((1, 1), (3, 1)), radius=1.5))
    redraw(vault, editing.set_door, 2, DoorKind.DOOR)
    vault.do(EditDoor(**VAULT, door=2, changes={"state": "stuck"}))
    vault.do(FitGrid(**VAULT, corner=(1, 0), squares=60, feet=10))
    new = structure(vault)
    assert (new.plan.feet, [one.squares for one in new.floors]) == (10, [60, 30])
    assert new.floor(0).brushed == (BrushStroke(((3, 2), (7, 2)), 3),)
    assert (new.plan.chambers[1].squares, new.state_of(new.door(2))) == (block(9, 0, 8, 8), DoorState.STUCK)


def test_the_players_picture_needs_the_referees_and_goes_with_it(vault):
    with pytest.raises(Refusal, match="your own picture first"):
        vault.do(SetFloorPicture(**VAULT, picture="b", for_players=True))
    vault.do(SetFloorPicture(**VAULT, picture="a"), SetFloorPicture(**VAULT, picture="b", for_players=True))
    assert structure(vault).pictures == ["a", "b"]
    vault.do(SetFloorPicture(**VAULT, picture=""))
    assert structure(vault).pictures == []


def test_a_bare_room_is_renumbered_and_a_keyed_one_is_labelled(vault):
    vault.do(EditRoom(**VAULT, room=1, changes={"name": "Hall"}))
    vault.do(NumberRoom(**VAULT, room=2, label="14"), NumberRoom(**VAULT, room=1, label=" 4a "))
    assert [(room.number, room.label) for room in structure(vault).rooms] == [(1, "4a"), (14, "14")]
    assert structure(vault).door(2).end == 14
    with pytest.raises(Refusal, match="There is a room 4a already"):
        vault.do(NumberRoom(**VAULT, room=14, label="4a"))
    redraw(vault, editing.remove_shape, 1)
    vault.do(NumberRoom(**VAULT, room=14, label="4a"), NumberRoom(**VAULT, room=1, label=""))
    assert [(room.label, room.name) for room in structure(vault).rooms] == [("1", "Hall")]
    assert structure(vault).plan.chambers == (Chamber(1, block(4, 0, 4, 4)),)


def test_two_rooms_swap_places_and_a_bar_stays_on_its_side(vault):
    redraw(vault, editing.set_door, 2, DoorKind.DOOR)
    vault.do(EditDoor(**VAULT, door=2, changes={"state": "barred", "bar_in": 2}), SwapRooms(**VAULT, room=1, other=2))
    assert (structure(vault).plan.owners()[0, 0], structure(vault).detail(2).bar_in) == (2, 1)
    vault.do(EditRoom(**VAULT, room=2, changes={"seen": True}))
    with pytest.raises(Refusal, match="have seen room 2"):
        vault.do(SwapRooms(**VAULT, room=1, other=2))


def test_history_keeps_only_what_an_edit_changed_of_a_large_plan(vault):
    chambers = tuple(Chamber(1 + n, block(n % 20 * 3, n // 20 * 3, 3, 3)) for n in range(200))
    ways = [(n, n + 1, (2, 1), (3, 1)) for n in range(200) if n % 20 < 19]
    ways += [(n, n + 20, (1, 2), (1, 3)) for n in range(180)]
    doors = tuple(
        Door(number, n + 1, other + 1, DoorKind.DOOR, path=tuple((n % 20 * 3 + x, n // 20 * 3 + y) for x, y in path))
        for number, (n, other, *path) in enumerate(ways, 1)
    )
    vault.do(RedrawPlan(**VAULT, plan=FloorPlan(chambers, doors)))
    for edit, *arguments in (
        (editing.remove_room, 50),
        (editing.remove_shape, 90),
        (editing.add_room, (-3, 0), (-1, 2)),
    ):
        before = structure(vault)
        action = RedrawPlan(**VAULT, plan=edit(before.plan, *arguments))
        transaction = vault.engine.prepare(action)
        assert sum(len(steps.step_json(step, Encoder())) for step in transaction.steps) < 1_500
        vault.engine.do(action)
        after = structure(vault)
        vault.engine.undo()
        assert structure(vault) == before
        vault.engine.redo()
        assert structure(vault) == after
