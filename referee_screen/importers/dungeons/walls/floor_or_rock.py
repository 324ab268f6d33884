"""Decides which of a map's spaces are floor, which are rock, and which are the ground outside.

A file says nothing of this. A space with a door is floor. One without is judged by its shape and its neighbours.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

import shapely
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from referee_screen.importers.dungeons.walls.doorways import Doorway
from referee_screen.importers.dungeons.walls.spaces import breadth

# In squares.
SLIVER = 0.55  # anything narrower is the inside of a wall
_THICK_WALL = 1.6  # and so is this, if it has no door
_WIDE_GROUNDS = 8
_PORCH = 0.9
_SMALLEST_HUT = 9


class SpaceSurvey:
    """The spaces of a map, each known by its place in the list, and what is made of them."""

    def __init__(self, spaces: Sequence[Polygon], frame: Polygon, open_edge: BaseGeometry) -> None:
        """`open_edge` is as much of the frame's edge as has no wall along it."""
        self.spaces = [one for one in spaces if one.area > SLIVER**2 and breadth(one) >= SLIVER]
        self.tree = STRtree(self.spaces)
        shapely.prepare(self.spaces)  # many points are looked for in them
        self.frame = frame
        self.openings = {
            int(number): self.spaces[number].exterior.intersection(open_edge.buffer(0.005, cap_style="flat"))
            for number in self.tree.query(open_edge, "dwithin", 0.005)
        }
        self.outdoors = {number for number, edge in self.openings.items() if self._is_outdoors(number, edge.length)}
        self._pockets: set[int] = set()
        self._shared: dict[int, dict[int, float]] = defaultdict(dict)  # the length of wall between two spaces
        edges = shapely.boundary(self.tree.geometries)
        first, second = self.tree.query(self.tree.geometries, "intersects")
        first, second = first[first < second], second[first < second]
        lengths = shapely.length(shapely.intersection(edges[first], edges[second]))
        for one, other, length in zip(first.tolist(), second.tolist(), lengths.tolist(), strict=True):
            self._shared[one][other] = self._shared[other][one] = length

    def _is_outdoors(self, number: int, open_length: float) -> bool:
        """True for ground that bends round a building. A room cut by the map's edge does not, and is less open."""
        space = self.spaces[number]
        share = 0.5 if space.area > 0.95 * space.convex_hull.area else 0.3
        return bool(open_length > min(share * space.exterior.length, 0.3 * self.frame.length))

    def floor(self, with_doors: Collection[int], *, has_picture: bool) -> tuple[set[int], set[int]]:
        """The spaces that are places, and those among them that are the grounds of a building."""
        rooms = set(with_doors) - self.outdoors - self._pockets
        rooms |= self._sealed_rooms(rooms)
        if not rooms:
            return self._whatever_there_is(with_doors), set()
        grounds = self._grounds(rooms) if has_picture else set()
        if grounds:
            rooms = {one for one in rooms if one in with_doors or self.spaces[one].area >= _SMALLEST_HUT}
        return (rooms | grounds, grounds) if rooms else (grounds, set())

    def mark_as_rock_if_entered_by_porches(self, number: int, doors: Sequence[Doorway], walls: STRtree) -> None:
        """A way out may end in the rock that a loop of corridors surrounds. Its passage then juts into that space."""
        space = self.spaces[number]

        def jutting_walls(door: Doorway) -> int:
            one, other = (complex(*jamb) for jamb in door.jambs)
            across = (other - one) / abs(other - one)
            along = [jamb + across * side * _PORCH for jamb in (one, other) for side in (1j, -1j)]
            return sum(
                all(shapely.contains_xy(space, at.real, at.imag) for at in (spot - across / 4, spot + across / 4))
                and len(walls.query(shapely.Point(spot.real, spot.imag), "dwithin", 0.2)) > 0
                for spot in along
            )

        if self._beside(number, self._shared[number].keys() - self.outdoors) > 0.95:
            fewest = 2 if space.area > 0.9 * space.convex_hull.area else 1
            if all(jutting_walls(door) >= fewest for door in doors):
                self._pockets.add(number)

    def _beside(self, number: int, others: Collection[int]) -> float:
        """The share of a space's walls that have one of these behind them."""
        walls = self._shared[number]
        return float(sum(length for other, length in walls.items() if other in others) / self.spaces[number].length)

    def _sealed_rooms(self, with_doors: set[int]) -> set[int]:
        """The rooms that have no door. Nobody draws a wall between rock and rock, so what is beside rock is floor."""
        floor = set(with_doors)
        waiting = set(range(len(self.spaces))) - floor - self.outdoors - self._pockets
        waiting = {one for one in waiting if breadth(self.spaces[one]) >= _THICK_WALL}
        # From the outside in: a space comes before any that it surrounds.
        for number in sorted(waiting, key=lambda one: -self.spaces[one].envelope.area):
            waiting.remove(number)
            space, by_floor = self.spaces[number], self._beside(number, floor)
            by_rock = 1 - by_floor - self._beside(number, waiting)
            is_compact = space.area > 0.7 * space.convex_hull.area
            if number in self.openings and by_floor > 0.1:
                continue  # a corner of the ground outside, which the edge of the map has cut off
            if (by_rock > 0.1 and (is_compact or by_floor < 0.25)) or self._is_among_thin_walls(number, floor):
                floor.add(number)
        return floor - with_doors

    def _is_among_thin_walls(self, number: int, floor: set[int]) -> bool:
        """True if the rooms round a space stand wall to wall, as in a house, where there is no rock."""
        space, around = self.spaces[number], {one for one in self._shared[number] if one in floor}
        is_plain = space.area > 0.95 * space.convex_hull.area
        return is_plain and len(around) > 2 and all(self._beside(one, floor | {number}) >= 0.45 for one in around)

    def _grounds(self, rooms: set[int]) -> set[int]:
        """The ground outside, if there is so much of it that the map is plainly of that too."""
        built = shapely.total_bounds([self.spaces[one] for one in rooms])
        margin = max(abs(built - self.frame.bounds))
        if margin < _WIDE_GROUNDS or shapely.box(*built).area > self.frame.area / 3:
            return set()
        return {one for one in self.outdoors if self.spaces[one].area > self.frame.area / 4}

    def _whatever_there_is(self, with_doors: Collection[int]) -> set[int]:
        """The places of a map that has no proper room: what its doors join, a narrow maze, or the open ground."""
        numbers = sorted(range(len(self.spaces)), key=lambda one: -self.spaces[one].area)
        mazes = [one for one in numbers if one not in self.outdoors and self.spaces[one].area > self.frame.area / 8]
        return set(with_doors or mazes[:1] or numbers[:1])
