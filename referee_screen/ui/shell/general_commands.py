"""The commands that need no campaign: the theme, the text size and the Help menu."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMessageBox

from referee_screen import __version__
from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.shell.text_size import SCALES
from referee_screen.ui.widgets import theme

_ABOUT = (
    f"Referee Screen {__version__}, under the MIT licence.\n\nIt is built with Qt for Python (LGPL). The typefaces are"
    " Alegreya and Source Sans 3 (SIL Open Font License) and the icons are Lucide (ISC).\n\nThe mechanics come from"
    " the old-school gaming blogs. The manual credits them."
)


def view_commands(
    settings: Settings,
    use_theme: Callable[[str], None],
    scale_in_use: float,
    use_scale: Callable[[float], None],
    fits: Callable[[float], bool],
) -> Iterator[Command]:
    for name in theme.THEMES:
        yield Command(
            f"theme-{name}",
            f"{name.title()} theme",
            "View",
            partial(use_theme, name),
            checked=partial(lambda name: settings.theme == name, name),
            starts_group=name == theme.DARK.name,
        )
    for scale in SCALES:
        percent = round(scale * 100)
        yield Command(
            f"scale-{percent}",
            f"{percent}%",
            "View/Text size",
            partial(use_scale, scale),
            tip="The window opens again at that size. A size that would not fit this monitor is greyed.",
            enabled=partial(fits, scale),
            checked=partial(lambda scale: scale == scale_in_use, scale),
        )


def help_commands(window: QMainWindow, settings: Settings, commands: Callable[[], Commands]) -> Iterator[Command]:
    """`commands` gives all of the window's, which change when a campaign is opened or closed."""

    def show_manual() -> None:
        from referee_screen.ui.core import manual

        manual.show_manual(window)

    def change_keys() -> None:
        from referee_screen.ui.core.shortcuts import KeysDialog

        KeysDialog(window.centralWidget() or window, commands(), settings).show()

    def find_command() -> None:
        from referee_screen.ui.core.palette.popover import Palette

        Palette(window, commands())

    def about() -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About Referee Screen", _ABOUT, parent=window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.show()

    yield Command("manual", "The manual", "Help", show_manual, ("F1",))
    yield Command("keys", "Change the keys…", "Help", change_keys)
    tip = "Any command, or anything that a door, a card or an item offers, by a word or two."
    yield Command("palette", "Find a command…", "Help", find_command, ("Ctrl+K",), tip)
    yield Command("about", "About Referee Screen", "Help", about)
