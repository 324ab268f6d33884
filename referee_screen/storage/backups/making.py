"""Makes a backup, and reads it back before it counts."""

import json
import shutil
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, reason, scratch_beside, whole_file
from referee_screen.storage.backups.catalogue import Backup, BackupReason, backups_of
from referee_screen.storage.backups.restoring import unpacks
from referee_screen.storage.backups.shared_pictures import LIST_NAME, SharedPictures
from referee_screen.storage.backups.thinning import thin
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.schema import Access, Damaged, Unusable, check_rows, connect
from referee_screen.storage.file.summary import summary_in
from referee_screen.storage.folders import SUFFIX, backups_folder, backups_folder_of, set_aside_path

# The last backup of a campaign that has closed may still be under way when another begins.
_one_at_a_time = Lock()


def back_up(campaign: Path, why: BackupReason, database: Database, copied: Callable[[], object] = lambda: None) -> None:
    """Backs up the database among this campaign's backups, unless the newest one would do, and thins the old ones.

    `copied` is called as soon as the database is no longer needed.
    """
    folder = backups_folder_of(campaign)
    try:
        with _one_at_a_time:
            if _newest_will_do(campaign, why, database):
                return
            folder.mkdir(parents=True, exist_ok=True)
            now = _now()
            file = _unused_name(folder, now)
            with scratch_beside(file) as plain:
                pictures = _copy(database, plain, why)
                copied()
                _pack(plain, pictures, file, now, why, real(campaign))
            thin(folder, now)
    except (OSError, sqlite3.Error, Problem) as error:
        cause = f"{reason(error)}" if isinstance(error, OSError) else str(error).rstrip(".")
        raise Problem(f"No backup of {campaign.name} could be made in {backups_folder()} ({cause}).") from None


def back_up_before_replacing(campaign: Path) -> None:
    """Backs up a file that is about to be replaced. Does nothing if it is not a campaign."""
    try:
        with closing(Database.open(campaign, to_write=False)) as database:
            back_up(campaign, BackupReason.REPLACED, database)
    except Damaged:
        _keep_damaged(campaign)
    except Unusable:
        pass


def _newest_will_do(campaign: Path, why: BackupReason, database: Database) -> bool:
    newest = next(iter(backups_of(campaign)), None)
    if newest is None or newest.summary.revision != database.revision:
        return False
    return (why.is_routine or not newest.why.is_routine) and unpacks(newest.file)


def _unused_name(folder: Path, now: datetime) -> Path:
    stem, number = f"{now.astimezone():%Y-%m-%d %H.%M.%S}", 1
    file = folder / f"{stem}.zip"
    while file.exists():
        number += 1
        file = folder / f"{stem} ({number}).zip"
    return file


def _copy(database: Database, plain: Path, why: BackupReason) -> list[str] | None:
    """Copies the campaign to `plain`. Returns the hashes of the pictures that it shares, or None if it stands alone."""
    if why is BackupReason.UPGRADE:  # the older program must be able to restore it
        database.write_whole(plain)
        return None

    def picture(digest: str) -> bytes:
        return bytes(database.read("SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?", digest)[0][0])

    digests = database.snapshot(plain)
    SharedPictures(plain.parent).keep(digests, picture, check_all=not why.is_routine)
    return digests


def _pack(plain: Path, pictures: list[str] | None, file: Path, now: datetime, why: BackupReason, of: Path) -> None:
    with closing(connect(plain, Access.READ)) as connection:
        check_rows(connection, "The copy")
        backup = Backup(file, now, why, of, summary_in(connection), stands_alone=pictures is None)
    with whole_file(file, replace=False) as packed:
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(plain, f"{of.stem.encode(errors='replace').decode()}{SUFFIX}")
            if pictures:
                archive.writestr(LIST_NAME, json.dumps(pictures))
            archive.comment = backup.comment()
        if not unpacks(packed):
            raise Problem("It did not read back as it was written.")


def _keep_damaged(campaign: Path) -> None:
    """Copies a damaged file as it is, since most of it can usually be salvaged."""
    try:
        kept = set_aside_path(campaign, f"damaged{SUFFIX}")
    except OSError as error:
        raise Problem(f"No copy of {campaign.name} could be kept in {backups_folder()} ({reason(error)}).") from None
    with whole_file(kept, replace=False) as copy:
        shutil.copyfile(campaign, copy)


def _now() -> datetime:
    return datetime.now(UTC)
