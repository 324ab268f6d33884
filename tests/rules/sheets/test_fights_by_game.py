"""Fights in each built-in game, with the numbers that its book would give."""

import pytest

from referee_screen.model.choices import XpOutcome
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Fate
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.area_effects import ApplyToFighters
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.combat import CheckMorale, EditFoe, EndEncounter
from referee_screen.rules.fights.initiative import NextGo, fighters
from referee_screen.rules.indoors.tasks import REST, WorkOnTask
from referee_screen.rules.party.group_actions import ApplyToGroup
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoToTown
from tests.support.things import effect, local_effects, press

GRUE = Creature(name="Grue", hit_points="3d8+1", armour="d6", avoidance=1, damage="1d8", morale=9, strength=12)


def fight(game, stat_line, number=1):
    game.dice("Surprise", 3)
    return game.do(StartEncounter(name="Ogre", number=str(number), stat_line=stat_line), NextGo())


def foe(game):
    return game.campaign.encounter.foes[0]


def blow(game):
    return game.campaign.encounter.last_blow


@pytest.fixture
def bx(new_game):
    game = new_game("A", "B", game="bx").scores("A", Strength=16, Dexterity=13).scores("B", Strength=9, Dexterity=9)
    return game.edit("A", character_class="Fighter", level=4, armour="chain", shield=True, weapon="1d8", max_hp=20)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("bx", "AC 4 [15], HD 3+1, THAC0 16 [+3], damage 1d8, morale 9, saves D12 W13 P14 B15 S16, XP 50"),
        ("dcc", "AC 15, HD 3+1, attack +3, damage 1d8, morale +2, saves +0"),
        ("shadowdark", "AC 15, HD 3+1, attack +3, damage 1d8, morale +2, saves +0"),
        ("cairn", "hit points 6, armour 2, damage 1d8, morale 12, saves Dex 10 Str 12 Wil 10"),
        ("ours", "hit dice 3d8+1, damage 1d8, armour d6, morale 9"),
    ],
)
def test_one_of_our_creatures_appears_in_each_games_terms(new_game, name, line):
    assert creature_words.line(new_game("A", game=name).campaign, GRUE) == line


def test_a_bx_attack_adds_class_and_strength_and_armour_stops_nothing(bx):
    fight(bx, "AC 5 [14], HD 4+1, hp 19, Att 1 × club (1d10), ML 10")
    hp, ours = foe(bx).hp, Attack(attacker=bx.id("A"), target=-1)
    assert blow(bx.dice("A’s attack", 9).do(ours)) == "A misses Ogre. Rolled 9, needing 10 for AC 5 [14], at +4."
    assert foe(bx.dice("A’s attack", 10).dice("Damage", 3).do(ours)).hp == hp - 5
    # It fights as 5 hit dice, against chain, a shield and Dexterity 13.
    bx.dice("Ogre’s attack", 12).dice("Damage", 7).do(Attack(attacker=-1, target=bx.id("A")))
    assert "needing 12 for AC 3 [16], at +4" in blow(bx)
    assert bx.who("A").hp == 13


def test_a_20_always_hits_and_a_1_always_misses(bx):
    fight(bx, "AC -9, HD 22, damage 1d4")
    assert "hits Ogre" in blow(bx.dice("B’s attack", 20).do(Attack(attacker=bx.id("B"), target=-1)))
    assert "misses B" in blow(bx.dice("Ogre’s attack", 1).do(Attack(attacker=-1, target=bx.id("B"))))


def test_beaten_creatures_give_xp_by_hit_dice_and_asterisks_with_the_prime_score_and_the_fled_give_none(bx):
    fight(bx, "AC 6, HD 2*, ML 12", number=3).do(EditFoe(who=-1, changes={"hp": 0}))
    bx.do(EditFoe(who=-2, changes={"fate": "surrendered"}), EditFoe(who=-3, changes={"fate": "fled"}))
    bx.through(EndEncounter())
    assert [one.xp for one in bx.characters] == [27, 25]


def test_a_monster_saves_as_a_fighter_of_its_hit_dice_unless_its_block_says(bx):
    fight(bx, "AC 5, HD 4, hp 20, ML 12")
    half = ApplyToFighters(who=(-1,), deed="damage", amount=6, saving="a save halves it", save="Breath")
    hp = foe(bx).hp
    assert foe(bx.dice("Breath save", 13).do(half)).hp == hp - 3
    assert foe(bx.dice("Breath save", 12).do(half)).hp == hp - 9
    stated = GRUE.replace(saves={"D": 3, "W": 4, "P": 5, "B": 6, "S": 7})
    assert "saves D3 W4 P5 B6 S7" in creature_words.line(bx.campaign, stated)


def test_a_shadowdark_critical_doubles_the_dice_and_morale_is_a_check(new_game):
    game = (
        new_game("A", game="shadowdark").scores("A", Strength=14, Dexterity=18).edit("A", weapon="1d8", armour="plate")
    )
    fight(
        game,
        "**AC** 9, **HP** 30, **ATK** 1 club +6 (2d6), S +4, D -1, C +3, I -2, W -2, Ch -2, **LV** 6",
    )
    game.dice("A’s attack", 20).dice("Damage", 16).do(Attack(attacker=game.id("A"), target=-1))
    assert (foe(game).hp, game.roll("Damage")[1].slot.dice) == (14, "2d8")
    game.dice("Ogre’s attack", 8).do(Attack(attacker=-1, target=game.id("A")))
    assert "needing 9 for AC 15, at +6" in blow(game)
    assert foe(game.dice("Morale", 17).do(CheckMorale())).fate is Fate.FIGHTING
    assert foe(game.dice("Morale", 16).do(CheckMorale())).fate is Fate.FLED


def test_a_dcc_fight_gives_each_survivor_two_xp(new_game):
    game = new_game("A", "B", game="dcc").do(PutCreature(creature=GRUE), StartEncounter(name="Grue"), NextGo())
    assert [one.xp for one in game.through(EndEncounter(how="they flee")).characters] == [12, 12]  # level 1 is 10 XP


@pytest.fixture
def cairn(new_game):
    game = new_game("A", game="cairn").scores("A", Strength=10, Dexterity=10)
    game.edit("A", max_hp=3, hp=3, armour="leather", shield=True)
    return fight(game, "4 HP, 1 Armor, 8 STR, 12 DEX, 8 WIL, club (d10)")


def test_in_cairn_a_foe_fights_on_at_0_until_it_fails_a_strength_save(cairn):
    ours = Attack(attacker=cairn.id("A"), target=-1)
    assert (foe(cairn.dice("Damage", 5).do(ours)).hp, foe(cairn).fate) == (0, Fate.FIGHTING)
    assert foe(cairn.dice("Damage", 3).dice("Strength save", 6).do(ours)).fate is Fate.FIGHTING
    assert foe(cairn.dice("Damage", 2).dice("Strength save", 6).do(ours)).fate is Fate.DEAD
    assert not any("attack" in label for label in cairn.asked)


def test_in_cairn_damage_past_0_comes_off_strength_which_town_gives_back(cairn):
    theirs = Attack(attacker=-1, target=cairn.id("A"))
    hero = cairn.dice("Damage", 7).dice("Strength save", 8).do(theirs).who("A")
    assert (hero.hp, hero.scores["Strength"], fighters(cairn.campaign)) == (0, 8, [hero])
    hero = cairn.dice("Damage", 4).dice("Strength save", 7).do(theirs).who("A")
    assert (hero.scores["Strength"], hero.conditions, fighters(cairn.campaign)) == (6, ("critical damage",), [])
    cairn.do(ApplyToGroup(who=(hero.id,), deed="healing", amount=1)).through(EndEncounter(how="they flee"))
    assert (cairn.through(WorkOnTask(task=REST)).who("A").hp, cairn.who("A").conditions) == (3, ())
    assert cairn.through(GoToTown(), PassDays(days=7)).who("A").scores["Strength"] == 10


def test_in_cairn_no_strength_left_is_death(cairn):
    assert cairn.do(ApplyToGroup(who=(cairn.id("A"),), deed="damage", amount=13)).who("A").dead


def test_the_prime_score_adds_to_xp_from_a_choice_too(bx):
    bx.rule("choices", in_use=True).rule("hazard", faces=[{"name": "local", "effects": ["local effect"]}] * 6)
    bx.do(local_effects(effect(XpOutcome(amount="100"))), RollHazard(face=6)).do(press(bx.campaign))
    assert [one.xp for one in bx.characters] == [110, 100]
