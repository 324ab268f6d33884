"""One stat block of each game, given to a creature that has no numbers yet."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset.game import ArmourClassRuns, GameRules
from referee_screen.rules.tables.stat_lines import from_stat_line, has_hit_dice

UNKNOWN = Creature(name="It", blank=tuple(Stat))


def stated(line, game=None):
    """Each field that the line set. A blank one that it leaves alone must still be listed as blank."""
    made = from_stat_line(UNKNOWN, line, game)
    assert made.stat_line == line
    changed = {name for name, value in made if value != getattr(UNKNOWN, name)} - {"stat_line", "blank"}
    known = {stat.value for stat in Stat if stat not in made.blank}
    assert changed & set(Stat) <= known
    return {name: getattr(made, name) for name in changed | known}


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "**AC** 5 [14], **HD** 4+1** (19hp), **Att** 1 × maul (1d10), **THAC0** 15 [+4], **MV** 60’ (20’), "
            "**SV** D10 W11 P12 B13 S14 (4), **ML** 10, **AL** Chaotic, **XP** 1,250, **NA** 0 (2d6), **TT** C",
            {"armour_class": 14, "hit_dice": "4+1**", "hit_points": "4d8+1", "attacks": "1 × maul (1d10)"}
            | {"damage": "1d10", "attack_bonus": 4, "movement": "60’ (20’)", "speed": 15, "morale": 10, "xp": 1250}
            | {"saves": {"D": 10, "W": 11, "P": 12, "B": 13, "S": 14}, "number": "2d6"},
        ),
        (
            'AC -2; MV 6"; HD 4+1; hp 25; #AT 2; D 2-8/1-6; THAC0 15; SA heals 3 hp a round',
            {"armour_class": 21, "hit_dice": "4+1", "hit_points": "25", "attacks": "2", "damage": "2d4"}
            | {"attack_bonus": 4, "movement": '6"', "speed": 15},
        ),
        (
            "Armor Class: 15 (13)\nHit Dice: 9* (+8)\nDamage: 2d6 bite\nMovement: 60' (20')\nNo. Appearing: Wild 1d4\n"
            "Save As: Fighter: 9\nMorale: 7 at first, 12 later",
            {"armour_class": 15, "hit_dice": "9*", "hit_points": "9d8", "attack_bonus": 8, "damage": "2d6"}
            | {"movement": "60' (20')", "speed": 45, "number": "1d4", "morale": 7},
        ),
        (
            "Pit Hen: HD 2; AC 6[13]; Atk 2 spurs (1d3), 1 peck (1d4); Move 18; Save 16; AL C; CL/XP 3/60",
            {"armour_class": 13, "hit_dice": "2", "hit_points": "2d8", "attacks": "2 spurs (1d3), 1 peck (1d4)"}
            | {"damage": "1d3", "movement": "18", "speed": 45, "save": 16, "xp": 60},
        ),
        (
            "Init -2; Atk dart +4 missile fire (range 60', 1d4+2); AC 9; HD 3d8+2; MV 20'; Act 1d20; "
            "SP heal 2 hp per round; SV Fort\n+5, Ref -2, Will +0; AL N.",
            {"armour_class": 9, "hit_dice": "3d8+2", "hit_points": "3d8+2", "attack_bonus": 4, "damage": "1d4+2"}
            | {"attacks": "dart +4 missile fire (range 60', 1d4+2)", "movement": "20'", "speed": 20}
            | {"saves": {"Fort": 5, "Ref": -2, "Will": 0}},
        ),
        (
            "AC 8, HP 9, ATK 1 bite +2 (1d6 + rot), MV double near (fly), S -1, D +2, C +0, I -3, W +1, Ch -3, LV 2",
            {"armour_class": 8, "hit_dice": "2", "hit_points": "9", "attacks": "1 bite +2 (1d6 + rot)"}
            | {"attack_bonus": 2, "damage": "1d6", "movement": "double near (fly)", "speed": 60}
            | {"saves": {"S": -1, "D": 2, "C": 0, "I": -3, "W": 1, "Ch": -3}},
        ),
        (
            "4 HP, 2 Armor, 8 STR, 11 DEX, 14 WIL, pick (d8)",
            {"hit_points": "4", "armour": "2", "armour_class": None, "strength": 8, "dexterity": 11, "damage": "1d8"}
            | {"attacks": "pick (d8)", "saves": {"STR": 8, "DEX": 11, "WIL": 14}},
        ),
        (
            "Armor Class 8\nHit Points 22 (3d8 + 9)\nSpeed 10 ft., climb 10 ft.\nChallenge 1/2 (100 XP)\n"
            "Slap. Melee Weapon Attack: +3 to hit, reach 5 ft.,\none target. Hit: 4 (1d6 + 1) damage.",
            {"armour_class": 8, "hit_dice": "3d8+9", "hit_points": "22", "movement": "10 ft., climb 10 ft."}
            | {"speed": 10, "xp": 100, "attacks": "Slap +3 (1d6 + 1)", "attack_bonus": 3, "damage": "1d6+1"},
        ),
        ("Armour as chain and shield, 2 HD", {"armour_class": 15, "hit_dice": "2", "hit_points": "2d8"}),
        ("Armor Beetle: HD 1, ML varies, Damage: by weapon", {"hit_dice": "1", "hit_points": "1d8"}),
        ("AC 999, HD 5000, ML 55%, hp 0", {}),
    ],
)
def test_each_games_block_gives_what_it_states_and_nothing_else(line, fields):
    assert stated(line) == fields


@pytest.mark.parametrize(
    ("line", "hit_points"),
    [
        ("4+1 HD, 25 hp", "25"),
        ("Cat 2 HD 9 hp", "9"),
        ("HD 2 hp 9 AC 5", "9"),
        ("HD 1; hp 5 each", "5"),
        ("HD 1; hp 5, 4, 3", "1d8"),
        ("HD 4 (18hp)", "4d8"),
        ("HD 1/4 (hp 1)", "1d2"),
        ("Hit Dice: 1/2* (1d3 hit points)", "1d3"),
        ("HD 0.5", "1d4"),
        ("HD 12 + 1-4", "12d8+1d4"),
        ("HD 2−1", "2d8-1"),
        ("HD 5-8", "5d8"),
        ("HD 8 / 12 / 16*", "8d8"),
        ("HD 6/8", "6d8"),
        ("HD 1/5", "1d2"),
        ("HD 3d6 + -3", "3d6-3"),
        ("|Hit Dice: |3 |", "3d8"),
        ("| Hit Dice | 1hp |", "1"),
        ("LV 3", "3d8"),
        ("HP 27; Special: strikes four times against foes of 1 HD.", "27"),
    ],
)
def test_one_individuals_points_are_used_and_an_average_is_not(line, hit_points):
    assert stated(line)["hit_points"] == hit_points


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("HD 2; Damage 1d8 + d4 + 1", "damage", "1d8+1d4+1"),
        ("HD 2; Atk bite (1d8 + 1d4 acid)", "damage", "1d8"),
        ("6 HP, 12 STR, hooks (d8+d8)", "damage", "2d8kh1"),
        ("HD 2; Atk flail +d3+1 melee (1d6)", "damage", "1d6"),
        ("HD 2; Atk flail + 3 melee (1d6)", "attack_bonus", 3),
        ("HD 3-4; Challenge Level/XP: 3 HD (4/120), 4 HD (5/240)", "xp", 120),
        ("HD 2; Attacks: +3, flail (1d6)", "attack_bonus", 3),
        ("HD 2; #AT: 1, D: flail (2-7)", "attacks", "1"),
        ("HD 2, flail (1d6), XP 20, 1d8/2d6", "attacks", "flail (1d6)"),
        ("AC 2, HD 8, MV 36", "speed", 90),
        ("AC 7, HD 3, MV 12' (4')", "speed", 3),
        ("AC 6, HD 1, MV 9', ML 7", "speed", 2),
        ("AC 6; MV 9'; HD 1", "speed", 22),
        ("AC 14, HD 1, MV 9', ML 7", "speed", 7),
        ("HD 2; Damage: 1 point butt, 1d4 kick", "damage", "1"),
        ("HD 2; Damage: 2 hooves 1d4", "damage", "1d4"),
        ("HD 2; Atk horn d20+2 to hit, 3 (1d6) damage", "damage", "1d6"),
        ("HD 2; Atk stamp (1d20), horn (1d6)", "damage", "1d20"),
        ("HD 1+1; hp 2, 3x4, 7; AC 5", "hit_points", "1d8+1"),
        ("HD 2; Atk flail (1d6); Gear: rope, 2d6 coins", "attacks", "flail (1d6)"),
        ("HD 2, Atk flail (1d6), INST 4, ML 8", "attacks", "flail (1d6)"),
        ("HD 2; Attacks: Horn: 1d6, Kick: 1d4", "attacks", "Horn: 1d6, Kick: 1d4"),
        ("STR 9, DEX 6, CHA 4, 3hp", "strength", 9),
        ("6 HP, 12 STR, spit (d4,\nBlast)", "attacks", "spit (d4, Blast)"),
    ],
)
def test_a_value_is_read_as_its_game_means_it(line, field, value):
    assert stated(line)[field] == value


def test_a_lone_armour_class_runs_as_its_block_shows_and_otherwise_as_the_game_does():
    falling = GameRules(armour_class=ArmourClassRuns.FALLING)
    lines = ("AC 6, HD 1", "AC 16, HD 1", "AC 10, HD 1", "AC 14 [5]", "AC 5/14", "AAC 9")
    assert [stated(line)["armour_class"] for line in lines] == [13, 16, 10, 14, 14, 9]
    assert [stated(line, falling)["armour_class"] for line in lines] == [13, 16, 9, 14, 14, 9]


def test_a_row_has_a_stat_line_only_if_it_is_a_creatures():
    assert all(map(has_hit_dice, ("2d6 goblins (HD 1-1)", "Bandit, AC 6, hp 5", "Wolf: 6 HP, 14 DEX, bite (d8)")))
    assert not any(map(has_hit_dice, ("Stairs, level 3", "A spring heals 4 hp", "Gas kills those of 1 HD", "Rats")))


PIECES = ["AC", "HD", "hp", "ML", "D", "Atk", "NA", "XP", "THAC0", "MV", "SV", "Armor", "STR", " ", " ", ":", ",", "("]
PIECES += [")", "[", "]", "/", "-", "+", "*", ".", "d", "0", "1", "8", "99", "½", "²", "٣", "\n", "|", "to", "x"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_line_is_refused(line):
    stated(line)
