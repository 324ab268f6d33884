"""Chooses which names a hex map shows at one zoom, and where each goes.

Each name, in order of rank, takes the first of its spots that is clear of numbers, marks and the names before it. That
is worked out backwards from the names in view, through only those that could be in their way. So it is cheap on any
level, and the answer does not depend on what is in view.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import attrgetter

from PySide6.QtCore import QRectF

from referee_screen.drawing.base.shapes import reach as hex_reach
from referee_screen.drawing.hexes import sites
from referee_screen.drawing.hexes.lettering import NUMBERS_FROM, NameFace, NameRank, PlacedName, SetText, set_name
from referee_screen.drawing.hexes.stamp_cache import Box
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.layout import COLUMN, Point, centre, places_in
from referee_screen.hexes.scene import MapHex, Scene, changed_places
from referee_screen.hexes.terms import Terrain

# The pixels across a hex from which a rank is shown to the referee and to the players, and the size of its letters.
_RANKS = {
    NameRank.LABEL: (0, 0, 1.05),
    NameRank.BOREHOLE: (14, 14, 1.0),
    NameRank.LANDMARK: (24, 24, 1.0),
    NameRank.ENTERED: (90, 80, 0.8),
    NameRank.DISTRICT: (84, 44, 0.95),
    NameRank.PLACE: (180, 60, 0.9),
    NameRank.STRUCTURE: (300, 300, 0.72),
}
_HEX_RANKS = {
    Terrain.BOREHOLE: NameRank.BOREHOLE,
    Terrain.UNIQUE: NameRank.LANDMARK,
    Terrain.SPECIAL: NameRank.DISTRICT,
}
_SMALLEST = 11  # pixels; where letters must be larger, each rank waits for a larger hex in proportion
_ROOMY_FROM = 64  # pixels across a hex; under this, the numbers leave little room between them
_MOST_IN_A_SQUARE = 40  # far more than could fit
_MOST_CHANGED = 40  # hexes; after a larger change it is quicker to start again

# In map units, from the middle of a hex.
_FOOT, _HEAD = 49.8, -47.0
_DEEPEST = 58.0  # how far into its hex a name may come
_LIFTS = (0, 8, 17)
_ROOMY_LIFTS = (2.5, 8, 17)  # the gap shows the grid, and parts a name from the next hex's number
_LARGE_LIFTS = (12, 19, 5, 0)  # a large number is close under the hex before it
_LIFTED_FROM = 100  # pixels across a hex
_SHIFTS = (0, 9, -9, 20, -20, -28)
_ANYWHERE = sorted((complex(x, y) for x in range(-28, 29, 7) for y in range(-48, 49, 8)), key=abs)
_MARGIN = 72.0  # how far a name may reach beyond the middle of the outermost column
_MARKS_REACH = 18.0  # how far beyond its hex's bounding box a mark may lie

_Square = tuple[int, int]


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def is_clear(box: Box, others: Iterable[Box]) -> bool:
    left, top, right, bottom = box
    for a, b, c, d in others:  # noqa: SIM110 (`any` takes twice as long)
        if left < c and a < right and top < d and b < bottom:
            return False
    return True


def _beside(mark: Box, half: float, tall: float) -> list[complex]:
    """Where the middle of a name could go, given half its width and height, so that it just touches a mark."""
    left, top, right, bottom = mark
    x, y = (left + right) / 2, (top + bottom) / 2
    rows, columns = (bottom + tall + 0.1, top - tall - 0.1), (right + half + 0.1, left - half - 0.1)
    spots = []
    for share in (0, 0.7, -0.7):
        spots += [complex(x + half * share, row) for row in rows]
        spots += [complex(column, y + tall * share) for column in columns]
    return spots


def _edges(area: QRectF) -> Box:
    return area.left(), area.top(), area.right(), area.bottom()


@dataclass(eq=False, slots=True)
class _Claim:
    """A name that wants a spot."""

    order: tuple[int, ...]
    words: str
    rank: NameRank
    place: Place
    mark: Box | None = None  # a structure's
    may_stray: bool = False  # failing its usual spots, it may go anywhere in its hex
    ways: Sequence[SetText] = ()
    reach: Box = (0, 0, 0, 0)  # holds all its spots
    middle: Point = (0, 0)  # of its hex, or a little inwards at the map's edge
    is_settled: bool = False
    box: Box | None = None
    name: PlacedName | None = None


class NameLayout:
    """The names of one scene at one zoom. All boxes are in map units.

    `covered` gives what a hex's number and marks cover, or is None if the map is too small to have any. `large` names
    are read from across a room, and none has letters of less than `smallest` pixels. `look` is whatever
    else `covered` depends on, besides the scene.
    """

    def __init__(
        self,
        scene: Scene,
        hex_px: float,
        covered: Callable[[Place], Iterable[Box]] | None,
        reserved: Iterable[QRectF],
        *,
        large: bool,
        for_players: bool,
        smallest: int,
        look: Hashable,
    ) -> None:
        self._settings = scene.level, scene.extent, hex_px, large, for_players, smallest, look
        self._scene, self._hex_px, self._unit, self._large = scene, hex_px, hex_px / 100, large
        self._covered, self._reserved = covered, [_edges(box) for box in reserved]
        smallest = max(smallest, _SMALLEST)
        size = hex_px * 0.132 if large else max(8 + hex_px * 0.046, hex_px * 0.072)
        # Taller letters would not pass between the rows of numbers.
        least = max(_SMALLEST, smallest * 0.58, min(smallest, hex_px * 0.2))
        least_label = least if NUMBERS_FROM <= hex_px < _ROOMY_FROM else least + 2
        self._faces = {
            rank: NameFace(rank, round(max(least_label if rank is NameRank.LABEL else least, size * share)), large)
            for rank, (to_referee, to_players, share) in _RANKS.items()
            if hex_px * _SMALLEST / smallest >= (to_players if for_players else to_referee)
        }
        # From afar, names keep well apart, so that they do not bury the map.
        self._gap = max(1.0, (50 - hex_px) / 3) / self._unit
        # No spot is further than the side of a square from the middle of its hex.
        self._side = self._widest(self._faces[NameRank.LABEL]) / self._unit + 70
        self._squares: dict[_Square, list[_Claim]] = {}
        self._boxes: dict[Place, list[Box]] = {}

    def touching(self, area: QRectF) -> list[PlacedName]:
        """The names that touch an area."""
        box = _edges(area)
        claims = (claim for claim in self._claims_near(box) if (taken := self._settled(claim)) and _overlap(taken, box))
        return [claim.name for claim in claims if claim.name]

    def take_over(self, earlier: "NameLayout") -> None:
        """Keeps the work of an earlier layout, except where the two could differ. That one cannot be used again."""
        if earlier._settings != self._settings or ("_span" in vars(earlier) and earlier._span != self._span):
            return
        changed = set(changed_places(earlier._scene.hexes, self._scene.hexes))
        if len(changed) > _MOST_CHANGED:
            return
        self._squares, self._boxes = earlier._squares, earlier._boxes
        disturbed = set(earlier._reserved) ^ set(self._reserved)
        # Which of two hexes marks the side between them depends on both.
        for place in changed | {place.beyond(side) for place in changed for side in DIRECTIONS}:
            if (before := self._boxes.pop(place, None)) is not None:
                disturbed |= set(before) ^ set(self._boxes_of(place))
        if earlier._scene.party != self._scene.party:
            changed.update(filter(None, (earlier._scene.party, self._scene.party)))
        for square in set(map(self._square_of, changed)):
            if (claims := self._squares.pop(square, None)) is not None:
                disturbed.update(claim.reach for claim in (*claims, *self._claims_in(square)))
        self._unsettle(disturbed)

    def _unsettle(self, boxes: Iterable[Box]) -> None:
        """Forgets the spots of the names that can reach these boxes, and of the later names that can reach those."""
        waiting: list[tuple[Box, tuple[int, ...]]] = [(box, ()) for box in boxes]
        while waiting:
            box, order = waiting.pop()
            for square in self._squares_near(box):
                for claim in self._squares.get(square, ()):
                    if claim.is_settled and claim.order > order and _overlap(claim.reach, box):
                        claim.is_settled, claim.box, claim.name = False, None, None
                        waiting.append((claim.reach, claim.order))

    def _widest(self, face: NameFace) -> int:
        """The longest line in pixels. Small letters may spread a little beyond their hex, and landmarks' further."""
        return round(
            max(self._hex_px * 0.98, face.size * (9 if self._large or face.rank <= NameRank.LANDMARK else 6.8))
        )

    def _squares_near(self, box: Box) -> Iterator[_Square]:
        left, top, right, bottom = (math.floor(edge / self._side) for edge in box)
        return product(range(left - 1, right + 2), range(top - 1, bottom + 2))

    def _claims_near(self, box: Box) -> list[_Claim]:
        """The claims that might take a spot that touches the box, in order."""
        squares = self._squares_near(box)
        near = [claim for square in squares for claim in self._claims_in(square) if _overlap(claim.reach, box)]
        return sorted(near, key=attrgetter("order"))

    def _claims_in(self, square: _Square) -> list[_Claim]:
        if (claims := self._squares.get(square)) is None:
            every = (claim for cell in self._cells_in(square) for claim in self._claims_of(cell))
            claims = self._squares[square] = sorted(every, key=attrgetter("order"))[:_MOST_IN_A_SQUARE]
            for claim in claims:
                self._measure(claim)
        return claims

    def _square_of(self, place: Place) -> _Square:
        x, y = centre(place)
        return math.floor(x / self._side), math.floor(y / self._side)

    def _cells_in(self, square: _Square) -> list[MapHex]:
        if max(self._faces) <= NameRank.LANDMARK:
            return self._sparse.get(square, [])
        left, top, hexes = square[0] * self._side, square[1] * self._side, self._scene.hexes
        places = places_in(left, top, left + self._side, top + self._side)
        return [hexes[place] for place in places if place in hexes and self._square_of(place) == square]

    @cached_property
    def _sparse(self) -> dict[_Square, list[MapHex]]:
        """From afar a view holds thousands of hexes, and one pass finds the few that can be named."""
        found, named = defaultdict(list), (Terrain.BOREHOLE, Terrain.UNIQUE)
        for cell in [cell for cell in self._scene.hexes.values() if cell.label or cell.terrain in named]:
            found[self._square_of(cell.place)].append(cell)
        return found

    def _claims_of(self, cell: MapHex) -> Iterator[_Claim]:
        q, r = place = cell.place
        # Neighbours of one rank take turns in a pattern, or else each could wait on the next, right across the level.
        turn = q % 2, r % 2, (q * 73_856_093 ^ r * 19_349_663) % 1009, q, r
        for rank, words in ((NameRank.LABEL, cell.label), (_HEX_RANKS.get(cell.terrain, NameRank.PLACE), cell.name)):
            if rank in self._faces and words.strip():
                yield _Claim((rank, *turn), words, rank, place, None, rank is NameRank.LABEL)
        if NameRank.ENTERED in self._faces and any(site.name for site in cell.sites):
            for site, _, at in sites.shown(cell, self._hex_px, large_numbers=self._large):
                rank = NameRank.ENTERED if site.entered else NameRank.STRUCTURE
                if rank in self._faces and site.name.strip():
                    mark = sites.box_of(site, complex(*centre(place)) + at, self._hex_px)
                    # If only one mark in the hex is lamplit, a lamplit name can only be its.
                    is_alone = site.entered and sum(other.entered for other in cell.sites) == 1
                    yield _Claim((rank, *turn, site.number), site.name, rank, place, mark, is_alone)

    def _measure(self, claim: _Claim) -> None:
        face = self._faces[claim.rank]
        ways = set_name(claim.words, face, self._widest(face))
        # A structure's name is best kept narrow, so that it is plain which mark it belongs to.
        is_long = len(ways) > 1 and ways[0].width > max(self._hex_px * 0.5, face.size * 6)
        claim.ways = (*ways[1:], ways[0]) if claim.mark and is_long else ways
        wide = max(way.width for way in ways) / self._unit + self._gap
        high = max(way.height for way in ways) / self._unit + self._gap
        x, y = claim.middle = centre(claim.place)
        if mark := claim.mark:
            claim.reach = mark[0] - wide, mark[1] - high, mark[2] + wide, mark[3] + high
        else:
            half = wide / 2 + max(map(abs, _SHIFTS))
            if (inset := wide / 2 - _MARGIN) > 0 and self._span[0] + inset < self._span[1] - inset:
                x, y = claim.middle = min(max(x, self._span[0] + inset), self._span[1] - inset), y
            tall = max(_FOOT + self._gap, high + self._standoff(claim))
            claim.reach = x - half, y - tall, x + half, y + tall

        if claim.may_stray:
            (left, top, right, bottom), half, tall = claim.reach, wide / 2 + 28, high / 2 + 48
            claim.reach = min(left, x - half), min(top, y - tall), max(right, x + half), max(bottom, y + tall)

    @cached_property
    def _span(self) -> tuple[float, float]:
        """The middles of the first and last columns. A long name is drawn in from them, to stay on a sheet."""
        places = self._scene.extent or self._scene.hexes or (CENTRE,)
        return min(places).q * COLUMN, max(places).q * COLUMN

    def _standoff(self, claim: _Claim) -> float:
        """How far from the middle of a distant hex its name must keep, to clear the emblem or the party's token."""
        return 12 + 1200 / self._hex_px if claim.place == self._scene.party else 24

    def _spots(self, claim: _Claim) -> Iterator[tuple[float, float, SetText]]:
        """Where a name's middle could go, and how it would be set there. The best is first."""
        sized = [(way, way.width / 2 / self._unit, way.height / 2 / self._unit) for way in claim.ways]
        x, y = claim.middle
        if claim.mark:
            for way, half, tall in sized:
                # Any further out, it would seem to belong to the next hex.
                spots = (at for at in _beside(claim.mark, half, tall) if hex_reach(at - complex(x, y)) < 50)
                yield from ((at.real, at.imag, way) for at in spots)
            if claim.may_stray:
                mark = complex(*claim.mark[:2]) + complex(*claim.mark[2:])
                steps = sorted(_ANYWHERE, key=lambda step: abs(complex(x, y) + step - mark / 2))
                yield from ((x + step.real, y + step.imag, way) for step in steps for way, _, _ in sized)
            return
        if self._hex_px < NUMBERS_FROM:
            off = self._standoff(claim)
            if claim.rank is NameRank.LABEL:
                yield from ((x, y, way) for way, _, _ in sized[:1])
            if claim.rank is not NameRank.LABEL or self._covered or claim.place == self._scene.party:
                yield from ((x, y + side * (off + tall), way) for side in (1, -1) for way, _, tall in sized)
            return
        # The foot of a hex hides least of it. A label goes at the head, which leaves the foot for the name.
        lifts = _LIFTS if self._hex_px < _LIFTED_FROM else _LARGE_LIFTS if self._large else _ROOMY_LIFTS
        for edge in (_HEAD, _FOOT) if claim.rank is NameRank.LABEL else (_FOOT, _HEAD):
            for lift, (way, _, tall), shift in product(lifts, sized, _SHIFTS):
                # A name may not bury its hex, though the referee's own label may.
                if 2 * tall + lift < _DEEPEST or claim.rank is NameRank.LABEL:
                    yield x + shift, y + edge - math.copysign(tall + lift, edge), way
        if claim.may_stray:
            # A label is better cut short than left out.
            face, narrowest = self._faces[claim.rank], min(way.width for way in claim.ways)
            widths = (face.size * ems for ems in (5, 3) if face.size * ems < narrowest)
            for ways in (claim.ways, *(set_name(claim.words, face, width) for width in widths)):
                yield from ((x + step.real, y + step.imag, way) for step in _ANYWHERE for way in ways[:2])

    def _settled(self, claim: _Claim) -> Box | None:
        """Places a name, if that has not been done, and returns what it covers."""
        if claim.is_settled:
            return claim.box
        claim.is_settled = True
        fixed = self._fixed(claim.reach)
        rivals = [other for other in self._claims_near(claim.reach) if other.order < claim.order]
        gap = (1 / self._unit if claim.rank is NameRank.LABEL else self._gap) / 2
        for x, y, way in self._spots(claim):
            half, tall = way.width / 2 / self._unit, way.height / 2 / self._unit
            if not is_clear((x - half, y - tall, x + half, y + tall), fixed):
                continue
            box = x - half - gap, y - tall - gap, x + half + gap, y + tall + gap
            in_reach = (other for other in rivals if _overlap(other.reach, box))
            if is_clear(box, filter(None, map(self._settled, in_reach))):
                claim.box, claim.name = box, PlacedName((x, y), way)
                break
        return claim.box

    def _fixed(self, reach: Box) -> list[Box]:
        """The numbers, marks and reserved boxes that touch a box."""
        found, (left, top, right, bottom) = list(self._reserved), reach
        if self._covered:
            for place in places_in(
                left - _MARKS_REACH, top - _MARKS_REACH, right + _MARKS_REACH, bottom + _MARKS_REACH
            ):
                found += self._boxes_of(place)
        return [box for box in found if _overlap(box, reach)]

    def _boxes_of(self, place: Place) -> list[Box]:
        if (boxes := self._boxes.get(place)) is None:
            boxes = self._boxes[place] = list(self._covered(place)) if self._covered else []
        return boxes
