"""Finds the words that are painted on cards, and points at them."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from referee_screen.ui.play.panels.cards.layout import PlacedCell
from referee_screen.ui.play.panels.cards.parts import Words
from referee_screen.ui.play.panels.cards.view import CardView, text_corner


class PaintedWords(NamedTuple):
    card: CardView
    placed: PlacedCell

    @property
    def text(self):
        return self.placed.prose.text.words

    @property
    def spans(self):
        return self.placed.prose.text.spans

    @property
    def is_quotation(self):
        return self.placed.cell.style == "quotation"

    def point_of(self, words):
        """A point of the card that is on the link with these words."""
        span = next(one for one in self.spans if self.text[one.start : one.end].startswith(words))
        return text_corner(self.placed) + self.placed.prose.underline(span).p1() + QPoint(4, -6)


def cards_in(panel):
    return [card for card in panel.findChildren(CardView) if card.isVisibleTo(panel)]


def words_in(panel):
    return [PaintedWords(card, one) for card in cards_in(panel) for one in card.cells if isinstance(one.cell, Words)]


def tip_at(card, point):
    nothing, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    move = QMouseEvent(QEvent.Type.MouseMove, point, card.mapToGlobal(point), nothing, nothing, plain)
    QApplication.sendEvent(card, move)
    return card.toolTip()
