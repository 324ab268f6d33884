"""A column of cards, as the contents of a panel. It makes a widget only when it has none to spare."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import ChangeSet
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.core.prose import is_stale
from referee_screen.ui.play.panels.cards.buttons import ButtonPool, PooledButton
from referee_screen.ui.play.panels.cards.layout import CardLayout
from referee_screen.ui.play.panels.cards.parts import Block, CardButton, Cell, Words, cells_in
from referee_screen.ui.play.panels.cards.view import CardView
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import discard

_BETWEEN_GROUPS = 6

BlockGroup = tuple[Sequence[Block], int]
"""Some cards, and the gap between them."""


class CardBoard(QWidget):
    def __init__(self, panel: Panel) -> None:
        """It becomes the contents of the panel."""
        super().__init__()
        self._controller, self._panel = panel.controller, panel
        self._groups: Sequence[BlockGroup] = ()
        self._buttons = ButtonPool(self)
        self._layout = CardLayout(self._buttons.size_of)
        self._views: list[CardView] = []
        self._fields: list[QWidget] = []
        self._reading_order: list[QWidget] = []
        self._has_been_shown = False  # until then its width and its style are not known
        self._placed_at = 0  # a width
        self._restyled = QTimer(self, singleShot=True, interval=0)
        self._restyled.timeout.connect(self._lay_out_afresh)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        panel.setWidget(self)
        self.setAutoFillBackground(False)
        panel.controller.changed.connect(self._follow_renames)

    def _cells(self) -> Iterator[Cell]:
        return (cell for blocks, _ in self._groups for block in blocks for cell in cells_in(block.parts))

    def _follow_renames(self, update: ChangeSet) -> None:
        """A link may name a kind of record that the panel does not watch."""
        spans = (span for cell in self._cells() if isinstance(cell, Words) for span in cell.linked.spans)
        if not update.touches(Ruleset, *self._panel.watches) and is_stale(spans, update):
            self._panel.refresh()

    def show_cards(self, *groups: BlockGroup) -> None:
        self._groups = groups
        if not self._has_been_shown:
            return
        cells = list(self._cells())
        self._buttons.lend([cell for cell in cells if isinstance(cell, CardButton)])
        before, self._fields = self._fields, [cell for cell in cells if isinstance(cell, QWidget)]
        for field in set(before).difference(self._fields):
            discard(field)
        for field in set(self._fields).difference(before):
            field.setParent(self)
        self._place()
        # Left to itself, the panel would show or hide its scroll bar a frame later.
        if self._panel.verticalScrollBar().isVisible() != (self.minimumHeight() > self._panel.viewport().height()):
            QApplication.sendEvent(self._panel, QEvent(QEvent.Type.LayoutRequest))

    def give_up_keyboard(self) -> None:
        """If a button has the keyboard, gives it to the window, so that the next Space is the next turn."""
        if isinstance(focused := self.focusWidget(), PooledButton) and focused.hasFocus():
            self.window().setFocus()

    def _place(self) -> None:
        self._layout.begin()
        self._placed_at = self.width()
        width, y, used = self.width() - 2 * theme.MARGIN, 0, 0
        order: list[QWidget] = []
        for blocks, gap in self._groups:
            for number, block in enumerate(blocks):
                y += gap if number else _BETWEEN_GROUPS if used else 0
                if used == len(self._views):
                    self._views.append(CardView(self._controller, self))
                view, (height, placed) = self._views[used], self._layout.lay_out(block, width)
                view.setGeometry(theme.MARGIN, y, width, height)
                view.show_block(block, placed)
                order.append(view)
                for cell, box, _ in placed:
                    if isinstance(cell, CardButton):
                        order.append(button := self._buttons.in_use[cell])
                        button.place(box.translated(theme.MARGIN, y))
                    elif isinstance(cell, QWidget):
                        order.append(cell)
                        cell.setGeometry(box.translated(theme.MARGIN, y))
                y, used = y + height, used + 1
        for view in self._views[used:]:
            view.hide()
        if order != self._reading_order:
            self._put_in_order(order)
        self.setMinimumHeight(y + theme.GAP)

    def _put_in_order(self, order: list[QWidget]) -> None:
        """Shows the widgets, and has Tab and a screen reader come to them in this order."""
        self._reading_order, stops = order, []
        for widget in order:
            widget.raise_()
            widget.show()
            stops += [widget, *widget.findChildren(QWidget)] if widget in self._fields else [widget]
        for one, following in pairwise(one for one in stops if one.focusPolicy() & Qt.FocusPolicy.TabFocus):
            QWidget.setTabOrder(one, following)

    def _lay_out_afresh(self) -> None:
        self._layout = CardLayout(self._buttons.size_of)  # the theme's colours are in its underlines
        self.show_cards(*self._groups)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_been_shown:
            self._has_been_shown = True
            self.show_cards(*self._groups)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._has_been_shown and self.width() != self._placed_at:
            self._place()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._has_been_shown:
            self._restyled.start()  # once the buttons have the new style too

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
