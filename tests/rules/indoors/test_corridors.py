"""Walking corridors, floors and rooms that are only in the key, and what each place is called."""

import random
from contextlib import suppress

import pytest

from referee_screen.common.errors import Problem, Refusal
from referee_screen.export.referees_key import referees_gazetteer
from referee_screen.export.vault.places import room_headings
from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.invariants import faults
from referee_screen.model.reference import to_room
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Structure
from referee_screen.players.projection import player_view
from referee_screen.rules.choices.door_offers import door_offers
from referee_screen.rules.core.links import link_name, thing_called
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.encounters.signs import RollEncounter
from referee_screen.rules.indoors import tasks
from referee_screen.rules.indoors.door_actions import StopInPassage
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom, OpenDoor, towards_door
from referee_screen.rules.indoors.split_party import CallTheOthers
from referee_screen.rules.structures.structures import Restock
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.travel.flight import Flee
from referee_screen.scenes.floor import no_pictures, referee_floor
from referee_screen.scenes.level import referee_scene
from tests.support import random_actions, random_doors, random_flight
from tests.support.doors import PIT, build, set_door, set_room
from tests.support.dungeons import crypt, listed_rooms, put_under_the_party, warren
from tests.support.random_crawl import PLANS, crawling


def enter(game, plan, **fields):
    put_under_the_party(game.die_off().engine, plan, **fields)
    return game.do(EnterSite(site=1, anyway=True))


def went(game, action):
    """Where the action takes the party, and in how many minutes."""
    before = game.elapsed
    game.do(action)
    return game.campaign.party.room, game.elapsed - before


def test_one_click_goes_along_the_corridor_to_the_next_choice(full_game):
    game = enter(full_game, crypt())
    entries = len(game.journal)
    assert went(game, GoToRoom(door=2)) == (13, 10)  # 170 feet
    assert [room.number for room in game.campaign.structure.rooms if room.seen] == [1, 11, 12, 13]
    assert [(one.title, one.text, one.player_text) for one in game.journal[entries:]] == [
        ("The corridor by room 2", "Ways: back to the west, south door and on to the east.", ""),
        ("A turn passes", "", ""),
    ]
    assert game.engine.undo_name == "go to the corridor by room 2"
    assert player_view(game.campaign).heading.title == "A corridor"
    assert [one.verb for one in door_offers(game.campaign, game.campaign.structure.door(6))] == [
        "Go on",
        "Send one ahead",
    ]
    assert went(game, GoToRoom(door=6)) == (3, 10)
    assert went(game, GoToRoom(room=1)) == (1, 20)  # the same 220 feet, in one go
    assert went(game, GoToRoom(room=11)) == (11, 0)
    assert went(game, towards_door(game.campaign, game.campaign.structure.door(5), ())) == (2, 20)


def test_the_die_is_rolled_for_each_turn_of_corridor_and_not_for_each_stretch(game):
    put_under_the_party(game.rule("hazard", every_turns=1).engine, warren(13, floors=1))
    game.do(EnterSite(site=1, anyway=True))
    for door in range(4, 28, 2):
        game.through(GoToRoom(door=door))
    assert (game.campaign.party.room, game.elapsed, game.hazard_rolls) == (1013, 30, [10, 20, 30])  # 450 feet


def test_a_walk_stops_for_what_is_in_a_corridor_and_a_search_finds_its_secret_door(full_game):
    game = enter(full_game, crypt()).do(set_room(12, trap=PIT.stored_fields()))
    assert went(game, GoToRoom(door=2))[0] == 12
    assert "The floor sags." in game.player_text
    game.dice("task", 6).do(tasks.WorkOnTask(task=tasks.SEARCH_THE_ROOM))
    assert went(game, GoToRoom(door=10))[0] == 5


def test_a_meeting_in_a_corridor_is_as_far_off_as_it_runs_and_flight_takes_a_turn(full_game):
    game = enter(full_game, crypt())
    scout = game.characters[0].id
    game.do(GoToRoom(door=2, who=(scout,))).rule("encounters", distance="500")
    game.do(StartEncounter(name="Ghouls", number="2"))
    distance = game.campaign.encounter.parts[Aspect.DISTANCE]
    assert (distance.words, distance.why) == ("210 ft away", "the length of the corridor")
    game.do(CallTheOthers())
    assert {one.room for one in game.characters} == {13}
    assert went(game, Flee(door=6)) == (3, 10)


def test_stairs_change_the_floor_and_those_off_the_plan_ask_first(full_game):
    game = enter(full_game, crypt()).do(GoToRoom(door=2), GoToRoom(door=6))
    assert went(game, GoToRoom(door=8)) == (4, 10)
    assert (game.journal[-2].title, game.journal[-2].text) == ("4a Hall 4", "Ways: stairs up and stairs down.")
    assert referee_floor(game.campaign, game.campaign.structure).floor_name == "Floor 2"
    assert list(player_view(game.campaign).floor.names.values()) == ["Hall 4"]
    with pytest.raises(Refusal, match="The stairs down lead off the plan"):
        game.do(GoToRoom(door=9))
    assert went(game, GoToRoom()) == (0, 40)  # by the way that they came
    game.engine.undo()
    assert went(game, GoToRoom(door=9, anyway=True)) == (0, 10)


def test_a_place_has_one_name_and_the_players_get_no_label(full_game):
    campaign = enter(full_game, crypt()).do(set_room(14, contents="A dropped boot.")).campaign
    site = campaign.here.site(1).name.replace("The ", "the ")
    crypt_4a, boot = to_room(1, CENTRE, 1, 4), to_room(1, CENTRE, 1, 14)
    assert link_name(campaign, crypt_4a) == f"Hall 4 in {site} (5050, room 4a)"
    assert link_name(campaign, boot).endswith("(5050, the corridor by room 3)")
    assert [thing_called(campaign, link_name(campaign, one)) for one in (crypt_4a, boot)] == [crypt_4a, boot]
    assert all(link_name(campaign, one, spoken=True).endswith("(5050)") for one in (crypt_4a, boot))
    assert [room.number for room in campaign.structure.keyed_rooms] == [1, 2, 3, 4, 5, 14]


def test_stopping_in_a_passage_keeps_its_door_and_costs_no_more(full_game):
    game = build(full_game.die_off(), DoorKind.LOCKED).do(EnterSite(site=1, anyway=True))
    with pytest.raises(Refusal, match="no passage there that they can walk into"):
        game.do(StopInPassage(door=2))
    game.do(set_door(2, trap=PIT.replace(state="found").stored_fields()), OpenDoor(door=2))
    assert went(game, StopInPassage(door=2)) == (3, 0)
    structure = game.campaign.structure
    door = structure.door(2)
    assert (door.start, door.end, door.way, structure.state_of(door)) == (1, 3, DoorKind.LOCKED, DoorState.OPEN)
    assert (structure.detail(2).trap.name, structure.room(2).seen) == ("Pit", False)
    assert went(game, GoToRoom(door=4)) == (2, 10)
    assert went(game, GoToRoom(door=4)) == (1, 10)


def test_restocking_leaves_corridors_empty(full_game):
    put_under_the_party(full_game.die_off().engine, warren(12, floors=1), by_hand=False)
    game = full_game.do(EnterSite(site=1, anyway=True), *(GoToRoom(door=door) for door in range(4, 26, 2)), GoToRoom())
    structure = game.do(Restock(days=0)).campaign.one(Structure, (1, CENTRE, 1))
    assert structure.restocked is not None
    assert structure.keyed_rooms == structure.rooms_proper


def test_a_structure_rolls_its_own_wandering_monsters(full_game):
    table = Table(id="crypt", name="Crypt", dice="d2", rows=(Row(low=1, high=2, name="Bone moths", text="2 of them."),))
    game = full_game.do(AddTables(tables=(table,)))
    added = next(one.id for one in game.campaign.keyed(Table).values() if one.name == "Crypt")
    enter(game, crypt(), encounters=added).do(RollEncounter())
    assert game.campaign.encounter.table == added


def test_a_key_with_no_plan_is_entered_walked_fled_and_left(full_game):
    game = enter(full_game, listed_rooms(5))
    assert went(game, GoToRoom(room=4)) == (4, 10)
    view = player_view(game.campaign)
    assert (view.floor, view.heading.title) == (None, "Hall 4")
    assert [(one.name, one.is_here) for one in view.rooms] == [("Hall 1", False), ("Hall 4", True)]
    assert went(game.do(StartEncounter(name="Ghouls", number="2")), Flee()) == (1, 10)
    game.do(GoToRoom(anyway=True))
    assert game.campaign.party.inside is None


@pytest.mark.parametrize("number", range(len(PLANS)))
def test_random_play_in_each_sort_of_plan(peopled_game, number):
    game, rng = peopled_game, random.Random(number)
    put_under_the_party(game.engine, PLANS[number])
    subjects = [random_actions.what_comes_next, random_actions.indoors] * 2
    subjects += [random_actions.fighting, random_doors.doors, random_flight.flight_and_several, crawling]
    for _ in range(150):
        with suppress(Problem):
            if question := game.campaign.question:
                game.engine.answer(question.choices[0])
            elif game.campaign.structure is None:
                game.do(EnterSite(site=1, anyway=True))
            else:
                game.do(rng.choice(rng.choice(subjects)(random_actions.Picker(game.campaign, rng))))
        if structure := game.campaign.structure:
            referee_floor(game.campaign, structure)
        player_view(game.campaign)
    assert not list(faults(game.campaign))


def test_a_picture_with_no_rooms_is_entered_and_left(full_game):
    game = enter(full_game, listed_rooms(0), picture="a" * 64)
    assert game.campaign.party.inside == 1
    assert game.do(GoToRoom()).campaign.party.inside is None


def test_the_gazetteer_has_every_floor_and_only_the_corridors_that_hold_something(full_game):
    campaign = enter(full_game, crypt()).do(set_room(14, contents="A dropped boot.")).campaign
    book = referees_gazetteer(campaign, [referee_scene(campaign, 1)], no_pictures)
    site = next(one for one in book.chapters[0].hexes if one.place == CENTRE).sites[0]
    assert [floor.floor_name for floor in site.floors] == ["Floor 1", "Floor 2"]
    assert [(room.label, room.name) for room in site.rooms][3:] == [
        ("4a", "Hall 4"),
        ("5", "Hall 5"),
        (None, "The corridor by room 3"),
    ]
    assert site.rooms[4].passages[-1].text == "South, secret."
    headings = [heading for _, heading in room_headings(campaign, campaign.structure)]
    assert headings[3:] == ["4a Hall 4", "5 Hall 5", "The corridor by room 3"]
