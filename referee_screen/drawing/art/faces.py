"""A hex's whole picture as a stamp: rock, hatching, floor and all, cut off at its edge."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.plans import Design, design_of, plan_for
from referee_screen.drawing.art.press import Press
from referee_screen.drawing.art.shapes import Points, box, moved, path_of
from referee_screen.drawing.style import MapStyle
from referee_screen.hexes.layout import CORNERS, RADIUS, centre
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Known

HEX_BOX = (-RADIUS, -50.0, RADIUS, 50.0)

_OUTLINE = [QPointF(*corner) for corner in CORNERS]
_CORNERS = [complex(*corner) for corner in CORNERS]


def paint_rock(painter: QPainter, style: MapStyle, ruled: bool) -> None:
    width = brushwork.line_width(0.5, brushwork.pixel_size(painter))
    painter.setPen(brushwork.pen(style.grid if ruled else style.rock, width))
    painter.setBrush(style.rock if style.washes else Qt.BrushStyle.NoBrush)
    painter.drawConvexPolygon(_OUTLINE)


def stamp_face(press: Press, cell: MapHex, level: int, style: MapStyle, hex_px: float, ruled: bool) -> Iterator[None]:
    """Pauses after each slow part."""
    design = design_of(cell, level)
    if not press.has(_face, design, cell.known, style, hex_px, ruled):
        yield
        plan_for(design)
        yield
    press.stamp(centre(cell.place), HEX_BOX, _face, design, cell.known, style, hex_px, ruled)


def _face(painter: QPainter, design: Design, known: Known, style: MapStyle, hex_px: float, ruled: bool) -> None:
    plan = plan_for(design)
    painter.device().fill(style.rock)  # type: ignore[attr-defined]
    if ruled:
        paint_rock(painter, style, ruled)
    brushwork.paint_hatching(painter, plan, style.palettes[known], hex_px)
    brushwork.paint_floor(painter, plan, style, known)
    brushwork.paint_chamber(painter, plan, style, known, hex_px)
    for side, is_open in enumerate(design.ways):
        if is_open:
            brushwork.paint_crossing(painter, side, 49, style, known, known, hex_px)
    # Stamps fall on whole pixels, so each runs a little over its edge to leave no gap.
    _trim(painter, moved(_CORNERS, 0, 1 + brushwork.pixel_size(painter) * 0.8 / 50))


def _trim(painter: QPainter, kept: Points) -> None:
    outside = path_of([box(-90, -90, 90, 90), kept])
    outside.setFillRule(Qt.FillRule.OddEvenFill)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
    painter.fillPath(outside, Qt.GlobalColor.black)
