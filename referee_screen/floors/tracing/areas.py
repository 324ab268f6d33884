"""The true shapes of rooms as Shapely polygons, and the way back from a polygon to squares and an outline."""

import math
from collections.abc import Collection, Container, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import FARTHEST, Chamber, FloorPlan, Point, Square, block

Outline = tuple[tuple[Point, ...], ...]

PLACES = 3  # decimal places kept of a corner
_BULGE = 2  # how far, in squares, an outline may reach beyond its room's squares


def middle(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def square_at(at: Point) -> Square:
    return math.floor(at[0]), math.floor(at[1])


def rounded(at: Iterable[float]) -> Point:
    x, y = at
    return round(float(x), PLACES) + 0.0, round(float(y), PLACES) + 0.0  # adding 0.0 turns -0.0 into 0.0


def area_of_squares(squares: Collection[Square]) -> BaseGeometry:
    runs = []
    # Squares that follow one another down a column have the same difference between their row and their position.
    for (x, _), run in groupby(enumerate(sorted(squares)), lambda one: (one[1][0], one[1][1] - one[0])):
        rows = [y for _, (_, y) in run]
        runs.append(shapely.box(x, rows[0], x + 1, rows[-1] + 1))
    return shapely.union_all(runs).simplify(0)


@lru_cache(maxsize=256)
def area_of(chamber: Chamber) -> BaseGeometry:
    if not chamber.outline:
        return area_of_squares(chamber.squares)
    return shapely.make_valid(
        Polygon(chamber.outline[0], chamber.outline[1:]), method="structure", keep_collapsed=False
    )


def areas_near(plan: FloorPlan, floor: int, shape: BaseGeometry) -> dict[int, BaseGeometry]:
    """The areas of those rooms of a floor that may touch the shape, by number."""
    left, top, right, bottom = shape.envelope.buffer(_BULGE).bounds

    def is_near(chamber: Chamber) -> bool:
        xs, ys = zip(*(chamber.outline[0] if chamber.outline else chamber.squares), strict=True)
        return bool(min(xs) <= right and max(xs) >= left and min(ys) <= bottom and max(ys) >= top)

    return {one.number: area_of(one) for one in plan.chambers if one.floor == floor and one.squares and is_near(one)}


def polygons(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty]


def pieces(shape: BaseGeometry) -> list[Polygon]:
    """The polygons of a shape, the largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return sorted((one for one in parts if isinstance(one, Polygon) and one.area), key=lambda one: -one.area)


def check_reach(shape: BaseGeometry) -> None:
    if not shape.is_empty and max(map(abs, shape.bounds)) > FARTHEST:
        raise Refusal(f"A plan reaches at most {FARTHEST} squares from its corner.")


def squares_in(shape: BaseGeometry, taken: Container[Square]) -> tuple[Square, ...]:
    """The free squares whose middles are inside the shape."""
    left, top, right, bottom = shape.bounds
    xs, ys = np.mgrid[math.floor(left) : math.ceil(right), math.floor(top) : math.ceil(bottom)]
    inside = shapely.contains_xy(shape, xs + 0.5, ys + 0.5)
    return tuple(square for square in zip(xs[inside].tolist(), ys[inside].tolist(), strict=True) if square not in taken)


def free_squares_by(shape: BaseGeometry, taken: Container[Square]) -> Iterator[Square]:
    """The free squares round the heart of a shape, nearest first. It is for one too thin to hold a square's middle."""
    heart = shape.representative_point()
    x, y = square_at((heart.x, heart.y))
    near = sorted(block(x - 2, y - 2, 5, 5), key=lambda square: math.dist(middle(square), (heart.x, heart.y)))
    return (square for square in near if square not in taken)


def outline_of(shape: BaseGeometry, squares: Collection[Square]) -> Outline:
    """The outline to store for the largest piece of a shape: none, if the squares say it all."""
    if shape.symmetric_difference(area_of_squares(squares)).area < 0.01:
        return ()
    whole = pieces(shape.simplify(10**-PLACES))[0]
    return tuple(tuple(map(rounded, ring.coords[:-1])) for ring in (whole.exterior, *whole.interiors))
