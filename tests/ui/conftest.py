import pytest

from referee_screen.ui.core.waiting import worker
from tests.support.window_fixtures import (
    open_page,
    path,
    playing,
    playing_in_full,
    playing_unpeopled,
    referee,
    unsliced,
)

__all__ = ["open_page", "path", "playing", "playing_in_full", "playing_unpeopled", "referee", "unsliced"]


@pytest.fixture(autouse=True)
def every_job_seems_quick(monkeypatch):
    """Or whether events were handled in the middle of an act would depend on how busy the computer is."""
    monkeypatch.setattr(worker, "AT_ONCE", 120)
