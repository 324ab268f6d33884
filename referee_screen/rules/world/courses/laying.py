"""Lays courses in the hexes that a rule has rolled, and mends those that it has broken.

Rivers, chasms and pipes follow the plan. Roads and rails need open ways, which are not known until the hexes are
rolled, so they take the best line that there is so far, and go on when the hex at its end is rolled.
"""

from collections.abc import Iterable
from typing import NamedTuple

from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import hex_generation
from referee_screen.rules.world.courses import plans
from referee_screen.rules.world.courses.links import link, mend

_LOOK_AHEAD = 7  # hexes
_TURN_COSTS = {0: 0.0, 1: 0.1, -1: 0.1, 2: 0.6, -2: 0.6}  # by sixths; a hex gained is worth 1


def update_courses(draft: Draft, action: Action, dice: Dice) -> None:
    follow_changes(draft, draft.changed(Hex))


def follow_changes(draft: Draft, changes: Iterable[tuple[Hex | None, Hex | None]]) -> None:
    """Each change is a hex as it was and as it is."""
    changed = [(old, new) for old, new in changes if new]
    lay_courses(draft, (new for old, new in changed if old is None))
    for old, new in changed:
        if old and (old.courses or new.courses) and (old.courses, old.sides) != (new.courses, new.sides):
            mend(draft, *new.key)


def lay_courses(draft: Draft, new: Iterable[Hex]) -> None:
    """Gives hexes that have just been made their courses. Those that the referee drew get none."""
    levels: dict[int, dict[Place, Hex]] = {}
    for hex_ in new:
        levels.setdefault(hex_.level, {})[hex_.place] = hex_
    for level, hexes in levels.items():
        _CourseLayer(draft, level, hexes).lay()


class _Track(NamedTuple):
    worth: float = 0.0
    steps: tuple[plans.Step, ...] = ()


class _CourseLayer:
    def __init__(self, draft: Draft, level: int, new: dict[Place, Hex]) -> None:
        self._draft, self._level, self._seed, self._new = draft, level, draft.setup.seed, new
        self._rolls = draft.rules.regions.in_use and draft.rules.regions.courses

    def lay(self) -> None:
        arrivals = [arrival for hex_ in self._new.values() for arrival in self._take_in(hex_)]
        if not self._rolls:
            return
        rolled = [place for place, hex_ in self._new.items() if not hex_.drawn]
        for place in rolled:
            for kind, side in plans.planned_crossings(self._seed, self._level, place):
                beyond = place.beyond(side)
                if not (hex_ := self._draft.hex(self._level, beyond)) or (beyond in self._new and not hex_.drawn):
                    link(self._draft, self._level, place, side, kind)
        for place, side, kind in arrivals:
            if kind.keeps_to_ways and self._hex(place).course_sides(kind) == (side,):
                self._extend(kind, place, side.opposite)
        for place in rolled:
            if place == plans.middle_of_block(place):
                self._set_out_from(place)

    def _hex(self, place: Place) -> Hex:
        return self._draft.one(Hex, (self._level, place))

    def _take_in(self, hex_: Hex) -> list[tuple[Place, Direction, CourseKind]]:
        """Leads in the courses that older neighbours bring to a new hex, and returns them."""
        draft, arrivals = self._draft, []
        for side, beyond in zip(DIRECTIONS, hex_generation.around(hex_.place), strict=True):
            if beyond not in self._new and (older := draft.get(Hex, (self._level, beyond))):
                arrivals += [(hex_.place, side, one.kind) for one in older.courses if side.opposite in one.sides]
        for place, side, kind in () if hex_.drawn else arrivals:
            link(draft, self._level, place, side, kind)
        if arrivals:
            mend(draft, *hex_.key)
        return arrivals

    def _set_out_from(self, middle: Place) -> None:
        if self._hex(middle).terrain in (Terrain.MAZE, Terrain.ROCK):
            return
        for kind in plans.block_plan(self._seed, self._level, middle).starts:
            # Rails have a terminus at the borehole. Any other line goes both ways.
            for _ in range(1 if middle == CENTRE and kind is CourseKind.RAILS else 2):
                sides = self._hex(middle).course_sides(kind)
                self._extend(kind, middle, sides[0].opposite if sides else None)

    def _extend(self, kind: CourseKind, place: Place, heading: Direction | None) -> None:
        for step in self._best_line(place, heading, (place,)).steps:
            link(self._draft, self._level, *step, kind)

    def _best_line(self, place: Place, heading: Direction | None, trail: tuple[Place, ...]) -> _Track:
        """The longest and straightest line from here that never turns back towards the middle of its block."""
        hex_, middle, best = self._hex(place), plans.middle_of_block(trail[0]), _Track()
        if hex_.terrain is Terrain.MAZE or len(trail) > _LOOK_AHEAD:
            return best
        turns = (
            dict.fromkeys(DIRECTIONS, 0.0)
            if heading is None
            else {heading.turned(sixths): cost for sixths, cost in _TURN_COSTS.items()}
        )
        for side, cost in turns.items():
            beyond = place.beyond(side)
            outwards = beyond.distance(middle) - place.distance(middle)
            if hex_.sides[side] not in (Side.OPEN, Side.BLOCKED) or beyond in trail:
                continue
            if outwards < 0 or beyond.distance(middle) > plans.BLOCK_REACH or self._is_taken(beyond):
                continue
            if self._draft.hex(self._level, beyond):
                rest = self._best_line(beyond, side, (*trail, beyond))
            else:
                rest = _Track(self._promise_of(beyond))
            if plans.planned_crossings(self._seed, self._level, beyond):
                cost += 0.5
            if (worth := 0.8 + 0.3 * outwards - cost + rest.worth) > best.worth:
                best = _Track(worth, ((place, side), *rest.steps))
        return best

    def _is_taken(self, place: Place) -> bool:
        """True if no road or rails may be led into this place."""
        draft = self._draft
        if hex_ := draft.hex(self._level, place):
            is_settled = hex_.drawn or hex_.locked or (hex_.known is not Known.ROLLED and place not in self._new)
            return is_settled or hex_.terrain is Terrain.MAZE or any(one.kind.keeps_to_ways for one in hex_.courses)
        around = ((side, draft.hex(self._level, place.beyond(side))) for side in DIRECTIONS)
        return any(
            one.kind.keeps_to_ways and side.opposite in one.sides
            for side, near in around
            if near
            for one in near.courses
        )

    def _promise_of(self, place: Place) -> float:
        """What a line is likely to gain beyond a hex that is not rolled yet."""
        terrain, exits = hex_generation.hex_to_come(self._draft, self._level, place)
        return -2 if terrain is Terrain.MAZE else min(exits - 1, 3) * 0.8
