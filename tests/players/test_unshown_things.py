"""Foes who join a fight, and enchanted finds, stay off the players' screen."""

import pytest

from referee_screen.model.choices import CoinOutcome, ItemOutcome
from referee_screen.players.projection import player_view
from referee_screen.rules.encounters import encounter_edits, meetings
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.fights import combat
from referee_screen.rules.town import town
from tests.support.game import N, S
from tests.support.things import effect, local_effects, press


@pytest.mark.parametrize("newcomers", ["Tallow hog", "Salvager"])
def test_foes_who_join_a_shown_fight_are_hidden_until_they_are_shown_too(new_game, newcomers):
    game = new_game(full=True, scripted=False).die_off()
    game.do(meetings.StartEncounter(name="Salvager", number="1"), encounter_edits.ShowCreature())
    game.do(combat.EditFoe(who=-1, changes={"max_hp": 30, "hp": 30}), combat.EditFoe(who=-1, changes={"hp": 29}))
    before = player_view(game.campaign)
    game.do(meetings.StartEncounter(name=newcomers, number="2"))
    assert (player_view(game.campaign), game.campaign.encounter.is_all_shown) == (before, False)

    game.do(combat.EndEncounter(how="they flee"))
    assert "The fight with Salvager: they flee." in game.player_text and "fled" not in game.player_text
    game.engine.undo()
    view = player_view(game.do(encounter_edits.ShowCreature()).campaign)
    assert len(view.floor.token_looks) == len(before.floor.token_looks) + 2
    assert "2 unhurt" in view.fight.foes[-1].states


def test_towns_recap_does_not_name_an_enchanted_thing(full_game):
    cordial = ItemOutcome(name="Glow-worm cordial", text="The drinker’s bones shine.")
    drum = ItemOutcome(name="Silver drum", value="300")
    game = full_game.die_off().go(N).do(local_effects(effect(cordial, drum, CoinOutcome(amount="70"))))
    game.do(RollHazard(face=6)).do(press(game.campaign)).go(S).do(town.GoToTown())
    shown = player_view(game.campaign, journal=game.engine.search_entries).town
    assert "cordial" not in repr(shown) and shown.haul == (("Silver drum", "300 sp"),)
    assert "You carried off 70 sp." in shown.recap
