"""What goes round a map: its frame, title, compass rose and scale bar. Their units grow with the sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import serif
from referee_screen.drawing.base.glyphs import draw_text
from referee_screen.drawing.base.shapes import Disc, Points, box, moved, path_of, polar, rect, ring
from referee_screen.drawing.base.style import MapStyle, mix
from referee_screen.drawing.base.text import width_of

MARGIN = 38.0
HEAD = 134.0
ROSE_UP, ROSE_DOWN = 62.0, 34.0  # how far the compass reaches from its middle, with its letter
SCALE_HEIGHT = 52.0

_OUTER, _INNER = 9.0, 23.0  # the frieze lies between these rules
# One turn of the frieze, along the side and in from the outer rule.
_KEY = [0 + 11j, 0 + 3j, 9 + 3j, 9 + 8.3j, 6 + 8.3j, 6 + 5.7j, 3 + 5.7j, 3 + 11j]
_KEY_LENGTH = 12.0
_MOST_KEYS = 160  # on one side; a longer one has them in a run at each end
_italic = partial(serif, italic=True)


def one_line(text: str) -> str:
    return " ".join(text[:300].split())


def fitted(text: str, font: QFont, room: float) -> str:
    return QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, room)


def _rule(style: MapStyle) -> QColor:
    return mix(style.grid, style.ink, 0.55 if style.is_light else 0.3) if style.washes else style.ink


def paint_frame(painter: QPainter, style: MapStyle, width: float, height: float) -> None:
    """Paints a frieze between two rules, with a block and a hexagon at each corner."""
    colour, depth = _rule(style), _INNER - _OUTER
    for inset, weight in ((_OUTER, 1.8), (_INNER, 0.9)):
        rule = pen(colour, weight)
        rule.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.strokePath(path_of([box(inset, inset, width - inset, height - inset)]), rule)
    for side, corner in enumerate((0j, complex(width, 0), complex(width, height), complex(0, height))):
        turn, length = 1j**side, (height if side % 2 else width) - 2 * _INNER - 10
        frieze = moved(_frieze(length), corner + complex(_INNER + 5, _OUTER) * turn, turn)
        painter.strokePath(path_of([frieze], closed=False), pen(colour, 0.75 if style.washes else 0.55))
        middle = corner + (_OUTER + depth / 2) * (1 + 1j) * turn
        block = path_of([rect(middle, depth + 6, depth + 6)])
        painter.fillPath(block, style.background)
        painter.strokePath(block, pen(colour, 1.4))
        painter.strokePath(path_of([ring(middle, 7, 6)]), pen(colour, 0.75))
        painter.fillPath(path_of([ring(middle, 4.2, 6)]), style.accent)


def _frieze(length: float) -> Points:
    count = max(1, round((length + 3) / _KEY_LENGTH))
    stretch = (length + 3) / count / _KEY_LENGTH
    steps = range(count) if count <= _MOST_KEYS else (*range(_MOST_KEYS // 2), *range(count - _MOST_KEYS // 2, count))
    points = [complex((at.real + step * _KEY_LENGTH) * stretch, at.imag) for step in steps for at in _KEY]
    return [*points, length + _KEY[-1].imag * 1j]


def _centred(painter: QPainter, text: str, x: float, baseline: float) -> None:
    draw_text(painter, QPointF(x - width_of(text, painter.font()) / 2, baseline), text)


def largest(text: str, face: Callable[[int], QFont], sizes: range, room: float) -> QFont | None:
    """The first of those sizes at which the text fits, if any."""
    return next((font for font in map(face, sizes) if width_of(text, font) <= room), None)


def _halves(text: str) -> list[str]:
    spaces = [at for at, letter in enumerate(text) if letter == " "]
    cut = min(spaces, key=lambda at: abs(at - len(text) / 2), default=len(text) // 2)
    return [text[:cut], text[cut:].strip()]


def paint_title(painter: QPainter, style: MapStyle, over: str, title: str, width: float, under: str = "") -> None:
    """Paints the title between smaller lines. A long one shrinks, then takes two lines, and only then is cut short."""
    room, over, title = width - 2 * MARGIN - 20, one_line(over), one_line(title)
    lines = [(over, largest(over, _italic, range(18, 11, -2), room) or _italic(12), 53.0)]
    if font := largest(title, serif, range(42, 21, -4), room):
        lines.append((title, font, 79 + font.pixelSize() * 0.33))
    else:
        halves = _halves(title)
        font = largest(max(halves, key=len), serif, range(20, 13, -2), room) or serif(14)
        lines += [(half, font, baseline) for half, baseline in zip(halves, (77, 98), strict=True)]
    painter.setPen(style.ink)
    for words, face, baseline in lines:
        painter.setFont(face)
        _centred(painter, fitted(words, face, room), width / 2, baseline)
    painter.setFont(_italic(13))
    painter.setPen(style.accent)
    _centred(painter, under, width / 2, 118)
    gap = width_of(under, painter.font()) / 2 + 12 if under else 0
    paint_flourish(painter, style, complex(width / 2, 114), min(200, room / 2), gap)


def paint_flourish(painter: QPainter, style: MapStyle, middle: complex, reach: float, gap: float = 0) -> None:
    """Paints a tapering rule to each side, and leaves `gap` clear each way from the middle."""
    rule = [gap + 9 - 0.9j, reach + 0j, gap + 9 + 0.9j]
    painter.fillPath(path_of(moved(rule, middle, way) for way in (1, -1)), style.accent)
    painter.fillPath(path_of(rect(middle + x, 5.5, 5.5, polar(1, 45)) for x in sorted({-gap, gap})), style.accent)


def paint_north(painter: QPainter, style: MapStyle, at: complex) -> None:
    """Paints a compass rose of six points, one for each side of a hex."""
    rule = pen(_rule(style), 0.7)
    painter.strokePath(path_of([Disc(at, 22), Disc(at, 25.5)]), rule)
    ticks = ([at + polar(radius, degrees) for radius in (22, 25.5)] for degrees in range(0, 360, 10))
    painter.strokePath(path_of(ticks, closed=False), rule)
    points = [(30 + 60 * n, 19, 2.6) for n in range(6)] + [(60 * n, 33 if n else 44, 4.4) for n in range(6)]
    for degrees, length, half in points:
        colour, turn = style.ink if degrees else style.accent, polar(1, degrees)
        dark, light = (path_of([moved([0j, complex(x, -1.73 * half), -1j * length], at, turn)]) for x in (half, -half))
        painter.fillPath(light, style.background)
        painter.fillPath(dark, colour)
        for blade in (dark, light):
            painter.strokePath(blade, pen(colour, 0.6))
    painter.setFont(serif(17))
    painter.setPen(style.ink)
    _centred(painter, "N", at.real, at.imag - 48)


def paint_scale(painter: QPainter, style: MapStyle, mile: float) -> None:
    """Paints the scale, centred above the painter's origin."""
    painter.setFont(_italic(13))
    painter.setPen(style.ink)
    _centred(painter, "A hex is about a mile across", 0, -6)
    # The longest round distance that fits under the legend.
    rounds = ((100, 4), (50, 5), (20, 4), (10, 5), (5, 5), (2, 4), (1, 4), (0.5, 2), (0.25, 2), (0.1, 2))
    miles, parts = next(((miles, parts) for miles, parts in rounds if miles * mile <= 140), (0.05, 2))
    length = miles * mile
    left, part = -length / 2, length / parts
    chequers = (rect(complex(left + (n + 0.5) * part, -29.5 + 3 * (n % 2)), part, 3) for n in range(parts))
    painter.fillPath(path_of(chequers), style.ink)
    painter.strokePath(path_of([box(left, -31, -left, -25)]), pen(style.ink, 0.7))
    painter.strokePath(path_of(([x - 25j, x - 35j] for x in (left, -left)), closed=False), pen(style.ink, 0.7))
    _centred(painter, "0", left, -39)
    _centred(painter, {1: "1 mile", 0.5: "½ mile", 0.25: "¼ mile"}.get(miles, f"{miles} miles"), -left, -39)
