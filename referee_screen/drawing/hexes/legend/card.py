"""Lays out a legend's rows in columns, and paints them on a card. What the rows are is for `paint.py` to say."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.glyphs import draw_text, is_on_the_picture
from referee_screen.drawing.base.shapes import bevelled, path_of
from referee_screen.drawing.base.style import MapStyle, Tone, mix
from referee_screen.drawing.base.text import wrap
from referee_screen.hexes.terms import Known

WIDTH = 180.0  # of a column
LINE = 19.0

_PAD = 7.0
_HEADING = 23.0
_GAP = 7.0  # between groups with no heading
_LEADING = 14.0  # between the lines of one row
_SAMPLE_X, _WORDS_X = 33.0, 60.0
_HALF_X, _HALF_WORDS = (22.0, 101.0), 11.0
_WORDS_ROOM = WIDTH - _WORDS_X - 10

# A sample paints about the painter's origin, in the card's own units. It is given its row's arguments,
# and then the painter, the style and the card's scale.
Sample = Callable[..., None]


class LegendRow(NamedTuple):
    words: str  # it may have several lines
    sample: Sample
    args: tuple[Hashable, ...] = ()
    height: float = LINE  # if it has one line
    half: bool = False  # it shares its line with another

    @property
    def room(self) -> float:
        return self.height + _LEADING * self.words.count("\n")


class LegendGroup(NamedTuple):
    heading: str
    rows: tuple[LegendRow, ...]


Column = tuple[LegendGroup, ...]
Card = tuple[Column, ...]


def _font(*, half: bool = False) -> QFont:
    return sans(12 if half else 13)


@lru_cache(maxsize=256)
def wrapped(words: str, most: int) -> str:
    """The words, broken into at most that many lines that each fit a row."""
    return "\n".join(wrap(words, _font(), _WORDS_ROOM, most))


def in_columns(groups: Column, columns: int) -> Card:
    """Splits the groups into at most that many columns, as short as they can be."""
    if columns == 1 or not groups:
        return (groups,)
    tallest = max(100.0, sum(map(_height, groups)) / columns)
    while len(card := _cut(groups, tallest)) > columns:
        tallest += 5
    return card


def _cut(groups: Column, tallest: float) -> Card:
    columns: list[Column] = [()]
    for group in groups:
        while group.rows:
            room, rows = tallest - sum(map(_height, columns[-1])), group.rows
            fitting = [y for row, _, y in _laid_out(group) if y + row.room <= room]
            # A group is parted only where a few lines are left on each side.
            if len(fitting) == len(rows) or not columns[-1] or (len(set(fitting)) > 2 and len(rows) - len(fitting) > 2):
                count = max(1, len(fitting))
                columns[-1] += (group._replace(rows=rows[:count]),)
                group = LegendGroup("", rows[count:])
            if group.rows:
                columns.append(())
    return tuple(columns)


def _laid_out(group: LegendGroup) -> Iterator[tuple[LegendRow, float, float]]:
    """Each row, the middle of its sample, and its top."""
    y, beside = _HEADING if group.heading else _GAP / 2, False
    for row in group.rows:
        if row.half and beside:
            yield row, _HALF_X[1], y - row.room
        else:
            yield row, _HALF_X[0] if row.half else _SAMPLE_X, y
            y += row.room
        beside = row.half and not beside


def _height(group: LegendGroup) -> float:
    return _GAP / 2 + max(y + row.room for row, _, y in _laid_out(group))


def card_size(card: Card) -> QSizeF:
    return QSizeF(WIDTH * len(card), 2 * _PAD + max(sum(map(_height, groups)) for groups in card))


def paint_card(painter: QPainter, card: Card, style: MapStyle, scale: float) -> None:
    width, height = card_size(card).width(), card_size(card).height()
    rule = mix(style.grid, style.ink, 0.45) if style.washes else style.ink
    outer, inner = (
        path_of([bevelled(complex(width, height) / 2, width - 2 * inset, height - 2 * inset, 7 - 0.6 * inset)])
        for inset in (0.7, 3.4)
    )
    paler = mix(style.background, style.palettes[Known.EXPLORED][Tone.FLOOR], 0.6)
    painter.fillPath(outer, paler if style.is_light else mix(style.background, style.rock, 0.6))
    painter.strokePath(outer, pen(rule, 1.2))
    painter.strokePath(inner, pen(rule, 0.45))
    for groups in card:
        top = _PAD
        for group in groups:
            _paint_heading(painter, group.heading, top, style)
            for row, x, y in _laid_out(group):
                if is_on_the_picture(painter, QRectF(0, top + y - row.height, WIDTH, 3 * row.height)):
                    _paint_row(painter, row, QPointF(x, top + y + row.height / 2), style, scale)
            top += _height(group)
        painter.translate(WIDTH, 0)


def _paint_heading(painter: QPainter, heading: str, top: float, style: MapStyle) -> None:
    """Paints the heading with a rule after it or, with no heading, a rule between the groups."""
    left, y = 13.0, top
    if heading:
        painter.setFont(serif(14))
        painter.setPen(style.accent)
        draw_text(painter, QPointF(left, top + 16), heading)
        left, y = left + 6 + QFontMetricsF(painter.font()).horizontalAdvance(heading), top + 12
    if y > _PAD:
        painter.setPen(pen(style.grid, 0.7))
        painter.drawLine(QPointF(left, y), QPointF(WIDTH - 13, y))


def _paint_row(painter: QPainter, row: LegendRow, at: QPointF, style: MapStyle, scale: float) -> None:
    painter.save()
    painter.translate(at)
    row.sample(*row.args, painter, style, scale)
    painter.restore()
    painter.setFont(_font(half=row.half))
    painter.setPen(style.ink)
    left = at.x() + _HALF_WORDS if row.half else _WORDS_X
    for number, line in enumerate(row.words.split("\n")):
        draw_text(painter, QPointF(left, at.y() + 4.5 + _LEADING * number), line)
