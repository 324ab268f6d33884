import pytest

from referee_screen.common.errors import Refusal
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.supplies import hunger, meals
from referee_screen.rules.time.activities import DropActivity, ResumeActivity
from referee_screen.rules.time.camp import MakeCamp, RestADay
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.game import HOUR, N, state

STARVING, DYING = hunger.SetHunger(stage=1), hunger.SetHunger(stage=2)


def stage(game):
    return hunger.stage_now(game.campaign).name


def test_hun1_a_stage_ends_only_once_its_hours_are_exceeded(game):
    assert stage(game.through(Wait(minutes=72 * HOUR))) == "Hungry"
    assert stage(game.do(TakeTurns())) == "Starving"


def test_hun2_whole_days_of_rest_do_not_count_while_hungry(game):
    game.through(Wait(minutes=72 * HOUR), RestADay(), RestADay())
    assert (stage(game), game.elapsed) == ("Hungry", 120 * HOUR)


def test_hun3_a_bought_meal_ends_starving_and_clears_exhaustion(game):
    game.edit_all(exhaustion=2).do(STARVING, SetSupply(supply="purse", value=2400), meals.BuyMeal())
    assert (stage(game), game.exhaustion, game.campaign.party.purse) == ("Hungry", [0] * 4, 0)


def test_hun3_a_short_purse_is_refused_and_nothing_changes(game):
    before = state(game.edit_all(exhaustion=2).do(STARVING, SetSupply(supply="purse", value=2399)).engine)
    with pytest.raises(Refusal, match=": 1 sp short"):
        game.do(meals.BuyMeal())
    assert state(game.engine) == before


def test_hun4_starving_pays_for_a_meal_passed_up_and_a_day_of_rest(game):
    assert game.do(STARVING, meals.PassUpMeal(), RestADay()).exhaustion == [2] * 4


def history(game):
    kept = ("The party is", "Dying of hunger", "Brakka dies")
    return [((entry.minute - game.start) / HOUR, entry.title) for entry in game.journal if entry.title.startswith(kept)]


def test_hun5_never_fed_is_death_at_192_hours_by_turns_or_in_one_wait(new_game):
    by_turns, in_one = new_game("Brakka").die_off(), new_game("Brakka").die_off()
    for turn in range(1, 192 * 6 + 1):
        by_turns.do(TakeTurns())
        if turn in (144 * 6, 144 * 6 + 1):
            assert stage(by_turns) == ("Starving" if turn == 144 * 6 else "Dying")
    in_one.through(Wait(minutes=192 * HOUR))
    expected = [
        (pytest.approx(72 + 1 / 6), "The party is Starving"),
        (pytest.approx(144 + 1 / 6), "The party is Dying"),
        *((hour, "Dying of hunger") for hour in range(152, 193, 8)),
        (192, "Brakka dies of exhaustion"),
    ]
    assert history(by_turns) == history(in_one) == expected
    assert by_turns.characters == in_one.characters
    assert in_one.who("Brakka").dead


def test_a_new_stage_stops_time(game):
    game.do(hunger.SetHunger(stage=0, hours_left=1), Wait(minutes=5 * HOUR))
    assert (game.elapsed, stage(game)) == (70, "Starving")


@pytest.mark.parametrize(
    ("set_to", "price", "exhaustion"), [(hunger.SetHunger(stage=0), 1200, 2), (STARVING, 2400, 0), (DYING, 4000, 2)]
)
def test_each_stage_has_its_price_and_only_starving_is_cured(game, set_to, price, exhaustion):
    game.edit_all(exhaustion=2).do(set_to, SetSupply(supply="purse", value=5000), meals.BuyMeal())
    assert (game.campaign.party.purse, game.exhaustion) == (5000 - price, [exhaustion] * 4)
    assert game.campaign.hunger.minutes == 0


def test_a_find_is_free_and_passing_one_up_costs_nothing_while_hungry(game):
    game.do(Wait(minutes=HOUR), meals.PassUpMeal())
    assert (game.exhaustion, game.campaign.hunger.minutes) == ([0] * 4, HOUR)
    assert (game.do(meals.EatFind()).campaign.hunger.minutes, game.campaign.party.purse) == (0, 1600)


def test_camp_removes_no_exhaustion_while_starving(game):
    assert game.edit_all(exhaustion=1).do(STARVING, MakeCamp()).exhaustion == [1] * 4


def test_an_encounter_does_not_spoil_a_day_of_rest(game):
    game.hazards(5, 1).do(RestADay(), ResumeActivity())
    assert (game.elapsed, game.campaign.hunger.minutes) == (24 * HOUR, 0)


@pytest.mark.parametrize(
    ("spoil", "minutes"),
    [(lambda game: game.do(TakeTurns()), 10), (lambda game: game.go(N), 0), (lambda game: game.do(DropActivity()), 0)],
)
def test_a_spoiled_day_of_rest_is_charged(game, spoil, minutes):
    spoil(game.hazards(5, 1).do(RestADay()))
    assert (game.campaign.hunger.minutes, game.campaign.agenda.activity) == (12 * HOUR + minutes, None)


def test_plain_waiting_and_single_camps_are_not_rest(game):
    game.through(Wait(minutes=24 * HOUR), MakeCamp(), MakeCamp(), MakeCamp())
    assert game.campaign.hunger.minutes == 48 * HOUR


def test_each_exhaustion_while_dying_stops_time(game):
    game.do(DYING, Wait(minutes=48 * HOUR))
    assert (game.exhaustion, game.campaign.hunger.minutes) == ([1] * 4, 152 * HOUR)


def test_a_meal_passed_up_costs_the_mule_too(new_game):
    mule = Recruit(name="Patience", role="animal", ancestry="mule")
    assert new_game("A").do(AddCharacters(recruits=(mule,)), STARVING, meals.PassUpMeal()).exhaustion == [1, 1]
