"""Finds the headings of a Markdown or plain-text document with markdown-it."""

import re
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_NO_SPACE_AFTER_HASHES = re.compile(r"^( {0,3}#{1,6})(?=[^\W\d])", re.MULTILINE)


class MarkdownHeading(NamedTuple):
    level: int
    text: str
    underlined: bool  # by === or --- on the next line


@cache
def _parser() -> "MarkdownIt":
    """Lists and tables are not parsed here: “01-05 Rats”, or pipes with no rule under the header, are not Markdown."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "lheading", "hr"]).disable(["inline", "text_join"])


def headings_by_line(text: str) -> dict[int, MarkdownHeading]:
    """Each heading, by the index of its line. “#Rats” counts as one, though Markdown wants a space."""
    if not any(mark in text for mark in ("#", "---", "===")):
        return {}
    lines, headings = text.split("\n"), {}
    for token, inner in pairwise(_parser().parse(_NO_SPACE_AFTER_HASHES.sub(r"\1 ", text))):
        if token.type == "heading_open" and token.map:
            (start, end), underlined = token.map, not token.markup.startswith("#")
            # Several lines above a row of dashes are more likely a list that has been ruled off.
            if not underlined or (end - start == 2 and len(lines[start + 1].strip()) >= 3):
                headings[start] = MarkdownHeading(int(token.tag[1]), inner.content, underlined)
    return headings
