"""Works out the pages that a folder of notes becomes, given those that the campaign has from earlier imports."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pydantic import ValidationError

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.common.link_names import typeable
from referee_screen.importers.notes.folder import NoteFile, NoteFolder
from referee_screen.importers.notes.front_matter import split_note
from referee_screen.importers.notes.note_links import NoteLinks
from referee_screen.model.story.pages import Imported, Page

_LONGEST_NAME = 110  # which leaves room for a number
_MOST_WARNINGS = 3


@dataclass
class PageImport:
    """The pages to save, and what became of each file, by its page's name."""

    pages: list[Page] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # changed both in the campaign and in the folder
    binned: list[str] = field(default_factory=list)
    attachments: int = 0
    warnings: list[str] = field(default_factory=list)

    @property
    def report(self) -> str:
        counts = {"added": self.added, "brought up to date": self.updated, "already here": self.unchanged}
        totals = ", ".join(f"{counted(len(names), 'page')} {what}" for what, names in counts.items() if names)
        said = [f"{totals}."] if totals else []
        if self.edited:
            said.append(f"Changed both here and in the folder, so left as you have it here: {listed(self.edited)}.")
        if self.binned:
            said.append(f"Left in the bin: {listed(self.binned)}.")
        if self.attachments:
            said.append(
                f"Not imported: {counted(self.attachments, 'picture or attachment', 'pictures or attachments')}."
            )
        said += self.warnings[:_MOST_WARNINGS]
        if more := self.warnings[_MOST_WARNINGS:]:
            said.append(f"There {'is' if len(more) == 1 else 'are'} {counted(len(more), 'more such warning')}.")
        return " ".join(said)


def pages_from(folder: NoteFolder, existing: Sequence[Page]) -> PageImport:
    """`existing` is every page of the campaign, with those in the bin."""
    result, earlier = PageImport(warnings=folder.warnings), _earlier_pages(folder, existing)
    pages = _with_new_pages(folder.files, earlier, existing)
    notes = {one.path: split_note(one.text) for one in folder.files}
    links = NoteLinks(pages, {path: note.aliases for path, note in notes.items()})
    for file in folder.files:
        page, origin = pages[file.path], _origin(folder, file)
        was = page.imported
        if was and was.file == origin.file:
            (result.binned if page.binned else result.unchanged).append(page.name)
            result.pages.append(page.replace(imported=origin.replace(text=was.text)))
        elif was and (page.binned or was.text != _checksum(page.text)):
            (result.binned if page.binned else result.edited).append(page.name)
            result.pages.append(page.replace(imported=origin.replace(file=was.file, text=was.text)))
        else:
            (result.updated if was else result.added).append(page.name)
            text, mentions = links.rewritten(file.path, notes[file.path].as_page)
            try:
                page = page.replace(text=text, mentions=mentions, imported=origin.replace(text=_checksum(text)))
            except ValidationError:
                raise Problem(f"{file.path} has more than 10,000 links, which is the most for one page.") from None
            result.pages.append(page)
    result.attachments = len(links.attachments)
    return result


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _origin(folder: NoteFolder, file: NoteFile) -> Imported:
    where = {"folder": _checksum(folder.path.as_posix()), "path": _checksum(str(file.path))}
    return Imported(**where, file=_checksum(f"{file.path.name}\n{file.text}"))


def _earlier_pages(folder: NoteFolder, existing: Sequence[Page]) -> dict[PurePosixPath, Page]:
    """The page that each file already is: by its path or, if the file has been moved, by its name and text."""
    origins = {one.path: _origin(folder, one) for one in folder.files}
    by_path = {(one.imported.folder, one.imported.path): one for one in existing if one.imported}
    found: dict[PurePosixPath, Page] = {}
    for known_as in _same_folders(list(origins.values()), [one.imported for one in existing if one.imported]):
        for path, origin in origins.items():
            if page := by_path.get((known_as, origin.path)):
                found.setdefault(path, page)
    claimed = {one.id for one in found.values()}
    spare: dict[str, list[Page]] = {}
    for page in existing:
        if page.imported and page.id not in claimed:
            spare.setdefault(page.imported.file, []).append(page)
    for path, origin in origins.items():
        if path not in found and spare.get(origin.file):
            found[path] = spare[origin.file].pop(0)
    return found


def _same_folders(files: Sequence[Imported], earlier: Sequence[Imported]) -> list[str]:
    """This folder, and any that it has been moved or copied from: one whose notes are mostly here, unchanged."""
    here = {(one.path, one.file) for one in files}
    total = Counter(one.folder for one in earlier)
    alike = Counter(one.folder for one in earlier if (one.path, one.file) in here)
    return [files[0].folder, *(folder for folder, count in alike.items() if count * 2 > total[folder])]


def _with_new_pages(
    files: Iterable[NoteFile], earlier: dict[PurePosixPath, Page], existing: Sequence[Page]
) -> dict[PurePosixPath, Page]:
    """Each file's page. A new one is empty so far, and has a name that no other has."""
    taken = {typeable(one.name).casefold() for one in existing if not one.binned}
    last_id, pages = max((one.id for one in existing), default=0), {}
    for path, _ in files:
        if path in earlier:
            pages[path] = earlier[path]
            continue
        name = stem = typeable(path.stem)[:_LONGEST_NAME].strip() or "Untitled"
        if name.casefold() in taken and path.parent.name:
            name = typeable(f"{stem[:70]} ({path.parent.name[:40]})")
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number})"
        taken.add(name.casefold())
        last_id += 1
        pages[path] = Page(id=last_id, name=name)
    return pages
