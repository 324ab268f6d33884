import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.activity import WhenWeary
from referee_screen.model.table import Table
from referee_screen.rules.encounters import signs
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.referee.rulings import GiveOrders, SetSupply
from referee_screen.rules.travel.departure import ChangeLevel
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.game import PUSH_ON, REST, SPECIAL, N


def outcomes(game, *faces):
    return [(game.hazards(face).do(TakeTurns(turns=2)).campaign.hazard.outcome) for face in faces]


def test_haz1_the_third_burn_in_a_row_is_a_free_turn(game):
    game.do(SetSupply(supply="lumens", value=10))
    assert outcomes(game, 3, 4, 3, 4) == ["burn", "burn", "free turn", "burn"]
    assert game.lumens == 7


def test_haz2_another_face_starts_the_count_again(game):
    assert outcomes(game, 3, 4, 5, 3, 3).count("burn") == 4
    assert game.lumens == 20


@pytest.mark.parametrize(("choice", "minutes", "exhaustion"), [(REST, 10, 0), (PUSH_ON, 0, 1)])
def test_haz3_weary_is_a_turn_or_an_exhaustion(game, choice, minutes, exhaustion):
    game.dice("weary", choice).do(RollHazard(face=2))
    assert (game.elapsed, game.exhaustion) == (minutes, [exhaustion] * 4)


def test_weariness_names_its_price_before_it_is_paid(game):
    game.edit("Brakka", exhaustion=2).do(RollHazard(face=2))
    assert game.campaign.question.detail == "Rest a turn, or push on (Brakka would reach exhaustion 3)."
    game.edit("Ilse", exhaustion=5)
    assert game.campaign.question.detail == "Rest a turn, or push on (Ilse would die)."


def test_an_extra_roll_does_not_shift_the_cadence(game):
    game.do(TakeTurns(), RollHazard(noise=True), TakeTurns(), TakeTurns(), TakeTurns())
    assert game.hazard_rolls == [10, 20, 40]


def test_the_turn_of_rest_counts_towards_the_next_roll(game):
    game.hazards(2).dice("weary", REST).do(TakeTurns(turns=2), TakeTurns())
    assert game.hazard_rolls == [20, 40]


def test_standing_orders_answer_weariness(game):
    game.do(GiveOrders(when_weary=WhenWeary.REST), RollHazard(face=2))
    assert (game.elapsed, game.campaign.question) == (10, None)
    game.do(GiveOrders(when_weary=WhenWeary.PUSH_ON), RollHazard(face=2))
    assert (game.elapsed, game.exhaustion) == (10, [1] * 4)


def test_an_order_never_pushes_anyone_past_four(game):
    game.edit("Odo", exhaustion=3).do(GiveOrders(when_weary=WhenWeary.PUSH_ON), RollHazard(face=2))
    assert (game.who("Odo").exhaustion, game.campaign.question) == (4, None)
    game.do(RollHazard(face=2))
    assert game.who("Odo").exhaustion == 4
    assert "No standing order goes that far" in game.campaign.question.detail


def test_giving_an_order_answers_the_question_that_is_waiting(game):
    game.do(RollHazard(face=2), GiveOrders(when_weary=WhenWeary.REST))
    assert (game.elapsed, game.campaign.question) == (10, None)


def test_a_sign_stalks_until_its_own_encounter_comes(game):
    rows = game.campaign.one(Table, "encounters-1").rows
    game.dice("Encounters", 6).do(RollHazard(face=5))
    assert (game.last.read_aloud, signs.stalking(game.campaign)) == (rows[4].text, rows[5].name)
    assert game.do(RollHazard(face=5)).last.read_aloud == rows[4].text
    assert game.do(RollHazard(face=1)).last.title.endswith(rows[5].name)
    assert signs.stalking(game.campaign) == ""
    fresh, earlier = game.dice("Encounters", 1).do(RollHazard(face=1)).journal[-2:]
    assert (fresh.title.endswith(rows[1].name), earlier.title) == (True, f"Still here: {rows[5].name}")
    assert "[" not in fresh.text


def test_what_stalks_one_level_does_not_come_to_the_next(game):
    game.do(RollHazard(face=5)).hazards(3).do(ChangeLevel(level=2))
    game.dice("Encounters", 3).do(RollHazard(face=1))
    assert game.last.title.endswith(game.campaign.one(Table, "encounters-2").rows[3].name)


def test_a_local_effect_comes_from_the_hex_or_else_the_level(game):
    game.dice("Local effects", 7).do(RollHazard(face=6))
    assert game.last.title.endswith(game.campaign.one(Table, "local-effects-1").rows[6].name)
    game.dice("Terrain", SPECIAL).dice("District", 2).go(N).dice("Local effects", 3).do(RollHazard(face=6))
    assert game.last.title.endswith(game.campaign.one(Table, "local-effects-lake").rows[2].name)


def test_the_faces_are_data(game):
    faces = [{"name": "nothing"}, {"name": "omen", "note": "The candles lean.", "table": "blockages"}]
    game.rule("hazard", faces=faces, every_turns=3).hazards(1, 2).do(TakeTurns(turns=6))
    assert game.hazard_rolls == [30, 60]
    assert game.journal[-2].text.startswith("The candles lean. ")


def test_a_face_that_the_die_lacks_is_refused(game):
    with pytest.raises(Refusal, match="d6 cannot come to 7"):
        game.do(RollHazard(face=7))


def test_a_standing_order_stops_time_for_a_local_effect(game):
    game.hazards(6, 6).do(Wait(minutes=60), GiveOrders(stop_for_local=True), Wait(minutes=120))
    assert (game.elapsed, game.campaign.agenda.activity.left) == (120, 60)
