"""Paints a hex map from a `Scene`, in map units.

It goes in passes over all the hexes, rock first and lettering last, so that no hex covers its neighbour's work and the
result does not depend on where the area was cut.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import compress, islice

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.designs import LAKE, Design, design_of, is_lake, lake_sides, openings
from referee_screen.drawing.art.geometry_cache import geometry_for
from referee_screen.drawing.base.shapes import OUTWARDS
from referee_screen.drawing.base.style import MapStyle, faded
from referee_screen.drawing.hexes import courses, hex_stamps, lands, lettering, marks, secret_ways, stones
from referee_screen.drawing.hexes.annotations import MARKS_FROM, Annotations, offset_in, paint_labels
from referee_screen.drawing.hexes.low_detail import stamp_distant, stamp_straits
from referee_screen.drawing.hexes.stamp_cache import Stamper, around
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.layout import CORNERS, centre, places_in
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Known, Side

OVERHANG = 24.0  # how far a hex's ink may reach beyond its bounding box; a label may go further
ART_FROM = 34  # pixels across a hex

_GRID_FROM = 14
_VEIL = 0.55  # its opacity
_MOST_PREPARED = 500  # hexes; any more could push the first ones out of the cache of geometry
_CHAMBER_REACH = 55.0  # from the centre of a hex
_HATCHING_REACH = 68.0
_CORNERS = [QPointF(*corner) for corner in CORNERS]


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
    paint_labels(painter, scene, area, style, hex_px, numbers=numbers, large_numbers=large_numbers)


@dataclass(frozen=True, slots=True)
class Painting:
    """Paints the map, without its labels or the party, in steps that can be paused."""

    scene: Scene
    style: MapStyle
    hex_px: float
    numbers: bool = True
    grid: bool = True
    large_numbers: bool = False
    is_rough: bool = False  # distant stone is left unhatched
    veils_unseen: bool = False  # the hexes that only the referee knows are fainter

    def steps(self, painter: QPainter, area: QRectF) -> Generator[None, None, None]:
        """Paints a little between yields, so that the caller can stop for a frame and go on later."""
        hexes, hex_px = self.scene.hexes, self.hex_px
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, self.style.background)
        painter.restore()
        cells, unrolled = [], []
        wider = area.adjusted(-OVERHANG, -OVERHANG, OVERHANG, OVERHANG)
        places = places_in(wider.left(), wider.top(), wider.right(), wider.bottom())
        while batch := list(islice(places, 24)):  # a hex of a large level may be read only when it is looked up
            for place in batch:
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
            has_art = hex_px >= (ART_FROM if self.style.washes else lettering.NUMBERS_FROM)
            if not has_art:
                yield from self._distant(stamper, cells)
            elif stamper.uses_cache:
                yield from self._stamped(stamper, cells, area)
            else:
                yield from self._drawn(stamper, cells, area)
            yield from self._veils(stamper, cells)
            yield from self._overlays(stamper, cells)
            yield from self._secret_doors(stamper, _within(cells, area, _HATCHING_REACH), has_art=has_art)
            annotations = Annotations(self.scene, self.style, hex_px, self.numbers, self.large_numbers)
            yield from annotations.steps(stamper, cells, unrolled)

    def prepare(self, area: QRectF, middle: QPointF) -> Iterator[None]:
        """Composes the art of an area in steps, from the middle outwards, so that it is quick to paint at any size."""
        at = middle.x(), middle.y()
        places = places_in(area.left(), area.top(), area.right(), area.bottom())
        for place in sorted(places, key=lambda place: math.dist(centre(place), at))[:_MOST_PREPARED]:
            if cell := self.scene.hexes.get(place):
                yield from hex_stamps.prepare_face(self._design(cell))
                if cell.stone:
                    stones.prepare(cell.stone, self.hex_px)

    def _design(self, cell: MapHex) -> Design:
        return design_of(cell, self.scene.level, lake_sides(cell, self.scene) if cell.art else ())

    def _distant(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        style, hex_px = self.style, self.hex_px
        if hex_px < _GRID_FROM:
            stones.paint_distant(stamper, cells, style)
        for batch in _batches(cells if hex_px >= _GRID_FROM else []):
            for cell in batch:
                at = centre(cell.place)
                if cell.stone and stamper.uses_cache and not self.is_rough:
                    hex_stamps.stamp_stone(stamper, cell, cell.stone, style, hex_px, self.grid)
                elif cell.stone:
                    stamper.stamp(at, hex_stamps.HEX_BOX, stones.paint_rock, cell.stone, style, self.grid, False)
                else:
                    stamper.stamp(at, hex_stamps.HEX_BOX, hex_stamps.paint_rock, style, self.grid)
            yield
        for batch in _batches(cells):
            for cell in batch:
                stamp_distant(stamper, cell, style, hex_px)
            yield
        for cell in [cell for cell in cells if cell.art == LAKE]:
            stamp_straits(stamper, cell, lake_sides(cell, self.scene), style)
        stamper.draw((0, 0), courses.paint_distant, [cell for cell in cells if cell.courses], style, hex_px)
        yield

    def _stamped(self, stamper: Stamper, cells: list[MapHex], area: QRectF) -> Iterator[None]:
        style, hex_px = self.style, self.hex_px
        near = _within(cells, area, _CHAMBER_REACH + 3 + 200 / hex_px)
        for cell in near:
            if cell.stone:
                hex_stamps.stamp_stone(stamper, cell, cell.stone, style, hex_px, self.grid)
                yield
        for cell in near:
            yield from hex_stamps.stamp_face(stamper, cell, self._design(cell), style, hex_px, self.grid)
        yield from self._ways(stamper, cells)
        yield from self._courses(stamper, near)

    def _drawn(self, stamper: Stamper, cells: list[MapHex], area: QRectF) -> Iterator[None]:
        style, hex_px = self.style, self.hex_px
        for cell in cells:
            if cell.stone:
                stamper.draw(centre(cell.place), stones.paint_rock, cell.stone, style, False)
            else:
                stamper.draw(centre(cell.place), hex_stamps.paint_rock, style, self.grid)
            yield
        # Most hexes round the edge of the area reach it with an exit at most, and need no geometry.
        geometries = {}
        for cell in _within(cells, area, _HATCHING_REACH):
            at, geometry = centre(cell.place), geometry_for(self._design(cell))
            geometries[cell.place] = geometry
            yield
            if cell.stone:
                stamper.draw(at, stones.paint_hatching, cell.stone, style, cell.known, hex_px, geometry)
                if self.grid:
                    stamper.draw(at, stones.paint_grid, cell.stone, style)
            else:
                stamper.draw(at, brushwork.paint_hatching, geometry, style.palettes[cell.known], hex_px)
            yield
        carved = _within(cells, area, _CHAMBER_REACH + 3 + 100 / hex_px)
        for cell in carved:
            tint = stones.floor_tint(cell.stone, style)
            stamper.draw(centre(cell.place), brushwork.paint_floor, geometries[cell.place], style, cell.known, tint)
            yield
        yield from self._ways(stamper, cells)
        for cell in carved:
            stamper.draw(centre(cell.place), brushwork.paint_chamber, geometries[cell.place], style, cell.known, hex_px)
            yield
        yield from self._courses(stamper, carved)

    def _courses(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        """Few are alike, so they are drawn afresh, and push no shared picture out of the cache of stamps."""
        for cell in cells:
            if cell.courses:
                stamper.draw(
                    centre(cell.place), courses.paint_courses, cell, self._design(cell), self.style, self.hex_px
                )
                yield

    def _secret_doors(self, stamper: Stamper, cells: list[MapHex], *, has_art: bool) -> Iterator[None]:
        """With no art there is no wall for one to be in, so it is marked on the side between its hexes."""
        style, hex_px = self.style, self.hex_px
        for cell in [cell for cell in cells if Side.SECRET in cell.sides] if hex_px >= MARKS_FROM else ():
            for way in (way for way in DIRECTIONS if cell.sides[way] is Side.SECRET):
                if has_art:
                    wall = secret_ways.wall_towards(self._design(cell), way)
                    box, look = secret_ways.box_of(way, wall, hex_px), (way, wall, style, cell.known, hex_px)
                    stamper.stamp(centre(cell.place), box, secret_ways.paint_secret_way, *look)
                elif way < 3 or self.scene.facing(cell, way)[1] is not Side.SECRET:
                    at, box = offset_in(cell, OUTWARDS[way] * 50), around(11 * marks.growth(hex_px))
                    stamper.stamp(at, box, marks.paint_side, way, Side.SECRET, style, cell.known, hex_px)
            yield

    def _ways(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        """Paints each way where it crosses a side, or runs on into the dark."""
        style, hex_px = self.style, self.hex_px
        for cell in cells:
            at, known = centre(cell.place), cell.known
            for way in compress(DIRECTIONS, openings(cell.sides)):
                beyond, side = self.scene.facing(cell, way)
                if cell.art and is_lake(cell) and is_lake(beyond):
                    continue  # the way is a bridge, and part of each lake's picture
                if beyond is None or not side.is_opening:
                    length = 4 if beyond else brushwork.STUB
                    opacity = stamper.painter.opacity()
                    stamper.painter.setOpacity(opacity * (1 - _VEIL if self._is_veiled(cell) else 1))
                    stamper.stamp(
                        at, hex_stamps.WAY_BOXES[way], brushwork.paint_stub, way, length, style, known, hex_px
                    )
                    stamper.painter.setOpacity(opacity)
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

    def _is_veiled(self, cell: MapHex) -> bool:
        return self.veils_unseen and cell.known is Known.ROLLED

    def _veils(self, stamper: Stamper, cells: list[MapHex]) -> Iterator[None]:
        for batch in _batches(cells if self.veils_unseen and self.hex_px >= _GRID_FROM else []):
            for cell in filter(self._is_veiled, batch):
                stamper.stamp(centre(cell.place), hex_stamps.HEX_BOX, _paint_veil, self.style)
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
                stamper.stamp(offset_in(cell, OUTWARDS[side] * 48), around(27), marks.paint_arrow, side, style, hex_px)
                yield


def _batches(cells: list[MapHex]) -> Iterator[list[MapHex]]:
    """A few hexes at a time, for work so quick that pausing after each would add much to it."""
    return (cells[start : start + 12] for start in range(0, len(cells), 12))


def _within(cells: list[MapHex], area: QRectF, reach: float) -> list[MapHex]:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()

    def distance(x: float, y: float) -> float:
        return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))

    return [cell for cell in cells if distance(*centre(cell.place)) < reach]


def _paint_veil(painter: QPainter, style: MapStyle) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(style.background, _VEIL))
    painter.drawConvexPolygon(_CORNERS)


def _paint_unrolled(painter: QPainter, outer: tuple[bool, ...], style: MapStyle) -> None:
    painter.setPen(brushwork.pen(style.grid, brushwork.line_width(0.5, brushwork.pixel_size(painter))))
    painter.drawLines(_sides(outer))


@cache
def _sides(outer: tuple[bool, ...]) -> list[QLineF]:
    """The grid lines that a hex draws: its first three sides, and any others that have no neighbour to draw them."""
    return [QLineF(_CORNERS[n], _CORNERS[n - 5]) for n, wanted in enumerate((True, True, True, *outer)) if wanted]
