"""A map as a finished page: framed and titled, with its legend, a north mark and a scale."""

import math
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.art.shapes import Disc, box, moved, path_of, polar, rect
from referee_screen.drawing.fonts import serif
from referee_screen.drawing.legend import legend_size, paint_legend
from referee_screen.drawing.paint import OVERHANG, paint_map, paint_party
from referee_screen.drawing.style import MapStyle, mix
from referee_screen.hexes.layout import ACROSS, bounds
from referee_screen.hexes.scene import Scene

# In the page's own units, which grow with the map.
_MARGIN = 34.0
_HEAD = 96.0
_GUTTER = 14.0
_ROSE = 176.0  # the height of the north mark and the scale together
_NARROWEST = 300.0

_TOKEN_PX = 20.0  # room for the party's glow at the edge of a tiny map


class _Page(NamedTuple):
    size: QSize
    scale: float
    area: QRectF  # in map units
    origin: QPointF  # the rest are in pixels
    legend: QRectF


def _lay_out(scene: Scene, hex_px: float) -> _Page:
    zoom = hex_px / ACROSS
    left, top, right, bottom = bounds([*scene.hexes, *scene.extent])
    pad = max(OVERHANG, _TOKEN_PX / zoom)
    area = QRectF(left, top, right - left, bottom - top) + QMarginsF(pad, pad, pad, pad)
    width, height = area.width() * zoom, area.height() * zoom
    scale = max(1.0, min(max(width, height) / 900, hex_px / 20))
    card = legend_size(scene, scale)
    body_width, body_height = max(width, _NARROWEST * scale), max(height, card.height() + _ROSE * scale)
    origin = QPointF(
        round(_MARGIN * scale + (body_width - width) / 2), round(_HEAD * scale + (body_height - height) / 2)
    )
    legend = QRectF(QPointF(round((_MARGIN + _GUTTER) * scale + body_width), round(_HEAD * scale)), card)
    size = QSize(math.ceil(legend.right() + _MARGIN * scale), math.ceil((_HEAD + _MARGIN) * scale + body_height))
    return _Page(size, scale, area, origin, legend)


def sheet_size(scene: Scene, hex_px: float) -> QSize:
    return _lay_out(scene, hex_px).size


def paint_sheet(painter: QPainter, scene: Scene, style: MapStyle, hex_px: float) -> None:
    page = _lay_out(scene, hex_px)
    painter.save()
    painter.fillRect(0, 0, page.size.width(), page.size.height(), style.background)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    painter.save()
    painter.translate(page.origin)
    painter.scale(hex_px / ACROSS, hex_px / ACROSS)
    painter.translate(-page.area.topLeft())
    paint_map(painter, scene, page.area, style, hex_px)
    paint_party(painter, scene, style, hex_px)
    painter.restore()

    painter.save()
    painter.translate(page.legend.topLeft())
    paint_legend(painter, scene, style, page.scale)
    painter.restore()

    painter.scale(page.scale, page.scale)
    width, height = page.size.width() / page.scale, page.size.height() / page.scale
    _paint_frame(painter, style, width, height)
    _paint_title(painter, style, scene.title, width)
    painter.translate(page.legend.center().x() / page.scale, height - _MARGIN)
    _paint_north(painter, style, -108j)
    _paint_scale(painter, style, hex_px / page.scale)
    painter.restore()


def _paint_frame(painter: QPainter, style: MapStyle, width: float, height: float) -> None:
    colour = mix(style.grid, style.ink, 0.45)
    painter.strokePath(path_of([box(11, 11, width - 11, height - 11)]), pen(colour, 2))
    # The inner rule steps round a stud in each corner.
    step = [16 + 30j, 24 + 30j, 24 + 24j, 30 + 24j, 30 + 16j]
    corners = (0j, complex(width, 0), complex(width, height), complex(0, height))
    rule = [at for n, corner in enumerate(corners) for at in moved(step, corner, 1j**n)]
    painter.strokePath(path_of([rule]), pen(colour, 0.8))
    painter.fillPath(
        path_of(rect(corner + (18.5 + 18.5j) * 1j**n, 5, 5, polar(1, 45)) for n, corner in enumerate(corners)),
        style.accent,
    )


def _centred(painter: QPainter, text: str, x: float, baseline: float) -> None:
    painter.drawText(QPointF(x - QFontMetricsF(painter.font()).horizontalAdvance(text) / 2, baseline), text)


def _paint_title(painter: QPainter, style: MapStyle, title: str, width: float) -> None:
    text, room = " ".join(title[:300].split()), width - 2 * _MARGIN - 20
    font = next(
        (font for size in (34, 28) if QFontMetricsF(font := serif(size)).horizontalAdvance(text) <= room), serif(22)
    )
    painter.setFont(font)
    painter.setPen(style.ink)
    _centred(painter, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room), width / 2, 61)
    middle = complex(width / 2, 78)
    painter.fillPath(path_of(moved([10 - 0.9j, 170 + 0j, 10 + 0.9j], middle, way) for way in (1, -1)), style.accent)
    painter.fillPath(path_of([rect(middle, 6, 6, polar(1, 45))]), style.accent)


def _paint_north(painter: QPainter, style: MapStyle, at: complex) -> None:
    """A rose of six points, one to each side of a hex."""
    painter.strokePath(path_of([Disc(at, 19), Disc(at, 22)]), pen(mix(style.grid, style.ink, 0.45), 0.8))
    for n in range(6):
        turn, length = polar(1, 60 * n), 29 if n else 38
        colour = style.ink if n else style.accent
        dark, light = (path_of([moved([0j, complex(x, -7), -1j * length], at, turn)]) for x in (4, -4))
        painter.fillPath(light, style.background)
        painter.fillPath(dark, colour)
        painter.strokePath(dark + light, pen(colour, 0.7))
    painter.setFont(serif(16))
    painter.setPen(style.ink)
    _centred(painter, "N", at.real, at.imag - 42)


def _paint_scale(painter: QPainter, style: MapStyle, mile: float) -> None:
    painter.setFont(serif(14, italic=True))
    painter.setPen(style.ink)
    _centred(painter, "A hex is about a mile across", 0, -6)
    # The longest round distance that fits under the legend.
    miles, parts = next(
        ((m, p) for m, p in ((20, 4), (10, 5), (5, 5), (2, 2), (1, 4), (0.5, 2), (0.25, 2)) if m * mile <= 150),
        (0.1, 2),
    )
    length = miles * mile
    left, part = -length / 2, length / parts
    painter.fillPath(
        path_of(box(left + n * part, -34, left + (n + 1) * part, -29) for n in range(0, parts, 2)), style.ink
    )
    painter.strokePath(path_of([box(left, -34, -left, -29)]), pen(style.ink, 0.8))
    _centred(painter, {1: "1 mile", 0.5: "½ mile", 0.25: "¼ mile"}.get(miles, f"{miles} miles"), 0, -41)
