"""A scout who meets something, and the others who come to help."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import OUTSIDE, DoorKind, DoorState
from referee_screen.model.ruleset import Initiative
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.initiative import NextGo, SetInitiative
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.indoors.split_party import CallTheOthers, TurnToRoom
from referee_screen.rules.supplies import light
from tests.support.doors import build, set_door, set_room


@pytest.fixture
def game(new_game):
    """Ilse has met two ponies in room 2, and the others are in room 1."""
    game = build(new_game("Brakka", "Ilse", "Odo", full=True).die_off(), DoorKind.DOOR, DoorKind.DOOR)
    game.do(set_room(2, occupants={"name": "Ponies", "count": 2, "text": "HD 2, ML 7"}), EnterSite(site=1, anyway=True))
    return game.do(GoToRoom(door=2, who=(game.id("Ilse"),)))


def where(game):
    return [one.room for one in game.characters]


def test_the_others_join_the_fight_as_it_stands_and_bring_their_light(game):
    fight, began = game.do(NextGo()).campaign.encounter, game.elapsed
    assert light.is_dark(game.campaign)
    game.do(CallTheOthers())
    tokens = game.campaign.encounter.positions
    assert (where(game), game.campaign.encounter, game.elapsed) == ([2, 2, 2], fight.replace(positions=tokens), began)
    assert (tokens[: len(fight.positions)], len(tokens)) == (fight.positions, len(fight.positions) + 2)
    assert (game.last.title, light.is_dark(game.campaign)) == ("Brakka and Odo come running", False)


def test_one_can_be_called_alone_and_has_a_go_in_the_next_round(game):
    game.do(SetInitiative(method=Initiative.EACH_ONCE), NextGo(), CallTheOthers(who=(game.id("Odo"),)))
    order = game.do(NextGo(whole_round=True)).campaign.encounter.order
    assert where(game) == [1, 2, 2]
    assert {go.who for go in order if go.who > 0} == {game.id("Ilse"), game.id("Odo")}


def test_a_fastened_door_keeps_them_out(game):
    with pytest.raises(Refusal, match="no clear way"):
        game.do(set_door(2, state=DoorState.STUCK), CallTheOthers())
    assert where(game.do(CallTheOthers(anyway=True))) == [2, 2, 2]


def test_turning_to_the_others_does_not_hand_them_the_encounter(game):
    with pytest.raises(Refusal, match="not the ones who face Ponies"):
        game.do(TurnToRoom(room=1))
    assert [one.name for one in game.campaign.present] == ["Ilse"]


def test_those_who_are_down_cannot_come_by_themselves(game):
    with pytest.raises(Refusal, match="on their feet"):
        game.edit("Brakka", hp=0).edit("Odo", hp=0).do(CallTheOthers())


def test_they_come_out_to_one_who_is_attacked_at_the_entrance(game):
    game.do(GoToRoom(room=OUTSIDE, who=(game.id("Odo"),)), TurnToRoom(room=OUTSIDE))
    game.do(StartEncounter(name="Wolf", number="1", stat_line="HD 1, ML 7"), NextGo(), CallTheOthers())
    assert (where(game), game.campaign.party.inside, game.campaign.encounter.round) == ([OUTSIDE] * 3, None, 1)
