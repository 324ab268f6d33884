"""Writes a vault's notes into a folder, without harm to anybody's own files in it.

A hidden list in the folder has a checksum of each note that was exported. That is how a later export tells its own
untouched notes, which it may renew or remove, from those that somebody has added or edited.
"""

import hashlib
import json
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.common.progress import Progress
from referee_screen.players.vault.notes import Folder, Notes, file_name_key
from referee_screen.storage.atomic_write import reason

LIST_OF_NOTES = ".referee-screen-vault.json"


class Replacing(Enum):
    """What an export may replace in a folder that is not empty."""

    NOTHING = auto()
    UNEDITED = auto()  # the notes of an earlier export that nobody has changed
    SAME_NAMES = auto()  # those, and any file that has the name of a new note


def check_folder(folder: Path, replacing: Replacing) -> None:
    """Raises a Problem if a vault plainly cannot go here. Hidden files, such as Obsidian's own, do not count."""
    try:
        if folder.exists() and not folder.is_dir():
            raise Problem(f"{folder} is a file, and a vault is a folder.")
        if not folder.parent.is_dir():
            raise Problem(f"Cannot write {folder}: there is no folder {folder.parent}.")
        is_used = folder.exists() and any(not one.name.startswith(".") for one in folder.iterdir())
    except OSError as error:
        raise Problem(f"Cannot write {folder}: {reason(error)}.") from None
    if is_used and replacing is Replacing.NOTHING:
        raise Problem(f"{folder} is not empty. Choose another name, or give --force to replace the notes in it.")


def write_vault(
    notes: Notes, folder: Path, replacing: Replacing, *, for_players: bool, progress: Progress | None = None
) -> list[str]:
    """Writes the notes, and returns any warnings. Nothing in the folder changes until all have been written aside."""
    check_folder(folder, replacing)
    is_new = not folder.exists()
    try:
        folder.mkdir(exist_ok=True)
        return _write(notes, folder, replacing, for_players, progress or Progress())
    except OSError as error:
        raise Problem(f"Cannot write {folder}: {reason(error)}.") from None
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if the export failed, and left it empty


def _write(notes: Notes, folder: Path, replacing: Replacing, for_players: bool, progress: Progress) -> list[str]:
    contents = {path: text.encode(errors="replace") for path, text in notes.items()}
    checksums = {path: _checksum(data) for path, data in contents.items()}
    was_for_players, exported = _earlier_export(folder)
    present = _notes_in(folder)
    theirs = {path for path, checksum in present.items() if checksum not in (exported.get(path), checksums.get(path))}
    new_names = {file_name_key(path): path for path in notes}
    in_the_way = {path for path in theirs if file_name_key(path) in new_names}
    kept = theirs - in_the_way if replacing is Replacing.SAME_NAMES else theirs
    if for_players and not was_for_players and (secret := sorted(kept & exported.keys())):
        raise Problem(
            f"{folder} holds your own vault, with notes that you edited, such as {secret[0]}. Choose another."
        )
    held_back = {new_names[file_name_key(path)] for path in kept & in_the_way}
    fresh = [path for path in notes if path not in held_back and present.get(path) != checksums[path]]
    for path in fresh:
        if (folder / path).is_dir() or (folder / path).parent.is_file():
            raise Problem(f"Cannot write {folder / path}: a file or folder of yours is in the way.")
    remembered = {path: exported[path] for path in kept if path in exported}
    remembered |= {path: checksum for path, checksum in checksums.items() if path not in held_back}
    with TemporaryDirectory(prefix=".part-", dir=folder) as scratch:
        for number, path in enumerate(progress.through(fresh)):
            Path(scratch, str(number)).write_bytes(contents[path])
        listing = Path(scratch, LIST_OF_NOTES)
        listing.write_text(json.dumps({"for_players": for_players, "notes": remembered}, sort_keys=True), "utf-8")
        # First, since on Windows an old name may be a new one in another case.
        for path in present.keys() - kept - notes.keys():
            (folder / path).unlink()
        for number, path in enumerate(fresh):
            (folder / path).parent.mkdir(exist_ok=True)
            Path(scratch, str(number)).replace(folder / path)
        listing.replace(folder / LIST_OF_NOTES)
    if edited := sorted(kept & (exported.keys() | in_the_way)):
        return [f"Left as edited there: {counted(len(edited), 'note')} ({listed(edited, 3)})."]
    return []


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _notes_in(folder: Path) -> dict[str, str]:
    """The checksum of each note that is where an export would put one."""
    files = ((part, one) for part in Folder for one in (folder / part).glob("*.md") if one.is_file())
    return {f"{part}/{one.name}": _checksum(one.read_bytes()) for part, one in files}


def _earlier_export(folder: Path) -> tuple[bool, dict[str, str]]:
    """Whether the last export here was the players', and its notes. With no sound list, every file is somebody's."""
    try:
        listing = json.loads((folder / LIST_OF_NOTES).read_bytes())
        return bool(listing["for_players"]), dict(listing["notes"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return True, {}
