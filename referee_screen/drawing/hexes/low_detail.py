"""The low level of detail, for a map zoomed too far out for its art: each hex's ways, and a simple emblem."""

from functools import cache, lru_cache
from itertools import compress
from random import Random

from PySide6.QtGui import QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.art.designs import LakeSide, openings
from referee_screen.drawing.base.shapes import OUTWARDS, Points, band, blob, moved, path_of, polar, rect, ring
from referee_screen.drawing.base.style import MapStyle, Tone
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.hexes.layout import centre
from referee_screen.hexes.scene import MapHex
from referee_screen.hexes.terms import Known, Terrain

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
    "glacier": Tone.CRYSTAL,
    "salt": Tone.FUNGUS,
    "hives": Tone.FLAME,
    "springs": Tone.WATER,
    "bones": Tone.ROOF,
    "oil": Tone.VOID,
    "rails": Tone.ASH,
    "bells": Tone.GOLD,
    "brewery": Tone.WOOD,
    "gameboard": Tone.VOID,
    "kilns": Tone.LAVA,
    "orrery": Tone.DEEP,
}
_TONES = {
    Terrain.BOREHOLE: Tone.VOID,
    Terrain.NEIGHBORHOOD: Tone.ROOF,
    Terrain.MAZE: Tone.WALL,
    Terrain.UNIQUE: Tone.CLOTH,
    Terrain.ROCK: Tone.HATCH,
}
_COMMON = (Terrain.MAZE, Terrain.NEIGHBORHOOD)
_GREYS = (Tone.DUSK, Tone.DEEP)
_OUTLINES_FROM = 16
_WAY = 15.0
_BOX = (-54.0, -56.0, 54.0, 56.0)
_MEANDER = [-21 + 21j, -21 - 21j, 21 - 21j, 21 + 21j, -7 + 21j, -7 - 7j, 7 - 7j, 7 + 9j]


def stamp_distant(stamper: Stamper, cell: MapHex, style: MapStyle, hex_px: float) -> None:
    at, known, terrain = centre(cell.place), cell.known, cell.terrain
    ways, variant = openings(cell.sides), (cell.place.q + 3 * cell.place.r) % 4
    start, outlined, tone, emblem = _appearance(terrain, cell.art, known, style, hex_px >= _OUTLINES_FROM)
    if outlined:
        stamper.stamp(at, _BOX, _paint_ways, ways, start, style, known, Tone.WALL, 200 / hex_px)
        stamper.stamp(at, _BOX, _paint_outline, terrain, variant, style, known, 200 / hex_px)
    stamper.stamp(at, _BOX, _paint_ways, ways, start, style, known, tone, 0)
    stamper.stamp(at, _BOX, _paint_room, terrain, variant, style, known, tone, emblem)


@lru_cache(maxsize=1024)
def _appearance(
    terrain: Terrain, art: str, known: Known, style: MapStyle, has_room: bool
) -> tuple[float, bool, Tone, Tone | None]:
    """How far from the middle a hex's ways start, whether they are outlined, their tone, and that of its emblem."""
    start = 34 if terrain is Terrain.ROCK else 0
    # A floor as pale as the page needs its outline, or, where there is no room for one, a darker tone.
    outlined = style.is_light and has_room
    tone = Tone.FLOOR
    if style.is_light and not outlined:
        tone = Tone.SHADE if style.washes else Tone.VOID if known is Known.ROLLED else Tone.HATCH
    elif not style.washes and known is not Known.EXPLORED:
        tone = Tone.DUSK if known is Known.ROLLED else Tone.DEEP  # greys, since every floor in ink is white
    marked = has_room or terrain not in _COMMON
    return start, outlined, tone, (_TONES.get(terrain) or _DISTRICT_TONES.get(art, Tone.STONE)) if marked else None


def stamp_straits(stamper: Stamper, cell: MapHex, lakes: tuple[LakeSide, ...], style: MapStyle) -> None:
    """Joins a lake's emblem to those of the lakes beside it."""
    for side, _ in lakes:
        stamper.stamp(centre(cell.place), _BOX, _paint_strait, side, style, cell.known)


def _paint_strait(painter: QPainter, side: int, style: MapStyle, known: Known) -> None:
    water = style.palettes[known][Tone.WATER if style.washes else Tone.SHADE]
    painter.fillPath(path_of([band(0, OUTWARDS[side] * 51, 38)]), water)


def _paint_ways(
    painter: QPainter, ways: tuple[bool, ...], start: float, style: MapStyle, known: Known, tone: Tone, grown: float
) -> None:
    # A way's walls stop short of its floor, so that they never cross the next hex's.
    end = 50.5 if grown else 56 if style.is_light else 53
    bands = (band(out * start, out * end, _WAY + grown) for out in compress(OUTWARDS, ways))
    painter.fillPath(path_of(bands), style.palettes[known][tone])


def _paint_outline(
    painter: QPainter, terrain: Terrain, variant: int, style: MapStyle, known: Known, width: float
) -> None:
    painter.strokePath(path_of(_picture(terrain, variant)[0]), pen(style.palettes[known][Tone.WALL], width))


def _paint_room(
    painter: QPainter, terrain: Terrain, variant: int, style: MapStyle, known: Known, tone: Tone, emblem: Tone | None
) -> None:
    room, marks = _picture(terrain, variant)
    palette = style.palettes[known]
    painter.fillPath(path_of(room), palette[tone])
    if emblem:
        plain = style.washes or emblem in (Tone.WALL, Tone.VOID)
        painter.fillPath(path_of(marks), palette[emblem if plain else Tone.SHADE if tone in _GREYS else Tone.DUSK])


@cache
def _picture(terrain: Terrain, variant: int) -> tuple[list[Points], list[Points]]:
    """The outlines of a terrain's floor, and of its emblem."""
    rng = Random(variant)
    turn = OUTWARDS[variant]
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
            room, marks = (
                ring(0, 36, 12),
                [rect(0, 24, 24, turn), *(ring(at * turn, 7, 8) for at in ring(0, 19, 4, 45))],
            )
        case Terrain.ROCK:
            marks = [rect(polar(y, 70), 56, 3, polar(1, -20)) for y in (-20, 0, 20)]
    return [room] if room else [], marks
