"""The referee's own image of a structure, and the fog of war that masks it for the players."""

import math
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPaintEngine, QPainter

from referee_screen.drawing.art.brushwork import pixel_size
from referee_screen.drawing.floor.outlines import SQUARE
from referee_screen.floors.plan import FARTHEST, block, extent
from referee_screen.floors.scene import FloorScene


@lru_cache(maxsize=2)
def _decoded(data: bytes) -> QImage:
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    return reader.read()


def picture_of(scene: FloorScene) -> QImage | None:
    """The scene's decoded image, or None if it has none or it cannot be read."""
    image = _decoded(scene.picture) if scene.picture else None
    return None if image is None or image.isNull() else image


def picture_area(scene: FloorScene, image: QImage) -> QRectF:
    """The area that the image covers, in squares."""
    wide = min(max(scene.picture_squares, 1), FARTHEST)
    return QRectF(0, 0, wide, wide * image.height() / image.width())


def paint_picture(painter: QPainter, scene: FloorScene, image: QImage, background: QColor) -> None:
    area = picture_area(scene, image)
    if scene.for_players:
        image, area = _seen_part(scene, image, image.width() / area.width(), background)
    if image.isNull():
        return
    target = QRectF(area.topLeft() * SQUARE, area.size() * SQUARE)
    pixels = math.ceil(target.width() / pixel_size(painter))
    # The painter's own smoothing drops fine lines when it shrinks a picture by much.
    if painter.paintEngine().type() == QPaintEngine.Type.Raster and pixels < image.width():
        image = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def _seen_part(scene: FloorScene, image: QImage, size: float, background: QColor) -> tuple[QImage, QRectF]:
    """The part of the image that lies in seen rooms, and its area in squares.

    It is a new image: a clip would leave the whole picture in an SVG or PDF, and a copy would keep its metadata.
    """
    seen = scene.plan.owners()
    if not seen:
        return QImage(), QRectF()

    def pixels(left: int, top: int, wide: int, high: int) -> QRect:
        return QRectF(left * size, top * size, wide * size, high * size).toAlignedRect()

    left, top, wide, high = extent(seen)
    cut = pixels(left, top, wide, high).intersected(image.rect())
    part = QImage(cut.size(), QImage.Format.Format_RGB32)
    if not part.isNull():
        part.fill(QColor("white"))
        with QPainter(part) as painter:
            painter.translate(-cut.topLeft())
            painter.drawImage(cut, image, cut)
            for square in block(left - 1, top - 1, wide + 2, high + 2):
                if square not in seen:
                    painter.fillRect(pixels(*square, 1, 1), background)
    return part, QRectF(cut.x() / size, cut.y() / size, cut.width() / size, cut.height() / size)
