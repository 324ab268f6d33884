"""What is on a map, for its legend. Only the hexes that have changed since the last count are counted again."""

import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping

from referee_screen.drawing.art.sites import sign_of
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.scene import MapHex, Scene, changed_places

# For each terrain, its pictures; and each "going", "known", "side", "sign", "land" and "mark" that occurs.
Census = defaultdict[str, set[Hashable]]


class _Tally(threading.local):
    def __init__(self) -> None:
        self.hexes: Mapping[Place, MapHex] = {}
        self.extent: frozenset[Place] = frozenset()
        self.counts: Counter[tuple[str, Hashable]] = Counter()
        self.found: Census = defaultdict(set)


_last = _Tally()


def census(scene: Scene) -> Census:
    last, hexes = _last, scene.hexes
    if hexes is last.hexes and scene.extent is last.extent:
        return last.found
    changed = changed_places(last.hexes, hexes)
    last.counts.subtract(Counter(trait for at in changed if at in last.hexes for trait in _traits(last.hexes[at])))
    last.counts.update(trait for at in changed if at in hexes for trait in _traits(hexes[at]))
    last.counts = +last.counts
    found: Census = defaultdict(set)
    for subject, value in last.counts:
        found[subject].add(value)
    # No hex lies outside the level, and no way leads out of it.
    if unrolled := len(scene.extent) > len(hexes):
        found["mark"].add("unrolled")
    if (unrolled or not scene.extent) and any(
        cell.sides[way].is_opening and cell.place.beyond(way) not in hexes
        for cell in hexes.values()
        for way in DIRECTIONS
    ):
        found["mark"].add("unexplored")
    last.hexes, last.extent, last.found = hexes, scene.extent, found
    return found


def _traits(cell: MapHex) -> Iterator[tuple[str, Hashable]]:
    yield cell.terrain, cell.art
    yield "going", cell.going
    yield "known", cell.known
    for side in set(cell.sides):
        yield "side", side
    if cell.land:
        yield "land", cell.land
    if cell.stairs_up:
        yield "mark", "up"
    if cell.stairs_down:
        yield "mark", "down"
    if cell.unmapped:
        yield "mark", "unmapped"
    if cell.locked:
        yield "mark", "locked"
    if cell.rolled_from is not None:
        yield "mark", "path"
    for site in cell.sites:
        if sign := sign_of(site):
            yield "sign", sign
            if site.entered:
                yield "mark", "entered"
            if site.across and site.side is not None:
                yield "mark", "across"
