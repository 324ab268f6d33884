import json
import os
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage.backup_thread import BackupThread
from referee_screen.storage.backups import making, thinning
from referee_screen.storage.backups.catalogue import Backup, BackupReason, backups_of, every_backup
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.backups.thinning import to_keep
from referee_screen.storage.check import check
from referee_screen.storage.dump import dump
from referee_screen.storage.file import database
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.revisions import Revision
from referee_screen.storage.file.summary import Summary
from referee_screen.storage.folders import backups_folder_of, lock_folder
from referee_screen.storage.store import create_file
from tests.support.campaign_files import backup_of_format_1, everything, on_disk, picture
from tests.support.formats import kept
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
    assert (asked.why, opened.why, opened.summary.name, opened.summary.after) == (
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
    monkeypatch.setattr(database, "_ROWS_AT_ONCE", 2)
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
    engine.store._database._working.execute("UPDATE records SET data = replace(data, 'Brakka', 'Brokka')")
    with pytest.raises(Problem, match=r"No backup .* fails its checksum"):
        engine.store.back_up(BackupReason.PLAY)
    assert list(backups_folder_of(path).iterdir()) == []


def test_thinning_keeps_the_end_of_each_evening_for_over_a_month():
    def at(made, why=BackupReason.PLAY):
        return Backup(Path(), made, why, Path(), Summary("", 0, "", (Revision("desk", int(made.timestamp())),)))

    evenings = [
        [at(NOW - timedelta(weeks=week, minutes=10 * step)) for step in range(24)][::-1] for week in range(156, -1, -1)
    ]
    upgrade, left = at(NOW - timedelta(days=500), BackupReason.UPGRADE), set()
    for evening in evenings:
        left = to_keep([*left, *evening, upgrade], evening[-1].made)
    assert {evenings[0][0], upgrade, *evenings[-1][-6:], *(evening[-1] for evening in evenings[-7:])} <= left
    assert len({backup.made.astimezone().strftime("%Y-%m") for backup in left}) == 37
    assert len(left) < 60
    assert len(to_keep(left, NOW + timedelta(days=9000))) > 37  # a wrong clock costs little


def test_old_backups_and_what_a_crash_left_are_removed(engine, path, monkeypatch):
    backups_folder_of(path).mkdir(parents=True)
    for name in (".1.part", "mine.zip"):
        (backups_folder_of(path) / name).write_text("not a backup")
    monkeypatch.setattr(thinning, "NEWEST_KEPT", 1)
    for value in range(3):
        monkeypatch.setattr(making, "_now", lambda value=value: NOW.replace(year=2100, second=value))
        engine.do(SetSupply(supply="purse", value=value))
        engine.store.back_up(BackupReason.PLAY)
    assert [backup.made.second for backup in backups_of(path)] == [2, 0]
    assert set(backups_folder_of(path).iterdir()) == {
        backups_folder_of(path) / "mine.zip",
        *(one.file for one in backups_of(path)),
    }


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


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_each_picture_is_kept_once_and_each_backup_restores_with_its_own(engine, path):
    rng, made = random.Random(1), []
    for number in range(8):
        engine.add_picture(b"\xff\xd8\xff" + rng.randbytes(500_000))
        engine.do(SetSupply(supply="purse", value=number))
        engine.store.back_up(BackupReason.ASKED)
        made.append(everything(engine))
    assert size_of(backups_folder_of(path)) < 1.3 * path.stat().st_size
    assert max(backup.file.stat().st_size for backup in backups_of(path)) < 400_000  # less than one picture
    engine.close()
    path.unlink()
    for backup, then in zip(backups_of(path), reversed(made), strict=True):
        with restored(backup) as copy:
            assert everything(copy) == then


def test_a_damaged_shared_picture_is_mended_by_later_backups_or_else_reported(engine, path):
    digests = [engine.add_picture(picture(number)) for number in range(3)]
    engine.store.back_up(BackupReason.OPENED)
    files = [backups_folder_of(path) / "pictures" / digest for digest in digests]
    for file in files:
        file.write_bytes(picture(9))
    [first] = backups_of(path)
    assert (restore(first, path.with_name("b.delve")), on_disk(path.with_name("b.delve"))) == (0, everything(engine))
    assert restore(replace(first, of=path.with_name("gone.delve")), path.with_name("c.delve")) == 3
    for value in range(3):
        engine.do(SetSupply(supply="purse", value=value))
        engine.store.back_up(BackupReason.PLAY)
    assert [file.read_bytes() for file in files] == [picture(number) for number in range(3)]


def test_a_picture_goes_when_no_backup_has_it(engine, path, monkeypatch):
    engine.store.back_up(BackupReason.OPENED)
    digest = engine.add_picture(picture(1))
    engine.store.back_up(BackupReason.PLAY)
    pictures = backups_folder_of(path) / "pictures"
    (pictures / ("0" * 64)).write_bytes(picture(2))
    thinning.thin(backups_folder_of(path), NOW.replace(year=2100))
    assert [file.name for file in pictures.iterdir()] == [digest]


def test_a_strangers_name_for_a_picture_is_never_a_path(path, tmp_path):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("INSERT INTO pictures VALUES (?, ?, ?)", with_checksum(str(tmp_path / "letter"), picture(1)))
    with closing(Engine.open(path)) as engine:
        engine.store.back_up(BackupReason.ASKED)
    assert (len(backups_of(path)), (tmp_path / "letter").exists()) == (1, False)


def test_a_backup_of_format_1_still_restores_and_is_thinned(engine, path):
    for day in range(9):
        backup_of_format_1(path, kept(1, ".delve"), datetime(2020, 1, 1 + day, 12, tzinfo=UTC), day, f"token{day}")
    with restored(backups_of(path)[0]) as copy:
        assert everything(copy) == on_disk(kept(1, ".delve"))
    engine.store.back_up(BackupReason.OPENED)
    assert [backup.summary.minute for backup in backups_of(path)[1:]] == [8, 7, 6, 5, 4, 0]


def test_the_backup_from_before_an_upgrade_is_one_that_the_older_program_restores(tmp_path):
    path = shutil.copy(kept(1, ".delve"), tmp_path / "old.delve")
    Engine.open(path).close()
    [backup] = backups_of(path)
    with zipfile.ZipFile(backup.file) as archive:
        assert (archive.namelist(), len(json.loads(archive.comment))) == (["old.delve"], 7)
        assert on_disk(Path(archive.extract("old.delve", tmp_path / "unzipped"))) == on_disk(path)
