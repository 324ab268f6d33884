from fractions import Fraction

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Aspect, CombatSide, Fate, Spoils
from referee_screen.model.party import Expedition
from referee_screen.model.reference import to_room
from referee_screen.model.things.item import Item
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights import escapes, initiative
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.combat import CheckMorale, EditFoe, EndEncounter
from referee_screen.rules.fights.escapes import Drop
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.stowing import items_at
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.tables.head_counts import waiting_title, waiting_words
from referee_screen.rules.travel import pursuit
from referee_screen.rules.travel.flight import Flee
from referee_screen.rules.travel.pursuit import GiveChase
from tests.support.builders import HERE, row_of_rooms
from tests.support.dungeons import crypt, listed_rooms, put_under_the_party
from tests.support.game import N, state

GOBLIN = Creature(name="Goblin", plural="Goblins", hit_points="6", speed=30, stops_for="oil", treasure="100")


@pytest.fixture
def game(new_game):
    return new_game("A", "B", full=True).die_off().edit_all(speed=20).do(PutCreature(creature=GOBLIN))


def indoors(game, *ways):
    """Brings the party to room 2 of a row of rooms."""
    game.do(AddSite(level=1, place=CENTRE, kind="hall"))
    row_of_rooms(game, *(ways or (DoorKind.ARCH, DoorKind.ARCH)))
    return game.do(EnterSite(site=1, anyway=True), GoToRoom(room=2, anyway=True))


def meet(game, number=2, name="Goblin", reaction=2, **more):
    game.dice("Surprise", 1).dice("Reaction", reaction)
    return game.do(StartEncounter(name=name, number=str(number), **more))


def occupants(game, room):
    return game.campaign.structure.room(room).occupants


def wounds(game):
    return [(foe.name, foe.hp) for foe in game.campaign.encounter.foes]


def test_flee1_a_slower_party_is_caught_on_a_4_and_escapes_on_a_3_by_dropping_oil(game):
    meet(indoors(game))
    before, lumens, began = state(game.engine), game.lumens, game.elapsed
    odds = escapes.party_odds(game.campaign, game.campaign.encounter)
    assert (odds.needs, odds.chance) == (5, Fraction(1, 3))
    encounter = game.dice("Escape", 4).do(Flee()).campaign.encounter
    assert (game.campaign.party.room, game.elapsed - began, occupants(game, 2)) == (1, 10, None)
    assert (encounter.round, [go.side for go in encounter.order]) == (1, [CombatSide.FOES])
    assert game.do(NextGo()).campaign.encounter.order[0].phase == ""
    game.engine.undo()
    game.engine.undo()
    assert state(game.engine) == before

    game.dice("Escape", 3).do(Flee(drop=Drop(supply="lumens")))
    assert (game.campaign.encounter, game.campaign.party.room, game.elapsed - began) == (None, 1, 10)
    assert (game.lumens, [one for one in game.campaign.all(Item) if one.supply]) == (lumens - 1, [])
    assert "The party drops 1 lumen as it runs" in game.titles
    assert (waiting_title(game.campaign, occupants(game, 2)), "Goblin" in game.player_text) == ("2 Goblins", False)


def test_flee2_the_two_goblins_who_are_awake_run_next_door_and_keep_their_wounds(game):
    meet(indoors(game), 6).do(ApplyToFighters(who=(-1, -2, -3, -4), deed="condition", condition="Asleep"))
    game.do(EditFoe(who=-5, changes={"hp": 2})).dice("Morale", 12).do(CheckMorale())
    assert [foe.fate for foe in game.campaign.encounter.foes] == [Fate.FIGHTING] * 4 + [Fate.FLED] * 2
    assert waiting_words(game.campaign, occupants(game, 3)) == "2 Goblins. From the last fight: Goblin 5 (2 of 6 hp)."
    assert game.do(EndEncounter()).campaign.one(Spoils).coin == 100
    assert wounds(game.do(GoToRoom(room=3))) == [("Goblin 5", 2), ("Goblin 6", 6)]
    assert game.do(EndEncounter(how="they surrender")).campaign.get(Spoils) is None  # their coin was with the sleepers


def test_the_party_runs_by_a_door_of_its_choice_but_not_a_locked_one(game):
    meet(indoors(game, DoorKind.ARCH, DoorKind.LOCKED)).dice("Escape", 6)
    with pytest.raises(Refusal, match="cannot be opened at a run") as refused:
        game.do(Flee(door=3))
    assert (refused.value.only_a_rule, game.do(Flee(door=3, anyway=True)).campaign.party.room) == (True, 3)


def test_in_the_open_flight_drops_the_journey_and_only_the_hostile_give_chase(new_game):
    game = new_game("A", full=True).go(N).hazards(1).dice("Reaction", 12)
    game.go(game.campaign.here.exits[0] if game.campaign.here.exits[0] != N.opposite else game.campaign.here.exits[1])
    here, began = game.campaign.here.key, game.elapsed
    assert game.campaign.agenda.activity.left
    game.do(Flee())
    assert (game.campaign.encounter, game.campaign.agenda.activities, game.campaign.here.key) == (None, (), here)
    assert (game.elapsed - began, "Escape" in game.asked) == (10, False)


def test_only_what_they_want_can_be_dropped_and_the_helpless_slow_or_stop_a_flight(game):
    meet(game).edit_all(speed=40)
    with pytest.raises(Refusal, match="would not stop"):
        game.do(Flee(drop=Drop(supply="purse")))
    with pytest.raises(Refusal, match="would give chase"):
        game.do(EndEncounter(how="the party flees"))
    assert escapes.party_odds(game.campaign, game.campaign.encounter).needs == 3
    assert escapes.party_odds(game.edit("A", hp=0).campaign, game.campaign.encounter).needs == 5
    with pytest.raises(Refusal, match="helpless"):
        game.edit("B", conditions=["held"]).do(Flee())


def test_sleepers_stay_behind_when_the_rest_catch_the_party(game):
    meet(indoors(game), 3).do(ApplyToFighters(who=(-1,), deed="condition", condition="asleep"))
    game.dice("Escape", 1).do(Flee())
    assert wounds(game) == [("Goblin 2", 6), ("Goblin 3", 6)]
    assert (
        waiting_words(game.campaign, occupants(game, 2)) == "Goblin. From the last fight: Goblin 1 (6 of 6 hp, asleep)."
    )


def test_foes_are_chased_by_the_same_roll(game):
    meet(indoors(game)).do(EditFoe(who=-1, changes={"hp": 1}), EndEncounter(how="they flee"))
    assert pursuit.foes_odds(game.campaign, pursuit.rout_to_chase(game.campaign)).needs == 3
    game.dice("Their escape", 3).do(GiveChase())
    assert (game.campaign.party.room, occupants(game, 3).count, pursuit.rout_to_chase(game.campaign)) == (2, 2, None)
    game.engine.undo()
    game.dice("Their escape", 2).do(GiveChase())
    assert (game.campaign.party.room, occupants(game, 3), wounds(game)) == (3, None, [("Goblin 1", 1), ("Goblin 2", 6)])
    assert game.campaign.encounter.go.side is CombatSide.PARTY


def test_foes_of_two_kinds_join_what_waits_and_one_who_did_not_flee_after_all_is_not_there_twice(game):
    indoors(game).do(EditRoom(**HERE, room=3, changes={"occupants": {"name": "Goblins", "count": 2}}))
    meet(game).do(NextGo(), StartEncounter(name="Ogre", number="1", stat_line="hp 19, ML 10"))
    game.do(*(EditFoe(who=who, changes={"fate": "fled"}) for who in (-1, -2, -3)))
    game.do(EditFoe(who=-1, changes={"fate": "surrendered"}), EndEncounter())
    assert waiting_title(game.campaign, occupants(game, 3)) == "3 Goblins, with Ogre"
    encounter = game.do(GoToRoom(room=3)).campaign.encounter
    assert wounds(game) == [("Goblin 2", 6), ("Ogre", 19), ("Goblin 3", 6), ("Goblin 4", 6)]
    assert encounter.creatures[1].morale == 10


def test_in_the_open_foes_run_to_a_neighbouring_hex_and_are_met_there(game):
    meet(game).do(EditFoe(who=-2, changes={"hp": 4}), EndEncounter(how="they flee"))
    refuge = next(hex_ for hex_ in game.campaign.hexes(1) if hex_.prepared)
    game.go(next(side for side in game.campaign.here.exits if CENTRE.beyond(side) == refuge.place))
    assert wounds(game) == [("Goblin 1", 6), ("Goblin 2", 4)]


def test_without_the_rules_of_flight_sleepers_flee_too_and_nobody_is_put_anywhere(game):
    meet(indoors(game.rule("flight", in_use=False))).do(EditFoe(who=-1, changes={"conditions": ["asleep"]}))
    game.dice("Morale", 12).do(CheckMorale())
    assert (game.campaign.encounter.standing, occupants(game, 1), occupants(game, 3)) == ([], None, None)


def test_a_manoeuvre_is_an_attack_roll_that_gives_a_condition_in_place_of_damage(game):
    meet(game).dice("attack", 1, 20).do(Attack(target=-1, condition="prone"), Attack(target=-2, condition="asleep"))
    encounter = game.campaign.encounter
    assert [(foe.hp, foe.conditions) for foe in encounter.foes] == [(6, ()), (6, ("asleep",))]
    game.do(Attack(target=game.id("A")))
    assert initiative.next_to_strike(game.campaign, game.campaign.encounter, at_foe=False) == -1


def test_one_blast_hits_foes_and_friends_before_morale_is_checked_once(game):
    meet(game.edit_all(max_hp=20, hp=20), 4).dice("Damage", 9).dice("save", 15, 14, 3, 20).dice("Morale", 2)
    game.do(ApplyToFighters(who=(-1, -2, -3, game.id("A")), deed="damage", amount="3d6", saving="a save halves it"))
    assert ([hp for _, hp in wounds(game)], game.who("A").hp, game.who("B").hp) == ([2, -3, -3, 6], 16, 20)
    assert [title for title in game.titles if title.startswith("Morale")] == ["Morale, with half down"]
    game.do(ApplyToFighters(who=(-1, game.id("A")), deed="healing", amount=50))
    assert (wounds(game)[0][1], game.who("A").hp) == (6, 20)


@pytest.mark.parametrize(("rolled", "doors", "words"), [(30, True, "20 ft"), (10, True, "10 ft"), (60, False, "60 ft")])
def test_indoors_an_encounter_is_no_farther_off_than_the_room_is_long(game, rolled, doors, words):
    meet(indoors(game.rule("encounters", distance="1d6x10").rule("doors", in_use=doors)).dice("Distance", rolled))
    assert game.campaign.encounter.parts[Aspect.DISTANCE].words == f"{words} away"


def test_coin_that_the_party_walks_away_from_lies_where_the_fight_was(game):
    purse = game.campaign.party.purse
    meet(indoors(game)).do(EndEncounter(how="they surrender"), GoToRoom(room=1))
    heaps = items_at(game.campaign, to_room(1, CENTRE, 1, 2))
    assert ([(one.amount, one.haul) for one in heaps], game.campaign.party.purse) == ([(100, 100)], purse)
    assert game.campaign.all(Expedition)[-1].treasure == 100


def test_foes_leave_open_the_door_that_they_run_by(game):
    meet(indoors(game, DoorKind.ARCH, DoorKind.DOOR)).do(EndEncounter(how="they flee"))
    structure = game.campaign.structure
    assert (structure.state_words(structure.door(3)), occupants(game, 3).count) == ("open", 2)


@pytest.mark.parametrize("blows", [(), (NextGo(),)])
def test_where_foes_ran_is_said_when_another_meeting_ends_the_chase(game, blows):
    meet(indoors(game)).do(EditRoom(**HERE, room=2, changes={"occupants": {"name": "Ponies", "count": 2}}))
    assert occupants(game.do(*blows, EndEncounter(how="they flee")), 3).count == 2
    (said,) = (one for one in game.journal if "before it can give chase" in one.text)
    assert said.title.startswith("2 Goblins run by the east arch, to room 3")
    assert (game.campaign.encounter.title, said.player_text) == ("Ponies", "")


@pytest.mark.parametrize(("plan", "way", "refuge"), [(crypt(), {"door": 2}, 14), (listed_rooms(3), {"room": 2}, 3)])
def test_a_chase_ends_where_the_foes_ran_in_a_corridor_or_a_list_of_rooms(game, plan, way, refuge):
    put_under_the_party(game.engine, plan)
    meet(game.do(EnterSite(site=1, anyway=True), GoToRoom(**way))).do(EndEncounter(how="they flee"))
    assert occupants(game, refuge).count == 2
    began = game.elapsed
    game.dice("Their escape", 1).do(GiveChase())
    assert (game.campaign.party.room, game.elapsed - began, game.campaign.encounter.count) == (refuge, 10, 2)
