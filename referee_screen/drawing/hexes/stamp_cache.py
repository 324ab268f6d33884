"""A cache of stamps (sprites): small pictures that are drawn once for each zoom, and then only copied.

In a PDF or SVG, and very close up, each is drawn afresh instead.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from math import floor, isclose
from typing import NamedTuple, Self, TypeVarTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QTransform

from referee_screen.hexes.layout import Point

MAX_BYTES = 56 * 2**20
_LEAST_BYTES, _BYTES_A_PIXEL = 28 * 2**20, 14  # for a screen: enough to cover it three or four times
_LARGEST = 3.2  # device pixels to a map unit; at a larger scale, nothing is cached
_HALF_PIXELS_UNDER = 0.34  # below this scale an error of half a pixel shows, so stamps snap to half pixels
_OVERHEAD = 700  # bytes that a stamp costs besides its pixels
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing

Args = TypeVarTuple("Args")
Box = tuple[float, float, float, float]  # left, top, right and bottom


def around(reach: float, at: complex = 0) -> Box:
    return at.real - reach, at.imag - reach, at.real + reach, at.imag + reach


class _Stamp(NamedTuple):
    image: QImage
    left: int
    top: int


class _StampCache:
    """An LRU cache of stamps, limited in bytes. They are never changed once made, so threads may share them."""

    def __init__(self) -> None:
        self._stamps: OrderedDict[Hashable, _Stamp] = OrderedDict()
        self._lock = threading.Lock()
        self.bytes = 0

    def get(self, key: Hashable) -> _Stamp | None:
        try:
            self._stamps.move_to_end(key)
            return self._stamps[key]
        except KeyError:
            return None

    def keep(self, key: Hashable, stamp: _Stamp) -> None:
        with self._lock:
            if self._stamps.setdefault(key, stamp) is stamp:
                self.bytes += stamp.image.sizeInBytes() + _OVERHEAD
        self._trim(MAX_BYTES)

    def trim_for_screen(self, pixels: int) -> None:
        """A screen keeps what it has drawn in tiles, and so needs fewer stamps than an export of a whole level."""
        self._trim(max(_LEAST_BYTES, _BYTES_A_PIXEL * pixels))

    def _trim(self, most: int) -> None:
        with self._lock:
            while self.bytes > most:
                self.bytes -= self._stamps.popitem(last=False)[1].image.sizeInBytes() + _OVERHEAD


CACHE = _StampCache()


class Stamper:
    """Draws through the stamp cache. It takes over a painter inside a `with`, and keeps that painter's units."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self._base, device = painter.transform(), painter.deviceTransform()
        self._scale = round(device.m11(), 7)
        self._in_pixels = device.inverted()[0] * self._base
        self._parts = 2 if self._scale < _HALF_PIXELS_UNDER else 1
        self._steps = self._scale * self._parts  # places to snap to, in a map unit
        # A little over a half, so that no rounding error can make two tiles disagree.
        self._x, self._y = (offset * self._parts + 0.5013 for offset in (device.dx(), device.dy()))
        self.uses_cache = (
            painter.paintEngine().type() == QPaintEngine.Type.Raster
            and not device.isRotating()
            and isclose(device.m11(), device.m22(), rel_tol=1e-4)
            and 0 < self._scale <= _LARGEST
        )

    def __enter__(self) -> Self:
        self.painter.save()
        self.painter.setRenderHints(_SMOOTH)
        if self.uses_cache:
            self.painter.setTransform(self._in_pixels)
        return self

    def __exit__(self, *_: object) -> None:
        self.painter.restore()

    def _snapped(self, at: Point) -> tuple[int, int]:
        return floor(at[0] * self._steps + self._x), floor(at[1] * self._steps + self._y)

    def draw(self, at: Point, draw: Callable[[QPainter, *Args], None], *args: *Args) -> None:
        """Draws with the painter's origin at this place, just where a stamp's would be."""
        painter = self.painter
        painter.save()
        if self.uses_cache:
            x, y = self._snapped(at)
            place = QTransform(self._scale, 0, 0, self._scale, x / self._parts, y / self._parts)
            painter.setTransform(place, combine=True)
        else:
            painter.translate(*at)
        draw(painter, *args)
        painter.restore()

    def has(self, draw: Callable[[QPainter, *Args], None], *args: *Args) -> bool:
        return CACHE.get((draw, args, self._scale, 0, 0)) is not None

    def stamp(self, at: Point, box: Box, draw: Callable[[QPainter, *Args], None], *args: *Args) -> None:
        """Like `draw`, for a picture that depends only on these arguments and keeps within the box."""
        if not self.uses_cache:
            self.draw(at, draw, *args)
            return
        x, y = self._snapped(at)
        parts = self._parts
        key = (draw, args, self._scale, x % parts, y % parts)
        if (stamp := CACHE.get(key)) is None:
            stamp = self._blank(box)
            with QPainter(stamp.image) as painter:
                painter.setRenderHints(_SMOOTH)
                painter.translate(x % parts / parts - stamp.left, y % parts / parts - stamp.top)
                painter.scale(self._scale, self._scale)
                draw(painter, *args)
            CACHE.keep(key, stamp)
        image, left, top = stamp
        self.painter.drawImage(x // parts + left, y // parts + top, image)

    def _blank(self, box: Box) -> _Stamp:
        pixels = QRectF()
        pixels.setCoords(*(edge * self._scale for edge in box))
        rect = pixels.toAlignedRect().adjusted(-2, -2, 2, 2)
        image = QImage(rect.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        return _Stamp(image, rect.left(), rect.top())
