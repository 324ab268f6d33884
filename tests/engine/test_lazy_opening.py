"""A campaign parsed as it is needed, and a scene redone a little at a time, end as the whole ones do."""

import random
from contextlib import closing, suppress
from itertools import islice

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.table import Table
from referee_screen.model.world import Hex
from referee_screen.players.projection import player_view
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.scenes import live_scene
from referee_screen.scenes.level import Overlay, referee_scene
from referee_screen.storage.store import Store, create_file
from tests.support.random_play import play_something


def test_a_lazy_campaign_plays_the_same_game_and_a_turn_parses_little_of_it(tmp_path):
    records, games = new_records("Test", ["Ilse", "Odo"], seed=4, roll_ahead=True), []
    for lazily in (False, True):
        create_file(path := tmp_path / f"{lazily}.delve", records)
        with closing(Engine.open(path)) as engine:
            engine.do(TakeTurns())  # the first act of all peoples the level
        with closing(Engine.from_store(Store.open(path), lazily=lazily)) as engine:
            campaign, rng = engine.campaign, random.Random(4)
            engine.do(TakeTurns())
            games.append(player_view(campaign))
            for kind in (Hex, Table) if lazily else ():
                assert len(campaign.keyed(kind).unparsed()) > len(campaign.keyed(kind)) / 2
            parsing = campaign.parse_the_rest()
            for _ in range(40):
                list(islice(parsing, 5))
                with suppress(Refusal):
                    play_something(engine, rng)
            list(parsing)
            assert type(campaign.keyed(Hex)) is dict
            games.append(campaign.records())
    assert games[:2] == games[2:]


def test_a_scene_that_is_behind_is_right_near_the_party_and_catches_up_through_later_changes(game, monkeypatch):
    for name, value in (("MOST_AT_ONCE", 10), ("_NEAR", 1), ("_AT_A_TIME", 4)):
        monkeypatch.setattr(live_scene, name, value)
    campaign, rng, changes = game.campaign, random.Random(2), []
    live = live_scene.LiveScene(campaign, 1, Overlay.NONE)
    game.engine.subscribe(changes.extend)
    game.do(RollAhead(level=1))
    whole = referee_scene(campaign, 1).hexes
    near = {place: cell for place, cell in whole.items() if place.distance(campaign.party.place) <= 1}
    assert (live.follow(1, changes, Overlay.NONE).hexes, live.is_behind, len(near)) == (near, True, 7)
    for number in range(30):
        changes.clear()
        with suppress(Refusal):
            game.engine.undo() if number == 3 else play_something(game.engine, rng)
        overlays = Overlay.PATH if number > 12 else Overlay.NONE
        live.follow(1, changes, overlays)
        list(islice(live.catch_up(), None if number % 6 == 5 else 3))
        if number % 6 == 5:
            assert (live.scene, live.is_behind) == (referee_scene(campaign, 1, overlays=overlays), False)
