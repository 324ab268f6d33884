"""Tells a corridor from a room by its shape, and cuts a long one into stretches that are seen one at a time."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree

from referee_screen.floors.tracing.areas import polygons
from referee_screen.importers.dungeons.walls.spaces import PRECISION, breadth

# In squares.
_NARROW, _WIDE = 1.9, 2.9  # room for one abreast, and for two, with a little more at a crossing
_ONE_SQUARE = 1.3
_DEAD_END = 1.5  # one square of corridor, behind a door that stands in the middle of the square before
_SHORTEST_LEG = 2.9
_STRETCH = 12
_SHORTEST_STRETCH = 5


def length_of(space: Polygon) -> float:
    """How long it would be if it were straightened out into a rectangle."""
    half = space.length / 2
    return float(half + math.sqrt(max(0, half**2 - 4 * space.area))) / 2


def is_corridor(space: Polygon, doors: int) -> bool:
    widest, length = breadth(space), length_of(space)
    if widest < _NARROW:
        if abs(widest - 1) < 0.05 and abs(length - _DEAD_END) < 0.05:
            return True
        return doors > 1 or length >= (2.25 if widest < _ONE_SQUARE else 4)
    # A cave or a mine's gallery is long and narrow by nature, so it has to be longer.
    is_rough = shapely.get_num_coordinates(space.simplify(0.02)) > space.length / 2
    return widest < _WIDE and space.area / length < 2.2 and length >= (20 if is_rough else 10) and doors > 1


def stretches(corridor: Polygon, *, at_corners: bool) -> list[Polygon]:
    """The corridor in pieces that are not long and, with `at_corners`, do not reach far round a square corner."""
    waiting, done = _by_length(corridor), []
    for piece in waiting:  # it grows as pieces are cut
        if at_corners and (halves := next(_cuts_at_corners(piece), None)):
            waiting += halves
        else:
            done.append(piece)
    return done


def _cuts_at_corners(piece: Polygon) -> Iterator[list[Polygon]]:
    """Each way to make two legs of it, by carrying a wall on across it from the inside of a corner."""
    edge = shapely.get_rings(shapely.orient_polygons(piece.simplify(0.02)))[0]
    ring = [complex(*at) for at in edge.coords[:-1]]
    for before, corner, after in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        walls = corner - before, corner - after
        if min(map(abs, walls)) < 0.9 or (walls[1] / walls[0]).imag < 0.9 * abs(walls[1] / walls[0]):
            continue
        for wall in (one for one in walls if min(abs(one.real), abs(one.imag)) < 0.02 * abs(one)):
            far = corner + complex(round(wall.real / abs(wall)), round(wall.imag / abs(wall))) * _WIDE
            cut = LineString([(corner.real, corner.imag), (far.real, far.imag)])
            lines = shapely.union(piece.boundary, cut, grid_size=PRECISION)
            faces = polygons(shapely.polygonize(list(shapely.get_parts(lines))))
            legs = [one for one in faces if piece.contains(one.point_on_surface())]
            if len(legs) == 2 and all(length_of(leg) >= _SHORTEST_LEG and breadth(leg) > 0.7 for leg in legs):
                yield legs


def _by_length(corridor: Polygon) -> list[Polygon]:
    """The corridor, cut along lines of the grid at every so many steps from one end of it."""
    if length_of(corridor) < 2 * _STRETCH:
        return [corridor]
    left, top, right, bottom = corridor.bounds
    xs, ys = (axis.ravel() for axis in np.mgrid[math.floor(left) : right, math.floor(top) : bottom])
    shapely.prepare(corridor)
    boxes = shapely.box(xs, ys, xs + 1, ys + 1)
    cut = shapely.intersection(boxes[shapely.intersects(corridor, boxes)], corridor, grid_size=PRECISION)
    tiles = np.array([tile for shape in cut for tile in polygons(shape)])
    first, second = STRtree(tiles).query(tiles, "intersects")
    joined = (first != second) & (shapely.length(shapely.intersection(tiles[first], tiles[second])) > 0)
    beside = defaultdict(list)
    for one, other in sorted(zip(first[joined].tolist(), second[joined].tolist(), strict=True)):
        beside[one].append(other)
    groups = _grouped(beside)
    parts = [part for group in groups for part in polygons(shapely.union_all(tiles[group], grid_size=PRECISION))]
    return parts or [corridor]


def _grouped(beside: dict[int, list[int]]) -> list[list[int]]:
    """Groups tiles that touch and are about as far from the first. A short group joins the one that it came from."""
    steps, order = {0: 0}, [0]
    for tile in order:
        # A step may be diagonal, so that a wide corridor is cut straight across.
        beyond = Counter(far for near in beside[tile] for far in beside[near])
        for near in (*beside[tile], *(far for far, ways in beyond.items() if ways > 1)):
            if near not in steps:
                steps[near] = steps[tile] + 1
                order.append(near)
    groups: list[list[int]] = []
    group_of: dict[int, int] = {}
    for tile in order:
        if tile in group_of:
            continue
        came_from = next((group_of[near] for near in beside[tile] if near in group_of), None)
        members, found = [tile], {tile}
        for member in members:
            band = [near for near in beside[member] if steps[near] // _STRETCH == steps[tile] // _STRETCH]
            members += [near for near in band if near not in found]
            found.update(band)
        if came_from is None or max(steps[one] for one in members) - steps[tile] >= _SHORTEST_STRETCH:
            came_from = len(groups)
            groups.append([])
        groups[came_from] += members
        group_of.update(dict.fromkeys(members, came_from))
    return groups
