"""Where tokens stand, and conditions that last for some rounds."""

import math

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.floors import editing
from referee_screen.floors.open_ground import START, patch_of
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, FloorPlan, beside
from referee_screen.hexes.terms import Going, Terrain
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import combat, conditions, initiative, positions
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.structures.structure_edits import RedrawPlan
from tests.support.builders import HERE
from tests.support.doors import build
from tests.support.fights import start_fight


def squares(game):
    return positions.positions(game.campaign, game.campaign.encounter)


def gap(game):
    at = squares(game)
    return min(math.dist(at[one], at[other]) for one in at for other in at if one > 0 > other)


@pytest.mark.parametrize(("feet", "apart"), [(10, 2), (60, 12), (900, 24)])
def test_in_the_open_the_sides_stand_as_far_apart_as_was_rolled_and_each_on_a_square_of_its_own(game, feet, apart):
    at = squares(start_fight(game, feet=feet))
    assert round(gap(game)) == apart
    assert len(set(at.values())) == len(game.campaign.living) + 3
    assert set(at.values()) <= positions.ground_of(game.campaign).floor


@pytest.mark.parametrize("terrain", Terrain)
def test_every_patch_of_terrain_is_one_piece_of_floor(terrain):
    for seed, art in zip("abcdef", ("", "", "", "lake", "webs", "forge"), strict=True):
        floor, reached = set(patch_of(terrain, art, Going.NORMAL, seed).chambers[0].squares), [START]
        for square in reached:
            floor.discard(square)
            reached += [near for near in beside(square) if near in floor and near not in reached[-60:]]
        assert not floor


def test_indoors_the_party_stands_at_its_door_and_a_crowd_shares_squares(game):
    build(game.die_off(), DoorKind.ARCH).do(EnterSite(site=1), GoToRoom(room=2))
    at, plan = squares(start_fight(game, "40")), game.campaign.structure.plan
    assert plan.door(2).path_from(2)[0] in [square for who, square in at.items() if who > 0]
    assert set(at.values()) == set(plan.chamber(2).squares)


def test_in_a_hall_entered_from_the_side_distant_foes_are_at_its_far_end(game):
    plan = editing.add_room(editing.EMPTY, (0, 0), (3, 12))
    way_in = Door(1, OUTSIDE, 1, DoorKind.ARCH, path=((-1, 6), (0, 6)))
    build(game.die_off()).do(RedrawPlan(**HERE, plan=FloorPlan(plan.chambers, (way_in,))), EnterSite(site=1))
    assert {y for who, (_, y) in squares(start_fight(game, "2", feet=60)).items() if who < 0} <= {0, 1, 11, 12}


def test_a_token_stays_where_it_is_put_and_none_shifts_when_others_fall_or_join(game):
    first, second = (one.id for one in start_fight(game).campaign.living[:2])
    before = squares(game.do(positions.MoveToken(who=-2, x=3, y=-1)))
    assert (before[-2], game.engine.undo_name) == ((3, -1), "move Rust eel 2")
    assert positions.nearest_enemy(game.campaign, game.campaign.encounter, second) == -2
    game.do(SetDead(who=first, dead=True), combat.EditFoe(who=-1, changes={"hp": 0}))
    after = squares(game.do(meetings.StartEncounter(name="Ogre", number="2", stat_line="HD 4")))
    assert ({who: after[who] for who in before}, len(set(after.values()))) == (before, len(before) + 2)
    for wrong in (positions.MoveToken(who=-99, x=0, y=0), positions.MoveToken(who=-2, x=10**9, y=0)):
        with pytest.raises(Refusal):
            game.do(wrong)


def ills(game, who):
    encounter = game.campaign.encounter
    one = encounter.foe(who) or next(one for one in game.campaign.living if one.id == who)
    return [conditions.with_rounds(encounter, who, name) for name in one.conditions]


def test_a_condition_costs_as_many_goes_as_it_has_rounds_whoever_has_already_acted(game):
    friend = start_fight(game).campaign.living[0].id
    game.do(initiative.NextGo())  # the party has had its go, and the foes have not
    game.dice("Rounds", 2).do(ApplyToFighters(who=(friend, -1), deed="condition", condition="held", rounds="1d4"))
    assert game.last.title.endswith("held for 2 rounds")
    seen = [(ills(game, friend), ills(game, -1))]
    for _ in range(3):
        seen.append((ills(game.do(initiative.NextGo(whole_round=True)), friend), ills(game, -1)))
    assert seen == [(["held 2"], ["held 2"]), (["held 2"], ["held 1"]), (["held 1"], []), ([], [])]
    assert "Rust eel 1 is no longer held" in game.titles


def test_the_end_of_the_fight_ends_timed_conditions_alone_and_a_cure_stops_the_count(game):
    friend = start_fight(game).campaign.living[0].id
    for name, rounds in (("prone", 1), ("blinded", 9), ("cursed", None)):
        game.do(ApplyToFighters(who=(friend,), deed="condition", condition=name, rounds=rounds))
    game.do(*(ApplyToFighters(who=(friend,), deed=deed, condition="prone") for deed in ("cure", "condition")))
    assert ills(game.do(initiative.NextGo(whole_round=True)), friend) == ["blinded 8", "cursed", "prone"]
    assert game.do(combat.EndEncounter()).campaign.living[0].conditions == ("cursed", "prone")
