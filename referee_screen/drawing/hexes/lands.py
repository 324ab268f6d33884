"""Paints a faction's territory: a border, a light tint, and the faction's emblem in the corners of its hexes."""

from PySide6.QtGui import QColor, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.shapes import (
    Disc,
    Points,
    Shape,
    arc,
    box,
    mirrored,
    moved,
    path_of,
    polar,
    ring,
    spaced,
    star,
)
from referee_screen.drawing.base.style import MapStyle, faded, mix
from referee_screen.hexes.layout import CORNERS

_CORNERS = [complex(*corner) for corner in CORNERS]
_CROSS = [at * 1j**n for n in range(4) for at in (0.3 - 0.3j, 1 - 0.3j, 1 + 0.3j)]
_HUES: tuple[tuple[str, list[Shape]], ...] = (
    ("#e5484d", [ring(0.2j, 1.1, 3, -90)]),
    ("#3e8ef7", [Disc(0, 0.8)]),
    ("#3dbb61", [_CROSS]),
    ("#b06cf0", [mirrored([-1.1j, 0.7 + 0j, 1.1j])]),
    ("#f5842a", [box(-0.72, -0.72, 0.72, 0.72)]),
    ("#22c1c3", [arc(0, 0.95, 0.95) + arc(0, 0.5, 0.5, 360, 0)]),
    ("#f06bb4", [star(0, 1.15, 0.46, 5)]),
    ("#a8c92e", [mirrored([0.1j, 1 - 0.8j, 1 - 0.05j, 0.9j])]),
    ("#6a6ff0", [arc(0, 1, 1, 50, 310) + arc(0.55, 0.72, 0.76, 277, 83)]),
    ("#e8c22e", [box(-0.9, -0.7, 0.9, -0.2), box(-0.9, 0.2, 0.9, 0.7)]),
    ("#b5764c", [moved(_CROSS, 0, polar(1.05, 45))]),
    ("#93a7b8", [mirrored([0.8 - 0.9j, 0.12 + 0j, 0.8 + 0.9j])]),
)
_CORNER_EMBLEMS_FROM = 34  # pixels across a hex
_EMBLEMS_FROM = 9


def colour_of(hue: int, style: MapStyle) -> QColor:
    if not style.washes:
        return QColor("#6a6a6a")
    colour = QColor(_HUES[hue % len(_HUES)][0])
    return mix(colour, style.ink, 0.2) if style.is_light else colour


def paint_emblem(painter: QPainter, at: complex, size: float, hue: int, style: MapStyle) -> None:
    shapes = _HUES[hue % len(_HUES)][1]
    path = path_of(Disc(at, s.radius * size) if isinstance(s, Disc) else moved(s, at, size) for s in shapes)
    painter.strokePath(path, pen(faded(style.rock, 0.9), size * 0.6))
    painter.fillPath(path, mix(colour_of(hue, style), style.ink, 0.15 if style.washes else 0.7))


def _strip(side: int, depth: float) -> Points:
    """A strip along the inside of a hex's side. Its ends meet those of the next hex's strip."""
    before, start, end, after = (_CORNERS[(side + step) % 6] for step in (-1, 0, 1, 2))
    return [start, end, end + (after - end) * depth / 50, start + (before - start) * depth / 50]


def paint_border(painter: QPainter, hue: int, borders: tuple[bool, ...], style: MapStyle, hex_px: float) -> None:
    colour, width = colour_of(hue, style), min(20, max(2, 190 / hex_px))
    sides = [side for side in range(6) if borders[side]]
    painter.fillPath(
        path_of(_strip(side, min(20, width * 3)) for side in sides), faded(colour, 0.24 if style.washes else 0.4)
    )
    line = path_of(_strip(side, width) for side in sides)
    if style.washes:
        painter.fillPath(line, faded(colour, 0.9))
        return
    # In black alone, an unbroken line would be taken for a wall.
    painter.fillPath(line, style.background)
    dashes = []
    for side in sides:
        start, end, inner_end, inner_start = _strip(side, width * 1.3)
        outer, inner = spaced(start, end, 8), spaced(inner_start, inner_end, 8)
        dashes += [[outer[n], outer[n + 1], inner[n + 1], inner[n]] for n in range(0, 7, 2)]
    painter.fillPath(path_of(dashes), style.ink)


def paint_land(painter: QPainter, hue: int, style: MapStyle, hex_px: float) -> None:
    if style.washes:
        painter.fillPath(path_of([_CORNERS]), faded(colour_of(hue, style), min(0.42, 0.05 + 4 / hex_px)))
    if hex_px >= _CORNER_EMBLEMS_FROM:
        size = max(3.6, 340 / hex_px)
        for corner in _CORNERS[1::2]:
            paint_emblem(painter, corner * (0.93 - size / 38), size, hue, style)
    elif hex_px >= _EMBLEMS_FROM:
        paint_emblem(painter, 0, max(17, 320 / hex_px), hue, style)
