"""Hexes seen from too far away for their art: the ways, and an emblem that many hexes share."""

import threading
from functools import lru_cache
from random import Random

from PySide6.QtGui import QPainter, QPainterPath

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.art.plans import openings, walls_of
from referee_screen.drawing.art.shapes import (
    OUTWARDS,
    Points,
    band,
    blob,
    mirrored,
    moved,
    outlines,
    path_of,
    polar,
    rect,
    ring,
)
from referee_screen.drawing.style import MapStyle, Tone
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Terrain

_DISTRICT_TONES = {
    "mushrooms": Tone.FUNGUS,
    "lake": Tone.WATER,
    "garden": Tone.MOSS,
    "forge": Tone.LAVA,
    "crystals": Tone.CRYSTAL,
    "necropolis": Tone.ASH,
    "market": Tone.GOLD,
    "chasm": Tone.VOID,
    "lava": Tone.LAVA,
    "webs": Tone.ASH,
    "quarry": Tone.DUSK,
    "waterworks": Tone.WATER,
}
_TONES = {
    Terrain.BOREHOLE: Tone.VOID,
    Terrain.NEIGHBORHOOD: Tone.ROOF,
    Terrain.MAZE: Tone.WALL,
    Terrain.UNIQUE: Tone.CLOTH,
    Terrain.ROCK: Tone.HATCH,
}
_COMMON = (Terrain.MAZE, Terrain.NEIGHBORHOOD)
_OUTLINES_FROM = 16
_WAY = 15.0
_KEEP = mirrored([5 - 22j, 5 - 13j, 11 - 13j, 11 - 22j, 20 - 22j, 20 + 20j, 6 + 20j, 6 + 4j])
_MEANDER = [-21 + 21j, -21 - 21j, 21 - 21j, 21 + 21j, -7 + 21j, -7 - 7j, 7 - 7j, 7 + 9j]


def paint_distant(painter: QPainter, cell: MapHex, style: MapStyle, hex_px: float) -> None:
    variant = (cell.place.q + 3 * cell.place.r) % 4
    floor, walls, emblem = _picture(threading.get_ident(), cell.terrain, openings(cell), variant)
    palette = style.palettes[cell.known]
    # A floor as pale as the page needs its outline, or, where there is no room for one, a darker tone.
    if style.background.lightness() < 128:
        painter.fillPath(floor, palette[Tone.FLOOR])
    elif hex_px < _OUTLINES_FROM:
        painter.fillPath(floor, palette[Tone.SHADE])
    else:
        painter.fillPath(floor, palette[Tone.FLOOR])
        painter.strokePath(walls, pen(palette[Tone.WALL], 99 / hex_px))
    if emblem is not None and (hex_px >= _OUTLINES_FROM or cell.terrain not in _COMMON):
        tone = _TONES.get(cell.terrain) or _DISTRICT_TONES.get(cell.art, Tone.STONE)
        painter.fillPath(emblem, palette[tone if style.washes or tone in (Tone.WALL, Tone.VOID) else Tone.DUSK])


@lru_cache(maxsize=4096)
def _picture(
    _thread: int, terrain: Terrain, ways: tuple[bool, ...], variant: int
) -> tuple[QPainterPath, QPainterPath, QPainterPath | None]:
    """The floor, its walls and the emblem."""
    rng = Random(variant)
    exits = [out for out, is_open in zip(OUTWARDS, ways, strict=True) if is_open]
    turn = exits[variant % len(exits)] if exits else 1
    room: Points = []
    marks: list[Points] = []
    match terrain:
        case Terrain.BOREHOLE:
            room, marks = ring(0, 43, 16), [ring(0, 29, 16)]
        case Terrain.CAVERN:
            room = blob(rng, 0, 31, 0.26)[::3]
        case Terrain.PASSAGES:
            room = rect(0, 30 + 4 * variant, 30, turn)
        case Terrain.MAZE:
            room = rect(0, 62, 62, turn)
            spiral = moved(_MEANDER, 0, turn)
            marks = [band(spiral[n], spiral[n + 1], 6) for n in range(len(spiral) - 1)]
        case Terrain.NEIGHBORHOOD:
            room, marks = ring(0, 36, 8, 22.5), [rect(at * turn, 17, 17, turn) for at in ring(0, 17, 4, 45)]
        case Terrain.SPECIAL:
            room, marks = blob(rng, 0, 35, 0.15)[::4], [blob(rng, 0, 21, 0.25)[::3]]
        case Terrain.UNIQUE:
            room, marks = ring(0, 36, 12), [_KEEP]
        case Terrain.ROCK:
            marks = [rect(polar(y, 70), 56, 3, polar(1, -20)) for y in (-20, 0, 20)]
    spaces = [band(out * (0 if room else 34), out * 51.5, _WAY) for out in exits] + ([room] if room else [])
    floor = path_of(spaces).simplified()
    walls = [wall for edge in outlines(floor) for wall in walls_of(edge)]
    return floor, path_of(walls, closed=False), path_of(marks) if marks else None
