"""A name that the referee types reaches the players only once it is shown."""

import random
from contextlib import closing, suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.world import Extent, Faction, Hex, Level, Structure
from referee_screen.players.gazetteer import players_gazetteer
from referee_screen.players.hex_map import known_levels, players_scene
from referee_screen.players.projection import player_view
from referee_screen.players.recap import last_time_in, players_recap
from referee_screen.players.vault.players_edition import players_vault
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, EditSite, MakeStructure
from referee_screen.rules.structures.structures import KeyStructures
from referee_screen.rules.travel import departure, scouts
from referee_screen.rules.world import levels, map_edits, sides, territories
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.storage.store import Store
from tests.support.builders import HERE, row_of_rooms
from tests.support.game import N
from tests.support.random_actions import Picker, travel_and_time, what_comes_next
from tests.support.random_play import first_choice, records_for
from tests.support.secret_twin import MARKER, secretly_named

NORTH = Place(0, -1)
THERE = {"level": 1, "places": (NORTH,)}
SECRET = {"name": f"False Tomb ({MARKER})"}


def all_that_the_players_get(engine):
    campaign, entries = engine.campaign, engine.entries()
    scenes = [players_scene(campaign, level) for level in known_levels(campaign)]
    book = players_gazetteer(campaign, scenes, lambda digest: None)
    return repr(
        (
            player_view(campaign),
            book,
            players_recap(None, entries),
            last_time_in(campaign, entries),
            players_vault(campaign, entries),
        )
    )


def test_a_rooms_typed_name_is_not_the_headline_until_it_is_shown(new_game):
    game = new_game(scripted=False).die_off().do(AddSite(level=1, place=CENTRE, kind="tomb"), MakeStructure(**HERE))
    game.do(rooms.EnterSite(site=1, anyway=True))
    room = game.campaign.structure.room(game.campaign.party.room)

    def headline_after(**changes):
        return player_view(game.do(EditRoom(**HERE, room=room.number, changes=changes)).campaign).heading.title

    assert [headline_after(name="False"), headline_after(name="False Tomb (mimic)")] == [room.name] * 2
    assert [headline_after(name_shown=True), headline_after(name_shown=False)] == ["False Tomb (mimic)", room.name]
    assert [headline_after(name="Tomb", name_shown=True), headline_after(name="Tomb (mimic)")] == ["Tomb"] * 2


def test_a_structure_named_before_anybody_came_has_the_name_that_it_would_have_had(new_game):
    plain, named = (new_game(scripted=False).do(map_edits.PaintTerrain(**THERE, terrain="neighborhood")) for _ in "ab")
    named.do(EditSite(level=1, place=NORTH, site=1, changes=SECRET))
    ours, theirs = (game.do(departure.PutParty(level=1, place=NORTH)).campaign.here.site(1) for game in (named, plain))
    assert (ours.name, ours.players_name) == (SECRET["name"], theirs.name)


def test_what_never_had_a_rolled_name_has_a_plain_one(game):
    game.die_off().do(levels.NewLevel(extent=Extent(radius=2), name=MARKER), departure.PutParty(level=2, place=CENTRE))
    assert player_view(game.campaign).heading.within == "Level 2"
    game.do(departure.PutParty(level=1, place=CENTRE), AddSite(level=1, place=CENTRE, kind="tomb"))
    row_of_rooms(game, DoorKind.DOOR).do(EditRoom(**HERE, room=1, changes=SECRET), rooms.EnterSite(site=1))
    assert player_view(game.campaign).heading.title == game.campaign.here.site(1).name


def test_a_hex_that_is_painted_under_its_typed_name_is_known_by_its_new_rolled_one(new_game):
    game = new_game(scripted=False).do(map_edits.PaintTerrain(**THERE, terrain=Terrain.CAVERN))
    game.do(map_edits.EditHexes(**THERE, changes={**SECRET, "known": "seen"}))
    hex_ = game.do(map_edits.PaintTerrain(**THERE, terrain=Terrain.UNIQUE)).campaign.hex(1, NORTH)
    assert (hex_.name, hex_.players_name) == (SECRET["name"], hex_.sites[0].name)
    assert MARKER not in all_that_the_players_get(game.engine)


def test_a_scout_and_a_helpful_faction_give_no_name_away(game):
    game.do(map_edits.PaintTerrain(**THERE, terrain=Terrain.CAVERN), map_edits.EditHexes(**THERE, changes=SECRET))
    game.do(scouts.Scout(who=game.id("Odo"), direction=N, anyway=True))
    assert (MARKER in game.last.title, "Odo scouts" in game.last.player_text) == (True, True)
    faction = game.do(territories.NewLand(sort="faction", name=MARKER)).campaign.all(Faction)[-1]
    game.do(map_edits.SetSides(level=1, sides=((CENTRE, N),), side=Side.BLOCKED))
    game.do(sides.ClearBlockage(level=1, place=CENTRE, direction=N, faction=faction.id))
    assert (MARKER in game.last.title, game.last.player_text.endswith("with the help of a faction.")) == (True, True)
    assert MARKER not in all_that_the_players_get(game.engine)


def test_a_wonder_found_by_the_lost_gives_no_name_away(game):
    game.die_off().do(
        map_edits.PaintTerrain(**THERE, terrain=Terrain.MAZE), AddSite(level=1, place=NORTH, kind="wonder")
    )
    wonder = game.campaign.hex(1, NORTH).sites[-1]
    game.do(
        EditSite(level=1, place=NORTH, site=wonder.number, changes=SECRET), departure.PutParty(level=1, place=NORTH)
    )
    game.rule("exploring", still_inside_to=0, back_to=0, outside_to=0)
    game.dice("Exploration check", 1).dice("Lost", 20).do(departure.ExploreHere(anyway=True))
    assert any(MARKER in title and "Lost in" in title for title in game.titles)
    assert (wonder.name in game.player_text, MARKER in game.player_text) == (True, False)


def with_every_name_typed(record):
    match record:
        case Hex():
            return secretly_named(record).replace(sites=list(map(secretly_named, record.sites)))
        case Structure():
            return record.replace(rooms=list(map(secretly_named, record.rooms)))
        case Level() | Faction():
            return secretly_named(record)
    return record


@pytest.mark.parametrize("seed", range(4))
def test_through_any_play_no_typed_name_reaches_the_screen_the_recap_or_the_gazetteer(seed):
    rng = random.Random(seed)
    with closing(Engine(Store.in_memory(records_for(seed)))) as maker:
        maker.do(RollAhead(level=1))
        maker.do(KeyStructures(level=1))
        records = list(map(with_every_name_typed, maker.campaign.records()))
    with closing(Engine(Store.in_memory(records), first_choice)) as engine:
        for step in range(1, 201):
            subject = travel_and_time if step % 4 == 0 else what_comes_next
            with suppress(Refusal):
                engine.do(rng.choice(subject(Picker(engine.campaign, rng))))
            if step % 10 == 0:
                assert MARKER not in all_that_the_players_get(engine)
        assert sum(MARKER in entry.title for entry in engine.entries() if entry.player_text) > 3
