"""Pathfinding for doors: through a shared wall, along a passage, or out into the open."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from referee_screen.floors.plan import LONGEST_PASSAGE, STEPS, Chamber, Door, Square, beside, extent

Path = tuple[Square, ...]

_PORCH = 2  # squares of passage outside a way in or out
_DETOUR = 8  # how far a passage may stray beyond its two rooms
_BEND = 3  # what a bend costs, in squares


class PassageFinder:
    """Finds routes for new passages through the rock between the rooms and passages that are already dug."""

    def __init__(self, chambers: Iterable[Chamber], doors: Iterable[Door]) -> None:
        self._rooms = {chamber.number: chamber.squares for chamber in chambers}
        self._owners = {square: number for number, squares in self._rooms.items() for square in squares}
        doors = list(doors)
        self._passages = {square for door in doors for square in door.passage}
        self._doorways = {frozenset(door.path) for door in doors}
        self._dug = self._owners.keys() | self._passages

    def _walls(self, room: int) -> Iterator[tuple[float, Square, Square]]:
        """Each square by a wall and the step through that wall, with how far off centre it is."""
        left, top, wide, high = extent(self._rooms[room])
        for x, y in self._rooms[room]:
            for step in STEPS:
                if self._owners.get((x + step[0], y + step[1])) != room:
                    yield abs(y - top - (high - 1) / 2 if step[0] else x - left - (wide - 1) / 2), (x, y), step

    def _is_clear(self, square: Square, step: Square) -> bool:
        """True if the square and those to its left and right, when heading along `step`, are all solid rock."""
        (x, y), (dx, dy) = square, step
        return self._dug.isdisjoint((square, (x + dy, y + dx), (x - dy, y - dx)))

    def straight(self, start: int, end: int, longest: int) -> Path | None:
        """The shortest and best centred straight path between two rooms."""
        ends = {(square, step): off for off, square, step in self._walls(end)}
        found = []
        for off, square, (dx, dy) in self._walls(start):
            path = [square, (square[0] + dx, square[1] + dy)]
            while len(path) < longest + 2 and self._is_clear(path[-1], (dx, dy)):
                path.append((path[-1][0] + dx, path[-1][1] + dy))
            if self._owners.get(path[-1]) == end and frozenset(path) not in self._doorways:
                other = ends[path[-1], (-dx, -dy)]
                found.append((2 * len(path) + max(off, other) * 0.6 + min(off, other), tuple(path)))
        return min(found)[1] if found else None

    def winding(self, start: int, end: int) -> Path | None:
        """A short path with few bends between two rooms, which breaks into nothing else (Dijkstra's algorithm)."""
        if not any(self._is_clear((x + dx, y + dy), (dx, dy)) for _, (x, y), (dx, dy) in self._walls(end)):
            return None
        left, top, wide, high = extent([*self._rooms[start], *self._rooms[end]])
        columns, rows = range(left - _DETOUR, left + wide + _DETOUR), range(top - _DETOUR, top + high + _DETOUR)
        queue: list[tuple[float, Path, Square]] = []
        for off, square, step in self._walls(start):
            first = (square[0] + step[0], square[1] + step[1])
            if self._is_clear(first, step):
                heappush(queue, (off / 2, (square, first), step))
        done = set()
        while queue:
            cost, path, step = heappop(queue)
            x, y = here = path[-1]
            ahead = (x + step[0], y + step[1])
            if self._owners.get(ahead) == end:
                return (*path, ahead)
            if (here, step) in done or ahead in self._dug or len(path) > LONGEST_PASSAGE:
                continue
            done.add((here, step))
            turns = [(step[1], step[0]), (-step[1], -step[0])] if len(path) > 2 else []
            for turn in (step, *turns):
                there = (x + turn[0], y + turn[1])
                if there[0] in columns and there[1] in rows and self._is_clear(there, turn) and there not in path:
                    heappush(queue, (cost + 1 + (0 if turn == step else _BEND), (*path, there), turn))
        return None

    def between(self, start: int, end: int) -> Path | None:
        return self.straight(start, end, 12) or self.winding(start, end)

    def outwards(self, room: int, *, allow_obstructed: bool = False) -> Path | None:
        """A path from the room to the outside, through the wall that is nearest to open ground.

        Unless `allow_obstructed`, no room or passage may lie anywhere beyond that wall.
        """
        left, top, wide, high = extent(self._dug)
        found = []
        for off, (x, y), (dx, dy) in self._walls(room):
            to_edge = {(-1, 0): x - left, (1, 0): left + wide - 1 - x, (0, -1): y - top, (0, 1): top + high - 1 - y}
            ray = [(x + dx * n, y + dy * n) for n in range(max(to_edge[dx, dy], _PORCH) + 2)]
            clear = next((n for n, at in enumerate(ray[1:]) if not self._is_clear(at, (dx, dy))), None)
            if clear is None or (allow_obstructed and clear > 0):
                porch = _PORCH if clear is None else max(1, min(_PORCH, clear - 1))
                crowd = sum(near in self._dug for at in ray[2:5] for side in beside(at) for near in beside(side))
                obstructed = 0 if clear is None else 100
                not_west = 0.1 if dx >= 0 else 0  # breaks ties
                cost = obstructed + off + to_edge[dx, dy] * 0.4 + crowd * 0.3 + not_west
                found.append((cost, tuple(ray[: porch + 1])))
        return min(found)[1] if found else None
