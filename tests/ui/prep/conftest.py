import pytest
from PySide6.QtWidgets import QApplication

from referee_screen.ui.core.controller import Desk
from referee_screen.ui.widgets import theme


@pytest.fixture
def open_page(referee, game):
    """Shows a page on the game's campaign."""

    def open_page(make):
        theme.apply_theme(QApplication.instance(), theme.DARK)
        referee.window = make(Desk(game.engine))
        referee.window.resize(1230, 680)
        referee.window.show()
        referee.settle()
        return referee.window

    return open_page
