"""Paints the courses of a hex over its art, as plain lines on a distant map, and as a swatch for a legend."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.courses.routes import evenly, routes_of, stations
from referee_screen.drawing.art.designs import Design
from referee_screen.drawing.art.sketch import Layer
from referee_screen.drawing.base.shapes import Disc, Points, moved, path_of
from referee_screen.drawing.base.style import MapStyle, Tone
from referee_screen.hexes.courses import CourseKind, MapCourse
from referee_screen.hexes.layout import centre
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Known, Terrain

# On a distant map: the width of each, its tone, and its tone in ink.
_LINES: dict[CourseKind, tuple[float, Tone, Tone]] = {
    CourseKind.CHASM: (13, Tone.VOID, Tone.WALL),
    CourseKind.RIVER: (13, Tone.WATER, Tone.VOID),
    CourseKind.ROAD: (11, Tone.GOLD, Tone.FLOOR),
    CourseKind.RAILS: (5, Tone.WALL, Tone.WALL),
    CourseKind.PIPE: (6, Tone.CLOTH, Tone.FLOOR),
}
_TIES = {CourseKind.RAILS: 4, CourseKind.PIPE: 8}  # pixels between sleepers, or collars
_GONE_ROUND = (Terrain.UNIQUE, Terrain.BOREHOLE)
_DETAIL_FROM = 14  # pixels across a hex
_IN_INK: dict[Tone | None, Tone] = {
    Tone.WATER: Tone.DUSK,
    Tone.DEEP: Tone.VOID,
    Tone.FOAM: Tone.PALE,
    Tone.VOID: Tone.WALL,
    Tone.WOOD: Tone.DUSK,
}


def paint_courses(painter: QPainter, cell: MapHex, design: Design, style: MapStyle, hex_px: float) -> None:
    from referee_screen.drawing.art.courses.overlay import course_art  # not needed for a first frame

    brushwork.paint_layers(painter, _in_style(course_art(cell, design.seed), style), style, cell.known, hex_px)


def _in_style(layers: list[Layer], style: MapStyle) -> list[Layer]:
    """In ink, water as pale as a pool's would be taken for a passage, and a chasm must be darker still."""
    if style.washes:
        return layers
    return [
        layer._replace(fill=_IN_INK.get(layer.fill, layer.fill), line=_IN_INK.get(layer.line, layer.line))
        for layer in layers
    ]


def paint_distant(painter: QPainter, cells: list[MapHex], style: MapStyle, hex_px: float) -> None:
    """Paints the courses of these hexes as plain lines, about the map's origin.

    They have the same colours however well a hex is known, since so thin a line would be lost in duller ones.
    """
    palette, pixel = style.palettes[Known.EXPLORED], 100 / hex_px
    for kind, (width, tone, in_ink) in _LINES.items():
        lines, ends, width = [], [], max(width, width * pixel / 7)
        for cell in cells:
            for course in cell.courses:
                if course.kind is kind:
                    at, own = complex(*centre(cell.place)), _distant_lines(course, cell.terrain in _GONE_ROUND)
                    lines += [moved(line, at) for line in own]
                    ends += [own[0][-1] + at] if len(course.sides) == 1 and kind is not CourseKind.CHASM else []
        if not lines:
            continue
        path, strokes = path_of(lines, closed=False), [(width, tone if style.washes else in_ink)]
        if kind is not CourseKind.RAILS and (hex_px >= _DETAIL_FROM or style.is_light):
            is_dark_on_dark = kind is CourseKind.CHASM and not style.is_light
            strokes.insert(0, (width + min(7, 1.6 * pixel), Tone.DUSK if is_dark_on_dark else Tone.WALL))
        for wide, colour in strokes:
            painter.strokePath(path, brushwork.pen(palette[colour], wide, Qt.PenCapStyle.SquareCap))
            painter.fillPath(path_of(Disc(at, wide / 2 + 4) for at in ends), palette[colour])
        if kind in _TIES and hex_px >= _DETAIL_FROM:
            ties = (station for line in lines for station in stations(line, _TIES[kind] * pixel))
            across = ([at - along * 1j * (width / 2 + 5), at + along * 1j * (width / 2 + 5)] for at, along in ties)
            painter.strokePath(path_of(across, closed=False), brushwork.pen(palette[Tone.WALL], 0.99 * pixel))


@lru_cache(maxsize=512)
def _distant_lines(course: MapCourse, goes_round: bool) -> list[Points]:
    routes = routes_of(course, Terrain.UNIQUE if goes_round else Terrain.PASSAGES, "")
    return [evenly(route.line, 18) for route in routes]


def paint_swatch(kind: CourseKind, painter: QPainter, style: MapStyle, scale: float) -> None:
    """Paints a length of a course, 30 by 18 units, about the origin. `scale` is the pixels to a unit."""
    from referee_screen.drawing.art.courses.overlay import swatch_art

    painter.save()
    painter.fillRect(QRectF(-15, -9, 30, 18), style.palettes[Known.EXPLORED][Tone.FLOOR])
    brushwork.paint_layers(painter, _in_style(swatch_art(kind), style), style, Known.EXPLORED, 100 * scale)
    painter.restore()
