"""The base widget, colours and large lettering that the parts of the players' screen share.

Sizes are in units: each part is laid out as if the screen were 1,080 units high, and scaled to the real one.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPolygonF,
)
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base import fonts
from referee_screen.drawing.base.style import DARK
from referee_screen.drawing.base.text import width_of, wrap
from referee_screen.ui.players.boards.large_letters import paint_large
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.icons import icon_drawing

# The players' screen is always dark, whatever the referee's theme.
NIGHT = DARK.background
PANEL, LINE = QColor(theme.DARK.panel), QColor(theme.DARK.line)
TEXT, MUTED, DANGER = QColor(theme.DARK.text), QColor(theme.DARK.muted), QColor(theme.DARK.danger)
LAMP, ON_LAMP = QColor(theme.DARK.accent), QColor(theme.DARK.on_accent)

EDGE = 44  # a television may crop this much
SMALLEST = 26  # the smallest font size
LEFT, CENTRED, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight

_OUTLINED_FROM = 64
_PICTOGRAMS = "\u2600"  # from this code point on, a character may be an emoji, which has no outline
_OVERHANG = 7  # how far a part may paint beyond its box

T = TypeVar("T")


def _unhinted(font: QFont) -> QFont:
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


# These fonts are shared, so copy one before changing it.
@cache
def sans(size: int, *, bold: bool = False) -> QFont:
    return _unhinted(fonts.sans(size, QFont.Weight.DemiBold if bold else QFont.Weight.Normal))


@cache
def serif(size: int, *, italic: bool = False) -> QFont:
    return _unhinted(fonts.serif(size, italic=italic))


@cache
def capitals(size: int = SMALLEST) -> QFont:
    font = QFont(sans(size, bold=True))
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 8)
    return font


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor, side: Qt.AlignmentFlag = LEFT
) -> float:
    """Draws one line of text, made smaller and then cut short until it fits the box. Returns its width."""
    text = " ".join(text.split())
    if (wide := width_of(text, font)) > box.width():
        font, size = QFont(font), font.pixelSize()
        font.setPixelSize(max(min(size, SMALLEST), size * 3 // 5, int(size * box.width() / wide)))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        wide = width_of(text, font)
    left = box.left() + (box.width() - wide) * {LEFT: 0, CENTRED: 0.5, RIGHT: 1}[side]
    # Placed by the baseline, so that a name in another script sits level with the rest.
    start = QPointF(left, box.center().y() + font.pixelSize() * 0.33)
    if font.pixelSize() >= _OUTLINED_FROM and text and max(text) < _PICTOGRAMS:
        paint_large(painter, start, text, font, colour)
    else:
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(start, text)
    return wide


@lru_cache(maxsize=256)
def wrapped(text: str, font: QFont, width: float, most: int = 99) -> tuple[str, ...]:
    return wrap(text, font, width, most)


@lru_cache(maxsize=64)
def balanced(text: str, font: QFont, width: float, most: int) -> tuple[str, ...]:
    """Like `wrapped`, but with lines of much the same length, so that no word is left alone on the last."""
    lines = wrapped(text, font, width, most)
    longest_word = max((width_of(word, font) for line in lines for word in line.split()), default=0)
    while len(lines) > 1 and (width := max(width_of(line, font) for line in lines) - 8) > longest_word:
        narrower = wrapped(text, font, width, most + 1)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def paint_icon(painter: QPainter, name: str, at: QPointF, side: float, colour: QColor) -> None:
    icon_drawing(name, colour.name()).render(painter, QRectF(at.x() - side / 2, at.y() - side / 2, side, side))


def paint_plate(painter: QPainter, box: QRectF, fill: QColor, radius: float = 14) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def paint_rule(painter: QPainter, left: float, right: float, y: float, colour: QColor = LINE) -> None:
    """Paints a divider: two tapering strokes with a lozenge between them, as under a floor plan's title."""
    middle = (left + right) / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for end, near in ((left, middle - 16), (right, middle + 16)):
        painter.drawPolygon(QPolygonF([QPointF(end, y), QPointF(near, y - 1.6), QPointF(near, y + 1.6)]))
    painter.drawPolygon(QPolygonF([QPointF(middle + x, y + up) for x, up in ((-7, 0), (0, -7), (7, 0), (0, 7))]))


class BoardPart(NamedTuple):
    """One thing on a board, such as the time. `paint` is given the content and the box, and may use nothing else."""

    paint: Callable[[QPainter, Any, QRectF], None]
    content: object
    box: QRectF
    opacity: float = 1


class Board(QWidget, Generic[T]):
    """One area of the players' screen. It paints the content that it is given, and repaints the parts that change.

    A subclass has either a `draw`, if it is all one part, or its own `parts`.
    """

    background = NIGHT

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.content: T | None = None
        self._unit, self._box = 1.0, QRectF()
        self._parts: list[BoardPart] = []
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()

    def present(self, content: T | None, box: QRectF, unit: float) -> None:
        """Shows the content in the box, or hides the board if it is None. `unit` is the size of a unit in pixels."""
        if content is None and self.content is None:
            return
        if (content, box, unit) == (self.content, self._box, self._unit):
            return
        if unit != self._unit:
            self.update()
        self.content, self._box, self._unit = content, QRectF(box), unit
        set_box(self, box, unit, shown=content is not None)
        whole = QRectF(QPointF(), QSizeF(self.size()) / unit)
        before, self._parts = self._parts, [] if content is None else self.parts(content, whole)
        for old, new in zip_longest(before, self._parts):
            if old != new:
                for part in filter(None, (old, new)):
                    self.update(self._pixels_of(part))

    def _pixels_of(self, part: BoardPart) -> QRect:
        box = part.box.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
        return QRectF(box.topLeft() * self._unit, box.size() * self._unit).toAlignedRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        exposed = event.region()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.background)
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            for part in self._parts:
                if exposed.intersects(pixels := self._pixels_of(part)):
                    painter.save()
                    painter.setClipRect(pixels)  # or a name with stacked accents would leave some behind
                    painter.scale(self._unit, self._unit)
                    painter.setOpacity(part.opacity)
                    part.paint(painter, part.content, QRectF(part.box))
                    painter.restore()

    def parts(self, content: T, box: QRectF) -> list[BoardPart]:
        return [BoardPart(self.draw, content, box)]

    def draw(self, painter: QPainter, content: T, box: QRectF) -> None:
        raise NotImplementedError


def set_box(widget: QWidget, box: QRectF, unit: float, *, shown: bool) -> None:
    """Moves a widget to a box that is given in units, and shows or hides it."""
    if shown:
        left, top, right, bottom = (round(edge * unit) for edge in (box.left(), box.top(), box.right(), box.bottom()))
        widget.setGeometry(left, top, right - left, bottom - top)
    if widget.isHidden() == shown:
        widget.setVisible(shown)
