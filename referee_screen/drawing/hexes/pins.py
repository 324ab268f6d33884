"""The pin that marks where a lead points. It is painted over the map, since its hex may not be known yet."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes.stamp_cache import Box, Stamper

_HEAD, _HEIGHT = 10.0, 28.0  # in pixels, at the usual size
_USUAL_HEX = 130.0
_USUAL_SPOT = QPointF(0.22, -0.05)  # of a pin's point, in hexes from the middle of its own
_SPOTS = [  # where it may stand instead, in order of choice
    QPointF(side * x, y)
    for x, y in ((0.22, -0.05), (0.38, -0.05), (0.22, 0.2), (0.38, 0.2), (0.22, -0.25), (0.38, -0.25), (0.24, 0.43))
    for side in (1, -1)
]


@lru_cache(maxsize=256)
def _head(text: str) -> QRectF:
    half = max(_HEAD, QFontMetricsF(_font()).horizontalAdvance(text) / 2 + 6)
    return QRectF(-half, -_HEIGHT, 2 * half, 2 * _HEAD)


def _font() -> QFont:
    return sans(13, QFont.Weight.Bold)


def _size(hex_px: float) -> float:
    return max(0.85, min(1.8, hex_px / _USUAL_HEX))


def _tip(middle: QPointF, hex_px: float) -> tuple[float, float]:
    return middle.x() + _USUAL_SPOT.x() * hex_px, middle.y() + _USUAL_SPOT.y() * hex_px


def _about_the_tip(text: str, size: float) -> Box:
    half = (_head(text).right() + 1) * size
    return -half, -(_HEIGHT + 1) * size, half, size


def pin_box(middle: QPointF, text: str, hex_px: float) -> QRectF:
    """What the pin covers in the hex whose middle is here."""
    (x, y), (left, top, right, bottom) = _tip(middle, hex_px), _about_the_tip(text, _size(hex_px))
    return QRectF(x + left, y + top, right - left, bottom - top)


def clear_of(boxes: Sequence[QRectF], middle: QPointF, text: str, hex_px: float) -> QPointF:
    """The middle of a pin's hex, shifted so that the pin stays in the hex and the boxes cover as little as may be."""
    pin = pin_box(middle, text, hex_px)

    def covered(shift: QPointF) -> float:
        overlaps = (pin.translated(shift) & box for box in boxes)
        return sum(one.width() * one.height() for one in overlaps)

    shifts = ((spot - _USUAL_SPOT) * hex_px for spot in _SPOTS)
    return middle + min(shifts, key=covered) if any(map(pin.intersects, boxes)) else middle


def paint_pins(painter: QPainter, pins: Iterable[tuple[QPointF, str]], style: MapStyle, hex_px: float) -> None:
    """Paints pins, clear of the party's token. Each is given as the middle of its hex and the text for its head."""
    size = _size(hex_px)
    with Stamper(painter) as stamper:
        for middle, text in pins:
            stamper.stamp(_tip(middle, hex_px), _about_the_tip(text, size), _paint_pin, text, style, size)


def _paint_pin(painter: QPainter, text: str, style: MapStyle, size: float) -> None:
    head = _head(text)
    outline, spike = QPainterPath(), QPainterPath()
    outline.addRoundedRect(head, _HEAD, _HEAD)
    spike.addPolygon(QPolygonF([QPointF(-7, -12), QPointF(), QPointF(7, -12)]))
    painter.scale(size, size)
    painter.setPen(QPen(style.background, 2, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(style.ink)
    painter.drawPath(outline.united(spike))
    painter.setFont(_font())
    painter.setBrush(style.background)
    if text:
        painter.drawText(head, Qt.AlignmentFlag.AlignCenter, text)
    else:
        painter.drawEllipse(head.center(), 3, 3)
