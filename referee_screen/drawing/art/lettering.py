"""A hex's number and name. Text is set in whole pixels, so the painter is scaled back to them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.fonts import sans, serif
from referee_screen.drawing.style import MapStyle, Tone, faded, mix
from referee_screen.hexes.terms import Known

NUMBERS_FROM = 40
NAMES_FROM = 88

_LONGEST = 200  # characters; more could never be shown, and would only be slow to measure


def paint_known(painter: QPainter, at: QPointF, radius: float, known: Known, colour: QColor) -> None:
    """Nothing for a hex that is only rolled, a ring once it is seen, and a full disc once it is explored."""
    if known is not Known.ROLLED:
        painter.setPen(pen(colour, max(0.99, radius * 0.4)))
        painter.setBrush(colour if known is Known.EXPLORED else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius, radius)


class Letterer:
    """Holds the fonts for one size of hex."""

    def __init__(self, style: MapStyle, hex_px: float, *, large: bool = False) -> None:
        self._style = style
        self._hex_px = hex_px
        self._unit = hex_px / 100
        self._number_px = round(max(8, 5.6 + hex_px * 0.04, hex_px * (0.15 if large else 0.055)))
        self._number_font = sans(self._number_px, QFont.Weight.DemiBold)
        self._number_metrics = QFontMetricsF(self._number_font)

    def number(self, painter: QPainter, label: str, known: Known | None) -> None:
        """In the north-west corner, beside the way north. An unrolled hex has no `known`."""
        style, size, unit = self._style, self._number_px, self._unit
        width = self._number_metrics.horizontalAdvance(label)
        mark = size * 0.72 if known in (Known.SEEN, Known.EXPLORED) else 0
        # A number too long for the corner runs on across the way, rather than into the next hex.
        left = max(-8.5 * unit - width - mark, -46 * unit)
        top = -48.6 * unit
        painter.save()
        painter.scale(1 / unit, 1 / unit)
        colour = mix(style.grid, style.ink, 0.16)
        if known:
            colour = style.palettes[known][Tone.LABEL]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(style.rock, 0.92))
            plate = QRectF(left - size * 0.14, top, width + mark + size * 0.28, size * 0.98)
            painter.drawRoundedRect(plate, size * 0.3, size * 0.3)
            paint_known(painter, QPointF(left + size * 0.3, top + size * 0.5), size * 0.2, known, colour)
        painter.setFont(self._number_font)
        painter.setPen(colour)
        painter.drawText(QPointF(left + mark, top + size * 0.82), label)
        painter.restore()

    def name(self, painter: QPainter, name: str, known: Known) -> None:
        """On a plate near the foot of the hex, clear of the ways."""
        text = " ".join(name[:_LONGEST].split())
        if not text:
            return
        style, unit = self._style, self._unit
        size = round(max(11, 7 + self._hex_px * 0.042, self._hex_px * 0.062))
        font = serif(size, italic=True)
        metrics = QFontMetricsF(font)
        lines = _wrapped(text, metrics, (84 if self._hex_px < 110 else 76) * unit, 1 if self._hex_px < 110 else 2)
        width = max(map(metrics.horizontalAdvance, lines)) + size * 0.8
        height = size * (1.05 * len(lines) + 0.2)
        plate = QRectF(-width / 2, 43 * unit - height, width, height)
        colour = style.palettes[known][Tone.LABEL]
        painter.save()
        painter.scale(1 / unit, 1 / unit)
        painter.setPen(pen(mix(style.background, colour, 0.45), max(0.99, size / 20)))
        painter.setBrush(faded(style.background, 0.94))
        painter.drawRoundedRect(plate, size * 0.25, size * 0.25)
        # Some scripts can stack marks to any height.
        painter.setClipRect(plate.adjusted(0, -size * 0.3, 0, size * 0.2), Qt.ClipOperation.IntersectClip)
        painter.setFont(font)
        painter.setPen(mix(colour, style.ink, 0.5))
        for n, line in enumerate(lines):
            painter.drawText(QPointF(-metrics.horizontalAdvance(line) / 2, plate.top() + size * (0.9 + 1.05 * n)), line)
        painter.restore()


def _wrapped(text: str, metrics: QFontMetricsF, width: float, most: int) -> list[str]:
    lines = [text]
    if most > 1 and metrics.horizontalAdvance(text) > width:
        spaces = [n for n, letter in enumerate(text) if letter == " " and metrics.horizontalAdvance(text[:n]) <= width]
        if spaces:
            cut = min(spaces, key=lambda n: abs(n - len(text) / 2))
            lines = [text[:cut], text[cut + 1 :]]
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]
