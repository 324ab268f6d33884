"""The program's folders on this computer: settings, data, logs, locks, backups and campaigns."""

import hashlib
import os
from pathlib import Path

import platformdirs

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


def name_for(campaign: Path) -> str:
    """A hash of a campaign's path, which is the same however the path is spelt."""
    return hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(campaign)))).hexdigest()[:32]


def campaigns_folder() -> Path:
    return _folder("campaigns", platformdirs.user_documents_path() / "Referee Screen")
