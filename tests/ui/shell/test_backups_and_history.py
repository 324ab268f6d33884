"""Backups and the history list, through the window."""

import os

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from referee_screen.common.errors import Problem
from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.engine.new import new_records
from referee_screen.rules.referee.rulings import RollDice, SetSupply
from referee_screen.storage import history
from referee_screen.storage.backups.catalogue import BackupReason, backups_of
from referee_screen.storage.folders import backups_folder, backups_folder_of
from referee_screen.storage.store import create_file
from referee_screen.ui.shell.history_dialog import HistoryDialog
from referee_screen.ui.shell.opening.preload import reading_ahead
from referee_screen.ui.shell.recovery.backups_dialog import BackupsDialog
from tests.support.campaign_files import everything, on_disk, picture
from tests.support.game import state


def dialog(referee, kind=QDialog):
    return next((one for one in referee.window.findChildren(kind) if one.isVisible()), None)


def rows(tree, column=0):
    return [tree.model().index(number, column).data() for number in range(tree.model().rowCount())]


def choose(referee, tree, number):
    referee.click(tree.viewport(), tree.visualRect(tree.model().index(number, 0)).center())


def time_passes(referee):
    backup_scheduler = referee.window.backup_scheduler
    assert backup_scheduler.timer.isActive()
    with referee.qtbot.waitSignal(backup_scheduler.finished):
        backup_scheduler.timer.start(0)


def purse(referee, value):
    referee.table.controller.do(SetSupply(supply="purse", value=value))


def test_backups_are_made_unasked_and_one_is_restored_as_a_copy(playing, path):
    time_passes(playing)
    assert not playing.window.backup_scheduler.timer.isActive()
    purse(playing, 5)
    then = state(playing.engine)
    time_passes(playing)
    purse(playing, 6)
    playing.command("Backups")
    screen = dialog(playing, BackupsDialog)
    assert rows(screen.list, 3) == ["in play", "on opening"]
    with playing.qtbot.waitSignal(playing.window.backup_scheduler.finished):
        playing.click(screen.now)
    assert screen.chosen.why is BackupReason.ASKED
    choose(playing, screen.list, 1)
    purse(playing, 7)
    before, backup_thread = path.read_bytes(), playing.window.backup_scheduler.backup_thread
    playing.click(screen.restore)
    backup_thread.wait()
    assert (state(playing.engine), playing.engine.undo_name) == (then, "change the purse")
    assert playing.engine.store.path.name.startswith("a (restored ")
    assert (path.read_bytes(), backups_of(path)[0].why) == (before, BackupReason.CLOSED)


def test_a_missing_file_has_its_newest_good_backup_offered(playing, path):
    purse(playing, 5)
    good = state(playing.engine)
    time_passes(playing)
    purse(playing, 6)
    backup_thread = playing.window.backup_scheduler.backup_thread
    playing.quit()
    backup_thread.wait()
    path.unlink()
    whole = (newest := backups_of(path)[0].file).read_bytes()
    newest.write_bytes(whole[:9000] + bytes(5000) + whole[14_000:])
    playing.start(path, reader=reading_ahead(path))
    screen = dialog(playing, BackupsDialog)
    assert "There is no file" in screen.trouble.text()
    assert screen.list.currentIndex().row() == 1
    choose(playing, screen.list, 0)
    playing.click(screen.restore)
    assert "damaged since it was made" in screen.trouble.text()
    choose(playing, screen.list, 1)
    playing.click(screen.restore)
    assert state(playing.engine) == good


def test_a_backup_is_saved_as_one_file_with_its_pictures(playing, tmp_path, monkeypatch):
    playing.engine.add_picture(picture(1))
    time_passes(playing)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "on a stick"), ""))
    playing.command("Backups")
    screen = dialog(playing, BackupsDialog)
    playing.click(screen.save)
    assert on_disk(tmp_path / "on a stick.delve") == everything(playing.engine)
    playing.click(screen.save)
    assert "already exists" in screen.trouble.text()


def test_a_backup_that_fails_is_said_once_and_play_goes_on(referee, path):
    backups_folder().parent.mkdir(parents=True, exist_ok=True)
    backups_folder().write_text("in the way")
    referee.start(path, reader=reading_ahead(path))
    time_passes(referee)
    assert "No backup of a.delve could be made" in referee.table.controller.notice.text
    purse(referee, 5)
    time_passes(referee)
    assert (referee.table.controller.notice, referee.engine.store.failure) == (None, "")
    with pytest.raises(Problem, match="open in another"):
        reading_ahead(path)(path)


def test_the_history_list_goes_back_and_forward_and_follows_play(playing, monkeypatch):
    monkeypatch.setattr(history, "MAX_ACTS", 3)
    states = [state(playing.engine)]
    for value in (5, 6, 7):
        purse(playing, value)
        states.append(state(playing.engine))
    playing.command("History")
    screen = dialog(playing, HistoryDialog)
    for number, words in ((3, "Undo 3 acts"), (1, "Redo 2 acts")):
        choose(playing, screen.list, number)
        playing.push(words, screen)
        assert state(playing.engine) == states[3 - number]
    assert rows(screen.list) == ["Change the purse (undone)", *["Change the purse"] * 2, "Before all of these"]
    for _ in range(2):
        playing.table.controller.do(RollDice(notation="d6"))
    rolled = playing.engine.undo_name.lower()
    assert [text.lower() for text in rows(screen.list)] == [rolled, rolled, "change the purse", "before all of these"]
    choose(playing, screen.list, 3)
    playing.click(screen.go)
    assert state(playing.engine) == states[1]


def test_a_new_campaign_starts_from_the_chosen_rules(referee):
    welcome = referee.start().window.welcome
    referee.click(welcome.unfold)
    welcome.ruleset.setFocus()
    referee.press("End")
    referee.click(welcome.begin)
    assert referee.campaign.rules == shipped_ruleset(list(RULESETS)[-1]) != shipped_ruleset()


def flip_a_bit(path):
    path.write_bytes(path.read_bytes().replace(b"Brakka", b"Crakka", 1))
    os.utime(path, (1, 1))


@pytest.mark.parametrize("cause", ["moved or deleted", "a different version", "is damaged"])
def test_a_file_that_is_lost_between_acts_is_noticed_and_so_is_its_return(referee, path, monkeypatch, cause):
    monkeypatch.setattr("referee_screen.ui.shell.recovery.backup_scheduler.CHECK_MS", 20)
    playing = referee.start(path)
    old, bar = path.read_bytes(), playing.workspaces.bar
    purse(playing, 5)
    latest = path.read_bytes()
    {"m": path.unlink, "a": lambda: path.write_bytes(old), "i": lambda: flip_a_bit(path)}[cause[0]]()
    playing.qtbot.waitUntil(bar.banner.isVisible, timeout=20_000)
    said = bar.cause.text()
    path.write_bytes(latest)
    playing.qtbot.waitUntil(bar.banner.isHidden, timeout=20_000)
    assert cause in said


def test_a_file_damaged_in_play_is_not_written_to_and_what_is_unsaved_is_backed_up_for_good(playing, path, monkeypatch):
    flip_a_bit(path)
    damaged, backup_thread = path.read_bytes(), playing.window.backup_scheduler.backup_thread
    purse(playing, 5)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: next(b for b in box.buttons() if "lose" in b.text()).click())
    playing.quit()
    backup_thread.wait()
    kept = backups_of(path)[0]
    assert (path.read_bytes(), kept.why.is_routine, kept.summary.after) == (damaged, False, "change the purse")


def test_a_campaign_is_replaced_only_once_it_has_been_kept(playing, tmp_path):
    create_file(other := tmp_path / "b.delve", new_records("Other", ["Brakka"]))
    flip_a_bit(other)
    damaged = other.read_bytes()
    backups_folder_of(other).parent.mkdir(parents=True, exist_ok=True)
    backups_folder_of(other).write_text("in the way")
    with pytest.raises(Problem, match="has not been replaced"):
        playing.engine.save_as(other)
    backups_folder_of(other).unlink()
    playing.engine.save_as(other)
    assert [file.read_bytes() for file in backups_folder_of(other).glob("* damaged.delve")] == [damaged]
