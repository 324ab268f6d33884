"""One gesture on the map, in map units, and the hexes and sides that it passes."""

import math
from itertools import pairwise

from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import Point

Edge = tuple[Place, Direction]

_STEP = 12.0
# A little more than to a corner, so that a stroke does not take in every hex that it clips.
_LEAVES_AT = layout.RADIUS + 4
_ON_A_SIDE = 20.0


def offset_in(place: Place, at: Point) -> Point:
    x, y = layout.centre(place)
    return at[0] - x, at[1] - y


def nearest_edge(at: Point) -> Edge:
    """The side nearest to a point, as seen from the hex that the point is in."""
    place = layout.place_at(*at)
    x, y = offset_in(place, at)
    return place, DIRECTIONS[round(math.degrees(math.atan2(x, -y)) / 60) % 6]


def middle_of(edge: Edge) -> Point:
    (x, y), (dx, dy) = layout.centre(edge[0]), layout.towards(edge[1])
    return x + dx, y + dy


class Stroke:
    """The points of one drag. Before a button is pressed, it is the one point under the pointer."""

    def __init__(self, at: Point, *, pressed: bool = False, adds: bool = False) -> None:
        self.start = self.end = at
        self.pressed, self.adds = pressed, adds
        self.is_drag = False
        self.places = [layout.place_at(*at)]  # each touches the one before
        self._traced: dict[frozenset[Place], Edge] = {}

    def go_to(self, to: Point) -> None:
        (x, y), steps = self.end, math.ceil(math.dist(self.end, to) / _STEP)
        for step in range(1, steps + 1):
            at = x + (to[0] - x) * step / steps, y + (to[1] - y) * step / steps
            if math.dist(at, layout.centre(self.places[-1])) > _LEAVES_AT:
                self.places.append(layout.place_at(*at))
            place, side = edge = nearest_edge(at)
            if math.dist(at, middle_of(edge)) < _ON_A_SIDE:
                self._traced.setdefault(frozenset((place, place.beyond(side))), edge)
        self.end, self.is_drag = to, True

    @property
    def crossed(self) -> list[Edge]:
        """The sides that the stroke crossed, each facing the way that it last went through."""
        edges = {
            frozenset((here, there)): (here, side)
            for here, there in pairwise(self.places)
            for side in DIRECTIONS
            if here.beyond(side) == there
        }
        return list(edges.values()) or [nearest_edge(self.start)]

    @property
    def traced(self) -> list[Edge]:
        """The sides whose middles the stroke touched, along them or across."""
        return list(self._traced.values()) or [nearest_edge(self.start)]

    @property
    def boxed(self) -> list[Place]:
        """The hexes with their centres in the stroke's bounding box, and the hexes at its two ends."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self.start, self.end, strict=True))
        inside = [
            place
            for place in layout.places_in(left, top, right, bottom)
            if left <= (at := layout.centre(place))[0] <= right and top <= at[1] <= bottom
        ]
        return list(dict.fromkeys([*inside, layout.place_at(*self.start), layout.place_at(*self.end)]))
