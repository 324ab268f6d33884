"""Parses HTML with lxml: the cells of a table, and a web page as lines that can be read like Markdown."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from referee_screen.common.errors import Problem
from referee_screen.importers.parsing.markup import escaped
from referee_screen.importers.parsing.parsed_table import check_rows
from referee_screen.importers.parsing.source import clean
from referee_screen.importers.parsing.spreadsheets import MAX_COLUMNS, SheetRow

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HIDDEN = ("script", "style", "title", "template")
_BLOCKS = ("br", "hr", "p", "div", "li", "tr", "ul", "ol", "section", "article", "blockquote", "table", *HEADINGS)


def _parse(markup: str, first_line: int = 1) -> "Element":
    """The document, without comments or anything else that a browser would not show."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # lxml drops whatever follows the end of the page, and gives no root for a page with no elements.
    page = re.sub(r"(?i)</html>", "", markup)
    root = etree.fromstring(f"{page}<p>".encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        raise Problem(f"The HTML on line {first_line + error.line - 1:,} cannot be read.")
    etree.strip_elements(root, *_HIDDEN, with_tail=False)
    return root


def _walk(top: "Element") -> Iterator["str | tuple[str, Element]"]:
    """The text under an element, and a “start” and an “end” for each element in it. Tables are not entered."""
    from lxml import etree

    walker = etree.iterwalk(top, events=("start", "end"))
    for event, element in walker:
        yield event, element
        if event == "end":
            yield (element.tail or "") if element is not top else ""
        elif element.tag == "table" and not _is_for_layout(element):
            walker.skip_subtree()
        else:
            yield element.text or ""


def _words(element: "Element") -> str:
    """The text of a cell or a heading, with a line for each block in it."""
    text = ""
    for step in _walk(element):
        if isinstance(step, str):
            text += step.replace("\n", " ")
        elif step[1].tag in ("tr", "td", "th") and step[1] is not element:
            break  # after a tag that was never closed, lxml puts the later cells inside this one
        elif step[1].tag in _BLOCKS:
            text += "\n"
    return "\n".join(filter(None, (" ".join(line.split()) for line in clean(text).split("\n"))))


def _number(element: "Element", attribute: str, most_digits: int) -> int:
    value = (element.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) <= most_digits else 1


def _nearest(element: "Element", tag: str) -> "Element | None":
    return next(element.iterancestors(tag), None)


def _is_for_layout(table: "Element") -> bool:
    """Whether the table only arranges a page: it holds other tables, and has no rows of data of its own."""
    if table.find(".//table") is None:
        return False
    own = (row for row in table.iter("tr") if _nearest(row, "table") is table and row.find(".//table") is None)
    return sum(len(row) > 1 for row in own) < 2


def html_rows(markup: str, first_line: int) -> tuple[str, list[SheetRow], bool]:
    """A table's caption and rows, and whether the first row is a header. A merged cell fills only its first place."""
    check_rows(markup.count("<tr") + markup.count("<TR") - 20, first_line)
    root = _parse(markup, first_line)
    rows: list[SheetRow] = []
    headed, columns_to_skip = False, 0
    merged_down_to: dict[int, int] = {}  # for a column, the last row that a cell above reaches
    for element in root.iter("tr", "td", "th"):
        if element.tag == "tr" or not rows:
            line = cast(int, element.sourceline)  # lxml-stubs has the wrong type
            rows.append(SheetRow(first_line + line - 1, []))
            columns_to_skip = 0
        if element.tag == "tr":
            continue
        cells = rows[-1].cells
        cells += [""] * columns_to_skip
        while merged_down_to.get(len(cells), 0) >= len(rows):
            cells.append("")
        if len(cells) > MAX_COLUMNS:
            raise Problem(f"Line {rows[-1].number:,} has more than {MAX_COLUMNS:,} columns.")
        merged_down_to[len(cells)] = len(rows) + _number(element, "rowspan", 2) - 1
        cells.append(_words(element))
        columns_to_skip = max(0, _number(element, "colspan", 2) - 1)
        headed |= element.tag == "th" and len(rows) == 1
    return " ".join(map(_words, root.iter("caption"))), rows, headed


def html_heading(line: str) -> tuple[int, str] | None:
    """The level and text of a line that is an HTML heading."""
    if line.lstrip()[1:3].lower() in HEADINGS and line.lstrip().startswith("<"):
        for heading in _parse(line).iter(*HEADINGS):
            return int(heading.tag[1]), _words(heading)
    return None


def is_page(text: str) -> bool:
    """Whether the text is a web page, and not Markdown that begins with some HTML."""
    return bool(
        re.match(r"\s*<(!doctype|html|head|body|meta|table|ol|ul|h[1-6]|div|p)\b", text, re.IGNORECASE)
    ) and not re.search(r"^(#+ |\|)", text, re.MULTILINE)


def page_as_markdown(markup: str) -> str:
    """Headings, lists and prose become Markdown. Tables stay as HTML, each on lines of its own."""
    from lxml import etree

    check_rows(markup.count("<tr") // max(1, markup.count("<table")) - 20, 1)
    lines: list[str] = []
    open_lists: list[int | None] = []  # the last item's number in each, or None for bullets
    prefix = text = ""
    for step in _walk(_parse(markup)):
        if isinstance(step, str):
            text += step
            continue
        event, element = step
        if element.tag not in _BLOCKS:
            continue
        if words := " ".join(text.split()):
            lines.append(prefix + escaped(words))
            prefix = ""
        text = ""
        if event == "end":
            if element.tag in ("ol", "ul"):
                open_lists.pop()
                lines.append("")
        elif element.tag == "table" and not _is_for_layout(element):
            lines += ["", etree.tostring(element, encoding="unicode", method="html", with_tail=False), ""]
        elif element.tag in HEADINGS:
            prefix = "#" * int(element.tag[1]) + " "
        elif element.tag in ("ol", "ul"):
            open_lists.append(_number(element, "start", 4) - 1 if element.tag == "ol" else None)
        elif element.tag == "li" and open_lists:
            prefix = "   " * min(len(open_lists) - 1, 5)
            if open_lists[-1] is None:
                prefix += "- "
            else:
                open_lists[-1] += 1
                check_rows(open_lists[-1], len(lines))
                prefix += f"{open_lists[-1]}. "
    return "\n".join(lines)
