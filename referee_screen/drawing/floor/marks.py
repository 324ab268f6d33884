"""The small badges that tell the referee what a room holds. Each kind has a shape of its own, as well as a colour."""

from PySide6.QtGui import QColor, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.shapes import Disc, Shape, arc, box, path_of, point
from referee_screen.drawing.base.style import MapStyle, Tone
from referee_screen.floors.scene import MarkKind
from referee_screen.hexes.terms import Known

MARK = 3.7  # the radius of a badge

_RED, _GOLD = QColor("#a8281c"), QColor("#e9b93f")
_TRIANGLE = [-4.1j, 4.3 + 3.3j, -4.3 + 3.3j]
_WARNING: list[Shape] = [[-0.55 - 1.7j, 0.55 - 1.7j, 0.35 + 1j, -0.35 + 1j], Disc(2.05j, 0.55)]
_PAW: list[Shape] = [
    arc(1.15j, 1.45, 1.15),
    *(Disc(at, 0.68) for at in (-2 - 0.3j, -0.8 - 1.6j, 0.8 - 1.6j, 2 - 0.3j)),
]
_GEM = [-2.1 - 3j, 2.1 - 3j, 3.8 - 0.8j, 3.7j, -3.8 - 0.8j]
_FACETS = [[-3.8 - 0.8j, 3.8 - 0.8j], [-0.8 - 3j, -1.5 - 0.8j, 3.7j, 1.5 - 0.8j, 0.8 - 3j]]
_SACK = [-1.7 - 3.6j, 1.7 - 3.6j, 0.9 - 1.9j, *arc(1j, 3.2, 2.7, -55, 235), -0.9 - 1.9j]
_KEY = [arc(-1.35 + 0j, 1.1, 1.1), [-0.25 + 0j, 2.5 + 0j, 2.5 + 1.1j], [1.3 + 0j, 1.3 + 1.1j]]
_PAGE = [-2.7 - 3.4j, 1.2 - 3.4j, 2.7 - 1.9j, 2.7 + 3.4j, -2.7 + 3.4j]
_WRITING = [[complex(-1.5, y), complex(1.5, y)] for y in (-1, 0.4, 1.8)]


def paint_mark(painter: QPainter, kind: MarkKind, at: complex, scale: float, style: MapStyle) -> None:
    lit = style.palettes[Known.EXPLORED]
    dark, pale = lit[Tone.WALL], lit[Tone.PALE]
    red, gold = (_RED, _GOLD) if style.washes else (dark, pale)

    def badge(shape: Shape, fill: QColor) -> None:
        path = path_of([shape])
        painter.strokePath(path, pen(pale if fill == red else dark, 0.9))
        painter.fillPath(path, fill)

    painter.save()
    painter.translate(point(at))
    painter.scale(scale, scale)
    match kind:
        case MarkKind.OCCUPANTS:
            badge(Disc(0, MARK - 0.2), red)
            painter.fillPath(path_of(_PAW), pale)
        case MarkKind.TRAP:
            badge(_TRIANGLE, red)
            painter.fillPath(path_of(_WARNING), pale)
        case MarkKind.SPENT_TRAP:
            badge(_TRIANGLE, pale)
            painter.strokePath(path_of([[-1.4 + 1j, -0.3 + 2.1j, 1.3 - 0.3j]], closed=False), pen(dark, 0.7))
        case MarkKind.TREASURE:
            badge(_GEM, gold)
            painter.strokePath(path_of(_FACETS, closed=False), pen(dark, 0.35))
        case MarkKind.KEY:
            badge(Disc(0, MARK - 0.2), gold)
            painter.strokePath(path_of(_KEY, closed=False), pen(dark, 0.7))
        case MarkKind.THINGS:
            badge(_SACK, pale)
            painter.fillPath(path_of([box(-1.5, -2.2, 1.5, -1.4)]), dark)
        case MarkKind.NOTE:
            badge(_PAGE, pale)
            painter.strokePath(path_of(_WRITING, closed=False), pen(dark, 0.5))
    painter.restore()
