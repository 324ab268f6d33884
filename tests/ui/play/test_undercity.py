"""Mazes, routes, scouts and structures, from the window."""

import pytest

from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Extent, Note
from referee_screen.rules.indoors import doorways
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, EditSite, EditStructure, MakeStructure
from referee_screen.rules.world.levels import NewLevel
from referee_screen.rules.world.map_edits import SetSides
from tests.support.game import NE, N, S
from tests.support.playing import ONE, TWO, lay_out


def select(referee, place):
    referee.qtbot.waitUntil(lambda: referee.table.map.is_still)
    referee.click(referee.table.map, referee.table.map.point_of(place).toPoint())


def test_a_maze_is_mapped_route_by_route_and_the_map_shows_which(playing):
    lay_out(playing, Terrain.MAZE, Terrain.CAVERN)
    playing.prepare(SetScore(who=playing.campaign.living[0].id, score="Intelligence", value=10))
    playing.own_dice(RollKind.CHECKS, RollKind.MAP)
    playing.press("W")
    map_ = playing.table.map
    assert ([arrow.direction for arrow in map_.arrows()], map_.scene.hexes[ONE].unmapped) == ([S], (N, S))
    playing.push("New route")
    playing.roll(4, 2)
    assert ("Lost in 5049: still inside" in playing.now, map_.arrows()) == (True, [])
    playing.press("X")
    assert "Roll d12: Exploration check" in playing.now
    playing.roll(9, 1)
    assert (playing.campaign.party.place, map_.scene.hexes[ONE].unmapped) == (TWO, (S,))
    assert "Home: a new route through 5049 first" in playing.reads(playing.table.overlays.home)


def test_a_selected_hex_shows_its_route_and_one_key_travels_it(playing):
    lay_out(playing, Terrain.CAVERN, Terrain.NEIGHBORHOOD, Terrain.CAVERN)
    playing.press("W", "W", "W", "X", "F")
    assert "Home: 3 hexes, 2.5 points, 1 h 30 min" in playing.reads(playing.table.overlays.home)
    select(playing, ONE)
    assert playing.table.hex.ways["route"].about.text() == "2 hexes, 2.5 points, 1 h"
    playing.press("T")
    playing.type("Bell")
    playing.press("Return", "J")
    assert (playing.campaign.party.place, "Time is up: Bell" in playing.now) == (TWO, True)
    playing.press("Return")
    assert (playing.campaign.party.place, playing.campaign.agenda.activity) == (ONE, None)
    playing.press("B")
    assert "At the borehole" in playing.reads(playing.table.overlays.home)


def test_the_way_home_warns_at_the_point_of_no_return(playing):
    lay_out(playing, Terrain.NEIGHBORHOOD, Terrain.NEIGHBORHOOD)
    playing.press("W", "W", "X")
    home = playing.table.overlays.home
    playing.prepare(SetSupply(supply="torches", value=0))
    for lumens, warning in ((4, ""), (3, "Point of no return for light"), (0, "The light will not last the way")):
        playing.prepare(SetSupply(supply="lumens", value=lumens))
        assert home.warning.text() == warning


def test_a_scout_is_sent_and_then_leads(playing):
    lay_out(playing, Terrain.NEIGHBORHOOD)
    brakka, ilse, *_ = playing.campaign.living
    playing.prepare(EditCharacter(who=brakka.id, field="ancestry", value="dwarf"))
    playing.press("O", "Return")
    assert "Ilse scouts 5049" in playing.now
    playing.press("W")
    assert playing.table.hex.ways[N].about.text() == "5 points, 2 h"
    playing.click(playing.table.party.cards[ilse.id].rolls)
    playing.pick("Leads the way")
    assert playing.table.hex.ways[N].about.text() == "2.5 points, 1 h"


def test_a_secret_door_is_searched_for(playing):
    lay_out(playing, Terrain.CAVERN)
    playing.prepare(SetSides(level=1, sides=((ONE, NE),), side=Side.SECRET))
    playing.own_dice(RollKind.CHECKS)
    playing.press("W")
    playing.click(playing.table.hex.ways[NE].button)
    playing.roll(1, 3)
    assert "They miss the secret door" in playing.now
    playing.click(playing.table.hex.ways[NE].button)
    playing.roll(1, 4)
    assert (playing.campaign.here.sides[NE], playing.table.clock.time.text()) == (Side.DOOR, "08:20")


def with_structure(referee, kind, **where):
    lay_out(referee, Terrain.CAVERN, Terrain.CAVERN)
    at = {"level": 1, "place": ONE, "site": 1}
    referee.prepare(
        AddSite(level=1, place=ONE, kind=kind, **where),
        EditSite(**at, changes={"name": "The Old Place"}),
        MakeStructure(**at),
    )
    structure = next(one for one in referee.campaign.records() if one.kind == "structure")
    referee.prepare(*(EditRoom(**at, room=room.number, changes={"occupants": None}) for room in structure.rooms))
    return at


def through(referee, door):
    view = referee.table.centre.views["floor"].view
    referee.click(view, view.point_of_door(door.number).toPoint())
    if referee.buttons("Do it anyway"):
        referee.push("Do it anyway")


def test_a_structure_across_the_way_is_entered_looted_and_left(playing):
    at = with_structure(playing, "mine", side=N, across=True)
    playing.prepare(EditRoom(**at, room=1, changes={"treasure": "A ewer, worth 1,250 sp."}))
    playing.press("W", "W")
    assert (playing.campaign.party.place, "The way lies through The Old Place" in playing.now) == (ONE, True)
    playing.press("Return")
    assert playing.table.centre.currentWidget() is playing.table.centre.views["floor"]
    purse = playing.campaign.party.purse
    playing.push("Take")
    assert playing.campaign.party.purse == purse + 1250
    playing.click(playing.table.room.notes.text.viewport())
    playing.type("**Damp**")
    playing.press("Esc")
    assert (playing.campaign.get(Note, (1, ONE, 1, 1)).text, playing.table.room.notes.page.toPlainText()) == (
        "**Damp**",
        "Damp",
    )
    while structure := playing.campaign.structure:
        doors = [door for door in doorways.doors_from(structure, playing.campaign.party.room) if door.start]
        walked = [entry.title for entry in playing.engine.store.entries()]
        times = {
            door: sum(structure.place_title(door.beyond(playing.campaign.party.room)) in one for one in walked)
            for door in doors
        }
        through(playing, min(doors, key=lambda door: (not door.far_side, times[door])))
    assert "The way north is clear" in playing.now
    playing.press("Return")
    assert (playing.campaign.party.place, playing.campaign.hex(1, ONE).known) == (TWO, Known.EXPLORED)


@pytest.mark.parametrize("binding", [False, True])
def test_the_party_splits_to_hold_a_one_way_door(playing, binding):
    at = with_structure(playing, "maze")
    playing.prepare(EditStructure(**at, changes={"binding": binding}))
    playing.press("W", "X", "U", "Return")
    campaign, page = playing.campaign, playing.table.centre.views["floor"]
    door = next(one for one in doorways.doors_from(campaign.structure, 1) if one.end and one.way is DoorKind.ONE_WAY)
    playing.click(page.walkers[campaign.living[0].id])
    through(playing, door)
    assert [one.room for one in campaign.living] == [1, door.end, door.end, door.end]
    ways = [
        playing.table.room.ways[one.number].button.isVisible()
        for one in campaign.structure.plan.doors
        if one.start == door.end
    ]
    assert (playing.table.room.ways[door.number].button.isVisible(), any(ways)) == (True, not binding)
    playing.push("1 in room 1")
    through(playing, door)
    assert (playing.table.room.ways[door.number].button.isVisible(), "The door behind is gone" in playing.now) == (
        False,
        True,
    )


def test_a_stray_key_in_prep_moves_nothing(playing):
    playing.press("Ctrl+2", "W", "Space", "1")
    assert (playing.engine.undo_name, playing.workspaces.in_prep) == ("", True)
    playing.push("Table")
    playing.press("W")
    assert playing.campaign.party.place != CENTRE


def test_a_second_way_in_is_taken_from_the_hex_panel_or_the_form(playing):
    playing.rule("regions", in_use=True)
    with_structure(playing, "landmark")
    playing.press("W", "X")
    row = playing.table.hex.sites[1, "side"]
    said = row.offer.about
    playing.click(row.button)
    room = playing.campaign.party.room
    assert room > 1 and said == f"to room {room}"
    playing.press("Ctrl+Z", "U")
    playing.choose("By", "A second way in")
    playing.push("Go in")
    assert playing.campaign.party.room == room


def test_the_keys_stay_with_play_after_a_click_that_swaps_panels(playing):
    with_structure(playing, "home")
    playing.press("W", "X")
    playing.click(playing.table.hex.sites[1].button)
    playing.press("Space")
    assert (playing.engine.undo_name, playing.table.room.notes.text.toPlainText()) == ("next turn", "")


def test_the_table_comes_back_to_the_party_from_prep(playing):
    playing.press("Ctrl+1")
    playing.prepare(NewLevel(extent=Extent(radius=2)))
    playing.table.controller.select(2, CENTRE)
    playing.press("F5")
    assert playing.table.map.scene.party == CENTRE
