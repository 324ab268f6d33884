"""What is on a map, for its legend. Only the hexes that have changed since the last count are counted again."""

import threading
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from referee_screen.drawing.hexes.sites import sign_of
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.scene import MapHex, MapLand, Scene, changed_places
from referee_screen.hexes.terms import Going, Known, Side, Terrain

_OF_HEXES = (
    "going",
    "known",
    "sides",
    "land",
    "stairs_up",
    "stairs_down",
    "unmapped",
    "locked",
    "cached",
    "rolled_from",
)
_MARKS = ("stairs_up", "stairs_down", "unmapped", "locked", "cached", "entered", "across")


class LegendCounts(NamedTuple):
    arts: Mapping[Terrain, str]  # a picture of each terrain
    goings: set[Going]
    states: set[Known]
    sides: set[Side]
    signs: set[str]
    lands: set[MapLand]
    courses: set[CourseKind]
    marks: set[str]


class _Tally(threading.local):
    """The last scene that this thread counted, and its counts."""

    def __init__(self) -> None:
        self.scene = Scene(0, "", {})
        self.counts = _counts([])
        self.found = _found(self.scene, self.counts)


def count_for_legend(scene: Scene) -> LegendCounts:
    old, new = _last.scene.hexes, scene.hexes
    if new is not old or scene.extent is not _last.scene.extent:
        changed = changed_places(old, new) if old else list(new)
        gone, come = (_counts([hexes[place] for place in changed if place in hexes]) for hexes in (old, new))
        for subject, count in _last.counts.items():
            count.update(come[subject])
            for value, number in gone[subject].items():
                count[value] -= number
                if not count[value]:
                    del count[value]
        _last.scene, _last.found = scene, _found(scene, _last.counts)
    return _last.found


def _counts(cells: list[MapHex]) -> dict[str, Counter[Any]]:
    counts = {field: Counter(map(attrgetter(field), cells)) for field in _OF_HEXES}
    counts["art"] = Counter(map(attrgetter("terrain", "art"), cells))
    sites = [site for cell in cells for site in cell.sites if site.kind != "landmark"]
    counts["course"] = Counter(course.kind for cell in cells for course in cell.courses)
    counts["across"] = Counter(site.side is not None for site in sites if site.across)
    return counts | {field: Counter(map(attrgetter(field), sites)) for field in ("kind", "entered")}


def _found(scene: Scene, counts: dict[str, Counter[Any]]) -> LegendCounts:
    hexes = scene.hexes
    # No hex lies outside its level, and no way leads out of it.
    unrolled = len(scene.extent) > len(hexes)
    ways = (cell.place.beyond(way) for cell in hexes.values() for way in DIRECTIONS if cell.sides[way].is_opening)
    marks = {field: any(counts[field]) for field in _MARKS} | {
        "unrolled": unrolled,
        "unexplored": (unrolled or not scene.extent) and any(place not in hexes for place in ways),
        "path": any(side is not None for side in counts["rolled_from"]),
    }
    return LegendCounts(
        arts=dict(sorted(counts["art"], reverse=True)),
        goings=set(counts["going"]),
        states=set(counts["known"]),
        sides=set(chain.from_iterable(counts["sides"])),
        signs=set(filter(None, map(sign_of, counts["kind"]))),
        lands=set(filter(None, counts["land"])),
        courses=set(counts["course"]),
        marks={mark for mark, shown in marks.items() if shown},
    )


_last = _Tally()
