"""A creature that nobody has given numbers is marked, and gets none by default."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Fate
from referee_screen.model.table import Table
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.encounters.unknown_foes import HIT_DICE, GiveNumbers
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.combat import CheckMorale, EditFoe, EndEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.tables import unknown_names
from tests.support.builders import table


@pytest.fixture
def bx(new_game):
    return new_game("A", game="bx").scores("A", Strength=10).do(StartEncounter(name="Owl bears", number="2"))


def test_a_row_that_names_an_unknown_creature_is_marked_and_none_of_ours_is(peopled_game):
    campaign = peopled_game.campaign
    theirs = table("Forest encounters", "1d4 owl bears", "2d6 tallow hogs", "1 troll (HD 6+3, AC 4)")
    assert [(at, text[:31]) for at, text in unknown_names.in_table(campaign, theirs)] == [
        (0, "Not in the bestiary: Owl bears.")
    ]
    assert not list(unknown_names.in_table(campaign, table("Gems", "1d4 opals")))
    assert not [fault for one in campaign.keyed(Table).values() for fault in unknown_names.in_table(campaign, one)]


def test_the_fight_asks_for_hit_dice_and_whether_a_blow_hits_and_leaves_damage_and_morale_to_the_referee(bx):
    creature = bx.campaign.encounter.creatures[0]
    assert creature_words.missing_words(bx.campaign, creature) == "Owl bear is not in the bestiary."
    assert creature_words.line(bx.campaign, creature) == "AC ?, HD ?, THAC0 ?, damage ?, morale ?"
    bx.dice("Hit dice of Owl bear", HIT_DICE.index("5")).do(NextGo())
    assert all(5 <= foe.hp <= 40 and not foe.hp_unknown for foe in bx.campaign.encounter.foes)
    hp = bx.campaign.encounter.foes[0].hp
    bx.dice("A’s attack", 14).dice("Does it hit?", 0).dice("Damage", 2).do(Attack(attacker=bx.id("A"), target=-1))
    assert (bx.last.text, bx.campaign.encounter.foes[0].hp) == ("Rolled 14, which hits AC 5 [14].", hp - 2)
    hp = bx.who("A").hp
    assert "damage is not known" in bx.dice("attack", 19).do(Attack(attacker=-1, target=bx.id("A"))).last.text
    assert bx.who("A").hp == hp
    assert {foe.fate for foe in bx.do(CheckMorale()).campaign.encounter.foes} == {Fate.FIGHTING}


def test_hit_points_typed_for_one_are_its_own_and_the_rest_are_still_asked_for(bx):
    bx.do(EditFoe(who=-1, changes={"hp": 3})).dice("Hit dice of Owl bear", HIT_DICE.index("12")).do(NextGo())
    first, second = bx.campaign.encounter.foes
    assert (first.hp, first.max_hp) == (3, 3)
    assert second.hp >= 12


def test_a_pasted_stat_block_fills_in_the_foes_and_joins_the_bestiary(bx):
    with pytest.raises(Refusal, match="No new number"):
        bx.do(GiveNumbers(stat_line="big and cross"))
    bx.do(GiveNumbers(stat_line="AC 5 [14], HD 5, Att 2 × claw (1d8), ML 9"), NextGo())
    assert min(foe.hp for foe in bx.campaign.encounter.foes) >= 5
    assert creature_words.line(bx.campaign, bx.campaign.one(Creature, "Owl bear")).startswith(
        "AC 5 [14], HD 5, THAC0 15 [+4], damage 1d8, morale 9"
    )
    bx.do(EditFoe(who=-1, changes={"hp": 0})).through(EndEncounter(how="they flee"))
    assert bx.who("A").xp == 175


def test_a_stat_block_pasted_in_mid_fight_corrects_the_hit_points_and_keeps_the_damage(bx):
    bx.dice("Hit dice of Owl bear", HIT_DICE.index("9")).do(NextGo())
    bx.do(EditFoe(who=-1, changes={"hp": bx.campaign.encounter.foes[0].hp - 4}), GiveNumbers(stat_line="AC 5, 100 hp"))
    assert [foe.hp for foe in bx.campaign.encounter.foes] == [96, 100]


def test_a_number_may_be_typed_with_the_name(game):
    game.dice("How many", 7).do(StartEncounter(name="2-8 tallow hogs"))
    assert (game.campaign.encounter.title, game.campaign.encounter.count) == ("Tallow hogs", 7)
