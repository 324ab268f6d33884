"""A note's front matter. A page has no properties, so they become a list at its foot, where their links still work."""

import re
from typing import NamedTuple

_BLOCK = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_PROPERTY = re.compile(r"""([^\s:#>*-][^:]*):(?:\s+(.*)|)""")
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_IN_A_LIST = re.compile(r"""\s*("[^"]*"|'[^']*'|[^,]+)""")


class SplitNote(NamedTuple):
    """A note's text, and the values of each of its properties."""

    body: str
    properties: dict[str, list[str]]

    @property
    def aliases(self) -> list[str]:
        return [one for name, some in self.properties.items() if name.lower() in ("aliases", "alias") for one in some]

    @property
    def as_page(self) -> str:
        lines = "\n".join(f"- **{name}:** {', '.join(values)}" for name, values in self.properties.items() if values)
        return "\n\n---\n\n".join(filter(None, (self.body.strip("\n").rstrip(), lines)))


def split_note(text: str) -> SplitNote:
    """A note that only begins with a rule, and has no properties under it, is left whole."""
    block = _BLOCK.match(text)
    if block is None:
        return SplitNote(text, {})
    properties: dict[str, list[str]] = {}
    values = None
    for line in filter(str.strip, block[1].split("\n")):
        if found := _PROPERTY.fullmatch(line.rstrip()):
            values = properties.setdefault(found[1].strip(), [])
            values += _values(found[2] or "")
        elif values is not None and line[0] in " \t-#":
            values += _values(line.strip().removeprefix("- "))
        else:
            return SplitNote(text, {})
    return SplitNote(text[block.end() :], properties)


def _values(text: str) -> list[str]:
    is_list = text.startswith("[") and text.endswith("]") and not text.startswith("[[")
    parts = (one.strip() for one in (_IN_A_LIST.findall(text[1:-1]) if is_list else [text]))
    bare = (quoted[2] if (quoted := _QUOTED.fullmatch(one)) else one for one in parts)
    return [one for one in bare if one not in ("", "|", ">", "|-", ">-")]
