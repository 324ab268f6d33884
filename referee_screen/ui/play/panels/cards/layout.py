"""Works out where each part of a card goes, at a given width."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.rules.text.prose import LinkedText
from referee_screen.ui.core.links.painted_prose import PaintedProse
from referee_screen.ui.play.panels.cards.parts import (
    Card,
    CardBlock,
    CardButton,
    CardGrid,
    CardIcon,
    Cell,
    Line,
    Part,
    Stack,
    Words,
    Wrapping,
)
from referee_screen.ui.widgets.basics import bold

QUOTATION_INDENT = 10
_ICON = 16
_SIDES, _TOP, _BOTTOM = 11, 8, 10  # of a card's frame
_GAP, _ABOVE_CONTROLS = 4, 2
_GRID_ACROSS, _GRID_DOWN = 6, 1


class PlacedCell(NamedTuple):
    cell: Cell
    box: QRect  # on its card
    prose: PaintedProse | None = None  # of words


class CardLayout:
    """Lays out the cards of one board. Words that the board still has are not wrapped again."""

    def __init__(self, button_size: Callable[[CardButton], tuple[int, int]]) -> None:
        self._button_size = button_size
        self._fonts: dict[tuple[str, int], QFont] = {}
        self._wrapped: dict[Words, PaintedProse] = {}
        self._wrapped_before: dict[Words, PaintedProse] = {}
        self._placed: list[PlacedCell] = []

    def begin(self) -> None:
        """Call this before each layout of the whole board. It forgets whatever the last one did not use."""
        self._wrapped_before, self._wrapped = self._wrapped, {}

    def lay_out(self, block: CardBlock, width: int) -> tuple[int, list[PlacedCell]]:
        """The block's height, and its cells in the order in which they are read."""
        self._placed = []
        sides, top, bottom = (_SIDES, _TOP, _BOTTOM) if isinstance(block, Card) else (0, 0, 0)
        y = top
        for part in block.parts:
            y += _ABOVE_CONTROLS if isinstance(part, Wrapping) else 0
            y += self._place(part, sides, y, width - 2 * sides) + _GAP
        return y - _GAP + bottom, self._placed

    def _place(self, part: Part, x: int, y: int, width: int) -> int:
        """Returns the part's height, as do those that it calls."""
        if isinstance(part, Line):
            return self._place_line(part, x, y, width)
        if isinstance(part, Wrapping):
            return self._place_wrapping(part, x, y, width)
        if isinstance(part, CardGrid):
            return self._place_grid(part, x, y, width)
        if isinstance(part, Stack):
            bottom = y
            for one in part.parts:
                bottom += self._place(one, x, bottom, width) + part.gap
            return max(0, bottom - part.gap - y)
        return self._put([self._sized(part, width)], x, y)

    def _place_line(self, line: Line, x: int, y: int, width: int) -> int:
        cells = [self._sized(cell) for number, cell in enumerate(line.parts) if number != line.stretch]
        room = width - sum(one.box.width() + line.gap for one in cells)
        cells.insert(line.stretch, self._sized(line.parts[line.stretch], room))
        return self._put(cells, x, y, line.gap, at_top=line.at_top)

    def _place_wrapping(self, wrapping: Wrapping, x: int, y: int, width: int) -> int:
        line: list[PlacedCell] = []
        used, top = 0, y
        for one in map(self._sized, wrapping.parts):
            if line and used + one.box.width() > width:
                top += self._put(line, x, top, wrapping.gap) + wrapping.gap
                line, used = [], 0
            line.append(one)
            used += one.box.width() + wrapping.gap
        return top + self._put(line, x, top, wrapping.gap) - y

    def _place_grid(self, grid: CardGrid, x: int, y: int, width: int) -> int:
        ends = [(self._sized(heading), self._sized(button)) for heading, _, button in grid.lines]
        left = max((heading.box.width() for heading, _ in ends), default=0)
        right = max((button.box.width() for _, button in ends), default=0)
        top = y
        for (heading, button), (_, words, _) in zip(ends, grid.lines, strict=True):
            heading.box.setWidth(left)
            middle = self._sized(words, width - left - right - 2 * _GRID_ACROSS)
            top += self._put([heading, middle, button], x, top, _GRID_ACROSS, at_top=True) + _GRID_DOWN
            button.box.moveRight(x + width - 1)
        return max(0, top - _GRID_DOWN - y)

    def _put(self, cells: Sequence[PlacedCell], x: int, y: int, gap: int = 0, *, at_top: bool = False) -> int:
        """Moves cells that have their sizes into a row."""
        height = max(one.box.height() for one in cells)
        for _, box, prose in cells:
            spare = 0 if at_top else height - box.height()
            box.moveTo(x, y + (spare + 1 if prose else spare) // 2)  # rounded as Qt rounds a label and a button
            x += box.width() + gap
        self._placed += cells
        return height

    def _sized(self, cell: Cell, room: int | None = None) -> PlacedCell:
        """Words and widgets fill the `room`, if it is given. Buttons keep their own width."""
        if isinstance(cell, Words):
            prose = self._prose(cell, room)
            width = cell.width or prose.width if room is None else room
            return PlacedCell(cell, QRect(0, 0, width, prose.height), prose)
        if isinstance(cell, CardButton):
            return PlacedCell(cell, QRect(0, 0, *self._button_size(cell)))
        if isinstance(cell, CardIcon):
            return PlacedCell(cell, QRect(0, 0, _ICON, _ICON))
        return PlacedCell(cell, _widget_box(cell, room))

    def _prose(self, words: Words, room: int | None) -> PaintedProse:
        if room is not None:
            room = max(1, room - QUOTATION_INDENT if words.style == "quotation" else room)
        prose = self._wrapped.get(words) or self._wrapped_before.get(words)
        if prose is None or not prose.suits(room) or (words.is_one_line and prose.text.words != words.linked.words):
            prose = self._wrap(words, room)
        self._wrapped[words] = prose
        return prose

    def _wrap(self, words: Words, room: int | None) -> PaintedProse:
        text, font = words.linked, self._font(words)
        if room is None or not words.is_one_line:
            return PaintedProse(text, font, room)
        line = QFontMetrics(font).elidedText(text.words.replace("\n", " "), Qt.TextElideMode.ElideRight, room)
        return PaintedProse(LinkedText(line, text.spans), font, None, marks_spans=False)

    def _font(self, words: Words) -> QFont:
        key = style, size = words.style, words.size
        if key not in self._fonts:
            is_sans = style != "quotation"
            self._fonts[key] = (bold if style == "bold" else sans)(size) if is_sans else serif(size, italic=True)
        return self._fonts[key]


def _widget_box(widget: QWidget, room: int | None) -> QRect:
    size = widget.sizeHint().expandedTo(widget.minimumSize()).boundedTo(widget.maximumSize())
    return QRect(0, 0, size.width() if room is None else room, size.height())
