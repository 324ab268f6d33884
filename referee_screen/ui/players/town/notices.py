"""The town on the players' screen: its skyline, the figures of the last expedition, and columns of notices."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from referee_screen.players.view import Town
from referee_screen.ui.players import board
from referee_screen.ui.players.board import CENTRED, LAMP, MUTED, RIGHT, TEXT, Board, sans, serif, write
from referee_screen.ui.players.town.skyline import paint_town

_REPORT, _LOWEST_SKY, _TITLED_SKY, _HIGHEST_SKY = 128, 136, 300, 800
_LINE, _HEADING, _AFTER_PROSE, _GUTTER = 41, 58, 10, 48
_NARROWEST_COLUMN, _WIDEST_COLUMN = 360, 620
_SHORT_LIST = 8


class TownNotice(NamedTuple):
    """One heading, and what is under it: paragraphs, or names with sums."""

    heading: str
    items: Sequence[tuple[str, str]]
    is_story: bool = False


class _Row(NamedTuple):
    words: str
    figure: str = ""
    style: str = "list"  # or "heading", "story" or "more"
    height: int = _LINE


def _prose(paragraphs: Sequence[str]) -> list[tuple[str, str]]:
    return [(one, "") for one in paragraphs]


def notices_of(town: Town) -> list[list[TownNotice]]:
    """The notices that have anything to say, in columns."""
    columns = [
        [TownNotice("The last expedition", _prose(town.recap), is_story=True)],
        [TownNotice("News", _prose(town.news), is_story=True), TownNotice("Left below", _prose(town.left_below))],
    ]
    # Where there is little else to tell, a long price list has two columns.
    has_room = not all(any(notice.items for notice in column) for column in columns)
    first = max(0, len(town.prices) + 1 - len(town.haul)) // 2 if has_room and len(town.prices) > _SHORT_LIST else None
    columns.append([TownNotice("The haul", town.haul), TownNotice("Prices", town.prices[:first])])
    if first is not None:
        columns.append([TownNotice("More prices" if first else "Prices", town.prices[first:])])
    return [kept for column in columns if (kept := [notice for notice in column if notice.items])]


def _rows_of(notice: TownNotice, width: float, height: float) -> list[_Row]:
    """As many whole items as fit in that height, and a count of the rest."""
    rows, style = [_Row(notice.heading, style="heading", height=_HEADING)], "story" if notice.is_story else "list"
    for index, (words, figure) in enumerate(notice.items):
        left = len(notice.items) - index
        spare = height - sum(row.height for row in rows) - (_LINE if left > 1 else 0)
        # The first is cut short, rather than left out.
        most = 1 if figure else 99 if index else max(1, int((spare - _AFTER_PROSE) // _LINE))
        lines = [words] if figure else board.wrapped(words, _font(style), width, most)
        more = [_Row(line, figure, style) for line in lines]
        if more and not figure:
            more[-1] = more[-1]._replace(height=_LINE + _AFTER_PROSE)
        if sum(row.height for row in more) > spare:
            return [*rows, _Row(f"and {left:,} more", style="more")] if index else []
        rows += more
    return rows


def rows_in_column(notices: Sequence[TownNotice], width: float, height: float) -> list[_Row]:
    """Each notice may have an equal part of the column, and whatever the others do not need."""
    rows: list[_Row] = []
    for index, notice in enumerate(notices):
        spare, later = height - sum(row.height for row in rows), notices[index + 1 :]
        share = spare / (len(later) + 1)
        kept_back = sum(row.height for one in later for row in _rows_of(one, width, share))
        rows += _rows_of(notice, width, spare - kept_back)
    return rows


def _font(style: str) -> QFont:
    return {"heading": board.capitals(28), "story": serif(34, italic=True), "more": sans(28)}.get(style) or sans(32)


class TownBoard(Board[tuple[Town, bool]]):
    """Paints the town. Its content says whether to write the title, which is wanted when there is no heading above."""

    def draw(self, painter: QPainter, content: tuple[Town, bool], box: QRectF) -> None:
        town, is_titled = content
        room, report = box.adjusted(board.EDGE, 0, -board.EDGE, -28), _REPORT if town.report else 16
        columns = notices_of(town)[: max(1, int((room.width() + _GUTTER) // (_NARROWEST_COLUMN + _GUTTER)))]
        wide = min(_WIDEST_COLUMN, (room.width() + _GUTTER) / max(1, len(columns)) - _GUTTER)
        least_sky = _TITLED_SKY if is_titled else _LOWEST_SKY
        rows = [rows_in_column(column, wide, room.height() - least_sky - report) for column in columns]
        tallest = max((sum(row.height for row in column) for column in rows), default=40)
        ground = max(least_sky, min(_HIGHEST_SKY, room.height() - report - tallest))
        _paint_skyline(painter, box, ground)
        if is_titled:
            write(painter, QRectF(room.left(), 28, room.width(), 84), "In town", serif(72), TEXT)
        _paint_report(painter, QRectF(room.left(), ground + 20, room.width(), _REPORT - 28), town.report)
        left = room.center().x() - (len(rows) * (wide + _GUTTER) - _GUTTER) / 2
        for index, column in enumerate(rows):
            line = QRectF(left + index * (wide + _GUTTER), ground + report, wide, 0)
            for row in column:
                _paint_row(painter, QRectF(line.left(), line.top(), wide, _LINE), row)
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
    if row.style == "heading":
        line.translate(0, 14)
        taken = write(painter, line, row.words, _font(row.style), LAMP)
        painter.fillRect(QRectF(line.left() + taken + 12, line.center().y(), line.width() - taken - 12, 2), board.LINE)
        return
    if row.figure:
        line.setRight(line.right() - 14 - write(painter, line, row.figure, sans(32, bold=True), TEXT, RIGHT))
    write(painter, line.adjusted(0, 0, 2, 0), row.words, _font(row.style), MUTED if row.style == "more" else TEXT)
