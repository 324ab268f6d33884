"""Files that are not in Unicode are read rightly, say how they were read, and can be read another way."""

import json

import pytest

from referee_screen.cli.main import main
from tests.support.importing import read

SAVED = [
    ("cp1250", "Central European (Windows-1250)", ["Příšery", "Žlutý drak", "Loupežníci v lese", "Obří pavouk"]),
    ("cp1250", "Central European (Windows-1250)", ["Wściekły niedźwiedź", "Pająk", "Zbójcy w lesie", "Wąż"]),
    ("cp1251", "Cyrillic (Windows-1251)", ["Крысы", "Старый гном с фонарём", "Голодные волки", "Паук"]),
    ("cp1252", "Western (Windows-1252)", ["Araignée géante", "Ogre’s épée", "Forêt hantée", "Château"]),
    ("cp1252", "Western (Windows-1252)", ["Höhlenbär", "Straßenräuber", "Böse Hexe", "Zwölf Kobolde"]),
    ("cp932", "Japanese (Shift-JIS)", ["ゴブリン", "巨大な蜘蛛", "古い宝箱", "盗賊の群れ"]),
]


def numbered(words):
    return "".join(f"{roll};{word}\r\n" for roll, word in enumerate(words, 1))


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, data, *options):
        (tmp_path / "t.csv").write_bytes(data)
        status = main([command, str(tmp_path / "t.csv"), "--json", *options])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return run


@pytest.mark.parametrize(("encoding", "name", "words"), SAVED, ids=range(len(SAVED)))
def test_both_commands_read_the_letters_and_name_the_encoding(run, encoding, name, words):
    (table,) = run("tables", numbered(words).encode(encoding))
    assert [row["text"] for row in table["rows"]] == words
    assert name in table["warnings"][0]
    party = run("party", ("hp;name\r\n" + numbered(words)).encode(encoding))
    assert [one["name"] for one in party] == words
    assert name in party[0]["warnings"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("words", [["Ash", "Bog"], SAVED[0][2]], ids=["ascii", "czech"])
def test_unicode_needs_no_remark(encoding, words):
    (offer,) = read(numbered(words).encode(encoding), "t.csv")
    assert ([row.text for row in offer.table.rows], offer.warnings) == (words, ())


def test_plain_letters_need_no_remark_whatever_the_guess():
    words = ["Ash", "Bog"] * 20  # chardet takes a terminal's colour code among these for Windows-1252
    (offer,) = read(numbered([*words, "\x1b[32mFen\x1b[0m"]).encode(), "t.csv")
    assert ([row.text for row in offer.table.rows], offer.warnings) == ([*words, "Fen"], ())


def test_the_only_accent_may_be_far_down_a_long_file():
    words = ["A long and wholly plain line of words about some rats"] * 5_000 + ["Café"]
    (offer,) = read(numbered(words).encode(), "t.csv")
    assert (offer.table.rows[-1].text, offer.warnings) == ("Café", ())


@pytest.mark.parametrize("text", ["MZ the robot\nBog", "Ash\nBog\n\x1a"])
def test_text_that_looks_a_little_like_a_binary_file_is_text(text):
    assert read(text)[0].table.rows[1].text == "Bog"


def test_the_commands_take_an_encoding(run):
    data = "hp;name\n1;Žiurkės\n2;Plėšikai".encode("cp1257")
    assert run("tables", data, "--encoding", "windows-1257")[0]["rows"][1]["text"].endswith("Plėšikai")
    assert [(one["name"], one["warnings"]) for one in run("party", data, "--encoding", "cp1257")] == [
        ("Žiurkės", []),
        ("Plėšikai", []),
    ]


@pytest.mark.parametrize("command", ["tables", "party"])
@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("UTF8", "Line 2 of t.csv cannot be read as Unicode (UTF-8). Choose another encoding."),
        ("elvish", "There is no encoding called “elvish”."),
        ("hex", "There is no encoding called “hex”."),
    ],
)
def test_a_wrong_encoding_is_refused_with_the_cause(run, command, encoding, cause):
    assert cause in run(command, "hp;name\n1;Příšery".encode("cp1250"), "--encoding", encoding)
