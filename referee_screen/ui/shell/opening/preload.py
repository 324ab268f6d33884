"""Reads and checks the first campaign's file on a thread, while the window is still being imported."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from referee_screen.storage.atomic_write import real
from referee_screen.storage.file.database import Database

Reader = Callable[[Path], Database]


def read(path: Path) -> Database:
    return Database.open(path, to_write=True)


def reading_ahead(path: Path | None) -> Reader:
    """Starts reading the file on a thread. Returns a reader that waits for the result."""
    if path is None:
        return read
    pool = ThreadPoolExecutor(1)
    reading = pool.submit(read, real(path))
    pool.shutdown(wait=False)
    return lambda path: reading.result()
