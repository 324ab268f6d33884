"""The symbols for doors on a floor plan, and the halo that other marks share."""

import math

from PySide6.QtGui import QColor, QPainter

from referee_screen.drawing.art.brushwork import inked, pen
from referee_screen.drawing.base.shapes import Disc, Points, Shape, arc, band, box, moved, path_of, point, rect
from referee_screen.drawing.base.style import MapStyle, Palette, Tone, faded
from referee_screen.drawing.floor.marks import paint_mark
from referee_screen.drawing.floor.outlines import SQUARE, doorways, wall_faces, width_of
from referee_screen.floors.plan import WITHOUT_A_LEAF, Door, DoorKind, DoorState
from referee_screen.floors.scene import DoorLook, MarkKind
from referee_screen.hexes.terms import Known

_DOUBLE_FROM = 1.5 * SQUARE  # a door as wide as this has two leaves
_S = [*arc(-1.2j, 1.55, 1.2, -25, -270), *arc(1.2j, 1.65, 1.2, -90, 155)]
_KEYHOLE: list[Shape] = [Disc(-0.6j, 1.05), [-0.6j, 0.95 + 1.9j, -0.95 + 1.9j]]
_CROSS = [[-1.5 - 1.5j, 1.5 + 1.5j], [1.5 - 1.5j, -1.5 + 1.5j]]
_SPIKE = [-1.7 - 2.2j, 1.7 - 2.2j, 1.7 - 1.3j, 0.8 - 1.3j, 2.5j, -0.8 - 1.3j, -1.7 - 1.3j]
_ARROW = [-4.6 - 1j, -0.2 - 1j, -0.2 - 2.9j, 5.4 + 0j, -0.2 + 2.9j, -0.2 + 1j, -4.6 + 1j]


def paint_halo(painter: QPainter, at: complex, radius: float, colour: QColor, opacity: float) -> None:
    """Paints a glow. It is built up from discs, because a PDF loses the transparency of a gradient."""
    for step in range(10):
        painter.fillPath(path_of([Disc(at, radius * (0.9 - 0.07 * step))]), faded(colour, opacity * (step + 2) / 70))


def paint_door(painter: QPainter, door: Door, look: DoorLook | None, style: MapStyle, palette: Palette) -> None:
    """Paints a door's symbol. With no `look`, it is shut or, if it has a lock, locked."""
    look = look or DoorLook(DoorState.LOCKED if door.way is DoorKind.LOCKED else DoorState.SHUT)
    is_a_wall = door.way is DoorKind.SECRET and not (
        look.found and (look.state is not DoorState.SHUT or look.portcullis)
    )
    if is_a_wall:
        _paint_false_walls(painter, door, style, palette, found=look.found)
    for at, along in doorways(door):
        painter.save()
        painter.translate(point(at))
        # Which end is the start is no business of the picture's, unless the door is one-way.
        facing = along if door.way is DoorKind.ONE_WAY or along.real + along.imag > 0 else -along
        if not is_a_wall and (door.way not in (DoorKind.OPENING, DoorKind.STAIRS) or look.portcullis):
            _paint_symbol(painter, door, look, along if look.state is not DoorState.OPEN else facing, style, palette)
        if look.trapped:
            paint_mark(painter, MarkKind.TRAP, facing * -7j, 0.8, style)
        painter.restore()


def paint_distant_door(painter: QPainter, door: Door, look: DoorLook | None, style: MapStyle) -> None:
    """Paints a door as a plain bar, for when its symbol would be too small to make out."""
    if door.way in WITHOUT_A_LEAF and not (look and look.portcullis):
        return
    is_fast = look.state.is_fast if look else door.way is DoorKind.LOCKED
    tone = Tone.CLOTH if is_fast and style.washes else Tone.WALL if style.is_light else Tone.PALE
    colour = style.palettes[Known.EXPLORED][tone]
    bars = path_of(rect(at, 4.5, width_of(door), along) for at, along in doorways(door))
    painter.fillPath(bars, style.accent if door.way is DoorKind.SECRET else colour)


def _paint_symbol(
    painter: QPainter, door: Door, look: DoorLook, along: complex, style: MapStyle, palette: Palette
) -> None:
    wall, lit = palette[Tone.WALL], style.palettes[Known.EXPLORED]
    pale, warning, is_open = lit[Tone.PALE], lit[Tone.CLOTH] if style.washes else wall, look.state is DoorState.OPEN

    way, width = door.way, width_of(door)
    extra = (width - SQUARE) / 2

    def bar(thick: float, start: float, end: float) -> Points:
        """A bar across a doorway of one square, whose ends keep their distance from the jambs of any other."""
        start, end = (at + math.copysign(1, at) * extra for at in (start, end))
        return moved(box(-thick / 2, start, thick / 2, end), 0, along)

    if look.portcullis:
        painter.fillPath(path_of([bar(2.6, -5.4, -4.2), bar(2.6, 4.2, 5.4)]), wall)
        if not is_open:
            painter.fillPath(path_of([bar(4.4, -4.4, 4.4)]), warning)
        each_side = int((width / 2 - 2) / 2.7)
        steps = (2.7 * step for step in range(-each_side, each_side + 1))
        bars: list[Shape] = [Disc(along * 1j * step, 0.6 if is_open else 1.05) for step in steps]
        inked(painter, bars, pale, wall, 0.45)
    elif way is DoorKind.ARCH:
        starts = [0.6 + 2.6 * step for step in range(int((width / 2 - 2.3) / 2.6))]
        dashes = [moved(box(-0.25, at, 0.25, at + 1.4), 0, along * side) for side in (-1, 1) for at in starts]
        painter.fillPath(path_of([bar(2.6, -5.2, -3), bar(2.6, 3, 5.2), *dashes]), wall)
    elif is_open:
        painter.fillPath(path_of([bar(1.8, -5.2, -3.5), bar(1.8, 3.5, 5.2)]), wall)
        _paint_leaves(painter, width, along, pale, wall)
    else:
        painter.fillPath(path_of([bar(1.8, -5.2, 5.2)]), wall)
        if look.state.is_fast:
            inked(painter, [bar(5.6, -3.6, 3.6)], warning, wall)
            _paint_fastening(painter, look.state, along, pale, wall)
        else:
            inked(painter, [bar(3.6, -3.5, 3.5)], pale, wall)
            if width >= _DOUBLE_FROM:
                painter.fillPath(path_of([rect(0, 3.6, 0.6, along)]), wall)
    if way is DoorKind.SECRET:
        _paint_found_secret(painter, along * 7j, 0.65, style)
    elif way is DoorKind.ONE_WAY:
        beside = look.state.is_fast or look.portcullis
        arrow = path_of([moved(_ARROW, along * (7j if beside else 0.6), along * (0.7 if beside else 1.1))])
        painter.strokePath(arrow, pen(pale, 1.3))
        painter.fillPath(arrow, warning)


def _paint_false_walls(painter: QPainter, door: Door, style: MapStyle, palette: Palette, *, found: bool) -> None:
    """Carries each room's wall on across the doorway, with an S in it. The two ends of a short passage share an S."""
    faces = wall_faces(door)
    painter.fillPath(path_of(rect(at, 2, width_of(door) + 0.4, along) for at, along in faces), palette[Tone.WALL])
    for at, _ in faces if len(door.passage) > 2 else faces[:1]:
        if found:
            _paint_found_secret(painter, at, 0.8, style)
        else:
            letter = path_of([moved(_S, at, 1.25)], closed=False)
            painter.strokePath(letter, pen(palette[Tone.PALE] if style.is_light else palette[Tone.WALL], 2.3))
            painter.strokePath(letter, pen(style.accent, 1.1))


def _paint_leaves(painter: QPainter, width: float, along: complex, pale: QColor, wall: QColor) -> None:
    """Paints a door's leaf standing open or, for a wide one, both."""
    hinge, is_double = width / 2 - 1.5, width >= _DOUBLE_FROM
    length = min(hinge if is_double else 2 * hinge, 1.5 * SQUARE)
    swing = arc(-hinge * 1j, length, length, 20, 90)
    leaf = band(-hinge * 1j, -hinge * 1j + (6.6 + 2.4j) * (length / 7), 1.9)
    shapes = [(swing, leaf), ([at.conjugate() for at in swing], [at.conjugate() for at in leaf])]
    for swing, leaf in shapes if is_double else shapes[:1]:
        painter.strokePath(path_of([moved(swing, 0, along)], closed=False), pen(wall, 0.35))
        inked(painter, [moved(leaf, 0, along)], pale, wall, 0.6)


def _paint_fastening(painter: QPainter, state: DoorState, along: complex, pale: QColor, wall: QColor) -> None:
    """Paints what holds a door: a keyhole, a cross for stuck, a beam right across it, or a spike."""
    if state is DoorState.LOCKED:
        painter.fillPath(path_of(_KEYHOLE), pale)
    elif state is DoorState.STUCK:
        painter.strokePath(path_of(_CROSS, closed=False), pen(pale, 0.9))
    elif state is DoorState.BARRED:
        inked(painter, [moved(box(-0.95, -6, 0.95, 6), 0, along)], pale, wall, 0.45)
    else:
        painter.fillPath(path_of([_SPIKE]), pale)


def _paint_found_secret(painter: QPainter, at: complex, size: float, style: MapStyle) -> None:
    """Paints an S on a disc."""
    inked(painter, [Disc(at, 4.2 * size)], style.accent, style.background, 0.65)
    painter.strokePath(path_of([moved(_S, at, size)], closed=False), pen(style.background, size))
