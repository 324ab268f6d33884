"""Paints the largest words on the players' screen, a cached letter at a time.

Qt caches only small letters. Large ones it fills afresh each time, slowly, and not always quite alike.
"""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QTextLayout

from referee_screen.drawing.hexes.stamp_cache import Box, Stamper


@dataclass(frozen=True, eq=False)
class _Letter:
    outline: QPainterPath
    box: Box


_letters: dict[tuple[str, str, float, int], _Letter] = {}  # by family, style, size and glyph


def _letter_of(outline: QPainterPath) -> _Letter:
    outline.setFillRule(Qt.FillRule.WindingFill)
    box = outline.controlPointRect()
    return _Letter(outline, (box.left(), box.top(), box.right(), box.bottom()))


def _paint_letter(painter: QPainter, letter: _Letter, rgba: int) -> None:
    painter.fillPath(letter.outline, QColor.fromRgba(rgba))


def paint_large(painter: QPainter, start: QPointF, text: str, font: QFont, colour: QColor) -> None:
    """Paints one line, whose baseline begins at `start`."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    left, top, rgba = start.x(), start.y() - line.ascent(), colour.rgba()
    with Stamper(painter) as stamper:
        for run in layout.glyphRuns():
            raw = run.rawFont()
            face = raw.familyName(), raw.styleName(), raw.pixelSize()
            for index, at in zip(run.glyphIndexes(), run.positions(), strict=True):
                if (letter := _letters.get(key := (*face, index))) is None:
                    letter = _letters[key] = _letter_of(raw.pathForGlyph(index))
                stamper.stamp((left + at.x(), top + at.y()), letter.box, _paint_letter, letter, rgba)
