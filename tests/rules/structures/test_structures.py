import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Structure
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.encounters.meetings import MeetWaiting, StartEncounter
from referee_screen.rules.fights import combat
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.indoors import doorways, looting, rooms, tasks
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.referee.rulings import SetClock
from referee_screen.rules.structures import structure_edits, structures
from referee_screen.rules.supplies import light
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel import departure, pathfinding
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.builders import HERE, row_of_rooms
from tests.support.game import DAY, MAZE, UNIQUE, N, S

FIRST, SECOND = Place(0, -1), Place(0, -2)
HOGS = {"name": "Tallow hogs", "count": 2}


@pytest.fixture
def game(new_game):
    return new_game("A", "B").do(structure_edits.AddSite(level=1, place=CENTRE, kind="tomb"))


def doors(game, name):
    return [door.number for door in doorways.doors_from(game.campaign.structure, game.who(name).room)]


def test_city6_a_binding_door_works_both_ways_and_hides_the_others_while_it_is_held(game):
    row_of_rooms(game, DoorKind.ONE_WAY, DoorKind.ONE_WAY).do(
        structure_edits.EditStructure(**HERE, changes={"binding": True})
    )
    b_goes = GoToRoom(room=2, who=(game.id("B"),))
    assert doors(game.do(EnterSite(site=1), b_goes), "B") == [2]
    assert game.do(GoToRoom(room=1, who=(game.id("B"),))).who("B").room == 1
    game.do(b_goes, GoToRoom(room=2, who=(game.id("A"),)))
    assert doors(game, "A") == doors(game, "B") == [3]
    with pytest.raises(Refusal, match="cannot find that door"):
        game.do(GoToRoom(door=2))


def test_a_plain_one_way_door_can_be_held_and_soundproof_ones_let_no_noise_out(game):
    row_of_rooms(game, DoorKind.ONE_WAY, DoorKind.ONE_WAY).do(
        structure_edits.EditStructure(**HERE, changes={"soundproof": True})
    )
    assert doors(game.do(EnterSite(site=1), GoToRoom(room=2, who=(game.id("B"),))), "B") == [2, 3]
    with pytest.raises(Refusal, match="soundproof"):
        game.do(RollHazard(noise=True))


def test_each_room_on_the_way_takes_a_turn_and_only_rooms_come_to_are_seen(game):
    row_of_rooms(game, DoorKind.DOOR, DoorKind.DOOR, DoorKind.DOOR).do(
        EnterSite(site=1), GoToRoom(room=2), GoToRoom(room=3)
    )
    assert [room.seen for room in game.campaign.structure.rooms] == [True, True, True, False]
    with pytest.raises(Refusal, match="come out first"):
        game.go(N)
    assert (game.do(GoToRoom()).elapsed, game.campaign.structure) == (60, None)


def test_locked_doors_are_forced_and_secret_ones_searched_for(game):
    row_of_rooms(game, DoorKind.LOCKED, DoorKind.SECRET).do(EnterSite(site=1))
    with pytest.raises(Refusal, match="locked"):
        game.do(GoToRoom(room=2))
    force = next(task for task in tasks.usual_tasks(game.campaign) if task.door)
    game.dice("task", 4, 1, 3, 3, 1, 6).do(tasks.WorkOnTask(task=force), GoToRoom(room=2))
    search = tasks.WorkOnTask(task=tasks.usual_tasks(game.campaign)[0])
    assert (doors(game.do(search), "A"), "secret" in game.player_text) == ([2], False)
    assert (doors(game.do(search), "A"), "secret" in game.player_text) == ([2, 3], True)


def test_what_is_in_a_room_is_met_once_with_nothing_left_to_resume(game):
    row_of_rooms(game, DoorKind.DOOR).do(
        structure_edits.EditRoom(**HERE, room=1, changes={"occupants": HOGS}), EnterSite(site=1)
    )
    assert (len(game.campaign.encounter.foes), game.campaign.agenda.activity) == (2, None)
    game.do(NextGo(), combat.EndEncounter(), GoToRoom(room=2), GoToRoom(room=1))
    assert game.campaign.encounter is None


def test_a_wandering_monster_does_not_displace_what_is_in_the_room(game):
    row_of_rooms(game, DoorKind.DOOR).do(
        structure_edits.EditRoom(**HERE, room=2, changes={"occupants": HOGS}), EnterSite(site=1)
    )
    game.hazards(1).do(GoToRoom(room=2))
    assert game.campaign.encounter.table == "encounters-1"
    assert game.do(combat.EndEncounter()).campaign.encounter.parts["what"].why == "waiting here"


def test_a_walk_that_an_encounter_stops_ends_by_itself_afterwards(game):
    row_of_rooms(game, DoorKind.DOOR, DoorKind.DOOR).do(EnterSite(site=1), GoToRoom(room=2), GoToRoom(room=3))
    assert game.hazards(1).do(GoToRoom(room=1)).elapsed == 40
    assert (game.do(combat.EndEncounter()).elapsed, game.campaign.agenda.activity) == (50, None)


def test_an_encounter_prepared_in_a_hex_waits_for_the_party(game):
    game.go(N, S).do(EditHexes(level=1, places=(FIRST,), changes={"prepared": HOGS})).go(N)
    assert (game.campaign.encounter.title, game.campaign.here.prepared) == ("Tallow hogs", None)


def test_loot_goes_to_the_purse_once_and_an_artifact_keeps_its_true_name(game):
    artifact = game.campaign.all(Artifact)[0]
    hoard = {"treasure": "A cup, 1,200 sp, and 30 sp loose.", "artifact": artifact.id}
    row_of_rooms(game).do(
        structure_edits.EditRoom(**HERE, room=1, changes=hoard), EnterSite(site=1), looting.Loot(room=1)
    )
    assert (game.campaign.party.purse, artifact.vague_name in game.player_text, artifact.name in game.player_text) == (
        2030,
        True,
        False,
    )
    with pytest.raises(Refusal, match="nothing there"):
        game.do(looting.Loot(room=1))


def barred(game):
    game.dice("Structures", 1).dice("Central", 2).dice("At which exit", 1).dice("Across the way", 1).go(N, N)
    assert (game.campaign.here.place, departure.barring_site(game.campaign).number) == (FIRST, 1)
    return game


def test_a_structure_across_the_way_stops_the_journey_until_it_is_passed_through(game):
    with pytest.raises(Refusal, match="stands across the way north"):
        barred(game).go(N)
    row_of_rooms(game, at={**HERE, "place": FIRST}).do(EnterSite(site=1), GoToRoom(door=2)).go(N)
    assert (game.campaign.here.place, game.campaign.party.points_spent, game.elapsed) == (SECOND, 5, 140)


def test_a_structure_waved_aside_costs_nothing_more_and_never_stops_the_party_again(game):
    assert barred(game).do(departure.WaveAside()).campaign.here.place == SECOND
    assert (game.elapsed, game.go(S, S, N, N).campaign.here.place) == (120, SECOND)


def test_a_route_goes_on_after_a_structure_across_the_way(game):
    game.go(N, N, N, S, S, S).do(structure_edits.AddSite(level=1, place=FIRST, kind="tomb", side=N, across=True))
    at, goal = {**HERE, "place": FIRST, "site": game.campaign.hex(1, FIRST).sites[-1].number}, Place(0, -3)
    row_of_rooms(game, at=at).do(departure.PutParty(level=1, place=CENTRE), pathfinding.TravelTo(level=1, place=goal))
    assert game.do(EnterSite(site=at["site"]), GoToRoom(door=2)).go(N).campaign.here.place == goal


def test_a_secret_exit_is_found_by_going_through_its_structure_or_by_searching(game):
    game.dice("Terrain", MAZE).dice("Exits", 1).dice("Structures", 4).go(N)
    through, searched = (site for site in game.campaign.here.sites if site.secret_exit)
    row_of_rooms(game, at={**HERE, "place": FIRST, "site": through.number})
    game.do(EnterSite(site=through.number, anyway=True), GoToRoom(door=2))
    assert [game.campaign.here.sides[site.side] for site in (through, searched)] == [Side.DOOR, Side.SECRET]
    game.dice("task", 1, 4).do(tasks.WorkOnTask(task=tasks.search_of(searched.side)))
    assert game.campaign.here.sides[searched.side] is Side.DOOR


def test_a_structure_is_made_once_and_restocked_only_where_visited_and_left_alone(game):
    game.rule("structures", stocking=["trap"]).do(EnterSite(site=1, anyway=True), GoToRoom(anyway=True))
    before = game.campaign.one(Structure, (1, CENTRE, 1))
    with pytest.raises(Refusal, match="left alone for 7 days"):
        game.do(structures.Restock())
    game.rule("structures", stocking=["creature"]).do(SetClock(minute=8 * DAY), structures.Restock())
    after = game.campaign.one(Structure, before.key)
    assert (after.plan, [room.name for room in after.rooms]) == (before.plan, [room.name for room in before.rooms])
    assert [bool(room.occupants) for room in after.rooms] == [room.seen for room in before.rooms]
    assert 1 == sum(room.seen for room in before.rooms) < len(before.rooms)


def test_the_structures_of_a_hex_have_different_names(new_game):
    game = new_game(scripted=False, radius=4, roll_ahead=True)
    places = tuple(hex_.place for hex_ in game.campaign.hexes(1))
    game.do(EditHexes(level=1, places=places, changes={"known": "seen"}))
    assert all(len({site.name for site in hex_.sites}) == len(hex_.sites) for hex_ in game.campaign.hexes(1))


def test_a_search_names_the_room_and_says_what_it_finds(game):
    search = tasks.WorkOnTask(task=tasks.usual_tasks(game.campaign)[0])
    row_of_rooms(game).do(structure_edits.EditRoom(**HERE, room=1, changes={"name": "Crypt"}), EnterSite(site=1))
    game.dice("task", 4, 1, 4, 1).do(
        search, structure_edits.EditRoom(**HERE, room=1, changes={"treasure": "9 sp."}), search
    )
    searches = [entry.text for entry in game.journal if entry.title.endswith("(1 Crypt): success")]
    assert searches == ["By A and B, on 4+. There is nothing to find.", "By A and B, on 4+. Found: 9 sp."]


def test_a_landmark_can_be_entered_on_sight(game):
    here = game.dice("Terrain", UNIQUE).go(N).campaign.here
    assert [site.name for site in rooms.sites_at_hand(game.campaign)] == [here.name]


SLAY_ONE, FLEE = combat.EditFoe(who=-1, changes={"hp": 0}), combat.EndEncounter(how="the party flees")


@pytest.mark.parametrize(
    ("acts", "left"),
    [
        ((), 2),
        ((combat.EndEncounter(), TakeTurns()), 2),
        ((SLAY_ONE, FLEE, TakeTurns()), 1),
        ((RollHazard(face=1), combat.EndEncounter(), combat.EndEncounter()), 2),
        ((combat.EndEncounter(), MeetWaiting(), SLAY_ONE, FLEE), 1),
        ((combat.EndEncounter(), StartEncounter(name="tallow hog"), NextGo(), combat.EndEncounter()), 0),
        ((combat.EndEncounter(how="they flee"),), 0),
    ],
)
def test_what_lives_in_a_room_and_is_not_beaten_is_there_when_the_party_comes_back(game, acts, left):
    row_of_rooms(game, DoorKind.DOOR).do(structure_edits.EditRoom(**HERE, room=2, changes={"occupants": HOGS}))
    morale = [2] if SLAY_ONE in acts else []
    game.dice("Morale", *morale).do(EnterSite(site=1), GoToRoom(room=2), *acts)
    assert bool(game.campaign.encounter) == (not acts)
    again = game.do(GoToRoom(room=1), GoToRoom(room=2)).campaign.encounter
    assert len(again.foes if again else ()) == left


@pytest.mark.parametrize(("ending", "is_there"), [(FLEE, True), (combat.EndEncounter(), False)])
def test_what_waits_in_a_hex_stays_only_if_it_drove_the_party_off(game, ending, is_there):
    game.die_off().do(EditHexes(level=1, places=(CENTRE,), changes={"prepared": HOGS})).go(N, S).do(ending, TakeTurns())
    assert game.campaign.encounter is None
    assert bool(game.go(N, S).campaign.encounter) == is_there


def test_the_dead_hold_no_door(game):
    row_of_rooms(game, DoorKind.ONE_WAY, DoorKind.ONE_WAY).do(
        structure_edits.EditStructure(**HERE, changes={"binding": True})
    )
    game.do(EnterSite(site=1), GoToRoom(room=2, who=(game.id("B"),)), SetDead(who=game.id("A"), dead=True))
    assert (doors(game, "B"), 3 in game.campaign.structure.doors_seen) == ([3], True)


def test_a_watch_or_a_light_in_another_room_does_not_count_for_surprise(game):
    row_of_rooms(game, DoorKind.DOOR).do(EnterSite(site=1), GoToRoom(room=2, who=(game.id("B"),)))
    game.do(tasks.AssignTask(who=game.id("B"), task=tasks.SEARCH_THE_ROOM), StartEncounter(name="Grue"))
    parts = game.campaign.encounter.parts
    assert (parts[Aspect.THEY_SURPRISE].why, parts[Aspect.WE_SURPRISE].why) == (
        "nobody is on watch",
        "it takes 4 or more",
    )


def test_walking_out_of_an_interrupted_camp_ends_it(game):
    row_of_rooms(game, DoorKind.DOOR).do(
        EnterSite(site=1), StartTimer(name="Drip", count=6), MakeCamp(), GoToRoom(room=2)
    )
    assert (game.campaign.agenda.activity, light.is_dark(game.campaign)) == (None, False)


def test_no_two_structures_of_a_hex_share_a_name_or_a_line(new_game):
    game = new_game(scripted=False, radius=6, roll_ahead=True)
    game.do(EditHexes(level=1, places=tuple(one.place for one in game.campaign.hexes(1)), changes={"known": "seen"}))
    crowds = [hex_.sites for hex_ in game.campaign.hexes(1) if len(hex_.sites) > 1]
    assert len(crowds) > 50
    for sites in crowds:
        assert len({site.name for site in sites}) == len({site.read_aloud for site in sites}) == len(sites)


def test_a_walk_ends_in_the_first_room_where_something_waits(game):
    row_of_rooms(game, *[DoorKind.DOOR] * 3).do(EnterSite(site=1), *(GoToRoom(room=room) for room in (2, 3, 4)))
    game.do(structure_edits.EditRoom(**HERE, room=2, changes={"occupants": HOGS}), GoToRoom(room=1))
    assert (game.campaign.party.room, game.elapsed, game.campaign.encounter.title) == (2, 60, "Tallow hogs")


def test_those_who_walk_leave_their_task_to_those_who_stay(game):
    row_of_rooms(game, DoorKind.DOOR).do(EnterSite(site=1))
    game.do(*(tasks.AssignTask(who=one.id, task=tasks.SEARCH_THE_ROOM) for one in game.characters))
    game.do(GoToRoom(room=2, who=(game.id("B"),)))
    assert [label for label in game.asked if "task" in label] == ["A’s task"]
