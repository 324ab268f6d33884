"""The lines of a key, with its headings marked, and without its front matter or the page numbers of a PDF."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee_screen.importers.notes.front_matter import split_note
from referee_screen.importers.parsing.html_tables import is_page, page_as_markdown
from referee_screen.importers.parsing.markdown_headings import headings_by_line
from referee_screen.importers.parsing.markup import from_markdown

LONGEST_TITLE = 300

_PAGE_NUMBER = re.compile(r"(?:page |p\. ?|[-–—] ?)?\d{1,3}(?: ?[-–—]| (?:of|/) \d{1,3})?", re.I)
_SHORTEST_PAGE = 5  # lines; numbers that stand closer are the rolls of a table
_FENCE = re.compile(r"```|~~~")
_RULE = re.compile(r"[-=_* ]{3,}")


class KeyLine(NamedTuple):
    """One line. A heading's text has no marks before it."""

    text: str
    level: int = 0  # of a Markdown heading
    is_literal: bool = False  # in a code fence or a comment, where nothing is a room or is read aloud

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def title(self) -> str:
        """Its words, if it is a heading or could be one in plain text."""
        text = self.text.strip()
        if self.level:
            return from_markdown(text[:LONGEST_TITLE])
        if self.is_literal or not 0 < len(text) <= 70 or re.match(r"[-*+•] |[>|!\[]|\d+[.) ]", text):
            return ""
        text = text.strip("*_ ")
        return "" if text[-1:] in ".,;!?" or len(text.split()) > 8 else text


class KeyText(NamedTuple):
    """A key's lines, and what was taken out of them."""

    lines: list[KeyLine]
    title: str  # from its front matter
    warnings: list[str]


def key_text(text: str) -> KeyText:
    if is_page(text[:200_000]):
        text = page_as_markdown(text)
    # PDFs have ligatures, which no search for “fire” would find.
    note = split_note(re.sub("[ﬀ-ﬆ]", lambda found: unicodedata.normalize("NFKC", found[0]), text))
    properties, warnings = dict(note.properties), []
    title = next((" ".join(properties.pop(one)) for one in note.properties if one.lower() == "title"), "")
    if properties:
        said = "; ".join(f"{name}: {', '.join(values)}" for name, values in properties.items())
        warnings.append(f"The properties at the top were left out: {said}.")
    lines = _marked(note.body)
    if furniture := _page_furniture(lines):
        said = ", ".join(dict.fromkeys(f"“{lines[at].text.strip()}”" for at in sorted(furniture)))
        warnings.append(f"These were taken for page numbers or page headings, and left out: {said}.")
        lines = [line for at, line in enumerate(lines) if at not in furniture]
    return KeyText(lines, title, warnings)


def is_a_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text.strip()))


def _marked(text: str) -> list[KeyLine]:
    typed, headings = [line.rstrip() for line in text.split("\n")], headings_by_line(text)
    literal, lines, underline = _literal_lines(typed), [], -1
    for at, line in enumerate(typed):
        heading = headings.get(at)
        if at in literal:
            lines.append(KeyLine(line, is_literal=True))
        # A sentence with a rule under it has only been ruled off.
        elif heading and heading.text and not (heading.underlined and (len(line) > 80 or line[-1:] in ".*_")):
            lines.append(KeyLine(heading.text, heading.level))
            underline = at + 1 if heading.underlined else -1
        elif at != underline:
            lines.append(KeyLine(line))
    return lines


def _literal_lines(lines: Sequence[str]) -> set[int]:
    """The lines in a code fence, or in a comment of several lines. One that is never closed hides nothing."""
    found, start, closer = set[int](), 0, ""
    for at, line in enumerate(lines):
        if closer:
            if closer in line:
                found.update(range(start, at + 1))
                closer = ""
        elif (fence := _FENCE.match(line.lstrip())) and line.count(fence[0]) == 1:
            start, closer = at, fence[0]
        elif line.count("%%") % 2 or line.rfind("<!--") > line.rfind("-->"):
            start, closer = at, "%%" if "%%" in line else "-->"
    return found


def _page_furniture(lines: Sequence[KeyLine]) -> set[int]:
    """The lines that are a page's number, or the title that is repeated beside it."""
    filled = [at for at, line in enumerate(lines) if line.text and not line.level and not line.is_literal]
    texts = [lines[at].text.strip() for at in filled]
    title = re.escape(texts[0]) if texts and lines[filled[0]].title else "(?!)"
    with_title = re.compile(rf"\d{{1,3}}\W{{1,5}}{title}|{title}\W{{1,5}}(?:page )?\d{{1,3}}", re.I)
    numbers = {n for n, text in enumerate(texts) if _PAGE_NUMBER.fullmatch(text) or with_title.fullmatch(text)}
    pages = [
        n
        for n in numbers
        if not any(n + step in numbers or n - step in numbers for step in range(1, _SHORTEST_PAGE))
        # Wrapping can leave the last number of a stat line by itself.
        and not (n and re.search(r"\b(?:ac|hd|hp|ml|xp|morale|room|area):?$", texts[n - 1][-10:], re.I))
    ]
    beside = {n for page in pages for n in (page - 1, page + 1) if 0 < n < len(texts) and lines[filled[n]].title}
    repeats = Counter(texts[n].casefold() for n in (*beside, 0) if texts)
    return {filled[n] for n in (*pages, *(n for n in beside if repeats[texts[n].casefold()] > 1))}
