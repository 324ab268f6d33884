"""Hexes seen from too far away for their art: the ways, and an emblem that many hexes share."""

import threading
from functools import lru_cache
from random import Random

from PySide6.QtGui import QPainter, QPainterPath

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.art.plans import openings
from referee_screen.drawing.art.shapes import OUTWARDS, Points, band, blob, moved, path_of, polar, rect, ring, star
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
    "market": Tone.CLOTH,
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
    Terrain.UNIQUE: Tone.GOLD,
    Terrain.ROCK: Tone.HATCH,
}
_WAY = 15.0
_MEANDER = [-21 + 21j, -21 - 21j, 21 - 21j, 21 + 21j, -7 + 21j, -7 - 7j, 7 - 7j, 7 + 9j]


def paint_distant(painter: QPainter, cell: MapHex, style: MapStyle, hex_px: float) -> None:
    variant = (cell.place.q + 3 * cell.place.r) % 4
    floor, emblem = _emblem(threading.get_ident(), cell.terrain, openings(cell), variant)
    palette = style.palettes[cell.known]
    painter.fillPath(floor, palette[Tone.FLOOR])
    # Where the floor is as pale as the page, it needs its outline.
    if style.background.lightness() > 128:
        painter.strokePath(floor, pen(palette[Tone.WALL], min(99 / hex_px, 7)))
    if emblem:
        tone = _TONES.get(cell.terrain) or _DISTRICT_TONES.get(cell.art, Tone.STONE)
        painter.fillPath(emblem, palette[tone if style.washes or tone is Tone.WALL else Tone.VOID])


@lru_cache(maxsize=4096)
def _emblem(
    _thread: int, terrain: Terrain, ways: tuple[bool, ...], variant: int
) -> tuple[QPainterPath, QPainterPath | None]:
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
            room, marks = ring(0, 39, 8, 22.5), [rect(at * turn, 19, 19, turn) for at in ring(0, 19, 4, 45)]
        case Terrain.SPECIAL:
            room, marks = blob(rng, 0, 38, 0.1)[::4], [blob(rng, 0, 27, 0.15)[::4]]
        case Terrain.UNIQUE:
            room, marks = ring(0, 39, 12), [star(0, 34, 15, 5)]
        case Terrain.ROCK:
            marks = [rect(polar(y, 70), 56, 3, polar(1, -20)) for y in (-20, 0, 20)]
    spaces = [band(out * (0 if room else 34), out * 51.5, _WAY) for out in exits] + ([room] if room else [])
    return path_of(spaces).simplified(), path_of(marks) if marks else None
