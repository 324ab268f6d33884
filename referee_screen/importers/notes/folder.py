"""Finds and decodes the Markdown files in a folder and its subfolders."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.common.text_encodings import UNICODE, WrongEncoding, decode, encoding_name
from referee_screen.importers.parsing.source import MAX_BYTES, clean

SUFFIXES = (".md", ".markdown")
MAX_NOTES = 10_000
_STRAY_ZEROS = 2  # a text may have so many, which are dropped


class NoteFile(NamedTuple):
    """One Markdown file."""

    path: PurePosixPath  # within the folder
    text: str


class NoteFolder(NamedTuple):
    """All that could be read in a folder."""

    path: Path
    files: list[NoteFile]
    warnings: list[str]


def read_folder(folder: Path, progress: Progress | None = None) -> NoteFolder:
    """A file that cannot be read is left out with a warning. A folder past the limits is refused whole."""
    progress, found = progress or Progress(), NoteFolder(Path(os.path.realpath(folder)), [], [])
    if not folder.is_dir():
        raise Problem(f"There is no folder {folder}.")
    paths, size = [], 0
    for path in _markdown_files(folder, found.warnings, progress):
        paths.append(path)
        size += path.stat().st_size
        if size > MAX_BYTES or len(paths) > MAX_NOTES:
            limit = "20 MB of notes" if size > MAX_BYTES else f"{MAX_NOTES:,} notes"
            raise Problem(
                f"{folder} has more than {limit}, which is the most that can be imported. Choose a subfolder."
            )
    # Those nearest the top come first, and so keep their names.
    for path in progress.through(sorted(paths, key=lambda one: (len(one.parts), one.parts))):
        _read(path, PurePosixPath(clean(path.relative_to(folder).as_posix())), found)
    if not found.files:
        raise Problem(" ".join((f"There are no Markdown notes (.md) to import in {folder}.", *found.warnings[:3])))
    return found


def _markdown_files(folder: Path, warnings: list[str], progress: Progress) -> Iterator[Path]:
    def warn(error: OSError) -> None:
        warnings.append(f"The folder {Path(error.filename).name} was left out, as it cannot be read.")

    for parent, folders, names in os.walk(folder, onerror=warn):
        progress.check()
        folders[:] = [name for name in folders if not name.startswith(".")]
        notes = (Path(parent, name) for name in names if name.lower().endswith(SUFFIXES) and not name.startswith("."))
        yield from filter(os.path.isfile, notes)


def _read(path: Path, within: PurePosixPath, found: NoteFolder) -> None:
    try:
        text, encoding = decode(path.read_bytes())
    except OSError:
        found.warnings.append(f"{within} was left out, as it cannot be read.")
    except WrongEncoding as wrong:
        found.warnings.append(f"{within} was left out. {wrong} Save it as UTF-8.")
    else:
        if text.count("\0") > _STRAY_ZEROS:
            found.warnings.append(f"{within} was left out, as it is not text.")
            return
        if encoding not in UNICODE and not text.isascii():
            found.warnings.append(f"{within} was read as {encoding_name(encoding)}. Check its letters.")
        found.files.append(NoteFile(within, clean(text)))
