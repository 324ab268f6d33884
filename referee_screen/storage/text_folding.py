"""Text as it is searched: without case or accents."""

import re
import unicodedata

from referee_screen.model.journal import Entry

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not spell as a plain one with a mark, and quotes that no keyboard has.
_PLAIN = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ı": "i",
    "æ": "ae",
    "œ": "oe",
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
}
_ODD = re.compile(f"[{''.join(_PLAIN)}]")


def folded(text: str) -> str:
    """The text in lower case, with its accents removed and its quotes made plain."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _ODD.sub(lambda odd: _PLAIN[odd[0]], bare).encode(errors="replace").decode()


def words_of(entry: Entry) -> str:
    """The text of a journal entry that searches look in."""
    return folded(f"{entry.title} {entry.text} {entry.read_aloud}")
