"""The pictures of a moment: a chest, sack or cog for a find, a medal for a level, a headstone for a death.

Each is drawn about the origin with a radius of 100, and scaled to its place.
"""

from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

from referee_screen.drawing.art.brushwork import paint_glow
from referee_screen.drawing.base.images import face_square
from referee_screen.drawing.base.style import PARCHMENT, faded
from referee_screen.players.view import Face, ShownMoment
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, LAMP, NIGHT, serif, write
from referee_screen.ui.players.boards.cards import read_picture

_GOLD, _PALE_GOLD, _INK = QColor("#e6ae42"), QColor("#ffe6a0"), QColor("#1a1008")
_WOOD, _DARK_WOOD, _IRON = QColor("#7a4a26"), QColor("#3d2312"), QColor("#2b2724")
_STONE, _DARK_STONE = QColor("#8d9199"), QColor("#3b3e45")


def count_in(moment: ShownMoment) -> int:
    return len(moment.faces) + (0 if moment.kind in ("level", "death") else 1)


def paint_emblems(painter: QPainter, moment: ShownMoment, middle: QPointF, radius: float, step: float) -> None:
    """Paints them in a row about `middle`, `step` apart."""
    count = count_in(moment)
    for index in reversed(range(count)):
        painter.save()
        painter.translate(middle + QPointF(step * (index - (count - 1) / 2), 0))
        painter.scale(radius / 100, radius / 100)
        if index < len(moment.faces):
            (_paint_headstone if moment.kind == "death" else _paint_medal)(painter, moment.faces[index])
        else:
            {"treasure": _paint_chest, "thing": _paint_sack, "artifact": _paint_device}[moment.kind](painter)
        painter.restore()


def paint_rays(painter: QPainter, middle: QPointF, reach: float) -> None:
    rays = QPainterPath()
    for index in range(24):
        half = 1.6 if index % 2 else 3.4
        ends = (middle + QLineF.fromPolar(reach, index * 15 + way * half).p2() for way in (-1, 1))
        rays.addPolygon(QPolygonF([middle, *ends]))
    light = QRadialGradient(middle, reach)
    for stop, opacity in ((0, 0.42), (0.45, 0.12), (0.75, 0.025), (1, 0)):
        light.setColorAt(stop, faded(LAMP, opacity))
    painter.fillPath(rays, light)
    paint_glow(painter, middle, reach * 0.6, LAMP, 0.3)


@lru_cache(maxsize=12)
def _portrait(data: bytes, side: int, *, is_grey: bool) -> QImage:
    """The face in a picture, as a square on parchment."""
    image = read_picture(data)
    if image.isNull():
        return image
    square = QImage(side, side, QImage.Format.Format_RGB32)
    square.fill(PARCHMENT.background)
    with QPainter(square) as painter:
        how = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        painter.drawImage(0, 0, face_square(image).scaled(side, side, *how))
    return square.convertToFormat(QImage.Format.Format_Grayscale8) if is_grey else square


def _paint_face(painter: QPainter, face: Face, frame: QPainterPath, initial: QColor, *, is_grey: bool) -> None:
    """Paints the character's picture in the frame or, without one, the first letter of their name."""
    bounds = frame.boundingRect()
    side = max(1, round(bounds.height() * painter.deviceTransform().m11()))
    image = _portrait(face.picture, side, is_grey=is_grey) if face.picture else QImage()
    if image.isNull():
        write(painter, bounds.translated(0, -2), face.name.strip()[:1].upper(), serif(112), initial, CENTRED)
        return
    square = QRectF(0, 0, bounds.height(), bounds.height())
    square.moveCenter(bounds.center())
    painter.save()
    painter.setClipPath(frame)
    painter.drawImage(square, image)
    painter.restore()


def _disc(radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), radius, radius)
    return path


def _shaded(top: QColor, bottom: QColor, start: float = -100, end: float = 100) -> QLinearGradient:
    shade = QLinearGradient(0, start, 0, end)
    shade.setColorAt(0, top)
    shade.setColorAt(1, bottom)
    return shade


def _paint_medal(painter: QPainter, face: Face) -> None:
    painter.fillPath(_disc(103), NIGHT)
    painter.fillPath(_disc(100), _shaded(_PALE_GOLD, QColor("#a86c1c")))
    painter.fillPath(_disc(86), _shaded(QColor("#3a2a18"), _INK))
    _paint_face(painter, face, _disc(86), _PALE_GOLD, is_grey=False)
    painter.strokePath(_disc(86), QPen(_INK, 2.5))
    for index in range(36):
        painter.fillPath(_disc(1.7).translated(QLineF.fromPolar(93.5, index * 10).p2()), faded(_INK, 0.55))


def _arch(half: float, top: float, bottom: float) -> QPainterPath:
    path = QPainterPath(QPointF(-half, bottom))
    path.arcTo(QRectF(-half, top, 2 * half, 2 * half), 180, -180)
    path.lineTo(half, bottom)
    path.closeSubpath()
    return path


def _paint_headstone(painter: QPainter, face: Face) -> None:
    stone, niche = _arch(80, -104, 92), _arch(66, -90, 72)
    painter.strokePath(stone, QPen(NIGHT, 6))
    painter.fillPath(stone, _shaded(_STONE, _DARK_STONE))
    painter.fillPath(niche, _shaded(QColor("#15161a"), QColor("#2a2c32")))
    _paint_face(painter, face, niche, _STONE, is_grey=True)
    painter.strokePath(niche, QPen(QColor("#15161a"), 2.5))
    painter.setPen(QPen(QColor("#15161a"), 1.4))
    painter.drawPolyline([QPointF(x, y) for x, y in ((52, -85), (50, -79), (45, -77), (44, -73))])
    painter.drawPolyline([QPointF(x, y) for x, y in ((-80, 34), (-74, 38), (-73, 45), (-67, 49))])
    painter.setPen(QPen(NIGHT, 2))
    painter.setBrush(_shaded(_STONE.darker(130), _DARK_STONE.darker(130), 88, 106))
    painter.drawRoundedRect(QRectF(-95, 88, 190, 17), 3, 3)


def _paint_chest(painter: QPainter) -> None:
    line = QPen(_INK, 3, j=Qt.PenJoinStyle.RoundJoin)
    lid = QPainterPath(QPointF(-80, 0))
    lid.lineTo(-88, -62)
    lid.cubicTo(-70, -100, 70, -100, 88, -62)
    lid.lineTo(80, 0)
    painter.setPen(line)
    painter.setBrush(_WOOD)
    painter.drawPath(lid)
    painter.save()
    painter.scale(0.87, 0.87)
    painter.setBrush(_shaded(_INK, QColor("#9a5a1c"), -90, 0))
    painter.drawPath(lid)
    painter.restore()
    paint_glow(painter, QPointF(0, -20), 80, _PALE_GOLD, 0.6)
    rng = Random(3)
    for row in range(7):
        reach = 12 + row * 10.5
        for step in range(row + 2):
            x = -reach + 2 * reach * step / (row + 1) + rng.uniform(-3, 3)
            _paint_coin(painter, QPointF(x, -42 + row * 7 + abs(x) / 9 + rng.uniform(-2, 2)), rng)
    painter.setPen(line)
    painter.setBrush(_shaded(_WOOD, _DARK_WOOD, 6, 88))
    painter.drawRoundedRect(QRectF(-86, 8, 172, 80), 4, 4)
    painter.setPen(QPen(faded(_INK, 0.6), 1.6))
    painter.drawLines([QLineF(-86, y, 86, y) for y in (40, 62)])
    painter.setPen(line)
    painter.setBrush(_IRON)
    for band in (QRectF(-66, 8, 17, 80), QRectF(49, 8, 17, 80), QRectF(-90, 6, 180, 14), QRectF(-90, 79, 180, 12)):
        painter.drawRoundedRect(band, 2, 2)
    for x in (-57.5, 57.5):
        for y in (13, 33, 50, 67, 85):
            painter.fillPath(_disc(2.2).translated(x, y), _GOLD)
    painter.setBrush(_shaded(_PALE_GOLD, _GOLD, 10, 50))
    painter.drawRoundedRect(QRectF(-15, 12, 30, 38), 6, 6)
    painter.fillPath(_disc(5).translated(0, 27), _INK)
    painter.fillRect(QRectF(-2.2, 28, 4.4, 14), _INK)
    for x, y in ((-97, 94), (-78, 98), (72, 97), (94, 93), (88, 99)):
        _paint_coin(painter, QPointF(x, y), rng)
    for x, y, size in ((-34, -44, 13), (40, -30, 9), (8, -62, 7)):
        _paint_glint(painter, QPointF(x, y), size)


def _paint_sack(painter: QPainter) -> None:
    body = QPainterPath(QPointF(-22, -46))
    body.cubicTo(-62, -24, -96, 30, -80, 72)
    body.cubicTo(-68, 104, 68, 104, 80, 72)
    body.cubicTo(96, 30, 62, -24, 22, -46)
    neck = QPainterPath(QPointF(-20, -46))
    neck.quadTo(-30, -70, -50, -84)
    for control, end in (
        ((-32, -102), (-16, -88)),
        ((2, -106), (18, -90)),
        ((36, -100), (48, -82)),
        ((28, -68), (20, -46)),
    ):
        neck.quadTo(*control, *end)
    painter.setPen(QPen(_INK, 3, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(_shaded(QColor("#d2ac70"), _WOOD))
    painter.drawPath(neck)
    painter.drawPath(body)
    folds = QPainterPath()
    for x, y in ((-52, 12), (-18, -4), (20, 0), (54, 18), (-18, -84), (16, -84)):
        folds.moveTo(x / 4, -46)
        folds.quadTo(x * 0.7, (y - 46) / 2, x, y)
    painter.strokePath(folds, QPen(faded(_INK, 0.55), 2, c=Qt.PenCapStyle.RoundCap))
    cord = QPainterPath(QPointF(22, -46))
    cord.cubicTo(52, -52, 60, -34, 72, -26)
    for colour, width in ((_INK, 9), (_GOLD, 4.5)):
        painter.strokePath(cord, QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(_GOLD)
    for top in (-54, -46):
        painter.drawRoundedRect(QRectF(-27, top, 54, 9), 4.5, 4.5)
    write(painter, QRectF(-60, -10, 120, 100), "?", serif(84), _INK, CENTRED)


def _paint_coin(painter: QPainter, at: QPointF, rng: Random) -> None:
    painter.save()
    painter.translate(at)
    painter.rotate(rng.uniform(-22, 22))
    painter.setPen(QPen(QColor("#6b4210"), 1.3))
    painter.setBrush(rng.choice((_GOLD, _GOLD, _PALE_GOLD)))
    painter.drawEllipse(QPointF(), 12, 6.5)
    painter.restore()


def _paint_glint(painter: QPainter, at: QPointF, size: float) -> None:
    points = (at + QLineF.fromPolar(size / 5 if step % 2 else size, step * 45).p2() for step in range(8))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("white"))
    painter.drawPolygon(QPolygonF(list(points)))


def _paint_device(painter: QPainter) -> None:
    """Paints a cog, which is the same for every artifact so that it says nothing of what one is."""
    teeth = ((-11, 82), (-6.5, 100), (6.5, 100), (11, 82))
    cog = [QLineF.fromPolar(out, tooth * 30 + turn).p2() for tooth in range(12) for turn, out in teeth]
    painter.setPen(QPen(_INK, 3, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(_shaded(_PALE_GOLD, QColor("#8a5616")))
    painter.drawPolygon(QPolygonF(cog))
    painter.setBrush(_INK)
    painter.drawEllipse(QPointF(), 62, 62)
    paint_glow(painter, QPointF(), 62, QColor("#6fd6cf"), 0.6)
    for index in range(12):
        painter.fillPath(_disc(2.6).translated(QLineF.fromPolar(73, index * 30).p2()), faded(_INK, 0.7))
    write(painter, QRectF(-60, -62, 120, 120), "?", serif(100), board.TEXT, CENTRED)
