"""Creatures from spreadsheets, Fantasy Statblocks and Foundry, and our own exports read back."""

import csv
import io
import json

import openpyxl
import pytest
import yaml

from referee_screen.importers.creatures.exported import as_csv, as_markdown
from referee_screen.importers.kinds import ImportKind, kind_of
from referee_screen.importers.parsing.source import from_bytes
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.rules.stat_blocks.labels import StatLabel
from referee_screen.rules.tables import bestiary
from tests.support.importing import creature_lines, creatures_in

SHEET = [
    ["Monster", "Number", "AC", "HD", "hp", "Dmg", "Morale", "Notes"],
    ["Tick, Giant", "2-8", "3", "4*", "18", "2-12", "7", "Digs, and bites"],
    ["Café ghoul", "1", "-1", "2", "15", "1d3", "", ""],
]
IN_THE_SHEET = ["Tick, Giant: 4d8 16 2d6 2d4 7", "Café ghoul: 15 20 1d3 1 ?"]


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_spreadsheet_with_any_separator_a_title_and_empty_rows_or_on_its_side(separator):
    rows = [["My monsters"], [], [cell.upper() for cell in SHEET[0]], SHEET[1], [""] * 8, SHEET[2]]
    assert creature_lines(delimited(rows, separator).encode("utf-16"), "m.csv") == IN_THE_SHEET
    assert creature_lines(delimited(zip(*SHEET, strict=True), separator).encode(), "m.csv") == IN_THE_SHEET


def test_a_workbook_and_what_a_spreadsheet_does_to_cells():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for cells in (*SHEET, ["Undead"], ["Mite", "06-Jan", 9.0, "02-Jan", None, 1, "6E+00"]):
        book.active.append([None, *cells])
    book.save(out)
    assert creature_lines(out.getvalue(), "m.xlsx") == [*IN_THE_SHEET, "Mite: ? 10 1 1d6 6"]
    tick, _, mite = creatures_in(out.getvalue(), "m.xlsx")
    assert tick.creature.notes == "Digs, and bites"
    assert mite.warnings[:3] == (
        "Line 4 is no creature, and was left out: “Undead”.",
        "Number appearing “06-Jan” has been turned into a date by a spreadsheet, and was read as 1-6.",
        "Hit dice “02-Jan” has been turned into a date by a spreadsheet, and was left blank.",
    )


def test_the_referee_says_what_strange_columns_are():
    text, chosen = "Bestie;RK;TW\nOrk;6;1+1\n", {"RK": StatLabel.ARMOUR_CLASS, "TW": StatLabel.HIT_DICE}
    assert creature_lines(text, "m.csv", chosen={}) == ["Ork: ? ? ? ? ?"]
    assert creature_lines(text, "m.csv", chosen=chosen) == ["Ork: 1d8+1 13 ? ? ?"]


def test_fantasy_statblocks():
    text = """\
        ---
        statblock: inline
        ---
        ```statblock
        name: Sump Eel
        layout: Shadowdark
        image: [[eel.png]]
        ac: 9
        hp: 12
        level: 3
        stats: [+4, -1, +3, +0, +2, -2]
        actions:
          - name: Bite
            desc: +5 (1d8 + rot)
        ```
        It lurks.
        ```statblock
        extends: Sump Eel
        name: Old Eel
        hp: 30
        ```
        ```statblock
        name: Tallyman
        ac: 5 [14]
        hit_dice: 1-1
        hp: 3
        moral: "7 or see below"
        nbr: "2d4, Lair 6d10"
        ```
        ```statblock
        monster: Elsewhere
        ```
        """
    assert creature_lines(text, "m.md") == [
        *("Sump Eel: 12 9 1d8 ? ?", "Old Eel: 30 9 1d8 ? ?", "Tallyman: 1d8-1 14 ? 2d4 7", "Elsewhere: ? ? ? ? ?")
    ]
    eel, *_, elsewhere = creatures_in(text, "m.md")
    assert (eel.creature.attack_bonus, eel.creature.saves["Ch"]) == (5, -2)
    assert eel.creature.notes == "Bite. +5 (1d8 + rot)\n\nIt lurks."
    assert "not above it in the file" in elsewhere.warnings[0]
    assert creature_lines("---\nstatblock: true\nAC: 7\nHD: 2\n---\nDigs.", "Mole.md") == ["Mole: 2d8 12 ? ? ?"]
    assert creature_lines("Imp:\n  hd: 1-1\n  ac: 6\nElk:\n  hd: 2", "m.yml") == [
        "Imp: 1d8-1 13 ? ? ?",
        "Elk: 2d8 ? ? ? ?",
    ]


def actor(name, system, *items, kind="NPC"):
    return {"_id": name, "name": name, "type": kind, "system": system, "items": list(items)}


def weapon(name, system, kind="weapon"):
    return {"name": name, "type": kind, "system": system}


ACTORS = [
    actor(
        "Slag Ogre",
        {"hp": {"hd": "4d8+1", "max": 19}, "ac": {"value": 5}, "aac": {"value": 14}, "thac0": {"value": 15, "bba": 4}}
        | {
            "details": {
                "morale": "10",
                "appearing": {"d": "0", "w": "2d6"},
                "biography": "<p>Has [[/r 1d6]] teeth.</p>",
            }
        },
        weapon("Club", {"damage": "1d10", "counter": {"max": 2}}),
    ),
    actor(
        "Sump Eel",
        {"attributes": {"ac": {"value": 9}, "hp": {"max": 12}}, "level": {"value": 3}, "move": "doubleNear"}
        | {"notes": "<p><b>AC</b> 9, <b>HP</b> 12, <b>ATK</b> 1 bite +5 (1d8), <b>LV</b> 3</p>"},
        "onlyAnId",
    ),
    actor(
        "Elk",
        {"attributes": {"ac": {"value": 11}, "hp": {"max": 9}}, "level": {"value": 2}},
        weapon("Tine", {"damage": {"value": "d6", "numDice": 2}, "bonuses": {"attackBonus": 3}}, "NPC Attack"),
    ),
    actor(
        "Grub",
        {"attributes": {"ac": {"value": 9}, "hp": {"max": 4}, "hitDice": {"value": "1d6"}}}
        | {"saves": {"frt": {"value": "+1"}}},
        weapon("Shiv", {"toHit": "-1", "damage": "1d4-1"}),
    ),
    actor(
        "Cutpurse",
        {"attributes": {"ac": {"calc": "default"}, "hp": {"max": 7, "formula": "2d6"}}, "details": {"cr": 0.25}}
        | {"abilities": {"str": {"value": 8}, "dex": {"value": 14}}},
        weapon("Knife", {"damage": {"parts": [["1d4 + @mod", "piercing"]]}, "properties": ["fin"]}),
        weapon("Jack", {"armor": {"value": 11, "type": "light"}, "equipped": True}, "equipment"),
    ),
    actor("Odo", {"hp": {"max": 5}}, kind="character"),
    weapon("A loose item", {"damage": "1d6"}),
]


@pytest.mark.parametrize(
    ("text", "name"),
    [(json.dumps(ACTORS), "a.json"), ("\n".join(map(json.dumps, ACTORS)), "a.db"), (yaml.dump(ACTORS), "a.yml")],
    ids=["list", "db", "yaml"],
)
def test_foundrys_actors(text, name):
    assert creature_lines(text, name) == [
        *("Slag Ogre: 4d8+1 14 1d10 2d6 10", "Sump Eel: 12 9 1d8 ? ?", "Elk: 9 11 2d6 ? ?", "Grub: 1d6 9 1d4-1 ? ?"),
        "Cutpurse: 2d6 13 1d4+2 ? ?",
    ]
    found = creatures_in(text, name)
    assert [one.creature.attack_bonus for one in found] == [4, 5, 3, -1, 4]
    assert (found[0].creature.notes, found[1].creature.speed) == ("Has 1d6 teeth.", 60)
    assert found[0].warnings == ("“Odo” is a player’s, and was left out.",)


def test_a_cairn_actors_attacks_and_armour_are_its_items():
    system = {"hp": {"max": 7}, "armor": None, "abilities": {name: {"value": 9} for name in ("STR", "DEX", "WIL")}}
    items = [
        weapon("Bark", {"armor": 2, "damageFormula": "", "equipped": True}, "item"),
        weapon("Stolen helm", {"armor": 1, "equipped": False}, "armor"),
        weapon("Boughs", {"armor": 0, "damageFormula": "2d6k", "equipped": True}, "item"),
    ]
    (one,) = creatures_in(json.dumps(actor("Stump", system, *items)), "a.json")
    assert (one.creature.armour, one.creature.attacks, one.creature.damage) == ("2", "Boughs (d6+d6)", "2d6kh1")


@pytest.mark.parametrize("write", [json.dumps, yaml.dump])
@pytest.mark.parametrize(
    ("way", "damage", "roll", "right"),
    [
        ("natural", {"number": 2, "denomination": 4, "bonus": "1"}, {"flat": False}, (15, "Nip +5 (2d4+4)")),
        ("flat", {"denomination": 6, "custom": {"enabled": False}}, {"ability": "str"}, (13, "Nip +1 (1d6-1)")),
        ("default", {"custom": {"enabled": True, "formula": "1"}}, {"bonus": "7", "flat": True}, (15, "Nip +7 (1)")),
        ("custom", {"denomination": 6}, {"ability": "none", "bonus": "1"}, (None, "Nip +3 (1d6)")),
    ],
)
def test_a_fifth_edition_actors_numbers_are_worked_out_as_foundry_does(write, way, damage, roll, right):
    system = {"attributes": {"ac": {"calc": way, "flat": 13}, "hp": {"max": 7}}}
    system["abilities"] = {"str": {"value": 8}, "dex": {"value": 16}}
    items = [
        weapon(
            "Nip", {"type": {"value": "natural"}, "damage": {"base": damage}, "activities": {"a": {"attack": roll}}}
        ),
        weapon("Lid", {"type": {"value": "shield"}, "armor": {"value": 2}, "equipped": True}, "equipment"),
        weapon("Plate", {"type": {"value": "heavy"}, "armor": {"value": 18}, "equipped": False}, "equipment"),
    ]
    (one,) = creatures_in(write(actor("Stoat", system, *items)), "a.json" if write is json.dumps else "a.yml")
    assert (one.creature.armour_class, one.creature.attacks) == right


def test_an_actor_of_another_game_keeps_its_name():
    system = {"armorClass": {"value": 14}, "hitPoints": {"value": 9}}
    assert creature_lines(json.dumps(actor("Stoat", system)), "a.json") == ["Stoat: 9 14 ? ? ?"]


@pytest.mark.parametrize(("write", "name"), [(as_markdown, "out.md"), (as_csv, "out.csv")])
def test_an_export_reads_back_the_same(game, write, name):
    awkward = Creature(
        name="=1+1 *Imp* | <b> (3)",
        notes="## No heading\n\n    - indented \\ | a | b |\n> quoted",
        stat_line="AC 5\nHD 2** <br>",
        attacks="@bite",
        attack_bonus=-1,
        saves={"Fort": -1, "Death: ray": 12},
        blank=(Stat.NUMBER, Stat.ARMOUR_CLASS, Stat.MORALE),
    )
    theirs = [one.creature for one in creatures_in(json.dumps(ACTORS), "a.json")]
    creatures = [*bestiary.creatures(game.campaign), awkward, *theirs]
    assert [one.creature for one in creatures_in(write(creatures).encode(), name)] == creatures


def test_no_formula_gets_into_a_spreadsheet_and_a_bad_edit_is_left_blank():
    text = as_csv([Creature(name="=HYPERLINK(1)", notes=" +1", want="@a", attack_bonus=-2, damage="2d12")])
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.strip()[:1] in tuple("=+-@")]
    (one,) = creatures_in(text.replace("2d12", "lots").encode(), "out.csv")
    assert (one.creature.blank, one.warnings) == ((Stat.DAMAGE,), ("Damage “lots” cannot be used, and was left out.",))


@pytest.mark.parametrize(
    ("text", "alone", "on_tables", "on_bestiary"),
    [
        ("Ogre: AC 5, HD 4+1", "creatures", "creatures", "creatures"),
        ("Sergeant (Ftr4): HP 27; AC 4[15]; Atk pike (1d8)", "creatures", "creatures", "creatures"),
        ("Name,HP,Armor,STR,DEX,WIL,Attack\nWolf,6,0,12,14,8,bite (d8)", "creatures", "creatures", "creatures"),
        ("Name,Class,Level,HP,AC,Morale\nOdo,Fighter,1,7,4,8", "roster", "roster", "creatures"),
        ("Name,Class,Level,HP,AC,STR\nOdo,Fighter,1,7,4,15", "roster", "roster", "roster"),
        ("1. 2d6 imps (AC 6, HD 1)\n2. Ogre: AC 5, HD 4+1", "tables", "tables", "creatures"),
        ("d2,Monster,AC,HD\n1,Imp,6,1\n2,Elk,7,2", "tables", "tables", "creatures"),
        ("Ogre: AC 5, HD 4\n\n| d2 | Met |\n|-|-|\n| 1 | Ogre |\n| 2 | Elk |", "creatures", "tables", "creatures"),
        ("d2,Weather\n1,Rain\n2,Fog", "tables", "tables", "tables"),
        ("Rain\nFog", "tables", "tables", "creatures"),
    ],
)
def test_tables_creatures_and_rosters_are_told_apart(text, alone, on_tables, on_bestiary):
    source = from_bytes(text.encode(), "f.txt")
    found = [kind_of(source, expected) for expected in (None, ImportKind.TABLES, ImportKind.CREATURES)]
    assert found == [alone, on_tables, on_bestiary]


def test_records_with_dice_in_parts_variants_and_one_that_has_no_hit_points():
    records = [
        {"name": "Eel", "ac": 7, "hit_dice": {"count": 2, "die": 6, "mod": -1}, "naDungeon": "0", "naWild": "2d4"},
        {"name": "Gnat", "ac": 8, "hp": {"min": 1, "max": 4}, "number": {"min": 2, "max": 12}},
        {"name": "Toad", "ac": 8, "hp": {"min": 0, "max": 9}},
        {"name": "Crab (and Giant Crab)", "variants": {"Giant": {"ac": 2, "hd": 3}}},
        {"name": "Wisp", "morale": 6},
        {"name": "A note on eels"},
    ]
    assert creature_lines(json.dumps(records), "m.json") == [
        "Eel: 2d6-1 12 ? 2d4 ?",
        "Gnat: 1d4 11 ? 2d6 ?",
        "Toad: 9 11 ? ? ?",
        "Crab, Giant: 3d8 17 ? ? ?",
        "Wisp: ? ? ? ? 6",
    ]


def test_a_foundry_actor_for_basic_fantasy():
    system = {
        "armorClass": {"value": 9},
        "hitPoints": {"value": 2, "max": 16},
        "hitDice": {"size": "d8", "number": 2, "mod": 1, "label": "HitDice"},
        "morale": {"value": 8},
        "numberAppearing": {"value": "1d4, Lair 2d6"},
        "saves": {"death": {"value": 11}, "wands": {"value": 12}, "spells": {"value": 16}},
    }
    bite = {"name": "1 Bite", "type": "weapon", "system": {"damage": {"value": "2d6"}}}
    text = json.dumps({"name": "Weir Eel", "type": "monster", "system": system, "items": [bite]})
    assert creature_lines(text, "m.json") == ["Weir Eel: 2d8+1 9 2d6 1d4 8"]
    assert creatures_in(text, "m.json")[0].creature.saves == {"D": 11, "W": 12, "S": 16}


def test_a_foundry_actor_whose_bonus_was_never_filled_in_goes_by_its_thac0():
    system = {"hp": {"hd": "5d8"}, "ac": {"value": 4}, "thac0": {"value": 15, "bba": 0}}
    (one,) = creatures_in(json.dumps({"name": "Weir Eel", "system": system}), "m.json")
    assert one.creature.attack_bonus == 4
