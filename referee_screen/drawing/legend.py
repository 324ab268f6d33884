"""The key to a map: a card that explains only what is on it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPainter

from referee_screen.drawing.art import brushwork, marks
from referee_screen.drawing.art.lettering import paint_known
from referee_screen.drawing.art.plans import plan_of
from referee_screen.drawing.art.shapes import box, path_of
from referee_screen.drawing.fonts import sans, serif
from referee_screen.drawing.style import MapStyle, Tone, faded, mix
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction
from referee_screen.hexes.layout import CORNERS
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain, terrain_words

_WIDTH = 170.0
_HEAD = 30.0
_FOOT = 4.0
_GAP = 7.0
_TALL = 29.0
_SHORT = 19.0
_SYMBOL_PX = 130.0  # symbols are shown as they are on a hex of this size

_SIDES = {
    "Secret door": (Side.SECRET,),
    "Found secret door": (Side.DOOR,),
    "One-way door": (Side.ONE_WAY_OUT, Side.ONE_WAY_IN),
    "Blocked": (Side.BLOCKED,),
}
_KNOWN = {Known.EXPLORED: "Explored", Known.SEEN: "Seen, not explored", Known.ROLLED: "Rolled, not seen"}

# A sample paints about the painter's origin, in the card's own units. It is also told the card's scale.
Sample = Callable[[QPainter, MapStyle, float], None]


class _Row(NamedTuple):
    words: str
    sample: Sample
    height: float = _SHORT


def legend_size(scene: Scene, scale: float = 1.0) -> QSizeF:
    return _size(_groups(scene)) * scale


def paint_legend(painter: QPainter, scene: Scene, style: MapStyle, scale: float = 1.0) -> None:
    groups = _groups(scene)
    rule = brushwork.pen(mix(style.grid, style.ink, 0.15), 0.99)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.scale(scale, scale)
    painter.setPen(rule)
    painter.setBrush(mix(style.background, style.rock, 0.6))
    painter.drawRoundedRect(QRectF(QPointF(), _size(groups)).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setPen(style.accent)
    painter.setFont(serif(15))
    painter.drawText(QPointF(12, 21), "Legend")
    painter.setFont(sans(13, QFont.Weight.Normal))
    y = _HEAD
    for group in groups:
        painter.setPen(brushwork.pen(style.grid, 0.99))
        painter.drawLine(QPointF(10, y - 0.5), QPointF(_WIDTH - 10, y - 0.5))
        y += _GAP / 2
        for row in group:
            painter.save()
            painter.translate(27, y + row.height / 2)
            row.sample(painter, style, scale)
            painter.restore()
            painter.setPen(style.ink)
            painter.drawText(QPointF(51, y + row.height / 2 + 4.5), row.words)
            y += row.height
        y += _GAP / 2
    painter.restore()


def _size(groups: list[list[_Row]]) -> QSizeF:
    return QSizeF(_WIDTH, _HEAD + sum(_GAP + sum(row.height for row in group) for group in groups) + _FOOT)


def _groups(scene: Scene) -> list[list[_Row]]:
    return [rows for group in (_terrains, _features, _states) if (rows := list(group(scene)))]


def _terrains(scene: Scene) -> Iterator[_Row]:
    arts = {cell.terrain: cell.art for cell in scene.hexes.values()}
    for terrain in Terrain:
        if terrain in arts:
            yield _Row(
                terrain_words(terrain, Going.NORMAL).capitalize(),
                partial(_hex, terrain, Going.NORMAL, arts[terrain]),
                _TALL,
            )
    goings = {cell.going for cell in scene.hexes.values()}
    for going, terrain in ((Going.EASY, Terrain.PASSAGES), (Going.DIFFICULT, Terrain.CAVERN)):
        if going in goings:
            yield _Row(f"{going.capitalize()} going", partial(_hex, terrain, going, ""), _TALL)


def _features(scene: Scene) -> Iterator[_Row]:
    cells = scene.hexes.values()
    if any(
        cell.sides[way].is_opening and cell.place.beyond(way) not in scene.hexes for cell in cells for way in DIRECTIONS
    ):
        yield _Row("Unexplored way", _exit)
    sides = {side for cell in cells for side in cell.sides}
    for words, kinds in _SIDES.items():
        if not sides.isdisjoint(kinds):
            yield _Row(words, partial(_side, kinds[0]))
    if any(cell.stairs_up for cell in cells):
        yield _Row("Stairs up", partial(_stairs, True))
    if any(cell.stairs_down for cell in cells):
        yield _Row("Stairs down", partial(_stairs, False))


def _states(scene: Scene) -> Iterator[_Row]:
    states = {cell.known for cell in scene.hexes.values()}
    for known, words in _KNOWN.items():
        if known in states:
            yield _Row(words, partial(_state, known))
    if not scene.extent <= scene.hexes.keys():
        yield _Row("Not yet rolled", _unrolled)
    if scene.party is not None:
        yield _Row("The party", _party, 23)


def _hex(terrain: Terrain, going: Going, art: str, painter: QPainter, style: MapStyle, scale: float) -> None:
    ways = {Terrain.BOREHOLE: DIRECTIONS, Terrain.ROCK: ()}.get(terrain, (Direction.NE, Direction.SE, Direction.SW))
    sides = tuple(Side.OPEN if way in ways else Side.WALL for way in DIRECTIONS)
    plan = plan_of(MapHex(CENTRE, terrain, sides, Known.EXPLORED, going, art=art), 0)
    painter.scale(0.29, 0.29)
    brushwork.paint_floor(painter, plan, style, Known.EXPLORED)
    brushwork.paint_chamber(painter, plan, style, Known.EXPLORED, 29 * scale)


def _way(painter: QPainter, style: MapStyle, end: float) -> None:
    palette = style.palettes[Known.EXPLORED]
    painter.fillPath(path_of([box(-15, -6, end, 6)]), palette[Tone.FLOOR])
    painter.fillPath(path_of(box(-15, y - 0.75, end, y + 0.75) for y in (-6, 6)), palette[Tone.WALL])


def _exit(painter: QPainter, style: MapStyle, _scale: float) -> None:
    _way(painter, style, -5)
    painter.translate(-55, 0)
    painter.rotate(90)
    brushwork.paint_stub(painter, Direction.N, brushwork.STUB, style, Known.EXPLORED, _SYMBOL_PX)


def _side(side: Side, painter: QPainter, style: MapStyle, _scale: float) -> None:
    if side.is_opening:
        _way(painter, style, 15)
        painter.rotate(90)
    else:
        painter.scale(1.5, 1.5)
    painter.translate(0, 50)
    marks.paint_side(painter, Direction.N, side, style, Known.EXPLORED, _SYMBOL_PX)


def _stairs(up: bool, painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.scale(1.15, 1.15)
    marks.paint_stairs(painter, 0, style, _SYMBOL_PX, up=up)


def _state(known: Known, painter: QPainter, style: MapStyle, _scale: float) -> None:
    palette = style.palettes[known]
    paint_known(painter, QPointF(-12, 0), 2.8, known, palette[Tone.LABEL])
    painter.setPen(brushwork.pen(palette[Tone.WALL], 1.4))
    painter.setBrush(mix(palette[Tone.FLOOR], palette[Tone.LIT], 0.5))
    painter.drawRect(QRectF(-5, -6, 20, 12))


def _unrolled(painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.setPen(brushwork.pen(faded(style.ink, 0.4), 0.99))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon([QPointF(*corner) * 0.15 for corner in CORNERS])


def _party(painter: QPainter, style: MapStyle, _scale: float) -> None:
    marks.paint_lantern(painter, 8.5, style)
