"""What a referee types is taken at its word: a trap, a stat line, a key, a sheet and real dice."""

import pytest

from referee_screen.importers.dungeons.keys.occupants import KnownCreatures, take_occupants, well_known
from referee_screen.importers.dungeons.keys.passages import KeyPassage, PassageKind
from referee_screen.model.choices import Trial, Whom
from referee_screen.rules.choices.trap_words import choice_from
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.party.scores import RollCheck
from referee_screen.rules.sheets import armour, saves
from referee_screen.rules.tables import bestiary
from referee_screen.ui.widgets.parse_input import read_total


@pytest.fixture
def bx(new_game):
    return new_game("A", game="bx")


@pytest.mark.parametrize(
    ("words", "always", "failed", "saved"),
    [
        ("10' deep, 1d6 damage.", ["1d6"], [], []),
        ("Save vs. poison or take 2d6+1 damage.", [], ["2d6+1"], []),
        ("Save or fall 20' for 2-12 points of damage.", [], ["2d6"], []),
        ("**1d6** damage, save vs. paralysis to jump clear.", [], ["1d6"], []),
        ("3d6 fire damage, save vs. breath for half.", [], ["3d6"], ["(3d6)/2"]),
    ],
)
def test_a_traps_plain_words_are_its_button(words, always, failed, saved):
    choice = choice_from(words)
    amounts = [[one.amount for one in part] for part in (choice.outcomes, choice.failure, choice.success)]
    assert (amounts, choice.trial is Trial.SAVE, choice.whom) == ([always, failed, saved], bool(failed), Whom.SOME)
    assert choice_from(f"Everyone here: {words}").whom is Whom.ALL


@pytest.mark.parametrize(
    "words",
    [
        "Save vs. poison or die.",
        "1d4 damage, and save vs. poison or sleep.",
        "1d6 damage each round.",
        "Three darts, 1d4 damage.",
        "Attacks as a 4 HD monster for 1d8 damage.",
        "DC 15 Dexterity save or take 2d6 damage.",
        "Save at -2 or take 1d6 damage.",
        "2-in-6 chance of 1d6 damage.",
        "1d6 damage, and 1d4 spikes.",
    ],
)
def test_a_trap_with_more_to_it_is_left_to_the_referee(words):
    assert choice_from(words) is None


def test_a_save_that_is_named_comes_before_one_that_is_suggested(bx):
    dangers = ("A pit to fall in. Save vs. paralysis", "Poison gas: Breath save", "A pit. Save or fall")
    assert [saves.save_against(bx.campaign, one).name for one in dangers] == ["Paralysis", "Breath", "Death or poison"]


def test_armour_class_is_as_shown_until_now_says_that_it_has_changed(bx):
    bx.do(StartEncounter(name="Rat", number="1", stat_line="HD 1, AC 7, damage 1d3, THAC0 19"))
    bx.dice("attack", 9).do(Attack(target=bx.id("A"), attacker=-1))
    assert "needing 10 for AC 9 [10]" in bx.last.text
    assert "Dexterity" not in bx.campaign.people[0].scores
    bx.dice("A’s Dexterity check", 3).dice("A’s Dexterity", 16).do(RollCheck(who=bx.id("A"), score="Dexterity"))
    assert "A now has AC 7 [12]" in bx.titles
    assert armour.armour_class(bx.campaign, bx.campaign.people[0]) == 12


def test_a_new_creatures_stat_line_is_kept_and_a_variants_is_not(bx):
    bx.do(StartEncounter(name="Mudlings", number="2", stat_line="HD 2, ML 9", keep=True))
    bx.do(StartEncounter(name="Mudling", number="1", stat_line="HD 5, ML 11", keep=True))
    kept = bestiary.creature_named(bx.campaign, "mudlings")
    assert (kept.name, kept.hit_points, kept.morale, bx.campaign.encounter.creatures[0].morale) == (
        "Mudling",
        "2d8",
        9,
        11,
    )


@pytest.mark.parametrize(
    ("words", "waiting"),
    [("The ogre sleeps here.", "Ogre"), ("The ogre sleeps in room 4.", None), ("The ogre statue stands here.", None)],
)
def test_the_one_who_lives_in_a_room_waits_there(words, waiting):
    found, _ = take_occupants([KeyPassage(kind=PassageKind.PROSE, text=words)], "", [], KnownCreatures(well_known()))
    assert (found and found.name) == waiting


def test_what_the_dice_show_is_multiplied_only_if_it_cannot_be_a_total():
    typed = (("7", "2d6x10"), ("70", "2d6x10"), ("15", "2d6x10"), ("50", "1d100x10"), ("7", "2d6"))
    assert [read_total(*one) for one in typed] == [70, 70, 15, 50, 7]
