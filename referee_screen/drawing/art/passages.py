"""The art of passages: straight dwarven corridors, and the halls and side rooms that they link."""

from itertools import pairwise
from typing import NamedTuple

from referee_screen.drawing.art import features
from referee_screen.drawing.art.sketch import CLOSE, FINE, MOUTH, NEAR, PEN, SIDE, WAY, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Disc,
    Points,
    band,
    bevelled,
    blob,
    moved,
    path_of,
    reach,
    rect,
    ring,
    spaced,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone
from referee_screen.hexes.terms import Going

_ROAD = 23.0
_TILE = 4.0

Corridor = tuple[complex, complex]


class SideRoom(NamedTuple):
    at: complex
    length: float
    width: float
    turn: complex
    cut: float = 0.0  # how much of each corner is left standing

    def outline(self, grown: float = 0.0) -> Points:
        if self.cut:
            return bevelled(self.at, self.length + grown, self.width + grown, self.cut, self.turn)
        return rect(self.at, self.length + grown, self.width + grown, self.turn)


def passages(s: Sketch, *, straight: bool = False) -> None:
    """If they are `straight`, every corridor runs from its exit to one hall in the middle."""
    if s.going is Going.EASY:
        _highway(s)
        return
    corridors, halls = _network(s, straight)
    spaces = [band(start, end, WAY) for start, end in corridors] + [hall.outline() for hall in halls]
    s.carve(*spaces)
    rooms, doors = _side_rooms(s, corridors, halls, spaces, WAY)
    falls = [start + unit(end - start) * 17 for start, end in corridors[:3]] if s.going is Going.DIFFICULT else []
    s.carve(*(features.contained(s, blob(s.rng, at, 10, 0.2, 1.2)) for at in falls))
    joints = [joint for start, end in corridors for joint in features.flagstones(start, end, WAY, 3)]
    s.lines((joint for joint in joints if reach(joint[0]) < SIDE), opacity=0.3, from_px=NEAR)
    _furnish(s, halls, rooms, doors)
    if s.going is Going.DIFFICULT:
        across = halls[0].turn * (0.5 + 0.85j)
        features.fissure(s, halls[0].at * 0.6 - across * 24, halls[0].at * 0.6 + across * 24, 7)
        features.rubble(s, falls, 7.5)


def _network(s: Sketch, straight: bool) -> tuple[list[Corridor], list[SideRoom]]:
    rng = s.rng
    exits = list(s.exits)
    if 2 <= len(exits) <= 3 and rng.random() < 0.55 and not straight:
        # A chain of small halls, one to each way in.
        depth = rng.uniform(24, 30)
        halls = [SideRoom(out * depth, 20, rng.choice((20, 24)), out, rng.choice((0, 4, 5.5))) for out in exits]
        corridors = [(out * 51, out * depth) for out in exits]
        return corridors + [(one.at, other.at) for one, other in pairwise(halls)], halls
    turn = rng.choice(exits or OUTWARDS)
    length, width, cut = rng.choice(((32, 32, 9), (28, 28, 0), (40, 24, 0), (24, 36, 4), (40, 28, 6)))
    return [(out * 51, 0j) for out in exits], [SideRoom(0, length, width, turn, cut)]


def _side_rooms(
    s: Sketch, corridors: list[Corridor], halls: list[SideRoom], spaces: list[Points], width: float
) -> tuple[list[SideRoom], list[Points]]:
    """Grows rooms square to the corridors and to each other, wherever the rock is thick enough."""
    rng = s.rng
    solid = [path_of([space]) for space in spaces]
    rooms: list[SideRoom] = []
    doors: list[Points] = []
    for attempt in range(70):
        if corridors and attempt % 2:
            start, end = rng.choice(corridors)
            out = unit(end - start) * rng.choice((1j, -1j))
            wall = start + (end - start) * rng.uniform(0.25, 0.8) + out * width / 2
        else:
            parent = rng.choice(halls + rooms)
            quarter = rng.randrange(4)
            out = parent.turn * 1j**quarter
            wall = parent.at + out * (parent.width if quarter % 2 else parent.length) / 2
        sizes = (12, 16, 20) if attempt < 40 else (12, 12, 8)
        link, length = rng.choice((4, 4, 7, 12)), rng.choice(sizes[:2])
        room = SideRoom(wall + out * (link + length / 2), length, rng.choice(sizes), out, rng.choice((0, 0, 0, 2)))
        if reach(room.at) > MOUTH - 3.5 or max(map(reach, room.outline())) > MOUTH + 0.5:
            continue
        if not s.is_free(room.at, max(room.length, room.width) / 2 + 2):
            continue
        if any(map(path_of([room.outline(6)]).intersects, solid)):
            continue
        hallway = band(wall + out * 1.5, wall + out * (link + 1), 7)
        if any(map(path_of([hallway]).intersects, solid)):
            continue
        s.carve(room.outline(), band(wall - out, wall + out * (link + 1), 5))
        solid += [path_of([room.outline()]), path_of([hallway])]
        rooms.append(room)
        doors.append(rect(wall + out * 2, 1.7, 5, out))
        if len(rooms) == 7:
            break
    return rooms, doors


def _tiles(room: SideRoom) -> list[Points]:
    joints = []
    for length, width, turn in ((room.length, room.width, room.turn), (room.width, room.length, room.turn * 1j)):
        for n in range(1, round(length / _TILE)):
            x = n * _TILE - length / 2
            y = width / 2 - max(0, abs(x) - length / 2 + room.cut)
            joints.append(moved([complex(x, -y), complex(x, y)], room.at, turn))
    return joints


def _furnish(s: Sketch, halls: list[SideRoom], rooms: list[SideRoom], doors: list[Points]) -> None:
    rng = s.rng
    s.fill((hall.outline() for hall in halls), Tone.LIT, from_px=NEAR)
    s.lines((joint for room in halls + rooms for joint in _tiles(room)), opacity=0.3, from_px=NEAR)
    columns = []
    for hall in halls:
        x, y = hall.length / 2 - 4 - hall.cut / 4, hall.width / 2 - 4 - hall.cut / 4
        count = 4 if hall.length > 36 else 2
        columns += moved(
            [*spaced(complex(-x, y), complex(x, y), count), *spaced(complex(-x, -y), complex(x, -y), count)],
            hall.at,
            hall.turn,
        )
    features.pillars(s, columns, 1.4)
    if len(halls) == 1:
        _centrepiece(s, halls[0])
    s.draw(doors, Tone.WOOD, weight=FINE, from_px=NEAR)
    kinds = [(room, rng.randrange(4)) for room in rooms if min(room.length, room.width) > 8]
    tables = [rect(room.at, 3, room.width / 2, room.turn) for room, kind in kinds if kind == 0]
    casks = [
        Disc(room.at + room.turn * complex(room.length / 2 - 3, y), 1.3)
        for room, kind in kinds
        if kind == 1
        for y in (-2.8, 0, 2.8)
    ]
    s.draw([*tables, *casks], Tone.WOOD, weight=FINE, from_px=CLOSE)
    features.stones(
        s, [room.at + at for room, kind in kinds if kind == 2 for at in ring(0, 2.2, 3, rng.random() * 120)], 1.4, CLOSE
    )


def _centrepiece(s: Sketch, hall: SideRoom) -> None:
    kind = s.rng.randrange(4)
    if kind == 0:
        s.draw([Disc(hall.at, 5.2)], Tone.PALE, 0.7)
        s.draw([Disc(hall.at, 3.6)], Tone.WATER, weight=FINE)
    elif kind == 1:
        # The mapmaker's sign for a statue.
        s.draw([Disc(hall.at, 4.4)], Tone.PALE, 0.7)
        s.fill([star(hall.at, 3.7, 1.5, 5)], Tone.LINE)
    elif kind == 2:
        s.draw([rect(hall.at, size, size, hall.turn) for size in (12, 9, 6)], Tone.STONE, 0.7, FINE)
        s.glow(hall.at, 11, Tone.FLAME)
        s.draw([Disc(hall.at, 1.8)], Tone.FLAME, weight=FINE)
    else:
        border = rect(hall.at, hall.length * 0.45 - 2.4, 4.6, hall.turn)
        s.draw([rect(hall.at, hall.length * 0.45, 7, hall.turn)], Tone.CLOTH, weight=FINE)
        s.lines([[*border, border[0]]], tone=Tone.GOLD, from_px=NEAR)


def _highway(s: Sketch) -> None:
    plaza = SideRoom(0, 42, 42, s.rng.choice(s.exits or OUTWARDS), 12.3)
    half = [complex(45, WAY / 2 - 0.1), complex(39, _ROAD / 2), complex(0, _ROAD / 2)]
    roads = [moved([*half, *(at.conjugate() for at in reversed(half))], 0, out) for out in s.exits]
    s.carve(plaza.outline(), *roads)
    rooms, doors = _side_rooms(s, [(out * 40, 0j) for out in s.exits], [plaza], [plaza.outline(), *roads], _ROAD)
    _furnish(s, [], rooms, doors)
    s.fill([Disc(0, 16), *(band(0, out * 44, WAY - 1) for out in s.exits)], Tone.PALE, 0.85)
    s.lines(
        (joint for out in s.exits for joint in features.flagstones(out * 16, out * 44, WAY - 1, 3, 3.5)),
        opacity=0.5,
        from_px=NEAR,
    )
    s.lines([Disc(0, 16), *(moved([15 - 6j, 44 - 6j, 44 + 6j, 15 + 6j], 0, out) for out in s.exits)], PEN)
    s.lines([Disc(0, 12.5), *([at * 9, at * 16] for at in ring(0, 1, 18))], opacity=0.5, from_px=NEAR)
    s.draw([Disc(0, 9)], Tone.STONE)
    s.draw([star(0, 8.4, 3, 6)], Tone.GOLD, weight=FINE)
    features.pillars(s, (out * complex(x, y) for out in s.exits for x in (22, 29, 36) for y in (-8.6, 8.6)), 1.1)
