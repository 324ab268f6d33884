"""The `creatures` and `import` commands."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from referee_screen.cli.main import main
from referee_screen.engine.engine import Engine
from referee_screen.model.encounters.creature import Creature
from tests.support.dungeon_imports import KEY
from tests.support.generated_dungeons import cistern, salt_works


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        Path("in.md").write_text(text, encoding="utf-8")
        return main(arguments), *capsys.readouterr()

    return run


def test_creatures_gives_null_for_what_is_not_stated(run):
    text = "Ogre: AC 5 [14], HD 3+1 (17hp), Dmg 2-8, NA 1d6, ML 8\nMoth: HP 2, LV 1, ML varies"
    keys = ("name", "hit_dice", "hp", "armour_class", "morale", "number", "damage", "warnings")
    assert [[one[key] for key in keys] for one in json.loads(run(text, "creatures", "in.md", "--json")[1])] == [
        ["Ogre", "3d8+1", 17, "5 [14]", 8, "1d6", "2d4", []],
        ["Moth", None, 2, None, None, None, None, ["Morale “varies” gives no number that can be used."]],
    ]
    assert "Not known: number, armour class, damage and morale" in run(text, "creatures", "in.md")[1]
    status, out, error = run("Rain\nFog", "creatures", "in.md")
    assert (status, out, error.count("\n")) == (2, "", 1)


def test_import_tells_what_a_file_is_and_says_what_it_added(run):
    run("", "new", "a.delve")
    both = (
        "## Elk\nAC 7, HD 2\n\n- Shy.\n- Swift.\n\n## Wanderers\n\n| d2 | Met |\n|-|-|\n| 1 | 1d4 elks |\n| 2 | Fog |"
    )
    for text, said in (
        (both, "A lone armour class was read as falling.\nAdded 1 creature: “Elk”.\nAdded 1 table: “Wanderers”.\n"),
        ("Elk: AC 2 [17], HD 3", "Gave new numbers to 1 creature: “Elk”.\n"),
        ("Elk: AC 2 [17], HD 3", "Already had 1 creature: “Elk”.\n"),
        ("# Weather (d2)\n\n1. Rain\n2. Fog", "Added 1 table: “Weather”.\n"),
        ("| Name | Class | HP |\n|-|-|-|\n| Odo | Fighter | 7 |", "Added 1 character: “Odo”.\n"),
    ):
        assert run(text, "import", "a.delve", "in.md") == (0, said, "")
    with closing(Engine.open(Path("a.delve"))) as engine:
        assert engine.campaign.one(Creature, "Elk").armour_class == 17
        assert len(engine.acts) == 5
        status, out, error = run("Imp: AC 7, HD 1", "import", "a.delve", "in.md")  # while a window has it
        assert (status, out, error.count("\n")) == (2, "", 1)


def test_dungeon_lists_each_door_once_and_a_corridor_as_one_room(run):
    data = json.loads(run(json.dumps(salt_works()), "dungeon", "in.md", "--json")[1])
    assert (data["name"], [one["key"] for one in data["rooms"]]) == ("The Salt Works", ["1", "2", "3", "", "", ""])
    assert [data["rooms"][1][field] for field in ("name", "read_aloud", "text")] == [None, None, None]
    assert "3 Brine Rats" in data["rooms"][0]["text"]
    doors = sorted((one["kind"], *sorted(map(str, one["rooms"]))) for one in data["doors"])
    assert [one for one in doors if one[0] != "open" and "None" not in one] == [
        ("arch", "", "1"),
        ("door", "", "2"),
        ("locked", "", "3"),
        ("portcullis", "", "1"),
        ("secret", "", "2"),
        ("trapped", "1", "2"),
    ]
    assert doors.count(("stairs", "", "None")) == 2
    assert "2-3. Twin cells\n  > Two bare cells." in run(KEY, "dungeon", "in.md")[1]
    assert run("Ogre: AC 5, HD 4, ML 8", "dungeon", "in.md")[::2] == (
        2,
        "referee-screen: in.md holds creatures, not a dungeon.\n",
    )


def test_import_puts_a_dungeon_in_a_hex_and_ends_with_where(run):
    run("", "new", "a.delve", "--seed", "1")
    plan = json.dumps(cistern())
    for text, options, first, last in (
        (plan, [], "A new structure in 5050: Cistern", "5050/1"),
        (KEY + "\nGrim (AC 5, HD 4, ML 8) rings it.", [], "The key for Cistern", "5050/1"),
        (plan, [], "An update of Cistern of the Pale Abbot. Nothing in the file has changed.", "5050/1"),
        (plan, ["--hex", "5050", "--new"], "A new structure", "5050/2"),
        (plan, ["--floor-of", "2"], "Another floor", "5050/2"),
    ):
        status, out, _ = run(text, "import", "a.delve", "in.md", *options)
        assert (status, out[: len(first)], out.splitlines()[-1]) == (0, first, last)
    for label in ("9999", "north"):
        status, out, error = run(plan, "import", "a.delve", "in.md", "--hex", label)
        assert (status, out, error.count("\n")) == (2, "", 1)
