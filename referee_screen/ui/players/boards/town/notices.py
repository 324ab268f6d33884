"""The town on the players' screen: its skyline, the figures of the last expedition, and columns of notices."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from referee_screen.players.view import Town
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, LAMP, MUTED, RIGHT, TEXT, Board, sans, serif, write
from referee_screen.ui.players.boards.town.skyline import paint_town

_REPORT, _LOWEST_SKY, _TITLED_SKY, _HIGHEST_SKY = 120, 136, 200, 800
_SIZES = (32, 29, board.SMALLEST)  # of the letters: the largest at which everything fits
_LEADING, _AFTER_PROSE, _ABOVE_HEADING, _GUTTER = 1.24, 8, 14, 44
_NARROWEST_COLUMN, _WIDEST_COLUMN = 340, 620
_MOST_ITEMS = 80  # of one notice; more could never fit


class TownNotice(NamedTuple):
    """One heading, and what is under it: paragraphs, or names with sums."""

    heading: str
    items: tuple[tuple[str, str], ...]
    is_story: bool = False


class _Row(NamedTuple):
    words: str
    figure: str
    style: str  # "list", "story", "heading" or "more"
    size: int
    height: float


def _prose(paragraphs: Sequence[str]) -> tuple[tuple[str, str], ...]:
    return tuple((one, "") for one in paragraphs)


def notices_of(town: Town) -> tuple[TownNotice, ...]:
    """The notices that have anything to say."""
    notices = (
        TownNotice("The last expedition", _prose(town.recap), is_story=True),
        TownNotice("News", _prose(town.news), is_story=True),
        TownNotice("Left below", _prose(town.left_below)),
        TownNotice("The haul", town.haul),
        TownNotice("Prices", town.prices),
    )
    return tuple(one for one in notices if one.items)


def _row(words: str, figure: str, style: str, size: int, extra: float = 0) -> _Row:
    return _Row(words, figure, style, size, size * _LEADING + extra)


def _items_of(notice: TownNotice, width: float, height: float, size: int) -> list[list[_Row]]:
    """The rows of each item, which stay together. The first has the heading."""
    style, items = "story" if notice.is_story else "list", []
    most = max(1, int(height / (size * _LEADING)) - 3)
    for words, figure in notice.items[:_MOST_ITEMS]:
        *lines, last = (words,) if figure else board.wrapped(words, _font(style, size), width, most) or ("",)
        rows = [_row(line, "", style, size) for line in lines]
        items.append([*rows, _row(last, figure, style, size, 0 if figure else _AFTER_PROSE)])
    items[0].insert(0, _row(notice.heading, "", "heading", size, _ABOVE_HEADING + 4))
    return items


def _height(rows: Sequence[_Row]) -> float:
    return sum(row.height for row in rows)


def _flowed(notices: Sequence[list[list[_Row]]], height: float) -> list[list[_Row]]:
    """Fills one column after another. A list is not split if it could have a column to itself."""
    columns: list[list[_Row]] = [[]]
    for items in notices:
        whole = [row for rows in items for row in rows]
        is_kept_whole = whole[1].style == "list" and _height(whole) <= height
        for rows in [whole] if is_kept_whole else items:
            if columns[-1] and _height(columns[-1]) + _height(rows) > height:
                columns.append(
                    [] if rows[0].style == "heading" else [_Row("", "", "list", rows[0].size, _ABOVE_HEADING)]
                )
            columns[-1] += rows
    return columns


@lru_cache(maxsize=2)
def columns_of(notices: tuple[TownNotice, ...], count: int, width: float, height: float) -> list[list[_Row]]:
    """The notices in at most so many columns. If the smallest letters will not do, the longest notice is cut short."""
    for size in _SIZES:
        kept = [_items_of(notice, width, height, size) for notice in notices]
        if len(columns := _flowed(kept, height)) <= count:
            # The shorter they are, the more even, and the more is seen of the sky.
            shorter = (_flowed(kept, least) for least in range(int(height / 2), int(height), size))
            return next((one for one in shorter if len(one) <= count and max(map(_height, one)) <= height), columns)
    while len(columns) > count and (longer := [index for index, items in enumerate(kept) if items[1:]]):
        # A story can be read again in the recap, but a price is wanted now.
        kept[max(longer, key=lambda one: sum(map(_height, kept[one])) * (3 if notices[one].is_story else 1))].pop()
        counted = [_with_the_rest(items, len(one.items) - len(items)) for one, items in zip(notices, kept, strict=True)]
        columns = _flowed(counted, height)
    return columns[:count]


def _with_the_rest(items: list[list[_Row]], left_out: int) -> list[list[_Row]]:
    return [*items[:-1], [*items[-1], _row(f"and {left_out:,} more", "", "more", _SIZES[-1])]] if left_out else items


def _font(style: str, size: int) -> QFont:
    return board.capitals() if style == "heading" else serif(size + 2, italic=True) if style == "story" else sans(size)


class TownBoard(Board[tuple[Town, bool]]):
    """Paints the town. Its content says whether to write the title, which is wanted when there is no heading above."""

    def draw(self, painter: QPainter, content: tuple[Town, bool], box: QRectF) -> None:
        town, is_titled = content
        room, report = box.adjusted(board.EDGE, 0, -board.EDGE, -28), _REPORT if town.report else 16
        count = max(1, int((room.width() + _GUTTER) // (_NARROWEST_COLUMN + _GUTTER)))
        wide = min(_WIDEST_COLUMN, (room.width() + _GUTTER) / count - _GUTTER)
        least_sky = _TITLED_SKY if is_titled else _LOWEST_SKY
        rows = columns_of(notices_of(town), count, wide, room.height() - least_sky - report)
        tallest = max(40, *map(_height, rows))
        ground = max(least_sky, min(_HIGHEST_SKY, room.height() - report - tallest))
        _paint_skyline(painter, box, ground)
        if is_titled:
            write(painter, QRectF(room.left(), 28, room.width(), 84), "In town", serif(72), TEXT)
        _paint_report(painter, QRectF(room.left(), ground + 14, room.width(), _REPORT - 14), town.report)
        left = room.center().x() - (len(rows) * (wide + _GUTTER) - _GUTTER) / 2
        for index, column in enumerate(rows):
            line = QRectF(left + index * (wide + _GUTTER), ground + report, wide, 0)
            for row in column:
                _paint_row(painter, QRectF(line.left(), line.top(), wide, row.size * _LEADING), row)
                line.translate(0, row.height)


def _paint_skyline(painter: QPainter, box: QRectF, ground: float) -> None:
    painter.save()
    painter.translate(box.center().x(), ground)
    painter.setClipRect(QRectF(-box.width(), -ground, 2 * box.width(), ground))
    scale = max(0.2, min(1.2, ground / 640))
    painter.scale(scale, scale)
    paint_town(painter, box.width() / 2 / scale, ground / scale)
    painter.restore()
    board.paint_rule(painter, box.left() + board.EDGE, box.right() - board.EDGE, ground, LAMP)


def _paint_report(painter: QPainter, box: QRectF, report: Sequence[tuple[str, str]]) -> None:
    wide = min(340.0, box.width() / max(1, len(report)))
    for index, (figure, words) in enumerate(report):
        left = box.center().x() + wide * (index - len(report) / 2)
        write(painter, QRectF(left, box.top(), wide - 12, 62), figure, sans(62, bold=True), LAMP, CENTRED)
        write(painter, QRectF(left, box.top() + 60, wide - 12, 38), words, sans(30), MUTED, CENTRED)


def _paint_row(painter: QPainter, line: QRectF, row: _Row) -> None:
    font = _font(row.style, row.size)
    if row.style == "heading":
        line.translate(0, _ABOVE_HEADING)
        taken = write(painter, line, row.words, font, LAMP)
        painter.fillRect(QRectF(line.left() + taken + 12, line.center().y(), line.width() - taken - 12, 2), board.LINE)
        return
    if row.figure:
        line.setRight(line.right() - 14 - write(painter, line, row.figure, sans(row.size, bold=True), TEXT, RIGHT))
    write(painter, line.adjusted(0, 0, 2, 0), row.words, font, MUTED if row.style == "more" else TEXT)
