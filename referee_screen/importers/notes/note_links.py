"""Turns the links between Markdown files, wiki and ordinary, into links between pages."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

import mdurl

from referee_screen.common.link_names import typeable
from referee_screen.common.markdown import escaped, prose_and_code
from referee_screen.importers.notes.folder import SUFFIXES
from referee_screen.importers.parsing.source import clean
from referee_screen.model.reference import Mention, to_page
from referee_screen.model.story.pages import Page

_LINK = re.compile(
    r"(?<!\\)!?(?:\[\[(?P<inside>[^\[\]\n]{1,800})\]\]"
    r"|\[(?P<words>[^\[\]\n]{0,400})\]\( ?(?:<(?P<bracketed>[^<>\n]{1,800})>"
    r"|(?P<address>(?:[^()\n\"]|\([^()\n]{0,200}\)){1,800}?))(?: +\"[^\"\n]{0,400}\")? ?\))"
)
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]+:|//", re.I)
_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|webp|svg|bmp|avif|pdf|mp[34]|wav|ogg|m4a|webm|canvas|base)$", re.I)
_HEX_NOTE = re.compile(r"L(\d{1,3})-(\d{4}|-?\d{1,3}\.-?\d{1,3})", re.I)  # as our own vault names a hex
_LONGEST_WORDS = 400


def _comparable(path: str) -> str:
    path = path.casefold().replace("’", "'")
    return path.rpartition(".")[0] if path.endswith(SUFFIXES) else path


class NoteLinks:
    """Knows which page each file has become."""

    def __init__(self, pages: Mapping[PurePosixPath, Page], aliases: Mapping[PurePosixPath, Iterable[str]]) -> None:
        """The files nearest the top of the folder come first."""
        self.attachments: set[str] = set()  # the pictures and other files that the notes pointed at
        self._by_path: dict[str, Page] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        for path, page in pages.items():
            self._by_path.setdefault(_comparable(str(path)), page)
            self._by_name[_comparable(path.name)].append(_comparable(str(path)))
        self._by_alias = {_comparable(one): pages[path] for path in reversed(list(aliases)) for one in aliases[path]}

    def rewritten(self, path: PurePosixPath, text: str) -> tuple[str, tuple[Mention, ...]]:
        """A file's text with each link as it would be typed on a page, and the mentions that go with that."""
        mentions: dict[str, Mention] = {}

        def rewrite(found: re.Match[str]) -> str:
            words, page = self._link(path, found)
            if page:
                mentions.setdefault(words, Mention(words=words, to=to_page(page.id)))
            return words

        parts = [_LINK.sub(rewrite, words) + code for words, code in prose_and_code(text)]
        return "".join(parts), tuple(mentions.values())

    def _link(self, path: PurePosixPath, found: re.Match[str]) -> tuple[str, Page | None]:
        if is_wiki := found["inside"] is not None:
            # In a table, Obsidian has a backslash before the bar.
            target, _, words = found["inside"].replace("\\|", "|").partition("|")
            name, _, heading = target.partition("#")
        else:
            address, words = found["bracketed"] or found["address"], found["words"]
            if _ELSEWHERE.match(address):
                return found[0], None
            name, _, heading = (clean(mdurl.decode(one, exclude="")) for one in address.partition("#"))
        name, heading = name.strip().replace("\\", "/"), "" if heading.startswith("^") else heading.strip()
        page, last = self._page_at(path, name), posixpath.basename(name)
        if not name:
            return words or heading or found[0], None
        if page is None and _ATTACHMENT.search(name):
            self.attachments.add(name)
            return f"({escaped(last)})" if is_wiki else found[0], None
        is_file = name.lower().endswith(SUFFIXES)
        if page is None and not (is_wiki or is_file):
            return found[0], None
        # With no file, it keeps its name, which may be that of a person or a place in the campaign.
        called = typeable(last.rpartition(".")[0] if is_file else last if page else name)[:_LONGEST_WORDS]
        if page is None and (hex_ := _HEX_NOTE.fullmatch(posixpath.basename(called))):
            called, heading = hex_[2] if hex_[1] == "1" else f"{hex_[2]} on level {hex_[1]}", ""
        target = typeable(page.name) if page else called
        words = typeable(words or (f"{called}: {heading}" if heading else called))[:_LONGEST_WORDS]
        if not target:
            return found[0], None
        return f"[[{target}]]" if words in ("", target) else f"[[{target}|{words}]]", page

    def _page_at(self, path: PurePosixPath, name: str) -> Page | None:
        """Looks beside the linking note, then from the top of the folder, and then anywhere, as Obsidian would."""
        wanted = _comparable(name)
        beside = posixpath.normpath(posixpath.join(_comparable(f"{path.parent}/"), wanted))
        for exact in (beside, posixpath.normpath(wanted).lstrip("/")):
            if exact in self._by_path:
                return self._by_path[exact]
        # The folder may be only a part of a vault, so that a link's path begins above it.
        same_name = self._by_name.get(posixpath.basename(wanted), ())
        ends = (one for one in same_name if f"/{one}".endswith(f"/{wanted}") or f"/{wanted}".endswith(f"/{one}"))
        return self._by_path[found] if (found := next(ends, None)) else self._by_alias.get(wanted)
