"""What a page of the book is made of: paragraphs and figures, and the setter that measures and paints paragraphs.

Text is only ever laid out, never parsed, so none of it can become markup.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from referee_screen.drawing.base.text import qt_length
from referee_screen.export.navigation import PageLink, PageSpot
from referee_screen.export.sheets.surface import Sheet
from referee_screen.export.sheets.typesetting import Inks, Typeface, font_of, write_line

TEXT = 36  # dots, which is a little over 8.5 points
SMALL = 31
LEADING = 1.24
PAGE = "#"  # stands for a page's number in a run

_BREAKS = re.compile("\r\n|[\r\n\u2029]")
_CONTROLS = re.compile("[\x00-\x1f\x7f]")
_FOLIO_ROOM = 80  # at the end of a line of the contents


class StyledRun(NamedTuple):
    """Some words of a paragraph, in one style."""

    text: str
    face: Typeface = Typeface.BODY
    ink: str = "text"
    size: int = 0  # 0 is the paragraph's
    to: str = ""  # the anchor that it links to
    is_page: bool = False  # it gives that anchor's page, and is left out if the book has no such place


class Landing(NamedTuple):
    """Says that a block is where an anchor is. One with a title is also a bookmark."""

    anchor: str
    title: str = ""
    depth: int = 0
    in_contents: bool = False
    map_anchor: str = ""  # of a map that its line in the contents also gives the page of


@dataclass(frozen=True, slots=True)
class TextBlock:
    """A paragraph."""

    runs: tuple[StyledRun, ...]
    size: int = TEXT
    indent: float = 0
    before: float = 8  # the space above it
    marker: StyledRun | None = None  # a bullet or number, which hangs in the indent
    keep_with_next: bool = False
    keep_with_last: bool = False  # it may not begin a column without the end of the paragraph before it
    hang: float = 0  # its lines after the first are indented by this much more
    rule: float = 0  # the thickness of a line above it
    tint_from: float | None = None  # it is a note, tinted from this far in
    shaded: bool = False  # it is in a shaded row of a table
    centred: bool = False
    leads_to: str = ""  # it is a line of the contents, and ends with dots and this anchor's page
    landing: Landing | None = None
    topic: str = ""  # the hex that it begins, for the running head


@dataclass(frozen=True, slots=True)
class Figure:
    """A picture. If there is no room for it, it waits for the next column or page while the text goes on."""

    height: float
    paint: Callable[[QPainter, QRectF], None]
    is_wide: bool = False  # it spans the columns, at the foot of the page or the head of the next
    landing: Landing | None = None


@dataclass(frozen=True, slots=True)
class WholePage:
    """A sheet that paints itself, such as a map. It follows the page that is being filled."""

    sheet: Sheet
    landing: Landing | None = None
    areas: tuple[tuple[QRectF, str], ...] = ()  # parts of it, and the anchors that they link to


Block = TextBlock | Figure | WholePage


class TextSetter:
    """Measures and paints paragraphs. `spots` says where each anchor has landed, as far as that is known."""

    def __init__(self, inks: Inks, anchors: Iterable[str] = (), *, gives_pages: bool = True) -> None:
        self.inks, self._gives_pages = inks, gives_pages
        self.spots = dict.fromkeys(anchors, PageSpot(1))
        self._formats: dict[tuple[Typeface, str, int], QTextCharFormat] = {}

    def resolve(self, anchor: str) -> str:
        """The anchor if the book has it, or else that of the structure or hex that holds its place, or else ""."""
        while anchor and anchor not in self.spots:
            anchor = anchor.rpartition("/")[0] if anchor[0].isdigit() else ""
        return anchor

    def anchor_at(self, spot: PageSpot) -> str:
        """Makes an anchor for a place that has been laid out."""
        self.spots[anchor := f"spot {spot.page} {spot.y}"] = spot
        return anchor

    def pages_given(self, block: TextBlock) -> list[str]:
        """The anchors whose pages a paragraph gives, so that its length depends on where they land."""
        return [to for run in block.runs if run.is_page and self._gives_pages and (to := self.resolve(run.to))]

    def _format(self, face: Typeface, ink: str, size: int) -> QTextCharFormat:
        if (made := self._formats.get((face, ink, size))) is None:
            made = self._formats[face, ink, size] = QTextCharFormat()
            made.setFont(font_of(face, size))
            made.setForeground(getattr(self.inks, ink))
        return made

    def _words(self, run: StyledRun, page_of: Callable[[str], str]) -> str:
        if run.is_page:
            to = self.resolve(run.to) if self._gives_pages else ""
            return run.text.replace(PAGE, page_of(to)) if to else ""
        return run.text if run.text.isprintable() else _CONTROLS.sub(" ", _BREAKS.sub("\u2028", run.text))

    def _lay_out(self, block: TextBlock, width: float, page_of: Callable[[str], str]) -> tuple[QTextLayout, list[int]]:
        """The paragraph in lines, and where each of its runs ends."""
        texts = [self._words(run, page_of) for run in block.runs]
        layout, ends = QTextLayout("".join(texts)), [0]
        ranges: list[tuple[int, int, QTextCharFormat]] = []
        for run, text in zip(block.runs, texts, strict=True):
            style = self._format(run.face, run.ink, run.size or block.size)
            start = ranges.pop()[0] if ranges and ranges[-1][2] is style else ends[-1]
            ends.append(ends[-1] + qt_length(text))
            ranges.append((start, ends[-1] - start, style))
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if block.centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setFont(self._format(Typeface.BODY, "text", block.size).font())
        layout.setTextOption(option)
        layout.setFormats([_format_range(*one) for one in ranges])
        layout.setCacheEnabled(True)
        room = width - block.indent - (_FOLIO_ROOM if block.leads_to else 0)
        room -= 14 if block.shaded or block.tint_from is not None else 0
        layout.beginLayout()
        hang = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room - hang)
            hang = block.hang
        layout.endLayout()
        return layout, ends

    def count_lines(self, block: TextBlock, width: float, digits: Callable[[str], int] = lambda to: 1) -> int:
        """How long a paragraph is, if the page of each anchor has so many digits. Every digit is as wide as a 0."""
        return self._lay_out(block, width, lambda to: "0" * digits(to))[0].lineCount()

    def paint_ground(self, painter: QPainter, block: TextBlock, box: QRectF) -> None:
        """Paints what lies behind a paragraph, which must be done for all of a page before any of its words."""
        if block.shaded:
            painter.fillRect(box.adjusted(0, -6, 0, 6), self.inks.wash)
        if block.tint_from is not None:
            tinted = box.adjusted(block.tint_from, -6, 0, 6)
            painter.fillRect(tinted, self.inks.wash)
            painter.fillRect(QRectF(tinted.left(), tinted.top(), 4, tinted.height()), self.inks.accent)

    def paint(self, painter: QPainter, block: TextBlock, box: QRectF, lines: range) -> list[PageLink]:
        """Paints some lines of a paragraph, and returns the links among them."""
        layout, ends = self._lay_out(block, box.width(), lambda to: str(self.spots[to].page))
        size, links = block.size, []
        if block.rule and not lines.start:
            painter.fillRect(QRectF(box.left(), box.top() - 10 - block.rule, box.width(), block.rule), self.inks.text)
        top, ascent = box.top(), size * 0.95
        if (marker := block.marker) and not lines.start:
            font, colour = self._format(marker.face, marker.ink, marker.size or size).font(), marker.ink
            write_line(
                painter, marker.text, font, getattr(self.inks, colour), box.left() + block.indent - 14, top + ascent, 1
            )
        linked = list(self._linked(block, ends))
        for number in range(lines.start, min(lines.stop, layout.lineCount())):
            line, left = layout.lineAt(number), box.left() + block.indent + (block.hang if number else 0)
            line.draw(painter, QPointF(left, top + ascent - line.ascent()))
            first = line.textStart() if linked else 0
            last = first + line.textLength() if linked else 0
            for start, end, to in linked:
                if start < last and end > first:
                    x1, x2 = (left + _x_of(line, at) for at in (max(start, first), min(end, last)))
                    links.append(PageLink((min(x1, x2), top, max(x1, x2), top + size * LEADING), to))
            if block.leads_to and number == layout.lineCount() - 1:
                self._paint_leader(painter, block, left + line.naturalTextWidth(), box.right(), top + ascent)
            top += size * LEADING
        if block.leads_to:
            to = self.spots[block.leads_to]
            links.append(PageLink((box.right() - _FOLIO_ROOM, box.top(), box.right(), box.bottom()), to))
        return links

    def _linked(self, block: TextBlock, ends: list[int]) -> Iterator[tuple[int, int, PageSpot]]:
        """The start, end and destination of each link. Neighbouring runs that lead to one place are one link."""
        start = 0
        for at, run in enumerate(block.runs):
            if at + 1 < len(block.runs) and block.runs[at + 1].to == run.to:
                continue
            if run.to and (to := self.resolve(run.to)) and ends[at + 1] > start:
                yield start, ends[at + 1], self.spots[to]
            start = ends[at + 1]

    def _paint_leader(self, painter: QPainter, block: TextBlock, left: float, right: float, baseline: float) -> None:
        font = font_of(Typeface.BODY if block.runs[0].face is Typeface.BODY else Typeface.STRONG, TEXT)
        right -= write_line(painter, str(self.spots[block.leads_to].page), font, self.inks.accent, right, baseline, 1)
        painter.setPen(QPen(self.inks.rule, 3, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(right - 14, baseline - 2), QPointF(left + 14, baseline - 2))


def _x_of(line: QTextLine, position: int) -> float:
    return cast("tuple[float, int]", line.cursorToX(position))[0]  # its stub does not say so


def _format_range(start: int, length: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    part = QTextLayout.FormatRange()
    part.start, part.length, part.format = start, length, style
    return part
