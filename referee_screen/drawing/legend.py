"""The key to the map."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.scene import Scene


def legend_size(scene: Scene, scale: float = 1.0) -> QSizeF:
    return QSizeF(170, 200) * scale


def paint_legend(painter: QPainter, scene: Scene, style: MapStyle, scale: float = 1.0) -> None:
    painter.fillRect(QRectF(QPointF(), legend_size(scene, scale)), style.background)
