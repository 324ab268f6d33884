"""Paints a hex's geometry, and the ways between hexes. The painter's origin is the hex's centre."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from referee_screen.drawing.art.geometry_cache import HexGeometry
from referee_screen.drawing.art.sketch import BOLD, NEAR, REDUCTION, WAY, Glow, Layer
from referee_screen.drawing.base.shapes import OUTWARDS, Disc, Shape, band, path_of, point
from referee_screen.drawing.base.style import MapStyle, Palette, Tone, faded, mix
from referee_screen.hexes.terms import Known

STUB = 21.0  # how far an unexplored way runs past the side

_WAY = WAY * REDUCTION
_THRESHOLD = 44.0  # where a way stops belonging to its chamber
_WASHED = 0.74  # of the way out to there, a floor has its full tint
_WALL = 1.5
_FINE_HATCHING_FROM = 135  # pixels across a hex
_SHADOW = 5.0
_SHADOW_OPACITY = 0.2


def pen(colour: QColor | QBrush, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.BevelJoin)


def inked(painter: QPainter, shapes: list[Shape], fill: QColor, line: QColor, width: float = 0.7) -> None:
    """Fills the shapes, and outlines them."""
    path = path_of(shapes)
    painter.fillPath(path, fill)
    painter.strokePath(path, pen(line, width))


def pixel_size(painter: QPainter) -> float:
    """One of the device's own pixels, in the painter's units."""
    return 1 / math.sqrt(abs(painter.deviceTransform().determinant()))


def line_width(weight: float, pixel: float) -> float:
    """The pen width for a line. A thin one is kept under a pixel, at which Qt draws ten times faster."""
    return min(0.99 * pixel, 0.3 * pixel + 0.85 * weight) if weight < 1.7 * pixel else weight


def _copied(path: QPainterPath) -> QPainterPath:
    """A deep copy of a path, to paint. Qt more than doubles the memory of a painted path for as long as it is kept."""
    return path.translated(1e-9, 0)


@contextmanager
def _turned(painter: QPainter, geometry: HexGeometry, scale: float = 1.0) -> Iterator[None]:
    painter.save()
    painter.rotate(geometry.degrees)
    painter.scale(scale, scale)
    yield
    painter.restore()


def paint_hatching(painter: QPainter, geometry: HexGeometry, palette: Palette, hex_px: float) -> None:
    pixel = pixel_size(painter)
    strokes, specks = geometry.hatching(fine=hex_px >= _FINE_HATCHING_FROM)
    with _turned(painter, geometry):
        painter.strokePath(strokes, pen(palette[Tone.HATCH], line_width(0.42, pixel)))
        if hex_px >= NEAR:
            painter.strokePath(specks, pen(palette[Tone.HATCH], line_width(0.5, pixel)))


def paint_floor(
    painter: QPainter, geometry: HexGeometry, style: MapStyle, known: Known, stone: QColor | None = None
) -> None:
    """`stone` is a translucent colour to tint it with."""
    with _turned(painter, geometry):
        painter.fillPath(_copied(geometry.floor), _lamplight(style, known, *geometry.tint, stone and stone.rgba()))


@lru_cache(maxsize=512)
def _lamplight(style: MapStyle, known: Known, tint: Tone, share: float, stone: int | None) -> QBrush:
    """The floor's brush, brightest at the centre. It reaches the plain floor colour before any side, to join up."""
    palette, wash = style.palettes[known], QColor.fromRgba(stone or 0)
    if not style.washes:
        return QBrush(palette[Tone.FLOOR])
    light = QRadialGradient(0, 0, _THRESHOLD)
    for stop, lit in ((0, palette[Tone.LIT]), (_WASHED, mix(palette[Tone.LIT], palette[Tone.FLOOR], 0.5))):
        light.setColorAt(stop, mix(mix(lit, palette[tint], share), wash, wash.alphaF()))
    light.setColorAt(1, palette[Tone.FLOOR])
    return QBrush(light)


def paint_wash(painter: QPainter, colour: QColor) -> None:
    """Tints a hex that is painted already, much as `paint_floor` would have."""
    wash = QRadialGradient(0, 0, _THRESHOLD)
    wash.setColorAt(_WASHED, colour)
    wash.setColorAt(1, faded(colour, 0))
    painter.fillPath(path_of([Disc(0, _THRESHOLD)]), wash)


def paint_chamber(painter: QPainter, geometry: HexGeometry, style: MapStyle, known: Known, hex_px: float) -> None:
    """Paints all that lies above the bare floor: low things, then walls, then tall things."""
    with _turned(painter, geometry, REDUCTION):
        paint_layers(painter, geometry.low, style, known, hex_px)
    with _turned(painter, geometry):
        _paint_walls(painter, geometry, style, known, hex_px)
    with _turned(painter, geometry, REDUCTION):
        paint_layers(painter, geometry.tall, style, known, hex_px)


def paint_layers(
    painter: QPainter, layers: Iterable[Layer | Glow], style: MapStyle, known: Known, hex_px: float
) -> None:
    palette, pixel = style.palettes[known], pixel_size(painter)
    for layer in layers:
        if isinstance(layer, Glow):
            if style.washes:
                paint_glow(painter, point(layer.at), layer.radius, palette[layer.tone], layer.opacity)
        elif hex_px >= layer.from_px:
            path = _copied(layer.path)
            if layer.fill:
                painter.fillPath(path, _colour(style, known, layer.fill, layer.opacity))
            if layer.line:
                painter.strokePath(path, _layer_pen(style, known, layer.line, layer.opacity, layer.weight, pixel))


@lru_cache(maxsize=1024)
def _layer_pen(style: MapStyle, known: Known, tone: Tone, opacity: float, weight: float, pixel: float) -> QPen:
    cap = Qt.PenCapStyle.SquareCap if weight > BOLD else Qt.PenCapStyle.FlatCap
    return pen(_colour(style, known, tone, opacity), line_width(weight, pixel), cap)


@lru_cache(maxsize=2048)
def _colour(style: MapStyle, known: Known, tone: Tone, opacity: float) -> QColor:
    return faded(style.palettes[known][tone], opacity)


def paint_glow(painter: QPainter, at: QPointF, radius: float, colour: QColor, opacity: float) -> None:
    light = QRadialGradient(at, radius)
    for stop, share in ((0, 1), (0.45, 0.55), (0.75, 0.16), (1, 0)):
        light.setColorAt(stop, faded(colour, opacity * share))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawEllipse(at, radius, radius)


def _wall_width(hex_px: float) -> float:
    return max(_WALL, 99 / hex_px)


def _paint_walls(painter: QPainter, geometry: HexGeometry, style: MapStyle, known: Known, hex_px: float) -> None:
    palette, walls = style.palettes[known], _copied(geometry.walls)
    if style.washes and hex_px >= NEAR:
        painter.strokePath(walls, pen(faded(palette[Tone.SHADE], _SHADOW_OPACITY), _SHADOW))
    painter.strokePath(walls, pen(palette[Tone.WALL], _wall_width(hex_px)))


def _along(out: complex, start: float, end: float, first: QColor, last: QColor) -> QBrush:
    if first == last:
        return QBrush(first)
    blend = QLinearGradient(point(out * start), point(out * end))
    blend.setColorAt(0, first)
    blend.setColorAt(1, last)
    return QBrush(blend)


def paint_joint(painter: QPainter, side: int, here: Palette, beyond: Palette, hex_px: float) -> None:
    """Covers the hairline where two floors meet, and lets the light of one pass into the other."""
    out, start, end = OUTWARDS[side], _THRESHOLD, 100 - _THRESHOLD
    painter.fillPath(
        path_of([band(out * start, out * end, _WAY)]), _along(out, start, end, here[Tone.FLOOR], beyond[Tone.FLOOR])
    )
    _way_walls(painter, out, 48, 52, QBrush(here[Tone.WALL]), _wall_width(hex_px))


def paint_crossing(
    painter: QPainter, side: int, start: float, style: MapStyle, here: Known, beyond: Known, hex_px: float
) -> None:
    """Like `paint_joint`, but over hexes that are already fully painted, so it includes the walls' shadow."""
    out, end = OUTWARDS[side], 54

    def passing(tone: Tone, opacity: float = 1.0) -> QBrush:
        return _along(out, start, end, _colour(style, here, tone, opacity), _colour(style, beyond, tone, opacity))

    painter.fillPath(path_of([band(out * start, out * end, _WAY)]), passing(Tone.FLOOR))
    if style.washes and hex_px >= NEAR:
        _way_walls(painter, out, start, end, passing(Tone.SHADE, _SHADOW_OPACITY), _SHADOW / 2, _WAY - _SHADOW / 2)
    _way_walls(painter, out, start - 1, end, passing(Tone.WALL), _wall_width(hex_px))


def paint_stub(painter: QPainter, side: int, length: float, style: MapStyle, known: Known, hex_px: float) -> None:
    """Paints a way that runs on past the side and fades into the dark."""
    palette = style.palettes[known]
    out, start, end = OUTWARDS[side], 49.5, 50 + length

    def fading(tone: Tone, opacity: float = 1.0) -> QBrush:
        return _along(out, 51, end, faded(palette[tone], opacity), faded(palette[tone], 0))

    painter.fillPath(path_of([band(out * start, out * end, _WAY)]), fading(Tone.FLOOR))
    if style.washes and hex_px >= NEAR:
        _way_walls(painter, out, start, end, fading(Tone.SHADE, _SHADOW_OPACITY), _SHADOW)
    _way_walls(painter, out, 48, end, fading(Tone.WALL), _wall_width(hex_px))


def _way_walls(
    painter: QPainter, out: complex, start: float, end: float, brush: QBrush, width: float, apart: float = _WAY
) -> None:
    walls = (band(out * complex(start, y), out * complex(end, y), width) for y in (-apart / 2, apart / 2))
    painter.fillPath(path_of(walls), brush)
