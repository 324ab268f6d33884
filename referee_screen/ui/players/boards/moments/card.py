"""A moment on the players' screen. It arrives as a large card, which soon gives way to a strip above the map."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.art.brushwork import paint_glow
from referee_screen.drawing.base.text import width_of
from referee_screen.players.view import ShownMoment
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, DANGER, LAMP, MUTED, TEXT, Board, serif, write
from referee_screen.ui.players.boards.moments import emblems
from referee_screen.ui.players.tween import Tween

LARGE_FOR_MS = 6_000
_ARRIVAL_MS = 600
_STRIP_UP_TO = 300  # the height in which it is drawn as a strip
_EMBLEM = 190  # the radius of a large one


def colour_of(moment: ShownMoment) -> QColor:
    return DANGER if moment.kind == "death" else LAMP


class MomentBoard(Board[ShownMoment]):
    shrunk = Signal()

    def __init__(self, parent: QWidget, already_there: ShownMoment | None) -> None:
        """A moment that is `already_there` when the window opens is an old one, and is not shown."""
        super().__init__(parent)
        self._latest, self._is_old = already_there, True
        self._arrival = Tween(self, _ARRIVAL_MS)
        self.large_timer = QTimer(self, singleShot=True, interval=LARGE_FOR_MS)
        self.large_timer.timeout.connect(self.shrunk)

    @property
    def is_still(self) -> bool:
        return self._arrival.is_still

    @property
    def is_large(self) -> bool:
        return self.large_timer.isActive()

    def follow(self, moment: ShownMoment | None, *, animated: bool, may_be_large: bool) -> ShownMoment | None:
        """Takes note of the view's moment, and returns it if it is to be shown."""
        if moment != self._latest:
            self._latest, self._is_old = moment, False
            self._arrival.play(animated=animated and moment is not None)
            self.large_timer.start()
        if moment is None or not may_be_large:
            self.large_timer.stop()
        return None if self._is_old else moment

    def draw(self, painter: QPainter, content: ShownMoment, box: QRectF) -> None:
        share = self._arrival.share
        if not share:
            return
        pixels = painter.deviceTransform().m11()
        # The dead sink into place, and all else rises.
        drift = (1 - share) * box.height() * (-0.04 if content.kind == "death" else 0.04)
        painter.setOpacity(share)
        painter.scale(1 / pixels, 1 / pixels)
        painter.drawImage(0, round(drift * pixels), _picture_of(content, box.width(), box.height(), pixels))


@lru_cache(maxsize=1)
def _picture_of(moment: ShownMoment, width: float, height: float, pixels: float) -> QImage:
    """The card or the strip as an image, since painting it in each frame of its arrival would be too slow."""
    box, image = (
        QRectF(0, 0, width, height),
        QImage(ceil(width * pixels), ceil(height * pixels), QImage.Format.Format_RGB32),
    )
    image.fill(board.NIGHT)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(pixels, pixels)
        if height <= _STRIP_UP_TO:
            _paint_strip(painter, moment, box.adjusted(board.EDGE, 24, -36, -8))
        else:
            _paint_card(painter, moment, box)
    return image


def _paint_card(painter: QPainter, moment: ShownMoment, box: QRectF) -> None:
    room = box.adjusted(2 * board.EDGE, 0, -2 * board.EDGE, 0)
    size = 112 if width_of(moment.title, serif(112)) < room.width() else 80
    title = board.balanced(moment.title, serif(size), room.width(), 2)
    detail = board.balanced(moment.detail, serif(48, italic=True), room.width(), 2)
    count = emblems.count_in(moment)
    radius = min(_EMBLEM, room.width() / count / 2.3)
    height = 2 * radius + 130 + len(title) * size * 1.12 + len(detail) * 60
    middle = QPointF(box.center().x(), (box.height() - height) / 2 + radius + 10)
    if moment.kind == "death":
        paint_glow(painter, middle, 2.2 * _EMBLEM, QColor("#8797ad"), 0.16)
    else:
        emblems.paint_rays(painter, middle, _EMBLEM * 3)
    emblems.paint_emblems(painter, moment, middle, radius, 2.3 * radius)
    line = QRectF(room.left(), middle.y() + radius + 56, room.width(), 56)
    wide = write(painter, line, moment.caption, board.capitals(44), colour_of(moment), CENTRED)
    for way in (-1, 1):
        near = line.center().x() + way * (wide / 2 + 28)
        painter.fillRect(QRectF(near, line.center().y() - 1, way * 130, 2).normalized(), colour_of(moment))
    top = line.bottom() + 6
    for lines, font, high, colour in (
        (title, serif(size), size * 1.12, TEXT),
        (detail, serif(48, italic=True), 60, MUTED),
    ):
        for words in lines:
            write(painter, QRectF(box.left(), top, box.width(), high), words, font, colour, CENTRED)
            top += high
        top += 12


def _paint_strip(painter: QPainter, moment: ShownMoment, box: QRectF) -> None:
    radius = box.height() / 2 - 10
    step = radius * 1.3
    wide = 2 * radius + step * (emblems.count_in(moment) - 1)
    emblems.paint_emblems(painter, moment, QPointF(box.left() + wide / 2 + 4, box.center().y()), radius, step)
    line = QRectF(box.left() + wide + 34, box.top() + 6, box.width() - wide - 34, 42)
    taken = write(painter, line, moment.caption, board.capitals(32), colour_of(moment))
    if line.width() - taken > 300:
        write(painter, line.adjusted(taken + 20, 0, 0, 0), moment.detail, serif(34, italic=True), MUTED)
    write(painter, QRectF(line.left(), line.bottom(), line.width(), 76), moment.title, serif(66), TEXT)
