"""Draws the selection and a tool's preview over the map."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.style import faded
from referee_screen.drawing.hexes import sites
from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.layout import Point
from referee_screen.ui.prep.map.base.samples import HEXAGON, Sample, map_style
from referee_screen.ui.prep.map.tools.stroke import Edge, middle_of
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import shortened

MAX_FILLED = 1_500  # hexes; any more have only their outline


def _line(edge: Edge) -> QLineF:
    place, side = edge
    return QLineF(*layout.CORNERS[side], *layout.CORNERS[(side + 1) % 6]).translated(*layout.centre(place))


def outline(places: Collection[Place]) -> list[QLineF]:
    within = set(places)
    return [_line((place, side)) for place in within for side in DIRECTIONS if place.beyond(side) not in within]


class PreviewPainter:
    """Paints in map units, with lines that keep their width at any zoom."""

    def __init__(self, painter: QPainter, transform: QTransform, room: QRectF) -> None:
        self._painter, self._to_screen, self._room = painter, transform, room

    @property
    def shows_sites(self) -> bool:
        """False when the map is zoomed out too far to draw structures."""
        return sites.opacity(self._to_screen.m11() * layout.ACROSS) > 0.5

    def _at(self, at: Point) -> QPointF:
        return self._to_screen.map(QPointF(*at))

    def lines(self, lines: Iterable[QLineF], width: float, token: theme.ColourToken = "accent") -> None:
        shown = [self._to_screen.map(line) for line in lines]
        for colour, wide in ((faded(map_style().background, 0.8), width + 3), (theme.colour(token), width)):
            self._painter.setPen(pen(colour, wide, Qt.PenCapStyle.RoundCap))
            self._painter.drawLines(shown)

    def wash(self, places: Collection[Place], strength: float, token: theme.ColourToken = "accent") -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(faded(theme.colour(token), strength))
        for place in places if len(places) <= MAX_FILLED else ():
            self._painter.drawPolygon(self._to_screen.map(HEXAGON.translated(*layout.centre(place))))

    def hexes(self, places: Collection[Place], token: theme.ColourToken = "accent") -> None:
        self.wash(places, 0.16, token)
        self.lines(outline(places), 1.5, token)

    def edges(self, edges: Iterable[Edge]) -> None:
        self.lines(map(_line, edges), 4)

    def arrow(self, edge: Edge) -> None:
        """Draws an arrow out of a hex, through one of its sides."""
        middle, half = QPointF(*middle_of(edge)), max(20, 18 / self._to_screen.m11())
        tip = middle + QPointF(*layout.towards(edge[1], half))
        back = middle + (tip - middle) * 0.5
        aside = QPointF((tip - middle).y(), -(tip - middle).x()) * 0.36
        self.lines([QLineF(middle * 2 - tip, tip), QLineF(tip, back + aside), QLineF(tip, back - aside)], 2.5, "text")

    def trail(self, places: Iterable[Place]) -> None:
        self._painter.setPen(pen(theme.colour("accent"), 3, Qt.PenCapStyle.RoundCap))
        self._painter.drawPolyline(QPolygonF([self._at(layout.centre(place)) for place in places]))

    def box(self, corner: Point, other_corner: Point) -> None:
        self._painter.setPen(QPen(theme.colour("text"), 1, Qt.PenStyle.DashLine))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRect(QRectF(self._at(corner), self._at(other_corner)).normalized())

    def ring(self, at: Point, radius: float) -> None:
        radius *= self._to_screen.m11()
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, wide in ((faded(map_style().background, 0.8), 4), (theme.colour("accent"), 1.5)):
            self._painter.setPen(pen(colour, wide))
            self._painter.drawEllipse(self._at(at), radius, radius)

    def stamp(self, sample: Sample, at: Point, across: float, opacity: float = 1.0) -> None:
        half = QPointF(across, across) * self._to_screen.m11() / 2
        box = QRectF(self._at(at) - half, self._at(at) + half)
        if box.intersects(self._room):
            self._painter.setOpacity(opacity)
            sample(self._painter, box)
            self._painter.setOpacity(1)

    def caption(self, text: str, at: Point) -> None:
        """Writes beside the pointer what letting go will do."""
        painter, room, text = self._painter, self._room, shortened(text, 70)
        painter.setFont(sans(13))
        plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, 24)
        plate.moveTopLeft(self._at(at) + QPointF(16, 22))
        plate.moveRight(min(plate.right(), room.right() - 4))
        if plate.bottom() > room.bottom():
            plate.translate(0, -60)
        painter.setPen(pen(theme.colour("line"), 1))
        painter.setBrush(theme.colour("raised"))
        painter.drawRoundedRect(plate, 6, 6)
        painter.setPen(theme.colour("text"))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
