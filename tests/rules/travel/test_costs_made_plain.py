"""What the referee would otherwise have to remember or work out about doors, mazes, levels and the way home."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.choices import (
    Afterwards,
    Choice,
    ConditionOutcome,
    HealingOutcome,
    ItemOutcome,
    SupplyOutcome,
    TimeOutcome,
)
from referee_screen.model.party import Expedition
from referee_screen.model.reference import to_room
from referee_screen.model.things.item import Cache
from referee_screen.model.world import City, Faction
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.encounters import signs
from referee_screen.rules.indoors import tasks
from referee_screen.rules.indoors.keys import TakeKey
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.carrying import AddItem, PutDown
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.referee.rulings import SetClock
from referee_screen.rules.structures.door_edits import PlaceKey
from referee_screen.rules.supplies import timers
from referee_screen.rules.time import climate
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel import costs, departure, exploring, way_home
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain
from tests.support.builders import HERE
from tests.support.doors import build, set_door, set_room
from tests.support.game import CAVERN, DAY, MAZE, NE, N, S

ENTER = EnterSite(site=1, anyway=True)
FIRST = Place(0, -1)


def test_a_walk_unlocks_a_door_whose_key_they_have_and_names_one_that_stops_it(full_game):
    game = build(full_game.die_off(), DoorKind.DOOR, DoorKind.LOCKED).do(PlaceKey(**HERE, door=3, room=1), ENTER)
    game.do(GoToRoom(door=2))
    with pytest.raises(Refusal, match=r"^The east door is locked\.$"):
        game.do(GoToRoom(door=3))
    game.do(GoToRoom(room=1), TakeKey(door=3), GoToRoom(room=2, door=3))
    assert game.campaign.party.room == 3
    assert "Brakka unlocks the door between rooms 2 and 3" in game.titles
    game.do(set_door(2, state=DoorState.STUCK))
    with pytest.raises(Refusal, match=r"^On the way, the west door of room 2 is stuck\.$"):
        game.do(GoToRoom(room=1))


def test_a_local_effect_does_not_hold_up_a_walk_that_has_arrived(full_game):
    game = build(full_game.die_off(), DoorKind.DOOR, DoorKind.DOOR).do(ENTER, GoToRoom(door=2), GoToRoom(door=3))
    face = {
        "name": "drip",
        "effects": [],
        "choices": [Choice(label="Drink", outcomes=[HealingOutcome()]).stored_fields()],
    }
    game.rule("hazard", every_turns=1, faces=[face] * 6).do(GoToRoom(room=1))
    assert (game.elapsed, game.campaign.agenda.activity) == (50, None)
    assert "Hazard 5: drip" in game.titles


@pytest.mark.parametrize(("full", "is_free"), [(True, True), (False, False)])
def test_turns_spent_at_the_way_in_keep_turning_back_free_unless_the_rules_are_the_first(new_game, full, is_free):
    game = new_game(full=full).die_off().dice("Terrain", MAZE).go(N).do(TakeTurns())
    assert (costs.turns_back(game.campaign, S), S in costs.ways_out(game.campaign)) == (is_free, is_free)


def test_a_maze_gives_its_odds_and_home_goes_back_to_it_for_a_new_route(full_game):
    game = full_game.die_off().scores("Brakka", Intelligence=13, Luck=10).dice("Terrain", MAZE, CAVERN).dice("Exits", 2)
    game.go(N)
    words = "Brakka leads on a d10 (untrained), and is lost under 8: 60%."
    assert exploring.check_words(game.campaign, game.campaign.here) == words
    game.dice("Exploration check", 1).dice("Lost", 1).do(departure.ExploreHere())
    words = "Brakka leads on a d12 (untrained, larger for 1 time lost here), and is lost under 8: 50%."
    assert exploring.check_words(game.campaign, game.campaign.here) == words
    game.dice("New route", 1).do(departure.ExploreHere())
    assert way_home.way_home(game.campaign).maze.place == FIRST
    game.do(way_home.GoHome())
    assert game.campaign.party.place == FIRST
    game.dice("New route", 2).do(way_home.GoHome())
    assert game.campaign.party.place == CENTRE


def test_a_new_level_is_named_and_the_way_home_counts_the_climb(full_game):
    game = full_game.die_off().do(departure.ChangeLevel(level=2))
    assert game.last.title == "Level 2: 5050 The borehole"
    assert game.last.text.endswith("What wanders this level has 1 to 9 hit dice, against ½ to 5 on level 1.")
    assert way_home.way_home(game.campaign).route.words(game.campaign) == "a climb, 2.5 points, 1 h"
    with pytest.raises(Refusal, match="Town is above level 1"):
        game.do(GoToTown())
    assert (game.do(way_home.GoHome(), GoToTown()).campaign.party.in_town, game.elapsed) == (True, 120)


def test_under_the_first_rules_any_borehole_leads_straight_to_town(game):
    assert (game.die_off().do(departure.ChangeLevel(level=2), GoToTown()).campaign.party.in_town, game.elapsed) == (
        True,
        60,
    )


def test_a_climate_says_what_it_will_do_and_when(full_game):
    def words(degree):
        full_game.do(EditHexes(level=1, places=(CENTRE,), changes={"climate": {"name": "Cold", "degree": degree}}))
        return climate.climate_words(full_game.campaign)

    assert words(1) == "Cold 1: harmless, with their kit and shelter."
    assert words(2) == "Cold 2: fatigue and a save in 24 h for everyone, short of dry winter clothes or hot food."


def test_a_choice_reads_as_a_list_and_reports_only_what_it_changed(full_game):
    cure = [HealingOutcome(amount="2"), ConditionOutcome(name="part granite", cured=True)]
    lichen = Choice(label="Lie on it", outcomes=cure, afterwards=Afterwards.EVERYTHING)
    burning = Choice(label="Burn it", outcomes=[SupplyOutcome(supply="lumens", amount="3", paid=True)])
    game = build(full_game.die_off().edit_all(max_hp=9, hp=9), DoorKind.DOOR)
    game.do(set_room(1, choices=[lichen.stored_fields(), burning.stored_fields()]), ENTER)
    learning = [
        TimeOutcome(turns="24"),
        ConditionOutcome(name="has no past"),
        ItemOutcome(name="Wards, by heart", slots=0),
    ]
    words = "4 h; condition “has no past”; gain Wards, by heart (a trifle)."
    assert choice_words(game.campaign, Choice(label="Learn", outcomes=learning)) == words
    taking = TakeChoice(source=to_room(1, CENTRE, 1, 1), choice=0)
    assert game.do(taking).last.text == "It changes nothing."
    game.edit("Ilse", hp=4).edit("Odo", conditions=["part granite"])
    assert game.do(taking).last.text == "Ilse has 6 of 9 hp. Odo: no longer part granite."
    assert game.do(taking.replace(choice=1)).campaign.one(Expedition, 1).lumens == 3
    assert timers.effect_on("Drunk: checks at −2", "Odo") == "Drunk (Odo): checks at −2"


def test_no_task_at_any_door_is_offered_outdoors(full_game):
    assert [one.name for one in tasks.usual_tasks(full_game.campaign)] == ["Search the area", "Listen", "Rest"]


def test_setting_the_clock_brings_nothing_due(peopled_game):
    game, campaign = peopled_game.die_off(), peopled_game.campaign
    game.do(TakeTurns(), AddItem(item=ItemOutcome(name="Anvil"), to=game.id("Ilse")))
    game.do(PutDown(items=(campaign.borne_items[-1].id,)))

    def to_come():
        moments = (
            campaign.one(City).next_faction_turn,
            campaign.all(Cache)[0].next_search,
            campaign.one(Expedition, 1).began,
        )
        return [minute - campaign.clock.now for minute in moments]

    before = to_come()
    game.do(SetClock(minute=campaign.clock.now + 30 * DAY))
    assert to_come() == before


def test_a_clue_stays_at_its_exit_and_a_sign_is_known_the_second_time(peopled_game):
    game, campaign = peopled_game.die_off(), peopled_game.campaign
    holder = next(one for one in campaign.all(Faction) if one.clue)
    for side in (N, NE):
        game.do(PaintTerrain(level=1, places=(CENTRE.beyond(side),), terrain=Terrain.CAVERN))
        game.do(EditHexes(level=1, places=(CENTRE.beyond(side),), changes={"faction": holder.id}))
    before = clues_at(campaign, campaign.here)
    assert before.pop(N) == holder.clue
    assert clues_at(campaign, game.go(N, S).campaign.here)[NE] == before[NE]
    game.dice("Encounters", 3, 3).do(signs.RollSigns(), signs.ShakeOff(), signs.RollSigns())
    assert [one for one in game.titles if one.startswith("Signs")] == ["Signs: a sign", "Signs: a sign that they know"]
