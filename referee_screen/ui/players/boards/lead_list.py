"""The list of leads and caches at the foot of the players' sidebar. It is the key to the pins on their map."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from referee_screen.drawing.base.text import width_of
from referee_screen.players.view import MapPin
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, DANGER, LAMP, MUTED, NIGHT, RIGHT, TEXT, sans, write

_SIZE, _LINE, _GAP = 28, 32, 10
_INDENT, _BADGE = 56, 19  # of the words; the radius of the mark before them
_LINES_A_LEAD = (3, 2)  # the most, and the most when there is not room for all


class ListedLead(NamedTuple):
    """One entry of the list. One with no pin counts those that are left out."""

    pin: MapPin | None
    lines: tuple[str, ...]
    note: str = ""  # at the end of the last line
    is_urgent: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + _GAP


def _listed(pin: MapPin, today: int | None, width: float, most: int) -> ListedLead:
    days = pin.due - today if pin.due and today else None
    due = {0: "today", 1: "tomorrow"}.get(days) if days is not None else None
    note = ", ".join(filter(None, (pin.elsewhere, due or (f"by day {pin.due:,}" if pin.due else ""))))
    lines = board.wrapped(f"Cache: {pin.words}" if pin.is_cache else pin.words, sans(_SIZE), width, most) or ("",)
    if note and width_of(lines[-1], sans(_SIZE)) + _GAP + width_of(note, sans(board.SMALLEST, bold=True)) > width:
        lines += ("",)
    return ListedLead(pin, lines, note, days is not None and days <= 1)


def height_of(entries: Sequence[ListedLead]) -> int:
    return sum(one.height for one in entries)


@lru_cache(maxsize=4)
def entries_in(pins: tuple[MapPin, ...], today: int | None, width: float, height: float) -> tuple[ListedLead, ...]:
    """As many as fit, and a count of the rest. With no `today`, which they may not know, a deadline is only a date."""
    for most in _LINES_A_LEAD:
        entries = [_listed(pin, today, width - _INDENT, most) for pin in pins[: int(height // _LINE) + 1]]
        if height_of(entries) <= height:
            return tuple(entries)
    while entries and height_of(entries) + _LINE > height:
        entries.pop()
    return (*entries, ListedLead(None, (f"and {len(pins) - len(entries):,} more",))) if entries else ()


def paint_entry(painter: QPainter, entry: ListedLead, box: QRectF) -> None:
    line = QRectF(box.left() + _INDENT, box.top(), box.width() - _INDENT + 2, _LINE)
    if pin := entry.pin:
        _paint_badge(painter, pin, QPointF(box.left() + 22, line.center().y()))
    for index, words in enumerate(entry.lines):
        write(painter, line.translated(0, index * _LINE), words, sans(_SIZE), TEXT if pin else MUTED)
    last = line.translated(-2, (len(entry.lines) - 1) * _LINE)
    write(painter, last, entry.note, sans(board.SMALLEST, bold=True), DANGER if entry.is_urgent else LAMP, RIGHT)


def _paint_badge(painter: QPainter, pin: MapPin, at: QPointF) -> None:
    """Paints the head of its pin, or a dot if it has none."""
    radius = _BADGE if pin.number or pin.is_cache else 6
    disc = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    board.paint_plate(painter, disc, LAMP if pin.is_cache else TEXT, radius)
    if pin.is_cache:
        board.paint_icon(painter, "sack", at, 25, NIGHT)
    elif pin.number:
        write(painter, disc, str(pin.number), sans(board.SMALLEST, bold=True), NIGHT, CENTRED)
