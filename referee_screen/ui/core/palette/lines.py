"""What the palette can list: the commands, the buttons on the screen, and the items of the menus that they open."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.core.palette.other_words import OTHER_WORDS
from referee_screen.ui.widgets.basics import Button
from referee_screen.ui.widgets.tab_order import parents_of

_MOST_OFFERS = 1_000  # after so many, as in a huge party, a button's menu is filled only if it is chosen


@dataclass(frozen=True)
class PaletteLine:
    """Choosing it calls `run`, or lists what it `opens`. With neither it is greyed, and its `aside` says why."""

    title: str
    subject: str = ""  # the door, card, character or submenu that it belongs to
    aside: str = ""  # its key, or who would do it and at what chance
    tip: str = ""
    run: Callable[[], object] | None = None
    opens: Callable[[], Iterable["PaletteLine"]] | None = None
    command: Command | None = None
    ticked: bool | None = None  # None unless it is a switch

    @property
    def name(self) -> str:
        says_it = not self.subject or f" {self.subject.casefold()} " in f" {self.title.casefold()} "
        return self.title if says_it else f"{self.subject}: {self.title}"

    @property
    def stands_alone(self) -> bool:
        """False deep in a menu: "House rules: Combat" and "Odo: Task: Rest" mean other than their titles alone."""
        return not self.subject if self.command else ": " not in self.subject

    @property
    def other_words(self) -> list[str]:
        key = self.command.id if self.command else self.title if self.stands_alone else ""
        return OTHER_WORDS.get(key, "").split(", ")

    @property
    def is_greyed(self) -> bool:
        return self.run is None and self.opens is None


class LineReader:
    """Makes the lines of one palette. They work until `close`, which deletes the menus that were read."""

    def __init__(self, window: QWidget, commands: Commands) -> None:
        self._window, self._commands = window, commands
        self._menus: list[QMenu] = []

    def close(self) -> None:
        for menu in self._menus:
            menu.deleteLater()

    def commands(self) -> Iterator[PaletteLine]:
        """Every command that this campaign has, even if it cannot be run now."""
        for command in self._commands.all.values():
            if command.menu and command.id != "palette" and (command.shown is None or command.shown()):
                yield self.line_of(command)

    def line_of(self, command: Command) -> PaletteLine:
        why_not = self._commands.why_not(command)
        return PaletteLine(
            command.words,
            command.menu.split("/")[1] if "/" in command.menu else "",
            why_not or command.key,
            command.tip,
            run=None if why_not or command.fill else partial(self._commands.run, command.id),
            opens=partial(self._items, command.fill, "") if command.fill and not why_not else None,
            command=command,
            ticked=command.checked() if command.checked else None,
        )

    def offers(self, lines: Iterable[PaletteLine]) -> list[PaletteLine]:
        """What the panels' buttons do, and what they and these lines open. What is offered twice is listed once."""
        found: dict[tuple[str, str], PaletteLine] = {}
        for line in (*filter(None, map(self._button_line, self._buttons())), *lines):
            if line.opens and (line.command or len(found) < _MOST_OFFERS):
                offered = line.opens()
            else:
                offered = () if line.command else (line,)
            for one in offered:
                found.pop((one.name, one.tip), None)  # so that a command's order, of the likeliest first, prevails
                found[one.name, one.tip] = one
        return list(found.values())

    def _buttons(self) -> Iterator[QAbstractButton]:
        """Those that are scrolled out of sight count, but not those of a panel behind a tab, which is out of date."""
        for panel in self._commands.panels:
            # Qt keeps a dock that is behind a tab visible, and moves it out of the window.
            if panel.window().rect().contains(panel.mapTo(panel.window(), panel.rect().center())):
                for button in panel.findChildren(QAbstractButton):
                    if button.isVisible() and button.isEnabled() and button.objectName() not in self._commands.all:
                        yield button

    def _button_line(self, button: QAbstractButton) -> PaletteLine | None:
        subject = next(filter(None, (one.accessibleDescription() for one in (button, *parents_of(button)))), "")
        title, tip = _plain(button.text()), _plain_tip(button.toolTip())
        if isinstance(button, Button) and button.fill:
            opens = partial(self._items, button.fill, subject)
            return PaletteLine(button.accessibleName() or title, subject, tip=tip, opens=opens)
        if title := title or button.accessibleName():
            ticked = button.isChecked() if button.isCheckable() else None
            return PaletteLine(title, subject, tip=tip, run=button.click, ticked=ticked)
        return None

    def _items(self, fill: Callable[[QMenu], object], subject: str) -> Iterator[PaletteLine]:
        self._menus.append(menu := QMenu(self._window))
        fill(menu)
        return self._items_in(menu, subject)

    def _items_in(self, menu: QMenu, subject: str) -> Iterator[PaletteLine]:
        submenus = {one.menuAction(): one for one in menu.children() if isinstance(one, QMenu)}
        for action in menu.actions():
            if action.isSeparator() or not action.isEnabled() or action.parent() is self._commands:
                continue
            title, _, aside = _plain(action.text()).partition("\t")
            if (submenu := submenus.get(action)) is None:
                ticked = action.isChecked() if action.isCheckable() else None
                yield PaletteLine(title, subject, aside, _plain_tip(action.toolTip()), action.trigger, ticked=ticked)
            elif _is_unfilled(submenu):
                yield PaletteLine(f"{title}…", subject, opens=partial(self._open, submenu, _joined(subject, title)))
            else:
                yield from self._items_in(submenu, _joined(subject, title))

    def _open(self, menu: QMenu, subject: str) -> Iterator[PaletteLine]:
        menu.aboutToShow.emit()
        return self._items_in(menu, subject)


def _is_unfilled(menu: QMenu) -> bool:
    """True of a menu that fills itself only as it opens, and of one that holds nothing but such menus."""
    submenus = [one for one in menu.children() if isinstance(one, QMenu)]
    return len(submenus) == len(menu.actions()) and all(one.isEmpty() for one in submenus)


def _joined(subject: str, more: str) -> str:
    return ": ".join(filter(None, (subject, more.removesuffix("…"))))


def _plain(text: str) -> str:
    return text.replace("&&", "&").strip()


def _plain_tip(tip: str) -> str:
    """The words of a tooltip. One that Qt has made up from a menu item's text has no markup, and says nothing new."""
    return html.unescape(re.sub(r"</?qt>", "", tip).replace("<br>", "\n")) if tip.startswith("<qt>") else ""
