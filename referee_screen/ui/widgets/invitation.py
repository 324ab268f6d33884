"""What stands in the middle of a page that has nothing to show yet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.fonts import serif
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Glyph, column, label, row

_WIDEST = 440  # pixels, for a line of its words


class Invitation(QWidget):
    """Says what will be here, above the buttons that begin it."""

    def __init__(self, glyph: str, title: str, words: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.words = label(title, font=serif(24), wrap=True), label(words, tone="muted", wrap=True)
        for part in (self.title, self.words):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words.setMaximumWidth(_WIDEST)
        words_line = row(STRETCH, self.words, STRETCH, gap=0)
        words_line.setStretch(1, 100)
        picture, below = row(STRETCH, Glyph(glyph, "accent", 32), STRETCH), row(STRETCH, column(*buttons), STRETCH)
        self.setLayout(column(STRETCH, picture, self.title, words_line, below, STRETCH, gap=theme.MARGIN))
