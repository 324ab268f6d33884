"""Small maps, and ways to compare their pictures."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from referee_screen.drawing.art.artists import DISTRICT_ART, LANDMARK_ART
from referee_screen.drawing.base.style import DARK, MapStyle, Tone
from referee_screen.drawing.hexes.paint import paint_map
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place, hexagon
from referee_screen.hexes.layout import centre
from referee_screen.hexes.scene import MapHex, MapLand, MapSite, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain

KINDS = [
    *((terrain, "", Going.NORMAL) for terrain in Terrain),
    *((terrain, "", Going.DIFFICULT) for terrain in (Terrain.CAVERN, Terrain.PASSAGES, Terrain.MAZE)),
    (Terrain.PASSAGES, "", Going.EASY),
    *((Terrain.SPECIAL, art, Going.NORMAL) for art in DISTRICT_ART),
    *((Terrain.UNIQUE, art, Going.NORMAL) for art in LANDMARK_ART),
]
FLOOR = DARK.palettes[Known.EXPLORED][Tone.FLOOR]
AROUND = QRectF(-100, -100, 200, 200)


def sides(*open_sides: int) -> tuple[Side, ...]:
    return tuple(Side.OPEN if side in open_sides else Side.WALL for side in DIRECTIONS)


CAVERN = MapHex(CENTRE, Terrain.CAVERN, sides(1, 3), Known.EXPLORED)


def scene_of(*cells: MapHex, level: int = 1) -> Scene:
    return Scene(level, "The Upper Halls", {cell.place: cell for cell in cells})


def with_north(cell: MapHex, side: Side) -> MapHex:
    return replace(cell, sides=(side, *cell.sides[1:]))


def marked(cell: MapHex, hue: int = 0) -> MapHex:
    sites = tuple(
        MapSite(n + 1, "tomb", DIRECTIONS[n // 3] if n < 6 else None, n % 3 == 0, n % 2 == 0) for n in range(9)
    )
    land = MapLand("The Bailiffs", hue)
    return replace(cell, sites=sites, unmapped=DIRECTIONS[:2], land=land, locked=True, rolled_from=Direction.S)


def city() -> Scene:
    """Something of everything, with unrolled hexes round it."""
    cells = [
        MapHex(place, terrain, (side, *sides(1, 4)[1:]), known, going, "The Sunless Lake", art, n % 5 == 0, n % 7 == 0)
        for n, (place, (terrain, art, going), side, known) in enumerate(
            zip(hexagon(2), KINDS, cycle(Side), cycle(Known))
        )
    ]
    cells[::3] = [marked(cell, n) for n, cell in enumerate(cells[::3])]
    return replace(scene_of(*cells), party=CENTRE, extent=frozenset(hexagon(3)))


def picture(
    scene: Scene, hex_px: float = 100, area: QRectF = AROUND, style: MapStyle = DARK, **options: bool
) -> QImage:
    zoom = hex_px / 100
    image = QImage((area.size() * zoom).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        painter.translate(-area.topLeft())
        paint_map(painter, scene, area, style, hex_px, **options)
    return image


def colour_at(image: QImage, at: Iterable[float]) -> QColor:
    """In a picture of the area round the centre."""
    return image.pixelColor(((QPointF(*at) - AROUND.topLeft()) * image.width() / AROUND.width()).toPoint())


def gap(one: QColor, other: QColor) -> int:
    return max(abs(one.red() - other.red()), abs(one.green() - other.green()), abs(one.blue() - other.blue()))


def changes(one: QImage, other: QImage, tolerance: int = 0) -> np.ndarray:
    """The x and y of each pixel that differs."""
    assert one.size() == other.size()
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(np.int16) for image in (one, other))
    differing = np.flatnonzero((np.abs(a - b) > tolerance).view(np.uint32))
    return np.column_stack((differing % one.width(), differing // one.width()))


def reach(pixels: np.ndarray, hex_px: float) -> np.ndarray:
    """How far across and how far down they go from the middle of a picture, in map units."""
    return np.abs((pixels + 0.5) * 100 / hex_px - 100).max(axis=0)


def moved_to(place: Place, area: QRectF = AROUND) -> QRectF:
    return area.translated(*centre(place))
