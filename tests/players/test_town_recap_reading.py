"""Town's recap reads only a part of the journal."""

from functools import partial

from referee_screen.players.projection import player_view
from referee_screen.players.town import UNTOLD_TOPICS
from referee_screen.rules.items import treasure
from referee_screen.rules.town import town
from referee_screen.rules.travel.waiting import TakeTurns
from tests.support.game import N, S


def test_the_entries_that_it_leaves_out_make_no_difference(game):
    game.go(N).do(TakeTurns(), treasure.GainTreasure(coin=700)).go(S).do(town.GoToTown())
    engine = game.engine
    some, whole = engine.told_entries(UNTOLD_TOPICS), engine.entries()
    assert some == [one for one in whole if one.player_text or one.topic in UNTOLD_TOPICS] != whole
    recap = player_view(game.campaign, journal=partial(engine.told_entries, UNTOLD_TOPICS)).town.recap
    assert "You carried off 700 sp." in recap
    assert recap == player_view(game.campaign, journal=engine.search_entries).town.recap
