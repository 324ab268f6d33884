"""Writes a whole campaign file, which takes its name only once it is complete."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import real, whole_file
from referee_screen.storage.file import rollback
from referee_screen.storage.file.batches import why_it_failed
from referee_screen.storage.file.schema import Unusable, journal_of


@contextmanager
def new_file(path: Path, *, replace: bool) -> Iterator[Path]:
    """Gives a scratch file to write a campaign in, which takes the place of `path` if all goes well."""
    leftover = journal_of(real(path))
    try:
        with whole_file(path, replace=replace) as scratch:
            if leftover.exists() and not replace:
                raise Problem(f"{leftover} belongs to another campaign of that name. Choose another name.")
            yield scratch
            # The old file is made whole first, since it stays if the last step fails.
            with suppress(Unusable):
                rollback.settle(path)
            leftover.unlink(missing_ok=True)
    except sqlite3.Error as error:
        raise Problem(f"Cannot write {path}. {why_it_failed(error)}") from None


def scratch_database(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """Opens a scratch file with no rollback journal, since nothing depends on it until it is complete."""
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return closing(connection)
