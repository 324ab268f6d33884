"""What an export without the state of play puts back: traps and bars, and a map with no marks of the party's."""

from referee_screen.export.gather_maps import floor_scene, level_scene
from referee_screen.export.request import ExportRequest
from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.floors.scene import MarkKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.choices.traps import SpringTrap
from referee_screen.rules.indoors.door_actions import HandleDoor, Handling
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.carrying import PutDown
from referee_screen.scenes.floor import no_pictures
from tests.support.doors import build, set_door, set_room
from tests.support.game import MAZE, N

AS_PLAYED, AS_PREPARED = ExportRequest(), ExportRequest(state_of_play=False)


def test_sprung_traps_are_armed_and_an_unbarred_door_is_barred_again(full_game):
    game = build(full_game.die_off(), DoorKind.DOOR)
    game.do(set_room(1, trap={}), set_door(2, state="barred", bar_in=1, trap={}), EnterSite(site=1, anyway=True))
    game.do(SpringTrap(), SpringTrap(door=2), HandleDoor(door=2, how=Handling.UNBAR), GoToRoom(door=2))

    def drawn(request):
        plan = floor_scene(game.campaign, request, (1, CENTRE, 1), no_pictures)
        return [mark.kind for mark in plan.marks[1]], plan.door_looks[2].trapped, plan.door_looks[2].state

    assert drawn(AS_PLAYED) == ([MarkKind.SPENT_TRAP], False, DoorState.OPEN)
    assert drawn(AS_PREPARED) == ([MarkKind.TRAP], True, DoorState.BARRED)


def test_caches_and_exits_not_yet_mapped_are_left_out(full_game):
    game = full_game.die_off().dice("Terrain", MAZE).dice("Exits", 2).go(N).do(PutDown(supply="purse", amount=40))

    def drawn(request):
        maze = level_scene(game.campaign, request, 1).hexes[game.campaign.party.place]
        return maze.cached, len(maze.unmapped)

    assert (drawn(AS_PLAYED), drawn(AS_PREPARED)) == ((True, 3), (False, 0))
