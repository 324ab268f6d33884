"""The dialog in which the referee chooses between versions of a campaign, each on a card that says what it has."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from referee_screen.common.formatting import capitalised, game_time
from referee_screen.common.real_time import real_time
from referee_screen.storage.file.summary import Summary
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, framed, label, row, say, set_look

_WIDTH, _MARGIN, _GAP, _HEADING_AND_BUTTONS = 680, 18, 8, 140


class VersionCard(QFrame):
    """One version, and the button that chooses it."""

    def __init__(self, title: str, button: str, choose: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.reaches = label(title, font=bold(15), wrap=True), label(wrap=True)
        self.details = label(tone="muted", wrap=True)
        self.button = Button(button, choose)
        layout = row(gap=16)
        layout.addLayout(column(self.title, self.reaches, self.details, gap=2), 1)
        layout.addWidget(self.button, 0, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)

    def recommend(self) -> None:
        set_look(self.button, "look", "primary")

    def describe(self, summary: Summary, more: Iterable[str] = ()) -> None:
        reaches = f"{capitalised(game_time(summary.minute))}."
        if summary.after and summary.played:
            when = real_time(datetime.fromtimestamp(min(max(summary.played, 0), 2**35), UTC))
            reaches += f" The last act was “{summary.after}”, {when}."
        elif summary.after:
            reaches += f" The last act was “{summary.after}”."
        self.reaches.setText(reaches)
        say(self.details, "\n".join(more))


class VersionsDialog(QDialog):
    def __init__(self, parent: QWidget, heading: str, situation: str, advice: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(heading)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.cards: list[VersionCard] = []
        self.situation, self.trouble = label(situation, wrap=True), label(tone="danger", wrap=True)
        self.trouble.hide()
        self._cards = QVBoxLayout()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(framed(column(self._cards, STRETCH, gap=0)))
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cards.setSpacing(_GAP)
        footer = row(STRETCH, Button("Not now", self.reject))
        self.advice = label(advice, tone="muted", wrap=True)
        layout = column(
            label(heading, font=bold(18)), self.situation, scroll, self.advice, self.trouble, footer, gap=10
        )
        layout.setContentsMargins(_MARGIN, 14, _MARGIN, 16)
        self.setLayout(layout)

    def add_card(self, title: str, button: str, choose: Callable[[], object]) -> VersionCard:
        card = VersionCard(title, button, choose)
        self.cards.append(card)
        self._cards.addWidget(card)
        return card

    def fit(self) -> None:
        """Makes the dialog as tall as its cards, or as the screen allows."""
        self.ensurePolished()
        width = _WIDTH - 2 * _MARGIN
        cards = sum(card.heightForWidth(width) + _GAP for card in self.cards)
        words = sum(one.heightForWidth(width) for one in (self.situation, self.advice, self.trouble) if one.text())
        self.resize(_WIDTH, min(cards + words + _HEADING_AND_BUTTONS, self.screen().availableGeometry().height() - 80))
