"""Paints a scene in map units.

It goes in passes over all the hexes, rock first and lettering last, so that no hex covers its neighbour's work
and the result does not depend on where the area was cut.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from referee_screen.drawing.art import brushwork, marks
from referee_screen.drawing.art.distant import paint_distant
from referee_screen.drawing.art.lettering import NAMES_FROM, NUMBERS_FROM, Letterer
from referee_screen.drawing.art.plans import plan_of
from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import CORNERS, centre, places_in
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Side, Terrain

OVERHANG = 24.0  # how far a hex's ink may reach beyond its bounding box

_ART_FROM = 34  # pixels across a hex
_MARKS_FROM = 18
_GRID_FROM = 14
_UNROLLED_NUMBERS_FROM = 56
_TOKEN_ASIDE_FROM = 70
_TOKEN_ASIDE = 35.0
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
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(area, style.background)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    places = list(
        places_in(area.left() - OVERHANG, area.top() - OVERHANG, area.right() + OVERHANG, area.bottom() + OVERHANG)
    )
    cells = [scene.hexes[place] for place in places if place in scene.hexes]
    unrolled = [place for place in places if place in scene.extent and place not in scene.hexes]
    _paint_grid(painter, scene, cells, unrolled if grid else [], style, hex_px, ruled=grid)
    if hex_px >= _ART_FROM:
        _paint_art(painter, scene, cells, area, style, hex_px)
    else:
        for cell in _at_each(painter, cells):
            paint_distant(painter, cell, style, hex_px)
    if hex_px >= NUMBERS_FROM:
        _paint_lettering(
            painter, cells, unrolled, Letterer(style, hex_px, large=large_numbers), hex_px, numbers=numbers
        )
    if hex_px >= _MARKS_FROM:
        for cell in _at_each(painter, cells):
            _paint_marks(painter, scene, cell, style, hex_px)
    painter.restore()


def paint_party(painter: QPainter, scene: Scene, style: MapStyle, hex_px: float) -> None:
    """The token never gets smaller than 16 pixels across, so on a distant map it reaches beyond its hex."""
    if scene.party is None:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(*centre(scene.party))
    if hex_px >= _TOKEN_ASIDE_FROM and (here := scene.hexes.get(scene.party)) and here.art:
        painter.translate(_TOKEN_ASIDE, 0)  # the players have only just been shown this picture
    marks.paint_lantern(painter, max(11.0, 9.5 + 600 / hex_px, 800 / hex_px), style, lit=not scene.dark)
    painter.restore()


def _at_each(painter: QPainter, cells: Iterable[MapHex]) -> Iterator[MapHex]:
    """Yields each hex with the painter's origin at its centre."""
    base = painter.transform()
    for cell in cells:
        painter.setTransform(QTransform.fromTranslate(*centre(cell.place)) * base)
        yield cell
    painter.setTransform(base)


def _paint_grid(
    painter: QPainter,
    scene: Scene,
    cells: list[MapHex],
    unrolled: list[Place],
    style: MapStyle,
    hex_px: float,
    *,
    ruled: bool,
) -> None:
    width = brushwork.line_width(0.5, brushwork.pixel_size(painter))
    base = painter.transform()
    painter.setPen(brushwork.pen(style.grid, width))
    for place in unrolled:
        painter.setTransform(QTransform.fromTranslate(*centre(place)) * base)
        painter.drawLines(_sides(tuple(place.beyond(side) not in scene.extent for side in DIRECTIONS[3:])))
    painter.setTransform(base)
    if hex_px >= _GRID_FROM:
        if not ruled:
            painter.setPen(brushwork.pen(style.rock, width))
        painter.setBrush(style.rock if style.washes else Qt.BrushStyle.NoBrush)
        for _ in _at_each(painter, cells):
            painter.drawConvexPolygon(_CORNERS)


@cache
def _sides(outer: tuple[bool, ...]) -> list[QLineF]:
    """A hex rules its first three sides, and those of the others that no neighbour will."""
    return [QLineF(_CORNERS[n], _CORNERS[n - 5]) for n, wanted in enumerate((True, True, True, *outer)) if wanted]


def _facing(scene: Scene, cell: MapHex, direction: Direction) -> tuple[MapHex | None, Side]:
    beyond = scene.hexes.get(cell.place.beyond(direction))
    return beyond, beyond.sides[direction.opposite] if beyond else Side.UNKNOWN


def _distance(place: Place, area: QRectF) -> float:
    x, y = centre(place)
    return math.hypot(max(area.left() - x, 0, x - area.right()), max(area.top() - y, 0, y - area.bottom()))


def _paint_art(
    painter: QPainter, scene: Scene, cells: list[MapHex], area: QRectF, style: MapStyle, hex_px: float
) -> None:
    # Most hexes round the edge of the area reach it with an exit at most, and need no plan.
    hatched = [cell for cell in cells if _distance(cell.place, area) < _HATCHING_REACH]
    carved = [cell for cell in hatched if _distance(cell.place, area) < _CHAMBER_REACH + 100 / hex_px]
    plans = {cell.place: plan_of(cell, scene.level) for cell in hatched}
    for cell in _at_each(painter, hatched):
        brushwork.paint_hatching(painter, plans[cell.place], style.palettes[cell.known], hex_px)
    for cell in _at_each(painter, carved):
        brushwork.paint_floor(painter, plans[cell.place], style, cell.known)
    for cell in _at_each(painter, cells):
        for direction in DIRECTIONS:
            if cell.sides[direction].is_opening:
                beyond, side = _facing(scene, cell, direction)
                if beyond is None or not side.is_opening:
                    brushwork.paint_stub(painter, direction, 4 if beyond else brushwork.STUB, style, cell.known, hex_px)
                elif direction < 3:
                    brushwork.paint_joint(
                        painter, direction, style.palettes[cell.known], style.palettes[beyond.known], hex_px
                    )
    for cell in _at_each(painter, carved):
        brushwork.paint_chamber(painter, plans[cell.place], style, cell.known, hex_px)


def _paint_lettering(
    painter: QPainter, cells: list[MapHex], unrolled: list[Place], letterer: Letterer, hex_px: float, *, numbers: bool
) -> None:
    if numbers and hex_px >= _UNROLLED_NUMBERS_FROM:
        for place in unrolled:
            painter.save()
            painter.translate(*centre(place))
            letterer.number(painter, place.label, None)
            painter.restore()
    for cell in _at_each(painter, cells):
        if numbers:
            letterer.number(painter, cell.place.label, cell.known)
        if hex_px >= NAMES_FROM and cell.terrain in (Terrain.SPECIAL, Terrain.UNIQUE):
            letterer.name(painter, cell.name, cell.known)


def _paint_marks(painter: QPainter, scene: Scene, cell: MapHex, style: MapStyle, hex_px: float) -> None:
    for direction, side in zip(DIRECTIONS, cell.sides, strict=True):
        # Of two hexes that agree about a side, only one marks it.
        if side in marks.MARKED and (direction < 3 or _facing(scene, cell, direction)[1] is not side.from_beyond):
            marks.paint_side(painter, direction, side, style, cell.known, hex_px)
    if cell.stairs_up:
        marks.paint_stairs(painter, -45, style, hex_px, up=True)
    if cell.stairs_down:
        marks.paint_stairs(painter, 45, style, hex_px, up=False)
