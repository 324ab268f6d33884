"""Thinning: which of a campaign's backups are kept as they grow old."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from referee_screen.storage.backups.catalogue import Backup, backups_in
from referee_screen.storage.backups.shared_pictures import SharedPictures

NEWEST_KEPT = 6
HOURLY_FOR = timedelta(days=2)
DAILY_FOR = timedelta(days=45)


def to_keep(backups: Iterable[Backup], now: datetime) -> set[Backup]:
    """The backups that survive thinning.

    They are the first ever, the newest few, any that is not routine, the last of each hour, day or month according to
    age, and the last of each line of play.
    """
    oldest_first = sorted(backups, key=lambda backup: backup.made)
    last_of: dict[Hashable, Backup] = {}
    for backup in oldest_first:
        age, local = now - backup.made, backup.made.astimezone()
        last_of[local.timetuple()[: 4 if age < HOURLY_FOR else 3 if age < DAILY_FOR else 2]] = backup
    lasting = (backup for backup in oldest_first if not backup.why.is_routine)
    return {*oldest_first[:1], *oldest_first[-NEWEST_KEPT:], *last_of.values(), *lasting, *ends_of_lines(oldest_first)}


def ends_of_lines(backups: Iterable[Backup]) -> set[Backup]:
    """The backups with play that no later one holds: the newest, and the last of each line that was not played on."""
    oldest_first = sorted(backups, key=lambda backup: backup.made)
    ends = set()
    for number, backup in enumerate(oldest_first, 1):
        # Another line's clock may overtake this one's in time, so with no lineage only the next backup can tell.
        later = oldest_first[number : number + 1] if backup.stands_alone else oldest_first[number:]
        if not any(backup.is_within(other.summary) for other in later):
            ends.add(backup)
    return ends


def thin(folder: Path, now: datetime) -> None:
    backups, an_hour_ago = backups_in(folder), (now - timedelta(hours=1)).timestamp()
    for backup in set(backups) - to_keep(backups, now):
        with suppress(OSError):
            backup.file.unlink()
    SharedPictures(folder).remove_unused(folder.glob("*.zip"), an_hour_ago)
    for left_by_a_crash in folder.glob(".*.part*"):
        with suppress(OSError):
            if left_by_a_crash.stat().st_mtime < an_hour_ago:
                left_by_a_crash.unlink()
