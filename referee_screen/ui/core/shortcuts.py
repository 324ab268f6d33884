"""The dialog in which the referee changes the keyboard shortcut of any command."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QKeySequenceEdit, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row
from referee_screen.ui.widgets.popover import text_field

_ID = Qt.ItemDataRole.UserRole


def _name(command: Command) -> str:
    return f"{command.menu.replace('/', ': ')}: {command.title}"


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, commands: Commands, settings: Settings) -> None:
        super().__init__(parent)
        self._commands, self._settings = commands, settings
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = text_field(hint="Find a command")
        self.search.setAccessibleName("Find a command")
        self.search.textChanged.connect(self._list)
        self.found = QTreeWidget(columnCount=2)
        self.found.setHeaderHidden(True)
        self.found.setRootIsDecorated(False)
        self.found.setAccessibleName("Commands")
        self.found.header().setStretchLastSection(False)
        self.found.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.found.setColumnWidth(1, 130)
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.key.setAccessibleName("Its new key")
        self.key.editingFinished.connect(
            lambda: self._bind(self.key.keySequence().toString()) if self.key.keySequence() else None
        )
        self.report = label("Choose a command, click the box, and press its new key.", tone="muted", wrap=True)
        ends = row(Button("Put all back as they were", self._reset, look="flat"), STRETCH, Button("Close", self.close))
        layout = column(
            self.search, self.found, row(self.key, Button("No key", lambda: self._bind(""))), self.report, ends
        )
        layout.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, theme.MARGIN)
        self.setLayout(layout)
        self.resize(620, 540)
        self._list()

    def _chosen(self) -> Command | None:
        line = self.found.currentItem()
        return self._commands.all.get(line.data(0, _ID)) if line else None

    def _list(self) -> None:
        chosen, words = self._chosen(), self.search.text().lower().split()
        self.found.clear()
        for command in sorted(self._commands.all.values(), key=lambda one: one.menu):
            if (
                command.menu
                and not command.id.startswith("recent")
                and all(word in _name(command).lower() for word in words)
            ):
                line = QTreeWidgetItem(self.found, [_name(command), command.key])
                line.setData(0, _ID, command.id)
                if self.found.currentItem() is None or (chosen and chosen.id == command.id):
                    self.found.setCurrentItem(line)

    def _bind(self, key: str) -> None:
        command = self._chosen()
        self.key.clear()
        if command is None:
            return
        rivals = [
            other
            for other in self._commands.all.values()
            if other is not command and key and QKeySequence(key) in map(QKeySequence, other.keys)
            if other.scope is command.scope or None in (other.scope, command.scope)
        ]
        self._settings.keys.update({other.id: "" for other in rivals} | {command.id: key})
        taken = "".join(f" “{other.title}” no longer has it." for other in rivals)
        self.report.setText(f"“{command.title}” is now {key or 'without a key'}.{taken}")
        self._keep()

    def _reset(self) -> None:
        self._settings.keys.clear()
        self.report.setText("Every key is as it was.")
        self._keep()

    def _keep(self) -> None:
        self._commands.rebind()
        self._settings.save()
        self._list()
