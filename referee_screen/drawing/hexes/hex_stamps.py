"""Paints a hex's whole picture as one cached stamp: rock, hatching, floor and all, cut off at its edge.

In a region, the rock and its hatching are a stamp of their own, underneath.
"""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.designs import CLOSED, OPEN, ROOMY, Design
from referee_screen.drawing.art.geometry_cache import geometry_for, warm_cache
from referee_screen.drawing.base.shapes import OUTWARDS, Points, box, moved, path_of
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes import stones
from referee_screen.drawing.hexes.stamp_cache import Stamper, around
from referee_screen.hexes.layout import CORNERS, RADIUS, centre
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Known, Stone, Terrain

HEX_BOX = (-RADIUS, -50.0, RADIUS, 50.0)
WAY_BOXES = [around(17, out * 59) for out in OUTWARDS]

_TINT_BOX = around(44)
_OUTLINE = [QPointF(*corner) for corner in CORNERS]
_CORNERS = [complex(*corner) for corner in CORNERS]
_SIXTHS = [[0j, _CORNERS[side], _CORNERS[side - 5]] for side in range(6)]
_SIXTH_BOXES = [
    (min(xs), min(ys), max(xs), max(ys)) for xs, ys in (([at.real for at in s], [at.imag for at in s]) for s in _SIXTHS)
]


def paint_rock(painter: QPainter, style: MapStyle, ruled: bool) -> None:
    width = brushwork.line_width(0.5, brushwork.pixel_size(painter))
    painter.setPen(brushwork.pen(style.grid if ruled else style.rock, width))
    painter.setBrush(style.rock)
    painter.drawConvexPolygon(_OUTLINE)


class _StampOptions(NamedTuple):
    """What a hex's stamp depends on, besides its design."""

    known: Known
    style: MapStyle
    hex_px: float
    ruled: bool
    bare: bool  # it has no rock round it
    tint: Stone | None


def stamp_stone(stamper: Stamper, cell: MapHex, stone: Stone, style: MapStyle, hex_px: float, ruled: bool) -> None:
    stamper.stamp(centre(cell.place), HEX_BOX, _paint_stone, stone, cell.known, style, hex_px, ruled)


def _paint_stone(painter: QPainter, stone: Stone, known: Known, style: MapStyle, hex_px: float, ruled: bool) -> None:
    painter.fillRect(-200, -200, 400, 400, stones.rock_colour(stone, style))
    stones.paint_hatching(painter, stone, style, known, hex_px)
    if ruled:
        stones.paint_grid(painter, stone, style)
    _trim_to_hex(painter)


def stamp_face(
    stamper: Stamper, cell: MapHex, design: Design, style: MapStyle, hex_px: float, ruled: bool
) -> Iterator[None]:
    """Stamps a hex's picture, yielding after each slow part so that the caller can pause."""
    at, stone = centre(cell.place), cell.stone
    # A stock picture is tinted afterwards, or there would be one for each stone.
    options = _StampOptions(cell.known, style, hex_px, ruled, stone is not None, None if design.stock else stone)
    if not (design.stock and design.terrain in ROOMY):
        yield from _warm_if_needed(stamper, design, options)
        stamper.stamp(at, HEX_BOX, _paint_face, design, options)
    else:
        closed, opened = _closed_and_opened(design)
        yield from _warm_if_needed(stamper, closed, options)
        stamper.stamp(at, HEX_BOX, _paint_face, closed, options)
        for side in compress(range(6), design.ways):
            if not stamper.has(_paint_sixth, side, opened, options):
                yield from _warm_if_needed(stamper, opened, options)
            stamper.stamp(at, _SIXTH_BOXES[side], _paint_sixth, side, opened, options)
    if stone and design.stock and style.washes and design.terrain is not Terrain.ROCK:
        stamper.stamp(at, _TINT_BOX, stones.paint_tint, stone, style)


def prepare_face(design: Design) -> Iterator[None]:
    """Builds the geometry that `stamp_face` will need, in steps."""
    for shared in _closed_and_opened(design) if design.stock and design.terrain in ROOMY else (design,):
        yield from warm_cache(shared)


def _closed_and_opened(design: Design) -> tuple[Design, Design]:
    """Two pictures, all closed and all open, serve for all sixty-four sets of exits."""
    return Design(*design[:4], CLOSED, True), Design(*design[:4], OPEN, True)


def _warm_if_needed(stamper: Stamper, design: Design, options: _StampOptions) -> Iterator[None]:
    if not stamper.has(_paint_face, design, options):
        yield
        yield from warm_cache(design)


def _paint_sixth(painter: QPainter, side: int, design: Design, options: _StampOptions) -> None:
    with Stamper(painter) as stamper:
        stamper.stamp((0, 0), HEX_BOX, _paint_face, design, options)
    _trim(painter, moved(_SIXTHS[side], 0, 1.2))


def _paint_face(painter: QPainter, design: Design, options: _StampOptions) -> None:
    geometry, (known, style, hex_px, ruled, bare, tint) = geometry_for(design), options
    if not bare:
        painter.fillRect(-200, -200, 400, 400, style.rock)
        if ruled:
            paint_rock(painter, style, ruled)
        brushwork.paint_hatching(painter, geometry, style.palettes[known], hex_px)
    brushwork.paint_floor(painter, geometry, style, known, stones.floor_tint(tint, style))
    brushwork.paint_chamber(painter, geometry, style, known, hex_px)
    with Stamper(painter) as stamper:
        for side in compress(range(6), design.ways):
            if (side, True) not in design.lakes:
                stamper.stamp((0, 0), WAY_BOXES[side], brushwork.paint_crossing, side, 49, style, known, known, hex_px)
    _trim_to_hex(painter)


def _trim_to_hex(painter: QPainter) -> None:
    # Stamps fall on whole pixels, so each runs a little over its edge to leave no gap.
    _trim(painter, moved(_CORNERS, 0, 1 + brushwork.pixel_size(painter) * 0.8 / 50))


def _trim(painter: QPainter, kept: Points) -> None:
    outside = path_of([box(-200, -200, 200, 200), kept])
    outside.setFillRule(Qt.FillRule.OddEvenFill)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
    painter.fillPath(outside, Qt.GlobalColor.black)
