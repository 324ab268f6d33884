"""Salvage keeps all that is sound, says exactly what is not, and never touches the damaged file."""

import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem, Refusal
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records, stand_in_records
from referee_screen.model.player_screen import HandoutPicture
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.table import Row, Table
from referee_screen.model.world import City, Note, Structure
from referee_screen.rules.core.references import exists
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.showing.player_screen import ShowPicture
from referee_screen.rules.tables.library import AddTables, PutTable
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world.levels import EditLevel
from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.storage.codec import key_text
from referee_screen.storage.file.revisions import remember_seen
from referee_screen.storage.file.schema import Damaged
from referee_screen.storage.salvage.rebuilding import salvage
from referee_screen.storage.store import Store, create_file
from tests.support.campaign_files import on_disk, picture
from tests.support.formats import kept
from tests.support.game import state
from tests.support.random_actions import Picker
from tests.support.random_play import play_something
from tests.support.random_story import dealings
from tests.support.things import add, named

TRIALS = int(os.environ.get("DAMAGE_TRIALS", "40"))
PAGE = 4096


@pytest.fixture
def played(path, made_once):
    """A campaign with two pictures, a note, a hundred acts, and one to redo."""
    if "played" not in made_once:
        play_a_hundred_acts(path)
        made_once["played"] = path.read_bytes(), on_disk(path)
    file, contents = made_once["played"]
    path.write_bytes(file)
    with closing(Store.open(path)) as store:
        remember_seen(path, store.summary().revision)
    return contents


def play_a_hundred_acts(path):
    rng = random.Random(5)  # some seeds stock the whole level, which only makes every reading slower
    with closing(Engine.open(path)) as engine:
        for number, name in enumerate(("The mayor", "A rune")):
            digest = engine.add_picture(picture(ord("x") + number))
            engine.do(ShowPicture(picture=HandoutPicture(digest=digest, name=name)))
        engine.write_note(Note(level=1, place=(0, 0), text="The mayor lies."))
        while len(engine.acts) < 100:
            with suppress(Refusal):
                play_something(engine, rng)
        engine.go_to(99)


def flip(path, text):
    whole = path.read_bytes()
    at = whole.index(text) + len(text) // 2
    path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement, values).fetchall()


def spoil(path, table, where, *values):
    sql(path, f"UPDATE {table} SET seal = x'00000000' WHERE {where}", *values)


def salvaged(path):
    """`everything` in the salvaged copy, and what is said to be missing and mended."""
    damaged, copy = path.read_bytes(), path.with_name("salvaged.delve")
    copy.unlink(missing_ok=True)
    with closing(salvage(path, stand_in_records)) as made:
        made.save(copy)
    assert path.read_bytes() == damaged
    return on_disk(copy), made.missing, made.mended


def test_a_flipped_bit_in_a_picture_costs_that_picture(path, played, tmp_path, capsys):
    flip(path, b"y" * 100)
    assert (main(["check", str(path)]), "`referee-screen salvage`" in capsys.readouterr().err) == (2, True)
    assert main(["salvage", str(path), str(tmp_path / "b.delve")]) == 0
    assert capsys.readouterr().out == f"b.delve has all of {path.name} except this:\nLost: the picture “A rune”.\n"
    records, pictures, *history = on_disk(tmp_path / "b.delve")
    assert (records, list(pictures.values()), history) == (played[0], [picture(ord("x"))], list(played[2:]))


def test_salvage_never_writes_over_the_damaged_file_nor_unasked_over_another(path, tmp_path, capsys):
    (tmp_path / "b.delve").write_text("mine")
    (tmp_path / "letter").write_text("Dear diary")
    for arguments, why in (
        ([path, path, "--force"], "the damaged file itself"),
        ([path, tmp_path / "b.delve"], "already exists"),
        ([tmp_path / "letter", tmp_path / "c.delve"], "not a Referee Screen campaign"),
    ):
        assert (main(["salvage", *map(str, arguments)]), why in capsys.readouterr().err) == (2, True)
    assert ((tmp_path / "b.delve").read_text(), (tmp_path / "c.delve").exists()) == ("mine", False)


def test_a_picture_is_found_again_in_the_backups(path, played):
    with closing(Store.open(path)) as store:
        store.back_up(BackupReason.CLOSED)
    flip(path, b"y" * 100)
    assert salvaged(path) == (played, [], ["Found whole in the backups: the picture “A rune”."])


@pytest.mark.parametrize(
    ("table", "column", "act", "left"),
    [("steps", "act", 60, range(60, 100)), ("acts", "id", 60, range(60, 100)), ("steps", "act", 100, range(99))],
)
def test_history_is_kept_up_to_the_damage_and_still_undoes(path, played, table, column, act, left):
    with closing(Engine(Store.open(path, to_write=False))) as whole:
        whole.go_to(left[0])
        earliest = state(whole)
    spoil(path, table, f"{column} = {act}")
    (records, _, acts, _), missing, _ = salvaged(path)
    assert (records, acts) == (played[0], [played[2][number] for number in left])
    assert missing == [f"Lost: {100 - len(left)} of the 100 acts in the undo history. What was played is still there."]
    with closing(Engine.open(path.with_name("salvaged.delve"))) as engine:
        engine.go_to(0)
        assert state(engine) == earliest


def test_what_history_holds_whole_is_put_back_exactly(path, played):
    spoil(path, "records", "kind = 'party'")
    spoil(path, "journal", "id IN (20, 21)")
    expected = "Found whole in the undo history: the party’s place, purse and supplies and 2 journal entries."
    assert salvaged(path) == (played, [], [expected])


def test_a_lost_record_comes_from_the_backup_or_is_named(path):
    with closing(Engine.open(path)) as engine:
        engine.store.back_up(BackupReason.OPENED)
        engine.write_note(Note(level=1, place=(0, 1), site=2, room=3, text="The mayor lies."))
        engine.do(SetSupply(supply="purse", value=5))
        before, table = state(engine), engine.campaign.levels[0].encounters
    spoil(path, "records", "kind = 'note' OR key = ?", table)
    spoil(path, "journal", "id = 1")
    (records, *_), missing, _ = salvaged(path)
    assert records == {key: one for key, one in before.items() if key[0] != "note" and key != ("journal", 1)}
    assert missing[0] == "Lost: your note on room 3 of structure 2 of hex 5051 on level 1."
    assert missing[1].startswith("As in the backup from today at")
    assert missing[1].endswith(f"the table “{before['table', table].name}”.")
    assert missing[2:] == [
        "Lost: 1 journal entry, between the beginning and day 1, 08:00.",
        "Lost: the undo history. What was played is still there.",
    ]


def test_a_keyed_dungeon_outlives_the_hex_that_it_is_in(tmp_path):
    path = shutil.copy(kept(1, ".delve"), tmp_path / "old.delve")
    before = on_disk(path)[0]
    structure = next(one for one in before.values() if isinstance(one, Structure))
    sql(path, "DELETE FROM steps")
    spoil(path, "records", "kind = 'hex' AND key = ?", key_text(structure.key[:2]))
    (records, *_), missing, _ = salvaged(path)
    assert records["structure", structure.key] == structure
    assert records["hex", structure.key[:2]].site(structure.site)
    assert f"hex {structure.place.label} on level {structure.level}" in missing[0]


def test_what_a_lost_character_carried_is_kept_in_town(path):
    with closing(Engine.open(path)) as engine:
        engine.do(add("Drum", 3, value="300"))
        drum = named(engine.campaign, "Drum")
    sql(path, "DELETE FROM steps")
    spoil(path, "records", "kind = 'character' AND key = ?", str(drum.bearer))
    records = salvaged(path)[0][0]
    assert (records["item", drum.id].place.kind, records["item", drum.id].value) == ("town", 300)


def test_leads_that_depended_on_what_is_lost_are_withdrawn_and_the_rest_play_on(tmp_path):
    path, rng = tmp_path / "a.delve", random.Random(1)
    create_file(path, records := new_records("Test", ["Brakka"], seed=1, radius=2, stock=True))
    leads = [one for one in records if isinstance(one, Lead)]
    told = next(one for one in leads if one.source.kind == "person" and not one.is_open)
    fetched = next(one for one in leads if one.thing and one is not told)
    secret = next(one for one in leads if one.is_of_the_secret)
    lost = next(one for one in leads if one not in (told, fetched) and not one.is_of_the_secret)
    with closing(Engine.open(path)) as engine:
        engine.write_pages([Page(id=1, name="Plans")])
    keys = {"person": told.source.number, "item": fetched.thing, "lead": lost.id, "page": 1}
    for kind, key in (keys | {"structure": secret.target.structure_key, "city": ""}).items():
        spoil(path, "records", "kind = ? AND key = ?", kind, key_text(key))
    made = salvage(path, stand_in_records)
    assert made.missing[0].endswith(", 1 lead, 1 page of your notes and 1 person.")
    with closing(Engine(made.store)) as engine:
        campaign = engine.campaign
        assert [campaign.one(Lead, one.id).state for one in (told, fetched, secret)] == ["withdrawn"] * 3
        assert campaign.one(City).next_faction_turn > campaign.clock.now
        engine.do(Wait(minutes=1))
        live = [one for one in campaign.all(Lead) if one.is_live]
        assert all(exists(campaign, one.target) for one in live)
        assert sum(one.is_of_the_secret for one in live) == 3  # hidden afresh
        for _ in range(60):
            with suppress(Refusal):
                engine.do(rng.choice(dealings(Picker(campaign, rng))))


def test_whichever_kind_of_record_is_lost_the_copy_plays_on(tmp_path):
    path, rng = tmp_path / "c.delve", random.Random(1)
    with closing(Store.open(kept(2, ".delve"), to_write=False)) as store:
        store.copy_to(path)
    sql(path, "DELETE FROM steps")
    whole = path.read_bytes()
    for kind, key in sql(path, "SELECT kind, min(key) FROM records GROUP BY kind"):
        path.write_bytes(whole)
        spoil(path, "records", "kind = ? AND key = ?", kind, key)
        made = salvage(path, stand_in_records)
        assert made.missing[0].startswith("Lost")
        with closing(Engine(made.store)) as engine:
            for _ in range(15):
                with suppress(Refusal):
                    play_something(engine, rng)


def test_any_zeroed_page_flipped_bit_or_cut_is_salvaged_truthfully_or_refused(path, played):
    original, rng, refused = path.read_bytes(), random.Random(1), 0
    for number in range(TRIALS):
        damaged, at = bytearray(original), rng.randrange(len(original))
        if number % 10 == 9:
            del damaged[max(at, len(original) * 3 // 4) :]
        elif number % 2:
            damaged[at - at % PAGE : at - at % PAGE + PAGE] = bytes(PAGE)
        else:
            damaged[at - at % PAGE + rng.randrange(24) if number % 4 else at] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        try:
            (records, pictures, acts, _), missing, _ = salvaged(path)
        except Problem:
            refused += 1
            continue
        said = " ".join(missing)
        changed = {key for key in (*records, *played[0]) if records.get(key) != played[0].get(key)}
        assert not changed or [line for line in missing if "undo history" not in line], number
        assert (pictures == played[1] or "picture" in said) and (acts == played[2] or "undo history" in said), number
        assert (changed or pictures != played[1] or acts != played[2]) or not missing, number
    assert refused <= TRIALS / 20


def test_a_campaign_with_nothing_sound_in_it_is_refused(path):
    spoil(path, "records", "1")
    with pytest.raises(Damaged):
        Engine.open(path)
    with pytest.raises(Problem, match="Too much of"):
        salvage(path, stand_in_records)


def test_a_zeroed_page_of_history_in_format_1_costs_only_the_acts_before_it(tmp_path):
    path = shutil.copy(kept(1, ".delve"), tmp_path / "old.delve")
    records, pictures, acts, _ = on_disk(path)
    [(step,)] = sql(path, "SELECT CAST(data AS BLOB) FROM steps WHERE act = 100 AND number = 0")
    whole = path.read_bytes()
    at = whole.index(step[:400]) // PAGE * PAGE
    path.write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
    copy, missing, _ = salvaged(path)
    assert (copy[:2], copy[2]) == ((records, pictures), acts[-len(copy[2]) :])
    assert len(acts) - 110 < len(copy[2]) <= len(acts) - 100
    assert [line.split(" in the ")[1] for line in missing] == ["undo history. What was played is still there."]


def test_a_lost_table_of_the_referees_own_that_a_level_rolls_on_becomes_a_blank_one(path):
    with closing(Engine.open(path)) as engine:
        rows = [Row(low=number, high=number, text="Rats " * 100) for number in (1, 2)]
        engine.do(AddTables(tables=(Table(id="mine", name="Mine", dice="1d2", rows=rows),)))
        engine.do(EditLevel(level=1, changes={"encounters": "mine"}))
        engine.do(PutTable(table=engine.campaign.one(Table, "mine").replace(notes="Edited since")))
    spoil(path, "records", "key = 'mine'")
    (records, *_), missing, _ = salvaged(path)
    assert missing[0] == "Lost, and now blank or as in a new campaign: the table “mine”."
    assert "was lost" in records["table", "mine"].rows[0].text


def test_each_flipped_bit_at_the_head_of_the_revisions_page_costs_nothing(path):
    whole, original = on_disk(path), path.read_bytes()
    for at in range(PAGE + 3, PAGE + 10):
        for bit in (0, 3):
            path.write_bytes(original[:at] + bytes([original[at] ^ 1 << bit]) + original[at + 1 :])
            assert salvaged(path)[:2] == (whole, [])
