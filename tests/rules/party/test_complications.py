from fractions import Fraction

import pytest

from referee_screen.rules.party import complications, encumbrance
from referee_screen.rules.party.complications import FaceComplication, RememberKit
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.party.on_watch import on_watch
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world.levels import EditLevel
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import DAY, HOUR

TRAP, TOOLS = "Small trap or lock", ("a careful turn", "training", "tools")


@pytest.fixture
def game(new_game):
    return new_game("Ilse").die_off().track(light="ignored", food="ignored").edit("Ilse", max_hp=12, hp=10)


def face(game, name, *kit, **more):
    return game.do(FaceComplication(name=name, kit={game.id("Ilse"): kit}, **more)).who("Ilse")


def cold(game, degree):
    climate = {"name": "Cold", "degree": degree} if degree else None
    kit = RememberKit(name="Cold", kit={game.id("Ilse"): ("hot food",)})
    return game.do(EditLevel(level=1, changes={"climate": climate}), kit)


def test_comp1_cold_costs_a_fatigue_a_day_for_each_missing_piece_and_one_save(game):
    assert (cold(game, 1).do(Wait(minutes=DAY)).who("Ilse").fatigue, game.asked) == ((), [])
    assert not cold(game, 3).do(Wait(minutes=DAY - 1)).who("Ilse").fatigue
    ilse = game.dice("save", 15).do(Wait(minutes=1)).who("Ilse")
    assert (len(ilse.fatigue), ilse.hp, game.asked) == (2, 10, ["Ilse’s save"])


def test_comp2_a_failed_save_halves_hit_points_until_the_fatigue_is_slept_off(game):
    ilse = cold(game, 3).dice("save", 14).do(Wait(minutes=DAY)).who("Ilse")
    assert (ilse.hp, ilse.full_hp) == (5, 6)
    assert cold(game, 0).do(MakeCamp()).who("Ilse").full_hp == 6
    ilse = game.do(Wait(minutes=16 * HOUR), MakeCamp()).who("Ilse")
    assert (ilse.hp, ilse.full_hp) == (10, 12)


def test_hit_points_are_never_halved_twice_and_a_hex_overrides_its_level(game):
    ilse = cold(game, 3).dice("save", 1, 1).do(Wait(minutes=2 * DAY)).who("Ilse")
    assert (ilse.hp, ilse.full_hp, len(ilse.fatigue)) == (5, 6, 4)
    game.do(EditHexes(level=1, places=(game.campaign.here.place,), changes={"climate": {"name": "Cold", "degree": 0}}))
    assert game.do(Wait(minutes=DAY)).who("Ilse") == ilse


def test_comp3_a_trap_needs_no_dice_with_all_the_kit_and_clicks_with_one_piece_missing(game):
    face(game.scores("Ilse", Dexterity=10), TRAP, *TOOLS)
    assert (game.asked, game.last.rolls) == ([], ())
    face(game.dice("Dexterity check", 11), TRAP, *TOOLS[:2])
    assert game.campaign.question.slot.label == "Click, for Ilse"
    game.engine.answer(0)
    assert (game.last.text, game.who("Ilse").hp) == ("Ilse hears a click, and acts in time.", 10)


@pytest.mark.parametrize(
    ("kit", "dice", "hp"),
    [
        (2, {"Dexterity check": 10}, 10),
        (1, {"Dexterity check": 10, "Click": 1, "save": 15}, 10),
        (1, {"Dexterity check": 11, "save": 14, "Damage": 4}, 6),
        (0, {"save": 14, "Damage": 6}, 4),
    ],
)
def test_the_more_is_missing_the_worse_a_trap_goes(game, kit, dice, hp):
    for label, value in dice.items():
        game.dice(label, value)
    assert (face(game.scores("Ilse", Dexterity=10), TRAP, *TOOLS[:kit]).hp, len(game.asked)) == (hp, len(dice))


def test_comp4_two_failures_on_a_climb_are_half_hit_points_and_a_cracked_rib(game):
    game.edit("Ilse", max_hp=14, hp=14).scores("Ilse", Constitution=10).dice("Constitution check", 11, 20)
    ilse = face(game, "Climb", "gear")
    assert (ilse.hp, ilse.conditions) == (7, ("cracked rib",))


def test_a_short_fall_can_go_by_level_and_the_whole_fall_is_the_referees(game):
    game.rule("complications", fall_by_level=True).edit("Ilse", level=2).scores("Ilse", Constitution=10)
    assert face(game.dice("Constitution check", 1, 11), "Climb", "gear").hp == 6
    assert face(game.dice("Constitution check", 11, 11, 11).dice("Damage", 20), "Climb", harm="2d10").hp == -14


@pytest.mark.parametrize(("items", "outcome"), [(8, "It lifts."), (9, "It lifts, and then it drops.")])
def test_comp5_a_portcullis_costs_fatigue_and_drops_if_that_overfills_a_lifter(new_game, items, outcome):
    game = new_game("Ilse", "Maud").scores("Ilse", Strength=10).scores("Maud", Strength=10)
    game.edit("Ilse", items=["rope"] * items).dice("Strength check", 20, 10)
    game.do(FaceComplication(name="Portcullis", kit={game.id("Ilse"): ("a helper or a tool",), game.id("Maud"): ()}))
    assert [len(one.fatigue) for one in game.characters] == [2, 2]
    assert game.last.text.startswith(f"{outcome} 2 fatigue each.")
    assert sum("save" in label for label in game.asked) == (2 if items == 9 else 0)


@pytest.mark.parametrize(("roll", "words"), [(7, "is seen through"), (8, "passes")])
def test_a_disguise_is_a_reaction_at_one_less_for_each_missing_piece(game, roll, words):
    face(game.dice("Reaction", roll), "Disguise", complications.INGENIOUS)
    assert words in game.last.text


def test_the_odds_shown_are_those_of_the_dice(game):
    kind, kit = game.campaign.rules.complications.named("Climb"), {game.id("Ilse"): ("gear",)}
    odds = complications.odds(game.scores("Ilse", Constitution=15).campaign, kind, 3, kit, game.id("Ilse"))
    assert odds == {"gets there": Fraction(9, 16), "10 ft": Fraction(6, 16), "half hp": Fraction(1, 16)}


def test_char2_under_body_mind_soul_a_climb_checks_body(game):
    face(game.rule("characters", scheme="body, mind, soul").dice("Body check", 1), "Climb", degree=1)
    assert game.asked == ["Ilse’s Body", "Ilse’s Body check"]


def test_char5_fatigue_fills_slots_until_it_is_slept_off(game):
    game.scores("Ilse", Strength=9).edit("Ilse", items=["rope"] * 8)
    game.do(ApplyToGroup(who=(game.id("Ilse"),), deed=Deed.FATIGUE, amount=2), encumbrance.AuditEncumbrance())
    assert (game.last.title, game.last.text) == ("Audit: 1 over the limit", "Ilse fills 10 slots of 9.")
    assert game.do(MakeCamp(), encumbrance.AuditEncumbrance()).last.title == "Audit: nobody is over the limit"


def test_a_crowd_is_reported_by_outcome_with_the_worst_first_and_the_downed_last(new_game):
    game = new_game("A", "B", "C", "D").edit_all(max_hp=5, hp=5)
    kit = {one.id: ("gear",) if one.name == "D" else () for one in game.characters}
    game.dice("Constitution check", 1, 20, 20).dice("Constitution", 10, 10, 10).dice("Damage", 2, 6)
    lines = game.do(FaceComplication(name="Climb", degree=1, kit=kit)).last.text.splitlines()
    assert lines == ["Fell 10 ft: B (3 hp) and C (-1 hp).", "Got there: A.", "Nothing missing: D.", "Down: C."]
    assert [one.name for one in on_watch(game.campaign)] == ["A", "B", "D"]


@pytest.mark.parametrize(("against", "fatigue"), [("Cold", 0), ("Heat", 1)])
def test_something_ingenious_is_remembered_for_the_weather_that_it_was_meant_for(new_game, against, fatigue):
    game = new_game("A").die_off().track(light="ignored")
    game.do(EditLevel(level=1, changes={"climate": {"name": "Cold", "degree": 1}}))
    game.do(RememberKit(name=against, kit={game.id("A"): (complications.INGENIOUS,)}))
    assert len(game.through(Wait(minutes=DAY)).who("A").fatigue) == fatigue
