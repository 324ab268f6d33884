"""Paints a hex map from a `Scene`, in map units.

It goes in passes over all the hexes, rock first and lettering last, so that no hex covers its neighbour's work and the
result does not depend on where the area was cut.
"""

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.designs import openings
from referee_screen.drawing.art.geometry_cache import geometry_of
from referee_screen.drawing.base.shapes import OUTWARDS
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes import hex_stamps, lands, lettering, marks, sites
from referee_screen.drawing.hexes.low_detail import stamp_distant
from referee_screen.drawing.hexes.stamp_cache import Stamper, around
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import CORNERS, Point, centre, places_in
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Side, Terrain

OVERHANG = 24.0  # how far a hex's ink may reach beyond its bounding box; a label may go further
ART_FROM = 34  # pixels across a hex

_MARKS_FROM = 18
_SMALL_MARKS_FROM = 26
_GRID_FROM = 14
_UNROLLED_NUMBERS_FROM = 56
_TOKEN_ASIDE_FROM = 70
_CHAMBER_REACH = 55.0  # from the centre of a hex
_HATCHING_REACH = 68.0
_CORNERS = [QPointF(*corner) for corner in CORNERS]

Labels = tuple[tuple[Place, str], ...]


def paint_map(
    painter: QPainter,
    scene: Scene,
    area: QRectF,
    style: MapStyle,
    hex_px: float,
    *,
    numbers: bool = True,
    grid: bool = True,
    large_numbers: bool = False,
) -> None:
    """Fills the area, and draws everything that touches it except the party."""
    for _ in Painting(scene, style, hex_px, numbers, grid, large_numbers).steps(painter, area):
        pass
    paint_labels(painter, labels_of(scene.hexes.values()), area, style, hex_px)


def labels_of(cells: Iterable[MapHex]) -> Labels:
    return tuple(sorted((cell.place, cell.label) for cell in cells if cell.label and cell.label.strip()))


def paint_labels(painter: QPainter, labels: Labels, area: QRectF, style: MapStyle, hex_px: float) -> None:
    if not labels:
        return
    with Stamper(painter) as stamper:
        for (x, y), box, text in lettering.lay_out_labels(labels, hex_px):
            right, bottom = box[2] * 1.1, box[3] * 1.3
            if area.intersects(QRectF(x - right, y - bottom, 2 * right, 2 * bottom)):
                stamper.stamp((x, y), box, lettering.paint_label, text, style, hex_px)


def paint_party(painter: QPainter, scene: Scene, style: MapStyle, hex_px: float) -> None:
    """Paints the party's token. It is at least 16 pixels across, so on a distant map it reaches beyond its hex."""
    if scene.party is None:
        return
    x, y = centre(scene.party)
    if hex_px >= _TOKEN_ASIDE_FROM and (here := scene.hexes.get(scene.party)) and here.art:
        x += marks.TOKEN_ASIDE  # so as not to hide the hex's picture
    radius = max(11.0, 9.5 + 600 / hex_px, 800 / hex_px)
    with Stamper(painter) as stamper:
        stamper.stamp((x, y), around(radius * 2.5), marks.paint_lantern, radius, style, not scene.dark)


@dataclass(frozen=True, slots=True)
class Painting:
    """Paints the map, without its labels or the party, in steps that can be paused."""

    scene: Scene
    style: MapStyle
    hex_px: float
    numbers: bool = True
    grid: bool = True
    large_numbers: bool = False

    def steps(self, painter: QPainter, area: QRectF) -> Generator[None, None, None]:
        """Paints a little between yields, so that the caller can stop for a frame and go on later."""
        hexes, hex_px = self.scene.hexes, self.hex_px
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, self.style.background)
        painter.restore()
        cells, unrolled = [], []
        wider = area.adjusted(-OVERHANG, -OVERHANG, OVERHANG, OVERHANG)
        for place in places_in(wider.left(), wider.top(), wider.right(), wider.bottom()):
            if cell := hexes.get(place):
                cells.append(cell)
            elif place in self.scene.extent:
                unrolled.append(place)
            yield
        with Stamper(painter) as stamper:
            for place in unrolled if self.grid else ():
                outer = tuple(place.beyond(side) not in self.scene.extent for side in DIRECTIONS[3:])
                stamper.stamp(centre(place), hex_stamps.HEX_BOX, _paint_unrolled, outer, self.style)
                yield
            # In ink, the art shows what is explored only by the mark beside each number.
            if hex_px < (ART_FROM if self.style.washes else lettering.NUMBERS_FROM):
                yield from self._distant(stamper, cells)
            elif stamper.uses_cache:
                yield from self._stamped(stamper, cells, area)
            else:
                yield from self._drawn(stamper, cells, area)
            yield from self._overlays(stamper, cells)
            if hex_px >= lettering.NUMBERS_FROM:
                yield from self._lettering(stamper, cells, unrolled)
            for cell in cells if hex_px >= _MARKS_FROM else ():
                self._marks(stamper, cell)
                yield

    def _facing(self, cell: MapHex, direction: Direction) -> tuple[MapHex | None, Side]:
        beyond = self.scene.hexes.get(cell.place.beyond(direction))
        return beyond, beyond.sides[direction - 3] if beyond else Side.UNKNOWN

    def _rock(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        for cell in cells:
            stamper.stamp(centre(cell.place), hex_stamps.HEX_BOX, hex_stamps.paint_rock, self.style, self.grid)
            yield

    def _distant(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        if self.hex_px >= _GRID_FROM:
            yield from self._rock(stamper, cells)
        for cell in cells:
            stamp_distant(stamper, cell, self.style, self.hex_px)
            yield

    def _stamped(self, stamper: Stamper, cells: list[MapHex], area: QRectF) -> Iterator[None]:
        for cell in _within(cells, area, _CHAMBER_REACH + 3 + 200 / self.hex_px):
            yield from hex_stamps.stamp_face(stamper, cell, self.scene.level, self.style, self.hex_px, self.grid)
        yield from self._ways(stamper, cells)

    def _drawn(self, stamper: Stamper, cells: list[MapHex], area: QRectF) -> Iterator[None]:
        style, hex_px, level = self.style, self.hex_px, self.scene.level
        yield from self._rock(stamper, cells)
        # Most hexes round the edge of the area reach it with an exit at most, and need no geometry.
        geometries = {}
        for cell in _within(cells, area, _HATCHING_REACH):
            geometry = geometries[cell.place] = geometry_of(cell, level)
            yield
            stamper.draw(centre(cell.place), brushwork.paint_hatching, geometry, style.palettes[cell.known], hex_px)
            yield
        carved = _within(cells, area, _CHAMBER_REACH + 100 / hex_px)
        for cell in carved:
            stamper.draw(centre(cell.place), brushwork.paint_floor, geometries[cell.place], style, cell.known)
            yield
        yield from self._ways(stamper, cells)
        for cell in carved:
            stamper.draw(centre(cell.place), brushwork.paint_chamber, geometries[cell.place], style, cell.known, hex_px)
            yield

    def _ways(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        """Paints each way where it crosses a side, or runs on into the dark."""
        style, hex_px = self.style, self.hex_px
        for cell in cells:
            at, known = centre(cell.place), cell.known
            for way in compress(DIRECTIONS, openings(cell.sides)):
                beyond, side = self._facing(cell, way)
                if beyond is None or not side.is_opening:
                    length = 4 if beyond else brushwork.STUB
                    stamper.stamp(
                        at, hex_stamps.WAY_BOXES[way], brushwork.paint_stub, way, length, style, known, hex_px
                    )
                elif way < 3 and not stamper.uses_cache:
                    here, there = style.palettes[known], style.palettes[beyond.known]
                    stamper.draw(at, brushwork.paint_joint, way, here, there, hex_px)
                elif way < 3 and known is not beyond.known:
                    stamper.stamp(
                        at,
                        hex_stamps.WAY_BOXES[way],
                        brushwork.paint_crossing,
                        way,
                        46,
                        style,
                        known,
                        beyond.known,
                        hex_px,
                    )
            yield

    def _overlays(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        style, hex_px, hexes = self.style, self.hex_px, self.scene.hexes
        for cell in cells:
            if land := cell.land:
                beyond = (hexes.get(cell.place.beyond(side)) for side in DIRECTIONS)
                borders = tuple(other is None or other.land != land for other in beyond)
                if any(borders):
                    stamper.stamp(
                        centre(cell.place), hex_stamps.HEX_BOX, lands.paint_border, land.hue, borders, style, hex_px
                    )
                stamper.stamp(centre(cell.place), hex_stamps.HEX_BOX, lands.paint_land, land.hue, style, hex_px)
                yield
        for cell in cells if hex_px >= _GRID_FROM else ():
            if (side := cell.rolled_from) is not None:
                stamper.stamp(_offset(cell, OUTWARDS[side] * 48), around(27), marks.paint_arrow, side, style, hex_px)
                yield

    def _lettering(self, stamper: Stamper, cells: list[MapHex], unrolled: list[Place]) -> Iterator[None]:
        style, hex_px = self.style, self.hex_px
        numberer = lettering.Numberer(style, hex_px, large=self.large_numbers)
        for place in unrolled if self.numbers and hex_px >= _UNROLLED_NUMBERS_FROM else ():
            numberer.number(stamper, place, None)
            yield
        for cell in cells:
            if self.numbers:
                numberer.number(stamper, cell.place, cell.known)
            if hex_px >= lettering.NAMES_FROM and cell.name and cell.terrain in (Terrain.SPECIAL, Terrain.UNIQUE):
                at = centre(cell.place)
                stamper.stamp(at, lettering.NAME_BOX, lettering.paint_name, cell.name, cell.known, style, hex_px)
            yield

    def _marks(self, stamper: Stamper, cell: MapHex) -> None:
        style, hex_px = self.style, self.hex_px
        box = around(11 * marks.growth(hex_px))
        for way, side in zip(DIRECTIONS, cell.sides, strict=True):
            # Of two hexes that agree about a side, only one marks it.
            if side in marks.MARKED and (way < 3 or self._facing(cell, way)[1] is not side.from_beyond):
                stamper.stamp(
                    _offset(cell, OUTWARDS[way] * 50), box, marks.paint_side, way, side, style, cell.known, hex_px
                )
        if cell.stairs_up:
            stamper.stamp(_offset(cell, -marks.STAIRS_AT), box, marks.paint_stairs, True, style, hex_px)
        if cell.stairs_down:
            stamper.stamp(_offset(cell, marks.STAIRS_AT), box, marks.paint_stairs, False, style, hex_px)
        if cell.locked:
            stamper.stamp(_offset(cell, marks.LOCK_AT), box, marks.paint_lock, style, hex_px)
        if cell.cached:
            stamper.stamp(_offset(cell, marks.CACHE_AT), box, marks.paint_cache, style, hex_px)
        for way in cell.unmapped if hex_px >= _SMALL_MARKS_FROM else ():
            stamper.stamp(_offset(cell, OUTWARDS[way] * marks.UNMAPPED_AT), box, marks.paint_unmapped, style, hex_px)
        if cell.sites and hex_px > sites.SITES_FROM:
            self._sites(stamper, cell)

    def _sites(self, stamper: Stamper, cell: MapHex) -> None:
        style, hex_px, box = self.style, self.hex_px, around(sites.REACH)
        placed = sites.placed(cell, large_numbers=self.large_numbers)
        opacity = stamper.painter.opacity()
        stamper.painter.setOpacity(opacity * sites.opacity(hex_px))
        for site, sign, at in placed:
            across = site.side if site.across else None
            stamper.stamp(_offset(cell, at), box, sites.paint_site, sign, site.entered, across, style, hex_px)
        stamper.painter.setOpacity(opacity)
        for site, _, at in placed if hex_px >= sites.NUMBERED_FROM else ():
            stamper.stamp(_offset(cell, at), box, sites.paint_number, site.number, style, hex_px)


def _offset(cell: MapHex, step: complex) -> Point:
    x, y = centre(cell.place)
    return x + step.real, y + step.imag


def _within(cells: list[MapHex], area: QRectF, reach: float) -> list[MapHex]:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()

    def distance(x: float, y: float) -> float:
        return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))

    return [cell for cell in cells if distance(*centre(cell.place)) < reach]


def _paint_unrolled(painter: QPainter, outer: tuple[bool, ...], style: MapStyle) -> None:
    painter.setPen(brushwork.pen(style.grid, brushwork.line_width(0.5, brushwork.pixel_size(painter))))
    painter.drawLines(_sides(outer))


@cache
def _sides(outer: tuple[bool, ...]) -> list[QLineF]:
    """The grid lines that a hex draws: its first three sides, and any others that have no neighbour to draw them."""
    return [QLineF(_CORNERS[n], _CORNERS[n - 5]) for n, wanted in enumerate((True, True, True, *outer)) if wanted]
