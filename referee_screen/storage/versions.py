"""Finds play that a campaign's file lacks: in this computer's backups, or in a sync tool's conflicted copy."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import game_time
from referee_screen.common.real_time import real_time
from referee_screen.storage.atomic_write import real, same_path
from referee_screen.storage.backups.catalogue import Backup, BackupReason, backups_of
from referee_screen.storage.backups.making import back_up
from referee_screen.storage.backups.restoring import restore, unpacks
from referee_screen.storage.file import rollback
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.revisions import includes, last_seen, remember_seen
from referee_screen.storage.file.summary import Summary, summary_in
from referee_screen.storage.folders import SUFFIX, last_seen_file
from referee_screen.storage.store import Store, claimed

# Some sync tools say it in the computer's language. Others only add a number or the computer's name.
_SAYS_CONFLICT = re.compile("[ck]onfli[ckt]|конфликт", re.IGNORECASE)

CONVERTED = (
    "This campaign is from an earlier version, and plays as it did. For people, leads and all else that is new, use"
    " Campaign › Bring up to date. The earlier version can now open only the backup that has just been made."
)


@dataclass(frozen=True)
class OtherVersion:
    """A version of the campaign with play that its file lacks."""

    source: Backup | Path  # a path is that of a conflicted copy
    summary: Summary

    @property
    def title(self) -> str:
        return f"a backup from {real_time(self.source.made)}" if isinstance(self.source, Backup) else self.source.name


@dataclass
class Comparison:
    """What was found on comparing a campaign's file with what else this computer has of it."""

    path: Path
    here: Summary
    others: list[OtherVersion] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # worth saying, but with nothing to choose

    @property
    def gist(self) -> str:
        """As "This file ends on day 9, 14:00; a backup from Friday at 22:10 reaches day 12, 08:00." """
        others = "; ".join(f"{one.title} reaches {game_time(one.summary.minute)}" for one in self.others)
        return f"This file ends on {game_time(self.here.minute)}; {others}."


def compare(path: Path, here: Summary, *, was_converted: bool = False) -> Comparison:
    """Looks for other versions. It only reads, and must be called before the campaign is written to."""
    comparison = Comparison(real(path), here, remarks=[CONVERTED] if was_converted else [])
    _look_beside(comparison)
    _look_in_backups(comparison)
    return comparison


def keep_this_version(comparison: Comparison) -> None:
    """Plays on in the file as it is. The other versions are among its backups, and are not asked about again."""
    _back_up_conflicted_copies(comparison.path, comparison.others)
    remember_seen(comparison.path, comparison.here.revision)


def switch_to(chosen: OtherVersion, comparison: Comparison) -> int:
    """Puts another version in the place of the file, which must be closed, and is backed up first.

    Returns how many of a backup's pictures could not be found.
    """
    path = comparison.path
    _back_up_conflicted_copies(path, [one for one in comparison.others if one is not chosen])
    if isinstance(chosen.source, Backup):
        with claimed(path, replace=True):
            return restore(chosen.source, path, replace=True)
    with closing(Store.open(chosen.source, to_write=False)) as store:
        store.load()  # the file stays unless this one opens
        store.copy_to(path, replace=True)
    return 0


def _back_up_conflicted_copies(path: Path, versions: Sequence[OtherVersion]) -> None:
    for source in (one.source for one in versions if isinstance(one.source, Path)):
        with closing(Database.open(source, to_write=False)) as database:
            back_up(path, BackupReason.CONFLICT, database)


def _look_in_backups(comparison: Comparison) -> None:
    path, here = comparison.path, comparison.here
    seen = last_seen(path)
    known = [here, *(one.summary for one in comparison.others)]
    if seen and any(includes(one.lineage, seen) for one in known):
        return
    backups = [one for one in backups_of(path) if one.summary.revision != here.revision]
    # With no note of what was seen, as after an upgrade of the program, the newest backup tells.
    for backup in backups if seen else backups[:1]:
        if not any(map(backup.is_within, known)) and unpacks(backup.file):
            comparison.others.insert(0, OtherVersion(backup, backup.summary))
            known.append(backup.summary)
            break
    if seen and not any(includes(one.lineage, seen) for one in known):
        with suppress(OSError):
            when = real_time(datetime.fromtimestamp(last_seen_file(path).stat().st_mtime, UTC))
            comparison.remarks.append(
                f"{path.name} lacks play that this computer saved {when}, and no backup holds the last of it."
                " Your sync tool may have kept it as an earlier version of the file."
            )


def _look_beside(comparison: Comparison) -> None:
    path, here = comparison.path, comparison.here
    for copy in _named_after(path):
        says_conflict = bool(_SAYS_CONFLICT.search(copy.stem.removeprefix(path.stem)))
        if not says_conflict and last_seen(copy):
            continue  # the referee made or opened it here, and plays it as a campaign of its own
        theirs = _summary_of(copy)
        if theirs is None:
            if says_conflict:
                comparison.remarks.append(f"A sync tool has left {copy.name} beside this file. It cannot be read.")
        elif includes(here.lineage, theirs.revision) or _is_backed_up(path, theirs):
            if says_conflict:
                comparison.remarks.append(
                    f"A sync tool has left {copy.name} beside this file. All of its play is in this file or in its"
                    " backups, so you can delete it."
                )
        elif says_conflict or _is_the_same_campaign(here, theirs):
            comparison.others.append(OtherVersion(copy, theirs))


def _named_after(path: Path) -> Iterator[Path]:
    """The campaigns in the same folder whose names begin with this one's, as those of conflicted copies do."""
    with suppress(OSError):
        for other in sorted(path.parent.iterdir()):
            if other.suffix.lower() == SUFFIX and other.stem.startswith(path.stem) and not same_path(other, path):
                yield other


def _summary_of(path: Path) -> Summary | None:
    with suppress(Problem, sqlite3.Error, UnicodeDecodeError), rollback.reading(path) as connection:
        return summary_in(connection)
    return None


def _is_backed_up(path: Path, copy: Summary) -> bool:
    """True if the copy is among the backups that are kept for good, as it is once the referee has chosen."""
    return any(not one.why.is_routine and one.summary.revision == copy.revision for one in backups_of(path))


def _is_the_same_campaign(one: Summary, other: Summary) -> bool:
    # Files of format 1 have no lineage in common.
    have_one_root = [first.writer for first in one.lineage[:1]] == [first.writer for first in other.lineage[:1]]
    return have_one_root or (one.seed, one.name) == (other.seed, other.name)
