"""A rollback journal left by a real kill, beside its own file or another. `test_failed_writes.py` tries each moment."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from referee_screen.cli.main import main
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage.backups.catalogue import backups_of
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.file.schema import Damaged, journal_of
from referee_screen.storage.folders import backups_folder_of
from referee_screen.storage.store import create_file
from tests.support.campaign_files import evening, everything, on_disk
from tests.support.formats import kept

# With a tiny cache, SQLite writes to the file before the end of the transaction.
KILLED_IN_MID_WRITE = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1], isolation_level=None)
file.executescript("PRAGMA cache_size = 1; BEGIN; " + sys.argv[2])
os._exit(9)
"""
WRITES = [
    "UPDATE records SET data = upper(data)",
    "UPDATE revision SET token = 'next'; DELETE FROM records WHERE kind = 'table'",
]


def kill_in_mid_write(path, sql=WRITES[0]):
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, path, sql], check=False)
    assert journal_of(path).exists() and path.read_bytes() != before


def files(path):
    return path.read_bytes(), journal_of(path).read_bytes()


@pytest.mark.parametrize("sql", WRITES)
@pytest.mark.parametrize("version", [1, 2])
def test_a_real_crash_is_read_round_and_then_recovered(path, sql, version):
    if version == 1:
        shutil.copyfile(kept(1, ".delve"), path)
    before = on_disk(path)
    kill_in_mid_write(path, sql)
    left = files(path)
    assert (on_disk(path), files(path)) == (before, left)
    with closing(Engine.open(path)) as engine:
        assert (everything(engine), journal_of(path).exists()) == (before, False)


@pytest.mark.parametrize("sql", WRITES)
def test_no_command_plays_the_journal_into_a_newer_copy(path, tmp_path, sql, qapp, capsys):
    newer = evening(shutil.copy(path, tmp_path / "laptop.delve"), until_day=12)
    kill_in_mid_write(path, sql)
    path.write_bytes(newer)
    left = files(path)
    for command, *rest in (["check"], ["dump"], ["export", tmp_path / "m.json"], ["salvage", tmp_path / "s.delve"]):
        assert (main([command, str(path), *map(str, rest)]), files(path)) == (0, left)
    assert "Nothing is missing" in capsys.readouterr().out
    with closing(Engine.open(path)) as engine:
        assert (engine.campaign.party.purse, path.read_bytes(), journal_of(path).exists()) == (12, newer, False)
    assert [file.read_bytes() for file in backups_folder_of(path).glob("*-journal")] == [left[1]]


def test_a_journal_that_arrives_during_play_is_not_played_into_our_file(engine, path, tmp_path):
    laptop = shutil.copy(path, tmp_path / "laptop.delve")
    engine.do(SetSupply(supply="purse", value=5))
    kill_in_mid_write(laptop)
    shutil.copyfile(journal_of(laptop), journal_of(path))
    engine.do(SetSupply(supply="lumens", value=6))
    assert (engine.save_failure, on_disk(path)) == ("", everything(engine))


def test_a_file_that_is_damaged_either_way_is_left_with_its_journal(path):
    path.write_bytes(path.read_bytes().replace(b"Brakka", b"Crakka"))
    kill_in_mid_write(path)
    left = files(path)
    with pytest.raises(Damaged):
        Engine.open(path)
    assert files(path) == left


def test_a_crashed_campaign_is_backed_up_whole_before_it_is_replaced(path, tmp_path):
    before = on_disk(path)
    kill_in_mid_write(path)
    create_file(path, new_records("Other"), replace=True)
    restore(*backups_of(path), tmp_path / "as it was.delve")
    assert (on_disk(tmp_path / "as it was.delve"), journal_of(path).exists()) == (before, False)
    assert on_disk(path)[0]["campaign", ""].name == "Other"
