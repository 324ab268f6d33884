"""Paints what is written and marked on top of a hex map's art: numbers, signs and the party."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from referee_screen.drawing.base.shapes import OUTWARDS
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes import lands, lettering, marks, sites
from referee_screen.drawing.hexes.names import NameLayout
from referee_screen.drawing.hexes.secret_ways import STEPS_TO_KEEP_CLEAR
from referee_screen.drawing.hexes.stamp_cache import Box, Stamper, around
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.layout import Point, centre
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.hexes.terms import Side

MARKS_FROM = 18  # pixels across a hex
_SMALL_MARKS_FROM = 26
_UNROLLED_NUMBERS_FROM = 56
_TOKEN_ASIDE_FROM = 70


def paint_labels(
    painter: QPainter,
    scene: Scene,
    area: QRectF,
    style: MapStyle,
    hex_px: float,
    *,
    numbers: bool = True,
    large_numbers: bool = False,
    for_players: bool = False,
) -> None:
    """Paints the names and labels that touch an area. They fall in the same places however the map is cut."""
    layout = Annotations(scene, style, hex_px, numbers, large_numbers).names(for_players=for_players)
    lettering.paint_names(painter, layout.touching(area), style, hex_px)


def _token(scene: Scene, place: Place, hex_px: float) -> tuple[Point, float]:
    x, y = centre(place)
    if hex_px >= _TOKEN_ASIDE_FROM and (here := scene.hexes.get(place)) and here.art:
        x += marks.TOKEN_ASIDE  # so as not to hide the hex's picture
    return (x, y), max(11.0, 9.5 + 600 / hex_px, 800 / hex_px)


def party_boxes(scene: Scene, hex_px: float) -> list[QRectF]:
    """What the party's token covers in map units, if it is on this map."""
    if scene.party is None:
        return []
    (x, y), radius = _token(scene, scene.party, hex_px)
    return [QRectF(x - radius * 1.2, y - radius * 1.2, radius * 2.4, radius * 2.4)]


def paint_party(painter: QPainter, scene: Scene, style: MapStyle, hex_px: float) -> None:
    """Paints the party's token. It is at least 16 pixels across, so on a distant map it reaches beyond its hex."""
    if scene.party is None:
        return
    at, radius = _token(scene, scene.party, hex_px)
    with Stamper(painter) as stamper:
        stamper.stamp(at, around(radius * 2.5), marks.paint_lantern, radius, style, not scene.dark)


class _HexMark(NamedTuple):
    step: complex  # from the middle of its hex
    radius: float  # before it has grown
    draw: Callable[..., None]
    args: tuple[Hashable, ...]


def offset_in(cell: MapHex, step: complex) -> Point:
    x, y = centre(cell.place)
    return x + step.real, y + step.imag


@dataclass(frozen=True, slots=True)
class Annotations:
    """Paints the numbers and marks of some hexes, in steps that can be paused."""

    scene: Scene
    style: MapStyle
    hex_px: float
    numbers: bool
    large_numbers: bool

    def steps(self, stamper: Stamper, cells: list[MapHex], unrolled: list[Place]) -> Iterator[None]:
        hex_px = self.hex_px
        if self.numbers and hex_px >= lettering.NUMBERS_FROM:
            numberer = lettering.Numberer(self.style, hex_px, large=self.large_numbers)
            for place in unrolled if hex_px >= _UNROLLED_NUMBERS_FROM else ():
                numberer.number(stamper, place, None)
                yield
            for cell in cells:
                numberer.number(stamper, cell.place, cell.known)
                yield
        box = around(11 * marks.growth(hex_px))
        for cell in cells if hex_px >= MARKS_FROM else ():
            for mark in self._marks(cell):
                stamper.stamp(offset_in(cell, mark.step), box, mark.draw, *mark.args)
            self._sites(stamper, cell)
            yield

    def names(
        self,
        reserved: Iterable[QRectF] = (),
        *,
        for_players: bool = False,
        smallest: int = 0,
        earlier: NameLayout | None = None,
    ) -> NameLayout:
        """The layout of names round these numbers and marks, the party, and any other boxes given in map units.

        An `earlier` layout, which is used up, makes it quicker but no different.
        """
        layout = NameLayout(
            self.scene,
            self.hex_px,
            self._covered if self.hex_px >= MARKS_FROM else None,
            [*party_boxes(self.scene, self.hex_px), *reserved],
            large=self.large_numbers,
            for_players=for_players or not self.scene.extent,
            smallest=smallest,
            look=(self.style, self.numbers),
        )
        if earlier:
            layout.take_over(earlier)
        return layout

    def _covered(self, place: Place) -> Iterator[Box]:
        """What one hex's number and marks cover, in map units."""
        cell, hex_px = self.scene.hexes.get(place), self.hex_px
        is_numbered = cell or (hex_px >= _UNROLLED_NUMBERS_FROM and place in self.scene.extent)
        if self.numbers and hex_px >= lettering.NUMBERS_FROM and is_numbered:
            numberer = lettering.Numberer(self.style, hex_px, large=self.large_numbers)
            yield numberer.box(place, cell.known if cell else None)
        if cell is None:
            return
        middle, growth = complex(*centre(place)), marks.growth(hex_px)
        for mark in self._marks(cell):
            yield around(mark.radius * growth, middle + mark.step)
        if cell.land and (emblem := lands.corner_emblem(self.style, hex_px)):
            yield around(emblem.radius * 1.2, middle + emblem.at)
        for way in (way for way in DIRECTIONS if cell.sides[way] is Side.SECRET):
            yield from (around(5.4 * growth, middle + OUTWARDS[way] * step) for step in STEPS_TO_KEEP_CLEAR)
        for site, _, at in sites.shown(cell, hex_px, large_numbers=self.large_numbers):
            yield sites.box_of(site, middle + at, hex_px)

    def _marks(self, cell: MapHex) -> Iterator[_HexMark]:
        style, hex_px = self.style, self.hex_px
        for way, side in zip(DIRECTIONS, cell.sides, strict=True):
            # Of two hexes that agree about a side, only one marks it.
            if side in marks.MARKED and (way < 3 or self.scene.facing(cell, way)[1] is not side.from_beyond):
                yield _HexMark(OUTWARDS[way] * 50, 8.8, marks.paint_side, (way, side, style, cell.known, hex_px))
        if cell.stairs_up:
            yield _HexMark(-marks.STAIRS_AT, 7.6, marks.paint_stairs, (True, style, hex_px))
        if cell.stairs_down:
            yield _HexMark(marks.STAIRS_AT, 7.6, marks.paint_stairs, (False, style, hex_px))
        if cell.locked:
            yield _HexMark(marks.LOCK_AT, 6, marks.paint_lock, (style, hex_px))
        if cell.cached:
            yield _HexMark(marks.CACHE_AT, 8.1, marks.paint_cache, (style, hex_px))
        for way in cell.unmapped if hex_px >= _SMALL_MARKS_FROM else ():
            yield _HexMark(OUTWARDS[way] * marks.UNMAPPED_AT, 7, marks.paint_unmapped, (style, hex_px))

    def _sites(self, stamper: Stamper, cell: MapHex) -> None:
        if not (shown := sites.shown(cell, self.hex_px, large_numbers=self.large_numbers)):
            return
        style, hex_px, box, painter = self.style, self.hex_px, around(sites.REACH), stamper.painter
        opacity = painter.opacity()
        for site, sign, at in shown:
            look = sign, site.entered, site.side if site.across else None, style, hex_px, cell.known
            painter.setOpacity(opacity * sites.opacity_of(site, hex_px))
            stamper.stamp(offset_in(cell, at), box, sites.paint_site, *look)
        painter.setOpacity(opacity)
        for site, _, at in shown if hex_px >= sites.NUMBERED_FROM else ():
            stamper.stamp(offset_in(cell, at), box, sites.paint_number, site.number, style, hex_px, cell.known)
