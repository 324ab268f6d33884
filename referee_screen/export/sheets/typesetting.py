"""Paragraphs for print. Text is only ever laid out, never parsed, so none of it can become markup."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.style import MapStyle, mix

TEXT = 36  # dots, which is a little over 8.5 points
LEADING = 1.24

_BREAKS = re.compile("\r\n|[\r\n\u2029]")
_CONTROLS = re.compile("[\x00-\x1f\x7f]")


class Typeface(Enum):
    BODY = auto()
    STRONG = auto()
    ALOUD = auto()
    HEADING = auto()
    STRUCK = auto()


class Inks(NamedTuple):
    """The colours of a page of text."""

    paper: QColor
    text: QColor
    muted: QColor
    accent: QColor
    rule: QColor
    wash: QColor

    @classmethod
    def of(cls, style: MapStyle) -> Self:
        """The colours that go with a map style. Parchment's text pages are white, to spare the printer."""
        paper = QColor("white") if style.is_light else style.background
        wash = mix(paper, style.background, 0.45) if style.is_light and style.washes else mix(paper, style.ink, 0.07)
        return cls(paper, style.ink, mix(style.ink, paper, 0.3), style.accent, mix(style.grid, style.ink, 0.1), wash)


def font_of(face: Typeface, size: int) -> QFont:
    if face in (Typeface.ALOUD, Typeface.HEADING):
        font = serif(round(size * 1.05), italic=face is Typeface.ALOUD)
    else:
        font = sans(size, QFont.Weight.Bold if face is Typeface.STRONG else QFont.Weight.Normal)
    font.setStrikeOut(face is Typeface.STRUCK)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures and alternate glyphs would stop a PDF's text from being searched.
    for feature in ("liga", "calt", "lnum"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def write_line(
    painter: QPainter, text: str, font: QFont, colour: QColor, x: float, baseline: float, align: float = 0
) -> float:
    """Draws one line of text and returns its width. `align` is 0 for left, 0.5 for centred and 1 for right."""
    width = QFontMetricsF(font).horizontalAdvance(text)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(QPointF(x - align * width, baseline), text)
    return width


class TextRun(NamedTuple):
    text: str
    face: Typeface = Typeface.BODY
    ink: str = "text"
    size: int = 0  # 0 is the paragraph's


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: tuple[TextRun, ...]
    size: int = TEXT
    indent: float = 0
    before: float = 8  # the space above it
    marker: TextRun | None = None  # a bullet or number, which hangs in the indent
    keep_with_next: bool = False
    ruled: bool = False  # it has a line above it
    tint_from: float | None = None  # it has a tinted background, from this far in
    centred: bool = False
    topic: str = ""  # the hex that it begins, for the page's header


@dataclass(frozen=True, slots=True)
class PageFigure:
    height: float
    paint: Callable[[QPainter, QRectF], None]
    before: float = 16
    floats: bool = False  # it may shrink a little, or wait for the next column while the text goes on
    keep_with_next: bool = False
    topic: str = ""


Block = Paragraph | PageFigure


class Typesetter:
    def __init__(self, inks: Inks) -> None:
        self.inks = inks
        self._formats: dict[tuple[Typeface, str, int], QTextCharFormat] = {}

    def _format(self, run: TextRun, size: int) -> QTextCharFormat:
        key = run.face, run.ink, run.size or size
        if key not in self._formats:
            made = self._formats[key] = QTextCharFormat()
            made.setFont(font_of(run.face, key[2]))
            made.setForeground(getattr(self.inks, run.ink))
        return self._formats[key]

    def lay_out(self, paragraph: Paragraph, width: float) -> QTextLayout:
        texts = [_CONTROLS.sub(" ", _BREAKS.sub("\u2028", run.text)) for run in paragraph.runs]
        layout, ranges, start = QTextLayout("".join(texts)), [], 0
        for run, text in zip(paragraph.runs, texts, strict=True):
            part = QTextLayout.FormatRange()
            part.start, part.length = start, len(text.encode("utf-16-le", "replace")) // 2
            part.format = self._format(run, paragraph.size)
            ranges.append(part)
            start += part.length
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if paragraph.centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setFont(self._format(TextRun(""), paragraph.size).font())
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - paragraph.indent - (0 if paragraph.tint_from is None else 14))
        layout.endLayout()
        return layout

    def paint(self, painter: QPainter, paragraph: Paragraph, box: QRectF, lines: range) -> None:
        layout, size = self.lay_out(paragraph, box.width()), paragraph.size
        if paragraph.tint_from is not None:
            painter.fillRect(box.adjusted(paragraph.tint_from, -6, 0, 6), self.inks.wash)
            painter.fillRect(
                QRectF(box.left() + paragraph.tint_from, box.top() - 6, 4, box.height() + 12), self.inks.accent
            )
        if paragraph.ruled and not lines.start:
            painter.fillRect(QRectF(box.left(), box.top() - 12, box.width(), 3), self.inks.text)
        left, baseline = box.left() + paragraph.indent, box.top() + size * 0.95
        if (marker := paragraph.marker) and not lines.start:
            font = font_of(marker.face, marker.size or size)
            write_line(painter, marker.text, font, getattr(self.inks, marker.ink), left - 14, baseline, 1)
        for number in lines:
            line = layout.lineAt(number)
            line.draw(painter, QPointF(left, baseline - line.ascent()))
            baseline += size * LEADING
