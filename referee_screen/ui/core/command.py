"""A command, and the menu items, keyboard shortcuts and buttons that are made from a list of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from referee_screen.common.key_layout import KeyLayout, WantedKeys, assign_keys
from referee_screen.common.platform_input import with_second_key
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.widgets.basics import Button, literal, tooltip
from referee_screen.ui.widgets.keyboard import KeyboardWatcher

MENUS = ("Campaign", "Edit", "Time", "Travel", "Party", "Encounter", "Dice", "Map", "Players", "View", "Help")
IMPORT, EXPORT = "Campaign/Import", "Campaign/Export"

# The Alt key of each menu whose first letter is taken.
_MNEMONICS = {"Travel": "T&ravel", "Encounter": "E&ncounter", "Players": "P&layers"}


@cache
def key_words(key: str) -> str:
    """A key as this platform writes it, such as ⌘K on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def with_key(words: str, key: str) -> str:
    return f"{words} ({key})" if key else words


class Scope(Enum):
    """The part of the window that is in front. One key can serve a different command in each."""

    PLAY = auto()
    MAP_EDITOR = auto()
    PREP = auto()  # any other page of it


_WHERE = {Scope.PLAY: "at the Table", Scope.MAP_EDITOR: "on the map in Prep", Scope.PREP: "in Prep"}


@dataclass(frozen=True)
class Only:
    """A test for a command's `enabled`, with the words in which the palette says when it holds."""

    when: str  # as in "Only inside a structure."
    holds: Callable[[], object]

    def __call__(self) -> bool:
        return bool(self.holds())


@dataclass(frozen=True)
class Command:
    """Something that the referee can do from a menu, a key, a button or the palette."""

    id: str  # the referee's own keys are saved under it
    title: str
    menu: str  # "Dice" or "Dice/I roll these myself"; empty for a key that has no place in a menu
    run: Callable[[], object]
    keys: tuple[str, ...] = ()  # written for a US keyboard; those in `Commands.all` are the referee's real ones
    tip: str = ""
    wording: Callable[[], str] | None = None  # for a title that names its price or its object
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    repeats: bool = False  # while its key is held
    starts_group: bool = False
    shown: Callable[[], bool] | None = None  # what a campaign does not use is not in its menus
    scope: Scope | None = None  # outside which it does nothing; None is everywhere
    by_position: bool = False  # its key stays in that place on the keyboard, whatever letter is there
    fill: Callable[[QMenu], None] | None = None  # adds its choices to a menu, from which the palette lists them

    @property
    def key(self) -> str:
        return key_words(self.keys[0]) if self.keys else ""

    @property
    def words(self) -> str:
        return self.wording() if self.wording else self.title

    @property
    def hint(self) -> str:
        return "\n".join(filter(None, (with_key(self.words, self.key), self.tip)))


class Commands(QObject):
    """All the commands of a window. One that has no key gets its QAction only when a menu first needs it."""

    keys_changed = Signal()  # the referee has changed a key, or the keyboard's layout

    def __init__(self, window: QWidget, commands: Iterable[Command], settings: Settings | None = None) -> None:
        """The settings hold the keys that the referee has changed, and their keyboard's layout."""
        super().__init__(window)
        self._window, self._settings = window, settings or Settings()
        self._keys = self._settings.keys
        self.scope = Scope.PLAY
        self.panels: list[QWidget] = []  # whose buttons the palette finds too
        self.search_campaign: Callable[[str], object] | None = None  # which the palette offers for any words
        self._all: dict[str, Command] = {}
        self._keys_are_due = False  # commands have been added, and do not have their real keys yet
        self._wanted: dict[str, WantedKeys] = {}
        self._actions: dict[str, QAction] = {}
        self._states: dict[str, tuple[bool, bool]] = {}  # whether each action is shown, and enabled
        self._buttons: dict[str, list[Button]] = {}
        self._menus: dict[str, QMenu] = {}
        self._unlisted: dict[str, list[str]] = {}  # for each menu of the bar, the commands not yet put in it
        self._bar: QMenuBar | None = None
        self._keyboard: KeyboardWatcher | None = None
        self.add(commands)
        if self._all:
            self._assign_keys()

    @property
    def keyboard(self) -> KeyboardWatcher:
        if self._keyboard is None:  # so that an empty set of commands watches nothing
            layout = KeyLayout.remembered(self._settings.keyboard, QApplication.inputMethod().locale().name())
            self._keyboard = KeyboardWatcher(self._window, layout, self._claim)
            self._keyboard.learnt.connect(self._layout_changed)
        return self._keyboard

    @property
    def all(self) -> dict[str, Command]:
        """The commands by id, with the keys that they have on this keyboard."""
        if self._keys_are_due:
            self._assign_keys()
        return self._all

    def add(self, commands: Iterable[Command]) -> None:
        """Their keys work from the next `refresh`. A window adds many groups, and shares the keys out once."""
        plugin = QApplication.platformName()
        for command in commands:
            self._all[command.id], self._keys_are_due = command, True
            self._wanted[command.id] = WantedKeys(
                with_second_key(plugin, command.keys), command.scope, command.by_position
            )
            if command.menu:
                self._unlisted.setdefault(command.menu.partition("/")[0], []).append(command.id)
        self._extend_bar()

    def _assign_keys(self) -> bool:
        """Gives each command the keys that it has on this keyboard. True if any has changed."""
        self._keys_are_due = False
        wanted = {name: one for name, one in self._wanted.items() if one.keys or name in self._keys}
        assigned = assign_keys(wanted, self._keys, self.keyboard.layout)
        changed = [name for name, command in self._all.items() if command.keys != assigned.get(name, ())]
        for name in changed:
            command = self._all[name] = replace(self._all[name], keys=assigned.get(name, ()))
            if name in self._actions:
                self._show_keys(self._actions[name], command)
            for button in self._buttons.get(name, ()):
                button.setToolTip(tooltip(command.hint))
        for name in assigned:
            self._action(self._all[name])
        return bool(changed)

    def _layout_changed(self) -> None:
        self._settings.keyboard = self.keyboard.layout.seen
        self.rebind()

    def rebind(self) -> None:
        """Applies the keys again, after the referee has changed one."""
        if self._assign_keys():
            self.refresh()
            self.keys_changed.emit()

    def restore_keys(self) -> None:
        """Takes back every key that the referee has changed."""
        self._keys.clear()
        self.rebind()

    def key(self, command_id: str) -> str:
        """The key to show for a command. It is empty if the command has none, or has not been added."""
        return self.all[command_id].key if command_id in self.all else ""

    def key_pressed(self, event: QKeyEvent) -> str:
        """The name of the key. One that the referee chose by what it types keeps that name."""
        typed = QKeySequence(event.keyCombination()).toString()
        return typed if typed in self._keys.values() else self.keyboard.name_of(event)

    def _claim(self, key: str, event: QKeyEvent) -> Callable[[], object] | None:
        command = next((one for one in self.all.values() if key in one.keys and self.can_run(one)), None)
        if command is None or key != self.key_pressed(event):
            return None
        return partial(self.run, command.id) if command.repeats or not event.isAutoRepeat() else lambda: None

    def can_run(self, command: Command) -> bool:
        return (
            command.scope in (None, self.scope)
            and (command.shown is None or command.shown())
            and (command.enabled is None or command.enabled())
        )

    def why_not(self, command: Command) -> str:
        """A sentence on when the command can be run, or nothing if it can be now."""
        if command.scope and command.scope is not self.scope:
            return f"Only {_WHERE[command.scope]}."
        if self.can_run(command):
            return ""
        return f"Only {command.enabled.when}." if isinstance(command.enabled, Only) else "It cannot be done just now."

    def _action(self, command: Command) -> QAction:
        if command.id in self._actions:
            return self._actions[command.id]
        action = self._actions[command.id] = QAction(literal(command.title), self)
        self._states[command.id] = True, True
        self._show_keys(action, command)
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.checked is not None)
        action.setMenuRole(QAction.MenuRole.QuitRole if command.id == "quit" else QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: self.run(command.id))
        self._window.addAction(action)
        return action

    def _show_keys(self, action: QAction, command: Command) -> None:
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setToolTip(tooltip(command.hint if command.wording is None else command.tip))

    def run(self, command_id: str) -> None:
        command = self.all[command_id]
        if self.can_run(command):
            command.run()
        if command.checked:
            self.refresh()

    def action(self, command_id: str) -> QAction:
        """The command's action, brought up to date for a menu that is about to open."""
        self._update(self.all[command_id])
        return self._actions[command_id]

    def _update(self, command: Command) -> None:
        action = self._action(command)
        self._show_state(command)
        if command.wording:
            action.setText(literal(command.wording()))
        if command.checked:
            action.setChecked(command.checked())

    def button(self, command_id: str, text: str | None = None, *, glyph: str = "", look: str = "") -> Button:
        command = self.all[command_id]
        button = Button(command.title if text is None else text, lambda: self.run(command_id), glyph=glyph, look=look)
        button.setObjectName(command_id)
        button.setAccessibleName(command.title)
        self._buttons.setdefault(command_id, []).append(button)
        button.setToolTip(tooltip(command.hint))
        return button

    def filler(self, menu: str) -> Callable[[QMenu], None]:
        """A function that fills a button's pop-up menu with the commands of one submenu."""

        def fill(target: QMenu) -> None:
            for command in self.all.values():
                if command.menu == menu:
                    self._add(target, command)
                    self._update(command)

        return fill

    def build_menus(self, bar: QMenuBar) -> None:
        bar.clear()
        self._bar = bar
        self._extend_bar()

    def _extend_bar(self) -> None:
        """Adds the menus that the bar lacks. Each is filled when it is opened."""
        if self._bar is None:
            return
        for name in (one for one in MENUS if one in self._unlisted):
            self._menu(self._bar, name)
            if self._bar.isNativeMenuBar():  # which would hide an empty menu, and has its own place for Quit
                self._fill(name)

    def menu(self, path: str) -> QMenu:
        self._fill(path.partition("/")[0])
        return self._menus[path]

    def _menu(self, bar: QMenuBar, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, name = path.rpartition("/")
            menu = self._menus[path] = QMenu(name if parent else _MNEMONICS.get(name, f"&{name}"), bar)
            menu.setToolTipsVisible(True)
            if not parent:
                menu.aboutToShow.connect(partial(self._open, name))
            (self._menu(bar, parent) if parent else bar).addMenu(menu)
        return self._menus[path]

    def _fill(self, name: str) -> None:
        if self._bar:
            for command in map(self.all.__getitem__, self._unlisted.pop(name, ())):
                self._add(self._menu(self._bar, command.menu), command)

    def _open(self, name: str) -> None:
        """Brings one menu of the bar up to date, with its submenus."""
        self._fill(name)
        for command in self.all.values():
            if command.menu.partition("/")[0] == name:
                self._update(command)
        for path, menu in reversed(self._menus.items()):  # a submenu before the one that holds it
            if path.startswith(f"{name}/"):
                menu.menuAction().setVisible(not menu.isEmpty())

    def _add(self, menu: QMenu, command: Command) -> None:
        if command.starts_group and menu.actions():
            menu.addSeparator()
        menu.addAction(self._action(command))

    def refresh(self) -> None:
        """Enables or disables the commands that have a key or a button. The rest are updated when a menu opens."""
        for command in self.all.values():
            if command.keys or command.id in self._buttons:
                is_enabled = self._show_state(command)
                for button in self._buttons.get(command.id, ()):
                    button.setEnabled(is_enabled)
                    if command.wording:
                        button.setToolTip(tooltip(command.hint))

    def _show_state(self, command: Command) -> bool:
        """Shows or hides its action, and enables or disables it. True if it can be run."""
        action, is_here = self._action(command), command.scope in (None, self.scope)
        # The menus of play stay as they are in Prep, greyed, but each map has only its own commands.
        is_shown = (is_here or not command.menu.startswith(("Map", "View"))) and (not command.shown or command.shown())
        is_enabled = bool(is_here and is_shown and (not command.enabled or command.enabled()))
        if self._states.get(command.id) != (is_shown, is_enabled):
            self._states[command.id] = is_shown, is_enabled
            action.setVisible(is_shown)
            action.setEnabled(is_enabled)
        return is_enabled

    def dispose(self) -> None:
        """Removes the commands and frees their keys at once, since the next set of commands will want them."""
        for action in self._actions.values():
            self._window.removeAction(action)
            action.setShortcuts([])
        for menu in self._menus.values():
            menu.deleteLater()
        if self._keyboard:
            self._keyboard.close()
        self._all, self._buttons, self._keys_are_due = {}, {}, False
        self.deleteLater()


def commands_of(part: QObject | None) -> Commands | None:
    """The commands of the window that holds this widget."""
    while part is not None:
        for commands in part.findChildren(Commands, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if commands.all:
                return commands
        part = part.parent()
    return None


def key_of(widget: QWidget, command_id: str) -> str:
    """The key to show for a command, in a widget that is already in its window."""
    commands = commands_of(widget)
    return commands.key(command_id) if commands else ""


class KeyedButton(Button):
    """A button that does what a command does, and whose tooltip ends with that command's key as it is now."""

    def __init__(
        self, command_id: str, text: str, pressed: Callable[[], object], *, tip: str, glyph: str = "", look: str = ""
    ) -> None:
        self._command_id, self._tip = command_id, tip
        super().__init__(text, pressed, glyph=glyph, look=look, tip=tip)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.toolTip():
            self.setToolTip(tooltip(with_key(self._tip, key_of(self, self._command_id))))
        return super().event(event)
