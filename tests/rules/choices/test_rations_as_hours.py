"""Where hunger has stages, the rations that a choice takes or gives are hours of food."""

from referee_screen.model.choices import Choice, SupplyOutcome
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.supplies.hunger import minutes_left
from tests.support.things import into_a_vault, press


def rations(amount, *, paid):
    outcome = SupplyOutcome(supply="rations", amount=amount, paid=paid)
    return Choice(label=f"Food for {amount}", outcomes=(outcome,), afterwards="the others are still on offer")


def test_a_ration_each_is_a_day_of_food(new_game):
    choices = rations("4", paid=True), rations("1", paid=False), rations("99", paid=False)
    game = new_game("A", "B", "C", "D", full=True).die_off()
    game.do(*into_a_vault(choices=[one.model_dump(mode="json") for one in choices]))
    assert choice_words(game.campaign, choices[0]) == "Spend 4 rations (24 h of food)."
    before = minutes_left(game.campaign)
    left = [minutes_left(game.do(press(game.campaign)).campaign) for _ in choices]
    assert left == [before - 24 * 60, before - 18 * 60, 72 * 60]
