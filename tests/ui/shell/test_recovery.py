"""A damaged file, an older one and a later one, through the window."""

import shutil

import pytest
from PySide6.QtWidgets import QMessageBox

from referee_screen.cli.main import main
from referee_screen.model.player_screen import HandoutPicture
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.showing.player_screen import ShowPicture
from referee_screen.rules.structures.structure_edits import AddSite, EditStructure
from referee_screen.storage.backups.catalogue import backups_of
from referee_screen.storage.folders import HOME
from referee_screen.storage.pictures import digest_of
from referee_screen.ui.prep import pages
from referee_screen.ui.shell.opening.preload import reading_ahead
from referee_screen.ui.shell.recovery.backups_dialog import BackupsDialog
from referee_screen.ui.shell.recovery.versions_dialog import VersionsDialog
from tests.support.campaign_files import evening, picture
from tests.support.formats import ONE_PIXEL
from tests.support.game import state


def dialog(referee, kind=VersionsDialog):
    return next((one for one in referee.window.findChildren(kind) if one.isVisible()), None)


def close(referee):
    backup_thread = referee.window.backup_scheduler.backup_thread
    referee.quit()
    backup_thread.wait()


@pytest.fixture
def older(path):
    """The file, put back to day 9 after this computer has played on to day 12."""
    older = evening(path, until_day=9)
    evening(path, until_day=12)
    path.write_bytes(older)


def test_an_older_file_is_noticed_and_fridays_play_is_one_click_away(referee, path, older):
    screen = dialog(referee.start(path, reader=reading_ahead(path)))
    assert screen.situation.text().startswith("This file ends on day 9, 10:00; a backup from today at")
    assert [card.reaches.text()[:7] for card in screen.cards] == ["Day 12,", "Day 9, "]
    assert "It has everything in this file, and more." in screen.cards[0].details.text()
    referee.click(screen.cards[0].button)
    assert (referee.campaign.party.purse, referee.engine.path, dialog(referee)) == (12, path, None)
    referee.engine.undo()
    assert (referee.campaign.party.purse, referee.engine.save_failure) == (9, "")


def test_the_question_comes_back_until_it_is_answered_and_the_other_version_stays_listed(referee, path, older):
    referee.push("Not now", dialog(referee.start(path)))
    close(referee)
    referee.click(dialog(referee.start(path)).cards[1].button)
    close(referee)
    assert (dialog(referee.start(path)), referee.campaign.party.purse) == (None, 9)
    referee.command("Backups")
    listed = dialog(referee, BackupsDialog).list
    rows = [listed.topLevelItem(number) for number in range(listed.topLevelItemCount())]
    assert [row.text(1) for row in rows if "not played on" in row.text(3)] == ["Day 12, 10:00"]


def test_a_conflicted_copy_is_offered_and_then_said_to_be_safe_to_delete(referee, path):
    copy = shutil.copy(path, path.with_name("a (conflicted copy).delve"))
    evening(copy, until_day=12)
    screen = dialog(referee.start(path))
    assert screen.cards[0].title.text() == copy.name
    referee.click(screen.cards[0].button)
    assert (referee.campaign.party.purse, referee.engine.path) == (12, path)
    assert ("you can delete it" in referee.now, "Not done" in referee.now) == (True, False)


def test_a_window_left_open_catches_up_with_the_other_computer(playing, path, tmp_path, monkeypatch):
    playing.table.controller.do(SetSupply(supply="purse", value=5))
    monkeypatch.setattr(QMessageBox, "exec", lambda box: pytest.fail(box.text()))
    with monkeypatch.context() as laptop:
        laptop.setenv(HOME, str(tmp_path / "laptop"))
        later = evening(shutil.copy(path, tmp_path / "laptop.delve"), until_day=12)
    path.write_bytes(later)
    playing.qtbot.waitUntil(lambda: playing.campaign.party.purse == 12, timeout=20_000)
    playing.settle()
    assert ("played further on another computer" in playing.now, playing.engine.save_failure) == (True, "")


@pytest.mark.parametrize("card", [0, 1], ids=["the copy", "the backup"])
def test_a_damaged_file_is_left_alone_and_a_copy_or_a_backup_is_offered(playing, path, card):
    controller = playing.table.controller
    controller.do(SetSupply(supply="purse", value=5))
    backed_up = state(playing.engine)
    close(playing)
    earlier = backups_of(path)
    controller = playing.start(path).table.controller
    controller.do(ShowPicture(picture=HandoutPicture(digest=playing.engine.add_picture(picture(1)), name="<b>Rune")))
    latest = state(playing.engine)
    close(playing)
    for backup in set(backups_of(path)) - set(earlier):
        backup.file.unlink()
    shutil.rmtree(earlier[0].file.parent / "pictures")
    path.write_bytes(damaged := path.read_bytes().replace(b"\1" * 99, b"\1" * 98 + b"\3", 1))
    screen = dialog(playing.start(path, reader=reading_ahead(path)))
    assert "a.delve is damaged: a picture fails its checksum" in screen.situation.text()
    playing.qtbot.waitUntil(screen.copy.button.isEnabled, timeout=20_000)
    assert screen.copy.details.text() == "Lost: the picture “<b>Rune”."
    playing.click(screen.cards[card].button)
    assert (state(playing.engine), path.read_bytes()) == ([latest, backed_up][card], damaged)
    assert playing.engine.path.name.startswith(["a (salvaged)", "a (restored"][card])


def test_a_campaign_that_has_lost_its_pictures_is_played_shown_and_exported(playing, path, tmp_path):
    lost, here = digest_of(ONE_PIXEL), playing.campaign.here
    playing.prepare(AddSite(level=1, place=here.place, kind="hall"))
    site = playing.campaign.here.sites[-1].number
    playing.prepare(
        EditStructure(level=1, place=here.place, site=site, changes={"picture": lost}),
        ShowPicture(picture=HandoutPicture(digest=lost, name="A rune")),
    )
    playing.press("F2")
    playing.workspaces.show_page(pages.MAP).show_structure(1, here.place, site)
    playing.settle()
    assert main(["export", str(path), str(tmp_path / "plan.png"), "--structure", f"5050/{site}"]) == 0
    assert playing.table.controller.picture(lost) is None
    playing.engine.add_picture(ONE_PIXEL)
    assert playing.table.controller.picture(lost) == ONE_PIXEL
