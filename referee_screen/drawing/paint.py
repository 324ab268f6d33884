"""Paints a scene in map units."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.layout import centre, places_in, towards
from referee_screen.hexes.scene import Scene

OVERHANG = 24.0


def paint_map(painter: QPainter, scene: Scene, area: QRectF, style: MapStyle, hex_px: float) -> None:
    painter.fillRect(area, style.background)
    painter.setPen(QPen(style.ink, 10))
    for place in places_in(area.left() - 9, area.top() - 9, area.right() + 9, area.bottom() + 9):
        if found := scene.hexes.get(place):
            middle = QPointF(*centre(place))
            for side in DIRECTIONS:
                if found.sides[side].is_opening:
                    painter.drawLine(middle, middle + QPointF(*towards(side)))


def paint_party(painter: QPainter, place: Place, style: MapStyle, hex_px: float) -> None:
    painter.setBrush(style.accent)
    painter.drawEllipse(QPointF(*centre(place)), 12, 12)
