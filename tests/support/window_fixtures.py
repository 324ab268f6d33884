"""Fixtures for the tests that open a window."""

import logging
import math

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from referee_screen.engine.new import new_records
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import slices, theme
from tests.support.game import plain_records, unpeopled_records
from tests.support.open_windows import open_windows
from tests.support.prepared import prepared_file
from tests.support.referee import Referee
from tests.support.shared_tiles import share_tiles

PARTY = ("Brakka", "Ilse", "Odo", "Maud")


@pytest.fixture(autouse=True)
def unsliced(monkeypatch):
    """Makes a page whole as soon as it is asked for. Without it, that would depend on the speed of the computer."""
    monkeypatch.setattr(slices, "SLICE_SECONDS", math.inf)


@pytest.fixture
def referee(qtbot, caplog, monkeypatch):
    """Somebody at the keyboard. The test fails if a bug was logged or a window is left behind."""
    share_tiles(monkeypatch)
    referee = Referee(qtbot)
    yield referee
    if backups := getattr(referee.window, "backup_scheduler", None):
        backups.backup_thread.start = lambda why: None  # the test is over, so nothing would read a last backup
    referee.quit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert open_windows() == []
    bugs = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(bugs) == referee.bugs_expected, [record.exc_info for record in bugs]


@pytest.fixture
def path(tmp_path):
    return prepared_file(tmp_path / "a.delve", plain_records, "Test", PARTY, seed=1)


@pytest.fixture
def playing(referee, path):
    return referee.start(path)


@pytest.fixture
def playing_in_full(referee, tmp_path):
    """A window on a campaign with every section of the rules switched on, as a new campaign has."""
    return referee.start(prepared_file(tmp_path / "full.delve", new_records, "Test", PARTY, seed=1))


@pytest.fixture
def playing_unpeopled(referee, tmp_path):
    """The same, without regions, people or factions that act."""
    return referee.start(prepared_file(tmp_path / "full.delve", unpeopled_records, "Test", PARTY, seed=1))


@pytest.fixture
def open_page(referee, game):
    """Shows a page on the game's campaign."""

    def open_page(make):
        theme.apply_theme(QApplication.instance(), theme.DARK)
        referee.window = make(CampaignController(game.engine))
        referee.window.resize(1230, 680)
        referee.window.show()
        referee.settle()
        return referee.window

    return open_page
