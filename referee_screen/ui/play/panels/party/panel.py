"""The Party panel: the shared supplies along the top, and a card for each character."""

import math
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from referee_screen.model.activity import Tasks
from referee_screen.model.clock import Timer
from referee_screen.model.party import Character, Hunger, Light, Party
from referee_screen.model.things.item import Item
from referee_screen.rules.core import expedition_totals
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.play.panels.party.card_facts import CardFacts, card_facts
from referee_screen.ui.play.panels.party.character_card import NARROWEST, WIDEST, CharacterCard, FullCard, SlimCard
from referee_screen.ui.play.panels.party.supplies import Supplies
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, column, discard, framed, laid_out_afterwards, row

GAP, SCROLL_BAR, MAX_HEIGHT = 6, 10, 220


class PartyPanel(LazyPanel):
    watches = (Character, Party, Hunger, Light, Timer, Tasks, Item)
    shrank = Signal()

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__(controller)
        self.setMinimumWidth(300)
        self.resize(1_000, MAX_HEIGHT)  # about what it will be given, so that the cards are not built twice
        self.supplies = Supplies(controller, commands)
        self.cards: dict[int, CharacterCard] = {}
        self._facts: dict[int, CardFacts] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(4)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        # In a widget of their own, so that a change in the supplies does not lay them all out again.
        self._crowd = framed(self._grid)
        self._crowd.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._add = commands.button("add-character", "", glyph="user-plus", look="flat")
        self._roster = commands.button("roster", glyph="file-input", look="flat")
        self._placed: tuple[list[int], type[CharacterCard], int] | None = None
        top = row(self.supplies, column(self._add, self._roster, STRETCH, gap=2))
        top.setStretch(0, 1)
        self.lay_out(column(top, self._crowd, STRETCH, gap=GAP))

    def refresh(self) -> None:
        self.supplies.refresh()
        self.supplies.setVisible(bool(self.campaign.characters))
        # The dead stay in view until the expedition is over.
        fallen = expedition.dead if (expedition := expedition_totals.expedition_under_way(self.campaign)) else ()
        characters = [
            *self.campaign.living,
            *(one for one in self.campaign.characters if one.is_gone and one.name in fallen and not one.heir),
        ]
        self._facts = card_facts(self.campaign, characters)
        self._show_cards()

    def _show_cards(self) -> None:
        count = len(self._facts)
        rows, width = self._rows(count), self._card_width(count)
        kind = SlimCard if rows > 2 or (rows > 1 and self.window().height() < 900) else FullCard
        across = max(1, min(count, (self._usable_width() + GAP) // (width + GAP)))
        with laid_out_afterwards(self._grid):
            if (list(self._facts), kind, across) != self._placed:
                self._placed = list(self._facts), kind, across
                self._place_cards(kind, across)
            for who, facts in self._facts.items():
                self.cards[who].show_facts(facts, width)
                self.cards[who].show()
        self._fit_height()

    def _fit_height(self) -> None:
        """The dock grows for a second row of cards, but a very large party scrolls."""
        if (body := self.widget()) and body.isVisible():
            if layout := self.supplies.layout():
                layout.activate()  # a reminder may just have come or gone
            was = self.minimumHeight()
            wanted = body.heightForWidth(self.width()) if body.hasHeightForWidth() else body.sizeHint().height()
            self.setMinimumHeight(min(MAX_HEIGHT, wanted))
            if self.minimumHeight() < was:
                self.shrank.emit()

    def _usable_width(self) -> int:
        return self.width() - 2 * theme.MARGIN - SCROLL_BAR

    def _rows(self, count: int) -> int:
        return max(1, math.ceil(count / max(1, self._usable_width() // (NARROWEST + GAP))))

    def _card_width(self, count: int) -> int:
        """The greatest width at which the cards still fit in the fewest rows."""
        return max(NARROWEST, min(WIDEST, self._usable_width() // max(1, math.ceil(count / self._rows(count))) - GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._show_cards()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_height()

    def _place_cards(self, kind: type[SlimCard | FullCard], across: int) -> None:
        """Puts a card for each character in the grid. Those that are there already are used again."""
        old, self.cards = self.cards, {}
        for card in old.values():
            self._grid.removeWidget(card)
        for index, who in enumerate(self._facts):
            self.cards[who] = old.pop(who) if isinstance(old.get(who), kind) else kind(self.controller, who)
            self._grid.addWidget(self.cards[who], *divmod(index, across))
        for card in old.values():
            discard(card)
        controls = (control for card in self.cards.values() for control in card.controls)
        for before, after in pairwise((self._roster, *controls)):
            QWidget.setTabOrder(before, after)
        self._add.say("" if self.cards else "Add the first character")
        self._roster.setVisible(not self.cards)
