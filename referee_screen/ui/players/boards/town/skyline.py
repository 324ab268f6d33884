"""A drawing of the town at dusk, with the borehole's headframe in the middle."""

from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QPolygonF

from referee_screen.drawing.art.brushwork import paint_glow
from referee_screen.drawing.base.style import DARK, faded
from referee_screen.drawing.hexes.marks import paint_lantern
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import LAMP, NIGHT, TEXT

# From the farthest street to the nearest: its colour, the size of its houses and how far up the hill it stands.
_STREETS = (("#3a2a22", 0.55, 190), ("#281d18", 0.78, 90), ("#14110e", 1.05, 0))
_IRON = QColor("#0a0807")


def paint_town(painter: QPainter, reach: float, height: float) -> None:
    """Paints the town, with the origin at the foot of the headframe. Fixed seeds make it the same every time."""
    sky = QLinearGradient(0, -height, 0, 0)
    for stop, tint in ((0, NIGHT), (0.3, QColor("#1d1a24")), (0.62, QColor("#5a3a2c")), (1, QColor("#b9742f"))):
        sky.setColorAt(stop, tint)
    painter.fillRect(QRectF(-reach, -height, 2 * reach, height), sky)
    painter.setPen(Qt.PenStyle.NoPen)
    rng = Random(1)
    for _ in range(90):
        painter.setBrush(faded(TEXT, rng.uniform(0.15, 0.8)))
        size = rng.uniform(1, 2.4)
        painter.drawEllipse(QPointF(rng.uniform(-reach, reach), -height * rng.uniform(0.55, 0.98)), size, size)
    for street, (colour, size, rise) in enumerate(_STREETS):
        for way in (-1, 1):
            rng, out = Random(street * 7 + way + 2), 210.0 if rise == 0 else 0.0
            while out < reach:
                wide = rng.uniform(90, 160) * size
                _paint_house(painter, rng, min(way * out, way * (out + wide)), wide, rise, size, QColor(colour))
                out += wide - 1
    _paint_headframe(painter)


def _paint_house(
    painter: QPainter, rng: Random, left: float, wide: float, rise: float, size: float, colour: QColor
) -> None:
    is_tower = rng.random() < 0.3 and wide < 112 * size
    eaves = -rise - rng.uniform(85, 150) * size - (90 * size if is_tower else 0)
    ridge, right = eaves - wide * (1.15 if is_tower else rng.uniform(0.4, 0.68)), left + wide
    hip = 0 if is_tower else rng.choice((0, 0, wide * 0.26))
    roof = ((left - 7 * size, eaves), (left + wide / 2 - hip, ridge), (left + wide / 2 + hip, ridge))
    outline = ((left, 0.0), (left, eaves), *roof, (right + 7 * size, eaves), (right, eaves), (right, 0.0))
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in outline]))
    if not is_tower:
        painter.drawRect(QRectF(left + wide * rng.choice((0.2, 0.68)), ridge + 2 * size, 14 * size, eaves - ridge))
    for down in (16, 62):
        for share in (0.26, 0.5, 0.74):
            if rng.random() < 0.38:
                pane = QRectF(left + wide * share - 6 * size, eaves + down * size, 12 * size, 19 * size)
                paint_glow(painter, pane.center(), 30 * size, LAMP, 0.22)
                painter.setBrush(faded(QColor("#ffd777"), min(1.0, size * rng.uniform(0.7, 1))))
                painter.drawRoundedRect(pane, 2, 2)


def _paint_headframe(painter: QPainter) -> None:
    paint_glow(painter, QPointF(0, -110), 300, LAMP, 0.5)
    legs = [QLineF(way * 130, 0, way * 34, -390) for way in (-1, 1)]
    stages = [QLineF(legs[0].pointAt(share), legs[1].pointAt(share)) for share in (0.5, 0.76, 1)]
    braces = [
        QLineF(low.pointAt(end), high.pointAt(1 - end)) for low, high in (stages[:2], stages[1:]) for end in (0, 1)
    ]
    hub = QPointF(0, -420)
    spokes = [QLineF.fromPolar(68, angle).translated(hub) for angle in range(15, 375, 45)]
    for width, lines in ((15, legs), (10, stages), (6, braces), (4, [*spokes, QLineF(0, -420, 0, -140)])):
        painter.setPen(QPen(_IRON, width))
        painter.drawLines(lines)
    painter.setPen(QPen(_IRON, 9))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(hub, 68, 68)
    board.paint_plate(painter, QRectF(-165, -34, 330, 34), _IRON, 0)
    painter.translate(0, -108)
    paint_lantern(painter, 32, DARK)
