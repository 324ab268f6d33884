"""What counts as a fight, who takes a bribe, and how a crowd of fighters is named."""

import pytest

from referee_screen.model.encounters.encounter import Aspect
from referee_screen.rules.dealings.bribes import might_take_a_bribe
from referee_screen.rules.encounters.meetings import MeetWaiting, StartEncounter
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.indoors.rooms import GoToRoom
from referee_screen.rules.travel.flight import Flee
from tests.support.things import into_a_vault, supplies


def test_only_a_fight_is_held_against_a_party_that_ran(new_game):
    game = new_game("A", full=True).die_off().rule("factions", in_use=True).do(*into_a_vault(), GoToRoom(room=2))
    game.do(StartEncounter(name="Goblin", number="2", stat_line="HD 1, AC 6"))

    def run_and_return():
        game.dice("Escape", 6).do(Flee(), GoToRoom(room=2))
        encounter = game.campaign.encounter or game.do(MeetWaiting()).campaign.encounter
        return "last fight" in encounter.parts[Aspect.REACTION].why

    assert not run_and_return()
    game.do(NextGo())
    assert run_and_return() and run_and_return()


@pytest.mark.parametrize("can_talk", [True, False])
def test_whatever_can_be_talked_to_can_be_bribed(new_game, can_talk):
    game = new_game("A", full=True).rule("people", in_use=can_talk).do(*supplies(purse=50))
    campaign = game.do(StartEncounter(name="Bandit", stat_line="HD 1, AC 6")).campaign
    assert might_take_a_bribe(campaign, campaign.encounter) is can_talk


def test_each_of_the_others_is_counted(new_game):
    game = new_game("A", "B", "C", "D", full=True).edit_all(max_hp=9, hp=9)
    game.do(StartEncounter(name="Moth", number="3", stat_line="HD 9, AC 6"))
    game.do(ApplyToFighters(who=(-1, -2, -3, *map(game.id, "ABCD")), deed="damage", amount=1))
    assert "1 damage to A, B, C and 4 others" in game.titles
