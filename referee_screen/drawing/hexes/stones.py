"""Paints the stone that a region is cut from: the colour of its rock, its hatching, and the tint of its floors.

None of it depends on what is carved in a hex, so the stock of pictures serves every stone. Each hatching is a mark at
every point of a lattice that repeats with the hexes, and so runs on unbroken from one to the next.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from referee_screen.drawing.art import brushwork, hatching
from referee_screen.drawing.art.geometry_cache import HexGeometry
from referee_screen.drawing.base.shapes import Points, blob, box, jitter, moved, path_of, point, polar, reach
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.hexes.layout import ACROSS, COLUMN, CORNERS
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Known, Stone

_OUTLINE = [QPointF(*corner) for corner in CORNERS]
_FLOOR_TINT = 0.1
_ROW = COLUMN / ACROSS  # half the distance between two marks in a row, as a share of the lattice's spacing


class _LatticeSpot(NamedTuple):
    """A point of the lattice."""

    i: int
    j: int
    across: int  # how many points there are across a hex

    @property
    def size(self) -> float:
        return ACROSS / self.across

    @property
    def at(self) -> complex:
        return complex(self.i * COLUMN, (self.j + self.i / 2) * ACROSS) / self.across

    def rng(self) -> Random:
        return Random(self.i % self.across * 100 + self.j % self.across)

    def shaken(self, i: int = 0, j: int = 0) -> complex:
        """This point or a neighbour, a little out of its place."""
        spot = _LatticeSpot(self.i + i, self.j + j, self.across)
        return spot.at + _shake(_LatticeSpot(spot.i % self.across, spot.j % self.across, self.across))


@cache
def _shake(spot: _LatticeSpot) -> complex:
    return jitter(spot.rng(), 0.2 * spot.size)


def _crosses(spot: _LatticeSpot) -> list[Points]:
    at, arm = spot.shaken(), polar(0.24 * spot.size, spot.rng().uniform(-14, 14))
    return [[at - arm, at + arm], [at - arm * 1j, at + arm * 1j]]


def _bricks(spot: _LatticeSpot) -> list[Points]:
    x = spot.rng().uniform(-0.25, 0.25)
    return [moved(line, spot.at, spot.size) for line in ([-_ROW + 0j, _ROW + 0j], [x + 0j, x + 0.5j])]


def _stipple(spot: _LatticeSpot) -> list[Points]:
    rng = spot.rng()
    dots = (spot.at + (polar(0.33, 120 * n + 40) + jitter(rng, 0.13)) * spot.size for n in range(3))
    return [[at, at + 0.13 * spot.size] for at in dots]


def _slants(spot: _LatticeSpot) -> list[Points]:
    rng, along = spot.rng(), complex(_ROW, -0.5)
    lines = ([y * 1j - along * rng.uniform(0.38, 0.5), y * 1j + along * 0.5] for y in (-1 / 4, 1 / 4))
    return [moved(line, spot.at, spot.size) for line in lines]


def _columns(spot: _LatticeSpot) -> list[Points]:
    around = [spot.shaken(i, j) for i, j in ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1))]
    return [[(spot.shaken() + around[n] + around[n + 1]) / 3 for n in range(4)]]


def _waves(spot: _LatticeSpot) -> list[Points]:
    xs = [_ROW * step / 4 for step in range(-4, 5)]
    return [[spot.at + complex(x, 0.2 * math.sin((x / _ROW + spot.i) * math.pi)) * spot.size for x in xs]]


def _cross_hatching(spot: _LatticeSpot) -> list[Points]:
    return hatching.strokes_of((spot.i, spot.j), spot.across)


def _pebbles(spot: _LatticeSpot) -> list[Points]:
    rng = spot.rng()
    pebble = moved(blob(rng, 0, 1, 0.3), spot.shaken(), spot.size * rng.uniform(0.18, 0.34))
    return [[*pebble, pebble[0]]]


class _Look(NamedTuple):
    colour: str
    grey: float  # how dark it is in ink, on a map too small for its hatching
    mark: Callable[[_LatticeSpot], list[Points]]
    weight: float = 1.0


_LOOKS = {
    Stone.GRANITE: _Look("#c9707e", 0.06, _crosses, 1.25),
    Stone.LIMESTONE: _Look("#d9bf55", 0.14, _bricks),
    Stone.SANDSTONE: _Look("#dc6f2e", 0.0, _stipple, 2.1),
    Stone.SLATE: _Look("#4a7fc4", 0.3, _slants),
    Stone.BASALT: _Look("#5c5a66", 0.38, _columns, 1.6),
    Stone.MARBLE: _Look("#63b5b0", 0.1, _waves),
    Stone.GREENSTONE: _Look("#62914c", 0.24, _cross_hatching),
    Stone.PUDDINGSTONE: _Look("#8666a8", 0.19, _pebbles, 1.1),
}


@lru_cache(maxsize=256)
def rock_colour(stone: Stone, style: MapStyle, *, hatched: bool = True) -> QColor:
    look = _LOOKS[stone]
    if not style.washes:
        # Hatching darkens it, so it starts from paler than plain rock.
        return mix(mix(style.rock, style.background, 0.6), style.ink, look.grey * (0.2 if hatched else 0.8))
    return mix(style.rock, QColor(look.colour), 0.32 if style.is_light else 0.17)


def floor_tint(stone: Stone | None, style: MapStyle) -> QColor | None:
    """The translucent colour that is laid over the middle of a floor."""
    if stone is None or not style.washes:
        return None
    colour = QColor(_LOOKS[stone].colour)
    colour.setAlphaF(_FLOOR_TINT)
    return colour


def paint_rock(painter: QPainter, stone: Stone, style: MapStyle, ruled: bool, hatched: bool = True) -> None:
    colour = rock_colour(stone, style, hatched=hatched)
    width = brushwork.line_width(0.5, brushwork.pixel_size(painter))
    painter.setPen(brushwork.pen(mix(colour, style.ink, 0.3) if ruled else colour, width))
    painter.setBrush(colour)
    painter.drawConvexPolygon(_OUTLINE)


def paint_grid(painter: QPainter, stone: Stone, style: MapStyle) -> None:
    """Rules a hex over its hatching. Were the line lost in that, a name could be taken for the next hex's."""
    colour = mix(rock_colour(stone, style), style.ink, 0.62 if style.is_light else 0.36)
    painter.setPen(brushwork.pen(colour, brushwork.line_width(0.8, brushwork.pixel_size(painter))))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawConvexPolygon(_OUTLINE)


def paint_distant(stamper: Stamper, cells: list[MapHex], style: MapStyle) -> None:
    """Colours the rock of a map so distant that a run of hexes down a column can be one rectangle."""
    runs: list[tuple[Stone, QRectF]] = []
    below = None
    for cell in cells:
        if (stone := cell.stone) is not None:
            q, r = cell.place
            if below == (q, r, stone):
                runs[-1][1].adjust(0, 0, 0, ACROSS)
            else:
                runs.append((stone, QRectF((q - 0.5) * COLUMN, (r + q / 2 - 0.5) * ACROSS, COLUMN, ACROSS)))
            below = q, r + 1, stone
    stamper.draw((0, 0), _fill_runs, runs, style)


def _fill_runs(painter: QPainter, runs: list[tuple[Stone, QRectF]], style: MapStyle) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for stone, run in runs:
        painter.fillRect(run, rock_colour(stone, style, hatched=False))


def paint_hatching(
    painter: QPainter, stone: Stone, style: MapStyle, known: Known, hex_px: float, geometry: HexGeometry | None = None
) -> None:
    """Hatches a hex. Given its `geometry`, it leaves out what the floor would hide, and stops at the hex's edge."""
    marks = [
        mark for at, mark in _marks(stone, _marks_across(hex_px)) if geometry is None or not _is_under(at, geometry)
    ]
    if geometry:
        painter.setClipPath(path_of([[complex(*corner) for corner in CORNERS]]), Qt.ClipOperation.IntersectClip)
    _stroke(painter, marks, stone, style, known, hex_px)


def prepare(stone: Stone, hex_px: float) -> None:
    """Composes a stone's hatching for hexes of about this size, ahead of its being painted."""
    _marks(stone, _marks_across(hex_px))


def _marks_across(hex_px: float) -> int:
    return 15 if hex_px >= 135 else 12 if hex_px >= 70 else 9 if hex_px >= 40 else 6 if hex_px >= 24 else 3


def _stroke(
    painter: QPainter, marks: list[QPainterPath], stone: Stone, style: MapStyle, known: Known, hex_px: float
) -> None:
    look, ink, strokes = _LOOKS[stone], style.palettes[known][Tone.HATCH], QPainterPath()
    for mark in marks:
        strokes.addPath(mark)
    if style.washes:
        ink = mix(ink, QColor(look.colour), 0.35)
    # It is fainter than any wall, and the more so where the walls are thin.
    ink = mix(ink, rock_colour(stone, style), (0.18 if style.is_light else 0.3) + (0.2 if hex_px < 40 else 0))
    weight = brushwork.line_width(0.42 * look.weight, brushwork.pixel_size(painter))
    painter.strokePath(strokes, brushwork.pen(ink, weight))


def _is_under(at: complex, geometry: HexGeometry) -> bool:
    at *= polar(1, -geometry.degrees)
    return abs(at) < 36 and all(geometry.floor.contains(point(at + step)) for step in (6, -3 + 5j, -3 - 5j))


@cache
def _marks(stone: Stone, count: int) -> list[tuple[complex, QPainterPath]]:
    """The marks that reach into a hex. They are only ever copied, never painted, so threads may share them."""
    return [(spot.at, path_of(_LOOKS[stone].mark(spot), closed=False)) for spot in _spots(count)]


@cache
def _spots(count: int) -> list[_LatticeSpot]:
    spots = (_LatticeSpot(i, j, count) for i in range(-count, count + 1) for j in range(-count, count + 1))
    return [spot for spot in spots if reach(spot.at) < 50 + 0.9 * spot.size]


def paint_swatch(stone: Stone, painter: QPainter, style: MapStyle, _scale: float) -> None:
    """Paints a patch of a stone for a legend, about the origin."""
    patch = path_of([box(-17, -9, 17, 9)])
    painter.fillPath(patch, rock_colour(stone, style))
    painter.save()
    painter.setClipPath(patch, Qt.ClipOperation.IntersectClip)
    marks = [mark for at, mark in _marks(stone, 15) if abs(at.real) < 21 and abs(at.imag) < 13]
    _stroke(painter, marks, stone, style, Known.EXPLORED, 135)
    painter.restore()
    painter.strokePath(patch, brushwork.pen(mix(style.grid, style.ink, 0.45), 0.8))


def paint_tint(painter: QPainter, stone: Stone, style: MapStyle) -> None:
    """Tints a floor that is painted already, along with what stands on it."""
    if tint := floor_tint(stone, style):
        # It falls on some rock as well, and must not make that glow.
        brushwork.paint_wash(painter, faded(mix(tint, style.rock, 0 if style.is_light else 0.5), tint.alphaF()))
