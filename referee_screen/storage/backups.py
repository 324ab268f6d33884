"""Making, listing, pruning and restoring dated backups: one zip file each, in a folder for each campaign."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, reason, scratch_beside, whole_file
from referee_screen.storage.folders import backups_folder, name_for
from referee_screen.storage.schema import SUFFIX, Damaged, Unusable, check_rows, connect, token_in, unreadable

NEWEST_KEPT = 6
HOURLY_FOR = timedelta(days=2)
DAILY_FOR = timedelta(days=45)

_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, IndexError, ValueError, RuntimeError)


class BackupReason(StrEnum):
    """Why a backup was made."""

    OPENED = "on opening"
    PLAY = "in play"
    CLOSED = "on closing"
    ASKED = "when you asked"
    UPGRADE = "before an upgrade"
    REPLACED = "before it was replaced"
    UNSAVED = "on closing, unsaved"

    @property
    def is_routine(self) -> bool:
        """True for the automatic backups that may be pruned. The others are kept for good."""
        return self in (BackupReason.OPENED, BackupReason.PLAY, BackupReason.CLOSED)


@dataclass(frozen=True)
class Backup:
    """One backup file, with the details that are kept in its zip comment."""

    file: Path
    made: datetime
    why: BackupReason
    of: Path  # the campaign's file
    name: str  # the campaign's name
    minute: int  # the time in the game
    after: str  # the name of the latest act
    revision: str


def folder_of(campaign: Path) -> Path:
    """The folder that holds this campaign's backups."""
    return backups_folder() / f"{real(campaign).stem[:50].lstrip('.')} {name_for(campaign)[:10]}"


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    return _listed(folder_of(campaign))


def every_backup() -> list[list[Backup]]:
    """A list of backups for each campaign, the latest played first. A campaign's own file may be gone."""
    found = filter(None, map(_listed, backups_folder().glob("*")))
    return sorted(found, key=lambda backups: backups[0].made, reverse=True)


def _listed(folder: Path) -> list[Backup]:
    return sorted(filter(None, map(_read, folder.glob("*.zip"))), key=lambda backup: backup.made, reverse=True)


def _read(file: Path) -> Backup | None:
    try:
        with zipfile.ZipFile(file) as archive:
            made, why, of, name, minute, after, revision = json.loads(archive.comment)
        when = datetime.fromisoformat(made).astimezone(UTC)
        return Backup(file, when, BackupReason(why), Path(of), str(name), int(minute), str(after), str(revision))
    except (OSError, TypeError, *_BROKEN_ZIP):
        return None


def back_up(campaign: Path, why: BackupReason, revision: str, copy: Callable[[Path], None]) -> None:
    """Makes and verifies a backup, unless the newest one would do, and prunes old ones.

    `copy` writes the campaign to the path that it is given.
    """
    try:
        newest = next(iter(backups_of(campaign)), None)
        if newest and newest.revision == revision and (why.is_routine or not newest.why.is_routine) and is_good(newest):
            return
        now, folder = _now(), folder_of(campaign)
        folder.mkdir(parents=True, exist_ok=True)
        file, number = folder / f"{now.astimezone():%Y-%m-%d %H.%M.%S}.zip", 1
        while file.exists():
            number += 1
            file = folder / f"{now.astimezone():%Y-%m-%d %H.%M.%S} ({number}).zip"
        with scratch_beside(file) as plain, whole_file(file, replace=False) as packed:
            copy(plain)
            with closing(connect(plain)) as connection:
                check_rows(connection, "The copy")
                about = [now.isoformat(), why, str(real(campaign)), *_summary(connection), token_in(connection)]
            with zipfile.ZipFile(
                packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.write(plain, f"{campaign.stem.encode(errors='replace').decode()}{SUFFIX}")
                archive.comment = json.dumps(about).encode()
            if not _unpacks(packed):
                raise Problem("It did not read back as it was written.")
        _prune(folder, now)
    except (OSError, sqlite3.Error, Problem) as error:
        cause = f"{reason(error)}" if isinstance(error, OSError) else str(error).rstrip(".")
        raise Problem(f"No backup of {campaign.name} could be made in {backups_folder()} ({cause}).") from None


def back_up_file(campaign: Path, why: BackupReason) -> None:
    """Backs up a file that is about to be replaced. Does nothing if it is not a campaign."""

    def copy(path: Path) -> None:
        with closing(sqlite3.connect(path)) as target:
            connection.backup(target)

    try:
        with closing(connect(campaign)) as connection:
            try:
                connection.execute("BEGIN")
                check_rows(connection, campaign.name)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise unreadable(campaign.name, error) from None
            back_up(campaign, why, token_in(connection), copy)
    except Damaged:
        _keep_damaged(campaign)
    except Unusable:
        pass


def _keep_damaged(campaign: Path) -> None:
    """Copies a damaged file as it is, since most of it can usually be read by other means."""
    folder = folder_of(campaign)
    with suppress(OSError):  # the copy says why it cannot be made
        folder.mkdir(parents=True, exist_ok=True)
    with whole_file(folder / f"{_now().astimezone():%Y-%m-%d %H.%M.%S.%f} damaged{SUFFIX}", replace=False) as copy:
        shutil.copyfile(campaign, copy)


def _now() -> datetime:
    return datetime.now(UTC)


def _summary(connection: sqlite3.Connection) -> tuple[object, object, object]:
    """The campaign's name, its game time and the name of its latest act."""

    def first(query: str, otherwise: str) -> str:
        return str(next(iter(connection.execute(query).fetchall()), [otherwise])[0])

    setup, clock = (first(f"SELECT data FROM records WHERE kind = '{kind}'", "{}") for kind in ("campaign", "clock"))
    act = first("SELECT name FROM acts WHERE done ORDER BY id DESC LIMIT 1", "")
    try:
        return json.loads(setup)["name"][:120], int(json.loads(clock)["now"]), act[:120]
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        return "", 0, act[:120]


def to_keep(backups: Iterable[Backup], now: datetime) -> set[Backup]:
    """The backups that survive pruning.

    They are the first ever, the newest few, any that is not routine, and the last of each hour, day or month, according
    to age.
    """
    oldest_first = sorted(backups, key=lambda backup: backup.made)
    last_of: dict[Hashable, Backup] = {}
    for backup in oldest_first:
        age, local = now - backup.made, backup.made.astimezone()
        last_of[local.timetuple()[: 4 if age < HOURLY_FOR else 3 if age < DAILY_FOR else 2]] = backup
    lasting = (backup for backup in oldest_first if not backup.why.is_routine)
    return {*oldest_first[:1], *oldest_first[-NEWEST_KEPT:], *last_of.values(), *lasting}


def _prune(folder: Path, now: datetime) -> None:
    backups = _listed(folder)
    for backup in set(backups) - to_keep(backups, now):
        with suppress(OSError):
            backup.file.unlink()
    for left_by_a_crash in folder.glob(".*.part*"):
        with suppress(OSError):
            if left_by_a_crash.stat().st_mtime < (now - timedelta(hours=1)).timestamp():
                left_by_a_crash.unlink()


def _unpacks(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return len(archive.infolist()) == 1 and archive.testzip() is None
    except (OSError, *_BROKEN_ZIP):
        return False


def is_good(backup: Backup) -> bool:
    """True if the backup still unpacks, byte for byte, to the copy that was checked."""
    return _unpacks(backup.file)


def newest_good(campaign: Path) -> Backup | None:
    return next(filter(is_good, backups_of(campaign)), None)


def restore(backup: Backup, path: Path) -> None:
    """Unpacks a backup to a new file. It never replaces one."""
    try:
        with whole_file(path, replace=False) as scratch, zipfile.ZipFile(backup.file) as archive:
            with archive.open(archive.infolist()[0]) as packed, scratch.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            with closing(connect(scratch)) as connection:
                check_rows(connection, backup.file.name)
    except (Unusable, sqlite3.Error, *_BROKEN_ZIP):
        raise Problem("That backup has been damaged since it was made. Try the one before it.") from None
