"""The simple boards of the players' screen: the heading, a passage to read, a picture, and the blank screen."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QTextLayout, QTextOption

from referee_screen.drawing.base.images import SCREEN_SIDE, decode
from referee_screen.drawing.base.style import PARCHMENT, faded
from referee_screen.drawing.base.text import width_of
from referee_screen.players.view import Heading
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, LAMP, MUTED, ON_LAMP, RIGHT, TEXT, Board, sans, serif, write

HEADING = 164

_SIZES = (52, 48, 44, 40, 36, 32, 29, board.SMALLEST)
_MARGIN, _ABOVE, _BELOW = 64, 52, 40


class HeadingBoard(Board[tuple[Heading, tuple[str, str] | None]]):
    def draw(self, painter: QPainter, content: tuple[Heading, tuple[str, str] | None], box: QRectF) -> None:
        heading, roll = content
        room = box.adjusted(board.EDGE, 28, -36, 0)
        if roll:
            room.setRight(_paint_roll(painter, room, *roll) - 24)
        write(painter, QRectF(room.left(), room.top(), room.width(), 84), heading.title, serif(72), TEXT)
        line = QRectF(room.left(), room.top() + 82, room.width(), 46)
        if heading.number:
            line.setLeft(line.left() + write(painter, line, heading.number, sans(40, bold=True), LAMP) + 20)
        write(painter, line.translated(0, 2), heading.within, sans(34), MUTED)


def _paint_roll(painter: QPainter, room: QRectF, dice: str, total: str) -> float:
    """Paints a roll made in the open, at the right of the heading. Returns its left edge."""
    wide = min(room.width() * 0.6, max(190, 112 + width_of(total, sans(88, bold=True))))
    plate = QRectF(room.right() - wide, room.top(), wide, 128)
    board.paint_plate(painter, plate, LAMP)
    board.paint_icon(painter, "dices", QPointF(plate.left() + 46, plate.top() + 50), 52, ON_LAMP)
    write(painter, plate.adjusted(82, 4, -22, -36), total, sans(88, bold=True), ON_LAMP, RIGHT)
    write(painter, plate.adjusted(22, 86, -22, -6), dice, sans(30, bold=True), ON_LAMP, CENTRED)
    return plate.left()


def _lay_out_text(text: str, font: QFont, width: float) -> tuple[QTextLayout, float]:
    lines = QTextLayout(text.replace("\n", "\u2028"), font)
    option = QTextOption(CENTRED)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    lines.setTextOption(option)
    lines.beginLayout()
    height = 0.0
    while (line := lines.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height + font.pixelSize() * 0.95 - line.ascent()))
        height += font.pixelSize() * 1.28
    lines.endLayout()
    return lines, height


@lru_cache(maxsize=4)
def _fitted(text: str, width: float, most: float) -> tuple[QTextLayout, float]:
    """Lays the text out in the largest size that fits, and gives its height. Line breaks are dropped if need be."""
    for words, sizes in ((text, _SIZES), (" ".join(text.split()), (*_SIZES, 22, 18, 15, 12))):
        for size in sizes:
            lines, height = _lay_out_text(words, serif(size, italic=True), width - 2 * _MARGIN)
            if height + _ABOVE + _BELOW <= most + 1:
                return lines, height
    return lines, height


def passage_height(text: str, width: float, most: float) -> float:
    return min(most, _fitted(text, width, most)[1] + _ABOVE + _BELOW)


class PassageBoard(Board[str]):
    def draw(self, painter: QPainter, content: str, box: QRectF) -> None:
        lines, height = _fitted(content, box.width(), box.height() + 2)
        top = (box.height() - height - _ABOVE - _BELOW) / 2
        board.paint_rule(painter, box.width() * 0.2, box.width() * 0.8, top + 22, LAMP)
        painter.setPen(TEXT)
        lines.draw(painter, QPointF(_MARGIN, top + _ABOVE))


@lru_cache(maxsize=1)
def read_picture(data: bytes) -> QImage:
    return decode(data, SCREEN_SIDE)


class PictureBoard(Board[bytes]):
    _scaled: tuple[bytes, QSize, QImage] | None = None

    def draw(self, painter: QPainter, content: bytes, box: QRectF) -> None:
        room = box.adjusted(board.EDGE, board.EDGE, -board.EDGE, -board.EDGE)
        pixels = painter.deviceTransform().m11()
        size = (room.size() * pixels).toSize()
        if self._scaled is None or self._scaled[:2] != (content, size):
            image, smoothly = read_picture(content), Qt.TransformationMode.SmoothTransformation
            if not image.isNull():
                image = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
            self._scaled = content, size, image
        image = self._scaled[2]
        frame = QRectF(0, 0, image.width() / pixels, image.height() / pixels)
        frame.moveCenter(room.center())
        # Dark lines on a transparent picture would be invisible against the screen.
        painter.fillRect(frame, PARCHMENT.background)
        painter.drawImage(frame, image)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for out, width, colour in ((0, 3, board.NIGHT), (9, 2, faded(LAMP, 0.7))):
            painter.setPen(QPen(colour, width, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(frame.adjusted(-out, -out, out, out))


class BlankBoard(Board[bool]):
    background = QColor("black")

    def draw(self, painter: QPainter, content: bool, box: QRectF) -> None:
        board.paint_icon(painter, "lantern", box.center(), 96, board.LINE)
