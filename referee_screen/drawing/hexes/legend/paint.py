"""Paints a map's legend: a card that explains only the symbols that are on that map."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.geometry_cache import geometry_of
from referee_screen.drawing.base.shapes import box, path_of
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.drawing.hexes import courses, lands, marks, sites, stones
from referee_screen.drawing.hexes.legend.card import (
    Card,
    LegendGroup,
    LegendRow,
    card_size,
    in_columns,
    paint_card,
    wrapped,
)
from referee_screen.drawing.hexes.legend.counts import LegendCounts, count_for_legend
from referee_screen.drawing.hexes.lettering import paint_known
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction
from referee_screen.hexes.layout import CORNERS
from referee_screen.hexes.scene import MapHex, MapLand, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain, terrain_words

_SYMBOL_PX = 130.0  # symbols are shown as they are on a hex of this size
_BOLDEST_PX = 50.0  # a terrain is shown with no more detail than this, so that it stays plain in ink
_MOST_REGIONS = 24
_HEXAGON = [complex(*corner) for corner in CORNERS]

_SIDES = {
    "Secret door": (Side.SECRET,),
    "Found secret door": (Side.DOOR,),
    "One-way door": (Side.ONE_WAY_OUT, Side.ONE_WAY_IN),
    "Blocked": (Side.BLOCKED,),
}
_KNOWN = {Known.EXPLORED: "Explored", Known.SEEN: "Seen, not explored", Known.ROLLED: "Rolled, not seen"}


class LegendForm(NamedTuple):
    """How a legend is set out. The usual form is the small one that lies over the map on a screen."""

    on_a_sheet: bool = False  # it has headings, larger pictures and more room for territories
    columns: int = 1
    shows_play: bool = True
    for_players: bool = False


_ON_A_SCREEN = LegendForm()


def legend_size(scene: Scene, scale: float = 1.0, form: LegendForm = _ON_A_SCREEN) -> QSizeF:
    return card_size(legend_card(scene, form)) * scale


def paint_legend(
    painter: QPainter, scene: Scene, style: MapStyle, scale: float = 1.0, form: LegendForm = _ON_A_SCREEN
) -> None:
    card = legend_card(scene, form)
    size = card_size(card)
    painter.save()
    painter.scale(scale, scale)
    # On screen it lies over the map, and is painted again with every frame.
    with Stamper(painter) as stamper:
        stamper.stamp((0, 0), (0, 0, size.width(), size.height()), paint_card, card, style, scale)
    painter.restore()


def legend_card(scene: Scene, form: LegendForm) -> Card:
    found = count_for_legend(scene)
    rows = {
        "Terrain": tuple(_terrains(found, 36 if form.on_a_sheet else 27)),
        "Ways and marks": tuple(_features(found)),
        "Structures": tuple(_structures(found)),
        "Regions": tuple(_regions(scene)),
        "Territory": tuple(_lands(scene, found, form)),
        "Exploration": tuple(_states(scene, found, form)),
    }
    groups = (LegendGroup(heading if form.on_a_sheet else "", rows[heading]) for heading in rows if rows[heading])
    return in_columns(tuple(groups), form.columns)


def _terrains(found: LegendCounts, across: float) -> Iterator[LegendRow]:
    for terrain in Terrain:
        if terrain in found.arts:
            words = terrain_words(terrain, Going.NORMAL).capitalize()
            yield LegendRow(words, _hex, (terrain, Going.NORMAL, found.arts[terrain], across), across + 2)
    for going, terrain in ((Going.EASY, Terrain.PASSAGES), (Going.DIFFICULT, Terrain.CAVERN)):
        if going in found.goings:
            yield LegendRow(f"{going.capitalize()} going", _hex, (terrain, going, "", across), across + 2)


def _features(found: LegendCounts) -> Iterator[LegendRow]:
    shown = found.marks
    for kind in sorted(found.courses):
        yield LegendRow(kind.capitalize(), courses.paint_swatch, (kind,), 21)
    if "unexplored" in shown:
        yield LegendRow("Unexplored way", _exit)
    if "unmapped" in shown:
        yield LegendRow("Exit not mapped", _unmapped)
    for words, kinds in _SIDES.items():
        if not found.sides.isdisjoint(kinds):
            yield LegendRow(words, _side, kinds[:1])
    if "stairs_up" in shown:
        yield LegendRow("Stairs up", _stairs, (True,))
    if "stairs_down" in shown:
        yield LegendRow("Stairs down", _stairs, (False,))
    if "path" in shown:
        yield LegendRow("Roll-ahead path", _arrow)
    if "cached" in shown:
        yield LegendRow("Cache", _cache)
    if "locked" in shown:
        yield LegendRow("Locked hex", _lock)


def _structures(found: LegendCounts) -> Iterator[LegendRow]:
    for sign in sites.SIGNS:
        if sign in found.signs:
            yield LegendRow(sign.capitalize(), _site, (sign, False, None), half=True)
    if "entered" in found.marks:
        yield LegendRow("Entered", _site, (sites.OTHER, True, None))
    if "across" in found.marks:
        yield LegendRow("Across the way", _site, (sites.OTHER, False, Direction.N))


def _regions(scene: Scene) -> Iterator[LegendRow]:
    shared = Counter(one.stone for one in scene.regions)
    for region in sorted(scene.regions, key=lambda one: one.name)[:_MOST_REGIONS]:
        words = wrapped(" ".join(region.name[:120].split()), 3)
        if shared[region.stone] > 1:
            words += f"\nat {region.place.label}"
        yield LegendRow(words, stones.paint_swatch, (region.stone,), 23)
    if len(scene.regions) > _MOST_REGIONS:
        yield LegendRow(f"and {len(scene.regions) - _MOST_REGIONS} more", _nothing)


def _lands(scene: Scene, found: LegendCounts, form: LegendForm) -> Iterator[LegendRow]:
    held, most = sorted(found.lands, key=lambda land: (land.name, land.hue)), 36 if form.on_a_sheet else 12
    hues = Counter(land.hue for land in held)
    # There are only twelve hues, so a sheet gives a hex of each territory that has to share one.
    homes = _homes(scene) if form.on_a_sheet and len(hues) < len(held) else {}
    for land in held[:most]:
        words = wrapped(" ".join(land.name[:120].split()), 3 if form.on_a_sheet else 1)
        if homes and hues[land.hue] > 1:
            words += f"\nat {homes[land]}"
        yield LegendRow(words, _land, (land.hue,))
    if len(held) > most:
        yield LegendRow(f"and {len(held) - most} more", _nothing)


def _homes(scene: Scene) -> dict[MapLand, str]:
    """The number of the first hex of each territory."""
    places = {land: place for place in sorted(scene.hexes, reverse=True) if (land := scene.hexes[place].land)}
    return {land: place.label for land, place in places.items()}


def _states(scene: Scene, found: LegendCounts, form: LegendForm) -> Iterator[LegendRow]:
    for known, words in _KNOWN.items():
        if known in found.states and form.shows_play:
            yield LegendRow(words, _state, (known,))
    if "unrolled" in found.marks:
        yield LegendRow("Yours to map" if form.for_players else "Not yet rolled", _unrolled)
    if scene.party is not None:
        yield LegendRow("The party, no light" if scene.dark else "The party", _party, (not scene.dark,), 23)


def _hex(
    terrain: Terrain, going: Going, art: str, across: float, painter: QPainter, style: MapStyle, scale: float
) -> None:
    ways = {Terrain.BOREHOLE: DIRECTIONS, Terrain.ROCK: ()}.get(terrain, (Direction.NE, Direction.SE, Direction.SW))
    sides = tuple(Side.OPEN if way in ways else Side.WALL for way in DIRECTIONS)
    geometry = geometry_of(MapHex(CENTRE, terrain, sides, Known.EXPLORED, going, art=art), 0)
    painter.scale(across / 100, across / 100)
    painter.fillPath(path_of([_HEXAGON]), style.rock)
    painter.strokePath(path_of([_HEXAGON]), brushwork.pen(style.grid, 1.5))
    brushwork.paint_floor(painter, geometry, style, Known.EXPLORED)
    brushwork.paint_chamber(painter, geometry, style, Known.EXPLORED, min(across * scale, _BOLDEST_PX))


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
    painter.setPen(brushwork.pen(palette[Tone.WALL], 1.4))
    painter.setBrush(mix(palette[Tone.FLOOR], palette[Tone.LIT], 0.5))
    painter.drawRect(QRectF(-14, -6.5, 28, 13))
    paint_known(painter, QPointF(), 3, known, palette[Tone.LABEL if style.is_light else Tone.WALL])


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
    lands.paint_swatch(painter, hue, style)


def _nothing(_painter: QPainter, _style: MapStyle, _scale: float) -> None:
    """The sample for a row that has only words."""
