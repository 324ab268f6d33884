"""The dialog in which the referee chooses between versions of a campaign, each on a card that says what it has."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from referee_screen.common.formatting import capitalised, game_time
from referee_screen.common.real_time import real_time
from referee_screen.storage.file.summary import Summary
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, say

_WIDTH = 640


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

    def describe(self, summary: Summary, more: Iterable[str] = ()) -> None:
        act = f" The last act was “{summary.after}”" if summary.after else ""
        if act and summary.played:
            act += f", {real_time(datetime.fromtimestamp(min(summary.played, 2**35), UTC))}"
        self.reaches.setText(f"{capitalised(game_time(summary.minute))}.{act and f'{act}.'}")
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
        self._holder = QWidget()
        self._holder.setLayout(column(self._cards, STRETCH, gap=0))
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self._holder)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cards.setSpacing(8)
        self.footer = row(STRETCH, Button("Not now", self.reject))
        self.advice = label(advice, tone="muted", wrap=True)
        layout = column(
            label(heading, font=bold(18)), self.situation, self._scroll, self.advice, self.trouble, self.footer, gap=10
        )
        layout.setContentsMargins(18, 14, 18, 16)
        self.setLayout(layout)

    def add_card(self, title: str, button: str, choose: Callable[[], object]) -> VersionCard:
        card = VersionCard(title, button, choose)
        self.cards.append(card)
        self._cards.addWidget(card)
        return card

    def fit(self) -> None:
        """Makes the dialog as tall as its cards, or as the screen allows."""
        self.ensurePolished()
        room = self.screen().availableGeometry().height() - 300
        self._scroll.setMinimumHeight(min(self._holder.heightForWidth(_WIDTH - 36) + 4, room))
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
