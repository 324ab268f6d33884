"""The lettering on a plan: numbers, names, tokens, the ways in and out, the title and the scale."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from referee_screen.drawing.art.brushwork import inked, pen
from referee_screen.drawing.base.fonts import serif
from referee_screen.drawing.base.label_font import EM, LabelFont, one_line
from referee_screen.drawing.base.shapes import Disc, arc, box, moved, path_of, polar, rect
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.drawing.floor.marks import MARK, paint_mark
from referee_screen.drawing.floor.outlines import SQUARE, heart, middle, mouth
from referee_screen.drawing.floor.plan_index import index_of
from referee_screen.drawing.floor.stairs import leads_up
from referee_screen.drawing.floor.symbols import paint_halo
from referee_screen.drawing.floor.tokens import Token, initials, paint_counter
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, Square, extent
from referee_screen.floors.scene import FloorScene, MarkKind
from referee_screen.hexes.terms import Known

_LONGEST_KEY = 7
_NAME = 5.4
_BADGE = 4.2
_TOKEN = 4.5
# The places that are tried for a token are so many steps each way from a room's middle, a share of its radius apart.
_STEPS, _STRIDE = range(-16, 17), 0.55
_LEGIBLE = 22  # pixels across a square, below which lettering stops shrinking with the plan
_BARE_FROM = 2.6  # the scale of lettering at which a plan is too small for more than numbers and tokens
# How many squares from its door or its room lettering may reach, at a scale of 1.
SIGN_REACH, LABEL_REACH = 4.0, 2.5


def lettering_scale(square: float) -> float:
    """How much to enlarge lettering for it to be read, when a square is so many pixels across."""
    return max(1.0, round(_LEGIBLE / square, 3))


def heading_of(scene: FloorScene) -> str:
    return " · ".join(filter(None, map(one_line, (scene.title, scene.floor_name))))


def exit_label(door: Door, scale: float) -> tuple[str, QRectF] | None:
    """The words that are written beyond a door to the outside, and their box."""
    found = mouth(door)
    if found is None or door.stub:
        return None
    at, out = found
    words = "Far side" if door.far_side else "Way in" if door.start == OUTSIDE else "Way out"
    if door.way is DoorKind.STAIRS and door.end == OUTSIDE:
        words = "Up" if door.climbs else "Down"
    wide, high = 22 * scale, 8 * scale
    at += out * (3 * scale + high / 2) if abs(out.imag) > 0.5 else out * 4 * scale + 1j * (3.5 * scale + high / 2)
    at += out.real * 3 * scale
    return words, QRectF(at.real - wide / 2, at.imag - high / 2, wide, high)


@cache
def _steps_by_distance() -> list[tuple[int, int]]:
    return sorted(((x, y) for x in _STEPS for y in _STEPS), key=lambda step: step[0] ** 2 + step[1] ** 2)


def _places_along(
    middle: float, radius: float, first: int, squares: int, spans: list[tuple[float, float]]
) -> dict[int, tuple[int, int, int, set[int]]]:
    """The steps along one axis that stay among so many squares.

    Each has the squares under a token's near side, middle and far side, and which of the spans the token meets.
    """
    places, rim = {}, radius * 0.7
    for step in _STEPS:
        at = middle + step * radius * _STRIDE
        near, far = math.floor((at - rim) / SQUARE), math.floor((at + rim) / SQUARE)
        if first <= near and far < first + squares:
            met = {n for n, (low, high) in enumerate(spans) if low < at + radius and at - radius < high}
            places[step] = near, math.floor(at / SQUARE), far, met
    return places


@lru_cache(maxsize=32)
def _spots(
    squares: tuple[Square, ...], taken: tuple[tuple[float, float, float, float], ...], radius: float, wanted: int
) -> list[complex]:
    """Where so many tokens can stand in a room, nearest the middle first."""
    centre, floor, (left, top, wide, high) = heart(squares), set(squares), extent(squares)
    areas = [one for one in taken if one[2] and one[3]]
    across = _places_along(centre.real, radius, left, wide, [(x, x + width) for x, _, width, _ in areas])
    down = _places_along(centre.imag, radius, top, high, [(y, y + height) for _, y, _, height in areas])
    spots: list[complex] = []
    free = set(product(across, down))
    for x, y in filter(free.__contains__, _steps_by_distance()):
        (left, column, right, beside), (top, row, bottom, level) = across[x], down[y]
        if beside.isdisjoint(level) and floor.issuperset(((left, row), (right, row), (column, top), (column, bottom))):
            spots.append(centre + complex(x, y) * radius * _STRIDE)
            if len(spots) == wanted:
                break
            # No other may stand within 2.1 radii, which is these steps.
            free.difference_update(product(range(x - 2, x + 3), range(y - 3, y + 4)))
            free.difference_update(product((x - 3, x + 3), range(y - 2, y + 3)))
    return spots


class RoomLettering(NamedTuple):
    """Where the lettering of one room goes."""

    name: list[str]  # its lines, if there is space for them
    name_size: float
    plate: QRectF
    number_at: complex | None
    marks: list[tuple[MarkKind, complex]]
    mark_scale: float
    spots: list[complex]  # for tokens


class LabelLayout:
    """Works out where the lettering of one plan goes. `scale` enlarges it for a large plan, which is shown smaller.

    One that `is_sparing` leaves out whatever would spill out of its room.
    """

    def __init__(self, scene: FloorScene, scale: float, *, is_sparing: bool = False) -> None:
        self.scene, self.scale, self.is_sparing = scene, scale, is_sparing
        self.italic = LabelFont(serif(EM, italic=True))

    def room(self, chamber: Chamber) -> RoomLettering | None:
        """A room's number and marks, its name below if there is space, and the tokens round them."""
        scale, tokens = self.scale, self.scene.tokens.get(chamber.number, ())
        marks = self.scene.marks.get(chamber.number, ())
        if not tokens and (self.scene.arena or (chamber.is_corridor and not marks)):
            return None
        at, (_, _, wide, high) = heart(chamber.squares), extent(chamber.squares)
        badge = 0 if self.scene.for_players or chamber.is_corridor else _BADGE * scale
        # Marks stand in a row after the number or, if the room is too narrow for that, in a column below it.
        is_column = self.is_sparing and high > wide and 2 * badge + 1.7 * MARK * scale * len(marks) > wide * SQUARE
        way, space = (1j, high * SQUARE) if is_column else (1, wide * SQUARE)
        if self.is_sparing:
            if 2 * badge > (min(wide, high) + 1) * SQUARE or (tokens and scale >= _BARE_FROM):
                badge = 0
            if scale > 1:
                fitting = max(0, int((space + SQUARE / 2 - 2 * badge) / (1.7 * MARK * scale)))
                marks = marks[: 0 if scale >= _BARE_FROM else fitting]
        # They shrink a little rather than spill out of a small room.
        shrink = max(0.75, min(1.0, (space - 2 * badge) / (2.3 * MARK * scale * max(1, len(marks)))))
        stride = 2.3 * MARK * scale * shrink
        row = way * stride * len(marks)
        half = _BADGE * scale if marks and self.scene.for_players else badge  # of the row above the name
        lines, size = self._name(chamber.number, wide * SQUARE - 3, high * SQUARE - 2 * half - 2)
        lines = [] if chamber.is_corridor or is_column else lines
        for shown in (lines, []):
            height = size * (1.05 * len(shown) + 0.25) if shown else 0
            width = max((self.italic.width(line, size) for line in shown), default=0) + size * 0.7
            # In a large room the number keeps the centre, where there may be a dais.
            rise = badge if high >= 5 and badge else half + height / 2
            plate = QRectF(at.real - width / 2, at.imag - rise + 1.9 * half, width, height)
            number = at - row / 2 + (half - rise) * 1j
            badge_box = QRectF(number.real - badge, number.imag - half, 2 * badge + row.real, 2 * half + row.imag)
            taken = [plate, badge_box] if shown else [badge_box]
            spots = (
                _spots(chamber.squares, tuple(one.getRect() for one in taken), _TOKEN * scale, len(tokens))
                if tokens
                else []
            )
            if len(spots) >= len(tokens):
                break
        placed = [(mark.kind, number + way * (badge + stride * (n + 0.55))) for n, mark in enumerate(marks)]
        return RoomLettering(shown, size, plate, number if badge else None, placed, scale * shrink, spots or [at])

    def _name(self, room: int, wide: float, high: float) -> tuple[list[str], float]:
        name = one_line(self.scene.names.get(room, ""))
        for size in (_NAME * self.scale, _NAME * self.scale * 0.85):
            lines = self.italic.wrapped(name, size, wide - size * 0.7)
            fits = all(self.italic.width(line, size) <= wide - size * 0.4 for line in lines)
            if fits and len(lines) <= 3 and size * (1.05 * len(lines) + 0.25) <= high:
                return lines, size
        return [], size

    def spots_outside(self, foot: QRectF) -> list[complex]:
        """Where those who wait outside stand, between the scale bar and the north arrow."""
        first = foot.left() + 2 * _half_bar(self.scale) * SQUARE + 52 * self.scale
        stride = 2.2 * _TOKEN * self.scale
        count = max(1, int((foot.right() - 12 * self.scale - first) / stride))
        return [complex(first + n * stride, foot.top()) for n in range(count)]

    def tokens(self, room: int, spots: Sequence[complex]) -> list[Token]:
        """The tokens in a room, on its spots. With too few, the last is shared by a crowd that is only counted."""
        count, radius = len(self.scene.tokens.get(room, ())), _TOKEN * self.scale / SQUARE
        singly = count if count <= len(spots) else len(spots) - 1
        return [Token(room, n, spots[min(n, singly)] / SQUARE, radius if n < singly else 0) for n in range(count)]


def _half_bar(scale: float) -> int:
    """The squares in each half of the scale bar."""
    return 1 if scale < 1.6 else 2 if scale < 3.5 else 5 * round(scale / 5)


class Labeller:
    """Paints the lettering of one plan."""

    def __init__(self, painter: QPainter, layout: LabelLayout, style: MapStyle) -> None:
        self._painter, self._layout, self._style = painter, layout, style
        self._scene, self._scale = layout.scene, layout.scale
        self._bold, self._italic = LabelFont(serif(EM)), layout.italic

    def room(self, chamber: Chamber, *, unseen: bool) -> None:
        if (label := self._layout.room(chamber)) is None:
            return
        if label.name:
            self._plate(label.plate, label.name, label.name_size, unseen=unseen)
        if label.number_at is not None:
            key = one_line(self._scene.keys.get(chamber.number, "")) or str(chamber.number)
            self._number(key, label.number_at, unseen=unseen)
        for kind, at in label.marks:
            paint_mark(self._painter, kind, at, label.mark_scale, self._style)
        self._counters(chamber.number, label.spots)

    def _plate(self, plate: QRectF, lines: list[str], size: float, *, unseen: bool) -> None:
        painter, style = self._painter, self._style
        colour = style.palettes[Known.ROLLED if unseen else Known.EXPLORED][Tone.LABEL]
        painter.setPen(pen(mix(style.background, colour, 0.45), 0.3))
        painter.setBrush(faded(style.background, 0.94))
        painter.drawRoundedRect(plate, size * 0.25, size * 0.25)
        for n, line in enumerate(lines):
            at = complex(plate.center().x(), plate.top() + size * (0.6 + 1.05 * n))
            self._italic.write(painter, line, at, size, mix(colour, style.ink, 0.5))

    def _number(self, key: str, at: complex, *, unseen: bool) -> None:
        """Paints a room's number on a badge, which is hollow if the party has not seen the room."""
        palette = self._style.palettes[Known.ROLLED if unseen else Known.EXPLORED]
        dark, pale = palette[Tone.WALL], palette[Tone.PALE]
        fill, ink = (pale, dark) if unseen else (dark, pale)
        radius, key = _BADGE * self._scale, key if len(key) <= _LONGEST_KEY else f"{key[: _LONGEST_KEY - 1]}…"
        size = (6.4 if len(key) < 3 else 4.9) * self._scale
        spare = (self._bold.width(key, size) - 1.8 * radius) / 2 if len(key) > 2 else 0
        # A long one has a badge that is drawn out to the left, clear of the marks.
        ends = [*arc(at, radius, radius, -90, 90), *arc(at - 2 * spare, radius, radius, 90, 270)]
        inked(self._painter, [ends if spare > 0 else Disc(at, radius)], fill, ink, 0.5)
        self._bold.write(self._painter, key, at - max(0, spare), size, ink)

    def _counters(self, room: int, spots: Sequence[complex]) -> None:
        """Paints a counter for each character, and one that counts any crowd."""
        painter, style, radius = self._painter, self._style, _TOKEN * self._scale
        names = self._scene.tokens.get(room, ())
        singly, counters = len(names) if len(names) <= len(spots) else len(spots) - 1, []
        if singly and not self._scene.token_looks:  # a screen draws each character's own token over the plan
            letters = initials([name for names in self._scene.tokens.values() for name in names])
            counters = [(letters[name], at) for name, at in zip(names[:singly], spots, strict=False)]
        if singly < len(names):
            counters.append((f"+{len(names) - singly}", spots[-1]))
        for _, at in counters if style.washes else ():
            paint_halo(painter, at, radius * 2.1, style.palettes[Known.EXPLORED][Tone.FLAME], 0.7)
        for mark, at in counters:
            paint_counter(painter, mark, at, radius, style)

    def exit_sign(self, door: Door) -> None:
        if len(door.path) == 1:
            self._stairs_sign(door)
        label, found = exit_label(door, self._scale), mouth(door)
        if label is None or found is None:
            return
        (words, area), (at, out), style = label, found, self._style
        pointing = -out if door.start == OUTSIDE else out
        arrow = moved([3.4 + 0j, -3 + 3.4j, -1.4 + 0j, -3 - 3.4j], at - out, pointing * self._scale)
        inked(self._painter, [arrow], style.accent, style.background, 0.4)
        centre, squares = (
            complex(area.center().x(), area.center().y()),
            QRectF(area.topLeft() / SQUARE, area.size() / SQUARE),
        )
        if self._layout.is_sparing and index_of(self._scene.plan).chambers_in(squares):
            return  # the words would lie across a room
        self._italic.write(self._painter, words, centre, 6 * self._scale, style.ink)

    def _stairs_sign(self, door: Door) -> None:
        """Says below stairs whether they go up or down and, for the referee, where to."""
        if self._scale >= _BARE_FROM:
            return
        words, size = "Up" if leads_up(door) else "Down", 0.85 * _NAME * self._scale
        if not self._scene.for_players and (where := one_line(self._scene.stairs_to.get(door.number, ""))):
            words = self._italic.fitted(f"{words} to {where}", size, 1.7 * SIGN_REACH * SQUARE * self._scale)
        at, width = middle(door.path[0]), self._italic.width(words, size) + 0.7 * size
        plate = QRectF(at.real - width / 2, at.imag + 0.6 * SQUARE, width, 1.3 * size)
        self._plate(plate, [words], size, unseen=False)

    def title(self, at: complex, width: float) -> None:
        text, scale = heading_of(self._scene), self._scale
        if text:
            size = scale * (11 if self._bold.width(text, 11 * scale) <= width else 8)
            self._bold.write(self._painter, self._bold.fitted(text, size, width), at, size, self._style.ink)
            at += 9j * scale
            rule = [moved([3 - 0.3j, 50 + 0j, 3 + 0.3j], at, way * scale) for way in (1, -1)]
            self._painter.fillPath(path_of([*rule, rect(at, 2, 2, polar(scale, 45))]), self._style.accent)

    def foot(self, line: QRectF) -> None:
        """Paints the scale bar, the tokens of anyone waiting outside, and the north arrow."""
        painter, style, scale = self._painter, self._style, self._scale
        left, right, y, squares = line.left(), line.right(), line.top(), _half_bar(scale)
        half, thick, words = squares * SQUARE, max(1, squares / 2), f"{2 * squares * self._scene.plan.feet} feet"
        painter.fillPath(path_of([box(left, y - thick, left + half, y + thick)]), style.ink)
        painter.strokePath(path_of([box(left, y - thick, left + 2 * half, y + thick)]), pen(style.ink, 0.35 * thick))
        left += 2 * half
        self._italic.write(painter, words, complex(left + (len(words) + 3) * scale, y), 5.4 * scale, style.ink)
        north = complex(right - 3 * scale, y)
        for x, fill in ((2.4, style.accent), (-2.4, style.background)):
            inked(painter, [moved([-5j, x + 4j, 2j], north, scale)], fill, style.accent, 0.3)
        self._bold.write(painter, "N", north - 6.5 * scale, 5.4 * scale, style.ink)
        if self._scene.tokens.get(OUTSIDE):
            spots = self._layout.spots_outside(line)
            where = "Outside" if self._scene.plan.chambers else "Party"  # a bare picture has no rooms to be in
            self._italic.write(painter, where, spots[0] - 16 * scale, 5.4 * scale, style.ink)
            self._counters(OUTSIDE, spots)
