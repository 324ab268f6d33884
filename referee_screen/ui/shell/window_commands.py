"""The window's own commands: opening and closing a campaign, the theme, the text size and the Help menu."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMessageBox

from referee_screen import __version__
from referee_screen.storage.folders import SUFFIX
from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.shell.text_size import SCALES
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.file_dialogs import file_to_open

_ABOUT = (
    f"Referee Screen {__version__}, under the MIT licence.\n\nIt is built with Qt for Python (LGPL). The typefaces are"
    " Alegreya and Source Sans 3 (SIL Open Font License) and the icons are Lucide (ISC).\n\nThe mechanics come from"
    " the old-school gaming blogs. The manual credits them."
)


class OpensCampaigns(Protocol):
    """What the commands of the Campaign menu need of the window."""

    settings: Settings

    def open(self, path: Path) -> None: ...
    def open_demo(self) -> None: ...
    def show_welcome(self) -> None: ...
    def show_backups(self) -> None: ...
    def show_history(self) -> None: ...
    def save_elsewhere(self) -> None: ...
    def close_campaign(self) -> None: ...


def campaign_commands(window: OpensCampaigns, parent: QMainWindow, *, in_play: bool) -> Iterator[Command]:
    def choose_file() -> None:
        if path := file_to_open(parent, "Open a campaign", "Campaigns", SUFFIX):
            window.open(path)

    yield Command("new", "New campaign", "Campaign", window.show_welcome, ("Ctrl+N",))
    yield Command("open", "Open a campaign…", "Campaign", choose_file, ("Ctrl+O",))
    others = window.settings.recent[1:] if in_play else window.settings.recent  # the first is the one that is open
    for number, recent in enumerate(others, 1):
        title = shortened(recent.title(window.settings.recent), 70)
        yield Command(
            f"recent-{number}", title, "Campaign/Recent", partial(window.open, Path(recent.path)), tip=recent.path
        )
    yield Command(
        "demo", "Open the demo", "Campaign", window.open_demo, tip="A party of four, on its second expedition."
    )
    tip = "Look through the dated backups, and restore one as a copy."
    yield Command("backups", "Backups…", "Campaign", window.show_backups, tip=tip)
    if in_play:
        tip = "Every act that can be undone. Go straight back, or forward, to any of them."
        yield Command("history", "History…", "Edit", window.show_history, tip=tip)
        tip = "Carry on in a new file. There is no plain Save: every act is saved as it happens."
        yield Command(
            "save-as", "Save elsewhere…", "Campaign", window.save_elsewhere, ("Ctrl+Shift+S",), tip, starts_group=True
        )
        yield Command("close", "Close the campaign", "Campaign", window.close_campaign, ("Ctrl+W",))
    yield Command("quit", "Quit", "Campaign", parent.close, ("Ctrl+Q",), starts_group=True)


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
