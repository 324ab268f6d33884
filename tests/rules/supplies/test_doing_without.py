import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.party import Light
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.party.health import reminders
from referee_screen.rules.party.scores import RollSave
from referee_screen.rules.supplies import food_sources, light
from referee_screen.rules.supplies.meals import BuyMeal, EatFind
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel import costs, exploring
from referee_screen.rules.travel.waiting import Wait
from tests.support.game import HOUR, MAZE, N


@pytest.fixture
def game(new_game):
    return new_game("A", "B", full=True)


def douse(game):
    return game.do(*(light.SetLit(light=one.id, lit=False) for one in game.campaign.all(Light)))


def way_on(game):
    return next(side for side in game.campaign.here.exits if side != N.opposite)


def test_food1_buying_a_meal_in_an_empty_maze_is_refused_and_can_be_done_anyway(game):
    game.dice("Terrain", MAZE).go(N).do(Wait(minutes=HOUR))
    for action, deed in ((BuyMeal(), "buy"), (EatFind(stolen=True), "steal")):
        with pytest.raises(Refusal, match=f"nobody here to {deed} a meal from") as refused:
            game.do(action)
        assert refused.value.only_a_rule
    assert game.campaign.hunger.minutes > 0
    assert game.do(BuyMeal(anyway=True)).campaign.hunger.minutes == 0
    game.engine.undo()
    assert game.rule("privation", food_needs_a_source=False).do(BuyMeal()).last.title.startswith("The party buys")


def test_sellers_are_thinking_folk_who_are_not_hostile_a_market_or_a_seat(game):
    def sells(name, reaction):
        return food_sources.has_source(game.dice("Reaction", reaction).do(StartEncounter(name=name)).campaign)

    def sells_in(**fields):
        draft = Draft(game.campaign)
        draft.edit(draft.here, **fields)
        return food_sources.has_source(draft)

    assert [sells_in(art="market"), sells_in(terrain="neighborhood", faction=1)] == [True, True]
    assert [sells_in(terrain="neighborhood"), sells_in(terrain="maze", faction=1)] == [False, False]
    assert [sells("Truants", 7), sells("Truants", 2), sells("Tallow hogs", 12)] == [True, False, False]


def test_stealing_is_a_check_for_the_best_thief_and_a_failure_has_a_price(game):
    game.scores("A", Dexterity=8).scores("B", Dexterity=14).do(Wait(minutes=HOUR))
    game.dice("Reaction", 12).do(StartEncounter(name="Truants"))
    assert game.dice("B’s Dexterity", 14).do(EatFind(stolen=True)).campaign.hunger.minutes == 0
    game.engine.undo()
    game.dice("B’s Dexterity", 15).do(EatFind(stolen=True))
    assert (game.campaign.hunger.minutes, game.campaign.encounter.is_hostile) == (HOUR, True)
    rolls = len(game.hazard_rolls)
    assert len(game.dice("B’s Dexterity", 20).do(EatFind(stolen=True, anyway=True)).hazard_rolls) == rolls + 1


def test_dark1_leaving_new_passages_in_the_dark_takes_4_hours(game):
    side = way_on(game.die_off().go(N))
    lit, began = costs.travel_cost(game.campaign, side), game.elapsed
    dark = costs.travel_cost(douse(game).campaign, side)
    assert (lit.price.minutes, dark.price.minutes, dark.price.points) == (2 * HOUR, 4 * HOUR, lit.price.points)
    assert dark.risks == ("In the dark: twice the hours, and the check at −1d, on a d8",)
    assert (
        game.dice("Exploration check", 8).go(side).elapsed - began,
        game.roll("Exploration check")[1].slot.dice,
    ) == (4 * HOUR, "d8")


def test_what_is_left_of_a_journey_follows_the_light(game):
    game.go(N).hazards(1).go(way_on(game))
    assert game.campaign.agenda.activity.left == HOUR
    assert douse(game).campaign.agenda.activity.left == 2 * HOUR
    assert game.do(light.LightTorch()).campaign.agenda.activity.left == HOUR


@pytest.mark.parametrize("change", [{"in_use": False}, {"dark_hours": 1, "dark_steps": 0, "dark_surprises": False}, {}])
def test_the_dark_can_be_a_reminder_and_is_nothing_where_light_is_ignored(game, change):
    side = way_on(game.go(N))
    lit = (
        costs.travel_cost(game.campaign, side).price,
        exploring.check_die(game.campaign, game.campaign.here, None, explored=False),
    )
    douse(game).rule("privation", **change)
    if not change:
        game.track(light="ignored")
    assert (
        costs.travel_cost(game.campaign, side).price,
        exploring.check_die(game.campaign, game.campaign.here, None, explored=False),
    ) == lit
    assert not they_surprise(game, "Mill spiders")


def they_surprise(game, name):
    """True if they surprise the party with no roll."""
    part = game.do(StartEncounter(name=name)).campaign.encounter.parts[Aspect.THEY_SURPRISE]
    return part.holds and part.total is None


def test_quiet_unlit_foes_always_surprise_in_the_dark_but_not_in_a_watched_camp(game):
    game.go(N).hazards(1).do(MakeCamp())
    assert (light.is_dark(game.campaign), they_surprise(game, "Mill spiders")) == (True, False)
    assert costs.travel_cost(game.campaign, way_on(game)).price.minutes == 2 * HOUR  # the lantern is lit on setting out
    douse(game.do(ResumeActivity()))
    assert [they_surprise(game, name) for name in ("Mill spiders", "Tallow hogs", "Lamplighters")] == [
        True,
        False,
        False,
    ]


def test_an_effect_of_exhaustion_that_is_applied_is_not_called_unapplied(game):
    game.edit("A", exhaustion=2).do(RollSave(who=game.id("A")))
    assert game.last.text.endswith("not applied: checks at a disadvantage.")
    assert reminders(game.campaign, game.who("A")) == ("checks at a disadvantage", "half speed")
    game.rule("privation", half_speed_at=0).do(RollSave(who=game.id("A")))
    assert game.last.text.endswith("not applied: checks at a disadvantage, half speed.")
