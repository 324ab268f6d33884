"""The layout that the tabs share: controls down the left, and results on the right."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLayout, QScrollArea, QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.ui.prep.odds.series_styles import Sample, SeriesStyle
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, ElidedLabel, bold, column, framed, label, row
from referee_screen.ui.widgets.invitation import Invitation

SIDE = 280


def heading(text: str) -> QLabel:
    return label(text, font=serif(21))


def small_print(text: str = "") -> QLabel:
    return label(text, tone="muted", font=sans(13), wrap=True)


def beside(controls: list[QWidget | QLayout], results: QLayout, width: int = SIDE) -> QBoxLayout:
    """A scrolling column of controls, to the left of the results."""
    side = QScrollArea()
    side.setWidgetResizable(True)
    side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    side.setFixedWidth(width)
    side.setWidget(framed(column(*controls, STRETCH), "panel", (4, 0)))
    layout = row(side, gap=theme.GAP)
    layout.addLayout(results, 1)
    layout.setContentsMargins(theme.GAP, theme.MARGIN, theme.MARGIN, theme.MARGIN)
    return layout


class Answers(QWidget):
    """A tab's verdicts and charts or, until there are some, the question that they will answer."""

    def __init__(self, glyph: str, question: str, working: str) -> None:
        super().__init__()
        self._working = working
        self._waiting, self.body = Invitation(glyph, question, working), column()
        self._answers = framed(self.body)
        self.setLayout(column(self._waiting, self._answers))
        self.show_answers(False)

    def show_answers(self, are_ready: bool) -> None:
        self._waiting.words.setText(self._working)
        self._waiting.setHidden(are_ready)
        self._answers.setVisible(are_ready)

    def say_why_not(self, reason: str) -> None:
        self.show_answers(False)
        self._waiting.words.setText(reason or "The answer will be here. Press the button on the left.")


class Verdict(QFrame):
    """A card that gives the answer for one series, in words."""

    def __init__(self, look: SeriesStyle, *, bar: bool = False) -> None:
        super().__init__()
        self.setObjectName("card")
        self.name, self.answer, self.detail = ElidedLabel(tone="muted"), label(font=bold(18), wrap=True), small_print()
        layout = column(row(Sample(look, bar=bar), self.name), self.answer, self.detail, STRETCH, gap=1)
        layout.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        self.setLayout(layout)

    def show_answer(self, name: str, answer: str, detail: str) -> None:
        self.name.setText(name)
        self.answer.setText(answer)
        self.detail.setText(detail)
