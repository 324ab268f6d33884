"""The pin that marks where a lead points. It is painted over the map, since its hex may not be known yet."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.style import MapStyle

_HEAD, _HEIGHT = 10.0, 28.0  # in pixels, at the usual size
_USUAL_HEX = 130.0


def paint_pin(painter: QPainter, middle: QPointF, text: str, style: MapStyle, hex_px: float) -> None:
    """Paints a pin in the hex whose middle is here, clear of the party's token. Its head holds the text."""
    font, scale = sans(13, QFont.Weight.Bold), max(0.85, min(1.8, hex_px / _USUAL_HEX))
    half = max(_HEAD, QFontMetricsF(font).horizontalAdvance(text) / 2 + 6)
    head = QRectF(-half, -_HEIGHT, 2 * half, 2 * _HEAD)
    outline, spike = QPainterPath(), QPainterPath()
    outline.addRoundedRect(head, _HEAD, _HEAD)
    spike.addPolygon(QPolygonF([QPointF(-7, -12), QPointF(), QPointF(7, -12)]))
    painter.save()
    painter.translate(middle + QPointF(0.22, -0.05) * hex_px)
    painter.scale(scale, scale)
    painter.setPen(QPen(style.background, 2, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(style.ink)
    painter.drawPath(outline.united(spike))
    painter.setFont(font)
    painter.setBrush(style.background)
    if text:
        painter.drawText(head, Qt.AlignmentFlag.AlignCenter, text)
    else:
        painter.drawEllipse(head.center(), 3, 3)
    painter.restore()
