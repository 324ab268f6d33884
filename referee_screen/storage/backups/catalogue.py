"""What a backup is, and the list of those that a campaign has. A backup's details are in its zip comment."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from referee_screen.storage.file.revisions import Revision, includes
from referee_screen.storage.file.summary import Summary
from referee_screen.storage.folders import backups_folder, backups_folder_of

BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, RuntimeError)
_WRITERS_NOTED = 200  # a zip comment is short, and thinning only compares near neighbours


class BackupReason(StrEnum):
    """Why a backup was made."""

    OPENED = "on opening"
    PLAY = "in play"
    CLOSED = "on closing"
    ASKED = "when you asked"
    UPGRADE = "before an upgrade"
    REPLACED = "before it was replaced"
    UNSAVED = "on closing, unsaved"
    CONFLICT = "a conflicted copy"

    @property
    def is_routine(self) -> bool:
        """True for the automatic backups that may be thinned. The others are kept for good."""
        return self in (BackupReason.OPENED, BackupReason.PLAY, BackupReason.CLOSED)


@dataclass(frozen=True)
class Backup:
    """One backup file."""

    file: Path
    made: datetime
    why: BackupReason
    of: Path  # the campaign's file
    summary: Summary
    # The kind that format 1 had, with its pictures inside and no lineage but its own revision.
    stands_alone: bool = False

    def is_within(self, other: Summary) -> bool:
        """True if that version of the campaign holds all the play that this backup does."""
        if includes(other.lineage, self.summary.revision):
            return True
        return self.stands_alone and other.minute >= self.summary.minute  # the game's clock is all there is to go by

    def comment(self) -> bytes:
        summary = self.summary
        about: list[object] = [self.made.isoformat(), self.why, str(self.of), summary.name, summary.minute]
        about += [summary.after, summary.revision.token]
        if not self.stands_alone:
            about.append([one.token for one in summary.lineage[-_WRITERS_NOTED:-1]])
        return json.dumps(about).encode()


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    return backups_in(backups_folder_of(campaign))


def every_backup() -> list[list[Backup]]:
    """A list of backups for each campaign, the latest played first. A campaign's own file may be gone."""
    found = filter(None, map(backups_in, backups_folder().glob("*")))
    return sorted(found, key=lambda backups: backups[0].made, reverse=True)


def backups_in(folder: Path) -> list[Backup]:
    return sorted(filter(None, map(_read, folder.glob("*.zip"))), key=lambda backup: backup.made, reverse=True)


def _read(file: Path) -> Backup | None:
    try:
        with zipfile.ZipFile(file) as archive:
            made, why, of, name, minute, after, token, *rest = json.loads(archive.comment)
        lineage = tuple(Revision.from_token(str(one)) for one in (*(rest[0] if rest else ()), token))
        summary = Summary(str(name), int(minute), str(after), lineage)
        when = datetime.fromisoformat(made).astimezone(UTC)
        return Backup(file, when, BackupReason(why), Path(of), summary, stands_alone=not rest)
    except (OSError, TypeError, *BROKEN_ZIP):
        return None
