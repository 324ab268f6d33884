import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage import backups, database
from referee_screen.storage.backup_thread import BackupThread
from referee_screen.storage.backups import Backup, BackupReason, backups_of, every_backup, folder_of, restore, to_keep
from referee_screen.storage.check import check
from referee_screen.storage.dump import dump
from referee_screen.storage.folders import lock_folder
from referee_screen.storage.store import create_file
from tests.support.game import state

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


def restored(backup):
    path = backup.of.with_name(f"{backup.file.stem}.delve")
    restore(backup, path)
    return closing(Engine.open(path))


def test_a_backup_holds_everything_even_play_that_could_not_be_saved(engine, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("UPDATE revision SET token = 'theirs'").connection.commit()
    engine.do(SetSupply(supply="purse", value=5))
    digest = engine.add_picture(b"\xff\xd8\xff")
    assert engine.store.failure
    for why in (BackupReason.OPENED, BackupReason.PLAY, BackupReason.ASKED, BackupReason.ASKED):
        engine.store.back_up(why)
    path.unlink()
    [[asked, opened]] = every_backup()
    assert (asked.why, opened.why, opened.name, opened.after) == (
        BackupReason.ASKED,
        BackupReason.OPENED,
        "Test",
        "change the purse",
    )
    with restored(opened) as copy:
        assert (state(copy), copy.picture(digest), copy.undo_name) == (state(engine), b"\xff\xd8\xff", engine.undo_name)
    with pytest.raises(Problem, match="already exists"):
        restore(opened, opened.file)


def test_play_goes_on_during_a_backup_which_is_of_one_moment(engine, path, monkeypatch):
    monkeypatch.setattr(database, "_PAGES_AT_ONCE", 4)
    backup_thread, states = BackupThread(engine.store), [state(engine)]
    backup_thread.start(BackupReason.PLAY)
    for value in range(12):
        engine.do(SetSupply(supply="purse", value=value))
        states.append(state(engine))
    backup_thread.wait()
    with restored(*backups_of(path)) as copy:
        check(copy.store)
        assert (backup_thread.failure, state(copy)) == ("", states[copy.store.history.done])


def test_a_copy_that_fails_its_check_does_not_count(engine, path):
    def spoilt(target):
        target.write_bytes(path.read_bytes().replace(b"Brakka", b"Brokka"))

    with pytest.raises(Problem, match=r"No backup .* fails its checksum"):
        backups.back_up(path, BackupReason.PLAY, "", spoilt)
    assert list(folder_of(path).iterdir()) == []


def test_thinning_keeps_the_end_of_each_evening_for_over_a_month():
    def at(made, why=BackupReason.PLAY):
        return Backup(Path(), made, why, Path(), "", 0, "", "")

    evenings = [
        [at(NOW - timedelta(weeks=week, minutes=10 * step)) for step in range(24)][::-1] for week in range(156, -1, -1)
    ]
    upgrade, kept = at(NOW - timedelta(days=500), BackupReason.UPGRADE), set()
    for evening in evenings:
        kept = to_keep([*kept, *evening, upgrade], evening[-1].made)
    assert {evenings[0][0], upgrade, *evenings[-1][-6:], *(evening[-1] for evening in evenings[-7:])} <= kept
    assert len({backup.made.astimezone().strftime("%Y-%m") for backup in kept}) == 37
    assert len(kept) < 60
    assert len(to_keep(kept, NOW + timedelta(days=9000))) > 37  # a wrong clock costs little


def test_old_backups_and_what_a_crash_left_are_removed(engine, path, monkeypatch):
    folder_of(path).mkdir(parents=True)
    for name in (".1.part", "mine.zip"):
        (folder_of(path) / name).write_text("not a backup")
    monkeypatch.setattr(backups, "NEWEST_KEPT", 1)
    for value in range(3):
        monkeypatch.setattr(backups, "_now", lambda value=value: NOW.replace(year=2100, second=value))
        engine.do(SetSupply(supply="purse", value=value))
        engine.store.back_up(BackupReason.PLAY)
    assert [backup.made.second for backup in backups_of(path)] == [2, 0]
    assert set(folder_of(path).iterdir()) == {folder_of(path) / "mine.zip", *(one.file for one in backups_of(path))}


@pytest.mark.parametrize("how", ["restore", "save elsewhere"])
def test_a_campaign_is_backed_up_before_it_is_replaced(engine, tmp_path, how):
    other, text = tmp_path / "other.delve", tmp_path / "d.json"
    create_file(other, new_records("Other", seed=2))
    if how == "restore":
        text.write_text(json.dumps(dump(engine.store)))
        assert main(["restore", str(text), str(other), "--force"]) == 0
    else:
        engine.save_as(other)
    [backup] = backups_of(other)
    with restored(backup) as copy:
        assert (copy.campaign.setup.name, backup.why) == ("Other", BackupReason.REPLACED)


def test_lock_files_do_not_pile_up(engine, tmp_path):
    [held] = lock_folder().iterdir()
    (lock_folder() / "left by a crash").touch()
    for file in lock_folder().iterdir():
        os.utime(file, (0, 0))
    create_file(tmp_path / "b.delve", new_records("B"))
    assert list(lock_folder().iterdir()) == [held]
    engine.close()
    assert list(lock_folder().iterdir()) == []
