"""When a cache may be found, and on what die."""

from referee_screen.rules.items.carrying import PutDown
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoToTown
from tests.support.game import DAY, N


def test_a_cache_is_rolled_for_on_a_d6_at_the_end_of_each_full_week(full_game):
    game = full_game.die_off().go(N).do(PutDown(supply="purse", amount=40))
    left = game.campaign.clock.now
    game.go(N.opposite).do(GoToTown()).dice("Cache in", 2, 2, 2).do(PassDays(days=27))
    rolls = [(entry, roll) for entry in game.journal for roll in entry.rolls if "Cache in" in roll.slot.label]
    assert [(entry.minute - left, roll.slot.dice) for entry, roll in rolls] == [
        (days * DAY, "d6") for days in (7, 14, 21)
    ]
