"""Paints a map's legend: a card that explains only the symbols that are on that map."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.geometry_cache import geometry_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.glyphs import draw_text
from referee_screen.drawing.base.shapes import box, path_of
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.drawing.hexes import lands, marks, sites
from referee_screen.drawing.hexes.legend_counts import LegendCounts, count_for_legend
from referee_screen.drawing.hexes.lettering import paint_known
from referee_screen.drawing.hexes.stamp_cache import Stamper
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
_MAX_LANDS = 12
_SYMBOL_PX = 130.0  # symbols are shown as they are on a hex of this size

_SIDES = {
    "Secret door": (Side.SECRET,),
    "Found secret door": (Side.DOOR,),
    "One-way door": (Side.ONE_WAY_OUT, Side.ONE_WAY_IN),
    "Blocked": (Side.BLOCKED,),
}
_KNOWN = {Known.EXPLORED: "Explored", Known.SEEN: "Seen, not explored", Known.ROLLED: "Rolled, not seen"}

# A sample paints about the painter's origin, in the card's own units. It is given its row's arguments,
# and then the painter, the style and the card's scale.
Sample = Callable[..., None]


class _LegendRow(NamedTuple):
    words: str
    sample: Sample
    args: tuple[Hashable, ...] = ()
    height: float = _SHORT
    half: bool = False  # it shares its line with another


_Groups = tuple[tuple[_LegendRow, ...], ...]


def legend_size(scene: Scene, scale: float = 1.0, *, columns: int = 1) -> QSizeF:
    return _size(_in_columns(_groups(scene), columns)) * scale


def paint_legend(painter: QPainter, scene: Scene, style: MapStyle, scale: float = 1.0, *, columns: int = 1) -> None:
    card = _in_columns(_groups(scene), columns)
    painter.save()
    painter.scale(scale, scale)
    # On screen it lies over the map, and is painted again with every frame.
    with Stamper(painter) as stamper:
        stamper.stamp((0, 0), (0, 0, _size(card).width(), _size(card).height()), _paint_card, card, style, scale)
    painter.restore()


def _in_columns(groups: _Groups, columns: int) -> tuple[_Groups, ...]:
    """Splits the groups of rows into at most that many columns, as short as they can be."""
    if columns == 1 or not groups:
        return (groups,)
    tallest = sum(map(_height, groups)) / columns
    while len(card := _cut(groups, max(tallest, 3 * _TALL + _GAP))) > columns:
        tallest += 5
    return card


def _cut(groups: _Groups, tallest: float) -> tuple[_Groups, ...]:
    columns: list[_Groups] = [()]
    for group in groups:
        while group:
            room = tallest - sum(map(_height, columns[-1]))
            count = sum(_GAP + y + row.height <= room for row, _, y in _laid_out(group))
            if count == len(group) or count > 1:
                columns[-1] += (group[:count],)
                group = group[count:]
            if group:
                columns.append(())
    return tuple(columns)


def _paint_card(painter: QPainter, card: tuple[_Groups, ...], style: MapStyle, scale: float) -> None:
    painter.setPen(brushwork.pen(mix(style.grid, style.ink, 0.15), 0.99))
    painter.setBrush(mix(style.background, style.rock, 0.6))
    painter.drawRoundedRect(QRectF(QPointF(), _size(card)).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setPen(style.accent)
    painter.setFont(serif(15))
    draw_text(painter, QPointF(12, 21), "Legend")
    for groups in card:
        _paint_column(painter, groups, style, scale)
        painter.translate(_WIDTH, 0)


def _paint_column(painter: QPainter, groups: _Groups, style: MapStyle, scale: float) -> None:
    top = _HEAD
    for group in groups:
        painter.setPen(brushwork.pen(style.grid, 0.99))
        painter.drawLine(QPointF(10, top - 0.5), QPointF(_WIDTH - 10, top - 0.5))
        for row, x, y in _laid_out(group):
            middle = top + _GAP / 2 + y + row.height / 2
            painter.save()
            painter.translate(x, middle)
            row.sample(*row.args, painter, style, scale)
            painter.restore()
            font, left = (sans(12), x + 11) if row.half else (sans(13), x + 24)
            words = QFontMetricsF(font).elidedText(row.words, Qt.TextElideMode.ElideRight, _WIDTH - 4 - left)
            painter.setFont(font)
            painter.setPen(style.ink)
            draw_text(painter, QPointF(left, middle + 4.5), words)
        top += _height(group)


def _laid_out(group: tuple[_LegendRow, ...]) -> Iterator[tuple[_LegendRow, float, float]]:
    """Each row, the middle of its sample, and its top."""
    y, beside = 0.0, False
    for row in group:
        if row.half and beside:
            yield row, 97, y - row.height
        else:
            yield row, 18 if row.half else 27, y
            y += row.height
        beside = row.half and not beside


def _height(group: tuple[_LegendRow, ...]) -> float:
    return _GAP + max(y + row.height for row, _, y in _laid_out(group))


def _size(card: tuple[_Groups, ...]) -> QSizeF:
    return QSizeF(_WIDTH * len(card), _HEAD + max(sum(map(_height, groups)) for groups in card) + _FOOT)


def _groups(scene: Scene) -> _Groups:
    found = count_for_legend(scene)
    groups = (_terrains(found), _features(found), _structures(found), _lands(found), _states(scene, found))
    return tuple(rows for group in groups if (rows := tuple(group)))


def _terrains(found: LegendCounts) -> Iterator[_LegendRow]:
    for terrain in Terrain:
        if terrain in found.arts:
            words = terrain_words(terrain, Going.NORMAL).capitalize()
            yield _LegendRow(words, _hex, (terrain, Going.NORMAL, found.arts[terrain]), _TALL)
    for going, terrain in ((Going.EASY, Terrain.PASSAGES), (Going.DIFFICULT, Terrain.CAVERN)):
        if going in found.goings:
            yield _LegendRow(f"{going.capitalize()} going", _hex, (terrain, going, ""), _TALL)


def _features(found: LegendCounts) -> Iterator[_LegendRow]:
    shown = found.marks
    if "unexplored" in shown:
        yield _LegendRow("Unexplored way", _exit)
    if "unmapped" in shown:
        yield _LegendRow("Exit not mapped", _unmapped)
    for words, kinds in _SIDES.items():
        if not found.sides.isdisjoint(kinds):
            yield _LegendRow(words, _side, kinds[:1])
    if "stairs_up" in shown:
        yield _LegendRow("Stairs up", _stairs, (True,))
    if "stairs_down" in shown:
        yield _LegendRow("Stairs down", _stairs, (False,))
    if "path" in shown:
        yield _LegendRow("Roll-ahead path", _arrow)
    if "cached" in shown:
        yield _LegendRow("Cache", _cache)
    if "locked" in shown:
        yield _LegendRow("Locked hex", _lock)


def _structures(found: LegendCounts) -> Iterator[_LegendRow]:
    for sign in sites.SIGNS:
        if sign in found.signs:
            yield _LegendRow(sign.capitalize(), _site, (sign, False, None), half=True)
    if "entered" in found.marks:
        yield _LegendRow("Entered", _site, (sites.OTHER, True, None))
    if "across" in found.marks:
        yield _LegendRow("Across the way", _site, (sites.OTHER, False, Direction.N))


def _lands(found: LegendCounts) -> Iterator[_LegendRow]:
    held = sorted((land.name, land.hue) for land in found.lands)
    for name, hue in held[:_MAX_LANDS]:
        yield _LegendRow(" ".join(name[:80].split()), _land, (hue,))
    if len(held) > _MAX_LANDS:
        yield _LegendRow(f"and {len(held) - _MAX_LANDS} more", _nothing)


def _states(scene: Scene, found: LegendCounts) -> Iterator[_LegendRow]:
    for known, words in _KNOWN.items():
        if known in found.states:
            yield _LegendRow(words, _state, (known,))
    if "unrolled" in found.marks:
        yield _LegendRow("Not yet rolled", _unrolled)
    if scene.party is not None:
        yield _LegendRow("The party, no light" if scene.dark else "The party", _party, (not scene.dark,), 23)


def _hex(terrain: Terrain, going: Going, art: str, painter: QPainter, style: MapStyle, scale: float) -> None:
    ways = {Terrain.BOREHOLE: DIRECTIONS, Terrain.ROCK: ()}.get(terrain, (Direction.NE, Direction.SE, Direction.SW))
    sides = tuple(Side.OPEN if way in ways else Side.WALL for way in DIRECTIONS)
    geometry = geometry_of(MapHex(CENTRE, terrain, sides, Known.EXPLORED, going, art=art), 0)
    painter.scale(0.29, 0.29)
    brushwork.paint_floor(painter, geometry, style, Known.EXPLORED)
    brushwork.paint_chamber(painter, geometry, style, Known.EXPLORED, 29 * scale)


def _way(painter: QPainter, style: MapStyle, end: float) -> None:
    palette = style.palettes[Known.EXPLORED]
    painter.fillPath(path_of([box(-15, -6, end, 6)]), palette[Tone.FLOOR])
    painter.fillPath(path_of(box(-15, y - 0.75, end, y + 0.75) for y in (-6, 6)), palette[Tone.WALL])


def _exit(painter: QPainter, style: MapStyle, _scale: float) -> None:
    _way(painter, style, -4.5)
    painter.translate(-55, 0)
    painter.rotate(90)
    brushwork.paint_stub(painter, Direction.N, brushwork.STUB, style, Known.EXPLORED, _SYMBOL_PX)


def _side(side: Side, painter: QPainter, style: MapStyle, _scale: float) -> None:
    if side.is_opening:
        _way(painter, style, 15)
        painter.rotate(90)
    else:
        painter.scale(1.5, 1.5)
    marks.paint_side(painter, Direction.N, side, style, Known.EXPLORED, _SYMBOL_PX)


def _stairs(up: bool, painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.scale(1.15, 1.15)
    marks.paint_stairs(painter, up, style, _SYMBOL_PX)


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


def _party(lit: bool, painter: QPainter, style: MapStyle, _scale: float) -> None:
    marks.paint_lantern(painter, 8.5, style, lit=lit)


def _unmapped(painter: QPainter, style: MapStyle, _scale: float) -> None:
    _way(painter, style, 15)
    painter.scale(1.3, 1.3)
    marks.paint_unmapped(painter, style, _SYMBOL_PX)


def _arrow(painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.rotate(-90)
    painter.scale(1, 0.72)
    marks.paint_arrow(painter, Direction.N, style, _SYMBOL_PX)


def _lock(painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.scale(1.45, 1.45)
    marks.paint_lock(painter, style, _SYMBOL_PX)


def _cache(painter: QPainter, style: MapStyle, _scale: float) -> None:
    painter.scale(1.45, 1.45)
    marks.paint_cache(painter, style, _SYMBOL_PX)


def _site(
    sign: str, entered: bool, across: Direction | None, painter: QPainter, style: MapStyle, _scale: float
) -> None:
    painter.scale(1.3, 1.3)
    sites.paint_site(painter, sign, entered, across, style, _SYMBOL_PX)


def _land(hue: int, painter: QPainter, style: MapStyle, _scale: float) -> None:
    colour = lands.colour_of(hue, style)
    painter.setPen(brushwork.pen(colour, 1.6))
    painter.setBrush(faded(colour, 0.2 if style.washes else 0))
    painter.drawRect(QRectF(-14, -7, 28, 14))
    lands.paint_emblem(painter, 0, 4.6, hue, style)


def _nothing(_painter: QPainter, _style: MapStyle, _scale: float) -> None:
    """The sample for a row that has only words."""
