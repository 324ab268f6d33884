"""Doors, keys and traps in play."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors import editing
from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Choice, ItemOutcome, WayChange, WayOutcome
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.party import Light
from referee_screen.model.reference import to_room
from referee_screen.model.things.item import Item
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.players.floor_plan import players_floor
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.choices.offers import TakeChoice
from referee_screen.rules.indoors import doorways, rooms, split_party
from referee_screen.rules.indoors.keys import TakeKey
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.carrying import AddItem, PutDown
from referee_screen.rules.structures.door_edits import PlaceKey
from referee_screen.rules.structures.structure_edits import EditStructure, RedrawPlan
from referee_screen.rules.structures.structures import Restock
from referee_screen.rules.supplies import light
from referee_screen.rules.travel.waiting import Wait
from referee_screen.scenes.floor import referee_floor
from tests.support.builders import HERE
from tests.support.doors import PIT, build, set_door, set_room
from tests.support.game import DAY, Game

DOOR, LOCKED = DoorKind.DOOR, DoorKind.LOCKED
PONIES = {"name": "Ponies", "count": 5}
ENTER = EnterSite(site=1, anyway=True)


@pytest.fixture
def game():
    game = Game(["Brakka", "Ilse", "Odo"], full=True).die_off()
    for name, strength, dexterity in (("Brakka", 16, 8), ("Ilse", 12, 14), ("Odo", 14, 10)):
        game.scores(name, Strength=strength, Dexterity=dexterity)
    return game.edit_all(max_hp=9, hp=9)


def tomb(game):
    return game.campaign.one(Structure, (1, CENTRE, 1))


def state(game, door=2):
    return tomb(game).state_of(tomb(game).door(door))


def offers(game, door=2):
    return {offer.verb: offer for offer in door_offers.door_offers(game.campaign, tomb(game).door(door))}


def take(game, verb, door=2):
    """Takes what is offered at a door, and returns the minutes that it took."""
    before = game.elapsed
    game.do(offers(game, door)[verb].action)
    return game.elapsed - before


def give(game, name, kit, **more):
    game.do(AddItem(item=ItemOutcome(name=name, slots=0, counts_as=[kit], **more), to=game.id("Ilse")))


def players_plan(game):
    return players_floor(game.campaign, tomb(game))


def test_door1_a_picked_lock_is_open_and_drawn_open_11_days_later(game):
    build(game, LOCKED).do(ENTER)
    give(game, "Lock picks", "tools")
    assert offers(game)["Pick"].about == "Ilse · 70% to succeed · 1 turn"
    assert take(game.dice("Dexterity", 14), "Pick") == 10
    game.track(light="ignored", food="ignored").do(GoToRoom()).through(Wait(minutes=11 * DAY))
    game.do(EditStructure(**HERE, changes={"by_hand": False}), Restock(days=1), set_room(1, occupants=None), ENTER)
    assert game.elapsed > 11 * DAY
    assert (state(game), tomb(game).doors_opened) == (DoorState.OPEN, (2,))
    assert referee_floor(game.campaign, tomb(game)).door_looks[2].state is DoorState.OPEN
    seen = players_plan(game)
    assert [seen.door_looks[door.number].state for door in seen.plan.doors if door.stub] == [DoorState.OPEN]
    assert game.do(GoToRoom(door=2)).campaign.party.room == 2


def test_a_lock_that_is_not_picked_stays_locked(game):
    build(game, LOCKED).do(ENTER)
    assert offers(game)["Pick"].about == "Ilse · ill-equipped: 70% for a try that you judge · 1 turn"
    take(game.dice("Dexterity", 15).dice("save", 20), "Pick")
    assert state(game) is DoorState.LOCKED


def test_door2_listening_reports_five_ponies_and_a_failure_sounds_like_an_empty_room(game):
    build(game, DOOR).do(ENTER)

    def listen(*faces):
        assert take(game.dice("task", *faces), "Listen") == 10
        return game.roll("task")[0]

    empty = listen(6, 6)
    game.do(set_room(2, occupants=PONIES))
    missed, heard = listen(3, 3), listen(1, 4)
    assert "They hear 5 Ponies." in heard.text
    assert missed.player_text == empty.player_text == "Nothing is heard beyond the east door."
    assert heard.player_text == "Something is heard beyond the east door."
    assert offers(game)["Listen"].about == "Brakka and Ilse · 75% · 1 turn"
    give(game, "Ear trumpet", "listening")
    assert offers(game)["Listen"].about == "Brakka and Ilse · 83.3% · 1 turn"
    assert "They hear 5 Ponies." in listen(3, 1).text


def test_door4_a_scout_who_leaves_the_lantern_behind_is_in_the_dark(game):
    build(game, DOOR).do(ENTER)
    assert [one.bearer for one in game.campaign.all(Light)] == [game.id("Brakka")]
    take(game, "Send one ahead")
    assert [one.room for one in game.characters] == [1, 2, 1]
    assert light.is_dark(game.campaign)
    assert "Ilse is in the dark" in game.titles
    assert not light.is_dark(game.do(split_party.TurnToRoom(room=1)).campaign)
    game.do(split_party.TurnToRoom(room=2), light.LightTorch(anyway=True))
    assert not light.is_dark(game.campaign)


@pytest.mark.parametrize(("faces", "can_surprise"), [((1, 1, 5, 1), False), ((5, 1), True)])
def test_a_failed_forcing_ends_the_chance_of_surprise(game, faces, can_surprise):
    build(game, DOOR).track(light="ignored").do(set_door(2, state="stuck"), set_room(2, occupants=PONIES), ENTER)
    with pytest.raises(Refusal, match="The east door is stuck"):
        game.do(GoToRoom(door=2))
    assert offers(game)["Force"].about == "Brakka and Odo · 75% · 1 turn"
    game.dice("task", *faces).dice("Surprise, by the party", 6)
    while state(game) is DoorState.STUCK:
        take(game, "Force")
    assert game.do(GoToRoom(door=2)).campaign.encounter.parts[Aspect.WE_SURPRISE].holds is can_surprise


@pytest.mark.parametrize("with_load", [True, False])
def test_a_key_is_a_trifle_that_opens_and_locks_its_door_for_free(game, with_load):
    build(game.rule("load", in_use=with_load), LOCKED).do(PlaceKey(**HERE, door=2, room=1), ENTER)
    assert "Unlock" not in offers(game)
    game.do(TakeKey(door=2))
    key = next(item for item in game.campaign.all(Item) if item.name == "Brass key")
    assert (key.slots, key.bearer, tomb(game).key_of(2)) == (0, game.id("Brakka"), None)
    assert (take(game, "Unlock"), state(game), tomb(game).doors_opened) == (0, DoorState.OPEN, (2,))
    assert (take(game, "Lock"), state(game), tomb(game).doors_opened) == (0, DoorState.LOCKED, ())
    assert "Unlock" in offers(game.rule("load", in_use=True))
    assert "Unlock" not in offers(game.do(PutDown(items=[key.id])))


def test_a_key_that_is_carried_is_not_just_taken(game):
    build(game, LOCKED).do(set_room(1, occupants=PONIES), PlaceKey(**HERE, door=2, room=1, carried=True), ENTER)
    with pytest.raises(Refusal, match="carrying it"):
        game.do(TakeKey(door=2))
    assert "Brass key" in game.do(TakeKey(door=2, anyway=True)).who("Brakka").items


def test_spikes_and_bars_hold_a_door_from_one_side(game):
    build(game, DOOR, DOOR).do(set_door(3, state="barred", bar_in=3), ENTER, GoToRoom(door=2))
    with pytest.raises(Refusal, match="Nobody here has a spike"):
        take(game, "Spike")
    give(game, "Iron spikes", "spike", uses="2")
    assert (take(game, "Spike"), state(game)) == (10, DoorState.SPIKED)
    assert doorways.is_locked(tomb(game), tomb(game).door(2))
    assert (take(game, "Pull the spike"), take(game, "Shut"), take(game, "Spike")) == (0, 0, 10)
    assert "Iron spikes" not in game.who("Ilse").items
    assert "Used up: Iron spikes." in game.player_text
    assert list(offers(game, 3)) == ["Force", "Listen"]
    assert offers(game, 3)["Force"].about == "Brakka and Odo · 55.6% · 1 turn"
    take(game.do(GoToRoom(door=3, anyway=True)), "Bar", 3)
    assert (take(game, "Lift the bar", 3), state(game, 3)) == (0, DoorState.OPEN)


def test_a_portcullis_is_a_feat_of_strength(game):
    build(game, DoorKind.ARCH).do(set_door(2, portcullis=True), ENTER)
    assert offers(game)["Lift"].about == "Brakka, Odo and Ilse · 97.6%, 1 fatigue each · 1 turn"
    take(game.dice("Strength", 20, 20, 20), "Lift")
    assert doorways.is_locked(tomb(game), tomb(game).door(2))
    take(game.dice("Strength", 20, 3, 20), "Lift")
    assert (state(game), len(game.who("Odo").fatigue)) == (DoorState.OPEN, 2)
    assert (take(game, "Lower"), state(game)) == (0, DoorState.SHUT)


def test_a_way_in_that_is_stuck_can_be_forced_or_left(game):
    build(game, DOOR).do(set_door(1, portcullis=True), ENTER)
    assert (game.campaign.party.inside, game.campaign.party.room, game.elapsed) == (1, 0, 0)
    assert game.do(GoToRoom()).campaign.party.inside is None
    take(game.do(ENTER).dice("Strength", 1, 1, 1), "Lift", 1)
    assert game.do(GoToRoom(door=1)).campaign.party.room == 1


def test_a_one_way_door_is_open_only_while_it_is_held(game):
    build(game, DoorKind.ONE_WAY).do(ENTER, GoToRoom(door=2, who=[game.id("Ilse")]))
    assert state(game) is DoorState.OPEN
    game.do(GoToRoom(door=2, who=[game.id("Brakka"), game.id("Odo")]))
    assert (state(game), offers(game)) == (DoorState.SHUT, {})


def test_doors_follow_the_switch_in_mid_visit_and_lose_nothing(game):
    build(game, DOOR, LOCKED).do(set_door(2, state="stuck"), ENTER).rule("doors", in_use=False)
    assert not doorways.is_locked(tomb(game), tomb(game).door(2))
    assert referee_floor(game.campaign, tomb(game)).door_looks == players_plan(game).door_looks == {}
    assert doorways.is_locked(tomb(game.rule("doors", in_use=True)), tomb(game).door(2))
    game.rule("doors", in_use=False).do(GoToRoom(door=2), rooms.OpenDoor(door=3)).rule("doors", in_use=True)
    assert state(game, 3) is DoorState.OPEN


def test_an_outcome_slams_and_opens_the_doors_of_the_room(game):
    ways = [
        Choice(label="Pull", outcomes=[WayOutcome(change=one)], afterwards="it can be taken again") for one in WayChange
    ]
    build(game, DOOR, LOCKED).do(set_room(2, choices=[one.stored_fields() for one in ways]), ENTER, GoToRoom(door=2))
    here = to_room(1, CENTRE, 1, 2)
    game.do(TakeChoice(source=here, choice=0))
    assert (state(game), state(game, 3), tomb(game).doors_opened) == (DoorState.OPEN, DoorState.OPEN, (3,))
    game.do(TakeChoice(source=here, choice=1))
    assert (state(game), state(game, 3), tomb(game).doors_opened) == (DoorState.STUCK, DoorState.LOCKED, ())


def test_the_players_plan_shows_no_fastening_trap_or_mark_and_no_change_out_of_sight(game):
    build(game, DOOR, DOOR).do(ENTER)
    plain = players_plan(game)
    game.do(set_room(1, trap=PIT.stored_fields(), treasure="9 sp"), PlaceKey(**HERE, door=2, room=1))
    for fastened in ("stuck", "barred", "spiked", "locked"):
        assert players_plan(game.do(set_door(2, state=fastened, trap=PIT.stored_fields()))) == plain
    left = players_plan(game.do(GoToRoom()))
    assert players_plan(game.do(set_door(2, state="open"))) == left


def test_a_trap_is_told_avoided_and_sprung_and_stays_so(game):
    build(game, DOOR).do(set_room(1, read_aloud="A porch.", trap=PIT.stored_fields()), ENTER)
    assert "A porch. The floor sags." in game.player_text
    assert "lid" not in game.player_text
    assert traps.traps_to_settle(game.do(traps.AvoidTrap()).campaign) == {}
    game.do(GoToRoom(door=2), GoToRoom(door=2))
    assert traps.traps_to_settle(game.campaign)[None].state is TrapState.FOUND
    game.dice("save", 1, 20).do(traps.SpringTrap(who=[game.id("Ilse"), game.id("Odo")]))
    assert [one.hp for one in game.characters] == [9, 7, 9]
    game.do(traps.TakeTrapChoice(choice=1), GoToRoom(door=2), GoToRoom(door=2))
    assert (game.who("Odo").xp, tomb(game).room(1).trap.state) == (5, TrapState.SPRUNG)
    assert traps.traps_to_settle(game.campaign) == {}
    for again in (traps.SpringTrap(), traps.DisarmTrap(), traps.TakeTrapChoice(choice=1)):
        with pytest.raises(Refusal):
            game.do(again)


@pytest.mark.parametrize(("check", "result", "hp"), [(14, TrapState.DISARMED, 9), (15, TrapState.SPRUNG, 7)])
def test_disarming_takes_a_turn_and_a_failure_springs_the_trap_itself(game, check, result, hp):
    build(game, DOOR).do(set_room(1, trap=PIT.stored_fields()), ENTER)
    game.dice("Dexterity", check).dice("Click", 0).dice("save", 1).do(traps.DisarmTrap())
    assert (tomb(game).room(1).trap.state, game.who("Ilse").hp, game.elapsed) == (result, hp, 20)


def test_a_bare_trap_on_a_door_must_be_settled_first(game):
    build(game, DOOR).do(set_door(2, trap={}), ENTER)
    with pytest.raises(Refusal, match="trapped"):
        game.do(GoToRoom(door=2))
    assert list(offers(game)) == ["Avoid", "Disarm", "Spring", "Listen"]
    take(game, "Spring")
    assert game.last.title == "A trap: sprung"
    assert game.do(GoToRoom(door=2)).campaign.party.room == 2


def test_a_lock_that_is_drawn_on_an_opened_door_is_locked(game):
    build(game, LOCKED).do(ENTER, rooms.OpenDoor(door=2))
    for way in (DOOR, LOCKED):
        game.do(RedrawPlan(**HERE, plan=editing.set_door(tomb(game).plan, 2, way)))
    assert state(game) is DoorState.LOCKED
