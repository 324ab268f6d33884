"""Makes the copies of a campaign that the window opens in its place: restored backups and salvaged files."""

import os
from pathlib import Path

from referee_screen.common.formatting import counted
from referee_screen.engine.new import make_folder, unused_path
from referee_screen.storage.backups.catalogue import Backup
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.folders import campaigns_folder


def path_for_copy(campaign: Path, why: str) -> Path:
    """An unused path beside the campaign or, if nothing can be written there, in the usual folder."""
    folder = campaign.parent if os.access(campaign.parent, os.W_OK) else campaigns_folder()
    make_folder(folder)
    return unused_path(folder, f"{campaign.stem[:26]} ({why})")


def restore_as_copy(backup: Backup) -> tuple[Path, str]:
    """Returns the new file, and a remark if any of its pictures is missing."""
    path = path_for_copy(backup.of, f"restored {backup.made.astimezone():%Y-%m-%d}")
    return path, pictures_remark(restore(backup, path))


def pictures_remark(missing: int) -> str:
    if not missing:
        return ""
    return f"The backup is restored without {counted(missing, 'picture')}, which could not be found or read."
