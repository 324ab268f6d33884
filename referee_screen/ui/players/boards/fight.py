"""A fight on the players' screen: the round, the initiative order, and the creatures that have been shown."""

from bisect import bisect
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from referee_screen.drawing.base.text import width_of
from referee_screen.players.view import Fight, Sighting, Turn
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import DANGER, LAMP, MUTED, ON_LAMP, RIGHT, TEXT, Board, sans, serif, write

WIDTH = 600

_CURRENT_ROW, _LOWEST_ROW, _HIGHEST_ROW = 150, 46, 72
_LEAST_ROWS = 6  # of the order, besides whoever acts now, before any room goes to the creatures
_LEAST_IN_ONE_LINE = 44  # the font size below which whoever acts now is given two lines


class FightBoard(Board[Fight]):
    background = board.PANEL

    def draw(self, painter: QPainter, content: Fight, box: QRectF) -> None:
        painter.fillRect(QRectF(0, 0, 2, box.height()), board.LINE)
        room = box.adjusted(36, 28, -board.EDGE, 0)
        line = QRectF(room.left() + 76, room.top(), room.width() - 76, 104)
        icon = "swords" if content.round else "eye"
        board.paint_icon(painter, icon, QPointF(room.left() + 28, line.center().y()), 56, LAMP)
        write(painter, line, f"Round {content.round:,}" if content.round else "You meet", serif(72), TEXT)
        room.setTop(line.bottom() + 14)
        needed = _CURRENT_ROW + min(len(content.order) - 1, _LEAST_ROWS) * _LOWEST_ROW + 44 if content.order else 0
        heights = list(accumulate(_height(one, room.width()) for one in content.foes))
        sightings = content.foes[: bisect(heights, room.height() - needed)]
        if content.order:
            spare = room.height() - (heights[len(sightings) - 1] + 44 if sightings else 0)
            room.setTop(_paint_order(painter, QRectF(room.left(), room.top(), room.width(), spare), content))
            if sightings:
                board.paint_rule(painter, room.left(), room.right(), room.top() + 22)
                room.setTop(room.top() + 44)
        for one in sightings:
            line, below = QRectF(room.left(), room.top(), room.width(), 60), _lines(one, room.width())
            write(painter, line, one.name, serif(48), DANGER)
            if not below:
                write(painter, line.translated(0, 4), one.states, sans(34), TEXT, RIGHT)
            for index, words in enumerate(below):
                write(
                    painter, QRectF(room.left(), room.top() + 58 + index * 42, room.width(), 42), words, sans(34), TEXT
                )
            room.setTop(room.top() + _height(one, room.width()))


def _lines(sighting: Sighting, width: float) -> list[str]:
    """The lines under their name. There are none if their states fit beside it."""
    if width_of(sighting.name, serif(48)) + width_of(sighting.states, sans(34)) + 24 <= width:
        return []
    states = sighting.states.split(", ")
    return [", ".join(states[at : at + 2]) for at in range(0, len(states), 2)]


def _height(sighting: Sighting, width: float) -> int:
    return 64 + 42 * len(_lines(sighting, width))


def _paint_order(painter: QPainter, box: QRectF, fight: Fight) -> float:
    """Paints as much of the initiative order as fits, around whoever acts now. Returns its bottom edge."""
    order, up = fight.order, fight.up
    rows = min(len(order) - 1, max(1, int((box.height() - _CURRENT_ROW) // _LOWEST_ROW)))
    high = min(_HIGHEST_ROW, max(_LOWEST_ROW, (box.height() - _CURRENT_ROW) / max(1, rows)))
    above = 1 if rows > 2 else 0  # with room to spare, whoever has just acted stays in view
    first = max(0, min(up - above, len(order) - 1 - rows))
    y = box.top()
    for index in range(first, first + rows + 1):
        line = QRectF(box.left(), y, box.width(), _CURRENT_ROW if index == up else high)
        if index == up:
            _paint_current_turn(painter, line.adjusted(-12, 8, 12, -8), order[index])
        elif index == first + rows < len(order) - 1:
            write(painter, line.adjusted(52, 0, 0, 0), f"and {len(order) - index} more", sans(30), MUTED)
        else:
            _paint_other_turn(painter, line, order[index], done=index < up)
        y = line.bottom()
    return y


def _paint_current_turn(painter: QPainter, box: QRectF, turn: Turn) -> None:
    board.paint_plate(painter, box, LAMP if turn.ours else DANGER)
    line = QRectF(box.left() + 24, box.top() + 10, box.width() - 48, 36)
    write(painter, line, "Now", board.capitals(), ON_LAMP)
    write(painter, line, turn.state, sans(30, bold=True), ON_LAMP, RIGHT)
    lines = _in_two(turn.who) if width_of(turn.who, serif(_LEAST_IN_ONE_LINE)) > line.width() else [turn.who]
    high, font = 80 / len(lines), serif(68 if len(lines) == 1 else 38)
    for index, words in enumerate(lines):
        write(painter, QRectF(line.left(), line.bottom() - 2 + index * high, line.width(), high), words, font, ON_LAMP)


def _in_two(text: str) -> list[str]:
    """The words as two lines, parted after a comma or colon, or else near the middle. One word stays whole."""
    gaps = [at for at, letter in enumerate(text) if letter == " " and at]
    at = min(gaps, key=lambda at: (text[at - 1] not in ",:", abs(2 * at - len(text))), default=None)
    return [text] if at is None else [text[:at], text[at + 1 :]]


def _paint_other_turn(painter: QPainter, line: QRectF, turn: Turn, *, done: bool) -> None:
    size = int(min(46, line.height() * 0.76))
    colour = MUTED if done else TEXT if turn.ours else DANGER
    icon = "check" if done else "users" if turn.ours else "paw-print"
    board.paint_icon(painter, icon, QPointF(line.left() + 20, line.center().y()), size * 0.75, colour)
    taken = write(painter, line, turn.state, sans(28), MUTED, RIGHT)
    write(painter, line.adjusted(52, 0, -taken - 12, 0), turn.who, serif(size), colour)
