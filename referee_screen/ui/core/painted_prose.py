"""A paragraph with links, for a list that paints its rows and has no labels."""

import math

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine

from referee_screen.rules.referee.prose import LinkedText, Span, Stress
from referee_screen.ui.core.prose import qt_length, span_format


def _letters(words: str, part: Span | Stress, look: QTextCharFormat) -> QTextLayout.FormatRange:
    letters = QTextLayout.FormatRange()
    letters.start, letters.length = qt_length(words[: part.start]), qt_length(words[part.start : part.end])
    letters.format = look
    return letters


def _stress_format(stress: Stress) -> QTextCharFormat:
    look = QTextCharFormat()
    if stress.is_bold:
        look.setFontWeight(QFont.Weight.Bold)
    else:
        look.setFontItalic(True)
    return look


class PaintedProse:
    """The text, wrapped to a width."""

    def __init__(self, text: LinkedText, font: QFont, width: int) -> None:
        self._layout = QTextLayout(text.words.replace("\n", "\N{LINE SEPARATOR}"), font)
        self._ranges = [(_letters(text.words, span, span_format(span)), span) for span in text.spans]
        stressed = (_letters(text.words, one, _stress_format(one)) for one in text.stresses)
        self._layout.setFormats([*stressed, *(letters for letters, _ in self._ranges)])
        self._layout.beginLayout()
        self.height = 0
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.height += math.ceil(line.height())
        self._layout.endLayout()

    def paint(self, painter: QPainter, corner: QPoint) -> None:
        self._layout.draw(painter, QPointF(corner))

    def span_at(self, point: QPoint) -> Span | None:
        for line in map(self._layout.lineAt, range(self._layout.lineCount())):
            if line.naturalTextRect().contains(QPointF(point)):
                at = line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
                return next((span for one, span in self._ranges if one.start <= at < one.start + one.length), None)
        return None
