"""A map or a floor plan as a finished sheet: framed and titled, with its legend, a north mark and a scale."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import STYLES, MapStyle
from referee_screen.drawing.floor.paint import floor_bounds, paint_floor
from referee_screen.drawing.hexes.legend import legend_size, paint_legend
from referee_screen.drawing.hexes.paint import OVERHANG
from referee_screen.export.gather import level_title
from referee_screen.export.request import ExportRequest
from referee_screen.export.sheets import frame
from referee_screen.export.sheets.bare_map import BareMap
from referee_screen.export.sheets.frame import HEAD, MARGIN
from referee_screen.export.sheets.surface import MM, SMOOTH, saved_state
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.layout import ACROSS, bounds
from referee_screen.hexes.scene import Scene

# In the frame's units, which `Frame.scale` turns into the sheet's.
_GUTTER = 14.0
_ROSE = 176.0  # the height of the north mark and the scale together
_SIDE = 170.0
_NARROWEST = 300.0
_FOOT = 74.0
_COLUMNS = 4

_TOKEN_PX = 20.0  # room for the party's glow at the edge of a tiny map
_PAPER_SCALE = 2.5
_PAPER_EDGE = 5 * MM  # printers stop short of the edge
_LARGEST_PRINTED = 50 * MM
_LARGEST_SQUARE = 10 * MM


@dataclass(frozen=True)
class Frame:
    """The border of a sheet, and its title."""

    size: QSize
    style: MapStyle
    scale: float
    titles: tuple[str, str] | None
    edge: float = 0

    @property
    def inside(self) -> QRectF:
        side, top = (self.edge + self.scale * one for one in (MARGIN, HEAD if self.titles else MARGIN))
        return QRectF(QPointF(), QSizeF(self.size)) - QMarginsF(side, top, side, side)

    def paint(self, painter: QPainter) -> None:
        width, height = ((side - 2 * self.edge) / self.scale for side in (self.size.width(), self.size.height()))
        with saved_state(painter):
            painter.translate(self.edge, self.edge)
            painter.scale(self.scale, self.scale)
            frame.paint_frame(painter, self.style, width, height)
            if self.titles:
                frame.paint_title(painter, self.style, *self.titles, width)


@dataclass(frozen=True)
class MapSheet:
    frame: Frame
    map: BareMap
    body: QRectF
    columns: int = 1  # of the legend; with more than one it goes under the map

    @property
    def size(self) -> QSize:
        return self.frame.size

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        scene, request, style, scale = self.map.scene, self.map.request, self.frame.style, self.frame.scale
        inside = self.frame.inside
        painter.fillRect(area, style.background)
        with saved_state(painter):
            painter.setRenderHints(SMOOTH)
            self.map.paint(painter, area & self.body, progress)
            self.frame.paint(painter)
            if request.legend:
                size = legend_size(scene, scale, columns=self.columns)
                beside, under = (
                    inside.topRight() - QPointF(size.width(), 0),
                    inside.bottomLeft() - QPointF(0, size.height()),
                )
                card = QRectF((beside if self.columns == 1 else under).toPoint(), size)
                if card.adjusted(-2, -2, 2, 2).intersects(area):
                    with saved_state(painter):
                        painter.translate(card.topLeft())
                        paint_legend(painter, scene, style, scale, columns=self.columns)
            if request.scale:
                painter.translate(inside.right() - _SIDE / 2 * scale, inside.bottom())
                painter.scale(scale, scale)
                frame.paint_scale(painter, style, self.map.across / scale)
                frame.paint_north(painter, style, -108j if request.legend else -112 - 24j)


def map_area(scene: Scene, pad: float = OVERHANG) -> QRectF:
    """The rectangle that holds the scene's hexes, in map units."""
    left, top, right, bottom = bounds([*scene.hexes, *scene.extent])
    return QRectF(left, top, right - left, bottom - top) + QMarginsF(pad, pad, pad, pad)


def _titles(scene: Scene, request: ExportRequest, campaign: str) -> tuple[str, str] | None:
    return (campaign, level_title(scene.level, scene.title)) if request.title else None


def _legend_room(scene: Scene, request: ExportRequest, columns: int = 1) -> tuple[float, float, float]:
    """The room that the legend and scale need: the width and height beside the map, and the height under it."""
    if not request.legend:
        return 0, 0, _FOOT if request.scale else 0
    tall = legend_size(scene, columns=columns).height()
    rose = _ROSE if request.scale else 0
    if columns > 1:
        return 0, 0, max(tall, rose)
    return _SIDE + _GUTTER, tall + rose, 0


def _placed(room: QRectF, area: QRectF, across: float) -> tuple[QPointF, QRectF]:
    """Centres the map's area in the room. Returns where the borehole falls, and where the whole area does."""
    zoom = across / ACROSS
    corner = room.center() - QPointF(area.width(), area.height()) * zoom / 2
    body = QRectF(corner.toPoint(), area.size() * zoom)
    return body.topLeft() - area.topLeft() * zoom, body


def map_sheet(scene: Scene, request: ExportRequest, hex_px: float, campaign: str = "") -> MapSheet:
    """A framed map for a picture, sized to fit hexes of `hex_px` pixels."""
    zoom = hex_px / ACROSS
    area = map_area(scene, max(OVERHANG, _TOKEN_PX / zoom))
    width, height = area.width() * zoom, area.height() * zoom
    scale = max(1.0, min(max(width, height) / 900, hex_px / 20))
    side, tall, foot = _legend_room(scene, request)
    size = QSize(
        math.ceil(max(width, _NARROWEST * scale) + (side + 2 * MARGIN) * scale),
        math.ceil(max(height, tall * scale) + ((HEAD if request.title else MARGIN) + foot + MARGIN) * scale),
    )
    frame = Frame(size, STYLES[request.style], scale, _titles(scene, request, campaign))
    origin, body = _placed(frame.inside - QMarginsF(0, 0, side, foot) * scale, area, hex_px)
    return MapSheet(frame, BareMap(scene, request, size, origin, hex_px), body)


def map_page(scene: Scene, request: ExportRequest, paper: QSize, campaign: str, *, may_turn: bool = True) -> MapSheet:
    """A framed map on one page, as large as will fit. With `may_turn`, the page is landscape if that is better."""
    area = map_area(scene)

    def on(size: QSize, columns: int) -> MapSheet:
        side, tall, foot = _legend_room(scene, request, columns)
        scale = min(_PAPER_SCALE, (size.height() - 2 * _PAPER_EDGE) / (tall + HEAD + MARGIN))
        frame = Frame(size, STYLES[request.style], scale, _titles(scene, request, campaign), _PAPER_EDGE)
        room = frame.inside - QMarginsF(0, 0, side, foot) * scale
        across = min(_LARGEST_PRINTED, ACROSS * room.width() / area.width(), ACROSS * room.height() / area.height())
        origin, body = _placed(room, area, across)
        return MapSheet(frame, BareMap(scene, request, size, origin, across, on_paper=True), body, columns)

    upright = on(paper, _COLUMNS)
    return max(upright, on(paper.transposed(), 1), key=lambda sheet: sheet.map.across) if may_turn else upright


@dataclass(frozen=True)
class PlanSheet:
    frame: Frame
    floor: FloorScene
    body: QRectF

    @property
    def size(self) -> QSize:
        return self.frame.size

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        painter.fillRect(area, self.frame.style.background)
        paint_floor(painter, self.floor, self.frame.style, self.body)
        self.frame.paint(painter)


def plan_sheet(floor: FloorScene, request: ExportRequest, over: str, size: QSize | int) -> PlanSheet:
    """A framed floor plan. `size` is the paper's size, or the pixels across one square."""
    titles, style = (over, floor.title) if request.title else None, STYLES[request.style]
    floor = replace(floor, title="")
    squares = floor_bounds(floor).size()
    if isinstance(size, QSize):
        paper = size.transposed() if squares.width() > squares.height() else size
        frame = Frame(paper, style, _PAPER_SCALE, titles, _PAPER_EDGE)
        square = min(_LARGEST_SQUARE, frame.inside.width() / squares.width(), frame.inside.height() / squares.height())
    else:
        square, scale = size, max(0.5, size * squares.width() / 800)
        edges = QSizeF(2 * MARGIN, MARGIN + (HEAD if titles else MARGIN)) * scale
        frame = Frame((squares * square + edges).toSize(), style, scale, titles)
    body = QRectF(QPointF(), squares * square)
    body.moveCenter(frame.inside.center())
    return PlanSheet(frame, floor, body)
