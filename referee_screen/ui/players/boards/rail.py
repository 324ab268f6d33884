"""The sidebar of the players' screen: the time, light, hunger, timers, the party's hit points, and its leads.

Under a fight it is brief, and leaves out the day, hunger and leads.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from referee_screen.common.formatting import day_of, time_of
from referee_screen.players.view import Countdown, MapPin, Member, PlayerView, Supply
from referee_screen.ui.players.boards import board, lead_list
from referee_screen.ui.players.boards.board import (
    DANGER,
    LAMP,
    MUTED,
    RIGHT,
    TEXT,
    Board,
    BoardPart,
    sans,
    serif,
    write,
)

_IN_ONE_COLUMN, _IN_ONE_BRIEF_COLUMN = 8, 4
_LOWEST_ROW = 39
_IN_THE_DARK = 0.5  # the opacity of the rail's words
_GAP = 44  # between sections, with a divider across it
_FOOT = 32
_COUNTDOWN, _LEAST_COUNTDOWNS = 48, 2
_BRIEF_LINE, _BRIEF_ROW, _BRIEF_PARTY = 72, 72, 290  # heights
_HIGHEST_ROW, _ROW_ABOVE_LEADS = 92, 46
_SURE_ROWS = 10  # of the party, whatever else there is to show


class RailContent(NamedTuple):
    minute: int | None
    light: Supply | None
    hunger: Supply | None
    countdowns: tuple[Countdown, ...]
    party: tuple[Member, ...]
    is_brief: bool = False
    leads: tuple[MapPin, ...] = ()

    @classmethod
    def of(cls, view: PlayerView) -> "RailContent | None":
        """The part of the view that the rail shows, or None if all of it is hidden."""
        made = cls(view.minute, view.light, None if view.fight else view.hunger, view.countdowns, view.party)
        if view.minute is None and not any(made):
            return None
        if view.fight:
            return made._replace(is_brief=True)
        # Town has its own list of what is left below.
        return made._replace(leads=tuple(one for one in view.pins if not (view.town and one.is_cache)))

    @property
    def is_crowded(self) -> bool:
        return len(self.party) > _IN_ONE_COLUMN

    @property
    def columns(self) -> int:
        return 2 if len(self.party) > (_IN_ONE_BRIEF_COLUMN if self.is_brief else _IN_ONE_COLUMN) else 1

    @property
    def rows(self) -> int:
        return math.ceil(len(self.party) / self.columns)

    @property
    def width(self) -> int:
        return 680 if self.is_crowded and not self.is_brief else 520 if self.leads else 460

    @property
    def height_under_a_fight(self) -> int:
        party = max(min(self.rows * _BRIEF_ROW, _BRIEF_PARTY), min(self.rows, _SURE_ROWS) * _LOWEST_ROW)
        line = _BRIEF_LINE if self.light or self.minute is not None else 0
        return _GAP + line + min(len(self.countdowns), _LEAST_COUNTDOWNS) * _COUNTDOWN + _GAP // 2 + party + _FOOT


class Rail(Board[RailContent]):
    background = board.PANEL

    def parts(self, content: RailContent, box: QRectF) -> list[BoardPart]:
        if content.is_brief:
            return list(_brief_parts(content, box))
        if content.light and content.light.out:  # the dark falls on all but the word for it
            parts = _full_parts(content, box, opacity=_IN_THE_DARK)
            return [BoardPart(_fill, board.NIGHT, box), *parts]
        return _full_parts(content, box, opacity=1)


def _full_parts(content: RailContent, box: QRectF, opacity: float) -> list[BoardPart]:
    parts = [BoardPart(_fill, board.LINE, QRectF(0, 0, 2, box.height()), opacity)]
    room = box.adjusted(36, 28, -board.EDGE, -_FOOT)
    top = room.top()

    def take(height: float) -> QRectF:
        taken = QRectF(room.left(), room.top(), room.width(), height)
        room.setTop(taken.bottom())
        return taken

    def divide() -> None:
        if room.top() > top:
            parts.append(_divider(take(_GAP), opacity))

    if content.minute is not None:
        parts.append(BoardPart(_paint_time, content.minute, take(104), opacity))
    light = content.light
    supplies = [(light, _icon_of(light))] if light else []
    supplies += [(content.hunger, "utensils")] if content.hunger else []
    if supplies:
        divide()
    for supply, icon in supplies:
        stacked = bool(supply.detail) and not content.is_crowded
        line = take(88 if stacked else 58)
        parts.append(BoardPart(_paint_supply, (supply, icon, stacked), line, 1 if supply.out else opacity))
    if content.countdowns:
        divide()
        spare = room.height() - min(content.rows, _SURE_ROWS) * _LOWEST_ROW - (_GAP if content.rows else 0)
        lines = min(len(content.countdowns), max(_LEAST_COUNTDOWNS, int(spare // _COUNTDOWN)))
        parts += _countdown_parts(content.countdowns, take(lines * _COUNTDOWN), lines, opacity)
    above_leads = content.rows * _ROW_ABOVE_LEADS + _GAP * (2 if content.party else 1)
    today = None if content.minute is None else day_of(content.minute)
    leads = lead_list.entries_in(content.leads, today, room.width(), room.height() - above_leads)
    if content.party:
        divide()
        spare = room.height() - (lead_list.height_of(leads) + _GAP if leads else 0)
        rows = take(min(spare, content.rows * _HIGHEST_ROW))
        parts += _party_parts(content.party, rows.getRect(), content.columns, opacity)
    if leads:
        divide()
    parts += [BoardPart(lead_list.paint_entry, one, take(one.height), opacity) for one in leads]
    return parts


def _brief_parts(content: RailContent, box: QRectF) -> Iterator[BoardPart]:
    room = box.adjusted(36, _GAP, -board.EDGE, -_FOOT)
    yield BoardPart(_fill, board.LINE, QRectF(0, 0, 2, box.height()))
    yield _divider(QRectF(room.left(), 0, room.width(), _GAP))
    if content.light or content.minute is not None:
        yield BoardPart(_paint_brief_line, (content.minute, content.light), QRectF(room.left(), _GAP, room.width(), 56))
        room.setTop(room.top() + _BRIEF_LINE)
    lines = min(len(content.countdowns), _LEAST_COUNTDOWNS)
    yield from _countdown_parts(content.countdowns, room, lines)
    # With a little to spare, since the board's edges are rounded to pixels.
    room.adjust(0, lines * _COUNTDOWN + _GAP // 2, 0, 4)
    yield from _party_parts(content.party, room.getRect(), content.columns)


def _divider(gap: QRectF, opacity: float = 1) -> BoardPart:
    return BoardPart(_paint_divider, board.LINE, QRectF(gap.left(), gap.center().y() - 6, gap.width(), 12), opacity)


def _countdown_parts(
    countdowns: tuple[Countdown, ...], box: QRectF, lines: int, opacity: float = 1
) -> Iterator[BoardPart]:
    for index, one in enumerate(countdowns[:lines]):
        line = QRectF(box.left(), box.top() + index * _COUNTDOWN, box.width(), _COUNTDOWN)
        if index == lines - 1 < len(countdowns) - 1:
            yield BoardPart(_paint_more, (len(countdowns) - index, 30), line.adjusted(62, 0, 0, 0), opacity)
        else:
            yield BoardPart(_paint_countdown, one, line, opacity)


@lru_cache(maxsize=1)
def _party_parts(
    party: tuple[Member, ...], rect: tuple[float, float, float, float], columns: int, opacity: float = 1
) -> tuple[BoardPart, ...]:
    box, parts = QRectF(*rect), []
    rows = max(1, min(math.ceil(len(party) / columns), int(box.height() // _LOWEST_ROW)))
    high, wide = min(_HIGHEST_ROW, box.height() / rows), (box.width() - 28 * (columns - 1)) / columns
    places = rows * columns
    for index, member in enumerate(party[:places]):
        column, row = divmod(index, rows)
        cell = QRectF(box.left() + column * (wide + 28), box.top() + row * high, wide, high)
        if index == places - 1 < len(party) - 1:
            parts.append(BoardPart(_paint_more, (len(party) - index, 28), cell, opacity))
        else:
            parts.append(BoardPart(_paint_member, member, cell, opacity))
    return tuple(parts)


def _fill(painter: QPainter, colour: QColor, box: QRectF) -> None:
    painter.fillRect(box, colour)


def _paint_divider(painter: QPainter, colour: QColor, box: QRectF) -> None:
    board.paint_rule(painter, box.left(), box.right(), box.center().y(), colour)


def _paint_more(painter: QPainter, content: tuple[int, int], box: QRectF) -> None:
    count, size = content
    write(painter, box, f"and {count} more", sans(size), MUTED)


def _paint_time(painter: QPainter, minute: int, line: QRectF) -> None:
    wide = write(painter, line, time_of(minute), sans(96, bold=True), LAMP, RIGHT)
    write(painter, line.adjusted(0, 17, -wide - 16, 17), f"Day {day_of(minute):,}", serif(44), TEXT)


def _paint_brief_line(painter: QPainter, content: tuple[int | None, Supply | None], line: QRectF) -> None:
    minute, light = content
    if minute is not None:
        line.setRight(line.right() - 16 - write(painter, line, time_of(minute), sans(44, bold=True), LAMP, RIGHT))
    if light:
        _paint_supply(painter, (Supply(light.words, low=light.low), _icon_of(light), False), line)


def _icon_of(light: Supply) -> str:
    return "moon" if light.out else "flame" if light.low else "lantern"


def _paint_supply(painter: QPainter, content: tuple[Supply, str, bool], box: QRectF) -> None:
    supply, icon, stacked = content
    line = QRectF(box.left() + 62, box.top(), box.width() - 62, 56)
    board.paint_icon(painter, icon, QPointF(box.left() + 22, line.center().y()), 44, DANGER if supply.low else LAMP)
    if stacked:
        write(painter, line.translated(0, 39), supply.detail, sans(30), MUTED)
    elif supply.detail:
        line.setRight(
            line.right() - 14 - write(painter, line.adjusted(240, 0, 0, 0), supply.detail, sans(28), MUTED, RIGHT)
        )
    write(painter, line, supply.words, serif(44), DANGER if supply.low else TEXT)


def _paint_countdown(painter: QPainter, one: Countdown, box: QRectF) -> None:
    line = box.adjusted(62, 0, 0, 0)
    board.paint_icon(painter, "hourglass", QPointF(box.left() + 22, line.center().y()), 32, MUTED)
    wide = write(painter, line.adjusted(line.width() / 2, 0, 0, 0), one.left, sans(34, bold=True), LAMP, RIGHT)
    write(painter, line.adjusted(0, 0, -wide - 14, 0), one.name, sans(34), TEXT)


def _paint_member(painter: QPainter, member: Member, cell: QRectF) -> None:
    size, thick = int(min(42, max(board.SMALLEST + 2, cell.height() * 0.55))), max(3.0, cell.height() / 13)
    line = QRectF(cell.left(), cell.top(), cell.width(), size * 1.2)
    hurt = member.hp * 2 <= member.max_hp
    hp = f"{member.hp}/{member.max_hp}".replace("-", "−")
    taken = write(painter, line, hp, sans(max(board.SMALLEST, size - 6), bold=True), DANGER if hurt else MUTED, RIGHT)
    line.setRight(line.right() - taken - 12)
    if member.exhaustion:
        words = f"{'exhaustion' if cell.width() > 340 and len(member.name) < 8 else 'exh.'} {member.exhaustion}"
        line.setRight(line.right() - 12 - write(painter, line, words, sans(board.SMALLEST), DANGER, RIGHT))
    write(painter, line, member.name, serif(size), TEXT if member.hp > 0 else MUTED)
    bar = QRectF(cell.left(), line.bottom() + thick / 3, cell.width(), thick)
    board.paint_plate(painter, bar, board.LINE, thick / 2)
    if member.hp > 0:
        bar.setWidth(bar.width() * min(1, member.hp / member.max_hp))
        board.paint_plate(painter, bar, DANGER if hurt else LAMP, thick / 2)
