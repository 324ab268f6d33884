"""Small facts about Markdown, as Obsidian reads it too: how text is kept from becoming markup, and where code is."""

import re
from collections.abc import Iterator

# Some readers also make links of anything with @, a colon or www in it. Obsidian hides what is between %% and %%.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^={}@]|:(?=\S)(?!\d)|(?<=www)\.|%(?=%)|(?<=%)%", re.I)
_LIST_MARKER = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+]))")
_CODE = re.compile(
    r"^[ \t>]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+).*\n(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<![`\\])(?P<ticks>`{1,3}+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)",
    re.M,
)

_WEB_LINK = r"!?\[(?:https?://(?=[^\s\]/]+[^\s\]]*\]))?(?P<words>(?<=//)[^\s\]/]+|[^\[\]\n]{1,400})(?:/[^\s\]]*)?\]"
_TARGET = r"\((?:[^\s()]|\([^\s()]*\)){1,2000}(?: \"[^\"\n]*\")?\)"
MARKS = (
    re.compile(rf"(?<![\w\]]){_WEB_LINK}{_TARGET}"),
    re.compile(r"^(?P<mark>#{1,6}) +(?P<words>\S.*)", re.M),
    re.compile(r"(?<![\w*])(?P<mark>\*\*?)(?P<words>[^\s*](?:[^*\n]{0,400}[^\s*])?)(?P=mark)(?![\w*])"),
    re.compile(r"(?<![\w/])(?P<mark>__?)(?P<words>[^\s_](?:[^_\n]*[^\s_])?)(?P=mark)(?!\w)"),
)
"""Links, headings and stress, in the order in which they are taken off. Of each, only `words` is shown.

A link whose words are themselves an address shows only its site.
"""


def without_marks(text: str) -> str:
    """The words alone, for a place that can show no link, heading, **bold** or _italics_."""
    if any(sign in text for sign in "[#*_"):  # with one of which each mark begins
        for pattern in MARKS:
            text = pattern.sub(r"\g<words>", text)
    return text


def escaped(text: str) -> str:
    """The text with a backslash before each character that could be markup in the middle of a line."""
    return _MARKUP.sub(r"\\\g<0>", text)


def without_lists(text: str) -> str:
    """Escaped text in which no line can begin a list, a rule or an indented block."""
    return "\n".join(_LIST_MARKER.sub(r"\1\\", line.strip()) for line in text.strip().splitlines())


def prose_and_code(markdown: str) -> Iterator[tuple[str, str]]:
    """Cuts Markdown into pairs: some prose, and the code span or fenced block after it, in which nothing is a link."""
    done = 0
    for code in _CODE.finditer(markdown):
        yield markdown[done : code.start()], code[0]
        done = code.end()
    yield markdown[done:], ""
