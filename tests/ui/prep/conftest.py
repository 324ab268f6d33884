import pytest
from PySide6.QtWidgets import QApplication

from referee_screen.ui import theme
from referee_screen.ui.desk import Desk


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
