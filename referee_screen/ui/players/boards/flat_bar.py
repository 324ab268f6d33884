"""The one line that is kept above a plan on a television that is laid flat."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from referee_screen.common.formatting import time_of
from referee_screen.drawing.base.text import width_of
from referee_screen.players.view import PlayerView, ShownMoment, Supply, Turn
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import (
    CENTRED,
    DANGER,
    LAMP,
    ON_LAMP,
    RIGHT,
    TEXT,
    Board,
    sans,
    serif,
    write,
)
from referee_screen.ui.players.boards.moments.card import colour_of

HEIGHT = 64


class FlatBarContent(NamedTuple):
    title: str
    moment: ShownMoment | None
    turn: Turn | None
    round: int
    roll: tuple[str, str] | None
    light: Supply | None
    minute: int | None

    @classmethod
    def of(cls, view: PlayerView, moment: ShownMoment | None) -> "FlatBarContent":
        fight = view.fight
        turn = fight.order[fight.up] if fight and fight.order else None
        if fight and fight.foes and not fight.round:
            turn = Turn(fight.foes[0].name, ours=False)
        return cls(view.heading.title, moment, turn, fight.round if fight else 0, view.roll, view.light, view.minute)


class FlatBar(Board[FlatBarContent]):
    background = board.PANEL

    def draw(self, painter: QPainter, content: FlatBarContent, box: QRectF) -> None:
        line = box.adjusted(board.EDGE, 6, -board.EDGE, -6)
        figures = [(time_of(content.minute), LAMP)] if content.minute is not None else []
        figures += [(content.light.words, DANGER if content.light.low else TEXT)] if content.light else []
        figures += [(": ".join(content.roll), LAMP)] if content.roll else []
        for words, colour in figures:
            room = line.adjusted(line.width() * 0.7, 0, 0, 0)
            line.setRight(line.right() - 36 - write(painter, room, words, sans(36, bold=True), colour, RIGHT))
        if turn := content.turn:
            words, font = (
                f"Round {content.round:,}: {turn.who}" if content.round else f"You meet: {turn.who}",
                serif(40),
            )
            plate = QRectF(line.left(), line.top(), min(line.width() / 2, width_of(words, font) + 48), line.height())
            board.paint_plate(painter, plate, LAMP if turn.ours else DANGER, 10)
            write(painter, plate.adjusted(16, 0, -16, 0), words, font, ON_LAMP, CENTRED)
            line.setLeft(plate.right() + 28)
        if moment := content.moment:
            line.setLeft(line.left() + 16 + write(painter, line, moment.caption, board.capitals(30), colour_of(moment)))
        write(painter, line, moment.title if moment else content.title, serif(40), TEXT)
