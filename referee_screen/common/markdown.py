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
