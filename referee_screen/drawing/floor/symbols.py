"""The symbols for doors on a floor plan, and two painting helpers that other marks share."""

from PySide6.QtGui import QColor, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.shapes import Disc, Points, Shape, arc, box, moved, path_of, point
from referee_screen.drawing.base.style import MapStyle, Palette, Tone, faded
from referee_screen.drawing.floor.outlines import doorways
from referee_screen.floors.plan import Door, DoorKind
from referee_screen.hexes.terms import Known

_S = [*arc(-1.2j, 1.55, 1.2, -25, -270), *arc(1.2j, 1.65, 1.2, -90, 155)]
_KEYHOLE: list[Shape] = [Disc(-0.6j, 1.05), [-0.6j, 0.95 + 1.9j, -0.95 + 1.9j]]
_ARROW = [-4.6 - 1j, -0.2 - 1j, -0.2 - 2.9j, 5.4 + 0j, -0.2 + 2.9j, -0.2 + 1j, -4.6 + 1j]


def inked(painter: QPainter, shapes: list[Shape], fill: QColor, line: QColor, width: float = 0.7) -> None:
    path = path_of(shapes)
    painter.fillPath(path, fill)
    painter.strokePath(path, pen(line, width))


def paint_halo(painter: QPainter, at: complex, radius: float, colour: QColor, opacity: float) -> None:
    """Paints a glow. It is built up from discs, because a PDF loses the transparency of a gradient."""
    for step in range(10):
        painter.fillPath(path_of([Disc(at, radius * (0.9 - 0.07 * step))]), faded(colour, opacity * (step + 2) / 70))


def paint_door(painter: QPainter, door: Door, style: MapStyle, palette: Palette) -> None:
    for at, along in doorways(door):
        painter.save()
        painter.translate(point(at))
        _paint_symbol(painter, door.way, along, style, palette)
        painter.restore()


def _paint_symbol(painter: QPainter, way: DoorKind, along: complex, style: MapStyle, palette: Palette) -> None:
    wall, lit = palette[Tone.WALL], style.palettes[Known.EXPLORED]

    def bar(thick: float, start: float, end: float) -> Points:
        return moved(box(-thick / 2, start, thick / 2, end), 0, along)

    if way is DoorKind.ARCH:
        painter.fillPath(path_of([bar(2.6, -5.2, -3), bar(2.6, 3, 5.2), bar(0.5, -2, -0.6), bar(0.5, 0.6, 2)]), wall)
        return
    painter.fillPath(path_of([bar(10 if way is DoorKind.SECRET else 1.8, -5.2, 5.2)]), wall)
    if way is DoorKind.SECRET:
        inked(painter, [Disc(0, 4.2)], style.background, style.accent, 0.65)
        painter.strokePath(path_of([_S], closed=False), pen(style.accent, 1.0))
    elif way is DoorKind.LOCKED:
        inked(painter, [bar(5.6, -3.6, 3.6)], lit[Tone.CLOTH] if style.washes else wall, wall)
        painter.fillPath(path_of(_KEYHOLE), lit[Tone.PALE])
    else:
        inked(painter, [bar(3.6, -3.5, 3.5)], lit[Tone.PALE], wall)
        if way is DoorKind.ONE_WAY:
            arrow = path_of([moved(_ARROW, along * 0.6, along * 1.1)])
            painter.strokePath(arrow, pen(lit[Tone.PALE], 1.3))
            painter.fillPath(arrow, lit[Tone.CLOTH] if style.washes else wall)
