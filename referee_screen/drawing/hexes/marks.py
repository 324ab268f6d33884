"""Symbols: doors, blockages, stairs and the party. Each is drawn about the painter's origin.

They grow as the map shrinks, so as to stay legible.
"""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from referee_screen.drawing.art.brushwork import inked, paint_glow, pen
from referee_screen.drawing.base.shapes import OUTWARDS, Disc, arc, box, mirrored, moved, path_of, ring
from referee_screen.drawing.base.style import MapStyle, Tone
from referee_screen.hexes.terms import Known, Side

MARKED = frozenset({Side.DOOR, Side.BLOCKED, Side.ONE_WAY_OUT, Side.ONE_WAY_IN})

# From the middle of a hex.
STAIRS_AT = 44 - 7.5j  # above the next hex's number
TOKEN_ASIDE = 35.0
UNMAPPED_AT = 41.0
LOCK_AT = 25 - 42j
CACHE_AT = -30 + 30j

_QUESTION_MARK = [*arc(-1.4j, 1.65, 1.5, -175, 50), 0.1 + 0.4j, 1j]
_S = [*arc(-1.35j, 1.75, 1.35, -25, -270), *arc(1.35j, 1.85, 1.35, -90, 155)]
_BOULDERS = (
    (-3.6 - 3.4j, 3.0, 10),
    (3.7 + 3.2j, 3.2, 50),
    (3.2 - 3.8j, 2.5, 0),
    (-3.2 + 3.9j, 2.5, 25),
    (-5 + 0.6j, 2.3, 40),
    (5.2 - 0.8j, 2, 15),
)


def growth(hex_px: float) -> float:
    return min(1.7, max(1.0, math.pow(130 / hex_px, 0.6)))


def _save_and_scale(painter: QPainter, hex_px: float) -> None:
    scale = growth(hex_px)
    painter.save()
    painter.scale(scale, scale)


def paint_side(painter: QPainter, direction: int, side: Side, style: MapStyle, known: Known, hex_px: float) -> None:
    palette = style.palettes[known]
    lit = style.palettes[Known.EXPLORED]
    _save_and_scale(painter, hex_px)
    if side is Side.SECRET:
        wall = path_of([moved(box(-0.9, -7.5, 0.9, 7.5), 0, OUTWARDS[direction])])
        painter.fillPath(wall, palette[Tone.WALL if style.is_light else Tone.HATCH])
        paint_secret_door(painter, 0, style, 1)
    else:
        painter.rotate(60 * direction - 90)
        if side is Side.BLOCKED:
            for at, size, degrees in _BOULDERS:
                inked(painter, [ring(at, size, 5, degrees)], palette[Tone.PALE], palette[Tone.WALL], 0.7)
            inked(
                painter, [box(-1.5, -8.4, 1.5, 8.4)], lit[Tone.LAVA if style.washes else Tone.WALL], lit[Tone.WALL], 0.8
            )
        else:
            painter.fillPath(path_of([box(-1.3, -7, 1.3, 7)]), palette[Tone.WALL])
            inked(painter, [box(-2.2, -4.6, 2.2, 4.6)], lit[Tone.PALE], palette[Tone.WALL], 0.9)
            if side is not Side.DOOR:
                arrow = moved([0.2 - 4.6j, 8.2 + 0j, 0.2 + 4.6j], 0, 1 if side is Side.ONE_WAY_OUT else -1)
                inked(painter, [arrow], style.accent, palette[Tone.WALL], 0.8)
    painter.restore()


def paint_secret_door(painter: QPainter, at: complex, style: MapStyle, size: float) -> None:
    """Paints an S, which stands in a wall."""
    letter, lit = path_of([moved(_S, at, 1.15 * size)], closed=False), style.palettes[Known.EXPLORED]
    painter.strokePath(letter, pen(lit[Tone.PALE if style.is_light else Tone.WALL], 3 * size, Qt.PenCapStyle.RoundCap))
    painter.strokePath(letter, pen(style.accent, 1.3 * size, Qt.PenCapStyle.RoundCap))


def paint_stairs(painter: QPainter, up: bool, style: MapStyle, hex_px: float) -> None:
    _save_and_scale(painter, hex_px)
    inked(painter, [Disc(0, 7.2)], style.background, style.ink, 0.7)
    steps = [-4.4 + 3.8j, -4.4 + 1.5j, -1.7 + 1.5j, -1.7 - 0.8j, 1 - 0.8j, 1 - 3.1j, 3.8 - 3.1j, 3.8 + 3.8j]
    if up:
        shapes = steps, [-2.6 - 5.4j, -0.4 - 1.9j, -4.8 - 1.9j]
    else:
        shapes = [-step.conjugate() for step in steps], [2.6 - 1.2j, 0.4 - 4.6j, 4.8 - 4.6j]
    painter.fillPath(path_of(shapes[:1]), style.ink)
    painter.fillPath(path_of(shapes[1:]), style.accent)
    painter.restore()


def paint_unmapped(painter: QPainter, style: MapStyle, hex_px: float) -> None:
    _save_and_scale(painter, hex_px)
    lit = style.palettes[Known.EXPLORED]
    inked(painter, [ring(0, 6.4, 4)], lit[Tone.FLAME], lit[Tone.WALL], 0.9)
    painter.strokePath(path_of([_QUESTION_MARK], closed=False), pen(lit[Tone.WALL], 1.15, Qt.PenCapStyle.RoundCap))
    painter.fillPath(path_of([Disc(2.9j, 0.75)]), lit[Tone.WALL])
    painter.restore()


def paint_lock(painter: QPainter, style: MapStyle, hex_px: float) -> None:
    _save_and_scale(painter, hex_px)
    shackle = path_of([[-2 + 0j, *arc(-2.3j, 2, 2, 180, 360), 2 + 0j]], closed=False)
    body = path_of([box(-3.3, -0.9, 3.3, 4.2)])
    painter.strokePath(shackle, pen(style.rock, 3.2))
    painter.strokePath(body, pen(style.rock, 2))
    painter.strokePath(shackle, pen(style.ink, 1.1))
    painter.fillPath(body, style.ink)
    painter.fillPath(path_of([Disc(1.1j, 0.85), box(-0.4, 1.1, 0.4, 3.1)]), style.rock)
    painter.restore()


def paint_cache(painter: QPainter, style: MapStyle, hex_px: float) -> None:
    """Paints the pin for a cache: a tied sack."""
    _save_and_scale(painter, hex_px)
    inked(painter, [Disc(0, 7.6)], style.background, style.accent, 0.9)
    sack = mirrored([2.5 - 5j, 1.1 - 2.5j, 3.4 - 0.4j, 4.3 + 2.2j, 3.7 + 4.1j, 2 + 4.7j])
    painter.fillPath(path_of([sack]), style.accent)
    painter.fillPath(path_of([box(-2.4, -2.8, 2.4, -2)]), style.background)
    painter.restore()


def paint_arrow(painter: QPainter, side: int, style: MapStyle, hex_px: float) -> None:
    """Paints the arrow across a side that shows how rolling ahead reached this hex."""
    bold = growth(hex_px) * (1.5 if hex_px < 34 else 1)
    half = [21 + 0j, complex(21 - 10 * bold, 4.6 * bold), complex(21 - 8.4 * bold, 1.4 * bold), -21 + 0.6j * bold]
    arrow = path_of([moved([*half, *(at.conjugate() for at in half[:0:-1])], 0, -OUTWARDS[side])])
    painter.strokePath(arrow, pen(style.background, (1.8 if style.washes else 3.4) * bold))
    painter.fillPath(arrow, style.accent)


def paint_lantern(painter: QPainter, radius: float, style: MapStyle, lit: bool = True) -> None:
    """Paints the party's token, about the painter's origin."""
    night, flame = (QColor("#17110a"), QColor("#ffd777")) if style.washes else (style.ink, style.background)
    if style.washes and not lit:
        flame = QColor("#9b9486")
    painter.save()
    painter.scale(radius / 10, radius / 10)
    if style.washes and lit:
        paint_glow(painter, QPointF(), 24, style.palettes[Known.EXPLORED][Tone.FLAME], 0.85)
    painter.fillPath(path_of([Disc(0, 11.2)]), night if style.washes else style.background)
    inked(painter, [Disc(0, 9.2)], night, style.accent, 1.7)
    painter.strokePath(path_of([Disc(0, 11.4)]), pen(QColor("#fff6dc") if style.washes else style.ink, 0.8))
    if style.washes and lit:
        paint_glow(painter, QPointF(0, 1), 8.6, style.accent, 0.6)
    painter.strokePath(path_of([Disc(-5.6j, 1.35)]), pen(flame, 0.7))
    lantern = [mirrored([0.9 - 4.7j, 3.6 - 2.5j]), mirrored([3 - 1.8j, 3.7 + 0.6j, 2.5 + 4.5j]), box(-3, 5.2, 3, 6.4)]
    painter.fillPath(path_of(lantern), flame)
    burning = [-1.1j, 0.5 + 0.5j, *arc(2.2j, 1.35, 1.4, -20, 200), -0.7 + 0.7j]
    painter.fillPath(path_of([burning if lit else mirrored([2.2 - 1j, 2.7 + 0.6j, 1.8 + 3.7j])]), night)
    painter.restore()
