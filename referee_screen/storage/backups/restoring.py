"""Unpacks a backup, with its pictures, into one campaign file."""

import shutil
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.storage.backups.catalogue import BROKEN_ZIP, Backup, backups_of
from referee_screen.storage.backups.shared_pictures import SharedPictures, listed_in
from referee_screen.storage.file import rollback
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.new_file import new_file, scratch_database
from referee_screen.storage.file.revisions import remember_seen
from referee_screen.storage.file.schema import Access, Unusable, check_rows, connect
from referee_screen.storage.pictures import PUT_PICTURE, digest_of


def unpacks(file: Path) -> bool:
    """True if the zip file still unpacks, byte for byte, to the copy that was checked."""
    try:
        with zipfile.ZipFile(file) as archive:
            return bool(archive.infolist()) and archive.testzip() is None
    except (OSError, *BROKEN_ZIP):
        return False


def newest_good(campaign: Path) -> Backup | None:
    return next((backup for backup in backups_of(campaign) if unpacks(backup.file)), None)


def unpack(backup: Backup, scratch: Path) -> None:
    """Writes the backup's campaign, without its shared pictures, to a scratch file, and checks it."""
    try:
        with (
            zipfile.ZipFile(backup.file) as archive,
            archive.open(archive.infolist()[0]) as packed,
            scratch.open("wb") as plain,
        ):
            shutil.copyfileobj(packed, plain)
        listed_in(backup.file)
        with closing(connect(scratch, Access.READ)) as connection:
            check_rows(connection, backup.file.name)
    except (Unusable, sqlite3.Error, *BROKEN_ZIP):
        raise Problem("That backup has been damaged since it was made. Try the one before it.") from None


def restore(backup: Backup, path: Path, *, replace: bool = False) -> int:
    """Makes a campaign file of a backup. Returns how many of its pictures could not be found."""
    shared, missing = SharedPictures(backup.file.parent), 0
    with new_file(path, replace=replace) as scratch:
        unpack(backup, scratch)
        with scratch_database(scratch) as connection:
            for digest in listed_in(backup.file):
                if data := shared.read(digest) or _picture_in(backup.of, digest):
                    connection.execute(PUT_PICTURE, with_checksum(digest, data))
                else:
                    missing += 1
    remember_seen(path, backup.summary.revision)
    return missing


def _picture_in(campaign: Path, digest: str) -> bytes | None:
    """A picture from the campaign's own file, if it is sound there."""
    with suppress(Problem, sqlite3.Error), rollback.reading(campaign) as connection:
        for (data,) in connection.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?", (digest,)):
            if digest_of(data) == digest:
                return bytes(data)
    return None
