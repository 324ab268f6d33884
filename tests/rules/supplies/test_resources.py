import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.party import Light
from referee_screen.players.projection import player_view
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors import looting, rooms
from referee_screen.rules.referee.house_rules import ChangeRule, UseRules
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.supplies import custom_resources, hunger, light, meals
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.time.activities import DropActivity
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.town import town
from referee_screen.rules.travel import costs, pathfinding, way_home
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.builders import row_of_rooms
from tests.support.game import DAY, HOUR, MAZE, N, S
from tests.support.random_actions import Picker, in_town, indoors, the_party, what_comes_next

BURN = RollHazard(face=3)
AIR = {"name": "Air", "starting": 5, "every_hours": 1, "warn_at": 2, "exhaustion": 1, "fee": 30}


def test_light2_a_foreshadowed_torch_survives_its_first_burn_and_lasts_three_on_average(game):
    game.rule("light", method="foreshadowed").rule("hazard", most_burns_in_a_row=0)
    game.do(light.DropLight(light=game.campaign.all(Light)[0].id), light.LightTorch(), BURN)
    guttering = game.campaign.all(Light)
    assert ([light.state_of(game.campaign, one) for one in guttering], game.asked) == (["guttering"], [])
    after = []
    for face in (1, 2):
        after.append(game.dice("torch ends", face).do(BURN).campaign.all(Light))
        assert game.roll("torch ends")[1].slot.dice == "d2"
        game.engine.undo()
    # It is either gone or just as it was, so the burns after the first are geometric.
    assert after == [[], guttering]
    assert 1 + 1 / Fraction(after.count([]), len(after)) == 3


def test_effects_can_be_foreshadowed_too(game):
    game.rule("light", effects_foreshadowed=True).rule("hazard", most_burns_in_a_row=0)
    game.do(StartTimer(name="Bless", count=1, unit=Unit.BURNS, is_effect=True)).dice("Bless ends", 2, 1)
    assert game.do(BURN, BURN).titles.count("Bless flickers") == 2
    assert not game.do(BURN).campaign.all(Timer)


def test_res1_ignored_light_spends_no_oil_and_shows_nowhere_but_effects_tick(game):
    game.track(light="ignored").do(StartTimer(name="Bless", count=2, unit=Unit.BURNS, is_effect=True), BURN)
    assert (game.lumens, game.campaign.all(Timer)[0].left, game.last.title) == (24, 1, "Hazard 3: effects tick")
    assert (light.lit_lights(game.campaign), light.is_dark(game.campaign)) == ([], False)
    assert "lumen" not in costs.travel_cost(game.go(N).campaign, N).words
    assert "lantern" not in repr(player_view(game.campaign))
    assert game.track(light="abstract").do(BURN).lumens == 23


@pytest.mark.parametrize("ruleset", ["megadungeon", "event-die", "classic"])
def test_what_is_ignored_is_in_no_journal_entry(new_game, ruleset):
    game, rng = new_game(scripted=False, ruleset=ruleset).track(light="ignored", food="ignored"), Random(ruleset)
    # The tables' own prose may mention anything, so only the rules' words are looked at.
    start = len(game.rule("resources", coin="ignored", load="ignored").journal)
    prose = set()
    for _ in range(200):
        for room in game.campaign.structure.rooms if game.campaign.structure else ():
            prose |= {room.contents, looting.treasure_words(game.campaign, room)}
        subject = rng.choice([what_comes_next, what_comes_next, the_party, in_town, indoors])
        with suppress(Refusal):
            if game.campaign.question:
                game.engine.answer(0)
            game.do(rng.choice(subject(Picker(game.campaign, rng))))
    own = [entry for entry in game.journal[start:] if entry.topic not in ("encounter", "local effect")]
    words = r"\b(lanterns?|torch(es)?|lumens?|flasks?|lights|meal|rations?|hungry|starving|sp|purse|slots|ammunition)\b"
    assert len(own) > 100
    quoted = "|".join(re.escape(one) for one in sorted(prose, key=len, reverse=True) if one) or "^$"
    said = [re.sub(quoted, "", f"{one.title} {one.text}") for one in own]
    assert [one for one in said if re.search(words, one, re.I)] == []


def test_restocked_light_never_runs_out_and_is_paid_for_in_town(game):
    game.track(light="restocked").do(Wait(minutes=2 * DAY), town.GoToTown(), town.GoDown())
    assert (game.lumens, len(light.lit_lights(game.campaign)), game.campaign.party.purse) == (24, 1, 1500)


def test_food_as_a_boon_costs_nothing_to_lack_and_gives_an_effect(game):
    game.die_off().track(food="a boon", light="a boon").do(Wait(minutes=9 * DAY))
    assert (game.elapsed, game.exhaustion) == (9 * DAY, [0] * 4)
    assert [(one.name, one.left) for one in game.do(meals.EatFind()).campaign.all(Timer)] == [("Well fed", 8 * HOUR)]


def test_a_counted_resource_warns_runs_out_and_then_costs(game):
    game.rule("resources", others=[AIR | {"setting": "counted"}]).do(Wait(minutes=7 * HOUR))
    assert (game.elapsed, "Air is running low: 2 left" in game.titles) == (5 * HOUR, True)
    assert game.do(Wait(minutes=2 * HOUR)).exhaustion == [2] * 4


def test_an_abstract_resource_goes_by_the_die(game):
    game.rule("resources", others=[AIR | {"setting": "abstract"}]).do(BURN, custom_resources.SpendStock(name="Air"))
    assert game.campaign.party.stocks == {"Air": 3}


def test_a_vital_resource_stops_time_once_at_the_last_moment_to_get_out(game):
    game.go(N).rule("resources", others=[AIR | {"setting": "vital"}]).do(Wait(minutes=4 * HOUR + 30))
    way = way_home.way_home(game.campaign)
    assert (game.elapsed, way.route.price.minutes, way.past) == (3 * HOUR, 2 * HOUR, [])
    assert game.through(Wait(minutes=HOUR)).titles.count("The last moment to turn back") == 1
    assert way_home.way_home(game.campaign).past == ["air"]


def test_an_ignored_supply_cannot_be_set(game):
    game.track(light="ignored", food="ignored")
    for action in (SetSupply(supply="lumens", value=1), light.LightTorch(), hunger.SetHunger(stage=1)):
        with pytest.raises(Refusal, match="These rules"):
            game.do(action)


def test_what_is_kept_under_a_name_follows_it_when_the_rules_rename_it(game):
    game.rule("resources", others=[AIR | {"setting": "counted"}]).do(custom_resources.SetStock(name="Air", amount=9))
    game.scores("Odo", Luck=7).edit("Odo", ancestry="halfling")
    rules = game.campaign.rules
    speeds = {"hob" if name == "halfling" else name: speed for name, speed in rules.travel.speeds.items()}
    extras = (rules.characters.extras[0].replace(name="Fortune"), *rules.characters.extras[1:])
    game.do(
        UseRules(
            rules=rules.replace(
                travel=rules.travel.replace(speeds=speeds), characters=rules.characters.replace(extras=extras)
            )
        ),
        ChangeRule(section="resources", option="others", value=[AIR | {"setting": "counted", "name": "Breath"}]),
    )
    odo = game.who("Odo")
    assert (odo.ancestry, odo.scores, game.campaign.party.stocks) == ("hob", {"Fortune": 7}, {"Breath": 9})


LAST_MOMENT = "The last moment to turn back"


def breathing(game, hours, setting="vital"):
    return game.rule("resources", others=[AIR | {"setting": setting, "starting": hours}])


def test_a_vital_resource_stops_the_party_on_the_doorstep_of_a_hex_that_it_could_not_come_back_from(game):
    breathing(game.die_off().dice("Going", 4, 1), 5).go(N, N)
    assert (game.last.title, game.elapsed) == (LAST_MOMENT, 2 * HOUR)
    assert game.last.text.endswith("the way home: 5 h. Turning straight back makes it 1 h.")
    assert way_home.way_home(game.go(S).campaign).past == []


def test_a_vital_resource_counts_the_walk_out_of_a_structure(game):
    row_of_rooms(game.die_off().do(structure_edits.AddSite(level=1, place=CENTRE, kind="tomb")), *[DoorKind.DOOR] * 9)
    breathing(game, 2).do(rooms.EnterSite(site=1), *(rooms.GoToRoom(room=room) for room in (2, 3, 4)))
    assert (game.do(TakeTurns(turns=18)).last.title, game.elapsed) == (LAST_MOMENT, 70)
    assert "Air runs out" not in game.do(DropActivity(), rooms.GoToRoom()).titles


def test_in_an_unmapped_maze_a_vital_resource_allows_for_one_new_route(game):
    breathing(game.die_off().dice("Terrain", MAZE), 6).go(N).do(Wait(minutes=8 * HOUR))
    assert (game.last.title, game.elapsed) == (LAST_MOMENT, 4 * HOUR)


@pytest.mark.parametrize("light_setting", ["abstract", "ignored"])
def test_the_event_die_spends_what_is_abstract_whatever_the_light(new_game, light_setting):
    game = breathing(new_game("A", ruleset="event-die").track(light=light_setting), 9, "abstract")
    assert game.do(RollHazard(face=3), RollHazard(face=4)).campaign.party.stocks == {"Air": 8}
    assert ("light" in game.campaign.hazard.outcome) == (light_setting == "abstract")


def test_what_is_abstract_is_not_spent_in_sleep(game):
    assert breathing(game, 9, "abstract").through(MakeCamp()).campaign.party.stocks == {}


def test_beyond_a_maze_a_vital_resource_allows_for_a_new_route_back_through_it(game):
    breathing(game.die_off().dice("Terrain", MAZE), 12).go(N).through(Move(direction=N, anyway=True))
    assert pathfinding.route_home(game.campaign) is None
    assert (game.do(Wait(minutes=12 * HOUR)).last.title, game.elapsed) == (LAST_MOMENT, 8 * HOUR)


def test_a_vital_resource_wakes_the_camp_in_time(game):
    breathing(game.die_off(), 6).go(N).do(Wait(minutes=30), MakeCamp())
    assert (game.last.title, game.elapsed) == (LAST_MOMENT, 4 * HOUR)
