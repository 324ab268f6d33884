import io
import json

import openpyxl
import pytest

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem
from referee_screen.importers.parsing.source import from_bytes
from referee_screen.importers.rosters.read import read_roster

FUNNEL = """Generator Settings
Source: Rulebook | Roll Mode: 3d6 | HP: normal

0-level Occupation: Eel catcher
Strength: 7 (-1)
Agility: 13 (+1)
Stamina: 10 (0)
Personality: 16 (+2)
Intelligence: 8 (-1)
Luck: 12 (0)

AC: 11; HP: 2
Weapon: Gaff -1 (1d4-1)
Speed: 30; Init: 1; Ref: 1

Equipment: Sack, large (12 cp)
Trade good: Eel
Starting Funds: 47 cp
Languages: Common, Otter

0-level Occupation: Eel catcher
Strength: 11 (0)
AC: 10; HP: 4
"""


def roster(content, name="p.csv"):
    return read_roster(from_bytes(content.encode() if isinstance(content, str) else content, name))


@pytest.mark.parametrize(
    "text",
    [
        "name,class,level,hp,STR,Dex,Fear\nAda,Thief,2,7,9,15,Moths\n",
        "Our lot;;\n\nFear;AGILITY;Strength Score;Hit Points;Lvl;CLASS;Character Name\n"
        ";;\nMoths;15 (+1);9.0;7;2nd;Thief;Ada",
        "Name\tClass\tLevel\tHP\tStr.\tDEX\tFear\r\nAda\tThief\t2\t7\t9\t15\tMoths\r\nTotal\t\t2\t7\t9\t15\t",
        "| Name | Class | Level | HP | STR | DEX | Fear |\n|--|--|--|--|--|--|--|\n"
        "| **Ada** | Thief | 2 | 7 | 9 | 15 | Moths |",
        "Name,Ada\nClass,Thief\nLevel,2\nHP,7\nSTR,9\nDEX,15\nFear,Moths",
        "Name: Ada\nClass: Thief\nLevel: 2; HP: 7\nSTR: 9, DEX: 15\nFear: Moths",
        '[{"name": "Ada", "class": "Thief", "level": 2, "hp": 7, '
        '"scores": {"Strength": 9, "dex": 15}, "Fear": "Moths"}]',
    ],
)
def test_a_roster_reads_the_same_however_it_is_laid_out(text):
    (ada,) = roster(text)
    assert (ada.name, ada.character_class, ada.level, ada.hp) == ("Ada", "Thief", 2, 7)
    assert ada.scores == {"Strength": 9, "Dexterity": 15}
    assert ada.notes == ["Fear: Moths"]


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("p.csv", "Name,Class,HP\nAda,Thief,7\n\nHirelings,,\nHP,Name\n4,Bo", "Line 4 is not a character"),
        ("p.csv", "Name,HP\nAda,7\nHirelings\nName,Class,HP\nBo,Cook,4", "Line 3 is not a character"),
        (
            "p.md",
            "|Name|Class|HP|\n|-|-|-|\n|Ada|Thief|7|\n\nThey hired:\n\n|Name|HP|\n|-|-|\n|Bo|4|\n\n"
            "|Item|Notes|\n|-|-|\n|Rope|Wet|",
            "The table on line 11 is not a roster",
        ),
    ],
)
def test_each_list_in_a_roster_has_its_own_header(name, text, warning):
    ada, bo = roster(text, name)
    assert [(one.name, one.hp) for one in (ada, bo)] == [("Ada", 7), ("Bo", 4)]
    assert warning in bo.warnings[0]


def test_a_row_of_one_cell_is_kept_with_a_warning():
    assert "Line 3 has only a name" in roster("Name|HP\nAda|7\nUpdated in May")[1].warnings[0]


@pytest.mark.parametrize(
    ("gold", "silver"),
    [("1.200", 12_000), ("1 200", 12_000), ("1,200", 12_000), ("2,5", 25), ("5 gp, 3 sp", 53), ("5 3", None)],
)
def test_coin_is_read_as_any_country_writes_it(gold, silver):
    (ada,) = roster(f"Name;Gold\nAda;{gold}")
    assert (ada.coin, bool(ada.warnings)) == (silver, silver is None)


def test_a_name_written_above_a_character_is_theirs():
    ada, bo = roster("Ada\n0-level Occupation: Miller\nHP: 2\n\nBo\n0-level Occupation: Cook\nHP: 3", "p.txt")
    assert [(one.name, one.hp, one.notes) for one in (ada, bo)] == [("Ada", 2, []), ("Bo", 3, [])]


def test_a_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["The party"], ["Name", "Speed", "Gold"], ["Ada", "30 ft", 12]):
        book.active.append(row)
    book.save(saved)
    (ada,) = roster(saved.getvalue(), "p.xlsx")
    assert (ada.name, ada.speed, ada.coin) == ("Ada", 30, 120)


def test_the_generators_text():
    first, second = roster(FUNNEL, "p.txt")
    assert (first.name, first.career, first.level, first.hp, first.speed) == ("Eel catcher 1", "Eel catcher", 0, 2, 30)
    assert list(first.scores.values()) == [7, 13, 10, 8, 16, 12]
    assert first.items == ["Gaff -1 (1d4-1)", "Sack, large (12 cp)", "Eel"]
    assert first.coin == 4
    assert {"AC: 11", "Starting Funds: 47 cp", "Languages: Common, Otter"} <= set(first.notes)
    assert (second.name, second.hp, second.items) == ("Eel catcher 2", 4, [])


def test_the_generators_json():
    fields = {"occTitle": "Miller", "staminaScore": "14", "staminaMod": "1", "hitPoints": "3", "speed": "25"}
    (miller,) = roster(json.dumps({"characters": [fields | {"weapon": "Club", "startingFunds": "30 cp"}]}), "p.json")
    assert (miller.name, miller.hp, miller.speed, miller.items, miller.coin) == ("Miller", 3, 25, ["Club"], 3)
    assert (miller.scores, miller.notes) == ({"Constitution": 14}, ["staminaMod: 1"])


def test_numbered_equipment_becomes_items():
    (ada,) = roster(
        "name,equip 1 quantity,equip 1 name,equip 1 cost,equip 2 name,equip 2 quantity\nAda,6,torch,1,rope,1"
    )
    assert (ada.items, ada.notes) == (["torch ×6", "rope"], ["equip 1 cost: 1"])


@pytest.mark.parametrize("value", ["n/a", "1d6", "2.5", "-3", "1e9", "#DIV/0!", "about 3"])
def test_a_number_that_cannot_be_read_is_kept_and_said(value):
    (ada,) = roster(f"name,hp\nAda,{value}")
    assert (ada.hp, ada.notes) == (None, [f"hp: {value}"])
    assert ada.warnings[0].startswith("Line 2: hp is")


def test_two_hundred_characters_and_no_more():
    assert len(roster("name,hp\n" + "Ada,1\n" * 200)) == 200
    with pytest.raises(Problem, match="more than 200 characters"):
        roster("name,hp\n" + "Ada,1\n" * 201)


def test_the_command(tmp_path, capsys):
    path = tmp_path / "p.csv"
    path.write_text("name,class,str,hp\nAda,Thief,16,4")
    assert main(["party", str(path), "--json"]) == 0
    (ada,) = json.loads(capsys.readouterr().out)
    assert (ada["name"], ada["class"], ada["scores"], ada["hp"]) == ("Ada", "Thief", {"Strength": 16}, 4)
    assert main(["party", str(path)]) == 0
    assert "Thief, 4 hp" in capsys.readouterr().out
    path.write_text("1,Ash\n2,Bog")
    assert main(["party", str(path)]) == 2
    assert "header row" in capsys.readouterr().err
