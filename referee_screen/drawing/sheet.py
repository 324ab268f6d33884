"""The exported picture."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from referee_screen.drawing.paint import paint_map
from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.layout import bounds
from referee_screen.hexes.scene import Scene


def sheet_size(scene: Scene, hex_px: float) -> QSize:
    left, top, right, bottom = bounds([*scene.hexes, *scene.extent])
    return QSize(round((right - left) * hex_px / 100), round((bottom - top) * hex_px / 100))


def paint_sheet(painter: QPainter, scene: Scene, style: MapStyle, hex_px: float) -> None:
    left, top, right, bottom = bounds([*scene.hexes, *scene.extent])
    painter.save()
    painter.scale(hex_px / 100, hex_px / 100)
    painter.translate(-left, -top)
    paint_map(painter, scene, QRectF(left, top, right - left, bottom - top), style, hex_px)
    painter.restore()
