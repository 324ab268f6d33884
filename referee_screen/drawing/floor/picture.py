"""The referee's own image of a floor, and the part of it that the players are given.

The players' part is cut out before any smoothing, so that no unseen pixel can tint a seen one.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPaintEngine, QPainter, QPainterPath, QPolygonF, QTransform

from referee_screen.common.picture_size import MAX_PICTURE_PIXELS
from referee_screen.drawing.art.brushwork import pixel_size
from referee_screen.drawing.base.images import decode
from referee_screen.drawing.floor.outlines import SQUARE
from referee_screen.floors.plan import FARTHEST
from referee_screen.floors.scene import FloorScene

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_MOST_PIXELS_KEPT = 64_000_000  # a larger picture is shown at half size, to spare the memory
_WHOLLY_COVERED = bytes(255) + b"\xff"  # turns a pixel's coverage into all or nothing


def _read(data: bytes) -> QImage:
    usual_limit = QImageReader.allocationLimit()
    # Qt's own limit, in megabytes, is too low for a battle map of 40 squares by 30.
    QImageReader.setAllocationLimit(4 * MAX_PICTURE_PIXELS // 10**6)
    try:
        return decode(data)
    finally:
        QImageReader.setAllocationLimit(usual_limit)


class _DecodedPicture(NamedTuple):
    width: int  # in the file; halving an odd width drops a column, so a copy cannot tell it
    by_halvings: dict[int, QImage]


@lru_cache(maxsize=2)  # the referee's and the players'
def _decoded(data: bytes) -> _DecodedPicture:
    """The picture, and copies of it that are each half as wide, down to the size of a small preview."""
    image = _read(data)
    if image.hasAlphaChannel():
        with QPainter(image := image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.fillRect(image.rect(), QColor("white"))
    sizes = [image.convertToFormat(QImage.Format.Format_RGB32)]
    while min(sizes[-1].width(), sizes[-1].height()) >= 16:
        wide, high = sizes[-1].width() // 2, sizes[-1].height() // 2
        # Exactly half, so that each pixel comes from its own four and no others.
        even = QRect(0, 0, 2 * wide, 2 * high)
        whole = sizes[-1] if even == sizes[-1].rect() else sizes[-1].copy(even)
        sizes.append(whole.scaled(wide, high, mode=Qt.TransformationMode.SmoothTransformation))
    kept = {halvings: one for halvings, one in enumerate(sizes) if one.width() * one.height() <= _MOST_PIXELS_KEPT}
    return _DecodedPicture(image.width(), kept)


def decoded(data: bytes) -> QImage:
    """A picture the right way up, or a null image if it cannot be read."""
    return next(iter(_decoded(data).by_halvings.values()))


def picture_of(scene: FloorScene) -> QImage | None:
    """The scene's decoded image, or None if it has none or it cannot be read. It is whole, even for the players."""
    image = decoded(scene.picture) if scene.picture else None
    return None if image is None or image.isNull() else image


def picture_area(scene: FloorScene, image: QImage) -> QRectF:
    """The area that the image covers, in squares."""
    wide = min(max(scene.picture_squares, 1), FARTHEST)
    return QRectF(*scene.picture_corner, wide, wide * image.height() / image.width())


def _revealed(scene: FloorScene, image: QImage) -> "BaseGeometry":
    from referee_screen.floors.revealed import revealed, within

    area = picture_area(scene, image)
    return within(revealed(scene), (area.left(), area.top(), area.right(), area.bottom()))


def _extent(area: "BaseGeometry") -> QRectF:
    left, top, right, bottom = (0, 0, 0, 0) if area.is_empty else area.bounds
    return QRectF(left, top, right - left, bottom - top)


def _path(area: "BaseGeometry") -> QPainterPath:
    from referee_screen.floors.revealed import patches_of

    path = QPainterPath()
    for loop in (loop for patch in patches_of(area) for loop in patch):
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in loop]))
        path.closeSubpath()
    return path


def shown_area(scene: FloorScene, image: QImage) -> QRectF:
    """The squares that a view of the picture must take in. For the players, that is only what is revealed."""
    if scene.for_players:
        return _extent(_revealed(scene, image))
    return picture_area(scene, image) & QRectF(-FARTHEST, -FARTHEST, 3 * FARTHEST, 3 * FARTHEST)


def unrevealed_path(scene: FloorScene, image: QImage) -> QPainterPath:
    """The part of the picture that the players cannot see, in the painter's units."""
    path = _path(_revealed(scene, image))
    path.addRect(picture_area(scene, image))
    return QTransform.fromScale(SQUARE, SQUARE).map(path)


def paint_picture(painter: QPainter, scene: FloorScene, image: QImage, background: QColor) -> None:
    """Paints the whole picture or, for the players, the revealed part of it on the background."""
    area, (width, sizes) = picture_area(scene, image), _decoded(scene.picture or b"")
    halvings = min(sizes)
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        # The painter's own smoothing drops fine lines when it shrinks a picture to under half.
        shrinkage = width / area.width() * pixel_size(painter) / SQUARE
        halvings = min(max(halvings, math.floor(math.log2(shrinkage))), max(sizes))
    pixel = 2**halvings / (width / area.width())  # in squares
    part, cut = sizes[halvings], sizes[halvings].rect()
    if scene.for_players:
        seen = _revealed(scene, image)
        part, cut = _cut_out(scene.picture, halvings, seen, scene.picture_corner, pixel, background.rgb())
    if not part.isNull():
        corner = area.topLeft() + cut.topLeft().toPointF() * pixel
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(corner * SQUARE, cut.size().toSizeF() * pixel * SQUARE), part)


@lru_cache(maxsize=2)
def _cut_out(
    data: bytes, halvings: int, seen: "BaseGeometry", corner: tuple[float, float], pixel: float, background: int
) -> tuple[QImage, QRect]:
    """The pixels that lie wholly in what is seen, on the background, and where in the image they came from.

    It is a new image: a clip would leave the whole picture in an SVG or PDF, and a copy would keep its metadata.
    """
    image = _decoded(data).by_halvings[halvings]
    to_pixels = QTransform.fromScale(1 / pixel, 1 / pixel).translate(-corner[0], -corner[1])
    cut = to_pixels.mapRect(_extent(seen)).toAlignedRect() & image.rect()
    part = QImage(cut.size(), QImage.Format.Format_ARGB32_Premultiplied)
    if part.isNull():
        return part, cut
    mask = _mask(to_pixels.map(_path(seen)), cut)
    part.fill(0)
    with QPainter(part) as painter:
        painter.drawImage(0, 0, mask)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.drawImage(part.rect(), image, cut)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        painter.fillRect(part.rect(), QColor(background))
    part.reinterpretAsFormat(QImage.Format.Format_RGB32)
    return part, cut


def _mask(path: QPainterPath, cut: QRect) -> QImage:
    """An image that is solid where the path covers a whole pixel, and clear elsewhere."""
    coverage = QImage(cut.size(), QImage.Format.Format_Alpha8)
    coverage.fill(0)
    with QPainter(coverage) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-cut.topLeft())
        painter.fillPath(path, QColor("black"))
    solid = bytes(coverage.constBits()).translate(_WHOLLY_COVERED)
    return QImage(solid, cut.width(), cut.height(), coverage.bytesPerLine(), coverage.format()).copy()
