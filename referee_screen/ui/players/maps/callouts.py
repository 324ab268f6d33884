"""What stands over the players' map: the clue at each exit, and numbered pins. None covers another.

All is in units, with the origin at the map's top left.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF

from referee_screen.drawing.base import shapes
from referee_screen.drawing.base.style import faded
from referee_screen.drawing.base.text import width_of
from referee_screen.drawing.hexes.names import is_clear
from referee_screen.drawing.hexes.stamp_cache import Box, Stamper, around
from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.players.view import ExitClue, MapPin, PlayerView
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, LAMP, NIGHT, TEXT, sans, serif, write

_PAD, _LINE, _CAPTION, _GAP = 16, 36, 32, 8
_CLUE_SHAPES = ((330, 3), (240, 4), (180, 6))  # the widths that are tried, each with its most lines
_HEAD, _STEM = 23, 44  # a pin's radius, and the distance from its middle to its point
_TURN = 3  # a pin points to the nearest so many degrees, so that few pictures of one are needed
_MOST_NUMBERS = 3  # on one pin
_BOTTOM_MARGIN = 28
_COST_OF_HIDING = 90  # how much further off a plate would go, rather than lie wholly over known hexes
_PLATE = faded(QColor("#0d0b09"), 0.94)
_DISTANCES = (0, 35, 70, 120, 190, 270)  # from its exit, at which a plate is tried
_SWINGS = [cmath.rect(1, math.radians(angle)) for angle in range(-60, 61, 30)]  # from straight out of the exit
_WIDEST_BEARING = math.radians(30)  # between an exit and its plate, as seen from the middle of the hex
_STEMS = [cmath.rect(_STEM, math.radians(-angle)) for angle in (90, 45, 135, 0, 180, 270, 225, 315)]
_ALONG_THE_EDGE = [cmath.rect(1, math.radians(-((-1) ** step) * ((step + 1) // 2) * 3)) for step in range(25)]
TO_THE_TIP = 0.75  # of an exit's arrowhead, in hexes from the middle of its own
ROOM_FOR_A_CLUE = 440, 190  # across and up or down, from its exit to the edge of the map


class Plaque(NamedTuple):
    """A clue on a plate, under the name of its side."""

    caption: str
    lines: tuple[str, ...]

    @property
    def size(self) -> QSizeF:
        widths = width_of(self.caption, board.capitals()), *(width_of(one, _clue_font()) for one in self.lines)
        return QSizeF(max(widths) + 2 * _PAD + 2, _CAPTION + _LINE * len(self.lines) + _PAD)


def _clue_font() -> QFont:
    return serif(33, italic=True)


def _number_font() -> QFont:
    return sans(30, bold=True)


class PinHead(NamedTuple):
    middle: QPointF
    tip: QPointF
    numbers: str  # of the leads that point there
    is_cache: bool  # it has a sack, before any numbers

    @property
    def box(self) -> QRectF:
        left, top, right, bottom = _head_box(0, _half_width(self.numbers, self.is_cache))
        return QRectF(left, top, right - left, bottom - top).translated(self.middle).united(_square(self.tip, 2))


def _half_width(numbers: str, is_cache: bool) -> float:
    return max(_HEAD, (width_of(numbers, _number_font()) + (34 if is_cache else 0)) / 2 + 10) if numbers else _HEAD


def _stem(angle: float, half: float) -> complex:
    """From the middle of a pin's head to its point. A wide head has a point that is further out to the side."""
    return cmath.rect(_STEM + (half - _HEAD) * math.cos(angle) ** 4, angle)


def _head_box(middle: complex, half: float) -> Box:
    return middle.real - half - 2, middle.imag - _HEAD - 2, middle.real + half + 2, middle.imag + _HEAD + 2


@dataclass(frozen=True)
class Callouts:
    """Where everything goes. Each plate has its box, and the point that it tells of."""

    plates: tuple[tuple[Plaque, QRectF, QPointF], ...] = ()
    heads: tuple[PinHead, ...] = ()

    @property
    def boxes(self) -> list[QRectF]:
        return [*(box for _, box, _ in self.plates), *(head.box for head in self.heads)]


def _square(middle: QPointF, half: float) -> QRectF:
    return QRectF(middle.x() - half, middle.y() - half, 2 * half, 2 * half)


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(min(box.right(), max(box.left(), point.x())), min(box.bottom(), max(box.top(), point.y())))


def lay_out(view: PlayerView, size: QSizeF, origin: QPointF, across: float) -> Callouts:
    """Places the clues and pins on a map of that size, whose borehole is at `origin` and hexes `across` units wide."""
    room = _FreeSpace(view, size, complex(origin.x(), origin.y()), across)
    party = view.scene.party
    clues = view.clues if party and room.shows(party) else ()
    exits = [room.exit_at(party, clue) for clue in clues] if party else []
    by_hex: dict[Place, list[MapPin]] = {}
    for pin in view.pins:
        if pin.place is not None:
            by_hex.setdefault(pin.place, []).append(pin)
    # A pin must be in its hex, and a clue by its exit. A pin at the edge of the screen can make way for both.
    heads = [room.head_for(place, pins) for place, pins in by_hex.items() if room.shows(place)]
    plates = [room.plate_for(clue, at) for clue, at in zip(clues, exits, strict=True)]
    heads += [room.head_for(place, pins) for place, pins in by_hex.items() if not room.shows(place)]
    return Callouts(tuple(filter(None, plates)), tuple(filter(None, heads)))


def _numbers_on(pins: Sequence[MapPin]) -> str:
    numbers = [str(number) for number in sorted({pin.number for pin in pins} - {0})]
    return ", ".join(numbers[:_MOST_NUMBERS]) + ("…" if numbers[_MOST_NUMBERS:] else "")


def _holds(box: Box, at: complex) -> bool:
    return box[0] <= at.real <= box[2] and box[1] <= at.imag <= box[3]


def _clamped(box: Box, at: complex) -> complex:
    return complex(min(box[2], max(box[0], at.real)), min(box[3], max(box[1], at.imag)))


class _FreeSpace:
    """Hands out the parts of the map that nothing has taken.

    It tries a thousand spots, so its points are complex numbers and its boxes tuples, which are far quicker than Qt's.
    """

    def __init__(self, view: PlayerView, size: QSizeF, origin: complex, across: float) -> None:
        self._bounds: Box = board.EDGE, _GAP, size.width() - _BOTTOM_MARGIN, size.height() - _BOTTOM_MARGIN
        self._origin, self._across, self._party = origin, across, view.scene.party
        self._taken = [around(max(24, across * 0.44), self._point_of(self._party))] if self._party else []
        if view.pointed_at:
            left, top, right, bottom = around(max(70, across * 0.58), self._point_of(view.pointed_at))
            self._taken.append((left, top - 70, right, bottom))  # with its flag
        self._pins: set[Box] = set()
        self._known, self._pointed_at = view.scene.hexes, view.pointed_at

    def _point_of(self, place: Place) -> complex:
        return self._origin + complex(*layout.centre(place)) * self._across / layout.ACROSS

    def shows(self, place: Place) -> bool:
        return _holds(self._bounds, self._point_of(place))

    def _is_on_the_screen(self, box: Box) -> bool:
        left, top, right, bottom = self._bounds
        return left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom

    def exit_at(self, place: Place, clue: ExitClue) -> complex:
        """The tip of the arrowhead at an exit, which is then kept clear."""
        tip = self._point_of(place) + complex(*layout.towards(clue.side, self._across * TO_THE_TIP))
        self._taken.append(around(9, tip))
        return tip

    def head_for(self, place: Place, pins: Sequence[MapPin]) -> PinHead | None:
        """A pin in its hex or, if that is off the screen, at the edge and pointing to it. None if there is no room."""
        target, others = self._point_of(place), self._taken
        numbers, is_cache = _numbers_on(pins), any(pin.is_cache for pin in pins)
        half = _half_width(numbers, is_cache)
        if self.shows(place):
            aim = target + self._aside(place) * self._across
            middles: Iterator[complex] = (aim - _stem(cmath.phase(-stem), half) for stem in _STEMS)
            if place in (self._party, self._pointed_at):
                others = [box for box in others if not _holds(box, target)]
        else:
            aim, middles = target, self._along_the_edge(target, half)
        for middle in middles:
            if is_clear(disc := _head_box(middle, half), others):
                tip = middle + _stem(cmath.phase(aim - middle), half)
                point = around(2, tip)
                box = min(disc[0], point[0]), min(disc[1], point[1]), max(disc[2], point[2]), max(disc[3], point[3])
                if self._is_on_the_screen(box):
                    self._taken.append(box)
                    self._pins.add(box)
                    return PinHead(shapes.point(middle), shapes.point(tip), numbers, is_cache)
        return None

    def _aside(self, place: Place) -> complex:
        """Where in a hex its pin stands: clear of the party and the picture, on the side that is more open."""
        if (cell := self._known.get(place)) is None:
            return 0
        east, west = (
            sum(place.beyond(one) in self._known for one in sides) for sides in (DIRECTIONS[1:3], DIRECTIONS[4:])
        )
        is_party_aside = place == self._party and bool(cell.art)
        return complex(0.29 if east < west and not is_party_aside else -0.29, 0.04)

    def _along_the_edge(self, target: complex, half_head: float) -> Iterator[complex]:
        """Points on the edge: first where the line to the target leaves the screen, and then to either side of it."""
        left, top, right, bottom = self._bounds
        middle = complex(left + right, top + bottom) / 2
        half, tall = max(1, (right - left) / 2 - _STEM - 3 - half_head + _HEAD), max(1, (bottom - top) / 2 - _STEM - 3)
        ray = cmath.rect(1, cmath.phase(target - middle))
        for turn in _ALONG_THE_EDGE:
            way = ray * turn
            yield middle + way / max(abs(way.real) / half, abs(way.imag) / tall)

    def plate_for(self, clue: ExitClue, at: complex) -> tuple[Plaque, QRectF, QPointF] | None:
        """A clue's plate beyond its exit, where it is nearest and hides least. It is made narrower until it fits."""
        crossable = [box for box in self._taken if not _holds(box, at)]
        outwards = complex(*layout.towards(clue.side, 1))
        # As a last resort it lies under a pin.
        but_pins = [box for box in self._taken if box not in self._pins]
        for taken, (width, most) in product((self._taken, but_pins), _CLUE_SHAPES):
            plaque = Plaque(clue.side.words, board.balanced(clue.words, _clue_font(), width, most))
            size, best, least = plaque.size, None, math.inf
            for cost, box in sorted(self._spots(at, size, outwards), key=itemgetter(0)):
                if cost >= least:
                    break
                with_gap = box[0] - _GAP, box[1] - _GAP, box[2] + _GAP, box[3] + _GAP
                if not (is_clear(with_gap, taken) and self._is_on_the_screen(box)):
                    continue
                in_all = cost + _COST_OF_HIDING * self._share_hidden(box)
                if in_all < least and (in_all := in_all + _cost_of_crossing(at, box, crossable)) < least:
                    best, least = box, in_all
            if best:
                self._taken.append(best)
                return plaque, QRectF(QPointF(best[0], best[1]), size), shapes.point(at)
        return None

    def _spots(self, at: complex, size: QSizeF, outwards: complex) -> Iterator[tuple[float, Box]]:
        """Boxes beyond an exit, each with the cost of its distance. One that would be cut off is moved back."""
        half, tall = size.width() / 2, size.height() / 2
        left, top, right, bottom = self._bounds
        middles = left + half + 1, top + tall + 1, right - half - 1, bottom - tall - 1
        hex_middle, clear = at - outwards * self._across * TO_THE_TIP, 20
        for swing in _SWINGS:
            way = outwards * swing
            step = way / max(abs(way.real), abs(way.imag))
            nearest = at + complex(step.real * (half + clear), step.imag * (tall + clear))
            for further in _DISTANCES:
                middle = _clamped(middles, nearest + step * further)
                box = middle.real - half, middle.imag - tall, middle.real + half, middle.imag + tall
                if abs(cmath.phase((middle - hex_middle) / outwards)) < _WIDEST_BEARING:
                    yield 70 * (1 - swing.real) + abs(_clamped(box, at) - at), box

    def _share_hidden(self, box: Box) -> float:
        """How much of the box lies over known hexes, judged at a few points."""
        (left, top, right, bottom), scale, origin = box, layout.ACROSS / self._across / 20, self._origin
        xs = [round((left + (right - left) * share - origin.real) * scale) for share in (0.05, 0.35, 0.65, 0.95)]
        ys = [round((top + (bottom - top) * share - origin.imag) * scale) for share in (0.15, 0.85)]
        return sum([_place_near(x, y) in self._known for x in xs for y in ys]) / 8


def _cost_of_crossing(at: complex, box: Box, others: Sequence[Box]) -> float:
    """A penalty if the line to a plate runs under another plate, where it could be taken for that one's."""
    line = _clamped(box, at) - at
    return 0 if all(is_clear(around(0, at + line * step / 6), others) for step in range(1, 6)) else 300


@lru_cache(maxsize=8192)
def _place_near(column: int, row: int) -> Place:
    """The hex at a point of a coarse grid. Each layout asks about a thousand points, and mostly the same ones."""
    return layout.place_at(column * 20, row * 20)


def paint_callouts(painter: QPainter, callouts: Callouts) -> None:
    painter.setPen(QPen(faded(LAMP, 0.7), 2.5))
    for _, box, at in callouts.plates:
        painter.drawLine(at, _nearest(box.adjusted(6, 6, -6, -6), at))
    with Stamper(painter) as stamper:
        for plaque, box, _ in callouts.plates:
            stamper.stamp((box.left(), box.top()), (-1, -1, box.width() + 1, box.height() + 1), _paint_plaque, plaque)
        for middle, tip, numbers, is_cache in callouts.heads:
            degrees = round(QLineF(middle, tip).angle() / _TURN) * _TURN
            reach = around(_half_width(numbers, is_cache) - _HEAD + _STEM + 2)
            stamper.stamp((middle.x(), middle.y()), reach, _paint_head, degrees, numbers, is_cache)


def _paint_plaque(painter: QPainter, plaque: Plaque) -> None:
    box = QRectF(QPointF(), plaque.size)
    painter.setPen(QPen(faded(LAMP, 0.55), 2))
    painter.setBrush(_PLATE)
    painter.drawRoundedRect(box, 12, 12)
    line = QRectF(box.left() + _PAD, box.top() + _PAD / 2, box.width() - _PAD, _CAPTION)
    write(painter, line, plaque.caption, board.capitals(), LAMP)
    line = QRectF(line.left(), line.bottom() - 3, line.width(), _LINE)
    for index, words in enumerate(plaque.lines):
        write(painter, line.translated(0, index * _LINE), words, _clue_font(), TEXT)


def _paint_head(painter: QPainter, degrees: int, numbers: str, is_cache: bool) -> None:
    half = _half_width(numbers, is_cache)
    head, tip = QRectF(-half, -_HEAD, 2 * half, 2 * _HEAD), _stem(-math.radians(degrees), half)
    root = tip * (1 - _STEM / abs(tip))
    wing, shoulder = (tip - root) * 0.85j * _HEAD / _STEM, root + (tip - root) * (_HEAD / _STEM) ** 2
    disc, spike = QPainterPath(), QPainterPath()
    disc.addRoundedRect(head, _HEAD, _HEAD)
    spike.addPolygon(QPolygonF([shapes.point(one) for one in (root, shoulder + wing, tip, shoulder - wing)]))
    painter.setPen(QPen(NIGHT, 3, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(LAMP if is_cache else TEXT)
    painter.drawPath(disc.united(spike))
    if is_cache or not numbers:
        board.paint_icon(painter, "sack" if is_cache else "flag", QPointF(_HEAD - half, 0), 28, NIGHT)
    write(painter, head.adjusted(32 if is_cache else 0, 0, 0, 0), numbers, _number_font(), NIGHT, CENTRED)
