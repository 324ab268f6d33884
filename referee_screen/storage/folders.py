"""The program's folders on this computer: settings, data, logs, locks, backups and campaigns."""

import hashlib
import os
from datetime import datetime
from pathlib import Path

import platformdirs

from referee_screen.storage.atomic_write import one_spelling, real

SUFFIX = ".delve"  # of a campaign's file
APP = "referee-screen"
HOME = "REFEREE_SCREEN_HOME"  # puts everything under one folder, for a memory stick or a test


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get(HOME)
    return Path(home) / name if home else usual


def settings_folder() -> Path:
    return _folder("settings", platformdirs.user_config_path(APP, appauthor=False))


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path(APP, appauthor=False))


def log_folder() -> Path:
    return _folder("logs", platformdirs.user_log_path(APP, appauthor=False))


def lock_folder() -> Path:
    return _folder("locks", platformdirs.user_state_path(APP, appauthor=False) / "locks")


def backups_folder() -> Path:
    return data_folder() / "backups"


def last_pictures_folder() -> Path:
    """Where a picture of the window is kept for each recent campaign, to show while it opens."""
    return _folder("cache", platformdirs.user_cache_path(APP, appauthor=False)) / "last pictures"


def demo_file() -> Path:
    """Not Demo.delve, which is the first release's demo: that shows nothing newer, and may have been played on."""
    return data_folder() / "The Unclosed City.delve"


def name_for(campaign: Path) -> str:
    """A hash of a campaign's path, which is the same however the path is spelt."""
    return hashlib.sha256(os.fsencode(one_spelling(campaign))).hexdigest()[:32]


def backups_folder_of(campaign: Path) -> Path:
    """The folder that holds this campaign's backups."""
    return backups_folder() / f"{real(campaign).stem[:50].lstrip('.')} {name_for(campaign)[:10]}"


def set_aside_path(campaign: Path, name: str) -> Path:
    """A dated path among the campaign's backups, for a file that is kept as it is."""
    folder = backups_folder_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f} {name}"


def last_seen_file(campaign: Path) -> Path:
    """The file in which this computer notes how far it has seen a campaign played."""
    return data_folder() / "last seen" / name_for(campaign)


def campaigns_folder() -> Path:
    return _folder("campaigns", platformdirs.user_documents_path() / "Referee Screen")
