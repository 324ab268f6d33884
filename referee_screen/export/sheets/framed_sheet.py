"""A map or a floor plan as a finished sheet: framed and titled, with its legend, a north mark and a scale."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QRegion

from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import STYLES, MapStyle
from referee_screen.drawing.floor.paint import floor_bounds, paint_floor
from referee_screen.drawing.hexes.legend.card import WIDTH, Card, card_size, paint_card
from referee_screen.drawing.hexes.legend.paint import LegendForm, legend_size, paint_legend
from referee_screen.drawing.hexes.paint import OVERHANG
from referee_screen.export.gather import level_title
from referee_screen.export.request import ExportRequest
from referee_screen.export.sheets import frame
from referee_screen.export.sheets.bare_map import BareMap
from referee_screen.export.sheets.frame import HEAD, MARGIN, ROSE_DOWN, ROSE_UP, SCALE_HEIGHT
from referee_screen.export.sheets.grain import paint_grain
from referee_screen.export.sheets.plan_legend import plan_legend
from referee_screen.export.sheets.surface import MM, SMOOTH, saved_state
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.layout import ACROSS, bounds, place_at
from referee_screen.hexes.scene import Scene

# In the frame's units, which `Frame.scale` turns into the sheet's.
_GUTTER = 14.0
_ROSE = _GUTTER + ROSE_UP + ROSE_DOWN + 8 + SCALE_HEIGHT  # the height of the compass above the scale
_NARROWEST = 300.0
_LONG_LEGEND = 800.0  # one that is longer than this, and much longer than the map, takes another column

_TOKEN_PX = 20.0  # room for the party's glow at the edge of a tiny map
_VAST = 2_000  # hexes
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
    edition: str = ""  # whose map it is, under the title

    @property
    def inside(self) -> QRectF:
        side, top = (self.edge + self.scale * one for one in (MARGIN, HEAD if self.titles else MARGIN))
        return QRectF(QPointF(), QSizeF(self.size)) - QMarginsF(side, top, side, side)

    def paint(self, painter: QPainter, smooth: QRectF | None = None) -> None:
        """Paints it. Do this last, because the grain lies over all else, except the `smooth` part."""
        width, height = ((side - 2 * self.edge) / self.scale for side in (self.size.width(), self.size.height()))
        with saved_state(painter):
            painter.translate(self.edge, self.edge)
            painter.scale(self.scale, self.scale)
            frame.paint_frame(painter, self.style, width, height)
            if self.titles:
                frame.paint_title(painter, self.style, *self.titles, width, self.edition)
        if self.style.grain:
            page = QRect(QPoint(), self.size)
            with saved_state(painter):
                if smooth:
                    painter.setClipRegion(QRegion(page) - QRegion(smooth.toRect()), Qt.ClipOperation.IntersectClip)
                paint_grain(painter, QRectF(page))


class Trimmings(NamedTuple):
    """Where a map's legend, compass and scale go, and the room that they take, in the frame's units."""

    legend: LegendForm | None
    is_under: bool
    card: tuple[float, float] = (0, 0)  # the legend's width and height
    side: float = 0  # the width beside the map
    tall: float = 0  # the height beside the map
    foot: float = 0  # the height under the map


def _trimmings(scene: Scene, request: ExportRequest, columns: int, *, is_under: bool = False) -> Trimmings:
    if not request.legend:
        return Trimmings(None, is_under=True, foot=ROSE_UP + ROSE_DOWN if request.scale else 0)
    form = LegendForm(True, columns, request.shows_play, request.for_players)
    size, rose = legend_size(scene, 1, form), _ROSE if request.scale else 0
    card = size.width(), size.height()
    if is_under:
        return Trimmings(form, is_under, card, foot=max(size.height() + _GUTTER, rose))
    return Trimmings(form, is_under, card, size.width() + _GUTTER, size.height() + rose)


@dataclass(frozen=True)
class MapSheet:
    frame: Frame
    map: BareMap
    body: QRectF
    trimmings: Trimmings

    @property
    def size(self) -> QSize:
        return self.frame.size

    @property
    def legend_box(self) -> QRectF:
        inside, size = self.frame.inside, QSizeF(*self.trimmings.card) * self.frame.scale
        if self.trimmings.is_under:
            return QRectF((inside.bottomLeft() - QPointF(0, size.height())).toPoint(), size)
        return QRectF((inside.topRight() - QPointF(size.width(), 0)).toPoint(), size)

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        style, scale, card = self.frame.style, self.frame.scale, self.legend_box
        painter.fillRect(area, style.background)
        with saved_state(painter):
            painter.setRenderHints(SMOOTH)
            self.map.paint(painter, area & self.body, progress)
            if self.trimmings.legend and card.adjusted(-2, -2, 2, 2).intersects(area):
                with saved_state(painter):
                    painter.translate(card.topLeft())
                    paint_legend(painter, self.map.scene, style, scale, self.trimmings.legend)
            if self.map.request.scale:
                self._paint_scale_and_north(painter)
            self.frame.paint(painter, self._dense_middle())

    def _dense_middle(self) -> QRectF | None:
        """The middle of a vast map, all hexes. Grain would not show there, and would only make the file larger."""
        scene, zoom = self.map.scene, self.map.across / ACROSS
        if len(scene.hexes) < max(_VAST, len(scene.extent)) or not scene.extent:
            return None
        for share in range(19, 9, -1):
            middle = QRectF(QPointF(), self.body.size() * share / 20)
            middle.moveCenter(self.body.center())
            corners = (middle.topLeft(), middle.topRight(), middle.bottomLeft(), middle.bottomRight())
            spots = ((corner - self.map.origin) / zoom for corner in corners)
            if all(place_at(spot.x(), spot.y()) in scene.hexes for spot in spots):
                return middle
        return None

    def _paint_scale_and_north(self, painter: QPainter) -> None:
        style, scale, inside = self.frame.style, self.frame.scale, self.frame.inside
        with saved_state(painter):
            painter.translate(inside.right() - WIDTH / 2 * scale, inside.bottom())
            painter.scale(scale, scale)
            frame.paint_scale(painter, style, self.map.across / scale)
            above, beside = -1j * (SCALE_HEIGHT + 8 + ROSE_DOWN), -WIDTH / 2 - ROSE_DOWN * (1 + 1j)
            frame.paint_north(painter, style, above if self.trimmings.legend else beside)


def map_area(scene: Scene, pad: float = OVERHANG) -> QRectF:
    """The rectangle that holds the scene's hexes, in map units."""
    left, top, right, bottom = bounds([*scene.hexes, *scene.extent])
    return QRectF(left, top, right - left, bottom - top) + QMarginsF(pad, pad, pad, pad)


def _titles(scene: Scene, request: ExportRequest, campaign: str) -> tuple[str, str] | None:
    return (campaign, level_title(scene.level, scene.title)) if request.title else None


def _edition(request: ExportRequest, what: str) -> str:
    return f"The players’ {what}" if request.for_players else f"The referee’s {what}"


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
    layouts = [_trimmings(scene, request, columns) for columns in (1, 2, 3)]
    trimmings = next((one for one in layouts if one.tall <= max(_LONG_LEGEND, 1.4 * height / scale)), layouts[-1])
    if trimmings.tall * scale > height:  # the legend gives way a little, so that the map fills the sheet
        scale = max(1.0, 0.8 * scale, height / trimmings.tall)
    size = QSize(
        math.ceil(max(width, _NARROWEST * scale) + (trimmings.side + 2 * MARGIN) * scale),
        math.ceil(
            max(height, trimmings.tall * scale)
            + ((HEAD if request.title else MARGIN) + trimmings.foot + MARGIN) * scale
        ),
    )
    frame = Frame(size, STYLES[request.style], scale, _titles(scene, request, campaign), 0, _edition(request, "map"))
    origin, body = _placed(frame.inside - QMarginsF(0, 0, trimmings.side, trimmings.foot) * scale, area, hex_px)
    return MapSheet(frame, BareMap(scene, request, size, origin, hex_px), body, trimmings)


def map_page(scene: Scene, request: ExportRequest, paper: QSize, campaign: str, *, may_turn: bool = True) -> MapSheet:
    """A framed map on one page, as large as will fit. With `may_turn`, the page is landscape if that is better."""
    area, titles = map_area(scene), _titles(scene, request, campaign)

    def on(size: QSize, trimmings: Trimmings) -> MapSheet:
        width, height = size.width() - 2 * _PAPER_EDGE, size.height() - 2 * _PAPER_EDGE
        under = trimmings.legend.columns if trimmings.legend and trimmings.is_under else 0
        scale = min(
            _PAPER_SCALE,
            height / (trimmings.tall + 2 * trimmings.foot + HEAD + MARGIN),
            width / (WIDTH * (under + request.scale) + 2 * MARGIN),
        )
        frame = Frame(size, STYLES[request.style], scale, titles, _PAPER_EDGE, _edition(request, "map"))
        room = frame.inside - QMarginsF(0, 0, trimmings.side, trimmings.foot) * scale
        across = min(_LARGEST_PRINTED, ACROSS * room.width() / area.width(), ACROSS * room.height() / area.height())
        origin, body = _placed(room, area, across)
        return MapSheet(frame, BareMap(scene, request, size, origin, across, on_paper=True), body, trimmings)

    pages = []
    if not (may_turn and request.landscape):
        pages.append(on(paper, _trimmings(scene, request, 4, is_under=True)))
    if may_turn and request.landscape is not False:
        pages += [on(paper.transposed(), _trimmings(scene, request, columns)) for columns in (1, 2, 3)]
    # Larger hexes are no gain if the legend has had to shrink for them.
    return max(pages, key=lambda page: page.map.across * page.frame.scale)


@dataclass(frozen=True)
class PlanSheet:
    frame: Frame
    floor: FloorScene
    body: QRectF
    legend: Card = ()

    @property
    def size(self) -> QSize:
        return self.frame.size

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        style, scale, inside = self.frame.style, self.frame.scale, self.frame.inside
        painter.fillRect(area, style.background)
        paint_floor(painter, self.floor, style, self.body)
        if self.legend:
            size = card_size(self.legend) * scale
            with saved_state(painter):
                painter.translate(inside.center().x() - size.width() / 2, inside.bottom() - size.height())
                painter.scale(scale, scale)
                paint_card(painter, self.legend, style, scale)
        self.frame.paint(painter)


def plan_sheet(floor: FloorScene, request: ExportRequest, over: str, size: QSize | int) -> PlanSheet:
    """A framed floor plan. `size` is the paper's size, or the pixels across one square."""
    titles, style = (over, floor.title) if request.title else None, STYLES[request.style]
    if floor.picture:
        style = replace(style, grain=False)  # the referee's own picture is left as it is
    floor, edition = replace(floor, title=""), _edition(request, "plan")
    squares = floor_bounds(floor).size()

    def legend_within(width: float) -> tuple[Card, float]:
        """The legend, and the height that it needs, in the frame's units."""
        legend = plan_legend(floor, max(1, int(width / WIDTH))) if request.legend else ()
        return legend, card_size(legend).height() + _GUTTER if legend else 0

    if isinstance(size, QSize):
        is_wide = squares.width() > squares.height() if request.landscape is None else request.landscape
        frame = Frame(size.transposed() if is_wide else size, style, _PAPER_SCALE, titles, _PAPER_EDGE, edition)
        legend, foot = legend_within(frame.inside.width() / frame.scale)
        room = frame.inside - QMarginsF(0, 0, 0, foot * frame.scale)
        square = min(_LARGEST_SQUARE, room.width() / squares.width(), room.height() / squares.height())
    else:
        square, scale = size, max(0.5, size * squares.width() / 800)
        legend, foot = legend_within(size * squares.width() / scale)
        edges = QSizeF(2 * MARGIN, MARGIN + foot + (HEAD if titles else MARGIN)) * scale
        frame = Frame((squares * square + edges).toSize(), style, scale, titles, 0, edition)
        room = frame.inside - QMarginsF(0, 0, 0, foot * scale)
    body = QRectF(QPointF(), squares * square)
    body.moveCenter(room.center())
    return PlanSheet(frame, floor, body, legend)
