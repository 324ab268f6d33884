"""HTML: the cells of a table, and a web page as lines that can be read like Markdown."""

import re
from html.parser import HTMLParser

from referee_screen.common.errors import Problem
from referee_screen.importers.parsing.markup import escaped, from_html
from referee_screen.importers.parsing.parsed_table import check_rows
from referee_screen.importers.parsing.source import clean
from referee_screen.importers.parsing.spreadsheets import MAX_COLUMNS, SheetRow

_HIDDEN = ("script", "style", "head", "template")
_BLOCKS = ("br", "p", "div", "li", "tr", "ul", "ol", "section", "article", "blockquote")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class _HtmlReader(HTMLParser):
    """The standard parser, which streams: a page with too many rows is refused before the rest is read."""

    def read(self, markup: str) -> None:
        try:
            self.feed(markup)
            self.close()
        except (AssertionError, ValueError):
            raise Problem(f"The HTML on line {self.getpos()[0]:,} cannot be read.") from None


class _Table(_HtmlReader):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.rows: list[SheetRow] = []
        self.caption, self.headed = "", False
        self._first_line, self._within, self._after = first_line, "", 0
        self._spanning: dict[int, int] = {}  # a column, and the last row that a cell above reaches down to

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr" or (tag in ("td", "th") and not self.rows):
            self.rows.append(SheetRow(self._first_line + self.getpos()[0] - 1, []))
            self._after, self._within = 0, ""
        if tag in ("td", "th"):
            cells, spans = (
                self.rows[-1].cells,
                {name: int(value) for name, value in attrs if value and re.fullmatch(r"[0-9]{1,2}", value)},
            )
            cells += [""] * self._after
            while self._spanning.get(len(cells), 0) >= len(self.rows):
                cells.append("")
            if len(cells) > MAX_COLUMNS:
                raise Problem(f"Line {self.rows[-1].number:,} has more than {MAX_COLUMNS:,} columns.")
            self._spanning[len(cells)] = len(self.rows) + spans.get("rowspan", 1) - 1
            cells.append("")
            self._after = max(0, spans.get("colspan", 1) - 1)
            self.headed |= tag == "th" and len(self.rows) == 1
        if tag in ("td", "th", "caption", *_HIDDEN):
            self._within = tag
        elif tag in _BLOCKS and self._within in ("td", "th"):
            self.rows[-1].cells[-1] += "\n"

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "caption", "tr"):
            self._within = ""
        elif tag in _HIDDEN:
            self._within = "td" if self.rows and self.rows[-1].cells else ""

    def handle_data(self, data: str) -> None:
        if self._within == "caption":
            self.caption += data
        elif self._within in ("td", "th"):
            self.rows[-1].cells[-1] += data.replace("\n", " ")


def html_rows(markup: str, first_line: int) -> tuple[str, list[SheetRow], bool]:
    """A table's caption and rows, and whether the first is a header."""
    check_rows(markup.count("<tr") + markup.count("<TR") - 20, first_line)
    table = _Table(first_line)
    table.read(markup)

    def words(cell: str) -> str:
        return "\n".join(filter(None, (" ".join(line.split()) for line in clean(cell).split("\n"))))

    return words(table.caption), [SheetRow(row.number, [*map(words, row.cells)]) for row in table.rows], table.headed


def is_page(text: str) -> bool:
    return bool(
        re.match(r"\s*<(!doctype|html|head|body|meta|table|ol|ul|h[1-6]|div|p)\b", text, re.IGNORECASE)
    ) and not re.search(r"^(#+ |\|)", text, re.MULTILINE)


def page_as_markdown(markup: str) -> str:
    """Headings, lists and prose become Markdown. Tables stay as they are, each on lines of its own."""
    check_rows(markup.count("<tr") // max(1, markup.count("<table")) - 20, 1)
    lines, counts = [], list[int | None]()
    markup = re.sub(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|head)\b.*?(</\1>|\Z)", "", markup)
    parts = re.split(r"(?is)(<table\b.*?(?:</table>|\Z)|</?(?:h[1-6]|[ou]l|li|p|div|br)\b[^<>]*>)", markup)
    lead = ""
    for at, part in enumerate(parts):
        tag = re.match(r"</?\w+", part.lower()) if at % 2 else None
        if tag is None:
            if words := from_html(re.sub(r"<[^<>]*>", "", " ".join(part.split()))):
                lines.append(lead + escaped(words))
                lead = ""
        elif tag[0] == "<table":
            lines += ["", part, ""]
        elif tag[0][1:] in _HEADINGS:
            lead = "#" * int(tag[0][2]) + " "
        elif tag[0] in ("<ol", "<ul"):
            start = re.search(r"(?i)\sstart=[\"']?([0-9]{1,4})", part)
            counts.append(None if tag[0] == "<ul" else int(start[1]) - 1 if start else 0)
        elif tag[0] in ("</ol", "</ul") and counts:
            counts.pop()
            lines.append("")
        elif tag[0] == "<li" and counts:
            counts[-1] = None if counts[-1] is None else counts[-1] + 1
            check_rows(counts[-1] or 0, len(lines))
            lead = "   " * min(len(counts) - 1, 5) + ("- " if counts[-1] is None else f"{counts[-1]}. ")
    return "\n".join(lines)
