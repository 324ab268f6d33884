import pytest

from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import PARCHMENT
from referee_screen.export.request import ExportRequest
from referee_screen.export.sheets.framed_sheet import map_sheet
from referee_screen.export.writers.raster import whole_picture
from referee_screen.hexes.grid import CENTRE, Place, hexagon
from referee_screen.hexes.terms import Side
from referee_screen.model.world import Note
from referee_screen.players.hex_map import known_levels
from referee_screen.players.projection import player_view
from referee_screen.players.view import Countdown
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.travel.departure import ExploreHere, PutParty
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.rules.world.sides import SetSide
from referee_screen.scenes.level import referee_scene
from tests.support.game import NW, N


def test_only_what_has_been_entered_is_there(new_game):
    game = new_game(levels=2, roll_ahead=True).go(N)
    view = player_view(game.campaign)
    assert (set(view.scene.hexes), view.scene.extent, known_levels(game.campaign)) == (
        {CENTRE, Place(0, -1)},
        frozenset(),
        [1],
    )
    assert tuple(one.name for one in view.party) == ("Brakka", "Ilse", "Odo", "Maud")


@pytest.mark.parametrize("side", [Side.SECRET, Side.ONE_WAY_IN])
def test_changing_only_secrets_changes_nothing_the_players_get(qapp, game, side):
    game.dice("Exits", 1).go(N)
    assert game.campaign.here.sides[NW] is Side.WALL
    view, referees = player_view(game.campaign), referee_scene(game.campaign, 1)
    game.do(SetSide(level=1, place=Place(0, -1), direction=NW, side=side), RollAhead(level=1))
    game.do(StartTimer(name="Ambush", count=3), RollHazard(face=5)).engine.write_note(
        Note(level=1, place=CENTRE, text="A trap")
    )
    assert player_view(game.campaign) == view
    sheets = [
        map_sheet(one.scene, ExportRequest(style=PARCHMENT.name), 60) for one in (player_view(game.campaign), view)
    ]
    assert whole_picture(sheets[0], Progress()) == whole_picture(sheets[1], Progress())
    assert referee_scene(game.campaign, 1) != referees


def test_a_found_door_and_a_public_timer_are_shown(game):
    game.do(SetSide(level=1, place=CENTRE, direction=N, side=Side.DOOR), StartTimer(name="Fuse", count=3, public=True))
    view = player_view(game.campaign)
    assert (view.scene.hexes[CENTRE].sides[N], view.countdowns) == (Side.DOOR, (Countdown("Fuse", "3 turns"),))


def test_stairs_show_only_once_their_hex_is_explored(new_game):
    game = new_game(radius=9, roll_ahead=True)
    place = next(hex_.place for hex_ in game.campaign.hexes(1) if hex_.stairs)
    assert not player_view(game.do(PutParty(level=1, place=place)).campaign).scene.hexes[place].stairs_down
    assert player_view(game.do(ExploreHere()).campaign).scene.hexes[place].stairs_down


def test_a_one_way_door_looks_like_any_way_until_its_far_side_is_known(game):
    changes = []
    view = player_view(game.do(SetSide(level=1, place=CENTRE, direction=N, side=Side.ONE_WAY_OUT)).campaign)
    assert view.scene.hexes[CENTRE].sides[N] is Side.OPEN
    game.engine.subscribe(changes.extend)
    game.do(PutParty(level=1, place=Place(0, -1)))
    assert player_view(game.campaign, view, changes).scene.hexes[CENTRE].sides[N] is Side.ONE_WAY_OUT


def test_only_a_known_hex_or_one_beyond_a_known_exit_can_be_pointed_at(new_game):
    game = new_game(levels=2, roll_ahead=True).do(SetSide(level=1, place=CENTRE, direction=N, side=Side.SECRET))
    hexes = [(level, place) for level in (1, 2) for place in hexagon(3)]
    allowed = {one for one in hexes if player_view(game.campaign, pointing=one).pointed_at}
    assert allowed == {(1, CENTRE), *((1, CENTRE.beyond(side)) for side in game.campaign.here.exits)}
    assert (1, CENTRE.beyond(N)) not in allowed
    beyond = CENTRE.beyond(game.campaign.here.exits[0])
    assert player_view(game.campaign, pointing=(1, beyond)).heading.title == "Unexplored"
