"""A paragraph with links, for a widget that paints its words and has no labels."""

import math
from typing import cast

from PySide6.QtCore import QLine, QPoint, QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from referee_screen.drawing.base.text import qt_length
from referee_screen.rules.text.prose import LinkedText, Span, Stress
from referee_screen.ui.core.links.prose import span_format

_UNLIMITED = 1_000_000  # pixels
_ON_THE_LEFT = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
_WRAPPED = QTextOption()
_WRAPPED.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)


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
    """The text, wrapped to a width if it is given one. Keep it for as long as it is shown: it is costly to make."""

    def __init__(self, text: LinkedText, font: QFont, width: int | None, *, marks_spans: bool = True) -> None:
        self.text = text
        layout = self._layout = QTextLayout(text.words.replace("\n", "\N{LINE SEPARATOR}"), font)
        layout.setCacheEnabled(True)  # or the letters would be shaped again at every paint
        layout.setTextOption(_ON_THE_LEFT if width is None else _WRAPPED)
        looks = [_letters(text.words, one, _stress_format(one)) for one in text.stresses]
        looks += [_letters(text.words, span, span_format(span)) for span in text.spans if marks_spans]
        if looks:
            layout.setFormats(looks)
        layout.beginLayout()
        self.width = self.height = 0
        self._room = _UNLIMITED if width is None else width
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._room)
            line.setPosition(QPointF(0, self.height))
            self.width = max(self.width, math.ceil(line.naturalTextWidth()))
            self.height += math.ceil(line.height())
        layout.endLayout()
        first = layout.lineAt(0)
        self._fraction = first.height() - first.ascent() - first.descent()

    def suits(self, width: int | None) -> bool:
        """True if the text would look the same, were it wrapped to this width."""
        room = _UNLIMITED if width is None else width
        if room == self._room:
            return True
        is_on_the_left = self._layout.lineAt(0).naturalTextRect().left() == 0  # not so in Hebrew or Arabic
        return is_on_the_left and self.width <= room and (room < self._room or self._layout.lineCount() == 1)

    def paint(self, painter: QPainter, corner: QPoint, *, centred: bool = False) -> None:
        """Lines are whole pixels tall. `centred` shares out the fraction as a label does, to line up with a button."""
        self._layout.draw(painter, QPointF(corner.x(), corner.y() + self._fraction / 2 if centred else corner.y()))

    def span_at(self, point: QPoint) -> Span | None:
        for line in map(self._layout.lineAt, range(self._layout.lineCount())):
            if line.naturalTextRect().contains(QPointF(point)):
                at = line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
                spans = self.text.spans
                return next((one for one in spans if self._counted(one.start) <= at < self._counted(one.end)), None)
        return None

    def underline(self, span: Span) -> QLine:
        """Where a line would go under the span, as far as the end of the row in which it begins."""
        line = self._layout.lineForTextPosition(self._counted(span.start))
        left, right = (cast("tuple[float, int]", line.cursorToX(self._counted(at)))[0] for at in (span.start, span.end))
        y = round(line.y() + line.ascent()) + 2
        return QLine(round(left), y, round(right), y)

    def _counted(self, position: int) -> int:
        """A position in the words, as Qt counts it."""
        return qt_length(self.text.words[:position])
