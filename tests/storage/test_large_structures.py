"""A structure of many rooms is saved whole, and a step of its history costs only what it changed."""

from referee_screen.model.change import Change
from referee_screen.model.history import Step
from referee_screen.model.world.doors import DoorDetail
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.storage.codec import Encoder
from referee_screen.storage.steps import read_steps, step_json
from tests.support.dungeons import keyed, put_under_the_party, warren
from tests.support.game import state


def test_changes_far_apart_are_stored_alone_and_read_back_either_way():
    middle = range(2, 200)
    before = keyed(warren(100), doors_seen=tuple(middle), door_details=[DoorDetail(number=one) for one in middle])
    first, *between, last = before.rooms
    after = before.with_detail(DoorDetail(number=1)).with_detail(DoorDetail(number=150, seen_open=True))
    after = after.replace(rooms=(first.replace(seen=True), *between, last.replace(seen=True)), doors_seen=range(1, 201))
    stored = step_json(Step("", (), (Change(before, after),)), Encoder())
    assert len(stored) < 600
    for present, backwards in ((after, True), (before, False)):
        (step,) = read_steps([stored], lambda kind, key, present=present: present, backwards=backwards)
        assert step.changes == (Change(before, after),)


def test_moves_in_a_large_structure_are_saved_and_undone(full_game):
    game = full_game.die_off()
    put_under_the_party(game.engine, warren(60))
    before = state(game.engine)
    game.do(EnterSite(site=1, anyway=True), GoToRoom(door=2))
    assert game.engine.store.load().structure == game.campaign.structure
    game.engine.undo()
    game.engine.undo()
    assert state(game.engine) == before
