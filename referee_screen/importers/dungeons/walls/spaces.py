"""Cuts a map into the spaces that its walls enclose, after closing the small gaps that a hand leaves in them."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from referee_screen.common.errors import Problem
from referee_screen.floors.plan import Point
from referee_screen.floors.tracing.areas import polygons

# In squares.
GAP = 0.35  # nobody could squeeze through, so it is a slip of the pen
PRECISION = 0.001
_HALF_WALL = 0.01

_MAX_NEAR = 1_000_000  # pairs of pieces of wall that are near each other
_MAX_SPACES = 20_000
_MAX_LOOSE_ENDS = 500  # more than these out of doors are a thicket, and no doorways
_BATCH = 50
_TANGLED = "The walls of this map cross each other too often for its rooms to be found."


def breadth(space: Polygon) -> float:
    """The width of the largest circle that fits in it."""
    return float(2 * shapely.maximum_inscribed_circle(space, 0.02).length)


def segments(lines: Iterable[Sequence[Point]]) -> list[LineString]:
    """The straight pieces of some lines, each once."""
    pairs = sorted({(min(ends), max(ends)) for line in lines for ends in pairwise(line) if ends[0] != ends[1]})
    return list(np.asarray(shapely.linestrings(pairs))) if pairs else []


def enclosed(lines: Sequence[LineString], frame: Polygon) -> list[Polygon]:
    """Every space into which some straight lines cut the frame, whether it is floor or rock."""
    lines = [*lines, *segments([[(x, y) for x, y in frame.exterior.coords]])]
    _check_tangle(lines)
    network = shapely.union_all(lines, grid_size=PRECISION)
    bridges = [*_from_loose_ends(network), *_between_islands(network)]
    _check_tangle([*lines, *bridges])
    network = shapely.union_all([network, *bridges], grid_size=PRECISION)
    spaces = polygons(shapely.polygonize(list(shapely.get_parts(network))))
    if len(spaces) > _MAX_SPACES:
        raise Problem(_TANGLED)
    inside = shapely.contains(frame, shapely.point_on_surface(spaces))
    return [space for space, is_inside in zip(spaces, inside, strict=True) if is_inside]


def open_gaps(lines: Sequence[LineString], ground: BaseGeometry, widest: float) -> list[LineString]:
    """Lines across the gaps in some ground where two ends of wall face each other, the narrowest first."""
    network = shapely.union_all(lines, grid_size=PRECISION)
    bridged = {bridge.coords[0] for bridge in _from_loose_ends(network)}
    loose = [(end.real, end.imag) for end, _ in _loose_ends(_steps(network))]
    ends = [end for end in loose if end not in bridged and shapely.contains_xy(ground, *end)]
    if not 2 <= len(ends) <= _MAX_LOOSE_ENDS:
        return []
    points, walls, gaps, paired = shapely.points(ends), STRtree(lines), list[LineString](), set[Point]()
    pairs = [(ends[a], ends[b]) for a, b in STRtree(points).query(points, "dwithin", widest).T.tolist() if a < b]
    for pair in sorted(pairs, key=lambda pair: (math.dist(*pair), pair)):
        gap = LineString(pair)
        if paired.isdisjoint(pair) and not len(walls.query(substring(gap, 0.1, 0.9, normalized=True), "dwithin", 0.01)):
            gaps.append(gap)
            paired.update(pair)
    return gaps


def with_inner_walls(space: Polygon, walls: STRtree) -> Polygon:
    """The space with a slit for each wall that stands in it and encloses nothing, such as the side of a booth."""
    core = space.buffer(-2 * _HALF_WALL)
    shapely.prepare(core)
    inner = walls.geometries[walls.query(core, predicate="intersects")]
    if not len(inner):
        return space
    slits = shapely.buffer(inner, _HALF_WALL, cap_style="square")
    parts = polygons(space.difference(shapely.union_all(slits, grid_size=PRECISION), grid_size=PRECISION))
    return max(parts, key=lambda part: part.area, default=space)


def _check_tangle(lines: Sequence[LineString]) -> None:
    """Refuses a scribble before it is cut at its crossings, which would take minutes."""
    tree, near, meetings = STRtree(lines), 0, 0
    for start in range(0, len(lines), _BATCH):
        batch = lines[start : start + _BATCH]
        near += tree.query(batch).shape[1]
        meetings += tree.query(batch, "intersects").shape[1] - 5 * len(batch)  # any piece meets itself and a few more
        if near > _MAX_NEAR or meetings > 2 * _MAX_SPACES:
            raise Problem(_TANGLED)


def _steps(network: BaseGeometry) -> list[tuple[complex, complex]]:
    points, owners = shapely.get_coordinates(shapely.get_parts(network), return_index=True)
    steps = np.stack((points[:-1], points[1:]), axis=1)[owners[:-1] == owners[1:]]
    return [(complex(*start), complex(*end)) for start, end in steps.tolist()]


def _loose_ends(steps: Sequence[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    """Each end of a wall that meets no other, with the corner before it."""
    meeting = Counter(end for pair in steps for end in pair)
    return [(end, before) for pair in steps for end, before in (pair, pair[::-1]) if meeting[end] == 1]


def _from_loose_ends(network: BaseGeometry) -> Iterator[LineString]:
    """Short lines from each end of a wall to what is nearest in front of it, to its left and to its right."""
    steps = _steps(network)
    if not (loose := _loose_ends(steps)):
        return
    tree = STRtree(np.asarray(shapely.linestrings([[(at.real, at.imag) for at in step] for step in steps])))
    for start in range(0, len(loose), _BATCH):
        batch = loose[start : start + _BATCH]
        near = tree.query(shapely.points([(end.real, end.imag) for end, _ in batch]), "dwithin", GAP)
        if near.shape[1] > 100 * _BATCH:
            raise Problem(_TANGLED)
        nearest: dict[tuple[complex, int], complex] = {}
        for which, step in near.T.tolist():
            (end, before), (first, last) = batch[which], steps[step]
            reach = first + (last - first) * min(1, max(0, ((end - first) / (last - first)).real)) - end
            quarter = round(cmath.phase(reach / (end - before)) / (math.pi / 2))
            if abs(reach) > PRECISION / 10 and abs(quarter) < 2 and abs(reach) < abs(nearest.get((end, quarter), 1)):
                nearest[end, quarter] = reach
        for (end, _), reach in nearest.items():
            far = end + reach * (1 + 2 * PRECISION / abs(reach))  # a little beyond, so that rounding leaves no gap
            yield LineString([(end.real, end.imag), (far.real, far.imag)])


def _between_islands(network: BaseGeometry) -> Iterator[LineString]:
    """Short lines between walls that nearly touch at a corner, as two thick walls may."""
    runs = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(shapely.get_parts(network))))
    first, second = STRtree(runs).query(runs, "dwithin", GAP / 2)
    first, second = first[first < second], second[first < second]
    for bridge in shapely.shortest_line(runs[first], runs[second]):
        if bridge.length > PRECISION:
            start, end = (complex(*point) for point in bridge.coords)
            beyond = (end - start) / bridge.length * 2 * PRECISION
            yield LineString([(point.real, point.imag) for point in (start - beyond, end + beyond)])
