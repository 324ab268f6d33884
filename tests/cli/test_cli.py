import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from referee_screen.cli.main import main
from referee_screen.engine.demo import demo_path
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.world.courses.edits import RubOutCourses
from tests.support.packs import zipped

ROOT = Path(__file__).parents[2]
BEYOND = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, refused=""):
        status = main([str(argument) for argument in arguments])
        out, error = capsys.readouterr()
        if refused:
            assert (status, out, error.count("\n")) == (2, "", 1)
            assert refused in error
        else:
            assert (status, error) == (0, "")
        return out

    return run


@pytest.fixture
def small_dump(run, made_once):
    if "dump" not in made_once:
        run("new", "a.delve", "--seed", 1, "--radius", 1, "--roll-ahead")
        made_once["dump"] = run("dump", "a.delve")
    return made_once["dump"]


def test_a_mistyped_command_is_named(run):
    run("rol", "d6", refused="no file or command called rol. The commands are new,")


def test_a_dump_is_not_restored_over_itself(run):
    run("new", "a.delve")
    Path("a.json").write_text(dump := run("dump", "a.delve"), encoding="utf-8")
    run("restore", "a.json", "./a.json", "--force", refused="is the dump itself")
    assert Path("a.json").read_text(encoding="utf-8") == dump


def test_new_takes_a_game_with_any_ruleset_and_can_be_blank(run):
    run("new", "a.delve", "--game", "cairn", "--ruleset", "classic", "--blank", "--roll-ahead")
    dump = json.loads(run("dump", "a.delve"))
    assert (dump["ruleset"]["game"]["name"], dump["ruleset"]["hazard"]["name"]) == ("Cairn", "Wandering die")
    assert (dump["table"], dump["creature"], dump["faction"], len(dump["hex"])) == ([], [], [], 91)


def test_new_makes_the_same_campaign_from_the_same_seed(run):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        run(
            "new",
            f"{name}.delve",
            "--seed",
            seed,
            "--radius",
            2,
            "--levels",
            2,
            "--roll-ahead",
            "--name",
            "X",
            "--character",
            "Ilse",
        )
    assert run("dump", "a.delve") == run("dump", "b.delve") != run("dump", "c.delve")
    assert run("check", "a.delve").startswith("a.delve is sound: 2 levels, 38 hexes")


def test_a_stocked_campaign_has_its_people_and_leads_and_survives_a_dump(run):
    run("new", "big.delve", "--stock", "--radius", 32, refused="3,169 hexes is too large to stock: the most is 3,000")
    assert not Path("big.delve").exists()
    run("new", "a.delve", "--stock", "--seed", 1, "--radius", 2, "--character", "Ilse")
    assert run("check", "a.delve").startswith("a.delve is sound: 1 level, 19 hexes")
    Path("a.json").write_text(dump := run("dump", "a.delve"), encoding="utf-8")
    made = json.loads(dump)
    assert len(made["structure"]) == sum(len(hex_["sites"]) for hex_ in made["hex"])
    assert (len(made["person"]) > 5, sum(lead["state"] == "heard" for lead in made["lead"])) == (True, 3)
    assert [bool(one["seat"]) for one in made["faction"]] == [one["level"] == 1 for one in made["faction"]]
    run("restore", "a.json", "b.delve")
    assert run("dump", "b.delve") == dump


def test_the_map_as_json(run):
    run("new", "a.delve", "--seed", 1, "--levels", 2, "--roll-ahead")
    run("export", "a.delve", "all.json")
    levels = json.loads(Path("all.json").read_text())["levels"]
    assert [(level["number"], len(level["hexes"])) for level in levels] == [(1, 91), (2, 91)]
    hexes = {(hex_["q"], hex_["r"]): hex_ for hex_ in levels[0]["hexes"]}
    assert (hexes[0, 0]["label"], hexes[0, 0]["terrain"], hexes[0, 0]["sides"]) == (
        "5050",
        "borehole",
        dict.fromkeys(BEYOND, "open"),
    )
    for (q, r), hex_ in hexes.items():
        for index, (side, (dq, dr)) in enumerate(BEYOND.items()):
            beyond = hexes.get((q + dq, r + dr))
            assert hex_["sides"][side] == (beyond["sides"][list(BEYOND)[index - 3]] if beyond else "wall")
    assert {side for hex_ in hexes.values() for side in hex_["sides"].values()} == {"open", "wall", "secret", "blocked"}
    run("export", "a.delve", "two.JSON", "--level", 2)
    assert json.loads(Path("two.JSON").read_text())["levels"] == levels[1:]


@pytest.mark.parametrize("form", ["json", "png"])
def test_the_players_export_is_the_same_whatever_they_have_not_seen(run, form):
    run("new", "bare.delve", "--name", "X", "--seed", 1, "--radius", 2)
    run("new", "full.delve", "--name", "X", "--seed", 2, "--radius", 3, "--levels", 2, "--roll-ahead")
    # The seed decides which roads and rivers cross the borehole, which they can see.
    for name in ("bare", "full"):
        with closing(Engine.open(Path(f"{name}.delve"))) as engine:
            engine.do(RubOutCourses(level=1, places=(CENTRE,)))
        run("export", f"{name}.delve", f"{name}.{form}", "--view", "player")
    assert Path(f"bare.{form}").read_bytes() == Path(f"full.{form}").read_bytes()
    run("export", "full.delve", f"two.{form}", "--view", "player", "--level", 2, refused="have not been to level 2")


def test_a_block_of_hexes_with_their_structures(run):
    run("new", "a.delve", "--seed", 1, "--radius", 2, "--roll-ahead")
    run("export", "a.delve", "a.json", "--hexes", "5151:4950,50.48")
    (level,) = json.loads(Path("a.json").read_text())["levels"]
    assert [hex_["label"] for hex_ in level["hexes"]] == ["4950", "4951", "5048", "5050", "5051", "5150", "5151"]
    assert {site["number"] for hex_ in level["hexes"] for site in hex_["structures"]} >= {1, 2}


def test_all_levels_are_written_or_none(run):
    run("new", "a.delve", "--radius", 1, "--levels", 2)
    Path("m-level-2.settings.txt").write_text("precious")
    run("export", "a.delve", "m.jpg", "--all-levels", "--tabletop", refused="m-level-2.settings.txt already exists")
    assert not Path("m-level-1.jpg").exists()
    run("export", "a.delve", "m.jpg", "--all-levels", "--tabletop", "--force")
    assert [QImage(f"m-level-{number}.jpg").size().toTuple() for number in (1, 2)] == [(289, 350)] * 2


def test_hex_size_is_across_the_flats(run):
    run("new", "a.delve", "--radius", 5)
    run("new", "b.delve", "--radius", 6)
    for name in "ab":
        run("export", f"{name}.delve", f"{name}.png", "--hex-size", 60)
    assert QImage("b.png").height() - QImage("a.png").height() == pytest.approx(120, abs=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dump_then_restore_gives_the_same_campaign(run, demo_made, encoding):
    dumped = run("dump", demo_path())
    Path("a.json").write_text(dumped, encoding, newline="\r\n")
    run("restore", "a.json", "b.delve")
    assert run("dump", "b.delve") == dumped


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda doc: doc.update(version=9), "newer version"),
        (lambda doc: doc.pop("format"), "not what `referee-screen dump` writes"),
        (lambda doc: doc.pop("clock"), "clock record is missing"),
        (lambda doc: doc.update(dragon=[]), "unknown part, 'dragon'"),
        (lambda doc: doc.update(hex={}), "hex should be a list"),
        (lambda doc: doc["party"].update(lumens=-1), "party, lumens: it should be a number of at least 0, not -1"),
        (lambda doc: doc["hex"].append(doc["hex"][0]), "is there twice"),
        (lambda doc: doc["hex"][0].update(sides=["wall"] * 6), "disagree"),
        (lambda doc: doc["hex"][0].update(name="\ud800"), "nicode"),
        (lambda doc: doc["counters"].update(last_entry=1), "journal is numbered past"),
        (lambda doc: doc["table"].clear(), "is missing"),
        (lambda doc: doc["hex"][0].update(local_effects="typo"), "the table “typo”"),
        (
            lambda doc: doc["question"].append({"slot": {"label": "x", "dice": "six", "at": ""}}),
            "question 1, slot.dice",
        ),
        (lambda doc: doc["question"].append({"slot": {"label": "x", "dice": "", "at": ""}}), "either dice or options"),
    ],
)
def test_a_wrong_dump_is_refused_with_its_cause(run, small_dump, spoil, cause):
    document = json.loads(small_dump)
    spoil(document)
    Path("a.json").write_text(json.dumps(document))
    run("restore", "a.json", "b.delve", refused=cause)
    assert not Path("b.delve").exists()


def test_nothing_is_replaced_without_force(run):
    run("new", "a.delve")
    Path("a.json").write_text(run("dump", "a.delve"))
    for *command, target in (
        ("new", "x.delve"),
        ("export", "a.delve", "x.png"),
        ("export", "a.delve", "x.json"),
        ("restore", "a.json", "y.delve"),
    ):
        Path(target).write_text("precious")
        run(*command, target, refused="--force")
        assert Path(target).read_text() == "precious"
        run(*command, target, "--force")
        assert Path(target).read_bytes() != b"precious"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new b.delve --radius 115", "at most 40,000"),
        ("new b.delve --radius 0", "from 1 to 114"),
        ("new b.delve --levels 101", "from 1 to 100 levels"),
        ("new b.delve --seed lucky", "invalid int value"),
        ("new nowhere/b.delve", "there is no folder nowhere"),
        ("new . --force", "is a folder"),
        ("new", "required: CAMPAIGN"),
        ("export a.delve b.gif", "does not end in .png, .jpg"),
        ("export a.delve b.png --level 7", "no level 7"),
        ("export a.delve b.png --hex-size 0", "hex size must be"),
        ("export a.delve b.png --hex-size 2000", "250 megapixels"),
        ("export a.delve b.png --view spy", "invalid choice"),
        ("export a.delve b.png --gazetteer", "can only be a PDF"),
        ("export a.delve b.png --tile", "Only a PDF"),
        ("export a.delve b.pdf --tile 2", "from 8 to 150 mm"),
        ("export a.delve b.svg --tabletop", "is a PNG, JPEG or WebP"),
        ("export a.delve b.dd2vtt", "has no hexes"),
        ("export a.delve b.png --floor 2", "Only a structure has floors"),
        ("export a.delve b.png --tabletop --hex-size 80", "70, 100 or 140"),
        ("export a.delve b.png --hexes 5050,north", "“north” is not a hex"),
        ("export a.delve b.png --hexes 0000", "None of those hexes"),
        ("export a.delve b.png --hexes 5051 --view player", "know none of those"),
        ("export a.delve b.png --hexes 5050 --all-levels", "belong to one level"),
        ("export a.delve b.png --structure 5050", "as in 5149/2"),
        ("export a.delve b.png --structure 5050/7", "no structure 7 in 5050"),
        ("export gone.delve b.png", "no file gone.delve"),
        ("check notes.txt", "not a Referee Screen campaign"),
        ("dump .", "is a folder"),
        ("restore notes.txt b.delve", "is not JSON"),
        ("restore a.delve b.delve", "is not JSON"),
        ("roll 2d6+", "ends too soon"),
        ("roll 1001d6", "more than 1,000 dice"),
        ("explode", "no file or command called explode"),
        ("a.delve --demo", "not allowed with"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(run, arguments, cause):
    run("new", "a.delve")
    Path("notes.txt").write_text("Dear diary")
    before = sorted(Path().iterdir())
    run(*arguments.split(), refused=cause)
    assert sorted(Path().iterdir()) == before


def test_roll(run):
    assert run("roll", "3d1", "+", "4") == "7\n"
    rolled = json.loads(run("roll", "4d6kh3", "--seed", 3, "--json"))
    assert rolled["total"] == sum(sorted(rolled["faces"])[1:]) == int(run("roll", "4d6kh3", "--seed", 3))


def test_a_real_process_exports_with_no_display_and_the_same_at_any_scale(run, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in hidden} | {"PYTHONPATH": str(ROOT)}

    def process(*arguments, scale):
        done = subprocess.run(
            [sys.executable, "-m", "referee_screen", *arguments],
            cwd=tmp_path,
            env=env | {"QT_SCALE_FACTOR": scale},
            capture_output=True,
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, b"")

    run("new", "a.delve")
    process("export", "a.delve", "a.png", "--hex-size", "40", scale="2")
    assert QImage(str(tmp_path / "a.png")).height() > 11 * 40
    process("export", "a.delve", "b.png", "--hex-size", "40", scale="1")
    assert QImage("a.png") == QImage("b.png")


def test_a_vault_is_the_referees_unless_told_and_is_replaced_only_by_force(run):
    run("new", "a.delve", "--seed", 3, "--radius", 2, "--roll-ahead")
    run("export", "a.delve", "a.delve", "--vault", "--force", refused="is a file, and a vault is a folder")
    run("export", "a.delve", "no/vault", "--vault", refused="there is no folder")
    run("export", "a.delve", "vault", "--vault", "--level", 0, refused="--level cannot go with it")
    run("export", "a.delve", "vault", "--vault")
    assert len(list(Path("vault/Hexes").iterdir())) > 10 and Path("vault/Creatures/Tallow hog.md").exists()
    run("export", "a.delve", "vault", "--vault", "--view", "player", refused="--force")
    run("export", "a.delve", "vault", "--vault", "--view", "player", "--force")
    assert list(Path("vault").rglob("*.md")) == [Path("vault/Hexes/L1-5050.md")]


def test_a_pack_is_imported_packed_and_started_from(run):
    run("new", "a.delve", "--blank", "--game", "cairn", "--name", "Fen")
    assert run("import", "a.delve", zipped(Path("marsh.zip"))).endswith("The Sunk Chapel is in 5248 on level 1.\n")
    assert "Creatures: 2 already here." in run("import", "a.delve", "marsh.zip")
    assert run("pack", "a.delve", "a.zip").startswith("a.zip has the rules, 1 table, 2 creatures, 1 faction, 1 person,")
    run("pack", "a.delve", "a.zip", refused="--force")
    run("pack", "a.delve", "a.delve", "--force", refused="is the campaign itself")
    run("new", "b.delve", "--blank", "--pack", "a.zip", "--roll-ahead")
    run("check", "b.delve")
    run("pack", "b.delve", "b.zip", "--name", "Fen")
    assert Path("a.zip").read_bytes() == Path("b.zip").read_bytes()
    run("new", "c.delve", "--pack", "a.delve", refused="a.delve is not a pack")
    assert not Path("c.delve").exists()
