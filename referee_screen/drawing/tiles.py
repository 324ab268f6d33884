"""The map as cached tiles, filled a few at a time behind whatever coarser picture there is."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.paint import OVERHANG, paint_map
from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.grid import Place
from referee_screen.hexes.layout import ACROSS, bounds
from referee_screen.hexes.scene import Scene

TILE = 256
MOST_TILES = 320  # 80 MB, and twice what a 4K screen shows
MOST_PATCHES = 12


class Zoom(NamedTuple):
    hex_px: float  # logical pixels across a hex
    ratio: float  # device pixels to a logical one

    @property
    def scale(self) -> float:
        """Device pixels to a map unit."""
        return self.hex_px * self.ratio / ACROSS


class Key(NamedTuple):
    zoom: Zoom
    column: int
    row: int

    @property
    def pixels(self) -> QRect:
        return QRect(self.column * TILE, self.row * TILE, TILE, TILE)

    @property
    def area(self) -> QRectF:
        side = TILE / self.zoom.scale
        return QRectF(self.column * side, self.row * side, side, side)


def area_of(places: Iterable[Place]) -> QRectF:
    """All that drawing these hexes can touch."""
    left, top, right, bottom = bounds(places)
    return QRectF(left, top, right - left, bottom - top).adjusted(-OVERHANG, -OVERHANG, OVERHANG, OVERHANG)


class Tiles:
    def __init__(self, scene: Scene, style: MapStyle, *, large_numbers: bool = False) -> None:
        self._large_numbers = large_numbers
        self.scene, self.style = scene, style
        self._tiles: OrderedDict[Key, QImage] = OrderedDict()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._tiles.clear()
        self._inked = area_of(self.scene.extent or self.scene.hexes)
        self._coarse = Zoom(32 if self._inked.height() < 32 * ACROSS else 8, 1)
        self._latest = self._coarse

    @property
    def is_cold(self) -> bool:
        return not self._tiles

    def show(self, scene: Scene, style: MapStyle) -> None:
        old, old_style = self.scene, self.style
        self.scene, self.style = scene, style
        same_extent = scene.extent is old.extent or scene.extent == old.extent
        if style is not old_style or scene.level != old.level or not same_extent:
            self._start_afresh()
            return
        if scene.hexes is old.hexes:
            return
        changed = [
            place for place, hex_ in scene.hexes.items() if (was := old.hexes.get(place)) is not hex_ and was != hex_
        ]
        changed += old.hexes.keys() - scene.hexes.keys()
        if len(changed) > MOST_PATCHES:
            self._start_afresh()
            return
        # A move changes two neighbours, which are cheaper drawn together.
        together = len(changed) == 2 and changed[0].distance(changed[1]) == 1
        for places in [changed] if together else [[place] for place in changed]:
            self._patch(area_of(places))

    def _patch(self, area: QRectF) -> None:
        """Redraws this much in the tiles in use, and forgets the others that it touches."""
        self._inked |= area
        zoom, patch = self._latest, None
        pixels = QRectF(area.topLeft() * zoom.scale, area.size() * zoom.scale).toAlignedRect()
        for key in [key for key in self._tiles if key.area.intersects(area)]:
            if key.zoom != zoom:
                del self._tiles[key]
                continue
            patch = self._draw(zoom, pixels) if patch is None else patch
            with QPainter(self._tiles[key]) as painter:
                painter.drawImage(pixels.topLeft() - key.pixels.topLeft(), patch)

    def paint(self, painter: QPainter, size: QSize, origin: QPoint, zoom: Zoom, seconds: float) -> bool:
        """Paints in device pixels, with the map's origin at `origin`. Gives False while there is more to fill."""
        self._latest = zoom
        view = QRectF(QRect(-origin, size))
        area = QRectF(view.topLeft() / zoom.scale, view.size() / zoom.scale)
        wanted = sorted(self._keys(zoom, area), key=lambda key: (key.area.center() - area.center()).manhattanLength())
        coarse = list(self._keys(self._coarse, self._inked))
        deadline = time.monotonic() + seconds
        for key in (*wanted, *coarse):
            if key in self._tiles:
                self._tiles.move_to_end(key)
            elif time.monotonic() < deadline:
                self._tiles[key] = self._draw(key.zoom, key.pixels)
        painter.fillRect(QRect(QPoint(), size), self.style.background)
        if any(key not in self._tiles for key in wanted):
            self._paint_stand_ins(painter, area, origin, zoom)
        for key in wanted:
            if key in self._tiles:
                painter.drawImage(origin + key.pixels.topLeft(), self._tiles[key])
        while len(self._tiles) > max(MOST_TILES, len(wanted) + len(coarse)):
            self._tiles.popitem(last=False)
        return all(key in self._tiles for key in (*wanted, *coarse))

    def _paint_stand_ins(self, painter: QPainter, area: QRectF, origin: QPoint, zoom: Zoom) -> None:
        others = {key.zoom for key in self._tiles} - {zoom, self._coarse}
        nearest = sorted(others, key=lambda other: abs(math.log(other.scale / zoom.scale)))[:2]
        for other in (self._coarse, *reversed(nearest)):
            for key, tile in self._tiles.items():
                if key.zoom == other and key.area.intersects(area):
                    target = QRectF(key.area.topLeft() * zoom.scale, key.area.size() * zoom.scale)
                    painter.drawImage(target.translated(origin), tile)

    def _keys(self, zoom: Zoom, area: QRectF) -> Iterator[Key]:
        area, side = area & self._inked, TILE / zoom.scale
        if not area.isEmpty():
            for column in range(math.floor(area.left() / side), math.floor(area.right() / side) + 1):
                for row in range(math.floor(area.top() / side), math.floor(area.bottom() / side) + 1):
                    yield Key(zoom, column, row)

    def _draw(self, zoom: Zoom, pixels: QRect) -> QImage:
        image = QImage(pixels.size(), QImage.Format.Format_RGB32)
        image.fill(self.style.background)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-pixels.topLeft())
            painter.scale(zoom.scale, zoom.scale)
            area = painter.transform().inverted()[0].mapRect(QRectF(image.rect()))
            paint_map(painter, self.scene, area, self.style, zoom.hex_px, large_numbers=self._large_numbers)
        return image
