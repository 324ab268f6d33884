"""The pictures of a campaign's backups. Each is kept once, under its hash, and a backup lists those that it has."""

import json
import os
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import whole_file
from referee_screen.storage.backups.catalogue import BROKEN_ZIP
from referee_screen.storage.pictures import digest_of, is_digest

LIST_NAME = "pictures.json"


class SharedPictures:
    """The pictures in one folder of backups."""

    def __init__(self, backups_folder: Path) -> None:
        self._folder = backups_folder / "pictures"

    def read(self, digest: str) -> bytes | None:
        """The picture, or None if it is missing or damaged."""
        try:
            data = (self._folder / digest).read_bytes() if is_digest(digest) else None
        except OSError:
            return None
        return data if data is not None and digest_of(data) == digest else None

    def keep(self, digests: Sequence[str], picture: Callable[[str], bytes], *, check_all: bool) -> None:
        """Writes the pictures that are not here, and any that is found damaged.

        Reading them all would be slow, so it checks only the one that was checked longest ago, unless told otherwise.
        """
        paths = [self._folder / digest for digest in digests if is_digest(digest)]
        here = sorted(filter(Path.exists, paths), key=lambda path: path.stat().st_mtime_ns)
        trusted = set() if check_all else set(here[1:])
        for path in paths:
            if path in trusted:
                continue
            if self.read(path.name) is None:
                self._write(path, picture(path.name))
            os.utime(path)

    def _write(self, path: Path, data: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        with whole_file(path, replace=True) as scratch:
            scratch.write_bytes(data)
            if scratch.read_bytes() != data:
                raise Problem("A picture did not read back as it was written.")

    def remove_unused(self, backups: Iterable[Path], untouched_since: float) -> None:
        """Removes what none of these backups lists. If one of them cannot be read, nothing is removed."""
        with suppress(OSError, *BROKEN_ZIP):
            used = {digest for backup in backups for digest in listed_in(backup)}
            for path in list(self._folder.iterdir()):
                # A newer one may be for a backup that another window is still making.
                if path.name not in used and path.stat().st_mtime < untouched_since:
                    path.unlink()


def listed_in(backup: Path) -> list[str]:
    """The hashes of the shared pictures that a backup has."""
    with zipfile.ZipFile(backup) as archive:
        return [str(one) for one in json.loads(archive.read(LIST_NAME))] if LIST_NAME in archive.namelist() else []
