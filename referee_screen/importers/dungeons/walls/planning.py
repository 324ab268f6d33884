"""Makes a floor plan from a map's walls and doors: its places, the ways between them, and a way in."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.floors.corridors import MOST_WITH_CORNERS
from referee_screen.floors.plan import (
    MAX_ROOMS,
    MAX_SQUARES,
    OUTSIDE,
    Chamber,
    Door,
    DoorKind,
    FloorPlan,
    Point,
    Square,
)
from referee_screen.importers.dungeons.uvtt_file import Line, UvttFile
from referee_screen.importers.dungeons.walls.corridors import is_corridor, stretches
from referee_screen.importers.dungeons.walls.doorways import BEYOND, Doorway, merged, path_through, sides_of
from referee_screen.importers.dungeons.walls.floor_or_rock import SLIVER, SpaceSurvey
from referee_screen.importers.dungeons.walls.spaces import (
    GAP,
    PRECISION,
    enclosed,
    open_gaps,
    segments,
    with_inner_walls,
)

# In squares.
_LARGEST_OBJECT = 8  # a larger outline among the furniture is a wall
_LARGEST_COLUMN = 1.5
_WIDEST_WINDOW = 0.8
_WIDEST_WAY_IN = 3
_WIDEST_ARCH = 3.5
_LARGEST_PORCH = 6  # in area
_OFF_CENTRE = (0.523, 0.514)  # a wall often runs through the very middle of a square, and seldom through this point


class WalledPlan(NamedTuple):
    plan: FloorPlan
    grounds: set[int]  # the places that are out of doors
    warnings: list[str]


@dataclass(frozen=True)
class Area:
    """A room or a stretch of corridor, before it has a number."""

    space: int
    shape: Polygon
    is_corridor: bool
    columns: tuple[Point, ...]


def plan_from_walls(file: UvttFile) -> WalledPlan:
    try:
        return _Planner(file).planned()
    except GEOSException:
        raise Problem("The walls of this map are too tangled for its rooms to be found.") from None


class _Planner:
    def __init__(self, file: UvttFile) -> None:
        (left, top), (wide, high) = file.corner, file.size
        self.file, self.warnings = file, list[str]()
        self.frame = shapely.set_precision(shapely.box(left, top, left + wide, top + high), PRECISION)
        self.frame = shapely.set_precision(self.frame, 0)
        self.on_map = self.frame.buffer(GAP, join_style="mitre")
        shapely.prepare(self.on_map)
        self.furniture = [line for line in file.objects if _span(line) <= _LARGEST_OBJECT]
        walls = [*file.walls, *(line for line in file.objects if _span(line) > _LARGEST_OBJECT)]
        self.walls = self._cropped([*walls, *file.windows])
        self.doors = [ends for ends in file.doors if self.on_map.intersects(LineString(ends).centroid)]
        self.windows = [ends for ends in file.windows if self.on_map.intersects(LineString(ends))]
        lines = [*self.walls, *self._cropped(file.doors)]
        # Walls on the edge of the map, or just beyond it, close the rooms that reach it.
        rim = self.on_map.difference(self.frame.buffer(-2 * PRECISION))
        on_rim = shapely.intersection(np.array(lines, dtype=object)[STRtree(lines).query(rim, "intersects")], rim)
        on_edge = shapely.transform(on_rim, lambda points: points.clip(self.frame.bounds[:2], self.frame.bounds[2:]))
        open_edge = self.frame.exterior.difference(shapely.union_all(shapely.buffer(on_edge, 0.01, cap_style="flat")))
        self.survey = SpaceSurvey(enclosed(lines, self.frame), self.frame, open_edge)
        self.arches = self._arches(lines)
        if self.arches:
            self.survey = SpaceSurvey(enclosed([*lines, *self.arches], self.frame), self.frame, open_edge)
            self.warnings.append(f"Taken for archways: {counted(len(self.arches), 'gap')} in the walls.")
        self._warn_of_the_unused(len(segments([*walls, *file.windows])) - len(self.walls))

    def _arches(self, lines: Sequence[LineString]) -> list[LineString]:
        """The gaps with no door that leave a room open to the ground outside. It would be lost as part of that."""
        ground = shapely.union_all([self.survey.spaces[one] for one in self.survey.outdoors])
        shapely.prepare(ground := ground.buffer(2 * PRECISION).intersection(self.frame.buffer(-GAP)))
        if not (gaps := open_gaps(lines, ground, _WIDEST_ARCH)):
            return []
        spaces = STRtree([one for one in enclosed([*lines, *gaps], self.frame) if one.area > _LARGEST_PORCH])
        return [gap for gap in gaps if len(spaces.query(gap.centroid, "dwithin", 2 * PRECISION)) == 2]

    def _doorways(self, lines: Iterable[Line], way: DoorKind = DoorKind.DOOR) -> list[Doorway]:
        return merged(one._replace(way=way) for ends in lines for one in sides_of(ends, self.survey.tree, self.frame))

    def _cropped(self, lines: Sequence[Line]) -> list[LineString]:
        pieces = np.array(segments(lines), dtype=object)
        beyond = ~shapely.contains(self.on_map, pieces)
        pieces[beyond] = shapely.intersection(pieces[beyond], self.on_map)
        return [piece for piece in pieces if isinstance(piece, LineString) and not piece.is_empty]

    def _warn_of_the_unused(self, walls_off_the_map: int) -> None:
        file = self.file
        doors = len(file.doors) - len(self.doors)
        lost = ((walls_off_the_map, "piece of wall", "pieces of wall"), (doors, "door", "doors"))
        if parts := [counted(*one) for one in lost if one[0]]:
            self.warnings.append(f"Left out, as lying beyond the edge of the map: {listed(parts)}.")
        if things := sum(self.on_map.intersects(LineString(line)) for line in self.furniture):
            self.warnings.append(f"Not taken for walls: {counted(things, 'object')}, such as pillars and furniture.")
        if not self.walls:
            self.warnings.append("The map has no walls, so it is one room.")

    def planned(self) -> WalledPlan:
        survey = self.survey
        arches = [tuple((x, y) for x, y in gap.coords) for gap in self.arches]
        doorways = [*self._doorways(self.doors), *self._doorways(arches, DoorKind.ARCH)]
        with_doors = Counter(side for one in doorways if len(set(one.sides)) > 1 for side in one.sides)
        del with_doors[BEYOND]
        walls = STRtree(self.walls)
        for number in (number for number, count in with_doors.items() if count <= 2):
            own = [one for one in doorways if number in one.sides]
            survey.mark_as_rock_if_entered_by_porches(number, own, walls)
        floor, grounds = survey.floor(with_doors, has_picture=bool(self.file.picture))
        if sum(survey.spaces[one].area for one in floor) > MAX_SQUARES:
            raise Problem(f"This map has over {MAX_SQUARES:,} squares of floor, which is the most that a plan holds.")
        if len(floor) > 5 * MAX_ROOMS:
            raise Problem(f"This map has {len(floor):,} rooms and corridors, and a plan holds {MAX_ROOMS} rooms.")
        areas = list(self._areas(floor, grounds, with_doors, at_corners=True))
        if sum(one.is_corridor for one in areas) > MOST_WITH_CORNERS:
            areas = list(self._areas(floor, grounds, with_doors, at_corners=False))
        squares = _squares_of(areas)
        if lost := sum(not one for one in squares):
            self.warnings.append(f"Left out, as too small to stand in: {counted(lost, 'space')}.")
        areas, squares = [area for area, own in zip(areas, squares, strict=True) if own], list(filter(None, squares))
        if not areas:
            raise Problem("The walls of this map leave no space that is large enough to stand in.")
        ways = _between(areas, doorways)
        if idle := len(doorways) - len(ways):
            self.warnings.append(f"Left out, as not standing between two places: {counted(idle, 'door')}.")
        ways = [*self._without_windows(ways, areas, grounds), *_openings(areas)]
        ways += self._open_doors(areas, ways, grounds)
        ways += self._ways_in(areas, ways, squares)
        order = self._in_order(areas, ways)
        try:
            plan = _plan(areas, squares, ways, order)
        except ValueError as error:
            raise Problem(f"This map is too large: {error}.") from None
        return WalledPlan(plan, {order.index(n) + 1 for n in order if areas[n].space in grounds}, self.warnings)

    def _areas(self, floor: set[int], grounds: set[int], doors: Counter[int], *, at_corners: bool) -> Iterator[Area]:
        spaces, walls = self.survey.spaces, STRtree(self.walls)
        rooms = STRtree([spaces[one].point_on_surface() for one in floor])
        loops = [LineString(line) for line in self.furniture if line[0] == line[-1] and _span(line) <= _LARGEST_COLUMN]
        pillars = STRtree([loop.centroid for loop in loops])
        for number in sorted(floor):
            space = spaces[number]
            holes = [Polygon(ring) for ring in space.interiors]
            small = [hole for hole in holes if _is_column(hole) and not len(rooms.query(hole, "contains"))]
            shape = Polygon(space.exterior, [hole.exterior for hole in holes if hole not in small])
            columns = [*(hole.centroid for hole in small), *pillars.geometries[pillars.query(shape, "contains")]]
            if small:
                standing = np.unique(walls.query(shapely.buffer(small, 0.02), "contains")[1])
                shape = with_inner_walls(shape, STRtree(np.delete(walls.geometries, standing)))
            else:
                shape = with_inner_walls(shape, walls)
            is_narrow = bool(self.walls) and len(floor) > 1 and is_corridor(shape, doors[number])
            for part in stretches(shape, at_corners=at_corners) if is_narrow else [shape]:
                own = tuple((round(at.x, 3), round(at.y, 3)) for at in columns if part.intersects(at))
                yield Area(number, part, is_narrow or number in grounds, own)

    def _without_windows(self, ways: list[Doorway], areas: Sequence[Area], grounds: set[int]) -> list[Doorway]:
        """Leaves out the narrow outer doors, if there are three or more. They are windows that were left shut."""
        outside = {BEYOND, *(number for number, area in enumerate(areas) if area.space in grounds)}
        narrow = {one for one in ways if one.width < _WIDEST_WINDOW and outside.intersection(one.sides)}
        if len(narrow) < 3:
            return ways
        self.warnings.append(f"Taken for windows: {counted(len(narrow), 'narrow door')} in the outer walls.")
        return [one for one in ways if one not in narrow]

    def _open_doors(self, areas: Sequence[Area], ways: list[Doorway], grounds: set[int]) -> list[Doorway]:
        """Finds the doors that stand open, which the file writes as windows. Each is the only way to some room."""
        groups = _groups(len(areas), ways)
        group_of = {area: number for number, group in enumerate(groups) for area in group}
        entered = {group_of[one.sides[1]] for one in ways if BEYOND in one.sides}
        indoors = {number for number, area in enumerate(areas) if area.space not in grounds}
        found = []
        for one in _between(areas, self._doorways(self.windows)):
            joined = {group_of[side] for side in one.sides if side in indoors}
            if len(joined) == 2 and not joined <= entered:
                found.append(one)
        if found:
            self.warnings.append(f"Taken for a door, as the only way to a room: {counted(len(found), 'window')}.")
        if shut := len(self.windows) - len(found):
            self.warnings.append(f"Taken for wall: {counted(shut, 'window')}.")
        return found

    def _ways_in(self, areas: Sequence[Area], ways: list[Doorway], squares: list[list[Square]]) -> list[Doorway]:
        """A way in wherever a place runs off the map. If there is none and no outer door, one is made."""
        found = []
        for number, area in enumerate(areas):
            edge = self.survey.openings.get(area.space, LineString()).intersection(area.shape.buffer(0.005))
            gaps = [gap for gap in _runs(edge) if gap.length > SLIVER]
            if area.space in self.survey.outdoors:
                gaps = sorted(gaps, key=lambda gap: (-gap.length, -gap.centroid.y))[:1]
            found += [Doorway(_jambs_in(gap), (BEYOND, number), DoorKind.ARCH) for gap in gaps]
        if found or any(BEYOND in one.sides for one in ways):
            return found
        group = max(_groups(len(areas), ways), key=lambda group: sum(areas[one].shape.area for one in group))
        everywhere = {square for own in squares for square in own}
        # The lowest square has nothing below it, unless that is another group's.
        _, y, x, number = max(((x, y + 1) not in everywhere, y, -x, one) for one in group for x, y in squares[one])
        row = sorted(across for across, down in squares[number] if down == y and (across, y + 1) not in everywhere)
        below = shapely.Point((row[len(row) // 2] if row else -x) + 0.5, y + 1)
        wall = areas[number].shape.exterior
        ends = [wall.interpolate((wall.project(below) + step) % wall.length) for step in (-0.5, 0.5)]
        self.warnings.append("No door leads in from outside, so a way in has been made in the south wall of room 1.")
        return [Doorway(tuple((round(at.x, 3), round(at.y, 3)) for at in ends), (BEYOND, number), DoorKind.ARCH)]

    def _in_order(self, areas: Sequence[Area], ways: list[Doorway]) -> list[int]:
        """The areas as they are numbered: rooms as they are reached from the main way in, and then corridors."""
        ways.sort(key=lambda one: (BEYOND not in one.sides, -round(one.width, 1), one.jambs))
        entered = [one.sides[1] for one in ways if BEYOND in one.sides]
        groups = _groups(len(areas), ways, entered)
        order = sorted((one for group in groups for one in group), key=lambda one: areas[one].is_corridor)
        cut_off = [one for group in groups if group[0] not in entered for one in group if not areas[one].is_corridor]
        if cut_off:
            rooms = listed((str(order.index(one) + 1) for one in cut_off), 10)
            self.warnings.append(
                f"No way leads to {'rooms' if len(cut_off) > 1 else 'room'} {rooms}. The file cannot show secret "
                "doors or stairs, so add any that there should be."
            )
        return order


def _between(areas: Sequence[Area], doorways: Sequence[Doorway]) -> list[Doorway]:
    """The doorways, with areas for their sides in place of spaces. One with the same on both is left out."""
    parts = defaultdict(list)
    for number, area in enumerate(areas):
        parts[area.space].append(number)
    found = []
    for doorway in doorways:
        at = shapely.Point(doorway.middle)
        low, high = sorted(
            min(parts[side], key=lambda one: areas[one].shape.distance(at), default=BEYOND) for side in doorway.sides
        )
        if low != high:
            found.append(doorway._replace(sides=(low, high)))
    return found


def _span(line: Line) -> float:
    return float(np.ptp(line, axis=0).max())


def _is_column(hole: Polygon) -> bool:
    left, top, right, bottom = hole.bounds
    return bool(max(right - left, bottom - top) <= _LARGEST_COLUMN)


def _runs(shape: BaseGeometry) -> list[LineString]:
    """The unbroken lines in a shape."""
    lines = [part for part in shapely.get_parts(shape) if isinstance(part, LineString) and not part.is_empty]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines))))


def _jambs_in(gap: LineString) -> tuple[Point, ...]:
    """The ends of the longest straight part of a gap. A wide gap gives only its middle."""
    straight = max(
        segments([[(x, y) for x, y in gap.simplify(0.01).coords]]), key=lambda one: (one.length, one.bounds[1])
    )
    start, end = (complex(*point) for point in straight.coords)
    half = (end - start) / abs(end - start) * min(abs(end - start) / 2, _WIDEST_WAY_IN / 2)
    return tuple((round(at.real, 3), round(at.imag, 3)) for at in ((start + end) / 2 - half, (start + end) / 2 + half))


def _openings(areas: Sequence[Area]) -> Iterator[Doorway]:
    """The joins between the stretches of each corridor."""
    shapes = [area.shape for area in areas]
    for first, second in sorted(STRtree(shapes).query(shapes, "intersects").T.tolist()):
        if first < second and areas[first].space == areas[second].space:
            joins = _runs(shapes[first].boundary.intersection(shapes[second].boundary))
            if join := max(joins, key=lambda one: one.length, default=None):
                ends = tuple((x, y) for x, y in (join.coords[0], join.coords[-1]))
                yield Doorway(ends, (first, second), DoorKind.OPENING)


def _groups(count: int, ways: Sequence[Doorway], first: Sequence[int] = ()) -> list[list[int]]:
    """The areas that are joined to each other, each group in the order in which it is walked."""
    beside = defaultdict(list)
    for low, high in sorted(one.sides for one in ways if BEYOND not in one.sides):
        beside[low].append(high)
        beside[high].append(low)
    groups, found = [], set()
    for start in (*first, *range(count)):
        if start not in found:
            groups.append(group := [start])
            found.add(start)
            for area in group:
                group += [near for near in dict.fromkeys(beside[area]) if near not in found]
                found.update(beside[area])
    return groups


def _squares_of(areas: Sequence[Area]) -> list[list[Square]]:
    """The squares whose middles are in each area. A cupboard that has none takes one from a larger neighbour."""
    owners: dict[Square, int] = {}
    for number, area in enumerate(areas):
        left, top, right, bottom = area.shape.bounds
        xs, ys = (axis.ravel().astype(int) for axis in np.mgrid[math.floor(left) : right, math.floor(top) : bottom])
        inside = shapely.contains_xy(area.shape, xs + _OFF_CENTRE[0], ys + _OFF_CENTRE[1])
        owners.update(dict.fromkeys(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True), number))
    counts = Counter(owners.values())
    for number, area in enumerate(areas):
        if not counts[number]:
            at = area.shape.point_on_surface()
            square = math.floor(at.x), math.floor(at.y)
            if square not in owners or counts[owners[square]] > 1:
                counts[owners.get(square, BEYOND)] -= 1
                owners[square], counts[number] = number, 1
    squares: list[list[Square]] = [[] for _ in areas]
    for square, number in sorted(owners.items()):
        squares[number].append(square)
    return squares


def _outline(shape: Polygon) -> tuple[tuple[Point, ...], ...]:
    """A shape's corners: clockwise round the floor and the other way round each hole, as the art draws them."""
    rings = shapely.get_rings(shapely.orient_polygons(shape.normalize().simplify(0.004)))
    return tuple(
        tuple((round(x, 3), round(y, 3)) for x, y in shapely.get_coordinates(ring)[:-1].tolist()) for ring in rings
    )


def _plan(areas: Sequence[Area], squares: list[list[Square]], ways: list[Doorway], order: list[int]) -> FloorPlan:
    numbers = {area: number for number, area in enumerate(order, 1)} | {BEYOND: OUTSIDE}
    chambers = tuple(
        Chamber(
            numbers[one],
            tuple(squares[one]),
            is_corridor=areas[one].is_corridor,
            outline=_outline(areas[one].shape),
            columns=areas[one].columns,
        )
        for one in order
    )
    owners = {square: chamber.number for chamber in chambers for square in chamber.squares}
    doors: list[Door] = []
    taken: set[frozenset[Square]] = set()
    for way in sorted(ways, key=lambda one: 0 if BEYOND in one.sides else min(map(numbers.__getitem__, one.sides))):
        start, end = sorted(numbers[side] for side in way.sides)
        path = path_through(way.middle, start, end, owners, taken)
        taken.add(frozenset(path))
        doors.append(Door(len(doors) + 1, start, end, way.way, path=path, jambs=way.jambs))
    return FloorPlan(chambers, tuple(doors))
