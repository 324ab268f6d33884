"""The tiles of one zoom of a hex map, and the rectangles of pixels that they are drawn in."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from referee_screen.hexes.layout import ACROSS

TILE = 256

TileKey = tuple[int, int]  # column and row


class Zoom(NamedTuple):
    hex_px: float  # logical pixels across a hex
    ratio: float  # device pixels to a logical one
    is_rough: bool = False  # it is only ever enlarged, to stand in for another

    @property
    def scale(self) -> float:
        """Device pixels to a map unit."""
        return self.hex_px * self.ratio / ACROSS


class PixelBlock(NamedTuple):
    """A rectangle of the map, in the pixels of one zoom."""

    zoom: Zoom
    pixels: QRect

    @classmethod
    def of(cls, area: QRectF, zoom: Zoom) -> "PixelBlock":
        return cls(zoom, _scaled(area, zoom.scale).toAlignedRect())

    @property
    def area(self) -> QRectF:
        """In map units."""
        return _scaled(QRectF(self.pixels), 1 / self.zoom.scale)

    @property
    def size(self) -> int:
        return _size(self.pixels)

    def at(self, zoom: Zoom) -> "PixelBlock":
        return self if zoom == self.zoom else self.of(self.area, zoom)

    def whole_tiles(self) -> "PixelBlock":
        columns, rows = _covering(self.pixels)
        return self._replace(
            pixels=QRect(columns.start * TILE, rows.start * TILE, len(columns) * TILE, len(rows) * TILE)
        )

    def next_piece(self, stale: QRegion, side: float, middle: QPointF) -> "PixelBlock":
        """What to draw next of its stale part. It is cut evenly into pieces, and that nearest the middle is first."""

        def cuts(start: int, length: int) -> Iterator[tuple[int, int]]:
            count = math.ceil(length / side)
            return pairwise(start + length * n // count for n in range(count + 1))

        whole, target = self.pixels, (middle * self.zoom.scale).toPoint()
        across, down = cuts(whole.x(), whole.width()), cuts(whole.y(), whole.height())
        pieces = (QRect(x, y, right - x, bottom - y) for (x, right), (y, bottom) in product(across, down))
        nearest = min(filter(stale.intersects, pieces), key=lambda one: (one.center() - target).manhattanLength())
        part = stale.intersected(nearest)
        # Hexes that changed side by side are drawn together, and those far apart one by one.
        is_compact = 2 * sum(map(_size, _rects(part))) >= _size(part.boundingRect())
        return self._replace(pixels=part.boundingRect() if is_compact else max(_rects(part), key=_size))


class TileSet:
    """The tiles of one zoom. A tile may be only partly drawn. Regions and points are in that zoom's pixels."""

    def __init__(self) -> None:
        self.tiles: dict[TileKey, QImage] = {}
        self.drawn = QRegion()
        self.fresh = QRegion()  # the part of that which shows the present scene

    def paste(self, image: QImage, pixels: QRect, background: QColor) -> None:
        for key in tiles_in(pixels):
            if key not in self.tiles:
                self.tiles[key] = QImage(TILE, TILE, QImage.Format.Format_RGB32)
                self.tiles[key].fill(background)
            with QPainter(self.tiles[key]) as painter:
                painter.drawImage(pixels.topLeft() - _square(key).topLeft(), image)
        self.drawn, self.fresh = self.drawn.united(pixels), self.fresh.united(pixels)

    def forget(self, pixels: QRect) -> None:
        self.drawn, self.fresh = self.drawn - QRegion(pixels), self.fresh - QRegion(pixels)

    def drop_furthest(self, count: int, middle: QPointF, kept: Container[TileKey]) -> int:
        """Drops up to so many tiles, and returns how many it did."""
        spare, at = [key for key in self.tiles if key not in kept], (middle.x() / TILE - 0.5, middle.y() / TILE - 0.5)
        dropped = sorted(spare, key=lambda key: -math.dist(key, at))[:count]
        for key in dropped:
            del self.tiles[key]
            self.forget(_square(key))
        return len(dropped)

    def paint(self, painter: QPainter, view: QRect) -> None:
        left, top = view.x(), view.y()
        for column, row in tiles_in(view):
            if (image := self.tiles.get((column, row))) is not None:
                painter.drawImage(column * TILE - left, row * TILE - top, image)

    def stand_in(self, painter: QPainter, gaps: QRegion, corner: QPoint, times: float) -> QRegion:
        """Paints itself, so many times larger, in the gaps of another zoom. Returns the part of them that it covers.

        The gaps, and the corner of the view, are in that zoom's pixels.
        """
        source = self.drawn.intersected(_scaled(QRectF(gaps.boundingRect()), 1 / times).toAlignedRect())
        covered = QRegion()
        for rect in _rects(source):
            covered += _stretched(rect, times)
        if not (covered := covered & gaps).isEmpty():
            painter.setClipRegion(covered.translated(-corner))
            for key in self.tiles.keys() & tiles_in(source.boundingRect()):
                if covered.intersects(square := _stretched(_square(key), times)):
                    painter.drawImage(square.translated(-corner), self.tiles[key])
        return covered


def tiles_in(pixels: QRect) -> Iterator[TileKey]:
    return product(*_covering(pixels))


def _scaled(area: QRectF, scale: float) -> QRectF:
    return QRectF(area.topLeft() * scale, area.size() * scale)


def _stretched(rect: QRect, times: float) -> QRect:
    """Each edge is rounded by itself, so that rectangles which touched still do."""
    left, top = round(rect.x() * times), round(rect.y() * times)
    return QRect(left, top, round((rect.right() + 1) * times) - left, round((rect.bottom() + 1) * times) - top)


def _size(rect: QRect) -> int:
    return rect.width() * rect.height()


def _rects(region: QRegion) -> list[QRect]:
    return [region[n] for n in range(region.rectCount())]  # type: ignore[index]


def _square(key: TileKey) -> QRect:
    return QRect(key[0] * TILE, key[1] * TILE, TILE, TILE)


def _covering(pixels: QRect) -> tuple[range, range]:
    """The columns and rows of the tiles that these pixels are in."""
    if pixels.isEmpty():
        return range(0), range(0)
    columns = range(pixels.left() // TILE, pixels.right() // TILE + 1)
    return columns, range(pixels.top() // TILE, pixels.bottom() // TILE + 1)
