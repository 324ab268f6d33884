import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.party import Light
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.party.characters import RemoveCharacter, SetDead
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.supplies import light
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import HOUR


def test_light1_each_lit_lantern_burns_its_own_rate(game):
    _, second, third = game.do(light.AddLantern(), light.AddLantern()).campaign.all(Light)
    game.do(light.SetLanternRate(light=second.id, rate=2), light.SetLit(light=third.id, lit=False))
    assert game.do(SetSupply(supply="lumens", value=10), RollHazard(face=3)).lumens == 7


def test_a_lantern_that_cannot_pay_goes_out_and_the_dark_stops_time(game):
    game.do(SetSupply(supply="lumens", value=2), Wait(minutes=10 * HOUR))
    assert (game.elapsed, game.lumens, light.lit_lights(game.campaign)) == (3 * HOUR, 0, [])
    assert "The last light goes out" in [entry.title for entry in game.journal]


def test_a_torch_lasts_one_step_and_burns_no_oil(game):
    (lantern,) = game.campaign.all(Light)
    game.do(light.LightTorch(), light.SetLit(light=lantern.id, lit=False), RollHazard(face=4))
    assert (game.lumens, game.campaign.party.torches, light.lit_lights(game.campaign)) == (24, 5, [])


def test_the_standing_order_lights_fresh_torches_while_they_last(game):
    (lantern,) = game.campaign.all(Light)
    game.do(light.DropLight(light=lantern.id))
    assert light.hours_of_light(game.campaign) == 6
    game.do(light.LightTorch(and_always=True), Wait(minutes=10 * HOUR))
    assert (game.elapsed, game.campaign.party.torches) == (6 * HOUR, 0)


def test_a_torch_that_is_not_there_can_be_lit_anyway(game):
    game.do(SetSupply(supply="torches", value=0))
    with pytest.raises(Refusal, match="no torches") as refused:
        game.do(light.LightTorch())
    assert refused.value.only_a_rule
    assert len(light.lit_lights(game.do(light.LightTorch(anyway=True)).campaign)) == 2


def test_somebody_picks_up_the_lantern(game):
    game.do(SetDead(who=game.who("Brakka").id, dead=True))
    assert game.campaign.all(Light)[0].bearer == game.who("Ilse").id
    game.do(RemoveCharacter(who=game.who("Ilse").id))
    assert game.campaign.all(Light)[0].bearer == game.who("Odo").id
