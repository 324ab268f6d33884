"""What goes round a map: its frame, title, compass rose and scale bar. Their units grow with the sheet."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import serif
from referee_screen.drawing.base.glyphs import draw_text
from referee_screen.drawing.base.shapes import Disc, box, moved, path_of, polar, rect
from referee_screen.drawing.base.style import MapStyle, mix

MARGIN = 34.0
HEAD = 112.0


def one_line(text: str) -> str:
    return " ".join(text[:300].split())


def fitted(text: str, font: QFont, room: float) -> str:
    return QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, room)


def paint_frame(painter: QPainter, style: MapStyle, width: float, height: float) -> None:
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
    draw_text(painter, QPointF(x - QFontMetricsF(painter.font()).horizontalAdvance(text) / 2, baseline), text)


def paint_title(painter: QPainter, style: MapStyle, over: str, title: str, width: float) -> None:
    """Paints the title, with `over` in smaller letters above it."""
    room = width - 2 * MARGIN - 20
    text = one_line(title)
    font = next(
        (font for size in (34, 28) if QFontMetricsF(font := serif(size)).horizontalAdvance(text) <= room), serif(22)
    )
    painter.setPen(style.ink)
    for words, face, baseline in ((one_line(over), serif(17, italic=True), 45), (text, font, 77)):
        painter.setFont(face)
        _centred(painter, fitted(words, face, room), width / 2, baseline)
    paint_flourish(painter, style, complex(width / 2, 94), min(170, room / 2))


def paint_flourish(painter: QPainter, style: MapStyle, middle: complex, reach: float) -> None:
    painter.fillPath(path_of(moved([10 - 0.9j, reach + 0j, 10 + 0.9j], middle, way) for way in (1, -1)), style.accent)
    painter.fillPath(path_of([rect(middle, 6, 6, polar(1, 45))]), style.accent)


def paint_north(painter: QPainter, style: MapStyle, at: complex) -> None:
    """Paints a compass rose of six points, one for each side of a hex."""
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


def paint_scale(painter: QPainter, style: MapStyle, mile: float) -> None:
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
