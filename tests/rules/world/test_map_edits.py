"""The map tools, and the invariants of the city under any mix of play and editing."""

from contextlib import suppress
from random import Random

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.invariants import map_faults
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Extent, Hex, Level, Note
from referee_screen.rules.town.town import GoDown
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world import levels, map_edits, sides
from referee_screen.rules.world.level_generation import RollAhead
from tests.support.game import N, state
from tests.support.random_actions import Picker, map_tools, travel_and_time, what_comes_next

STROKE = (Place(0, -1), Place(0, -2), Place(1, -3))


def mixed_play(game, seed):
    rng = Random(seed)
    for _ in range(120):
        with suppress(Refusal):
            if game.campaign.question:
                game.engine.answer(0)
            game.do(rng.choice(rng.choice([what_comes_next, travel_and_time, map_tools])(Picker(game.campaign, rng))))
        yield game.campaign


@pytest.mark.parametrize("seed", (2, 4, 5, 6))
def test_through_any_play_and_editing_the_city_holds_together_and_follows_from_its_seed(new_game, seed):
    game, twin = (new_game(scripted=False, seed=seed, radius=3) for _ in range(2))
    for campaign in mixed_play(game, seed):
        hexes = campaign.keyed(Hex)
        for (level, place), hex_ in hexes.items():
            for direction, side in zip(DIRECTIONS, hex_.sides, strict=True):
                beyond = place.beyond(direction)
                assert side is Side.WALL or campaign.one(Level, level).holds(beyond)
                assert (level, beyond) not in hexes or hexes[level, beyond].sides[
                    direction.opposite
                ] is side.from_beyond
        landmarks = [hex_.name for hex_ in hexes.values() if hex_.terrain is Terrain.UNIQUE]
        assert len(landmarks) == len(set(landmarks))
    assert len(hexes) > 10
    list(mixed_play(twin, seed))
    assert state(twin.engine) == state(game.engine)


@pytest.mark.parametrize("seed", range(3))
def test_a_revisit_rolls_nothing_again(new_game, seed):
    def city():
        return {key: (one.terrain, one.sides, one.name, one.sites) for key, one in game.campaign.keyed(Hex).items()}

    game = new_game(scripted=False, seed=seed, radius=3)
    list(mixed_play(game, seed))
    list(mixed_play(game, seed + 10))
    game.engine.answer(0) if game.campaign.question else None
    if game.campaign.party.in_town:
        game.do(GoDown(anyway=True))
    visited = [one for one in game.campaign.keyed(Hex).values() if one.visited is not None]
    before, start = city(), len(game.journal)
    game.do(*(PutParty(level=one.level, place=one.place, anyway=True) for one in visited))
    assert (len(visited) > 2, city()) == (True, before)
    assert not [roll for entry in game.journal[start:] for roll in entry.rolls if roll.kind is RollKind.MAP]


def test_one_stroke_paints_joins_and_undoes_as_one(game):
    before = state(game.engine)
    game.do(map_edits.PaintTerrain(level=1, places=STROKE, terrain=Terrain.MAZE))
    assert {game.campaign.hex(1, place).terrain for place in STROKE} == {Terrain.MAZE}
    assert game.campaign.hex(1, STROKE[0]).sides[N].is_opening
    game.engine.undo()
    assert state(game.engine) == before


def test_rolling_again_keeps_notes_and_locked_hexes(new_game):
    game = new_game(scripted=False, radius=3, roll_ahead=True)
    game.engine.write_note(Note(level=1, place=STROKE[1], text="The mayor lies."))
    game.do(map_edits.EditHexes(level=1, places=STROKE[:1], changes={"locked": True}))
    before = {hex_.place: hex_ for hex_ in game.campaign.hexes(1)}
    game.do(map_edits.RerollHexes(level=1, places=tuple(before)))
    assert {place for place, hex_ in before.items() if game.campaign.hex(1, place) == hex_} == {CENTRE, STROKE[0]}
    assert (len(game.campaign.keyed(Note)), list(map_faults(game.campaign))) == (1, [])


def test_a_level_grows_with_ways_into_the_new_ground_and_never_shrinks_over_what_is_rolled(new_game):
    game = new_game(scripted=False, radius=2, roll_ahead=True)
    game.do(levels.ResizeLevel(level=1, extent=Extent(columns=9, rows=9)))
    assert any(
        game.campaign.hex(1, one.place.beyond(side)) is None for one in game.campaign.hexes(1) for side in one.exits
    )
    assert len(game.do(RollAhead(level=1)).campaign.hexes(1)) == 81
    with pytest.raises(Refusal, match="cut off"):
        game.do(levels.ResizeLevel(level=1, extent=Extent(radius=2)))


def test_deleting_a_level_takes_its_stairs_with_it(game):
    game.go(N).do(levels.NewLevel(extent=Extent(radius=2)), map_edits.SetStairs(level=1, place=STROKE[0], to=2))
    with pytest.raises(Refusal, match="The party is on"):
        game.do(levels.DeleteLevel(level=1))
    assert (game.campaign.here.stairs, game.do(levels.DeleteLevel(level=2)).campaign.here.stairs) == ((2,), ())


def test_clearing_a_blockage_is_in_the_recap_only_where_the_party_has_been(game):
    game.do(map_edits.PaintTerrain(level=1, places=STROKE[1:2], terrain=Terrain.CAVERN))
    for place in (STROKE[1], CENTRE):
        game.do(map_edits.SetSides(level=1, sides=((place, N),), side=Side.BLOCKED))
        game.do(sides.ClearBlockage(level=1, place=place, direction=N))
        assert (game.campaign.hex(1, place).sides[N], place.label in game.last.player_text) == (
            Side.OPEN,
            place == CENTRE,
        )
