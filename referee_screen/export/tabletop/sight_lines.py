"""What blocks sight on a floor, as lines that follow its art: walls, doors and pillars. And what gives light."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely
from PySide6.QtGui import QPainterPath
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from referee_screen.drawing.art.sketch import Glow
from referee_screen.drawing.base.shapes import Points, area, band, outlines, unit
from referee_screen.drawing.base.style import Tone
from referee_screen.drawing.floor.outlines import SQUARE, doorways, is_rough, middle, mouth, width_of
from referee_screen.drawing.floor.picture import picture_of
from referee_screen.drawing.floor.pieces import passage_pieces, room_pieces
from referee_screen.drawing.floor.plan_index import index_of
from referee_screen.floors.plan import OUTSIDE, WITHOUT_A_LEAF, Chamber, Door, DoorKind, FloorPlan, FloorStyle
from referee_screen.floors.scene import FloorScene
from referee_screen.floors.tracing.areas import polygons

# In squares.
_PRECISION = 0.001
_HAIR = 0.004
_NARROWEST = 0.3  # way
_WIDEST_HALF = 1.3  # of a passage


@dataclass(frozen=True)
class SightLines:
    """Each point is in squares of the plan."""

    walls: list[Points]  # with a gap at each door
    doors: list[Points]  # from jamb to jamb
    pillars: list[Points]
    flames: Points


def sight_lines(scene: FloorScene, *, open_arches: bool) -> SightLines:
    """With `open_arches`, a way that has nothing to shut is only a gap. Otherwise it is a door, to part the rooms."""
    is_art = picture_of(scene) is None
    index = index_of(scene.plan if is_art else _as_traced(scene.plan))
    chambers, pieces = index.chamber, room_pieces(index, index.chambers)
    rooms = {one.number: _shape_of(piece.floor) for one, piece in zip(index.chambers, pieces, strict=True)}
    ways = [
        (door, _dug(door, _shape_of(piece.floor), rooms) if is_art or not door.jambs else _threshold(door, rooms))
        for door, piece in zip(index.doors, passage_pieces(index, index.doors), strict=True)
        if len(door.path) > 1
    ]
    walls = _walls(rooms, ways, has_porches=is_art)
    nearby = STRtree(walls)
    doors: list[Points] = []
    for door, dug in ways:
        look = scene.door_looks.get(door.number)
        is_bare = door.way in WITHOUT_A_LEAF and not (look and look.portcullis)
        if not (is_bare and open_arches) and not _is_within_a_corridor(door, chambers):
            doors += _leaves(door, dug, chambers, rooms, nearby)
    layers = [layer for piece in pieces for layer in piece.sketch.layers]
    pillars = [_shape_of(one.path) for one in layers if not isinstance(one, Glow) and one.fill is Tone.WALL]
    return SightLines(
        [_points(wall) for wall in walls],
        doors,
        [_points(one.exterior.simplify(0.02)) for one in polygons(shapely.union_all(pillars))],
        [one.at / SQUARE for one in layers if isinstance(one, Glow) and one.tone is Tone.FLAME],
    )


def _as_traced(plan: FloorPlan) -> FloorPlan:
    """The plan as it lies over a picture: its rooms have none of our art, and its doors no porches."""

    def hung(door: Door) -> Door:
        if door.jambs or len(door.path) != 2:
            return door
        here, there = (middle(square) / SQUARE for square in door.path)
        ends = ((here + there + (there - here) * side) / 2 for side in (1j, -1j))
        return replace(door, jambs=tuple((end.real, end.imag) for end in ends))

    chambers = tuple(replace(one, look=FloorStyle.BUILT, furniture=()) for one in plan.chambers)
    return replace(plan, chambers=chambers, doors=tuple(map(hung, plan.doors)))


def _points(line: BaseGeometry) -> Points:
    return [complex(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def _line(points: Iterable[complex]) -> LineString:
    return LineString([(at.real, at.imag) for at in points])


def _runs(shapes: Iterable[BaseGeometry]) -> list[LineString]:
    """The lines of the shapes, joined end to end, with repeats left out."""
    parts = shapely.get_parts(shapely.get_parts(list(shapes)))
    lines = shapely.union_all([one for one in parts if isinstance(one, LineString)], grid_size=_PRECISION)
    runs = shapely.get_parts(shapely.line_merge(lines))
    return [run.simplify(_PRECISION) for run in runs if run.length > 3 * _HAIR]


def _shape_of(path: QPainterPath) -> BaseGeometry:
    """The floor inside a path, which runs one way round floor and the other way round rock."""
    shape: BaseGeometry = Polygon()
    for loop in sorted((loop for loop in outlines(path) if len(loop) > 3), key=lambda loop: -abs(area(loop))):
        part = shapely.make_valid(Polygon(_line(at / SQUARE for at in loop)), method="structure", keep_collapsed=False)
        is_hole = area(loop) < 0 and shape.contains(part.point_on_surface())
        joined = (shapely.difference if is_hole else shapely.union)(shape, part, grid_size=_PRECISION)
        shape = shapely.MultiPolygon(polygons(joined))
    return shape


def _is_opening(door: Door) -> bool:
    """True if it is no more than the lack of a wall between two places."""
    return door.way is DoorKind.OPENING and len(door.path) == 2 and OUTSIDE not in (door.start, door.end)


def _dug(door: Door, passage: BaseGeometry, rooms: Mapping[int, BaseGeometry]) -> BaseGeometry:
    """The floor of a way, which reaches a little into the rooms at its ends."""
    if not _is_opening(door):
        return passage
    shared = _runs([rooms[door.start].boundary.intersection(rooms[door.end].boundary, grid_size=_PRECISION)])
    gaps = [run.buffer(0.05, cap_style="flat", join_style="mitre") for run in shared if run.length > _NARROWEST]
    return shapely.MultiPolygon(polygons(shapely.union_all([passage, *gaps], grid_size=_PRECISION)))


def _threshold(door: Door, rooms: Mapping[int, BaseGeometry]) -> BaseGeometry:
    """The floor between the jambs of a door on a picture."""
    if _is_opening(door) and not (gaps := _dug(door, Polygon(), rooms)).is_empty:
        return gaps
    start, end = (complex(*jamb) for jamb in door.jambs)
    at, across = (start + end) / 2, unit(end - start) * 1j
    ends = [rooms[room] for room in (door.start, door.end) if room != OUTSIDE]
    # Deep enough to pass through a thick wall, or one that is curved.
    depth = 0.1 + max(room.distance(shapely.Point(at.real, at.imag)) for room in ends)
    return Polygon(_line(band(at - across * depth, at + across * depth, abs(end - start))))


def _walls(
    rooms: Mapping[int, BaseGeometry], ways: Sequence[tuple[Door, BaseGeometry]], *, has_porches: bool
) -> list[LineString]:
    """The edge of each room except where a way breaks it, and of each way except where it is in a room."""
    floors, dug = STRtree(list(rooms.values())), STRtree([shape for _, shape in ways])

    def outside(edge: BaseGeometry, shapes: Iterable[BaseGeometry]) -> BaseGeometry:
        return edge.difference(shapely.union_all(list(shapes), grid_size=_PRECISION), grid_size=_PRECISION)

    edges = []
    for number, room in rooms.items():
        own = (ways[one] for one in dug.query(room))
        cuts = [shape for door, shape in own if number in (door.start, door.end)]
        edges.append(outside(room.boundary, (shape.buffer(-_HAIR / 4, join_style="mitre") for shape in cuts)))
    for door, shape in ways:
        ends = [rooms[room] for room in (door.start, door.end) if room != OUTSIDE]
        if door.stub:  # it may point at a room that has been seen by another way
            ends = list(floors.geometries[floors.query(shape)])
        if found := mouth(door):
            if door.jambs and not has_porches:
                continue
            at, out = found[0] / SQUARE, found[1]  # a way out has no wall across its end
            ends.append(Polygon(_line(band(at - out * 0.25, at + out, width_of(door) / SQUARE + _WIDEST_HALF))))
        # Two rough passages may run into each other where they leave a cave.
        others = (ways[one] for one in dug.query(shape, "intersects"))
        ends += [
            overlap.buffer(-_HAIR)
            for other, overlap in others
            if other is not door and {other.start, other.end} & {door.start, door.end} - {OUTSIDE}
        ]
        edges.append(outside(shape.boundary, ends))
    return _runs(edges)


def _is_within_a_corridor(door: Door, chambers: Mapping[int, Chamber]) -> bool:
    ends = (door.start, door.end)
    return door.way is DoorKind.OPENING and all(room != OUTSIDE and chambers[room].is_corridor for room in ends)


def _leaves(
    door: Door, dug: BaseGeometry, chambers: Mapping[int, Chamber], rooms: Mapping[int, BaseGeometry], walls: STRtree
) -> Iterator[Points]:
    """The lines that shut a way: one where each of its symbols is drawn, or else as near as it can be."""
    if _is_opening(door):
        room = rooms[door.end if chambers[door.start].is_corridor else door.start]
        for gap in _runs([room.boundary.intersection(dug.buffer(-_HAIR / 4, join_style="mitre"))]):
            yield from (list(ends) for ends in pairwise(_points(gap.simplify(0.4))))
        return
    if door.jambs:
        yield [complex(*jamb) for jamb in door.jambs]
        return
    steps = list(pairwise(middle(square) / SQUARE for square in door.path))
    along = [(start + (end - start) * n / 4, end - start) for start, end in steps for n in range(5)]
    wanted = [(at / SQUARE, way) for at, way in doorways(door)]
    if is_rough(door, {room: chambers[room].look for room in (door.start, door.end) if room != OUTSIDE}):
        wanted = wanted if OUTSIDE in (door.start, door.end) else [along[len(along) // 2]]
    ends = shapely.union_all([rooms[room] for room in (door.start, door.end) if room != OUTSIDE]).buffer(-0.03)
    found: list[Points] = []
    for at, way in wanted:
        places = [(at, way), *sorted(along, key=lambda place: abs(place[0] - at))]
        spans = (
            span for place in places if (span := _wall_to_wall(*place, walls)) and not ends.intersects(_line(span))
        )
        if (span := next(spans, [at - way * 0.5j, at + way * 0.5j])) not in found:
            found.append(span)
    yield from found


def _wall_to_wall(at: complex, way: complex, walls: STRtree) -> Points:
    """The line across a passage at a point, or nothing if there is not a wall on each side."""
    span = []
    for side in (-1j, 1j):
        ray = _line((at, at + way * side * _WIDEST_HALF))
        hits = [hit for wall in walls.geometries[walls.query(ray)] for hit in _points(ray.intersection(wall))]
        if not hits:
            return []
        span.append(min(hits, key=lambda hit: abs(hit - at)))
    return span if abs(span[1] - span[0]) > _NARROWEST else []
