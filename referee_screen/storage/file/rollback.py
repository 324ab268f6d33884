"""The rollback journal that a crash leaves beside a campaign, with the pages that undo its last, unfinished write.

SQLite plays such a journal into whatever file now has the campaign's name. A sync tool may have put another version
there, which that would destroy. So it is first tried on a copy, and used only on the file that it belongs to.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, reason
from referee_screen.storage.file.revisions import Revision, revision_in
from referee_screen.storage.file.schema import (
    Access,
    Unusable,
    check_header,
    check_rows,
    connect,
    journal_of,
    open_sqlite,
    unreadable,
    version_of,
)
from referee_screen.storage.folders import set_aside_path


@contextmanager
def reading(path: Path, *, even_if_cut_short: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that reads the campaign as it was after its last whole write. Nothing beside it is changed."""
    with ExitStack() as stack:
        source, access = path, Access.READ
        if is_left_by_a_crash(path):
            copy = stack.enter_context(_rolled_back(path))
            source, access = copy if _belongs(path, copy) else path, Access.AS_IT_STANDS
        yield stack.enter_context(closing(connect(source, access, even_if_cut_short=even_if_cut_short)))


def settle(path: Path) -> None:
    """Makes the file safe to open for writing: a crash's journal is played into it, or else moved out of its way.

    A file that is damaged either way is left as it is, with its journal.
    """
    if not is_left_by_a_crash(path):
        return
    with _rolled_back(path) as copy:
        belongs = _belongs(path, copy)
    if belongs:
        connect(path, Access.WRITE).close()
        return
    _check_as_it_stands(path)
    journal = journal_of(real(path))
    try:
        shutil.move(journal, set_aside_path(path, "from another version.delve-journal"))
    except OSError as error:
        raise Problem(
            f"{journal} is from another version of {path.name}, and cannot be moved away: {reason(error)}."
        ) from None


def is_left_by_a_crash(path: Path) -> bool:
    """True if a journal is waiting to be played back, rather than being in use by a write that is under way."""
    if not journal_of(real(path)).exists():
        return False
    check_header(path)
    try:
        with closing(open_sqlite(path, Access.READ, wait=False)) as connection:
            version_of(connection)
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


@contextmanager
def _rolled_back(path: Path) -> Iterator[Path]:
    """A temporary copy of the file, with the journal played into it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder, path.name)
        try:
            shutil.copyfile(path, copy)
            shutil.copyfile(journal_of(real(path)), journal_of(copy))
        except OSError as error:
            raise Problem(f"Cannot recover the last write to {path.name}: {reason(error)}.") from None
        with suppress(Unusable):  # the journal of another file can make nonsense of it
            connect(copy, Access.WRITE).close()
        yield copy


class _WriteMarks(NamedTuple):
    """What changes in a file with each write."""

    revision: Revision
    commits: int  # SQLite's own count
    version: int


def _belongs(path: Path, rolled_back: Path) -> bool:
    before, now = _marks_if_sound(rolled_back), _marks_if_sound(path)
    if before is None or now is None:
        return before is not None
    # Half of a write can look sound, so it must be the very next write by the same writer. Format 1 names none.
    is_same_writer = now.revision.writer == before.revision.writer or now.version == 1
    names_this_file = before.revision.token.encode() in journal_of(real(path)).read_bytes()
    return names_this_file and is_same_writer and now.commits - before.commits in (0, 1)


def _marks_if_sound(path: Path) -> _WriteMarks | None:
    try:
        return _check_as_it_stands(path)
    except Unusable:
        return None


def _check_as_it_stands(path: Path) -> _WriteMarks:
    with path.open("rb") as file:
        commits = int.from_bytes(file.read(28)[24:])
    with closing(connect(path, Access.AS_IT_STANDS)) as connection:
        try:
            check_rows(connection, path.name)
            return _WriteMarks(revision_in(connection), commits, version_of(connection))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise unreadable(path.name, error) from None
