"""Small pictures in the map's own art, for the tools' options and their previews."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.style import STYLES, MapStyle, faded
from referee_screen.drawing.hexes import courses, lands, marks, sites
from referee_screen.drawing.hexes.paint import paint_map
from referee_screen.hexes import layout
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.icons import icon

# Draws itself in the middle of the rectangle, as large as will fit.
Sample = Callable[[QPainter, QRectF], None]

HEXAGON = QPolygonF([QPointF(*corner) for corner in layout.CORNERS])
_PIXELS = 160
_MARK_PX = 150.0  # the zoom at which marks have their plain size
_WAYS = (Direction.N, Direction.SE, Direction.SW)


def map_style() -> MapStyle:
    return STYLES[theme.current().map_style]


def square_in(box: QRectF, share: float = 1.0) -> QRectF:
    side = min(box.width(), box.height()) * share
    return QRectF(box.center() - QPointF(side, side) / 2, box.center() + QPointF(side, side) / 2)


def glyph(name: str, token: theme.ColourToken = "text") -> Sample:
    return lambda painter, box: icon(name, token).paint(painter, square_in(box, 0.85).toRect())


@lru_cache(maxsize=64)
def _picture(cells: tuple[MapHex, ...], style: MapStyle) -> QImage:
    """A picture of one whole hex or, given two, of the side between them."""
    area, shape = QRectF(-layout.RADIUS, -layout.RADIUS, 2 * layout.RADIUS, 2 * layout.RADIUS), QPainterPath()
    if len(cells) == 1:
        shape.addPolygon(HEXAGON)
    else:
        area = QRectF(-17, -67, 34, 34)
        shape.addRoundedRect(area, 5, 5)
    image = QImage(_PIXELS, _PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    scene, outside = Scene(1, "", {cell.place: cell for cell in cells}), QPainterPath()
    outside.addRect(area.adjusted(-9, -9, 9, 9))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_PIXELS / area.width(), _PIXELS / area.width())
        painter.translate(-area.topLeft())
        paint_map(painter, scene, area, style, 100, numbers=False, grid=False)
        shape.closeSubpath()
        painter.strokePath(shape, pen(faded(style.ink, 0.22), area.width() / 26))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.fillPath(outside.subtracted(shape), style.ink)
    return image


def _paint_cells(cells: tuple[MapHex, ...], painter: QPainter, box: QRectF) -> None:
    image, target = _picture(cells, map_style()), square_in(box)
    pixels = round(target.width() * painter.device().devicePixelRatioF())
    if pixels < _PIXELS / 2:  # the painter's own smoothing would drop the fine lines
        image = image.scaledToWidth(max(1, pixels), Qt.TransformationMode.SmoothTransformation)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def _lone_hex(kind: Terrain, going: Going = Going.NORMAL, art: str = "", known: Known = Known.EXPLORED) -> MapHex:
    sides = tuple(Side.OPEN if way in _WAYS and kind is not Terrain.ROCK else Side.WALL for way in DIRECTIONS)
    return MapHex(CENTRE, kind, sides, known, going, art=art)


def terrain(kind: Terrain, going: Going = Going.NORMAL, art: str = "", known: Known = Known.EXPLORED) -> Sample:
    return partial(_paint_cells, (_lone_hex(kind, going, art, known),))


def draw_terrains_ahead() -> Iterator[QImage]:
    """One at a time, since the terrain brush shows them all at once."""
    return (_picture((_lone_hex(kind),), map_style()) for kind in Terrain if kind is not Terrain.BOREHOLE)


def side(kind: Side) -> Sample:
    walls = (Side.WALL,) * 6
    near = MapHex(CENTRE, Terrain.CAVERN, (kind, *walls[1:]), Known.EXPLORED)
    beyond = (*walls[:3], kind.from_beyond, *walls[4:])
    return partial(_paint_cells, (near, MapHex(CENTRE.beyond(Direction.N), Terrain.CAVERN, beyond, Known.EXPLORED)))


def _mark(across: float, paint: Callable[[QPainter, MapStyle], None]) -> Sample:
    def sample(painter: QPainter, box: QRectF) -> None:
        painter.save()
        painter.translate(box.center())
        painter.scale(square_in(box).width() / across, square_in(box).width() / across)
        paint(painter, map_style())
        painter.restore()

    return sample


def site(kind: str, across: Direction | None = None) -> Sample:
    sign = sites.sign_of(kind) or sites.OTHER
    return _mark(17, lambda painter, style: sites.paint_site(painter, sign, False, across, style, _MARK_PX))


def course(kind: CourseKind) -> Sample:
    return _mark(30, lambda painter, style: courses.paint_swatch(kind, painter, style, 1.5))


def stairs(*, up: bool) -> Sample:
    return _mark(17, lambda painter, style: marks.paint_stairs(painter, up, style, _MARK_PX))


def land(hue: int) -> Sample:
    def paint(painter: QPainter, style: MapStyle) -> None:
        painter.setPen(pen(lands.colour_of(hue, style), 8))
        painter.setBrush(faded(lands.colour_of(hue, style), 0.22))
        painter.drawPolygon(HEXAGON)
        lands.paint_emblem(painter, 0, 25, hue, style)

    return _mark(128, paint)
