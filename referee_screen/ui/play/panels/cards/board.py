"""A column of cards, as the contents of a panel. It makes a widget only when it has none to spare."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import ChangeSet
from referee_screen.ui.core.links.prose import is_stale
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.play.panels.cards.buttons import ButtonPool, PooledButton
from referee_screen.ui.play.panels.cards.layout import CardLayout, PlacedCell
from referee_screen.ui.play.panels.cards.parts import CardBlock, CardButton, Cell, Words, cells_in
from referee_screen.ui.play.panels.cards.view import CardView
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import discard

_BETWEEN_GROUPS = 6

BlockGroup = tuple[Sequence[CardBlock], int]
"""Some cards, and the gap between them."""
_PlacedBlock = tuple[CardBlock, QRect, list[PlacedCell]]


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
        self._laid_out_at = 0  # a width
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
        laid_out = self._lay_out()
        # Left to itself, the panel would show or hide its scroll bar a frame later.
        if self._panel.verticalScrollBar().isVisible() != (self.minimumHeight() > self._panel.viewport().height()):
            width = self._laid_out_at
            QApplication.sendEvent(self._panel, QEvent(QEvent.Type.LayoutRequest))
            if self._laid_out_at != width:
                return  # `resizeEvent` has placed everything
        self._place(laid_out)

    def give_up_keyboard(self) -> None:
        """If a button has the keyboard, gives it to the window, so that the next Space is the next turn."""
        if isinstance(focused := self.focusWidget(), PooledButton) and focused.hasFocus():
            self.window().setFocus()

    def _lay_out(self) -> list[_PlacedBlock]:
        self._layout.begin()
        self._laid_out_at = self.width()
        width, y, laid_out = self._laid_out_at - 2 * theme.MARGIN, 0, list[_PlacedBlock]()
        for blocks, gap in self._groups:
            for number, block in enumerate(blocks):
                y += gap if number else _BETWEEN_GROUPS if laid_out else 0
                height, cells = self._layout.lay_out(block, width)
                laid_out.append((block, QRect(theme.MARGIN, y, width, height), cells))
                y += height
        self.setMinimumHeight(y + theme.GAP)
        return laid_out

    def _place(self, laid_out: list[_PlacedBlock]) -> None:
        self._views += (CardView(self._controller, self) for _ in laid_out[len(self._views) :])
        order: list[QWidget] = []
        for view, (block, frame, cells) in zip(self._views, laid_out, strict=False):
            view.setGeometry(frame)
            view.show_block(block, cells)
            order.append(view)
            for cell, box, _ in cells:
                if isinstance(cell, CardButton):
                    order.append(button := self._buttons.in_use[cell])
                    button.place(box.translated(frame.topLeft()))
                    button.belong_to(view.text().partition("\n")[0])
                elif isinstance(cell, QWidget):
                    order.append(cell)
                    cell.setGeometry(box.translated(frame.topLeft()))
        for view in self._views[len(laid_out) :]:
            view.hide()
        if order != self._reading_order:
            self._put_in_order(order)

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
        if self._has_been_shown and self.width() != self._laid_out_at:
            self._place(self._lay_out())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._has_been_shown:
            self._restyled.start()  # once the buttons have the new style too

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
