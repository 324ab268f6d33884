"""What the players' view holds of light, of the clues at exits, of pins and of town."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Side
from referee_screen.model.party import Light
from referee_screen.model.story.news import News
from referee_screen.players.projection import player_view
from referee_screen.players.view import MapPin
from referee_screen.rules.factions import news, turns
from referee_screen.rules.items import carrying, treasure
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.showing.player_screen import ShowLight, ShowOnScreen
from referee_screen.rules.supplies import light
from referee_screen.rules.town import shop, town
from referee_screen.rules.world.sides import SetSide
from tests.support.game import N, S
from tests.support.story import hear_in_town, only_row, quiet_city


def douse(game):
    return game.do(*(light.SetLit(light=one.id, lit=False) for one in game.campaign.all(Light) if one.lit))


def test_the_pool_of_light_tells_only_what_the_referee_lets_them_know(game):
    def reaches():
        return [
            player_view(game.do(ShowLight(how=how)).campaign).lamplight for how in ("exactly", "roughly", "not at all")
        ]

    game.do(SetSupply(supply="torches", value=0))
    assert reaches() == [1, 1, None]
    game.do(SetSupply(supply="lumens", value=3))
    assert reaches() == [0.8, 1, None]
    game.do(SetSupply(supply="lumens", value=1))
    assert reaches() == [0.4, 0.4, None]
    douse(game)
    assert (reaches(), player_view(game.campaign).scene.dark) == ([0, 0, None], False)
    game.track(light="ignored")
    assert reaches() == [None, None, None]


def test_clues_are_those_of_the_exits_that_they_can_see_and_pins_have_the_words_that_were_told(new_game):
    game = quiet_city(new_game).do(SetSide(level=1, place=CENTRE, direction=N, side=Side.SECRET))
    clues = {one.side: one.words for one in player_view(game.campaign).clues}
    assert clues == clues_at(game.campaign, game.campaign.here) and clues and N not in clues
    assert player_view(game.do(ShowOnScreen(item="clues at exits", shown=False)).campaign).clues == ()
    game.engine.undo()
    assert player_view(douse(game.track(light="abstract")).campaign).clues == ()

    lead = hear_in_town(only_row(game, "leads-rumours", "There is a valve at {place}.", title="A pump valve"))
    game.do(carrying.PutDown(supply="purse", amount=40))
    pins = MapPin(CENTRE, "40 sp", is_cache=True), MapPin(lead.told.pin.hex_key[1], "A pump valve", lead.number)
    assert player_view(game.campaign).pins == pins

    game.do(town.GoToTown(), turns.TakeFactionTurns(turns=2))
    assert player_view(game.campaign).town.news == ()
    game.do(news.TellNews(news=[game.campaign.all(News)[0].id]))
    (heard,) = player_view(game.campaign).town.news
    assert heard[:20] == game.campaign.all(News)[0].told[:20]


def test_town_has_the_last_expedition_alone_and_prices_in_the_games_money(game):
    def trip(coin):
        game.go(N).do(treasure.GainTreasure(coin=coin)).go(S).do(town.GoToTown())
        return player_view(game.campaign, journal=game.engine.search_entries)

    assert "You carried off 700 sp." in trip(700).town.recap
    game.do(town.GoDown())
    view = trip(250)
    assert "You carried off 250 sp." in view.town.recap and "700" not in repr(view.town.recap)
    changes = []
    game.engine.subscribe(changes.extend)
    game.do(shop.Buy(ware="Lantern"))
    assert player_view(game.campaign, view, changes).town.recap == view.town.recap  # with no journal to read
    assert ("Lantern", "100 sp") in view.town.prices
    game.rule("money", coin="groats")
    assert ("Lantern", "100 groats") in player_view(game.campaign).town.prices
    assert player_view(game.rule("resources", coin="ignored").campaign).town.prices == ()
