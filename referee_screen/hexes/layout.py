"""Where hexes lie on the plane, in map units: 100 across the flats, y downwards, the borehole at the origin."""

import math
from collections.abc import Iterable, Iterator

from referee_screen.hexes.grid import Direction, Place

ACROSS = 100.0
RADIUS = ACROSS / math.sqrt(3)
COLUMN = RADIUS * 1.5

Point = tuple[float, float]

# Side d runs from corner d to corner d + 1.
CORNERS: tuple[Point, ...] = tuple(
    (RADIUS * math.sin(math.radians(60 * d - 30)), -RADIUS * math.cos(math.radians(60 * d - 30))) for d in range(6)
)


def centre(place: Place) -> Point:
    q, r = place
    return q * COLUMN, (r + q / 2) * ACROSS


def towards(side: Direction, distance: float = ACROSS / 2) -> Point:
    """The offset from a hex's centre in that direction; by default, the middle of the side."""
    angle = math.radians(60 * side)
    return distance * math.sin(angle), -distance * math.cos(angle)


def place_at(x: float, y: float) -> Place:
    """The hex that contains a point, for hit testing."""
    q = x / COLUMN
    r = y / ACROSS - q / 2
    near = (Place(a, b) for a in (math.floor(q), math.ceil(q)) for b in (math.floor(r), math.ceil(r)))
    return min(near, key=lambda place: math.dist(centre(place), (x, y)))


def places_in(left: float, top: float, right: float, bottom: float) -> Iterator[Place]:
    """Every hex whose bounding box touches the rectangle."""
    for q in range(math.ceil((left - RADIUS) / COLUMN), math.floor((right + RADIUS) / COLUMN) + 1):
        for r in range(math.ceil(top / ACROSS - 0.5 - q / 2), math.floor(bottom / ACROSS + 0.5 - q / 2) + 1):
            yield Place(q, r)


def bounds(places: Iterable[Place]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the hexes, or of the borehole's if there are none."""
    places = list(places) or [Place(0, 0)]
    columns, halves = {q for q, _ in places}, {2 * r + q for q, r in places}
    top, bottom = (min(halves) - 1) * ACROSS / 2, (max(halves) + 1) * ACROSS / 2
    return min(columns) * COLUMN - RADIUS, top, max(columns) * COLUMN + RADIUS, bottom
