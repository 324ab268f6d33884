"""The rooms that the party has been in, shown to the players in place of a plan when there is none."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from referee_screen.players.view import KnownRoom
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import LAMP, MUTED, TEXT, Board, capitals, serif, write

_LINE, _TOP, _NARROWEST = 66, 120, 520


class RoomListBoard(Board[tuple[KnownRoom, ...]]):
    def draw(self, painter: QPainter, content: tuple[KnownRoom, ...], box: QRectF) -> None:
        if not content:
            return
        area = box.adjusted(board.EDGE, _TOP, -board.EDGE, -board.EDGE)
        board.paint_rule(painter, area.left(), area.right(), 24)
        write(painter, QRectF(area.left(), 56, area.width(), 44), "Where you have been", capitals(), MUTED)
        lines = max(1, int(area.height() // _LINE))
        shown = content[-lines * max(1, int(area.width() // _NARROWEST)) :]
        wide = area.width() / ceil(len(shown) / lines)
        for index, room in enumerate(shown):
            column, line = divmod(index, lines)
            place = QRectF(area.left() + column * wide, area.top() + line * _LINE, wide - 24, _LINE)
            if room.is_here:
                board.paint_icon(painter, "lantern", QPointF(place.left() + 20, place.center().y()), 40, LAMP)
            write(painter, place.adjusted(56, 0, 0, 0), room.name, serif(44), LAMP if room.is_here else TEXT)
