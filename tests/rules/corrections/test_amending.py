"""Amending the words of an entry, and setting what a light has left."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.recap import referees_recap
from referee_screen.model.party import Light
from referee_screen.players.gazetteer import players_gazetteer
from referee_screen.players.projection import player_view
from referee_screen.players.recap import players_recap
from referee_screen.rules.corrections.amending import AmendEntry
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.supplies.light import LightTorch
from referee_screen.rules.supplies.light_left import SetLightLeft, remaining
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import N, state


def test_search_and_recaps_follow_and_the_secret_stays_secret(game):
    note = game.do(WriteEntry(text="Odo owes a favour", for_players=True)).last
    before = state(game.do(WriteEntry(text="Rain")).engine)
    game.do(AmendEntry(entry=note.id, title="Ilse owes the spy", player_text="Ilse owes somebody"))
    [found] = game.engine.search_entries("spy")
    assert (found.id, found.amended, game.engine.search_entries("favour")) == (note.id, True, [])
    assert "Ilse owes the spy" in referees_recap(None, game.journal)
    assert players_recap(None, game.journal).endswith("Ilse owes somebody\n")
    game.engine.undo()
    assert (state(game.engine), game.engine.search_entries("favour")) == (before, [note])


def test_new_words_to_read_aloud_reach_the_players_recap_and_gazetteer(game):
    game.die_off().through(Move(direction=N))
    arrival = next(entry for entry in reversed(game.journal) if entry.read_aloud)
    game.do(AmendEntry(entry=arrival.id, read_aloud="Tubs, as far as the light goes."))
    gazetteer = players_gazetteer(game.campaign, [player_view(game.campaign).scene], lambda digest: None)
    for words in (repr(gazetteer), game.player_text):
        assert "Tubs, as far as the light goes." in words
        assert arrival.read_aloud not in words


def test_no_change_is_no_act_and_a_title_is_needed(game):
    note, acts = game.do(WriteEntry(text="Rain")).last, game.engine.acts_done
    game.do(AmendEntry(entry=note.id, title=" Rain ", text=""))
    assert (game.engine.acts_done, game.last) == (acts, note)
    with pytest.raises(Refusal, match="needs a title"):
        game.do(AmendEntry(entry=note.id, title=" "))
    with pytest.raises(Refusal, match="no longer in the journal"):
        game.do(AmendEntry(entry=note.id + 1, title="Sun"))


@pytest.mark.parametrize(
    ("method", "source", "amount", "minutes"),
    [
        ("by the clock", "torch", 2, 20),
        ("by the clock", "lantern", 3, 30),
        ("lumens", "torch", 3, 180),
        ("lumens", "lantern", 1, 120),
        ("dims, then dies", "lantern", 1, 60),
    ],
)
def test_a_light_lasts_as_long_as_it_is_set_to(game, method, source, amount, minutes):
    game.die_off().rule("light", method=method).do(SetSupply(supply="torches", value=1), LightTorch())
    light = next(one for one in game.campaign.all(Light) if one.source == source)
    game.do(SetSupply(supply="flasks", value=0), SetLightLeft(light=light.id, amount=amount))
    assert game.through(Wait(minutes=minutes - 1)).campaign.one(Light, light.id).lit
    now = game.through(Wait(minutes=1)).campaign.get(Light, light.id)
    assert now is None or not now.lit


def test_what_a_light_cannot_have_is_refused(game):
    torch = game.rule("light", method="foreshadowed").do(LightTorch(anyway=True)).campaign.all(Light)[-1]
    assert game.do(SetLightLeft(light=torch.id, amount=1)).last.title.endswith("torch: bright → guttering")
    game.rule("light", method="by the clock", torch_turns=6)
    for amount, why in ((0, "douse it"), (7, "at most 6 turns")):
        with pytest.raises(Refusal, match=why):
            game.do(SetLightLeft(light=torch.id, amount=amount))
    assert remaining(game.rule("light", method="dims, then dies").campaign, torch) is None
